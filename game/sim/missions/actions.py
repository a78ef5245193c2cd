"""Carries out a trigger's actions. One whose subject or place is gone does nothing."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from game.content.levels import triggers
from game.content.levels.level import MAX_ENTITIES
from game.content.rules.kinds import Kind
from game.geometry.arrays import Place, Point
from game.geometry.exact import lengths
from game.sim import commands
from game.sim.commands.execution import execute
from game.sim.lifecycle import spawn
from game.sim.missions.finding import locate, matching, named, units_among
from game.sim.missions.objectives import set_objective
from game.sim.missions.script import Script
from game.sim.movement.occupancy import blocked_cells, free_spot_near, free_spots_near
from game.sim.schema import Refused
from game.sim.shapes import cells_of, on_map, snap
from game.sim.state.events import Events, EventType
from game.sim.state.world import World
from game.sim.victory import declare
from game.sim.vision.fog import reveal

ELBOW_ROOM = 0.1
FARTHEST_SPAWN = 24.0
"""Metres from its place that a spawn looks for free ground."""

Orders = dict[str, Callable[..., commands.Command]]
GROUND_ORDERS: Orders = {"move": commands.Move, "attack_move": commands.AttackMove, "patrol": commands.Patrol}
TARGET_ORDERS: Orders = {"attack": commands.Attack, "guard": commands.Guard, "gather": commands.Gather}
PLAIN_ORDERS: Orders = {"stop": commands.Stop, "hold": commands.Hold}


def carry_out(world: World, number: int) -> None:
    match action := world.derived(Script).actions[number]:
        case triggers.Message():
            _announce(world, EventType.MESSAGE, action.player, (0, 0), action.message)
        case triggers.SetObjective():
            set_objective(world, number)
        case triggers.SpawnGroup():
            _spawn(world, action)
        case triggers.GiveOrder():
            _order(world, action)
        case triggers.Reveal():
            if at := locate(world, action.reveal):
                reveal(world, action.player, at, action.radius, action.seconds)
        case triggers.MoveCamera():
            if at := locate(world, action.camera):
                _announce(world, EventType.CAMERA_MOVED, action.player, at)
        case triggers.Grant():
            credits = world.players.credits
            credits[action.player] = max(0, credits[action.player] + action.grant)
        case triggers.Win():
            declare(world, action.win, won=True)
        case triggers.Lose():
            declare(world, action.lose, won=False)


def _announce(world: World, what: EventType, player: int, at: Place, text: str = "") -> None:
    """Report something that concerns a player, but no entity."""
    nobody, no_kind = np.zeros(1, np.int32), np.zeros(1, np.int16)
    world.events.append(
        Events(what, nobody, no_kind, np.array([player], np.int8), np.array([at], float), text)
    )


def _spawn(world: World, action: triggers.SpawnGroup) -> None:
    at, entities, index = locate(world, action.at), world.entities, world.rules.index(action.spawn)
    if at is None:
        return
    kind, first = world.rules.kinds[action.spawn], len(entities)
    player = int(not kind.neutral) if action.player is None else action.player
    count = max(min(action.count, MAX_ENTITIES - first), 0)
    if kind.mobile:
        spots = free_spots_near(world, at, kind.radius + ELBOW_ROOM, count, FARTHEST_SPAWN)
        spawn(world, index, player, spots, action.facing)
    else:
        for _ in range(count):
            if (spot := _free_site(world, kind, at)) is None:
                break
            spawn(world, index, player, np.array([spot]), action.facing)
    if action.group is not None:
        recruits, group = world.recruits, world.derived(Script).groups[action.group]
        recruits.drop(entities.rows_of(recruits.entity) < 0)
        recruits.add(len(entities) - first, entity=entities.id[first:], group=group)


def _free_site(world: World, kind: Kind, at: Place) -> Point | None:
    centre = snap(kind.footprint, np.array(at))
    # Units don't keep a building from its place: `spawn` moves them aside.
    if (
        on_map(world.terrain.size, centre, kind.extent)
        and not blocked_cells(world)[cells_of(centre, kind.footprint)].any()
    ):
        return centre
    return free_spot_near(world, centre, kind.extent, FARTHEST_SPAWN)


def _order(world: World, action: triggers.GiveOrder) -> None:
    rows = units_among(world, matching(world, action, action.region))
    ids, owners = world.entities.id[rows], world.entities.player[rows]
    for player in np.unique(owners).tolist():
        if command := _command(world, action, player, tuple(ids[owners == player].tolist())):
            with suppress(Refused):
                execute(world, command)


def _command(
    world: World, action: triggers.GiveOrder, player: int, units: tuple[int, ...]
) -> commands.Command | None:
    if action.order in PLAIN_ORDERS:
        return PLAIN_ORDERS[action.order](player, units)
    if action.to is None or (goal := locate(world, action.to)) is None:
        return None
    if action.order in GROUND_ORDERS:
        return GROUND_ORDERS[action.order](player, units, goal, action.queued)
    entities = world.entities
    fits = world.stats.resource[entities.kind] if action.order == "gather" else named(world, str(action.to))
    if not fits.any():
        return None
    nearest = lengths(entities.position[fits] - goal).argmin()
    return TARGET_ORDERS[action.order](player, units, int(entities.id[fits][nearest]), action.queued)
