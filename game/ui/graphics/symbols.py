"""Draws the flat symbols of orders, stances and resources, for buttons and cursors alike."""

import math
from collections.abc import Callable
from itertools import chain

from PIL import Image, ImageDraw

OVERSAMPLING = 4
INNER_SHARE = 0.7
Spot = tuple[float, float]
_SHIELD = [(0, 0.82), (0.66, 0.58), (0.62, -0.1), (0.38, -0.54), (0, -0.84)]
"""Its right half."""


class Pen:
    """Draws on a square that runs from -1 to 1, with y up."""

    def __init__(self, pixels: int) -> None:
        self.image = Image.new("L", (pixels, pixels))
        self._draw, self._half = ImageDraw.Draw(self.image), pixels / 2

    def shape(self, *corners: Spot, ink: int = 255) -> None:
        self._draw.polygon([self._pixel(*corner) for corner in corners], ink)

    def disc(self, x: float, y: float, radius: float, ink: int = 255) -> None:
        self._draw.ellipse([self._pixel(x - radius, y + radius), self._pixel(x + radius, y - radius)], ink)

    def ring(self, radius: float, width: float = 0.16) -> None:
        self.disc(0, 0, radius)
        self.disc(0, 0, radius - width, ink=0)

    def stroke(self, *spots: Spot, width: float = 0.18, ink: int = 255) -> None:
        self._draw.line([self._pixel(*spot) for spot in spots], ink, round(width * self._half))
        for spot in spots:
            self.disc(*spot, width / 2, ink)

    def _pixel(self, x: float, y: float) -> Spot:
        return (1 + x) * self._half, (1 - y) * self._half


def _around(radius: float, count: int, degrees: float = 0) -> list[Spot]:
    angles = (math.radians(degrees) + math.tau * index / count for index in range(count))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def _arrow(pen: Pen) -> None:
    pen.shape((-0.8, 0.8), (0.3, -0.1), (-0.25, -0.2), (-0.65, -0.6))


def _move(pen: Pen) -> None:
    for x, y in _around(1, 4):
        pen.shape(
            (0.85 * x, 0.85 * y),
            (0.45 * x - 0.3 * y, 0.45 * y + 0.3 * x),
            (0.45 * x + 0.3 * y, 0.45 * y - 0.3 * x),
        )
    pen.disc(0, 0, 0.17)


def _attack(pen: Pen) -> None:
    pen.ring(0.64)
    for x, y in _around(1, 4):
        pen.stroke((0.34 * x, 0.34 * y), (0.8 * x, 0.8 * y), width=0.16)
    pen.disc(0, 0, 0.1)


def _attack_move(pen: Pen) -> None:
    pen.ring(0.64)
    for x, y in _around(1, 4):
        pen.stroke((0.58 * x, 0.58 * y), (0.8 * x, 0.8 * y), width=0.16)
    pen.shape((0.36, 0), (-0.22, 0.3), (-0.1, 0), (-0.22, -0.3))


def _select(pen: Pen) -> None:
    for x, y in _around(0.9, 4, 45):
        pen.stroke((x, y * 0.45), (x, y), (x * 0.45, y), width=0.16)
    pen.disc(0, 0, 0.1)


def _stop(pen: Pen) -> None:
    pen.shape(*_around(0.82, 8, 22.5))
    pen.stroke((-0.38, 0), (0.38, 0), width=0.24, ink=0)


def _hold(pen: Pen) -> None:
    pen.stroke((0, 0.6), (0, -0.7))
    pen.stroke((-0.32, 0.25), (0.32, 0.25))
    pen.stroke((-0.68, -0.15), (-0.5, -0.52), (0, -0.74), (0.5, -0.52), (0.68, -0.15))
    pen.disc(0, 0.62, 0.24)
    pen.disc(0, 0.62, 0.1, ink=0)


def _patrol(pen: Pen) -> None:
    for side in (1, -1):
        pen.stroke((-0.66 * side, 0.36 * side), (0.35 * side, 0.36 * side))
        pen.shape((0.82 * side, 0.36 * side), (0.28 * side, 0.74 * side), (0.28 * side, -0.02 * side))


def _guard(pen: Pen) -> None:
    pen.shape(*_SHIELD, *((-x, y) for x, y in reversed(_SHIELD)))
    pen.shape(*((0.72 * x, 0.74 * y) for x, y in _SHIELD), ink=0)


def _crystal(pen: Pen) -> None:
    pen.shape((0, 0.85), (0.58, 0.25), (0, -0.85), (-0.58, 0.25), ink=185)
    pen.shape((0, 0.85), (0.22, 0.2), (0, -0.85), (-0.58, 0.25))


def _repair(pen: Pen) -> None:
    pen.disc(0.35, 0.35, 0.44)
    pen.stroke((-0.6, -0.6), (0.3, 0.3), width=0.32)
    pen.stroke((0.4, 0.4), (0.85, 0.85), width=0.3, ink=0)


def _rally(pen: Pen) -> None:
    pen.stroke((-0.45, -0.75), (-0.45, 0.75), width=0.16)
    pen.shape((-0.45, 0.78), (0.75, 0.38), (-0.45, -0.05))


