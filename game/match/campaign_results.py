"""Stores how a campaign's mission went."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from game.content.campaigns.campaign import campaign_names, campaign_path, read_campaign
from game.content.campaigns.progress import Ending, MissionResult, Veteran
from game.content.campaigns.progress_file import ProgressFile
from game.content.files.documents import fold_name
from game.content.levels.scenario import Scenario
from game.content.problems import ContentError
from game.match.match import Match
from game.sim.missions.messages import variables_of
from game.sim.missions.objectives import objectives_of
from game.sim.state.world import TICKS_PER_SECOND


def level_key(scenario: Scenario) -> str:
    return fold_name(Path(scenario.file_name).stem)


def result_of(match: Match) -> MissionResult:
    world, player = match.world, match.human
    entities, overrides = world.entities, world.scenario.overrides
    ranked = np.flatnonzero(
        (entities.player == player) & (entities.rank > 0) & world.stats.mobile[entities.kind]
    )
    ending = Ending(
        variables=variables_of(world),
        joined=[Veteran(kind=each.kind, rank=each.rank) for each in overrides.veterans],
        survivors=[
            Veteran(kind=world.rules.names[entities.kind[it]], rank=int(entities.rank[it])) for it in ranked
        ],
    )
    return MissionResult(
        level=level_key(world.scenario),
        difficulty=overrides.difficulty,
        won=bool(world.players.won[player]),
        seconds=world.tick / TICKS_PER_SECOND,
        objectives=[each.name for each in objectives_of(world, player) if each.status == "done"],
        ending=ending,
    )


class ResultKeeper:
    """Adds a match's result to the player's progress, if it is a campaign's."""

    def __init__(self, match: Match, user_folder: Path, assets: Path) -> None:
        scenario, self._match = match.world.scenario, match
        name = scenario.overrides.campaign or _challenge_of(level_key(scenario), assets)
        self._file = ProgressFile(user_folder, name) if name and match.human and not match.id.trial else None
        # The save of an old win, looked at again, must not take the place of a later one.
        self._latest = not match.world.players.won[match.human]
        self._best: float | None = None
        self._stored_win = False
        if self._file:
            self._best = (
                self._file.read()[0].record(level_key(scenario)).scores.get(scenario.overrides.difficulty)
            )

    def store(self) -> None:
        """A win as it stood when this was first called, and the score so far. Raises `ContentError`."""
        if self._file is None or self._stored_win:
            return
        result = result_of(self._match)
        if result.won or result.score is not None:
            self._file.change(lambda progress: progress.plus(result, self._latest))
        self._stored_win = result.won

    def score_text(self) -> str:
        if self._file is None or (score := result_of(self._match).score) is None:
            return ""
        beaten = self._best is None or score > self._best
        return f"Score {score:,.0f}, " + (
            "your best yet" if beaten else f"against your best of {self._best:,.0f}"
        )


def _challenge_of(level: str, assets: Path) -> str | None:
    """A challenge's score counts however it was started."""
    for name in campaign_names(assets):
        with suppress(ContentError):  # The campaign's menu says what is wrong with it.
            if any(each.level == level for each in read_campaign(campaign_path(name, assets))[0].challenges):
                return name
    return None
