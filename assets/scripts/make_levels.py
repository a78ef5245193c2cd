"""Makes the skirmish maps and the mass battle: `uv run assets/scripts/make_levels.py`."""

import numpy as np
from land import EightfoldLand, Land, SixfoldLand, at_cells
from layout import HOME_CRYSTAL, Layout, cell_centre, towards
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
    layout.neutral_building("watchtower", (64, 52))
    layout.neutral_building("derrick", (37.5, 111.5))
    layout.neutral_building("wellspring", (28.5, 92.5))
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
    layout.neutral_building("watchtower", (72, 72))
    layout.neutral_building("derrick", (22.5, 98.5))
    layout.neutral_building("wellspring", (40.5, 118.5))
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
    layout.neutral_building("derrick", (76.5, 22.5))
    layout.neutral_building("watchtower", (70, 70))
    layout.scenery((6, 32, 6), (32, 5, 6), (73, 9, 6), (73, 47, 5), (14, 72, 7), lone_trees=0.003)
    return layout.skirmish_files(
        "four_shores", "Four Shores", "Four headlands, joined by sandbars and by a heartland full of crystal."
    )


def cold_causeway():
    land = Land((192, 128), seats=2, seed=21)
    land.plateau(6.2, (24, 28, 19), (10, 12, 16))
    land.plateau(6.0, (46, 76, 8))
    land.crags(6, (0, 0, 10), (0, 52, 7), (12, 104, 9), (22, 116, 6))
    home = (
        (26, 30, 30),
        (22, 72, 28),
        (40, 100, 22),
        (50, 60, 14),
        (48, 78, 15),
        (54, 22, 13),
        (4, 4, 20),
        (8, 106, 16),
    )
    isles = (96, 64, 13), (92, 77, 11), (94, 13, 9)
    land.water(-land.inside(*home, *isles))
    land.ford((60, 58), (96, 64), width=12)
    land.ramp((41, 51), (33, 39), width=9)
    land.ramp((55, 22), (41, 24), width=7)
    land.ramp((31, 84), (42, 78), width=6)
    land.beaches()
    land.road((25, 29), (33, 39), (43, 53), (60, 58), (96, 64))
    land.road((43, 53), (28, 64), (26, 90), (42, 100))
    layout = Layout(land, "snow")
    layout.base((23.5, 27.5), front=45)
    layout.field((18.5, 72.5), 180, 6, HOME_CRYSTAL)
    layout.field((42.5, 102.5), 80, 5, HOME_CRYSTAL)
    layout.rich_field((93.5, 71.5), 100)
    layout.neutral_building("watchtower", (96, 64))
    layout.neutral_building("wellspring", (48.5, 75.5))
    layout.neutral_building("derrick", (90.5, 12.5))
    layout.neutral_building("derrick", (97.5, 14.5))
    layout.scenery((4, 32, 5), (28, 4, 6), (16, 54, 5), (12, 90, 6), (28, 108, 5), (60, 14, 5), (50, 40, 4))
    return layout.skirmish_files(
        "cold_causeway",
        "Cold Causeway",
        "Two islands, and one road between them. Force it, or go round by sea and air, "
        "where derricks stand on the skerries.",
    )


