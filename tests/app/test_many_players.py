"""Every screen that lists the players has room for as many as a level may have."""

import itertools
import math

from game.content.levels.level import MAX_PLAYERS


def crowded_level():
    text = 'format = 1\nname = "All against all"\nvictory = "hq"\nfog = false\n'
    text += f'description = "{"Many words about the level. " * 12}"\n[terrain]\nsize = [64, 64]\n'
    text += "[[players]]\ncredits = 12000\n" + '[[players]]\ncontrol = "none"\ncredits = 900\n' * (
        MAX_PLAYERS - 1
    )
    for index in range(MAX_PLAYERS):
        angle = math.tau * index / MAX_PLAYERS
        at = [round(32 + 24 * math.cos(angle)) + 0.5, round(32 + 24 * math.sin(angle)) + 0.5]
        text += f'[[entities]]\nkind = "hq"\nplayer = {index + 1}\nat = {at}\n'
    return text


def assert_apart_and_in_view(user, *prefixes):
    (width, height), placed = user.app.size, user.controls
    rects = {name: rect for name, (_, rect) in placed.items() if name.startswith(prefixes)}
    for name, rect in rects.items():
        assert min(rect.x, rect.y, width - rect.right, height - rect.top) >= 0, name
    for (name, one), (other_name, other) in itertools.combinations(rects.items(), 2):
        across = min(one.right, other.right) - max(one.x, other.x)
        down = min(one.top, other.top) - max(one.y, other.y)
        assert min(across, down) <= 1, (name, other_name)


def test_the_set_up_the_results_and_the_replay_viewer(start, assets):
    (assets / "levels" / "duel.toml").write_text(crowded_level())
    user, last = start(size=(800, 450)), MAX_PLAYERS
    user.click("skirmish", f"team{last}")
    assert_apart_and_in_view(user, "team")
    user.click(f"team{last}.{last}")
    user.choose(f"seat{last}.idle")
    assert_apart_and_in_view(user, "seat", "faction", "colour", "team", "start", "credits", "back", "level.")
    assert user.controls[f"credits{last}"][1].right <= user.controls["start"][1].right + 1

    user.click("start")
    user.wait(1)
    user.screen.match.world.players.earned[1] = 10
    user.press("f10")
    user.click("surrender", "ok")
    user.wait_until(lambda: "verdict" in user.controls, within=10)
    assert_apart_and_in_view(user, "verdict", "army_plot", "income_plot", "back", "leave")
    assert user.text("summary").endswith("0:01")  # When it was decided, though it has played on since.

    user.click("leave", "replays", "open")
    user.screen.match_view.selection = [1]
    assert_apart_and_in_view(user, "credits.", "clock", "menu", "view.", "take_control", "pause", "speed.")
    assert_apart_and_in_view(user, "replay_bar", "selection", "minimap", "resources")
    user.click(f"view.p{last}")
    assert user.screen.match_view.seat.player == last
