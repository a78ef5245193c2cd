"""A level's triggers, indexed for the tick. It follows from the level alone."""

from collections.abc import Hashable
from functools import cached_property

from game.content.levels.mentions import mentions
from game.content.levels.trigger_actions import AddToGroup, SpawnGroup
from game.content.levels.trigger_conditions import On
from game.content.levels.triggers import Trigger
from game.sim.state.world import World

WATCHED = ("entered", "left", "seen", "idle")
"""The events that are found by comparing each tick with the last."""


class Script:
    def __init__(self, world: World) -> None:
        self._level = level = world.scenario.level
        self.actions = level.actions
        self.triggers = {each.name: index for index, each in enumerate(level.triggers) if each.name}
        self.regions = {region.name: region for region in level.regions}
        self.variables = {name: index for index, name in enumerate(level.variables)}
        self.first_actions = [0]
        """The number of each trigger's first action."""
        self.groups: dict[str, int] = {}
        """The number of each group that a trigger fills."""
        self.watches: dict[Hashable, On] = {}
        """One event for each set of entities that is watched, by `watch_key`."""
        for trigger in level.triggers:
            self.first_actions.append(self.first_actions[-1] + len(trigger.do))
            if trigger.on is not None and trigger.on.event in WATCHED:
                self.watches.setdefault(watch_key(trigger.on), trigger.on)
        for action in self.actions:
            if isinstance(action, SpawnGroup) and action.group is not None:
                self.groups.setdefault(action.group, len(self.groups))
            elif isinstance(action, AddToGroup):
                self.groups.setdefault(action.add_to, len(self.groups))
        self.placements = {
            name: indices
            for name, indices in level.named_entities().items()
            if any(level.entities[index].player <= len(level.players) for index in indices)
        }

    @cached_property
    def in_play(self) -> list[tuple[int, Trigger]]:
        """A match may leave seats out, and their triggers with them."""
        seats = len(self._level.players)
        return [
            (index, each)
            for index, each in enumerate(self._level.triggers)
            if not any(isinstance(it.value, int) and it.value > seats for it in mentions(each))
        ]


def watch_key(on: On) -> Hashable:
    """Equal keys share a watch. A region's takes in every unit, so that a capture enters nothing."""
    return on.region if on.event in ("entered", "left") else (on.event, on.by, on.player, on.kind, on.name)
