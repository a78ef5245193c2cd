"""Lets a kernel call an entry kernel's machine code, and so without compiling it again."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typing.templates import make_concrete_template
from numba.extending import intrinsic, lower_builtin


def linked_function(symbol: str, signature: Any) -> Any:
    """The numba type of a shared kernel. Its `symbol` must have an address before a caller is loaded."""

    @lower_builtin(symbol, types.VarArg(types.Any))  # type: ignore[untyped-decorator]
    def call(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        its_type = context.call_conv.get_function_type(signature.return_type, signature.args)
        function = cgutils.get_or_insert_function(builder.module, its_type, symbol)
        return _call(context, builder, function, signature, arguments)

    return types.Function(make_concrete_template(symbol, symbol, [signature]))


@intrinsic  # type: ignore[untyped-decorator]
def call_at(_: Any, address: Any, first: Any, second: Any, third: Any) -> Any:
    """The kernel takes up to three structs, given here by address, and returns a whole number or None."""

    def call(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        pointers = [builder.inttoptr(each, cgutils.voidptr_t) for each in arguments[1:]]
        signature = types.int64(*[types.voidptr] * len(pointers))
        its_type = context.call_conv.get_function_type(signature.return_type, signature.args)
        return _call(
            context, builder, builder.inttoptr(arguments[0], its_type.as_pointer()), signature, pointers
        )

    return types.int64(*[types.int64] * 4), call


def _call(context: Any, builder: Any, function: Any, signature: Any, arguments: Any) -> Any:
    convention = context.call_conv
    status, result = convention.call_function(
        builder, function, signature.return_type, signature.args, arguments
    )
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result
