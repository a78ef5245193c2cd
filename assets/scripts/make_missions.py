"""Makes the missions' ground and scenery: `uv run assets/scripts/make_missions.py`.

Each mission itself is edited in its level file, between two marking comments, and is kept.
"""

import numpy as np
from land import AsymmetricLand, at_cells, ease
from layout import Layout
from output import ASSETS, MISSION_MARK, SCENERY_MARK, run

from game.content.files.sources import Folder
from game.content.levels.terrain import Surface
from game.content.problems import ContentError, Problem


def mission_files(layout, stem, header, view, players):
    levels, name = Folder(ASSETS / "levels"), f"{stem}.toml"
    text = levels.read(name).decode().replace("\r\n", "\n")
    if SCENERY_MARK not in text.partition(MISSION_MARK)[2]:
        raise ContentError(Problem(levels.label(name), "the comments that mark its mission are missing."))
    mission = text[text.index(MISSION_MARK) : text.index(SCENERY_MARK)] + SCENERY_MARK
    return layout.files(stem, header | {"fog": True, "victory": "triggers"}, view, players, mission)


def human(faction="colony", credits=None):
    colour = "blue" if faction == "colony" else "yellow"
    return {"control": "human", "credits": credits, "team": 1, "colour": colour, "faction": faction}


AUDITOR = {"control": "none", "name": "The Auditor", "colour": "red"}
WILD_BROOD = {"control": "none", "name": "The Brood", "colour": "yellow", "faction": "brood"}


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
    land.clearings((14, 14, 6, 0), (23, 20, 5, 2.5), (50, 18, 7, 3.5), (51, 37, 6, 3))
    land.clearings((25.5, 58.5, 15, 4.5), (96, 63, 10, 5.5))
    layout = Layout(land)
    layout.field((24.5, 59.5), 150, 7, 2000)
    layout.field((50.5, 17.5), 300, 5, 2000)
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
    land.clearings((32.5, 32.5, 21, 5), (40, 105, 9, 4), (105, 40, 9, 4))
    land.clearings((53, 73, 7, 3.5), (82, 44, 7, 3.5), (35, 84, 7, 3.5))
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
    description = "The bailiffs come through the passes, with siege guns. Hold the citadel until dawn."
    players = [human(credits=600), AUDITOR]
    view = {"target": (36, 36), "span": 24}
    return mission_files(
        layout, "last_light", {"name": "Last Light", "description": description}, view, players
    )


def salt_road():
    land = AsymmetricLand((144, 96), seed=11)
    road = (
        (-4, 12),
        (16, 18),
        (44, 20),
        (52, 40),
        (60, 58),
        (80, 58),
        (96, 40),
        (114, 46),
        (122, 66),
        (134, 82),
    )
    gullies = (
        ((44, 20), (58, 10), (70, 12)),
        ((52, 40), (36, 46), (22, 62)),
        ((62, 58), (58, 76), (50, 86)),
        ((72, 58), (84, 74), (92, 84)),
        ((100, 42), (106, 26), (120, 16)),
    )
    floor = np.max([7.5 - land.distance(*road), *(4.5 - land.distance(*each) for each in gullies)], axis=0)
    rooms = land.inside((16, 18, 13), (68, 60, 16), (130, 78, 14), (22, 64, 8), (40, 20, 10), (118, 56, 10))
    land.highlands(5.4, -np.maximum(floor + land.rough(0.7), rooms))
    land.water(land.inside((66, 68, 3.2), (71, 69, 2.4), wander=0.5))
    land.paint(Surface.DIRT, np.minimum(land.heights - 4.6, land.noise(20) + 1.6))
    land.paint(Surface.GRASS, np.minimum(land.inside((68, 67, 9), (134, 84, 8)), 3.8 - land.heights))
    land.road(*road)
    land.clearings((16, 18, 9, 0), (67, 58, 7, 3), (22, 63, 6, 3), (128, 75, 9, 0), (100, 42, 9, 0))
    land.paving(124, 71, 132, 79)
    for gully in gullies:
        land.kept_clear |= at_cells(land.distance(*gully)) < 3.5
    layout = Layout(land, "desert")
    layout.scenery((76, 68, 3), (8, 26, 3), (38, 12, 3), (140, 74, 3), lone_trees=0.006)
    header = {
        "name": "The Salt Road",
        "description": "Bring three water haulers through the canyons. They roll only with an escort.",
    }
    convoy = {"control": "none", "name": "Convoy", "team": 1, "colour": "cyan"}
    view = {"target": (19, 19), "span": 20}
    return mission_files(layout, "salt_road", header, view, [human(), WILD_BROOD, convoy])


