"""Builds the scene to draw from a player's observations."""

import math
from collections.abc import Sequence

import numpy as np

from game.compiled import entry_kernel
from game.content.models.kind_meshes import read_meshes
from game.content.models.mesh import Mesh
from game.geometry.arrays import Array, Flags, Floats, Ints, Numbers, Records, concatenate_records
from game.geometry.exact import wrapped
from game.geometry.heightfield import on_ground
from game.geometry.projection import Lens
from game.render.scene import CHARRED, UNBUILT, Instances, Scene
from game.sim.observation import Observation
from game.sim.state.events import EventType
from game.sim.state.ids import IdIndex, row_of
from game.sim.state.modifiers import TOP_SPEED
from game.sim.state.world import TICK_SECONDS
from game.view.animation import BUILD, Animator, Clips, SightingRecords
from game.view.effects import VisualEffects
from game.view.environment import Environment
from game.view.joints import joints
from game.view.palette import team_colours
from game.view.posing import pose
from game.view.wrecks import FALL_SECONDS, Wrecks

SITE_SQUASH = 0.45
"""The share of its height that a building with no build clip lacks before work on it starts."""
MINED_OUT_SHRINK = 0.45
MAX_STEP = 1.5 * TOP_SPEED * TICK_SECONDS
"""What has gone further in one tick has jumped, and is not shown on the way."""


class SceneBuilder:
    """Interpolates between the last two ticks, and adds the visual effects of their events."""

    _now: Observation
    _effects: VisualEffects
    _environment: Environment
    _animator: Animator

    def __init__(self, observation: Observation, meshes: Sequence[Mesh] | None = None) -> None:
        """`meshes` are the renderer's, which by default are those that the rules name."""
        self._meshes = read_meshes(observation.rules) if meshes is None else meshes
        self._start_at(observation)

    def update(self, observation: Observation) -> None:
        """Call after each tick and before each frame. A jump in time, player or rules clears the effects."""
        now = self._now
        same_view = observation.player == now.player and observation.stats is now.stats
        if not same_view or not 0 <= observation.tick - now.tick <= 1:
            self._start_at(observation)
        elif observation.tick != now.tick:
            self._add_wrecks(observation)
            self._effects.add_tick(now, observation)
            self._animator.add_tick(now, observation)
            self._before, self._now = now, observation
        elif observation is not now:
            self._animator.carry_over(now, observation)
            self._now = observation

    def build(self, lens: Lens, blend: float) -> Scene:
        """`blend` is 0 at the earlier tick and 1 at the later. Instances start with `entities`' rows."""
        seen, seconds = self._now, (self._now.tick + blend) * TICK_SECONDS
        terrain, stats = seen.scenario.terrain, seen.stats
        instances, velocities, damage = self._entities(blend)
        scene = Scene(
            lens,
            terrain,
            concatenate_records(instances, joints(instances, stats), self._wrecks.at(seconds)),
            sight=seen.sight,
            seconds=seconds,
            cloaked=np.flatnonzero(seen.entities.cloaked & ~seen.entities.blueprint),
        )
        self._effects.add_to_scene(scene, seen, velocities, damage)
        level = seen.scenario.level
        lit = ~(seen.entities.remembered | seen.entities.cloaked)
        return self._environment.apply(scene, level.biome, seen.direction.light, lit)

    def _start_at(self, observation: Observation) -> None:
        self._before = self._now = observation
        self._effects = VisualEffects(observation, self._meshes)
        self._environment = Environment(observation.rules)
        self._animator = Animator(observation, self._meshes)
        self._wrecks = Wrecks(self._animator.clips, self._meshes, self._effects.bodies.alive)

    def _entities(self, blend: float) -> tuple[Array, Floats, Floats]:
        """Their instances, velocities and damage."""
        seen, now, before = self._now, self._now.entities, self._before.entities
        points, angles, velocities = _interpolate(before.records, before.index, now.records, float(blend))
        colours = team_colours(seen.scenario.level.players).take(now.player, axis=0)
        instances = pose(seen.scenario.terrain, seen.stats, now.id, now.kind, colours, points, angles[:, 0])
        instances["angles"][:, 1] = angles[:, 1]
        self._animator.set_frames(instances, seen, float(blend))
        return instances, velocities, self._show_condition(instances, now.records)

    def _show_condition(self, instances: Array, entities: Records) -> Floats:
        amounts, alive = self._now.stats.amount, self._effects.bodies.alive
        return _show_condition(instances, entities, amounts, self._animator.clips, alive)

    def _add_wrecks(self, later: Observation) -> None:
        """Each starts in the pose in which its entity was last drawn."""
        last = self._now
        for events in later.events:
            if events.what == EventType.DESTROYED:
                if len(last.passengers):  # They go with their transport.
                    events = events.take(np.flatnonzero(last.passengers.rows_of(events.id) < 0))
                rows = last.entities.rows_of(events.id)
                colours = team_colours(last.scenario.level.players)[events.player]
                wrecks = pose(last.scenario.terrain, last.stats, 0, events.kind, colours, events.position, 0)
                found, known = np.flatnonzero(rows >= 0), last.entities.take(rows[rows >= 0])
                stood = wrecks.take(found)
                stood["angles"][:, 0] += known.heading
                stood["angles"][:, 1] = known.turret
                self._animator.set_frames(stood, last, 1.0, rows[found])
                self._show_condition(stood, known.records)
                wrecks[found] = stood
                falls = self._falls(wrecks, events.id)
                self._wrecks.add(wrecks, falls, later.tick * TICK_SECONDS)
                self._effects.add_deaths(wrecks, falls, later.tick * TICK_SECONDS)

    def _falls(self, dead: Array, ids: Ints) -> Floats:
        """From each aircraft to the ground where its speed carries it; nothing for the rest."""
        falls, last, before = np.zeros((len(dead), 3)), self._now.entities, self._before.entities
        if len(flew := np.flatnonzero(dead["altitude"])):
            rows, earlier = last.rows_of(ids[flew]), before.rows_of(ids[flew])
            known, starts = (rows >= 0) & (earlier >= 0), dead["position"][flew].astype(float)
            steps = last.position[rows[known]] - before.position[earlier[known]]
            ends, terrain = starts[:, :2].copy(), self._now.scenario.terrain
            ends[known] += np.clip(steps, -MAX_STEP, MAX_STEP) / TICK_SECONDS * FALL_SECONDS / 2
            falls[flew] = on_ground(terrain.heights, np.clip(ends, 0, terrain.size)) - starts
        return falls


