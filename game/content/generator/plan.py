"""Where the first player's sites lie, and the routes that join them to every other site."""

import math
from dataclasses import dataclass

import numpy as np

from game.content.levels.symmetry import Symmetry
from game.geometry.arrays import Floats

BASE_RADIUS = 15.0
FIELD_RADIUS = 11.0
RAMP_LENGTH = 11.0
MAX_FIELDS = 10
CELLS_PER_FIELD = 2600
TRIES = 400


@dataclass(frozen=True, eq=False)
class MapPlan:
    """The first player's base and resource sites, and the routes between sites."""

    symmetry: Symmetry
    sites: Floats
    """The base, then the crystal fields; the first of those is the base's own, and the rest are contested."""
    routes: Floats
    """(n, 2, 2): the ends of each."""

    def back_of(self, site: Floats) -> float:
        """The direction from a site, in radians, that is farthest from the routes that leave it."""
        routes = self.symmetry.points(self.routes).reshape(-1, 2, 2)
        routes = np.concatenate([routes, routes[:, ::-1]])
        east, north = (routes[np.hypot(*(routes[:, 0] - site).T) < 1, 1] - site).T
        exits = np.sort(np.arctan2(north, east))
        gaps = np.diff(exits, append=exits[0] + math.tau)
        return float(exits[gaps.argmax()] + gaps.max() / 2)


def make_plan(symmetry: Symmetry, random: np.random.Generator) -> MapPlan:
    sites = [_base(symmetry, random)]
    wanted = round(math.prod(symmetry.size) / len(symmetry) / CELLS_PER_FIELD)
    for _ in range(min(max(wanted, 1), MAX_FIELDS)):
        if (field := _field(symmetry, np.array(sites), random)) is not None:
            sites.append(field)
    return MapPlan(symmetry, np.array(sites), _routes(symmetry, np.array(sites)))


def _apart_from_images(symmetry: Symmetry, points: Floats) -> Floats:
    return np.asarray(np.linalg.norm(symmetry.points(points)[1:] - points, axis=2).min(axis=0))


def _base(symmetry: Symmetry, random: np.random.Generator) -> Floats:
    """By the south or the west edge, far from its images."""
    margin = BASE_RADIUS + min(symmetry.size) / 32
    half, tries = np.divide(symmetry.size, 2), 4 * len(symmetry)
    along = random.uniform(margin, half, (tries, 2))
    choices = np.where(np.arange(tries)[:, None] % 2 == (0, 1), margin, along)
    if not symmetry.exact:
        choices = half + (choices - half) * (half - margin) / np.hypot(*(choices - half).T)[:, None]
    choices = np.floor(choices) + 0.5
    return np.asarray(choices[_apart_from_images(symmetry, choices).argmax()])


def _field(symmetry: Symmetry, sites: Floats, random: np.random.Generator) -> Floats | None:
    choices = (
        np.floor(random.uniform(FIELD_RADIUS, np.subtract(symmetry.size, FIELD_RADIUS), (TRIES, 2))) + 0.5
    )
    distances = np.linalg.norm(symmetry.points(sites)[:, :, None] - choices, axis=3)
    to_bases = distances[:, 0]
    room = np.minimum(distances.min(axis=(0, 1)), _apart_from_images(symmetry, choices))
    allowed = (room > 2 * FIELD_RADIUS) & (
        to_bases.min(axis=0) > BASE_RADIUS + RAMP_LENGTH + FIELD_RADIUS / 2
    )
    allowed &= (to_bases.argmin(axis=0) == 0) & symmetry.on_map(
        choices, FIELD_RADIUS + 3 * (not symmetry.exact)
    )
    allowed &= np.hypot(*(choices - np.divide(symmetry.size, 2)).T) > FIELD_RADIUS
    if not symmetry.exact:
        # Drives differ a little from seat to seat, and must not decide whose a field is. So each
        # is clearly one base's, and has a straight route from it.
        allowed &= to_bases[1:].min(axis=0) > to_bases[0] + 2 * FIELD_RADIUS
    if len(sites) == 1:
        score = to_bases[1:].min(axis=0) / 3 - to_bases[0]
    else:
        score = room - (to_bases[1:].min(axis=0) - to_bases[0]) / 4
    return np.asarray(choices[allowed][score[allowed].argmax()]) if allowed.any() else None


def _routes(symmetry: Symmetry, sites: Floats) -> Floats:
    """Each site leads to its two nearest, and to one that is nearer the centre: so all of them connect."""
    centre = np.divide(symmetry.size, 2)
    stops = np.vstack([symmetry.points(sites).reshape(-1, 2), centre])
    routes = []
    for site in sites:
        nearest = stops[np.argsort(np.hypot(*(stops - site).T), kind="stable")[1:]]
        inner = nearest[np.hypot(*(nearest - centre).T) < math.dist(site, centre) - 1]
        routes += [(site, end) for end in (*nearest[:2], inner[0])]
    if not symmetry.exact:
        routes += [(sites[0], site) for site in sites[1:]]
    return np.unique(routes, axis=0)
