"""The rules under a level's own tables, as far as those are sound: one may be half written."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from game.content.files.documents import Document, fold_name
from game.content.files.sources import Folder
from game.content.models.kind_meshes import read_mesh
from game.content.models.mesh import Mesh
from game.content.problems import ContentError
from game.content.rules.inheritance import TableDefinition
from game.content.rules.merging import is_whole
from game.content.rules.reading import parse_file_partially, read_rules
from game.content.rules.ruleset import Rules, RulesFile, RulesLayer
from game.editor.document.trees import Table, same, with_value

MODEL_KEYS = ("model", "team_material", "turret_node", "animations")


def usable_rules(tables: Mapping[str, Table], level: Path, assets: Path) -> tuple[Rules, tuple[Mesh, ...]]:
    """Faulty keys and tables are left out. Raises `ContentError` for the assets' faults."""
    tables = {section: each for section, each in tables.items() if each}
    while True:
        document, own, problems = parse_file_partially(
            Document(level.name, "#", {"format": 1, **tables}), RulesFile
        )
        rules, more = read_rules(Folder(assets), Folder(level.parent), [RulesLayer(document, own, True)])
        problems += more
        faulty, meshes = [fold_name(each.field) for each in problems], []
        for name, kind in () if problems else rules.kinds.items():
            try:
                meshes.append(read_mesh(kind, rules.model_sources[name]))
            except ContentError as error:
                problems += error.problems
                faulty += [f"kinds.{name}.{key}" for key in MODEL_KEYS]
        if not problems:
            return rules, tuple(meshes)
        if not tables:
            raise ContentError(*dict.fromkeys(problems))
        fewer = _without(tables, faulty)
        tables = {} if same(fewer, tables) else fewer


def with_inherited_keys(rules: Rules, section: str, name: str, before: Table, after: Table) -> Table:
    """`after`; or, if the edit has made it take the place of the game's table, with that one's other keys."""
    name = fold_name(name)
    stock = [it for it in rules.layers if not it.in_level and name in it.rules.sections()[section]]
    if not stock or is_whole(section, before) or not is_whole(section, after):
        return after
    if section == "kinds" and not stock[0].replaceable:
        return after
    # The game's model does not lie beside the level.
    keys = {key: it for key, it in stock[0].rules.sections()[section][name].items() if key != "model"}
    return TableDefinition(keys).changed_by(TableDefinition(after)).fields


def _without(tables: dict[str, Table], fields: Iterable[str]) -> dict[str, Table]:
    for section, named in tables.items():
        for name, table in named.items():
            prefix = f"{section}.{fold_name(name)}"
            keys = {
                each[len(prefix) + 1 :].partition(".")[0].partition("[")[0]
                for each in fields
                if f"{each}.".startswith(f"{prefix}.")
            }
            if keys:
                kept = {key: value for key, value in table.items() if fold_name(key) not in keys}
                tables = with_value(tables, (section, name), kept if len(kept) < len(table) else None)
    return tables
