"""Writes the commonest statements of a kernel in fewer LLVM instructions than numba would.

The machine code comes out much the same, but writing and optimizing instructions is most of a first start.
"""

import operator
from typing import Any

import numpy as np
from numba.core import cgutils, types
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import IRLegalization, NativeLowering
from numba.core.types.containers import BaseTuple
from numba.core.types.misc import unliteral
from numba.core.typing.npydecl import parse_dtype, parse_shape
from numba.cpython.builtins import do_minmax
from numba.np.arrayobj import _empty_nd_impl, _parse_shape, load_item, store_item

_COMPARISONS: dict[object, object] = {min: operator.lt, max: operator.gt}


def direct_signature(function: Any, context: Any, arguments: Any) -> Any:
    """That of a call that is written out in place, where numba would compile a function; otherwise None."""
    kinds = [*map(unliteral, arguments)]
    if function in _COMPARISONS and len(kinds) > 1 and all(it in types.number_domain for it in kinds):
        return context.unify_types(*kinds)(*kinds)
    if function in (np.empty, np.zeros):
        item = parse_dtype(kinds[1]) if len(kinds) > 1 else types.float64
        return types.Array(item, parse_shape(kinds[0]), "C")(*kinds)
    return None


class _ShortLower(Lower):  # type: ignore[misc]
    def lower_getitem(self, result_type: Any, expression: Any, array: Any, index: Any, signature: Any) -> Any:
        if (pointer := self._element(array, index)) is None:
            return super().lower_getitem(result_type, expression, array, index, signature)
        item = load_item(self.context, self.builder, signature.args[0], pointer)
        return self.context.cast(self.builder, item, signature.return_type, result_type)

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> None:
        if (pointer := self._element(array, index)) is None:
            super().lower_setitem(array, index, value, signature)
        else:
            array_type = signature.args[0]
            store_item(
                self.context, self.builder, array_type, self._cast_var(value, array_type.dtype), pointer
            )

    def lower_call(self, result_type: Any, call: Any) -> Any:
        context, builder, signature = self.context, self.builder, self.fndesc.calltypes[call]
        function = getattr(self.typeof(call.func.name), "typing_key", None)
        if call.kws or not direct_signature(function, context.typing_context, signature.args):
            return super().lower_call(result_type, call)
        given = [*map(self._cast_var, call.args, signature.args)]
        if function in _COMPARISONS:
            result = do_minmax(context, builder, signature.args, given, _COMPARISONS[function])
        else:
            shape = _parse_shape(context, builder, signature.args[0], given[0])
            array = _empty_nd_impl(context, builder, signature.return_type, shape)
            if function is np.zeros:
                cgutils.memset(builder, array.data, builder.mul(array.itemsize, array.nitems), 0)
            result = array._getvalue()
        return context.cast(builder, result, signature.return_type, result_type)

    def _element(self, array: Any, index: Any) -> Any:
        """The address of one element of a contiguous array, or None for any other sort of indexing."""
        context, builder = self.context, self.builder
        array_type, index_type = self.typeof(array.name), self.typeof(index.name)
        kinds = index_type.types if isinstance(index_type, BaseTuple) else (index_type,)
        if (
            context.enable_boundscheck
            or not isinstance(array_type, types.Array)
            or (array_type.layout, array_type.ndim) != ("C", len(kinds))
            or not all(isinstance(each, types.Integer) for each in kinds)
        ):
            return None
        model, fields = context.data_model_manager[array_type], self.loadvar(array.name)
        given, offset = self.loadvar(index.name), None
        for axis, kind in enumerate(kinds):
            along = given if kind is index_type else builder.extract_value(given, axis)
            along = context.cast(builder, along, kind, types.intp)
            length = builder.extract_value(fields, [model.get_field_position("shape"), axis])
            if kind.signed:
                along = builder.select(
                    builder.icmp_signed("<", along, along.type(0)), builder.add(along, length), along
                )
            offset = builder.add(builder.mul(offset, length), along) if axis else along
        return builder.gep(builder.extract_value(fields, model.get_field_position("data")), [offset])


@register_pass(mutates_CFG=True, analysis_only=False)
class _ShortLowering(NativeLowering):  # type: ignore[misc]
    _name, lowering_class = "isofront_lowering", _ShortLower


@register_pass(mutates_CFG=False, analysis_only=True)
class _EndLifetimes(IRLegalization):  # type: ignore[misc]
    """Half of all statements would only end a variable's life, which matters if references are counted."""

    _name = "isofront_lifetimes"

    def run_pass(self, state: Any) -> bool:
        return bool(state.flags.nrt and super().run_pass(state))


SHORTER_PASSES = {NativeLowering: _ShortLowering, IRLegalization: _EndLifetimes}
