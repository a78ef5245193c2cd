"""Puts icons in the place of models that are too small on screen to be told apart.

Icons would bury one another in a crowd. There most shrink to dots on a patch of their team's colour, and a
few of each role keep their size, to say what the crowd is made of.
"""

import math

import numpy as np

from game.geometry.arrays import Array, Floats, Ints, concatenate_records
from game.render.scene import DISC, ICON, Scene
from game.sim.observation import Observation
from game.sim.state.events import EventType
from game.ui.graphics.role_symbols import ROLES, role_sheet, roles_of
from game.ui.player.context import PlayerContext
from game.ui.player.screen_points import centres_of
from game.ui.widgets import theme
from game.view.palette import team_colours

MODELS_SCALE, ICONS_SCALE = 15.5, 11.5
"""Pixels to a metre, at an interface scale of 1. Icons take over halfway between, and have by the second."""
TINY, LARGE = (5.0, 4.0), (28.0, 24.0)
"""In perspective, what is beyond the first is always an icon, and what is within the second never is."""
FADE_SECONDS = 0.2
RADIUS_PIXELS = (6.5, 9.0)
"""From very far away, where a whole base must fit in little room, and from nearer."""
MIN_DOT_PIXELS = PATCH_PIXELS = 1.6
CROWD_PIXELS = 40
"""The side of the squares in which icons are counted, to find how crowded they are."""
LOOSE, CROWDED = 1.3, 1.9
"""How many times icons would cover the ground where they begin to shrink, and where they have become dots."""
FULL_SIZE_COVER = 0.26
"""The share of a crowd that is covered by the icons that keep their size."""
HIT_COLOUR = (255, 244, 200)
RESOURCE_COLOUR = (150, 245, 250, 255)
SIZES = np.array([role.size for role in ROLES.values()])


class RoleIcons:
    def __init__(self, context: PlayerContext) -> None:
        self._context = context
        self.radii = np.zeros(0)
        """In pixels, of each entity's icon in the last scene; 0 where it is mostly its model that shows."""
        self._opacity = 0.0

    def advance(self, seconds: float) -> None:
        """The fade runs by the clock, so that no zoom rests on a blur of both."""
        step = seconds / FADE_SECONDS * (1 if self._farness > 0.5 else -1)
        self._opacity = min(max(self._opacity + step, 0), 1)

    def add_to_scene(self, scene: Scene, selected: Ints, lit: Ints) -> None:
        context, lens = self._context, scene.lens
        entities, stats = context.seen.entities, context.seen.stats
        self.radii = np.zeros(len(entities))
        if self._farness in (0, 1):
            self._opacity = self._farness
        if not (context.camera.perspective or self._opacity):
            return
        centres = centres_of(scene.instances[: len(entities)], context.heights)
        pixels, depth = lens.project(centres)
        per_metre = lens.pixels_per_metre / np.maximum(depth, 1e-6)
        opacity = np.clip(self._opacity, *(_ramp(per_metre / self._scale, *each) for each in (TINY, LARGE)))
        opacity = opacity * ~stats.prop[entities.kind]
        # A building's model stays, to show what ground it takes.
        scene.undrawn = np.append(scene.undrawn, np.flatnonzero(stats.mobile[entities.kind] & (opacity >= 1)))
        near = (np.abs(2 * pixels - lens.size) < np.add(lens.size, 4 * CROWD_PIXELS * self._scale)).all(
            axis=1
        )
        if not len(rows := np.flatnonzero((opacity > 0) & near)):
            return
        icons, opacity = np.zeros(len(rows), ICON), opacity[rows]
        icons["position"], icons["id"] = centres[rows], entities.id[rows] * (opacity >= 0.5)
        icons["colour"], icons["rim_colour"] = _colours(context.seen, rows, selected, lit)
        icons["colour"][:, 3] = icons["colour"][:, 3] * opacity
        # Measured from the ground, or icons would swell and shrink during a pan.
        origin = 0 if context.camera.perspective else lens.project(np.zeros(3))[0]
        patches = self._shape(icons, rows, pixels[rows] - origin, per_metre[rows])
        self.radii[rows] = icons["radius"] * (icons["id"] > 0)
        # Units lie over what stands still, but for a headquarters; and the nearer lie over the farther.
        layers = np.select([stats.vital, stats.mobile, stats.building], [4, 3, 2], 1)[entities.kind[rows]]
        icons = icons.take(np.argsort(1e6 * layers - pixels[rows, 1]))
        scene.icons = concatenate_records(patches, icons)
        scene.icon_sheet = role_sheet()

    @property
    def _scale(self) -> float:
        """Icons grow more slowly than the panels, since a large window is for seeing more."""
        return math.sqrt(self._context.app.scale)

    @property
    def _farness(self) -> float:
        camera = self._context.camera
        return float(_ramp(np.array(camera.size[1] / camera.span / self._scale), MODELS_SCALE, ICONS_SCALE))

    def _shape(self, icons: Array, rows: Ints, pixels: Floats, per_metre: Floats) -> Array:
        """Give each its symbol and size. Returns the patches that lie under the crowds."""
        seen, scale = self._context.seen, self._scale
        kinds, side = seen.entities.kind[rows], CROWD_PIXELS * scale
        roles, hulls = roles_of(seen.stats)[kinds], seen.stats.radius[kinds] * per_metre
        sizes = np.interp(per_metre / scale, (2, 6), RADIUS_PIXELS) * scale * SIZES[roles]
        areas = (2 * sizes / side) ** 2 * seen.stats.mobile[kinds]
        cover, own_cover = (_local_sums(pixels / side, areas, groups) for groups in (0, roles))
        crowding = _ramp(cover, LOOSE, CROWDED) * (areas > 0)
        # By a lasting rank, the same ones stay large as a crowd moves. A rare role gets more than its share.
        rivalry = _ranks(seen.entities.id[rows]) * np.sqrt(cover * own_cover)
        shrunk = crowding * _ramp(rivalry / FULL_SIZE_COVER, 0.9, 1.1)
        dot_sizes = np.clip(0.6 * hulls, MIN_DOT_PIXELS * scale, sizes)
        icons["radius"], icons["symbol"] = (
            sizes + shrunk * (dot_sizes - sizes),
            np.where(shrunk > 0.8, DISC, roles + 1),
        )

        patches = icons.take(crowd := np.flatnonzero(crowding))
        patches["symbol"], patches["id"] = DISC, 0
        # A small, tight group must not look smaller than one of its units would alone.
        widths = np.maximum(1.7 * dot_sizes + PATCH_PIXELS * scale, sizes / np.maximum(cover, 1) ** 0.3)
        patches["radius"], colours = widths[crowd], patches["colour"]
        colours[:, :3] = 0.45 * colours[:, :3] + 0.55 * patches["rim_colour"][:, :3]
        colours[:, 3] = crowding[crowd] * (colours[:, 3] / 255) ** 3 * 255
        return patches


