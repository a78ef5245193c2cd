import pytest

from game.checks.models import ModelCheck
from game.content.files.sources import Folder
from game.content.levels.scenario import read_scenario
from tests.checks.test_play_checks import assert_one, level, problems
from tests.content.levels import BLANK, STOCK, entity

CAR = """
[kinds.car]
model = "car.obj"
faction = "colony"
built_at = "factory"
cost = 50
speed = 4
sight = 9
armour = "heavy"
"""
SEATS = "[[players]]\nstart = [14.5, 20.5]\n[[players]]\nstart = [65.5, 19.5]\n"
FILES = {
    "car_obj": b"mtllib car.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 1\nusemtl team\nf 1 2 3\n",
    "car_mtl": b"newmtl team",
}


@pytest.mark.parametrize(
    ("old", "new", "field", "words"),
    [
        ("speed = 4", "", "kinds.car", "can't move"),
        ("sight = 9", "", "kinds.car", "sees nothing"),
        ("cost = 50", "", "kinds.car", "free"),
        ("speed = 4", "footprint = 3", "kinds.car.footprint", '"building"'),
        ("heavy", "hevy", "kinds.car.armour", '"heavy"'),
        ('built_at = "factory"', "", "kinds.car.cost", "nothing makes it"),
    ],
)
def test_a_kind_that_loads_but_is_of_no_use_is_doubted(old, new, field, words):
    assert_one(BLANK + CAR.replace(old, new), "warning", field, words, **FILES)


@pytest.mark.parametrize(
    ("old", "new", "more"),
    [
        ("speed = 4", "speed = 0", ""),
        ("heavy", "ceramic", ""),
        ('built_at = "factory"', "", entity("car", (5, 5), 1)),
        ('built_at = "factory"', "", '[[triggers]]\ndo = [{ spawn = "car", at = [5, 5] }]'),
        ('built_at = "factory"', "", '[kinds.tank]\nweapon.effects = [{ spawn = "car" }]'),
        ('built_at = "factory"', "", '[kinds.van]\nbased_on = "car"\nbuilt_at = "factory"'),
    ],
)
def test_what_is_plainly_meant_is_not(old, new, more):
    assert problems(BLANK + CAR.replace(old, new) + more, **FILES) == []


@pytest.mark.parametrize("key", ["damage", "speed", "health"])
def test_an_upgrade_that_takes_a_multiplier_for_an_amount_is_doubted(key):
    upgrade = BLANK + '[upgrades.more]\nbuilt_at = "lab"\nextra_shield = 30\n'
    assert_one(f"{upgrade}{key} = 30", "warning", f"upgrades.more.{key}", "write 1.3.")
    assert problems(f"{upgrade}{key} = 3") == []


def test_a_faction_with_no_base_is_doubted_where_it_can_be_chosen():
    nomads = "[factions.nomads]\nstarts_with = { tank = 2 }\n"
    assert_one(level(SEATS, nomads, victory="hq"), "warning", "factions.nomads.starts_with", "vital")
    assert problems(level(SEATS, nomads)) == []


def test_a_faction_with_no_way_to_earn_is_doubted():
    nomads = """
[factions.nomads]
starts_with = { camp = 1 }
[abilities.tax]
use = "self"
effects = [{ credits = 50 }]
[kinds.camp]
model = "car.obj"
faction = "nomads"
category = "building"
vital = true
""" + CAR.replace("colony", "nomads").replace("factory", "camp")
    assert_one(level(SEATS, nomads, victory="hq"), "warning", "factions.nomads.starts_with", "mine", **FILES)
    for income in ("capacity = 10\ngather_rate = 1\n", 'abilities = ["tax"]\n'):
        assert problems(level(SEATS, nomads + income, victory="hq"), **FILES) == []


@pytest.mark.parametrize(
    ("model", "fix"),
    [
        ("'models\\car.obj'", None),
        ('"car.obj"', 'Did you mean "models/car.obj"?'),
        ('"models\\tank.obj"', "Write / in place of \\."),
    ],
)
def test_a_models_path_as_people_write_it(tmp_path, model, fix):
    (tmp_path / "models").mkdir()
    for name, data in FILES.items():
        (tmp_path / "models" / name.replace("_", ".")).write_bytes(data)
    (tmp_path / "level.toml").write_text(BLANK + CAR.replace('"car.obj"', model))
    found = list(ModelCheck()(read_scenario("level.toml", Folder(tmp_path), STOCK).rules))
    assert [each.fix for each in found] == [fix] * bool(fix)
