"""A level's triggers, indexed for the tick. It follows from the level alone."""

from collections import defaultdict

from game.content.levels.triggers import SpawnGroup
from game.sim.state.world import World


class Script:
    def __init__(self, world: World) -> None:
        level = world.scenario.level
        self.actions = level.actions
        self.triggers = {each.name: index for index, each in enumerate(level.triggers) if each.name}
        self.regions = {region.name: region for region in level.regions}
        self.first_actions = [0]
        """The number of each trigger's first action."""
        self.spawners: dict[str, list[int]] = defaultdict(list)
        """The triggers that spawn into each group."""
        for index, trigger in enumerate(level.triggers):
            self.first_actions.append(self.first_actions[-1] + len(trigger.do))
            for action in trigger.do:
                if isinstance(action, SpawnGroup) and action.group is not None:
                    self.spawners[action.group].append(index)
        self.groups = {name: index for index, name in enumerate(self.spawners)}
        self.in_play = [
            (index, each)
            for index, each in enumerate(level.triggers)
            if each.highest_player <= len(level.players)
        ]
        """A match may leave seats out, and their triggers with them."""
        self.placements = level.named_entities()
