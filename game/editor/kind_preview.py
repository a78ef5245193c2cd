"""Shows one kind by itself, turning on level ground, with its size and the reach of its weapons."""

from functools import lru_cache

import numpy as np

from game.content.files.documents import fold_name
from game.content.levels.terrain import Terrain
from game.content.rules.kinds import Kind
from game.editor.context import EditorContext
from game.editor.document.field_types import fields_of
from game.render.scene import Scene
from game.sim.state.stats import stats_for
from game.ui.graphics.decals import rings, squares
from game.ui.widgets import theme
from game.view.camera import Camera
from game.view.environment import Environment
from game.view.palette import team_colour
from game.view.posing import pose

SIDE = 64
DEGREES_A_SECOND = 25


class KindPreview:
    def __init__(self, context: EditorContext) -> None:
        self._context = context
        self._ground = Terrain(
            np.ones((SIDE + 1, SIDE + 1), np.float32), np.zeros((SIDE, SIDE), np.uint8), None
        )
        self.camera = Camera(self._ground, context.camera.size)
        self._environment = lru_cache(1)(Environment)
        self._framed: object = None

    @property
    def name(self) -> str | None:
        """Of the kind that shows in place of the map, if one does."""
        options, document = self._context.options, self._context.document
        kinds = list(document.history.committed.kinds) if options.table[0] == "kinds" else []
        names = map(fold_name, kinds[options.table[1] :][:1]) if options.page == "rules" else ()
        return next((name for name in names if name in document.rules.kinds), None)

    def scene(self, name: str, seconds: float) -> Scene:
        context, rules = self._context, self._context.document.rules
        settled, index, middle = rules.kinds[name], rules.index(name), np.full((1, 2), SIDE / 2)
        kind = self._as_typed(settled)
        self.camera.size = context.camera.size
        if self._framed != (framed := (context.options.table, settled.extent)):
            self._framed = framed
            self.camera.look(target=middle[0], span=7 * settled.extent + 2 + 7 * settled.flies)
        heading = np.radians(seconds * DEGREES_A_SECOND * kind.mobile + kind.model_turn - settled.model_turn)
        colour = team_colour(context.draft.players, 0 if kind.neutral else 1)
        instances = pose(self._ground, stats_for(rules), [0], np.array([index]), colour, middle, [heading])
        instances["stretch"] = kind.model_scale * kind.extent / (settled.model_scale * settled.extent) - 1
        decals = [
            (rings if kind.mobile else squares)(middle, kind.extent, theme.ACCENT, 2),
            *(rings(middle, weapon.range, theme.BAD, 2) for weapon in kind.arsenal),
        ]
        scene = Scene(
            self.camera.lens,
            self._ground,
            instances,
            decals=np.concatenate(decals),
            grid=True,
            seconds=seconds,
        )
        return self._environment(rules).apply(scene, context.draft.biome, "noon", np.ones(1, bool))

    def _as_typed(self, settled: Kind) -> Kind:
        """Its size follows a drag at once. The model is made anew only when the drag ends."""
        table = self._context.draft.value_at(self._context.table or ("kinds", "")) or {}
        sizes = {}
        for key in table.keys() & {"model_scale", "model_turn", "radius", "footprint"}:
            field = fields_of(Kind)[key].type
            if field.fits(table[key]) and field.limits[0] <= table[key] <= field.limits[1]:
                sizes[key] = table[key]
        return settled.model_copy(update=sizes)
