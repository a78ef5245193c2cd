"""The decorators that have numba compile a function: a kernel."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from game.compiled.dispatchers import Kernel

Function = TypeVar("Function", bound=Callable[..., Any])
_ALLOCATORS = frozenset({"empty", "zeros"})


def kernel(function: Function) -> Function:
    """Compile on the first call.

    Make arrays with `np.empty` or `np.zeros`. A kernel that calls neither counts no references, which is
    quicker to call and to run; it can't return an array, or take one that another returns.
    """
    return cast("Function", Kernel(function, _options(function)))


def inline_kernel(function: Function) -> Function:
    """A kernel that a hot loop calls for each row. A real call would copy every array's shape and strides."""
    return cast("Function", Kernel(function, _options(function) | {"forceinline": True}))


def _options(function: Callable[..., Any]) -> dict[str, object]:
    allocates = not _ALLOCATORS.isdisjoint(function.__code__.co_names)
    return {
        "nopython": True,
        "nogil": True,
        "error_model": "numpy",
        "no_cfunc_wrapper": True,
        "_nrt": allocates,
    }
