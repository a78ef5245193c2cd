"""Which of the entities named in a command can carry it out. The rest are skipped."""

import numpy as np

from game.geometry.arrays import Ints, Mask
from game.sim import commands
from game.sim.state.world import World


def own_rows(world: World, player: int, ids: tuple[int, ...]) -> Ints:
    entities = world.entities
    rows = entities.living_rows(sorted(set(ids)))
    return rows.compress(entities.player[rows] == player)


def crew(world: World, command: commands.UnitCommand) -> Ints:
    entities, rows = world.entities, own_rows(world, command.player, command.units)
    return rows.compress(_able_kinds(world, command)[entities.kind[rows]] & (entities.progress[rows] >= 1))


def _able_kinds(world: World, command: commands.UnitCommand) -> Mask:
    stats = world.stats
    match command:
        case commands.Attack() | commands.SetStance():
            return stats.armed
        case commands.Gather():
            return stats.gathers
        case commands.Repair():
            return np.asarray(stats.builds | (stats.mobile & (stats.repair_rate > 0)))
        case commands.Build():
            return np.asarray(stats.makes[:, world.rules.index(command.kind)] & stats.mobile)
        case commands.Stop():
            return np.asarray(stats.mobile | stats.armed)
    return stats.mobile
