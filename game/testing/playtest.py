"""`Playtest`: a match under a test's control, with or without the real game around it."""

import copy
import json
import math
import operator
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self

from game.content.campaigns.progress import DIFFICULTIES
from game.content.files.sources import STOCK_ASSETS, Folder, MemorySource
from game.content.levels.scenario import Overrides, open_scenario, read_scenario
from game.geometry.arrays import Size
from game.match.match import Match
from game.match.replay.replays import write_replay
from game.match.saving.saves import load_match, save_match
from game.match.seating import Bots, with_difficulties, with_styles
from game.sim.invariants import broken_invariant
from game.sim.seat import Seat
from game.sim.state.world import TICKS_PER_SECOND
from game.testing.handles import MatchHandle
from game.testing.orders import PlaytestOrders
from game.testing.queries import PlaytestQueries
from game.testing.session import SESSION
from game.testing.window_controls import PlaytestWindow
from game.testing.window_driver import WindowDriver


class Playtest(PlaytestOrders, PlaytestQueries, PlaytestWindow):
    """A match under a test's control. Give one of `level`, `rows` or `size`. Time passes only on request.

    `rules` changes kinds for this test alone, such as `{"tank": {"speed": 9}}`. `bots` gives seats to
    `Bot`s or to difficulties, or to nobody with None. `quality` names the window's graphics preset.
    `styles` fixes the computer's, by seat.
    `factions` says what starts at each seat's start place, such as `{1: "brood"}`. `variables` and
    `difficulty` start a mission as a campaign would.
    """

    def __init__(
        self,
        level: str | Path | None = None,
        *,
        rows: Sequence[str] | str | None = None,
        size: Size | None = None,
        seed: int = 0,
        fog: bool | None = None,
        window: Size | None = None,
        assets: str | Path | None = None,
        rules: Mapping[str, dict[str, Any]] | None = None,
        bots: Bots | None = None,
        quality: str = "software",
        factions: Mapping[int, str] | None = None,
        variables: Mapping[str, float] | None = None,
        difficulty: Literal["easy", "normal", "hard"] = "normal",
        styles: Mapping[int, str] | None = None,
    ) -> None:
        if sum(each is not None for each in (level, rows, size)) != 1:
            raise ValueError("Give exactly one of `level`, `rows` and `size`, as in Playtest(size=(32, 32)).")
        for name, by_seat in {"bots": bots, "factions": factions, "styles": styles}.items():
            if not isinstance(by_seat, Mapping | None):
                raise TypeError(f"Give `{name}` by player number, as in {name}={{2: {by_seat!r}}}.")
        if isinstance(size, int):
            raise TypeError(f"Give the cells east and north, as in size=({size}, {size}).")
        if difficulty not in DIFFICULTIES:
            raise ValueError('A mission is "easy", "normal" or "hard". For a computer player, give `bots`.')
        folder = Path(assets or STOCK_ASSETS)
        overrides = Overrides(
            fog=fog,
            kinds=dict(rules or {}),
            factions=dict(factions or {}),
            variables=dict(variables or {}),
            difficulty=difficulty,
        )
        if level is not None:
            scenario = open_scenario(level, folder, overrides)
        else:
            scenario = read_scenario(
                "Playtest", MemorySource({"Playtest": _blank_level(rows, size)}), Folder(folder), overrides
            )
        scenario = with_styles(scenario, styles or {})
        match = Match.start(with_difficulties(scenario, bots or {}), operator.index(seed), bots)
        self._open(MatchHandle(match), folder, window, quality)

    @classmethod
    def load(
        cls,
        path: str | Path,
        window: Size | None = None,
        *,
        assets: str | Path | None = None,
        bots: Bots | None = None,
        quality: str = "software",
    ) -> Self:
        """A saved game. A bot in `bots` gets the memory that was saved for its seat."""
        game = cls.__new__(cls)
        game._open(MatchHandle(load_match(Path(path), bots)), Path(assets or STOCK_ASSETS), window, quality)
        return game

    @classmethod
    def title_menu(cls, window: Size, *, assets: str | Path | None = None, quality: str = "software") -> Self:
        """The game as it opens. Once a match is started from the menus, this follows it."""
        from game.testing.window import Window

        game = cls(size=(1, 1), assets=assets)
        game._open_driver = WindowDriver(Window.at_title(window, game._assets, quality), game._handle)
        return game

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the window. The match can still be asked about."""
        if self._open_driver:
            self.window.shell.close()
            self._open_driver = None

    def save(self, path: str | Path) -> None:
        save_match(self.match, Path(path))

    def save_replay(self, path: str | Path) -> None:
        write_replay(self.match, Path(path))

    def seat(self, player: int) -> Seat:
        """What a bot would hold: it observes under fog, and gives only that player's commands."""
        return self.match.seat(self._handle.player(player))

    def clone(self) -> Self:
        """An independent copy that goes on bit for bit. It has no window and no `always` checks."""
        twin = type(self).__new__(type(self))
        twin._open(self._handle.copy(), self._assets)
        # Whatever a bot holds of this game, its copy holds of the other; what never changes is shared.
        scenario = self.world.scenario
        counterparts: dict[int, Any] = {
            id(each): each for each in (scenario, scenario.rules, scenario.terrain, self.world.stats)
        }
        counterparts |= {id(self): twin, id(self._handle): twin._handle}
        counterparts |= {id(self.match): twin.match, id(self.world): twin.world}
        twin.match.bots = copy.deepcopy(self.match.bots, counterparts)
        return twin

    # Time, and what must hold as it passes.

    def always(self, condition: Callable[[], object], description: str = "") -> None:
        """From now on, fail on the first tick after which `condition` is false."""
        code = getattr(condition, "__code__", None)
        name = description or (
            f"the condition at {code.co_filename}:{code.co_firstlineno}" if code else "a condition"
        )
        self._add_check(lambda: None if condition() else f"This stopped being true: {name}.")

    def check_invariants(self) -> None:
        """From now on, check the game's own invariants after every tick: no NaN, nobody in rock..."""
        self._add_check(lambda: broken_invariant(self.world))

    def step(self, ticks: int = 1) -> None:
        __tracebackhide__ = True
        if operator.index(ticks) < 0:
            raise ValueError(f"Time can't go back: give 0 or more ticks, not {ticks}.")
        window = self._open_driver.window if self._open_driver else None
        for _ in range(ticks):
            self.match.step()
            if window:
                window.after_tick()
            if SESSION.watcher:
                SESSION.watcher.show_tick(self.match, window, self._assets)
            for check in self._checks:
                self._verify(check)

    def run(self, seconds: float) -> None:
        __tracebackhide__ = True
        self.step(_ticks(seconds))

    def run_until(self, condition: Callable[[], object], within: float) -> float:
        """Returns the seconds that it took."""
        __tracebackhide__ = True
        if not callable(condition):
            raise TypeError(
                "The condition must be a function, as in run_until(lambda: tank.idle, within=10)."
            )
        limit, ticks = _ticks(within), 0
        while not condition():
            if ticks == limit:
                raise AssertionError(f"The condition was still false after {within:g} s.\n{self.summary()}")
            self.step()
            ticks += 1
        return ticks / TICKS_PER_SECOND

    def _open(
        self, handle: MatchHandle, assets: Path, window: Size | None = None, quality: str = "software"
    ) -> None:
        self._handle, self._assets, self._checks = handle, assets, list[Callable[[], str | None]]()
        if window is not None:
            from game.testing.window import Window

            self._open_driver = WindowDriver(
                Window.playing(handle.match, window, assets, quality=quality), self._handle
            )
        if SESSION.reporters is not None:
            SESSION.reporters.append(self._report_failure)

    def _report_failure(self, folder: Path) -> str:
        from game.testing.failure_report import write_failure_report

        return write_failure_report(self._handle, self._open_driver, folder)

    def _add_check(self, check: Callable[[], str | None]) -> None:
        __tracebackhide__ = True
        self._checks.append(check)
        self._verify(check)

    def _verify(self, check: Callable[[], str | None]) -> None:
        __tracebackhide__ = True
        if fault := check():
            raise AssertionError(f"{fault}\n{self.summary()}")


def _blank_level(rows: Sequence[str] | str | None, size: Size | None) -> bytes:
    if rows is None:
        ground = f"size = {[int(side) for side in size or ()]}"
    else:
        ground = "rows = " + json.dumps(
            rows if isinstance(rows, str) else "\n".join(rows), ensure_ascii=False
        )
    return f"format = 1\n[terrain]\n{ground}\n".encode()


def _ticks(seconds: float) -> int:
    if not 0 <= seconds < math.inf:
        raise ValueError(f"Give a finite number of seconds, 0 or more, not {seconds}.")
    return round(seconds * TICKS_PER_SECOND)
