"""The effects that last while an entity is in some condition: moving, flying, hurt, or under a status."""

from collections.abc import Iterator

import numpy as np

from game.geometry.arrays import Array, Floats, Ints
from game.geometry.frustum import points_in_view
from game.geometry.projection import Lens
from game.render.scene import DECAL
from game.sim.observation import Observation
from game.view.anchors import ROOF_SPOTS
from game.view.bodies import Bodies, directions
from game.view.emitters import ParticleEffect
from game.view.ground_marks import on_water
from game.view.particles import NO_BURSTS, make_bursts
from game.view.status_looks import StatusType, look_of, type_of

SMOKING_DAMAGE, BURNING_DAMAGE, DUSTY_SPEED = 0.5, 0.75, 1.5
DAMAGE_PER_PLUME = 0.07
"""A wide model smokes and burns in one more place for each such share of its health that it loses."""
WIDE_RADIUS = 1.25
MAX_ALIKE = 200
"""Of more that raise dust or have a status, only about so many show particles, which would hide the shots."""
MAX_MARKED_AIRCRAFT = 120
"""A larger flight has only its shadows below it."""
MIN_MARK_SCALE = 10
"""Pixels to a metre."""
MARK_RADIUS, MARK_OPACITY = 0.3, 200
STATUS = np.dtype([("effect", int), ("tint", np.uint8, 4)])


class Conditions:
    """`instances` match the observation's entities by row, as do `velocities` and `damage`."""

    def __init__(self, observation: Observation, bodies: Bodies) -> None:
        self._terrain, self._bodies, rules = observation.scenario.terrain, bodies, observation.rules
        # A rank has chevrons, and is for life: unless it has a colour, it doesn't glow.
        ranks = {rank.status for kind in rules.kinds.values() for rank in kind.ranks}
        shown = [name for name, status in rules.statuses.items() if status.colour or name not in ranks]
        shown.sort(key=lambda name: -list(StatusType).index(type_of(rules.statuses[name])))
        looks = [look_of(rules.statuses[name]) for name in shown]
        self._looks = np.array([(it.effect, (*it.colour, 255 * it.tint)) for it in looks], STATUS)
        self._priorities = np.array([*(shown.index(it) if it in shown else -1 for it in rules.statuses), -1])
        """Each status's row of `_looks`, where the highest wins; -1, as for an empty slot, shows nothing."""

    def statuses(self, now: Observation, instances: Array) -> Iterator[Floats]:
        """It also tints the instances."""
        entities, bodies = now.entities, self._bodies
        if not len(rows := np.flatnonzero((entities.statuses[:, 0] >= 0) & ~entities.remembered)):
            return
        best = self._priorities.take(entities.statuses[rows]).max(axis=1)
        rows, looks = rows[best >= 0], self._looks.take(best[best >= 0])
        instances["tint"][rows] = looks["tint"]
        # Healing shows only while there is something to heal.
        whole = entities.health[rows] >= entities.max_health[rows]
        some = np.flatnonzero(~whole | (looks["effect"] != ParticleEffect.MENDING))
        some = some[_some(entities.id[rows[some]])]
        rows, looks = rows[some], looks[some]
        kinds, seeds, bubbles = (
            entities.kind[rows],
            entities.id[rows],
            looks["effect"] == ParticleEffect.SHIELDED,
        )
        points = instances["position"][rows].astype(float)
        points[:, 2] += bodies.heights[kinds] * np.where(bubbles, 0.5, 0.95)
        points[looks["effect"] == ParticleEffect.STUNNED, 2] += 0.25
        sizes = np.where(bubbles, bodies.bubbles[kinds], bodies.sizes[kinds])
        yield make_bursts(looks["effect"], -9 - seeds * 0.37, sizes, seeds, points, 0, looks["tint"][:, :3])

    def plumes(
        self, now: Observation, instances: Array, velocities: Floats, damage: Floats
    ) -> Iterator[Floats]:
        """Dust and spray; and smoke and fire, or blood."""
        for effects, rows, offsets in self._sources(now, instances, velocities, damage):
            kinds, seeds = now.entities.kind[rows], now.entities.id[rows] + offsets[:, 1]
            ahead = directions(instances["angles"][rows, 0])
            points = instances["position"][rows] + offsets[:, :1] * ahead
            points += np.column_stack(
                [-offsets[:, 1] * ahead[:, 1], offsets[:, 1] * ahead[:, 0], offsets[:, 2]]
            )
            drift = np.column_stack([velocities.take(rows, axis=0), np.zeros(len(rows))])
            sizes, blood = self._bodies.sizes[kinds], self._bodies.blood[kinds]
            yield make_bursts(effects, -9 - seeds * 0.37, sizes, seeds, points, drift, blood)

    def _sources(
        self, now: Observation, instances: Array, velocities: Floats, damage: Floats
    ) -> Iterator[tuple[Ints, Ints, Floats]]:
        """The effects, the rows that give them off, and from how far ahead, left and up."""
        entities, bodies = now.entities, self._bodies
        if len(rows := np.flatnonzero(velocities[:, 0] ** 2 + velocities[:, 1] ** 2 > DUSTY_SPEED**2)):
            rows = rows[_some(entities.id[rows])]
            rows = rows[~now.stats.flies[entities.kind[rows]] & ~entities.cloaked[rows]]
            wet = on_water(self._terrain, instances["position"][rows])
            effects = np.where(wet, ParticleEffect.SPRAY, ParticleEffect.DUST)
            yield effects, rows, np.broadcast_to((0, 0, 0.03), (len(rows), 3))
        if len(hurt := np.flatnonzero(damage > SMOKING_DAMAGE)):
            kinds, spots = entities.kind[hurt], np.arange(len(ROOF_SPOTS))
            local = (damage[hurt, None] - DAMAGE_PER_PLUME * spots) * (
                (spots == 0) | (bodies.radii[kinds, None] > WIDE_RADIUS)
            )
            for effect, least in (
                (ParticleEffect.SMOKE, SMOKING_DAMAGE),
                (ParticleEffect.FIRE, BURNING_DAMAGE),
            ):
                which, where = np.nonzero(local > least)
                effects = np.where(bodies.alive[kinds[which]], ParticleEffect.BLEEDING, effect)
                yield effects, hurt[which], bodies.roofs[kinds[which], where] + (0, least / 100, 0)


