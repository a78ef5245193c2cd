"""`isofront host`: hosts a level or a saved match, with a lobby in a window or with no window at all."""

import argparse
import re
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from game.cli.arguments import add_seat_option, whole_argument
from game.content.levels.seat_words import Control
from game.content.problems import UserError

if TYPE_CHECKING:
    from game.net.host_session import HostSession
    from game.net.lobby import Lobby
    from game.ui.screen import AppContext, Screen


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("level", metavar="LEVEL", help="a level's name, or the path of a level or a save")
    add("--bind", metavar="ADDRESS", help="listen on it (default: this computer's on the local network)")
    add("--port", type=whole_argument(0, 65535), metavar="N", help="0 takes a free one (default 47615)")
    add("--headless", action="store_true", help='no window: start once every "human" seat has joined')
    add("--speed", type=_speed, default=1.0, metavar="X", help="of the match, from 0.1 to 100 (default 1)")
    add_seat_option(parser, "--seat", "WHO", get_args(Control))
    add(
        "--when-away",
        choices=("idle", "wait", "computer"),
        default="idle",
        help="while a player is away: go on without them (the default), stand still, or play for them",
    )
    add("--when-ready", action="store_true", help="headless: start only once everyone has pressed Ready")
    add("--spectators", action="store_true", help="headless: print a second invite, which is for watching")


def run(options: argparse.Namespace) -> int:
    from game.net.invites import DEFAULT_PORT, local_addresses

    if (options.when_ready or options.spectators) and not options.headless:
        raise UserError("--when-ready and --spectators are for a --headless host. A lobby has buttons.")
    lobby = _lobby(options)
    address = options.bind or next(iter(local_addresses()))
    port = DEFAULT_PORT if options.port is None else options.port
    if options.headless:
        from game.app.headless_host import run_headless

        run_headless(_session(options, lobby), address, port)
        return 0

    from game.app.window import run_window

    def first_screen(app: "AppContext") -> "Screen":
        from game.app.screens.lobby_screen import host_lobby

        screen = host_lobby(app, lobby, address, port)
        assert screen.connection.server
        with screen.connection.server.room() as room:
            room.speed, room.absence = options.speed, options.when_away
        print(f"invite: {screen.connection.server.invite}", flush=True)
        return screen

    run_window(options.assets, first_screen)
    return 0


def _lobby(options: argparse.Namespace) -> "Lobby":
    from game.content.levels.scenario import open_scenario
    from game.match.saving.saves import load_match
    from game.match.storage.files import is_match_file
    from game.net.lobby import Lobby

    if is_match_file(path := Path(options.level)):
        lobby = Lobby(load_match(path), path)
    else:
        lobby = Lobby(open_scenario(options.level, options.assets))
        if not (options.headless or options.seat):
            lobby.open_every_seat()
    count = len(lobby.seating.seats)
    for seat, control in sorted(options.seat, key=lambda it: it[0]):
        if seat > count:
            raise UserError(f"There is no seat {seat}. This level has 1 to {count}.")
        for index in [seat - 1] if seat else range(count):
            lobby.change(index, {"control": control})
    if options.headless and not (lobby.open_seats or options.spectators):
        raise UserError('No seat is "human", so nobody could join. Open one, as with --seat 1=human.')
    return lobby


def _session(options: argparse.Namespace, lobby: "Lobby") -> "HostSession":
    from game.match.saving.library import Library, user_folder
    from game.net.host_session import HostSession
    from game.net.invites import new_secret
    from game.net.room import Room

    room = Room(lobby, Library(user_folder()))
    room.speed, room.absence = options.speed, options.when_away
    session = HostSession(room, "when ready" if options.when_ready else "when full")
    session.spectator_secret = new_secret() if options.spectators else None
    return session


def _speed(text: str) -> float:
    if not re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", text) or not 0.1 <= float(text) <= 100:
        raise argparse.ArgumentTypeError("give a number from 0.1 to 100")
    return float(text)
