from dataclasses import replace

import numpy as np
import pytest

from game.checks.playable import check_level, find_problems
from game.content.levels.level import Placement
from tests.content.levels import BLANK, STOCK, encoded, entity, folder, load, only
from tests.content.test_levels import mutated_levels

BASES = entity("hq", (10.5, 20.5), 1) + entity("hq", (69.5, 19.5), 2)
CRYSTAL = entity("crystal", (3.5, 20.5)) + entity("crystal", (76.5, 19.5))
PLAYERS = "[[players]]\n[[players]]\ncontrol = 'easy'\n"


def level(*parts, victory="none", paint=()):
    """An 80 x 40 map. `paint` holds (symbol, west, south, east, north)."""
    cells = np.full((40, 80), ".")
    for symbol, west, south, east, north in paint:
        cells[south:north, west:east] = symbol
    rows = "\n".join(map("".join, cells[::-1]))
    return f"format = 1\nvictory = '{victory}'\n[terrain]\nrows = '''\n{rows}'''\n{''.join(parts)}"


def skirmish(*parts, paint=()):
    return level(PLAYERS, BASES, CRYSTAL, *parts, victory="hq", paint=paint)


def problems(text, **files):
    return check_level("level.toml", folder(text, **files), STOCK)


def assert_one(text, severity, field, words, **files):
    problem = only(problems(text, **files))
    assert (problem.severity, problem.field, words in str(problem)) == (severity, field, True), problem
    assert problem.line and problem.fix
    return problem


@pytest.mark.parametrize(
    "text",
    [
        "format = 1\n[terrain]\nsize = [1, 1]",
        "format = 1\n[terrain]\nrows = '#'",
        BLANK + entity("crystal", (3.5, 3.5)),
        BLANK + entity("tank", (32, 24), 1) + entity("tank", (0, 0), 2),
        BLANK + entity("hq", (9, 9), 1),
        BLANK + entity("tank", (5, 5), 1) + entity("tank", (6, 5), 1),
        skirmish(),
        skirmish(entity("tree", (40.5, 5.5)), paint=[("#", 39, 0, 41, 18), ("~", 39, 22, 41, 40)]),
        skirmish(*(entity("wall", (40.5, y + 0.5), 1 + y % 2) for y in range(40))),
        level(BASES, *(entity("crystal", (x + 0.5, y + 0.5)) for x in range(36, 44) for y in range(16, 24))),
    ],
    ids=range(10),
)
def test_a_sound_level_raises_no_alarm(text):
    assert problems(text) == []


@pytest.mark.parametrize(
    ("kind", "at", "words"),
    [
        ("tank", (41, 11), "in rock"),
        ("crystal", (41, 31), "in water"),
        ("depot", (39.5, 9.5), "in rock"),
        ("depot", (0.5, 9.5), "over the edge"),
    ],
)
def test_footing(kind, at, words):
    text = level(
        entity(kind, at, int(kind != "crystal")), paint=[("#", 40, 10, 43, 13), ("~", 40, 30, 43, 33)]
    )
    assert assert_one(text, "error", "entities[0].at", words).at == pytest.approx(at, abs=0.5)


def test_a_unit_on_a_cliff():
    text = BLANK + "heightmap = 'a.png'\nmax_height = 60\n" + entity("tank", (9, 9), 1)
    assert_one(text, "error", "entities[0].at", "too steep", a_png=encoded(np.array([[0, 255]], np.uint8)))


@pytest.mark.parametrize(
    ("first", "second", "apart", "severity"),
    [
        ("tank", "buggy", 0.3, "error"),
        ("hq", "tank", 2, "error"),
        ("depot", "depot", 2, "error"),
        ("crystal", "crystal", 0, "error"),
        ("boulder", "tree", 0, "warning"),
    ],
)
def test_overlaps(first, second, apart, severity):
    text = BLANK + entity(first, (10.5, 10.5)) + entity(second, (10.5 + apart, 10.5))
    assert_one(text, severity, "entities[1].at", f"overlaps the {first} of line 4")


@pytest.mark.parametrize("symbol", "#~")
def test_starts_that_cannot_reach_each_other(symbol):
    assert_one(skirmish(paint=[(symbol, 39, 0, 41, 40)]), "error", "entities[1].at", "no route")


def test_a_diagonal_line_of_trees_parts_the_starts():
    trees = [entity("tree", (20.5 + y, y + 0.5)) for y in range(40)]
    assert_one(skirmish(*trees), "error", "entities[1].at", "no route")


