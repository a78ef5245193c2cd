import random
import tomllib

import pytest

from game.editor.document.toml_text import TomlText

SECTIONS = """\
format = 1  # "[[entities]]"
about = '''
[[entities]]
'''

[terrain]
size = [4,
  4]  # cells

# one
[[entities]]
kind = "a#b"
at = [1, 2]

  # two
  [[ entities ]]
  "kind" = 'b'
  at = [3, 4]

[[triggers]]
[[triggers.do]]
message = "hi"

[[entities]]
kind = "c"
at = [5, 6]
"""
INLINE = """\
format = 1
terrain = { size = [4, 4] }
entities = [
  # one
  { kind = "a", at = [1, 2] },  # first
  { kind = "b", at = [3, 4] }, { kind = "c", at = [5, 6] }
]
"""
ONE_LINE = 'format = 1\nterrain.size = [4, 4]\nentities = [{kind="a",at=[1,2]},{kind="b",at=[3,4]}]\n'
EMPTY = "format = 1\n[terrain]\nsize = [4, 4]\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("style", [SECTIONS, SECTIONS.rstrip(), INLINE, ONE_LINE, EMPTY, EMPTY.rstrip()])
def test_random_changes_read_back_as_they_were_made(style, ending):
    original, luck = style.replace("\n", ending), random.Random(1)
    values = [None, 2.5, 'é"\\e\x1b\n#', [0.001, 1e22], True]
    for _ in range(150):
        text, wanted = TomlText(original), tomllib.loads(original)

        def change(path, table, keys, text=text):
            new = {key: luck.choice(values) for key in keys if luck.random() < 0.4}
            text.update(path, table, new)
            return {key: value for key, value in (table | new).items() if value is not None}

        wanted = change((), wanted, ["name", "fog"])
        wanted["terrain"] = change(("terrain",), wanted["terrain"], ["water_level", "max_height"])
        if luck.random() < 0.3:
            wanted["view"] = {"span": 3}
            text.add_table("view", wanted["view"], after="terrain")
        kept = []
        for index, entity in enumerate(wanted.pop("entities", [])):
            if luck.random() < 0.4:
                text.remove(("entities", index))
            else:
                kept.append(change(("entities", index), entity, ["at", "kind", "facing"]))
        more = [{"kind": "new", "at": [index, 0.5]} for index in range(luck.randrange(3))]
        text.append("entities", more)

        found = tomllib.loads(str(text))
        assert found.pop("entities", []) == kept + more, str(text)
        assert found == wanted, str(text)
        assert str(text).count("\n") == str(text).count(ending)


def test_a_removed_entry_takes_its_own_comment_and_leaves_the_next():
    text = TomlText(SECTIONS)
    text.remove(("entities", 0))
    assert str(text) == SECTIONS.replace('# one\n[[entities]]\nkind = "a#b"\nat = [1, 2]\n\n', "")


def test_an_inline_array_stays_inline():
    text = TomlText(INLINE)
    text.update(("entities", 0), {}, {"at": [7.0, 2.5]})
    text.append("entities", [{"kind": "d"}])
    assert str(text) == INLINE.replace("[1, 2]", "[7, 2.5]").replace("6] }\n", '6] },\n  { kind = "d" },\n')
