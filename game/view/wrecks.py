"""What is left of the destroyed: each plays its death clip, or else collapses, and then sinks away.

An aircraft falls first.
"""

from collections.abc import Sequence

import numpy as np

from game.content.models.mesh import Action, Mesh
from game.geometry.arrays import Array, Floats, Mask
from game.render.scene import CHARRED, INSTANCE, UNBUILT
from game.view.fading import FadingRecords

WRECK_SECONDS = 14.0
BLEND_SECONDS, COLLAPSE_SECONDS = 0.15, 0.25
CHARRING_SECONDS = 3.0
"""Slow enough that a death is not played black against black smoke."""
COLLAPSED_HEIGHT = 0.4
CARCASS_CHARRING = 0.45
"""A creature's body darkens, but doesn't burn."""
FALL_SECONDS, FALL_TURN = 0.9, 2.2
WRECK = np.dtype([("instance", INSTANCE), ("fall", np.float32, 3)])


def fallen(falls: Floats, shares: Floats | float) -> Floats:
    """How far along their `falls` aircraft have come: ever slower over the ground, and ever faster down."""
    level, down = shares * (2 - shares), shares**2
    return np.asarray(falls * np.stack([level, level, down], axis=-1))


class Wrecks:
    """The wrecks of the last few seconds."""

    def __init__(self, clips: Array, meshes: Sequence[Mesh], alive: Mask) -> None:
        """`clips` has each kind's `CLIP` for each action, and `alive` says which kinds are creatures."""
        self._charring = np.where(alive, CARCASS_CHARRING, 1)
        self._deaths, self._records = clips[:, Action.DEATH], FadingRecords(WRECK, WRECK_SECONDS)
        self._heights = np.zeros(len(clips))
        for kind, mesh in enumerate(meshes[: len(clips)]):
            self._heights[kind] = mesh.wreck_height

    def add(self, instances: Array, falls: Floats, seconds: float) -> None:
        """`instances` are the destroyed as they last stood, and `falls` lead to where they will lie."""
        records = np.zeros(len(instances), WRECK)
        records["instance"], records["fall"] = instances, falls
        self._records.add(records, seconds)

    def at(self, seconds: float) -> Array:
        records, born, left = self._records.at(seconds)
        wrecks = records["instance"].copy()
        if not len(wrecks):
            return wrecks
        age, deaths, frames = seconds - born, self._deaths[wrecks["model"]], wrecks["frames"]
        if wrecks["altitude"].any():
            _drop(wrecks, records["fall"], np.minimum(age / FALL_SECONDS, 1) * (wrecks["altitude"] > 0))
        # A site has no finished shape to die from.
        plays = (deaths["steps"] > 0) & (wrecks["state"][:, UNBUILT] == 0)
        phase = np.minimum(age / np.maximum(deaths["seconds"], 1e-6), 1)
        frames[:, 1], frames[:, 2] = frames[:, 0], plays * np.maximum(1 - age / BLEND_SECONDS, 0)
        frames[:, 0] = np.where(plays, deaths["first"] + phase * deaths["steps"], frames[:, 0])
        charred = 255 * np.minimum(age / np.where(plays, CHARRING_SECONDS, COLLAPSE_SECONDS), 1)
        wrecks["state"][:, CHARRED] = np.maximum(
            wrecks["state"][:, CHARRED], charred * self._charring[wrecks["model"]]
        )
        wrecks["state"][:, UNBUILT] = 0
        collapse = 1 - (1 - COLLAPSED_HEIGHT) * np.minimum(age / COLLAPSE_SECONDS, 1)
        scale = (1 + wrecks["stretch"][:, 2]) * np.where(plays, 1, collapse * np.maximum(left, 0.01))
        wrecks["stretch"][:, 2] = scale - 1
        wrecks["position"][:, 2] -= plays * (1 - left) * self._heights[wrecks["model"]]
        return wrecks


def _drop(wrecks: Array, falls: Floats, shares: Floats) -> None:
    wrecks["position"] += fallen(falls, shares)
    wrecks["altitude"] *= 1 - shares**2
    wrecks["slope"] *= 1 - shares[:, None]
    wrecks["angles"][:, 0] += FALL_TURN * shares * (2 - shares)
