"""The generator's settings, and the map that they make."""

from dataclasses import dataclass, replace

import numpy as np

from game.content.levels.level import OpeningView
from game.content.levels.terrain import Terrain
from game.content.problems import UserError
from game.content.rules.ruleset import Rules
from game.editor.document.draft import Draft
from game.editor.document.entity_edits import added, removed, with_images
from game.editor.document.map_edits import with_players
from game.editor.document.symmetry import Symmetry
from game.editor.tools.generator.entities import bases_and_resources, native_props, woods
from game.editor.tools.generator.plan import make_plan
from game.editor.tools.generator.terrain import MAX_HEIGHT, make_terrain
from game.geometry.arrays import Size

MIN_SIDE = 64


@dataclass(frozen=True)
class GeneratorSettings:
    """The choices on the Generate tab."""

    seed: int = 1
    size: Size = (128, 128)
    symmetry: str = "Half turn"
    """It has a player for each image."""
    hills: float = 0.5
    lakes: float = 0.5
    woods: float = 0.5
    keep_land: bool = False
    """Whether the map's own heights, water level and size stay, in place of `hills`, `lakes` and `size`."""


def generated(draft: Draft, settings: GeneratorSettings, rules: Rules) -> Draft:
    """`draft` with new ground, entities and opening view. The same settings always give the same map."""
    land = Terrain(draft.heights, draft.surfaces, draft.water_level) if settings.keep_land else None
    symmetry, random = (
        Symmetry(settings.symmetry, (land or settings).size),
        np.random.default_rng(settings.seed),
    )
    if min(symmetry.size) < MIN_SIDE:
        raise UserError(f"A generated map is at least {MIN_SIDE} cells each way.")
    symmetry.require_fit()
    plan = make_plan(symmetry, random)
    ground = make_terrain(plan, settings.hills, settings.lakes, random, land)
    draft = replace(
        with_players(removed(draft, draft.entities["present"]), len(symmetry)),
        heights=ground.terrain.heights,
        surfaces=ground.terrain.surfaces,
        water_level=ground.terrain.water_level,
        max_height=draft.max_height if land else MAX_HEIGHT,
        victory="hq",
        view=OpeningView(target=plan.sites[0].tolist(), span=21),
    )
    scenery = woods(plan, ground, settings.woods, native_props(rules, draft.biome), random)
    for entities in (bases_and_resources(plan, rules), scenery):
        draft = added(draft, with_images(entities, draft, symmetry, rules))
    return draft
