"""Random rules under random commands: nothing breaks, and a restored world keeps in step."""

import os
import random

import pytest
import tomlkit

from game.match.storage.save_validation import check_world
from game.sim import commands as c
from game.sim.state.world import World
from tests.rules.twins import tick_both

KINDS, STATUSES, ABILITIES = (
    [f"{letter}{n}" for n in range(count)] for letter, count in (("k", 8), ("s", 5), ("a", 10))
)
ROWS = ["." * 14 + "~" * 5 + "." * 13] * 12 + ["." * 32] * 4 + ["." * 14 + "#" * 4 + "." * 14] * 8


def wild_rules(chance):
    pick = chance.choice

    def some(**options):
        return {key: pick(values) for key, values in options.items() if chance.random() < 0.4}

    def effects():
        touching = [
            {"damage": 30},
            {"heal": 20},
            {"status": pick(STATUSES)},
            {"cure": pick(STATUSES)},
            {"capture": True},
        ]
        touching += [{"become": pick([*KINDS, *KINDS, "crystal", "tree"])}]
        once = [
            {"spawn": pick([*KINDS, "crystal"])},
            {"teleport": True},
            {"reveal": 1},
            {"credits": pick([-50, 50])},
        ]
        return chance.sample([*(each | some(on=["user"]) for each in touching), *once], chance.randint(1, 2))

    def weapon():
        extra = some(
            splash=[2],
            min_range=[0.5],
            homing=[False],
            shot=["melee", "beam"],
            targets=[["air"], ["ground", "air"]],
        )
        return {"damage": 8, "reload": 0.6, "range": pick([1, 4, 8]), **extra, **some(effects=[effects()])}

    def modifiers():
        factors = {
            key: [0.3, 3] for key in ("range", "health", "sight", "reload", "capacity", "work", "splash")
        }
        flags = {key: [True, False] for key in ("stunned", "cloaked", "detects", "invulnerable")}
        return some(speed=[0, 2], extra_shield=[20], health_per_second=[-9, 9], **factors, **flags)

    def ability():
        extra = some(radius=[3], shot_speed=[6], cost=[10], affects=["enemies", "friends", "self", "all"])
        use = pick(["point", "unit", "self", "aura", "death"])
        timing = {} if use in ("aura", "death") else pick([{}, {"autocast": True}, {"windup": 0.3}])
        return {"use": use, "range": 7, "cooldown": pick([1, 4]), "effects": effects(), **extra, **timing}

    def kind():
        extra = some(
            moves=["hover", "air"],
            seats=[3],
            shield=[30],
            cloaked=[True, False],
            detects=[True],
            radius=[0.3, 1.1],
            sight=[0, 64],
            batch=[2],
            grows=[True],
        )
        arms = {
            "weapons": [weapon() for _ in range(chance.randint(0, 2))],
            "abilities": chance.sample(ABILITIES, 2),
        }
        base = pick(["dummy", "dummy", "gun", "hq", "turret"])
        return {
            "based_on": base,
            "health": 150,
            "build_seconds": 1,
            "ranks": [{"experience": 0.1, "status": pick(STATUSES)}],
            **extra,
            **arms,
        }

    upgrade = {"built_at": "hq", "build_seconds": 1, "abilities": [pick(ABILITIES)], **modifiers()}
    statuses = {
        name: modifiers() | some(seconds=[1], until=[["hurt"], ["moving", "firing"]]) for name in STATUSES
    }
    tables = {"kinds": {name: kind() for name in KINDS}, "abilities": {name: ability() for name in ABILITIES}}
    return tomlkit.dumps({**tables, "statuses": statuses, "upgrades": {"u": upgrade}})


def wild_command(chance, world):
    entities, player, pick = world.entities, chance.randint(1, 3), chance.choice
    own = entities.id[entities.player == player].tolist() or [1]
    units, anyone = tuple(chance.choices(own, k=3)), pick(entities.id.tolist() or [1])
    at, queued = tuple(chance.uniform(0, side) for side in world.terrain.size), chance.random() < 0.3
    return pick(
        [
            *[c.Use(player, units, pick(ABILITIES), pick([0, anyone]), at, queued) for _ in range(3)],
            *[c.Board(player, units, pick(own), queued) for _ in range(2)],
            c.Unload(player, units, pick([None, at]), queued),
            pick([c.Move, c.AttackMove, c.AttackGround, c.Patrol])(player, units, at, queued),
            pick([c.Attack, c.Guard, c.Repair, c.Gather])(player, units, anyone, queued),
            c.Train(player, pick(own), pick([*KINDS, "u"])),
            c.Build(player, units, pick(KINDS), at, queued),
            pick([c.SetRally(player, units, at, anyone, queued), c.SetRepeat(player, units, True)]),
            pick([c.Sell(player, pick(own)), c.Remove((anyone,)), c.SetHealth(anyone, 0)]),
            *[c.Spawn(pick([player, player, 0]), pick(KINDS), (at,))] * 2 * (len(entities) < 40),
        ]
    )


def odd_rows(chance):
    """Tiny, thin or ragged against the 8 x 8 clusters, with any amount of rock and water."""
    sides = [chance.choice([1, 2, 3, 7, 8, 9, 17]), chance.choice([1, 2, 5, 16, 33, 65, 300, 2048])]
    chance.shuffle(sides)
    weights = [1, *(chance.choice([0, 0, 0.02, 0.3]) for _ in range(2))]
    return ["".join(chance.choices(".#~", weights, k=sides[0])) for _ in range(sides[1])]


@pytest.mark.parametrize("seed", range(int(os.environ.get("WILD_SEEDS", "6"))))
def test_nothing_breaks(world, seed):
    chance = random.Random(seed)
    rules, rows = wild_rules(chance), odd_rows(chance) if seed % 6 > 3 else ROWS
    first = world(rules, rows=rows, players=3, fog=seed % 2 == 1).world
    twin = World(first.scenario)
    for tick in range(240):
        if tick % 40 == 0:
            first.players.credits[1:] = 2000
            twin.restore(first.arrays())
        tick_both(first, twin, (wild_command(chance, first) for _ in range(3)), observer=tick % 4)
        if tick % 8 == 7:
            check_world(first)
            theirs = twin.arrays()
            assert [
                name for name, it in first.arrays().items() if it.tobytes() != theirs[name].tobytes()
            ] == []
