"""Tooltips. What they say comes from the rules, so it stays true when those change."""

from collections.abc import Iterator

from game.content.rules.abilities import Ability
from game.content.rules.kinds import Kind
from game.content.rules.ruleset import Rules
from game.content.rules.statuses import Status
from game.content.rules.technology import Upgrade
from game.geometry.arrays import Record
from game.render.canvas import Colour
from game.sim.observation import Observation
from game.ui import descriptions as words
from game.ui.control.buttons import BATCH, CardButton
from game.ui.guide.counters import counters
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import VBox

WIDTH = 290
MAX_COUNTERS = 4
Line = tuple[str, Colour]


def tooltip(title: str, key: str = "", *lines: Line) -> Widget:
    heading = Label(f"{title[:60]}  [{key}]" if key else title, bold=True, width=WIDTH, max_lines=2)
    body = [Label(text, size=12, colour=colour, width=WIDTH, max_lines=5) for text, colour in lines if text]
    return VBox([heading, *body], padding=10, background=theme.SOLID, gap=4)


def slot_tooltip(slot: CardButton, seen: Observation) -> Widget:
    lines: list[Line] = [(slot.description, theme.TEXT)]
    match slot.offer:
        case Ability() as ability:
            lines = [
                (words.ability_facts(ability), theme.ACCENT),
                *lines,
                *_ability_lines(slot, ability, seen.rules),
            ]
        case Upgrade() as upgrade:
            lines = [
                (words.price_words(upgrade), theme.ACCENT),
                *lines,
                *_upgrade_lines(slot.name, seen.rules),
            ]
        case Kind() as kind:
            record = seen.stats.upgraded(seen.upgrades)[seen.rules.index(slot.name)]
            lines = [(words.price_words(kind), theme.ACCENT), *lines, *_kind_lines(slot.name, seen)]
            lines.append((facts(kind, record), theme.MUTED))
            if kind.mobile and not slot.refusal:
                lines.append((f"With Shift, train {BATCH}.", theme.MUTED))
    return tooltip(slot.title, slot.key, *lines, (slot.refusal or "", theme.BAD))


def kind_tooltip(index: int, seen: Observation, advice: str = "") -> Widget:
    kind, lines = seen.rules.kind_at(index), _kind_lines(seen.rules.names[index], seen)
    return tooltip(kind.title, "", (kind.description, theme.TEXT), *lines, (advice, theme.MUTED))


def status_tooltip(status: Status) -> Widget:
    does = " ".join(filter(None, (words.modifier_words(status), words.duration_words(status))))
    return tooltip(status.title, "", (status.description, theme.TEXT), (words.sentence(does), theme.ACCENT))


def facts(kind: Kind, stats: Record) -> str:
    """`stats` are as upgrades and statuses have left them."""
    damage = " + ".join(words.number(each.damage * stats["damage_factor"]) for each in kind.arsenal[:3])
    ranged = any(each.shot != "melee" for each in kind.arsenal)
    found = {
        f"Damage {damage}": any(each.damage for each in kind.arsenal),
        f"Range {words.number(stats['range'])}": ranged,
        f"Supply +{kind.supply_given}": kind.supply_given,
        f"Speed {words.number(stats['speed'])}": kind.mobile and kind.speed,
    }
    return " · ".join(text for text, applies in found.items() if applies)


def _kind_lines(name: str, seen: Observation) -> Iterator[Line]:
    rules, kind = seen.rules, seen.rules.kinds[name]
    beats, loses_to = counters(name, rules, seen.stats)
    for heading, names, colour in (("Beats", beats, theme.GOOD), ("Loses to", loses_to, theme.WARNING)):
        if names:
            yield f"{heading} {words.titles(names[:MAX_COUNTERS], rules)}.", colour
    if kind.arsenal:
        yield f"Hits {words.targets_words(kind.arsenal)}.", theme.MUTED
    if abilities := [rules.abilities[each].title for each in kind.abilities]:
        yield f"Abilities: {words.listed(abilities)}.", theme.MUTED


def _upgrade_lines(name: str, rules: Rules) -> Iterator[Line]:
    upgrade = rules.upgrades[name]
    yield words.upgrade_words(upgrade, rules), theme.GOOD
    if upgrade.requires:
        yield f"Needs {words.titles(upgrade.requires, rules)}.", theme.MUTED
    if leads_to := [other for other, each in rules.upgrades.items() if name in each.requires]:
        yield f"Leads to {words.titles(leads_to, rules)}.", theme.MUTED
    if rivals := words.rivals_of(name, rules):
        yield f"A choice: it shuts out {words.titles(rivals, rules)}.", theme.WARNING


def _ability_lines(slot: CardButton, ability: Ability, rules: Rules) -> Iterator[Line]:
    yield words.ability_words(ability, rules), theme.GOOD
    if slot.autocast is not None:
        state = (
            "Used without orders. Right-click to turn that off."
            if slot.autocast
            else "Right-click to have it used without orders."
        )
        yield state, theme.MUTED
    if ability.use == "self" and ability.cost and slot.ready > 1:
        yield f"One uses it. With Shift, {BATCH} do.", theme.MUTED
    if ability.aimed and slot.ready > 1:
        yield "The nearest that is ready uses it. Aim with Ctrl, and all do.", theme.MUTED
