import math
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from game.content.files.sources import STOCK_ASSETS
from game.content.levels.scenario import open_scenario
from game.content.levels.terrain import Surface
from game.editor.document.history import differences
from tests.editor.test_generator import FLIPS
from tests.editor.test_saving import contents


def present(editor, kind):
    entities = editor.draft.entities
    return entities[entities["present"] & (entities["kind"] == kind)]


def use_every_brush(editor):
    for tool in ("raise", "lower", "smooth", "flatten", "ramp", "paint"):
        editor.use(f"tool.{tool}")
        editor.stroke((14, 30), (19, 27), (25, 22), hold=0.1)


def test_every_tool_undoes_to_the_original_file_and_redoes_to_the_edited_one(editor, level, tmp_path):
    original = contents(level.parent)
    Image.linear_gradient("L").save(tmp_path / "slope.png")
    edits = [
        *(
            lambda tool=tool: (
                editor.use(f"tool.{tool}"),
                editor.stroke((8, 40), (14, 36), (20, 38), hold=0.1),
            )
            for tool in ("scatter", "raise", "lower", "smooth", "flatten", "ramp", "paint", "region", "place")
        ),
        lambda: (editor.use("tool.select"), editor.stroke((20.5, 10.5), (26, 12))),
        lambda: editor.fill("entity.name", "Shed"),
        lambda: editor.choose("entity.player", 2),
        lambda: editor.press("ctrl+d"),
        lambda: editor.press("delete"),
        lambda: editor.use("tab.map", "map.water"),
        lambda: editor.fill("map.name", "Vallée"),
        lambda: editor.use("map.view"),
        lambda: editor.fill("map.max_height", 6),
        lambda: (editor.use("map.import"), editor.fill("dialog.text", tmp_path / "slope.png")),
        lambda: (editor.fill("map.width", 60), editor.use("map.stretch")),
        lambda: (editor.fill("map.depth", 40), editor.use("map.crop")),
        lambda: (editor.use("tab.players"), editor.choose("players", 3)),
        lambda: editor.fill("player.1.credits", 900),
        lambda: (editor.choose("symmetry", "Half turn"), editor.use("make_symmetric")),
        lambda: editor.use("tab.generate", "generator.generate"),
    ]
    saved = [original]
    for count, edit in enumerate(edits, 1):
        edit()
        assert len(editor.screen.document.history.done) == count
        editor.press("ctrl+s")
        saved.append(contents(level.parent))
        assert saved[-1] != saved[-2]
        loaded = open_scenario(level, STOCK_ASSETS)
        assert np.abs(loaded.terrain.heights - editor.draft.heights).max() < 1e-3
        assert np.array_equal(loaded.terrain.surfaces, editor.draft.surfaces)
        entities = editor.draft.entities[editor.draft.listed]
        assert [each.at for each in loaded.level.hand_placed] == entities["at"].tolist()
        assert loaded.level.players == editor.draft.seats
    for wanted in saved[-2::-1]:
        editor.press("ctrl+z", "ctrl+s")
        assert contents(level.parent) == wanted
    editor.press(*["ctrl+y"] * len(edits), "ctrl+s")
    assert contents(level.parent) == saved[-1]


def test_brushes_do_what_they_are_called_within_their_ring(editor):
    before, near = editor.draft.heights, np.hypot(*(np.indices((49, 49)) - 24)) < 6.2
    editor.press("6")
    editor.stroke((24, 24), hold=0.2)
    hill = editor.draft.heights
    assert hill[24, 24] - before[24, 24] == pytest.approx(1.5, abs=0.05)
    assert np.array_equal(hill[~near], before[~near])
    step = editor.screen.document.history.done[-1]
    assert step.bytes <= 12 * near.sum()

    editor.press("8")
    editor.stroke((24, 24), hold=0.2)
    assert before[24, 24] < editor.draft.heights[24, 24] < hill[24, 24]
    editor.press("ctrl+z", "ctrl+z", "7")
    editor.stroke((24, 24), hold=0.2)
    assert before[24, 24] - editor.draft.heights[24, 24] == pytest.approx(1.5, abs=0.05)

    editor.press("ctrl+z", "9")
    editor.stroke((24, 24), hold=0.2)
    assert np.abs(editor.draft.heights[22:27, 22:27] - before[24, 24]).max() < 0.02

    editor.press("ctrl+z", "0")
    editor.stroke((10, 24), (34, 24))
    assert (
        np.abs(editor.draft.heights[26, 10:35] - np.linspace(before[24, 10], before[24, 34], 25)).max() < 0.02
    )

    editor.use("tool.paint", "surface.water")
    editor.stroke((10, 40), (30, 40))
    assert (editor.draft.surfaces[40, 5:35] == Surface.WATER).all()
    assert not editor.draft.surfaces[:33].any()


