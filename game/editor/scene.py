"""Builds the scene that the renderer draws for the editor, and paints its labels."""

from functools import lru_cache
from typing import Any

import numpy as np

from game.content.levels.start_forces import Obstacles, start_forces
from game.content.levels.terrain import Terrain
from game.content.problems import Problem
from game.editor.context import EditorContext
from game.editor.document.draft import entity_rows
from game.editor.document.entity_index import EntityIndex
from game.editor.overlays import buildable_tint, passable_tint
from game.editor.tools.tool import ToolOverlay
from game.geometry.arrays import Array, Ints, concatenate_records
from game.render.canvas import Colour
from game.render.scene import DECAL, HIGHLIGHT, INSTANCE, DecalShape, Scene
from game.ui.graphics.decals import rings, segments, squares
from game.ui.widgets import theme
from game.view.environment import Environment
from game.view.joints import joints
from game.view.palette import team_colours
from game.view.posing import pose

LIVE_OVERLAY_CELLS = 256 * 256
"""On larger maps, an overlay catches up at the end of a stroke."""
MAX_RINGS = 500
MAX_LABELS = 100
MAX_PATROLS = 40


def entity_instances(entity_index: EntityIndex, terrain: Terrain, colours: Ints) -> Array:
    """A model instance for each entity that is present. Its id is the entity's row plus 1."""
    rows, entities = entity_index.rows, entity_index.entities
    return pose(
        terrain,
        entity_index.stats,
        rows + 1,
        entity_index.kinds[rows],
        colours.take(entities["player"][rows], axis=0, mode="clip"),
        entity_index.points[rows],
        np.radians(entities["facing"][rows] % 360),
    )


def _start_forces(
    entity_index: EntityIndex, terrain: Terrain, factions: tuple[str | None, ...]
) -> EntityIndex:
    """What a match would put at the start places."""
    entities, rules = entity_index.entities, entity_index.rules
    starts = {int(it["player"]): it["at"] for it in entities[entity_index.shown & entity_index.starts]}
    rows = np.flatnonzero(entity_index.shown & ~entity_index.starts & ~entity_index.unknown)
    resource = entity_index.stats.resource[entity_index.kinds[rows]]
    obstacles = Obstacles(entity_index.points[rows], entity_index.extents[rows], resource)
    seats = [(starts.get(player), faction) for player, faction in enumerate(factions, 1)]
    return EntityIndex(entity_rows(start_forces(seats, rules, terrain, obstacles)), rules)


def _posed(entity_index: EntityIndex, forces: EntityIndex, terrain: Terrain, palette: bytes) -> Array:
    """A start place shows as its forces, and a click on any of them picks it."""
    colours = np.frombuffer(palette, np.uint8).reshape(-1, 4)
    placed, starting = (entity_instances(each, terrain, colours) for each in (entity_index, forces))
    for row in np.flatnonzero(entity_index.shown & entity_index.starts):
        if (own := forces.entities["player"] == entity_index.entities["player"][row]).any():
            starting["id"][own], placed = row + 1, placed[placed["id"] != row + 1]
    return concatenate_records(placed, starting, joints(placed, entity_index.stats))


