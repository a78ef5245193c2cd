"""The level of a `Playtest` that is given `rows` or `size`: ground, and nothing on it."""

import json
from collections.abc import Sequence
from pathlib import Path

from game.content.files.sources import Folder, MemorySource
from game.content.levels.scenario import Overrides, Scenario, read_scenario
from game.geometry.arrays import Size

FILE_NAME = "Playtest"
"""What its errors are reported under."""


def blank_scenario(
    rows: Sequence[str] | str | None, size: Size | None, assets: Path, overrides: Overrides
) -> Scenario:
    if rows is None:
        ground = f"size = {[int(side) for side in size or ()]}"
    else:
        text = rows if isinstance(rows, str) else "\n".join(rows)
        ground = f"rows = {json.dumps(text, ensure_ascii=False)}"
    level = f"format = 1\n[terrain]\n{ground}\n".encode()
    return read_scenario(FILE_NAME, MemorySource({FILE_NAME: level}), Folder(assets), overrides)
