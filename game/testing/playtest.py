"""`Playtest`: all that a gameplay test may call, in the order of docs/testing.md. Its parts do the work.

`MatchHandle` holds the match, `Stepper` passes time, and `WindowDriver` has the window, if there is one.
`verbs.py` makes the commands, and `queries.py` answers the questions.
"""

import copy
import operator
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from game.content.campaigns.progress import DIFFICULTIES
from game.content.files.sources import STOCK_ASSETS
from game.content.levels.scenario import Overrides, open_scenario
from game.geometry.arrays import Array, Floats, Point, Size
from game.geometry.heightfield import ground_at
from game.match.match import Match
from game.match.replay.replays import write_replay
from game.match.saving.saves import load_match, save_match
from game.match.seating import Bots, with_difficulties, with_styles
from game.sim import commands
from game.sim.invariants import broken_invariant
from game.sim.seat import Seat
from game.sim.state.world import TICKS_PER_SECOND, World
from game.testing import queries
from game.testing.blank_level import blank_scenario
from game.testing.entity import Entity, as_point
from game.testing.event_log import Event
from game.testing.handles import MatchHandle, Units
from game.testing.pictures import compare
from game.testing.session import SESSION
from game.testing.stepper import Stepper, whole_ticks
from game.testing.verbs import commands_by_verb, create, give
from game.testing.window_driver import Pick, WindowDriver

if TYPE_CHECKING:  # These load GL, which a test without a window never touches.
    from game.testing.window import Window
    from game.view.camera import Camera


