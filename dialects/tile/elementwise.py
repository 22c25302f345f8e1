"""Elementwise ops. Operands and result have one shape: broadcasting is a view of its own."""

from typing import Any

from xdsl.dialects.builtin import StringAttr, TensorType
from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import (
    VarConstraint,
    base,
    irdl_op_definition,
    operand_def,
    prop_def,
    result_def,
    traits_def,
)
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.traits import Pure

from fusec.dialects.tile.base import ComputeOp, Elementwise, require
from fusec.dialects.types import dtype_of, shape_of, tensor_type
from fusec.dtypes import I1, DType
from fusec.scalar_ops import COMPARISONS, SCALAR_OPS, ScalarOp

_SAME = VarConstraint("T", base(TensorType))


class ElementwiseOp(ComputeOp):
    traits = traits_def(Pure(), Elementwise())


class ArithmeticOp(ElementwiseOp):
    """An op of the scalar table, whose operands and result have one type."""

    result = result_def(_SAME)

    def __init__(self, *operands: SSAValue) -> None:
        self.make(operands, operands[0].type)

    @property
    def scalar(self) -> ScalarOp:
        return SCALAR_OPS[self.name.removeprefix("tile.")]

    def check(self) -> None:
        dtype = dtype_of(self.result)
        if dtype.kind not in self.scalar.kinds:
            require(False, f"{self.name} is not defined on {dtype}")


class _UnaryOp(ArithmeticOp):
    operand = operand_def(_SAME)


class _BinaryOp(ArithmeticOp):
    lhs = operand_def(_SAME)
    rhs = operand_def(_SAME)


def _define(scalar: ScalarOp) -> type[ArithmeticOp]:
    parent, operands = (_UnaryOp, "$operand") if scalar.arity == 1 else (_BinaryOp, "$lhs `,` $rhs")
    members: dict[str, Any] = {
        "__doc__": scalar.summary,
        "__module__": __name__,
        "name": f"tile.{scalar.name}",
        "assembly_format": f"{operands} attr-dict `:` type($result)",
    }
    return irdl_op_definition(type(f"{scalar.name.title()}Op", (parent,), members))


ARITHMETIC = {name: _define(scalar) for name, scalar in SCALAR_OPS.items()}
"""The op class for each row of the scalar table: `ARITHMETIC["add"](x, y)`."""


def _mask_type(parser: Parser, position: int, like: Attribute) -> Attribute:
    if not isinstance(like, TensorType):
        parser.raise_error("expected a ranked tensor type", position)
    return tensor_type(shape_of(like), I1)


def _print_rest(op: ElementwiseOp, printer: Printer) -> None:
    printer.print_string(" ")
    printer.print_list(op.operands, printer.print_ssa_value)
    printer.print_op_attributes(op.attributes)
    printer.print_string(f" : {op.operands[-1].type}")


@irdl_op_definition
class CompareOp(ElementwiseOp):
    """Compares by `eq`, `ne`, `lt`, `le`, `gt` or `ge`. With a NaN, only `ne` is true.

    %m = tile.compare lt %x, %y : tensor<4xf32>
    """

    name = "tile.compare"

    lhs = operand_def(_SAME)
    rhs = operand_def(_SAME)
    predicate = prop_def(StringAttr)

    def __init__(self, predicate: str, lhs: SSAValue, rhs: SSAValue) -> None:
        super().__init__(
            operands=[lhs, rhs],
            properties={"predicate": StringAttr(predicate)},
            result_types=[tensor_type(shape_of(lhs), I1)],
        )

    @classmethod
    def parse(cls, parser: Parser) -> "CompareOp":
        predicate, lhs = parser.parse_identifier(), parser.parse_unresolved_operand()
        parser.parse_punctuation(",")
        rhs, attributes = parser.parse_unresolved_operand(), parser.parse_optional_attr_dict()
        parser.parse_punctuation(":")
        position, type_ = parser.pos, parser.parse_type()
        return cls.create(
            result_types=[_mask_type(parser, position, type_)],
            operands=parser.resolve_operands([lhs, rhs], [type_, type_], position),
            properties={"predicate": StringAttr(predicate)},
            attributes=attributes,
        )

    def print(self, printer: Printer) -> None:
        printer.print_string(f" {self.predicate.data}")
        _print_rest(self, printer)

    def check(self) -> None:
        require(
            self.predicate.data in COMPARISONS,
            f"unknown predicate '{self.predicate.data}'; expected one of {', '.join(COMPARISONS)}",
        )
        require(dtype_of(self.result) is I1, "the result must be a tensor of i1")
        self.require_shape(shape_of(self.lhs))


@irdl_op_definition
class SelectOp(ElementwiseOp):
    """The second operand where the first holds, and the third elsewhere.

    %r = tile.select %m, %x, %y : tensor<4xf32>
    """

    name = "tile.select"

    condition = operand_def(TensorType)
    on_true = operand_def(_SAME)
    on_false = operand_def(_SAME)
    result = result_def(_SAME)

    def __init__(self, condition: SSAValue, on_true: SSAValue, on_false: SSAValue) -> None:
        super().__init__(operands=[condition, on_true, on_false], result_types=[on_true.type])

    @classmethod
    def parse(cls, parser: Parser) -> "SelectOp":
        names = parser.parse_comma_separated_list(
            parser.Delimiter.NONE, parser.parse_unresolved_operand
        )
        attributes = parser.parse_optional_attr_dict()
        parser.parse_punctuation(":")
        position, type_ = parser.pos, parser.parse_type()
        types = [_mask_type(parser, position, type_), type_, type_]
        operands = parser.resolve_operands(names, types, position)
        return cls.create(operands=operands, result_types=[type_], attributes=attributes)

    def print(self, printer: Printer) -> None:
        _print_rest(self, printer)

    def check(self) -> None:
        require(
            dtype_of(self.condition) is I1 and shape_of(self.condition) == shape_of(self.result),
            "the condition must be a tensor of i1 with the result's shape",
        )


class ConversionOp(ElementwiseOp):
    operand = operand_def(TensorType)

    assembly_format = "$operand attr-dict `:` type($operand) `->` type($result)"

    def __init__(self, operand: SSAValue, to: DType) -> None:
        super().__init__(operands=[operand], result_types=[tensor_type(shape_of(operand), to)])

    def check(self) -> None:
        self.require_shape(shape_of(self.operand))


@irdl_op_definition
class CastOp(ConversionOp):
    """Converts values. Floats round, integers wrap, and to `i1` means "is not zero".

    Float to integer truncates and saturates, and NaN becomes 0.

    %h = tile.cast %x : tensor<4xf32> -> tensor<4xf16>
    """

    name = "tile.cast"


@irdl_op_definition
class BitcastOp(ConversionOp):
    """Reads the same bits as another type of that width.

    %b = tile.bitcast %x : tensor<4xf32> -> tensor<4xi32>
    """

    name = "tile.bitcast"

    def check(self) -> None:
        super().check()
        source, target = dtype_of(self.operand), dtype_of(self.result)
        require(
            source.size == target.size and (source is I1) == (target is I1),
            f"{source} and {target} differ in width",
        )
