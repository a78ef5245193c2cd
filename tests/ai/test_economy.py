import shutil

import pytest

from game.content.files.sources import STOCK_ASSETS
from game.sim.commands import Build
from tests.ai.arena import AWAY, HOME, QUICK, base, commands, field, squad, thing, trained, write_level

ENEMY = [thing("hq", AWAY, 2)]


def finished(game, kind):
    return [each for each in game.entities(kind, player=1) if each.complete]


def test_it_mines_builds_and_raises_its_supply(arena):
    game = arena(base() + ENEMY, credits=1500)
    game.run(50)

    assert len(game.entities("harvester", player=1)) > 8
    assert finished(game, "factory") and finished(game, "depot")
    assert {"buggy", "tank", "artillery"} <= set(trained(game))


def test_it_moves_to_a_new_field_when_its_own_runs_out(arena):
    game = arena(base(amount=40) + field(45.5, 8.5) + ENEMY, credits=700)

    game.run_until(
        lambda: any(each.distance_to((45.5, 8.5)) < 8 for each in finished(game, None) if not each.speed), 60
    )

    harvesters = game.entities("harvester", player=1)
    game.run_until(lambda: all(each.distance_to((45.5, 8.5)) < 12 for each in harvesters), within=30)


def test_it_repairs_a_damaged_building(arena):
    game = arena(base() + ENEMY, credits=0)
    (hq,) = game.entities("hq", player=1)
    game.set_health(hq, 1000)

    game.run_until(lambda: hq.health > 1050, within=15)


def test_it_finishes_a_site_whose_builder_died(arena):
    game = arena(base() + ENEMY, credits=260)
    game.run_until(lambda: game.entities("factory"), within=2)
    game.remove(game.entity(commands(game, Build)[0].units[0]))

    game.run_until(lambda: finished(game, "factory"), within=20)


def test_it_researches_and_builds_everything(arena, hard):
    hard(researches_at=0, first_wave_at=10, first_wave=1000)
    game = arena(base() + ENEMY, credits=20_000, kinds={"wall": {"build_seconds": 1}})

    game.run_until(lambda: all(finished(game, kind) for kind in (*QUICK, "wall")), within=55)
    assert set(trained(game)) & set(game.world.rules.upgrades)


@pytest.mark.parametrize(
    ("seen", "answer"), [("tank", "artillery"), ("artillery", "buggy"), ("buggy", "tank")]
)
def test_it_counters_what_it_has_seen(arena, seen, answer):
    factories = [thing("factory", (22, y), 1) for y in (8, 20, 32)]
    game = arena([thing("hq", HOME, 1), *factories, *ENEMY, *squad(seen, (66, 14), 2, 15)], credits=5000)
    game.run(20)

    kinds = game.world.rules.kinds
    spent = {kind: trained(game).count(kind) * kinds[kind].cost for kind in ("buggy", "tank", "artillery")}
    assert spent[answer] > sum(spent.values()) / 2


def test_it_takes_up_a_new_unit_and_the_new_building_that_makes_it(arena, hard):
    hard(researches_at=0)
    kinds = {
        "hangar": {"based_on": "factory", "requires": ["depot"]},
        "ranger": {"based_on": "buggy", "health": 80, "cost": 90, "built_at": "hangar"},
    }
    game = arena(base() + ENEMY, credits=9000, kinds=kinds)

    game.run_until(lambda: game.entities("ranger"), within=45)


def test_it_plays_the_same_when_every_kind_has_another_name(playtest, tmp_path):
    def renamed(text):
        for name in (*QUICK, "wall", "crystal"):
            text = text.replace(f"kinds.{name}", f"kinds.{name[::-1]}").replace(
                f'"{name}"', f'"{name[::-1]}"'
            )
        text = text.replace("{ hq = 1, harvester = 4 }", "{ qh = 1, retsevrah = 4 }")
        return text.replace('victory = "qh"', 'victory = "hq"')

    level, assets = write_level(tmp_path, base() + ENEMY, credits=1500), tmp_path / "assets"
    stock = playtest(level)
    shutil.copytree(STOCK_ASSETS, assets, ignore=shutil.ignore_patterns("levels", "sounds"))
    for path in (level, *assets.glob("rules/*.toml")):
        path.write_text(renamed(path.read_text()))
    strange = playtest(level, assets=assets)
    stock.run(20)
    strange.run(20)

    assert strange.entities("yrotcaf")
    assert strange.state_hash() == stock.state_hash()


def test_it_spreads_a_crowd_of_harvesters_to_a_far_field(arena):
    crowd = squad("harvester", (6, 26), 1, 14)
    game = arena([*base(), *crowd, thing("depot", (60.5, 8.5), 1), *field(67.5, 8.5), *ENEMY], credits=0)
    harvesters = game.entities("harvester")
    game.gather(harvesters, min(game.entities("crystal"), key=lambda each: each.position[0]))

    game.run_until(lambda: sum(each.position[0] > 45 for each in harvesters) >= 5, within=30)


@pytest.mark.parametrize(("control", "count"), [("hard", 1), ("brutal", 2)])
def test_brutal_builds_a_second_headquarters_at_the_next_field(arena, control, count):
    game = arena(base() + field(45.5, 8.5) + ENEMY, controls=(control, "none"), credits=1500)
    game.run(5)

    assert len(places := [each.position for each in game.entities("hq", 1)]) == count
    assert count == 1 or max(place[0] for place in places) > 35
