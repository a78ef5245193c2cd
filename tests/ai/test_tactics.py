import numpy as np
import pytest

from game.ai.difficulty import DIFFICULTIES
from game.ai.styles import STYLES, draw_style, styled
from game.sim.commands import Attack, AttackMove, Move
from tests.ai.arena import AWAY, HOME, base, commands, squad, thing, trained, write_level

HOMES = [thing("hq", HOME, 1), thing("hq", AWAY, 2)]
FACTORIES = [thing("factory", (22, y), 1) for y in (8, 32)]
LONG_MAP = {"terrain": {"size": [160, 81]}}
FAR_HOMES = [thing("hq", (12.5, 40.5), 1), thing("hq", (147.5, 40.5), 2)]


def test_the_seed_draws_every_style_and_each_seat_its_own():
    drawn = [(draw_style(seed, 1), draw_style(seed, 2)) for seed in range(40)]

    assert {first for first, _ in drawn} == set(STYLES)
    assert any(first != second for first, second in drawn)


def test_no_style_makes_easy_attack_early():
    plans = [styled(DIFFICULTIES["easy"], style, seed, 1) for style in STYLES.values() for seed in range(9)]

    assert min(plan.first_wave_at for plan in plans) >= 330


def test_a_style_is_chosen_by_the_level_or_by_the_test(tmp_path, playtest):
    level = write_level(tmp_path, HOMES, players=[{"control": "brutal", "style": "turtle"}, {}])
    assert playtest(level).match.bots[1].style == "turtle"

    assert playtest(level, styles={1: "boom"}).match.bots[1].style == "boom"
    with pytest.raises(ValueError, match='Did you mean "rush"'):
        playtest(level, styles={1: "rsh"})


@pytest.mark.long
def test_first_attacks_spread_over_three_minutes(playtest):
    times = {}
    for style in STYLES:
        game = playtest("two_fords", bots={1: "hard", 2: None}, styles={1: style})
        bot = game.match.bots[1]
        while not (bot.memory["waves"] or bot.memory["raid"]) and game.seconds < 600:
            game.run(5)
        times[style] = game.seconds
    print(times)

    assert min(times.values()) + 180 < max(times.values()) < 600
    assert min(times, key=times.get) == "rush"


def test_the_reserve_stands_in_ranks_with_the_long_guns_behind(arena):
    army = squad("artillery", (24, 10), 1, 6) + squad("tank", (18, 26), 1, 12)
    game = arena(HOMES + army, credits=0)
    game.run(20)

    tanks, guns = (np.array([it.position for it in game.entities(kind)]) for kind in ("tank", "artillery"))
    both = np.vstack([tanks, guns])
    assert np.ptp(both[:, 1]) > 2 * np.ptp(both[:, 0])
    assert guns[:, 0].mean() < tanks[:, 0].mean() - 1
    assert np.sort(np.linalg.norm(both[:, None] - both, axis=2), axis=1)[:, 1].min() > 1.5


@pytest.mark.parametrize(("seen", "wanted"), [("tank", False), ("kestrel", True)])
def test_it_trains_anti_air_only_against_aircraft(arena, seen, wanted):
    game = arena(HOMES + FACTORIES + squad(seen, (70, 4), 2, 9), credits=3000)
    game.run(14)

    assert ("flak" in trained(game)) == wanted


def test_it_gets_a_detector_when_something_unseen_attacks(arena):
    game = arena([*base(), HOMES[1], *FACTORIES], credits=0, fog=True)
    game.run(2)
    game.attack(game.spawn("shade", (25, 8), 2), game.entities("factory")[0])
    game.run(5)
    game.set_credits(1, 1500)

    game.run_until(lambda: "mender" in trained(game) and game.entities("flak_tower"), within=15)


def test_quick_units_raid_the_harvesters(arena, hard):
    hard(first_raid_at=0, first_wave_at=1000)
    game = arena([HOMES[0], *base(2, AWAY), *squad("buggy", (22, 18), 1, 5), *squad("tank", (22, 6), 1, 3)])

    game.run_until(lambda: len(game.entities("harvester", 2)) < 3, within=35)

    assert all(tank.position[0] < 45 for tank in game.entities("tank"))


