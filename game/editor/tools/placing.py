"""The tools that add entities."""

import math

import numpy as np

from game.content.levels.sculpting import to_line
from game.editor.context import EditorContext
from game.editor.document.draft import START, Draft, new_entities
from game.editor.document.entity_edits import added, removed, with_images
from game.editor.document.entity_index import EntityIndex
from game.editor.scene import entity_instances
from game.editor.tools.terrain import BrushTool
from game.editor.tools.tool import Tool, ToolOverlay
from game.geometry.arrays import Array, Floats
from game.ui.graphics.decals import squares
from game.ui.input.events import Modifiers, PointerDown
from game.ui.input.gestures import Gesture
from game.ui.widgets import theme
from game.view.palette import team_colours

MAX_AT_ONCE = 100


def _new_images(context: EditorContext, points: Floats, facing: Floats | float = 0.0) -> Array:
    """New entities of the chosen kind at `points` and their images, as (images, n)."""
    rules, options = context.document.rules, context.options
    player = 0 if context.chosen_kind.neutral else min(options.player, len(context.draft.players))
    player = max(player, 1) if options.kind == START else player
    entities = new_entities(options.kind, player, points, facing)
    return with_images(entities, context.draft, context.symmetry, rules)


def _added_where_free(context: EditorContext, images: Array) -> Draft:
    """The draft with each entity for which all its images have room."""
    by_entity = images.T.ravel()
    entity_index, entity = (
        EntityIndex(by_entity, context.document.rules),
        np.arange(images.size) // len(images),
    )
    crowded = entity_index.overlaps(entity_index, np.arange(images.size)) & (entity[:, None] > entity)
    free = (
        entity_index.has_room(context.entity_index, context.terrain) & ~crowded.any(axis=1)
        | ~by_entity["present"]
    )
    return added(context.draft, images[:, free.reshape(-1, len(images)).all(axis=1)])


class PlaceTool(Tool):
    """Places one entity, or a line of walls."""

    title, hint = "Place", "Click to place. Drag to turn it, or to lay a line of walls."
    options = ("kind", "player")

    def begin(self, press: PointerDown) -> None:
        self._place(0.0)

    def drag(self, gesture: Gesture) -> None:
        self.follow(gesture)
        context, along = self.context, (self.place - self.start)[:2]
        kind = context.chosen_kind
        if not kind.in_lines or context.options.kind == START:
            self._place(round(context.snapped_turn(math.degrees(math.atan2(along[1], along[0])))) % 360)
            return
        steps = min(round(np.abs(along).max() / kind.footprint), MAX_AT_ONCE)
        stride = along / max(np.abs(along).max(), 1e-9) * kind.footprint
        context.preview(self.title, self.before)
        images = _new_images(context, self.start[:2] + np.arange(steps + 1)[:, None] * stride)
        context.preview(f"Place {context.options.kind}", _added_where_free(context, images))

    def draw_overlay(self, overlay: ToolOverlay) -> None:
        context = self.context
        if overlay.gesture or (place := self.pointed_at(overlay)) is None:
            return
        images = _new_images(context, context.snapped(place, 0.01)[None])
        entity_index = EntityIndex(images[images["present"]], context.document.rules)
        free = entity_index.has_room(context.entity_index, context.terrain)
        ghosts = entity_instances(entity_index, context.terrain, team_colours(context.draft.players))
        ghosts["colour"][~free] = theme.BAD
        overlay.ghosts.append(ghosts)
        colours = np.where(free[:, None], theme.TEXT, theme.BAD)
        overlay.decals.append(squares(entity_index.points, entity_index.extents, colours, 2 * overlay.scale))

    def _place(self, facing: float) -> None:
        images = _new_images(self.context, self.context.snapped(self.start[:2], 0.01)[None], facing)
        self.context.preview(f"Place {self.context.options.kind.lower()}", added(self.before, images))
        self.context.select([len(self.before.entities)])


class ScatterTool(BrushTool):
    """A brush that places entities at random on open ground."""

    title, hint = "Scatter", "Drag to sow them on open ground. Ctrl clears that kind away."
    options = ("radius", "strength", "kind", "player")

    def begin(self, press: PointerDown) -> None:
        self._random = np.random.default_rng(len(self.before.entities))
        self._left_to_place = 1.0
        super().begin(press)

    def stroke(self, starts: Floats, ends: Floats, amount: float, modifiers: Modifiers) -> Draft:
        context, radius, random = self.context, self.context.options.radius, self._random
        if "ctrl" in modifiers:
            x, y = context.entity_index.points.T
            near = [to_line(x, y, *line)[0] <= radius for line in zip(starts, ends, strict=True)]
            return removed(
                context.draft, np.any(near, axis=0) & (context.draft.entities["kind"] == context.options.kind)
            )
        self._left_to_place += amount * radius * (math.pi * radius + math.dist(starts[0], ends[0]))
        count, self._left_to_place = min(int(self._left_to_place), MAX_AT_ONCE), self._left_to_place % 1
        if not count:
            return context.draft
        along, out, turn = random.random((3, count, 1))
        offsets = radius * np.sqrt(out) * np.hstack([np.cos(turn * math.tau), np.sin(turn * math.tau)])
        points = context.snapped(starts[0] + along * (ends[0] - starts[0]) + offsets, 0.01)
        return _added_where_free(
            context, _new_images(context, points, random.integers(24, size=count) * 15.0)
        )
