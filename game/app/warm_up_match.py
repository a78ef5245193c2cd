"""Has every kernel ready before a match: the entry kernels by their annotations, and the rest by playing."""

import numpy as np

from game.app.view_jobs import VIEW_JOBS
from game.compiled.dispatchers import EntryKernel, Kernel
from game.compiled.helpers import offer_jobs
from game.content.files.sources import MemorySource
from game.content.levels.scenario import read_scenario
from game.match.match import TICKS_PER_TURN, Match
from game.sim import commands
from game.sim.movement.driving import drive_each
from game.sim.state.ids import row_of
from game.sim.vision.fog import reveal

RULES = b"""
format = 1
[kinds]
base = { model = "m.obj", category = "building", footprint = 3, sight = 12, vital = true, drop_off = true }
hut = { in_lines = true, model = "m.obj", category = "building", built_at = "miner", build_seconds = 0.1 }
miner = { model = "m.obj", speed = 4, sight = 12, built_at = "base", capacity = 1, gather_rate = 20 }
ore = { model = "m.obj", category = "resource", amount = 100 }
mortar = { based_on = "gun", weapon = { range = 12 } }
[kinds.gun]
model = "m.obj"
speed = 4
sight = 12
built_at = "base"
build_seconds = 0.1
weapon = { damage = 1, reload = 1, range = 4, splash = 1 }
abilities = ["zap"]
[kinds.plane]
model = "m.obj"
moves = "air"
speed = 9
seats = 1
[abilities.zap]
use = "point"
range = 40
radius = 9
effects = [{ status = "slow" }, { spawn = "plane" }, { spawn = "hut" }]
[statuses.slow]
seconds = 0.1
[upgrades.better]
built_at = "base"
build_seconds = 0.1
"""
MODEL = b"v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n"
LEVEL = b"""
format = 1
fog = true
light = "night"
victory = "hq"
terrain.size = [48, 24]
players = [{}, { control = "hard" }]
entities = [
    { kind = "base", player = 1, at = [6.5, 6.5] },
    { kind = "miner", player = 1, at = [9, 7] },
    { kind = "ore", at = [10.5, 6.5] },
    { kind = "gun", player = 1, at = [4, 7] },
    { kind = "gun", player = 1, at = [4, 7.1] },
    { kind = "gun", player = 2, at = [4, 10.5] },
    { kind = "base", player = 2, at = [40.5, 18.5] },
    { kind = "miner", player = 2, at = [36, 18] },
    { kind = "gun", player = 1, at = [28, 4.5] },
    { kind = "base", player = 1, at = [31.5, 4.5] },
    { kind = "mortar", player = 2, at = [36, 4.5] },
    { kind = "plane", player = 1, at = [9, 12] },
]
triggers = [{ when = [{ count = "all" }], do = [{ heal = 1, player = 1 }] }]
"""


def warm_up_game() -> None:
    """For a process that also draws."""
    offer_jobs(*VIEW_JOBS, last=True)
    warm_up_simulation()


def warm_up_simulation() -> None:
    match = _start()
    world = match.world
    base, miner, ore, *guns = world.entities.id[:5].tolist()
    plane = int(world.entities.id[-1])
    reveal(world, 1, (40, 18), 4, 0.2)  # What goes out of sight leaves memories.
    for command in (
        commands.Gather(1, (miner,), ore),
        commands.SetRally(1, (base,), (14, 12)),
        commands.Train(1, base, "gun"),
        commands.Build(1, (miner,), "hut", (9.5, 8.5)),
        commands.AttackMove(1, (*guns, miner), (30, 5)),
        commands.Patrol(1, tuple(guns), (9, 9), line=((5, 12), (40, 12))),
        commands.Move(1, tuple(guns), (9, 9)),
        commands.Train(1, base, "better"),
        commands.Use(1, tuple(guns), "zap", at=(9, 14)),
        commands.Board(1, tuple(guns), plane),
        commands.SetHealth(plane, 0),
        commands.Remove((miner,)),
    ):
        match.submit(command)
        _take_a_turn(match)
    drive_each(world, np.arange(0), (0, 0))  # Only a breach comes to this.
    row_of(match.observe(1).entities.index, base)
    # Those that have been imported, and in the opposite order to the helpers'.
    for each in Kernel.every:
        if isinstance(each, EntryKernel):
            each.compile(each.declared_types)


def _start() -> Match:
    """It has rules of its own, so that no change to the assets can spoil it."""
    assets = MemorySource({"rules/rules.toml": RULES, "m.obj": MODEL})
    return Match.start(read_scenario("level.toml", MemorySource({"level.toml": LEVEL}), assets))


def _take_a_turn(match: Match) -> None:
    for _ in range(TICKS_PER_TURN):
        match.step()
