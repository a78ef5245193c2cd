"""Triggers with `on`: once for each occurrence, with its subject."""

import pytest

from game.sim.missions import triggers
from game.testing import Playtest
from tests.content.levels import entity
from tests.missions.scripts import failures, on, said, trigger

TELL = '{ message = "{subject}" }'
CALM = 'stance = "hold_fire"\n'


def test_each_death_on_one_tick_counts_and_knows_its_name_group_and_place(mission):
    game = mission(
        entity("buggy", (50, 30), 2, 'name = "Ace"'),
        entity("tank", (50, 20), 2),
        trigger(do='{ spawn = "buggy", player = 2, count = 5, at = "yard", group = "pack" }'),
        on('event = "destroyed", player = 2, kind = "buggy"'),
        on(
            'event = "destroyed", name = "pack"',
            '{ grant = 1, player = 2 }, { spawn = "buggy", at = [5, 5], group = "pack" }',
        ),
        on('event = "destroyed", name = "ace"', TELL + ', { wait = 1 }, { spawn = "wall", at = "subject" }'),
    )
    game.step()
    for each in game.entities(player=2):
        game.set_health(each, 0)
    game.run(2)
    assert (game.credits(1), game.credits(2), said(game), failures(game)) == (6, 5, ["Ace"], [])
    assert game.entities("wall")[0].distance_to((50, 30)) < 1


def test_damage_and_deaths_know_who_did_them(mission):
    game = mission(
        on('event = "damaged", by = 1, kind = "harvester"'),
        on('event = "destroyed", by = 1', TELL),
        on('event = "destroyed", by = 2', '{ message = "wrong" }'),
    )
    victim, other = game.spawn("harvester", (10, 10), 2), game.spawn("harvester", (50, 30), 2)
    game.attack(game.spawn("tank", (7, 10)), victim)
    game.set_health(other, 0)
    game.run_until(lambda: not victim.alive, within=30)
    assert game.credits(1) == len(game.events("damaged")) > 1 and said(game) == ["Harvester"]


def test_each_crossing_of_a_region_counts_but_not_starting_dying_or_changing_hands_there(mission):
    game = mission(
        entity("harvester", (31, 11), 2, 'name = "Resident"'),
        trigger("{ time = 1 }", '{ give = "resident" }, { wait = 1 }, { damage = 9999, name = "resident" }'),
        on('event = "entered", region = "yard", player = 1', '{ message = "in" }'),
        on('event = "left", region = "yard"', '{ message = "out" }'),
    )
    buggy = game.spawn("buggy", (24, 9))
    for at, x in enumerate((36, 24)):
        game.move(buggy, (x, 9), queue=bool(at))
    game.run(7)
    assert said(game) == ["in", "out", "in", "out"]


def test_a_trigger_that_begins_late_does_not_hear_of_what_came_before(mission):
    game = mission(
        trigger("{ time = 1 }", "", 'name = "late"'),
        on('event = "entered", region = "yard"', more='after = "late"\nrepeat = false'),
    )
    game.spawn("tank", (29, 10))
    game.run(2)
    assert game.credits(1) == 0
    game.spawn_many("tank", [(31, 9), (31, 11)])
    game.step()
    assert game.credits(1) == 1


def test_seen_is_each_coming_into_sight_of_anothers(mission):
    game = mission(entity("harvester", (55, 35), 2), on('event = "seen"', TELL), top="fog = true")
    scout = game.spawn("buggy", (30, 35))
    game.set_stance(scout, "hold_fire")
    for at, x in enumerate((45, 30, 45)):
        game.move(scout, (x, 35), queue=bool(at))
    game.step(5)
    assert not said(game)
    game.run(10)
    assert said(game) == ["Harvester"] * 2


