"""Compiles a kernel together with those that it calls, as one piece.

numba would wrap each callee for Python, optimize it and make machine code of it, and then do the last two
again within every caller. Here a callee is only translated. That takes a quarter off the first start.
"""

import gc
from collections.abc import Callable
from functools import cached_property
from typing import Any

from llvmlite.binding import Linkage
from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numba.core.types.misc import unliteral

from game.compiled.cache import KernelCache


class _CalleeLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager(opt=1)
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        # Nothing else calls these copies, so LLVM may drop the arguments that they don't read.
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        super()._optimize_final_module()


def _compiler(library_class: type[JITCodeLibrary], **flags: bool) -> type[Compiler]:
    class WithLibrary(Compiler):  # type: ignore[misc]
        def compile_extra(self, function: Callable[..., Any]) -> Any:
            self.state.library = library_class(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
            for name, value in flags.items():
                setattr(self.state.flags, name, value)
            return super().compile_extra(function)

    return WithLibrary


_CALLEE_COMPILER = _compiler(_CalleeLibrary, no_compile=True, no_cpython_wrapper=True)
_KERNEL_COMPILER = _compiler(_KernelLibrary)


class _Callee(CPUDispatcher):  # type: ignore[misc]
    """A kernel as other kernels see it."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        # Or it would be compiled again for each integer constant that it is passed.
        return super().get_call_template(tuple(map(unliteral, args)), kws)

    def add_overload(self, result: Any) -> None:
        """With no machine code, any object of its own serves as the key by which callers find it."""
        result = self.overloads[tuple(result.signature.args)] = result._replace(entry_point=object())
        self.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])


class Kernel(CPUDispatcher):  # type: ignore[misc]
    """A kernel as Python sees it."""

    def __init__(self, function: Callable[..., Any], options: dict[str, object]) -> None:
        super().__init__(function, targetoptions=options, pipeline_class=_KERNEL_COMPILER)
        self._cache = KernelCache(function)
        self.typingctx._remove_global(self)

    @cached_property
    def _callee(self) -> _Callee:
        return _Callee(self.py_func, targetoptions=self.targetoptions, pipeline_class=_CALLEE_COMPILER)

    @property
    def _numba_type_(self) -> Any:
        return types.Dispatcher(self._callee)

    @property
    def is_compiled(self) -> bool:
        """By itself, or as part of another."""
        return bool(self.overloads or ("_callee" in vars(self) and self._callee.overloads))

    def compile(self, signature: Any) -> Any:
        # The compiler makes so many objects that collecting them as it goes takes a good part of its time.
        collecting = gc.isenabled()
        gc.disable()
        try:
            with self._cache.turn():
                return super().compile(signature)
        finally:
            if collecting:
                gc.enable()
