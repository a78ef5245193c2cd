"""The decorators that have numba compile a function: a kernel."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from game.compiled.dispatchers import EntryKernel, Kernel, SharedKernel
from game.compiled.structs import Struct as Struct

Function = TypeVar("Function", bound=Callable[..., Any])
_ALLOCATORS = frozenset({"empty", "zeros"})


def kernel(function: Function) -> Function:
    """A function for other kernels to call. Each takes a copy of it, for the types that it passes.

    Make arrays with `np.empty` or `np.zeros`. A kernel that calls neither counts no references, which is
    quicker to call and to run; it can't return an array, or take one that another returns. No kernel has
    closures or comprehensions.
    """
    return cast("Function", Kernel(function, _options(function)))


def entry_kernel(function: Function) -> Function:
    """A kernel that Python may call. Its annotations are exact, as a `Struct`'s are, to compile it ahead."""
    return cast("Function", EntryKernel(function, _options(function)))


def shared_kernel(function: Function) -> Function:
    """A large entry kernel that several others call. They share its one copy, and so compile sooner."""
    return cast("Function", SharedKernel(function, _options(function)))


def inline_kernel(function: Function) -> Function:
    """A kernel that a hot loop calls for each row. A real call would copy every array's shape and strides."""
    return cast("Function", Kernel(function, _options(function) | {"forceinline": True}))


def entry_kernels() -> list[EntryKernel]:
    """Those that have been imported."""
    return [each for each in Kernel.every if isinstance(each, EntryKernel)]


def prepare_entry_kernels() -> None:
    """Load or compile them, so that none does in mid-match. Helpers go through them the other way."""
    for each in entry_kernels():
        each.compile(each.declared_types)


def _options(function: Callable[..., Any]) -> dict[str, object]:
    allocates = not _ALLOCATORS.isdisjoint(function.__code__.co_names)
    return {
        "nopython": True,
        "nogil": True,
        "error_model": "numpy",
        "no_cfunc_wrapper": True,
        "_nrt": allocates,
    }