def test_it_drops_raiders_across_water(arena, hard):
    hard(first_raid_at=0, first_wave_at=1000)
    moat = "\n".join(["." * 44 + "~~~" + "." * 43] * 41)
    own = [HOMES[0], thing("lifter", (24, 20), 1), *squad("tank", (20, 14), 1, 4)]
    game = arena(own + base(2, AWAY), terrain={"rows": moat}, credits=0)

    game.run_until(lambda: len(game.entities("harvester", 2)) < 4, within=45)


def test_a_large_wave_comes_in_from_two_sides(arena, hard):
    hard(first_wave_at=0, first_wave=10, raid_gap=np.inf)
    game = arena(FAR_HOMES + squad("tank", (85, 30), 1, 20), credits=0, **LONG_MAP)
    hq = game.entities("hq", 2)[0]
    game.run_until(
        lambda: min(hq.distance_to(tank.position) for tank in game.entities("tank")) < 16, within=50
    )

    offsets = np.array([tank.position for tank in game.entities("tank")]) - hq.position
    bearings = np.sort(np.degrees(np.arctan2(offsets[:, 1], -offsets[:, 0])))
    assert np.diff(bearings)[4:-4].max() > 30


@pytest.mark.parametrize("attacks", [False, True])
def test_it_joins_an_allys_attack(arena, attacks):
    players = [{"control": "hard", "team": 1}, {"control": "none"}, {"control": "none", "team": 1}]
    armies = squad("tank", (20, 10), 1, 9) + squad("tank", (20, 28), 3, 9)
    game = arena([*HOMES, thing("hq", (4.5, 36.5), 3), *armies], players=players)
    if attacks:
        game.attack_move(game.entities("tank", 3), AWAY)
    game.run(5)

    assert any(it.player == 1 and it.goal[0] > 70 for it in commands(game, AttackMove)) == attacks


def test_it_mends_a_vehicle(arena):
    game = arena(
        [*base(), HOMES[1], *squad("tank", (24, 20), 1, 1), *squad("harvester", (6, 30), 1, 2)], credits=0
    )
    (tank,) = game.entities("tank")
    game.set_health(tank, 50)

    game.run_until(lambda: tank.health > 80, within=30)


def skirmish(arena, control, own, enemy):
    game = arena([*own, *enemy], controls=(control, "none"), victory="none")
    game.attack_move(game.entities(player=2), HOME)
    return game


def test_brutal_kites_what_it_outranges(arena):
    left = {}
    for control in ("hard", "brutal"):
        game = skirmish(arena, control, squad("skimmer", (50, 20), 1, 2), squad("ramhorn", (66, 20), 2, 2))
        game.run(16)
        left[control] = sum(it.health for it in game.entities(player=1))

    assert left["brutal"] > 150 > left["hard"]


def test_brutal_focuses_its_fire_and_pulls_back_the_wounded(arena):
    game = skirmish(arena, "brutal", squad("tank", (40, 20), 1, 6), squad("tank", (54, 20), 2, 6))
    game.run(10)

    assert any(len(it.units) > 2 for it in commands(game, Attack))
    assert any(len(it.units) == 1 for it in commands(game, Move))


@pytest.mark.parametrize(("control", "fights"), [("hard", True), ("brutal", False)])
def test_brutal_gives_up_an_outpost_rather_than_a_few_defenders(arena, control, fights):
    own = [thing("depot", (55.5, 8.5), 1), *squad("tank", (34, 20), 1, 2)]
    game = arena([*HOMES, *own, *squad("tank", (64, 4), 2, 9)], controls=(control, "none"), credits=0)
    tanks = game.entities("tank", 1)
    game.run(12)

    assert all(tank.alive and tank.position[0] < 30 for tank in tanks) != fights


def test_a_full_base_packs_tighter_and_leaves_the_mustering_ground_clear(arena, hard):
    hard(factories=12, factory_gap=1, first_wave_at=1000)
    game = arena([*base(), HOMES[1]], credits=50000)
    game.run_until(lambda: len(game.entities("factory")) >= 9, within=90)

    assert max(it.position[0] for it in game.entities("factory")) < HOME[0] + 20
