from itertools import pairwise

import numpy as np
import pytest

from game.content.files.sources import STOCK_ASSETS
from game.sim.observation import EVERYONE
from game.ui.graphics.cursors import SHAPES, draw_cursor
from game.ui.verbs import VERBS
from game.ui.widgets import theme
from tests.content.levels import entity
from tests.ui.fields import (
    WINDOW,
    box_round,
    coloured,
    level,
    listen,
    orders,
    select,
    shown_text,
    use_controls,
)

HOSTILE_TEXT = "<b>{color (1,2,3)}</b> \\u0000\\u202e\\t%s " + "W" * 60


def test_an_attack_off_screen_raises_one_alert_that_space_goes_to(playtest):
    game = playtest(size=(120, 120), window=WINDOW)
    game.camera.look(target=(20, 100), span=20)
    depot, heard = game.spawn("depot", (100.5, 20.5)), listen(game)
    game.attack(game.spawn("tank", (105, 20), player=2), depot)
    game.run(3)
    assert [name for name, *_ in heard] == ["alert"] and "under attack" in shown_text(game)
    red = coloured(game.screenshot(), theme.BAD)
    assert ((red[:, 0] > WINDOW[0] - 20) & (np.abs(red[:, 1] - WINDOW[1] / 2) < 8)).sum() > 20
    game.press("space")
    assert depot.distance_to(game.camera.target) < 0.1


