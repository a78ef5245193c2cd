"""Lets a kernel call an entry kernel by its address, and so without compiling it again."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


@intrinsic  # type: ignore[untyped-decorator]
def call_at(_: Any, address: Any, first: Any, second: Any, third: Any) -> Any:
    """The kernel takes up to three structs, given here by address, and returns a whole number or None."""

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointers = [builder.inttoptr(each, cgutils.voidptr_t) for each in arguments[1:]]
        takes = (types.voidptr,) * len(pointers)
        function_type = context.call_conv.get_function_type(types.int64, takes)
        function = builder.inttoptr(arguments[0], function_type.as_pointer())
        status, result = context.call_conv.call_function(builder, function, types.int64, takes, pointers)
        with cgutils.if_unlikely(builder, status.is_error):
            context.call_conv.return_status_propagate(builder, status)
        return result

    return types.int64(*[types.int64] * 4), call
