import copy
import random
import tomllib

import pytest
import tomlkit

from game.content.levels.level import MAX_ENTITIES, Player
from game.content.levels.scenario import Overrides, read_scenario
from game.content.levels.terrain import Surface
from tests.content.levels import BLANK, STOCK, entity, faults, folder, load, only

CLEAN = """\
format = 1
name = "Café"
victory = "none"
[terrain]
size = [4, 3]
max_height = 12.0
rows = '''
..#.
.~..
....
'''
[kinds.éclair]
based_on = "buggy"
cost = 90
weapon = { versus = { heavy = 2.0 } }
[[players]]
control = "hard"
credits = 500
[[entities]]
kind = "éclair"
player = 1
at = [1.0, 0.5]
name = "Van"
[[regions]]
name = "ford"
at = [2, 2]
size = [1, 1]
[[triggers]]
name = "first"
when = [{ entered = "ford" }, { count = "units", at_most = 3 }]
do = [{ spawn = "tank", at = "van", count = 2 }, { order = "move", to = [1, 1] }]
"""


def essence(scenario):
    level = scenario.level.model_dump(exclude={"kinds": True, "terrain": {"rows"}})
    return level, scenario.rules.kinds, scenario.terrain.surfaces.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.rstrip(),
        CLEAN.replace("\n", "  \n\n\t"),
        CLEAN.replace('"éclair"', '"E\u0301CLAIR "').replace('"buggy"', '"Buggy"'),
        CLEAN.replace('"hard"', '"Hard"').replace('"none"', '"NONE"').replace('"units"', '"Units"'),
        CLEAN.replace(".0", ""),
        CLEAN.replace("[4, 3]", "[4.0, 3.0]").replace("= 1\n", "= 1.0\n").replace("= 90", "= 9e1"),
        CLEAN.replace("count = 2", "count = 2.0"),
    ],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(text):
    clean = CLEAN.replace("kinds.éclair", 'kinds."éclair"')
    assert essence(load(text.replace("kinds.éclair", 'kinds."Éclair"'))) == essence(load(clean))


def test_rows_put_north_first():
    terrain = load('format = 1\n[terrain]\nrows = "#..\\n..~"').terrain
    assert (terrain.size, terrain.surfaces[1, 0], terrain.surfaces[0, 2]) == (
        (3, 2),
        Surface.ROCK,
        Surface.WATER,
    )


