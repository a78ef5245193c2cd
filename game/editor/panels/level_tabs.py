"""The tabs for the level as a whole: its map, its players, and the generator."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from imgui_bundle import imgui

from game.content.generator.generate import MAX_SEED, MIN_SIDES
from game.content.levels.level import MAX_CELLS, MAX_DESCRIPTION, MAX_PLAYERS, BiomeName, LightName
from game.content.levels.sculpting import MAX_HEIGHT
from game.content.levels.seat_words import StyleName
from game.content.levels.symmetry import LAYOUTS, Symmetry
from game.editor.context import EditorContext
from game.editor.document.map_edits import with_max_height, with_players
from game.editor.panels import inputs
from game.editor.panels.form import Form
from game.editor.tools import actions
from game.geometry.arrays import Size
from game.view.palette import COLOUR_NAMES, team_colour

VICTORIES = {"hq": "Last headquarters", "triggers": "By triggers", "none": "None"}
BIOMES = {name: name.title() for name in get_args(BiomeName)}
LIGHTS = {name: name.title() for name in get_args(LightName)}
CONTROLS = {
    "human": "Human",
    "easy": "Easy",
    "normal": "Normal",
    "hard": "Hard",
    "brutal": "Brutal",
    "none": "No orders",
}
STYLES = {"": "Random"} | {name: name.title() for name in get_args(StyleName)}
TEAMS = {0: "Alone"} | {team: f"Team {team}" for team in range(1, MAX_PLAYERS + 1)}
COLOURS = {"": "By number"} | {name: name.title() for name in COLOUR_NAMES}


def map_tab(form: Form, context: EditorContext, import_heightmap: Callable[[], None]) -> None:
    draft, options = context.draft, context.options

    def change(key: str, value: Any) -> None:
        if value is not None:
            context.preview(f"Change {key.replace('_', ' ')}", replace(context.draft, **{key: value}))

    change("name", inputs.text(form, "map.name", "Name", draft.name))
    change("description", inputs.text(form, "map.description", "About", draft.description, MAX_DESCRIPTION))
    change("victory", inputs.choice(form, "map.victory", "Victory", draft.victory, VICTORIES))
    change("biome", inputs.choice(form, "map.biome", "Biome", draft.biome, BIOMES))
    change("light", inputs.choice(form, "map.light", "Light", draft.light, LIGHTS))
    change("fog", inputs.switch(form, "map.fog", "Fog of war", draft.fog))
    imgui.same_line(0, 16 * form.scale)
    if (wet := inputs.switch(form, "map.water", "Water level", draft.water_level is not None)) is not None:
        low, high = context.terrain.height_range
        context.preview(
            "Change water level",
            replace(draft, water_level=round(low + (high - low) / 5, 2) if wet else None),
        )
    if draft.water_level is not None:
        limits = (0, MAX_HEIGHT)
        change(
            "water_level",
            inputs.number(form, "map.water_level", "Water at", draft.water_level, limits, "%.2f m", 0.02),
        )
    if metres := inputs.number(
        form, "map.max_height", "Max height", draft.max_height, (1, MAX_HEIGHT), "%.1f m", 0.1
    ):
        context.preview("Change max height", with_max_height(context.document.history.committed, metres))
    buttons: dict[str, tuple[str, Callable[[], None], str]] = {
        "import": ("Import heights", import_heightmap, "Load a heightmap image"),
        "view": ("Opening view", partial(actions.set_opening_view, context), "Open the level on this view"),
    }
    for name, (label, action, tip), width in form.cells(buttons, 2):
        form.button(f"map.{name}", label, action, tip, (width, 0))

    form.heading("Size")
    size = _size(form, "map", options.new_size or draft.size, 1)
    options.new_size = None if size == draft.size else size
    east, north = (
        inputs.whole(form, f"map.shift_{way}", f"Move {way}", cells, (-MAX_CELLS, MAX_CELLS))
        for way, cells in zip(("east", "north"), options.shift, strict=True)
    )
    options.shift = options.shift[0] if east is None else east, options.shift[1] if north is None else north
    moves = any(options.shift)
    ways = {
        "stretch": "Scale all that is on the map",
        "crop": "Move all that is on the map, and cut or extend it",
    }
    for name, tip, width in form.cells(ways, 2):
        resize = partial(actions.resize_map, context, size, name == "stretch")
        usable = (options.new_size or moves) if name == "crop" else (options.new_size and not moves)
        label = "Move" if name == "crop" and moves else name.capitalize()
        form.button(f"map.{name}", label, resize if usable else None, tip, (width, 0))


def players_tab(form: Form, context: EditorContext) -> None:
    counts = {count: str(count) for count in range(1, MAX_PLAYERS + 1)}
    if count := inputs.choice(form, "players", "Players", len(context.draft.players), counts):
        context.preview("Change players", with_players(context.draft, count))
    factions = {"": "Default"} | {name: each.title for name, each in context.document.rules.factions.items()}
    for number, player in enumerate(context.draft.players, 1):
        form.heading(f"Player {number}", team_colour(context.draft.players, number))
        given = {
            "control": inputs.choice(form, f"player.{number}.control", "Control", player.control, CONTROLS),
            "style": inputs.choice(form, f"player.{number}.style", "Style", player.style or "", STYLES),
            "credits": inputs.whole(form, f"player.{number}.credits", "Credits", player.credits, (0, 10**9)),
            "team": inputs.choice(form, f"player.{number}.team", "Team", player.team or 0, TEAMS),
            "faction": inputs.choice(
                form, f"player.{number}.faction", "Faction", player.faction or "", factions
            ),
            "colour": inputs.choice(form, f"player.{number}.colour", "Colour", player.colour or "", COLOURS),
            "name": inputs.text(form, f"player.{number}.name", "Name", player.name or ""),
        }
        for key, value in given.items():
            if value is not None:
                players = list(context.draft.players)
                players[number - 1] = player.model_copy(
                    update={key: value or (0 if key == "credits" else None)}
                )
                context.preview(f"Change {key}", replace(context.draft, players=tuple(players)))
        label = "Go to the start place" if number in context.draft.start_rows else "Place a start"
        choose = partial(actions.choose_start, context, number) if len(factions) > 1 else None
        tip = "A seat with a start place can take any faction"
        form.button(f"player.{number}.start", label, choose, tip, (-imgui.FLT_MIN, 0))


def generator_tab(form: Form, context: EditorContext) -> None:
    options, generator = context.options, context.options.generator
    if biome := inputs.choice(form, "generator.biome", "Biome", context.draft.biome, BIOMES):
        context.preview("Change biome", replace(context.draft, biome=biome))
    keep_land = inputs.switch(form, "generator.keep_land", "Keep the land", generator.keep_land)
    size = (
        context.draft.size if generator.keep_land else _size(form, "generator", generator.size, MIN_SIDES[2])
    )
    layouts = {
        name: f"{len(LAYOUTS[name])}: {name}"
        for name in sorted(LAYOUTS, key=lambda name: len(LAYOUTS[name]))
        if name != "None" and Symmetry(name, size).fits
    }
    symmetry = (
        inputs.choice(form, "generator.symmetry", "Players", generator.symmetry, layouts)
        or generator.symmetry
    )
    if symmetry != generator.symmetry:
        least = MIN_SIDES[len(LAYOUTS[symmetry])]
        size = max(size[0], least), max(size[1], least)
    given: dict[str, Any] = {"size": size, "symmetry": symmetry, "keep_land": keep_land}
    for name in ("woods",) if generator.keep_land else ("hills", "lakes", "woods"):
        percent = inputs.slider(
            form, f"generator.{name}", name.title(), 100 * getattr(generator, name), (0, 100), "%.0f %%"
        )
        given[name] = None if percent is None else percent / 100
    given["seed"] = inputs.whole(form, "generator.seed", "Seed", generator.seed, (0, MAX_SEED))
    options.generator = replace(
        generator, **{name: value for name, value in given.items() if value is not None}
    )

    def another() -> None:
        options.generator = replace(options.generator, seed=(options.generator.seed + 1) % (MAX_SEED + 1))
        actions.generate(context)

    buttons: dict[str, tuple[str, Callable[[], None]]] = {
        "generate": ("Generate", partial(actions.generate, context)),
        "next": ("Next seed", another),
    }
    for name, (label, action), width in form.cells(buttons, 2):
        form.button(
            f"generator.{name}", label, action, size=(width, 32 * form.scale), chosen=name == "generate"
        )
    form.note(
        "It makes your land symmetric, cuts bases and routes into it, and replaces the paint and entities."
        if generator.keep_land
        else "It replaces the ground and the entities with a fair map. Undo brings them back."
    )


def _size(form: Form, tab: str, size: Size, minimum: int) -> Size:
    return (
        inputs.whole(form, f"{tab}.width", "Width", size[0], (minimum, MAX_CELLS)) or size[0],
        inputs.whole(form, f"{tab}.depth", "Depth", size[1], (minimum, MAX_CELLS)) or size[1],
    )
