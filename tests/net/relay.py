"""A relay on loopback that delays and keeps what passes through it, and can stall or cut its connections."""

import queue
import random
import socket
import threading
import time
from contextlib import suppress
from dataclasses import replace

from game.net.invites import LOOPBACK, Invite


class Relay:
    def __init__(self, invite, round_trip=0.15, jitter=0.05):
        self.host = Invite.parse(invite)
        assert self.host.address == LOOPBACK
        self._delays, self._random = ((round_trip - jitter) / 2, (round_trip + jitter) / 2), random.Random(1)
        self._listener, self._sockets = socket.create_server((LOOPBACK, 0)), []
        self.invite = str(replace(self.host, port=self._listener.getsockname()[1]))
        self.passed = []
        """The bytes of each connection, in each direction."""
        self.flowing = threading.Event()
        self.flowing.set()
        _start(self._accept)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._sockets.append(self._listener)
        self.flowing.set()
        self.cut()

    def cut(self):
        """Only those that there are now: a guest may be back before this returns."""
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            with each, suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        while True:
            guest, _ = self._listener.accept()
            host = socket.create_connection((LOOPBACK, self.host.port))
            for source, sink in ((guest, host), (host, guest)):
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                _start(self._read, source, line := queue.SimpleQueue())
                _start(self._write, sink, line)
            self._sockets += guest, host

    def _read(self, source, line):
        self.passed.append(kept := bytearray())
        try:
            while self.flowing.wait() and (data := source.recv(2**16)):
                kept += data
                line.put((time.monotonic() + self._random.uniform(*self._delays), data))
        finally:
            line.put(None)

    def _write(self, sink, line):
        while item := line.get():
            time.sleep(max(item[0] - time.monotonic(), 0))
            sink.sendall(item[1])
        sink.shutdown(socket.SHUT_WR)


def _start(work, *arguments):
    def run():
        with suppress(OSError):
            work(*arguments)

    threading.Thread(target=run, daemon=True).start()
