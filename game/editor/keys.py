"""The editor's key bindings. The camera uses the game's own."""

from game.editor.tools.registry import TOOLS
from game.ui.input.bindings import Bindings

COMMANDS = {
    "undo": ("Undo", ["ctrl+z"]),
    "redo": ("Redo", ["ctrl+y", "ctrl+shift+z"]),
    "save": ("Save", ["ctrl+s"]),
    "save_as": ("Save as", ["ctrl+shift+s"]),
    "open": ("Open a level, or start one", ["ctrl+o", "ctrl+n"]),
    "play": ("Play, and come back", ["f6"]),
    "select_all": ("Select all", ["ctrl+a"]),
    "duplicate": ("Duplicate", ["ctrl+d"]),
    "delete": ("Delete", ["delete", "x"]),
    "cancel": ("Cancel a drag, or deselect", ["escape"]),
    "smaller": ("A smaller brush", ["bracketleft"]),
    "larger": ("A larger brush", ["bracketright"]),
    "grid": ("Grid", ["g"]),
    "ranges": ("Ranges", ["n"]),
    "passable": ("Passable ground", ["p"]),
    "buildable": ("Buildable ground", ["b"]),
    "show_all": ("Show the whole map", ["home"]),
    "help": ("This list", ["f1"]),
}
TOOL_KEYS = dict(zip(TOOLS, "1234567890", strict=True))
KEYS = Bindings(
    {name: chords for name, (_, chords) in COMMANDS.items()}
    | {name: [key] for name, key in TOOL_KEYS.items()}
)


def key_descriptions(camera: Bindings) -> dict[str, str]:
    views = {action.capitalize(): camera.describe(action) for action in ("pan", "orbit", "zoom")}
    return {
        **views,
        "The tools": "1 to 9, and 0",
        **{it[0]: KEYS.describe(name) for name, it in COMMANDS.items()},
    }
