"""Adds selection rings, highlights, order markers and placement ghosts to the scene."""

import numpy as np

from game.geometry.arrays import Array, Ints, concatenate_records
from game.render.scene import HIGHLIGHT, UNBUILT, Scene
from game.ui.control.placing import Site
from game.ui.graphics.decals import rings, shadowed, squares
from game.ui.overlay.ranges import weapon_rings
from game.ui.player.context import PlayerContext
from game.ui.player.entities import ring_radii
from game.ui.player.relations import relation_colours
from game.ui.widgets import theme
from game.view.palette import team_colours
from game.view.posing import pose

MAX_OUTLINES = 400
"""In a larger crowd rings merge into a carpet, so the models are lit instead."""
MAX_SHADOWS = 40
MIN_MARKER_PIXELS = 9
GHOST_OPACITY = 0.6
FOOT_METRES = 0.2
"""The ring beneath an aircraft, which has its own in the air."""


def add_highlights(scene: Scene, context: PlayerContext, showing: Ints, lit: Ints) -> None:
    """`showing` are the selected rows on screen, and `lit` those under the pointer or in the box."""
    seen, state = context.seen, scene.instances["state"]
    minimum = max(MIN_MARKER_PIXELS * context.app.scale * context.camera.span / scene.lens.size[1], 0.55)
    decals = [
        scene.decals,
        *context.feedback.markers.decals(seen.entities, scene.instances, minimum, context.app.scale),
    ]
    for rows, opacity, light in ((showing, 255, 0), (lit, 130, 150)):
        if len(rows) > MAX_OUTLINES:
            light = max(light, 110)
        elif len(rows):
            decals.append(_outlines(scene, context, rows, opacity))
        state[rows, HIGHLIGHT] = np.maximum(state[rows, HIGHLIGHT], light)
    if goals := [each.at for each in seen.objectives if each.at]:
        swell = context.feedback.seconds / 1.6 % 1
        decals.append(shadowed(rings(goals, 3 * minimum, theme.WARNING, outline=3)))
        decals.append(rings(goals, 3 * minimum * swell, theme.faded(theme.WARNING, 1 - swell), outline=3))
    scene.decals = np.concatenate(decals) if len(decals) > 1 else scene.decals


def add_blueprints(scene: Scene, context: PlayerContext) -> None:
    """Show the sites that no builder has reached as pale ghosts, each on a frame on the ground."""
    entities, stats = context.seen.entities, context.seen.stats
    if not len(rows := np.flatnonzero(entities.blueprint)):
        return
    kinds, places = entities.kind[rows], entities.position[rows]
    colours = team_colours(context.seen.scenario.level.players)[entities.player[rows]]
    ghosts = pose(scene.terrain, stats, entities.id[rows], kinds, colours, places, entities.heading[rows])
    ghosts["colour"][:, :3] = 115 + 0.55 * ghosts["colour"][:, :3]
    ghosts["state"][:, HIGHLIGHT] = scene.instances["state"][rows, HIGHLIGHT]
    scene.ghosts = concatenate_records(scene.ghosts, ghosts)
    joints = scene.instances["state"][len(entities) :, UNBUILT] == 255
    scene.undrawn = np.union1d(scene.undrawn, [*rows, *len(entities) + np.flatnonzero(joints)])
    frames = squares(places, stats.radius[kinds], ghosts["colour"], outline=1.5 * max(context.app.scale, 1))
    scene.decals = np.concatenate([scene.decals, frames])


def add_ghosts(scene: Scene, context: PlayerContext, name: str, sites: list[Site]) -> None:
    kind, places = context.rules.kinds[name], np.array([site.at for site in sites])
    kinds = np.full(len(sites), context.rules.index(name), np.int16)
    colours = [theme.BAD if site.refusal else theme.GOOD for site in sites]
    faded = [theme.faded(colour, GHOST_OPACITY) for colour in colours]
    ghosts = pose(scene.terrain, context.seen.stats, 0, kinds, faded, places, 0)
    scene.ghosts, scene.grid = concatenate_records(scene.ghosts, ghosts), True
    decals = [
        scene.decals,
        squares(places, kind.extent, [theme.faded(colour, 0.3) for colour in colours]),
        squares(
            places, kind.extent, [theme.BAD if site.refusal else theme.MARKER for site in sites], outline=2
        ),
    ]
    decals += weapon_rings(kind, places[-1])
    # Round a refused site, the ring would be taken for the outline that it must stand in.
    if kind.build_radius and not sites[-1].refusal:
        decals.append(rings(places[-1], kind.build_radius, theme.faded(theme.ACCENT, 0.5), outline=1.5))
    scene.decals = np.concatenate(decals)


def _outlines(scene: Scene, context: PlayerContext, rows: Ints, opacity: int) -> Array:
    """A ring round each unit, and a frame round each footprint."""
    kinds, colours = context.seen.entities.kind[rows], relation_colours(context.seen, rows)
    colours[:, 3] = opacity
    centres, width = scene.instances["position"][rows, :2], 2 * max(context.app.scale, 1)
    radii = np.where(context.seen.stats.flies[kinds], FOOT_METRES, ring_radii(context.seen, rows))
    outlines = rings(centres, radii, colours, width)
    if (framed := context.seen.stats.building[kinds]).any():
        half_sides = context.seen.stats.radius[kinds[framed]] + 0.25
        outlines[framed] = squares(centres[framed], half_sides, colours[framed], width)
    return shadowed(outlines) if len(rows) <= MAX_SHADOWS else outlines