def fair_shares():
    land = AsymmetricLand((128, 112), seed=12)
    land.plateau(5.6, (22, 22, 19), (8, 8, 16))
    land.crags(6, (0, 0, 8), (0, 56, 7), (8, 108, 12), (124, 4, 10), (58, -2, 6))
    rivers = (
        ((132, 116), (104, 92), (76, 76), (48, 62), (20, 56), (-6, 44)),
        ((104, 92), (92, 62), (72, 42), (64, 18), (72, -6)),
    )
    lake = np.minimum(land.inside((106, 92, 24)), -land.inside((108, 94, 11), wander=0.6))
    streams = np.max([3.6 + land.rough(0.6) - land.distance(*each) for each in rivers], axis=0)
    land.water(np.maximum(lake, np.minimum(streams, land.distance((108, 94)) - 16)))
    land.ford((40, 50), (36, 70), width=9)
    land.ford((56, 28), (78, 28), width=9)
    land.ramp((43, 42), (33, 33), width=10)
    land.beaches()
    land.road((24, 24), (34, 34), (46, 44), (60, 52))
    land.road((42, 41), (39, 52), (36, 70), (38, 80), (44, 102))
    land.road((43, 41), (54, 29), (78, 28), (90, 30), (114, 40))
    land.clearings((22, 22, 17, 5), (60, 52, 9, 4), (38, 80, 10, 4), (90, 30, 10, 4))
    land.clearings((44, 102, 9, 4), (114, 40, 9, 4), (108, 94, 9, 5))
    layout = Layout(land, light="dusk")
    layout.field((20.5, 20.5), 225, 8, 1500)
    layout.scenery((18, 76, 8), (62, 92, 8), (88, 10, 7), (106, 56, 5), (48, 12, 5), (24, 94, 5), (8, 36, 4))
    header = {
        "name": "Fair Shares",
        "description": "Claim the delta's three derricks, and keep them pumping until the quota is met.",
    }
    view = {"target": (28, 28), "span": 24}
    return mission_files(layout, "fair_shares", header, view, [human(credits=200), WILD_BROOD])


def quiet_feet():
    land = AsymmetricLand((120, 96), seed=14)
    way = (12, 12), (26, 22), (26, 44), (46, 52), (66, 54), (100, 54), (108, 68), (106, 84)
    rooms = land.inside((12, 13, 9), (27, 28, 13), (30, 48, 12), (106, 83, 9), (102, 56, 9), wander=0.8)
    yard = np.minimum(26 - abs(land.x - 67), 25 - abs(land.y - 54)) + land.rough(0.5)
    land.highlands(5.4, -np.max([6 - land.distance(*way), rooms, yard], axis=0))
    land.water(land.inside((2, 24, 4), (116, 88, 4), wander=0.5))
    land.paving(50, 36, 86, 72)
    land.road((26, 22), (26, 44), (40, 53), (50, 54))
    land.road((86, 54), (100, 54), (108, 68), (106, 84))
    land.clearings(
        (13, 13, 6, 0), (27, 28, 11, 0), (30, 48, 10, 0), (106, 83, 6, 3), (45, 42, 6, 0), (45, 64, 6, 0)
    )
    layout = Layout(land, "alien", "night")
    woods = (
        (6, 8, 3),
        (19, 8, 3),
        (16, 34, 3),
        (22, 56, 3),
        (100, 88, 3),
        (113, 80, 2),
        (60, 31, 2),
        (76, 77, 2),
    )
    layout.scenery(*woods, lone_trees=0.008, boulders=0.003)
    header = {
        "name": "Quiet Feet",
        "description": "Three shades slip past the sentries of the assay station, to steal back the young.",
    }
    view = {"target": (18, 18), "span": 24}
    return mission_files(layout, "quiet_feet", header, view, [human("brood"), AUDITOR])


