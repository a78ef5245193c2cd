"""Gives each unit of a group its own place at the goal, such that their ways there don't cross."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.compiled import entry_kernel
from game.geometry.arrays import Floats, Ints, Lines, Numbers, Point, Rows
from game.geometry.exact import dots, length, lengths
from game.sim.movement.agents import ELBOW_ROOM
from game.sim.movement.groups import form_group
from game.sim.movement.planning import route_between
from game.sim.navigation.clearance import Clearance, can_drive, fits
from game.sim.navigation.fields import Lattices, flood, metres_to
from game.sim.navigation.grid import NavGrid, known_grid, navigation_of
from game.sim.navigation.lattice import centre_of, entry_node
from game.sim.navigation.nearest import regions_at
from game.sim.navigation.patches import nearest_node
from game.sim.state.motion import Medium
from game.sim.state.world import World

SKYLINE_STEP = 0.05
MAX_DRIVE, DRIVE_ALLOWANCE = 1.4, 3.0
"""From the middle to any place: so many times half the formation's side, and so many metres more."""
MAX_SPREAD, SPREAD_ALLOWANCE = 2.5, 32.0
"""Likewise, how far obstacles may stretch it. Those that it has no room for then make for its middle."""

Frame = tuple[float, float, float, float]
"""A formation's middle, and the direction that it faces."""


class Shape(NamedTuple):
    """How a group is to form up."""

    line: Sequence[Point] = ()
    """A drawn line to spread along, in place of a block around the goal."""
    ranked: bool = False
    """Whether short ranges go in front, and all keep one pace. If not, the first to arrive go farthest."""
    tolerance: float = math.inf
    """Those that can't get this near form up at the goal all the same, for when a way has been opened."""
    starts: Floats | None = None
    """Where the units will set off from, if not from where they stand."""


def formation(world: World, rows: Ints, goal: Point, shape: Shape) -> tuple[Floats, Ints]:
    """A place and a group for each of one player's units. Those that can't get there form up nearby."""
    centre, groups = np.array(goal[:2], float), np.zeros(len(rows), np.int32)
    places = centre[None].repeat(len(rows), axis=0)
    if len(rows) < 2:
        return places, groups
    entities, stats = world.entities, world.stats
    position, kinds = entities.position[rows] if shape.starts is None else shape.starts, entities.kind[rows]
    ranks = (
        np.where(stats.armed[kinds], stats.range[kinds], math.inf) if shape.ranked else np.zeros(len(rows))
    )
    if len(shape.line) > 1:
        line = np.array(shape.line, float)
        places = np.clip(_along_line(position, stats.radius[kinds], ranks, line), 0, world.terrain.size)
        return places, groups + form_group(world, rows, places, shape.ranked)
    player, widths = entities.player[rows[0]], navigation_of(world).widths[kinds]
    media, parties = _media_at(world, player, kinds, position, centre), list[Ints]()
    for medium in np.unique(media).tolist():
        grid, chosen = known_grid(world, player, medium), np.flatnonzero(media == medium)
        for part, middle, width in _split_by_reach(grid, position[chosen], widths[chosen], centre):
            members: Ints = chosen[part]
            if len(members) > 1:
                places[members] = _block(
                    world, grid, kinds[members], position[members], ranks[members], middle, width
                )
                if lengths(middle - centre) > shape.tolerance:
                    places[members] += centre - places[members].mean(axis=0)
            if medium == Medium.AIR and parties:
                # Aircraft form up overhead, and keep the pace of those below.
                members = np.concatenate([parties.pop(0), members])
            parties.append(members)
    for members in parties:
        groups[members] = form_group(world, rows[members], places[members], shape.ranked)
    return places, groups


def _media_at(world: World, player: int, kinds: Ints, position: Floats, goal: Floats) -> Ints:
    """The medium that each unit forms up in. Hover units that could drive there join the ground units."""
    media = world.stats.medium[kinds]
    if len(hovering := np.flatnonzero(media == Medium.HOVER)) and (media == Medium.GROUND).any():
        regions = regions_at(known_grid(world, player).lattices(1), np.vstack([position[hovering], goal]), 1)
        media[hovering[(regions[:-1] == regions[-1]) & (regions[-1] > 0)]] = Medium.GROUND
    return np.asarray(media)


