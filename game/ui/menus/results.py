"""The end screen: who won, and how each army and income grew."""

import numpy as np

from game.match.match import Match
from game.render.canvas import Colour
from game.sim.observation import EVERYONE
from game.sim.state.world import TICKS_PER_SECOND, World
from game.ui.formatting import clock_text, player_name
from game.ui.menus.menu import BACKDROP, PAGE, Fill, Menu, line
from game.ui.menus.pause import Entries
from game.ui.menus.plot import Plot
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, Overlay, VBox
from game.ui.widgets.text import plain
from game.view.palette import team_colour

INCOME_TICKS = 45 * TICKS_PER_SECOND
"""Loads arrive in bursts, so income is averaged over this long."""


def verdict(world: World, player: int) -> tuple[str, Colour] | None:
    """None while the match goes on for that player."""
    players = world.players
    if players.won[player]:
        return "Victory", theme.ACCENT
    if not (world.clock.over[0] or players.defeated[player]):
        return None
    if player == EVERYONE and players.won.any():
        return f"{player_name(world.scenario.level, int(players.won.argmax()))} wins", theme.TEXT
    drawn = world.clock.over[0] and not players.won.any() and players.defeated[1:].all()
    return ("Draw", theme.TEXT) if drawn or player == EVERYONE else ("Defeat", theme.BAD)


class Standing:
    """A match's figures as they are now. It plays on after its verdict, but its results stay the same."""

    def __init__(self, match: Match) -> None:
        self.world = World(match.world.scenario)
        self.world.restore(match.world.arrays())
        self.history = match.history.take(np.flatnonzero(match.history.tick < match.world.tick))
        self.history.sample(match.world)


class ResultsMenu(Menu):
    def __init__(
        self, app: AppContext, standing: Standing, player: int, exits: Entries, note: str = ""
    ) -> None:
        super().__init__(app)
        self._world, self._history = standing.world, standing.history
        self._player, self._exits = player, exits
        self._note = f"  ·  {note}" if note else ""

    def build_widgets(self) -> Widget:
        world, history = self._world, self._history
        text, colour = verdict(world, self._player) or ("", theme.TEXT)
        players, ticks = range(1, len(world.players)), history.tick.astype(float)
        earlier = np.maximum(ticks - INCOME_TICKS, ticks[0])
        minutes = np.maximum(ticks - earlier, 1) / (60 * TICKS_PER_SECOND)
        income = {
            each: (history.earned[:, each] - np.interp(earlier, ticks, history.earned[:, each])) / minutes
            for each in players
        }
        army = {each: history.army[:, each] for each in players}
        colours = {each: team_colour(world.scenario.level.players, each) for each in players}
        plot_height = min(250, 390 - 25 * len(players))
        curves = [("army_plot", "Army, in credits", army)]
        if history.earned.any():
            curves.append(("income_plot", "Income, in credits a minute", income))
        plots = [
            Plot(title, ticks, values, colours, name=name, width=490, height=plot_height, grow=True)
            for name, title, values in curves
        ]
        exits = [self.button(name, *entry, primary=name == "leave") for name, entry in self._exits.items()]
        level = plain(world.scenario.level.name, 60)
        parts = [
            Label(text.upper(), 42, colour, bold=True, align="centre", name="verdict", height=44),
            Label(
                f"{level}  ·  {clock_text(world.tick)}{self._note}",
                15,
                theme.MUTED,
                align="centre",
                name="summary",
            ),
            VBox(
                [
                    _row(
                        Widget(width=5),
                        ["", "Played by", "Mined", "Largest army", "Kills", "Losses", ""],
                        theme.MUTED,
                    ),
                    *map(self._player_row, players),
                ],
                gap=3,
            ),
            HBox(plots, gap=14),
            HBox([self.button("back", "View the map", self.back), Widget(grow=True), *exits], gap=10),
        ]
        return Overlay([Fill(BACKDROP, grow=True), VBox(parts, padding=24, background=PAGE, gap=12)])

    def _player_row(self, player: int) -> Widget:
        seat, players = self._world.scenario.level.players[player - 1], self._world.players
        unplayed = "The mission" if self._world.scenario.level.triggers else "Nobody"
        control = {"human": "Person", "none": unplayed}.get(seat.control, f"Computer, {seat.control}")
        cells = [
            player_name(self._world.scenario.level, player) + (f"  (team {seat.team})" if seat.team else ""),
            "You" if player == self._player else control,
            f"{players.earned[player]:,.0f}",
            f"{self._history.army[:, player].max():,.0f}",
            f"{players.kills[player]:,}",
            f"{players.losses[player]:,}",
            "Won" if players.won[player] else "Defeated" if players.defeated[player] else "",
        ]
        return _row(Fill(team_colour(self._world.scenario.level.players, player), width=5), cells, theme.TEXT)


def _row(swatch: Widget, cells: list[str], colour: Colour) -> Widget:
    name, control, *figures = cells
    return HBox(
        [
            swatch,
            line(name, 289, colour=colour, bold=True),
            Label(control, 14, colour, width=150),
            *(Label(each, 14, colour, align="right", width=96) for each in figures),
        ],
        gap=10,
        height=22,
    )
