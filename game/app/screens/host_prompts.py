"""Over a hosted match, on the host's screen: what to do about those who are away, or ask to watch."""

from game.net.guest_connection import GuestConnection
from game.sim.observation import Observation
from game.ui.menus.members import absence_choice, member_row
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import VBox


class HostPrompts:
    def __init__(self, app: AppContext, connection: GuestConnection) -> None:
        self._app, self._connection = app, connection
        self._answered_for: set[str] = set()
        """Those who are away, and about whom the host has chosen."""

    def build(self, seen: Observation) -> Widget | None:
        connection, roster = self._connection, self._connection.session.roster
        if not (connection.server and roster) or seen.over:
            return None
        askers = (each for each in roster.members if not each.admitted)
        rows = [member_row(self._app, connection, each, 130, "asks to watch") for each in askers]
        away = [
            each.name
            for each in roster.members
            if each.seat is not None and not (each.present or seen.players.defeated[each.seat + 1])
        ]
        self._answered_for &= set(away)
        if set(away) - self._answered_for:
            rows += (
                Label(f"Away: {', '.join(away)}", 13, theme.WARNING),
                absence_choice(connection, roster.absence, lambda: self._answered_for.update(away)),
            )
        if not rows:
            return None
        return VBox(rows, padding=8, background=theme.PANEL, anchor=(0.5, 0.86), name="prompts")
