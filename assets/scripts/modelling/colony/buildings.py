"""The Colony's main buildings. They show the same from either end, since the camera may be on any side."""

from modelling.colony.machines import blinking, fan, recoiling
from modelling.motion import (
    fall,
    grow,
    keyed,
    kick,
    moving,
    radial,
    shift,
    spinning,
    stretch,
    thrown,
    turn,
    wave,
)
from modelling.rig import Model
from modelling.scaffolded import ON_PAD, PAD, ScaffoldedBuilding, crumbles, lands, rises, staged, topples
from modelling.solids import (
    DECAL_LIFT,
    around,
    block,
    decal,
    drum,
    mirrored,
    moved,
    plate,
    rectangle,
    rod,
    section,
    slab,
    turned,
)


def opening(doors):
    """Roller doors that open, stay so, and shut."""
    return moving(doors, lambda time: stretch(z=keyed(time, {0: 1, 0.15: 0.12, 0.8: 0.12, 0.95: 1})))


def hq():
    """A bunker with four gates, under a control tower and its radar."""
    model = ScaffoldedBuilding(5)
    bunker, bastions = model.part("bunker", ON_PAD), model.part("bastions", ON_PAD)
    bunker.add("shell", block((0, 0), (3.6, 3.6), (PAD, 1.3), top=0.88, cut=0.8))
    gate = block((1.8, 0), (0.8, 1.4), (PAD, 1.14), top=(1, 0.82))
    bunker.add("shell", around(gate))
    bunker.add("lamp", around(decal(gate, "front", rectangle((-0.4, 0.4), (0.99, 1.07)))))
    bunker.add("ember", around(decal(gate, "front", rectangle((-0.42, 0.42), (PAD, 0.86)))))
    bunker.add("hazard", around(decal(gate, "top", rectangle((1.98, 2.16), (-0.5, 0.5)))))
    doors = bunker.part("doors", (0, 0, 0.92))
    doors.add(
        "iron", around(plate([(2.24, y, z) for y, z in rectangle((-0.47, 0.47), (PAD, 0.92))], (1, 0, 0)))
    )
    bastion = block((2.12, 0), (0.9, 1.0), (PAD, 1.0), top=0.76, lean=-0.1)
    bastions.add("iron", around(turned(bastion, 45)))
    bastions.add("window", around(turned(decal(bastion, "front", rectangle((-0.3, 0.3), (0.68, 0.82))), 45)))
    bastions.add("team", around(turned(block((2.02, 0), (0.74, 0.82), (1.0, 1.24), top=0.7, lean=-0.06), 45)))
    roof = model.part("roof", (0, 0, 1.3))
    roof.add("team", block((0, 0), (3.3, 3.3), (1.3, 1.52), top=0.93, cut=0.74))
    roof.add("iron", block((0, 0), (2.85, 2.85), (1.52, 1.72), top=0.86, cut=0.64))
    tower = model.part("tower", (0, 0, 1.72))
    tower.add("shell", drum((0, 0), (1.72, 2.52), 0.92, 0.72, 1.08))
    tower.add("window", drum((0, 0), (2.52, 2.92), 1.0, 0.86))
    tower.add("iron", around(turned(rod((1.0, 0, 2.52), (0.86, 0, 2.92), 0.05, sides=3), 22.5), 8))
    tower.add("team", drum((0, 0), (2.92, 3.12), 0.94, 0.66))
    mast = model.part("mast", (0.95, -0.95, 1.5))
    mast.add("steel", drum((0.95, -0.95), (1.5, 4.1), 0.08, 0.03, sides=3))
    beacon = mast.part("beacon", (0.95, -0.95, 4.15))
    beacon.add("beacon", drum((0.95, -0.95), (4.03, 4.27), 0, 0.11, 0, sides=4))
    radar = model.part("radar", (0, 0, 3.12))
    radar.add("iron", drum((0, 0), (3.1, 3.7), 0.2, 0.08, sides=4))
    radar.add("shell", rod((-0.1, 0, 3.62), (0.14, 0, 3.8), 0, 0.72, sides=8))
    radar.add("steel", rod((0.14, 0, 3.8), (0.152, 0, 3.809), 0.6, 0, sides=8))
    radar.add("beacon", rod((0.14, 0, 3.8), (0.6, 0, 4.15), 0.08, 0, sides=3))

    model.clip("idle", 4, spinning(radar, "yaw", 1), blinking(beacon, 2))
    model.clip("work", 4, spinning(radar, "yaw", 2), blinking(beacon, 6), opening([doors]))
    model.built_in_stages(
        2.6, {bastions: rises}, {bunker: rises}, {roof: lands}, {tower: rises}, {mast: rises, radar: lands}
    )
    model.falls(
        crumbles(bunker, (0.15, 0.6), 0.4, (4, -3)),
        crumbles(bastions, (0.3, 0.75), 0.7, (-3, 4)),
        topples(roof, (0.18, 0.62), (0.1, 0, -0.85), (9, 12, 14)),
        topples(tower, (0.2, 0.85), (-0.2, -0.3, -0.85), (48, -25, 0)),
        topples(mast, (0.1, 0.7), (0, 0, -1), (-80, 20, 0)),
        thrown(radar, (-1.7, 1.3), 1, (30, -100, 80), (0.05, 0.7), floor=0.3),
    )
    return model


