"""Commands that no click could give, and random ones."""

import dataclasses
import math
import random

import numpy as np
import pytest

from game.sim import commands as c
from game.sim.commands.execution import COMMANDS, execute
from game.sim.invariants import broken_invariant
from game.sim.schema import Refused
from game.sim.state.world import World
from tests.rules.arena import level
from tests.rules.twins import tick_both

TANK, FACTORY, HARVESTER, CRYSTAL, FOE = 1, 2, 3, 4, 5
JUNK = [
    math.nan,
    math.inf,
    -1,
    1e300,
    2**63,
    -(2**70),
    None,
    "",
    "tank",
    (),
    (math.nan, 1),
    (2**40,),
    [[1]],
    1.5,
]


@pytest.fixture
def game(playtest):
    game = playtest(rows=["." * 28 + "##~~"] * 24)
    for kind, at in (
        ("tank", (3, 3)),
        ("factory", (10, 10)),
        ("harvester", (3, 8)),
        ("crystal", (3.5, 15.5)),
    ):
        game.spawn(kind, at)
    game.spawn("harvester", (25, 20), player=2)
    return game


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (c.Spawn(1, "tnak", ((3, 3),)), 'Nothing is called "tnak". Did you mean "tank"?'),
        (c.Spawn(7, "tank", ((3, 3),)), "There is no player 7"),
        (c.Spawn(1, "tank", ((3, 3), (28.5, 3))), "(28.5, 3) would be in rock"),
        (c.Spawn(1, "depot", ((27.5, 3),)), "would be in rock"),
        (c.Spawn(1, "tank", ((3, 24),)), "off the map"),
        (c.Spawn(1, "depot", ((0.5, 3),)), "off the map"),
        (c.Spawn(1, "tank", ((math.nan, 3),)), "finite"),
        (c.Spawn(1, "tank", ((3, 3),), math.inf), "finite"),
        (c.Spawn(1, "tank", ((3, 3),) * 49_999), "at most 50,000"),
        (c.Spawn(1, "crystal", ((3, 3),)), "belongs to nobody"),
        (c.Move(1, (TANK,), (1e300, 0)), "finite"),
        (c.Move(0, (TANK,), (1, 1)), "There is no player 0"),
        (c.Move(1, (FOE, 99), (1, 1)), "yours to command"),
        (c.Move(1, (FACTORY,), (1, 1)), "can move"),
        (c.Move(1, (2**40,), (1, 1)), "entity ids"),
        (c.Attack(1, (HARVESTER,), FOE), "has a weapon"),
        (c.Attack(1, (TANK,), FACTORY), "own side"),
        (c.Attack(1, (TANK,), CRYSTAL), "can't be attacked"),
        (c.Gather(1, (TANK,), CRYSTAL), "can mine"),
        (c.Gather(1, (HARVESTER,), FACTORY), "can't be mined"),
        (c.Guard(1, (TANK,), FOE), "Only a friend"),
        (c.Guard(1, (TANK,), TANK), "itself"),
        (c.Repair(1, (HARVESTER,), TANK), "not damaged"),
        (c.Repair(1, (HARVESTER,), FOE), "friendly building"),
        (c.Sell(1, TANK), "Only a building"),
        (c.Build(1, (TANK,), "depot", (20, 5)), "can build"),
        (c.SetStance(1, (TANK,), 9), "no such stance"),
        (c.Train(1, FACTORY, "harvester"), "Factory can't make Harvester"),
        (c.Train(1, HARVESTER, "depot"), "can't make"),
        (c.Train(1, FACTORY, "tank"), "Not enough credits"),
        (c.Train(2, FACTORY, "tank"), "not yours"),
        (c.SetRally(1, (TANK,), (1, 1)), "rally point"),
        (c.SetCredits(1, -5), "from 0"),
        (c.SetHealth(TANK, 1e9), "at most"),
        (c.SetHealth(99, 1), "no entity 99"),
        (c.Remove((TANK, 99)), "no entity 99"),
        (c.UnitCommand(1, (TANK,)), "not a command"),
    ],
    ids=lambda value: value if isinstance(value, str) else type(value).__name__,
)
def test_a_refusal_says_why_and_changes_nothing(game, command, reason):
    before = game.state_hash()
    with pytest.raises(Refused) as refused:
        game.match.submit(command)

    assert reason in str(refused.value)
    assert game.state_hash() == before


def test_units_spawned_on_one_point_or_in_a_building_come_apart(game):
    tanks = game.spawn_many("tank", [(18, 5)] * 6 + [(10, 10)] * 2)
    assert broken_invariant(game.world) is None
    game.run(4)

    assert min(one.distance_to(other) for one in tanks for other in tanks if one != other) > 1


def test_a_goal_off_the_map_is_taken_as_its_edge(game):
    tank = game.entity(TANK)
    game.move(tank, (-500, 3))
    game.run_until(lambda: tank.idle, within=5)

    assert tank.distance_to((0, 3)) < 1.5


