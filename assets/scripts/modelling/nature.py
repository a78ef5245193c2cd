"""Crystal, and the plants and rocks of each biome. Levels hold thousands, so they are kept very plain."""

import math

import numpy as np

from modelling.motion import shift, stretch, turn, wave
from modelling.rig import Model
from modelling.solids import around, decal, drum, lump, rod, turned


def crystal():
    model = Model()
    model.add("dark stone", lump((0, 0, 0.09), (0.56, 0.54, 0.15), 2, sides=5))
    model.add("crystal", rod((0, 0, 0.1), (0.06, 0.04, 1.3), 0.14, 0.22, 0.2, 0, sides=5))
    for index, length in enumerate((0.8, 0.55, 0.9, 0.5, 0.68)):
        x, y = math.cos(index * 1.26), math.sin(index * 1.26)
        shard = rod((0.18 * x, 0.18 * y, 0.1), (0.52 * x, 0.52 * y, length), 0.09, 0.15, 0, sides=4)
        model.add("deep crystal" if index % 2 else "crystal", shard)
    mote = model.part("mote", (0, 0, 1))
    mote.add("window", drum((0.38, 0), (0.95, 1.2), 0, 0.07, 0, sides=3))
    model.clip("idle", 4, lambda time: {mote: shift(z=0.06 * wave(time, 2)) @ turn(yaw=360 * time)})
    return model


def tree():
    model = Model()
    model.add("bark", rod((0, 0, 0), (0.04, 0, 1.2), 0.17, 0.08, sides=4))
    model.add("leaf", lump((0, 0, 1.25), (0.86, 0.86, 0.6), 1))
    model.add("young leaf", lump((0.1, -0.06, 1.95), (0.56, 0.56, 0.56), 4, sides=5))
    return model


def boulder():
    model = Model()
    model.add("stone", lump((-0.12, 0.05, 0.48), (0.85, 0.78, 0.8), 7))
    model.add("dark stone", lump((0.62, -0.52, 0.21), (0.42, 0.4, 0.35), 8, sides=5))
    return model


def cactus():
    model = Model()
    model.add(
        "cactus", drum((0, 0), (0, 1.9), 0.2, 0.24, sides=6), drum((0, 0), (1.9, 2.06), 0.24, 0.1, sides=6)
    )
    for degrees, low, high in ((10, 0.65, 1.5), (175, 1.0, 1.75)):
        model.add("cactus", turned(rod((0.1, 0, low), (0.56, 0, low + 0.12), 0.14, sides=4), degrees))
        model.add("cactus", turned(drum((0.52, 0), (low + 0.02, high), 0.15, 0.17, 0.11, sides=5), degrees))
    model.add("blossom", drum((0, 0), (2.02, 2.18), 0, 0.13, sides=4))
    return model


def dead_tree():
    model = Model()
    fork = (0.1, 0, 0.95)
    model.add("driftwood", rod((0, 0, 0), fork, 0.26, 0.15, 0.14, sides=4))
    for elbow, tips in (
        ((-0.52, 0.14, 1.45), [(-0.85, 0.1, 1.65), (-0.34, 0.4, 2.15)]),
        ((0.54, 0.3, 1.6), [(0.85, 0.62, 1.8), (0.3, 0.2, 2.35)]),
        ((0.22, -0.42, 1.25), [(0.4, -0.7, 1.85)]),
    ):
        model.add("driftwood", rod((0.08, 0, 0.8), elbow, 0.13, 0.09, sides=3))
        model.add("driftwood", *(rod(elbow, tip, 0.09, 0, sides=3) for tip in tips))
    return model


def pine():
    model = Model()
    model.add("bark", drum((0, 0), (0, 0.6), 0.16, 0.12, sides=4))
    for tier, (radius, low, high) in enumerate(((0.9, 0.45, 1.75), (0.7, 1.15, 2.3), (0.48, 1.85, 2.85))):
        snow_line = low + 0.24 * (high - low)
        model.add("needles", turned(drum((0, 0), (low, high - 0.06), radius, 0, sides=6), 30 * tier))
        model.add("snow", turned(drum((0, 0), (snow_line, high), 0.82 * radius, 0, sides=6), 30 * tier))
    return model


def fungus():
    model = Model()
    model.add("stalk", rod((0.1, 0, 0), (0, 0, 1.6), 0.26, 0.12, 0.17, sides=4))
    model.add("stalk", rod((0.15, 0.05, 0), (0.56, 0.36, 0.75), 0.12, 0.06, sides=3))
    model.add("spore", drum((0.56, 0.36), (0.62, 1.06), 0, 0.3, 0, sides=5))
    cap = model.part("cap", (0, 0, 1.5))
    cap.add("spore", drum((0, 0), (1.25, 1.52), 0, 0.88, sides=6))
    dome = cap.add("cap", drum((0, 0), (1.52, 2.05), 0.8, 0.3, sides=6))
    cap.add("spore", around(decal(dome, "top", [(0.36, 0), (0.48, -0.12), (0.6, 0), (0.48, 0.12)]), 3))

    def breathe(time):
        return {cap: stretch(1 + 0.05 * wave(time), 1 + 0.05 * wave(time), 1 - 0.1 * wave(time))}

    model.clip("idle", 3, breathe)
    return model


def ice_rock():
    model = Model()
    model.add("snow", drum((0, 0), (0, 0.22), 1.08, 0.82, sides=7))
    # Blunt, and under snow, so that nobody takes it for crystal.
    for foot, top, radius in (
        ((-0.2, 0.1, 0.12), (-0.3, 0.18, 1.1), 0.72),
        ((0.5, -0.36, 0.1), (0.58, -0.42, 0.58), 0.46),
    ):
        drift = np.add(top, 0.24 * np.subtract(top, foot))
        model.add("ice", rod(foot, top, radius, 0.8 * radius, sides=5))
        model.add("snow", rod(top, drift, 0.88 * radius, 0.5 * radius, sides=5))
    return model


def sandstone():
    model = Model()
    model.add("red stone", drum((-0.1, 0.05), (0, 0.5), 0.92, 0.74, sides=6))
    model.add("sandstone", rod((-0.12, 0.05, 0.48), (-0.2, 0.1, 1.15), 0.72, 0.48, sides=5))
    model.add("red stone", rod((-0.2, 0.1, 1.12), (-0.18, 0.12, 1.42), 0.66, 0.56, sides=6))
    model.add("sandstone", lump((0.66, -0.56, 0.18), (0.36, 0.34, 0.3), 8, sides=4))
    return model


def spire():
    model = Model()
    model.add("basalt", rod((-0.1, 0, 0.04), (0.1, 0.1, 2.8), 0.68, 0.4, 0.3, 0, sides=5))
    for degrees, height in ((20, 1.5), (140, 1.1), (255, 1.8)):
        model.add("basalt", turned(rod((0.45, 0, 0.1), (1.0, 0, height), 0.34, 0.26, 0, sides=4), degrees))
        model.add("plasma", turned(rod((0.5, 0, 0.1), (0.9, 0, 1.15), 0.24, 0, sides=4), degrees + 60))
    return model


MAKERS = (crystal, tree, boulder, cactus, dead_tree, pine, fungus, ice_rock, sandstone, spire)
