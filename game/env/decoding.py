"""Turns an action into commands. What the masks rule out is passed over."""

from collections import defaultdict
from typing import Any

import numpy as np

from game.env.encoding import Encoded
from game.env.features import Feature
from game.env.layout import SpaceLayout
from game.env.verbs import Request
from game.geometry.arrays import Ints, Place
from game.sim.commands import OrderEach, PlayerCommand

COLUMNS = ("verb", "target", "x", "y")
_X, _Y = Feature.X.value, Feature.Y.value


def checked(layout: SpaceLayout, given: Any) -> Ints:
    """Raises `ValueError` for what is not in the action space."""
    action, shape = np.asarray(given), (layout.own_slots, len(COLUMNS))
    if action.shape != shape or action.dtype.kind not in "iu":
        raise ValueError(
            f"An action is whole numbers in the shape {shape}, not {action.dtype} in {action.shape}."
        )
    wrong = action.astype(np.uint64) >= layout.choices
    if np.count_nonzero(wrong):
        slot, column = np.argwhere(wrong)[0]
        limit = int(layout.choices[column]) - 1
        raise ValueError(
            f"The {COLUMNS[column]} of slot {slot} is {action[slot, column]}. It must be from 0 to {limit}."
        )
    return action


def decode(layout: SpaceLayout, player: int, action: Ints, shown: Encoded, ids: Ints) -> list[PlayerCommand]:
    """`shown` is the observation that the action answers, and `ids` are its slots'.

    Units with the same verb and aim get one command, and so a formation. The rest share an `OrderEach`.
    """
    allowed, targets, entities = shown["action_mask"].item, shown["target_mask"].item, ids.item
    feature, verbs = shown["entities"].item, layout.verbs
    singles: list[tuple[int, int, int, float, float]] = []
    groups = defaultdict[tuple[int, int, Place], list[int]](list)
    for slot, (number, aimed, x, y) in enumerate(action.tolist()):
        if not (number and allowed(slot, number)):
            continue
        verb, unit, target = verbs[number], entities(slot), 0
        if verb.aim == "point":
            groups[number, 0, (x + 0.5, y + 0.5)].append(unit)
            continue
        if verb.aim == "entity":
            if not targets(number, aimed):
                continue
            target = entities(aimed)
        if verb.order is None:
            groups[number, target, (0, 0)].append(unit)
        elif verb.step:
            x, y = feature(slot, _X), feature(slot, _Y)
            singles.append((unit, verb.order, 0, x + verb.step[0], y + verb.step[1]))
        else:
            singles.append((unit, verb.order, target, 0, 0))
    commands: list[PlayerCommand] = []
    for (number, target, at), units in groups.items():
        verb = verbs[number]
        if verb.order is None or len(units) > 1:
            commands += verb.commands(Request(player, tuple(units), target, at))
        else:
            singles.append((units[0], verb.order, 0, *at))
    if singles:
        commands.append(OrderEach(player, tuple(singles)))
    return commands