@pytest.mark.parametrize(
    ("name", "value", "fault"),
    [
        ("entities.position", math.nan, "entities.position is not finite"),
        ("entities.position", (28.5, 3), "tank 1 at (28.50, 3.00) is in rock"),
        ("entities.position", (-1, 3), "off the map"),
        ("entities.id", 3, "no id of its own"),
        ("entities.health", 1e6, "health"),
        ("entities.has_queue", True, "queued orders"),
        ("players.credits", -1, "negative credits"),
    ],
)
def test_a_broken_invariant_is_named(game, name, value, fault):
    assert broken_invariant(game.world) is None
    game.world.arrays()[name][0] = value

    assert fault in broken_invariant(game.world)


def random_command(chance, world, accepted=None):
    rules, entities = world.rules, world.entities
    player = chance.randint(1, 3)

    def point():
        return chance.uniform(-2, 42), chance.uniform(-2, 34)

    def entity(among=None):
        return chance.choice((entities.id if among is None else entities.id[among]).tolist() or [1])

    own = entities.player == player
    values = {
        "player": player,
        "units": tuple(entity(own) for _ in range(chance.randint(1, 5))),
        "buildings": (entity(own),),
        "entities": (entity(),),
        "building": entity(own & world.stats.building[entities.kind]),
        "target": entity(
            chance.choice([None, own & world.stats.building[entities.kind], entities.player == 0])
        ),
        "entity": entity(),
        "kind": chance.choice([*rules.kinds, *rules.upgrades]),
        "ability": chance.choice(["nitro", "smoke_screen", "weld", "shadow_leap", "throw_web", "claim_site"]),
        "on": chance.random() < 0.6,
        "goal": point(),
        "at": point(),
        "orders": [(entity(own), chance.randrange(5), entity(), *point()) for _ in range(3)],
        "points": (point(), point()),
        "line": (point(), point()) if chance.random() < 0.2 else (),
        "queued": chance.random() < 0.4,
        "stance": chance.randrange(3),
        "index": chance.randint(-2, 2),
        "facing": chance.uniform(-999, 999),
        "amount": chance.uniform(0, 4000),
        "health": chance.uniform(0, 100),
    }
    kinds = [each for each in COMMANDS.values() if each is not c.Surrender]
    untried = [each for each in kinds if accepted is not None and each not in accepted]
    command = chance.choice([*kinds, *untried * 10, *[c.Train, c.Gather, c.Build, c.Spawn] * 2])
    if command is c.Train and chance.random() < 0.7:
        values["kind"] = chance.choice(["harvester", "buggy", "sonic_drills"])
    if command is c.Board or command is c.Unload:
        values["target"] = entity(own & world.stats.carries[entities.kind])
        values["units"] += (values["target"],)
    if command in (c.Use, c.SetAutocast):
        values["units"] = tuple(entities.id[own].tolist())
    if command in (c.Gather, c.Build, c.Repair):
        values["units"] += (entity(own & world.stats.gathers[entities.kind]),)
    if command is c.Board:
        values["target"] = entity(own & world.stats.carries[entities.kind])
    names = [field.name for field in dataclasses.fields(command)]
    if names and chance.random() < 0.15:
        values[chance.choice(names)] = chance.choice(JUNK)
    return command(**{name: values[name] for name in names})


@pytest.mark.parametrize("seed", range(3))
def test_random_commands_break_nothing_and_a_restored_world_keeps_in_step(playtest, tmp_path, seed):
    def heights(x, y):
        return np.where((x > 25) & (y > 12), 4.0, np.clip(x - 25, 0, 4) * (y > 8) * 0.3)

    path = level(tmp_path, (40, 32), heights, ("team = 1", "", "team = 1"))
    quick = {kind: {"build_seconds": 1} for kind in ("buggy", "tank", "harvester", "depot", "factory", "lab")}
    game, chance = playtest(path, fog=seed > 0, rules=quick), random.Random(seed)
    world, twin, accepted = game.world, World(game.world.scenario), set()
    game.spawn_many("crystal", [(5.5 + 4 * x, 4.5) for x in range(8)])
    for player, y in enumerate((10, 18, 26), 1):
        game.set_credits(player, 3000)
        for kind, x in (
            ("hq", 4),
            ("factory", 12),
            ("lab", 19),
            ("harvester", 8),
            ("harvester", 16),
            ("buggy", 22),
            ("weaver", 23),
            ("lifter", 9),
            ("artillery", 2),
        ):
            game.spawn(kind, (x, y), player)
    for tick in range(400):
        if tick % 75 == 0:
            execute(world, c.Checkpoint())
            twin.restore(world.arrays())
        commands = (random_command(chance, world, accepted) for _ in range(5))
        tick_both(world, twin, commands, observer=tick % 4, accepted=accepted)
        assert tick % 5 < 4 or world.state_hash() == twin.state_hash()
    assert accepted == set(COMMANDS.values()) - {c.Surrender}
