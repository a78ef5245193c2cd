"""Builds the scene to draw from a player's observations."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints, Records
from game.geometry.exact import wrapped
from game.geometry.projection import Lens
from game.render.scene import CHARRED, UNBUILT, Scene
from game.sim.observation import Observation
from game.sim.state.ids import row_of
from game.sim.state.world import TICK_SECONDS
from game.view.effects import VisualEffects
from game.view.posing import concatenate_instances, joints, pose

SITE_SQUASH = 0.45
"""The share of its height that a building lacks before work on it starts."""
MINED_OUT_SHRINK = 0.45


class SceneBuilder:
    """Interpolates between the last two ticks, and adds the visual effects of their events."""

    def __init__(self, observation: Observation) -> None:
        self._before = self._now = observation
        self._effects = VisualEffects(observation)

    def update(self, observation: Observation) -> None:
        """Call after each tick and before each frame. A jump in time, player or rules clears the effects."""
        now = self._now
        same_view = observation.player == now.player and observation.stats is now.stats
        if not same_view or not 0 <= observation.tick - now.tick <= 1:
            self._before, self._effects = observation, VisualEffects(observation)
        elif observation.tick != now.tick:
            self._before = now
            self._effects.add_tick(now, observation)
        self._now = observation

    def build(self, lens: Lens, blend: float) -> Scene:
        """`blend` is 0 at the earlier tick and 1 at the later. Instances start with `entities`' rows."""
        seen, now, before = self._now, self._now.entities, self._before.entities
        terrain, stats, seconds = seen.scenario.terrain, seen.stats, (seen.tick + blend) * TICK_SECONDS
        points, angles, velocities = _interpolate(before.records, before.index, now.records, float(blend))
        instances = pose(terrain, stats, now.id, now.kind, now.player, points, angles[:, 0])
        instances["angles"][:, 1] = angles[:, 1]
        damage = _show_condition(instances, now.records, stats.records)
        return Scene(
            lens,
            terrain,
            concatenate_instances(instances, joints(instances, stats), self._effects.wrecks(seconds)),
            sight=seen.sight,
            seconds=seconds,
            marks=self._effects.scorches(seconds),
            sprites=self._effects.sprites(seen, instances, velocities, damage, lens, seconds),
        )


Motion = tuple[Ints, Floats, Floats, Floats]
"""Entities' ids, which rise, and their positions, headings and turret angles."""


@kernel
def _interpolate(before: Records, index: Ints, now: Records, blend: float) -> tuple[Floats, Floats, Floats]:
    """Each entity's point, its heading and turret angle, and its velocity. `index` is that of `before`."""
    between, angles, velocities = np.empty((len(now), 2)), np.empty((len(now), 2)), np.empty((len(now), 2))
    for row, new in enumerate(now):
        found = row_of(index, new.id)
        old = before[found] if found >= 0 else new
        east, north = new.position.x - old.position.x, new.position.y - old.position.y
        between[row, 0], between[row, 1] = (
            new.position.x - east * (1 - blend),
            new.position.y - north * (1 - blend),
        )
        velocities[row, 0], velocities[row, 1] = east / TICK_SECONDS, north / TICK_SECONDS
        angles[row, 0] = new.heading - wrapped(new.heading - old.heading) * (1 - blend)
        angles[row, 1] = new.turret - wrapped(np.float64(new.turret - old.turret)) * (1 - blend)
    return between, angles, velocities


@kernel
def _show_condition(instances: Array, entities: Records, kinds: Records) -> Floats:
    """Show how far each is built, damaged and mined out. Returns the damage, from 0 to 1."""
    damage = np.zeros(len(instances))
    for row in range(len(instances)):
        one, entity = instances[row], entities[row]
        if entity.progress < 1:
            one["state"][UNBUILT] = math.ceil(255 * (1 - entity.progress))
            one["stretch"][2] -= SITE_SQUASH * (1 - entity.progress)
        else:
            damage[row] = min(max(1 - entity.health / kinds[entity.kind].health, 0.0), 1.0)
            one["state"][CHARRED] = 130 * max(damage[row] - 0.5, 0.0)
        if kinds[entity.kind].amount > 0:
            for axis in range(3):
                one["stretch"][axis] -= MINED_OUT_SHRINK * max(
                    1 - entity.cargo / kinds[entity.kind].amount, 0.0
                )
    return damage