def test_built_idle_used_and_captured(mission):
    events = (
        'event = "built"',
        'event = "idle", kind = "buggy"',
        'event = "used", ability = "nitro"',
        'event = "captured", by = 2',
    )
    game = mission(
        "[kinds.buggy]\nbuild_seconds = 0.5\n[kinds.wall]\nbuild_seconds = 0.5\n",
        *(on(each, f'{{ message = "{each.split(chr(34))[1]} {{subject}}" }}') for each in events),
        on('event = "used", ability = "lay_mine"', '{ message = "wrong" }'),
        on('event = "used"', '{ wait = 1 }, { give = "subject", player = 2 }'),
    )
    game.set_credits(1, 500)
    game.spawn("hq", (50, 30))
    game.build(game.spawn("harvester", (50, 5)), "wall", (52.5, 5.5))
    game.run(3)
    game.train(game.spawn("factory", (10, 10)), "buggy")
    game.run(3)
    game.use(game.entities("buggy"), "nitro")
    game.run(1.5)
    assert said(game) == ["built Wall", "built Buggy", "idle Buggy", "used Buggy", "captured Buggy"]


def test_conditions_can_ask_about_the_subject_living_or_dead(mission):
    game = mission(
        *(entity("harvester", (x, 30), 2, f'name = "H{x}"') for x in (10, 20, 40)),
        entity("harvester", (42, 30), 1, 'name = "Witness"'),
        trigger(
            do='{ damage = 1, player = 2 }, { damage = 90, name = "h20" }, { wait = 1 }, '
            "{ damage = 999, player = 2 }"
        ),
        on('event = "damaged"', TELL, '{ health = "subject", at_least = 0.01, at_most = 0.9 }'),
        on('event = "destroyed"', TELL, '{ near = "subject", within = 3 }'),
        on(
            'event = "destroyed"',
            TELL,
            """{ holds = "owner('subject') == 2 and distance('subject', 'witness') > 30" }""",
        ),
    )
    game.run(2)
    assert said(game) == ["H20", "H20", "H10", "H40"]


@pytest.mark.parametrize(
    ("event", "do"),
    [
        ('event = "damaged"', '{ heal = 1, name = "subject" }, { damage = 1, name = "subject" }'),
        (
            'event = "destroyed"',
            '{ spawn = "mite", count = 3, at = "yard" }, { damage = 999, kind = "mite" }',
        ),
    ],
)
def test_triggers_that_feed_one_another_are_stopped(mission, monkeypatch, event, do):
    monkeypatch.setattr(triggers, "MAX_CHAINED_FIRINGS", 100)
    game = mission(
        entity("tank", (5, 5), 1),
        trigger(
            do='{ damage = 1, player = 1 }, { spawn = "mite", at = "yard" }, { damage = 999, kind = "mite" }'
        ),
        on(event, do + ", { grant = 1 }"),
    )
    game.step()
    firings = game.credits(1)
    game.step(5)
    assert 64 < firings == game.credits(1) <= 101
    assert len(failures(game)) == 1 and "stopped for good" in failures(game)[0]


def test_waits_that_multiply_are_stopped(mission, monkeypatch):
    twice = "{ heal = 9, player = 1 }, { damage = 1, player = 1 }"
    game = mission(
        entity("tank", (5, 5), 1),
        trigger(do=twice),
        on('event = "damaged"', f"{{ wait = 0 }}, {twice}, {twice}"),
    )
    monkeypatch.setattr(triggers, "MAX_WAITS", 50)
    game.step(20)
    assert len(failures(game)) == 1 and not len(game.world.waits)


def test_a_loaded_match_neither_repeats_nor_misses_an_event(mission, tmp_path):
    game = mission(
        entity("buggy", (24, 10), 1, CALM + "patrol = [[36, 10]]"),
        entity("harvester", (48, 10), 2),
        on('event = "entered", region = "yard"', '{ grant = "random(1, 99)" }, { wait = 0.7 }, ' + TELL),
        on('event = "seen"', "{ grant = 1, player = 2 }"),
        top="fog = true",
    )
    twins = []
    for number in range(4):
        game.run(0.9)
        game.save(tmp_path / f"{number}.save")
        twins.append(Playtest.load(tmp_path / f"{number}.save"))
    for each in (game, *twins):
        each.step(200 - each.tick)
    assert len(said(game)) >= 3 and game.credits(2) >= 2
    assert {(each.state_hash(), each.match.observe(1).messages) for each in twins} == {
        (game.state_hash(), game.match.observe(1).messages)
    }
