"""Makes the editor's picture of the level. What costs time on a large map is kept until it changes."""

from functools import lru_cache
from typing import Any

import numpy as np

from game.content.problems import Problem
from game.content.terrain import Terrain
from game.editor.overlays import buildable_tint, passable_tint
from game.editor.roster import Roster
from game.editor.tools.tool import Marks
from game.editor.workbench import Workbench
from game.geometry.arrays import Array, Ints
from game.render.canvas import Colour, Rect
from game.render.fonts import shape
from game.render.scene import DECAL, HIGHLIGHT, INSTANCE, DecalShape, Scene
from game.ui.graphics.decals import rings, segments, squares
from game.ui.widgets import theme
from game.view.palette import TEAM_COLOURS
from game.view.posing import concatenate_instances, joints, pose

LIVE_OVERLAY_CELLS = 256 * 256
"""On larger maps, an overlay catches up at the end of a stroke."""
MAX_RINGS = 500
MAX_LABELS = 100


def posed(roster: Roster, terrain: Terrain) -> Array:
    """An instance for each of the roster's `rows`, whose id is the row plus 1."""
    rows, entities = roster.rows, roster.entities
    players, headings = entities["player"][rows], np.radians(entities["facing"][rows] % 360)
    return pose(terrain, roster.stats, rows + 1, roster.kinds[rows], players, roster.points[rows], headings)


def _standing(roster: Roster, terrain: Terrain) -> Array:
    instances = posed(roster, terrain)
    return concatenate_instances(instances, joints(instances, roster.stats))


