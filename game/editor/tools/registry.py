"""Every tool, by name, in the order of their keys: 1 to 9, then 0."""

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
