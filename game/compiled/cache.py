"""Caches a kernel's machine code for as long as it is still right.

numba dates a cached kernel by its own file alone, so it would keep an old copy of a kernel, a constant
or a named tuple from another. Here a kernel's stamp is a hash of its code and of all that the code names.
"""

import hashlib
import pickle
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import EnumType
from functools import cache, cached_property
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import caching
from numba.core.runtime import rtsys
from numba.extending import is_jitted

from game.locks import FileLock

MAX_WAIT_SECONDS = 60
"""The other process may have been suspended."""


@cache
def _stamp(function: Any) -> str:
    """Taken at the first call, when all that the function names has been defined."""
    names = function.__code__.co_names
    used = [function.__globals__[name] for name in names if name in function.__globals__]
    parts = [function.__module__, function.__qualname__, function.__code__, function.__defaults__, *used]
    parts += [each for each in function.__annotations__.values() if hasattr(each, "_fields")]
    text = repr([_settings(), *(_describe(each, names) for each in parts if not _wraps(each, function))])
    return hashlib.sha256(text.encode()).hexdigest()


def _wraps(value: Any, function: Any) -> bool:
    return bool(is_jitted(value)) and value.py_func is function


@cache
def _settings() -> str:
    """What every kernel is compiled with."""
    paths = (
        Path(__file__).with_name(f"{name}.py")
        for name in ("__init__", "addresses", "dispatchers", "lowering", "pipeline", "structs")
    )
    sources = b"".join(path.read_bytes() for path in paths)
    return f"{hashlib.sha256(sources).hexdigest()} {numba.config.BOUNDSCHECK}"


def _describe(value: Any, names: tuple[str, ...]) -> object:
    """All of a value that numba would freeze into code that uses the attributes in `names`."""
    if is_jitted(value):
        return _stamp(value.py_func), getattr(value, "symbol", None)
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, _describe(value.co_consts, names)
    if isinstance(value, ModuleType):
        members = {name: vars(value)[name] for name in names if name in vars(value)}
        return [_describe(each, names) for each in members.values() if not isinstance(each, ModuleType)]
    if isinstance(value, EnumType):
        return [getattr(value, name) for name in names if name in value.__members__]
    if isinstance(value, type) and hasattr(value, "_fields"):
        return value._fields, [_describe(each, names) for each in value.__annotations__.values()]
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, value.tobytes()
    if isinstance(value, tuple):
        return _describe(type(value), names), [_describe(each, names) for each in value]
    return getattr(value, "__qualname__", value)


class KernelCache:
    """A full disk, a file cut short, or one that names a class since renamed costs only time."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    @cached_property
    def _files(self) -> Any:
        others = numba.config.CACHE_LOCATOR_CLASSES
        numba.config.CACHE_LOCATOR_CLASSES = ",".join(f"{__name__}.{each.__name__}" for each in _LOCATORS)
        try:
            return caching.FunctionCache(self._function)
        finally:
            numba.config.CACHE_LOCATOR_CLASSES = others

    @property
    def cache_path(self) -> str:
        return str(self._files.cache_path)

    @property
    def shared_folder(self) -> Path:
        """One that is the same for every kernel that is cached with this one."""
        return Path(numba.config.CACHE_DIR) / "isofront" if numba.config.CACHE_DIR else Path(self.cache_path)

    def lock(self) -> FileLock:
        """Held by the process that is compiling this kernel."""
        return FileLock(Path(self.cache_path) / f"{self._function.__module__}.{self._function.__name__}.lock")

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait while another process compiles this kernel, since its result will do."""
        lock, deadline = self.lock(), time.monotonic() + MAX_WAIT_SECONDS
        with suppress(OSError):
            while not lock.acquire() and time.monotonic() < deadline:
                time.sleep(0.02)
        try:
            yield
        finally:
            lock.release()

    def load_overload(self, signature: Any, context: Any) -> Any:
        with self._forgetting_on_fault():
            # The public method first imports all of the compiler. Machine code needs only the allocator.
            rtsys.initialize(context)
            loaded = self._files._load_overload(signature, context)
            # Two processes that save at once may give one file name to the code for different types.
            return loaded if loaded and loaded.signature.args == tuple(signature) else None

    def save_overload(self, signature: Any, result: Any) -> None:
        with self._forgetting_on_fault():
            self._files.save_overload(signature, result)

    @contextmanager
    def _forgetting_on_fault(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError, pickle.UnpicklingError, AttributeError, ImportError):
            # The index is written first, so it may now name the code of an older release.
            with suppress(OSError):
                Path(self._files._cache_file._index_path).unlink()


class _Stamped:
    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)  # type: ignore[call-arg]
        self._stamp = _stamp(function)

    def get_source_stamp(self) -> str:
        return self._stamp

    def get_disambiguator(self) -> str:
        """By default the line, which would recompile a kernel that has only moved."""
        return "kernel"


class _InChosenFolder(_Stamped, caching.UserProvidedCacheLocator):  # type: ignore[misc]
    """NUMBA_CACHE_DIR is laid out by stamp, so that checkouts, branches and installs can all share it."""

    def get_cache_path(self) -> str:
        return str(Path(numba.config.CACHE_DIR) / "isofront" / self._stamp[:20])


class _BesideSource(_Stamped, caching.InTreeCacheLocator):  # type: ignore[misc]
    pass


class _InUserCache(_Stamped, caching.UserWideCacheLocator):  # type: ignore[misc]
    pass


class _ReadOnly(_BesideSource):
    """The last resort, when no folder can be written to."""

    def ensure_cache_path(self) -> None:
        pass


_LOCATORS = (_InChosenFolder, _BesideSource, _InUserCache, _ReadOnly)
