"""A generated map as a level in memory, for the skirmish set-up."""

import math
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from game.content.files.documents import Spec
from game.content.files.sources import MemorySource
from game.content.files.toml_writing import table_text
from game.content.generator.generate import MAX_SEED, GeneratorSettings, generate_map
from game.content.generator.terrain import MAX_HEIGHT
from game.content.levels.level import BiomeName
from game.content.levels.terrain_images import heightmap_png, surfaces_png
from game.content.rules.ruleset import Rules

FILE_NAME = "random.toml"
CREDITS = 400
MapSize = Literal["small", "medium", "large"]
CELLS_A_PLAYER: dict[MapSize, int] = {"small": 5000, "medium": 8000, "large": 12_000}
SYMMETRIES_BY_PLAYERS = {
    2: ("Half turn", "Half turn", "Mirror diagonal"),
    4: ("Quarter turn", "Quarter turn", "Mirror both ways"),
    6: ("Sixth turn",),
    8: ("Mirror eight ways",),
}


class RandomMap(Spec):
    """The same choices always give the same map."""

    players: Literal[2, 4, 6, 8] = 2
    size: MapSize = "medium"
    biome: BiomeName = "grassland"
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)] = 1

    def files(self, rules: Rules) -> MemorySource:
        """The level's are `FILE_NAME` and its images. Raises `UserError` if the rules can't fill a map."""
        random, side = np.random.default_rng(self.seed), self._side()
        symmetry = str(random.choice(SYMMETRIES_BY_PLAYERS[self.players]))
        hills, lakes, woods = random.uniform(0.3, 0.75, 3).tolist()
        settings = GeneratorSettings(self.seed, (side, side), symmetry, hills, lakes, woods)
        made = generate_map(settings, rules, self.biome)
        header = {
            "format": 1,
            "name": f"Random {self.seed}",
            "description": "New land from every seed, and the same for every player.",
            "fog": True,
            "victory": "hq",
            "biome": self.biome,
        }
        terrain = {
            "size": [side, side],
            "heightmap": "heights.png",
            "surfaces": "surfaces.png",
            "max_height": MAX_HEIGHT,
            "water_level": made.terrain.water_level,
        }
        players = (
            {"control": "normal" if index else "human", "credits": CREDITS, "start": start}
            for index, start in enumerate(made.starts)
        )
        tables = [
            table_text("", header),
            table_text("[terrain]", terrain),
            table_text("[view]", made.view.model_dump()),
            *(table_text("[[players]]", player) for player in players),
            *(table_text("[[entities]]", each.model_dump(exclude_defaults=True)) for each in made.entities),
        ]
        return MemorySource(
            {
                FILE_NAME: "".join(tables).encode(),
                "heights.png": heightmap_png(made.terrain.heights / MAX_HEIGHT),
                "surfaces.png": surfaces_png(made.terrain.surfaces),
            }
        )

    def _side(self) -> int:
        # A sixfold map is a disc, and has no use of its corners.
        cells = self.players * CELLS_A_PLAYER[self.size] * (1.15 if self.players == 6 else 1)
        return 16 * round(math.sqrt(cells) / 16)
