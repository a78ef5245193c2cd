"""A seat in a hosted match, for a program."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Self

from game.content.files.sources import STOCK_ASSETS, Folder
from game.content.files.writing import write_atomically
from game.net.client import HostLink
from game.net.errors import ConnectionLostError, JoinError
from game.net.guest_session import JoinOptions
from game.net.invites import Invite
from game.net.limits import MAX_CHAT
from game.net.messages import ReplyMode, Say, one_line
from game.net.requests import ONLY_OWN_ORDERS
from game.net.scenarios import own_files
from game.sim.commands import PlayerCommand
from game.sim.commands.execution import COMMANDS
from game.sim.observation import EVERYONE, Observation
from game.sim.schema import Refused

JOINING_SECONDS = 30


def connect(
    invite: str, name: str = "", watch: bool = False, timeout: float = JOINING_SECONDS
) -> "RemoteSeat":
    """Take the first free seat, or with a ticket, the one that it is for. Raises `JoinError`."""
    link = HostLink(Invite.parse(invite), JoinOptions(name, watch), own_files(Folder(STOCK_ASSETS)))
    if not link.wait_for(lambda: link.session.me, timeout):
        reason = link.ended or f"The host at {link.invite.place} did not answer in time."
        link.close()
        raise JoinError(reason)
    return RemoteSeat(link)


class RemoteSeat:
    """A `Seat`. Whatever needs the host raises `ConnectionLostError` if that has gone in mid-match."""

    def __init__(self, link: HostLink) -> None:
        self._link, self._session, self._asking = link, link.session, threading.Lock()

    @property
    def player(self) -> int:
        """It can fall as the match starts, if the host has closed a seat before it."""
        me = self._session.me
        return EVERYONE if me is None or me.seat is None else me.seat + 1

    @property
    def ticket(self) -> str:
        """An invite to this seat alone, for coming back."""
        return str(self._link.ticket)

    def observe(self) -> Observation:
        """The latest that has come. The first call waits for the match to start."""
        return self._start(None)

    def wait(self, ticks: int = 1, timeout: float | None = None) -> Observation:
        """Until the match has started and gone on that far, or is over. Raises `TimeoutError`."""
        arrivals, last = self._session.arrivals, self._start(timeout).tick + ticks
        self._until(lambda: arrivals[-1].seen.tick >= last or self._is_over(), timeout)
        return self.observe()

    def give(self, command: PlayerCommand) -> str | None:
        """The host's answer: None, or the reason why not."""
        return self._ask(command, "await")

    def refusal(self, command: PlayerCommand) -> str | None:
        return self._ask(command, "ask")

    def say(self, text: str, to_all: bool = False) -> None:
        self._link.request(Say(text=one_line(text, MAX_CHAT), to_all=to_all))

    def save_replay(self, path: str | Path, timeout: float | None = None) -> None:
        """Waits for the match to end. Raises `ContentError` if the file can't be written."""
        self._start(timeout)
        self._until(lambda: self._session.replay, timeout)
        write_atomically(Path(path), self._session.replay or b"")

    def close(self) -> None:
        self._link.close(timeout=3)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self, timeout: float | None) -> Observation:
        self._until(lambda: self._session.arrivals, timeout)
        return self._session.arrivals[-1].seen

    def _ask(self, command: PlayerCommand, reply_mode: ReplyMode) -> str | None:
        answers = self._session.answers
        if not isinstance(command, PlayerCommand):
            return ONLY_OWN_ORDERS.format(self.player)
        if COMMANDS.get(type(command).__name__) is not type(command):
            return f"{type(command).__name__} is not a command."
        with self._asking:
            try:
                number = self._link.give(command, reply_mode)
            except Refused as refused:
                return str(refused)
            if self._link.wait_for(lambda: answers and answers[-1].number == number):
                return answers[-1].refusal
        self._until(self._is_over, 0)
        return "The match is over."

    def _is_over(self) -> bool:
        arrivals = self._session.arrivals
        return bool(self._session.replay or (arrivals and arrivals[-1].seen.over))

    def _until(self, condition: Callable[[], object], timeout: float | None) -> None:
        if not self._link.wait_for(condition, timeout):
            if self._link.ended is not None:
                raise ConnectionLostError(self._link.ended)
            raise TimeoutError(f"The match did not get that far in {timeout} s.")