def aircraft_marks(instances: Array, lens: Lens) -> tuple[Array, Floats]:
    """For each aircraft in view, a ring of its team's colour on the ground below, and a thread up to it."""
    flying = instances.take((instances["altitude"] > 0).nonzero()[0])
    if not len(flying):
        return np.zeros(0, DECAL), NO_BURSTS
    flying = flying.take(points_in_view(lens.matrix, flying["position"], flying["altitude"]))
    depths = lens.project(flying["position"])[1]
    flying = flying.take(np.flatnonzero(lens.pixels_per_metre > MIN_MARK_SCALE * depths))
    flying = flying[: 0 if len(flying) > MAX_MARKED_AIRCRAFT else None]
    rings, colours = np.zeros(len(flying), DECAL), 64 + 0.75 * flying["colour"][:, :3]
    rings["centre"], rings["half_size"], rings["outline"] = flying["position"][:, :2], MARK_RADIUS, 1.5
    rings["colour"][:, :3], rings["colour"][:, 3] = colours, MARK_OPACITY
    rises = flying["altitude"][:, None] * (0, 0, 1)
    return rings, make_bursts(
        ParticleEffect.STALK, 0, 1, 0, flying["position"] - 0.1 * rises, 0.9 * rises, colours
    )


def _some(ids: Ints) -> Ints:
    """The places of about `MAX_ALIKE`, which are much the same ones from frame to frame."""
    return np.flatnonzero(ids % 251 < 251 * MAX_ALIKE / max(len(ids), 1))
