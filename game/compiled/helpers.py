"""Compiles on several cores. numba holds the interpreter, so that takes processes, which share the cache.

A job is "module:function", to compile what a call comes to; or a module, for its entry kernels; or "*", for
those of all the modules so far. A helper skips the kernels that another process is compiling.
"""

import atexit
import gc
import importlib
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.compiled import entry_kernels
from game.compiled.dispatchers import EntryKernel, Kernel
from game.locks import FileLock

MAX_HELPERS = 8
"""Each takes a second and 300 MB to start, and the largest kernels can't be split."""
_offered: list[str] = []
_running: list[subprocess.Popen[bytes]] = []


def offer_jobs(*jobs: str, last: bool = False) -> None:
    """Have the other cores start on these, first or last, if this process has to compile anything."""
    _offered[:] = [*_offered, *jobs] if last else [*jobs, *_offered]
    Kernel.on_miss = Kernel.on_miss or start_helpers


def start_helpers(missed: Kernel, in_my_place: str | None = None, progress: int = subprocess.DEVNULL) -> None:
    """One for each other core, and one for this one if it is given a job `in_my_place`.

    They write a byte to the file `progress` for each kernel that they compile.
    """
    Kernel.on_miss = lambda _: None
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[2]), *sys.path])}
    environment["OPENBLAS_NUM_THREADS"] = "1"  # Its idle threads would spin on the others' cores.
    for number in range(in_my_place is None, min(cores, MAX_HELPERS)):
        slot, jobs = (
            missed.cache.shared_folder / f"helper-{number}.lock",
            _offered if number else [in_my_place],
        )
        # Without -P, Python would import from the working folder, which may be a stranger's mod.
        command = [sys.executable, "-P", "-m", __name__, str(slot), *map(str, jobs)]
        # Without them it only takes longer.
        with suppress(OSError):
            quiet = subprocess.DEVNULL
            _running.append(
                subprocess.Popen(command, stdin=quiet, stdout=progress, stderr=quiet, env=environment)
            )


@atexit.register
def _stop_helpers() -> None:
    for helper in _running:
        helper.kill()
        helper.wait()


def _work(jobs: Sequence[str]) -> None:
    Kernel.on_miss = lambda _: os.write(sys.stdout.fileno(), b".")
    for job in jobs:
        module, _, function = job.partition(":")
        imported = job == "*" or importlib.import_module(module)
        if function:
            getattr(imported, function)()
        for kernel in reversed(entry_kernels()):
            if job in ("*", kernel.__module__):
                _compile_unless_begun(kernel)


def _compile_unless_begun(kernel: EntryKernel) -> None:
    kernel.link()
    if (lock := kernel.cache.lock()).acquire():
        lock.release()
        kernel.compile(kernel.declared_types)


if __name__ == "__main__":
    gc.disable()
    # Processes that start together, as a test run's do, get one set of helpers between them.
    if (taken := FileLock(Path(sys.argv[1]))).acquire():
        _work(sys.argv[2:])
        taken.release()
    os._exit(0)