def depot():
    """Two silos, and a crane that feeds them from a bin of crystal."""
    model = ScaffoldedBuilding(3)
    silos, lids = [], []
    for name, y in (("left", 0.62), ("right", -0.62)):
        silos.append(silo := model.part(f"{name} silo", (-0.55, y, PAD)))
        silo.add("shell", drum((-0.55, y), (PAD, 1.5), 0.6))
        silo.add("crystal", drum((-0.55, y), (0.95, 1.13), 0.62))
        lids.append(lid := model.part(f"{name} lid", (-0.55, y, 1.5)))
        lid.add("team", drum((-0.55, y), (1.5, 1.72), 0.65, 0.5))
        lid.add("steel", drum((-0.55, y), (1.72, 1.9), 0.4, 0))
    store = model.part("store", (0.7, 0, PAD))
    store.add("iron", block((0.7, -0.62), (0.72, 0.72), (PAD, 0.6), top=1.3))
    for x, y, height in ((0.55, -0.5, 0.95), (0.88, -0.58, 0.85), (0.66, -0.82, 0.88)):
        store.add("crystal", drum((x, y), (0.6, height), 0.27, 0, sides=4))
    shed = store.add("armour", block((0.72, 0.6), (0.9, 0.95), (PAD, 0.85), top=0.88))
    store.add("lamp", decal(shed, "front", rectangle((0.35, 0.85), (0.52, 0.68))))
    store.add("team", decal(shed, "top", rectangle((0.4, 1.04), (0.26, 0.94))))
    crane = model.part("crane", (0.5, 0.35, 0.85))
    crane.add("hazard", drum((0.5, 0.35), (0.85, 2.45), 0.15, 0.1, sides=4))
    crane.add("hazard", rod((0.44, 0.65, 2.4), (0.72, -0.75, 2.4), 0.13, 0.07, sides=4))
    crane.add("iron", block((0.44, 0.68), (0.3, 0.3), (2.2, 2.5)))
    cable, grab = crane.part("cable", (0.7, -0.62, 2.38)), crane.part("grab", (0.7, -0.62, 2.1))
    cable.add("rubber", drum((0.7, -0.62), (2.18, 2.38), 0.03, sides=3))
    grab.add("crystal", drum((0.7, -0.62), (1.92, 2.22), 0, 0.16, 0, sides=4))

    def hoist(time):
        drop = keyed(time, {0.58: 0, 0.76: 1.1, 0.82: 1.1, 1: 0})
        size = keyed(time, {0.26: 1, 0.34: 0.3, 0.76: 0.3, 0.82: 1})
        return {
            crane: turn(yaw=keyed(time, {0: 0, 0.22: -62, 0.36: -62, 0.58: 0})),
            cable: stretch(z=1 + drop / 0.2),
            grab: shift(z=-drop) @ grow(size),
        }

    model.clip("idle", 6, hoist)
    model.built_in_stages(
        1.7, {store: rises}, {silos[0]: rises}, {silos[1]: rises}, dict.fromkeys(lids, lands), {crane: rises}
    )
    model.falls(
        crumbles(silos[0], (0.1, 0.55), 0.35, (-8, -6)),
        topples(silos[1], (0.2, 0.75), (0.25, 0.3, 0.25), (50, -60, 0)),
        crumbles(store, (0.2, 0.6), 0.5, (5, 4)),
        thrown(lids[0], (-0.3, 0.3), 1.3, (200, 10, 0), (0.05, 0.6), floor=0.45),
        thrown(lids[1], (0.9, -0.4), 1.6, (15, 340, 0), (0.1, 0.7), floor=PAD),
        topples(crane, (0.3, 0.9), (0.2, 0.5, -0.45), (80, 0, 12)),
    )
    return model


