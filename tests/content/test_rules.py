import pytest

from game.checks.playable import find_problems
from game.content.files.sources import MemorySource
from game.content.levels.scenario import Overrides, read_scenario
from game.content.problems import ContentError
from tests.content.levels import BLANK, STOCK, entity, faults, folder, load, only

CAR = (
    'format = 1\n[kinds.car]\nmodel = "car.glb"\nspeed = 3\nweapon = { damage = 1, reload = 2, range = 3 }\n'
)


def assets(**texts):
    return MemorySource({f"rules/{name}.toml": text.encode() for name, text in texts.items()})


def test_a_kind_takes_what_it_leaves_out_from_its_bases_in_any_file_and_order():
    level = BLANK + '[kinds.sports_car]\nbased_on = "van"\nweapon.range = 9\n[kinds.car]\nspeed = 5\n'
    rules = load(level, assets(a='format = 1\n[kinds.van]\nbased_on = "CAR"\ncost = 7\n', b=CAR)).rules
    kind = rules.kinds["sports_car"]
    assert (kind.title, kind.cost, kind.speed, kind.weapon.reload, kind.weapon.range) == (
        "Sports car",
        7,
        5,
        2,
        9,
    )


def test_a_model_is_read_from_where_it_was_named():
    scenario = load(
        BLANK + '[kinds.a]\nbased_on = "tank"\n[kinds.b]\nmodel = "b.glb"\n[kinds.c]\nbased_on = "b"'
    )
    sources = [scenario.rules.model_sources[name] for name in "abc"]
    assert sources == [scenario.assets, scenario.folder, scenario.folder]


def test_changed_bytes_are_read_afresh_and_a_level_leaves_no_trace():
    speeds = [
        load(BLANK + level, assets(a=CAR.replace("speed = 3", f"speed = {speed}"))).rules.kinds["car"].speed
        for speed, level in ((3, ""), (4, ""), (4, "[kinds.car]\nspeed = 9"), (4, ""))
    ]
    assert speeds == [3, 4, 9, 4]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[kinds.Car]\ncost = 1", 2, "also defined at rules/a.toml:2"),
        ('[kinds.b]\nbased_on = "cra"', 3, 'Did you mean "car"?'),
        ('[kinds.b]\nbased_on = "b"', 3, "based on itself"),
        ('[kinds.b]\nbased_on = "car"\nrequires = [\n"car",\n"lab"]', 6, 'nothing is called "lab"'),
        ("[kinds.b]\ncost = 1", 2, "Add `model` or `based_on`"),
        ('[kinds.b]\nbased_on = "car"\n[kinds.B]\nbased_on = "car"', 4, "same name"),
        ('[kinds.b]\nbased_on = "car"\n[kinds.b.weapon]\nmin_range = 5', 4, "less than range"),
        ('[upgrades.Paint]\nbuilt_at = "shop"', 3, '"shop"'),
        ('[upgrades.paint]\nbuilt_at = "car"\napplies_to = ["cars"]', 4, 'Did you mean "car"?'),
        ('[upgrades.car]\nbuilt_at = "car"', 2, "Rename"),
        ("[kind.b]\ncost = 1", 2, 'Did you mean "kinds"?'),
    ],
)
def test_a_fault_in_a_rules_file_is_placed_there(text, line, words):
    problem = only(faults(BLANK, assets(a=CAR, b=f"format = 1\n{text}\n")))
    assert (problem.file, problem.line, words in str(problem)) == ("rules/b.toml", line, True), problem


def test_each_kind_in_a_circle_of_bases_is_reported_but_not_their_heirs():
    text = "".join(f'[kinds.{name}]\nbased_on = "{base}"\n' for name, base in ("ab", "ba", "ca"))
    assert [each.field for each in faults(BLANK + text)] == ["kinds.a.based_on", "kinds.b.based_on"]


def test_the_longest_circle_of_bases_is_reported_briefly():
    text = "".join(f'[kinds.k{each}]\nbased_on = "k{(each + 1) % 1000}"\n' for each in range(1000))
    problems = faults(BLANK + text)
    assert len(problems) == 1000
    assert problems[0].cause == "it ends up based on itself: k0 -> k1 -> k2 -> k3 -> k4 -> k5 -> ... -> k0."


def test_an_inherited_fault_is_reported_once_where_it_was_written():
    level = BLANK + '[kinds.van]\nbased_on = "car"\n' + entity("van", (1, 1))
    problem = only(faults(level, assets(a=CAR.replace("speed = 3", "speed = -3"))))
    assert (problem.file, problem.line, problem.field) == ("rules/a.toml", 4, "kinds.car.speed")


