"""Calls functions in another process. In a thread, Python's lock would hold up every frame."""

import contextlib
import multiprocessing
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


class Worker:
    """Its process starts with the first call. Unlike a pool's, it never outlives the editor or delays it."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._pipe: Any = None

    def submit(self, function: Callable[..., T], *arguments: object) -> "Future[T]":
        """If the process dies, the future raises `ChildProcessError`, and the next call starts another."""
        future: Future[T] = Future()
        threading.Thread(target=self._call, args=(future, function, arguments), daemon=True).start()
        return future

    def _call(self, future: "Future[T]", *call: object) -> None:
        with self._turn:
            try:
                if self._pipe is None:
                    self._start()
                self._pipe.send(call)
                future.set_result(self._pipe.recv())
            except (EOFError, OSError) as error:
                self._pipe = None
                future.set_exception(ChildProcessError(error))

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        with far_end:
            context.Process(target=_serve, args=(far_end,), daemon=True).start()


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            function, arguments = pipe.recv()
            pipe.send(function(*arguments))
