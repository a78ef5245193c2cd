"""What a match in a window needs that helper processes can make ahead: kernels, and the stock meshes.

A helper has no display, so nothing that is imported here may import GL.
"""

import game.match.match  # noqa: F401 (for the simulation's kernels)
from game.compiled import prepare_entry_kernels
from game.compiled.helpers import offer_jobs
from game.content.files.sources import STOCK_ASSETS, Folder
from game.content.models.kind_meshes import read_mesh
from game.content.rules.reading import read_rules
from game.geometry import frustum, heightfield
from game.render import light_splats, wind
from game.render.models import culling
from game.render.passes import decal_tiles, occlusion
from game.render.terrain import chunks, painting, scenery
from game.ui.hud import minimap_dots
from game.view import animation, particles, posing, scene_builder

# The dearest come first, so that processes which share the work finish together.
_MODULES = [
    each.__name__
    for each in (
        *(painting, scenery, decal_tiles, particles, animation, culling, chunks, scene_builder),
        *(posing, occlusion, light_splats, minimap_dots, wind, frustum, heightfield),
    )
]
VIEW_JOBS = (f"{__name__}:bake_stock_meshes", *_MODULES)
"""For `offer_jobs`."""


def prepare_kernels() -> None:
    offer_jobs(*VIEW_JOBS, last=True)
    prepare_entry_kernels()


def bake_stock_meshes() -> None:
    """Last first, to meet a game that is baking them too."""
    rules, _ = read_rules(stock := Folder(STOCK_ASSETS), stock)
    for name, kind in reversed(list(rules.kinds.items())):
        read_mesh(kind, rules.model_sources[name])
