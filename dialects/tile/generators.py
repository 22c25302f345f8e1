"""Views of nothing: tensors whose elements follow from a literal, a position or a scalar."""

import math
from collections.abc import Sequence
from typing import Self

from xdsl.dialects.builtin import (
    I64,
    IndexType,
    IntegerAttr,
    TensorType,
    i1,
    i64,
)
from xdsl.ir import Operation, SSAValue
from xdsl.irdl import (
    irdl_op_definition,
    operand_def,
    prop_def,
    var_operand_def,
)
from xdsl.parser import Parser
from xdsl.printer import Printer

from fusec.dialects.tile.base import (
    Size,
    ViewOp,
    dynamic_sizes,
    require,
    require_axes,
    static_shape,
)
from fusec.dialects.tile.literal import Literal, LiteralAttr, UntypedLiteral
from fusec.dialects.tile.views import FROM_TO, SIZES, SizedOp
from fusec.dialects.types import INDEX, Shape, dtype_of, find_dtype, shape_of, tensor_type
from fusec.dtypes import DType


@irdl_op_definition
class ConstantOp(ViewOp):
    """A tensor of one value, of listed values in row-major order, or of hexadecimal bytes.

    %m = tile.constant -inf : tensor<4x8xf32>
    %v = tile.constant [1, 2, 3] : tensor<3xi32>
    """

    name = "tile.constant"

    value = prop_def(LiteralAttr)

    def __init__(self, value: Literal, shape: Shape) -> None:
        self.make([], tensor_type(shape, value.dtype), value=LiteralAttr(value))

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        untyped, attributes = UntypedLiteral.parse(parser), parser.parse_optional_attr_dict()
        parser.parse_punctuation(":")
        position, type_ = parser.pos, parser.parse_type()
        if (dtype := find_dtype(type_)) is None or not isinstance(type_, TensorType):
            parser.raise_error("expected a tensor of a supported element type", position)
        value = LiteralAttr(untyped.typed(parser, dtype))
        return cls.create(properties={"value": value}, attributes=attributes, result_types=[type_])

    def print(self, printer: Printer) -> None:
        printer.print_string(f" {self.value.data}")
        printer.print_op_attributes(self.attributes)
        printer.print_string(f" : {self.result.type}")

    def check(self) -> None:
        value, shape = self.value.data, shape_of(self.result)
        require(None not in shape, "a constant must have a static shape; broadcast it instead")
        require(value.dtype is dtype_of(self.result), "the literal's element type differs")
        count, given = math.prod(self.result.type.get_shape()), len(value.elements)
        require(given in (1, count), f"expected 1 or {count} elements, but {given} are given")


def is_plain_scalar(value: SSAValue, reader: Operation) -> bool:
    """Whether it is a constant number for whose value no template computes `reader` differently."""
    return (
        reader.name in ("tile.add", "tile.sub", "tile.mul")
        and isinstance(value.owner, ConstantOp)
        and value.owner.value.data.is_splat
        and dtype_of(value).is_float
    )


@irdl_op_definition
class IotaOp(SizedOp):
    """Each element's position along `axis`.

    %i = tile.iota axis = 1 : tensor<4x8xi32>
    """

    name = "tile.iota"

    sizes = var_operand_def(IndexType)
    axis = prop_def(IntegerAttr[I64])

    assembly_format = "`axis` `=` $axis" + SIZES + "type($result)"

    def __init__(self, axis: int, sizes: Sequence[Size], dtype: DType) -> None:
        super().__init__(
            operands=[dynamic_sizes(sizes)],
            properties={"axis": IntegerAttr(axis, i64)},
            result_types=[tensor_type(static_shape(sizes), dtype)],
        )

    def check(self) -> None:
        super().check()
        require_axes([self.axis.value.data], len(shape_of(self.result)))
        require(dtype_of(self.result).kind != "bool", "tile.iota is not defined on i1")


@irdl_op_definition
class FromScalarOp(ViewOp):
    """A host `index` or `i1`, converted to a tensor of rank 0.

    %t = tile.from_scalar %n : index -> tensor<f32>
    """

    name = "tile.from_scalar"

    source = operand_def()

    assembly_format = "$source attr-dict `:` " + FROM_TO

    def __init__(self, source: SSAValue, dtype: DType) -> None:
        super().__init__(operands=[source], result_types=[tensor_type((), dtype)])

    def check(self) -> None:
        require(self.source.type in (INDEX, i1), "the operand must be an index or an i1")
        self.require_shape(())