def root_and_branch():
    land = AsymmetricLand((112, 112), seed=15)
    land.plateau(5.6, (78, 76, 14), (98, 98, 18), (88, 86, 12))
    land.crags(
        6, (48, 48, 5), (0, 0, 9), (104, 30, 12), (112, 56, 9), (26, 106, 11), (0, 92, 10), (54, 112, 8)
    )
    land.water(land.inside((74, -2, 11), (90, 4, 8), (-2, 52, 9), (6, 64, 4), (52, 88, 5), (86, 48, 4)))
    land.ramp((68, 55), (74, 68), width=9)
    land.ramp((56, 71), (69, 74), width=9)
    land.beaches()
    land.road((100, 100), (84, 82), (74, 68), (68, 55), (66, 40), (62, 26))
    land.road((80, 78), (69, 74), (56, 71), (42, 70), (28, 66))
    land.clearings((22.5, 24.5, 17, 4), (62, 26, 12, 4), (28, 66, 12, 4), (78, 76, 12, 4), (98, 98, 11, 0))
    for stone in ((62, 26), (28, 66)):
        land.kept_clear |= at_cells(land.distance((24, 26), stone)) < 6
    land.paving(92, 92, 104, 104)
    layout = Layout(land)
    layout.field((21.5, 23.5), 225, 7, 1500)
    layout.field((62.5, 24.5), 300, 4, 1500)
    layout.field((26.5, 66.5), 130, 4, 1500)
    layout.scenery((42, 8, 6), (8, 40, 4), (82, 26, 7), (34, 88, 7), (44, 42, 5), (68, 98, 6), (96, 62, 5))
    header = {
        "name": "Root and Branch",
        "description": "Grow a chain of roots across the valley, and wake the three capped springs.",
    }
    view = {"target": (26, 27), "span": 24}
    return mission_files(layout, "root_and_branch", header, view, [human("brood", 350), AUDITOR])


def excess_baggage():
    land = AsymmetricLand((136, 120), seed=16)
    isles = (24, 24, 18), (12, 34, 10), (76, 22, 13), (86, 28, 8), (34, 88, 15), (16, 76, 10), (108, 92, 16)
    land.plateau(5.2, (22, 24, 15), (110, 94, 12))
    land.crags(7, (10, 12, 5), (68, 62, 5), (72, 66, 4), (122, 104, 5), (42, 101, 4), (122, 46, 3))
    land.water(-land.inside(*isles, (69, 63, 9), (118, 38, 11), (120, 102, 9), (68, 108, 5), (50, 46, 3)))
    land.beaches()
    land.clearings(
        (23, 25, 14, 0),
        (76, 23, 9, 4),
        (88, 29, 6, 3),
        (36, 89, 11, 4),
        (25, 84, 5, 0),
        (16, 76, 7, 0),
        (110, 94, 11, 4),
        (117, 36, 7, 3),
    )
    land.road((16, 76), (26, 82), (36, 89))
    land.paving(24, 24, 33, 33)
    layout = Layout(land, "snow")
    layout.scenery((8, 38, 4), (80, 13, 3), (26, 98, 3), (68, 108, 4), (63, 66, 3), (68, 16, 3), (98, 86, 2))
    header = {
        "name": "Excess Baggage",
        "description": "Fly the crews off three islands, before the Auditor writes each one off from orbit.",
    }
    view = {"target": (26, 26), "span": 22}
    return mission_files(layout, "excess_baggage", header, view, [human(credits=400), AUDITOR])


def the_receiver():
    land = AsymmetricLand((104, 104), seed=17)
    mesas = (30, 74), (74, 30), (80, 80)
    crater = np.maximum(land.inside((55, 55, 41), (18, 18, 13)), 8 - land.distance((18, 18), (40, 40)))
    land.blend(land.heights - 0.4, ease(24, 8, land.distance((56, 56))))
    land.highlands(5.6, -crater)
    land.plateau(7, *((x, y, 5.5) for x, y in mesas))
    land.paint(Surface.DIRT, np.minimum(land.heights - 4.6, land.noise(18) + 1.6))
    land.paint(Surface.DIRT, 1.4 + 0.4 * land.noise(7) - abs(land.distance((56, 56)) - 17))
    land.paint(Surface.GRASS, np.minimum(land.inside((17, 17, 10)), 3.9 - land.heights))
    land.clearings((56, 56, 27, 6), (19, 19, 11, 0), (32, 32, 9, 0), *((x, y, 6, 0) for x, y in mesas))
    layout = Layout(land, "desert", "dusk")
    layout.scenery((20, 48, 3), (50, 18, 3), (54, 90, 3), (90, 54, 3), lone_trees=0.005)
    header = {
        "name": "The Receiver",
        "description": "A land fortress has come for the oldest spring. Grandmother goes out to meet it.",
    }
    view = {"target": (25, 25), "span": 24}
    return mission_files(layout, "the_receiver", header, view, [human("brood"), AUDITOR])


