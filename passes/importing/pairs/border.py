"""Complex tensors as they lie in memory, with each real part before its imaginary part.

A `complex<f32>` is held as one `ui64`, so that kernels load and store it in whole vectors.
No integer is as wide as a `complex<f64>`, which takes a last axis of two `f64`.
"""

from xdsl.dialects.builtin import TensorType
from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import irdl_op_definition, var_operand_def, var_result_def

from fusec.dialects.operation import Op
from fusec.dialects.types import dtype_of, shape_of, tensor_type
from fusec.dtypes import F32, F64, UI32, UI64
from fusec.passes.importing.builder import Builder
from fusec.passes.importing.pairs.marks import Pair


def packed_type(part: Attribute) -> Attribute:
    """The type that holds two parts of this type."""
    shape = shape_of(part) if isinstance(part, TensorType) else ()
    return tensor_type(shape, UI64) if dtype_of(part) is F32 else tensor_type((*shape, 2), F64)


def pack(b: Builder, real: SSAValue, imaginary: SSAValue) -> SSAValue:
    if dtype_of(real) is F32:
        low, high = (b.cast(b.bitcast(x, UI32), UI64) for x in (real, imaginary))
        return b.apply("or", low, b.apply("shl", high, 32))
    sizes = b.sizes(real)
    return b.concat([b.reshape(x, [*sizes, 1]) for x in (real, imaginary)], len(sizes))


def unpack(b: Builder, x: SSAValue) -> Pair:
    if dtype_of(x) is UI64:
        low, high = (b.cast(half, UI32) for half in (x, b.apply("shr", x, 32)))
        return b.bitcast(low, F32), b.bitcast(high, F32)
    *sizes, _ = b.sizes(x)
    real, imaginary = (b.reshape(b.slice_axis(x, len(sizes), i, 1), sizes) for i in (0, 1))
    return real, imaginary


@irdl_op_definition
class BorderOp(Op):
    """Packs two operands, or unpacks one, once the importer has converted what they come from."""

    name = "complex.border"

    inputs = var_operand_def()
    outputs = var_result_def()

    def convert(self, b: Builder) -> Pair | SSAValue:
        return unpack(b, *self.inputs) if len(self.inputs) == 1 else pack(b, *self.inputs)