def _sell(pen: Pen) -> None:
    """A price tag."""
    pen.shape((0.8, 0.8), (0.8, 0.1), (-0.1, -0.8), (-0.8, -0.1), (0.1, 0.8))
    pen.disc(0.44, 0.44, 0.14, ink=0)
    pen.stroke((-0.3, -0.1), (0.06, 0.26), width=0.12, ink=0)
    pen.stroke((-0.1, -0.3), (0.26, 0.06), width=0.12, ink=0)


def _cancel(pen: Pen) -> None:
    for side in (1, -1):
        pen.stroke((-0.52, -0.52 * side), (0.52, 0.52 * side), width=0.26)


def _forbidden(pen: Pen) -> None:
    pen.ring(0.72, 0.2)
    pen.stroke((-0.42, 0.42), (0.42, -0.42), width=0.2)


def _upgrade(pen: Pen) -> None:
    for y in (0.1, -0.55):
        pen.stroke((-0.58, y), (0, y + 0.5), (0.58, y), width=0.26)


def _chase(pen: Pen) -> None:
    for x in (0.1, -0.55):
        pen.stroke((x, -0.55), (x + 0.5, 0), (x, 0.55), width=0.24)


def _defend(pen: Pen) -> None:
    pen.shape((-0.45, -0.72), (-0.36, 0.2), (0.36, 0.2), (0.45, -0.72))
    pen.shape((-0.62, 0.12), (-0.62, 0.7), (0.62, 0.7), (0.62, 0.12))
    for x in (-0.36, 0.13):
        pen.shape((x, 0.42), (x, 0.8), (x + 0.23, 0.8), (x + 0.23, 0.42), ink=0)


def _supply(pen: Pen) -> None:
    pen.shape((0.2, 0.85), (-0.55, -0.12), (-0.06, -0.12), (-0.2, -0.85), (0.55, 0.16), (0.06, 0.16))


def _clock(pen: Pen) -> None:
    pen.ring(0.76)
    pen.stroke((0, 0.38), (0, 0), (0.28, -0.18), width=0.15)


def _tick(pen: Pen) -> None:
    pen.stroke((-0.6, -0.02), (-0.18, -0.48), (0.62, 0.5), width=0.28)


def _menu(pen: Pen) -> None:
    for y in (-0.48, 0, 0.48):
        pen.stroke((-0.62, y), (0.62, y), width=0.2)


def _star(pen: Pen) -> None:
    pen.shape(*chain.from_iterable(zip(_around(0.9, 5, 90), _around(0.4, 5, 126), strict=True)))


def _works(pen: Pen) -> None:
    roof = (-0.75, 0.7), (-0.35, 0.7), (-0.35, 0), (0.2, 0.4), (0.2, 0), (0.75, 0.4)
    pen.shape((-0.75, -0.65), *roof, (0.75, -0.65))


def _burst(pen: Pen) -> None:
    pen.shape(*chain.from_iterable(zip(_around(0.92, 8, 90), _around(0.42, 8, 112.5), strict=True)))
    pen.disc(0, 0, 0.16, ink=0)


def _spiral(pen: Pen) -> None:
    pen.stroke(
        *((x * step / 32, y * step / 32) for step, (x, y) in enumerate(2 * _around(0.85, 16))), width=0.17
    )


def _dome(pen: Pen) -> None:
    arc = [(x, 1.3 * y - 0.5) for x, y in _around(0.8, 24)[:13]]
    pen.shape(*arc, ink=90)
    pen.stroke(*arc, arc[0], width=0.16)
    pen.disc(0, -0.2, 0.2)


def _eye(pen: Pen) -> None:
    pen.shape(*((x, y * (0.3 + 0.3 * abs(y))) for x, y in _around(0.92, 24)))
    pen.disc(0, 0, 0.37, ink=0)
    pen.disc(0, 0, 0.2)


def _hidden(pen: Pen) -> None:
    _eye(pen)
    pen.stroke((-0.62, -0.62), (0.62, 0.62), width=0.42, ink=0)
    pen.stroke((-0.62, -0.62), (0.62, 0.62), width=0.17)


def _rounds(pen: Pen) -> None:
    for x in (-0.55, 0, 0.55):
        pen.shape((x - 0.18, -0.7), (x - 0.18, 0.3), (x, 0.75), (x + 0.18, 0.3), (x + 0.18, -0.7))
    pen.stroke((-0.9, -0.4), (0.9, -0.4), width=0.1, ink=0)


def _heart(pen: Pen) -> None:
    for x in (-0.37, 0.37):
        pen.disc(x, 0.28, 0.43)
    pen.shape((-0.72, 0.02), (0, -0.78), (0.72, 0.02), (0, 0.3))


def _drop(pen: Pen) -> None:
    pen.disc(0, -0.28, 0.55)
    pen.shape((-0.48, 0), (0, 0.85), (0.48, 0))


def _web(pen: Pen) -> None:
    for spot in _around(0.85, 6, 90):
        pen.stroke((0, 0), spot, width=0.11)
    for radius in (0.34, 0.66):
        pen.stroke(*(2 * _around(radius, 6, 90))[:7], width=0.1)


