"""The effects that happen once for a shot, and need more than a kernel can do: spawn, teleport and reveal."""

import numpy as np

from game.content.rules.effects import RevealEffect, SpawnEffect, TeleportEffect
from game.geometry.arrays import Floats, Ints, Point
from game.geometry.exact import lengths
from game.sim.movement.occupancy import numbered, room_for
from game.sim.placement import spawn_near_each
from game.sim.schema import onto_map
from game.sim.state.entities import Shots
from game.sim.state.events import EventType
from game.sim.state.motion import Plan
from game.sim.state.world import World
from game.sim.vision.fog import add_reveal, show_new_reveals
from game.sim.vision.knowledge import watchers

MAX_GENERATIONS = 8
"""What was spawned by something spawned, so many times over, spawns nothing."""
MAX_SPAWNED = 1000
"""Of one player at a time."""
TELEPORT_SLACK = 8.0
"""How far from the point a user may arrive, to have room; or, if that is more, as far as it set out from."""


def do_one_offs(world: World, landed: Shots) -> None:
    stats, places, reveals = world.stats, onto_map(world, landed.aim), len(world.reveals)
    spawns, leaving = dict[tuple[int, int], list[tuple[int, int]]](), list[int]()
    fertile = (landed.generation < MAX_GENERATIONS) & ~world.players.defeated[landed.player]
    shots = zip(landed.kind.tolist(), landed.slot.tolist(), landed.player.tolist(), strict=True)
    for shot, (kind, slot, player) in enumerate(shots):
        for effect in stats.payload_spec(kind, slot).effects:
            match effect:
                case SpawnEffect() if fertile[shot]:
                    owner = 0 if world.rules.kinds[effect.spawn].neutral else player
                    spawns.setdefault((world.rules.index(effect.spawn), owner), []).append(
                        (shot, effect.count)
                    )
                case TeleportEffect():
                    leaving.append(shot)
                case RevealEffect():
                    radius = float(landed.radius[shot]) or stats.sight[kind]
                    add_reveal(world, player, places[shot], radius, effect.reveal)
    for (kind, owner), wanted in spawns.items():
        _spawn(world, kind, owner, places, landed.generation, np.array(wanted))
    if leaving:
        rows, first = np.unique(world.entities.rows_of(landed.shooter[leaving]), return_index=True)
        rows, to = rows[rows >= 0], places[leaving][first[rows >= 0]]
        teleport(world, rows, to, np.maximum(lengths(world.entities.position[rows] - to), TELEPORT_SLACK))
    if len(world.reveals) > reveals:
        show_new_reveals(world, reveals)


def _spawn(world: World, kind: int, owner: int, places: Floats, generations: Ints, wanted: Ints) -> None:
    """`wanted` has lines of (shot, count)."""
    entities, (shots, counts) = world.entities, wanted.T
    allowed = MAX_SPAWNED - np.count_nonzero((entities.generation > 0) & (entities.player == owner))
    if allowed > 0:
        counts = np.diff(np.minimum(counts.cumsum(), allowed), prepend=0)
        rows, asked_by = spawn_near_each(world, kind, owner, places[shots], counts)
        entities.generation[rows], entities.free_of_supply[rows] = generations[shots[asked_by]] + 1, True


def teleport(world: World, rows: Ints, to: Point, slack: float | Floats) -> None:
    """To one place, or each to its own. Units keep their orders, and carry them on from where they arrive."""
    entities, goals, slacks = world.entities, np.zeros((len(rows), 2)) + to, np.zeros(len(rows)) + slack
    able = world.stats.mobile[entities.kind[rows]] & (entities.carrier[rows] == 0)
    for kind in np.unique(entities.kind[rows[able]]).tolist():
        chosen = np.flatnonzero(able & (entities.kind[rows] == kind))
        chosen = chosen[np.lexsort((-slacks[chosen], *goals[chosen].T))]
        first = np.flatnonzero(np.diff(goals[chosen], axis=0, prepend=-1).any(axis=1))
        places, within = goals[chosen[first]], slacks[chosen[first]]
        spots, asked_by = room_for(world, kind, places, np.diff(first, append=len(chosen)), within)
        near = lengths(spots - places[asked_by]) <= within[asked_by]
        spots, asked_by = spots[near], asked_by[near]
        alike = rows[chosen[first[asked_by] + numbered(asked_by)]]
        world.events.report(EventType.TELEPORTED, entities, alike)
        entities.position[alike] = entities.post[alike] = spots
        entities.velocity[alike], entities.plan[alike] = 0, Plan.NONE
        entities.seen_by[alike] = world.players.side[entities.player[alike]] | watchers(world, alike)
        world.events.report(EventType.TELEPORTED, entities, alike)