def factory():
    """A hangar with a door at each end, beside a furnace with two chimneys."""
    model, middle = ScaffoldedBuilding(4), -0.4

    def arch(x, length, radius, height):
        half = [(radius, PAD), (radius, 0.6 * height), (0.6 * radius, height)]
        return moved(section([*half, *((-y, z) for y, z in half[::-1])], x, length), y=middle)

    def doorway(x, half_width, height):
        corners = rectangle((middle - half_width, middle + half_width), (PAD, height))
        return mirrored(plate([(x, y, z) for y, z in corners], (1, 0, 0)), axis=0)

    ribs, bays, fans = model.part("ribs", (0, middle, PAD)), [], []
    for name, x in (("front", 0.6), ("rear", -0.6)):
        bays.append(bay := model.part(f"{name} bay", (2 * x, middle, PAD)))
        shed = bay.add("shell", arch(x, 1.2, 1.15, 1.75))
        for flank in (1, -1):
            pane = rectangle((x - 0.4, x + 0.4), (middle + 0.8 * flank, middle + 1.03 * flank))
            bay.add("window", decal(shed, "top", pane))
        bay.add("rubber", drum((x, middle), (1.75, 1.83), 0.46))
        fans.append(fan(bay, f"{name} fan", (x, middle, 1.86), 0.38))
    bays[0].add("iron", arch(0, 0.14, 1.2, 1.8))
    ribs.add("team", mirrored(arch(1.34, 0.44, 1.24, 1.86), axis=0))
    ribs.add("shell", mirrored(arch(1.56, 0.06, 1.06, 1.66), axis=0))
    ribs.add("ember", doorway(1.61, 0.72, 1.25))
    ribs.add("rubber", doorway(1.625, 0.42, 0.62))
    doors = ribs.part("doors", (0, middle, 1.32))
    doors.add("iron", doorway(1.65, 0.78, 1.32))
    for y in (-0.6, -0.2, 0.2, 0.6):
        stripe = [(-0.16, PAD), (0.04, PAD), (0.16, 0.46), (-0.04, 0.46)]
        doors.add(
            "hazard", mirrored(plate([(1.665, middle + y + a, z) for a, z in stripe], (1, 0, 0)), axis=0)
        )
    apron = rectangle((1.62, 1.9), (middle - 0.78, middle + 0.78))
    model.add("iron", mirrored(plate([(x, y, PAD + DECAL_LIFT) for x, y in apron], (0, 0, 1)), axis=0))
    furnace = model.part("furnace", (0, 1.2, PAD))
    plant = furnace.add("iron", block((0, 1.2), (2.9, 0.9), (PAD, 1.15), top=0.92))
    furnace.add(
        "ember", *(decal(plant, "left", rectangle((x, x + 0.5), (0.5, 0.7))) for x in (-1.1, -0.25, 0.6))
    )
    chimneys = []
    for index, (x, top) in enumerate(((-0.95, 3.0), (-0.25, 2.6))):
        chimneys.append(chimney := model.part(f"chimney {index}", (x, 1.22, 1.15)))
        chimney.add("steel", drum((x, 1.22), (1.15, top), 0.3, 0.22, sides=6))
        chimney.add("team", drum((x, 1.22), (top - 0.45, top - 0.15), 0.28, sides=6))
        chimney.add("ember", drum((x, 1.22), (top, top + 0.02), 0.16, 0, sides=6))
    hammers = [furnace.part(f"hammer {index}", (x, 1.22, 1.15)) for index, x in enumerate((0.45, 0.98))]
    for hammer in hammers:
        hammer.add("steel", drum(hammer.pivot[:2], (0.6, 1.4), 0.1, sides=4))
        hammer.add("hazard", block(hammer.pivot[:2], (0.38, 0.46), (1.35, 1.65)))

    def stamp(time):
        return {
            hammer: shift(z=keyed((4 * time + index / 2) % 1, {0: 0, 0.6: 0.5, 0.75: 0.5, 0.85: -0.18, 1: 0}))
            for index, hammer in enumerate(hammers)
        }

    model.clip("idle", 4, *(spinning(each, "yaw", 1) for each in fans))
    model.clip("work", 4, *(spinning(each, "yaw", 6) for each in fans), opening([doors]), stamp)
    model.built_in_stages(
        2.0, {furnace: rises}, {ribs: rises}, *({bay: rises} for bay in bays), dict.fromkeys(chimneys, rises)
    )
    model.falls(
        crumbles(bays[0], (0.1, 0.55), 0.55, (8, -30)),
        crumbles(bays[1], (0.2, 0.65), 0.4, (-10, 20)),
        crumbles(ribs, (0.3, 0.75), 0.55, (-8, -6)),
        crumbles(furnace, (0.2, 0.6), 0.55, (-6, 3)),
        topples(chimneys[0], (0.25, 0.9), (0.1, -0.2, -0.4), (82, 0, 25)),
        topples(chimneys[1], (0.1, 0.7), (0.1, 0, -0.4), (0, 88, 8)),
    )
    return model


