"""Carries out a trigger's actions. Each happens, or says why not."""

import numpy as np

from game.content.levels import triggers
from game.geometry.arrays import Ints, Place
from game.geometry.exact import lengths
from game.sim import commands
from game.sim.commands.execution import COMMANDS, execute
from game.sim.missions.finding import has_existed, locate, matching, named
from game.sim.missions.objectives import set_objective
from game.sim.missions.script import Script
from game.sim.navigation.grid import true_grid
from game.sim.navigation.nearest import nearest
from game.sim.placement import spawn_near
from game.sim.schema import Refused
from game.sim.state.events import Events, EventType
from game.sim.state.fog import ALL_SIDES
from game.sim.state.world import World
from game.sim.victory import declare
from game.sim.vision.fog import reveal
from game.sim.vision.knowledge import in_truth

ORDERS = {
    command.verb(): command for command in COMMANDS.values() if issubclass(command, commands.UnitCommand)
}


def carry_out(world: World, number: int) -> None:
    """Raises `Refused` if the action can't be carried out in full, having done as much as it can."""
    match action := world.derived(Script).actions[number]:
        case triggers.Message():
            announce(world, EventType.MESSAGE, action.player, text=action.message)
        case triggers.SetObjective():
            set_objective(world, number)
        case triggers.SpawnGroup():
            _spawn(world, action)
        case triggers.GiveOrder():
            _order(world, action)
        case triggers.Reveal():
            reveal(world, action.player, _place(world, action.reveal), action.radius, action.seconds)
        case triggers.MoveCamera():
            announce(world, EventType.CAMERA_MOVED, action.player, _place(world, action.camera))
        case triggers.Grant():
            credits = world.players.credits
            credits[action.player] = max(0, credits[action.player] + action.grant)
        case triggers.Win():
            declare(world, action.win, won=True)
        case triggers.Lose():
            declare(world, action.lose, won=False)


def announce(world: World, what: EventType, player: int | None, at: Place = (0, 0), text: str = "") -> None:
    """Report something that concerns no entity: to a player or, with None, to everyone."""
    nobody, no_kind, players = np.zeros(1, np.int32), np.zeros(1, np.int16), np.array([player or 0], np.int8)
    seen_by = np.array([ALL_SIDES], np.uint8) if player is None else None
    world.events.append(Events(what, nobody, no_kind, players, np.array([at], float), text, seen_by))


def _place(world: World, spot: triggers.Location) -> Place:
    if (at := locate(world, spot)) is None:
        raise Refused(f'Nothing called "{spot}" is on the map.')
    return at


def _spawn(world: World, action: triggers.SpawnGroup) -> None:
    at, entities, index = _place(world, action.at), world.entities, world.rules.index(action.spawn)
    player = int(not world.rules.kinds[action.spawn].neutral) if action.player is None else action.player
    rows = spawn_near(world, index, player, at, action.count, action.facing)
    placed = len(rows)
    if action.group is not None and placed:
        members, group = world.group_members, world.derived(Script).groups[action.group]
        members.drop((members.group == group) & (entities.rows_of(members.entity) < 0))
        members.add(placed, entity=entities.id[rows], group=group)
    if placed < action.count:
        raise Refused(f"There was room for only {placed} of {action.count} to spawn.")


def _order(world: World, action: triggers.GiveOrder) -> None:
    entities, rows = world.entities, matching(world, action, action.region)
    rows = rows[world.stats.takes_orders[entities.kind[rows]]]
    # To order about the dead, or whoever happens to be somewhere, is no fault when there is nobody.
    if not len(rows) and action.name is not None and not has_existed(world, action.name):
        raise Refused(f'Nothing called "{action.name}" has been on the map.')
    refusals = []
    for player in np.unique(entities.player[rows]).tolist():
        try:
            _order_units(world, action, player, rows[entities.player[rows] == player])
        except Refused as refused:
            refusals.append(refused)
    if refusals:
        raise refusals[0]


def _order_units(world: World, action: triggers.GiveOrder, player: int, rows: Ints) -> None:
    order, units = ORDERS[action.order], tuple(world.entities.id[rows].tolist())
    if issubclass(order, commands.TargetOrder):
        # The script knows where things are, whatever fog hides from the player.
        target = in_truth(world, _target(world, action, rows))
        command = order(player, units, target.id, action.queued).validated(world)
        if reason := commands.UnitCommand.refusal(command, world) or command.target_refusal(world, target):
            raise Refused(reason)
        command.execute_on(world, target, scripted=True)
    elif issubclass(order, commands.GroundOrder):
        execute(world, order(player, units, _place(world, action.to or ""), action.queued))
    else:
        execute(world, order(player, units))


def _target(world: World, action: triggers.GiveOrder, rows: Ints) -> int:
    """The resource that is the shortest drive from the place, or the named entity that is from the units."""
    entities, stats, start = world.entities, world.stats, _place(world, action.to or "")
    if action.order == "gather":
        candidates = np.flatnonzero(stats.resource[entities.kind])
    else:
        candidates, start = np.flatnonzero(named(world, str(action.to))), entities.position[rows[0]].tolist()
    if not len(candidates):
        raise Refused(
            "There is nothing to mine." if action.order == "gather" else f'"{action.to}" is no entity.'
        )
    points, halves = entities.position[candidates], stats.radius[entities.kind[candidates]]
    kind = entities.kind[rows[0]]
    grid = true_grid(world, stats.medium[kind])
    best = nearest(grid, stats.radius[kind], start, points, halves) if stats.mobile[kind] else None
    return int(candidates[lengths(points - start).argmin() if best is None else best])
