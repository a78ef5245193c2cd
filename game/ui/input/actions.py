"""Everything that a key or a button can be bound to, in the order of the controls sheet."""

from dataclasses import dataclass
from typing import Literal

from game.ui.verbs import VERBS

Input = Literal["key", "mouse", "click", "wheel"]
Mode = Literal["game", "editor", "replay"]
"""A key does one thing in each. The editor and a replay pass on to the game those that they don't use."""
EDITOR_TOOLS = (
    "select",
    "place",
    "scatter",
    "region",
    "paint",
    "raise",
    "lower",
    "smooth",
    "flatten",
    "ramp",
)
GROUP_DIGITS = "1234567890"
BOOKMARKS = "1234"


@dataclass(frozen=True, slots=True)
class InputAction:
    title: str
    group: str
    inputs: tuple[Input, ...] = ("key",)
    """What can work it: a key, a held mouse button, a click without a drag, or the wheel."""
    mode: Mode = "game"


def _keys(group: str, **titles: str) -> dict[str, InputAction]:
    return {name: InputAction(title, group) for name, title in titles.items()}


def _keys_in(mode: Mode, group: str, **titles: str) -> dict[str, InputAction]:
    return {f"{mode}_{name}": InputAction(title, group, mode=mode) for name, title in titles.items()}


def read_order_actions() -> dict[str, InputAction]:
    titles = {name: verb.title for name, verb in VERBS.items() if verb.title}
    return _keys(
        "Orders",
        **titles,
        stance="Next stance",
        repeat="Repeat the queue",
        cancel_work="Cancel building or training",
    )


ORDER_ACTIONS = read_order_actions()
"""Those of the command card."""
ACTIONS: dict[str, InputAction] = {
    "select": InputAction("Select, or drag a box", "Selection", ("mouse", "click")),
    **_keys(
        "Selection",
        select_army="The whole army",
        next_kind="Next kind in the selection",
        idle_harvester="Idle worker",
        cancel="Cancel",
    ),
    "order": InputAction("Order, or drag a line", "Orders", ("mouse", "click")),
    **ORDER_ACTIONS,
    "pan": InputAction("Pan", "Camera", ("mouse", "wheel")),
    "orbit": InputAction("Orbit and tilt", "Camera", ("mouse", "wheel")),
    "zoom": InputAction("Zoom", "Camera", ("wheel",)),
    "free_look": InputAction("Free look, while held", "Camera", ("key", "mouse")),
    **_keys(
        "Camera",
        pan_left="Pan left",
        pan_right="Pan right",
        pan_up="Pan up",
        pan_down="Pan down",
        zoom_in="Zoom in",
        zoom_out="Zoom out",
        orbit_left="Orbit left",
        orbit_right="Orbit right",
        tilt_up="Tilt up",
        tilt_down="Tilt down",
        overview="The whole map, and back",
        reset_view="Reset the view",
        perspective="Perspective or isometric",
        last_alert="Go to the last alert",
        base="Go to each base in turn",
    ),
    **_keys(
        "Game",
        menu="Menu",
        pause="Pause",
        help="Controls",
        guide="Field guide",
        messages="Messages so far",
        slower="Slower",
        faster="Faster",
        quick_save="Quick save",
        quick_load="Quick load",
        fullscreen="Full screen",
        hide_hud="Hide the panels",
        debug="Debug view",
        debug_pass="Next pass in the debug view",
    ),
    **_keys(
        "Together", chat="Chat with your team", chat_to_all="Chat with everyone", ping="Point at a place"
    ),
    **_keys("Groups", **{f"group_{digit}": f"Group {digit}" for digit in GROUP_DIGITS}),
    **_keys("Bookmarks", **{f"bookmark_{number}": f"Bookmark {number}" for number in BOOKMARKS}),
    **_keys_in(
        "editor",
        "Editing",
        undo="Undo",
        redo="Redo",
        cut="Cut",
        copy="Copy",
        paste="Paste",
        duplicate="Duplicate",
        delete="Delete",
        select_all="Select all",
        cancel="Cancel a drag, or deselect",
    ),
    **_keys_in(
        "editor",
        "Level",
        open="Open a level, or start one",
        save="Save",
        save_as="Save as",
        play="Play, and come back",
        help="Controls",
    ),
    **_keys_in(
        "editor",
        "Tools",
        **{tool: tool.capitalize() for tool in EDITOR_TOOLS},
        smaller="A smaller brush",
        larger="A larger brush",
    ),
    **_keys_in(
        "editor",
        "View",
        next_page="Map, triggers or rules",
        show_all="The whole map",
        grid="Grid",
        ranges="Ranges",
        passable="Passable ground",
        buildable="Buildable ground",
    ),
    **_keys_in("replay", "Replays", pause="Pause and play", back="Back 10 s", ahead="Ahead 10 s"),
}
