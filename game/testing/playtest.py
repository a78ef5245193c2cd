"""`Playtest`: a match under a test's control, with or without the real game around it."""

import json
import math
import operator
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from game.ai.bot import Bot
from game.content.files.sources import STOCK_ASSETS, Folder, MemorySource
from game.content.levels.scenario import Overrides, open_scenario, read_scenario
from game.geometry.arrays import Array, Floats, Point, Size
from game.geometry.heightfield import ground_at, on_ground
from game.match.match import Match
from game.match.replay.replays import write_replay
from game.match.saving.saves import load_match, save_match
from game.sim import commands
from game.sim.invariants import broken_invariant
from game.sim.state.world import TICKS_PER_SECOND, World
from game.testing.entity import Entity, as_point
from game.testing.event_log import Event
from game.testing.handles import MatchHandle, Units
from game.testing.pictures import compare
from game.testing.queries import find_entities, find_entity, in_sight, summary, winner
from game.testing.session import SESSION
from game.testing.verbs import commands_by_verb, give
from game.testing.window_driver import Pick, WindowDriver

if TYPE_CHECKING:  # These load GL, which a test without a window never touches.
    from game.testing.window import Window
    from game.view.camera import Camera

Bots = Mapping[int, Bot | None]


class Playtest:
    """A match under a test's control. Give one of `level`, `rows` or `size`. Time passes only on request.

    `rules` changes kinds for this test alone, such as `{"tank": {"speed": 9}}`. `bots` seats Python players
    by number; None takes the computer out of a seat. `quality` names the window's graphics preset.

    A command that has no method here is given by its verb all the same: see `verbs.py`.
    """

    _open_driver: WindowDriver | None = None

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

    # Set-up and orders. Each is a logged command, and one that the rules forbid raises `Refused`.

    def __getattr__(self, verb: str) -> Callable[..., None]:
        if command := commands_by_verb().get(verb):
            return partial(give, self._handle, command)
        return super().__getattribute__(verb)  # type: ignore[no-any-return]

    def spawn(self, kind: str, at: Point, player: int | None = None, *, facing: float = 0) -> Entity:
        """There at once, finished and free. It is player 1's, unless the kind is neutral."""
        return self.spawn_many(kind, [at], player, facing=facing)[0]

    def spawn_many(
        self, kind: str, points: Iterable[Point], player: int | None = None, *, facing: float = 0
    ) -> list[Entity]:
        kind, before = self._handle.kind(kind), len(self.world.entities)
        if player is None:
            player = 0 if self.world.rules.kinds[kind].neutral else 1
        if points := list(points):
            give(self._handle, commands.Spawn, player, kind, points, float(facing))
        return self._handle.entities_at(np.arange(before, len(self.world.entities)))

    def remove(self, entity: Units) -> None:
        give(self._handle, commands.Remove, entity)

    def set_credits(self, player: int, amount: float) -> None:
        give(self._handle, commands.SetCredits, player, float(amount))

    def set_health(self, entity: Entity, health: float) -> None:
        give(self._handle, commands.SetHealth, entity, float(health))

    def checkpoint(self) -> None:
        """Give the command that saving gives, and write no file."""
        give(self._handle, commands.Checkpoint)

    def move(self, units: Units, to: Point, queue: bool = False, *, line: Iterable[Point] = ()) -> None:
        """`line` spreads them along it, as a right drag does."""
        give(self._handle, commands.Move, units, to, queue, line)

    def attack_move(
        self, units: Units, to: Point, queue: bool = False, *, line: Iterable[Point] = ()
    ) -> None:
        give(self._handle, commands.AttackMove, units, to, queue, line)

    def patrol(self, units: Units, to: Point, queue: bool = False, *, line: Iterable[Point] = ()) -> None:
        give(self._handle, commands.Patrol, units, to, queue, line)

    def attack(self, units: Units, target: Entity, queue: bool = False) -> None:
        give(self._handle, commands.Attack, units, target, queue)

    def guard(self, units: Units, target: Entity, queue: bool = False) -> None:
        give(self._handle, commands.Guard, units, target, queue)

    def gather(self, units: Units, target: Entity, queue: bool = False) -> None:
        give(self._handle, commands.Gather, units, target, queue)

    def repair(self, units: Units, target: Entity, queue: bool = False) -> None:
        give(self._handle, commands.Repair, units, target, queue)

    def stop(self, units: Units) -> None:
        give(self._handle, commands.Stop, units)

    def hold(self, units: Units) -> None:
        give(self._handle, commands.Hold, units)

    def set_stance(self, units: Units, stance: str) -> None:
        give(self._handle, commands.SetStance, units, stance)

    def build(self, units: Units, kind: str, at: Point, queue: bool = False) -> Entity:
        """Returns the building site."""
        give(self._handle, commands.Build, units, kind, at, queue)
        return self._handle.entities_at(np.array([len(self.world.entities) - 1]))[0]

    def train(self, building: Entity, kind: str) -> None:
        """Queue a unit or an upgrade."""
        give(self._handle, commands.Train, building, kind)

    def cancel(self, building: Entity, index: int = -1) -> None:
        """Refund an unfinished building, or else an item in its queue."""
        give(self._handle, commands.Cancel, building, int(index))

    def sell(self, building: Entity) -> None:
        give(self._handle, commands.Sell, building)

    def rally(self, buildings: Units, at: Point | Entity) -> None:
        give(self._handle, commands.SetRally, buildings, at)

    def surrender(self, player: int) -> None:
        give(self._handle, commands.Surrender, player)

    # Questions. None of them changes anything.

    @property
    def match(self) -> Match:
        return self._handle.match

    @property
    def world(self) -> World:
        """The simulation's own arrays. Changing them would break the replay."""
        return self.match.world

    @property
    def tick(self) -> int:
        return self.world.tick

    @property
    def seconds(self) -> float:
        return self.tick / TICKS_PER_SECOND

    @property
    def over(self) -> bool:
        return bool(self.world.clock.over[0])

    @property
    def winner(self) -> int | None:
        """The first player of the winning side; None before the end, and when nobody has won."""
        return winner(self.world)

    def entities(self, kind: str | None = None, player: int | None = None) -> list[Entity]:
        """The living ones, oldest first. `kind` takes in the kinds that are based on it."""
        return find_entities(self._handle, kind, player)

    def entity(self, id_or_name: int | str) -> Entity:
        return find_entity(self._handle, id_or_name)

    def positions(self, entities: Units) -> Floats:
        """(n, 3)."""
        rows = self.world.entities.rows_of(self._handle.ids(entities))
        return on_ground(self.world.terrain.heights, self.world.entities.position[rows])

    def credits(self, player: int) -> float:
        return float(self.world.players.credits[self._handle.player(player)])

    def supply(self, player: int) -> tuple[int, int]:
        """What is used, and the cap."""
        observation = self.match.observe(self._handle.player(player))
        return observation.supply_used, observation.supply_cap

    def height_at(self, x: float, y: float) -> float:
        return ground_at(self.world.terrain.heights, *as_point((x, y)))[0]

    def sees(self, player: int, entity_or_point: Entity | Point) -> bool:
        """Whether it is in sight now. What is only remembered is not."""
        return in_sight(self._handle, player, entity_or_point)

    def objectives(self, player: int = 1) -> dict[str, str]:
        """Each one's text, and "open", "done" or "failed"."""
        return {each.text: each.status for each in self.match.observe(self._handle.player(player)).objectives}

    def events(self, what: str | None = None, since: int = 0) -> list[Event]:
        """What happened on the ticks after `since`, in order. A command's events fall on the next tick."""
        return self._handle.event_log.since(since, what)

    def state_hash(self) -> str:
        return self.world.state_hash()

    def summary(self) -> str:
        """What the players' entities are doing. Those that the test has given orders come first."""
        return summary(self._handle)

    # With a window. Every input first redraws the picture, as a player would have seen it.

    @property
    def window(self) -> "Window":
        return self._driver.window

    @property
    def camera(self) -> "Camera":
        return self.window.match_view.camera

    @property
    def selection(self) -> list[Entity]:
        return self._handle.entities_at(self.world.entities.living_rows(self.window.match_view.selection))

    @property
    def hud(self) -> bool:
        return self.window.match_view.hud_visible

    @hud.setter
    def hud(self, visible: bool) -> None:
        self.window.match_view.hud_visible = visible

    @property
    def cursor(self) -> Pick:
        """The game's own read under the pointer, in the latest frame."""
        return self._driver.as_pick(self.window.match_view.cursor)

    def frame(self) -> None:
        """Draw one frame to completion."""
        self._driver.frame()

    def screenshot(self, path: str | Path | None = None) -> Array:
        """(h, w, 3) uint8, top row first."""
        return self._driver.screenshot(path)

    def assert_picture(self, reference: str | Path, tolerance: float | None = None) -> None:
        """Fail if the window differs from a PNG file by more than graphics drivers do.

        With a `tolerance`, fail instead if more than that share of the pixels differ visibly.
        """
        __tracebackhide__ = True
        compare(self.screenshot(), Path(reference), tolerance, SESSION.update_pictures)

    def pick(self, x: float, y: float) -> Pick:
        """What the GPU's passes find at a pixel's centre. The HUD is ignored."""
        return self._driver.pick(x, y)

    def screen_of(self, entity_or_point: Entity | Point) -> tuple[float, float]:
        """The pixel position, even off screen. An entity's is on its body; (x, y) means the ground there."""
        return self._driver.screen_of(entity_or_point)

    def label_of(self, entity: Entity) -> tuple[float, float] | None:
        """Where its health bar or name is drawn; None when it has neither."""
        self.frame()
        return self.window.match_view.labels.get(self._handle.id(entity))

    def controls(self) -> list[str]:
        """The names of the HUD's or the menu's controls."""
        return self._driver.controls()

    def control(self, name: str) -> tuple[float, float]:
        """The centre of a control."""
        return self._driver.control(name)

    def click_control(self, name: str, button: str = "left", modifiers: Collection[str] = ()) -> None:
        self.click(*self.control(name), button, modifiers)

    def hover(self, x: float, y: float) -> None:
        self._driver.hover(x, y)

    def mouse_down(self, x: float, y: float, button: str = "left", modifiers: Collection[str] = ()) -> None:
        self._driver.mouse_down(x, y, button, modifiers)

    def mouse_up(self, x: float, y: float, button: str = "left", modifiers: Collection[str] = ()) -> None:
        self._driver.mouse_up(x, y, button, modifiers)

    def click(self, x: float, y: float, button: str = "left", modifiers: Collection[str] = ()) -> None:
        self._driver.click(x, y, button, modifiers)

    def double_click(self, x: float, y: float, modifiers: Collection[str] = ()) -> None:
        self._driver.double_click(x, y, modifiers)

    def drag(self, start: Point, end: Point, button: str = "left", modifiers: Collection[str] = ()) -> None:
        self._driver.drag(start, end, button, modifiers)

    def scroll(self, x: float, y: float, steps: float, sideways: float = 0) -> None:
        self._driver.scroll(x, y, steps, sideways)

    def key_down(self, key: str) -> None:
        self._driver.key_down(key)

    def key_up(self, key: str) -> None:
        self._driver.key_up(key)

    def press(self, key: str) -> None:
        """A key or a chord, such as "ctrl+1". The same one twice, with no time between, is a double tap."""
        self.key_down(key)
        self.key_up(key)

    def focus(self, focused: bool) -> None:
        self.window.focus(focused)

    def resize(self, width: int, height: int) -> None:
        self.window.resize((width, height))
        self.frame()

    def wait(self, seconds: float) -> None:
        """Let real time pass in the window's own loop, where pausing and game speed apply."""
        self._driver.wait(seconds)

    def _open(self, match: Match, window: Size | None, assets: Path, bots: Bots, quality: str) -> None:
        self._handle = MatchHandle(match)
        self._assets, self._checks = assets, list[Callable[[], str | None]]()
        for player, bot in bots.items():
            match.bots.pop(self._handle.player(player), None)
            if isinstance(bot, Bot):
                match.bots[player] = bot
            elif bot is not None:
                raise TypeError(f"{bot!r} is not a bot. Give an instance of a subclass of `Bot`.")
        if window is not None:
            from game.testing.window import Window

            self._open_driver = WindowDriver(
                Window.playing(match, window, assets, quality=quality), self._handle
            )
        if SESSION.reporters is not None:
            SESSION.reporters.append(self._report_failure)

    @property
    def _driver(self) -> WindowDriver:
        if self._open_driver is None:
            raise RuntimeError(
                "This needs an open window. Give the Playtest one, such as window=(1024, 600)."
            )
        return self._open_driver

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
