"""A user's own bot, from a Python file that they name on the command line."""

import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from game.ai.bot import Bot
from game.content.files.file_names import exists
from game.content.problems import UserError
from game.sim.seat import Seat


@dataclass(frozen=True)
class UserBot:
    """Where to find a user's bot. Unlike the bot itself, it can be sent to another process."""

    file: Path
    class_name: str = ""
    """May be left out when the file has only one bot."""

    def __str__(self) -> str:
        return self.class_name or self.file.stem

    def make(self) -> Bot:
        """Runs the file afresh, so that no match depends on those that its process played before."""
        try:
            if not (exists(self.file) and self.file.is_file()):
                raise UserError(f"{self.file}: there is no such file.")
        except OSError as error:
            raise UserError(f"{self.file}: it can't be read: {error.strerror}.") from error
        with _reporting_errors(self.file):
            members = runpy.run_path(str(self.file), run_name="user_bot")
        bots = {
            name: member
            for name, member in members.items()
            if isinstance(member, type) and issubclass(member, Bot) and member.__module__ == "user_bot"
        }
        chosen = [member for name, member in bots.items() if self.class_name in ("", name)]
        if not bots:
            raise UserError(f"{self.file}: it has no bot. Write a subclass of game.ai.bot.Bot.")
        if len(chosen) != 1:
            raise UserError(f"{self.file}: name one of its bots, as FILE.py:Class: {', '.join(bots)}.")
        with _reporting_errors(self.file):
            return _ErrorReportingBot(chosen[0](), self.file)


class _ErrorReportingBot(Bot):
    def __init__(self, bot: Bot, file: Path) -> None:
        super().__init__()
        self._bot, self._file = bot, file

    def take_turn(self, seat: Seat) -> None:
        with _reporting_errors(self._file):
            self._bot.take_turn(seat)


@contextmanager
def _reporting_errors(file: Path) -> Iterator[None]:
    """Report a fault in the user's code by its line in their file, and keep its prints out of the report."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except Exception as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(file)
        ]
        place = f"{file}:{lines[-1]}" if lines else file
        raise UserError(f"{place}: {type(error).__name__}: {error}") from error
