"""Several weapons, what each can hit, shields, regeneration and veterans."""

import pytest

from game.testing import Refused

TWO = """
[kinds.both]
based_on = "gun"
weapons = [
    { damage = 10, reload = 1, range = 5, shot = "beam", turn_rate = 7200 },
    { damage = 3, reload = 0.5, range = 9, shot="beam", targets = ["air"], effects = [{ status = "slow" }] },
]
"""


def test_a_weapon_hits_only_the_ground_by_default_even_with_its_blast(world):
    game = world('[kinds.bomb]\nbased_on = "gun"\nweapon.splash = 4')
    bomb, bird, boat = (
        game.spawn("bomb", (10, 10)),
        game.spawn("bird", (14, 10), 2),
        game.spawn("boat", (14, 10), 2),
    )
    game.run(2)

    assert bird.health == 100 > boat.health
    with pytest.raises(Refused, match="None of those can harm"):
        game.attack(bomb, bird)


def test_each_weapon_fires_at_its_own_target_at_its_own_rate(world):
    game = world(TWO)
    game.hold(game.spawn("both", (10, 10)))
    bird, dummy = game.spawn("bird", (10, 18), 2), game.spawn("dummy", (14, 10), 2)
    game.run(4)

    assert (dummy.health, dummy.statuses) == (60, set())
    assert (bird.health, bird.statuses) == (76, {"slow"})


@pytest.mark.parametrize(("kind", "reach"), [("dummy", 5), ("bird", 9)])
def test_it_closes_in_to_the_range_of_the_weapon_that_suits(world, kind, reach):
    game = world(TWO)
    unit, target = game.spawn("both", (5, 10)), game.spawn(kind, (30, 10), 2)
    game.attack(unit, target)
    game.run_until(lambda: not target.health > 80, within=12)

    assert reach - 1.5 < unit.distance_to(target) - target.radius <= reach


def test_weapons_takes_the_place_of_the_bases_weapon_and_the_other_way_round(world):
    more = """
[kinds.one]
based_on = "both"
weapon = { damage = 1, reload = 1, range = 2 }
[kinds.none]
based_on = "gun"
weapons = []
"""
    kinds = world(TWO + more).world.rules.kinds

    assert [[it.damage for it in kinds[name].arsenal] for name in ("both", "one", "none")] == [
        [10, 3],
        [1],
        [],
    ]


def test_a_melee_pack_runs_down_a_target_faces_it_and_all_get_to_bite(world):
    game = world(
        """
[kinds.wolf]
based_on = "gun"
radius = 0.35
speed = 7
weapon = { damage = 1, range = 1, shot = "melee" }
"""
    )
    wolves, prey = game.spawn_many("wolf", [(5, 12 + n) for n in range(6)]), game.spawn("dummy", (12, 15), 2)
    game.move(prey, (40, 15))
    game.attack(wolves, prey)
    game.run(14)

    assert {each.id for each in game.events("fired", since=game.tick - 40)} == {each.id for each in wolves}
    assert all(each.distance_to(prey) < 1.6 for each in wolves)


def test_a_shield_takes_damage_first_and_recharges_only_out_of_combat(world):
    game = world('[kinds.safe]\nbased_on = "dummy"\nshield = 25')
    gun, safe = game.spawn("gun", (10, 10)), game.spawn("safe", (14, 10), 2)
    game.run(2)
    assert (safe.shield, safe.health) == (5, 100)
    game.run(2)
    assert (safe.shield, safe.health) == (0, 85)
    game.remove(gun)
    game.run(4)
    assert safe.shield == 0
    game.run(11)
    assert (safe.shield, safe.health) == (25, 85)


def test_regeneration_heals_up_to_the_full_health_and_decay_kills(world):
    game = world(
        """
[kinds.troll]
based_on = "dummy"
regeneration = 5
[kinds.fly]
based_on = "dummy"
regeneration = -20
"""
    )
    troll, fly = game.spawn("troll", (5, 5)), game.spawn("fly", (9, 5))
    game.set_health(troll, 70)

    assert game.run_until(lambda: not fly.alive, within=6) == pytest.approx(5, abs=0.06)
    assert troll.health == pytest.approx(95, abs=0.3)
    game.run(3)
    assert troll.health == 100
    game.set_health(troll, 0)
    game.step()
    assert not troll.alive


def test_a_veteran_earns_its_ranks_by_worth_and_both_sides_count_the_dead(world):
    game = world("""
[kinds.hero]
based_on = "gun"
cost = 100
weapon.damage = 100
ranks = [{ experience = 1, status = "blooded" }, { experience = 2, status = "famous" }]
[statuses.blooded]
damage = 2
[statuses.famous]
health = 2
""")
    hero, ranks = game.spawn("hero", (10, 10)), []
    for _ in range(4):
        victim = game.spawn("dummy", (14, 10), 2)
        game.run_until(lambda victim=victim: not victim.alive, within=2)
        ranks.append((hero.rank, hero.statuses))

    assert ranks == [(0, set()), (1, {"blooded"}), (1, {"blooded"}), (2, {"famous"})]
    assert (hero.health, hero.max_health) == (200, 200)
    assert (game.world.players.kills.tolist(), game.world.players.losses.tolist()) == ([0, 4, 0], [0, 0, 4])


def test_attack_ground_shells_what_cannot_be_seen(world):
    game = world(
        '[kinds.bomb]\nbased_on = "gun"\nweapon.splash = 2\n[kinds.ghost]\nbased_on = "dummy"\ncloaked = true'
    )
    bomb, ghost = game.spawn("bomb", (5, 10)), game.spawn("ghost", (25, 10), 2)
    game.attack_ground(bomb, (25, 10))
    game.run_until(lambda: not ghost.alive, within=15)

    assert bomb.order == "attack_ground" and 5 < bomb.distance_to((25, 10)) <= 6
    with pytest.raises(Refused, match="blast"):
        game.attack_ground(game.spawn("gun", (5, 5)), (25, 10))


def test_support_units_wait_behind_the_fight_and_then_march_on(world):
    game = world('[kinds.medic]\nbased_on = "dummy"\ncapacity = 0')
    army = [*game.spawn_many("gun", [(8, 15), (8, 17)]), medic := game.spawn("medic", (6, 16))]
    enemy = game.spawn("hut", (26.5, 16.5), 2)
    game.always(lambda: not enemy.alive or medic.position[0] < 22)
    game.attack_move(army, (42, 16))

    game.run_until(lambda: medic.idle, within=25)
    assert medic.distance_to((42, 16)) < 5


def test_an_aircraft_does_not_draw_a_unit_away_from_what_its_first_weapon_can_hit(world):
    arms = 'shot = "melee", range = 1 }, { damage = 1, reload = 1, range = 6, targets = ["air"] }]'
    game = world(f'[kinds.giant]\nbased_on = "gun"\nweapons = [{{ damage = 10, reload = 1, {arms}')
    giant, ahead = game.spawn("giant", (20, 16)), game.spawn("dummy", (30, 16), 2)
    game.spawn("bird", (11, 16), 2)
    game.attack_move(giant, (40, 16))
    game.always(lambda: giant.position[0] >= 20)

    game.run_until(lambda: ahead.health < 100, within=4)
