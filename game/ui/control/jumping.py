"""Sends the camera to a bookmark, or to each of the player's bases in turn."""

import math

import numpy as np

from game.geometry.arrays import Place
from game.sim.observation import Sight
from game.ui.input.events import Modifiers
from game.ui.input.prompts import with_controls
from game.ui.player.context import PlayerContext
from game.ui.player.relations import owned

BASE_METRES = 25
"""Buildings as near as this to a base are part of it."""
LOOKING_METRES = 1


def use_bookmark(context: PlayerContext, number: str, modifiers: Modifiers) -> None:
    """Ctrl sets it. Otherwise go there."""
    key = with_controls(f"{{bookmark_{number}}}", context.bindings)
    if "ctrl" in modifiers:
        context.bookmarks[number] = context.camera.pose
        context.feedback.notices.report(f"Bookmark {number} is set. {key} comes back here.")
        context.feedback.sound("click")
    elif pose := context.bookmarks.get(number):
        context.camera_control.jump_to(pose["target"])
        context.camera.look(**pose)
    else:
        context.feedback.refuse(f"Bookmark {number} is empty. Ctrl+{key} sets it.")


def next_base(context: PlayerContext) -> None:
    """The first base or, if the camera is on one, the next."""
    if not (bases := _bases(context)):
        context.feedback.refuse("You have no base.")
        return
    looking = (math.dist(base, context.camera.target[:2]) < LOOKING_METRES for base in bases)
    current = next((index for index, there in enumerate(looking) if there), -1)
    context.camera_control.jump_to(bases[(current + 1) % len(bases)])


def leave_the_unexplored(context: PlayerContext) -> None:
    """Go to the first base, if the camera looks at ground that the player has never seen."""
    if (sight := context.seen.sight) is not None and (bases := _bases(context)):
        x, y = context.camera.target[:2]
        if sight[min(int(y), len(sight) - 1), min(int(x), sight.shape[1] - 1)] == Sight.UNEXPLORED:
            context.camera_control.jump_to(bases[0])


def _bases(context: PlayerContext) -> list[Place]:
    """Each vital building, and then the outposts. A player with no building has their oldest unit."""
    entities, stats = context.seen.entities, context.seen.stats
    rows = np.flatnonzero(owned(context.seen))
    kinds = entities.kind[rows]
    standing = stats.building[kinds] & (stats.vital | stats.drop_off | stats.trains)[kinds]
    rows = rows[standing] if standing.any() else rows[:1]
    bases: list[Place] = []
    for row in rows[np.argsort(~stats.vital[entities.kind[rows]], kind="stable")].tolist():
        x, y = entities.position[row].tolist()
        if stats.vital[entities.kind[row]] or all(math.dist((x, y), base) > BASE_METRES for base in bases):
            bases.append((x, y))
    return bases
