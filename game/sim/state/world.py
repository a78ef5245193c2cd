"""The whole state of a match. Every `Table` that a world holds is saved, hashed and compared."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np

from game.content.levels.scenario import Scenario
from game.content.levels.trigger_actions import Forbid
from game.geometry.arrays import Array
from game.sim.state.entities import Births, Entities, Production, QueuedOrders, Rallies, Shots
from game.sim.state.events import NO_EVENTS, EventBuffer
from game.sim.state.fog import Fog, Memories, Reveals
from game.sim.state.missions import (
    Directives,
    GroupMembers,
    MessageLog,
    Objectives,
    Presence,
    Tallies,
    Triggers,
    Variables,
    Waits,
)
from game.sim.state.motion import Groups
from game.sim.state.players import Players, Research
from game.sim.state.stats import stats_for
from game.sim.state.table import Table, column
from game.sim.state.time import TICK_SECONDS as TICK_SECONDS
from game.sim.state.time import TICKS_PER_SECOND as TICKS_PER_SECOND

T = TypeVar("T")


class Clock(Table):
    """A single row."""

    tick = column(np.int64)
    seed = column(np.int64)
    hashed_ids = column(np.bool_)
    """Whether ids are hashes, which tell nothing, or count up from 1."""
    groups_formed = column(np.int32)
    over = column(np.bool_)
    contested = column(np.bool_)
    """Whether anyone has had something vital. Until then, nobody loses for the want of it."""
    sight_updates = column(np.int64)
    """How often the fog has been worked out."""


class World:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.rules, self.terrain = scenario.rules, scenario.terrain
        self.stats = stats_for(scenario.rules)

        self.clock = Clock(1)
        self.players = Players(len(scenario.level.players) + 1)
        self.research = Research()
        self.entities = Entities()
        self.births = Births()
        self.groups = Groups()
        self.queued_orders = QueuedOrders()
        self.production = Production()
        self.rallies = Rallies()
        self.shots = Shots()
        self.fog = Fog(self.terrain.surfaces.size if scenario.level.fog else 0)
        self.memories = Memories()
        self.reveals = Reveals()
        self.triggers = Triggers(len(scenario.level.triggers))
        self.objectives = Objectives()
        self.group_members = GroupMembers()
        self.variables = Variables.of({"value": np.array([*scenario.level.variables.values()], float)})
        self.tallies = Tallies(1)
        self.directives = Directives()
        self.presence = Presence()
        self.waits = Waits()
        self.message_log = MessageLog()

        self.events = EventBuffer()
        self.recent = NO_EVENTS
        """The events of the last tick, with those of the commands before it."""
        self.entity_changes = 0
        """Rises whenever an entity comes, goes, takes its ground, boards, or changes kind, owner or group."""
        self._derived: dict[Callable[[World], Any], Any] = {}

    def __getstate__(self) -> dict[str, Any]:
        """A copy makes its own caches."""
        return vars(self) | {"_derived": {}}

    @property
    def tick(self) -> int:
        return self.clock.tick.item()  # type: ignore[no-any-return]

    @property
    def fog_grid(self) -> Array:
        """`Fog.cell` indexed [y, x]; it has no rows in a match without fog."""
        return self.fog.cell.reshape(-1, self.terrain.size[0])

    @property
    def hides_buildings(self) -> bool:
        """Whether a side may not know of some, by fog or by cloaks."""
        return bool(len(self.fog) or self.stats.cloaks_buildings)

    def upgrades_of(self, player: int) -> frozenset[str]:
        known, research = self.derived(_upgrade_sets), self.research
        if (key := (player, len(research))) not in known:
            names = list(self.rules.upgrades)
            known[key] = frozenset(names[each] for each in research.upgrade[research.player == player])
        return known[key]

    def forbidden_to(self, player: int) -> frozenset[str]:
        """The kinds, upgrades and abilities that triggers keep from a player."""
        if not len(self.directives):
            return frozenset()
        bans = self.derived(_bans)
        found = (bans[each] for each in self.directives.set_by.tolist() if each in bans)
        return frozenset(each.forbid for each in found if each.player == player)

    def derived(self, build: "Callable[[World], T]") -> T:
        """This world's one `build(world)`: a cache, which a loaded world starts without."""
        if build not in self._derived:
            self._derived[build] = build(self)
        return self._derived[build]  # type: ignore[no-any-return]

    def arrays(self) -> dict[str, Array]:
        """All of the state, uncopied, under names such as "entities.health"."""
        tables = self.tables().items()
        return {f"{name}.{field}": array for name, table in tables for field, array in table.arrays().items()}

    def restore(self, arrays: Mapping[str, Array]) -> None:
        """Become a copy of the world that `arrays` came from."""
        for name, table in self.tables().items():
            names = {field: f"{name}.{field}" for field in table.columns}
            table.restore({field: arrays[key] for field, key in names.items() if key in arrays})
        self._derived.clear()

    def state_hash(self) -> str:
        digest = hashlib.sha256()
        for name, array in self.arrays().items():
            digest.update(f"{name}{array.shape}".encode())
            digest.update(array.tobytes())
        return digest.hexdigest()

    def tables(self) -> dict[str, Table]:
        return {name: value for name, value in vars(self).items() if isinstance(value, Table)}


def _bans(world: World) -> dict[int, Forbid]:
    return {number: it for number, it in enumerate(world.scenario.level.actions) if isinstance(it, Forbid)}


def _upgrade_sets(_: World) -> dict[tuple[int, int], frozenset[str]]:
    return {}
