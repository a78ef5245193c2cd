"""The effects of weapons and abilities: as they are used, on their way, and where they land."""

import numpy as np

from game.content.rules.values import MAX_WEAPONS
from game.geometry.arrays import Array, Floats, Ints, Mask
from game.sim.observation import Observation
from game.sim.state.entities import Shots
from game.sim.state.events import Events
from game.sim.state.world import TICK_SECONDS
from game.view.bodies import Bodies, directions, facings
from game.view.emitters import EMITTERS, ParticleEffect
from game.view.fading import FadingRecords
from game.view.flight import flight_heights
from game.view.ground_marks import GroundMarks
from game.view.particles import NO_BURSTS, make_bursts
from game.view.payload_looks import are_noticed, payload_looks, payloads_in
from game.view.posing import on_surface

HIT_HEIGHT = 0.4
USUAL_AIRCRAFT_RADIUS = 0.7
SAME_PLACE = 1.5
"""Metres. A shot follows its target for one more tick after it was last observed."""
SKY = np.array([0, 0, -40])
PULSE_SECONDS = 0.45
_FALLS = np.array([effect in (ParticleEffect.BOMB, ParticleEffect.ACID) for effect in ParticleEffect])
BEAM = np.dtype(
    [
        ("ends", float, (2, 3)),  # Where it began; each end stays there once its entity is out of sight.
        ("ids", np.int32, 2),
        ("muzzle", float, 2),
        ("size", float),
        ("colour", float, 3),
    ]
)


