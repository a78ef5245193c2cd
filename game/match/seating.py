"""Who plays each seat of a match, where that is not as the level has it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from game.ai.bot import Bot
from game.ai.difficulty import DIFFICULTIES
from game.ai.stock import stock_bots
from game.ai.styles import STYLES
from game.content.levels.scenario import Scenario
from game.content.levels.trigger_actions import Wake
from game.content.problems import suggest
from game.sim.seat import Seat

Bots = Mapping[int, Bot | str | None]
"""By seat: a bot, the name of a difficulty, or None or "none" for nobody."""


def seat_bots(scenario: Scenario, seed: int, chosen: Bots) -> dict[int, Bot]:
    """The level's computer players, with the chosen ones in their places."""
    bots = stock_bots(with_controls(scenario, difficulties_of(scenario, chosen)), seed)
    bots |= {seat: _Wakeable(scenario, seed, seat, bots.get(seat)) for seat in _woken_seats(scenario)}
    bots |= {seat: bot for seat, bot in chosen.items() if isinstance(bot, Bot)}
    return {seat: bot for seat, bot in bots.items() if chosen.get(seat, bot) is not None}


class _Wakeable(Bot):
    """Plays as the latest `wake` action says, and until then as the level has it."""

    def __init__(self, scenario: Scenario, seed: int, player: int, first: Bot | None) -> None:
        super().__init__()
        self._bots: dict[str | None, Bot | None] = {None: first}
        for control in _woken_seats(scenario)[player]:
            self._bots[control] = stock_bots(with_controls(scenario, {player: control}), seed).get(player)

    def recall(self, memory: dict[str, Any]) -> None:
        for bot in filter(None, self._bots.values()):
            bot.recall(memory)
            self.memory = bot.memory

    def take_turn(self, seat: Seat) -> None:
        if bot := self._bots.get(seat.observe().direction.control):
            bot.memory = self.memory
            bot.take_turn(seat)
            self.memory = bot.memory


def _woken_seats(scenario: Scenario) -> dict[int, set[str]]:
    """With the controls that each may be given."""
    seats: dict[int, set[str]] = {}
    computers = [seat for seat, each in enumerate(scenario.level.players, 1) if each.control != "human"]
    for action in scenario.level.actions:
        if isinstance(action, Wake) and action.wake in computers:
            seats.setdefault(action.wake, set()).add(action.control or scenario.overrides.difficulty)
    return seats


def with_difficulties(scenario: Scenario, chosen: Bots) -> Scenario:
    """With the chosen difficulties written into its seats, so that a save remembers them.

    A mission ends when its "human" seats are out, so those stay as they are, whoever plays them.
    """
    level, controls = scenario.level, difficulties_of(scenario, chosen)
    if level.triggers:
        controls = {
            seat: name for seat, name in controls.items() if level.players[seat - 1].control != "human"
        }
    return with_controls(scenario, controls)


def with_controls(scenario: Scenario, controls: Mapping[int, str]) -> Scenario:
    return _with_key(scenario, "control", controls)


def with_styles(scenario: Scenario, styles: Mapping[int, str]) -> Scenario:
    check_seats(scenario, styles)
    for style in styles.values():
        if style not in STYLES:
            raise ValueError(f'No style is called "{style}". {suggest(str(style), list(STYLES))}')
    return _with_key(scenario, "style", styles)


def _with_key(scenario: Scenario, key: str, values: Mapping[int, str]) -> Scenario:
    if not values:
        return scenario
    players = [
        player.model_copy(update={key: values.get(seat, getattr(player, key))})
        for seat, player in enumerate(scenario.level.players, 1)
    ]
    change = {"players": players}
    return replace(
        scenario,
        level=scenario.level.model_copy(update=change),
        overrides=scenario.overrides.model_copy(update=change),
    )


def check_seats(scenario: Scenario, seats: Iterable[int]) -> None:
    count = len(scenario.level.players)
    for seat in seats:
        if seat not in range(1, count + 1):
            raise ValueError(f"There is no player {seat!r}. This level has 1 to {count}.")


def difficulties_of(scenario: Scenario, chosen: Bots) -> dict[int, str]:
    check_seats(scenario, chosen)
    for bot in chosen.values():
        if not isinstance(bot, Bot | str | None):
            raise TypeError(
                f"{bot!r} is not a bot. Give an instance of a subclass of `Bot`, or a difficulty."
            )
        if isinstance(bot, str) and bot not in (*DIFFICULTIES, "none"):
            raise ValueError(f'No difficulty is called "{bot}". {suggest(bot, [*DIFFICULTIES, "none"])}')
    return {seat: bot for seat, bot in chosen.items() if isinstance(bot, str)}
