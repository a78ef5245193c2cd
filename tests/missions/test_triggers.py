import pytest

from game.content.levels.level import Player
from game.content.levels.scenario import Overrides, read_scenario
from game.match.match import Match
from game.sim.missions import finding
from game.sim.state.events import EventType
from game.testing import Playtest
from tests.content.levels import STOCK, entity, folder
from tests.missions.scripts import GROUND, trigger

WAVE = (
    '{ spawn = "buggy", player = 2, at = [5, 5], group = "w" }, { order = "move", name = "w", to = "yard" }'
)


def firings_after(game, ticks=1):
    """Player 1's credits count the firings of `trigger`'s default action."""
    game.step(ticks)
    return game.credits(1)


def objectives(game, player=1):
    return [(each.text, each.status, each.at) for each in game.match.observe(player).objectives]


def test_a_time_fires_on_its_tick_and_only_once(mission):
    game = mission(trigger("{ time = 1.5 }"))
    assert [firings_after(game, ticks) for ticks in (29, 1, 100)] == [0, 1, 1]


def test_a_time_counts_from_the_trigger_that_it_follows(mission):
    game = mission(trigger("{ time = 2 }", more='after = "A"'), trigger("{ time = 1 }", "", 'name = "a"'))
    assert [firings_after(game, ticks) for ticks in (59, 1)] == [0, 1]


@pytest.mark.parametrize(("when", "firings"), [("{ time = 2 }", 2), ("", 5)])
def test_a_trigger_repeats_until_another_fires(mission, when, firings):
    game = mission(
        trigger("{ time = 5 }", "", 'name = "end"'), trigger(when, more='repeat = true\nuntil = "end"')
    )
    assert firings_after(game, 400) == firings


def test_until_stops_a_trigger_that_is_due_on_the_same_tick(mission):
    game = mission(trigger("{ time = 1 }", "", 'name = "end"'), trigger("{ time = 1 }", more='until = "end"'))
    assert firings_after(game, 40) == 0


def test_all_conditions_must_hold_at_once(mission):
    game = mission(
        trigger("{ time = 1 }", "", 'name = "a"'), trigger('{ fired = "a" }, { credits = 50, player = 2 }')
    )
    game.set_credits(2, 50)
    assert firings_after(game, 10) == 0
    game.set_credits(2, 49)
    assert firings_after(game, 20) == 0
    game.set_credits(2, 50)
    assert firings_after(game) == 1


def test_a_region_is_entered_when_a_unit_that_fits_crosses_its_edge(mission):
    game = mission(trigger('{ entered = "yard", kind = "Buggy" }'))
    game.spawn("harvester", (31, 11))
    game.spawn("buggy", (31, 9), player=2)
    assert firings_after(game, 2) == 0
    buggy = game.spawn("buggy", (10, 10))
    game.move(buggy, (29, 10))
    game.run_until(lambda: game.credits(1), within=10)
    assert 27 <= buggy.position[0] < 27.5


def test_destroyed_waits_for_the_last_of_a_name(mission):
    twins = [entity("depot", (x, 30), 2, 'name = "Café"') for x in (10, 20)]
    game = mission(*twins, trigger('{ destroyed = "CAFE\\u0301" }'))
    for depot, firings in zip(game.entities("depot"), (0, 1), strict=True):
        game.remove(depot)
        assert firings_after(game) == firings


def test_a_group_is_not_destroyed_before_it_is_spawned(mission):
    wave = '{ spawn = "tank", player = 2, count = 2, at = "yard", group = "wave" }'
    game = mission(trigger('{ destroyed = "wave" }'), trigger("{ time = 1 }", wave))
    game.spawn("tank", (5, 35), player=2)
    assert firings_after(game, 40) == 0
    game.remove(game.entities("tank")[1:])
    assert firings_after(game) == 1


@pytest.mark.parametrize(
    ("keys", "holds"),
    [
        ('count = "units", at_least = 2, at_most = 2', True),
        ('count = "units", at_least = 3', False),
        ('count = "units", at_most = 1', False),
        ('count = "buildings", at_most = 1', True),
        ('count = "buildings", kind = "lab"', False),
        ('count = "all", at_least = 3', True),
        ('count = "units", region = "yard", at_least = 1, at_most = 1', True),
        ('count = "all", player = 2, at_most = 0', True),
        ('count = "all", player = 0, kind = "crystal"', True),
    ],
)
def test_counts(mission, keys, holds):
    placed = ("tank", (30, 10), 1), ("harvester", (5, 5), 1), ("depot", (20, 20), 1), ("crystal", (50, 30))
    game = mission(*(entity(*each) for each in placed), trigger(f"{{ {keys} }}"))
    assert firings_after(game) == holds


def test_a_building_counts_once_it_is_finished(mission):
    game = mission(trigger('{ count = "buildings" }', "{ win = 1 }"))
    game.set_credits(1, 1000)
    wall = game.build(game.spawn("harvester", (5, 5)), "wall", (8.5, 5.5))
    game.run_until(lambda: game.over or wall.complete, within=20)
    assert (wall.complete, game.winner) == (True, 1)


def test_ordered_notices_the_order_named(mission):
    game = mission(trigger('{ ordered = "attack_move" }'))
    tank = game.spawn("tank", (5, 5))
    game.move(tank, (50, 5))
    assert firings_after(game) == 0
    game.attack_move(tank, (50, 5))
    assert firings_after(game) == 1


