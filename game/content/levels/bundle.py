"""The files that a scenario is made from, as a save or a replay holds them."""

import math
from collections.abc import Mapping
from contextlib import suppress

from game.content.levels.scenario import Scenario
from game.content.models.kind_meshes import read_mesh
from game.content.problems import ContentError, Problem

MAX_BUNDLE_BYTES = 2**30
MAX_BUNDLE_FILES = 20_000
MAX_NAME_LETTERS = 2_000_000
"""In the names of all the files together."""


def bundle_files(scenario: Scenario) -> dict[str, bytes]:
    """By names such as "level:duel.toml" and "assets:models/tank.glb"."""
    for name, kind in scenario.rules.kinds.items():
        source = scenario.rules.model_sources[name]
        # A match without a window has read no models, and runs as well with a broken one.
        with suppress(ContentError):
            if not _is_self_contained(source.read(kind.model)):
                read_mesh(kind, source)  # For the buffers, materials and textures beside it.
    return {
        f"{place}:{name}": data
        for place, snapshot in (("level", scenario.folder), ("assets", scenario.assets))
        for name, data in snapshot.files.copy().items()
    }


def bundle_problems(scenario: Scenario, files: Mapping[str, bytes]) -> list[Problem]:
    """Why no save could hold `files`, if so."""
    amounts = (
        (math.ceil(sum(map(len, files.values())) / 2**20), MAX_BUNDLE_BYTES >> 20, "MB"),
        (len(files), MAX_BUNDLE_FILES, "files"),
        (sum(map(len, files)), MAX_NAME_LETTERS, "letters of file names"),
    )
    return [
        Problem(
            scenario.folder.label(scenario.file_name),
            f"with its rules and models it comes to {amount:,} {unit}, and a save holds {limit:,}.",
            fix="Use fewer or smaller models and textures.",
        )
        for amount, limit, unit in amounts
        if amount > limit
    ]


def _is_self_contained(model: bytes) -> bool:
    """Whether it is a .glb that names no other file."""
    header_end = 20 + int.from_bytes(model[12:16], "little")
    return model.startswith(b"glTF") and model.find(b'"uri"', 20, header_end) < 0
