"""Visual effects for game events: which event makes which burst of particles, and which mark on the ground.

All of it follows from observations and game time, so the same match always makes the same picture.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from game.content.models.mesh import Mesh
from game.geometry.arrays import Array, Floats, concatenate_records
from game.render.scene import SPRITE, Scene
from game.sim.observation import Observation
from game.sim.state.events import Events, EventType
from game.sim.state.world import TICK_SECONDS
from game.view.bodies import Bodies, directions, facings
from game.view.conditions import Conditions, aircraft_marks
from game.view.emitters import ParticleEffect
from game.view.fading import FadingRecords
from game.view.ground_marks import GroundMarks
from game.view.palette import team_colours
from game.view.particles import end_of, make_bursts, sprites_of
from game.view.shot_effects import ShotEffects
from game.view.status_looks import GOLD, HEALING, SHIELD
from game.view.tracks import Tracks
from game.view.wrecks import FALL_SECONDS, fallen

SMOULDER_SECONDS = 7.0
TRAIL_PUFFS = 10
MAX_SMALL_BURSTS = 60
"""On one tick, of each of the effects that matter least in a fight: spurts, shield flashes and healing."""
CAPTURE_RING_RADII = 3

# For the events that are one burst: the effect for a machine and for a creature, and the machine's colour.
SIMPLE = {
    EventType.CONSTRUCTED: (ParticleEffect.DUST_RING, ParticleEffect.HATCH, SHIELD),
    EventType.TRAINED: (ParticleEffect.DUST_RING, ParticleEffect.HATCH, SHIELD),
    EventType.REFUNDED: (ParticleEffect.DUST_RING, ParticleEffect.HATCH, SHIELD),
    EventType.TRANSFORMED: (ParticleEffect.WARP, ParticleEffect.HATCH, GOLD),
    EventType.TELEPORTED: (ParticleEffect.WARP, ParticleEffect.DUST_RING, SHIELD),
    EventType.BOARDED: (ParticleEffect.WARP, ParticleEffect.HATCH, SHIELD),
    EventType.UNLOADED: (ParticleEffect.WARP, ParticleEffect.HATCH, SHIELD),
}


class VisualEffects:
    """Turns events into particles, tracks and marks, and keeps them until they fade."""

    def __init__(self, observation: Observation, meshes: Sequence[Mesh]) -> None:
        self.bodies, self._marks = Bodies(observation, meshes), GroundMarks(observation.scenario.terrain)
        self._shots = ShotEffects(observation, self.bodies, self._marks)
        self._conditions = Conditions(observation, self.bodies)
        self._tracks = Tracks(observation)
        self._bursts: list[tuple[float, Floats]] = []
        """Batches, each with the time at which it is over."""
        self._smoulders = FadingRecords(SPRITE, SMOULDER_SECONDS)

    def add_tick(self, before: Observation, now: Observation) -> None:
        """Start the effects of the tick that has just run, but for the deaths."""
        self._tracks.add_tick(now)
        self._shots.add_tick(now)
        self._bursts = [each for each in self._bursts if each[0] >= now.tick * TICK_SECONDS]
        for events in now.events:
            self._keep(*self._bursts_for(events, before, now))

    def add_deaths(self, dead: Array, falls: Floats, seconds: float) -> None:
        """`dead` are instances as they last stood, and `falls` the ways from there to where they will lie."""
        bodies, kinds, seeds = self.bodies, dead["model"], dead["position"][:, 0] * 99 + seconds
        points = dead["position"] + 0.4 * bodies.radii[kinds, None] * (0, 0, 1)
        alive, sizes, blood = bodies.alive[kinds], 1.1 * bodies.sizes[kinds], bodies.blood[kinds]
        blasts, flew = np.where(alive, ParticleEffect.BURST, ParticleEffect.EXPLOSION), dead["altitude"] > 0
        self._keep(make_bursts(blasts, seconds + FALL_SECONDS * flew, sizes, seeds, points + falls, 0, blood))
        for rows, when in ((~flew, seconds), (flew, seconds + FALL_SECONDS)):
            ends = (points + falls)[rows]
            self._marks.add_scars(ends, 2 * bodies.radii[kinds[rows]] ** 0.85, blood[rows], when)
            wrecks = np.zeros(len(ends), SPRITE)
            wrecks["position"], wrecks["radius"] = ends, 1.1 * sizes[rows]
            self._smoulders.add(wrecks[~alive[rows]], when)
        if flew.any():
            alive, sizes, seeds, points, falls, blood = (
                it[flew] for it in (alive, sizes, seeds, points, falls, blood)
            )
            hits = np.where(alive, ParticleEffect.SPLASH, ParticleEffect.BLAST)
            puffs = np.where(alive, ParticleEffect.SPURT, ParticleEffect.SMOKE_PUFF)
            trail = [
                make_bursts(
                    puffs,
                    seconds + share * FALL_SECONDS,
                    sizes,
                    seeds + share,
                    points + fallen(falls, share),
                    0,
                    blood,
                )
                for share in np.arange(TRAIL_PUFFS) / TRAIL_PUFFS
            ]
            self._keep(
                make_bursts(hits, seconds, 1.3 * sizes, seeds, points, 0, blood), np.concatenate(trail)
            )

    def add_to_scene(self, scene: Scene, now: Observation, velocities: Floats, damage: Floats) -> None:
        """`velocities`, `damage` and the first of the scene's instances match the entities by row."""
        instances, seconds = scene.instances[: len(now.entities)], scene.seconds
        below, threads = aircraft_marks(instances, scene.lens)
        parts = [threads, *self._conditions.plumes(now, instances, velocities, damage)]
        wrecks, born, _ = self._smoulders.at(seconds)
        if len(wrecks):
            left = born + SMOULDER_SECONDS - seconds
            for effect, shares in ((ParticleEffect.SMOKE, left), (ParticleEffect.FIRE, left / 2 - 1)):
                sizes = wrecks["radius"] * np.minimum(shares, 1)
                parts.append(make_bursts(effect, born, sizes, born * 20, wrecks["position"])[sizes > 0])
        parts += self._conditions.statuses(now, instances)
        layers = parts, [bursts for _, bursts in self._bursts], self._shots.under_way(now, instances, seconds)
        scene.sprites = sprites_of(layers, seconds, scene.lens)
        scene.marks, scene.tracks = self._marks.scars(seconds), self._tracks.at(seconds)
        scene.decals = concatenate_records(self._marks.rings(seconds), below)

    def _keep(self, *batches: Floats) -> None:
        self._bursts += [(end_of(bursts), bursts) for bursts in batches if len(bursts)]

    def _bursts_for(self, events: Events, before: Observation, now: Observation) -> Iterator[Floats]:
        bodies, seconds = self.bodies, now.tick * TICK_SECONDS
        if events.what == EventType.HEALED:
            events = events.take(np.arange(min(len(events.id), MAX_SMALL_BURSTS)))
        kinds, seeds = events.kind, events.id * 31.0 + now.tick
        radii, sizes, alive = bodies.radii[kinds], bodies.sizes[kinds], bodies.alive[kinds]

        def at(up: float) -> Floats:
            return bodies.places(kinds, events.position, up)

        match events.what:
            case EventType.FIRED | EventType.USED:
                yield self._shots.fired(events, now, seeds)
            case EventType.LANDED:
                yield self._shots.landed(events, before, now)
            case EventType.DAMAGED:
                yield from self._wounds(events, before, now)
            case EventType.HEALED:
                yield make_bursts(
                    ParticleEffect.HEAL, seconds, np.maximum(sizes, 0.9), seeds, at(0.9), 0, HEALING
                )
            case EventType.PROMOTED:
                yield make_bursts(ParticleEffect.FANFARE, seconds, sizes, seeds, at(0.5), 0, GOLD)
            case EventType.CAPTURED:
                colours = 64 + 0.75 * team_colours(now.scenario.level.players)[events.player, :3]
                self._marks.add_rings(events.position, CAPTURE_RING_RADII * radii, colours, 1, seconds)
                yield make_bursts(ParticleEffect.FANFARE, seconds, 1.3 * sizes, seeds, at(0.3), 0, colours)
            case EventType.MINED:
                points = (
                    at(0) + (facings(now, events.id, turret=False) + np.array([0, 0, 0.4])) * radii[:, None]
                )
                yield make_bursts(ParticleEffect.SPARKLE, seconds, 0.7, seeds, points)
            case EventType.DELIVERED | EventType.DEPLETED:
                yield make_bursts(
                    ParticleEffect.SPARKLE, seconds, 1, seeds, at(0) + radii[:, None] * (0, 0, 1)
                )
            case EventType.WORKED:
                points = at(0) + (directions(seeds * 2.4) * 0.8 + np.array([0, 0, 0.5])) * radii[:, None]
                effects = np.where(alive, ParticleEffect.SPURT, ParticleEffect.WELDING)
                yield make_bursts(effects, seconds, 0.9, seeds, points, 0, bodies.blood[kinds])
            case what if what in SIMPLE:
                machine, creature, colour = SIMPLE[what]
                effects, colours = (
                    np.where(alive, creature, machine),
                    np.where(alive[:, None], bodies.blood[kinds], colour),
                )
                dust = effects == ParticleEffect.DUST_RING
                points = at(0) + (0.4 * bodies.heights[kinds] * ~dust)[:, None] * (0, 0, 1)
                yield make_bursts(effects, seconds, np.where(dust, radii, sizes), seeds, points, 0, colours)
                if (
                    what == EventType.TELEPORTED
                    and (known := (rows := before.entities.rows_of(events.id)) >= 0).any()
                ):
                    ends, starts = (
                        at(0.5)[known],
                        bodies.places(kinds[known], before.entities.position[rows[known]], 0.5),
                    )
                    trail = ParticleEffect.WARP_TRAIL
                    yield make_bursts(
                        trail, seconds, sizes[known], seeds[known], ends, ends - starts, colours[known]
                    )

    def _wounds(self, events: Events, before: Observation, now: Observation) -> Iterator[Floats]:
        """A shield flashes, and a creature without one bleeds."""
        bodies, shielded = self.bodies, shielded_among(events, before)
        for effect, chosen, sizes, colours in (
            (ParticleEffect.SHIELD_HIT, shielded, bodies.bubbles, None),
            (
                ParticleEffect.SPURT,
                bodies.alive[events.kind] & ~shielded,
                np.minimum(bodies.sizes, 1),
                bodies.blood,
            ),
        ):
            if len(rows := np.flatnonzero(chosen)):
                some = events.take(rows[:: -(-len(rows) // MAX_SMALL_BURSTS)])
                points, seeds = bodies.places(some.kind, some.position, 0.5), some.id * 31.0 + now.tick
                drift, earlier = np.zeros_like(points), before.entities.rows_of(some.id)
                moved = some.position[earlier >= 0] - before.entities.position[earlier[earlier >= 0]]
                drift[earlier >= 0, :2] = moved / TICK_SECONDS
                tints = SHIELD if colours is None else colours[some.kind]
                yield make_bursts(
                    effect, now.tick * TICK_SECONDS, sizes[some.kind], seeds, points, drift, tints
                )


def shielded_among(events: Events, before: Observation) -> Array:
    """Whether each event's entity had some shield left, a tick earlier."""
    rows = before.entities.rows_of(events.id)
    shielded = rows >= 0
    shielded[shielded] = before.entities.shield[rows[shielded]] >= 1
    return shielded
