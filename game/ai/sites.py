"""Finds room for a building, with a lane left all round it so that it never shuts a way."""

import numpy as np

from game.ai.muster import on_mustering_ground
from game.ai.scouting import enemy_direction
from game.ai.turn import MINING_RANGE, Turn, away, gaps, place, towards
from game.geometry.arrays import Floats, Ints, Point
from game.geometry.exact import lengths
from game.sim.commands import Build
from game.sim.economy.sites import within_build_radius
from game.sim.observation import Sight
from game.sim.shapes import free_squares

SEARCH_METRES = 24
LANES = (4, 3, 2, 1)
"""Cells; the narrower are for where there is no room for the wider."""
CRYSTAL_LANE = 4.5
ROAD_METRES, OFF_ROAD = 4, 12
"""How far from the road to the enemy it builds, and how much farther from its wish it goes for that."""
ATTEMPTS = 4


def build_near(turn: Turn, kind: int, wish: Floats, within: int) -> bool:
    """Whether it could start the building."""
    centre = within_roots(turn, wish) if turn.stats.built_near[kind] else wish
    road = turn.land.road(enemy_direction(turn))
    # A drop-off or a turret has to stand where it is wanted, even among the ranks.
    keeps_clear = within >= SEARCH_METRES and turn.roles.factory[kind]
    # A building that can wait for a better place doesn't take one where harvesters would jam.
    for lane in LANES if within >= SEARCH_METRES else LANES[:3]:
        sites = _free_sites(turn, int(turn.stats.footprint[kind]), centre, within, lane)
        if turn.stats.built_near[kind]:
            sites = sites[within_build_radius(turn.view, turn.seat.player, sites)]
        if keeps_clear and lane > LANES[-1]:
            sites = sites[~on_mustering_ground(turn, sites, turn.stats.radius[kind])]
        # A near site may be a long drive away, beyond a cliff.
        detour = np.abs(turn.land.drive(sites) - np.nan_to_num(turn.land.drive(wish), posinf=0))
        effort = np.maximum(lengths(sites - wish), detour)
        order = np.argsort(effort, kind="stable")[:400]
        on_road = gaps(sites[order], road) < turn.stats.radius[kind] + ROAD_METRES
        sites = sites[order[np.argsort(effort[order] + OFF_ROAD * on_road, kind="stable")[:160]]]
        if len(sites) and any(_build_at(turn, kind, site) for site in _off_mining_lanes(turn, kind, sites)):
            return True
    return False


def growing_roots(turn: Turn) -> Ints:
    """Its unfinished buildings that will let others be built around them."""
    rows = turn.of(turn.stats.build_radius > 0, turn.buildings)
    return rows.compress(turn.seen.progress[rows] < 1)


def within_roots(turn: Turn, point: Floats) -> Floats:
    """The nearest place to a point that is within the build radius of one of its buildings."""
    rows = turn.of(turn.stats.build_radius > 0, turn.finished)
    if not len(rows):
        return turn.home
    beyond = away(turn.at[rows], point) - turn.stats.build_radius[turn.kind[rows]]
    return towards(point, turn.at[rows[beyond.argmin()]], max(float(beyond.min()), 0))


def _build_at(turn: Turn, kind: int, site: Point) -> bool:
    builders = free_builders(turn, kind)
    name = turn.roles.names[kind]
    return len(builders) > 0 and turn.order(Build, [turn.nearest(builders, site)], name, place(site))


def free_builders(turn: Turn, kind: int) -> Ints:
    return turn.unengaged(turn.of(turn.stats.makes[:, kind]))


def _off_mining_lanes(turn: Turn, kind: int, sites: Floats) -> Floats:
    """The first few sites, and those out of the harvesters' way before the rest."""
    crystals = turn.at[turn.near(turn.crystals, sites[0], 2 * MINING_RANGE)]
    room = gaps(sites, crystals) - turn.stats.radius[kind]
    in_the_way = room < (CRYSTAL_LANE - 1.5 if turn.roles.drop_off[kind] else CRYSTAL_LANE)
    return sites[np.argsort(in_the_way, kind="stable")[: 3 * ATTEMPTS : 3]]


def _free_sites(turn: Turn, footprint: int, wish: Point, within: int, lane: int) -> Floats:
    land, reach = turn.land, within + lane + footprint
    y, x = land.cells(wish)
    corner = np.array([max(x - reach, 0), max(y - reach, 0)])
    window = np.s_[corner[1] : y + reach, corner[0] : x + reach]
    taken = ~land.open[window]
    standing = turn.near(np.flatnonzero(~turn.stats.mobile[turn.kind]), wish, 1.5 * reach + 8)
    half = turn.stats.radius[turn.kind[standing], None]
    lows, highs = (np.maximum(turn.at[standing] + side * half - corner, 0).astype(int) for side in (-1, 1))
    for (west, south), (east, north) in zip(lows.tolist(), highs.tolist(), strict=True):
        taken[south:north, west:east] = True
    unfit = ~land.buildable[window]
    if turn.view.sight is not None:
        unfit |= turn.view.sight[window] == int(Sight.UNEXPLORED)
    free = free_squares(taken, footprint + 2 * lane) & free_squares(unfit[lane:-lane, lane:-lane], footprint)
    return np.asarray(np.argwhere(free)[:, ::-1] + (corner + lane + footprint / 2))