def _split_by_reach(
    grid: NavGrid, position: Floats, widths: Ints, goal: Floats
) -> list[tuple[Ints, Floats, int]]:
    """Splits units by where they can get to. Each part has its members, its centre and its least width."""
    lattices, parts = grid.lattices(*np.unique(widths).tolist()), list[tuple[Ints, Floats, int]]()
    columns, regions = grid.clearance.shape[1], regions_at(lattices, position, widths)
    classes = widths.astype(np.int64) << 32 | regions
    for each in np.unique(classes[regions > 0]).tolist():
        members = np.flatnonzero(classes == each)
        width, region = divmod(each, 1 << 32)
        start = tuple(position[members].mean(axis=0).tolist())
        node = nearest_node(
            lattices.patches[width],
            lattices.across,
            width,
            region,
            tuple(goal.tolist()),
            0.0,
            start,
            math.inf,
        )
        middle = np.array(centre_of(node, columns, width))
        if _adjoin(grid, middle, goal, 1):
            middle = goal
        for index, (others, other_middle, other_width) in enumerate(parts):
            if _adjoin(grid, middle, other_middle, width):
                parts[index] = np.concatenate([others, members]), other_middle, other_width
                break
        else:
            parts.append((members, middle, width))
    return parts


def _adjoin(grid: NavGrid, one: Floats, other: Floats, within: float) -> bool:
    return bool(lengths(one - other) <= within) and can_drive(
        grid.clearance, one[0], one[1], other[0], other[1], 0.05
    )


def _block(
    world: World, grid: NavGrid, kinds: Ints, position: Floats, ranks: Floats, middle: Floats, width: int
) -> Floats:
    """Rows across the way that the group comes from: the lowest `ranks` in front, then the first there."""
    lattices, radii = grid.lattices(), world.stats.radius[kinds]
    origin = position.mean(axis=0)
    way, offsets = middle - origin, position - origin
    distance = float(lengths(way))
    forward = way / distance if distance > 1e-6 else np.array([1.0, 0.0])
    if np.ptp(np.minimum(ranks, 1e9)) > 0 and distance > 1e-6:
        # Ranks must face the way that the group arrives, or the long ranges would lead it round a bend.
        start = position[lengths(offsets).argmin()]
        back = route_between(grid, width, middle, start)
        if len(back) > 2 and lengths(last_leg := middle - back[1]) > 1e-6:
            forward = last_leg / lengths(last_leg)
    local = _turned(offsets, forward * (1, -1))
    sides = 2 * radii + ELBOW_ROOM
    half = math.sqrt((sides**2).sum()) / 2
    # A group that is in formation already, and only has to shift a little, keeps its shape.
    compact = (local**2).sum() / len(local) < 0.81 * half * half
    if distance < half and compact and _all_slide(grid.clearance, position, position + way, radii):
        return np.asarray(position + way)
    speeds = np.maximum(world.stats.speed[kinds], 0.1)
    arrival = max(distance - half, 0) / speeds - local[:, 0] / speeds.mean()
    order = np.lexsort((local[:, 1], arrival, ranks))

    centre = np.array([entry_node(grid.clearance, width, *middle.tolist())])
    frame, ranked = (*middle.tolist(), *forward.tolist()), radii[order]
    spots, limit = np.zeros((len(order), 2)), MAX_SPREAD * half + SPREAD_ALLOWANCE
    placed, half, growth = 0, float(max(half, sides.max() / 2)), 0.01 + len(order) / 80_000
    while placed < len(order) and half < limit:
        flood(lattices, width, centre, MAX_DRIVE * half + DRIVE_ALLOWANCE)
        placed = _fill_ranks(lattices, width, frame, half, ranked, spots)
        growth *= 2
        half = half * min(max(math.sqrt(len(order) / max(placed, 1)), 1 + growth), 1.5) + SKYLINE_STEP
    spots[placed:] = 0
    # The last rank is seldom full, which leaves the block off centre.
    centred = spots - spots.mean(axis=0)
    if _all_slide(
        grid.clearance,
        middle + _turned(spots, forward),
        middle + _turned(centred, forward),
        ranked,
    ):
        spots = centred

    places = np.empty_like(spots)
    for kind in np.unique(kinds).tolist():
        members = np.flatnonzero(kinds == kind)
        places[members] = _match(local[members], spots[kinds[order] == kind])
    return np.asarray(middle + _turned(places, forward))


def _turned(points: Floats, direction: Floats) -> Floats:
    """By the turn that takes east to a unit vector."""
    (x, y), (cosine, sine) = points.T, direction
    return np.column_stack([x * cosine - y * sine, x * sine + y * cosine])


def _match(units: Floats, spots: Floats) -> Floats:
    """A spot for each unit: the foremost units take the foremost spots, keeping their order across."""
    count = len(units)
    rank = np.arange(count) // math.ceil(math.sqrt(count))
    ordered = []
    for points in (units, spots):
        by_depth = np.lexsort((points[:, 1], -points[:, 0].round(3)))
        ordered.append(by_depth[np.lexsort((points[by_depth, 1], rank))])
    matched = np.empty_like(spots)
    matched[ordered[0]] = spots[ordered[1]]
    _uncross(units, matched, ordered[0], math.ceil(math.sqrt(count)))
    return matched


