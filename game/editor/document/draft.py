"""The data of a level, in the form that the editor changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from game.content.files.toml_positions import KeyPath
from game.content.levels.level import Level, OpeningView, Placement, Player, Region
from game.content.levels.scenario import Scenario
from game.content.levels.symmetry import DECIMALS
from game.content.rules.ruleset import SECTIONS
from game.editor.document.trees import Table, value_at, with_value
from game.geometry.arrays import Array, Floats, Ints, Mask, Size

# A deleted entity keeps its row, so a row always stands for the same entry of the level's file.
ENTITY = np.dtype(
    [
        ("present", bool),
        ("kind", object),
        ("player", np.int64),
        ("at", float, 2),
        ("facing", float),
        ("name", object),  # None when it has none.
        ("amount", float),  # 0 for its kind's.
        ("health", float),
        ("stance", object),
        ("patrol", object),  # A `PatrolRoute`, or None.
        ("hide_name", bool),
    ]
)
START = "Start place"
"""The kind of a row that is a player's `start`. No real kind has a capital letter."""
LEVEL_KEYS = ("name", "description", "fog", "victory", "biome", "light")
TREES = (*SECTIONS, "variables", "triggers")
"""The parts that are kept as the file has them, and so may be half written."""


@dataclass(frozen=True)
class PatrolRoute:
    stops: tuple[tuple[float, ...], ...]

    @classmethod
    def of(cls, points: Sequence[Sequence[float]] | None) -> "PatrolRoute | None":
        return cls(tuple(map(tuple, points))) if points else None

    @property
    def points(self) -> list[list[float]]:
        return list(map(list, self.stops))

    def moved(self, move: Callable[[Floats], Floats]) -> "PatrolRoute | None":
        return PatrolRoute.of(move(np.array(self.stops, float)).round(DECIMALS).tolist())


@dataclass(frozen=True, eq=False)
class Draft:
    """One version of the level. It never changes: an edit makes another, which shares the unchanged parts."""

    heights: Floats
    surfaces: Ints
    max_height: float
    water_level: float | None
    entities: Array
    """Start places are rows too, so that they are selected, moved and mirrored as all else is."""
    players: tuple[Player, ...]
    """Without their `start`."""
    regions: tuple[Region | None, ...]
    """None marks a deleted one."""
    view: OpeningView | None
    name: str
    description: str
    fog: bool
    victory: str
    biome: str
    light: str
    variables: Table
    triggers: list[Table]
    kinds: dict[str, Table]
    upgrades: dict[str, Table]
    statuses: dict[str, Table]
    abilities: dict[str, Table]
    factions: dict[str, Table]

    @classmethod
    def of(cls, scenario: Scenario) -> "Draft":
        level: Level = scenario.level
        return cls(
            heights=scenario.terrain.heights,
            surfaces=scenario.terrain.surfaces,
            max_height=level.terrain.max_height,
            water_level=level.terrain.water_level,
            entities=np.concatenate(
                [entity_rows(level.hand_placed), start_rows([it.start for it in level.players])]
            ),
            players=tuple(each.model_copy(update={"start": None}) for each in level.players),
            regions=tuple(level.regions),
            view=level.view,
            **{key: getattr(level, key) for key in LEVEL_KEYS},
            **{key: scenario.document.data.get(key, [] if key == "triggers" else {}) for key in TREES},
        )

    @property
    def size(self) -> Size:
        return self.surfaces.shape[1], self.surfaces.shape[0]

    @property
    def listed(self) -> Mask:
        """The rows that the level's file has as entities."""
        return np.asarray(self.entities["present"] & (self.entities["kind"] != START))

    @property
    def start_rows(self) -> dict[int, int]:
        """By player."""
        rows = np.flatnonzero(self.entities["present"] & ~self.listed)
        return dict(zip(self.entities["player"][rows].tolist(), rows.tolist(), strict=True))

    @property
    def seats(self) -> list[Player]:
        """The players as the level's file has them, with their `start`."""
        starts = {player: self.entities["at"][row].tolist() for player, row in self.start_rows.items()}
        return [it.model_copy(update={"start": starts.get(seat)}) for seat, it in enumerate(self.players, 1)]

    def value_at(self, path: KeyPath) -> Any:
        """In one of its `TREES`."""
        return value_at(getattr(self, str(path[0])), path[1:])

    def with_value(self, path: KeyPath, value: Any) -> "Draft":
        return replace(self, **{str(path[0]): with_value(getattr(self, str(path[0])), path[1:], value)})

    def parts(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __getstate__(self) -> dict[str, Any]:
        """Pickle the entities by column, which is ten times as fast as by row."""
        return self.parts() | {"entities": [self.entities[name].copy() for name in ENTITY.names or ()]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, entities=np.asarray(np.rec.fromarrays(state["entities"], ENTITY), ENTITY))


def entity_rows(placements: Sequence[Placement]) -> Array:
    rows = [
        (
            *(True, it.kind, it.player, it.at, it.facing, it.name, it.amount or 0),
            *(it.health, it.stance, PatrolRoute.of(it.patrol), it.hide_name),
        )
        for it in placements
    ]
    return np.array(rows, ENTITY)


def start_rows(starts: Sequence[list[float] | None]) -> Array:
    rows = [new_entities(START, seat, np.array([at])) for seat, at in enumerate(starts, 1) if at]
    return np.concatenate([np.zeros(0, ENTITY), *rows])


def new_entities(kind: str, player: int, points: Floats, facing: Floats | float = 0.0) -> Array:
    rows = np.zeros(len(points), ENTITY)
    rows["present"], rows["kind"], rows["player"], rows["name"] = True, kind, player, None
    rows["at"], rows["facing"] = points, facing
    rows["health"], rows["stance"], rows["patrol"] = 1, None, None
    return rows


def shifted(entities: Array, offset: Floats) -> Array:
    """Copies that stand elsewhere, and whose patrols have come along."""
    entities = entities.copy()
    entities["at"] += offset
    for row in np.flatnonzero(entities["patrol"].astype(bool)):
        entities["patrol"][row] = entities["patrol"][row].moved(lambda points: points + offset)
    return entities


def entity_keys(row: Any) -> dict[str, Any]:
    """An entity's keys and values for the level's file. None marks a key that is left out."""
    _, kind, player, at, facing, name, amount, health, stance, patrol, hide_name = row.item()
    optional = {"facing": facing or None, "name": name, "amount": amount or None}
    optional |= {"health": None if health == 1 else health, "stance": stance}
    optional |= {"patrol": patrol and patrol.points, "hide_name": hide_name or None}
    return {"kind": kind, "player": player or None, "at": at.tolist(), **optional}
