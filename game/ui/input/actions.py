"""Everything that a key or a button can be bound to, in the order of the controls sheet."""

from dataclasses import dataclass
from typing import Literal

from game.ui.verbs import VERBS

Input = Literal["key", "mouse", "click", "wheel"]
GROUP_DIGITS = "1234567890"
BOOKMARKS = "1234"


@dataclass(frozen=True, slots=True)
class InputAction:
    title: str
    group: str
    inputs: tuple[Input, ...] = ("key",)
    """What can work it: a key, a held mouse button, a click without a drag, or the wheel."""


def _keys(group: str, **titles: str) -> dict[str, InputAction]:
    return {name: InputAction(title, group) for name, title in titles.items()}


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
        slower="Slower",
        faster="Faster",
        quick_save="Quick save",
        quick_load="Quick load",
        fullscreen="Full screen",
        hide_hud="Hide the panels",
        debug="Debug view",
        debug_pass="Next pass in the debug view",
    ),
    **_keys("Groups", **{f"group_{digit}": f"Group {digit}" for digit in GROUP_DIGITS}),
    **_keys("Bookmarks", **{f"bookmark_{number}": f"Bookmark {number}" for number in BOOKMARKS}),
}