def _along_line(position: Floats, radii: Floats, ranks: Floats, line: Floats) -> Floats:
    """Evenly from end to end. Those that don't fit on the line form further ranks, on their own side."""
    along = np.concatenate([[0], lengths(np.diff(line, axis=0)).cumsum()])
    chord = line[-1] - line[0] if lengths(line[-1] - line[0]) > 1e-6 else np.array([1.0, 0.0])
    back = np.array([-chord[1], chord[0]]) / lengths(chord)
    back *= math.copysign(1, dots(position.mean(axis=0) - line.mean(axis=0), back))
    sides, order = 2 * radii + ELBOW_ROOM, np.lexsort((dots(position, back), ranks))
    lines = min(math.ceil(sides.sum() / (along[-1] + sides.max())), len(order))
    places, depth = np.empty_like(position), 0.0
    for index, rank in enumerate(np.array_split(order, lines)):
        rank = rank[np.argsort(dots(position[rank], chord), kind="stable")]
        depth += sides[rank].max() / 2 if index else 0
        marks = sides[rank].cumsum() - (sides[rank] + sides[rank[0]]) / 2
        marks = marks * along[-1] / marks[-1] if len(rank) > 1 else along[-1:] / 2
        places[rank] = np.stack([np.interp(marks, along, axis) for axis in line.T], axis=1) + back * depth
        depth += sides[rank].max() / 2
    if lines == 1 and np.ptp(radii) == 0:
        _uncross(position, places, np.argsort(dots(position, chord), kind="stable"), len(order) // 2)
    return places


@entry_kernel
def _fill_ranks(
    lattices: Lattices, width: int, frame: Frame, half: float, radii: Numbers, spots: Lines
) -> int:
    """Pack units in order, from the front, into a square with its corners cut. Returns how many fitted.

    The field is a flood from the middle. Spots are (forward, left) of the middle.
    """
    middle_x, middle_y, forward_x, forward_y = frame
    clearance = lattices.clearance
    # How far back from the front each strip of the square is taken.
    skyline = np.zeros(int(2 * half / SKYLINE_STEP) + 1, np.int64)
    placed, depth = 0, 0
    while depth < len(skyline):
        strip, next_depth = 0, len(skyline)
        while placed < len(radii):
            side = math.ceil((2 * radii[placed] + ELBOW_ROOM) / SKYLINE_STEP - 1e-6)
            if strip + side > len(skyline) or depth + side > len(skyline):
                break
            clash = strip + side - 1
            while clash >= strip and skyline[clash] <= depth:
                clash -= 1
            if clash >= strip:
                strip, next_depth = clash + 1, min(next_depth, skyline[clash])
                continue
            ahead, left = half - (depth + side / 2) * SKYLINE_STEP, (strip + side / 2) * SKYLINE_STEP - half
            x, y = (
                middle_x + ahead * forward_x - left * forward_y,
                middle_y + ahead * forward_y + left * forward_x,
            )
            usable = length(ahead, left) < 1.1 * half + 1 and fits(clearance, x, y, radii[placed])
            if usable:
                usable = (
                    metres_to(lattices, entry_node(clearance, width, x, y))
                    < MAX_DRIVE * half + DRIVE_ALLOWANCE
                )
            if not usable:
                strip, next_depth = strip + side // 3, min(next_depth, depth + side // 2)
                continue
            for covered in range(strip, strip + side):
                skyline[covered] = depth + side
            spots[placed, 0], spots[placed, 1] = ahead, left
            strip, next_depth, placed = strip + side, min(next_depth, depth + side), placed + 1
        depth = next_depth
    return placed


@entry_kernel
def _all_slide(clearance: Clearance, starts: Lines, ends: Lines, radii: Numbers) -> bool:
    for index in range(len(radii)):
        if not can_drive(
            clearance, starts[index, 0], starts[index, 1], ends[index, 0], ends[index, 1], radii[index]
        ):
            return False
    return True


@entry_kernel
def _uncross(units: Lines, spots: Lines, order: Rows, rank: int) -> None:
    """Swap the spots of neighbours in `order` wherever that shortens the sum of the squares of their ways."""
    span = min(2 * rank, max(100_000 // len(order), 4))
    for _ in range(6):
        swapped = False
        for index in range(len(order)):
            for later in range(index + 1, min(index + span + 1, len(order))):
                one, other = order[index], order[later]
                agreement = (units[one, 0] - units[other, 0]) * (spots[one, 0] - spots[other, 0])
                if agreement + (units[one, 1] - units[other, 1]) * (spots[one, 1] - spots[other, 1]) < -1e-9:
                    spots[one, 0], spots[other, 0] = spots[other, 0], spots[one, 0]
                    spots[one, 1], spots[other, 1] = spots[other, 1], spots[one, 1]
                    swapped = True
        if not swapped:
            break
