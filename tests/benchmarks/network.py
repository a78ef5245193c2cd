"""What a hosted match sends to a guest, and what serving guests costs the host."""

import multiprocessing
import threading
import time

import numpy as np

from game.content.files.sources import STOCK_ASSETS
from game.content.levels.scenario import open_scenario
from game.match.match import Match
from game.net import connect
from game.net.frames import FrameWriter
from game.net.host_session import HostSession
from game.net.invites import LOOPBACK
from game.net.lobby import Lobby
from game.net.room import Room
from game.net.server import HostServer
from game.sim.state.world import TICKS_PER_SECOND

OVERHEAD = 2 + 4 + 22 + 52
"""The bytes that a chunk, a WebSocket message, a TLS 1.3 record, and TCP and IP add to a frame."""


def by_computers(level):
    scenario = open_scenario(level, STOCK_ASSETS)
    seats = range(1, len(scenario.level.players) + 1)
    return Match.start(scenario, 1, dict.fromkeys(seats, "hard") if scenario.level.victory == "hq" else {})


def traffic(level, minutes):
    """Kilobytes in each second."""
    match, writer, sizes = by_computers(level), FrameWriter(), []
    while len(sizes) < minutes * 60 * TICKS_PER_SECOND and not match.world.clock.over[0]:
        match.step()
        size = len(writer.write(match.observe(1), 0))
        sizes.append(size + OVERHEAD * (1 + size // 1448))
    return np.reshape(sizes[: len(sizes) // 20 * 20], (-1, 20)).sum(axis=1) / 1000


def seven_guests(invite, stop):
    seats = [connect(invite) for _ in range(7)]
    stop.wait()
    for seat in seats:
        seat.close()


def serving(minutes_in, seconds):
    """Milliseconds of the host thread's CPU time in each tick, less the simulation's, with real sockets."""
    match = by_computers("high_table")
    for _ in range(minutes_in * 60 * TICKS_PER_SECOND):
        match.step()
    room = Room(lobby := Lobby(match))
    standing = [index for index in range(8) if not match.world.players.defeated[index + 1]]
    for index in standing[:7]:
        lobby.seating.change(index, control="human")
    server = HostServer(HostSession(room, "when full"), LOOPBACK, 0)
    context = multiprocessing.get_context("spawn")
    guests = context.Process(target=seven_guests, args=(str(server.invite), stop := context.Event()))
    guests.start()
    while not (room.hosted and room.hosted.match.world.tick > match.world.tick + 200):
        assert guests.is_alive()
        time.sleep(0.5)
    costs, done = [], threading.Event()
    with server.room():
        hosted = room.hosted.match
        hosted.bots, step, last = match.bots, hosted.step, [None]  # The armies go on fighting.

        def timed_step():
            if last[0] is not None:
                costs.append((time.thread_time() - last[0]) * 1000)
            step()
            last[0] = time.thread_time()
            if len(costs) >= seconds * TICKS_PER_SECOND:
                done.set()

        hosted.step = timed_step
    done.wait()
    assert len(room.present) == 7
    stop.set()
    guests.join()
    server.close()
    return np.array(costs), len(hosted.world.entities)


def row(work, values, worst, target):
    verdict = "met" if values.mean() <= target else "MISSED"
    print(f"| {work} | {values.mean():.3g} | {worst:.3g} | {target}, {verdict} |", flush=True)


def network():
    for level, minutes, target in (("two_fords", 15, 30), ("mass_battle", 1, 600)):
        rates = traffic(level, minutes)
        row(f"KB a second to a guest, {level}, {len(rates)} s", rates, rates[1:].max(), target)
    costs, entities = serving(5, 30)
    row(
        f"CPU ms a tick to serve seven guests, high_table, {entities:,} entities",
        costs,
        np.percentile(costs, 99),
        5,
    )
