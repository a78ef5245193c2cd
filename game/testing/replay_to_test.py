"""Turns a replay into a readable test. The match is played again meanwhile, so that the test passes."""

import os
import re
import textwrap
from collections import Counter
from collections.abc import Iterable
from enum import Enum
from inspect import Parameter
from pathlib import Path
from typing import Any

from game.content.files.file_names import exists
from game.content.files.sources import STOCK_ASSETS
from game.content.files.writing import write_atomically
from game.content.levels.scenario import open_scenario
from game.content.problems import ContentError, UserError
from game.content.rules.ruleset import SECTIONS
from game.match.match import Match
from game.match.replay.replays import Replay, read_replay
from game.match.saving.saves import write_save
from game.match.storage.recording import KEYFRAME_TICKS
from game.sim import commands
from game.sim.schema import EntityId, Location, Locations, Refused
from game.sim.state.world import TICKS_PER_SECOND, World
from game.testing.queries import winner
from game.testing.verbs import VerbParameter, parameters_of
from game.ui.formatting import clock_text

LINE_LENGTH = 110


def write_test(replay_path: Path, test_path: Path, assets: Path = STOCK_ASSETS) -> None:
    if exists(test_path):
        raise UserError(f"{test_path} exists already. Choose another name, or delete it first.")
    replay = read_replay(replay_path)
    match = Match.resume(replay.scenario, replay.keyframe(0))
    # The recording holds the computer's commands too.
    writer = _TestWriter(match.world, _opening(replay, match, test_path, assets), dict.fromkeys(match.bots))
    match.bots.clear()
    for tick, command in [*replay.log, (replay.last_tick, None)]:
        writer.wait_until(tick)
        while match.world.tick < tick:
            match.step()
        if command is not None and not writer.is_keyframe(command):
            lines = writer.lines_for(command)
            try:
                match.submit(command)
            except Refused:  # Only where another CPU or release has strayed from the recording.
                continue
            writer.keep(lines)
    name = _identifier(test_path.stem.removeprefix("test_"))
    write_atomically(test_path, writer.text(name).encode())


def _opening(replay: Replay, match: Match, test_path: Path, assets: Path) -> str:
    """The level by name, if the assets still have it as it was; otherwise a save beside the test."""
    recorded, name = replay.scenario, Path(replay.scenario.file_name).stem
    try:
        current = open_scenario(name, assets)
        same = current.level == recorded.level
        same &= current.folder.files.items() <= recorded.folder.files.items()
        same &= all(getattr(current.rules, each) == getattr(recorded.rules, each) for each in SECTIONS)
        if same and Match.start(current, replay.seed).world.state_hash() == match.world.state_hash():
            return f"Playtest({name!r}, seed={replay.seed}{_assets_argument(assets, test_path)}"
    except ContentError:
        pass
    save = test_path.with_suffix(".isosave")
    if exists(save):
        raise UserError(f"The test needs {save}, which exists already. Choose another name.")
    write_save(match, match.keyframe(), save)
    return 'Playtest.load(Path(__file__).with_suffix(".isosave")'


def _assets_argument(assets: Path, test_path: Path) -> str:
    """A relative path is written from the test's own folder, so that the two can be moved together."""
    folder, home = assets.resolve(), test_path.resolve().parent
    if folder == STOCK_ASSETS.resolve():
        return ""
    if assets.is_absolute() or folder.anchor != home.anchor:
        return f", assets={str(folder)!r}"
    return f", assets=Path(__file__).resolve().parent / {Path(os.path.relpath(folder, home)).as_posix()!r}"


