"""Writes the docs' tables of keys from the models that load the files.

`uv run assets/scripts/make_key_tables.py` replaces the table under each `<!-- keys of MODEL -->`. Several
models, which are told apart by their leading keys, get a row each.
"""

import inspect
import re
from pathlib import Path

from game.content.campaigns.campaign import Campaign
from game.content.files.partial_parse import leading_key
from game.content.files.toml_writing import literal
from game.content.files.writing import write_atomically
from game.content.levels.level import Level
from game.content.levels.trigger_fields import Chooser, Filter, Targets
from game.content.rules.ruleset import SECTIONS, AssetRulesFile
from game.content.rules.statuses import Modifiers
from game.content.rules.values import Titled
from game.content.settings import Settings
from game.editor.document.field_types import FINEST, UNBOUNDED, fields_of
from game.ui.input.bindings import ControlsFile

DOCS = Path(__file__).resolve().parents[2] / "docs"
TABLE = re.compile(r"^<!-- keys of ([\w\s,]+?) -->\n(?:\n(?:\|.*\n)+)?", re.MULTILINE)
FILES = (Level, AssetRulesFile, *SECTIONS.values(), Campaign, ControlsFile, Settings)
SHARED = {Targets: "targets", Filter: "a filter", Modifiers: "", Titled: "", Chooser: "a filter"}
"""The bases that have a table of their own, the fullest first, and what other tables call their keys."""
NOUNS = {
    "switch": "true or false",
    "text": "text",
    "player": "a player",
    "place": "a place",
    "point": "[x, y]",
    "colour": "[red, green, blue], 0 to 255",
    "table": "a table",
    "map": "a table",
}
SORTS = {
    "entity": "an entity or a group",
    "technology": "a kind, an upgrade or an ability",
    "kind or upgrade": "a kind or an upgrade",
    "music": "a piece of music",
}


def all_models():
    """By name, each model that a file or a table within one is read as."""
    models = [*FILES, *SHARED]
    for model in models:
        for field in fields_of(model).values():
            models += [each for each in (field.type.item or field.type).models if each not in models]
    return {model.__name__: model for model in models}


def number_words(kind):
    low, high = (None if abs(each) >= UNBOUNDED else each for each in kind.limits)
    noun = "a whole number" if kind.form == "whole" or int in kind.literals else "a number"
    start = "over 0" if low == FINEST else f"from {low:,.10g}" if low is not None else ""
    end = "under 1" if high == 1 - FINEST else f"up to {high:,.10g}" if high is not None else ""
    if start.startswith("from") and end.startswith("up"):
        return f"{low:,.10g} to {high:,.10g}{', whole' * (noun != 'a number')}"
    return f"{noun} {', '.join(filter(None, (start, end)))}".strip()


def value_words(kind):
    longest = kind.lengths[1] if kind.lengths[1] < UNBOUNDED else None
    match kind.form:
        case "whole" | "number":
            return number_words(kind)
        case "expression" if kind.literals and bool not in kind.literals:
            return f"{number_words(kind)}, or an expression" if kind.limits[1] < 1e15 else "an expression"
        case "expression":
            return "an expression"
        case "choice" | "flags":
            return "any of " * (kind.form == "flags") + ", ".join(f"`{literal(it)}`" for it in kind.choices)
        case "name":
            return SORTS.get(kind.sort) or f"{'an' if kind.sort[0] in 'aeiou' else 'a'} {kind.sort}"
        case "list" if longest and kind.item.form == "table":
            return f"up to {longest:,} tables"
        case "list":
            return f"a list{f' of up to {longest:,}' if longest else ''}, each {value_words(kind.item)}"
        case "text" | "map" if longest:
            return (
                f"{NOUNS[kind.form]}, of up to {longest:,} {'characters' if kind.form == 'text' else 'keys'}"
            )
    return NOUNS[kind.form]


def default_words(field):
    if field.required:
        return "required"
    plain = field.default if isinstance(field.default, list) else [field.default]
    shown = plain and all(isinstance(each, str | int | float) and each != "" for each in plain)
    return f"`{literal(field.default)}`" if shown else ""


def own_fields(model):
    """Its fields but for those of a shared base, and what that base's are called."""
    base = next((each for each in SHARED if issubclass(model, each) and each is not model), None)
    # A field that is declared again means something else there.
    own = inspect.get_annotations(model).keys()
    shared = base.model_fields.keys() - own if base else ()
    return {key: it for key, it in fields_of(model).items() if key not in shared}, SHARED.get(base, "")


def key_rows(model):
    yield "Key", "Value", "Default", "Meaning"
    for key, field in sorted(own_fields(model)[0].items(), key=lambda each: not each[1].required):
        yield f"`{key}`", value_words(field.type), default_words(field), field.about


def leading_key_rows(models):
    def other_key(key, field):
        default = default_words(field)
        default = f"{default} by default" if default.startswith("`") else default
        facts = "; ".join(filter(None, (value_words(field.type), default)))
        return f"`{key}` ({facts}){field.about and ': '}{field.about}"

    yield "Key", "Value", "Meaning", "Other keys"
    for model in models:
        fields, shared = own_fields(model)
        lead = fields.pop(key := leading_key(model))
        others = filter(None, [shared, *(other_key(*each) for each in fields.items())])
        meaning = f"{model.__doc__ or ''} {lead.about}".strip()
        yield f"`{key}`", value_words(lead.type), meaning, "<br>".join(others)


def with_tables(page):
    models = all_models()

    def table(found):
        listed = [models[name] for name in re.findall(r"\w+", found[1])]
        heading, *rows = leading_key_rows(listed) if listed[1:] else key_rows(*listed)
        lines = [f"| {' | '.join(row)} |".replace("  ", " ") for row in (heading, *rows)]
        return "\n".join([f"<!-- keys of {found[1]} -->", "", lines[0], "|---" * 4 + "|", *lines[1:], ""])

    return TABLE.sub(table, page)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        if (new := with_tables(old := path.read_text("utf-8"))) != old:
            write_atomically(path, new.encode())
