"""Tooltips. What they say of a kind comes from its rules, so it stays true when those change."""

from collections.abc import Iterator

from game.content.rules.kinds import Kind
from game.content.rules.ruleset import Rules
from game.render.canvas import Colour
from game.ui.control.card import BATCH, CardButton
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import VBox

WIDTH = 290
Line = tuple[str, Colour]


def tooltip(title: str, key: str = "", *lines: Line) -> Widget:
    heading = Label(f"{title[:60]}  [{key}]" if key else title, bold=True, width=WIDTH, max_lines=2)
    body = [Label(text, size=12, colour=colour, width=WIDTH, max_lines=5) for text, colour in lines if text]
    return VBox([heading, *body], padding=10, background=theme.SOLID, gap=4)


def slot_tooltip(slot: CardButton, rules: Rules) -> Widget:
    lines: list[Line] = [(slot.description, theme.TEXT)]
    if product := slot.product:
        supply = [f"{product.supply} supply"] if isinstance(product, Kind) and product.supply else []
        lines.insert(
            0,
            (" · ".join([f"{product.cost} credits", *supply, f"{product.build_seconds:g} s"]), theme.ACCENT),
        )
    if isinstance(product, Kind):
        lines += [*matchups(product, rules), (facts(product), theme.MUTED)]
        if product.mobile and not slot.refusal:
            lines.append((f"With Shift, train {BATCH}.", theme.MUTED))
    return tooltip(slot.title, slot.key, *lines, (slot.refusal or "", theme.BAD))


def kind_tooltip(kind: Kind, rules: Rules, advice: str = "") -> Widget:
    return tooltip(
        kind.title, "", (kind.description, theme.TEXT), *matchups(kind, rules), (advice, theme.MUTED)
    )


def facts(kind: Kind) -> str:
    weapon = [f"Damage {kind.weapon.damage:g}", f"Range {kind.weapon.range:g}"] if kind.weapon else []
    supply = [f"Supply +{kind.supply_given}"] if kind.supply_given else []
    speed = [f"Speed {kind.speed:g}"] if kind.mobile else []
    return " · ".join([*weapon, *supply, *speed])


def matchups(kind: Kind, rules: Rules) -> Iterator[Line]:
    """The armour that its weapon does more to, and less."""
    versus = kind.weapon.versus if kind.weapon else {}
    for words, colour, sign in (("More damage to", theme.GOOD, 1), ("Less damage to", theme.WARNING, -1)):
        targets = [
            each.title if each.mobile else "buildings"
            for each in rules.kinds.values()
            if not each.neutral and (versus.get(each.armour, 1) - 1) * sign > 0
        ]
        if targets:
            yield f"{words}: {', '.join(list(dict.fromkeys(targets))[:8])}", colour
