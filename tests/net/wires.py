"""A host and its guests joined by lists in place of sockets, on a clock that the test turns."""

import random
from collections import deque
from functools import cache

from game.content.files.sources import STOCK_ASSETS, Folder, MemorySource
from game.content.levels.scenario import read_scenario
from game.net.guest_session import GuestSession, JoinOptions
from game.net.host_session import HostSession
from game.net.lobby import Lobby
from game.net.room import Room
from game.net.scenarios import own_files

FIELD = """
format = 1
name = "Field"
fog = true
victory = "hq"
terrain.size = [96, 32]
players = [{ credits = 1000 }, { credits = 1000 }]
entities = [
    { kind = "hq", player = 1, at = [6.5, 16.5] },
    { kind = "tank", player = 1, at = [14, 16] },
    { kind = "harvester", player = 1, at = [12, 22] },
    { kind = "hq", player = 2, at = [88.5, 16.5] },
    { kind = "tank", player = 2, at = [80, 16] },
]
"""
THREE = FIELD.replace(
    "[{ credits = 1000 }, { credits = 1000 }]", "[{ team = 1 }, { team = 2 }, { team = 1 }]"
).replace("entities = [", 'entities = [{ kind = "hq", player = 3, at = [6.5, 4.5] },')


@cache
def stock_files():
    return own_files(Folder(STOCK_ASSETS))


def level(text=FIELD, **files):
    return read_scenario(
        "field.toml", MemorySource({"field.toml": text.encode(), **files}), Folder(STOCK_ASSETS)
    )


class Wire:
    """One guest's connection. Like TCP, it keeps order whatever the jitter."""

    def __init__(self, network, session, address):
        self.network, self.session = network, session
        self.peer = network.host.connect(address, network.now)
        self.up, self.down = deque(), deque()
        self.stalled = False
        self.received = []
        """Every chunk that the host has sent."""

    @property
    def seen(self):
        return self.session.arrivals[-1].seen

    @property
    def ticket(self):
        return self.session.welcome.ticket

    @property
    def heard(self):
        return [(each.name, each.text) for each in self.session.remarks if each.name]

    def own(self, kind):
        seen = self.seen
        mine = (seen.entities.kind == seen.rules.index(kind)) & (seen.entities.player == seen.player)
        return tuple(seen.entities.id[mine].tolist())

    def ask(self, *requests):
        for request in requests:
            self.session.request(request)
        self.network.settle()

    def give(self, command):
        number = self.session.give(command, "await")
        self.network.settle()
        assert self.session.answers[-1].number == number
        return self.session.answers[-1].refusal

    def send_raw(self, data):
        self.network.host.receive(self.peer, data)
        self.network.settle()

    def cut(self):
        self.network.host.disconnect(self.peer, self.network.now)
        self.network.wires.remove(self)
        self.network.settle()

    def carry(self):
        network, chunks = self.network, self.peer.outbox.take()
        self.received += chunks
        self.down.extend((network.arrival_time(), each) for each in chunks)
        while self.down and self.down[0][0] <= network.now and not self.stalled:
            self.session.receive(self.down.popleft()[1], network.now)
        self.up.extend((network.arrival_time(), each) for each in self.session.outgoing())
        while self.up and self.up[0][0] <= network.now:
            network.host.receive(self.peer, self.up.popleft()[1])


class Network:
    def __init__(self, played=FIELD, start_rule="when full", library=None, round_trip=0.0, jitter=0.0):
        self.room = Room(Lobby(level(played) if isinstance(played, str) else played), library)
        self.host = HostSession(self.room, start_rule)
        self.now, self.wires = 0.0, []
        self._delays, self._random = ((round_trip - jitter) / 2, (round_trip + jitter) / 2), random.Random(1)

    @property
    def match(self):
        return self.room.hosted.match

    def arrival_time(self):
        return self.now + self._random.uniform(*self._delays)

    def join(self, name="", secret=None, address="here", files=None, **how):
        session = GuestSession(
            secret or self.room.secret, JoinOptions(name, **how), stock_files() if files is None else files
        )
        self.wires.append(wire := Wire(self, session, address))
        self.settle()
        return wire

    def settle(self, turns=4):
        """Pass messages to and fro with no time going by."""
        for _ in range(turns):
            for wire in self.wires:
                wire.carry()
            self.host.advance(self.now)
        for wire in self.wires:
            wire.carry()

    def run(self, seconds, step=0.05):
        for _ in range(round(seconds / step)):
            self.now += step + 1e-9
            self.settle(1)


def playing(played=FIELD, **options):
    """A network whose match has begun, and a guest for each seat."""
    network = Network(played, **options)
    guests = [network.join(name) for name in ("Ann", "Bo", "Cy")[: len(network.room.lobby.open_seats)]]
    network.run(0.1)
    return network, *guests
