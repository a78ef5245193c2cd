"""Triggers, variables and a level's own rules: their forms, renaming, moving, and the clipboard."""

import tomllib
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

from game.content.files.documents import Spec
from game.content.files.sources import STOCK_ASSETS
from game.content.levels import trigger_actions, trigger_conditions, trigger_fields, triggers
from game.content.problems import ContentError, UserError
from game.content.rules.ruleset import SECTIONS
from game.editor.document import map_edits, references
from game.editor.document.field_types import blank_table, fields_of
from game.editor.document.level_document import LevelDocument
from game.editor.panels.choices import known_names

MISSION = """
[[entities]]
kind = "scout"
player = 2
at = [30, 10]
patrol = [[40, 20], [30, 46]]

[abilities.call]
use = "self"
effects = [{ spawn = "Scout" }]

[variables]
Kills = 0  # so far

# The opening.
[[triggers]]
name = "start"
do = [
    { message = "{kills} down. Press {stop}.", speaker = "Vanguard" },  # Greet.
    { spawn = "scout", at = [20, 30], group = "wave" },
    { flight = ["Pass", [10, 40]] },
]

[[triggers]]
after = "Start"
when = [{ holds = "kills>2 or distance('vanguard',  \\"pass\\") < count('wave') and fired('start')" }]
do = [{ set = "kills", to = "KILLS + 1" }, { order = "move", name = "Vanguard", to = "pass" }]
"""


@pytest.fixture
def level(level):
    level.write_bytes(level.read_bytes() + MISSION.encode())
    return level


def text_of(document):
    return document.files()[document.path.name].decode()


def respelt(text, *pairs):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


RENAMES = {
    "region": (
        lambda draft, _: references.with_region_name(draft, 0, "Old ford"),
        [('"pass"', '"old ford"'), ('"Pass"', '"old ford"'), ('\\"pass\\"', "'old ford'")],
    ),
    "entity": (
        lambda draft, _: references.with_entity_name(draft, np.array([0]), "Ann"),
        [("Vanguard", "Ann"), ("vanguard", "Ann")],
    ),
    "variable": (
        lambda draft, _: references.with_variable_name(draft, "Kills", "score"),
        [("Kills", "score"), ("kills", "score"), ("KILLS", "score")],
    ),
    "trigger": (
        lambda draft, _: references.with_defined_name(draft, ("triggers", 0, "name"), "trigger", "go"),
        [("start", "go"), ("Start", "go")],
    ),
    "group": (
        lambda draft, _: references.with_defined_name(
            draft, ("triggers", 0, "do", 1, "group"), "entity", "foes"
        ),
        [("wave", "foes")],
    ),
    "kind": (
        lambda draft, rules: references.with_table_name(draft, rules, "kinds", "scout", "spy"),
        [("scout", "spy"), ("Scout", "spy")],
    ),
}


@pytest.mark.parametrize("sort", RENAMES)
def test_a_new_name_reaches_all_that_used_the_old_and_nothing_else(document, level, sort):
    rename, changes = RENAMES[sort]
    document.history.edit("Rename", rename(document.draft, document.rules))
    assert text_of(document) == respelt(level.read_text(), *changes)
    document.scenario()
    document.history.undo()
    assert text_of(document) == level.read_text()


def test_quotes_and_accents_survive_in_an_expression_and_a_text(document):
    trigger = {
        "when": [{"holds": " count('é') < kills + count('vanguard')"}],
        "do": [{"message": "é {kills} {kill}"}],
    }
    draft = references.with_entity_name(replace(document.draft, triggers=[trigger]), np.array([0]), "Zoë's")
    assert references.with_variable_name(draft, "Kills", "n").triggers == [
        {"when": [{"holds": """ count('é') < n + count("Zoë's")"""}], "do": [{"message": "é {n} {kill}"}]}
    ]


def test_a_name_is_not_followed_while_others_bear_it_nor_given_twice(document):
    group = references.with_entity_name(document.draft, np.array([1]), "Vanguard")
    assert references.with_entity_name(group, np.array([0]), "Ann").triggers == document.draft.triggers
    assert "Ann" in str(references.with_entity_name(group, np.array([0, 1]), "Ann").triggers)
    with pytest.raises(UserError, match="already"):
        references.with_region_name(group, 0, "VANGUARD")
    with pytest.raises(UserError, match="letters"):
        references.with_variable_name(group, "Kills", "not")


