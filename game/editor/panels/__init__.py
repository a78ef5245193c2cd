"""The editor's panels, on Dear ImGui."""

from importlib.util import find_spec

from game.content.problems import UserError

if find_spec("imgui_bundle") is None:
    raise UserError(
        'The editor needs the "editor" extra: in a clone, start with `uv run --extra editor run_game.py`; '
        'otherwise install "isofront[editor]" from where you installed the game.'
    )
