"""Ops that move values between the host and the device."""

from collections.abc import Sequence

from xdsl.dialects.builtin import (
    IndexType,
    MemRefType,
    TensorType,
    UnitAttr,
    i1,
)
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import (
    irdl_op_definition,
    operand_def,
    opt_prop_def,
    result_def,
    traits_def,
    var_operand_def,
)
from xdsl.traits import (
    MemoryFreeEffect,
    MemoryReadEffect,
    Pure,
)

from fusec.dialects.device.buffers import require_same_dtype, require_sizes
from fusec.dialects.operation import Op
from fusec.dialects.tile.base import require
from fusec.dialects.types import INDEX


@irdl_op_definition
class ToDeviceOp(Op):
    """A host transfer: a tensor's elements as a read-only buffer. The CPU copies nothing.

    The buffer of a `donated` argument may be written, and given to `device.to_host`.

    %b = device.to_device %x : tensor<4x8xf32> -> memref<32xf32>
    """

    name = "device.to_device"

    tensor = operand_def(TensorType)
    donated = opt_prop_def(UnitAttr)
    buffer = result_def(MemRefType)

    traits = traits_def(Pure())
    assembly_format = (
        "$tensor (`donated` $donated^)? attr-dict `:` type($tensor) `->` type($buffer)"
    )

    def __init__(self, tensor: SSAValue, type_: Attribute, *, donated: bool = False) -> None:
        properties = {"donated": UnitAttr() if donated else None}
        super().__init__(operands=[tensor], properties=properties, result_types=[type_])

    def verify_(self) -> None:
        require_same_dtype(self.tensor, self.buffer)


@irdl_op_definition
class ToHostOp(Op):
    """A host transfer: a buffer becomes a tensor, which takes it over, so it is never freed.

    %y = device.to_host %b : memref<32xf32> -> tensor<4x8xf32>
    """

    name = "device.to_host"

    buffer = operand_def(MemRefType)
    sizes = var_operand_def(IndexType)
    tensor = result_def(TensorType)

    traits = traits_def(MemoryReadEffect(), MemoryFreeEffect())
    assembly_format = (
        "$buffer (`sizes` `(` $sizes^ `)`)? attr-dict `:` type($buffer) `->` type($tensor)"
    )

    def __init__(self, buffer: SSAValue, type_: Attribute, sizes: Sequence[SSAValue] = ()) -> None:
        super().__init__(operands=[buffer, sizes], result_types=[type_])

    def verify_(self) -> None:
        require_sizes(self.tensor, self.sizes)
        require_same_dtype(self.tensor, self.buffer)


@irdl_op_definition
class ReadOp(Op):
    """A host transfer: a buffer's first element, as an `index` or an `i1`.

    %go = device.read %b : memref<1xi1> -> i1
    """

    name = "device.read"

    buffer = operand_def(MemRefType)
    result = result_def()

    traits = traits_def(MemoryReadEffect())
    assembly_format = "$buffer attr-dict `:` type($buffer) `->` type($result)"

    def __init__(self, buffer: SSAValue, type_: Attribute) -> None:
        super().__init__(operands=[buffer], result_types=[type_])

    def verify_(self) -> None:
        require(self.result.type in (INDEX, i1), "the result must be an index or an i1")


def overwritten_arguments(function: FuncOp) -> list[int]:
    """The positions of the arguments that a function's host program may write."""
    return [
        argument.index
        for argument in function.args
        if any(
            isinstance(use.operation, ToDeviceOp) and use.operation.donated for use in argument.uses
        )
    ]
