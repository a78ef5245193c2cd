"""The tutorial, played with nothing but the orders that a player can give."""

from contextlib import contextmanager

import pytest

from game.ui.input.prompts import with_controls

HILLTOP = (25.5, 58.5)


def objectives(game, status):
    return [each for each in game.match.observe(1).objectives if each.status == status]


def army(game):
    return [unit for kind in ("buggy", "tank", "artillery") for unit in game.entities(kind, 1)]


@pytest.mark.long
def test_the_tutorial_is_won_by_the_clicks_and_keys_that_its_objectives_name(playtest):
    game = playtest("tutorial", window=(1024, 600))
    game.step()

    @contextmanager
    def lesson(words, within):
        (objective,) = objectives(game, "open")
        assert words in with_controls(objective.text, game.window.match_view.bindings)
        done = len(objectives(game, "done"))
        yield objective.at
        game.run_until(lambda: len(objectives(game, "done")) > done, within)

    def click(thing, button="left"):
        game.camera.look(target=getattr(thing, "position", thing)[:2])
        game.click(*game.screen_of(thing), button=button)

    def attack_move(at):
        game.press("ctrl+a")
        game.press("a")
        click(at)

    with lesson("right-click the beacon", within=10) as beacon:
        game.click(*game.screen_of(game.entity("Scout")))
        game.click(*game.screen_of(beacon), button="right")
    with lesson("Pan", within=15) as beacon:
        click(beacon, "right")
    with lesson("box", within=15) as beacon:
        game.drag((330, 170), (760, 440))
        click(beacon, "right")
    with lesson("press A", within=40) as beacon:
        attack_move(beacon)
    (hq,) = game.entities("hq")
    assert hq.position[:2] == HILLTOP
    with lesson("crystal", within=30) as beacon:
        game.camera.look(target=HILLTOP)
        harvesters = game.entities("harvester")
        game.move(game.entities("tank", 1)[0], harvesters[0].position[:2])
        game.run(8)
        assert min(each.distance_to(it) for each in army(game) for it in harvesters) > 6
        game.double_click(*game.screen_of(harvesters[0]))
        click(min(game.entities("crystal"), key=lambda it: it.distance_to(beacon)), "right")
    with lesson("train one", within=30):
        click(hq)
        game.click_control("card.harvester")
    for kind, site in (("depot", (23.5, 51.5)), ("factory", (32, 65))):
        with lesson(kind, within=60):
            click(game.entities("harvester", 1)[-1])
            game.click_control(f"card.{kind}")
            click(site)
    with lesson("old camp", within=90) as beacon:
        click(game.entities("harvester", 1)[-1])
        game.click_control("card.depot")
        click((beacon[0] + 0.5, beacon[1] - 0.5))
    with lesson("artillery", within=60):
        click(game.entities("factory", 1)[0])
        game.click_control("card.artillery")
        game.click_control("card.artillery")
    with lesson("smoke screen", within=5):
        click(game.entities("tank", 1)[-1])
        game.click_control("card.use.smoke_screen")
    with lesson("outpost", within=150) as beacon:
        attack_move(beacon)
    game.run(3)
    assert game.winner == 1


def test_the_tutorial_replaces_a_lost_army_and_is_lost_only_with_the_base(playtest):
    game = playtest("tutorial")
    for _ in range(4):
        game.remove(army(game))
        game.run(5.1)
        (objective,) = objectives(game, "open")
        done = len(objectives(game, "done"))

        def pressed_on(marker=objective.at, done=done):
            if game.tick % 40 == 0:
                game.attack_move(army(game), marker)
            return len(objectives(game, "done")) > done or game.entities("hq")

        if not game.entities("hq"):
            game.run_until(pressed_on, within=90)
    assert not game.over
    game.remove(game.entities("hq"))
    game.step()
    assert (game.over, game.winner) == (True, 2)
