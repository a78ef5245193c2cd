"""Makes the skirmish maps and the mass battle: `uv run assets/scripts/make_levels.py`."""

import numpy as np
from land import Land, at_cells
from layout import HOME_CRYSTAL, Layout
from output import run

from game.content.levels.terrain import Surface

CHARGE = """[[triggers]]
do = [
    { order = "attack_move", player = 1, to = [170, 96] },
    { order = "attack_move", player = 2, to = [86, 96] },
]
"""


def two_fords():
    land = Land((160, 128), seats=2, seed=4)
    land.plateau(6.2, (26, 26, 21), (8, 10, 20), (38, 12, 14), (10, 40, 13))
    land.plateau(6.0, (60, 56, 8), (67, 48, 7))
    land.crags(6, (0, 54, 9), (10, 54, 5), (0, 0, 9), (0, 112, 14), (14, 128, 14), (54, -2, 8), (88, -3, 8))
    river = land.distance((46, 134), (54, 116), (66, 104), (60, 86), (68, 72), (80, 64))
    lake = land.inside((80, 64, 12), (72, 69, 7))
    land.water(
        np.minimum(np.maximum(5 + land.rough(0.8) - river, lake), -land.inside((80, 64, 5), wander=0.4))
    )
    land.ford((52, 92), (74, 98), width=11)
    land.ramp((43, 50), (35, 38), width=8)
    land.ramp((59, 25), (45, 22), width=7)
    land.ramp((49, 45), (60, 52), width=6)
    land.beaches()
    land.road((27, 27), (34, 36), (42, 49), (41, 64), (38, 80), (50, 92), (63, 95))
    land.road((27, 27), (40, 21), (59, 25), (72, 32), (86, 30), (97, 33))
    layout = Layout(land)
    layout.base((25.5, 25.5), front=45)
    layout.field((22.5, 71.5), 170, 6, HOME_CRYSTAL)
    layout.field((72.5, 18.5), 270, 5, HOME_CRYSTAL)
    layout.rich_field((47.5, 96.5), 105)
    woods = (
        (4, 28, 5),
        (28, 3, 6),
        (25, 52, 5),
        (8, 90, 9),
        (22, 112, 7),
        (52, 72, 5),
        (94, 10, 7),
        (82, 44, 4),
    )
    layout.scenery(*woods, (80, 64, 4))
    return layout.skirmish_files(
        "two_fords",
        "Two Fords",
        "A river parts two green plateaus. Hold a ford, and its rich crystal is yours.",
    )


def dust_crown():
    land = Land((144, 144), seats=2, seed=11)
    land.plateau(6.6, (72, 72, 19), (58, 84, 12))
    land.crags(6.5, (8, 54, 9), (22, 54, 6), (54, 4, 8), (53, 17, 5), (0, 0, 11), (0, 144, 16), (38, 100, 6))
    land.crags(5, (47, 44, 4.5), (0, 104, 7), (44, 146, 8))
    land.water(land.inside((24, 120, 8), (30, 126, 6), wander=0.9))
    land.ramp((49, 58), (61, 66), width=9)
    land.ramp((58, 106), (60, 91), width=8)
    land.paint(Surface.SAND, land.x + 1)
    land.paint(Surface.DIRT, np.maximum(land.heights - 4.4, land.noise(24) + 0.3 * land.noise(7) - 1.1))
    oasis = land.inside((24, 120, 16), (6, 30, 11), (26, 6, 10), (96, 10, 9), wander=1.8)
    land.paint(Surface.NATURAL, np.minimum(oasis, 4.2 - land.heights))
    land.paint(Surface.NATURAL, np.minimum(land.inside((72, 72, 11), (54, 88, 7)), land.heights - 6))
    land.road((27, 27), (35, 42), (40, 54), (49, 58), (61, 66), (72, 72))
    land.road((27, 27), (44, 32), (62, 34), (78, 30), (86, 38), (84, 53))
    land.road((40, 54), (30, 72), (22, 92), (26, 104))
    layout = Layout(land, "desert")
    layout.base((26.5, 26.5), front=45)
    layout.field((18.5, 74.5), 180, 6, HOME_CRYSTAL)
    layout.field((74.5, 17.5), 270, 5, HOME_CRYSTAL)
    layout.rich_field((69.5, 74.5), 135)
    layout.scenery(
        (24, 120, 15), (4, 32, 6), (28, 4, 6), (96, 8, 6), (50, 88, 4), lone_trees=0, boulders=0.004
    )
    # The sand has kept trees to the oases. Unpainted desert has dunes, so now it goes, and they turn green.
    land.surfaces[land.surfaces == Surface.NATURAL] = Surface.GRASS
    land.surfaces[land.surfaces == Surface.SAND] = Surface.NATURAL
    return layout.skirmish_files(
        "dust_crown", "Dust Crown", "Open desert around one high mesa, which holds the richest crystal."
    )


