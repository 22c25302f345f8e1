"""Ops that make, copy and release device buffers."""

from collections.abc import Sequence

from xdsl.dialects.builtin import (
    IndexType,
    MemRefType,
)
from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import (
    irdl_op_definition,
    operand_def,
    prop_def,
    result_def,
    traits_def,
    var_operand_def,
)
from xdsl.traits import (
    MemoryFreeEffect,
    MemoryReadEffect,
    MemoryWriteEffect,
    Pure,
)

from fusec.dialects import tile
from fusec.dialects.effects import AllocatesResult
from fusec.dialects.operation import Op
from fusec.dialects.tile.base import require
from fusec.dialects.types import buffer_type, find_dtype, shape_of


def require_sizes(result: SSAValue, sizes: Sequence[SSAValue]) -> None:
    require(find_dtype(result), f"unsupported element type in {result.type}")
    wanted = shape_of(result).count(None)
    require(
        wanted == len(sizes), f"the result has {wanted} dynamic sizes, but {len(sizes)} are given"
    )


def require_same_dtype(a: SSAValue, b: SSAValue) -> None:
    require(find_dtype(a) and find_dtype(a) is find_dtype(b), "the element types must be the same")


@irdl_op_definition
class AllocOp(Op):
    """An uninitialised device buffer, aligned for any access.

    %b = device.alloc(%n) : memref<?xf32>
    """

    name = "device.alloc"

    sizes = var_operand_def(IndexType)
    buffer = result_def(MemRefType)

    traits = traits_def(AllocatesResult())
    assembly_format = "`(` $sizes `)` attr-dict `:` type($buffer)"

    def __init__(self, type_: Attribute, sizes: Sequence[SSAValue] = ()) -> None:
        super().__init__(operands=[sizes], result_types=[type_])

    def verify_(self) -> None:
        require_sizes(self.buffer, self.sizes)


@irdl_op_definition
class FreeOp(Op):
    """Gives back what `device.alloc` returned.

    device.free %b : memref<64xf32>
    """

    name = "device.free"

    buffer = operand_def(MemRefType)

    traits = traits_def(MemoryFreeEffect())
    assembly_format = "$buffer attr-dict `:` type($buffer)"

    def __init__(self, buffer: SSAValue) -> None:
        super().__init__(operands=[buffer])


@irdl_op_definition
class ViewOp(Op):
    """The part of a buffer that starts at a byte offset, under another type.

    %v = device.view %arena[%offset]() : memref<1024xi8> -> memref<64xf32>
    """

    name = "device.view"

    source = operand_def(MemRefType)
    offset = operand_def(IndexType)
    sizes = var_operand_def(IndexType)
    buffer = result_def(MemRefType)

    traits = traits_def(Pure())
    assembly_format = (
        "$source `[` $offset `]` `` `(` $sizes `)` attr-dict `:` type($source) `->` type($buffer)"
    )

    def __init__(
        self, source: SSAValue, offset: SSAValue, type_: Attribute, sizes: Sequence[SSAValue] = ()
    ) -> None:
        super().__init__(operands=[source, offset, sizes], result_types=[type_])

    def verify_(self) -> None:
        require_sizes(self.buffer, self.sizes)


@irdl_op_definition
class ConstantOp(Op):
    """A read-only buffer that is uploaded once for the program.

    %w = device.constant #tile.literal<[1.0, 2.0] : f32> : memref<2xf32>
    """

    name = "device.constant"

    value = prop_def(tile.LiteralAttr)
    buffer = result_def(MemRefType)

    traits = traits_def(Pure())
    assembly_format = "qualified($value) attr-dict `:` type($buffer)"

    def __init__(self, value: tile.Literal) -> None:
        super().__init__(
            properties={"value": tile.LiteralAttr(value)},
            result_types=[buffer_type(len(value.elements), value.dtype)],
        )

    def verify_(self) -> None:
        value = self.value.data
        expected = buffer_type(len(value.elements), value.dtype)
        require(self.buffer.type == expected, f"the literal needs the type {expected}")


@irdl_op_definition
class CopyOp(Op):
    """Copies a buffer into another of the same length.

    device.copy %a to %b : memref<64xf32>, memref<64xf32>
    """

    name = "device.copy"

    source = operand_def(MemRefType)
    target = operand_def(MemRefType)

    traits = traits_def(MemoryReadEffect(), MemoryWriteEffect())
    assembly_format = "$source `to` $target attr-dict `:` type($source) `,` type($target)"

    def __init__(self, source: SSAValue, target: SSAValue) -> None:
        super().__init__(operands=[source, target])

    def verify_(self) -> None:
        require_same_dtype(self.source, self.target)
