import random
import tomllib

import pytest

from game.editor.document.toml_trees import with_trees
from game.editor.document.trees import swapped, value_at, with_key, with_value

HEADERS = """\
format = 1

[variables]
Kills = 0  # so far
'the end' = false

# The boss.
[kinds.boss]
based_on = "tank"
weapon.damage = 5

[[kinds.boss.ranks]]
status = "a"

[kinds.tank.weapon]  # stronger
range = 9

# The opening.
[[triggers]]
name = "one"
do = [  # in order
    # Greet.
    { message = "Hi, # [there]" },  # politely
    {spawn='tank', at=[ 1,2 ]}
    , { wait = 2 },
    # No more.
]

# The ambush.
[[triggers]]
[triggers.on]
event = "seen"

# First.
[[triggers.do]]
win = 1

[[triggers.do]]
flight = [[1, 2], "gate"]

[terrain]
size = [4, 4]

[[triggers.when]]
time = 3

[[triggers]]
when = [{ time = 1 }]
"""
INLINE = """\
format = 1
variables = { a = 1, b = true }
kinds.boss.based_on = "tank"
kinds.boss.weapon = { versus.light = 2, damage = 1 }
kinds.scout = {}
triggers = [{ do = [{ win = 1 }, { lose = 2 }] }, { when = [] },
  { name = "x" }]
"""
KEYS = ("kinds", "variables", "triggers")
VALUES = [1, True, 2.5, 'é"\n#', [], {}, [1, 2], [{"a": 1}], [{"a": 1}, {"b": [{"c": 2}]}], {"x y": {"z": 1}}]


def rewritten(text, change):
    old = tomllib.loads(text)
    new, empty = change(old), {"kinds": {}, "variables": {}, "triggers": []}
    trees = {key: ((empty | old)[key], (empty | new)[key]) for key in KEYS}
    return with_trees(text, trees), {key: value for key, value in new.items() if value}


def paths(tree, path):
    yield path
    value = value_at(tree, path)
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield from paths(tree, (*path, key))


def mutated(tree, luck):
    for _ in range(luck.randint(1, 5)):
        top = luck.choice(KEYS)
        tree = {top: [] if top == "triggers" else {}} | tree
        path = luck.choice(list(paths(tree, (top,))))
        value, roll = value_at(tree, path), luck.random()
        new = {"k": luck.choice(VALUES)} if len(path) == 1 and top != "variables" else luck.choice(VALUES[:4])
        new = new if len(path) == 1 else luck.choice(VALUES)
        if roll < 0.2 and len(path) > 1:
            tree = with_value(tree, path, None)
        elif roll < 0.3 and len(path) > 2:
            tree = with_value(tree, path, new)
        elif isinstance(value, list) and roll < 0.7 and value:
            tree = with_value(tree, path, swapped(value, *luck.choices(range(len(value)), k=2)))
        elif isinstance(value, list):
            at = luck.randint(0, len(value))
            tree = with_value(tree, path, [*value[:at], luck.choice([new, *value]), *value[at:]])
        elif isinstance(value, dict) and roll < 0.6 and value:
            tree = with_value(tree, path, with_key(value, luck.choice(list(value)), f"né {luck.random()}"))
        elif isinstance(value, dict):
            tree = with_value(tree, (*path, luck.choice(["p", "q.r"])), new)
        elif len(path) > 1:
            tree = with_value(tree, path, luck.choice(VALUES[:4]))
    return tree


def typed(tree):
    if isinstance(tree, dict):
        return {key: typed(each) for key, each in tree.items()}
    return list(map(typed, tree)) if isinstance(tree, list) else repr(tree)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("style", [HEADERS, HEADERS.rstrip(), INLINE, "format = 1"])
def test_random_changes_read_back_as_they_were_made(style, ending):
    luck = random.Random(1)
    for _ in range(100):
        text, wanted = rewritten(style.replace("\n", ending), lambda tree: mutated(tree, luck))
        assert typed(tomllib.loads(text)) == typed(wanted), text
        assert "\r" not in text.replace(ending, "")
        assert "\n" not in style or text.count("\n") == text.count(ending)


def test_a_changed_value_or_name_leaves_every_other_character():
    def change(tree):
        tree = with_value(tree, ("triggers", 0, "do", 1, "at", 0), 7)
        tree = with_value(tree, ("triggers", 1, "do", 0, "win"), 2)
        tree = with_value(tree, ("variables",), with_key(tree["variables"], "Kills", "score"))
        return with_value(tree, ("kinds",), with_key(tree["kinds"], "boss", "king"))

    wanted = HEADERS.replace("[ 1,2 ]", "[7, 2]").replace("win = 1", "win = 2").replace("Kills", "score")
    assert rewritten(HEADERS, change)[0] == wanted.replace("kinds.boss", "kinds.king")


def test_comments_go_with_what_is_moved_or_deleted():
    def change(tree):
        greet, spawn, wait = tree["triggers"][0]["do"]
        tree = with_value(tree, ("triggers", 0, "do"), [spawn, greet | {"player": 2}, {"win": 1}, wait])
        return with_value(tree, ("triggers",), [tree["triggers"][2], tree["triggers"][0]])

    text = rewritten(HEADERS, change)[0]
    opening = """
# The opening.
[[triggers]]
name = "one"
do = [  # in order
    {spawn='tank', at=[ 1,2 ]},
    # Greet.
    { message = "Hi, # [there]", player = 2 },  # politely
    { win = 1 },
"""
    assert opening in text and "    # No more.\n]" in text
    assert "ambush" not in text and "First" not in text
    assert text.index("time = 1") < text.index("The opening")
