"""Statuses, upgrades and cloaks."""

import pytest

from game.sim.state.entities import MAX_STATUSES
from game.testing import Refused
from tests.mechanics.rules import caster
from tests.rules.arena import shows, view, witness

GIVE = 'use = "unit"\nrange = 60\ncooldown = 0\naffects = "all"\neffects = [{{ status = "{}" }}]\n'
GHOST = '[kinds.ghost]\nbased_on = "gun"\ncloaked = true\n[kinds.eye]\nbased_on = "dummy"\ndetects = true\n'


def changed(world, how, keys, fog=False):
    """A world in which all of player 1's guns, harvesters and headquarters come to have a change."""
    if how == "status":
        aura = 'use = "aura"\nradius = 64\ncooldown = 0\naffects = "friends"\neffects = [{ status = "it" }]'
        game = world(caster(aura, more="sight = 0") + f"[statuses.it]\n{keys}", fog=fog)
        game.spawn("mage", (47, 31))
    else:
        game = world(
            f"""
[upgrades.it]
built_at = "hut"
build_seconds = 0.05
applies_to = ["harvester", "hq"]
{keys}
""",
            fog=fog,
        )
        game.train(hut := game.spawn("hut", (45.5, 29.5)), "it")
        game.step(2)
        game.remove(hut)
    return game


@pytest.mark.parametrize("how", ["status", "upgrade"])
class TestEachChange:
    def test_speed(self, world, how):
        game = changed(world, how, "speed = 0.5")
        game.move(unit := game.spawn("gun", (2, 5)), (22, 5))
        assert game.run_until(lambda: unit.idle, within=12) == pytest.approx(10, abs=0.4)

    @pytest.mark.parametrize(
        ("keys", "x", "left"),
        [("damage = 2", 14, 20), ("reload = 0.5", 14, 20), ("range = 2", 21, 60), ("", 21, 100)],
    )
    def test_fire(self, world, how, keys, x, left):
        game = changed(world, how, keys)
        game.hold(game.spawn("gun", (10, 5)))
        victim = game.spawn("dummy", (x, 5), 2)
        game.run(4)
        assert victim.health == left

    @pytest.mark.parametrize(
        ("keys", "left"),
        [
            ("toughness = 2", 80),
            ("health = 3", 260),
            ("extra_shield = 15", 75),
            ("invulnerable = true", 100),
            ("health_per_second = -5", 40),
        ],
    )
    def test_endurance(self, world, how, keys, left):
        game = changed(world, how, keys)
        victim = game.spawn("dummy", (14, 5))
        game.spawn("gun", (10, 5), 2)
        game.run(4)
        assert victim.health == pytest.approx(left, abs=0.3)

    def test_sight(self, world, how):
        game = changed(world, how, "sight = 2", fog=True)
        game.spawn("gun", (2, 5))
        game.run(0.5)
        assert game.sees(1, (25, 5)) and not game.sees(1, (27.5, 5))

    def test_gathering_and_capacity(self, world, how):
        game = changed(world, how, "gathering = 2\ncapacity = 2")
        miner = game.spawn("harvester", (9.2, 5.5))
        game.gather(miner, game.spawn("crystal", (10.5, 5.5)))
        assert game.run_until(lambda: miner.cargo == 40, within=6) == pytest.approx(4, abs=0.3)

    def test_work(self, world, how):
        game = changed(world, how, "work = 3")
        game.train(game.spawn("hq", (10.5, 10.5)), "harvester")
        assert game.run_until(lambda: game.events("trained"), within=9) == pytest.approx(3, abs=0.11)


def test_a_status_lasts_its_time_and_starts_again_without_stacking(world):
    game = world(caster(GIVE.format("slow")))
    mage, unit = game.spawn("mage", (5, 5)), game.spawn("dummy", (9, 5))
    for _ in range(2):
        game.run(1)
        game.use(mage, "spell", unit)
    game.step()

    assert unit.speed == 2
    assert game.run_until(lambda: not unit.statuses, within=5) == pytest.approx(4, abs=0.06)
    assert unit.speed == 4


def test_a_stunned_unit_neither_moves_nor_fires_and_then_carries_on(world):
    game = world(caster(GIVE.format("stun")))
    mage, gun, hut = game.spawn("mage", (5, 25)), game.spawn("gun", (5, 5), 2), game.spawn("hut", (10.5, 8.5))
    game.move(gun, (20, 5))
    game.run(0.5)
    game.use(mage, "spell", gun)
    game.run(0.3)
    before = gun.position, hut.health
    game.run(1.6)
    assert (gun.position, hut.health) == before

    game.run(5)
    assert gun.distance_to((20, 5)) < 0.2 and hut.health < before[1]