def lab():
    """A dome, whose four claws hold a core of plasma in the air."""
    model = ScaffoldedBuilding(3)
    base, dome = model.part("base", ON_PAD), model.part("dome", (0, 0, 0.94))
    base.add("armour", drum((0, 0), (PAD, 0.66), 1.26, 1.18))
    base.add("window", drum((0, 0), (0.66, 0.94), 1.12, 1.02))
    base.add("iron", around(block((1.17, 0), (0.5, 0.44), (PAD, 1.1), top=0.7, lean=0.02)))
    dome.add("team", drum((0, 0), (0.94, 1.12), 1.08, 1.06))
    dome.add("shell", drum((0, 0), (1.12, 1.68), 1.06, 0.82, 0.36))
    dome.add("iron", drum((0, 0), (1.68, 1.9), 0.3, 0.12, sides=4))
    claws = {}
    for degrees in (0, 90, 180, 270):
        claws[degrees] = claw = model.part(f"claw {degrees}", turned([(1.2, 0, 1.05)], degrees)[0])
        claw.add("shell", turned(slab([(1.08, 1), (1.3, 1), (1.46, 2), (1.1, 1.95)], 0, 0.24), degrees))
        claw.add("team", turned(slab([(1.1, 1.95), (1.46, 2), (1.18, 2.6), (0.7, 2.95)], 0, 0.24), degrees))
    core = model.part("core", (0, 0, 2.5))
    core.add("plasma", drum((0, 0), (2.02, 2.98), 0, 0.4, 0, sides=5))
    orbit = core.part("orbit", (0, 0, 2.5))
    orbit.add("window", around(drum((0.62, 0), (2.38, 2.62), 0, 0.1, 0, sides=3), 3))

    def moving_claws(matrix_at):
        """A pose for every claw, from one for the claw that stands on the x axis."""
        return lambda time: {claw: radial(way, matrix_at(time, way / 360)) for way, claw in claws.items()}

    def keel_over(time, lag):
        down = fall(time, 0.15 + 0.3 * lag, 0.65 + 0.3 * lag)
        return shift(0, 0.4 * down, -0.6 * down) @ turn(roll=(92 - 20 * lag) * down)

    model.clip(
        "idle",
        4,
        moving([core], lambda time: shift(z=0.08 * wave(time)) @ turn(yaw=360 * time)),
        spinning(orbit, "yaw", -2),
    )
    model.clip(
        "work",
        2,
        moving([core], lambda time: shift(z=0.3) @ turn(yaw=720 * time) @ grow(1.25 + 0.15 * wave(time, 4))),
        moving([orbit], lambda time: turn(roll=25) @ turn(yaw=-1440 * time)),
        moving_claws(lambda time, lag: turn(pitch=12 + 8 * wave(time, 2, lag))),
    )
    model.built_in_stages(
        2.0, {base: rises}, {dome: lands}, dict.fromkeys(claws.values(), rises), {core: lands}
    )
    model.falls(
        moving(
            [core],
            lambda time: shift(z=-2 * fall(time, 0.1, 0.5)) @ grow(keyed(time, {0: 1, 0.12: 2, 0.4: 0})),
        ),
        crumbles(base, (0.25, 0.65), 0.6, (3, -4)),
        crumbles(dome, (0.2, 0.7), 0.5, (14, 9), drop=0.4),
        moving_claws(keel_over),
    )
    return model


