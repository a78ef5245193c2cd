"""Every tool, and every command that needs only the context, by name."""

from collections.abc import Callable
from functools import partial

from game.editor.context import EditorContext
from game.editor.tools import actions, copying
from game.editor.tools.placing import PlaceTool, ScatterTool
from game.editor.tools.regions import RegionTool
from game.editor.tools.selecting import SelectTool
from game.editor.tools.terrain import FlattenTool, LowerTool, PaintTool, RaiseTool, RampTool, SmoothTool
from game.editor.tools.tool import Tool

_ALL = (
    SelectTool,
    PlaceTool,
    ScatterTool,
    RegionTool,
    PaintTool,
    RaiseTool,
    LowerTool,
    SmoothTool,
    FlattenTool,
    RampTool,
)
TOOLS: dict[str, type[Tool]] = {tool.title.lower(): tool for tool in _ALL}
"""In the order of their keys: 1 to 9, then 0."""
OVERLAYS = ("grid", "ranges", "passable", "buildable")
BRUSH_STEP = 1.25


def context_commands(context: EditorContext) -> dict[str, Callable[[], object]]:
    edits = (
        actions.undo,
        actions.redo,
        actions.select_all,
        actions.delete,
        actions.next_page,
        actions.cancel,
    )
    return {
        **{action.__name__: partial(action, context) for action in (*edits, copying.duplicate)},
        **{name: partial(actions.choose_tool, context, name) for name in TOOLS},
        **{name: partial(actions.toggle_overlay, context, name) for name in OVERLAYS},
        "smaller": partial(actions.resize_brush, context, 1 / BRUSH_STEP),
        "larger": partial(actions.resize_brush, context, BRUSH_STEP),
    }
