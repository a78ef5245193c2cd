"""The tabs for the level as a whole: its map, its players, and the generator."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from imgui_bundle import imgui

from game.content.level import MAX_CELLS, MAX_DESCRIPTION, MAX_PLAYERS
from game.editor import actions
from game.editor.brushes import MAX_HEIGHT
from game.editor.generator.recipe import MIN_SIDE
from game.editor.map_edits import with_max_height, with_players
from game.editor.panels.form import Form
from game.editor.panels.tool_panel import fitting_symmetries
from game.editor.symmetry import SYMMETRIES
from game.editor.workbench import Workbench
from game.geometry.arrays import Size
from game.view.palette import team_colour

VICTORIES = {"hq": "Last headquarters", "triggers": "By triggers", "none": "None"}
CONTROLS = {"human": "Human", "easy": "Easy", "normal": "Normal", "hard": "Hard", "none": "No orders"}
TEAMS = {0: "Alone"} | {team: f"Team {team}" for team in range(1, MAX_PLAYERS + 1)}
MAX_SEED = 99_999


def map_tab(form: Form, bench: Workbench, import_heightmap: Callable[[], None]) -> None:
    draft, options = bench.draft, bench.options

    def change(key: str, value: Any) -> None:
        if value is not None:
            bench.preview(f"Change {key.replace('_', ' ')}", replace(bench.draft, **{key: value}))

    change("name", form.text("map.name", "Name", draft.name))
    change("description", form.text("map.description", "About", draft.description, MAX_DESCRIPTION))
    change("victory", form.choice("map.victory", "Victory", draft.victory, VICTORIES))
    change("fog", form.switch("map.fog", "Fog of war", draft.fog))
    imgui.same_line(0, 16 * form.scale)
    if (wet := form.switch("map.water", "Water level", draft.water_level is not None)) is not None:
        low, high = bench.terrain.height_range
        bench.preview(
            "Change water level",
            replace(draft, water_level=round(low + (high - low) / 5, 2) if wet else None),
        )
    if draft.water_level is not None:
        limits = (0, MAX_HEIGHT)
        change(
            "water_level",
            form.number("map.water_level", "Water at", draft.water_level, limits, "%.2f m", 0.02),
        )
    if metres := form.number(
        "map.max_height", "Max height", draft.max_height, (1, MAX_HEIGHT), "%.1f m", 0.1
    ):
        bench.preview("Change max height", with_max_height(bench.document.history.committed, metres))
    buttons: dict[str, tuple[str, Callable[[], None], str]] = {
        "import": ("Import heights", import_heightmap, "Load a heightmap image"),
        "view": ("Opening view", partial(actions.set_opening_view, bench), "Open the level on this view"),
    }
    for name, (label, action, tip), width in form.cells(buttons, 2):
        form.button(f"map.{name}", label, action, tip, (width, 0))

    form.heading("Size")
    size = _size(form, "map", options.new_size or draft.size, 1)
    options.new_size = None if size == draft.size else size
    ways = {"stretch": "Scale all that is on the map", "crop": "Cut or extend the north and east sides"}
    for name, tip, width in form.cells(ways, 2):
        resize = partial(actions.resize_map, bench, size, name == "stretch") if options.new_size else None
        form.button(f"map.{name}", name.capitalize(), resize, tip, (width, 0))


def players_tab(form: Form, bench: Workbench) -> None:
    counts = {count: str(count) for count in range(1, MAX_PLAYERS + 1)}
    if count := form.choice("players", "Players", len(bench.draft.players), counts):
        bench.preview("Change players", with_players(bench.draft, count))
    for number, player in enumerate(bench.draft.players, 1):
        form.heading(f"Player {number}", team_colour(number))
        given = {
            "control": form.choice(f"player.{number}.control", "Control", player.control, CONTROLS),
            "credits": form.whole(f"player.{number}.credits", "Credits", player.credits, (0, 10**9)),
            "team": form.choice(f"player.{number}.team", "Team", player.team or 0, TEAMS),
            "name": form.text(f"player.{number}.name", "Name", player.name or ""),
        }
        for key, value in given.items():
            if value is not None:
                players = list(bench.draft.players)
                players[number - 1] = player.model_copy(
                    update={key: value or (0 if key == "credits" else None)}
                )
                bench.preview(f"Change {key}", replace(bench.draft, players=tuple(players)))


def generator_tab(form: Form, bench: Workbench) -> None:
    options, recipe = bench.options, bench.options.recipe
    keep_land = form.switch("generator.keep_land", "Keep the land", recipe.keep_land)
    size = bench.draft.size if recipe.keep_land else _size(form, "generator", recipe.size, MIN_SIDE)
    layouts = {
        name: f"{len(SYMMETRIES[name])}: {name}" for name in fitting_symmetries(size) if name != "None"
    }
    symmetry = form.choice("generator.symmetry", "Players", recipe.symmetry, layouts) or recipe.symmetry
    given: dict[str, Any] = {"size": size, "symmetry": symmetry, "keep_land": keep_land}
    for name in ("woods",) if recipe.keep_land else ("hills", "lakes", "woods"):
        percent = form.slider(
            f"generator.{name}", name.title(), 100 * getattr(recipe, name), (0, 100), "%.0f %%"
        )
        given[name] = None if percent is None else percent / 100
    given["seed"] = form.whole("generator.seed", "Seed", recipe.seed, (0, MAX_SEED))
    options.recipe = replace(recipe, **{name: value for name, value in given.items() if value is not None})

    def another() -> None:
        options.recipe = replace(options.recipe, seed=(options.recipe.seed + 1) % (MAX_SEED + 1))
        actions.generate(bench)

    buttons: dict[str, tuple[str, Callable[[], None]]] = {
        "generate": ("Generate", partial(actions.generate, bench)),
        "next": ("Next seed", another),
    }
    for name, (label, action), width in form.cells(buttons, 2):
        form.button(
            f"generator.{name}", label, action, size=(width, 32 * form.scale), chosen=name == "generate"
        )
    form.note(
        "It makes your land symmetric, cuts bases and routes into it, and replaces the paint and entities."
        if recipe.keep_land
        else "It replaces the ground and the entities with a fair map. Undo brings them back."
    )


def _size(form: Form, tab: str, size: Size, least: int) -> Size:
    return (
        form.whole(f"{tab}.width", "Width", size[0], (least, MAX_CELLS)) or size[0],
        form.whole(f"{tab}.depth", "Depth", size[1], (least, MAX_CELLS)) or size[1],
    )