@pytest.mark.parametrize(
    ("change", "points"),
    [
        (
            lambda draft, rules: map_edits.stretched(draft, (96, 24), rules),
            [[40, 15], [20, 20], [80, 10], [60, 23], [80, 4]],
        ),
        (
            lambda draft, _: map_edits.cropped(draft, (40, 48), (4, 5)),
            [[24, 35], [14, 45], [40, 25], [34, 48], [40, 13]],
        ),
    ],
)
def test_points_in_triggers_and_patrols_move_with_the_map(document, change, points):
    document.history.edit("Resize", change(document.draft, document.rules))
    level = document.scenario().level
    _, spawn, flight = level.triggers[0].do
    assert [spawn.at, flight.flight[1], *level.entities[-1].patrol, level.regions[0].at] == points


def test_the_ground_moves_with_what_stands_on_it(document):
    moved = map_edits.cropped(document.draft, (48, 48), (-15, 5))
    assert np.array_equal(moved.heights[5:, :-15], document.draft.heights[:-5, 15:])
    assert moved.entities["at"][moved.entities["present"]].tolist() == [[21, 41], [5.5, 15.5], [15, 15]]


def test_every_key_of_every_spec_has_a_control_that_can_show_what_it_starts_with():
    def check(model):
        assert blank_table(model).keys() <= fields_of(model).keys()
        for field in fields_of(model).values():
            assert field.type.fits(field.added()), (model, field)
            for inner in (field.type.item or field.type).models:
                check(inner)

    for model in (triggers.Trigger, *SECTIONS.values()):
        check(model)
    assert fields_of(triggers.Trigger)["do"].type.item.models == get_args(trigger_actions.Action)

    class Summon(Spec):
        summon: trigger_fields.KindName
        at: trigger_fields.Location
        count: trigger_fields.Headcount = 1

    found = [(each.type.form, each.type.sort) for each in fields_of(Summon).values()]
    assert found == [("name", "kind"), ("place", "place"), ("expression", "expression")]


@pytest.mark.parametrize(
    "junk",
    [None, *(pytest.param(it, marks=pytest.mark.long) for it in ({"x": [1]}, [["a"]], "?", 1e300, True))],
)
def test_every_form_shows_every_key_whatever_a_file_has_put_there(editor, junk):
    def whole(model):
        return {key: value(field) if junk is None else junk for key, field in fields_of(model).items()}

    def value(field):
        inner = [whole(model) for model in (field.type.item or field.type).models]
        return (inner if field.type.item else inner[0]) if inner else field.added()

    def show(page, name, **parts):
        editor.context.options.page = page
        editor.context.edit("Fill", replace(editor.draft, **parts))
        assert editor.find(f"{name}.label")

    parts = {
        key: list(map(whole, fields_of(triggers.Trigger)[key].type.item.models)) for key in ("when", "do")
    }
    show("triggers", "triggers[0].name", triggers=[whole(triggers.Trigger)], variables={"a": junk or 0})
    last = f"triggers[0].do[{len(parts['do']) - 1}].player"
    show("triggers", last, triggers=[{"on": whole(trigger_conditions.On), **parts}])
    editor.frame()
    editor.fill("regions.0.name", "ford")
    for section, model in SECTIONS.items():
        editor.context.options.table = section, 0
        show("rules", f"{section}.mine.{list(fields_of(model))[-1]}", **{section: {"mine": whole(model)}})
        editor.fill(f"{section}.0.name", f"my_{section}")
    editor.press("ctrl+d", "ctrl+s")
    assert LevelDocument(editor.screen.document.path, STOCK_ASSETS).draft.triggers == editor.draft.triggers


def test_half_written_tables_are_saved_and_opened_again(document, level):
    draft = document.draft.with_value(("triggers", 1, "do", 1, "to"), None)
    draft = draft.with_value(("kinds", "scout", "abilities"), ["call"]).with_value(
        ("kinds", "scout", "health"), 7
    )
    draft = draft.with_value(("abilities", "call", "effects", 0, "spawn"), "")
    document.history.edit("Spoil", draft.with_value(("variables", "Kills"), False))
    assert (document.rules.kinds["scout"].health, document.rules.kinds["scout"].abilities) == (7, ["nitro"])
    document.save(document.files(), level)
    again = LevelDocument(level, STOCK_ASSETS).draft
    assert (again.triggers, again.kinds, again.abilities) == (draft.triggers, draft.kinds, draft.abilities)
    assert again.variables["Kills"] is False
    with pytest.raises(ContentError, match="needs a place"):
        document.scenario()