@pytest.mark.parametrize("symmetry", FLIPS)
def test_symmetry_holds_for_ground_and_entities(editor, symmetry):
    flip = FLIPS[symmetry]

    def entity_grid():
        grid, entities = np.zeros((97, 97), int), editor.draft.entities
        x, y = (entities["at"][entities["present"]] * 2).round().astype(int).T
        np.add.at(grid, (y, x), 1)
        return grid

    editor.choose("symmetry", symmetry)
    editor.use("make_symmetric", "tool.scatter")
    editor.stroke((6, 18), (8, 22), hold=0.1)
    use_every_brush(editor)
    editor.use("tool.place", "kind.lab")
    editor.stroke((10.5, 4.5))
    editor.use("tool.select")
    editor.stroke((10.5, 4.5), (14.5, 4.5))
    assert present(editor, "tree").size
    assert present(editor, "lab")["at"][0].tolist() == [14.5, 4.5]
    assert sorted(present(editor, "lab")["player"]) == list(range(1, len(editor.draft.players) + 1))
    assert np.abs(editor.draft.heights - flip(editor.draft.heights)).max() < 1e-5
    assert np.array_equal(editor.draft.surfaces, flip(editor.draft.surfaces))
    assert np.array_equal(entity_grid(), flip(entity_grid()))
    editor.press("delete")
    assert not present(editor, "lab").size


def test_scatter_keeps_off_rock_and_other_entities(editor):
    editor.press("5")
    editor.stroke((20, 20))
    editor.press("3")
    for _ in range(3):
        editor.stroke((12, 12), (22, 20), (20, 10), hold=0.2)
    assert len(present(editor, "tree")) > 20
    assert not [each for each in editor.problems() if each.field.startswith("entities")]
    editor.press("bracketright")
    editor.stroke((12, 12), (22, 20), (20, 10), modifiers=["ctrl"])
    assert (len(present(editor, "tree")), len(present(editor, "depot"))) == (0, 1)


def test_a_drag_lays_walls_in_a_line_and_turns_anything_else(editor):
    editor.use("tool.place", "kind.wall")
    editor.stroke((5.5, 30.5), (11.5, 30.5))
    assert present(editor, "wall")["at"].tolist() == [[x + 0.5, 30.5] for x in range(5, 12)]
    editor.choose("snap", 1.0)
    editor.use("kind.buggy", "owner.2")
    editor.stroke((30.2, 20.3), (30.4, 28))
    (buggy,) = present(editor, "buggy")
    assert (buggy["at"].tolist(), buggy["facing"], buggy["player"]) == ([30, 20], 90, 2)


def test_clicks_and_boxes_select(editor):
    tank, depot = editor.pixel_of((12, 12)), editor.pixel_of((20.5, 10.5))
    editor.click(tank)
    editor.click(depot, ["shift"])
    assert editor.context.selection.tolist() == [0, 2]
    editor.click(tank, ["ctrl"])
    assert editor.context.selection.tolist() == [2]
    editor.press("escape")
    far = editor.pixel_of((36, 36))
    editor.drag((far[0] - 20, far[1] + 30), (tank[0] + 15, tank[1] - 15))
    assert editor.context.selection.tolist() == [0, 1]
    editor.press("escape")
    for down in (True, False, True, False):
        editor.button(*tank, "left", (), down)
        editor.frame()
    assert editor.context.selection.tolist() == [0, 1]
    assert not editor.screen.document.unsaved


def test_regions_are_drawn_moved_resized_and_named(editor):
    editor.press("4")
    editor.stroke((10, 30), (20, 36))
    editor.stroke((15, 33), (17, 33))
    editor.stroke((22, 36), (26, 40))
    editor.fill("region.name", "Ambush")
    region = editor.screen.document.scenario().level.regions[1]
    assert (region.name, region.at, region.size) == ("ambush", [19, 35], [14, 10])


def test_a_drag_with_no_depth_draws_no_region(editor):
    editor.press("4")
    editor.stroke((10, 30), (20, 30))
    assert len(editor.draft.regions) == 1