def test_an_unreadable_rules_file_hides_no_fault_in_the_level_and_adds_none():
    problems = faults(BLANK + entity("car", (99, 1)), assets(a=CAR + "oops"))
    assert [(each.file, each.line) for each in problems] == [("level.toml", 7), ("rules/a.toml", 6)]


def test_a_misspelt_kind_in_a_tests_overrides_is_named():
    with pytest.raises(ContentError, match='did you mean "tank"'):
        read_scenario("level.toml", folder(BLANK), STOCK, Overrides(kinds={"tnak": {"cost": 1}}))


def test_a_designers_own_kind_is_untouched_by_a_newer_stock_kind_of_its_name():
    own = (
        '[kinds.pine]\nmodel = "car.glb"\n[kinds.cactus]\nbased_on = "tank"\n[kinds.spire]\nmodel_scale = 3\n'
    )
    kinds = load(BLANK + own, STOCK).rules.kinds
    assert (kinds["pine"].category, kinds["pine"].model_scale) == ("unit", 1)
    assert kinds["cactus"].model == kinds["tank"].model
    assert (kinds["spire"].category, kinds["spire"].model_scale) == ("prop", 3), "a change is still a change"
    files = assets(a=CAR, b='format = 1\nreplaceable = true\n[kinds.car]\nmodel = "other.glb"\ncost = 9\n')
    assert load(BLANK, files).rules.kinds["car"].cost == 0


def test_a_faction_stays_whole_when_a_designer_means_something_else_by_its_names():
    own = """
        [kinds.heart]
        based_on = "boulder"
        [kinds.mite]
        based_on = "tank"
        [kinds.stock_mite]
        based_on = "tank"
        [kinds.rail_barrels]
        based_on = "tank"
        [upgrades.mender]
        built_at = "lab"
        [kinds.grub]
        based_on = "harvester"
        faction = "brood"
        built_at = "stock_heart"
    """
    scenario = load(BLANK + own, STOCK)
    rules = scenario.rules

    assert not [each for each in find_problems(scenario) if "brood.toml" in each.file]
    assert rules.factions["brood"].starts_with.keys() == {"stock_heart", "grub"}
    assert (rules.kinds["heart"].category, rules.kinds["stock_heart"].title) == ("prop", "Heart")
    assert rules.abilities["last_litter"].effects[0].spawn == "stock_stock_mite"
    assert "stock_mender" in rules.kinds and "stock_grub" not in rules.kinds
    assert "stock_rail_barrels" in rules.upgrades and "rail_barrels" not in rules.upgrades


def test_every_stock_name_that_the_first_release_lacked_is_replaceable():
    released = "hq depot factory lab turret wall crystal tree boulder harvester buggy tank artillery walker"
    fixed = [layer.rules for layer in load(BLANK, STOCK).rules.layers if not layer.replaceable]
    names = {name for rules in fixed for tables in rules.sections().values() for name in tables}
    assert names == {*released.split(), "charged_shells", "layered_armour", "sonic_drills"}


@pytest.mark.parametrize(
    ("section", "name", "key", "value"),
    [
        ("kinds", "kestrel", "cost", 3),
        ("abilities", "nitro", "cooldown", 3),
        ("statuses", "nitro", "seconds", 3),
        ("upgrades", "layered_armour", "cost", 3),
        ("factions", "brood", "description", "Ours."),
    ],
)
def test_a_level_changes_one_key_of_any_table_and_keeps_the_rest(section, name, key, value):
    stock = getattr(load(BLANK).rules, section)
    changed = getattr(load(f"{BLANK}[{section}.{name}]\n{key} = {value!r}\n").rules, section)
    assert getattr(stock[name], key) != value and list(changed) == list(stock)
    assert changed[name].model_dump() == stock[name].model_dump() | {key: value}


def test_a_whole_upgrade_still_takes_the_place_of_the_stock_one():
    stock = load(BLANK).rules.upgrades
    upgrades = load(BLANK + '[upgrades.layered_armour]\nbuilt_at = "hq"\n').rules.upgrades
    assert stock["layered_armour"].cost and upgrades["layered_armour"].cost == 0
    assert list(upgrades) == list(stock)


@pytest.mark.parametrize(
    ("table", "field", "words"),
    [
        ("[upgrades.layered_armor]\ncost = 3", "upgrades.layered_armor.built_at", '"layered_armour"'),
        ("[factions.brod]\ndefault = true", "factions.brod.starts_with", '"brood"'),
        ("[abilities.nitro]\ncooldown = -1", "abilities.nitro.cooldown", "at least 0"),
    ],
)
def test_a_faulty_change_is_one_problem_in_the_level(table, field, words):
    problem = only(faults(BLANK + table))
    assert (problem.file, problem.field) == ("level.toml", field) and words in problem.fix
