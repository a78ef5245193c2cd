"""The text of the field guide's pages: a kind's numbers, weapons and abilities, or what an upgrade does."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.content.rules.abilities import Ability
from game.content.rules.kinds import Kind
from game.content.rules.ruleset import Rules
from game.ui import descriptions as words
from game.ui.graphics.effect_symbols import FIRE, Icon, ability_icon, upgrade_icon
from game.ui.widgets import theme


@dataclass(frozen=True, slots=True)
class Entry:
    icon: Icon
    title: str
    facts: str
    text: str


def numbers(kind: Kind) -> dict[str, str]:
    if kind.neutral:
        return {}
    amounts = {
        "Health": kind.health,
        "Shield": kind.shield,
        "Speed": kind.speed * kind.mobile,
        "Sight": kind.sight,
    }
    found = {name: words.number(amount) for name, amount in amounts.items() if amount}
    size = {} if kind.mobile else {"Size": f"{kind.footprint} \u00d7 {kind.footprint}"}
    return found | {"Armour": kind.armour.capitalize()} | size


def entries(name: str, rules: Rules) -> Iterator[Entry]:
    if upgrade := rules.upgrades.get(name):
        if text := words.upgrade_words(upgrade, rules):
            yield Entry(upgrade_icon(upgrade, rules), "What it does", "", text)
        yield from (_ability(rules.abilities[each], [], rules) for each in upgrade.abilities)
        return
    kind = rules.kinds[name]
    if traits := words.traits(kind):
        yield Entry(Icon("star", theme.MUTED), "Traits", "", " ".join(map(words.sentence, traits)))
    for weapon in kind.arsenal:
        title = f"{weapon.shot.capitalize()}, against {words.targets_words([weapon])}"
        yield Entry(
            Icon("attack", FIRE), title, words.weapon_facts(weapon), words.weapon_words(weapon, kind, rules)
        )
    for each in rules.ability_slots[name]:
        granted_by = [
            other
            for other, upgrade in rules.upgrades.items()
            if each in upgrade.abilities and each not in kind.abilities and rules.gains(name, upgrade)
        ]
        yield _ability(rules.abilities[each], granted_by[:1], rules)
    if kind.ranks:
        steps = [
            f"After destroying {words.number(rank.experience * kind.worth)} credits' worth: "
            f"{words.status_words(rules.statuses[rank.status])}."
            for rank in kind.ranks
        ]
        yield Entry(Icon("upgrade", theme.WARNING), "Ranks", "", "\n".join(steps))


def _ability(ability: Ability, granted_by: list[str], rules: Rules) -> Entry:
    needs = [*granted_by, *ability.requires]
    parts = [
        ability.description,
        words.ability_words(ability, rules),
        "Used without orders, unless you turn that off." if ability.autocast else "",
        f"Needs {words.titles(needs, rules)}." if needs else "",
    ]
    text = " ".join(filter(None, parts))
    return Entry(ability_icon(ability, rules), ability.title, words.ability_facts(ability), text)
