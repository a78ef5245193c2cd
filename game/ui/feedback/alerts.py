"""Turns the events of a tick into notices, and carries out those of missions."""

import math

import numpy as np

from game.sim.commands import Place
from game.sim.events import Events, Happening
from game.sim.state.world import TICKS_PER_SECOND
from game.ui.captions import player_name
from game.ui.cockpit import Cockpit
from game.ui.control_words import with_controls
from game.ui.widgets import theme

QUIET_TICKS = 15 * TICKS_PER_SECOND
"""How long the same warning is not repeated."""
SAME_FIGHT_METRES = 30


class Alerts:
    def __init__(self, cockpit: Cockpit) -> None:
        self._cockpit = cockpit
        self._warnings: list[tuple[str, int, Place]] = []
        self._reports = {
            Happening.DAMAGED: self._attacked,
            Happening.CONSTRUCTED: self._constructed,
            Happening.TRAINED: self._trained,
            Happening.RESEARCHED: self._researched,
            Happening.SUPPLY_BLOCKED: self._supply_blocked,
        }
        """For what happens to the player's own."""

    def after_tick(self) -> None:
        cockpit = self._cockpit
        for events in cockpit.seen.events:
            match events.what:
                case Happening.MESSAGE:
                    cockpit.notices.message(with_controls(events.text, cockpit.bindings))
                    cockpit.sound("message")
                case Happening.CAMERA_MOVED if cockpit.playing:
                    cockpit.camera_control.glide_to(events.position[0])
                case Happening.DEFEATED:
                    for player in sorted(set(events.player.tolist())):
                        name = player_name(cockpit.seen.scenario.level, player)
                        cockpit.notices.report(f"Defeated: {name}.", theme.WARNING)
                case what if what in self._reports and cockpit.seat.player:
                    if len(rows := np.flatnonzero(events.player == cockpit.seat.player)):
                        self._reports[what](events.take(rows))

    def _attacked(self, events: Events) -> None:
        cockpit, roles = self._cockpit, self._cockpit.roles
        # What can't fight back matters most.
        row = int(roles.rank[events.kind].argmax())
        kind = int(events.kind[row])
        text = "Your base is under attack!" if roles.building[kind] else f"{self._title(kind)} under attack!"
        at = _place(events, row)
        if self._is_news("base" if roles.building[kind] else "units", at, SAME_FIGHT_METRES):
            cockpit.notices.report(text, theme.BAD, at, urgent=True)
            cockpit.sound("alert")

    def _constructed(self, events: Events) -> None:
        if not self._cockpit.rules.kind_at(events.kind[0]).in_lines:
            self._cockpit.notices.report(
                f"{self._title(events.kind[0])} complete.", theme.GOOD, _place(events)
            )
            self._cockpit.sound("constructed")

    def _trained(self, events: Events) -> None:
        self._cockpit.sound("trained", 0.5)

    def _researched(self, events: Events) -> None:
        upgrade = self._cockpit.rules.upgrades.get(events.text)
        title = upgrade.title if upgrade and upgrade.title else "Research"
        self._cockpit.notices.report(f"{title} complete.", theme.GOOD, _place(events))
        self._cockpit.sound("constructed")

    def _supply_blocked(self, events: Events) -> None:
        if self._is_news("supply", _place(events), math.inf):
            self._cockpit.notices.report(
                "Out of supply. Build more to keep training.", theme.WARNING, _place(events)
            )
            self._cockpit.sound("refuse")

    def _is_news(self, topic: str, at: Place, within: float) -> bool:
        tick = self._cockpit.seen.tick
        self._warnings = [each for each in self._warnings if 0 <= tick - each[1] < QUIET_TICKS]
        if any(topic == earlier and math.dist(at, place) < within for earlier, _, place in self._warnings):
            return False
        self._warnings.append((topic, tick, at))
        return True

    def _title(self, kind: int) -> str:
        return self._cockpit.rules.kind_at(kind).title


def _place(events: Events, row: int = 0) -> Place:
    return float(events.position[row, 0]), float(events.position[row, 1])
