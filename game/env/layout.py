"""The sizes and spaces of a level's environment. They are the same for every agent."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from game.content.levels.scenario import Scenario
from game.env.features import Feature, MapLayer, Total
from game.env.options import EnvOptions
from game.env.verbs import kinds_in_play, verbs_of
from game.geometry.arrays import Array, Ints
from game.sim.state.entities import Order, Stance

SLOTS_TO_GROW = 256
"""For each player, on a level where more entities can appear."""
MAP_SIDE = 64
LARGEST_NUMBER = 1e9


class SpaceLayout:
    def __init__(self, scenario: Scenario, players: Sequence[int], options: EnvOptions) -> None:
        level, rules = scenario.level, scenario.rules
        self.scenario, self.verbs = scenario, verbs_of(scenario)
        placed = Counter(
            it.player for it in level.entities if it.player or rules.kinds[it.kind].category != "prop"
        )
        room = SLOTS_TO_GROW if kinds_in_play(scenario) is None else 0
        owned = [placed[player] + room for player in players]
        everyone = placed.total() + room * len(level.players)
        self.own_slots = int(options.own_slots or max(*owned, 1))
        self.slots = self.own_slots + int(options.other_slots or max(everyone - min(owned), 1))
        self.map_cell = int(options.map_cell or -(-max(scenario.terrain.size) // MAP_SIDE))
        width, depth = scenario.terrain.size
        self.map_shape = len(MapLayer), -(-depth // self.map_cell), -(-width // self.map_cell)
        self.choices = np.array([len(self.verbs), self.slots, width, depth], np.uint64)
        """How many values each column of an action has."""

        self.low, self.high = np.zeros(len(Feature), np.float32), np.ones(len(Feature), np.float32)
        self.low[[Feature.EAST, Feature.NORTH]] = -1
        for features, high in (
            ([Feature.X, Feature.GOAL_X], width),
            ([Feature.Y, Feature.GOAL_Y], depth),
            ([Feature.KIND], len(rules.kinds)),
            ([Feature.STATUS], len(rules.statuses) + 1),
            ([Feature.ORDER], max(Order)),
            ([Feature.STANCE], max(Stance)),
            ([Feature.TARGET], self.slots),
            ([Feature.HIT_POINTS, Feature.SHIELD, Feature.CARGO, Feature.RANK], LARGEST_NUMBER),
            ([Feature.RELOADING, Feature.QUEUED, Feature.SEATS_USED], LARGEST_NUMBER),
        ):
            self.high[features] = high

    def observation_space(self) -> spaces.Dict:
        totals = [LARGEST_NUMBER] * len(Total) + [1] * len(self.scenario.rules.upgrades)
        low, high = (np.tile(bound, (self.slots, 1)) for bound in (self.low, self.high))
        return spaces.Dict(
            entities=spaces.Box(low, high),
            map=spaces.Box(0, 255, self.map_shape, np.uint8),
            player=spaces.Box(0, np.array(totals, np.float32)),
            action_mask=spaces.MultiBinary((self.own_slots, len(self.verbs))),
            target_mask=spaces.MultiBinary((len(self.verbs), self.slots)),
        )

    def action_space(self) -> "ActionSpace":
        return ActionSpace(np.tile(self.choices, (self.own_slots, 1)))


class ActionSpace(spaces.MultiDiscrete):
    """A row of (verb, target, x, y) for each own slot."""

    def sample(self, mask: Any = None, probability: Any = None) -> Array:
        """`mask` may also be an observation's "action_mask", or for its targets too, the observation."""
        if probability is not None or isinstance(mask, tuple):
            return super().sample(mask, probability)
        action = (self.np_random.random(self.nvec.shape) * self.nvec).astype(np.int64)
        if mask is None:
            return action
        action[:, 0] = self._choose(mask["action_mask"] if isinstance(mask, Mapping) else mask)
        if isinstance(mask, Mapping):
            targets = mask["target_mask"]
            aimed = targets.any(axis=1)[action[:, 0]]
            action[aimed, 1] = self._choose(targets[action[aimed, 0]])
        return action

    def _choose(self, allowed: Array) -> Ints:
        """One of each row's allowed columns."""
        return np.asarray((self.np_random.random(allowed.shape) + allowed).argmax(axis=1))