def red_maze():
    land = Land((192, 192), seats=4, seed=5)
    canyons = (
        ((28, 40), (19, 62), (30, 80), (42, 92)),
        ((40, 26), (58, 15), (72, 20), (90, 12), (105, 24), (100, 42)),
        ((100, 42), (82, 40), (72, 52), (56, 56)),
        ((56, 56), (51, 73), (66, 80), (80, 90)),
        ((100, 42), (114, 42), (121, 54)),
    )
    floor = np.max([4.6 + land.rough(0.6) - land.distance(*canyon) for canyon in canyons], axis=0)
    rooms = land.inside((26, 26, 21), (72, 21, 14), (100, 42, 10), (54, 54, 13), (96, 96, 28), wander=0.8)
    land.plateau(5.6, (96, 96, 7))
    land.highlands(5.2, -np.maximum(floor, rooms))
    land.ramp((96, 80), (96, 91), width=4)
    land.paint(Surface.DIRT, np.minimum(land.heights - 6.6, land.noise(20) + 0.6))
    for canyon in canyons:
        land.road(*canyon)
    layout = Layout(land, "desert", "dusk")
    layout.base((26.5, 26.5), front=45)
    layout.field((72.5, 22.5), 90, 6, HOME_CRYSTAL)
    layout.field((55.5, 55.5), 225, 5, HOME_CRYSTAL)
    layout.rich_field((86.5, 86.5), 225)
    layout.neutral_building("watchtower", (96, 96))
    layout.neutral_building("derrick", (95.5, 47.5))
    layout.neutral_building("wellspring", (76.5, 103.5))
    land.kept_clear |= at_cells(floor) > -1
    layout.scenery((8, 30, 4), (30, 8, 4), lone_trees=0.004, boulders=0.002)
    return layout.skirmish_files(
        "red_maze",
        "Red Maze",
        "Winding canyons, where an ambush waits round any bend and aircraft take the short way.",
    )


def caldera():
    land, centre = SixfoldLand(224, seed=3), (112, 112)

    def at(degrees, metres):
        """From the centre, with the first start at 0 degrees."""
        return towards(centre, 232.5 + degrees, metres)

    out = land.distance(centre) + land.rough(1.2)
    land.plateau(6.0, (*at(0, 88), 19))
    land.plateau(6.2, (*centre, 33))
    land.highlands(7, np.maximum(out - 107, land.inside((*at(38, 100), 9), (*at(38, 86), 5))))
    land.water(np.minimum(out - 40, 53 - out))
    land.ford(at(30, 58), at(30, 38), width=9)
    land.ramp(at(30, 42), at(30, 28), width=8)
    land.ramp(at(-9, 62), at(-6, 76), width=8)
    land.ramp(at(18, 82), at(9, 85), width=7)
    land.beaches()
    land.road(at(0, 86), at(-6, 76), at(-10, 61), at(-30, 60))
    land.road(at(-10, 61), at(10, 62), at(30, 60))
    land.road(at(30, 60), at(30, 10))
    layout = Layout(land, "alien")
    layout.base(cell_centre(at(0, 88)), front=92)
    layout.field(cell_centre(at(23, 90)), 255, 6, HOME_CRYSTAL)
    layout.rich_field(cell_centre(at(0, 16)), 232.5)
    layout.neutral_building("watchtower", centre)
    layout.neutral_building("derrick", cell_centre(at(32, 71)))
    layout.scenery((*at(-16, 98), 6), (*at(14, 70), 4), lone_trees=0.003, boulders=0.003)
    return layout.skirmish_files(
        "caldera",
        "Caldera",
        "Six camps ring a crater lake. Each bridge to its rich island is shared with a neighbour.",
    )


def winter_front():
    land, lanes = Land((224, 192), seats=2, seed=8), (32.5, 96.5, 159.5)
    peaks = (112, -2, 14), (112, 64, 13), (96, 63, 8), (96, 129, 8), (96, 194, 8), (96, -2, 8)
    spurs = (113, 15, 5), (113, 49, 5), (113, 79, 5)
    land.crags(8, *peaks, *spurs, (0, 0, 9), (0, 192, 9), (70, 196, 9))
    land.water(land.inside((6, 64, 11), (18, 62, 6), (6, 128, 11), (18, 130, 6)))
    for y in lanes:
        land.plateau(6.0, (76, y + 16, 8))
        land.ramp((59, y + 12), (72, y + 15), width=6)
        land.road((27, y), (56, y - 2), (84, y - 3), (112, y))
    land.beaches()
    land.road((42, 32), (48, 64), (41, 96), (48, 128), (42, 160))
    layout = Layout(land, "snow", "dusk")
    for y in lanes:
        layout.base((26.5, y), front=25)
        layout.field((60.5, y - 14), 270, 6, HOME_CRYSTAL)
        layout.rich_field((103.5, y + 4), 120)
        layout.neutral_building("watchtower", (78, y + 16.5))
        layout.neutral_building("derrick", (92.5, y - 13))
    layout.neutral_building("wellspring", (37.5, 64.5))
    layout.neutral_building("wellspring", (37.5, 127.5))
    woods = (24, 4, 8), (28, 188, 8), (84, 2, 7), (82, 68, 7), (84, 131, 7), (4, 96, 5), (92, 188, 6)
    layout.scenery(*woods, (24, 76, 5), (24, 116, 5))
    return layout.skirmish_files(
        "winter_front",
        "Winter Front",
        "Three against three, across a range with three passes. Hold yours, and lend a hand at the next.",
        team_size=3,
    )