def closing_the_books():
    land = AsymmetricLand((144, 128), seed=18)
    land.plateau(6.2, (118, 100, 21), (134, 116, 16))
    land.plateau(5.4, (24, 22, 19), (8, 8, 14))
    land.crags(
        7, (0, 0, 8), (144, 128, 10), (140, 6, 14), (144, 56, 9), (0, 128, 12), (66, 130, 10), (62, -3, 8)
    )
    land.water(land.inside((66, 64, 11), (78, 70, 8), (-4, 52, 9), (104, -2, 9)))
    land.ramp((50, 30), (37, 26), width=10)
    land.ramp((30, 48), (27, 35), width=8)
    land.ramp((110, 72), (114, 86), width=11)
    land.ramp((90, 100), (103, 100), width=11)
    land.beaches()
    land.road((24, 22), (37, 26), (50, 30), (76, 32), (98, 40), (108, 58), (110, 72), (118, 98))
    land.road((22, 84), (44, 94), (68, 100), (90, 100), (116, 100))
    land.road((26, 28), (30, 48), (28, 66), (22, 84))
    land.clearings((23, 22, 18, 5), (22, 84, 15, 5), (98, 40, 13, 0), (70, 100, 13, 0), (118, 100, 19, 0))
    for box in ((93, 35, 103, 45), (65, 95, 75, 105), (112, 94, 128, 110)):
        land.paving(*box)
    layout = Layout(land, "alien", "dusk")
    layout.field((20.5, 19.5), 225, 8, 2000)
    layout.field((20.5, 84.5), 170, 6, 2000)
    layout.rich_field((66.5, 22.5), 280)
    woods = (
        (48, 58, 6),
        (46, 114, 7),
        (122, 28, 7),
        (90, 78, 4),
        (128, 66, 5),
        (46, 8, 4),
        (92, 118, 5),
        (84, 52, 3),
    )
    layout.scenery(*woods)
    header = {
        "name": "Closing the Books",
        "description": "You take one road and the Brood the other: break both relays, then the Auditor.",
    }
    players = [human(credits=800), AUDITOR, WILD_BROOD | {"team": 1}]
    return mission_files(layout, "closing_the_books", header, {"target": (28, 26), "span": 24}, players)


def overtime():
    land = AsymmetricLand((112, 112), seed=19)
    land.plateau(5.8, (56, 56, 22))
    land.crags(6.5, (0, 0, 20), (112, 0, 18), (0, 112, 18), (112, 112, 24))
    land.water(land.inside((24, 88, 7), (88, 22, 7)))
    for east, north in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        way = [(56 + east * metres, 56 + north * metres) for metres in (8, 16, 30, 50, 58)]
        land.ramp(way[2], way[1], width=8)
        land.road(*way)
        land.clearing(way[3], 9, 4)
    land.beaches()
    land.clearings((56, 56, 21, 5), (82, 82, 6, 3), (29, 29, 6, 3))
    layout = Layout(land, "snow", "dusk")
    layout.field((54.5, 54.5), 225, 6, 2500)
    layout.field((57.5, 57.5), 45, 4, 2500)
    layout.scenery(
        (14, 36, 6), (36, 12, 6), (98, 76, 6), (76, 98, 6), (36, 100, 5), (100, 36, 5), (12, 74, 4)
    )
    header = {
        "name": "Overtime",
        "description": "One hill, four ramps, and waves without end. The score is how many you outlast.",
    }
    players = [human(credits=700), {"control": "none", "name": "The drill", "colour": "red"}]
    return mission_files(layout, "overtime", header, {"target": (56, 56), "span": 26}, players)


LEVELS = (
    tutorial,
    salt_road,
    fair_shares,
    last_light,
    quiet_feet,
    root_and_branch,
    excess_baggage,
    the_receiver,
    closing_the_books,
    overtime,
)

if __name__ == "__main__":
    run("levels", {make.__name__: make for make in LEVELS})
