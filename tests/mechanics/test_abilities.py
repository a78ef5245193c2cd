"""When abilities happen, whom they affect, and each effect."""

import pytest

from game.sim.effects.one_offs import MAX_GENERATIONS, MAX_SPAWNED
from game.testing import Refused
from tests.mechanics.rules import caster, strip
from tests.rules.arena import view

BOMB = (
    'use = "point"\nrange = 10\nradius = 3\ncooldown = 20\neffects = [{ damage = 20 }, { status = "slow" }]\n'
)


@pytest.mark.parametrize(
    ("affects", "hit"), [("enemies", "efb"), ("friends", "mo"), ("self", "m"), ("all", "moefbn")]
)
def test_an_area_affects_just_those_that_it_says_by_exactly_so_much(world, affects, hit):
    game = world(caster(f'{BOMB}affects = "{affects}"'))
    places = {"m": ("mage", (18, 16), 1), "o": ("dummy", (20, 14), 1), "e": ("dummy", (23.4, 16), 2)}
    places |= {"f": ("bird", (20, 16), 2), "b": ("hut", (20.5, 19.5), 2), "n": ("dummy", (20, 16), 0)}
    things = {name: game.spawn(*each) for name, each in (places | {"x": ("dummy", (22.8, 13), 2)}).items()}
    game.use(things["m"], "spell", (20, 16))
    game.run(0.5)

    assert {name: (it.health, it.statuses) for name, it in things.items()} == {
        name: (80, {"slow"}) if name in hit else (100, set()) for name in things
    }


def test_it_comes_in_range_first_and_then_cools_down(world):
    game = world(caster(BOMB))
    mage, victim = game.spawn("mage", (5, 16)), game.spawn("dummy", (30, 16), 2)
    game.use(mage, "spell", victim)
    game.run_until(lambda: victim.health == 80, within=6)
    assert 9 < mage.distance_to(victim) <= 10 and mage.idle

    game.run(19)
    with pytest.raises(Refused, match="Spell is ready in 1 s"):
        game.use(mage, "spell", victim)
    game.use(mage, "spell", victim, queue=True)
    assert game.run_until(lambda: victim.health == 60, within=2) == pytest.approx(1, abs=0.06)


def test_refusals_say_why(world):
    heal = """
use = "unit"
range = 5
cost = 600
affects = "friends"
category = "unit"
requires = ["lab"]
effects = [{ heal = 5 }]
"""
    game = world(caster(heal))
    mage, friend, enemy = (
        game.spawn("mage", (5, 5)),
        game.spawn("dummy", (7, 5)),
        game.spawn("dummy", (9, 5), 2),
    )

    def refused(why, *arguments):
        with pytest.raises(Refused, match=why):
            game.use(*arguments)

    refused("Requires a finished lab", mage, "spell", friend)
    lab = game.spawn("lab", (20.5, 20.5))
    refused('Did you mean "spell"', mage, "spel")
    refused("None of those has that ability", friend, "spell", mage)
    refused("needs a target", mage, "spell", (7, 5))
    refused("only for friends", mage, "spell", enemy)
    refused("can't be used on Lab", mage, "spell", lab)
    game.use(mage, "spell", friend)
    game.run(2)
    refused("200 more needed", mage, "spell", friend)


def test_a_stun_holds_up_a_wind_up(world):
    stunner = '[kinds.stunner]\nbased_on = "dummy"\nabilities = ["stun"]\n[abilities.stun]\nuse = "unit"\n'
    stunner += 'range = 9\naffects = "all"\neffects = [{ status = "stun" }]'
    game = world(caster('use = "self"\nwindup = 3\neffects = [{ credits = 100 }]') + stunner)
    mage, other = game.spawn("mage", (5, 5)), game.spawn("stunner", (5, 9))
    game.use(mage, "spell")
    game.use(other, "stun", mage)

    assert game.run_until(lambda: game.credits(1) == 1100, within=6) == pytest.approx(3 + 2, abs=0.15)