def high_table():
    land = EightfoldLand(256, seed=6)
    land.plateau(6.6, (128, 128, 42))
    land.crags(7, (0, 128, 9), (0, 22, 10), (0, 66, 5))
    river = 5 + land.rough(0.8) - land.distance((-4, -4), (40, 40), (80, 80))
    land.water(np.maximum(river, land.inside((80, 80, 7), (8, 8, 13))))
    land.ford((42, 70), (70, 42), width=15)
    land.ramp((72, 128), (90, 128), width=13)
    land.beaches()
    land.road((31, 89), (44, 108), (58, 126), (74, 128), (128, 128))
    land.road((31, 89), (40, 76), (48, 64))
    layout = Layout(land)
    layout.base((30.5, 88.5), front=30)
    layout.field((62.5, 98.5), 315, 6, HOME_CRYSTAL)
    layout.field((22.5, 50.5), 190, 5, HOME_CRYSTAL)
    layout.rich_field((106.5, 116.5), 210)
    layout.neutral_building("watchtower", (128, 128))
    layout.neutral_building("derrick", (24.5, 122.5))
    layout.neutral_building("wellspring", (56.5, 56.5))
    layout.scenery((6, 106, 8), (42, 128, 6), (58, 78, 5), (80, 104, 4), (14, 68, 5), lone_trees=0.003)
    return layout.skirmish_files(
        "high_table",
        "High Table",
        "Four pairs of allies in the river meadows. Each pair has one ramp to the great plateau, "
        "and all its crystal.",
        team_size=2,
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
    rows = ["tank"] * 8 + ["walker"] + ["buggy"] * 8 + ["artillery"] * 4 + ["tank"] * 7 + ["buggy"] * 6
    x = 121.0
    for kind in rows:
        columns = 25 if kind == "walker" else 75
        x -= 0.6 * (kind == "walker")
        # Five divisions, with lanes between them; the wings hang back, so that the fight spreads outwards.
        for column in range(columns):
            division = column * 5 // columns - 2
            y = 96 + (column - (columns - 1) / 2) * 120 / columns + division * 3
            layout.place(kind, (x - abs(division) * 3, y), owned=True, facing=0)
        x -= 1.7 + 0.6 * (kind == "walker")
    land.kept_clear |= (abs(at_cells(land.y) - 96) < 70) & (abs(at_cells(land.x) - 128) < 80)
    layout.scenery((20, 60, 12), (24, 134, 12), (60, 180, 9), (76, 10, 10), lone_trees=0.003)
    header = {"name": "Mass Battle", "description": "Five thousand vehicles meet on an open plain."}
    players = [{"control": "human"}, {"control": "none"}]
    return layout.files("mass_battle", header, {"target": (128, 96), "span": 27}, players, CHARGE)


if __name__ == "__main__":
    skirmishes = (
        two_fords,
        dust_crown,
        cold_causeway,
        four_shores,
        red_maze,
        caldera,
        winter_front,
        high_table,
    )
    run("levels", {make.__name__: make for make in (*skirmishes, mass_battle)})
