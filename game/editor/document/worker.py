"""Calls functions in another process. In a thread, Python's lock would hold up every frame."""

import contextlib
import multiprocessing
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


class WorkerProcess:
    """A process that runs one call at a time. Unlike a pool's, it never outlives or delays the editor."""

    def __init__(self) -> None:
        self._call_lock = threading.Lock()
        self._pipe: Any = None

    def submit(self, function: Callable[..., T], *arguments: object) -> "Future[T]":
        """Start a call. If the process dies, the future raises `ChildProcessError`."""
        future: Future[T] = Future()
        threading.Thread(target=self._call, args=(future, function, arguments), daemon=True).start()
        return future

    def _call(self, future: "Future[T]", *call: object) -> None:
        with self._call_lock:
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
