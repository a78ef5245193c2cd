"""The Colony's buildings for the air and for orbit."""

import numpy as np

from modelling.colony.machines import SKYWARD, blinking, recoiling
from modelling.motion import grow, keyed, moving, shift, spinning, stretch, thrown, turn, wave
from modelling.scaffolded import ON_PAD, PAD, ScaffoldedBuilding, crumbles, lands, rises, topples
from modelling.solids import (
    around,
    block,
    bowl,
    decal,
    drum,
    hoop,
    mirrored,
    moved,
    rectangle,
    rod,
    slab,
    turned,
)


def flak_tower():
    """Four guns and a radar, high on a slim column."""
    model = ScaffoldedBuilding(2)
    column = model.part("column", ON_PAD)
    shaft = column.add("olive", block((0, 0), (0.86, 0.86), (PAD, 1.6), top=0.6))
    column.add("window", around(decal(shaft, "front", rectangle((-0.07, 0.07), (0.8, 1.35)))))
    column.add("shell", around(turned(slab([(0.4, PAD), (0.98, PAD), (0.36, 1.1)], 0, 0.2), 45)))
    deck = model.part("deck", (0, 0, 1.6))
    deck.add("team", drum((0, 0), (1.55, 1.8), 0.4, 0.7))
    deck.add("iron", drum((0, 0), (1.8, 1.86), 0.58))
    head = model.part("turret", (0, 0, 1.86)).part("head", (0, 0, 1.86))
    head.add("shell", block((-0.04, 0), (0.62, 0.44), (1.86, 2.42), top=(0.6, 0.9), lean=-0.06))
    barrels = []
    for name, y in (("left", 0.39), ("right", -0.39)):
        breech = np.array([-0.04, y, 2.2])
        head.add("team", rod(breech - 0.28 * SKYWARD, breech + 0.3 * SKYWARD, 0.26, 0.22, sides=4))
        barrels.append(pair := head.part(f"{name} barrels", breech))
        for start in (breech + np.array([0, offset, 0]) for offset in (-0.09, 0.09)):
            pair.add("iron", rod(start, start + 1.05 * SKYWARD, 0.06, sides=4))
            pair.add("steel", rod(start + 0.95 * SKYWARD, start + 1.15 * SKYWARD, 0.06, 0.095, sides=4))
    radar = head.part("radar", (-0.16, 0, 2.42))
    radar.add("iron", drum((-0.16, 0), (2.42, 2.66), 0.05, sides=3))
    radar.add("shell", rod((-0.22, 0, 2.68), (-0.1, 0, 2.74), 0, 0.24, sides=6))
    radar.add("beacon", rod((-0.1, 0, 2.74), (0.06, 0, 2.82), 0.06, 0, sides=3))

    model.clip("idle", 2, spinning(radar, "yaw", 1))
    model.clip("attack", 0.5, recoiling(barrels, SKYWARD, 0.32, lag=0.12))
    model.built_in_stages(1.8, {column: rises}, {deck: lands}, {head: lands}, dict.fromkeys(barrels, grow))
    model.falls(
        crumbles(column, (0.15, 0.55), 0.4, (7, -6)),
        topples(deck, (0.15, 0.6), (0.1, 0.1, -0.95), (18, 12, 0)),
        thrown(head, (-0.3, -0.6), 0.8, (100, 10, 40), (0, 0.65), floor=0.1),
    )
    return model


