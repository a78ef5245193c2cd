"""A level with its rules and terrain: all that a match is made from."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field

from game.content.documents import Document, Name, Spec
from game.content.level import Level, Player
from game.content.problems import ContentError, Problem, suggest
from game.content.rules import Layer, Rules, RulesFile, merge_layers, read_layers
from game.content.sources import Folder, Snapshot, Source
from game.content.terrain import Terrain
from game.content.terrain_files import read_terrain


class Overrides(Spec):
    """What the skirmish set-up or a test changes in a level, for one match."""

    fog: bool | None = None
    players: list[Player] | None = None
    kinds: dict[Name, dict[str, Any]] = Field(default_factory=dict)


NO_OVERRIDES = Overrides()


@dataclass(frozen=True, eq=False)
class Scenario:
    """`read_scenario(file_name, folder, assets, overrides)` makes the same one again, also from a save."""

    level: Level
    rules: Rules
    terrain: Terrain
    document: Document
    file_name: str
    folder: Snapshot
    assets: Snapshot
    overrides: Overrides


def level_names(assets: Path) -> list[str]:
    return [Path(name).stem for name in Folder(assets).names("levels") if name.endswith(".toml")]


def level_path(level: str | Path, assets: Path) -> Path:
    """Where a level is, or would be: `level` is a name under the assets, or a path."""
    path = Path(level)
    return path if path.suffix or len(path.parts) > 1 else assets / "levels" / f"{level}.toml"


def open_scenario(level: str | Path, assets: Path, overrides: Overrides = NO_OVERRIDES) -> Scenario:
    path = level_path(level, assets)
    if not path.exists():
        raise ContentError(
            Problem(str(path), "there is no such level.", fix=suggest(path.stem, level_names(assets)))
        )
    return read_scenario(path.name, Folder(path.parent), Folder(assets), overrides)


def read_scenario(
    file_name: str, folder: Source, assets: Source, overrides: Overrides = NO_OVERRIDES
) -> Scenario:
    folder, assets = Snapshot(folder), Snapshot(assets)
    document = Document.read(folder, file_name)
    level = document.validate(Level, document.data)
    level = level.model_copy(
        update={name: value for name in ("fog", "players") if (value := getattr(overrides, name)) is not None}
    )
    overridden = Layer(Document("overrides", "", {}), RulesFile(format=1, kinds=overrides.kinds), assets)
    rules = merge_layers([*read_layers(assets), Layer(document, level, folder), overridden])
    unknown = [
        document.problem(
            ("entities", index, "kind"), f'nothing is called "{each.kind}".', suggest(each.kind, rules.kinds)
        )
        for index, each in enumerate(level.entities)
        if each.kind not in rules.kinds
    ]
    if unknown:
        raise ContentError(*unknown)
    terrain = read_terrain(level.terrain, folder, document)
    return Scenario(level, rules, terrain, document, file_name, folder, assets, overrides)