def turret():
    """Twin guns on a plinth."""
    model = ScaffoldedBuilding(2)
    plinth = model.part("plinth", ON_PAD)
    plinth.add("shell", drum((0, 0), (PAD, 0.85), 0.74, 0.52))
    plinth.add("team", around(slab([(0.4, PAD), (0.88, PAD), (0.46, 0.8)], 0, 0.26)))
    plinth.add("iron", drum((0, 0), (0.85, 1.04), 0.42, sides=6))
    head = model.part("turret", (0, 0, 1.04)).part("head", (0, 0, 1.04))
    housing = head.add("armour", block((-0.05, 0), (1.05, 0.66), (1.04, 1.56), top=(0.66, 0.85), lean=-0.1))
    head.add("team", mirrored(block((-0.08, 0.42), (0.8, 0.22), (1.08, 1.5), top=(0.7, 0.8), lean=-0.06)))
    head.add("team", decal(housing, "top", rectangle((-0.1, 0.15), (-0.26, 0.26))))
    head.add("beacon", decal(housing, "front", rectangle((-0.18, 0.18), (1.44, 1.52))))
    sensor = head.part("sensor", (-0.3, 0, 1.56))
    sensor.add("shell", block((-0.3, 0), (0.08, 0.2), (1.56, 1.76), top=(1, 2.4), lean=-0.05))
    barrels = []
    for name, y in (("left", 0.16), ("right", -0.16)):
        barrels.append(barrel := head.part(f"{name} barrel", (0.3, y, 1.28)))
        barrel.add("steel", rod((0.25, y, 1.28), (1.1, y, 1.31), 0.085, sides=4))
        barrel.add("iron", rod((1.02, y, 1.307), (1.24, y, 1.315), 0.12, sides=4))

    model.clip("idle", 3, spinning(sensor, "yaw", 1))
    model.clip(
        "attack",
        0.6,
        recoiling(barrels, (1, 0, 0), 0.32, lag=0.1),
        moving([head], lambda time: shift(x=-0.05 * kick(time)) @ turn(pitch=-4 * kick(time))),
    )
    model.built_in_stages(1.2, {plinth: rises}, {head: lands}, dict.fromkeys(barrels, grow))
    model.falls(
        crumbles(plinth, (0.15, 0.5), 0.6, (6, -5)),
        thrown(head, (0.2, -0.7), 1.2, (115, 10, -40), (0, 0.6), floor=0.1),
    )
    return model


def wall():
    """The game also stretches it between neighbours, so it is plain."""
    model = Model()
    model.add("iron", block((0, 0), (1, 1), (0, 0.14)))
    post, cap = model.part("post", (0, 0, 0.14)), model.part("cap", (0, 0, 0.88))
    post.add("concrete", block((0, 0), (0.96, 0.96), (0.14, 0.88), top=0.82))
    top = cap.add("team", block((0, 0), (0.88, 0.88), (0.88, 1.08), top=0.8))
    cap.add("shell", decal(top, "top", rectangle((-0.27, 0.27), (-0.27, 0.27))))
    model.clip("build", 2, staged([{post: rises}, {cap: lands}]))
    model.clip(
        "death",
        1.2,
        crumbles(post, (0, 0.6), 0.3, (9, -8)),
        thrown(cap, (0.3, 0.25), 0.4, (24, 14, 35), floor=0.05),
    )
    return model


MAKERS = (hq, depot, factory, lab, turret, wall)
