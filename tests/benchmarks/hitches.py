"""The dearest tick that follows each of the things that a match does all at once."""

import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from game.sim import commands
from game.testing import Playtest
from tests.benchmarks.armies import block
from tests.benchmarks.levels import rows_of, strewn_rock

LIMIT = 25.0
"""Milliseconds, whatever the match's median tick."""
RULES = """
[kinds]
wall = { cost = 0 }
giant = { based_on = "tank", radius = 2.4 }
bus = { based_on = "harvester", seats = 8 }
breeder = { based_on = "harvester", abilities = ["breed"] }
planter = { based_on = "harvester", abilities = ["plant"] }
jumper = { based_on = "harvester", abilities = ["jump"] }
buggy = { supply = 0 }
settler = { based_on = "harvester", abilities = ["settle"] }
[abilities]
breed = { use = "self", effects = [{ spawn = "buggy" }] }
plant = { use = "self", effects = [{ spawn = "wall" }] }
jump = { use = "point", range = 400, effects = [{ teleport = true }] }
settle = { use = "self", effects = [{ become = "wall" }] }
"""


def match_on(rock, fog=True, water=False):
    rows = rows_of(rock)
    rows[0] = "~" * len(rows[0]) if water else rows[0]
    text = "\n".join(rows)
    with TemporaryDirectory() as folder:
        level = Path(folder) / "level.toml"
        level.write_text(
            f"format = 1\nterrain.rows = '''\n{text}'''\nplayers = [{{}}, {{ control = 'none' }}]{RULES}"
        )
        return Playtest(level, fog=fog)


def rocky(side, home=0, **options):
    """With an open square at the south-west corner, and a closed one at the north-east."""
    rock = strewn_rock(side, seed=2)
    rock[:home, :home] = False
    rock[-24:-10, -24:-10], rock[-22:-12, -22:-12] = True, False
    return match_on(rock, **options)


def crowd(game, kind, count, spacing=1.5, player=1):
    """Their ids, since a command of the window's has those to hand."""
    units = game.spawn_many(kind, block(count) * spacing / 1.5 + 3.5, player)
    game.step(4)
    return tuple(unit.id for unit in units)