def four_shores():
    land = Land((192, 192), seats=4, seed=7)
    land.plateau(6.0, (32, 32, 21), (14, 14, 20), (16, 44, 12), (44, 16, 12))
    land.crags(8, (96, 96, 4), (99, 99, 4.5))
    land.crags(6.5, (0, 0, 13), (0, 58, 8), (58, -1, 7))
    sound = 8 + land.rough(1.2) - land.distance((94, -6), (100, 14), (92, 32), (97, 52), (96, 58))
    land.water(np.maximum(sound, land.inside((96, 0, 17), (95, 56, 10))))
    land.ford((80, 33), (108, 33), width=10)
    land.ramp((54, 54), (43, 43), width=9)
    land.ramp((63, 28), (47, 26), width=7)
    land.beaches()
    land.road((32, 32), (44, 44), (55, 55), (68, 64), (78, 78))
    land.road((32, 32), (44, 25), (68, 29), (82, 33), (110, 33), (126, 48), (137, 55))
    layout = Layout(land, "alien", "dusk")
    layout.base((31.5, 31.5), front=45)
    layout.field((42.5, 73.5), 170, 6, HOME_CRYSTAL)
    layout.rich_field((82.5, 86.5), 125)
    layout.scenery((6, 32, 6), (32, 5, 6), (73, 9, 6), (73, 47, 5), (14, 72, 7), lone_trees=0.003)
    return layout.skirmish_files(
        "four_shores", "Four Shores", "Four headlands, joined by sandbars and by a heartland full of crystal."
    )


def mass_battle():
    land = Land((256, 192), seats=2, seed=2)
    land.plateau(6.5, (20, 186, 22), (60, 196, 20), (0, 160, 14))
    land.crags(7, (0, 192, 20), (104, 196, 14), (150, 198, 16), (176, 196, 12))
    land.water(land.inside((14, 4, 18), (40, -4, 16)))
    land.beaches()
    land.paint(Surface.DIRT, land.inside((128, 96, 12), (126, 66, 11), (130, 42, 8), wander=3))
    land.road((0, 90), (50, 104), (90, 90), (128, 96))
    layout = Layout(land, light="dusk")
    ranks = ["tank"] * 8 + ["walker"] + ["buggy"] * 8 + ["artillery"] * 4 + ["tank"] * 7 + ["buggy"] * 6
    x, army = 121.0, []
    for kind in ranks:
        files = 25 if kind == "walker" else 75
        x -= 0.6 * (kind == "walker")
        # Five divisions, with lanes between them; the wings hang back, so that the fight spreads outwards.
        for file in range(files):
            y = 96 + (file - (files - 1) / 2) * 120 / files + (file * 5 // files - 2) * 3
            army.append((kind, (x - abs(file * 5 // files - 2) * 3, y)))
        x -= 1.7 + 0.6 * (kind == "walker")
    for kind, at in army:
        layout.place(kind, at, owned=True, facing=0)
    land.kept_clear |= (abs(at_cells(land.y) - 96) < 70) & (abs(at_cells(land.x) - 128) < 80)
    layout.scenery((20, 60, 12), (24, 134, 12), (60, 180, 9), (76, 10, 10), lone_trees=0.003)
    header = {"name": "Mass Battle", "description": "Five thousand vehicles meet on an open plain."}
    players = [{"control": "human"}, {"control": "none"}]
    return layout.files("mass_battle", header, {"target": (128, 96), "span": 27}, players, CHARGE)


if __name__ == "__main__":
    run("levels", {make.__name__: make for make in (two_fords, dust_crown, four_shores, mass_battle)})
