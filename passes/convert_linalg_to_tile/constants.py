"""The value of an `arith.constant`."""

import math
from typing import Any

import numpy as np
from xdsl.dialect_interfaces.op_asm import OpAsmDialectInterface
from xdsl.dialects.builtin import Builtin, DenseResourceAttr, FloatAttr, IntegerAttr
from xdsl.ir import Operation, SSAValue

from fusec.dialects import tile
from fusec.dialects.tile import Literal
from fusec.dialects.types import shape_of
from fusec.dtypes import I1
from fusec.passes.convert_linalg_to_tile.converter import dtype_for
from fusec.passes.importing import Builder, Unsupported

_LARGEST_COPY = 2**16
"""Bytes. Larger constants share their memory with the attribute, which lives as long as they do."""


def constant(b: Builder, op: Operation) -> SSAValue:
    value: Any = op.properties["value"]
    dtype = dtype_for(op.result_types[0])
    if isinstance(value, FloatAttr):
        return b.constant(value.value.data, dtype)
    if isinstance(value, IntegerAttr):
        bits = np.array(value.value.data % 2**64, np.uint64)
        return b.array(bits.astype(dtype.numpy))
    shape = shape_of(op.results[0])
    data = _stored(value) if isinstance(value, DenseResourceAttr) else value.data.data
    if None in shape or len(data) not in (
        dtype.size,
        dtype.size * math.prod(n or 0 for n in shape),
    ):
        raise Unsupported("its data does not fit its type")
    if dtype is I1:
        data = data.translate(b"\x00" + b"\x01" * 255)
    literal = Literal(dtype, data)
    if len(data) <= _LARGEST_COPY or data.startswith(data[: dtype.size] * 64):
        literal = Literal.of(literal.elements)
    return b.emit(tile.ConstantOp(literal, shape))


def _stored(resource: DenseResourceAttr) -> bytes:
    """xDSL's own parser keeps a resource as text, apart from the module. Its alignment is first."""
    store, key = Builtin.get_interface(OpAsmDialectInterface), resource.resource_handle.data
    try:
        return bytes.fromhex(((store and store.lookup(key)) or "")[len("0x04000000") :])
    except ValueError:
        raise Unsupported(f"the resource '{key}' is not hexadecimal") from None
