"""The minimap. It turns with the camera, so that up on it is up on the screen."""

import math
from dataclasses import dataclass

import numpy as np

from game.geometry.arrays import Floats
from game.geometry.exact import lengths
from game.geometry.rays import Ray, span_in_box
from game.render.canvas import Rect
from game.render.passes.picking import Hit
from game.ui.control.controller import InputController
from game.ui.hud.minimap_picture import MinimapPicture
from game.ui.hud.widgets import paint_hud_panel
from game.ui.input.events import PointerDown, PointerEvent, PointerMove, PointerUp
from game.ui.player.context import PlayerContext
from game.ui.widgets import theme
from game.ui.widgets.base import PaintContext, Widget

SIDE, PADDING, DOT = 192, 6, 2.6
PING_SECONDS = 1.0
FIELD_SIZES = (20, 100), (1.5, 2.9)
"""The square roots of a field's credits, and half the side of its diamond."""
FIELD_REACH = 6
"""How near to the middle of a diamond a click is on it."""
RESOURCE_COLOUR = (120, 245, 255, 255)
CORNERS = np.array([(0, 0), (2, 0), (2, 2), (0, 2), (0, 0)])
COMPASS = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}
COMPASS_GAP = 9
MIN_DESCENT = 0.05
"""A corner of the view that shows sky is drawn as if it looked down this much."""


@dataclass(frozen=True, eq=False)
class MinimapTransform:
    """Converts between metres on the map and pixels on the minimap."""

    middle: Floats
    centre: Floats
    turn: Floats
    pixels_per_metre: float

    def to_pixels(self, points: Floats) -> Floats:
        return np.asarray((points - self.middle) @ self.turn * self.pixels_per_metre + self.centre)

    def to_metres(self, x: float, y: float) -> Floats:
        """The nearest point on the map."""
        point = ((x, y) - self.centre) @ self.turn.T / self.pixels_per_metre + self.middle
        return np.asarray(point.clip(0, 2 * self.middle))