def test_text_is_cut_to_what_a_level_may_hold(editor):
    for field in ("map.name", "map.description"):
        editor.fill(field, "x" * 2100)
    editor.use("tab.players")
    editor.fill("player.1.name", "x" * 101)
    editor.context.select([0])
    editor.frame()
    editor.fill("entity.name", "x" * 101)
    level = editor.screen.document.scenario().level
    texts = (level.name, level.description, level.players[0].name, level.entities[0].name)
    assert list(map(len, texts)) == [100, 2000, 100, 100]


@pytest.mark.parametrize("perspective", [False, True])
def test_an_entity_is_dragged_by_the_point_that_was_grabbed(editor, perspective):
    editor.look(target=(16, 16), span=22, perspective=perspective)
    foot = editor.context.on_ground((12, 12))[0]
    start = tuple(np.floor(editor.pixel_of(foot + np.array([0.2, 0.1, 0.3]))) + 0.5)
    grabbed = np.array(editor.screen.renderer.pick(*start).surface)
    end = (start[0] + 170, start[1] + 210)
    editor.drag(start, (start[0] - 80, start[1] + 9), end)
    moved = editor.context.on_ground(editor.draft.entities["at"][0])[0] - foot
    assert math.dist(editor.pixel_of(grabbed + moved), end) < 1


@pytest.mark.parametrize("perspective", [False, True])
@pytest.mark.parametrize("axis", [0, 1])
def test_an_arrow_stays_under_the_pointer_however_long_the_drag(editor, perspective, axis):
    editor.context.edit("Level", replace(editor.draft, heights=np.ones_like(editor.draft.heights)))
    editor.context.select([0])
    editor.look(target=(12, 12), span=40, yaw=20, perspective=perspective)

    def arrow():
        gizmo = editor.screen.tools["select"].gizmo
        return np.array(editor.pixel_of(gizmo.centre + np.identity(3)[axis] * 75 * gizmo.unit))

    start = arrow()
    along = (start - editor.pixel_of((12, 12))) / math.dist(start, editor.pixel_of((12, 12)))
    editor.button(*start, "left", (), True)
    for pixels, aside in np.random.default_rng(0).uniform(-300, 300, (300, 2)):
        editor.move(*start + pixels * along + aside / 9 * along[::-1] * (1, -1))
    for pixels in (-70, 3, 200):
        editor.move(*start + pixels * along + 30 * along[::-1] * (1, -1))
        editor.frame()
        assert math.dist(arrow(), start + pixels * along) < 1
    at = editor.draft.entities["at"][0]
    assert at[axis] > 20
    assert at[1 - axis] == 12


@pytest.mark.parametrize(("handle", "reach"), [("east", 75), ("free", 0)])
def test_the_gizmo_stays_with_an_entity_up_a_cliff_and_past_the_horizon(editor, handle, reach):
    heights = np.where(np.arange(49) > 18, 9, 1) * np.ones((49, 1), np.float32)
    editor.context.edit("Cliff", replace(editor.draft, heights=heights.astype(np.float32)))
    editor.context.select([0])
    editor.look(target=(12, 12), span=30, yaw=0, pitch=10, perspective=True)
    tool = editor.screen.tools["select"]
    x, y = editor.pixel_of(np.add(tool.gizmo.centre, (reach * tool.gizmo.unit, 0, 0)))
    assert tool.gizmo.handle_at(x, y) == handle
    editor.button(x, y, "left", (), True)
    for up in (40, 90, 5000):
        editor.move(x, y + up)
        editor.frame()
        assert tool.gizmo.centre == pytest.approx(editor.context.on_ground(editor.draft.entities["at"][0])[0])
    assert (tool.gizmo.centre[0], tool.gizmo.centre[2]) == (pytest.approx(47.4), 9)


def test_the_gizmo_keeps_its_size_and_its_ring_turns_the_selection(editor):
    editor.context.select([0])
    for span, perspective in ((5, False), (300, False), (9, True), (120, True)):
        editor.look(target=(11, 11), span=span, perspective=perspective)
        gizmo, (x, y) = editor.screen.tools["select"].gizmo, editor.pixel_of((12, 12))
        found = [gizmo.handle_at(x + pixels * editor.app.scale, y) for pixels in (0, -40, -62, -85)]
        assert found == ["free", None, "turn", None]
    radius = 62 * gizmo.unit
    editor.drag(*(editor.pixel_of(np.add(gizmo.centre, it)) for it in ((-radius, 0, 0), (0, -3 * radius, 0))))
    assert editor.draft.entities["facing"][0] == pytest.approx(90, abs=0.2)


