"""Draws the selection's orders and rally points as lines on the ground."""

import numpy as np

from game.geometry.arrays import Array, Floats
from game.geometry.heightfield import on_ground
from game.render.canvas import Colour, Figure
from game.render.scene import Scene
from game.sim.state.entities import Order
from game.ui.feedback.markers import subsample
from game.ui.graphics.decals import rings, segments
from game.ui.player.context import PlayerContext
from game.ui.player.entities import find_row
from game.ui.verbs import VERBS
from game.ui.widgets import theme

MAX_ROUTES = 6
"""A few of a large group show where all of it is going."""
MAX_LEGS = 24
LINE_PIXELS = 2.4
Leg = tuple[Floats, Floats, Colour]


def route_decals(scene: Scene, context: PlayerContext) -> list[Array]:
    entities, rows = context.seen.entities, context.selected.rows
    busy = rows[
        (entities.order[rows] != Order.NONE) | np.isin(entities.id[rows], context.seen.rallies.building)
    ]
    legs = [
        leg
        for row in subsample(busy, MAX_ROUTES).tolist()
        for leg in _order_legs(scene, context, row) + _rally_legs(scene, context, row)
    ]
    if not legs:
        return []
    starts, ends, colours = (np.array(each) for each in zip(*legs, strict=True))
    pixel = pixel_metres(context)
    stops = rings(ends, max(4 * pixel, 0.18), colours, outline=0)
    colours[:, 3] = 190
    return [segments(starts, ends, LINE_PIXELS * pixel / 2, colours), stops]


def line_decals(context: PlayerContext, line: Floats, places: Floats, colour: Colour) -> list[Array]:
    """The line being drawn by a drag, and where along it the units will stand."""
    pixel, line = pixel_metres(context), subsample(line, 100)
    return [
        segments(line[:-1], line[1:], LINE_PIXELS * pixel, colour),
        rings(places, max(5 * pixel, 0.3), colour),
    ]


def draw_flags(scene: Scene, context: PlayerContext) -> None:
    """A flag at the end of each rally of the selection."""
    seen, rows, canvas = context.seen, context.selected.rows, context.app.graphics.canvas
    rows = subsample(rows[np.isin(seen.entities.id[rows], seen.rallies.building)], MAX_ROUTES)
    if not len(rows):
        return
    ends = np.array([_rally_legs(scene, context, row)[-1][1] for row in rows.tolist()], float)
    feet, depth = scene.lens.project(on_ground(scene.terrain.heights, ends))
    feet, scale = feet[depth > 0], context.app.scale
    canvas.figures(feet + np.array([0, 14]) * scale, (scale, 14 * scale), theme.MARKER)
    canvas.figures(
        feet + np.array([9, 22]) * scale, (8 * scale, 6 * scale), theme.WARNING, figure=Figure.ARROW
    )


def pixel_metres(context: PlayerContext) -> float:
    return context.camera.span / context.camera.size[1] * max(context.app.scale, 1)


def _order_legs(scene: Scene, context: PlayerContext, row: int) -> list[Leg]:
    entities, queued = context.seen.entities, context.seen.queued_orders
    waiting = np.flatnonzero(queued.unit == entities.id[row])[:MAX_LEGS]
    orders = [
        (entities.order[row], entities.order_goal[row], entities.order_target[row]),
        *((queued.order[index], queued.goal[index], queued.target[index]) for index in waiting),
    ]
    colours = {verb.order: verb.ground_colour for verb in reversed(VERBS.values()) if verb.aim != "nothing"}
    colours[Order.USE] = theme.ACCENT
    stops = [
        (goal, target, colours[order])
        for order, goal, target in orders
        if order in colours and (order != Order.GATHER or len(waiting))
    ]
    return _legs(scene, context, row, stops)


def _rally_legs(scene: Scene, context: PlayerContext, row: int) -> list[Leg]:
    rallies = context.seen.rallies
    own = np.flatnonzero(rallies.building == context.seen.entities.id[row])[:MAX_LEGS]
    return _legs(scene, context, row, [(rallies.goal[it], rallies.target[it], theme.MARKER) for it in own])


def _legs(
    scene: Scene, context: PlayerContext, row: int, stops: list[tuple[Floats, int, Colour]]
) -> list[Leg]:
    """Each stop is a goal, and the entity that stands in for it while that is known."""
    here, legs = scene.instances["position"][row, :2], []
    for goal, target, colour in stops:
        aimed_at = find_row(context.seen, int(target))
        there = goal if aimed_at is None else scene.instances["position"][aimed_at, :2]
        legs.append((here, there, colour))
        here = there
    return legs
