"""Maps, armies and measurements for the movement tests."""

import numpy as np


def rows_of(blocked):
    """A text map from a mask that is indexed [y, x]."""
    return ["".join("#" if cell else "." for cell in line) for line in blocked[::-1]]


def wall_with_gap(size, x, gap, thickness=2):
    blocked = np.zeros(size[::-1], bool)
    blocked[:, x : x + thickness] = True
    blocked[(size[1] - gap) // 2 :][:gap] = False
    return rows_of(blocked)


def scattered_rocks(random, size, count):
    blocked = np.zeros(size[::-1], bool)
    for x, y, wide, tall in random.integers((0, 0, 1, 1), (*size, 8, 8), (count, 4)):
        blocked[y : y + tall, x : x + wide] = True
    return blocked


def ranks(west, middle, count, abreast, spacing):
    """Points in ranks from `west` eastwards, each `abreast` long and centred on y = `middle`."""
    depth, across = np.divmod(np.arange(count), abreast)
    return np.stack([west + depth * spacing, middle + (across - (abreast - 1) / 2) * spacing], axis=1)


def places(game, units):
    return game.positions(units)[:, :2]


def distances(game, units, point):
    return np.hypot(*(places(game, units) - point).T)


def come_to_rest(game, units, within):
    rows = game.world.entities.rows_of([unit.id for unit in units])
    seconds = game.run_until(lambda: not game.world.entities.order[rows].any(), within=within)
    assert all(unit.idle for unit in units)
    return seconds


def nearest_neighbours(points):
    """Each point's distance to the nearest other, of those within 80 places of it along x."""
    ordered, nearest = points[points[:, 0].argsort()], np.full(len(points), np.inf)
    for shift in range(1, min(len(points), 80)):
        apart = ((ordered[shift:] - ordered[:-shift]) ** 2).sum(axis=1)
        nearest[shift:] = np.minimum(nearest[shift:], apart)
        nearest[:-shift] = np.minimum(nearest[:-shift], apart)
    return np.sqrt(nearest)


def flood(blocked, width, start):
    """The centres of the free squares of `width` cells that join up with the one centred on `start`."""
    lines, columns = blocked.shape
    first = (round(start[0] - width / 2), round(start[1] - width / 2))
    found, frontier = {first}, [first]
    while frontier:
        x, y = frontier.pop()
        for square in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            west, south = square
            inside = 0 <= west <= columns - width and 0 <= south <= lines - width
            if (
                inside
                and square not in found
                and not blocked[south : south + width, west : west + width].any()
            ):
                found.add(square)
                frontier.append(square)
    return np.array(sorted(found)) + width / 2
