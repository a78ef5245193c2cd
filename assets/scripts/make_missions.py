"""Makes the missions' ground and scenery: `uv run assets/scripts/make_missions.py`.

Each mission itself is written by hand in its level file, between two marking comments, and is kept.
"""

import numpy as np
from land import Land, at_cells
from layout import Layout
from output import ASSETS, MISSION_MARK, SCENERY_MARK, run

from game.content.files.sources import Folder
from game.content.levels.terrain import Surface
from game.content.problems import ContentError, Problem


class AsymmetricLand(Land):
    """Ground with no symmetry."""

    def __init__(self, size, seed):
        super().__init__(size, seats=1, seed=seed)

    def copies(self, point):
        return [(round(point[0], 2), round(point[1], 2))]

    def clearing(self, at, radius, trodden):
        self.paint(Surface.DIRT, trodden + 0.5 * self.noise(7) - self.distance(at))
        self.kept_clear |= at_cells(self.distance(at)) < radius


def mission_files(layout, stem, header, view, players):
    levels, name = Folder(ASSETS / "levels"), f"{stem}.toml"
    text = levels.read(name).decode().replace("\r\n", "\n")
    if SCENERY_MARK not in text.partition(MISSION_MARK)[2]:
        raise ContentError(Problem(levels.label(name), "the comments that mark its mission are missing."))
    mission = text[text.index(MISSION_MARK) : text.index(SCENERY_MARK)] + SCENERY_MARK
    return layout.files(stem, header | {"fog": True, "victory": "triggers"}, view, players, mission)


def tutorial():
    land = AsymmetricLand((112, 80), seed=3)
    land.plateau(5.6, (26, 58, 15), (10, 66, 14), (34, 70, 12))
    land.plateau(6.0, (96, 64, 13), (106, 72, 14), (104, 52, 7))
    land.crags(6, (0, 80, 11), (18, 82, 7), (112, 80, 9), (26, 33, 5), (14, 37, 6), (0, 40, 8), (108, 6, 12))
    river = 4 + land.rough(0.7) - land.distance((64, 86), (60, 66), (70, 50), (68, 30), (74, 14), (66, -6))
    land.water(np.maximum(river, land.inside((0, -2, 11), (20, -7, 10), (68, -2, 10), (-6, 16, 8))))
    land.ford((60, 41), (78, 42), width=9)
    land.ramp((48, 45), (37, 52), width=8)
    land.ramp((82, 49), (90, 58), width=8)
    land.beaches()
    land.road((14, 14), (23, 20), (36, 16), (50, 18), (52, 32), (49, 44), (37, 52), (28, 57))
    land.road((50, 40), (60, 41), (78, 42), (82, 49), (90, 58), (96, 63))
    for at, radius, trodden in (
        ((14, 14), 6, 0),
        ((23, 20), 5, 2.5),
        ((50, 18), 7, 3.5),
        ((51, 37), 6, 3),
        ((25.5, 58.5), 15, 4.5),
        ((96, 63), 10, 5.5),
    ):
        land.clearing(at, radius, trodden)
    layout = Layout(land)
    layout.field((24.5, 59.5), 150, 7, 2000)
    woods = (
        (8, 26, 5),
        (36, 26, 5),
        (40, 6, 5),
        (50, 66, 6),
        (84, 22, 8),
        (78, 70, 6),
        (102, 34, 6),
        (6, 54, 4),
    )
    layout.scenery(*woods)
    header = {
        "name": "Tutorial",
        "description": "Land, learn the controls, raise a base and win a first battle.",
    }
    players = [{"control": "human"}, {"control": "none", "name": "Raiders"}]
    return mission_files(layout, "tutorial", header, {"target": (18, 17), "span": 15.5}, players)


def last_light():
    land = AsymmetricLand((112, 112), seed=8)
    land.plateau(6.4, (36, 36, 19), (20, 22, 17), (22, 44, 11), (44, 22, 11))
    land.crags(7, (74, 76, 10), (88, 90, 12), (106, 106, 14), (62, 64, 4), (8, 104, 15), (0, 76, 8))
    land.crags(6, (108, 8, 13), (66, 112, 9), (112, 70, 9), (12, 12, 6))
    land.water(land.inside((0, 0, 6), (-5, 30, 9), (32, -5, 9), (72, 4, 12), (84, 14, 7), (6, 62, 6)))
    land.ramp((40, 65), (38, 51), width=8)
    land.ramp((65, 39), (51, 37), width=8)
    land.beaches()
    land.road((33, 33), (38, 44), (39, 58), (41, 68), (34, 82), (42, 96), (40, 114))
    land.road((33, 33), (44, 37), (58, 38), (68, 40), (82, 46), (96, 38), (114, 40))
    for at, radius, trodden in (
        ((32.5, 32.5), 21, 5),
        ((40, 105), 9, 4),
        ((105, 40), 9, 4),
        ((53, 73), 7, 3.5),
    ):
        land.clearing(at, radius, trodden)
    layout = Layout(land, "snow", "night")
    layout.field((31.5, 31.5), 225, 8, 1500)
    layout.field((68.5, 28.5), 300, 5, 2000)
    woods = (
        (22, 72, 7),
        (56, 92, 7),
        (92, 58, 7),
        (94, 24, 5),
        (24, 96, 5),
        (68, 53, 4),
        (14, 36, 3),
        (38, 12, 3),
    )
    layout.scenery(*woods)
    description = "Five waves come through the passes. Hold the citadel until the last is broken."
    players = [{"control": "human", "credits": 600}, {"control": "none", "name": "Raiders"}]
    view = {"target": (36, 36), "span": 24}
    return mission_files(
        layout, "last_light", {"name": "Last Light", "description": description}, view, players
    )


if __name__ == "__main__":
    run("levels", {"tutorial": tutorial, "last_light": last_light})
