"""The tracks, footprints and wakes that units leave, as short straight pieces."""

import numpy as np

from game.content.rules.kinds import Kind
from game.geometry.arrays import Array
from game.render.scene import DECAL, DecalShape
from game.sim.observation import Observation
from game.sim.state.world import TICK_SECONDS
from game.view.fading import FadingRecords
from game.view.ground_marks import on_water

TICKS_PER_PIECE = 5
TRACK_SECONDS, WAKE_SECONDS = 12.0, 2.2
WAKE_SPREAD = 1.6
MAX_MAKERS = 128
"""In a larger army on the move, only some leave tracks, or none would last."""
MIN_PIECE_METRES, MAX_PIECE_METRES = 0.1, 4.0
GAUGE = 0.72
"""Half the width of a trail, in its unit's radius."""
SHAPES = {"tracks": DecalShape.TRACKS, "footprints": DecalShape.FOOTPRINTS}


class Tracks:
    def __init__(self, observation: Observation) -> None:
        kinds = observation.rules.kinds.values()
        self._shapes = np.array([_shape_of(kind) for kind in kinds], np.uint32)
        room = MAX_MAKERS * round(TRACK_SECONDS / TICK_SECONDS / TICKS_PER_PIECE)
        self._pieces, self._last = FadingRecords(DECAL, TRACK_SECONDS, room), observation

    def add_tick(self, now: Observation) -> None:
        if now.tick % TICKS_PER_PIECE:
            return
        old, new, self._last = self._last.entities, now.entities, now
        rows = np.flatnonzero(self._shapes.take(new.kind))
        earlier = old.rows_of(new.id[rows])
        rows, earlier = rows[earlier >= 0], earlier[earlier >= 0]
        steps = new.position[rows] - old.position[earlier]
        lengths = np.hypot(*steps.T)
        moved = np.flatnonzero((lengths > MIN_PIECE_METRES) & (lengths < MAX_PIECE_METRES))[:MAX_MAKERS]
        rows, steps, pieces = rows[moved], steps[moved], np.zeros(len(moved), DECAL)
        pieces["centre"], pieces["angle"] = new.position[rows] - steps / 2, np.arctan2(*steps.T[::-1])
        pieces["half_size"][:, 0] = lengths[moved] / 2
        pieces["half_size"][:, 1] = GAUGE * now.stats.radius[new.kind[rows]]
        wet, shapes = on_water(now.scenario.terrain, pieces["centre"]), self._shapes[new.kind[rows]]
        pieces["shape"] = np.where(wet, DecalShape.WAKE, shapes)
        self._pieces.add(pieces[wet | (shapes != DecalShape.WAKE)], now.tick * TICK_SECONDS)

    def at(self, seconds: float) -> Array:
        """`DECAL`s, oldest first. Each fades in, since it is laid all at once."""
        pieces, born, left = self._pieces.at(seconds)
        if (wakes := pieces["shape"] == DecalShape.WAKE).any():
            shares = (seconds - born[wakes]) / WAKE_SECONDS
            left[wakes] = np.maximum(1 - shares, 0)
            pieces["half_size"][wakes, 1] *= 1 + WAKE_SPREAD * np.minimum(shares, 1)
            pieces, born, left = pieces[left > 0], born[left > 0], left[left > 0]
        pieces["colour"][:, 3] = 255 * np.minimum(left, (seconds - born) / (TICKS_PER_PIECE * TICK_SECONDS))
        return pieces


def _shape_of(kind: Kind) -> int:
    """0 for none. Only what rests on the ground marks it, and what hovers marks only water."""
    if not kind.mobile or kind.flies:
        return 0
    return DecalShape.WAKE if kind.moves == "hover" else SHAPES.get(kind.trail, 0)
