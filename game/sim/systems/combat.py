"""One tick of fighting: choose targets, move to them, fire, land the shots, and clear away the dead."""

import numpy as np

from game.geometry.arrays import Floats, Ints
from game.sim.events import Events, Happening
from game.sim.knowledge import fog_grid
from game.sim.lifecycle import destroy
from game.sim.movement.ground import Ground, ground_of
from game.sim.state.entities import Order
from game.sim.state.world import World
from game.sim.systems.breaching import breach
from game.sim.systems.construction import construct, survey_sites
from game.sim.systems.foes import foe_grid, sort_by_owner
from game.sim.systems.gathering import clear_depleted, gather
from game.sim.systems.outbox import Outbox
from game.sim.systems.pursuit import pursue
from game.sim.systems.tactics import hold_or_chase
from game.sim.systems.targeting import choose_targets
from game.sim.systems.upgrades import bonuses
from game.sim.systems.weapons import aim_and_fire, land_shots, launch_shots


def fight(world: World) -> None:
    e, ground, grid = world.entities, ground_of(world), world.derived(foe_grid)
    starts, members = sort_by_owner(
        grid, world.stats.records, len(world.players), ground.actors, e.kind, e.player, e.position
    )
    aimed = _choose_and_close_in(world, ground, starts, members)
    breach(world)
    gather(world)
    construct(world)
    _fire(world, ground.actors, aimed)
    _land(world, starts, members)
    clear_depleted(world)
    survey_sites(world)


def _choose_and_close_in(world: World, ground: Ground, starts: Ints, members: Floats) -> Ints:
    e, shots, records, sides = world.entities, world.shots, world.stats.records, world.players.side
    blocked, outbox = ground.blocked, world.derived(Outbox)
    aimed = choose_targets(
        world.tick, records, world.stats.versus, sides, blocked, ground.actors,
        world.derived(foe_grid), starts, members, shots.target, shots.damage, shots.kind,
        e.id, e.kind, e.player, e.position, e.health, e.progress, e.seen_by,
        e.stance, e.order, e.order_target, e.stage, e.post, e.ready_tick, e.obstacle, e.target,
    )  # fmt: skip
    hold_or_chase(
        records, sides, aimed, outbox.open(), ground.movers,
        e.id, e.kind, e.player, e.position, e.seen_by, e.driving, e.stance,
        e.order, e.order_goal, e.stage, e.post, e.obstacle, e.attacker, e.tactic, e.chase_point,
    )  # fmt: skip
    if e.any_on(Order.ATTACK) or e.any_on(Order.GUARD):
        pursue(
            records, sides, blocked, fog_grid(world), outbox.open(),
            e.id, e.kind, e.player, e.position, e.seen_by, e.driving, e.order,
            e.order_target, e.order_goal, e.stage, e.tries, e.post, e.tactic, e.chase_point,
        )  # fmt: skip
    outbox.deliver()
    return aimed


def _fire(world: World, actors: Ints, aimed: Ints) -> None:
    e, shots, tick, records = world.entities, world.shots, world.tick, world.stats.records
    rows = aim_and_fire(
        tick, records, actors, aimed,
        e.kind, e.position, e.heading, e.driving, e.tactic, e.turret, e.ready_tick,
    )  # fmt: skip
    if not len(rows):
        return
    world.events.report(Happening.FIRED, e, rows)
    shots.add(len(rows))
    launch_shots(
        tick, records, bonuses(world).damage, rows, aimed,
        e.id, e.kind, e.player, e.position, e.velocity, e.seen_by,
        shots.kind, shots.player, shots.origin, shots.aim, shots.target, shots.fired_tick,
        shots.arrival_tick, shots.damage, shots.shooter, shots.seen_by,
    )  # fmt: skip


def _land(world: World, starts: Ints, members: Floats) -> None:
    e, shots, stats = world.entities, world.shots, world.stats
    landed, damaged, deaths = land_shots(
        world.tick, stats.records, stats.versus, bonuses(world).toughness, world.players.side,
        world.terrain.heights, fog_grid(world), world.derived(foe_grid), starts, members,
        shots.kind, shots.player, shots.origin, shots.aim, shots.target, shots.arrival_tick,
        shots.damage, shots.shooter, shots.seen_by,
        e.id, e.kind, e.player, e.position, e.health, e.seen_by, e.attacker, e.exposed_to,
    )  # fmt: skip
    rows = landed.nonzero()[0]
    if len(rows):
        points = shots.aim.take(rows, axis=0).astype(float)
        nobody, kinds, players = np.zeros(len(rows), np.int32), shots.kind[rows], shots.player[rows]
        world.events.append(
            Events(Happening.LANDED, nobody, kinds, players, points, seen_by=shots.seen_by[rows])
        )
        shots.drop(landed)
    world.events.report(Happening.DAMAGED, e, damaged)
    if deaths:
        destroy(world, e.health <= 0)
