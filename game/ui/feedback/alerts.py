"""Turns a tick's events into notices and alert sounds."""

import math

import numpy as np

from game.geometry.arrays import Place
from game.sim.state.events import Events, EventType
from game.sim.state.world import TICKS_PER_SECOND
from game.ui.formatting import player_name
from game.ui.player.context import PlayerContext
from game.ui.player.selection import selection_priorities
from game.ui.widgets import theme

QUIET_TICKS = 15 * TICKS_PER_SECOND
"""How long the same warning is not repeated."""
SAME_FIGHT_METRES = 30
SAME_FIELD_METRES = 20
TICKS_BETWEEN_FIELD_CHECKS = 20


class Alerts:
    def __init__(self, context: PlayerContext) -> None:
        self._context = context
        self._warnings: list[tuple[str, int, Place]] = []
        self._low_fields: list[Place] = []
        """Those that the player has been told of."""
        self._reports = {
            EventType.DAMAGED: self._attacked,
            EventType.CONSTRUCTED: self._constructed,
            EventType.REFUNDED: self._refunded,
            EventType.TRAINED: self._trained,
            EventType.RESEARCHED: self._researched,
            EventType.CAPTURED: self._captured,
            EventType.SEIZED: self._seized,
            EventType.SUPPLY_BLOCKED: self._supply_blocked,
        }
        """For what happens to the player's own."""

    def after_tick(self) -> None:
        context = self._context
        if context.playing and context.seen.tick % TICKS_BETWEEN_FIELD_CHECKS == 0:
            self._check_fields()
        for events in context.seen.events:
            match events.what:
                case EventType.ACTION_FAILED:
                    context.feedback.notices.report(events.text, theme.WARNING)
                case EventType.DEFEATED:
                    for player in sorted(set(events.player.tolist())):
                        name = player_name(context.seen.scenario.level, player)
                        context.feedback.notices.report(f"Defeated: {name}.", theme.WARNING)
                case what if what in self._reports and context.seat.player:
                    if len(rows := np.flatnonzero(events.player == context.seat.player)):
                        self._reports[what](events.take(rows))

    def _check_fields(self) -> None:
        """Tell once of each field that is running out, and again when it is gone."""
        fields, feedback = self._context.fields, self._context.feedback
        for x, y in fields.centres[fields.running_out].tolist():
            if all(math.dist((x, y), told) > SAME_FIELD_METRES for told in self._low_fields):
                self._low_fields.append((x, y))
                feedback.notices.report("A field is running out.", theme.WARNING, (x, y))
                feedback.sound("message")
        for told in self._low_fields[:]:
            if all(math.dist(centre, told) > SAME_FIELD_METRES for centre in fields.centres.tolist()):
                self._low_fields.remove(told)
                feedback.notices.report("A field is mined out.", theme.WARNING, told)
                feedback.sound("message")

    def _attacked(self, events: Events) -> None:
        context, stats = self._context, self._context.seen.stats
        # What can't fight back matters most.
        row = int(selection_priorities(stats)[events.kind].argmax())
        kind = int(events.kind[row])
        text = "Your base is under attack!" if stats.building[kind] else f"{self._title(kind)} under attack!"
        at = _place(events, row)
        if self._should_warn("base" if stats.building[kind] else "units", at, SAME_FIGHT_METRES):
            context.feedback.notices.report(text, theme.BAD, at, urgent=True)
            context.feedback.sound("alert")

    def _constructed(self, events: Events) -> None:
        if not self._context.rules.kind_at(events.kind[0]).in_lines:
            self._context.feedback.notices.report(
                f"{self._title(events.kind[0])} complete.", theme.GOOD, _place(events)
            )
            self._context.feedback.sound("constructed")

    def _captured(self, events: Events) -> None:
        self._context.feedback.notices.report(
            f"{self._title(events.kind[0])} captured.", theme.GOOD, _place(events)
        )
        self._context.feedback.sound("constructed")

    def _seized(self, events: Events) -> None:
        text = f"The enemy has captured your {self._title(events.kind[0])}!"
        self._context.feedback.notices.report(text, theme.BAD, _place(events), urgent=True)
        self._context.feedback.sound("alert")

    def _refunded(self, events: Events) -> None:
        """A blueprint whose ground proves to be taken would otherwise vanish without a word."""
        text = f"{self._title(events.kind[0])} removed, for a refund."
        self._context.feedback.notices.report(text, theme.TEXT, _place(events))

    def _trained(self, events: Events) -> None:
        self._context.feedback.sound("trained", 0.5)

    def _researched(self, events: Events) -> None:
        upgrade = self._context.rules.upgrades.get(events.text)
        title = upgrade.title if upgrade and upgrade.title else "Research"
        self._context.feedback.notices.report(f"{title} complete.", theme.GOOD, _place(events))
        self._context.feedback.sound("constructed")

    def _supply_blocked(self, events: Events) -> None:
        if self._should_warn("supply", _place(events), math.inf):
            self._context.feedback.notices.report(
                "Out of supply. Build more to keep training.", theme.WARNING, _place(events)
            )
            self._context.feedback.sound("refuse")

    def _should_warn(self, topic: str, at: Place, within: float) -> bool:
        tick = self._context.seen.tick
        self._warnings = [each for each in self._warnings if 0 <= tick - each[1] < QUIET_TICKS]
        if any(topic == earlier and math.dist(at, place) < within for earlier, _, place in self._warnings):
            return False
        self._warnings.append((topic, tick, at))
        return True

    def _title(self, kind: int) -> str:
        return self._context.rules.kind_at(kind).title


def _place(events: Events, row: int = 0) -> Place:
    return float(events.position[row, 0]), float(events.position[row, 1])
