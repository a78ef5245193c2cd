"""The form for any table of a level's triggers or rules, made from its spec. Problems show in it."""

import math
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from imgui_bundle import icons_fontawesome_6 as icons

from game.content.files.documents import Spec, fold_name, path_text
from game.content.files.partial_parse import leading_key
from game.content.files.toml_positions import KeyPath
from game.content.files.toml_writing import literal
from game.content.levels.trigger_fields import SUBJECT
from game.content.problems import Problem
from game.content.rules.values import title_of
from game.editor.context import EditorContext, FieldPick
from game.editor.document.draft import Draft
from game.editor.document.field_types import FieldType, blank_table, fields_of
from game.editor.document.own_rules import with_inherited_keys
from game.editor.document.references import with_defined_name
from game.editor.document.trees import Table, swapped, value_at
from game.editor.panels import inputs
from game.editor.panels.choices import known_names, model_title, player_titles
from game.editor.panels.form import Form
from game.editor.scene import severity_colour
from game.ui.widgets import theme

PICKED = ("region", "entity", "place", "point")
LONG_TEXT = 200
NESTED = ("table", "list", "map")
HEADINGS = {"on": "On an event", "when": "When all of these hold", "do": "Do, in order"}


def field_name(path: KeyPath) -> str:
    """As a `Problem` has it, folded."""
    return fold_name(path_text(path))


