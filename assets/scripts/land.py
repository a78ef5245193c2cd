"""Sculpts and paints a level's ground. Each feature is given once, and repeated for every seat."""

import cmath
from itertools import pairwise

import numpy as np

from game.content.levels.sculpting import smoothstep
from game.content.levels.terrain import Surface, Terrain

MAX_HEIGHT = 20.0
WATER_LEVEL = 2.0
LOWLAND = 3.0
MAX_PIXEL = 65535


def ease(low, high, values):
    return smoothstep((values - low) / (high - low))


def at_cells(corners):
    return (corners[:-1, :-1] + corners[1:, 1:] + corners[1:, :-1] + corners[:-1, 1:]) / 4


def smooth_curve(points):
    """A curve through the first and last points that cuts the corners at the others."""
    points = np.array(points, float)
    for _ in range(3):
        cuts = [a + (b - a) * share for a, b in pairwise(points) for share in (0.25, 0.75)]
        points = np.array([points[0], *cuts, points[-1]])
    return points


class Land:
    """Fields are sampled at cell corners, and look the same from each of 2 or 4 seats, a turn apart."""

    def __init__(self, size, seats, seed):
        self.size, self.seats = size, seats
        self.random = np.random.default_rng(seed)
        self.y, self.x = np.mgrid[: size[1] + 1, : size[0] + 1].astype(float)
        self.heights = LOWLAND + 0.3 * self.noise(30) + 0.05 * self.noise(8)
        self.heights = np.maximum(self.heights, WATER_LEVEL + 0.55)
        self.surfaces = np.zeros(size[::-1], np.uint8)
        self.kept_clear = np.zeros(size[::-1], bool)

    def field_copies(self, field):
        """An array over the map, as each seat has what the first has."""
        return [np.rot90(field, seat * 4 // self.seats) for seat in range(self.seats)]

    def offset_copies(self, offset):
        """What each seat has for the first one's offset from the centre, as complex numbers."""
        return [offset * 1j ** (seat * 4 // self.seats) for seat in range(self.seats)]

    def point_copies(self, point):
        """Where each seat has what the first has at `point`."""
        centre = complex(*self.size) / 2
        places = [centre + offset for offset in self.offset_copies(complex(*point) - centre)]
        return [(round(place.real, 2), round(place.imag, 2)) for place in places]

    def facings(self, degrees):
        way = cmath.rect(1, np.radians(degrees))
        return [round(np.degrees(cmath.phase(each))) % 360 for each in self.offset_copies(way)]

    def exact_copies(self, field):
        """Those of `field_copies` that are made the same to the bit."""
        return self.field_copies(field)

    def noise(self, wavelength):
        """Rolling values, mostly between -2 and 2."""
        north, east = np.meshgrid(*map(np.fft.fftfreq, self.x.shape), indexing="ij")
        band = np.exp(-(((np.hypot(east, north) * wavelength - 1) / 0.6) ** 2))
        field = sum(
            self.field_copies(np.fft.ifft2(np.fft.fft2(self.random.normal(size=band.shape)) * band).real)
        )
        return (field - field.mean()) / field.std()

    def rough(self, metres):
        """Add it to a distance, to make an outline wander."""
        return metres * (0.8 * self.noise(20) + 0.35 * self.noise(8))

    def distance(self, *points):
        """Metres to the nearest copy of a point, or of a curve."""
        line = smooth_curve(points)
        nearest = np.min([self._segment(a, b)[0] for a, b in pairwise(line)], axis=0)
        return np.min(self.field_copies(nearest), axis=0)

    def inside(self, *blobs, wander=1.2):
        """Metres inside the outline of some (x, y, radius) discs that melt together; negative outside."""
        melted = sum(np.exp((radius - self.distance((x, y))) / 2.5) for x, y, radius in blobs)
        return 2.5 * np.log(melted) + self.rough(wander)

    def blend(self, heights, share):
        self.heights += (heights - self.heights) * share

    def plateau(self, height, *blobs):
        depth = self.inside(*blobs)
        top = height + 0.1 * self.noise(26)
        self.blend(np.maximum(top, self.heights), 0.92 * ease(-1.0, 0.8, depth) + 0.08 * ease(-6, 0, depth))

    def crags(self, rise, *blobs):
        """Stepped peaks that nothing can climb."""
        self.highlands(rise, self.inside(*blobs, wander=1.4))

    def highlands(self, rise, depth):
        """Crags wherever `depth`, in metres from their foot, is positive."""
        ledge = depth + self.rough(0.9)
        steps = 0.5 * ease(-0.9, 0.9, depth) + 0.3 * ease(3, 5, ledge) + 0.2 * ease(6.5, 9, ledge)
        self.heights += rise * steps + ease(0, 3, depth) * 0.22 * self.noise(7)

    def water(self, depth):
        """Sink the ground where `depth`, in metres from the shore, is positive."""
        bank = WATER_LEVEL - np.where(depth > 0, 1.7 * ease(-5, 5, depth) * 2 - 1.7, depth * 0.16)
        self.blend(np.minimum(bank, self.heights), ease(-7, -2.5, depth))

    def ford(self, start, end, width):
        away = self.distance(start, end) + self.rough(0.6)
        bar = WATER_LEVEL + 0.22 - 1.9 * ease(width / 2 - 1.5, width / 2 + 6, away)
        self.heights = np.maximum(self.heights, bar)
        self.kept_clear |= at_cells(away) < width / 2 + 2

    def ramp(self, foot, top, width):
        low, high = (self.heights[round(y), round(x)] for x, y in (foot, top))
        away, along = self._segment(np.array(foot), np.array(top))
        slope = low + (high - low) * (0.6 * along + 0.4 * ease(0, 1, along))
        share = ease(width / 2 + 1, width / 2 - 0.5, away)
        for each in zip(self.field_copies(slope), self.field_copies(share), strict=True):
            self.blend(*each)
        self.kept_clear |= at_cells(self.distance(foot, top)) < width / 2 + 2

    def paint(self, surface, depth):
        """Cover the cells where `depth` is positive."""
        self.surfaces[np.min(self.field_copies(at_cells(depth)), axis=0) > 0] = surface

    def beaches(self):
        self.paint(Surface.SAND, WATER_LEVEL + 0.4 + 0.07 * self.noise(11) - self.heights)

    def road(self, *points):
        away = self.distance(*points)
        dry = np.where(self.heights > WATER_LEVEL + 0.35, 0, -9)
        self.paint(Surface.DIRT, 1.5 + 0.25 * self.noise(7) - away + dry)
        self.kept_clear |= at_cells(away) < 4.5

    def clearing(self, at, radius, trodden, wander=0.5, wavelength=7):
        """No scenery within `radius`, and dirt within `trodden`."""
        self.paint(Surface.DIRT, trodden + wander * self.noise(wavelength) - self.distance(at))
        self.kept_clear |= at_cells(self.distance(at)) < radius

    def clearings(self, *places):
        """Each is x, y, `radius` and `trodden`."""
        for x, y, radius, trodden in places:
            self.clearing((x, y), radius, trodden)

    def finish(self):
        """Round to 16 bits, and make the same cells block for every seat."""
        while True:
            steps = np.round(np.clip(self.heights / MAX_HEIGHT, 0, 1) * MAX_PIXEL)
            self.heightmap = np.max(self.exact_copies(steps), axis=0).astype(np.uint16)
            heights = (self.heightmap / MAX_PIXEL * MAX_HEIGHT).astype(np.float32)
            self.terrain = Terrain(heights, self.surfaces, WATER_LEVEL)
            # A quarter turn splits a cell along its other diagonal, which can tip it over a limit.
            unfair = np.ptp(np.array(self.exact_copies(self.terrain.blocked), int), axis=0) > 0
            if not unfair.any():
                return
            corners = np.pad(unfair, (0, 1)) | np.pad(unfair, (1, 0))
            self.heights += sum(self.exact_copies(corners * self.random.normal(0, 0.012, corners.shape)))

    def _segment(self, start, end):
        """Each corner's distance from a segment, and how far along it the nearest point lies."""
        (east, north), x, y = end - start, self.x - start[0], self.y - start[1]
        along = np.clip((x * east + y * north) / max(east**2 + north**2, 1e-9), 0, 1)
        return np.hypot(x - along * east, y - along * north), along


class AsymmetricLand(Land):
    """Ground with no symmetry."""

    def __init__(self, size, seed):
        super().__init__(size, seats=1, seed=seed)

    def point_copies(self, point):
        return [(round(point[0], 2), round(point[1], 2))]

    def paving(self, west, south, east, north):
        self.surfaces[south:north, west:east] = Surface.ROAD
        self.kept_clear[south - 1 : north + 1, west - 1 : east + 1] = True


class EightfoldLand(Land):
    """For eight seats: four quarters, each of two halves that mirror one another."""

    def __init__(self, side, seed):
        super().__init__((side, side), 8, seed)

    def field_copies(self, field):
        return [np.rot90(half, turns) for turns in range(4) for half in (field, field[::-1])]

    def offset_copies(self, offset):
        return [half * 1j**turns for turns in range(4) for half in (offset, offset.conjugate())]


class SixfoldLand(Land):
    """For six seats. A grid can't take a sixth of a turn, so they are alike only to the nearest cell.

    The corners, which a turn carries off the map, must be rock or water.
    """

    def __init__(self, side, seed):
        super().__init__((side, side), 6, seed)

    def offset_copies(self, offset):
        half = [offset * cmath.rect(1, seat * np.pi / 3) for seat in range(3)]
        return [*half, *(-each for each in half)]

    def field_copies(self, field):
        last = len(field) - 1
        y, x = np.mgrid[: last + 1, : last + 1] - last / 2
        copies = []
        for offset in self.offset_copies(x + 1j * y):
            north, east = (np.clip(each + last / 2, 0, last - 1e-9) for each in (offset.imag, offset.real))
            row, column = north.astype(int), east.astype(int)
            low, high = (
                field[each, column] * (1 - east % 1) + field[each, column + 1] * (east % 1)
                for each in (row, row + 1)
            )
            copies.append((low * (1 - north % 1) + high * (north % 1)).astype(field.dtype))
        return copies

    def exact_copies(self, field):
        return [field, np.rot90(field, 2)]