def airfield():
    """A round landing deck with a ring of lights, beside a tower and a windsock."""
    model, middle, top = ScaffoldedBuilding(4), (0.25, -0.25), 0.8
    base, deck = model.part("base", ON_PAD), model.part("deck", (*middle, 0.6))
    base.add("shell", drum(middle, (PAD, 0.6), 1.5, 1.3))
    base.add("ember", drum(middle, (0.36, 0.48), 1.46, 1.4))
    deck.add("team", drum(middle, (0.6, top), 1.55, 1.72))
    deck.add("iron", drum(middle, (top, top + 0.03), 1.46))
    lights = deck.part("lights", (*middle, top))
    lights.add(
        "lamp", moved(around(turned(drum((1.58, 0), (0, 0.16), 0.1, 0, sides=3), 22.5), 8), *middle, top)
    )
    lift = deck.part("lift", (*middle, top))
    lift.add("hazard", drum(middle, (0.3, top + 0.05), 1.0))
    table = lift.add("gunmetal", drum(middle, (top, top + 0.07), 0.88))
    for across, along in (
        ((-0.45, 0.45), (0.22, 0.38)),
        ((-0.45, 0.45), (-0.38, -0.22)),
        ((-0.08, 0.08), (-0.22, 0.22)),
    ):
        lift.add("shell", decal(table, "top", np.add(rectangle(across, along), middle)))
    corner = (-1.25, 1.25)
    tower = model.part("tower", (*corner, PAD))
    tower.add("shell", block(corner, (0.95, 0.95), (PAD, 1.9), top=0.56))
    tower.add("window", drum(corner, (1.9, 2.32), 0.44, 0.62, sides=6))
    tower.add("team", drum(corner, (2.32, 2.5), 0.68, 0.4, sides=6))
    radar = tower.part("radar", (*corner, 2.5))
    radar.add("steel", block(corner, (0.08, 0.3), (2.5, 2.8), top=(1, 3), lean=0.08))
    stores = model.part("stores", ON_PAD)
    stores.add("khaki", rod((-1.6, -1.4, 0.45), (-1.6, -0.3, 0.45), 0.26, sides=6))
    stores.add("steel", drum((1.2, 1.55), (PAD, 1.8), 0.06, 0.04, sides=3))
    sock = stores.part("sock", (1.2, 1.55, 1.72))
    sock.add("ember", rod((1.2, 1.55, 1.72), (0.6, 1.55, 1.62), 0.15, 0.06, sides=4))

    flapping = moving([sock], lambda time: turn(0, 8 * wave(time, 5), 18 * wave(time, 2)))
    model.clip("idle", 4, spinning(radar, "yaw", 1), flapping)
    model.clip(
        "work",
        4,
        spinning(radar, "yaw", 3),
        flapping,
        moving([lights], lambda time: stretch(z=1.8 + wave(time, 6))),
        moving(
            [lift],
            lambda time: (
                shift(z=keyed(time, {0: 0, 0.25: 0.4, 0.7: 0.4, 0.95: 0}))
                @ turn(yaw=keyed(time, {0.25: 0, 0.7: 360}))
            ),
        ),
    )
    model.built_in_stages(1.8, {base: rises}, {deck: lands}, {tower: rises}, {stores: rises})
    model.falls(
        crumbles(base, (0.15, 0.55), 0.5, (3, -3)),
        topples(deck, (0.15, 0.6), (0.1, 0, -0.2), (9, -8, 14)),
        topples(tower, (0.2, 0.85), (0.1, 0, 0.25), (78, 0, 40)),
        crumbles(stores, (0.2, 0.6), 0.35, (-4, 5)),
    )
    return model


def uplink():
    """A great dish, which tracks the sky from the roof of a bunker."""
    model = ScaffoldedBuilding(3)
    bunker, yoke = model.part("bunker", ON_PAD), model.part("yoke", (0, 0, 1))
    walls = bunker.add("armour", block((0, 0), (2.2, 2.2), (PAD, 0.85), top=0.84, cut=0.45))
    bunker.add("ion", around(decal(walls, "front", rectangle((-0.45, 0.45), (0.5, 0.66)))))
    bunker.add("team", block((0, 0), (1.9, 1.9), (0.85, 1.02), top=0.86, cut=0.4))
    yoke.add("iron", drum((0, 0), (1.02, 1.3), 0.62, 0.5))
    yoke.add("shell", mirrored(slab([(-0.4, 1.3), (0.4, 1.3), (0.1, 2.1), (-0.14, 2.1)], 0.34, 0.18)))
    axle, aim = np.array([0, 0, 2.0]), np.array([0.5, 0, 0.866])
    dish = yoke.part("dish", axle)
    dish.add("iron", rod(axle - 0.4 * aim, axle + 0.2 * aim, 0.22, 0.36, sides=4))
    dish.add("shell", bowl(axle, axle + 0.66 * aim, 1.32, sides=10))
    dish.add("team", hoop(axle + 0.6 * aim, axle + 0.74 * aim, 1.38, 0.14, sides=10))
    dish.add("steel", rod(axle + 0.2 * aim, axle + 1.3 * aim, 0.38, 0.07, 0.05, sides=5))
    feed = dish.part("feed", axle + 1.45 * aim)
    feed.add("ion", rod(axle + 1.22 * aim, axle + 1.7 * aim, 0, 0.17, 0, sides=4))

    def tracking(time):
        return {yoke: turn(yaw=360 * time), dish: turn(pitch=10 * wave(time, 2))}

    model.clip("idle", 12, tracking, blinking(feed, 6))
    model.clip("work", 6, tracking, blinking(feed, 12))
    model.clip(
        "attack",
        2,
        moving([dish], lambda time: turn(pitch=keyed(time, {0: 0, 0.2: -30, 0.8: -30, 1: 0}))),
        moving([feed], lambda time: grow(keyed(time, {0: 1, 0.25: 2.6, 0.8: 2, 1: 1}))),
    )
    model.built_in_stages(2.0, {bunker: rises}, {yoke: rises}, {dish: lands}, {feed: grow})
    model.falls(
        crumbles(bunker, (0.15, 0.6), 0.5, (4, -4)),
        topples(yoke, (0.2, 0.8), (-0.3, 0, -0.75), (15, 40, 30)),
        topples(dish, (0.3, 0.85), (0, 0, -0.5), (0, -55, 0)),
        moving([feed], lambda time: grow(keyed(time, {0: 1, 0.1: 2.5, 0.25: 0}))),
    )
    return model


MAKERS = (flak_tower, airfield, uplink)