def test_an_ability_on_itself_does_not_interrupt_but_a_wind_up_can_be_broken_off(world):
    game = world(
        caster('use = "self"\neffects = [{ status = "slow" }]')
        + """
[kinds.slow]
based_on = "dummy"
abilities = ["long"]
[abilities.long]
use = "self"
windup = 2
cost = 10
effects = [{ credits = 100 }]
"""
    )
    mage, slow = game.spawn("mage", (5, 5)), game.spawn("slow", (5, 9))
    game.move(mage, (40, 5))
    game.use(mage, "spell")
    game.use(slow, "long")
    game.run(1.5)
    game.stop(slow)
    game.run(1)
    assert (mage.order, mage.speed, game.credits(1)) == ("move", 2, 1000)

    game.use(slow, "long")
    assert game.run_until(lambda: game.credits(1) == 1090, within=3) == pytest.approx(2, abs=0.1)


def test_autocast_heals_the_worst_hurt_wastes_nothing_and_can_be_turned_off(world):
    game = world(
        caster('use = "unit"\nrange = 6\naffects = "friends"\nautocast = true\neffects = [{ heal = 10 }]')
    )
    mage, scratched, hurt, far = (
        game.spawn("mage", (5, 5)),
        *game.spawn_many("dummy", [(7, 5), (10, 5), (20, 5)]),
    )
    game.run(2)
    assert not game.events("used")
    for each, health in ((scratched, 95), (hurt, 60), (far, 10)):
        game.set_health(each, health)
    game.run(3)
    assert (scratched.health, hurt.health, far.health) == (95, 90, 10)

    game.set_autocast(mage, "spell", False)
    game.run(3)
    assert hurt.health == 90


def test_an_aura_acts_each_cooldown_and_its_status_ends_when_one_leaves(world):
    game = world(
        caster('use = "aura"\nradius = 4\ncooldown = 2\neffects = [{ damage = 5 }, { status = "slow" }]')
    )
    game.spawn("mage", (10, 10))
    victim = game.spawn("dummy", (13, 10), 2)
    game.run(5)
    assert (victim.health, victim.statuses) == (85, {"slow"})
    game.move(victim, (40, 10))
    game.run(4)
    assert (victim.health, victim.statuses) == (85, set())


def test_deaths_set_one_another_off_but_removal_does_not(world):
    game = world(caster('use = "death"\nradius = 2\naffects = "all"\neffects = [{ damage = 100 }]'))
    chain = game.spawn_many("mage", [(2 + 2 * n, 5) for n in range(20)])
    game.remove(chain[10])
    game.set_health(chain[0], 0)
    game.run(2)

    assert [each.alive for each in chain] == [False] * 11 + [True] * 9


def test_a_death_that_spawns_a_death_ends(world):
    game = world(
        caster('use = "death"\neffects = [{ spawn = "mage", count = 2 }]', more="regeneration = -2000")
    )
    game.spawn("mage", (24, 16))
    game.run_until(lambda: not game.entities() and not len(game.world.shots), within=3)

    assert len(game.events("destroyed")) == 2 ** (MAX_GENERATIONS + 1) - 1


def test_an_aura_that_spawns_itself_stops_at_the_limit(world):
    game = world(
        caster('use = "aura"\ncooldown = 0\neffects = [{ spawn = "mage", count = 100 }]', more="radius = 0.2")
    )
    game.spawn("mage", (24, 16))
    game.step(4)

    assert (len(game.entities()), game.supply(1)[0]) == (1 + MAX_SPAWNED, 0)


def test_become_keeps_the_id_and_the_share_of_health_and_can_toggle(world):
    game = world(
        caster('use = "self"\neffects = [{ become = "fort" }]')
        + """
[kinds.fort]
based_on = "turret"
health = 400
abilities = ["pack"]
[abilities.pack]
use = "self"
effects = [{ become = "mage" }]
""",
        rows=strip("~"),
    )
    mage, passer = game.spawn("mage", (10, 16)), game.spawn("dummy", (5, 16))
    game.set_health(mage, 50)
    game.use(mage, "spell")
    game.move(passer, (15, 16))
    game.run(5)
    assert (mage.kind, mage.health, mage.position[:2]) == ("fort", 200, (10, 16))
    assert passer.distance_to((15, 16)) < 0.5

    game.use(mage, "pack")
    game.step()
    game.move(mage, (20, 16))
    game.run(5)
    assert (mage.kind, mage.health) == ("mage", 50)
    game.spawn("wall", (18.5, 16.5))
    with pytest.raises(Refused, match="no room for Fort"):
        game.use(mage, "spell")