class _TestWriter:
    """Collects the lines of the test, as the match is played again."""

    def __init__(self, world: World, opening: str, bots: dict[int, None]) -> None:
        self._world, self._opening = world, f"game = {opening}{f', bots={bots}' if bots else ''})"
        self._lines: list[str] = []
        self._named: set[str] = set()
        self._naming: list[str] = []
        self._last_keyframe = world.tick

    def is_keyframe(self, command: commands.Command) -> bool:
        """A match takes those checkpoints by itself."""
        tick = self._world.tick
        if (
            isinstance(command, commands.Checkpoint)
            and tick % KEYFRAME_TICKS == 0
            and tick > self._last_keyframe
        ):
            self._last_keyframe = tick
            return True
        return False

    def wait_until(self, tick: int) -> None:
        if ticks := tick - self._world.tick:
            self._lines += ["", f"game.run({ticks / TICKS_PER_SECOND})  # {clock_text(tick)}"]

    def lines_for(self, command: commands.Command) -> list[str]:
        """The call that gives `command`, after lines that name the entities in it."""
        self._naming = []
        if isinstance(command, commands.Spawn):
            player, facing = command.player, command.facing
            return [f"game.spawn_many({command.kind!r}, {list(command.points)}, {player=}, {facing=})"]
        arguments, by_keyword = [], False
        for place, parameter in enumerate(parameters_of(type(command))):  # type: ignore[arg-type]
            value = getattr(command, parameter.field)
            if parameter.annotation == EntityId and value and self._world.entities.rows_of([value])[0] < 0:
                # Under fog an order can name what is gone, for which a test has no handle.
                return [f"game.match.submit(COMMANDS[{type(command).__name__!r}](**{vars(command)}))"]
            by_keyword |= parameter.default is not Parameter.empty or parameter.annotation == Location
            if value != parameter.default:
                text = self._argument(
                    parameter, value, getattr(command, "player", None) if not place else None
                )
                arguments.append(f"{parameter.name}={text}" if by_keyword else text)
        method = "rally" if isinstance(command, commands.SetRally) and not command.target else command.verb()
        return [*self._naming, f"game.{method}({', '.join(arguments)})"]

    def keep(self, lines: list[str]) -> None:
        self._lines += [line for line in dict.fromkeys(lines[:-1]) if line not in self._named] + lines[-1:]
        self._named.update(lines[:-1])

    def text(self, name: str) -> str:
        """The whole file, which ends by asserting how the match now stands."""
        world, won = self._world, winner(self._world)
        checks = [
            f"assert game.tick == {world.tick}",
            f"assert game.winner {'is None' if won is None else f'== {won}'}",
        ]
        for player in range(1, len(world.players)):
            owned = world.entities.kind[world.entities.player == player]
            kinds = dict(Counter(world.rules.names[kind] for kind in owned))
            checks.append(f"assert round(game.credits({player})) == {round(world.players.credits[player])}")
            checks.append(f"assert Counter(each.kind for each in game.entities(player={player})) == {kinds}")
        body = "\n".join(map(_indented, [self._opening, *self._lines, "", *checks]))
        imports = "from collections import Counter\n" + "from pathlib import Path\n" * (
            "Path(" in self._opening
        )
        imports += "\n" + "from game.sim.commands.execution import COMMANDS\n" * ("COMMANDS[" in body)
        return f"{imports}from game.testing import Playtest\n\n\ndef test_{name}():\n{body}\n"

    def _argument(self, parameter: VerbParameter, value: Any, owner: int | None) -> str:
        if parameter.names_entities:
            return self._names(value if isinstance(value, tuple) else [value], owner)
        if isinstance(value, Enum):
            return repr(value.name.lower())
        return repr(list(value) if parameter.annotation == Locations else value)

    def _names(self, ids: Iterable[int], owner: int | None) -> str:
        """Dead and foreign entities are left out, as the command itself would skip them."""
        entities, names = self._world.entities, []
        for row in entities.living_rows(list(ids)):
            if owner in (None, entities.player[row]):
                names.append(f"{_identifier(self._world.rules.names[entities.kind[row]])}_{entities.id[row]}")
                self._naming.append(f"{names[-1]} = game.entity({entities.id[row]})")
        return names[0] if len(names) == 1 else f"[{', '.join(names)}]"


def _identifier(text: str) -> str:
    return re.sub(r"[^a-z0-9]+|^(?=\d)", "_", text.lower()) or "match"


def _indented(line: str) -> str:
    # Only a long call is wrapped, which is inside its brackets; a string might be cut.
    if "'" in line or '"' in line:
        return f"    {line}"
    pieces = textwrap.wrap(line, LINE_LENGTH - 8, break_long_words=False, break_on_hyphens=False)
    return ("    " + "\n        ".join(pieces)).rstrip()