@pytest.mark.parametrize(
    ("old", "new"), [("player = 2\nat", "hp = 1\nat"), ("[kinds.scout]\nbased_on", "[kinds]\nscout")]
)
def test_a_level_of_which_the_editor_would_lose_a_part_is_refused(level, old, new):
    level.write_text(respelt(level.read_text(), (old, new)))
    with pytest.raises(ContentError, match=r"valley\.toml:\d+"):
        LevelDocument(level, STOCK_ASSETS)


def test_a_problem_shows_at_its_field_and_the_map_fills_it(editor, level):
    editor.use("page.triggers", "trigger.1", "triggers[1].do[1].to.remove")
    editor.fill("triggers[1].do[0].to", "kils + 1")
    editor.use("page.map")
    assert len(editor.problems()) >= 1
    editor.use("problem.0")
    assert editor.find("triggers[1].do[1].problem")
    editor.use("triggers[1].do[1].to.add")
    editor.stroke((36, 36))
    assert editor.draft.value_at(("triggers", 1, "do", 1, "to")) == "tank"
    assert editor.draft.entities[["name", "hide_name"]][1].item() == ("tank", True)
    assert "kils" in editor.problems()[0].cause
    assert editor.find("triggers[1].do[0].to.problem").y < editor.find("triggers[1].do[0].to").y

    editor.use("trigger.0")
    editor.stroke((20, 30), (25, 20))
    editor.use("triggers[0].do[2].flight[0].pick")
    editor.stroke((8, 20), (14, 28))
    _, spawn, flight = editor.draft.triggers[0]["do"]
    assert (spawn["at"], flight["flight"][0], editor.draft.regions[-1].at) == ([25, 20], "region_1", [11, 24])
    editor.press(*["ctrl+z"] * 6)
    assert text_of(editor.screen.document) == level.read_text()


def test_a_name_typed_letter_by_letter_through_anothers_harms_neither(editor, level):
    editor.use("page.triggers", "variables.add_number", "variable.1.name")
    editor.press("ctrl+a")
    for letter in "kills_2":
        editor.shell.on_text(letter)
    editor.press("enter")
    assert text_of(editor.screen.document) == respelt(
        level.read_text(), ("so far\n", "so far\nkills_2 = 0\n")
    )


def test_a_kind_is_previewed_and_its_inherited_keys_are_changed_one_by_one(editor):
    def covered():
        editor.frame()
        red, green, blue = (
            editor.app.graphics.target.picture()[100:500, 280:680].astype(int).transpose(2, 0, 1)
        )
        return ((blue > red + 90) & (blue > green + 60)).sum()

    editor.use("page.rules")
    small = covered()
    editor.use("kinds.scout.model_scale.add")
    editor.fill("kinds.scout.model_scale", 2.5)
    assert covered() > 2 * small > 0
    editor.fill("kinds.scout.weapon.range", 9)
    editor.choose("kinds.scout.abilities.add", "call")
    editor.use("kinds.scout.model_scale.remove")
    wanted = {"based_on": "buggy", "weapon": {"range": 9}, "abilities": ["nitro", "call"]}
    assert tomllib.loads(text_of(editor.screen.document))["kinds"]["scout"] == wanted
    assert editor.screen.document.rules.kinds["scout"].weapon.range == 9


def test_a_change_to_a_stock_table_holds_only_its_own_keys_and_never_loses_the_rest(editor):
    stock = editor.screen.document.rules.upgrades["layered_armour"].model_dump()
    editor.use("page.rules")
    editor.choose("upgrades.change", "layered_armour")
    editor.fill("upgrades.layered_armour.cost", 5)
    assert editor.draft.upgrades == {"layered_armour": {"cost": 5}}
    editor.choose("upgrades.layered_armour.built_at", "hq")
    changed = editor.screen.document.rules.upgrades["layered_armour"].model_dump()
    assert changed == stock | {"cost": 5, "built_at": "hq"}


def test_a_form_offers_each_sound_once_by_the_name_that_a_trigger_needs(editor):
    assert list(STOCK_ASSETS.glob("sounds/shell.1.*"))
    assert [name for name in known_names(editor.context, "sound") if name.startswith("shell.")] == []
    assert "shell" in known_names(editor.context, "sound")


