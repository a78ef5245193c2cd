"""Reads the rules files of the assets, and the tables of the rules that a level holds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from game.content.files.documents import Document, fold_name
from game.content.files.partial_parse import parse_partially
from game.content.files.sources import Source
from game.content.problems import ContentError, Problem, quoted
from game.content.rules.merging import in_force, merge_layers
from game.content.rules.ruleset import SECTIONS, AssetRulesFile, Rules, RulesFile, RulesLayer

PLACEHOLDERS = {"format": 1, "terrain": {}}
"""They take the place of missing keys, so that the rest of a file can be checked."""

FileT = TypeVar("FileT", bound=RulesFile)


def parse_file_partially(document: Document, model: type[FileT]) -> tuple[Document, FileT, list[Problem]]:
    """The valid parts of a rules file or a level, and the problems of the rest."""
    document.refuse_if_empty()
    result = parse_partially(
        model, document.data, {key: value for key, value in PLACEHOLDERS.items() if key in model.model_fields}
    )
    problems = [document.problem(*fault) for fault in result.faults]
    if result.spec is None:
        raise ContentError(*problems)
    for section in SECTIONS:
        spellings: dict[str, str] = {}
        for name in document.data[section] if getattr(result.spec, section) else ():
            if (first := spellings.setdefault(fold_name(name), name)) != name:
                cause = f"{quoted(first)} is the same name, since letter case makes no difference."
                problems.append(document.problem((section, name), cause, "Rename one, or join the two."))
    if result.dropped:
        document = replace(document, dropped=frozenset(result.dropped), kept=result.kept)
    return document, result.spec, problems


def read_rules(
    assets: Source, folder: Source, additions: Sequence[RulesLayer] = ()
) -> tuple[Rules, list[Problem]]:
    """The valid parts of the assets' rules, with a level's additions. Raises if a file is unreadable."""
    names = [name for name in assets.names("rules") if name.casefold().endswith(".toml")]
    if not names:
        fix = "Give --assets a folder that holds rules/ and models/; `isofront init DIR` makes one."
        raise ContentError(Problem(assets.label("rules"), "there are no rules files here.", fix=fix))
    layers, problems = _read_layers(tuple((assets.label(name), assets.read(name)) for name in names))
    layers += tuple(each for each in additions if any(each.rules.sections().values()))
    rules, more = merge_layers(layers)
    kinds = rules.definitions["kinds"]
    defined_in = {name: layers[each.provenance_of(("model",))[0]] for name, each in kinds.items()}
    sources = {name: folder if layer.in_level else assets for name, layer in defined_in.items()}
    return replace(rules, model_sources=sources), [*problems, *more]


@lru_cache(maxsize=4)
def _read_layers(files: tuple[tuple[str, bytes], ...]) -> tuple[tuple[RulesLayer, ...], list[Problem]]:
    layers, problems = [], []
    for label, content in files:
        try:
            document, rules, found = parse_file_partially(Document.parse(label, content), AssetRulesFile)
            layers.append(RulesLayer(document, rules))
            problems += found
        except ContentError as error:
            problems += error.problems
    if len(layers) < len(files):
        raise ContentError(*problems)
    layers.sort(key=lambda layer: layer.replaceable)  # Newer stock kinds follow the rest on command cards.
    for section in SECTIONS:
        defined_in: dict[str, Document] = {}
        for layer, names in zip(layers, in_force(layers, section), strict=True):
            for name in names:
                if (first := defined_in.setdefault(name, layer.document)) is not layer.document:
                    cause = f"it is also defined at {first.label}:{first.line((section, name))}."
                    fix = "Change it there, or give this one a new name."
                    problems.append(layer.document.problem((section, name), cause, fix))
    return tuple(layers), problems
