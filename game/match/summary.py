"""Sums up a tournament's results."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import Literal

from game.content.levels.scenario import Scenario
from game.match.tournament import Result


def _win_rates_by(results: Sequence[Result], trait: Literal["factions", "styles"]) -> dict[str, float]:
    won = defaultdict[str, list[bool]](list)
    for result in results:
        names: Mapping[int, str | None] = getattr(result, trait)
        present = set(filter(None, names.values()))
        for name in present if len(present) > 1 else ():
            won[name].append(any(names.get(player) == name for player in result.winners))
    return {name: fmean(won[name]) for name in sorted(won)}


@dataclass(frozen=True)
class Summary:
    """The win rates, match lengths and production of a tournament's results."""

    win_rates: dict[int, float]
    faction_win_rates: dict[str, float]
    """Of the matches that a faction played against another, the share that it won."""
    style_win_rates: dict[str, float]
    """The same for styles."""
    draw_rate: float
    """A mission that was lost is no draw, though nobody may have won it."""
    mission: dict[str, float]
    """The shares that were won, lost and unfinished; empty if the level is no mission."""
    seconds: dict[str, float]
    built: dict[str, dict[int, float]]
    """For all that a player could make, each one's mean a match."""

    @classmethod
    def of(cls, results: Sequence[Result], scenario: Scenario) -> "Summary":
        seats, rules = range(1, len(scenario.level.players) + 1), scenario.rules
        lengths = [result.seconds for result in results]
        listed = {name for result in results for counts in result.built.values() for name in counts}
        outcomes = ("won", "lost", "unfinished") if results[0].mission else ()
        return cls(
            win_rates={seat: fmean(seat in each.winners for each in results) for seat in seats},
            faction_win_rates=_win_rates_by(results, "factions"),
            style_win_rates=_win_rates_by(results, "styles"),
            draw_rate=fmean(each.winner is None and each.mission != "lost" for each in results),
            mission={outcome: fmean(each.mission == outcome for each in results) for outcome in outcomes},
            seconds={"shortest": min(lengths), "median": median(lengths), "longest": max(lengths)},
            built={
                name: {seat: fmean(each.built[seat].get(name, 0) for each in results) for seat in seats}
                for name in (*rules.names, *rules.upgrades)
                if name in listed
            },
        )
