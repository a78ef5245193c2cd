"""A faction that the code has never heard of, made of every mechanism that the rules have."""

import pytest

from game.sim.commands import Use
from tests.ai.arena import AWAY, HOME, commands, field, squad, thing, trained


def building(**keys):
    usual = {"based_on": "bramble", "faction": "fae", "in_lines": False, "abilities": [], "footprint": 2}
    return usual | {"built_at": "pixie", "build_seconds": 2, "cost": 50, "sight": 10} | keys


def unit(damage=0, **keys):
    usual = {
        "based_on": "mite",
        "faction": "fae",
        "regeneration": 0,
        "health": 100,
        "supply": 1,
        "build_seconds": 2,
    }
    return usual | {"weapons": [{"damage": damage, "reload": 1, "range": 6}] if damage else []} | keys


KINDS = {
    "oak": building(vital=True, drop_off=True, supply_given=20, build_radius=16, cost=400, footprint=4),
    "toadstool": building(supply_given=10, drop_off=True, build_radius=12),
    "ring": building(),
    "shrine": building(requires=["ring"]),
    "spire_of_dawn": building(requires=["shrine", "moonlight"], abilities=["awaken"]),
    "spire_of_noon": {"based_on": "watchtower", "faction": "fae"},
    "pixie": unit(built_at="oak", cost=50, capacity=20, gather_rate=10),
    "sprite": unit(10, built_at="ring", cost=150, batch=3, abilities=["ascend"]),
    "seraph": unit(25, moves="air", health=300),
    "treant": unit(40, built_at="ring", requires=["spire_of_noon"], cost=200, health=700),
}
FAE = {
    "kinds": KINDS,
    "factions": {"fae": {"starts_with": {"oak": 1, "pixie": 4}}},
    "abilities": {
        "awaken": {
            "use": "self",
            "cost": 90,
            "requires": ["moonlight"],
            "windup": 1,
            "effects": [{"become": "spire_of_noon"}],
        },
        "ascend": {
            "use": "self",
            "windup": 1,
            "cost": 70,
            "requires": ["shrine"],
            "effects": [{"become": "seraph"}],
        },
    },
    "upgrades": {
        "moonlight": {"built_at": "shrine", "cost": 50, "build_seconds": 2, "sight": 1.1},
        "summer": {"built_at": "spire_of_noon", "cost": 50, "build_seconds": 2, "damage": 1.2},
        "winter": {
            "built_at": "spire_of_noon",
            "cost": 50,
            "build_seconds": 2,
            "health": 1.2,
            "excludes": ["summer"],
        },
    },
}
GROVE = [thing("oak", (12, 20), 1), *squad("pixie", (6, 12), 1, 4), thing("hq", AWAY, 2)]


def test_it_climbs_the_whole_tree_of_a_new_faction(arena, hard):
    hard(researches_at=0, tier_gap=0, first_wave_at=1000)
    game = arena(GROVE + field(4.5), credits=9000, **FAE)

    game.run_until(
        lambda: (
            all(game.entities(kind) for kind in KINDS if kind != "spire_of_dawn")
            and len(game.world.upgrades_of(1)) == 2
        ),
        70,
    )

    game.run(4)
    assert len({"summer", "winter"} & set(trained(game))) == 1


def test_it_reaches_a_far_field_with_a_chain_of_roots(arena, hard):
    hard(first_wave_at=1000)
    game = arena(GROVE + field(4.5, amount=10) + field(52.5), credits=1200, **FAE)

    game.run_until(
        lambda: any(it.distance_to((52.5, 20.5)) < 9 for it in game.entities(player=1) if not it.speed), 45
    )


def caster(arena, ability, others, **fields):
    kinds = {"mage": {"based_on": "mender", "abilities": ["spell"], "speed": 0}}
    entities = [thing("hq", HOME, 1), thing("mage", (45, 20), 1), thing("hq", AWAY, 2), *others]
    statuses = {"rage": {"seconds": 10, "damage": 2}}
    game = arena(entities, kinds=kinds, abilities={"spell": ability}, statuses=statuses, **fields)
    game.run(4)
    return game, commands(game, Use)


BLAST = {
    "use": "point",
    "range": 14,
    "radius": 3,
    "cooldown": 60,
    "affects": "all",
    "effects": [{"damage": 100}],
}


def test_it_aims_a_blast_at_the_thickest_crowd(arena):
    _, uses = caster(
        arena, BLAST, [thing("harvester", (50, 14), 2), *squad("harvester", (50, 26), 2, 6)], credits=0
    )

    assert len(uses) == 1 and uses[0].at[1] > 25


@pytest.mark.parametrize(
    ("change", "others"),
    [
        ({"cost": 300}, squad("harvester", (50, 26), 2, 2)),
        (
            {},
            [
                thing("harvester", (50, 26), 2),
                thing("lab", (52.5, 26.5), 1),
                thing("flak_tower", (50, 28), 1),
            ],
        ),
        ({"affects": "enemies", "effects": [{"status": "rage"}]}, squad("flak", (50, 26), 2, 6)),
    ],
    ids=["dearer than the harm", "harms its own more", "helps the enemy"],
)
def test_it_keeps_a_blast_that_would_not_pay(arena, change, others):
    assert caster(arena, BLAST | change, others, credits=330)[1] == []


def test_it_heals_the_friend_that_needs_it(arena):
    heal = {"use": "unit", "range": 10, "cooldown": 30, "affects": "friends", "effects": [{"heal": 200}]}
    game, uses = caster(arena, heal, [thing("turret", (45, 25), 1), thing("turret", (45, 15), 1)], credits=0)
    assert uses == []
    turret = game.entities("turret")[1]
    game.set_health(turret, 100)

    game.run_until(lambda: turret.health >= 300, within=8)


def test_it_captures_a_neutral_building(arena, monkeypatch):
    monkeypatch.setattr("game.ai.captures.FIRST_AT", 0)
    own = [thing("hq", HOME, 1), *squad("harvester", (18, 20), 1, 2)]
    game = arena([*own, thing("derrick", (30.5, 8.5)), thing("hq", AWAY, 2)], credits=0)

    game.run_until(lambda: game.entities("derrick", player=1), within=20)
