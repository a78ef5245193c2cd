"""The members that both environments add to their libraries' interfaces."""

from pathlib import Path

from game.content.levels.scenario import Scenario
from game.env.engine import Engine
from game.sim.seat import Seat


class MatchAccess:
    _engine: Engine

    @property
    def scenario(self) -> Scenario:
        return self._engine.scenario

    @property
    def verbs(self) -> list[str]:
        """The names of an action's verbs, by number."""
        return [verb.name for verb in self._engine.layout.verbs]

    @property
    def map_cell(self) -> int:
        """The metres across one square of the "map"."""
        return self._engine.layout.map_cell

    def seat(self, player: int) -> Seat:
        """In this episode: for the whole `Observation`, or to give a command directly."""
        if player not in self._engine.players:
            raise ValueError(f"Player {player!r} is no agent's. The agents play {self._engine.players}.")
        return self._engine.episode.seat(player)

    def save_replay(self, path: str | Path) -> None:
        """Of this episode so far, for `isofront replay`."""
        self._engine.episode.save_replay(Path(path))