def test_what_is_copied_brings_what_it_needs_to_another_level(open_editor, level):
    editor = open_editor()
    editor.context.select([0, 3])
    editor.press("ctrl+x")
    assert editor.draft.listed.sum() == 2
    entities = editor.clipboard
    editor.use("page.triggers", "trigger.1")
    editor.press("ctrl+c", "ctrl+o")
    editor.fill("dialog.text", "other")
    editor.use("dialog.discard")
    editor.press("ctrl+v", "ctrl+v")
    editor.clipboard, pose = entities, editor.context.camera.pose
    editor.point_at((71, 61))
    editor.press("ctrl+v")
    other = tomllib.loads(text_of(editor.screen.document))
    assert other["entities"] == [
        {"kind": "tank", "player": 1, "at": [62, 62], "name": "Vanguard"},
        {"kind": "scout", "player": 2, "at": [80, 60], "patrol": [[90, 70], [80, 96]]},
    ]
    assert other["triggers"] == tomllib.loads(MISSION)["triggers"][1:] * 2
    assert (other["kinds"], other["variables"]) == ({"scout": {"based_on": "buggy"}}, {"Kills": 0})
    assert [each["name"] for each in other["regions"]] == ["pass"]
    assert editor.context.camera.pose == pose

    before, editor.clipboard = editor.draft, "Dear diary"
    editor.press("ctrl+v")
    assert editor.draft is before and "no part of a level" in editor.context.message


def test_an_entitys_health_stance_and_patrol_reach_the_trial_and_its_twin(editor):
    editor.context.options.symmetry = "Half turn"
    editor.context.select([0])
    editor.fill("entity.health", 40)
    editor.choose("entity.stance", "hold_fire")
    editor.use("entity.hide_name", "entity.patrol")
    editor.stroke((20, 20))
    editor.stroke((10, 30))
    editor.press("escape")
    one, twin = editor.screen.document.scenario().level.entities[:2]
    assert (one.health, one.stance, one.hide_name, one.patrol) == (
        0.4,
        "hold_fire",
        True,
        [[20, 20], [10, 30]],
    )
    assert (twin.health, twin.patrol) == (0.4, [[28, 28], [38, 18]])
    editor.press("f6")
    editor.shell.advance(0.25)
    editor.frame()
    placed = editor.play_screen.widgets.placed
    assert placed["trial.variables"][0].text == "kills = 0"
    assert "fired at" in placed["trial.0"][0].text and "waits for { holds" in placed["trial.1"][0].text


def test_typing_narrows_an_open_list_and_is_no_shortcut(editor):
    def type_in(text):
        for letter in text:
            editor.press(letter)
            editor.shell.on_text(letter)

    field = "triggers[0].do[1].spawn"
    editor.use("page.triggers", "trigger.0", field)
    type_in("bug")  # B and G are the keys of overlays.
    assert f"{field}.buggy" in editor.screen.controls and f"{field}.tank" not in editor.screen.controls
    editor.press(*["backspace"] * 3)
    type_in("tree")  # It is part of "dead_tree" too.
    editor.press("enter")
    assert (editor.draft.triggers[0]["do"][1]["spawn"], editor.context.options.overlay) == ("tree", "none")
    editor.choose(field, "tank")
    assert editor.draft.triggers[0]["do"][1]["spawn"] == "tank"


def test_a_new_triggers_causes_are_saved_above_its_actions(editor):
    editor.use("page.triggers", "trigger.1", "triggers.add")
    editor.choose("triggers[2].do.add", "win")
    editor.choose("triggers[2].when.add", "time")
    assert list(tomllib.loads(text_of(editor.screen.document))["triggers"][2]) == ["name", "when", "do"]


def test_a_triggers_arrows_leave_a_label_as_it_is(editor):
    def label():
        editor.frame()
        x, y = map(round, editor.pixel_of((40, 8)))
        return editor.app.graphics.target.picture()[::-1][y - 5 : y + 5, x - 12 : x + 12].copy()

    editor.use("page.triggers", "trigger.0")
    editor.look(target=(30, 14), span=50)
    linked = label()
    editor.context.edit("Clear", replace(editor.draft, triggers=[]))
    assert linked.std() > 10 and np.array_equal(linked, label())


def test_an_open_list_keeps_its_width(editor):
    editor.use("page.triggers", "trigger.1", "triggers[1].when.add")
    first = editor.find("triggers[1].when.add.time")
    for _ in range(5):
        editor.screen.refresh_panels()
    assert editor.find("triggers[1].when.add.time") == first
