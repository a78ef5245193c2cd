"""The neutral buildings: older than the war, in rust and stone, with a flag that shows who holds them."""

from modelling.motion import ease, grow, hop, moving, shift, spinning, stretch, thrown, turn, wave
from modelling.scaffolded import ON_PAD, PAD, ScaffoldedBuilding, crumbles, lands, rises
from modelling.solids import around, block, decal, drum, hoop, mirrored, moved, rectangle, rod, slab, turned


def flag(parent, foot, height):
    """Returns the pose in which it flutters."""
    x, y, z = foot
    parent.add("steel", drum((x, y), (z, z + height), 0.045, 0.03, sides=3))
    cloth, top = parent.part("flag", (x, y, z + height)), z + height
    cloth.add("team", slab([(x, top), (x - 0.75, top - 0.22), (x, top - 0.48)], y, 0.05))
    return moving([cloth], lambda time: turn(5 * wave(time, 4), 0, 22 * wave(time, 2)))


def derrick():
    """A nodding pump, and the tank of crystal slurry that it fills."""
    model, y = ScaffoldedBuilding(3), -0.45
    frame = model.part("frame", (0, y, PAD))
    frame.add("iron", block((0, y), (2.4, 0.9), (PAD, 0.36)))
    for flank in (0.3, -0.3):
        frame.add(
            "rust", mirrored(rod((0.5, y + flank, 0.36), (0, y + flank / 3, 1.8), 0.09, sides=4), axis=0)
        )
    frame.add("crystal", drum((1.02, y), (0.36, 0.56), 0.28, 0.2, sides=6))
    frame.add("armour", block((-0.85, y), (0.5, 0.36), (0.36, 0.9), top=0.7))
    beam = model.part("beam", (0, y, 1.85))
    beam.add("hazard", block((-0.05, y), (1.9, 0.22), (1.74, 1.98)))
    beam.add("team", slab([(0.72, 2.25), (1.04, 2.15), (1.16, 1.8), (1.04, 1.36), (0.8, 1.6)], y, 0.34))
    beam.add("rust", block((-0.95, y), (0.42, 0.42), (1.6, 2.1)))
    plunger, crank = frame.part("plunger", (1.02, y, 0.56)), frame.part("crank", (-0.85, y, 0.8))
    plunger.add("steel", drum((1.02, y), (0.56, 1.6), 0.05, sides=3))
    for flank in (0.27, -0.27):
        crank.add("team", slab([(-0.78, 0.9), (-0.92, 0.9), (-1.12, 0.44), (-0.58, 0.44)], y + flank, 0.12))
    tank = model.part("tank", (-0.35, 0.75, PAD))
    tank.add("rust", drum((-0.35, 0.72), (PAD, 1.1), 0.6))
    tank.add("crystal", drum((-0.35, 0.72), (0.62, 0.8), 0.62))
    tank.add("team", drum((-0.35, 0.72), (1.1, 1.3), 0.64, 0.3))
    tank.add("steel", rod((0.1, 0.6, 0.42), (1.0, -0.3, 0.42), 0.1, sides=4))
    fluttering = flag(tank, (0.9, 0.9, PAD), 2.2)

    model.clip(
        "idle",
        3,
        moving([beam], lambda time: turn(pitch=16 * wave(time))),
        moving([plunger], lambda time: stretch(z=1 - 0.27 * wave(time))),
        spinning(crank, "pitch", 1),
        fluttering,
    )
    model.built_in_stages(1.8, {frame: rises}, {tank: rises}, {beam: lands})
    model.falls(
        crumbles(frame, (0.15, 0.6), 0.35, (8, -4)),
        crumbles(tank, (0.2, 0.65), 0.4, (-7, 6)),
        thrown(beam, (0.1, -0.3), 0.5, (80, 8, 25), (0.05, 0.7), floor=PAD),
    )
    return model