class Stage:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._instances = lru_cache(1)(_standing)
        self._named = lru_cache(1)(
            lambda roster: roster.rows[roster.entities["name"][roster.rows].astype(bool)]
        )
        self._tint: tuple[object, Array | None] = None, None

    def scene(self, marks: Marks, seconds: float) -> Scene:
        bench, roster = self._bench, self._bench.roster
        instances = self._instances(roster, bench.terrain)
        selection = bench.selection
        if len(selection) or marks.hovered is not None:
            glow = np.zeros(len(roster.shown) + 1, np.uint8)
            glow[selection + 1] = 110
            instances = concatenate_instances(instances)
            hovered = instances["id"] == (-1 if marks.hovered is None else marks.hovered + 1)
            instances["state"][:, HIGHLIGHT] = np.where(hovered, 200, glow[instances["id"]])
        decals = [
            *self._axes(),
            *self._ranges(),
            *self._regions(marks),
            *self._selected(marks),
            *marks.decals,
        ]
        return Scene(
            marks.lens,
            bench.terrain,
            instances,
            ghosts=np.concatenate([np.zeros(0, INSTANCE), *marks.ghosts]),
            decals=np.concatenate([np.zeros(0, DECAL), *decals]),
            tint=self._overlay(mid_stroke=marks.gesture is not None),
            grid=bench.options.grid,
            seconds=seconds,
        )

    def paint_labels(self, marks: Marks, problems: list[Problem]) -> None:
        bench, canvas, scale = self._bench, marks.canvas, marks.scale
        named, regions = self._named(bench.roster), [each for each in bench.draft.regions if each]
        for index, (x, y) in self._in_view(marks, bench.roster.points[named]):
            _tag(marks, bench.draft.entities["name"][named[index]], x, y + 34 * scale, theme.TEXT)
        unknown = np.flatnonzero(bench.roster.unknown & bench.roster.shown)
        for index, (x, y) in self._in_view(marks, bench.roster.points[unknown]):
            _tag(marks, f"{bench.draft.entities['kind'][unknown[index]]}?", x, y - 16 * scale, theme.BAD)
        for index, (x, y) in self._in_view(marks, [region.at for region in regions]):
            _tag(marks, regions[index].name, x, y, theme.WARNING)
        placed = [problem for problem in problems if problem.at]
        for index, (x, y) in self._in_view(marks, [problem.at for problem in placed]):
            canvas.circle((x, y + 16 * scale), 9 * scale, theme.DARK)
            canvas.circle((x, y + 16 * scale), 7.5 * scale, severity_colour(placed[index]))
            canvas.text("!", x, y + 16 * scale, 12 * scale, theme.DARK, bold=True, align="centre")

    def _in_view(self, marks: Marks, points: Any) -> list[tuple[int, list[float]]]:
        pixels, depth = marks.lens.project(self._bench.on_ground(points))
        seen = np.flatnonzero(marks.lens.on_screen(pixels, depth))[:MAX_LABELS]
        return list(zip(seen.tolist(), pixels[seen].tolist(), strict=True))

    def _overlay(self, mid_stroke: bool) -> Array | None:
        bench, options = self._bench, self._bench.options
        kind = bench.document.rules.kinds.get(options.passing_kind)
        key = (options.overlay, kind, bench.terrain, bench.roster)
        if key != self._tint[0] and not (mid_stroke and bench.terrain.surfaces.size > LIVE_OVERLAY_CELLS):
            tint = None
            if options.overlay == "passable" and kind:
                tint = passable_tint(bench.terrain, bench.roster, kind.radius)
            elif options.overlay == "buildable":
                tint = buildable_tint(bench.terrain, bench.roster)
            self._tint = key, tint
        return self._tint[1]

    def _axes(self) -> list[Array]:
        """Each mirror's line, and the centre of a turn."""
        symmetry, colour = self._bench.symmetry, theme.faded(theme.WARNING, 0.7)
        centre, width = np.divide([symmetry.size], 2), self._bench.camera.span / 900
        decals = [rings(centre, 8 * width, colour, 2)] if len(symmetry) > 1 else []
        for matrix in symmetry.matrices[np.linalg.det(symmetry.matrices) < 0]:
            line = np.sign((matrix + np.identity(2)) @ (2, 1)) * centre
            decals.append(segments(centre - line, centre + line, width, colour))
        return decals

    def _ranges(self) -> list[Array]:
        """The reach of weapons, and the sight of what is selected."""
        bench, roster = self._bench, self._bench.roster
        if not bench.options.ranges:
            return []
        reach = np.array([each.weapon.range if each.weapon else 0 for each in roster.rules.kinds.values()])
        armed = self._nearest(roster.rows[reach[roster.kinds[roster.rows]] > 0])
        seeing = self._nearest(bench.selection[roster.stats.sight[roster.kinds[bench.selection]] > 0])
        colours = TEAM_COLOURS[roster.entities["player"][armed]]
        return [
            rings(roster.points[armed], reach[roster.kinds[armed]], colours, 2),
            rings(roster.points[seeing], roster.stats.sight[roster.kinds[seeing]], theme.TEXT, 1),
        ]

    def _regions(self, marks: Marks) -> list[Array]:
        regions = [each for each in self._bench.draft.regions if each]
        edges = squares(
            np.reshape([each.at for each in regions], (-1, 2)), 1, theme.WARNING, 2.5 * marks.scale
        )
        edges["half_size"] = np.reshape([each.size for each in regions], (-1, 2)) / 2
        chosen = edges[[each is self._bench.region for each in regions]].copy()
        chosen["outline"], chosen["colour"] = 0, theme.faded(theme.WARNING, 0.2)
        return [chosen, edges]

    def _selected(self, marks: Marks) -> list[Array]:
        bench, roster, decals = self._bench, self._bench.roster, []
        chosen = self._nearest(bench.selection)
        twins = roster.twins(chosen, bench.symmetry)[1:]
        for rows, colour in ((twins[twins >= 0], theme.WARNING), (chosen, theme.ACCENT)):
            decals.append(squares(roster.points[rows], roster.extents[rows] + 0.3, colour, 2 * marks.scale))
            decals[-1]["shape"][roster.mobile[rows]] = DecalShape.ELLIPSE
        return decals

    def _nearest(self, rows: Ints) -> Ints:
        """As many as may have rings, from the middle of the view outwards."""
        if len(rows) <= MAX_RINGS:
            return rows
        distances = np.hypot(*(self._bench.roster.points[rows] - self._bench.camera.target[:2]).T)
        return rows[np.argpartition(distances, MAX_RINGS)[:MAX_RINGS]]


def severity_colour(problem: Problem) -> Colour:
    return theme.BAD if problem.severity == "error" else theme.WARNING


def _tag(marks: Marks, text: str, x: float, y: float, colour: Colour) -> None:
    text, pixels = text[:40], 12 * marks.scale
    half = shape(text, round(pixels)).width / 2 + pixels / 2
    marks.canvas.box(Rect(x - half, y - 0.8 * pixels, 2 * half, 1.6 * pixels), theme.PANEL, pixels / 3)
    marks.canvas.text(text, x, y, pixels, colour, align="centre")