def _colours(seen: Observation, rows: Ints, selected: Ints, lit: Ints) -> tuple[Array, Array]:
    """Of the icons, and of their rims."""
    entities = seen.entities
    colours = team_colours(seen.scenario.level.players).take(entities.player[rows], axis=0).astype(np.float32)
    colours[seen.stats.resource[entities.kind[rows]]] = RESOURCE_COLOUR
    colours[entities.remembered[rows], :3] *= 0.65
    colours[entities.progress[rows] < 1, 3] = 150
    rims = 0.2 * colours
    # Icons cover the shots, so they show the fighting themselves.
    for events in seen.events:
        if events.what == EventType.DAMAGED:
            colours[np.isin(rows, entities.rows_of(events.id), kind="table"), :3] = HIT_COLOUR
    for marked, light in ((selected, 0.12), (lit, 0.35)):
        chosen = np.isin(rows, marked, kind="table")
        colours[chosen, :3] += light * (255 - colours[chosen, :3])
        rims[chosen] = theme.MARKER
    return colours, rims


def _ranks(ids: Ints) -> Floats:
    """From 0 to 1, with no pattern for a formation's rows to show."""
    bits = ids.astype(np.uint32)
    for _ in range(3):
        bits = (bits ^ bits >> 15) * np.uint32(2654435769)
    return np.asarray(bits / 2**32)


def _local_sums(points: Floats, weights: Floats, groups: Ints | int) -> Floats:
    """The weight of its own group in a unit square around each point. It changes smoothly as they move."""
    cells = np.floor(points).astype(int)
    (east, north), (columns, rows) = (points - cells).T, (each - each.min() for each in cells.T)
    width, height = columns.max() + 2, rows.max() + 2
    corners = columns + width * (rows + height * groups) + np.array([[0], [1], [width], [width + 1]])
    shares = np.array([(1 - east) * (1 - north), east * (1 - north), (1 - east) * north, east * north])
    sums = np.bincount(corners.ravel(), (shares * weights).ravel())
    return np.asarray((sums[corners] * shares).sum(axis=0))


def _ramp(values: Floats, zero: float, one: float) -> Floats:
    return np.asarray(np.minimum(np.maximum((values - zero) / (one - zero), 0), 1))
