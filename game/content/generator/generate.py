"""The generator's settings, and the map that they make."""

from dataclasses import dataclass

import numpy as np

from game.content.generator.entities import EntityPlacer, native_kinds, woods
from game.content.generator.plan import make_plan
from game.content.generator.terrain import make_terrain
from game.content.levels.level import OpeningView, Placement
from game.content.levels.symmetry import Symmetry
from game.content.levels.terrain import Terrain
from game.content.problems import UserError
from game.content.rules.ruleset import Rules
from game.geometry.arrays import Size

MIN_SIDES = {2: 64, 4: 64, 6: 160, 8: 192}
"""In cells, by the number of players."""
MAX_SEED = 99_999


@dataclass(frozen=True)
class GeneratorSettings:
    seed: int = 1
    size: Size = (128, 128)
    symmetry: str = "Half turn"
    """It has a player for each image."""
    hills: float = 0.5
    lakes: float = 0.5
    woods: float = 0.5
    keep_land: bool = False
    """Whether the map's own heights, water level and size stay, in place of `hills`, `lakes` and `size`."""


@dataclass(frozen=True, eq=False)
class GeneratedMap:
    terrain: Terrain
    starts: list[list[float] | None]
    """One for each player. With rules that have no factions they are None, and bases are among `entities`."""
    entities: list[Placement]
    view: OpeningView


def generate_map(
    settings: GeneratorSettings, rules: Rules, biome: str, land: Terrain | None = None
) -> GeneratedMap:
    """The same settings always give the same map. Given `land`, it is cut into that."""
    symmetry = Symmetry(settings.symmetry, (land or settings).size)
    random = np.random.default_rng(settings.seed)
    if min(symmetry.size) < (least := MIN_SIDES[len(symmetry)]):
        raise UserError(f"A generated map for {len(symmetry)} is at least {least} cells each way.")
    symmetry.require_fit()
    plan = make_plan(symmetry, random)
    ground = make_terrain(plan, settings.hills, settings.lakes, random, land)
    placer = EntityPlacer(plan, rules)
    placer.add_fields()
    placer.add_neutral_buildings(native_kinds(rules, "building", biome))
    props = native_kinds(rules, "prop", biome) or native_kinds(rules, "prop", None)
    for kind, at, facing in woods(plan, ground, settings.woods, props, random):
        placer.add(kind, at, facing)
    starts = placer.add_starts(ground.terrain)
    view = OpeningView(target=plan.sites[0].tolist(), span=21)
    return GeneratedMap(ground.terrain, starts, placer.entities, view)
