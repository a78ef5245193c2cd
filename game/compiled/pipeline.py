"""numba's compiler, with the work left out that kernels don't need. It halves the first start."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite.binding import Linkage, parse_assembly
from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.target_extension import CPU, jit_registry

from game.compiled.lowering import SHORTER_PASSES, direct_signature

UNUSED_PASSES = frozenset(
    {
        *("WithLifting", "InlineClosureLikes", "MakeFunctionToJitFunction", "InlineInlinables"),
        *("RewriteSemanticConstants", "DeadBranchPrune", "RewriteDynamicRaises", "NopythonRewrites"),
        *("FindLiterallyCalls", "LiteralUnroll", "LiteralPropagationSubPipelinePass", "AnnotateTypes"),
        *("IRProcessing", "InlineOverloads", "NoPythonSupportedFeatureValidation"),
    }
)
"""So a kernel has no closures or comprehensions, and both sides of every branch must have types."""


class _CalleeLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Only translated. numba would also optimize it and make machine code, and again in every caller."""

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
        # And their environments, which numba would otherwise store and load with the kernel.
        for variable in self._final_module.global_variables:
            if variable.linkage == Linkage.common:
                variable.linkage = Linkage.linkonce_odr
        # numba would run a second set of passes first, and these at level 3, for code that is no quicker.
        passes, builder = self._codegen._module_pass_manager(opt=2)
        passes.run(self._final_module, builder)

    def _get_module_for_linking(self) -> Any:
        """numba caches this beside the machine code. Nothing links to a kernel, so a name will do."""
        defined = (each for each in self._final_module.functions if not each.is_declaration)
        entries = (each.name for each in defined if each.linkage == Linkage.external)
        return parse_assembly("".join(f'define void @"{name}"() {{ ret void }}' for name in entries))


def _compiler(library: type[JITCodeLibrary], unused: frozenset[str], **flags: bool) -> type[Compiler]:
    class Trimmed(Compiler):  # type: ignore[misc]
        def define_pipelines(self) -> Any:
            (pipeline,) = super().define_pipelines()
            pipeline.passes = [
                (SHORTER_PASSES.get(each, each), title)
                for each, title in pipeline.passes
                if each.__name__ not in unused
            ]
            return [pipeline]

        def compile_extra(self, function: Callable[..., Any]) -> Any:
            self.state.library = library(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
            for name, value in flags.items():
                setattr(self.state.flags, name, value)
            return super().compile_extra(function)

    return Trimmed


_NO_MACHINE_CODE = {"no_compile": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
KERNEL_COMPILER = _compiler(_KernelLibrary, UNUSED_PASSES)
CALLEE_COMPILER = _compiler(_CalleeLibrary, UNUSED_PASSES, **_NO_MACHINE_CODE)
BUILTIN_COMPILER = _compiler(_CalleeLibrary, frozenset(), **_NO_MACHINE_CODE)
_signatures: dict[object, Any] = {}


def _call_type(function: Any, context: Any, args: Any, kws: Any) -> Any:
    """numba would try every overload of `+` again for each sum, and again as it writes the instructions."""
    if kws:
        return types.BaseFunction.get_call_type(function, context, args, kws)
    if (key := (function, *args)) not in _signatures:
        direct = direct_signature(function.typing_key, context, args)
        _signatures[key] = direct or types.BaseFunction.get_call_type(function, context, args, kws)
    return _signatures[key]


@contextmanager
def compiling(builtin_decorator: Callable[..., Any]) -> Iterator[None]:
    """Within this, numba compiles `min`, `np.zeros` and the like by that decorator, and types a call once."""
    with global_compiler_lock:
        collecting, decorator = gc.isenabled(), jit_registry[CPU]
        # The compiler makes so many objects that collecting them as it goes takes a good part of its time.
        gc.disable()
        types.Function.get_call_type = _call_type  # type: ignore[method-assign, assignment]
        dict.__setitem__(jit_registry, CPU, builtin_decorator)
        try:
            yield
        finally:
            dict.__setitem__(jit_registry, CPU, decorator)
            del types.Function.get_call_type
            if collecting:
                # This makes them old, so that they wait for the next full collection.
                gc.freeze()
                gc.unfreeze()
                gc.enable()
