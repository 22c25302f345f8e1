"""Builtin types, as fusec's element types and shapes."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, cast

from xdsl.dialects import arith, builtin
from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    IntegerAttr,
    IntegerType,
    MemRefType,
    Signedness,
    TensorType,
    VectorType,
)
from xdsl.ir import Attribute, SSAValue

from fusec import dtypes
from fusec.dtypes import DType

Shape = tuple[int | None, ...]
"""A static shape, with `None` for each dynamic size."""

INDEX = builtin.IndexType()

_ELEMENT_TYPES: dict[DType, Any] = {
    dtypes.I1: builtin.i1,
    dtypes.F16: builtin.f16,
    dtypes.BF16: builtin.bf16,
    dtypes.F32: builtin.f32,
    dtypes.F64: builtin.f64,
} | {
    t: IntegerType(8 * t.size, Signedness.SIGNLESS if t.kind == "signed" else Signedness.UNSIGNED)
    for t in dtypes.DTYPES.values()
    if t.is_integer
}
_DTYPES = {element: dtype for dtype, element in _ELEMENT_TYPES.items()}
_SHAPED = (TensorType, VectorType, MemRefType)
_Facts = tuple[DType | None, Shape | None]


def element_type(dtype: DType) -> Any:
    return _ELEMENT_TYPES[dtype]


def _facts(of: SSAValue | Attribute) -> _Facts:
    """Asked at every step of every pass, and hashing a type is slow, so they are kept on it."""
    type_: Any = getattr(of, "type", of)
    try:
        facts: _Facts = type_.__dict__["_fusec"]
    except KeyError:
        facts = _DTYPES.get(type_), None
        if isinstance(type_, _SHAPED):
            shape = tuple(None if size == DYNAMIC_INDEX else size for size in type_.get_shape())
            facts = _DTYPES.get(type_.element_type), shape
        type_.__dict__["_fusec"] = facts
    return facts


def find_dtype(of: SSAValue | Attribute) -> DType | None:
    """The element type of a value, a shaped type or a scalar type, if fusec has it."""
    return _facts(of)[0]


def dtype_of(of: SSAValue | Attribute) -> DType:
    dtype = _facts(of)[0]
    assert dtype is not None, of
    return dtype


def shape_of(of: SSAValue | Attribute) -> Shape:
    shape = _facts(of)[1]
    assert shape is not None, of
    return shape


def is_tensor(value: SSAValue) -> bool:
    return type(value.type) is TensorType


def tensor_type(shape: Iterable[int | None], dtype: DType) -> TensorType[Any]:
    return cast("TensorType[Any]", _shaped(TensorType, tuple(shape), dtype))


def vector_type(lanes: int, dtype: DType) -> VectorType[Any]:
    return cast("VectorType[Any]", _shaped(VectorType, (lanes,), dtype))


def buffer_type(count: int | None, dtype: DType) -> MemRefType[Any]:
    return cast("MemRefType[Any]", _shaped(MemRefType, (count,), dtype))


@lru_cache(maxsize=4096)
def _shaped(kind: Callable[..., Attribute], shape: Shape, dtype: DType) -> Attribute:
    """xDSL takes long to build a type, and quickly finds one equal to itself."""
    return kind(element_type(dtype), [DYNAMIC_INDEX if n is None else n for n in shape])


def constant_of(value: SSAValue) -> int | None:
    match value.owner:
        case arith.ConstantOp(value=IntegerAttr(value=number)):
            return number.data
    return None
