"""What an action can tell an entity to do. The list follows from the rules and the table of commands."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntFlag
from functools import partial
from typing import Literal

import numpy as np

from game.content.levels.scenario import Scenario
from game.content.levels.trigger_actions import Become, Give, GrantUpgrade, SpawnGroup
from game.geometry.arrays import Ints, Mask, Place, Records
from game.sim import commands
from game.sim.commands.execution import COMMANDS
from game.sim.economy.purchases import purchase_refusal, requirement_refusal
from game.sim.observation import Observation
from game.sim.state.entities import Order, Stance
from game.sim.state.stats import Stats, stats_for

STEP_METRES = 4.0
STEPS = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
SINGLY = (commands.Stop, commands.Hold, commands.Move, commands.AttackMove, commands.Attack)


class Relation(IntFlag):
    """What a target is to the player."""

    OWN = 1
    ALLY = 2
    ENEMY = 4
    NEUTRAL = 8
    MENDABLE = 16
    """A friend that is damaged or unfinished."""


FRIEND = Relation.OWN | Relation.ALLY
ANYONE = FRIEND | Relation.ENEMY | Relation.NEUTRAL
AFFECTED = {"enemies": Relation.ENEMY | Relation.NEUTRAL, "friends": FRIEND, "self": ANYONE, "all": ANYONE}


@dataclass(frozen=True)
class Request:
    """The entities that an action has given one verb with one aim."""

    player: int
    ids: tuple[int, ...]
    target: int
    at: Place


@dataclass(frozen=True)
class ActionVerb:
    name: str
    users: Mask
    """The kinds that take it."""
    commands: Callable[[Request], Sequence[commands.PlayerCommand]]
    aim: Literal["nothing", "point", "entity"] = "nothing"
    relations: int = 0
    reaches: Mask | bool = True
    """Indexed [user's kind, target's kind], or by the target's kind alone."""
    ready: Callable[[Observation, Ints], Mask | bool] | None = None
    """Which of some rows of the users can take it now."""
    for_sites: bool = False
    """Whether an unfinished building takes it too."""
    order: int | None = None
    """Set if `OrderEach` can give it."""
    step: Place | None = None
    """Its point is this far from the unit."""


def kinds_in_play(scenario: Scenario) -> Mask | None:
    """Those that the level places, if no player can ever come by more; otherwise None."""
    level, rules, stats = scenario.level, scenario.rules, stats_for(scenario.rules)
    placed = np.isin(rules.names, [each.kind for each in level.entities])
    kinds = [rules.kind_at(index) for index in placed.nonzero()[0].tolist()]
    changes = any(kind.abilities or any(weapon.effects for weapon in kind.arsenal) for kind in kinds)
    makes = stats.makes[placed].any() or stats.researches[placed].any()
    scripted = any(isinstance(it, SpawnGroup | Become | Give | GrantUpgrade) for it in level.actions)
    return None if changes or makes or scripted else placed


def verbs_of(scenario: Scenario) -> list[ActionVerb]:
    """Those that some kind in play takes. In a drill, units only drive, stand, fight and use their gear."""
    stats, in_play = stats_for(scenario.rules), kinds_in_play(scenario)
    verbs = [*_steps(stats), *_orders(stats), *_building_verbs(stats), *_products(scenario, stats)]
    verbs += [*_transport_verbs(stats), *_abilities(scenario, stats, in_play)]
    if scenario.level.drill is None:
        verbs += _stances(stats)
    else:
        verbs = [each for each in verbs if each.name not in ("patrol", "guard")]
    wait = ActionVerb("wait", np.ones(len(stats.mobile), bool), lambda _: (), for_sites=True)
    kinds = np.ones_like(stats.mobile) if in_play is None else in_play
    return [wait, *(it for it in verbs if ((it.users & kinds)[:, None] & it.reaches & kinds).any())]


def _steps(stats: Stats) -> Iterator[ActionVerb]:
    for name, (east, north) in STEPS.items():
        step = east * STEP_METRES, north * STEP_METRES
        yield ActionVerb(name, stats.mobile, lambda _: (), order=Order.MOVE.value, step=step)


def _orders(stats: Stats) -> Iterator[ActionVerb]:
    """Every order that needs only a point or a target, so one that is added to the game is here too."""
    targets: dict[type, tuple[int, Mask | bool]] = {
        commands.Attack: (Relation.ENEMY | Relation.NEUTRAL, stats.versus > 0),
        commands.Guard: (FRIEND, True),
        commands.Board: (Relation.OWN, stats.seats_taken[:, None] <= stats.seats),
        commands.Gather: (Relation.NEUTRAL, stats.resource),
        commands.Repair: (Relation.MENDABLE, True),
    }
    for command in COMMANDS.values():
        if issubclass(command, commands.UnitCommand):
            needed = [name for name in command.__dataclass_fields__ if not hasattr(command, name)]
            order = command.order.value if command in SINGLY else None
            verb = partial(ActionVerb, command.verb(), command.able_kinds(stats), order=order)
            if needed == ["player", "units"] and command is not commands.Unload:
                yield verb(partial(_give, command, ()))
            elif needed == ["player", "units", "goal"]:
                yield verb(partial(_give, command, ("at",)), "point")
            elif needed == ["player", "units", "target"]:
                yield verb(
                    partial(_give, command, ("target",)), "entity", *targets.get(command, (ANYONE, True))
                )


def _give(
    command: Callable[..., commands.PlayerCommand], aims: Sequence[str], request: Request
) -> list[commands.PlayerCommand]:
    return [command(request.player, request.ids, *(getattr(request, aim) for aim in aims))]


