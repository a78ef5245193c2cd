"""The tools that add entities."""

import math

import numpy as np

from game.editor.brushes import to_line
from game.editor.draft import Draft, new_entities
from game.editor.entity_edits import added, removed, with_images
from game.editor.roster import Roster
from game.editor.stage import posed
from game.editor.tools.terrain import Brush
from game.editor.tools.tool import Marks, Tool
from game.editor.workbench import Workbench
from game.geometry.arrays import Array, Floats
from game.ui.graphics.decals import squares
from game.ui.input.events import Modifiers, PointerDown
from game.ui.input.gestures import Gesture
from game.ui.widgets import theme

MAX_AT_ONCE = 100


def _newcomers(bench: Workbench, points: Floats, facing: Floats | float = 0.0) -> Array:
    """(images, n) of the chosen kind."""
    rules, options = bench.document.rules, bench.options
    player = 0 if rules.kinds[options.kind].neutral else min(options.player, len(bench.draft.players))
    entities = new_entities(options.kind, player, points, facing)
    return with_images(entities, bench.draft, bench.symmetry, rules)


def _added_where_free(bench: Workbench, images: Array) -> Draft:
    """Each entity comes with all its images, or not at all."""
    by_entity = images.T.ravel()
    roster, entity = Roster(by_entity, bench.document.rules), np.arange(images.size) // len(images)
    crowded = roster.overlaps(roster, np.arange(images.size)) & (entity[:, None] > entity)
    free = roster.has_room(bench.roster, bench.terrain) & ~crowded.any(axis=1) | ~by_entity["present"]
    return added(bench.draft, images[:, free.reshape(-1, len(images)).all(axis=1)])


class Place(Tool):
    title, hint = "Place", "Click to place. Drag to turn it, or to lay a line of walls."
    options = ("kind", "player")

    def begin(self, press: PointerDown) -> None:
        self._place(0.0)

    def drag(self, gesture: Gesture) -> None:
        self.follow(gesture)
        bench, along = self.bench, (self.place - self.start)[:2]
        kind = bench.document.rules.kinds[bench.options.kind]
        if not kind.in_lines:
            self._place(round(bench.snapped_turn(math.degrees(math.atan2(along[1], along[0])))) % 360)
            return
        steps = min(round(np.abs(along).max() / kind.footprint), MAX_AT_ONCE)
        stride = along / max(np.abs(along).max(), 1e-9) * kind.footprint
        bench.preview(self.title, self.before)
        images = _newcomers(bench, self.start[:2] + np.arange(steps + 1)[:, None] * stride)
        bench.preview(f"Place {bench.options.kind}", _added_where_free(bench, images))

    def mark(self, marks: Marks) -> None:
        bench = self.bench
        if marks.gesture or (place := self.pointed_at(marks)) is None:
            return
        images = _newcomers(bench, bench.snapped(place, 0.01)[None])
        roster = Roster(images[images["present"]], bench.document.rules)
        free = roster.has_room(bench.roster, bench.terrain)
        ghosts = posed(roster, bench.terrain)
        ghosts["colour"][~free] = theme.BAD
        marks.ghosts.append(ghosts)
        colours = np.where(free[:, None], theme.TEXT, theme.BAD)
        marks.decals.append(squares(roster.points, roster.extents, colours, 2 * marks.scale))

    def _place(self, facing: float) -> None:
        images = _newcomers(self.bench, self.bench.snapped(self.start[:2], 0.01)[None], facing)
        self.bench.preview(f"Place {self.bench.options.kind}", added(self.before, images))
        self.bench.select([len(self.before.entities)])


class Scatter(Brush):
    title, hint = "Scatter", "Drag to sow them on open ground. Ctrl clears that kind away."
    options = ("radius", "strength", "kind", "player")

    def begin(self, press: PointerDown) -> None:
        self._random = np.random.default_rng(len(self.before.entities))
        self._owed = 1.0
        super().begin(press)

    def stroke(self, starts: Floats, ends: Floats, effort: float, modifiers: Modifiers) -> Draft:
        bench, radius, random = self.bench, self.bench.options.radius, self._random
        if "ctrl" in modifiers:
            x, y = bench.roster.points.T
            near = [to_line(x, y, *line)[0] <= radius for line in zip(starts, ends, strict=True)]
            return removed(
                bench.draft, np.any(near, axis=0) & (bench.draft.entities["kind"] == bench.options.kind)
            )
        self._owed += effort * radius * (math.pi * radius + math.dist(starts[0], ends[0]))
        count, self._owed = min(int(self._owed), MAX_AT_ONCE), self._owed % 1
        if not count:
            return bench.draft
        along, out, turn = random.random((3, count, 1))
        offsets = radius * np.sqrt(out) * np.hstack([np.cos(turn * math.tau), np.sin(turn * math.tau)])
        points = bench.snapped(starts[0] + along * (ends[0] - starts[0]) + offsets, 0.01)
        return _added_where_free(bench, _newcomers(bench, points, random.integers(24, size=count) * 15.0))
