"""The editor's panels, on Dear ImGui."""

from importlib.util import find_spec

from game.content.problems import UserError

if find_spec("imgui_bundle") is None:
    raise UserError('The editor needs the "editor" extra: install it with `pip install "isofront[editor]"`.')