def test_a_route_too_narrow_for_some_units():
    text = skirmish(paint=[("#", 39, 0, 41, 19), ("#", 39, 21, 41, 40)])
    assert_one(text, "warning", "entities[1].at", "too narrow for: walker, bastion.")


@pytest.mark.parametrize("door", [0, 1])
def test_crystal_that_no_harvester_fits_through_to(door):
    yard = [("#", 34, 28, 47, 40), (".", 37, 31, 44, 38), (".", 40, 28, 40 + door, 31)]
    crystal = entity("crystal", (40.5, 35.5))
    assert_one(skirmish(crystal, paint=yard), "error", "entities[4].at", "unreachable")
    assert problems(skirmish(crystal, entity("harvester", (42, 33), 1), paint=yard)) == []


@pytest.mark.parametrize(
    ("east", "severity", "words"), [(14, "error", "no room"), (18, "warning", "little room")]
)
def test_room_to_build(east, severity, words):
    ledge = [("#", 0, 0, 50, 40), (".", 7, 18, east, 24), (".", 10, 19, 50, 22)]
    assert_one(level(BASES, "[kinds.bastion]\nradius = 1\n", paint=ledge), severity, "entities[0].at", words)


SHRINE = '[kinds.shrine]\nmodel = "a.glb"\ncategory = "building"\ncost = 100\n'
MONK = '[kinds.monk]\nbased_on = "tank"\nrequires = ["shrine"]\n'


def test_a_prerequisite_that_nothing_provides():
    assert_one(BLANK + SHRINE + MONK, "error", "kinds.monk.requires[0]", 'nothing provides "shrine"')
    assert problems(BLANK + SHRINE + MONK + entity("shrine", (5, 5), 1)) == []
    assert problems(BLANK + SHRINE + 'built_at = "harvester"\n' + MONK) == []
    assert problems(BLANK + SHRINE + MONK + '[kinds.big]\nbased_on = "shrine"\nbuilt_at = "harvester"') == []


def test_a_kind_provides_its_base_as_a_prerequisite():
    big = '[kinds.big]\nbased_on = "shrine"\nbuilt_at = "harvester"\nrequires = ["shrine"]\n'
    assert_one(BLANK + SHRINE + big, "error", "kinds.big.requires[0]", "circle")
    ruin = '[kinds.shrine]\nmodel = "a.glb"\ncategory = "prop"\ncost = 100\n'
    temple = '[kinds.temple]\nbased_on = "shrine"\ncategory = "building"\nbuilt_at = "harvester"\n'
    assert problems(BLANK + ruin + temple + MONK) == []


def test_room_to_build_counts_a_builder_that_is_based_on_the_one_named():
    gate = [("#", 14, 0, 15, 40), ("#", 0, 0, 14, 17), ("#", 0, 24, 14, 40), ("#", 0, 0, 7, 40)]
    text = level(BASES, "[kinds.harvester]\nradius = 1.4\n", paint=[*gate, (".", 14, 20, 15, 22)])
    assert "room to build" in str(problems(text))
    assert "room" not in str(problems(text + '[kinds.drone]\nbased_on = "harvester"\nradius = 0.4\n'))


def test_a_unit_that_carries_but_cannot_mine_reaches_no_resource():
    porter = '[kinds.porter]\nbased_on = "harvester"\nradius = 0.3\ngather_rate = 0\n'
    pocket = [("#", 30, 30, 41, 40), (".", 33, 33, 38, 38), (".", 35, 30, 36, 33)]
    text = level(BASES, entity("crystal", (35.5, 35.5)), porter, paint=pocket)
    assert_one(text, "error", "entities[2].at", "unreachable")


def test_prerequisites_in_a_circle_or_of_the_wrong_category():
    circle = SHRINE + 'built_at = "harvester"\nrequires = ["shrine"]\n'
    assert_one(BLANK + circle + MONK, "error", "kinds.shrine.requires[0]", "circle")
    assert_one(BLANK + '[kinds.tank]\nbuilt_at = "buggy"', "error", "kinds.tank.built_at", "Name a building")


def test_matches_that_are_over_at_once_or_never():
    assert_one(level(PLAYERS, entity("hq", (9, 9), 1), victory="hq"), "error", "players[1]", "no hq")
    assert_one(level("[[players]]\nteam = 1\n" * 2, BASES, victory="hq"), "error", "victory", "one side")
    assert_one(level(victory="triggers"), "error", "victory", "no trigger ends")