def _broken(pen: Pen) -> None:
    pen.shape(*_SHIELD, *((-x, y) for x, y in reversed(_SHIELD)))
    pen.stroke((0.1, 0.9), (-0.18, 0.3), (0.2, -0.05), (-0.1, -0.9), width=0.17, ink=0)


def _leap(pen: Pen) -> None:
    pen.stroke(*((x, 1.6 * y - 0.5) for x, y in _around(0.62, 20)[2:11]), width=0.18)
    pen.shape((0.72, -0.6), (0.15, -0.08), (0.88, 0.18))


def _hatch(pen: Pen, way: int) -> None:
    """An arrow that goes up into a hold, or down out of it."""
    pen.stroke((-0.68, 0.1), (-0.68, 0.7), (0.68, 0.7), (0.68, 0.1))
    pen.stroke((0, -0.2 - 0.48 * way), (0, -0.2), width=0.24)
    pen.shape((-0.42, -0.2), (0, -0.2 + 0.6 * way), (0.42, -0.2))


def _unload_at(pen: Pen) -> None:
    pen.stroke((-0.75, 0.55), (0.05, 0.55), (0.3, 0.3), (0.3, 0), width=0.2)
    pen.shape((-0.08, 0.02), (0.3, -0.5), (0.68, 0.02))
    pen.stroke((-0.2, -0.72), (0.8, -0.72), width=0.16)


def _repeat(pen: Pen) -> None:
    pen.stroke(*_around(0.6, 24, 80)[:20], width=0.2)
    pen.shape((0.5, 0.55), (0.2, -0.05), (0.95, 0))


def _attack_ground(pen: Pen) -> None:
    oval = [(x, 0.42 * y - 0.42) for x, y in _around(0.78, 20)]
    pen.stroke(*oval, oval[0], width=0.15)
    pen.stroke((0, 0.75), (0, -0.05), width=0.5, ink=0)
    pen.stroke((0, 0.75), (0, 0.1), width=0.2)
    pen.shape((-0.36, 0.12), (0, -0.48), (0.36, 0.12))


def _wings(pen: Pen) -> None:
    pen.shape((0, 0.7), (0.9, -0.55), (0, -0.15), (-0.9, -0.55))


def _book(pen: Pen) -> None:
    for side in (1, -1):
        pen.shape((0.08 * side, 0.45), (0.8 * side, 0.65), (0.8 * side, -0.45), (0.08 * side, -0.65))


def _ended(pen: Pen) -> None:
    pen.ring(1, 0.12)
    pen.stroke((-0.62, 0.62), (0.62, -0.62), width=0.14)


def _area(pen: Pen) -> None:
    pen.ring(1, 0.12)
    for spot in _around(1.2, 8, 22.5):
        pen.stroke((0, 0), spot, width=0.22, ink=0)


SYMBOLS: dict[str, Callable[[Pen], None]] = {
    "arrow": _arrow,
    "move": _move,
    "attack": _attack,
    "attack_move": _attack_move,
    "select": _select,
    "stop": _stop,
    "hold": _hold,
    "patrol": _patrol,
    "guard": _guard,
    "crystal": _crystal,
    "gather": _crystal,
    "repair": _repair,
    "rally": _rally,
    "sell": _sell,
    "cancel": _cancel,
    "forbidden": _forbidden,
    "upgrade": _upgrade,
    "chase": _chase,
    "defend": _defend,
    "supply": _supply,
    "clock": _clock,
    "tick": _tick,
    "menu": _menu,
    "ring": lambda pen: pen.ring(0.6, 0.2),
    "dot": lambda pen: pen.disc(0, 0, 0.42),
    "arc": lambda pen: pen.stroke((-0.6, -0.35), (0, 0.45), (0.6, -0.35), width=0.36),
    "plus": lambda pen: pen.stroke((-0.6, 0), (0.6, 0), (0, 0), (0, 0.6), (0, -0.6), width=0.36),
    "star": _star,
    "works": _works,
    "burst": _burst,
    "spiral": _spiral,
    "dome": _dome,
    "eye": _eye,
    "hidden": _hidden,
    "rounds": _rounds,
    "heart": _heart,
    "drop": _drop,
    "web": _web,
    "broken": _broken,
    "leap": _leap,
    "repeat": _repeat,
    "attack_ground": _attack_ground,
    "wings": _wings,
    "book": _book,
    "area": _area,
    "board": lambda pen: _hatch(pen, 1),
    "unload": lambda pen: _hatch(pen, -1),
    "unload_at": _unload_at,
    "ended": _ended,
}


def draw_symbol(name: str, pixels: int) -> Image.Image:
    """How much of each pixel the symbol covers, as a grey image. "eye in area" is one inside another."""
    inner, _, outer = name.rpartition(" in ")
    pen = Pen(side := pixels * OVERSAMPLING)
    SYMBOLS[outer](pen)
    if inner:
        margin = round(side * (1 - INNER_SHARE) / 2)
        pen.image.paste(255, (margin, margin), draw_symbol(inner, side - 2 * margin))
    return pen.image.reduce(OVERSAMPLING)