@pytest.mark.parametrize("until", ["moving", "firing", "hurt"])
def test_only_what_a_status_names_ends_it_early(world, until):
    game = world(caster(GIVE.format("calm")) + f'[statuses.calm]\nuntil = ["{until}"]')
    mage = game.spawn("mage", (45, 30))
    units = {
        "moving": game.spawn("dummy", (5, 25)),
        "firing": game.spawn("gun", (5, 5)),
        "hurt": game.spawn("dummy", (25, 5)),
    }
    for unit in units.values():
        game.use(mage, "spell", unit)
        game.step(2)
    game.move(units["moving"], (15, 25))
    game.spawn("dummy", (9, 5), 2)
    game.spawn("gun", (29, 5), 2)
    game.run(1)

    assert [name for name, unit in units.items() if not unit.statuses] == [until]


def test_one_status_too_many_takes_the_place_of_the_one_that_would_end_first(world):
    names = [f"s{n}" for n in range(MAX_STATUSES + 1)]
    effects = ", ".join(f'{{ status = "{name}" }}' for name in names)
    statuses = "".join(f"[statuses.{name}]\nseconds = {5 if name == 's3' else 9}\n" for name in names)
    game = world(caster(f'use = "self"\neffects = [{effects}, {{ cure = "s0" }}]') + statuses)
    game.use(mage := game.spawn("mage", (5, 5)), "spell")
    game.step()

    assert mage.statuses == set(names) - {"s0", "s3"}


def test_upgrades_require_exclude_and_grant(world):
    upgrades = {"a": 'abilities = ["spell"]', "b": 'requires = ["a"]\nexcludes = ["c"]', "c": ""}
    tables = "".join(
        f'[upgrades.{name}]\nbuilt_at = "hut"\nbuild_seconds = 1\n{keys}\n' for name, keys in upgrades.items()
    )
    game = world(caster('use = "self"\neffects = [{ credits = 5 }]') + tables)
    hut, unit = game.spawn("hut", (20.5, 20.5)), game.spawn("dummy", (5, 5))
    with pytest.raises(Refused, match="Requires A"):
        game.train(hut, "b")
    with pytest.raises(Refused, match="has that ability"):
        game.use(unit, "spell")
    game.train(hut, "a")
    game.run(1.1)
    game.use(unit, "spell")
    game.train(hut, "c")
    with pytest.raises(Refused, match="You chose C"):
        game.train(hut, "b")
    game.cancel(hut)
    game.train(hut, "b")
    game.run(1.1)
    with pytest.raises(Refused, match="You chose B"):
        game.train(hut, "c")
    assert game.credits(1) == 1005


@pytest.mark.parametrize("fog", [False, True])
def test_a_cloaked_unit_is_hidden_and_safe_until_a_detector_sees_it(world, fog):
    game = world(GHOST, fog=fog)
    gun, ghost, eye = (
        game.spawn("gun", (10, 10)),
        game.spawn("ghost", (14, 10), 2),
        game.spawn("eye", (30, 10)),
    )
    events = witness(game, 3)
    assert ghost.id not in {each for _, each in events} and shows(game, ghost) is None
    assert ghost.health == 100 > gun.health and shows(game, ghost, 2) == "live"
    with pytest.raises(Refused, match="no such target"):
        game.attack(gun, ghost)

    game.move(eye, (25, 10))
    game.run(2)
    assert shows(game, ghost) == "live" and ghost.health < 100
    game.remove(eye)
    game.step(4)
    assert shows(game, ghost) is None and not len(view(game).shots)


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("kind", ["dummy", "hut"])
def test_a_cloak_that_a_status_gives_comes_and_goes(world, fog, kind):
    game = world(
        caster('use = "self"\neffects = [{ status = "dim" }]', kind)
        + "[statuses.dim]\nseconds = 2\ncloaked = true",
        fog=fog,
    )
    game.spawn("dummy", (5, 5), 2)
    game.use(mage := game.spawn("mage", (10.5, 5.5)), "spell")
    game.step(2)
    assert shows(game, mage, 2) is None
    game.run(2.3)
    assert shows(game, mage, 2) == "live"
