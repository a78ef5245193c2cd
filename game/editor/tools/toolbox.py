"""Every tool, by name, in the order of their keys: 1 to 9, then 0."""

from game.editor.tools.placing import Place, Scatter
from game.editor.tools.regions import Regions
from game.editor.tools.selecting import Select
from game.editor.tools.terrain import Flatten, Lower, Paint, Raise, Ramp, Smooth
from game.editor.tools.tool import Tool

_ALL = (Select, Place, Scatter, Regions, Paint, Raise, Lower, Smooth, Flatten, Ramp)
TOOLS: dict[str, type[Tool]] = {tool.title.lower(): tool for tool in _ALL}
