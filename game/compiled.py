"""Compiles kernels with numba, and caches the machine code for as long as it is still right.

numba dates a cached kernel by its own file alone, so it would keep running an old copy of a kernel or a
constant that was imported from another. Here the stamp covers those too.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import EnumType
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.core import caching
from numba.extending import is_jitted

Function = TypeVar("Function", bound=Callable[..., Any])
_ALLOCATORS = frozenset({"empty", "zeros"})


def kernel(function: Function) -> Function:
    """Compile on the first call. Import what it uses by name (`from x import y`), for the stamp to see.

    Make arrays with `np.empty` or `np.zeros`. A kernel that calls neither counts no references, which is
    quicker to call and to run; it can't return an array, or take one that another returns.
    """
    allocates = not _ALLOCATORS.isdisjoint(function.__code__.co_names)
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": allocates}
    others = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = ",".join(f"{__name__}.{each.__name__}" for each in _LOCATORS)
    try:
        compiled: Function = numba.njit(**options)(function)
        vars(compiled)["_cache"] = _OptionalCache(function)
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = others
    return compiled


@cache
def _stamp(module_name: str) -> str:
    """Taken at a module's first kernel, when its imports are done."""
    members = vars(sys.modules[module_name])
    digest = hashlib.sha256(Path(__file__).read_bytes() + Path(members["__file__"]).read_bytes())
    for name, value in list(members.items()):
        if is_jitted(value):
            digest.update(_stamp(value.py_func.__module__).encode())
        elif isinstance(value, EnumType):
            digest.update(repr(list(value)).encode())
        elif name.isupper():
            digest.update(repr(value).encode())
    return digest.hexdigest()


class _OptionalCache(caching.FunctionCache):  # type: ignore[misc]
    """A full disk, or a file that a power cut left short, costs only the time to compile."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        with self._forgetting_on_fault():
            loaded = super().load_overload(signature, context)
            # Two processes that save at once may give one file name to the code for different types.
            return loaded if loaded and loaded.signature.args == tuple(signature) else None

    def save_overload(self, signature: Any, result: Any) -> None:
        with self._forgetting_on_fault():
            super().save_overload(signature, result)

    @contextmanager
    def _forgetting_on_fault(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError, pickle.UnpicklingError):
            # The index is written first, so it may now name the code of an older release.
            with suppress(OSError):
                Path(self._cache_file._index_path).unlink()


class _Stamped:
    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)  # type: ignore[call-arg]
        self._stamp = _stamp(function.__module__)

    def get_source_stamp(self) -> str:
        return self._stamp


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
