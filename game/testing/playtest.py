"""`Playtest`: a match under a test's control, with or without the real game around it."""

import json
import math
import operator
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from game.ai.bot import Bot
from game.content.files.sources import STOCK_ASSETS, Folder, MemorySource
from game.content.levels.scenario import Overrides, open_scenario, read_scenario
from game.geometry.arrays import Size
from game.match.match import Match
from game.match.replay.replays import write_replay
from game.match.saving.saves import load_match, save_match
from game.sim.invariants import broken_invariant
from game.sim.state.world import TICKS_PER_SECOND
from game.testing.hands import Hands
from game.testing.session import SESSION

Bots = Mapping[int, Bot | None]


class Playtest(Hands):
    """Give one of `level`, `rows` or `size`. Time passes only when the test says so.

    `rules` changes kinds for this test alone, such as `{"tank": {"speed": 9}}`. `bots` seats Python players
    by number; None takes the computer out of a seat. `quality` names the window's graphics preset.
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
    ) -> None:
        if sum(each is not None for each in (level, rows, size)) != 1:
            raise ValueError("Give exactly one of `level`, `rows` and `size`, as in Playtest(size=(32, 32)).")
        folder, overrides = Path(assets or STOCK_ASSETS), Overrides(fog=fog, kinds=dict(rules or {}))
        if level is not None:
            scenario = open_scenario(level, folder, overrides)
        else:
            scenario = read_scenario(
                "Playtest", MemorySource({"Playtest": _blank_level(rows, size)}), Folder(folder), overrides
            )
        self._open(Match.start(scenario, operator.index(seed)), window, folder, bots or {}, quality)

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
        game, bots = cls.__new__(cls), bots or {}
        match = load_match(Path(path), {player: bot for player, bot in bots.items() if isinstance(bot, Bot)})
        game._open(match, window, Path(assets or STOCK_ASSETS), bots, quality)
        return game

    @classmethod
    def title_menu(cls, window: Size, *, assets: str | Path | None = None, quality: str = "software") -> Self:
        """The game as it opens. Once a match is started from the menus, this follows it."""
        from game.testing.window import Window

        game = cls(size=(1, 1), assets=assets)
        game._window = Window.at_title(window, game._assets, quality)
        return game

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the window. The match can still be asked about."""
        if self._window:
            self._window.shell.close()
            self._window = None

    def save(self, path: str | Path) -> None:
        save_match(self.match, Path(path))

    def save_replay(self, path: str | Path) -> None:
        write_replay(self.match, Path(path))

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
        for _ in range(ticks):
            self.match.step()
            if self._window:
                self._window.after_tick()
            if SESSION.watcher:
                SESSION.watcher.show_tick(self.match, self._window, self._assets)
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

    def _open(self, match: Match, window: Size | None, assets: Path, bots: Bots, quality: str) -> None:
        self._follow(match)
        self._assets, self._checks = assets, list[Callable[[], str | None]]()
        for player, bot in bots.items():
            match.bots.pop(self._player(player), None)
            if isinstance(bot, Bot):
                match.bots[player] = bot
            elif bot is not None:
                raise TypeError(f"{bot!r} is not a bot. Give an instance of a subclass of `Bot`.")
        if window is not None:
            from game.testing.window import Window

            self._window = Window.playing(match, window, assets, quality=quality)
        if SESSION.games is not None:
            SESSION.games.append(self)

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
