"""`isofront join`: joins a hosted match, in a window or with a bot."""

import argparse
from typing import TYPE_CHECKING

from game.cli.arguments import bot_argument
from game.content.problems import UserError, printable

if TYPE_CHECKING:
    from game.ui.screen import AppContext, Screen


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("invite", metavar="INVITE", help="the host's invite, or your ticket")
    add("--name", default="", help="what the others see you as")
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--watch", action="store_true", help="ask to be a spectator")
    how.add_argument(
        "--bot",
        type=bot_argument,
        metavar="FILE.py[:CLASS]",
        help="let a bot of your own play, with no window",
    )


def run(options: argparse.Namespace) -> int:
    from game.net.invites import Invite

    invite = Invite.parse(options.invite)
    if options.bot is not None:
        _play_bot(options)
        return 0

    from game.app.window import run_window

    def first_screen(app: "AppContext") -> "Screen":
        from game.app.screens.lobby_screen import join_lobby

        return join_lobby(app, invite, options.name, options.watch)

    run_window(options.assets, first_screen)
    return 0


def _play_bot(options: argparse.Namespace) -> None:
    from game.ai.user_bots import UserBot
    from game.match.match import TICKS_PER_TURN
    from game.match.saving.library import Library, user_folder
    from game.net import ConnectionLostError, connect

    source = UserBot(*options.bot)
    bot = source.make()
    with connect(options.invite, options.name or str(source)) as seat:
        print(f"ticket: {seat.ticket}", flush=True)
        while not ((seen := seat.observe()).over or seen.players.defeated[seat.player]):
            try:
                bot.take_turn(seat)
            except UserError as error:
                # A lost connection is no fault in the bot's code.
                raise error.__cause__ if isinstance(error.__cause__, ConnectionLostError) else error from None
            seat.wait(TICKS_PER_TURN - seat.observe().tick % TICKS_PER_TURN)
        won, defeated = seen.players.won[seat.player], seen.players.defeated[seat.player]
        print("Victory" if won else "Defeat" if defeated else "Nobody won", flush=True)
        path = Library(user_folder()).new_replay_path(seen.scenario.level.name)
        seat.save_replay(path)
        print(f"replay: {printable(str(path))}")