def watchtower():
    """A cabin on tall stilts, with a searchlight that sweeps round."""
    model = ScaffoldedBuilding(2)
    stilts = model.part("stilts", ON_PAD)
    stilts.add("rust", around(rod((0.68, 0.68, PAD), (0.36, 0.36, 2.5), 0.11, 0.08, sides=4)))
    stilts.add("iron", around(rod((0.66, 0.66, 0.35), (0.52, -0.52, 1.35), 0.045, sides=3)))
    stilts.add("iron", around(rod((0.52, -0.52, 1.35), (0.38, 0.38, 2.35), 0.045, sides=3)))
    cabin = model.part("cabin", (0, 0, 2.45))
    walls = cabin.add("khaki", block((0, 0), (1.0, 1.0), (2.45, 3.15), top=1.2))
    cabin.add("lamp", around(decal(walls, "front", rectangle((-0.42, 0.42), (2.75, 2.98)))))
    cabin.add("team", block((0, 0), (1.36, 1.36), (3.15, 3.45), top=0.35))
    light = cabin.part("searchlight", (0, 0, 3.45))
    light.add("iron", rod((-0.24, 0, 3.68), (0.26, 0, 3.62), 0.14, 0.25))
    light.add("lamp", rod((0.26, 0, 3.62), (0.34, 0, 3.61), 0.22, 0))
    fluttering = flag(stilts, (0.8, -0.8, PAD), 1.9)

    model.clip("idle", 5, spinning(light, "yaw", 1), fluttering)
    model.built_in_stages(2.4, {stilts: rises}, {cabin: lands}, {light: grow})
    model.falls(
        crumbles(stilts, (0.1, 0.6), 0.3, (12, -9)),
        thrown(cabin, (0.3, -0.4), 0.2, (70, 15, 30), (0.1, 0.7), floor=0.1),
    )
    return model


def wellspring():
    """A stone basin of green water, with a fountain, among four standing stones."""
    model = ScaffoldedBuilding(3)
    basin, stones = model.part("basin", ON_PAD), model.part("stones", ON_PAD)
    basin.add("stone", hoop((0, 0, PAD), (0, 0, 0.58), 1.2, 0.24))
    basin.add("repair", drum((0, 0), (PAD, 0.44), 1.08))
    basin.add("dark stone", drum((0, 0), (0.44, 1.1), 0.36, 0.16, 0.52, sides=6))
    stone = block((1.2, 0), (0.4, 0.5), (PAD, 1.2), top=0.72, lean=-0.1)
    stones.add("stone", around(stone))
    stones.add("repair", around(decal(stone, "front", rectangle((-0.06, 0.06), (0.45, 1.05)))))
    stones.add("team", around(block((1.1, 0), (0.44, 0.54), (1.2, 1.7), top=0.4, lean=-0.14)))
    basin.add("team", around(turned(block((1.04, 0), (0.32, 0.5), (PAD, 0.62), top=0.85), 45)))
    jet = model.part("jet", (0, 0, 1.1))
    jet.add("repair", drum((0, 0), (1.1, 2.1), 0.42, 0.1, 0.2, 0, sides=5))
    drops = [jet.part(f"drop {index}", (0, 0, 1.8)) for index in range(5)]
    for drop in drops:
        drop.add("repair", moved(drum((0, 0), (-0.13, 0.13), 0, 0.1, 0, sides=3), z=1.8))

    def spray(time):
        shares = {drop: (time + 0.4 * index) % 1 for index, drop in enumerate(drops)}
        return {
            drop: turn(yaw=72 * index)
            @ shift(0.8 * share, 0, 0.8 * hop(share, 0, 1) - 1.4 * share)
            @ grow(ease(share, 0, 0.15) - ease(share, 0.85, 1))
            for index, (drop, share) in enumerate(shares.items())
        }

    model.clip("idle", 2, spray, moving([jet], lambda time: stretch(z=1 + 0.06 * wave(time, 3))))
    model.built_in_stages(
        1.6,
        {basin: rises},
        {stones: rises},
        {jet: grow} | {drop: (lambda _, at=at: at) for drop, at in spray(0).items()},
    )
    model.falls(
        moving([jet], lambda time: shift(z=-ease(time, 0, 0.4)) @ grow(1 - ease(time, 0, 0.4))),
        crumbles(basin, (0.15, 0.6), 0.5, (4, -3)),
        crumbles(stones, (0.25, 0.75), 0.4, (-7, 6)),
    )
    return model


MAKERS = (derrick, watchtower, wellspring)