@pytest.mark.parametrize(
    ("trigger", "severity", "field", "words"),
    [
        ('when = [{ destroyed = "Bos" }]', "error", ".when[0].destroyed", 'Did you mean "boss"?'),
        ('when = [{ entered = "boss" }]', "error", ".when[0].entered", "no region"),
        ('do = [{ spawn = "tnak", at = "boss" }]', "error", ".do[0].spawn", '"tank"'),
        ('do = [{ order = "attack", to = "pit" }]', "error", ".do[0].to", "no entity or group"),
        ("do = [{ camera = [99, 1] }]", "error", ".do[0].camera", "off the map"),
        ('name = "a"\nafter = "a"', "error", "", "never fires"),
        ('when = [{ entered = "pit" }]', "error", ".when[0].entered", "in rock"),
        ('do = [{ spawn = "tank", at = [41, 11] }]', "error", ".do[0].at", "in rock"),
        (
            'do = [{ objective = "Hold" }, { objective = "Hodl", status = "done" }]',
            "warning",
            ".do[1].objective",
            '"hold"',
        ),
    ],
)
def test_triggers(trigger, severity, field, words):
    named = (
        entity("tank", (5, 5), 2, 'name = "Boss"')
        + '[[regions]]\nname = "pit"\nat = [42, 12]\nsize = [4, 4]\n'
    )
    text = level(named, f"[[triggers]]\n{trigger}", paint=[("#", 40, 10, 44, 14)])
    assert_one(text, severity, f"triggers[0]{field}", words)


@pytest.mark.parametrize(("amount", "severity"), [(500, "warning"), (5000, "error")])
def test_unequal_resources(amount, severity):
    text = skirmish(entity("crystal", (3.5, 24.5), more=f"amount = {amount}"))
    assert "resources on their side" in assert_one(text, severity, "entities[1].at", "unequal").cause


def test_distances_are_driven_not_flown():
    text = skirmish(paint=[("#", 73, 14, 75, 26)])
    assert_one(text, "warning", "entities[1].at", "distance to the nearest resource")


def test_a_seat_that_is_much_nearer_to_its_enemies_or_starts_richer():
    bases = [entity("hq", (x, 20.5), player) for player, x in enumerate((10.5, 30.5, 70.5), 1)]
    assert "nearest enemy" in only(problems(level("[[players]]\n" * 3, *bases, victory="hq"))).cause
    assert_one(skirmish(entity("walker", (20, 20), 2)), "warning", "entities[0].at", "what they start with")


def test_faults_of_structure_and_of_play_come_in_one_run_with_no_echo():
    broken_base = BASES.replace("at = [10.5, 20.5]", 'at = "here"')
    text = level(
        PLAYERS, broken_base, entity("tank", (41, 11), 1), victory="hq", paint=[("#", 40, 10, 43, 13)]
    )
    assert [each.field for each in problems(text)] == ["entities[0].at", "entities[2].at"]


def test_an_edited_level_is_checked_for_what_loading_would_refuse():
    scenario = load(BLANK)
    edited = scenario.level.model_copy(update={"entities": [Placement(kind="tnak", at=[99, 1])]})
    found = find_problems(replace(scenario, level=edited))
    assert [each.field for each in found] == ["entities[0].kind", "entities[0].at"]


@pytest.mark.long
def test_the_checks_cope_with_whatever_is_salvaged():
    assert sum(len(problems(text)) for text in mutated_levels(100)) > 100


MOVERS = (
    "[kinds.wasp]\nbased_on = 'buggy'\nmoves = 'air'\n[kinds.raft]\nbased_on = 'buggy'\nmoves = 'hover'\n"
)


@pytest.mark.parametrize(
    ("kind", "symbol", "stands"),
    [("wasp", "#", True), ("raft", "~", True), ("raft", "#", False), ("buggy", "~", False)],
)
def test_a_unit_stands_and_crosses_where_its_kind_can_go(kind, symbol, stands):
    strip = [(symbol, 36, 0, 44, 40)]
    assert (problems(level(MOVERS, entity(kind, (40, 20), 1), paint=strip)) == []) == stands
    ferries = entity(kind, (20, 20), 1) + entity(kind, (60, 20), 2)
    assert (problems(skirmish(MOVERS, ferries, paint=strip)) == []) == stands


def test_an_aircraft_overlaps_only_other_aircraft():
    below = entity("depot", (20.5, 20.5), 1) + entity("buggy", (30, 20), 1)
    above = entity("wasp", (20.5, 20.5), 1) + entity("wasp", (30, 20), 1)
    assert problems(level(MOVERS, below, above)) == []
    assert "overlaps the wasp" in only(problems(level(MOVERS, above, entity("wasp", (30, 20), 1)))).cause
