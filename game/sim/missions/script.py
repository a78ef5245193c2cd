"""A level's triggers, indexed for the tick. It follows from the level alone."""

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
        self.groups: dict[str, int] = {}
        """The number of each group that a trigger spawns into."""
        for trigger in level.triggers:
            self.first_actions.append(self.first_actions[-1] + len(trigger.do))
            for action in trigger.do:
                if isinstance(action, SpawnGroup) and action.group is not None:
                    self.groups.setdefault(action.group, len(self.groups))
        self.in_play = [
            (index, each)
            for index, each in enumerate(level.triggers)
            if each.highest_player <= len(level.players)
        ]
        """A match may leave seats out, and their triggers with them."""
        self.placements = {
            name: indices
            for name, indices in level.named_entities().items()
            if any(level.entities[index].player <= len(level.players) for index in indices)
        }