class Playtest:
    """A match under a test's control. Give one of `level`, `rows` or `size`. Time passes only on request.

    `rules` changes kinds for this test alone, such as `{"tank": {"speed": 9}}`. `bots` gives seats to
    `Bot`s or to difficulties, or to nobody with None. `quality` names the window's graphics preset.
    `styles` fixes the computer's style in a seat, and `factions` what starts at a seat's start place, such as
    `{1: "brood"}`. `variables` and `difficulty` start a mission as a campaign would.

    An order that the rules forbid raises `Refused`. Input to the window follows a fresh frame.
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
            scenario = blank_scenario(rows, size, folder, overrides)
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
        game._driver.open_window = Window.at_title(window, game._assets, quality)
        return game

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the window. The match can still be asked about."""
        self._driver.close()

    # Set-up and orders.

    def spawn(self, kind: str, at: Point, player: int | None = None, *, facing: float = 0) -> Entity:
        """There at once, finished and free. It is player 1's, unless the kind is neutral."""
        return self.spawn_many(kind, [at], player, facing=facing)[0]

    def spawn_many(
        self, kind: str, points: Iterable[Point], player: int | None = None, *, facing: float = 0
    ) -> list[Entity]:
        kind, points = self._handle.kind(kind), list(points)
        if player is None:
            player = 0 if self.world.rules.kinds[kind].neutral else 1
        return create(self._handle, commands.Spawn, player, kind, points, float(facing)) if points else []

    def remove(self, entity: Units) -> None:
        give(self._handle, commands.Remove, entity)

    def set_credits(self, player: int, amount: float) -> None:
        give(self._handle, commands.SetCredits, player, float(amount))

    def set_health(self, entity: Entity, health: float) -> None:
        give(self._handle, commands.SetHealth, entity, float(health))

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
        return create(self._handle, commands.Build, units, kind, at, queue)[-1]

    def train(self, building: Entity, kind: str) -> None:
        """Queue a unit or an upgrade."""
        give(self._handle, commands.Train, building, kind)

    def cancel(self, building: Entity, index: int = -1) -> None:
        """Refund an unfinished building, or else an item in its queue."""
        give(self._handle, commands.Cancel, building, int(index))

    def sell(self, building: Entity) -> None:
        give(self._handle, commands.Sell, building)

    def rally(self, buildings: Units, at: Point | Entity, queue: bool = False) -> None:
        """What they make follows `at`, if that is a friendly unit."""
        target = {"target": at} if isinstance(at, Entity) else {}
        give(self._handle, commands.SetRally, buildings, at, queue=queue, **target)

    def use(
        self,
        units: Units,
        ability: str,
        target: Point | Entity | None = None,
        queue: bool = False,
        *,
        at: Point | None = None,
    ) -> None:
        """`target` is an entity or a point; `at` is a point. Each of the units that is ready uses it."""
        aim = {"target": target} if isinstance(target, Entity) else {"at": at if target is None else target}
        give(self._handle, commands.Use, units, ability, queue=queue, **aim)

    def board(self, units: Units, transport: Entity, queue: bool = False) -> None:
        give(self._handle, commands.Board, units, transport, queue)

    def unload(self, transport: Units, at: Point | Entity | None = None, queue: bool = False) -> None:
        give(self._handle, commands.Unload, transport, at, queue)

    def attack_ground(self, units: Units, to: Point | Entity, queue: bool = False) -> None:
        give(self._handle, commands.AttackGround, units, to, queue)

    def set_autocast(self, units: Units, ability: str, on: bool) -> None:
        give(self._handle, commands.SetAutocast, units, ability, on)

    def set_repeat(self, buildings: Units, on: bool) -> None:
        give(self._handle, commands.SetRepeat, buildings, on)

    def surrender(self, player: int) -> None:
        give(self._handle, commands.Surrender, player)

    def __getattr__(self, verb: str) -> Callable[..., None]:
        """Gives a command that has no method here, by its verb."""
        if command := commands_by_verb().get(verb):
            return partial(give, self._handle, command)
        return super().__getattribute__(verb)  # type: ignore[no-any-return]

    # Time, and what must hold as it passes.

    def step(self, ticks: int = 1) -> None:
        __tracebackhide__ = True
        self._stepper.step(ticks)

    def run(self, seconds: float) -> None:
        __tracebackhide__ = True
        self._stepper.step(whole_ticks(seconds))

    def run_until(self, condition: Callable[[], object], within: float) -> float:
        """Returns the seconds that it took."""
        __tracebackhide__ = True
        return self._stepper.run_until(condition, within)

    def always(self, condition: Callable[[], object], description: str = "") -> None:
        """From now on, fail on the first tick after which `condition` is false."""
        __tracebackhide__ = True
        self._stepper.add_condition(condition, description)

    def check_invariants(self) -> None:
        """From now on, check the game's own invariants after every tick: no NaN, nobody in rock..."""
        __tracebackhide__ = True
        self._stepper.add_check(lambda: broken_invariant(self.world))

    # Saves and copies.

    def save(self, path: str | Path) -> None:
        save_match(self.match, Path(path))

    def save_replay(self, path: str | Path) -> None:
        write_replay(self.match, Path(path))

    def checkpoint(self) -> None:
        """Give the command that saving gives, and write no file."""
        give(self._handle, commands.Checkpoint)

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

    # Questions. None changes anything.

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
        return queries.winner(self.world)

    def entities(
        self, kind: str | None = None, player: int | None = None, name: str | None = None
    ) -> list[Entity]:
        """The living ones, oldest first. `kind` takes in the kinds that are based on it.

        `name` is one that the level gives to entities, or to a group that a trigger spawns.
        """
        return queries.find_entities(self._handle, kind, player, name)

    def entity(self, id_or_name: int | str) -> Entity:
        """Of several with one name, the oldest."""
        return queries.find_entity(self._handle, id_or_name)

    def positions(self, entities: Units) -> Floats:
        """(n, 3)."""
        return queries.positions(self._handle, entities)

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
        return queries.in_sight(self._handle, player, entity_or_point)

    def objectives(self, player: int = 1) -> dict[str, str]:
        """Each one's text, and "open", "done" or "failed"."""
        return {each.text: each.status for each in self.match.observe(self._handle.player(player)).objectives}

    def variable(self, name: str) -> float:
        """One of the level's: True or False, a whole number where it is one, or else a float."""
        return queries.variable(self.world, name)

    def events(self, what: str | None = None, since: int = 0) -> list[Event]:
        """What happened on the ticks after `since`, in order. A command's events fall on the next tick."""
        return self._handle.event_log.since(since, what)

    def state_hash(self) -> str:
        return self.world.state_hash()

    def summary(self) -> str:
        """What the players' entities are doing. Those that the test has given orders come first."""
        return queries.summary(self._handle)

    def seat(self, player: int) -> Seat:
        """What a bot would hold: it observes under fog, and gives only that player's commands."""
        return self.match.seat(self._handle.player(player))

    # With a window.

    @property
    def window(self) -> "Window":
        return self._driver.window

    @property
    def camera(self) -> "Camera":
        return self.window.match_view.camera

    @property
    def selection(self) -> list[Entity]:
        return self._handle.living(self.window.match_view.selection)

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
        return self._driver.label_of(entity)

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
        self._driver.resize((width, height))

    def wait(self, seconds: float) -> None:
        """Let real time pass in the window's own loop, where pausing and game speed apply."""
        self._driver.wait(seconds)

    def _open(
        self, handle: MatchHandle, assets: Path, window: Size | None = None, quality: str = "software"
    ) -> None:
        self._handle, self._assets, self._driver = handle, assets, WindowDriver(handle)
        self._stepper = Stepper(handle, self._driver, assets)
        if window is not None:
            from game.testing.window import Window

            self._driver.open_window = Window.playing(handle.match, window, assets, quality=quality)
        if SESSION.reporters is not None:
            SESSION.reporters.append(self._report_failure)

    def _report_failure(self, folder: Path) -> str:
        from game.testing.failure_report import write_failure_report

        return write_failure_report(self._handle, self._driver, folder)