def orders(side, count):
    game = rocky(side, int(count**0.5 * 1.5) + 8)
    army, submit = crowd(game, "buggy", count), game.match.submit
    across, closed = (side - 6, side / 2), (side - 17, side - 17)
    yield "Order them across the map", game, lambda: submit(commands.Move(1, army, across))
    yield "Place a building in their way", game, lambda: game.spawn("depot", (count**0.5 * 1.5 + 6, 3))
    yield "Lose it", game, lambda: game.remove(game.entities("depot"))
    yield (
        "Attack-move them to a goal that is walled in",
        game,
        lambda: submit(commands.AttackMove(1, army, closed)),
    )
    goals = np.random.default_rng(3).uniform(5, side - 5, (count, 2)).tolist()
    each = tuple((unit, commands.Move.order, 0, x, y) for unit, (x, y) in zip(army, goals, strict=True))
    yield "Give each a goal of its own, in one command", game, lambda: submit(commands.OrderEach(1, each))
    separate = [
        commands.Move(1, (unit,), goal) for unit, goal in zip(army[: count // 10], goals[::-1], strict=False)
    ]
    yield "Give a tenth of them a command each", game, lambda: [submit(command) for command in separate]


def first_uses(side):
    game = rocky(side, 16, water=True)
    crowd(game, "buggy", 1)
    for kind in ("giant", "skimmer", "kestrel"):
        yield (
            f"The first {kind}, sent across the map",
            game,
            lambda kind=kind: game.move(game.spawn(kind, (10, 10)), (side - 6, side / 2)),
        )


def maze(side):
    rock = np.zeros((side, side), bool)
    rock[31::64, :-8] = rock[63::64, 8:] = True
    game = match_on(rock)
    army = crowd(game, "tank", 100)
    yield "Order them to its far end", game, lambda: game.match.submit(commands.Move(1, army, (5, side - 5)))


def siege(side):
    game, middle = rocky(side, 80), np.array([50.5, 50.5])
    ring = np.argwhere(np.pad(np.zeros((19, 19)), 1, constant_values=1)) - 10 + middle
    game.spawn_many("wall", ring, 2)
    army = crowd(game, "tank", 100, spacing=3.6)
    game.attack_move(game.entities("tank"), middle)
    for _ in range(2):
        game.run(2)
    yield "Break in", game, lambda: game.match.submit(commands.AttackMove(1, army, tuple(middle)))


def sites(count):
    game = match_on(np.zeros((256, 256), bool))
    builders = crowd(game, "harvester", 64, spacing=14)
    points = [(x + 5.5, y + 5.5) for x, y in np.argwhere(np.ones((100, 100)))[:count].tolist()]
    for point in points[:-51]:
        game.match.submit(commands.Build(1, builders[:1], "wall", point, queued=True))
    last = [commands.Build(1, builders[:1], "wall", point, queued=True) for point in points[-51:]]
    yield "Lay one more", game, partial(game.match.submit, last.pop())
    yield "Drag out 50 more", game, lambda: [game.match.submit(command) for command in last]


def effects(count):
    for kind, ability, work in (
        ("breeder", "breed", "Each spawns a unit"),
        ("planter", "plant", "Each spawns a building"),
        ("jumper", "jump", "All teleport to one place"),
        ("settler", "settle", "Each becomes a building"),
    ):
        game = match_on(np.zeros((256, 256), bool))
        users = crowd(game, kind, count, spacing=4)
        yield work, game, partial(game.match.submit, commands.Use(1, users, ability, at=(200, 200)))
    yield "All of those fall", game, partial(game.match.submit, commands.Remove(users))


def no_room(count):
    rock = np.ones((256, 256), bool)
    rock[2:12, 2:12] = False
    game = match_on(rock)
    game.spawn_many("buggy", np.argwhere(np.ones((10, 10)))[count:] + 2.5)
    users = tuple(unit.id for unit in game.spawn_many("breeder", [(2.5, 2.5 + y) for y in range(count)]))
    yield "Each spawns a unit", game, partial(game.match.submit, commands.Use(1, users, "breed"))


def deliveries(count):
    game = rocky(512, 160)
    factories = crowd(game, "factory", count, spacing=10)
    game.set_credits(1, 1e6)
    game.match.submit(commands.SetRally(1, factories, (150, 150)))
    for factory in factories:
        game.match.submit(commands.Train(1, factory, "buggy"))
    game.run(game.world.rules.kinds["buggy"].build_seconds - 0.5)
    yield "All finish a unit at once", game, lambda: None
    assert len(game.entities("buggy")) == count


def unloads(count):
    game = match_on(np.zeros((256, 256), bool))
    buses = crowd(game, "bus", count // 4, spacing=8)
    boarding = []
    for bus in game.entities("bus"):
        x, y, _ = bus.position
        riders = game.spawn_many("buggy", [(x + 1.2, y), (x - 1.2, y), (x, y + 1.2), (x, y - 1.2)])
        boarding.append(commands.Board(1, tuple(unit.id for unit in riders), bus.id))
    for command in boarding:
        game.match.submit(command)
    yield "Board", game, lambda: None
    assert game.world.entities.carrier.astype(bool).sum() == count
    yield "Unload", game, lambda: game.match.submit(commands.Unload(1, buses))
    assert not game.world.entities.carrier.any()


CASES = (
    ("{1:,} units on a rocky {0:,} map", orders, (128, 50), (1024, 5000)),
    ("{1:,} units on a rocky {0:,} map", orders, None, (2048, 5000)),
    ("A rocky {0:,} map", first_uses, (128,), (2048,)),
    ("100 units in a winding {0:,} map", maze, (128,), (2048,)),
    ("100 units at a walled base on a {0:,} map", siege, (128,), (2048,)),
    ("{0:,} wall sites", sites, (60,), (5000,)),
    ("{0:,} units use an ability", effects, (4,), (1000,)),
    ("{0} units in a full pen", no_room, (1,), (8,)),
    ("{0:,} factories", deliveries, (2,), (100,)),
    ("{0:,} passengers in fours", unloads, (4,), (1000,)),
)


def ticks_after(game, command, count=40):
    """Milliseconds of CPU. The first has the command in it."""
    marks = [time.thread_time()]
    command()
    for _ in range(count):
        game.match.step()
        marks.append(time.thread_time())
    return np.diff(marks) * 1000


def hitches():
    for title, case, small, large in CASES:
        for _, game, command in case(*small) if small else ():  # Loads the kernels.
            ticks_after(game, command)
        print(f"| **{title.format(*large)}** | | | |")
        for work, game, command in case(*large):
            ticks = ticks_after(game, command)
            verdict = "met" if ticks.max() <= LIMIT else "MISSED"
            print(
                f"| {work} | {np.median(ticks):.2f} | {ticks.max():.1f} | {LIMIT:g}, {verdict} |",
                flush=True,
            )
