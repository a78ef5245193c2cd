"""Visual effects for game events: flashes, shots, explosions, smoke and craters.

All of it follows from observations and game time, so the same match always makes the same picture.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.content.models.mesh import Mesh
from game.geometry.arrays import Array, Floats, Ints
from game.geometry.heightfield import on_ground
from game.geometry.projection import Lens
from game.render.scene import DECAL, SPRITE, DecalShape
from game.sim.observation import Observation
from game.sim.state.events import Events, EventType
from game.sim.state.world import TICK_SECONDS
from game.view.anchors import ROOF_SPOTS, muzzle_of, roof_of
from game.view.emitters import ParticleEffect
from game.view.environment import Environment
from game.view.fading import FadingRecords
from game.view.particles import BURST_COLUMNS, MAX_BURST_SECONDS, make_bursts, sprites_of
from game.view.tracks import Tracks


class ShotStyle(NamedTuple):
    """The particle effects for one kind of shot."""

    muzzle: ParticleEffect
    flight: ParticleEffect
    landing: ParticleEffect
    arc: float
    """The height of its flight, as a share of the distance."""


SHOT_STYLES = {
    "bullet": ShotStyle(ParticleEffect.MUZZLE, ParticleEffect.BULLET, ParticleEffect.SPARKS, 0),
    "shell": ShotStyle(ParticleEffect.MUZZLE, ParticleEffect.SHELL, ParticleEffect.BLAST, 0.02),
    "mortar": ShotStyle(ParticleEffect.MUZZLE, ParticleEffect.MORTAR, ParticleEffect.BLAST, 0.33),
    "plasma": ShotStyle(ParticleEffect.PLASMA_MUZZLE, ParticleEffect.PLASMA, ParticleEffect.PLASMA_BLAST, 0),
}
HIT_HEIGHT = 0.4
SMOKING_DAMAGE, BURNING_DAMAGE, DUSTY_SPEED = 0.5, 0.75, 1.5
DAMAGE_PER_PLUME = 0.07
"""A wide model smokes and burns in one more place for each such share of its health that it loses."""
WIDE_RADIUS = 1.25
MAX_DUSTY = 200
"""Of more units on the move, only about so many raise dust, which would hide them and the shots."""
SMOULDER_SECONDS, CRATER_SECONDS = 7.0, 40.0


class VisualEffects:
    """Turns events into particles, tracks and craters, and keeps them until they fade."""

    def __init__(self, observation: Observation, meshes: Sequence[Mesh]) -> None:
        self._terrain, self._stats = observation.scenario.terrain, observation.stats
        kinds = observation.scenario.rules.kinds.values()
        styles = [
            SHOT_STYLES.get(kind.weapon.shot if kind.weapon else "", SHOT_STYLES["shell"]) for kind in kinds
        ]
        self._muzzles, self._flights, self._landings, self._arcs = np.array(styles, float).T
        self._radii = np.array([kind.extent * kind.model_scale for kind in kinds])
        # Effects grow more slowly than what makes them, or a large building's would fill the screen.
        self._sizes = self._radii**0.7
        self._muzzle_places, self._roofs = (
            np.zeros((len(kinds), 2)),
            np.zeros((len(kinds), len(ROOF_SPOTS), 3)),
        )
        for kind, mesh in enumerate(meshes[: len(kinds)]):
            self._muzzle_places[kind], self._roofs[kind] = muzzle_of(mesh), roof_of(mesh)
        self.environment, self.tracks = Environment(observation.rules), Tracks(observation)
        self._ticks: deque[tuple[float, Floats]] = deque()
        self._smoulders = FadingRecords(SPRITE, SMOULDER_SECONDS)
        self._craters = FadingRecords(DECAL, CRATER_SECONDS)

    def add_tick(self, now: Observation) -> None:
        """Start the effects of the tick that has just run."""
        seconds = now.tick * TICK_SECONDS
        self.tracks.add_tick(now)
        while self._ticks and self._ticks[0][0] < seconds - MAX_BURST_SECONDS:
            self._ticks.popleft()
        for events in now.events:
            if (bursts := self._bursts_for(events, now)) is not None:
                self._ticks.append((seconds, bursts))

    def craters(self, seconds: float) -> Array:
        craters, _, left = self._craters.at(seconds)
        craters["colour"][:, 3] = 255 * left
        return craters

    def sprites(
        self,
        now: Observation,
        instances: Array,
        velocities: Floats,
        damage: Floats,
        lens: Lens,
        seconds: float,
    ) -> Array:
        """`instances`, `velocities` and `damage` match the observation's entities by row."""
        parts: list[Floats] = [np.empty((0, BURST_COLUMNS))]
        for effect, rows, offsets in self._plumes(now, velocities, damage):
            kinds, seeds = now.entities.kind[rows], now.entities.id[rows] + offsets[:, 1]
            ahead = _directions(instances["angles"][rows, 0])
            points = instances["position"][rows] + offsets[:, :1] * ahead
            points += np.column_stack(
                [-offsets[:, 1] * ahead[:, 1], offsets[:, 1] * ahead[:, 0], offsets[:, 2]]
            )
            drift = np.column_stack([velocities.take(rows, axis=0), np.zeros(len(rows))])
            parts.append(make_bursts(effect, -9 - seeds * 0.37, self._sizes[kinds], seeds, points, drift))
        wrecks, born, _ = self._smoulders.at(seconds)
        if len(wrecks):
            left = born + SMOULDER_SECONDS - seconds
            for effect, shares in ((ParticleEffect.SMOKE, left), (ParticleEffect.FIRE, left / 2 - 1)):
                sizes = wrecks["radius"] * np.minimum(shares, 1)
                parts.append(make_bursts(effect, born, sizes, born * 20, wrecks["position"])[sizes > 0])
        parts.extend(bursts for _, bursts in self._ticks)
        if len(now.shots):
            parts.append(self._shots(now, seconds))
        return sprites_of(np.concatenate(parts), seconds, lens)

    def _plumes(
        self, now: Observation, velocities: Floats, damage: Floats
    ) -> Iterator[tuple[ParticleEffect, Ints, Floats]]:
        """Dust, smoke and fire: the rows that give each off, and from how far ahead, left and up."""
        if len(rows := np.flatnonzero(velocities[:, 0] ** 2 + velocities[:, 1] ** 2 > DUSTY_SPEED**2)):
            rows = rows[now.entities.id[rows] % 251 < 251 * MAX_DUSTY / len(rows)]
            yield ParticleEffect.DUST, rows, np.broadcast_to((0, 0, 0.03), (len(rows), 3))
        if len(hurt := np.flatnonzero(damage > SMOKING_DAMAGE)):
            kinds, spots = now.entities.kind[hurt], np.arange(len(ROOF_SPOTS))
            local = (damage[hurt, None] - DAMAGE_PER_PLUME * spots) * (
                (spots == 0) | (self._radii[kinds, None] > WIDE_RADIUS)
            )
            for effect, least in (
                (ParticleEffect.SMOKE, SMOKING_DAMAGE),
                (ParticleEffect.FIRE, BURNING_DAMAGE),
            ):
                which, where = np.nonzero(local > least)
                yield effect, hurt[which], self._roofs[kinds[which], where]

    def _shots(self, now: Observation, seconds: float) -> Floats:
        shots = now.shots
        starts, ends = (
            on_ground(self._terrain.heights, each.astype(float)) for each in (shots.origin, shots.aim)
        )
        distances = np.hypot(*(shots.aim - shots.origin).T)
        reaches, heights = self._muzzle_places[shots.kind].T
        starts += (ends - starts) * np.minimum(reaches / np.maximum(distances, 1e-3), 0.5)[:, None]
        starts[:, 2] += heights
        ends[:, 2] += HIT_HEIGHT
        fired = shots.fired_tick * TICK_SECONDS
        durations = np.maximum(shots.arrival_tick - shots.fired_tick, 1) * TICK_SECONDS
        shares, arcs = np.clip((seconds - fired) / durations, 0, 1), 4 * self._arcs[shots.kind] * distances
        points, velocities = starts + (ends - starts) * shares[:, None], (ends - starts) / durations[:, None]
        points[:, 2] += arcs * shares * (1 - shares)
        velocities[:, 2] += arcs * (1 - 2 * shares) / durations
        return make_bursts(self._flights[shots.kind], fired, 1, shots.fired_tick, points, velocities)

    def _bursts_for(self, events: Events, now: Observation) -> Floats | None:
        """The bursts for a batch of events. It also adds their craters, and the smoke of wrecks."""
        seconds, kinds, seeds = now.tick * TICK_SECONDS, events.kind, events.id * 31.0 + now.tick
        points = on_ground(self._terrain.heights, np.ascontiguousarray(events.position, float))
        radii, sizes = self._radii[kinds], self._sizes[kinds]
        match events.what:
            case EventType.FIRED:
                ahead = _directions(_facings(now, events, turret=True))
                points += ahead * self._muzzle_places[kinds, :1]
                points[:, 2] += self._muzzle_places[kinds, 1]
                return make_bursts(self._muzzles[kinds], seconds, sizes, seeds, points, ahead)
            case EventType.LANDED:
                splashes = self._stats.splash[kinds]
                self._dig(events.position[splashes > 0], 0.75 * splashes[splashes > 0], seconds)
                points[:, 2] += HIT_HEIGHT
                sizes = np.maximum(0.8 * splashes, 0.65)
                return make_bursts(self._landings[kinds], seconds, sizes, seeds + points[:, 0] * 99, points)
            case EventType.DESTROYED:
                self._dig(events.position, 2 * radii**0.85, seconds)
                points[:, 2] += 0.4 * radii
                wrecks = np.zeros(len(points), SPRITE)
                wrecks["position"], wrecks["radius"] = points, 1.2 * sizes
                self._smoulders.add(wrecks, seconds)
                return make_bursts(ParticleEffect.EXPLOSION, seconds, 1.1 * sizes, seeds, points)
            case EventType.MINED:
                points += (_directions(_facings(now, events, turret=False)) + np.array([0, 0, 0.4])) * radii[
                    :, None
                ]
                return make_bursts(ParticleEffect.SPARKLE, seconds, 0.7, seeds, points)
            case EventType.DELIVERED | EventType.DEPLETED:
                points[:, 2] += radii
                return make_bursts(ParticleEffect.SPARKLE, seconds, 1, seeds, points)
            case EventType.WORKED:
                points += (_directions(seeds * 2.4) * 0.8 + np.array([0, 0, 0.5])) * radii[:, None]
                return make_bursts(ParticleEffect.WELDING, seconds, 0.9, seeds, points)
            case EventType.CONSTRUCTED | EventType.TRAINED | EventType.REFUNDED:
                return make_bursts(ParticleEffect.DUST_RING, seconds, radii, seeds, points)
        return None

    def _dig(self, centres: Floats, radii: Floats, seconds: float) -> None:
        x, y = np.clip(centres.astype(int), 0, np.subtract(self._terrain.size, 1)).T
        dry = ~self._terrain.water[y, x]
        if len(centres := centres[dry]):
            craters = np.zeros(len(centres), DECAL)
            craters["centre"], craters["half_size"] = centres, radii[dry, None]
            craters["angle"] = centres[:, 0] * 7
            craters["shape"] = DecalShape.CRATER
            self._craters.add(craters, seconds)


def _facings(observation: Observation, events: Events, turret: bool) -> Floats:
    """Where the events' entities, or their turrets, point; east for any that is not in sight."""
    entities = observation.entities
    rows, angles = entities.rows_of(events.id), np.zeros(len(events.id))
    found = rows[rows >= 0]
    angles[rows >= 0] = entities.heading[found] + turret * entities.turret[found]
    return angles


def _directions(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles), np.zeros(len(angles))])
