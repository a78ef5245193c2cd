"""Selects, moves and turns entities. A drag works from the state at its press, and so never drifts."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from game.editor.context import EditorContext, ground_along
from game.editor.tools.gizmo import AXES, TIP, Gizmo, Handle
from game.editor.tools.tool import Tool, ToolOverlay
from game.geometry.arrays import Floats, Ints
from game.geometry.rays import Ray, hit_plane
from game.render.canvas import Rect
from game.render.passes.picking import Hit
from game.ui.input.gestures import Gesture, combined, in_box, paint_box
from game.ui.widgets import theme
from game.view.camera import UP

Action = Callable[[Gesture], None]
FARTHEST = 1e5
"""Metres, for a pointer that is past the horizon. The map's edge stops the entities."""


class SelectTool(Tool):
    """Selects by click or box, and drags the selection or its gizmo."""

    title = "Select"
    hint = "Click or box to select; Shift adds, Ctrl removes. Drag an entity or a handle to move it."

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self.gizmo: Gizmo | None = None
        """The one in the last picture."""
        self._handle: Handle | None = None
        self._drag: Action | None = None
        self._clicked: Ints = np.zeros(0, np.int64)

    def press(self, gesture: Gesture, hit: Hit) -> bool:
        context, press = self.context, gesture.press
        shown = context.entity_index.shown
        self._clicked = np.array([it - 1 for it in hit.nearby if it <= len(shown) and shown[it - 1]][:1], int)
        self._handle = self._drag = None
        if press.modifiers or press.double:
            return True
        if self.gizmo and len(context.selection):
            self._handle = self.gizmo.handle_at(press.x, press.y)
        if self.gizmo and self._handle:
            gesture.dragged = True
            self._drag = self._by_handle(self.gizmo, self._handle, gesture)
        elif len(self._clicked):
            if self._clicked[0] not in context.selection:
                context.select(self._clicked)
            foot = context.on_ground(context.entity_index.points[self._clicked])[0]
            self._drag = self._freely(foot, np.array(hit.surface) if hit.surface else None, gesture)
        return True

    def drag(self, gesture: Gesture) -> None:
        if self._drag:
            self._drag(gesture)

    def release(self, gesture: Gesture) -> None:
        context, press = self.context, gesture.press
        if self._drag and gesture.dragged:
            return
        picked = self._within(gesture.box) if gesture.dragged else self._clicked
        if press.double and not gesture.dragged and len(picked):
            visible = self._within(Rect(0, 0, *context.camera.size))
            picked = visible[context.entity_index.kinds[visible] == context.entity_index.kinds[picked[0]]]
        context.select(combined(context.selection, picked, press.modifiers))

    def draw_overlay(self, overlay: ToolOverlay) -> None:
        context, gesture, lit = self.context, overlay.gesture, None
        if gesture and gesture.dragged and not self._drag:
            paint_box(overlay.canvas, gesture.box, theme.ACCENT)
        self.gizmo = None
        if len(context.selection):
            self.gizmo = Gizmo(overlay.lens, context.pivot, overlay.scale)
            lit = self._handle if gesture else overlay.pointer and self.gizmo.handle_at(*overlay.pointer)
            self.gizmo.paint(overlay.canvas, lit)
        if not gesture and not lit and overlay.cursor.nearby:
            overlay.hovered = overlay.cursor.nearby[0] - 1

    def _within(self, box: Rect) -> Ints:
        context, rows = self.context, self.context.entity_index.rows
        return rows[in_box(context.camera.lens, context.on_ground(context.entity_index.points[rows]), box)]

    def _mover(self, foot: Floats) -> Callable[[Floats], None]:
        """What moves the selection as `foot` moves to a point. It snaps only the ways in which it moves."""
        context, group = self.context, self.context.group(foot[:2])

        def move(to: Floats) -> None:
            offset = np.where(to[:2] == foot[:2], 0, context.snapped(to[:2]) - foot[:2])
            context.preview("Move", group.moved(offset))

        return move

    def _freely(self, foot: Floats, grabbed: Floats | None, gesture: Gesture) -> Action:
        """`foot` slides over the ground, so that the grabbed point stays under the pointer."""
        context, move = self.context, self._mover(foot)
        if grabbed is None:
            ray = context.camera.lens.ray(*gesture.at)
            grabbed = ray.at(hit_plane(ray, foot, UP) or 0)
        reach = grabbed - foot

        def drag(gesture: Gesture) -> None:
            ray = context.camera.lens.ray(*gesture.at)
            to = ground_along(Ray(ray.origin - reach, ray.direction), context.terrain, foot[2])
            move(ray.at(FARTHEST) if to is None else to)

        return drag

    def _by_handle(self, gizmo: Gizmo, handle: Handle, gesture: Gesture) -> Action:
        if handle == "free":
            return self._freely(gizmo.centre, None, gesture)
        return self._turning(gizmo, gesture) if handle == "turn" else self._sliding(gizmo, handle, gesture)

    def _turning(self, gizmo: Gizmo, gesture: Gesture) -> Action:
        context, group, start = (
            self.context,
            self.context.group(gizmo.centre[:2]),
            gizmo.angle_at(*gesture.at) or 0,
        )

        def drag(gesture: Gesture) -> None:
            if (angle := replace(gizmo, lens=context.camera.lens).angle_at(*gesture.at)) is not None:
                degrees = context.snapped_turn((angle - start + 180) % 360 - 180)
                context.preview("Turn", group.turned(gizmo.centre[:2], degrees))
                context.show_message(f"Turned by {degrees:.0f}°.")

        return drag

    def _sliding(self, gizmo: Gizmo, handle: Handle, gesture: Gesture) -> Action:
        move, axis = self._mover(gizmo.centre), AXES[handle]
        units_out = min(gizmo.metres_along(handle, gesture.at) / gizmo.unit, TIP)
        # The gizmo keeps its size on screen, so in perspective it gains metres as it recedes.
        growth = replace(gizmo, centre=gizmo.centre + axis).unit - gizmo.unit

        def drag(gesture: Gesture) -> None:
            now = replace(gizmo, lens=self.context.camera.lens)
            if now.unit > 0:
                metres = min(max(now.metres_along(handle, gesture.at), -FARTHEST), FARTHEST)
                move(gizmo.centre + axis * (metres - units_out * now.unit) / (1 + units_out * growth))

        return drag
