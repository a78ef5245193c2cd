"""The effects that happen once for a shot, and need more than a kernel can do: spawn, teleport and reveal."""

import numpy as np

from game.content.rules.effects import RevealEffect, SpawnEffect, TeleportEffect
from game.geometry.arrays import Ints, Point
from game.geometry.exact import lengths
from game.sim.movement.occupancy import room_for
from game.sim.placement import spawn_near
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
    stats, entities = world.stats, world.entities
    spawned = np.bincount(entities.player[entities.generation > 0], minlength=len(world.players))
    leaving, reveals = dict[tuple[float, ...], list[int]](), len(world.reveals)
    for shot, at in zip(landed.records, onto_map(world, landed.aim), strict=True):
        kind, player = int(shot["kind"]), int(shot["player"])
        for effect in stats.payload_spec(kind, shot["slot"]).effects:
            match effect:
                case SpawnEffect() if (
                    shot["generation"] < MAX_GENERATIONS and not world.players.defeated[player]
                ):
                    owner = 0 if world.rules.kinds[effect.spawn].neutral else player
                    if (count := min(effect.count, MAX_SPAWNED - spawned[owner])) > 0:
                        rows = spawn_near(world, world.rules.index(effect.spawn), owner, at, int(count))
                        entities.generation[rows], entities.free_of_supply[rows] = (
                            shot["generation"] + 1,
                            True,
                        )
                        spawned[owner] += len(rows)
                case TeleportEffect():
                    leaving.setdefault(tuple(at), []).append(shot["shooter"])
                case RevealEffect():
                    add_reveal(world, player, at, float(shot["radius"]) or stats.sight[kind], effect.reveal)
    for to, users in leaving.items():
        rows = np.unique(entities.living_rows(users))
        farthest = lengths(entities.position[rows] - to).max(initial=TELEPORT_SLACK)
        teleport(world, rows, np.array(to), float(farthest))
    if len(world.reveals) > reveals:
        show_new_reveals(world, reveals)


def teleport(world: World, rows: Ints, to: Point, slack: float) -> None:
    """Units keep their orders, and carry them on from where they arrive."""
    entities = world.entities
    rows = rows[world.stats.mobile[entities.kind[rows]] & (entities.carrier[rows] == 0)]
    for kind in np.unique(entities.kind[rows]).tolist():
        alike = rows[entities.kind[rows] == kind]
        spots = room_for(world, kind, to, len(alike), within=slack)
        spots = spots[lengths(spots - to) <= slack]
        alike = alike[: len(spots)]
        world.events.report(EventType.TELEPORTED, entities, alike)
        entities.position[alike] = entities.post[alike] = spots
        entities.velocity[alike], entities.plan[alike] = 0, Plan.NONE
        entities.seen_by[alike] = world.players.side[entities.player[alike]] | watchers(world, alike)
        world.events.report(EventType.TELEPORTED, entities, alike)