def test_a_building_that_becomes_a_larger_one_keeps_its_queue_and_blocks_more(world):
    game = world(
        caster('use = "self"\neffects = [{ become = "big" }]', "hq")
        + '[kinds.big]\nbased_on = "hq"\nfootprint = 9'
    )
    base, bystander = game.spawn("mage", (20.5, 16.5)), game.spawn("dummy", (24, 16))
    game.train(base, "harvester")
    game.use(base, "spell")
    game.run(10)

    assert base.kind == "big" and bystander.position[0] > 25 and len(game.events("trained")) == 1


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("owner", [0, 2])
def test_a_captured_building_works_for_its_new_owner_and_is_no_longer_shot_at(world, owner, fog):
    game = world(caster('use = "unit"\nwindup = 1\neffects = [{ capture = true }]'), fog=fog)
    mage, gun, hq = (
        game.spawn("mage", (12, 16)),
        game.spawn("gun", (14, 19)),
        game.spawn("hq", (20.5, 16.5), owner),
    )
    if owner:
        game.set_credits(2, 50)
        game.train(hq, "harvester")
    game.attack(gun, hq)
    game.use(mage, "spell", hq)
    game.run_until(lambda: hq.player == 1, within=5)
    game.step(2)
    health = hq.health
    game.train(hq, "harvester")
    game.run(10)

    assert (hq.health, gun.order) == (health, "none")
    assert [each.player for each in game.events("trained")] == [1]
    assert game.credits(2) == 50 * bool(owner)


def test_a_derrick_pays_whoever_has_claimed_it(playtest):
    game = playtest(size=(32, 32))
    derrick = game.spawn("derrick", (16.5, 16.5), 0)
    game.run(10)
    game.use(game.spawn("grub", (12, 16), 2), "claim_site", derrick)
    game.run_until(lambda: derrick.player == 2, within=8)
    game.run(20)

    assert [game.credits(each) for each in (1, 2)] == [0, 40]


def test_a_teleport_crosses_water_and_lands_beside_what_is_in_the_way(world):
    game = world(caster('use = "point"\nrange = 30\neffects = [{ teleport = true }]'), rows=strip("~"))
    mage, hut = game.spawn("mage", (10, 16)), game.spawn("hut", (35.5, 16.5), 2)
    game.use(mage, "spell", hut)
    game.step(2)

    assert 2 < mage.distance_to(hut) < 3.5


def test_reveal_shows_an_area_for_a_while(world):
    game = world(caster('use = "point"\nrange = 50\nradius = 4\neffects = [{ reveal = 3 }]'), fog=True)
    mage, near, far = game.spawn("mage", (3, 3)), *game.spawn_many("dummy", [(40, 25), (40, 19)], 2)
    game.use(mage, "spell", (40, 26))
    game.run(2.5)
    assert game.sees(1, near) and not game.sees(1, far)
    game.run(1)
    assert not game.sees(1, near)


def test_a_weapons_effects_can_be_on_its_user(world):
    game = world(
        '[kinds.bat]\nbased_on = "gun"\nweapon.effects = [{ heal = 5, on = "user" }, { credits = 2 }]'
    )
    bat = game.spawn("bat", (10, 10))
    game.spawn("dummy", (14, 10), 2)
    game.set_health(bat, 50)
    game.run(3)

    assert (bat.health, game.credits(1)) == (65, 1006)


def test_cooldowns_are_secret(world):
    game = world(caster(BOMB))
    mage = game.spawn("mage", (10, 10))
    game.use(mage, "spell", (12, 10))
    game.step(2)

    assert view(game, 1).entities.ability_ready.any() and not view(game, 2).entities.ability_ready.any()


@pytest.mark.parametrize("use", ["self", "unit", "point"])
def test_a_carrier_with_no_weapon_launches_once_it_sees_an_enemy(world, use):
    game = world(caster(f'use = "{use}"\nrange = 10\nautocast = true\neffects = [{{ spawn = "bird" }}]'))
    game.spawn("mage", (5, 5))
    game.spawn("hut", (40.5, 5.5), 2)
    game.run(1)
    assert not game.entities("bird")

    game.spawn("hut", (12.5, 5.5), 2)
    game.run_until(lambda: game.entities("bird"), within=0.5)
