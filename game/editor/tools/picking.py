"""Fills a form's field from the map: with an entity, a region or a point."""

import numpy as np

from game.content.levels.symmetry import DECIMALS, Symmetry
from game.editor.context import EditorContext
from game.editor.document.draft import Draft
from game.editor.document.map_edits import with_new_regions
from game.editor.document.references import names_in, with_entity_name
from game.editor.document.trees import free_name
from game.editor.tools.regions import FINEST, region_at
from game.editor.tools.tool import Tool, ToolOverlay
from game.geometry.arrays import Point
from game.render.passes.picking import Hit
from game.ui.graphics.decals import rings
from game.ui.input.gestures import Gesture
from game.ui.widgets import theme

HINTS = {
    "entity": "Click an entity.",
    "region": "Click a region, or drag out a new one.",
    "place": "Click an entity, a region or open ground; Ctrl takes the point itself. A drag makes a region.",
    "point": "Click a point.",
}


class PickTool(Tool):
    """Answers the context's `FieldPick`. An entity that has no name is given a hidden one."""

    title = "Pick"

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._row: int | None = None

    @property
    def sort(self) -> str:
        return self.context.pick.sort if self.context.pick else "point"

    def describe(self) -> str:
        if self.context.pick and self.context.pick.repeats:
            return "Click each stop in turn. A right click ends the route."
        return f"{HINTS[self.sort]} A right click cancels."

    def press(self, gesture: Gesture, hit: Hit) -> bool:
        self._row = self._entity_under(hit)
        return super().press(gesture, hit)

    def drag(self, gesture: Gesture) -> None:
        self.follow(gesture)
        if self.sort in ("region", "place"):
            start, place = (self.context.snapped(each[:2], FINEST) for each in (self.start, self.place))
            once = Symmetry("None", self.before.size)
            drawn = (
                self.before if (start == place).any() else with_new_regions(self.before, start, place, once)
            )
            self.context.preview("Pick", drawn)

    def release(self, gesture: Gesture) -> None:
        context, request = self.context, self.context.pick
        if request is None:
            return
        draft, value = self._picked("ctrl" in gesture.press.modifiers)
        if value is None:
            context.show_message(f"There is no {request.sort} there. {self.describe()}", bad=True)
            return
        context.preview(f"Pick {request.sort}", request.give(draft, value))
        context.pick, context.message_seconds = request if request.repeats else None, 0

    def draw_overlay(self, overlay: ToolOverlay) -> None:
        if overlay.gesture or (place := self.pointed_at(overlay)) is None or not overlay.pointer:
            return
        overlay.hovered, region = self._entity_under(overlay.cursor), self._region_name(place)
        if overlay.hovered is not None:
            entity = self.context.draft.entities[overlay.hovered]
            text = entity["name"] or f"this {entity['kind']}"
        elif region:
            text = region
        elif self.sort in ("place", "point"):
            point = self.context.snapped(place, FINEST)
            overlay.decals.append(rings(point, self.context.camera.span / 60, theme.ACCENT, 3))
            text = "{:g}, {:g}".format(*point)
        else:
            text = HINTS[self.sort]
        overlay.label(text, overlay.pointer[0], overlay.pointer[1] + 24 * overlay.scale, theme.ACCENT)

    def _picked(self, point_only: bool) -> tuple[Draft, str | list[float] | None]:
        draft = self.context.draft
        if len(draft.regions) > len(self.before.regions) and (drawn := draft.regions[-1]):
            return draft, drawn.name
        if not (point_only and self.sort == "place"):
            if self._row is not None:
                return _named(draft, self._row)
            if name := self._region_name(self.start):
                return draft, name
        point = self.context.snapped(self.place[:2], FINEST).clip(0, draft.size).round(DECIMALS).tolist()
        return draft, point if self.sort in ("place", "point") else None

    def _region_name(self, point: Point) -> str | None:
        index = region_at(self.context.draft, point) if self.sort in ("region", "place") else None
        region = None if index is None else self.context.draft.regions[index]
        return region.name if region else None

    def _entity_under(self, hit: Hit) -> int | None:
        """As a place, a nameless tree is only the ground that it stands on."""
        draft, kinds, listed = (
            self.context.draft,
            self.context.document.rules.kinds,
            self.context.draft.listed,
        )
        for row in (each - 1 for each in hit.nearby if each <= len(listed) and listed[each - 1]):
            kind = kinds.get(draft.entities["kind"][row])
            scenery = kind and kind.category == "prop" and not draft.entities["name"][row]
            if self.sort == "entity" or (self.sort == "place" and not scenery):
                return row
        return None


def _named(draft: Draft, row: int) -> tuple[Draft, str]:
    if name := draft.entities["name"][row]:
        return draft, name
    name = free_name(draft.entities["kind"][row], {*names_in(draft, "entity"), *names_in(draft, "region")})
    draft = with_entity_name(draft, np.array([row]), name)
    draft.entities["hide_name"][row] = True  # The array is this new draft's own.
    return draft, name
