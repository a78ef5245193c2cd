"""The effects that happen once for a shot, and need more than a kernel can do: spawn, teleport and reveal."""

import numpy as np

from game.content.rules.effects import RevealEffect, SpawnEffect, TeleportEffect
from game.geometry.arrays import Ints, Point
from game.sim.movement.occupancy import spot_within
from game.sim.placement import spawn_near
from game.sim.schema import onto_map
from game.sim.state.entities import Shots
from game.sim.state.events import EventType
from game.sim.state.motion import Plan
from game.sim.state.world import World
from game.sim.vision.fog import reveal
from game.sim.vision.knowledge import watchers

MAX_GENERATIONS = 8
"""What was spawned by something spawned, so many times over, spawns nothing."""
MAX_SPAWNED = 1000
"""Of one player at a time."""
TELEPORT_SLACK = 8.0
"""How far from the point a user may arrive, to have room."""


def do_one_offs(world: World, landed: Shots) -> None:
    stats, entities = world.stats, world.entities
    spawned = np.bincount(entities.player[entities.generation > 0], minlength=len(world.players))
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
                    teleport(world, entities.living_rows([shot["shooter"]]), at)
                case RevealEffect():
                    reveal(world, player, at, float(shot["radius"]) or stats.sight[kind], effect.reveal)


def teleport(world: World, rows: Ints, to: Point, slack: float = TELEPORT_SLACK) -> None:
    """Units keep their orders, and carry them on from where they arrive."""
    entities = world.entities
    for row in rows[world.stats.mobile[entities.kind[rows]] & (entities.carrier[rows] == 0)].reshape(-1, 1):
        if (spot := spot_within(world, entities.kind[row[0]], to, slack)) is not None:
            world.events.report(EventType.TELEPORTED, entities, row)
            entities.position[row] = entities.post[row] = spot
            entities.velocity[row], entities.plan[row] = 0, Plan.NONE
            entities.seen_by[row] = world.players.side[entities.player[row]] | watchers(world, row)
            world.events.report(EventType.TELEPORTED, entities, row)
