"""The map on the Triggers page: each trigger's badge, and the links to what the chosen one names."""

import math
from statistics import fmean

import numpy as np

from game.content.files.toml_positions import KeyPath
from game.content.levels.symmetry import DECIMALS
from game.content.levels.triggers import Trigger
from game.editor.context import EditorContext
from game.editor.document.field_types import fields_of
from game.editor.document.references import names_in
from game.editor.document.trees import Table, free_name
from game.editor.links import TriggerPlace, chains_of, places_of
from game.editor.tools.mission_actions import choose_trigger
from game.editor.tools.tool import Tool, ToolOverlay, edge_towards
from game.geometry.arrays import Floats, Point
from game.render.canvas import Rect
from game.render.passes.picking import Hit
from game.ui.input.gestures import Gesture
from game.ui.widgets import theme

MAX_BADGES = 60
GRIP, LIFT = 10, 64
"""In the units of widgets: a point's reach, and how far a badge floats above its places."""
FINEST = 0.5


class LinkTool(Tool):
    """Chooses a trigger by its badge, links two of them, or drags a point of the chosen one."""

    title = "Link"
    hint = "Click a trigger's badge to open it, or drag it to one that should follow it. Dots can be dragged."

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self.badges: dict[int, Rect] = {}
        """By trigger, as in the last picture."""
        self._dots: dict[KeyPath, Floats] = {}
        self._badge: int | None = None
        self._dot: KeyPath | None = None

    def press(self, gesture: Gesture, hit: Hit) -> bool:
        reach = GRIP * gesture.press.scale
        self._dot = next((it for it, at in self._dots.items() if math.dist(at, gesture.at) < reach), None)
        self._badge = None if self._dot else self._badge_at(gesture.at)
        if self._dot and not isinstance(self.context.draft.value_at(self._dot), list):
            return False
        return self._badge is not None or (self._dot is not None and super().press(gesture, hit))

    def drag(self, gesture: Gesture) -> None:
        if self._dot:
            self.follow(gesture)
            point = self.context.snapped(self.place[:2], FINEST).round(DECIMALS).tolist()
            self.context.preview("Move point", self.before.with_value(self._dot, point))

    def release(self, gesture: Gesture) -> None:
        context, first, second = self.context, self._badge, self._badge_at(gesture.at)
        if first is None or second is None:
            return
        if first != second:
            draft, path = context.draft, ("triggers", first, "name")
            name = draft.value_at(path) or free_name(f"trigger_{first + 1}", names_in(draft, "trigger"))
            context.edit("Link", draft.with_value(path, name).with_value(("triggers", second, "after"), name))
            context.show_message(f"Trigger {second + 1} now waits until {name} has fired.")
        choose_trigger(context, second)

    def draw_overlay(self, overlay: ToolOverlay) -> None:
        context, chosen = self.context, self.context.options.trigger
        self._lay_out_badges(overlay)
        for first, second in chains_of(context.draft):
            if first in self.badges and second in self.badges:
                colour = theme.faded(theme.TEXT, 1 if chosen in (first, second) else 0.45)
                start, end = self.badges[first], self.badges[second]
                overlay.arrow(edge_towards(start, end.centre), edge_towards(end, start.centre), colour)
        self._dots = {}
        if context.trigger is not None:
            self._paint_places(overlay, context.trigger, places_of(context.draft)[chosen])
        if overlay.gesture and overlay.gesture.dragged and self._badge in self.badges:
            overlay.arrow(self.badges[self._badge].centre, overlay.gesture.at, theme.TEXT)
        overlay.paint_labels()
        for at in self._dots.values():
            overlay.canvas.circle(at, 7 * overlay.scale, theme.DARK)
            overlay.canvas.circle(at, 5.5 * overlay.scale, theme.TEXT)
        for index, rect in self.badges.items():
            own = index == chosen
            overlay.canvas.box(
                rect.inset(-1.5 * overlay.scale), theme.TEXT if own else theme.DARK, rect.height
            )
            overlay.canvas.box(rect, theme.ACCENT if own else theme.RAISED, rect.height)
            text, colour = (
                _badge_text(index, context.draft.triggers[index]),
                theme.DARK if own else theme.TEXT,
            )
            overlay.canvas.text(text, *rect.centre, 12 * overlay.scale, colour, align="centre")

    def _paint_places(self, overlay: ToolOverlay, trigger: Table, stops: list[TriggerPlace]) -> None:
        """Amber leads from a cause to the badge, and blue from there through each action's places."""
        chosen, scale = self.context.options.trigger, overlay.scale
        pixels, depths = overlay.lens.project(self.context.on_ground([each.point for each in stops]))
        badge, labels = self.badges.get(chosen), dict[tuple[float, ...], list[TriggerPlace]]()
        for index in np.flatnonzero(depths > 0).tolist():
            stop, at = stops[index], pixels[index]
            colour = theme.WARNING if stop.is_cause else theme.ACCENT
            follows = index and stop.path[:2] == stops[index - 1].path[:2] and depths[index - 1] > 0
            if follows and not stop.is_cause:
                overlay.arrow(pixels[index - 1], at, colour)
            elif badge:
                start, end = (at, edge_towards(badge, at)) if stop.is_cause else (edge_towards(badge, at), at)
                overlay.arrow(start, end, colour)
            labels.setdefault(tuple(at), []).append(stop)
            if stop.movable:
                self._dots["triggers", chosen, *stop.path] = at
        for (x, y), here in labels.items():
            text = ", ".join(dict.fromkeys(_part_name(trigger, each.path) for each in here))
            overlay.label(text, x, y - 21 * scale, theme.WARNING if here[0].is_cause else theme.ACCENT)

    def _lay_out_badges(self, overlay: ToolOverlay) -> None:
        """Each floats over the middle of its places, and higher where another or a label is in the way."""
        draft, scale, self.badges = self.context.draft, overlay.scale, {}
        middles = {
            index: [fmean(each.point[axis] for each in stops) for axis in (0, 1)]
            for index, stops in enumerate(places_of(draft))
            if stops
        }
        pixels, depths = overlay.lens.project(self.context.on_ground(list(middles.values())))
        taken = [each.rect for each in overlay.labels]
        for index, (x, y), seen in zip(
            middles, pixels.tolist(), overlay.lens.on_screen(pixels, depths), strict=True
        ):
            if (seen and len(self.badges) < MAX_BADGES) or (index == self.context.options.trigger and seen):
                width = overlay.label_width(_badge_text(index, draft.triggers[index])) + 6 * scale
                rect = Rect(x - width / 2, y + LIFT * scale, width, 20 * scale)
                column = [it for it in taken if abs(it.centre[0] - x) < (it.width + width) / 2 + 8 * scale]
                while any(_overlap(rect.inset(-8 * scale), other) for other in column):
                    rect = rect._replace(y=rect.y + 20 * scale)
                self.badges[index] = rect
                taken.append(rect)

    def _badge_at(self, pixel: Point) -> int | None:
        count = len(self.context.draft.triggers)
        return next((it for it, rect in self.badges.items() if it < count and rect.contains(*pixel)), None)


def _badge_text(index: int, trigger: Table) -> str:
    return f"{index + 1} {trigger.get('name', '')}".strip()[:24]


def _part_name(trigger: Table, path: KeyPath) -> str:
    if path[0] == "on":
        return f"on {trigger['on'].get('event', '')}"
    kind = fields_of(Trigger)[str(path[0])].type.item
    assert kind
    return kind.leading_key(trigger[str(path[0])][path[1]])


def _overlap(one: Rect, other: Rect) -> bool:
    return one.x < other.right and other.x < one.right and one.y < other.top and other.y < one.top
