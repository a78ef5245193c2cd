"""Puts a generated map into a draft."""

from dataclasses import replace

import numpy as np

from game.content.generator.generate import GeneratorSettings, generate_map
from game.content.generator.terrain import MAX_HEIGHT
from game.content.levels.terrain import Terrain
from game.content.rules.ruleset import Rules
from game.editor.document.draft import Draft, entity_rows, start_rows
from game.editor.document.entity_edits import added, removed
from game.editor.document.map_edits import stretched, with_players


def generated(draft: Draft, settings: GeneratorSettings, rules: Rules) -> Draft:
    """`draft` with new ground, start places, entities and opening view."""
    land = Terrain(draft.heights, draft.surfaces, draft.water_level) if settings.keep_land else None
    made = generate_map(settings, rules, draft.biome, land)
    if made.terrain.size != draft.size:
        draft = stretched(draft, made.terrain.size, rules)
    draft = replace(
        with_players(removed(draft, draft.entities["present"]), len(made.starts)),
        heights=made.terrain.heights,
        surfaces=made.terrain.surfaces,
        water_level=made.terrain.water_level,
        max_height=draft.max_height if land else MAX_HEIGHT,
        victory="hq",
        view=made.view,
    )
    return added(draft, np.concatenate([start_rows(made.starts), entity_rows(made.entities)]))