FAULTY = """\
format = 1
nmae = "x"                                # nmae | "name"
[terrain]
heightmap = "hils.png"                    # terrain.heightmap | "hills.png"
rows = '''
  .....
  ..x..
  ....
'''
fog = true                                # terrain.fog | at the top
[kinds.Ranger]
based_on = "Buggy"
helth = 3                                 # kinds.ranger.helth | "health"
speed = "7"                               # kinds.ranger.speed | Remove the quotes
built_at = "factry"                       # kinds.ranger.built_at | "factory"
weapon.versus = { Hevy = 2 }              # kinds.ranger.weapon.versus.hevy | "heavy"
[kinds.scout]
based_on = "ranger"
[[entities]]
knd = "tank"                              # entities[0].knd | "kind"
at = [1, 1]
[[entities]]
kind = "tnak"                             # entities[1].kind | "tank"
player = 3                                # entities[1].player | [[players]]
at = [10, 1]                              # entities[1].at | from 0 to 5
[[entities]]
kind = "tank"
at = [1, nan]                             # entities[2].at[1] | digits
name = "Boss"
[[triggers]]
when = [
  { tiem = 3 },                           # triggers[0].when[0] | "time"
  { destroyed = "boss" },
  { credits = 1, playr = 1 },             # triggers[0].when[2].playr | "player"
  { fired = "nothing" },                  # triggers[0].when[3].fired | Add one
]
[[triggers]]
[[triggers.do]]                           # triggers[1].do[0] | Add `to`
order = "move"
[[triggers.do]]
win = 3                                   # triggers[1].do[1].win | lower number
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_one_run_gives_every_problem_its_line_field_and_fix_and_no_echo(ending):
    notes = {number: line.partition("# ")[2] for number, line in enumerate(FAULTY.splitlines(), 1)}
    notes |= {7: 'terrain.rows | "x" in column 3', 8: "terrain.rows | 4 cells, not 5"}
    wanted = [(number, *note.split(" | ")) for number, note in notes.items() if note]
    found = faults(FAULTY.replace("\n", ending), hills_png=b"")
    assert [(each.line, each.field) for each in found] == [each[:2] for each in wanted]
    for problem, (_, _, words) in zip(found, wanted, strict=True):
        assert words in str(problem)


def test_a_problem_reads_as_file_line_field_cause_and_fix():
    problem = only(faults(BLANK + entity("tnak", (1, 1))))
    assert str(problem) == 'level.toml:5: entities[0].kind: nothing is called "tnak". Did you mean "tank"?'


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("format = 2\nsky = 1\n", 1, "newer"),
        ("[terrain]\nsize = [2, 2]\n", 1, "Add format = 1"),
        ("\n", 1, "empty"),
        (BLANK.replace("1", '"1"'), 1, "Remove the quotes"),
        (BLANK.replace("\n", "\r"), 1, "line endings"),
        (f"```toml\n{BLANK}```", 1, "code fence"),
        ("format = 1\n", 1, "Add `terrain`"),
        ("format = 1\n[terrain]\n", 2, "no size"),
        ("format = 1\n[terain]\nsize = [2, 2]\n", 2, '"terrain"'),
        ("format = 1\n[[terrain]]\nsize = [2, 2]\n", 2, "single brackets"),
        ("format = 1\nterrain.size = [2, 2.5]\n", 2, "whole number, not 2.5"),
        ("format = 1\nterrain = { size = [2, 4000] }\n", 2, "at most 2,048"),
        ('format = 1\n[terrain]\nrows = " "\n', 3, "empty"),
        (f'format = 1\n[terrain]\nrows = "{"." * 2049}"\n', 3, "limit is 2,048"),
        (BLANK + 'rows = "..\\n.."\n', 3, "`rows` draws 2 x 2"),
        (BLANK + '[entities]\nkind = "tank"\n', 4, "double brackets"),
        (BLANK + "[[triggers]]\nwhen = { time = 1 }\n", 5, "Write [{ ... }]"),
        (BLANK + '[[triggers]]\nwhen = [{ entered = "" }]\n', 5, "no region is chosen. Add one."),
        (BLANK + '[[players]]\ncontrol = "hrad"\n', 5, '"hard"'),
        (BLANK + "[[players]]\ncredits = true\n", 5, "whole number, not true"),
        (BLANK + "[[players]]\n" * 9, 4, "limit is 8"),
        (BLANK + '[[regions]]\nname = "a"\nat = [1, 1]\nsize = [1, 1]\n' * 2, 9, "earlier"),
        (BLANK + "heightmap = hills.png\n", 4, "Put text in quotes"),
        (BLANK + "heightmap = \u201chills.png\u201d\n", 4, "straight quotes"),
        (BLANK + 'heightmap = "maps\\hills.png"\n', 4, "Write /"),
        (BLANK + "max_height = 1,5\n", 4, "with a point"),
        (BLANK + 'heightmap = "maps\\north.png"\n', 4, "Write /"),
        (BLANK + "water_level = \u22121\n", 4, "plain hyphen"),
        (BLANK + "max_height = 5 // low\n", 4, "begin with #"),
        (BLANK + "[kinds.fire eater]\n", 4, "in place of a space"),
        (BLANK + "[statuses.hot]\ncolour = [1, 0.5, 0]\n", 5, "from 0 to 255"),
        (BLANK + '[kinds.tank]\nlamp = "#ff8800"\n', 5, "from 0 to 255"),
        (BLANK + '[kinds.tank]\nweapon.effects = ["burning"]\n', 5, "status"),
        (BLANK + "[kinds.tank]\nweapon.effects = [{ damage = 1, heal = 1 }]\n", 5, "{ } of its own"),
        (BLANK + '[[triggers]]\ndo = [{ message = "Well done", win = 1 }]\n', 5, "{ } of its own"),
        (BLANK + '[[triggers]]\ndo = [{ message = "" }]\n', 5, "is empty"),
        (BLANK + "size = [1, 1]\n", 4, "twice"),
        (BLANK + 'rows = """\n..\n', 5, "not valid TOML"),
        ((BLANK + "# Café\n").encode("cp1252"), 4, "UTF-8"),
        (BLANK.encode("utf-16"), 1, "UTF-8"),
        (BLANK + "a." * 100_000 + "a = 1", 4, "too many parts"),
        (BLANK + "a = " + "[" * 5000, None, "too deep"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_one_mistake_gives_one_problem(text, line, words):
    problem = only(faults(text))
    assert (problem.line, words in str(problem)) == (line, True), problem


def test_one_blank_field_hides_no_other():
    found = faults(BLANK + '[[triggers]]\nwhen = [{ entered = "" }]\ndo = [{ message = "" }]\n')
    assert [each.field for each in found] == ["triggers[0].when[0].entered", "triggers[0].do[0].message"]


def test_several_syntax_errors_come_in_one_run():
    assert [each.line for each in faults("format = 1\nname = Two\nfog = True\n")] == [2, 3]


def test_control_codes_in_a_file_never_reach_the_terminal():
    assert str(only(faults(BLANK + '"\\u001b[2J" = 1'))).isprintable()


@pytest.mark.parametrize(
    ("line", "count", "limit"),
    [
        ("[[entities]]\n", MAX_ENTITIES + 1, "50,000"),
        ('  { kind = "tree", at = [1, 1] },\n', MAX_ENTITIES + 1, "50,000"),
        ("." * 2049 + "\n", 1, "2,048"),
    ],
    ids=["tables", "inline tables", "rows"],
)
def test_a_level_past_a_limit_is_refused_before_it_is_parsed(line, count, limit):
    problem = only(faults(BLANK + line * count + "not TOML"))
    assert (problem.line, f"limit is {limit}" in problem.cause) == (3 + count, True)


def test_a_match_may_leave_out_seats_that_have_entities():
    files = folder(BLANK + "[[players]]\n" * 3 + entity("tank", (1, 1), 3))
    assert len(read_scenario("level.toml", files, STOCK, Overrides(players=[Player()])).level.players) == 1


def mutated_levels(count):
    """Levels with a few values swapped for others of any type, or taken out."""
    chance, sound = random.Random(1), tomllib.loads(CLEAN.replace("kinds.éclair", 'kinds."éclair"'))
    oddities = [
        0,
        -1,
        3.0,
        1e300,
        10**30,
        True,
        "",
        "éclair",
        "ford",
        "\0",
        [],
        [1],
        [[]],
        ["a", 1],
        {},
        {"a": {}},
    ]

    def slots(value):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield value, key
            if isinstance(item, dict | list):
                yield from slots(item)

    for _ in range(count):
        data = copy.deepcopy(sound)
        for _ in range(chance.randint(1, 3)):
            table, key = chance.choice(list(slots(data)))
            if chance.random() < 0.2:
                del table[key]
            else:
                table[key] = copy.deepcopy(chance.choice(oddities))
        yield tomlkit.dumps(data)


def test_no_value_of_the_wrong_sort_escapes_as_anything_but_a_placed_problem():
    problems = [problem for text in mutated_levels(200) for problem in faults(text)]
    assert len(problems) > 200
    assert all(each.line and each.cause and "Input should" not in each.cause for each in problems)