def test_researched_waits_for_the_upgrade(mission):
    upgrade = '[upgrades.paint]\nbuilt_at = "lab"\nbuild_seconds = 1\n'
    game = mission(upgrade, trigger('{ researched = "paint" }'))
    game.train(game.spawn("lab", (10, 10)), "paint")
    assert [firings_after(game, ticks) for ticks in (15, 10)] == [0, 1]


def test_spawned_units_stand_apart_and_clear_of_buildings(mission):
    game = mission(entity("hq", (30, 10), 1), trigger(do='{ spawn = "tank", count = 20, at = "yard" }'))
    game.step()
    tanks, hq = game.entities("tank", 1), game.entities("hq")[0]
    assert len(tanks) == 20
    assert min(one.distance_to(other) for one in tanks for other in tanks if one != other) >= 1.2
    assert all(3 <= tank.distance_to(hq) < 7 for tank in tanks)


def test_a_spawned_building_stands_at_its_place_and_crystal_is_neutral(mission):
    game = mission(
        trigger(do='{ spawn = "depot", at = [9.5, 9.5] }, { spawn = "crystal", count = 2, at = "yard" }')
    )
    bystander = game.spawn("tank", (9.5, 9.5))
    game.step()
    assert game.entities("depot", 1)[0].position[:2] == (9.5, 9.5)
    assert bystander.distance_to((9.5, 9.5)) > 2
    assert len({each.position for each in game.entities("crystal", 0)}) == 2


def test_an_order_moves_only_the_group_named(mission):
    game = mission(entity("buggy", (5, 30), 2), trigger(do=WAVE))
    game.run(8)
    stayer, mover = game.entities("buggy")
    assert mover.distance_to((30, 10)) < 1
    assert stayer.distance_to((5, 30)) < 0.1


def test_an_attack_order_goes_for_the_entity_named_and_outlives_it(mission):
    order = trigger("{ time = 1 }", '{ order = "attack", player = 2, to = "mark" }', "repeat = true")
    game = mission(entity("harvester", (30, 30), 1, 'name = "Mark"'), entity("tank", (5, 5), 2), order)
    game.run_until(lambda: not game.entities("harvester"), within=30)
    game.run(2)


def test_messages_and_camera_moves_reach_only_their_player_even_through_fog(mission):
    game = mission(trigger(do='{ message = "Hello <b>{0}" }, { camera = "yard" }'), top="fog = true")
    game.step()
    message, camera = game.match.observe(1).events
    assert (message.what, message.text) == (EventType.MESSAGE, "Hello <b>{0}")
    assert (camera.what, camera.position.tolist()) == (EventType.CAMERA_MOVED, [[30, 10]])
    assert not game.match.observe(2).events


def test_reveal_shows_a_place_for_a_while(mission):
    game = mission(
        entity("tank", (30, 10), 2),
        trigger("{ time = 1 }", '{ reveal = "yard", seconds = 2 }'),
        top="fog = true",
    )
    seen = []
    for seconds in (0.5, 1, 3):
        game.run(seconds)
        seen.append(len(game.match.observe(1).entities))
    assert seen == [0, 1, 0]


def test_objectives_are_opened_reworded_finished_and_hidden(mission):
    game = mission(
        trigger(do='{ objective = "Hold", at = "yard" }, { objective = "b", text = "Build" }'),
        trigger(
            "{ time = 1 }", '{ objective = "hold", text = "Hold on" }, { objective = "b", status = "done" }'
        ),
        trigger(
            "{ time = 2 }",
            '{ objective = "hold", status = "failed" }, { objective = "b", status = "hidden" }',
        ),
    )
    game.step()
    assert objectives(game) == [("Hold", "open", (30, 10)), ("Build", "open", None)]
    assert objectives(game, 2) == []
    game.run(1)
    assert objectives(game) == [("Hold on", "open", (30, 10)), ("Build", "done", None)]
    game.run(1)
    assert objectives(game) == [("Hold on", "failed", None)]


@pytest.mark.parametrize(("action", "winner"), [("{ win = 1 }", 1), ("{ lose = 1 }", 2)])
def test_nothing_fires_after_the_end(mission, action, winner):
    game = mission(trigger(do=action), trigger(), top='victory = "triggers"')
    assert (firings_after(game, 5), game.over, game.winner) == (0, True, winner)


def test_the_triggers_of_a_seat_that_is_left_out_never_fire():
    text = f"format = 1\n{GROUND}" + trigger(do="{ grant = 1 }, { grant = 5, player = 2 }") + trigger()
    match = Match.start(read_scenario("level.toml", folder(text), STOCK, Overrides(players=[Player()])))
    match.step()
    assert match.observe(1).credits == 1


def test_a_restored_mission_goes_on_as_the_live_one(mission, tmp_path):
    game = mission(
        trigger("{ time = 1.3 }", WAVE + ', { objective = "Go", at = "w" }', "repeat = true"),
        trigger('{ entered = "yard", player = 2 }', more='name = "in"'),
        trigger("{ time = 1 }", '{ objective = "Go", status = "done" }', 'after = "in"'),
    )
    game.run(3)
    game.save(tmp_path / "mission.save")
    twin = Playtest.load(tmp_path / "mission.save")
    for each in (game, twin):
        each.run(6)
    assert game.credits(1) == 1
    assert twin.state_hash() == game.state_hash()


def test_triggers_that_wait_are_not_looked_at(mission, monkeypatch):
    game = mission(
        trigger('{ time = 60 }, { count = "all" }', more='name = "a"'),
        trigger('{ count = "all" }', more='after = "a"'),
    )
    monkeypatch.setattr(finding, "answer", lambda *_: pytest.fail("a condition was tested"))
    game.run(1)
