import itertools

import numpy as np
import pytest

from game.content.levels.level import MAX_PLAYERS
from game.view.palette import PALETTE

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISIONS = {
    "full": np.eye(3),
    "protanopia": [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]],
    "deuteranopia": [[0.3673, 0.8606, -0.228], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    "tritanopia": [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
}
RGB_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
CLEARLY_APART = 22
"""In CIELAB, where about 2.3 is just noticeable."""


def cielab(colour, vision):
    shares = np.divide(colour[:3], 255)
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    xyz = RGB_TO_XYZ @ np.clip(VISIONS[vision] @ linear, 0, 1) / RGB_TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def distance(one, other, vision):
    return np.linalg.norm(cielab(one, vision) - cielab(other, vision))


@pytest.mark.parametrize("vision", VISIONS)
def test_eight_players_and_the_neutrals_are_told_apart(vision):
    assert len(PALETTE) > max(MAX_PLAYERS, 8)
    for one, other in itertools.combinations(PALETTE, 2):
        assert distance(one, other, vision) > CLEARLY_APART, (one, other)


@pytest.mark.parametrize(
    ("vision", "one", "other"),
    [
        ("protanopia", (230, 60, 30), (30, 110, 20)),
        ("deuteranopia", (220, 70, 30), (90, 150, 20)),
        ("tritanopia", (40, 150, 230), (40, 165, 140)),
    ],
)
def test_the_simulation_confuses_what_colour_blind_people_do(vision, one, other):
    assert distance(one, other, vision) < CLEARLY_APART < distance(one, other, "full") / 2
