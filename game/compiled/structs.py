"""Structs: many arrays and numbers that a kernel takes as one pointer.

numba would unpack a tuple's every array on each call from Python, and pass all their shapes on each call
between kernels. Both cost more than a small tick's work, and the second is slow to compile too.
"""

import struct
from typing import Annotated, Any, ClassVar, get_args, get_origin

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core.datamodel import models
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import NativeValue, register_model, unbox

_NUMBERS = {int: (types.int64, "q"), float: (types.float64, "d")}


def numba_type(annotation: Any) -> Any:
    """Of `int`, `float`, a struct, or `Annotated[Array, dtype]` with the dimensions too if they are not 1."""
    if get_origin(annotation) is Annotated:
        _, dtype, *dimensions = get_args(annotation)
        return types.Array(from_dtype(np.dtype(dtype)), dimensions[0] if dimensions else 1, "C")
    return _NUMBERS[annotation][0] if annotation in _NUMBERS else annotation._numba_type_


class Struct:
    """A subclass annotates its fields, as `numba_type` reads them.

    A kernel may set the numbers and write into the arrays. It must not return the arrays to Python.
    """

    _numba_type_: ClassVar["_StructType"]
    _size: ClassVar[int]

    def __init_subclass__(cls) -> None:
        fields, cls._size = [], 0
        for name, annotation in cls.__annotations__.items():
            sort = _ArrayField if get_origin(annotation) else _Number if annotation in _NUMBERS else _Pointer
            field = sort(name, cls._size, annotation)
            setattr(cls, name, field)
            fields.append((name, field.type, field.offset))
            cls._size += field.format.size
        cls._numba_type_ = _StructType(cls.__name__, tuple(fields))

    def __init__(self, **values: object) -> None:
        memory = np.zeros(self._size, np.uint8)
        self._memory, self._address = memory.data, memory.ctypes.data
        for name, value in values.items():
            setattr(self, name, value)

    def __reduce__(self) -> str:
        raise TypeError(f"A copy of a {type(self).__name__} would point at the arrays of the original.")


class _Field:
    format: struct.Struct

    def __init__(self, name: str, offset: int, annotation: Any) -> None:
        self.name, self.offset, self.type = name, offset, numba_type(annotation)


class _Number(_Field):
    def __init__(self, name: str, offset: int, annotation: Any) -> None:
        super().__init__(name, offset, annotation)
        self.format = struct.Struct(_NUMBERS[annotation][1])

    def __get__(self, owner: Struct, _: type) -> Any:
        return self.format.unpack_from(owner._memory, self.offset)[0]

    def __set__(self, owner: Struct, value: float) -> None:
        self.format.pack_into(owner._memory, self.offset, value)


class _Pointer(_Field):
    """With no `__get__`, a read finds the object that `__set__` has kept alive."""

    format = struct.Struct("P")

    def __set__(self, owner: Struct, value: Struct) -> None:
        vars(owner)[self.name] = value
        self.format.pack_into(owner._memory, self.offset, value._address)


class _ArrayField(_Field):
    """Laid out as numba's own arrays are, but with no owner."""

    def __init__(self, name: str, offset: int, annotation: Any) -> None:
        super().__init__(name, offset, annotation)
        self._dtype = np.dtype(get_args(annotation)[1])
        self.format = struct.Struct(f"16x2qP{2 * self.type.ndim}q")

    def __set__(self, owner: Struct, array: np.ndarray[Any, Any]) -> None:
        if vars(owner).get(self.name) is array:
            return
        if array.dtype != self._dtype or array.ndim != self.type.ndim or not array.flags.c_contiguous:
            raise TypeError(f"{type(owner).__name__}.{self.name} must be an {self.type}.")
        vars(owner)[self.name] = array
        layout = array.size, array.itemsize, array.ctypes.data, *array.shape, *array.strides
        self.format.pack_into(owner._memory, self.offset, *layout)


class _StructType(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, fields: tuple[tuple[str, Any, int], ...]) -> None:
        self.fields = {field: (its_type, offset) for field, its_type, offset in fields}
        self._key = repr([name, *((field, str(its_type)) for field, its_type, _ in fields)])
        super().__init__(name)

    @property
    def key(self) -> str:
        return self._key


register_model(_StructType)(models.OpaqueModel)


@infer_getattr
class _FieldTypes(AttributeTemplate):  # type: ignore[misc]
    key = _StructType

    def generic_resolve(self, owner: _StructType, name: str) -> Any:
        return owner.fields[name][0] if name in owner.fields else None


def _place(context: Any, builder: Any, owner: _StructType, address: Any, name: str) -> Any:
    its_type, offset = owner.fields[name]
    place = builder.gep(address, [ir.Constant(ir.IntType(64), offset)], inbounds=True)
    return builder.bitcast(place, context.get_value_type(its_type).as_pointer())


@lower_getattr_generic(_StructType)  # type: ignore[untyped-decorator]
def _load(context: Any, builder: Any, owner: _StructType, address: Any, name: str) -> Any:
    value, its_type = builder.load(_place(context, builder, owner, address, name)), owner.fields[name][0]
    if not isinstance(its_type, types.Number):
        # Only Python sets it, so LLVM may lift the load out of a loop.
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
    if isinstance(its_type, types.Array):
        # Seeing that it has no owner, LLVM counts no references to it.
        return builder.insert_value(value, ir.Constant(value.type.elements[0], None), 0)
    return value


@lower_setattr_generic(_StructType)  # type: ignore[untyped-decorator]
def _store(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (owner, given), (address, value) = signature.args, arguments
    if not isinstance(its_type := owner.fields[name][0], types.Number):
        raise TypeError(f"A kernel can't set {owner}.{name}.")
    builder.store(
        context.cast(builder, value, given, its_type), _place(context, builder, owner, address, name)
    )


@unbox(_StructType)  # type: ignore[untyped-decorator]
def _unbox(_: _StructType, owner: Any, unboxing: Any) -> Any:
    number = unboxing.pyapi.object_getattr_string(owner, "_address")
    address = unboxing.pyapi.long_as_voidptr(number)
    unboxing.pyapi.decref(number)
    return NativeValue(address)
