import tomllib

from game.content.files.sources import STOCK_ASSETS
from game.content.levels.scenario import open_scenario

OWN_RULES = """
[factions.raiders]  # Ours alone.
starts_with = { den = 1, wasp = 2 }

[kinds.den]
based_on = "hq"
faction = "raiders"

[kinds.wasp]
based_on = "buggy"
faction = "raiders"
moves = "air"
abilities = ["frost"]

[statuses.chilled]
seconds = 4
speed = 0.5

[abilities.frost]
use = "point"
range = 10
radius = 3
cooldown = 20
effects = [{ status = "chilled" }]
"""
LEVEL = f"""format = 1
[terrain]
size = [48, 48]
water_level = -1
{OWN_RULES}
[[entities]]
kind = "tree"
at = [2.5, 40.5]
"""


def saved(editor, level):
    editor.press("ctrl+s")
    return tomllib.loads(level.read_text())


def test_start_places_are_placed_mirrored_moved_and_saved_without_their_forces(open_editor, level):
    level.write_text(LEVEL)
    editor = open_editor()
    editor.choose("symmetry", "Half turn")
    editor.use("tab.players")
    editor.choose("player.1.faction", "raiders")
    editor.use("player.1.start")
    editor.stroke((20.5, 8.5))
    editor.stroke((10.5, 10.5))
    assert [each["start"] for each in saved(editor, level)["players"]] == [[10.5, 10.5], [37.5, 37.5]]

    rules = editor.context.document.rules
    editor.frame()
    drawn = editor.screen.renderer.shown.scene.instances
    played = open_scenario(level, STOCK_ASSETS).level.entities
    assert sorted((rules.names[it["model"]], it["position"][:2].tolist()) for it in drawn) == sorted(
        (each.kind, each.at) for each in played
    )

    editor.use("tool.select")
    editor.stroke((10.5, 10.5), (14.5, 10.5))
    written = saved(editor, level)
    assert [each["start"] for each in written["players"]] == [[14.5, 10.5], [33.5, 37.5]]
    assert written["players"][0]["faction"] == "raiders" and len(written["entities"]) == 1
    assert OWN_RULES in level.read_text()

    editor.choose("entity.player", 2)
    assert [each["start"] for each in saved(editor, level)["players"]] == [[33.5, 37.5], [14.5, 10.5]]
    editor.press("delete")
    assert not any("start" in each for each in saved(editor, level)["players"])


def test_unsaved_starts_are_joined_with_an_outside_change(open_editor, level):
    level.write_text(LEVEL + "[[players]]\nstart = [10.5, 10.5]\n")
    editor = open_editor()
    editor.stroke((10.5, 10.5), (14.5, 10.5))
    editor.use("tool.place", "kind.depot")
    editor.stroke((30.5, 30.5))
    level.write_text(f"name = 'Renamed'\n{level.read_text()}")
    editor.screen.reload({level})
    written = saved(editor, level)
    assert (written["name"], written["players"]) == ("Renamed", [{"start": [14.5, 10.5]}])
    assert [each["kind"] for each in written["entities"]] == ["tree", "depot"]


def test_aircraft_are_sown_over_rock_and_ground_units_are_not(open_editor, level):
    rows = "\n".join(["#" * 48] * 48)
    level.write_text(LEVEL.replace("water_level = -1", f"rows = '''\n{rows}'''"))
    editor = open_editor()
    editor.use("tool.scatter")
    for palette, kind in (("colony", "tank"), ("raiders", "wasp")):
        editor.choose("palette", palette)
        editor.use(f"kind.{kind}")
        editor.stroke((20, 20), (24, 24), hold=0.1)
    assert {each["kind"] for each in saved(editor, level)["entities"]} == {"tree", "wasp"}
