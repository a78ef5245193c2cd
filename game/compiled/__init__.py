"""The decorators that have numba compile a function: a kernel."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from game.compiled.dispatchers import EntryKernel, Kernel
from game.compiled.structs import Struct as Struct

Function = TypeVar("Function", bound=Callable[..., Any])
_ALLOCATORS = frozenset({"empty", "zeros"})


def kernel(function: Function) -> Function:
    """Compile on the first call.

    Make arrays with `np.empty` or `np.zeros`. A kernel that calls neither counts no references, which is
    quicker to call and to run; it can't return an array, or take one that another returns. No kernel has
    closures or comprehensions.
    """
    return cast("Function", Kernel(function, _options(function)))


def entry_kernel(function: Function) -> Function:
    """A kernel whose annotations are exact, as a `Struct`'s are, so that it can be compiled ahead.

    Other kernels call that one copy, so a large kernel with several callers is best made one too.
    """
    return cast("Function", EntryKernel(function, _options(function)))


def inline_kernel(function: Function) -> Function:
    """A kernel that a hot loop calls for each row. A real call would copy every array's shape and strides."""
    return cast("Function", Kernel(function, _options(function) | {"forceinline": True}))


def kernels_called_from_python() -> list[Kernel]:
    """Of those that have been imported: the entry kernels, and all that no other kernel calls."""
    called = {id(callee) for each in Kernel.every for callee in each.callees}
    return [each for each in Kernel.every if isinstance(each, EntryKernel) or id(each) not in called]


def _options(function: Callable[..., Any]) -> dict[str, object]:
    allocates = not _ALLOCATORS.isdisjoint(function.__code__.co_names)
    return {
        "nopython": True,
        "nogil": True,
        "error_model": "numpy",
        "no_cfunc_wrapper": True,
        "_nrt": allocates,
    }