def test_shots_sound_from_their_side_at_a_limited_rate(game):
    heard = listen(game)
    target = game.spawn("hq", (30.5, 10.5), player=2)
    game.attack(game.spawn_many("buggy", [(24 + index % 2, 7 + index // 2) for index in range(16)]), target)
    game.run(2)
    shots = [(gain, pan) for name, gain, pan in heard if name == "bullet"]
    assert 2 <= len(shots) <= 14 and all(0 < gain <= 1 and 0 < pan <= 1 for gain, pan in shots)
    assert all((STOCK_ASSETS / "sounds" / f"{name}.1.ogg").exists() for name, *_ in heard)


def test_a_fight_under_fog_is_silent(playtest, tmp_path):
    game = playtest(
        level(tmp_path, "[[players]]\n" + '[[players]]\ncontrol = "none"\n' * 2, "fog = true"), window=WINDOW
    )
    heard, victim = listen(game), game.spawn("depot", (20.5, 20.5), player=3)
    game.spawn("tank", (25, 20), player=2)
    game.run(2)
    assert victim.health < game.world.rules.kinds["depot"].health and heard == []


def test_a_mission_shows_its_messages_and_objectives_and_moves_the_camera(playtest, tmp_path):
    actions = (
        '{ message = "Hold the ford." }, { objective = "x", text = "Reach the hill" }, { camera = [30, 8] }'
    )
    game = playtest(level(tmp_path, f"[[triggers]]\ndo = [{actions}]"), window=WINDOW)
    game.run(0.5)
    assert 20 < game.camera.target[0] < 30
    text = shown_text(game)
    assert "Hold the ford." in text and "Reach the hill" in text and game.camera.target[:2] == (30, 8)
    game.run(8)
    assert "Hold the ford." not in shown_text(game)


def test_hints_lead_through_the_first_steps_and_can_be_closed(playtest):
    game = playtest("two_fords", window=WINDOW, bots={2: None})
    assert "Start mining" not in (text := shown_text(game)) and "Grow your income" in text
    game.click_control("hint.close")
    game.run(0.5)
    assert "Grow your income" not in shown_text(game)


def test_harvesters_that_were_placed_by_hand_get_a_hint_to_start_mining(playtest, tmp_path):
    bases = entity("hq", (8.5, 8.5), 1) + entity("hq", (28.5, 28.5), 2) + entity("crystal", (2.5, 14.5))
    level = f'format = 1\nvictory = "hq"\nterrain.size = [32, 32]\n{bases}{entity("harvester", (4, 12), 1)}'
    (tmp_path / "old.toml").write_text(level)
    game = playtest(tmp_path / "old.toml", window=WINDOW)
    assert "Start mining" in shown_text(game)
    game.gather(game.entities("harvester"), game.entities("crystal")[0])
    game.run(0.5)
    assert "Grow your income" in shown_text(game)


def test_a_loaded_match_does_not_repeat_a_hint_that_was_followed(playtest, tmp_path):
    game = playtest("two_fords", bots={2: None})
    harvesters = game.entities("harvester", 1)
    game.gather(harvesters, min(game.entities("crystal"), key=harvesters[0].distance_to))
    game.train(game.entities("hq", 1)[0], "harvester")
    game.run_until(lambda: game.events("trained"), within=30)
    game.save(tmp_path / "a.isosave")
    with game.load(tmp_path / "a.isosave", window=WINDOW) as loaded:
        assert "Look around" in shown_text(loaded)


def test_hints_advise_finishing_a_site_and_not_an_early_attack(playtest):
    game = playtest("two_fords", window=WINDOW, bots={2: None})
    builder, hq = game.entities("harvester", 1)[0], game.entities("hq", 1)[0]
    game.gather(builder, min(game.entities("crystal"), key=builder.distance_to))
    game.train(hq, "harvester")
    game.press("q")
    game.run(0.5)
    site = game.build(builder, "factory", (hq.position[0] + 7, hq.position[1]))
    game.stop(builder)
    game.run(0.5)
    assert "Finish building" in shown_text(game)
    game.repair(builder, site)
    game.run(0.5)
    assert "hint.close" not in game.controls()


def test_the_top_bar_and_the_menu_button(game):
    game.set_credits(1, 1234)
    game.spawn("depot", (20.5, 20.5))
    game.run(3)
    text, actions = shown_text(game), []
    assert all(each in text for each in ("1,234", "{}/{}".format(*game.supply(1)), "0:03"))
    game.window.match_view.on_action = actions.append
    game.click_control("menu")
    for key in ("f5", "escape", "s", "f2"):
        game.press(key)
    assert actions == ["menu", "quick_save", "cancel"] and not game.hud and game.controls() == []


def test_the_debug_view_gives_times_the_cursor_and_each_pass(game):
    tank = game.spawn("tank", (20, 20))
    game.hover(*game.screen_of(tank))
    game.window.match_view.report_times(0.0123, 0.0045)
    game.press("f3")
    text, ground = shown_text(game), game.cursor.ground
    assert all(each in text for each in ("12.3 ms", "4.5 ms", f"{tank.id} (tank)", f"{ground[0]:.3f}"))
    pictures = []
    for name in ("position", "id", "colour"):
        game.click_control(f"debug.pass_{name}")
        pictures.append(game.screenshot()[120:200, 150:350].astype(int))
    assert all(np.abs(pictures[index] - pictures[index - 1]).mean() > 5 for index in range(3))
    game.press("shift+f3")
    game.press("f3")
    assert game.window.match_view.renderer.visible_pass == "colour" and "debug" not in game.controls()


def test_a_strangers_text_stays_plain_and_in_bounds(playtest, tmp_path):
    text = f"""
        [kinds.odd]
        based_on = "buggy"
        title = "{HOSTILE_TEXT}"
        description = "{HOSTILE_TEXT * 3}"
        [[entities]]
        kind = "odd"
        player = 1
        at = [20, 20]
        name = "{HOSTILE_TEXT}"
    """
    game = playtest(level(tmp_path, text), window=WINDOW)
    game.window.match_view.notify("\n" * 50 + "x" * 10**6)
    for selected, control in (
        (game.entities("odd")[0], "portrait"),
        (game.spawn("factory", (8, 8)), "card.odd"),
    ):
        select(game, selected)
        game.hover(*game.control(control))
        shown = shown_text(game)
        assert "<b>{color" in shown and shown.isprintable() and len(shown) < 2000


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (1024, 600), (2560, 700)])
def test_the_panels_fit_any_window_without_overlap(game, size):
    select(game, game.spawn("harvester", (20, 20)))
    game.press("ctrl+1")
    game.press("f3")
    game.window.match_view.notify("Saved.")
    game.resize(*size)
    game.click(0, 0, button="right")
    panels = [game.window.controls[name] for name in ("minimap", "idle_harvester", "selection", "card")]
    assert panels[0].x >= 0 and panels[-1].right <= size[0] + 1
    assert all(left.right <= right.x + 1 for left, right in pairwise(panels))


@pytest.mark.parametrize("player", [EVERYONE, 1])
def test_a_spectator_selects_but_gives_no_orders(game, player):
    tank, enemy = game.spawn("tank", (18, 22)), game.spawn("tank", (22, 18), player=2)
    match_view = game.window.match_view
    match_view.seat, match_view.spectating = game.match.seat(player), True
    game.drag(*box_round(game, [tank, enemy]))
    assert game.selection == ([tank] if player else [tank, enemy])
    game.click(300, 200, button="right")
    game.click_control("minimap", "right")
    game.press("h")
    game.run(1)
    assert not orders(game) and "card" not in game.controls()


def test_each_cursor_is_its_own_picture_and_the_arrow_points_at_its_hot_spot():
    images = {name: draw_cursor(name, 32) for name in (*SHAPES, *VERBS)}
    assert len({image.pixels.tobytes() for image in images.values()}) == len(SHAPES) + len(VERBS)
    arrow = images["arrow"]
    rows, columns = (arrow.pixels[..., 3] > 128).nonzero()
    assert np.allclose((columns.min(), rows.max()), arrow.hot_spot, atol=2)


@pytest.mark.parametrize(
    ("preset", "keys", "expected"),
    [
        ("standard", {}, "Left-click, left-drag, A, the wheel, middle-drag, Q, {odd}"),
        (
            "inspect",
            {"stop": ["q"]},
            "Left-click, Alt+left-drag, A, the wheel, Shift+left-drag, (no key), {odd}",
        ),
        (
            "trackpad",
            {"attack_move": ["ctrl+k"], "select": ["mouse_right"]},
            "Right-click, right-drag, Ctrl+K, Ctrl+wheel, the wheel, Q, {odd}",
        ),
    ],
)
def test_messages_and_objectives_name_the_controls_as_they_are_bound(
    playtest, tmp_path, preset, keys, expected
):
    text = "{Select}, {select drag}, {attack_move}, {zoom}, {pan}, {orbit_left}, {odd}"
    triggers = f'[[triggers]]\ndo = [{{ message = "{text}" }}, {{ objective = "{text}" }}]'
    game = playtest(level(tmp_path, triggers), window=WINDOW)
    use_controls(game, preset, **keys)
    game.step()
    assert shown_text(game).count(expected) == 2


def test_a_field_is_on_the_minimap_and_says_when_it_is_running_out_and_when_it_is_gone(playtest, tmp_path):
    rules = "[kinds.crystal]\namount = 110\n[kinds.harvester]\ngather_rate = 50\n"
    bases = [{"kind": "hq", "player": 1, "at": [10.5, 10.5]}, {"kind": "hq", "player": 2, "at": [35.5, 5.5]}]
    placed = "".join(
        "[[entities]]\n" + "".join(f"{key} = {value!r}\n" for key, value in each.items()) for each in bases
    )
    game = playtest(level(tmp_path, rules + placed, 'victory = "hq"'), window=WINDOW)
    near = game.spawn_many("crystal", [(15.5, 10.5), (15.5, 12.5)])
    game.spawn("crystal", (30.5, 35.5))
    fields = game.window.match_view.context.fields
    assert fields.centres.tolist() == [[15.5, 11.5], [30.5, 35.5]] and fields.credits.tolist() == [220, 110]

    def low_on_minimap():
        return sum(
            game.window.controls["minimap"].contains(*each)
            for each in coloured(game.screenshot(), theme.WARNING)
        )

    game.gather(game.spawn("harvester", (14, 11)), near[0])
    game.step(2)
    assert "running out" not in shown_text(game) and not low_on_minimap()
    game.run(3)
    assert "A field is running out Scout" in shown_text(game) and low_on_minimap()
    game.spawn("depot", (30.5, 30.5))
    game.run(1)
    assert "A field is running out Select its miners" in shown_text(game)
    game.run_until(lambda: not any(each.alive for each in near), 60)
    game.run(1)
    assert "mined out" in shown_text(game)
    game.press("space")
    assert np.hypot(*np.subtract(game.camera.target[:2], (15.5, 11.5))) < 1.1