def test_escape_takes_a_stroke_back_and_losing_focus_ends_it(editor):
    editor.press("6")
    pixel = editor.pixel_of((24, 24))
    editor.button(*pixel, "left", (), True)
    editor.press("escape")
    assert not editor.screen.document.unsaved
    editor.button(*pixel, "left", (), True)
    editor.focus(False)
    heights = editor.draft.heights
    editor.shell.advance(0.1)
    assert editor.draft.heights is heights
    assert len(editor.screen.document.history.done) == 1


def test_the_place_of_a_press_owns_the_gesture(editor):
    editor.press("6")
    editor.drag(editor.screen.controls["radius"].centre, editor.pixel_of((24, 24)), hold=0.1)
    assert (editor.context.options.radius, editor.screen.document.unsaved) == (64, False)
    editor.drag(editor.pixel_of((24, 24)), editor.screen.controls["tool.paint"].centre)
    assert (editor.context.options.tool, editor.screen.document.unsaved) == ("raise", True)


def test_typing_in_a_field_is_one_step_and_works_no_keys(editor):
    editor.use("tab.map", "map.name")
    editor.press("ctrl+a")
    for key in "6xg":
        editor.press(key)
        editor.shell.on_text(key)
    editor.press("enter")
    assert (editor.draft.name, editor.context.options.tool, editor.context.options.grid) == (
        "6xg",
        "select",
        False,
    )
    editor.press("ctrl+z")
    assert editor.draft.name == "Valley"


def test_overlays_show_what_the_game_would_allow(editor):
    def tint():
        editor.frame()
        return editor.screen.renderer.shown.scene.tint

    editor.context.options.radius = 3
    editor.press("5")
    editor.stroke((20, 30), (20, 40))
    editor.stroke((28, 30), (28, 40))
    editor.press("p")
    assert tint()[35, 24, 3] > 0
    editor.choose("passing", "buggy")
    assert (tint()[35, 24, 3], tint()[35, 20, 3] > 0, tint()[10, 20, 3] > 0) == (0, True, True)
    editor.press("b")
    assert tuple(tint()[35, 20]) == tuple(tint()[10, 20]) != tuple(tint()[3, 11])
    editor.press("g", "n")
    editor.frame()
    scene, reach = editor.screen.renderer.shown.scene, editor.screen.document.rules.kinds["tank"].weapon.range
    assert scene.grid
    assert ((scene.decals["centre"] == 12) & (scene.decals["half_size"] == reach)).all(axis=1).any()


def test_regions_gain_twins_that_follow_them(editor):
    def regions():
        return [(it.name, it.at, it.size) for it in editor.screen.document.scenario().level.regions]

    editor.choose("symmetry", "Mirror north-south")
    editor.use("make_symmetric", "make_symmetric")
    assert regions() == [("pass", [40, 8], [4, 4]), ("region_1", [40, 40], [4, 4])]
    editor.press("4")
    editor.stroke((40, 8), (37, 10))
    assert regions() == [("pass", [37, 10], [4, 4]), ("region_1", [37, 38], [4, 4])]
    editor.frame()
    editor.fill("region.width", 6)
    assert regions() == [("pass", [37, 10], [6, 4]), ("region_1", [37, 38], [6, 4])]
    editor.press("delete")
    assert regions() == []


def test_an_entity_of_an_unknown_kind_can_be_mended_or_deleted(open_editor, level):
    level.write_text(level.read_text().replace('"Tank"', '"tnak"').replace('"depot"', '"shed"'))
    editor = open_editor()
    editor.look(target=(16, 11), span=20)
    editor.click(editor.pixel_of((12, 12)))
    editor.frame()
    editor.choose("entity.kind", "walker")
    editor.click(editor.pixel_of((20.5, 10.5)))
    editor.press("delete")
    assert [it.kind for it in editor.screen.document.scenario().level.entities] == ["walker", "tank"]


def test_each_seed_starts_from_the_designers_own_land(editor):
    editor.use("tab.map")
    editor.fill("map.width", 64)
    editor.fill("map.depth", 64)
    editor.use("map.stretch", "tab.generate", "generator.keep_land", "generator.generate")
    first = editor.draft
    editor.use("generator.next")
    editor.fill("generator.seed", 1)
    editor.use("generator.generate")
    assert "heights" not in differences(first, editor.draft)
