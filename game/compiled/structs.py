"""Structs: many arrays and numbers that a kernel takes as one pointer.

numba would unpack a tuple's every array on each call from Python, and pass all their shapes on each call
between kernels. Both cost more than a small tick's work, and the second is slow to compile too.
"""

import ctypes
import hashlib
import struct
from typing import Annotated, Any, ClassVar, Self, get_args, get_origin

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.datamodel import models
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import NativeValue, register_model, typeof_impl, unbox

WORD = ir.IntType(64)
_PLAIN = {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.none}
_NUMBERS = {int: ctypes.c_int64, float: ctypes.c_double}


def numba_type(annotation: Any) -> Any:
    """Of a number, a tuple, a struct, or `Annotated[Array, dtype]` with its dimensions if they are not 1.

    With 0 dimensions, that is one record.
    """
    if get_origin(annotation) is Annotated:
        _, dtype, dimensions, *_ = *get_args(annotation), 1
        item = from_dtype(np.dtype(dtype))
        return types.Array(item, dimensions, "C") if dimensions else item
    if get_origin(annotation) is tuple:
        return types.Tuple([*map(numba_type, get_args(annotation))])
    if hasattr(annotation, "_fields"):
        return types.BaseTuple.from_types([*map(numba_type, annotation.__annotations__.values())], annotation)
    return _PLAIN.get(annotation) or annotation._numba_type_


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class Struct(ctypes.Structure):
    """A subclass annotates its fields, as `numba_type` reads them: `int`, `float`, arrays and structs.

    A kernel may set the numbers and write into the arrays. It must not return the arrays to Python.
    """

    _numba_type_: ClassVar["_StructType"]
    _layout: ClassVar[list[tuple[str, Any]]]

    def __init_subclass__(cls) -> None:
        numbers = {name: _NUMBERS[it] for name, it in cls.__annotations__.items() if it in _NUMBERS}
        offsets = {name: 8 * index for index, name in enumerate(numbers)}
        size = 8 * len(numbers)
        for name, annotation in cls.__annotations__.items():
            if name not in numbers:
                field = (_ArrayField if get_origin(annotation) else _Pointer)(name, size, annotation)
                setattr(cls, name, field)
                offsets[name], size = size, size + field.format.size
        cls._layout = [*numbers.items(), ("the rest", ctypes.c_char * (size - 8 * len(numbers)))]
        fields = tuple((name, numba_type(it), offsets[name]) for name, it in cls.__annotations__.items())
        cls._numba_type_ = _StructType(cls.__name__, fields, size)

    def __new__(cls, *_: object, **__: object) -> Self:
        # ctypes takes the fields only once the class is whole.
        if "_fields_" not in vars(cls):
            cls._fields_ = cls._layout
        return super().__new__(cls)

    def __reduce__(self) -> tuple[Any, ...]:
        """Copied as bytes, it would point at the arrays of the original."""
        return (
            Struct.__new__,
            (type(self),),
            vars(self) | {name: getattr(self, name) for name, _ in self._layout[:-1]},
        )

    def __setstate__(self, fields: dict[str, object]) -> None:
        for name, value in fields.items():
            setattr(self, name, value)


class _Pointer:
    """With no `__get__`, a read finds the object that `__set__` has kept alive."""

    format = struct.Struct("P")

    def __init__(self, name: str, offset: int, *_: object) -> None:
        self._name, self._offset = name, offset

    def __set__(self, owner: Struct, value: Struct) -> None:
        vars(owner)[self._name] = value
        self.format.pack_into(owner, self._offset, ctypes.addressof(value))


class _ArrayField:
    """Laid out as numba's own arrays are, but with no owner."""

    def __init__(self, name: str, offset: int, annotation: Any) -> None:
        self._name, self._offset, self._type = name, offset, numba_type(annotation)
        self._dtype = np.dtype(get_args(annotation)[1])
        self.format = struct.Struct(f"16x2qP{2 * self._type.ndim}q")

    def __set__(self, owner: Struct, array: np.ndarray[Any, Any]) -> None:
        if vars(owner).get(self._name) is array:
            return
        if array.dtype != self._dtype or array.ndim != self._type.ndim or not array.flags.c_contiguous:
            raise TypeError(f"{type(owner).__name__}.{self._name} must be an {self._type}.")
        vars(owner)[self._name] = array
        # It comes first in numpy's own struct, and `array.ctypes` takes ten times as long to find it.
        address = ctypes.c_void_p.from_address(id(array) + object.__basicsize__).value
        layout = array.size, array.itemsize, address, *array.shape, *array.strides
        self.format.pack_into(owner, self._offset, *layout)


class _StructType(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, fields: tuple[tuple[str, Any, int], ...], size: int) -> None:
        self.size = size
        self.fields = {field: (its_type, offset) for field, its_type, offset in fields}
        # numba tells types apart by their names, so this one's follows its fields, and theirs.
        layout = ", ".join(f"{field}: {its_type}" for field, its_type, _ in fields)
        self.title = name
        super().__init__(f"{name}_{digest(layout)}")


register_model(_StructType)(models.OpaqueModel)
typeof_impl.register(Struct, lambda value, _: value._numba_type_)


@infer_getattr
class _FieldTypes(AttributeTemplate):  # type: ignore[misc]
    key = _StructType

    def generic_resolve(self, owner: _StructType, name: str) -> Any:
        return owner.fields[name][0] if name in owner.fields else None


def _place(context: Any, builder: Any, owner: _StructType, address: Any, name: str) -> Any:
    its_type, offset = owner.fields[name]
    place = builder.gep(address, [WORD(offset)], inbounds=True)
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
        raise TypeError(f"A kernel can't set {owner.title}.{name}.")
    builder.store(
        context.cast(builder, value, given, its_type), _place(context, builder, owner, address, name)
    )


@unbox(_StructType)  # type: ignore[untyped-decorator]
def _unbox(its_type: _StructType, owner: Any, unboxing: Any) -> Any:
    python, builder = unboxing.pyapi, unboxing.builder
    view, address = python.alloca_buffer(), cgutils.alloca_once(builder, cgutils.voidptr_t, zfill=True)
    with builder.if_then(cgutils.is_null(builder, python.get_buffer(owner, view)), likely=True):
        # The first and third words of a `Py_buffer` are its address and its size.
        words = builder.bitcast(view, cgutils.voidptr_t.as_pointer())
        start, size = (builder.load(builder.gep(words, [cgutils.int32_t(at)])) for at in (0, 2))
        with builder.if_else(
            builder.icmp_signed("==", builder.ptrtoint(size, WORD), WORD(its_type.size))
        ) as (fits, not_):
            with fits:
                builder.store(start, address)
            with not_:
                python.err_set_string("PyExc_TypeError", f"A kernel wants a {its_type.title}.")
        python.release_buffer(view)
    return NativeValue(builder.load(address), is_error=cgutils.is_null(builder, builder.load(address)))
