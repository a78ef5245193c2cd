"""Carries out commands. They take effect at once, between two ticks."""

import math

import numpy as np

from game.geometry.arrays import Floats, Ints
from game.sim import commands
from game.sim.crews import crew
from game.sim.knowledge import known, known_near
from game.sim.lifecycle import remove, spawn
from game.sim.movement.driving import checkpoint
from game.sim.movement.formation import formation
from game.sim.refusals import Refused, rallying_rows, refusal
from game.sim.shapes import overlapping
from game.sim.state.entities import Order
from game.sim.state.world import World
from game.sim.systems.breaching import STOPPED_SHORT
from game.sim.systems.construction import lay_out, refund_site
from game.sim.systems.fog import update_sight
from game.sim.systems.orders import give, stop
from game.sim.systems.production import enqueue, refund_item
from game.sim.systems.victory import defeat

ORDERS: dict[type, Order] = {
    commands.Move: Order.MOVE,
    commands.AttackMove: Order.ATTACK_MOVE,
    commands.Patrol: Order.PATROL,
    commands.Attack: Order.ATTACK,
    commands.Guard: Order.GUARD,
    commands.Gather: Order.GATHER,
    commands.Repair: Order.BUILD,
}
RALLY_SNAP = 1.0
"""A rally point this near to a resource is on it."""


def execute(world: World, command: commands.Command) -> None:
    """Raises `Refused`, with nothing changed, if the rules forbid the command."""
    if reason := refusal(world, command):
        raise Refused(reason)
    entities = world.entities
    match command:
        case commands.UnitCommand():
            _give_order(world, command, crew(world, command))
        case commands.Train(player, building, kind):
            enqueue(world, player, building, kind)
        case commands.Cancel(_, building, index):
            row = int(entities.rows_of(building))
            if entities.progress[row] < 1:
                refund_site(world, row)
            else:
                refund_item(world, building, index)
        case commands.SetRally():
            _set_rally(world, command)
        case commands.Surrender(player):
            defeat(world, np.arange(len(world.players)) == player)
        case commands.Spawn(player, kind, points, facing):
            rows = spawn(
                world, world.rules.index(kind), player, np.array(points, float).reshape(-1, 2), facing
            )
            entities.free_of_supply[rows] = True
            update_sight(world)
        case commands.Remove(ids):
            remove(world, np.isin(entities.id, ids))
            update_sight(world)
        case commands.SetCredits(player, amount):
            world.players.credits[player] = amount
        case commands.SetHealth(entity, health):
            entities.health[entities.rows_of(entity)] = health
        case commands.Checkpoint():
            checkpoint(world)


def _give_order(world: World, command: commands.UnitCommand, rows: Ints) -> None:
    entities = world.entities
    match command:
        case commands.GroundOrder():
            goal, *line = map(tuple, _on_map(world, [command.goal, *command.line]).tolist())
            may_break_in = isinstance(command, commands.AttackMove) and _open_ground(world, goal)
            places = formation(world, rows, goal, line, STOPPED_SHORT if may_break_in else math.inf)
            give(world, rows, ORDERS[type(command)], places, queued=command.queued)
        case commands.TargetOrder():
            target = known(world, command.player, command.target)
            assert target is not None
            rows = rows[entities.id[rows] != target.id]
            give(world, rows, ORDERS[type(command)], target.position, target.id, command.queued)
        case commands.Build():
            site = lay_out(world, command.player, world.rules.index(command.kind), command.at)
            give(world, rows, Order.BUILD, entities.position[site], entities.id[site], command.queued)
        case commands.Hold():
            give(world, rows, Order.HOLD, entities.position[rows])
        case commands.Stop():
            stop(world, rows)
        case commands.SetStance():
            entities.stance[rows] = command.stance


def _set_rally(world: World, command: commands.SetRally) -> None:
    entities, stats = world.entities, world.stats
    rows, at = rallying_rows(world, command.player, command.buildings), _on_map(world, [command.at])[0]
    kinds, _, positions = known_near(world, command.player, command.at, RALLY_SNAP + stats.radius.max())
    on_resource = overlapping(at, RALLY_SNAP, positions, stats.radius[kinds]) & stats.resource[kinds]
    entities.has_rally[rows], entities.rally[rows], entities.rally_gathers[rows] = True, at, on_resource.any()


def _open_ground(world: World, point: commands.Place) -> bool:
    return not world.terrain.blocked[int(point[1]), int(point[0])]


def _on_map(world: World, points: list[commands.Place]) -> Floats:
    width, height = world.terrain.size
    return np.asarray(np.minimum(np.maximum(np.array(points, float), 0.0), (width - 1e-6, height - 1e-6)))