class Minimap(Widget):
    def __init__(self, context: PlayerContext, controller: InputController) -> None:
        super().__init__(name="minimap", width=SIDE, height=SIDE)
        self._context, self._controller = context, controller
        self.picture = MinimapPicture(context)
        self._panning = False
        self._outline: tuple[object, Floats] = (None, np.zeros(0))

    @property
    def opaque(self) -> bool:
        return True

    def transform(self, rect: Rect) -> MinimapTransform:
        camera = self._context.camera
        (width, depth), yaw = camera.terrain.size, math.radians(camera.yaw)
        east, north = math.cos(yaw), math.sin(yaw)
        extent = max(abs(north) * width + abs(east) * depth, abs(east) * width + abs(north) * depth)
        scale = max(rect.width, 1) * (1 - 2 * PADDING / SIDE) / extent
        return MinimapTransform(
            np.array([width / 2, depth / 2]),
            np.array(rect.centre),
            np.array([(north, east), (-east, north)]),
            scale,
        )

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        context, canvas, scale, transform = self._context, ctx.canvas, ctx.scale, self.transform(rect)
        paint_hud_panel(ctx, rect)
        (x, y), angle = rect.centre, math.radians(90 - context.camera.yaw)
        half_width, half_height = (transform.middle * transform.pixels_per_metre).tolist()
        sheet = Rect(x - half_width, y - half_height, 2 * half_width, 2 * half_height)
        canvas.image(sheet, self.picture.texture(transform.pixels_per_metre, DOT * scale), angle=angle)
        corners = transform.to_pixels(transform.middle * CORNERS)
        canvas.lines(corners[:-1], corners[1:], theme.RIM, 2 * scale)
        self._paint_fields(ctx, transform)
        self._paint_compass(ctx, rect, transform)
        if self._outline[0] != (context.camera.lens, rect):
            self._outline = (
                (context.camera.lens, rect),
                _clipped(transform.to_pixels(self._view()), rect.inset(3 * scale)),
            )
        canvas.lines(self._outline[1][:, 0], self._outline[1][:, 1], theme.TEXT, 1.3 * scale)
        for goal in context.seen.objectives:
            if goal.at:
                at = transform.to_pixels(np.array(goal.at))
                canvas.circle(at, (4 + 2 * context.feedback.pulse) * scale, theme.WARNING, 2 * scale)
        for notice in context.feedback.notices.reports:
            if notice.at:
                left = 1 - notice.age / PING_SECONDS % 1
                at, colour = (
                    transform.to_pixels(np.array(notice.at)),
                    theme.faded(notice.colour, notice.opacity),
                )
                canvas.circle(at, (3 + 13 * left) * scale, colour, 2 * scale)
        for marker in context.feedback.markers:
            at, colour = transform.to_pixels(marker.places[0]), theme.faded(marker.colour, marker.opacity)
            canvas.circle(at, (2 + 4 * marker.opacity) * scale, colour, 1.5 * scale)

    def on_pointer(self, event: PointerEvent, rect: Rect) -> None:
        context, controller = self._context, self._controller
        x, y = self.transform(rect).to_metres(event.x, event.y).tolist()
        match event:
            case PointerDown(button=button):
                self._panning = False
                ordering = (
                    button != "middle" and context.bindings.action_of(button, event.modifiers) == "order"
                )
                if ordering and controller.aiming:
                    controller.stop_aiming()
                elif controller.casting.name:
                    controller.casting.give(Hit((x, y, 0.0)), event.modifiers, controller.casting.name)
                elif ordering or controller.ordering.armed:
                    resource = None if controller.ordering.armed else self._resource_at(event, rect)
                    controller.ordering.give(Hit((x, y, 0.0), resource), event.modifiers)
                else:
                    self._panning = True
            case PointerUp():
                self._panning = False
        if self._panning and isinstance(event, PointerDown | PointerMove):
            context.camera_control.jump_to((x, y))

    def _resource_at(self, event: PointerDown, rect: Rect) -> int | None:
        """The id of the nearest resource, if the pointer is on a field's diamond and miners could use it."""
        seen, selected = self._context.seen, self._context.selected
        mining = seen.stats.gathers | seen.stats.makes[:, seen.stats.gathers].any(axis=1)
        transform, pointer = self.transform(rect), (event.x, event.y)
        on_field = (
            lengths(transform.to_pixels(self._context.fields.centres) - pointer) < FIELD_REACH * event.scale
        )
        if not (on_field.any() and mining[selected.kinds].any()):
            return None
        rows = np.flatnonzero(seen.stats.resource[seen.entities.kind])
        nearest = lengths(seen.entities.position[rows] - transform.to_metres(*pointer)).argmin()
        return int(seen.entities.id[rows[nearest]])

    def _paint_fields(self, ctx: PaintContext, transform: MinimapTransform) -> None:
        """A diamond for each, which shrinks as it is mined."""
        fields = self._context.fields
        places = transform.to_pixels(fields.centres)
        halves = np.interp(np.sqrt(fields.credits), *FIELD_SIZES)[:, None] * ctx.scale
        colours = np.where(fields.running_out[:, None], theme.WARNING, RESOURCE_COLOUR)
        ctx.canvas.figures(places, halves + ctx.scale, theme.DARK, math.pi / 4)
        ctx.canvas.figures(places, halves, colours, math.pi / 4)

    def _paint_compass(self, ctx: PaintContext, rect: Rect, transform: MinimapTransform) -> None:
        """Missions speak of north and east, and the map is turned. Each letter is just beyond its edge."""
        room = rect.inset(COMPASS_GAP * ctx.scale)
        for letter, way in COMPASS.items():
            edge = transform.to_pixels(transform.middle * np.add(way, 1))
            beyond = edge + way @ transform.turn * COMPASS_GAP * ctx.scale
            x, y = beyond.clip((room.x, room.y), (room.right, room.top)).tolist()
            ctx.canvas.text(letter, x + 1, y - 1, 11 * ctx.scale, theme.DARK, True, "centre")
            ctx.canvas.text(letter, x, y, 11 * ctx.scale, theme.MUTED, True, "centre")

    def _view(self) -> Floats:
        """Where the window's corners meet the level of the camera's target."""
        camera, (width, height) = self._context.camera, self._context.camera.lens.size
        rays = [camera.lens.ray(x, y) for x, y in ((0, 0), (width, 0), (width, height), (0, height))]
        return np.array(
            [
                ray.at((ray.origin[2] - camera.target[2]) / max(-ray.direction[2], MIN_DESCENT))[:2]
                for ray in rays
            ]
        )


def _clipped(corners: Floats, rect: Rect) -> Floats:
    """The parts of a closed outline that lie in `rect`, as (n, 2, 2) starts and ends."""
    parts = []
    for start, along in zip(corners, np.roll(corners, -1, axis=0) - corners, strict=True):
        side = Ray(start, along)
        span = span_in_box(side, (rect.x, rect.y), (rect.right, rect.top))
        if span and max(span[0], 0) < min(span[1], 1):
            parts.append((side.at(max(span[0], 0)), side.at(min(span[1], 1))))
    return np.reshape(parts, (-1, 2, 2))