@entry_kernel
def _interpolate(
    before: SightingRecords, index: IdIndex, now: SightingRecords, blend: float
) -> tuple[Floats, Floats, Floats]:
    """Each entity's point, its heading and turret angle, and its velocity. `index` is that of `before`."""
    between, angles, velocities = np.empty((len(now), 2)), np.empty((len(now), 2)), np.empty((len(now), 2))
    for row, new in enumerate(now):
        found = row_of(index, new.id)
        old = before[found] if found >= 0 else new
        east, north = new.position.x - old.position.x, new.position.y - old.position.y
        if east * east + north * north > MAX_STEP**2:
            east = north = 0.0
        between[row, 0], between[row, 1] = (
            new.position.x - east * (1 - blend),
            new.position.y - north * (1 - blend),
        )
        velocities[row, 0], velocities[row, 1] = east / TICK_SECONDS, north / TICK_SECONDS
        angles[row, 0] = new.heading - wrapped(new.heading - old.heading) * (1 - blend)
        angles[row, 1] = new.turret - wrapped(np.float64(new.turret - old.turret)) * (1 - blend)
    return between, angles, velocities


@entry_kernel
def _show_condition(
    instances: Instances, entities: SightingRecords, amounts: Numbers, clips: Clips, alive: Flags
) -> Floats:
    """Show how far each is built, damaged and mined out. Returns the damage, from 0 to 1."""
    damage = np.zeros(len(instances))
    for row in range(len(instances)):
        one, entity = instances[row], entities[row]
        if entity.progress < 1:
            one["state"][UNBUILT] = math.ceil(255 * (1 - entity.progress))
            if clips[entity.kind, BUILD]["steps"] == 0:
                one["stretch"][2] -= SITE_SQUASH * (1 - entity.progress)
            elif alive[entity.kind] and not entity.blueprint:
                one["state"][UNBUILT] = 1  # It grows by its clip, and no part of it is a plan.
        else:
            damage[row] = min(max(1 - entity.health / entity.max_health, 0.0), 1.0)
            one["state"][CHARRED] = 130 * max(damage[row] - 0.5, 0.0)
        if amounts[entity.kind] > 0:
            for axis in range(3):
                one["stretch"][axis] -= MINED_OUT_SHRINK * max(1 - entity.cargo / amounts[entity.kind], 0.0)
    return damage
