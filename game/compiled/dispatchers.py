"""A kernel as Python calls it, and as other kernels do."""

from collections.abc import Callable
from functools import cache, cached_property
from operator import attrgetter
from typing import Any, ClassVar, get_type_hints

from llvmlite.binding import add_symbol
from numba.core import types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.types.misc import unliteral
from numba.np import numpy_support

from game.compiled.addresses import linked_function
from game.compiled.cache import KernelCache
from game.compiled.pipeline import BUILTIN_COMPILER, CALLEE_COMPILER, KERNEL_COMPILER, compiling
from game.compiled.structs import digest, numba_type

# numba would work out a table's type afresh for each kernel that takes it.
_record_type = cache(lambda dtype, aligned, make=numpy_support.from_struct_dtype: make(dtype))
numpy_support.from_struct_dtype = lambda dtype: _record_type(dtype, dtype.isalignedstruct)


class _Linked(CPUDispatcher):  # type: ignore[misc]
    """A function that has no machine code of its own, but is linked into its callers."""

    def add_overload(self, result: Any) -> None:
        """Any object of its own serves as the key by which callers find it."""
        result = self.overloads[tuple(result.signature.args)] = result._replace(entry_point=object())
        self.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])


class _Callee(_Linked):
    def get_call_template(self, args: Any, kws: Any) -> Any:
        # Or it would be compiled again for each integer constant that it is passed.
        return super().get_call_template(tuple(map(unliteral, args)), kws)


def _builtin(**options: object) -> Callable[[Callable[..., Any]], _Linked]:
    options = {name: value for name, value in options.items() if name != "cache"} | {"nopython": True}
    return lambda function: _Linked(function, targetoptions=options, pipeline_class=BUILTIN_COMPILER)


class Kernel(CPUDispatcher):  # type: ignore[misc]
    """A kernel as Python sees it."""

    every: ClassVar[list["Kernel"]] = []
    on_miss: ClassVar[Callable[["Kernel"], object] | None] = None
    """Called before a kernel that is not in the cache is compiled."""

    def __init__(self, function: Callable[..., Any], options: dict[str, object]) -> None:
        super().__init__(function, targetoptions=options, pipeline_class=KERNEL_COMPILER)
        self._cache = self.cache = KernelCache(function)
        self._linked = False
        self.typingctx._remove_global(self)
        self.every.append(self)

    @cached_property
    def _callee(self) -> _Callee:
        return _Callee(self.py_func, targetoptions=self.targetoptions, pipeline_class=CALLEE_COMPILER)

    @property
    def _numba_type_(self) -> Any:
        return types.Dispatcher(self._callee)

    def link(self) -> None:
        """Have the shared kernels ready that it calls, itself or through those that it takes copies of."""
        if not self._linked:
            for each in map(self.py_func.__globals__.get, self.py_func.__code__.co_names):
                if isinstance(each, SharedKernel):
                    add_symbol(each.symbol, each.address)
                elif isinstance(each, Kernel):
                    each.link()
            self._linked = True

    def compile(self, signature: Any) -> Any:
        self.link()
        with global_compiler_lock:
            if signature not in self.overloads and (
                found := self.cache.load_overload(signature, self.targetctx)
            ):
                self._cache_hits[signature] += 1
                self.add_overload(found)
            if signature in self.overloads:
                return self.overloads[signature].entry_point
        if Kernel.on_miss:
            Kernel.on_miss(self)
        with self.cache.turn(), compiling(_builtin):
            return super().compile(signature)


class EntryKernel(Kernel):
    """One whose annotations give its types."""

    @cached_property
    def declared_types(self) -> tuple[Any, ...]:
        hints = get_type_hints(self.py_func, include_extras=True)
        return tuple(numba_type(each) for name, each in hints.items() if name != "return")

    @cached_property
    def _entry_point(self) -> Any:
        """Without arrays there is nothing for numba to check, which takes it most of a short call."""
        if any(isinstance(each, (types.Array, types.Record)) for each in self.declared_types):
            return super().__call__
        return self.compile(self.declared_types)

    @cached_property
    def address(self) -> int:
        """Of its machine code."""
        self.compile(self.declared_types)
        result = self.overloads[self.declared_types]
        return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))

    __call__ = property(attrgetter("_entry_point"))


class SharedKernel(EntryKernel):
    """One whose machine code other kernels call. Its annotations give its result's type too."""

    @cached_property
    def symbol(self) -> str:
        """It changes with the types, and a caller's place in the cache changes with it."""
        function = self.py_func
        described = ", ".join(map(str, (*self.declared_types, self._result_type)))
        return f"{function.__module__}.{function.__qualname__}.{digest(described)}"

    @cached_property
    def _result_type(self) -> Any:
        return numba_type(get_type_hints(self.py_func, include_extras=True)["return"])

    @cached_property
    def _numba_type_(self) -> Any:
        if (found := self.overloads[self.declared_types].signature).return_type != self._result_type:
            raise TypeError(f"{self.__name__} returns {found.return_type}, and not {self._result_type}.")
        return linked_function(self.symbol, found)