class ShotEffects:
    def __init__(self, observation: Observation, bodies: Bodies, marks: GroundMarks) -> None:
        self._terrain, self._stats = observation.scenario.terrain, observation.stats
        self._bodies, self._marks = bodies, marks
        self._looks = payload_looks(observation.rules, observation.stats)
        self._beams = FadingRecords(BEAM, EMITTERS[ParticleEffect.BEAM][0].seconds)

    def add_tick(self, now: Observation) -> None:
        """A beam is a shot for one tick, and is shown for longer."""
        shots = now.shots
        if not len(shots):
            return
        looks = self._looks_of(shots.kind, shots.slot)
        if len(
            rows := np.flatnonzero((looks["flight"] == ParticleEffect.BEAM) & (shots.fired_tick == now.tick))
        ):
            shots, looks, beams = shots.take(rows), looks.take(rows), np.zeros(len(rows), BEAM)
            beams["ends"] = np.stack(self._ends(now, shots, looks), axis=1)
            beams["ids"], beams["colour"] = np.column_stack([shots.shooter, shots.target]), looks["colour"]
            beams["muzzle"], beams["size"] = (
                self._muzzles(shots.kind, shots.slot),
                self._bodies.radii[shots.kind],
            )
            self._beams.add(beams, now.tick * TICK_SECONDS)

    def fired(self, events: Events, now: Observation, seeds: Floats) -> Floats:
        assert events.slot is not None
        looks, muzzles = self._looks_of(events.kind, events.slot), self._muzzles(events.kind, events.slot)
        ahead = facings(now, events.id, turret=True)
        points = self._bodies.places(events.kind, events.position) + ahead * muzzles[:, :1]
        points[:, 2] += muzzles[:, 1]
        sizes, seconds = self._bodies.sizes[events.kind], now.tick * TICK_SECONDS
        return make_bursts(looks["muzzle"], seconds, sizes, seeds, points, ahead, looks["colour"])

    def landed(self, events: Events, before: Observation, now: Observation) -> Floats:
        """It also adds their craters, stains and rings."""
        assert events.slot is not None
        looks, seconds = self._looks_of(events.kind, events.slot), now.tick * TICK_SECONDS
        aloft = self._landed_aloft(events.position, looks, before)
        points, colours = self._targets(events.position, aloft), looks["colour"]
        splashes = looks["landing"] == ParticleEffect.SPLASH
        self._marks.add_scars(points, looks["scar"] * ~aloft, colours * splashes[:, None], seconds)
        shown = now.tick // looks["reload_ticks"] % looks["shown_one_in"] == 0
        shown &= are_noticed(events)
        for pulse in range(looks["pulses"].max()):
            if len(rows := np.flatnonzero((looks["ring"] > 0) & shown & (looks["pulses"] > pulse))):
                opacity = np.where(looks["landing"][rows] + looks["muzzle"][rows], 0.9, 0.3)
                when = seconds + pulse * PULSE_SECONDS
                self._marks.add_rings(points[rows], looks["ring"][rows], colours[rows], opacity, when)
        seeds, sky = now.tick + points[:, 0] * 99, looks["from_sky"]
        bursts = make_bursts(looks["landing"] * shown, seconds, looks["size"], seeds, points, 0, colours)
        if not sky.any():
            return bursts
        sizes = np.maximum(looks["ring"][sky], 1)
        beams = make_bursts(
            ParticleEffect.SKY_BEAM, seconds, sizes, seeds[sky], points[sky], SKY, colours[sky]
        )
        return np.concatenate([bursts, beams])

    def under_way(self, now: Observation, instances: Array, seconds: float) -> list[Floats]:
        """Shots, beams, and the glow of what is winding up. `instances` match the entities by row."""
        return [
            self._flights(now, seconds),
            self._lit_beams(now, instances, seconds),
            self._charges(now, instances),
        ]

    def _flights(self, now: Observation, seconds: float) -> Floats:
        shots = now.shots
        if not len(shots):
            return NO_BURSTS
        looks = self._looks_of(shots.kind, shots.slot)
        starts, ends = self._ends(now, shots, looks)
        fired = shots.fired_tick * TICK_SECONDS
        durations = np.maximum(shots.arrival_tick - shots.fired_tick, 1) * TICK_SECONDS
        shares, arcs = (
            np.clip((seconds - fired) / durations, 0, 1),
            4 * looks["arc"] * np.hypot(*(shots.aim - shots.origin).T),
        )
        # What has an arc, and starts above where it ends, falls ever faster.
        arcs += np.maximum(starts[:, 2] - ends[:, 2], 0) * _FALLS[looks["flight"]]
        points, velocities = starts + (ends - starts) * shares[:, None], (ends - starts) / durations[:, None]
        points[:, 2] += arcs * shares * (1 - shares)
        velocities[:, 2] += arcs * (1 - 2 * shares) / durations
        flights = looks["flight"] * (looks["flight"] != ParticleEffect.BEAM)
        sizes = np.where(looks["flight"] == ParticleEffect.ACID, (1.4 * looks["size"]).clip(1, 2), 1)
        return make_bursts(flights, fired, sizes, shots.fired_tick, points, velocities, looks["colour"])

    def _lit_beams(self, now: Observation, instances: Array, seconds: float) -> Floats:
        """They follow the entities at their ends."""
        beams, born, _ = self._beams.at(seconds)
        if not len(beams):
            return NO_BURSTS
        starts, ends = beams["ends"][:, 0], beams["ends"][:, 1]
        shooters, targets = (now.entities.rows_of(beams["ids"][:, end]) for end in (0, 1))
        hit = instances.take(targets[targets >= 0])
        ends[targets >= 0] = hit["position"] + self._bodies.heights[hit["model"], None] * (0, 0, 0.5)
        found = shooters >= 0
        starts[found] = _from_muzzles(
            instances["position"][shooters[found]], ends[found], beams["muzzle"][found]
        )
        return make_bursts(
            ParticleEffect.BEAM, born, beams["size"], born * 20, ends, ends - starts, beams["colour"]
        )

    def _charges(self, now: Observation, instances: Array) -> Floats:
        entities = now.entities
        if not len(rows := np.flatnonzero(entities.windup_end > now.tick)):
            return NO_BURSTS
        kinds, users = entities.kind[rows], instances.take(rows)
        colours = self._looks_of(kinds, MAX_WEAPONS + entities.order_ability[rows])["colour"]
        points = (
            users["position"] + directions(users["angles"].sum(axis=1)) * self._bodies.muzzles[kinds, :1] / 2
        )
        points[:, 2] += 0.8 * self._bodies.heights[kinds]
        return make_bursts(ParticleEffect.CHARGE, -9, self._bodies.sizes[kinds], 0, points, 0, colours)

    def _looks_of(self, kinds: Ints, slots: Ints) -> Array:
        return self._looks.take(payloads_in(self._stats, kinds, slots))

    def _muzzles(self, kinds: Ints, slots: Ints) -> Floats:
        """Metres ahead and up. A model has one muzzle, so its other weapons fire from its top."""
        muzzles, others = self._bodies.muzzles.take(kinds, axis=0), (slots > 0) & (slots < MAX_WEAPONS)
        muzzles[others] = self._bodies.heights[kinds[others], None] * (0, 0.85)
        return muzzles

    def _ends(self, now: Observation, shots: Shots, looks: Array) -> tuple[Floats, Floats]:
        ends = self._targets(shots.aim, self._aimed_aloft(now, shots, looks))
        feet = self._bodies.places(shots.kind, shots.origin)
        return _from_muzzles(feet, ends, self._muzzles(shots.kind, shots.slot)), ends

    def _targets(self, points: Floats, aloft: Mask) -> Floats:
        places = on_surface(self._terrain, points)
        if aloft.any():
            places[aloft, 2] = flight_heights(self._terrain, places[aloft, :2], USUAL_AIRCRAFT_RADIUS)
        places[:, 2] += HIT_HEIGHT
        return places

    def _aimed_aloft(self, now: Observation, shots: Shots, looks: Array) -> Mask:
        aloft = ~looks["hits_ground"]
        if len(either := np.flatnonzero(looks["hits_ground"] & looks["hits_air"])):
            rows = now.entities.rows_of(shots.target[either])
            aloft[either[rows >= 0]] = self._stats.flies[now.entities.kind[rows[rows >= 0]]]
        return np.asarray(aloft)

    def _landed_aloft(self, points: Floats, looks: Array, before: Observation) -> Mask:
        """An event names no target, so where either could be hit, the shot that was due there tells."""
        aloft, either = ~looks["hits_ground"], np.flatnonzero(looks["hits_ground"] & looks["hits_air"])
        if len(either) and len(due := np.flatnonzero(before.shots.arrival_tick <= before.tick + 1)):
            shots = before.shots.take(due)
            theirs = self._looks_of(shots.kind, shots.slot)
            aims = shots.aim[self._aimed_aloft(before, shots, theirs) & theirs["hits_ground"]]
            aloft[either] = (np.abs(points[either, None] - aims).max(axis=2) < SAME_PLACE).any(axis=1)
        return np.asarray(aloft)


def _from_muzzles(feet: Floats, ends: Floats, muzzles: Floats) -> Floats:
    """Where shots at `ends` start, given where their shooters stand."""
    way = (ends - feet) * (1, 1, 0)
    shares = np.minimum(muzzles[:, 0] / np.maximum(np.hypot(way[:, 0], way[:, 1]), 1e-3), 0.5)
    return np.asarray(feet + way * shares[:, None] + muzzles[:, 1:] * (0, 0, 1))