def _give_each(
    command: Callable[..., commands.PlayerCommand], request: Request
) -> list[commands.PlayerCommand]:
    return [command(request.player, each) for each in request.ids]


def _stances(stats: Stats) -> Iterator[ActionVerb]:
    for stance in Stance:
        command = partial(commands.SetStance, stance=stance)
        yield ActionVerb(f"stance:{stance.name.lower()}", stats.armed, partial(_give, command, ()))


def _building_verbs(stats: Stats) -> Iterator[ActionVerb]:
    yield ActionVerb("rally", stats.trains, partial(_give, commands.SetRally, ("at",)), "point")
    for word, on in (("on", True), ("off", False)):
        yield ActionVerb(
            f"repeat_{word}", stats.trains, partial(_give, partial(commands.SetRepeat, on=on), ())
        )
    yield ActionVerb(
        "cancel", stats.building, partial(_give_each, commands.Cancel), ready=_can_cancel, for_sites=True
    )
    yield ActionVerb(
        "sell", stats.building, partial(_give_each, commands.Sell), ready=_can_spare, for_sites=True
    )


def _can_cancel(view: Observation, rows: Ints) -> Mask:
    busy = (view.entities.id[rows, None] == view.production.building).any(axis=1)
    return np.where(view.entities.progress[rows] < 1, _can_spare(view, rows), busy)


def _can_spare(view: Observation, rows: Ints) -> Mask | bool:
    seen = view.entities
    vital = view.stats.vital[seen.kind] & (seen.player == view.player) & (seen.progress > 0)
    return view.scenario.level.victory != "hq" or np.count_nonzero(vital) != 1 or ~vital[rows]


def _products(scenario: Scenario, stats: Stats) -> Iterator[ActionVerb]:
    for kind, name in enumerate(scenario.rules.names):
        users = stats.makes[:, kind]
        if stats.building[kind]:
            give = partial(_build, name)
            yield ActionVerb(f"build:{name}", users, give, "point", ready=partial(_can_buy, name))
        else:
            give = partial(_give_each, partial(commands.Train, kind=name))
            yield ActionVerb(f"train:{name}", users, give, ready=partial(_can_train, kind))
    for upgrade, name in enumerate(scenario.rules.upgrades):
        give = partial(_give_each, partial(commands.Train, kind=name))
        yield ActionVerb(
            f"research:{name}",
            stats.researches[:, upgrade],
            give,
            ready=partial(_can_buy, name),
        )


def _build(name: str, request: Request) -> list[commands.PlayerCommand]:
    return [commands.Build(request.player, request.ids, name, request.at)]


def _can_buy(name: str, view: Observation, _: Ints) -> bool:
    return purchase_refusal(view, view.player, name) is None


def _can_train(kind: int, view: Observation, rows: Ints) -> bool:
    supply = view.stats.supply[kind] * view.stats.batch[kind]
    fits = not supply or view.supply_used + supply <= view.supply_cap
    return bool(fits) and _can_buy(view.rules.names[kind], view, rows)


def _transport_verbs(stats: Stats) -> Iterator[ActionVerb]:
    yield ActionVerb("unload", stats.carries, partial(_give, commands.Unload, ()), ready=_has_passengers)
    give = partial(_give, commands.Unload, ("at",))
    yield ActionVerb("unload_at", stats.carries & stats.mobile, give, "point", ready=_has_passengers)


def _has_passengers(view: Observation, rows: Ints) -> Mask:
    return view.entities.seats_used[rows] > 0


def _abilities(scenario: Scenario, stats: Stats, in_play: Mask | None) -> Iterator[ActionVerb]:
    for name, ability in scenario.rules.abilities.items():
        slots = stats.ability_slots(name)
        # Where nothing can be researched, a slot that an upgrade would fill stays empty.
        users = slots >= 0 if in_play is None else _has_ability(stats.records, slots)
        use, ready = partial(commands.Use, ability=name), partial(_can_use, name, slots)
        verb = partial(ActionVerb, f"use:{name}", users, partial(_use, use, ability.use), ready=ready)
        if ability.use == "unit":
            reaches = np.zeros((len(slots), len(slots)), bool)
            reaches[users] = stats.multiples[stats.ability_payloads(name)[users]] > 0
            yield verb("entity", AFFECTED[ability.affected], reaches)
        elif ability.ordered:
            yield verb("point" if ability.aimed else "nothing")
        for word, on in (("on", True), ("off", False)) if ability.autocast else ():
            give = partial(_give, partial(commands.SetAutocast, ability=name, on=on), ())
            yield ActionVerb(f"autocast_{word}:{name}", users, give, ready=partial(_knows, slots))


def _use(command: Callable[..., commands.Use], use: str, request: Request) -> list[commands.PlayerCommand]:
    return [
        command(request.player, request.ids, target=request.target, at=request.at if use == "point" else None)
    ]


def _has_ability(kinds: Records, slots: Ints) -> Mask:
    return np.asarray((slots >= 0) & (kinds["usable"] >> slots.clip(0) & 1 > 0))


def _knows(slots: Ints, view: Observation, rows: Ints) -> Mask:
    kinds = view.entities.kind[rows]
    return _has_ability(view.stats.upgraded(view.upgrades)[kinds], slots[kinds])


def _can_use(name: str, slots: Ints, view: Observation, rows: Ints) -> Mask | bool:
    if requirement_refusal(view, view.player, view.rules.abilities[name]):
        return False
    cooled = view.entities.ability_ready[rows, slots[view.entities.kind[rows]]] <= view.tick + 1
    return np.asarray(cooled & _knows(slots, view, rows))
