"""Abilities, cloaks and changes of kind or owner give away nothing that a side can't see."""

from functools import partial

import pytest

from game.sim.schema import Refused
from tests.mechanics.rules import caster
from tests.rules.arena import shows, view, witness

GHOST = '[kinds.ghost]\nbased_on = "gun"\ncloaked = true\nsight = 30\nweapon.range = 25\n'
LIFTING = caster('use = "self"\neffects = [{ become = "hut" }]', "bird") + (
    '[kinds.base]\nbased_on = "hut"\nabilities = ["lift"]\n'
    '[abilities.lift]\nuse = "self"\neffects = [{ become = "mage" }]\n'
)


def test_a_cloaked_shooter_lights_up_no_ground(world):
    game = world(GHOST, fog=True)
    victim, _ = game.spawn("dummy", (5, 5)), game.spawn("ghost", (28, 5), 2)
    game.run(2)

    assert victim.health < 100 and not game.sees(1, (28, 5))


@pytest.mark.parametrize(
    ("ability", "user_is_cloaked"),
    [
        ('use = "unit"\naffects = "friends"\neffects = [{ heal = 1 }]', "false"),
        ('use = "point"\neffects = [{ teleport = true }]', "true"),
    ],
)
def test_nothing_is_seen_to_land_where_only_a_cloaked_unit_is(world, ability, user_is_cloaked):
    game = world(caster(f"range = 20\n{ability}", more=f"cloaked = {user_is_cloaked}") + GHOST)
    mage, ghost = game.spawn("mage", (5, 5), 2), game.spawn("ghost", (15, 5), 2)
    twin = game.clone()
    for each in (game, twin):
        each.use(each.entity(mage.id), "spell", each.entity(ghost.id))

    assert "LANDED" not in [what.name for what, _ in witness(game, 0.5, player=1)]
    assert "LANDED" in [what.name for what, _ in witness(twin, 0.5, player=2)]


@pytest.mark.parametrize(
    ("cloak", "fog"), [("cloaked = true", True), ("cloaked = true", False), ('abilities = ["veil"]', False)]
)
def test_a_unit_finds_a_cloaked_building_by_running_into_it_and_goes_round(world, cloak, fog):
    veil = '[abilities.veil]\nuse = "aura"\neffects = [{ status = "hidden" }]'
    game = world(f'[kinds.den]\nbased_on = "hut"\n{cloak}\nfootprint = 5\n{veil}', fog=fog)
    den, unit = game.spawn("den", (20.5, 16.5), 2), game.spawn("dummy", (8, 16.5))
    game.step()
    game.move(unit, (30, 16.5))
    game.run(1.5)
    assert shows(game, den) is None and unit.position[1] == pytest.approx(16.5)

    game.run_until(lambda: unit.idle, within=10)
    assert unit.distance_to((30, 16.5)) < 0.5 and shows(game, den) is None


def test_an_unseen_capture_ends_no_order(world):
    game = world(caster('use = "unit"\nrange = 9\neffects = [{ capture = true }]'), fog=True, players=3)
    hut, gun = game.spawn("hut", (40.5, 10.5), 2), game.spawn("gun", (3, 10))
    scout, mage = game.spawn("dummy", (36, 10)), game.spawn("mage", (45, 10), 3)
    game.run(0.5)
    game.remove(scout)
    game.attack(gun, hut)
    game.run(0.5)
    game.use(mage, "spell", hut)
    game.run(0.5)

    assert (hut.player, gun.order) == (3, "attack")


def test_a_remembered_building_that_is_seen_to_have_flown_is_forgotten(world):
    game = world(LIFTING, fog=True)
    base, scout = game.spawn("base", (40.5, 10.5), 2), game.spawn("dummy", (36, 10))
    game.spawn("dummy", (3, 10))
    game.run(0.5)
    game.remove(scout)
    game.run(0.5)
    game.use(base, "lift")
    game.run(0.5)
    assert shows(game, base) == "remembered"

    game.move(base, (10, 10))
    game.always(lambda: view(game).entities.id.tolist().count(base.id) == 1)
    game.run(8)
    assert shows(game, base) == "live"


HIDDEN = """
[kinds.den]
based_on = "hut"
cloaked = true
[kinds.fort]
based_on = "hut"
footprint = 9
[kinds.ferry]
based_on = "bird"
seats = 4
"""


def answer(order):
    try:
        return order()
    except Refused as refused:
        return str(refused)


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize(
    ("user", "becomes", "hidden", "at"),
    [
        ("dummy", "fort", "den", (25.5, 16.5)),
        ("bird", "dummy", "lair", (20.5, 16.5)),
        ("dummy", "fort", "ghost", (23, 16)),
    ],
)
def test_no_refusal_for_want_of_room_tells_of_what_is_cloaked(world, fog, user, becomes, hidden, at):
    """The map is a corridor that a fort fills, so the ghost would be shut in."""
    rules = caster(f'use = "self"\nwindup = 5\neffects = [{{ become = "{becomes}" }}]', user) + GHOST + HIDDEN
    rows = ["#" * 40] * 3 + ["#" * 16 + "." * (9 if hidden == "ghost" else 24)] * 9 + ["#" * 40] * 12
    rows = [row.ljust(40, "#") for row in rows]
    answers = []
    for there in (False, True):
        game = world(rules + '[kinds.lair]\nbased_on = "den"\nfootprint = 9', rows=rows, fog=fog)
        mage, ferry = game.spawn("mage", (20.5, 16.5)), game.spawn("ferry", (17, 13))
        builder = game.spawn("bird", (17, 20))
        if there:
            game.spawn(hidden, at, 2)
        orders = (
            partial(game.use, mage, "spell"),
            partial(game.build, builder, "depot", (at[0] - 1, at[1])),
            partial(game.unload, ferry, at, queue=True),
        )
        answers.append([answer(lambda order=order: order() and None) for order in orders])
    assert answers[0] == answers[1] and answers[0][0] is None


def test_nothing_becomes_a_building_on_top_of_a_cloaked_one(world):
    game = world(caster('use = "self"\neffects = [{ become = "fort" }]') + HIDDEN)
    mage, _ = game.spawn("mage", (20.5, 16.5)), game.spawn("den", (25.5, 16.5), 2)
    game.use(mage, "spell")
    game.run(1)
    assert mage.kind == "mage"
