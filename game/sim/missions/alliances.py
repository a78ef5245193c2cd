"""Moves a player to another side in mid-match. Fog, routes, targets and orders all follow."""

import numpy as np

from game.content.levels.level import MAX_PLAYERS
from game.geometry.arrays import Ints, Mask
from game.sim.effects.changes import drop_orders
from game.sim.lifecycle import form_sides
from game.sim.navigation.grid import Navigation
from game.sim.state.entities import Order
from game.sim.state.fog import EXPLORED_SHIFT
from game.sim.state.motion import Plan
from game.sim.state.world import World
from game.sim.victory import end_if_decided
from game.sim.vision.fog import update_sight


def change_side(world: World, player: int, ally: int | None) -> None:
    """Without an `ally`, the player stands alone. Each keeps what they had explored, and shares it."""
    players, entities, before = world.players, world.entities, world.players.side.copy()
    unused = min(set(range(1, 2 * MAX_PLAYERS + 1)) - set(players.team.tolist()))
    team, players.team[player] = players.team[player], unused if ally is None else players.team[ally]
    form_sides(world)
    if np.array_equal(before, players.side):
        players.team[player] = team
        return
    _end_dealings(world, (before[:, None] == before) != (players.side[:, None] == players.side))
    _share_knowledge(world)
    entities.plan[np.isin(entities.player, np.flatnonzero(before != players.side))] = Plan.NONE
    world.derived(Navigation).lay_out(world)
    world.entity_changes += 1
    update_sight(world)
    if world.scenario.level.victory == "hq":
        end_if_decided(world)


def _end_dealings(world: World, changed: Mask) -> None:
    """`changed` says of each two players whether they have become allies, or have ceased to be."""
    entities, queue, rallies = world.entities, world.queued_orders, world.rallies

    def crosses(ids: Ints, targets: Ints) -> Mask:
        rows = entities.rows_of(targets)
        return np.asarray(
            (rows >= 0) & changed[entities.player[entities.rows_of(ids)], entities.player[rows]]
        )

    if not len(entities):
        return
    current = crosses(entities.id, entities.order_target) & (entities.order != Order.NONE)
    drop_orders(world, current, crosses(queue.unit, queue.target))
    rallies.drop(crosses(rallies.building, rallies.target))
    for ids in (entities.target, entities.attacker, entities.obstacle, entities.drop_off):
        ids[crosses(entities.id, ids)] = 0


def _share_knowledge(world: World) -> None:
    entities, memories, sides = world.entities, world.memories, world.players.side
    for side in np.unique(sides[1:]).tolist():
        for bits in (entities.seen_by, entities.exposed_to, memories.held_by, world.reveals.side):
            bits[bits & side > 0] |= side
        world.fog.cell[world.fog.cell & side << EXPLORED_SHIFT > 0] |= side << EXPLORED_SHIFT
        # Of two allies' memories of one building, the later stands.
        rows = np.flatnonzero(memories.held_by & side)[::-1]
        outdated = np.delete(rows, np.unique(memories.id[rows], return_index=True)[1])
        memories.held_by[outdated] &= ~np.uint8(side)
    memories.held_by &= ~sides[memories.player]
    memories.drop(memories.held_by == 0)
    entities.exposed_to &= ~sides[entities.player]
    private = entities.blueprint | (entities.carrier > 0)
    entities.seen_by[private] = sides[entities.player[private]]