class SchemaForm:
    """One frame's form for the table at `root`. Its controls are named by their `field_name`."""

    def __init__(
        self, form: Form, context: EditorContext, problems: Iterable[Problem], root: KeyPath, shown: Table
    ) -> None:
        """`shown` is the table with all that it inherits."""
        self._form, self._context, self._root, self._shown = form, context, root, shown
        self._problems = list(problems)

    def build(self, model: type[Spec], always: Collection[str] = ()) -> None:
        """The keys that the table lacks are offered as buttons, but for those that `always` show."""
        self._table(self._root, model, self._shown, always)

    def _table(self, path: KeyPath, model: type[Spec], table: Table, always: Collection[str] = ()) -> None:
        form, fields = self._form, fields_of(model)
        self._report(path)
        keys = [key for key, field in fields.items() if key in table or field.required or key in always]
        keys.sort(key=lambda key: not fields[key].required)
        nested = [key for key in keys if fields[key].type.form in NESTED]

        def show(key: str) -> None:
            field = fields[key]
            optional = not field.required or self._inherits((*path, key))
            self._field((*path, key), field.type, table.get(key), title_of(key), field.about, optional)

        for key in keys:
            if key not in nested:
                show(key)
        for key in table:
            if key not in fields:
                self._field((*path, key), None, table[key], key, "", True)
        for key, field in fields.items():
            if key not in keys:
                add = partial(self._add, (*path, key), field.type, field.added())
                form.chip(f"{field_name((*path, key))}.add", key.replace("_", " "), add, field.about)
        form.end_chips()
        for key in nested:
            show(key)
        self._report(path, within=True)

    def _field(
        self, path: KeyPath, kind: FieldType | None, value: Any, label: str, about: str, removable: bool
    ) -> None:
        form, name = self._form, field_name(path)
        usable = kind is not None and (value is None or kind.fits(value))
        removable = (removable or not usable) and value is not None and self._is_own(path)
        if kind and usable and kind.form in NESTED:
            self._nested(path, kind, value, HEADINGS.get(str(path[-1]), label), about, removable)
            return
        inherited = value is not None and self._context.draft.value_at(path) is None
        # An empty field only turns red: a line that came and went would move the form under the pointer.
        needed = value == "" and any(fold_name(each.field) == name for each in self._problems)
        form.label(name, label, about, theme.BAD if needed else theme.MUTED if inherited else theme.TEXT)
        if kind and usable:
            self._control(path, kind, value)
        else:
            form.note(literal(value)[:30], theme.BAD, wrap=False)
        if removable:
            form.icon(f"{name}.remove", icons.ICON_FA_XMARK, partial(self._edit, path, None), "Take it out")
        self._report(path, quietly=needed)

    def _control(self, path: KeyPath, kind: FieldType, value: Any) -> None:
        form, name, context = self._form, field_name(path), self._context
        new: Any = None
        form.reserve(1)
        match kind.form:
            case "switch":
                new = inputs.switch(form, name, "", bool(value))
            case "whole":
                low, high = map(int, kind.limits)
                new = inputs.whole(form, name, "", int(min(max(value or 0, low), high)), (low, high))
            case "number":
                step = max(abs(value or 0) / 100, 0.01)
                new = inputs.number(form, name, "", value or 0, kind.limits, "%.7g", float(f"{step:.0e}"))
            case "choice":
                titles = {each: title_of(str(each)) for each in kind.choices}
                new = inputs.menu(form, name, titles.get(value, str(value or "")), lambda: titles, value)
            case "player":
                owners = player_titles(context, neutral=kind.limits[0] < 1)
                new = inputs.menu(form, name, owners.get(value, str(value)), lambda: owners, value)
            case "colour":
                new = inputs.colour(form, name, value or kind.blank())
            case "flags":
                new = inputs.flags(form, name, value or [], kind.choices)
            case "name" | "place" | "point":
                new = self._place_or_name(path, kind, value)
            case "expression":
                new = self._expression(name, kind, value)
            case _:
                self._text(path, kind, value or "")
        if new is not None:
            context.preview(f"Change {_key_of(path)}", self._with(context.draft, path, new))

    def _place_or_name(self, path: KeyPath, kind: FieldType, value: Any) -> Any:
        form, name, picked = self._form, field_name(path), _picked_sort(kind)

        def names() -> dict[str, str]:
            known = known_names(self._context, kind.sort)
            has_subject = kind.sort in ("entity", "place") and "on" in self._shown and path[2] != "on"
            return {each: each for each in [SUBJECT] * has_subject + known}

        new: Any
        if isinstance(value, list):
            form.reserve(3 if kind.form == "place" else 2)
            new = inputs.point(form, name, value, self._context.draft.size)
            new = (inputs.small_menu(form, f"{name}.names", names) if kind.form == "place" else None) or new
        else:
            form.reserve(2 if picked else 1)
            new = inputs.menu(form, name, value or "Choose...", names, fold_name(value or ""))
        if picked:
            waiting = bool(self._context.pick and self._context.pick.field == name)
            pick = partial(self._pick, path, picked)
            form.icon(f"{name}.pick", icons.ICON_FA_CROSSHAIRS, pick, "Pick it on the map", waiting)
        return new

    def _expression(self, name: str, kind: FieldType, value: Any) -> Any:
        form, text = self._form, value if isinstance(value, str) else "" if value is None else literal(value)
        form.reserve(2)
        typed = inputs.paragraph(form, name, text, kind.lengths[1])
        parts = partial(known_names, self._context, "expression")
        if part := inputs.small_menu(form, f"{name}.insert", lambda: {each: each for each in parts()}):
            typed = f"{text} {part}".strip() if isinstance(value, str) else part
        if typed is None:
            return None
        if bool in kind.literals and typed.strip() in ("true", "false"):
            return typed.strip() == "true"
        with suppress(ValueError):
            if {int, float} & set(kind.literals) and math.isfinite(number := float(typed)):
                return int(number) if number.is_integer() and abs(number) < 2**53 else number
        return typed

    def _text(self, path: KeyPath, kind: FieldType, value: str) -> None:
        form, name, context = self._form, field_name(path), self._context
        offered = kind.sort != "trigger" and (path[0] == "triggers" or bool(kind.sort))
        form.reserve(1 + offered)
        limit = kind.lengths[1]
        long = path[-1] == "description" or (kind.sort == "text" and limit >= LONG_TEXT)
        typed = (
            inputs.paragraph(form, name, value, limit) if long else inputs.text(form, name, "", value, limit)
        )
        if typed is not None and kind.defines:
            context.rename(partial(self._defined, path=path, sort=kind.sort, name=typed))
            return
        if offered and typed is None:
            typed = inputs.small_menu(
                form, f"{name}.known", lambda: {it: it[:60] for it in self._used(path, kind)}
            )
        if typed is not None:
            context.preview(f"Change {_key_of(path)}", self._with(context.draft, path, typed))

    def _defined(self, draft: Draft, path: KeyPath, sort: str, name: str) -> Draft:
        if sort == "trigger" and not name.strip():
            return draft.with_value(path, None)
        return with_defined_name(draft, path, sort, name)

    def _used(self, path: KeyPath, kind: FieldType) -> list[str]:
        """What the same key says elsewhere, such as the objectives and the speakers that there are."""
        if kind.sort not in ("", "text"):
            return known_names(self._context, kind.sort)
        clauses = (value_at(trigger, path[2:3]) for trigger in self._context.draft.triggers)
        found = (value_at(part, path[4:]) for parts in clauses if isinstance(parts, list) for part in parts)
        return [each for each in found if each and isinstance(each, str)]

    def _nested(
        self, path: KeyPath, kind: FieldType, value: Any, label: str, about: str, removable: bool
    ) -> None:
        form, name = self._form, field_name(path)
        form.section(name, label, about)
        if removable and (kind.form != "list" or path[0] != "triggers"):
            form.icon(f"{name}.remove", icons.ICON_FA_XMARK, partial(self._edit, path, None), "Take it out")
        with form.indented(len(path) > len(self._root) + 1):
            if kind.form == "table" and value is None:
                form.button(f"{name}.add", "+ Add", partial(self._add, path, kind, kind.blank()), about)
            elif kind.form == "table":
                self._table(path, kind.model_of(value) or kind.models[0], value)
            elif kind.form == "list":
                self._list(path, kind, value or [])
            else:
                self._map(path, kind, value or {})
        self._report(path, within=True)

    def _list(self, path: KeyPath, kind: FieldType, items: list[Any]) -> None:
        form, item, name, end = self._form, kind.item, f"{field_name(path)}.add", (*path, len(items))
        assert item
        room = len(items) < kind.lengths[1]
        for index, each in enumerate(items):
            if model := item.fits(each) and item.form == "table" and item.model_of(each):
                self._card_title(path, index, items, model, room)
                self._table((*path, index), model, each)
            else:
                self._field((*path, index), item, each, f"{index + 1}.", "", True)
        if not room:
            return
        if len(item.models) > 1:
            models = {leading_key(model): model for model in sorted(item.models, key=model_title)}
            tips = {key: model.__doc__ or "" for key, model in models.items()}
            titles = {key: model_title(model) for key, model in models.items()}
            if key := inputs.menu(form, name, "+ Add...", lambda: titles, tips=tips):
                form.actions.append(partial(self._add, end, item, blank_table(models[key])))
        elif item.form == "name":
            if chosen := inputs.menu(form, name, "+ Add...", partial(self._unused, item.sort, items)):
                form.actions.append(partial(self._edit, end, chosen))
        else:
            form.button(name, "+ Add", partial(self._add, end, item, item.blank()))

    def _card_title(self, path: KeyPath, index: int, items: list[Any], model: type[Spec], room: bool) -> None:
        form, name = self._form, field_name((*path, index))
        form.card(name, f"{index + 1}. {model_title(model)}", model.__doc__ or "")
        doubled = [*items[: index + 1], *items[index:]]
        changes = {
            "up": (icons.ICON_FA_ARROW_UP, index > 0 and swapped(items, index, index - 1)),
            "down": (icons.ICON_FA_ARROW_DOWN, index + 1 < len(items) and swapped(items, index, index + 1)),
            "duplicate": (icons.ICON_FA_CLONE, room and doubled),
        }
        for place, (key, (icon, changed)) in enumerate(changes.items()):
            action = partial(self._edit, path, changed, "Rearrange") if changed else None
            form.icon(f"{name}.{key}", icon, action, key.capitalize(), from_end=len(changes) - place)
        form.icon(
            f"{name}.remove",
            icons.ICON_FA_TRASH,
            partial(self._edit, (*path, index), None),
            "Delete",
            False,
            0,
        )

    def _map(self, path: KeyPath, kind: FieldType, table: Table) -> None:
        assert kind.item
        for key, value in table.items():
            self._field((*path, key), kind.item, value, key, "", True)
        unused = partial(self._unused, kind.sort, table)
        if chosen := inputs.menu(self._form, f"{field_name(path)}.add", "+ Add...", unused):
            self._form.actions.append(partial(self._edit, (*path, chosen), kind.item.blank()))

    def _unused(self, sort: str, used: Iterable[Any]) -> dict[str, str]:
        folded = {fold_name(str(each)) for each in used}
        return {name: name for name in known_names(self._context, sort) if name not in folded}

    def _report(self, path: KeyPath, within: bool = False, quietly: bool = False) -> None:
        """Show the problems of a field, or all that are left of those within it. Each shows once."""
        name = field_name(path)
        for problem in list(self._problems):
            field = fold_name(problem.field)
            if field == name or (within and field.startswith((f"{name}.", f"{name}["))):
                self._problems.remove(problem)
                if not quietly:
                    text = f"{problem.cause[:1].upper()}{problem.cause[1:]} {problem.fix}"
                    self._form.problem(name, text[:400], severity_colour(problem))

    def _add(self, path: KeyPath, kind: FieldType, value: Any) -> None:
        """If what is added needs a place, the next click on the map gives it."""
        self._edit(path, value, "Add")
        self._context.reveal.add(f"{field_name(path[:-1])}.add" if isinstance(path[-1], int) else "")
        parts = {path: kind}
        if model := kind.form == "table" and kind.model_of(value):
            parts = {(*path, key): field.type for key, field in fields_of(model).items() if key in value}
        for each, part in parts.items():
            if (sort := _picked_sort(part)) and not self._context.pick:
                self._pick(each, sort)

    def _pick(self, path: KeyPath, sort: str) -> None:
        self._context.pick = FieldPick(sort, field_name(path), lambda draft, it: draft.with_value(path, it))

    def _edit(self, path: KeyPath, value: Any, verb: str = "Change") -> None:
        label = f"{'Remove' if value is None else verb} {_key_of(path)}"
        draft = self._with(self._context.draft, path, value)
        if path[0] == "triggers" and len(path) == 4 and draft.value_at(path[:3]) == []:
            draft = draft.with_value(path[:3], None)
        self._context.edit(label, draft)

    def _with(self, draft: Draft, path: KeyPath, value: Any) -> Draft:
        """A list or a faction's start is inherited whole, so the first change to one copies it."""
        root, before = self._root, draft.value_at(self._root)
        for depth in range(len(root), len(path)):
            whole = isinstance(path[depth], int) or path[depth - 1] == "starts_with"
            if whole and draft.value_at(path[:depth]) is None:
                draft = draft.with_value(path[:depth], value_at(self._shown, path[len(root) : depth]))
        draft = draft.with_value(path, value)
        rules, after = self._context.document.rules, draft.value_at(root)
        if root[0] == "triggers":  # Its file reads best with the causes above the actions.
            in_order = dict(sorted(after.items(), key=lambda pair: pair[0] == "do"))
            return draft.with_value(root, in_order) if after.keys() - before.keys() else draft
        return draft.with_value(root, with_inherited_keys(rules, str(root[0]), str(root[1]), before, after))

    def _is_own(self, path: KeyPath) -> bool:
        in_list = any(isinstance(key, int) for key in path[len(self._root) :]) or path[-2] == "starts_with"
        return in_list or self._context.draft.value_at(path) is not None

    def _inherits(self, path: KeyPath) -> bool:
        """Whether a base, or the game's own table, may give a required key."""
        return path[0] != "triggers" and not any(isinstance(key, int) for key in path)


def _picked_sort(kind: FieldType) -> str:
    sort = "point" if kind.form == "point" else kind.sort
    return sort if sort in PICKED and not kind.defines else ""


def _key_of(path: KeyPath) -> str:
    key = next(key for key in reversed(path) if isinstance(key, str))
    return {"do": "action", "when": "condition", "on": "event"}.get(key, key).replace("_", " ")