class EditorSceneBuilder:
    """Makes a `Scene` of the draft for each frame, and caches what costs time on a large map."""

    def __init__(self, context: EditorContext) -> None:
        self._context = context
        self._instances = lru_cache(1)(_posed)
        self._forces, self._settled_terrain = lru_cache(1)(_start_forces), context.terrain
        self._environment = lru_cache(1)(lambda rules, light: Environment(rules))
        """A new one for each light, which then shows at once and doesn't fade in."""
        self._named = lru_cache(1)(
            lambda entity_index: entity_index.rows[
                entity_index.entities["name"][entity_index.rows].astype(bool)
            ]
        )
        self._patrolling = lru_cache(1)(
            lambda entity_index: np.flatnonzero(
                entity_index.shown & entity_index.entities["patrol"].astype(bool)
            )
        )
        self._tint: tuple[object, Array | None] = None, None

    def scene(self, overlay: ToolOverlay, seconds: float) -> Scene:
        context, entity_index = self._context, self._context.entity_index
        colours = team_colours(context.draft.players).tobytes()
        if overlay.gesture is None:
            self._settled_terrain = context.terrain  # Laying out on each frame would slow a brush.
        factions = tuple(player.faction for player in context.draft.players)
        forces = self._forces(entity_index, self._settled_terrain, factions)
        instances = concatenate_records(self._instances(entity_index, forces, context.terrain, colours))
        selection = context.selection
        if len(selection) or overlay.hovered is not None:
            glow = np.zeros(len(entity_index.shown) + 1, np.uint8)
            glow[selection + 1] = 110
            hovered = instances["id"] == (-1 if overlay.hovered is None else overlay.hovered + 1)
            instances["state"][:, HIGHLIGHT] = np.where(hovered, 200, glow[instances["id"]])
        decals = [
            *self._axes(),
            *self._ranges(),
            *self._regions(overlay),
            *self._selected(overlay),
            *overlay.decals,
        ]
        scene = Scene(
            overlay.lens,
            context.terrain,
            instances,
            ghosts=np.concatenate([np.zeros(0, INSTANCE), *overlay.ghosts]),
            decals=np.concatenate([np.zeros(0, DECAL), *decals]),
            tint=self._overlay(mid_stroke=overlay.gesture is not None),
            grid=context.options.grid,
            seconds=seconds,
        )
        lit = np.ones(len(instances), bool)
        return self._environment(entity_index.rules, context.draft.light).apply(
            scene, context.draft.biome, context.draft.light, lit
        )

    def annotate(self, overlay: ToolOverlay, problems: list[Problem]) -> None:
        context, canvas, scale = self._context, overlay.canvas, overlay.scale
        named, regions = self._named(context.entity_index), [each for each in context.draft.regions if each]
        for index, (x, y) in self._in_view(overlay, context.entity_index.points[named]):
            overlay.label(context.draft.entities["name"][named[index]], x, y + 34 * scale, theme.TEXT)
        starts = list(context.draft.start_rows.items())
        for index, (x, y) in self._in_view(overlay, context.entity_index.points[[row for _, row in starts]]):
            overlay.label(f"Start {starts[index][0]}", x, y - 16 * scale, theme.ACCENT)
        unknown = np.flatnonzero(context.entity_index.unknown & context.entity_index.shown)
        for index, (x, y) in self._in_view(overlay, context.entity_index.points[unknown]):
            overlay.label(f"{context.draft.entities['kind'][unknown[index]]}?", x, y - 16 * scale, theme.BAD)
        for index, (x, y) in self._in_view(overlay, [region.at for region in regions]):
            overlay.label(regions[index].name, x, y, theme.WARNING)
        self._paint_patrols(overlay)
        placed = [problem for problem in problems if problem.at]
        for index, (x, y) in self._in_view(overlay, [problem.at for problem in placed]):
            canvas.circle((x, y + 16 * scale), 9 * scale, theme.DARK)
            canvas.circle((x, y + 16 * scale), 7.5 * scale, severity_colour(placed[index]))
            canvas.text("!", x, y + 16 * scale, 12 * scale, theme.DARK, bold=True, align="centre")

    def _paint_patrols(self, overlay: ToolOverlay) -> None:
        """Each is a round trip from where the unit stands."""
        context, entity_index = self._context, self._context.entity_index
        rows = self._patrolling(entity_index)
        chosen = np.isin(rows, context.selection)
        for index in np.argsort(~chosen, kind="stable")[:MAX_PATROLS]:
            home, stops = entity_index.points[rows[index]], entity_index.entities["patrol"][rows[index]].stops
            pixels, depths = overlay.lens.project(context.on_ground([home, *stops, home]))
            for leg in np.flatnonzero((depths[:-1] > 0) & (depths[1:] > 0)):
                overlay.arrow(
                    pixels[leg], pixels[leg + 1], theme.faded(theme.GOOD, 1 if chosen[index] else 0.4)
                )

    def _in_view(self, overlay: ToolOverlay, points: Any) -> list[tuple[int, list[float]]]:
        pixels, depth = overlay.lens.project(self._context.on_ground(points))
        seen = np.flatnonzero(overlay.lens.on_screen(pixels, depth))[:MAX_LABELS]
        return list(zip(seen.tolist(), pixels[seen].tolist(), strict=True))

    def _overlay(self, mid_stroke: bool) -> Array | None:
        context, options = self._context, self._context.options
        kind = context.document.rules.kinds.get(options.passing_kind)
        key = (options.overlay, kind, context.terrain, context.entity_index)
        if key != self._tint[0] and not (mid_stroke and context.terrain.surfaces.size > LIVE_OVERLAY_CELLS):
            tint = None
            if options.overlay == "passable" and kind:
                tint = passable_tint(context.terrain, context.entity_index, kind)
            elif options.overlay == "buildable":
                tint = buildable_tint(context.terrain, context.entity_index)
            self._tint = key, tint
        return self._tint[1]

    def _axes(self) -> list[Array]:
        """Each mirror's line, and the centre of a turn."""
        symmetry, colour = self._context.symmetry, theme.faded(theme.WARNING, 0.7)
        centre, width = np.divide([symmetry.size], 2), self._context.camera.span / 900
        decals = [rings(centre, 8 * width, colour, 2)] if len(symmetry) > 1 else []
        for matrix in symmetry.matrices[np.linalg.det(symmetry.matrices) < 0]:
            line = np.sign((matrix + np.identity(2)) @ (2, 1)) * centre
            decals.append(segments(centre - line, centre + line, width, colour))
        return decals

    def _ranges(self) -> list[Array]:
        """The reach of weapons, and the sight of what is selected."""
        context, entity_index = self._context, self._context.entity_index
        if not context.options.ranges:
            return []
        reaches = [sorted({it.range for it in kind.arsenal}) for kind in entity_index.rules.kinds.values()]
        counts = np.array([len(each) for each in reaches])[entity_index.kinds] * ~entity_index.starts
        armed = self._nearest(entity_index.rows[counts[entity_index.rows] > 0])
        radii = np.array([reach for kind in entity_index.kinds[armed] for reach in reaches[kind]], float)
        armed = armed.repeat(counts[armed])
        seeing = self._nearest(
            context.selection[entity_index.stats.sight[entity_index.kinds[context.selection]] > 0]
        )
        colours = team_colours(context.draft.players).take(
            entity_index.entities["player"][armed], axis=0, mode="clip"
        )
        return [
            rings(entity_index.points[armed], radii, colours, 2),
            rings(
                entity_index.points[seeing],
                entity_index.stats.sight[entity_index.kinds[seeing]],
                theme.TEXT,
                1,
            ),
        ]

    def _regions(self, overlay: ToolOverlay) -> list[Array]:
        regions = [each for each in self._context.draft.regions if each]
        edges = squares(
            np.reshape([each.at for each in regions], (-1, 2)), 1, theme.WARNING, 2.5 * overlay.scale
        )
        edges["half_size"] = np.reshape([each.size for each in regions], (-1, 2)) / 2
        chosen = edges[[each is self._context.region for each in regions]].copy()
        chosen["outline"], chosen["colour"] = 0, theme.faded(theme.WARNING, 0.2)
        return [chosen, edges]

    def _selected(self, overlay: ToolOverlay) -> list[Array]:
        context, entity_index, decals = self._context, self._context.entity_index, []
        chosen = self._nearest(context.selection)
        twins = entity_index.twins(chosen, context.symmetry)[1:]
        for rows, colour in ((twins[twins >= 0], theme.WARNING), (chosen, theme.ACCENT)):
            decals.append(
                squares(
                    entity_index.points[rows], entity_index.extents[rows] + 0.3, colour, 2 * overlay.scale
                )
            )
            decals[-1]["shape"][entity_index.mobile[rows]] = DecalShape.ELLIPSE
        return decals

    def _nearest(self, rows: Ints) -> Ints:
        """As many as may have rings, from the middle of the view outwards."""
        if len(rows) <= MAX_RINGS:
            return rows
        distances = np.hypot(*(self._context.entity_index.points[rows] - self._context.camera.target[:2]).T)
        return rows[np.argpartition(distances, MAX_RINGS)[:MAX_RINGS]]


def severity_colour(problem: Problem) -> Colour:
    return theme.BAD if problem.severity == "error" else theme.WARNING
