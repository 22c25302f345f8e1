"""The `linalg` dialect with all of MLIR's named ops, and the syntax that xDSL refuses."""

from typing import Any, ClassVar, Self

from xdsl.dialects import linalg
from xdsl.dialects.builtin import (
    ArrayAttr,
    DenseArrayBase,
    DictionaryAttr,
    IntegerAttr,
    StringAttr,
    TensorType,
    i64,
)
from xdsl.dialects.linalg import ops as stock
from xdsl.dialects.linalg.attrs import IteratorType, IteratorTypeAttr
from xdsl.ir import Attribute, Block, Data, Operation, Region, SSAValue
from xdsl.irdl import (
    AttrSizedOperandSegments,
    IRDLOperation,
    SameVariadicOperandSize,
    irdl_attr_definition,
    irdl_op_definition,
    operand_def,
    opt_prop_def,
    prop_def,
    region_def,
    traits_def,
    var_operand_def,
    var_region_def,
    var_result_def,
)
from xdsl.parser import AttrParser, Parser
from xdsl.printer import Printer
from xdsl.traits import EffectInstance, MemoryEffect
from xdsl.utils.exceptions import VerifyException

from fusec.dialects.upstream import named_ops
from fusec.dialects.upstream.base import (
    define,
    mended,
    parse_group,
    parse_results,
    print_group,
    print_results,
)


class _Word(Data[str]):
    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> str:
        with parser.in_angle_brackets():
            return parser.parse_identifier()

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(f"<{self.data}>")


@irdl_attr_definition
class TypeFnAttr(_Word):
    """How a named op converts its inputs: `cast_signed` or `cast_unsigned`."""

    name = "linalg.type_fn"


@irdl_attr_definition
class ElementwiseKindAttr(_Word):
    name = "linalg.elementwise_kind"


class _PureOnTensors(MemoryEffect):
    @classmethod
    def get_effects(cls, op: Operation) -> set[EffectInstance] | None:
        asserts = any(inner.name == "cf.assert" for inner in op.walk())
        return set() if op.results and not asserts else None


def _tensors(values: Any) -> list[Attribute]:
    return [value.type for value in values if isinstance(value.type, TensorType)]


def _check_results(op: Operation, outputs: Any) -> None:
    if list(op.result_types) != _tensors(outputs):
        raise VerifyException("the results must have the types of the `outs` tensors")


class GenericOp(Operation):
    """Reads `-> (A, B)`, and gives xDSL's own op."""

    name = "linalg.generic"

    @classmethod
    def create(cls, **parts: Any) -> Any:
        return stock.GenericOp.create(**parts)

    @classmethod
    def parse(cls, parser: Parser) -> Any:
        start = parser.pos
        header = parser.parse_attribute()
        entries: dict[str, Any] = dict(header.data) if isinstance(header, DictionaryAttr) else {}
        if not {"indexing_maps", "iterator_types"} <= entries.keys():
            parser.raise_error("expected `indexing_maps` and `iterator_types`", start)
        iterators = [
            IteratorTypeAttr(IteratorType(kind.data)) if isinstance(kind, StringAttr) else kind
            for kind in entries.pop("iterator_types")
        ]
        inputs, outputs = parse_group(parser, "ins"), parse_group(parser, "outs")
        if parser.parse_optional_keyword("attrs"):
            parser.parse_punctuation("=")
            entries |= parser.parse_optional_attr_dict()
        body, maps = parser.parse_region(), entries.pop("indexing_maps")
        doc, call = entries.pop("doc", None), entries.pop("library_call", None)
        op = stock.GenericOp(
            inputs, outputs, body, maps, iterators, parse_results(parser), doc, call
        )
        op.attributes |= entries
        return op


class _NamedOp(IRDLOperation):
    """`op indexing_maps = [...] {strides = ...} ins(...) outs(...) -> type`

    The name says what the op computes. Only the generic form spells that out in a region.
    """

    INPUTS: ClassVar[int | None]

    inputs = var_operand_def()
    outputs = var_operand_def()
    res = var_result_def(TensorType)
    body = var_region_def()
    kind = opt_prop_def(ElementwiseKindAttr)
    indexing_maps = opt_prop_def(ArrayAttr)
    cast = opt_prop_def(TypeFnAttr)
    strides = opt_prop_def(Attribute)
    dilations = opt_prop_def(Attribute)

    irdl_options = (AttrSizedOperandSegments(as_property=True),)
    traits = traits_def(_PureOnTensors())

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        entries: dict[str, Attribute] = {}
        if cls.name == "linalg.elementwise" and parser.parse_optional_punctuation("<"):
            entries["kind"] = ElementwiseKindAttr(parser.parse_identifier())
            parser.parse_punctuation(">")
        while key := parser.parse_optional_keyword_in(("kind", "indexing_maps")):
            parser.parse_punctuation("=")
            entries[key] = parser.parse_attribute()
        entries |= parser.parse_optional_properties_dict() | parser.parse_optional_attr_dict()
        operands = parse_group(parser, "ins"), parse_group(parser, "outs")
        if parser.parse_optional_keyword("attrs"):
            parser.parse_punctuation("=")
        entries |= parser.parse_optional_attr_dict()
        known = cls.get_irdl_definition().properties
        return cls.build(
            operands=operands,
            result_types=[parse_results(parser)],
            properties={key: value for key, value in entries.items() if key in known},
            attributes={key: value for key, value in entries.items() if key not in known},
            regions=[[]],
        )

    def print(self, printer: Printer) -> None:
        entries = self.properties | self.attributes
        del entries["operandSegmentSizes"]
        for key in ("kind", "indexing_maps"):
            if key in entries:
                printer.print_string(f" {key} = ")
                printer.print_attribute(entries.pop(key))
        printer.print_op_attributes(entries)
        print_group(printer, "ins", self.inputs)
        print_group(printer, "outs", self.outputs)
        print_results(printer, self)

    def verify_(self) -> None:
        if self.INPUTS not in (None, len(self.inputs)) or len(self.outputs) != 1:
            raise VerifyException(f"expected {self.INPUTS or 'some'} `ins` and one `outs`")
        _check_results(self, self.outputs)


def _parse_payload(parser: Parser) -> tuple[type[Operation], dict[str, Attribute]] | None:
    """The short form of a body, `{ arith.addf }`."""
    if not parser.parse_optional_punctuation("{"):
        return None
    start, name = parser.pos, parser.parse_identifier()
    if (op_type := parser.ctx.get_optional_op(name)) is None:
        parser.raise_error(f"unsupported op {name!r}", start)
    properties = parser.parse_optional_attr_dict()
    parser.parse_punctuation("}")
    return op_type, properties


def _parse_body(parser: Parser) -> Region:
    def parse_argument() -> Parser.Argument:
        argument = parser.parse_argument()
        argument.location = parser.parse_optional_location()
        return argument

    return parser.parse_region(
        parser.parse_comma_separated_list(parser.Delimiter.PAREN, parse_argument)
    )


def _short_body(payload: Any, values: list[SSAValue], order: slice) -> Region:
    """A body with an argument for each value, whose one op takes `arguments[order]`."""
    op_type, properties = payload
    types: list[Any] = [value.type for value in values]
    block = Block(arg_types=[type.element_type for type in types])
    op = op_type.create(
        operands=block.args[order], result_types=[block.args[-1].type], properties=properties
    )
    block.add_ops([op, stock.YieldOp(*op.results)])
    return Region(block)


def _print_body(printer: Printer, op: Operation) -> None:
    printer.print_op_attributes(op.attributes)
    printer.print_string(" ")
    with printer.in_parens():
        printer.print_list(op.regions[0].block.args, printer.print_block_argument)
    printer.print_string(" ")
    printer.print_region(op.regions[0], print_entry_block_args=False)


@irdl_op_definition
class MapOp(IRDLOperation):
    """Applies its body to each element. Before MLIR 22 the body has no argument for `init`."""

    name = "linalg.map"

    inputs = var_operand_def()
    init = operand_def()
    res = var_result_def(TensorType)
    body = region_def("single_block")

    traits = traits_def(_PureOnTensors())

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        payload = _parse_payload(parser)
        inputs, outputs = parse_group(parser, "ins"), parse_group(parser, "outs")
        attributes, operands = parser.parse_optional_attr_dict(), [*inputs, *outputs]
        body = _short_body(payload, operands, slice(-1)) if payload else _parse_body(parser)
        return cls.create(
            operands=operands, result_types=_tensors(outputs), attributes=attributes, regions=[body]
        )

    def print(self, printer: Printer) -> None:
        print_group(printer, "ins", self.inputs)
        print_group(printer, "outs", [self.init])
        _print_body(printer, self)

    def verify_(self) -> None:
        _check_results(self, [self.init])


@irdl_op_definition
class ReduceOp(IRDLOperation):
    """Unlike xDSL's, this takes several inputs and has a short form."""

    name = "linalg.reduce"

    inputs = var_operand_def()
    inits = var_operand_def()
    dimensions = prop_def(DenseArrayBase.constr(i64))
    res = var_result_def(TensorType)
    body = region_def("single_block")

    irdl_options = (SameVariadicOperandSize(),)
    traits = traits_def(_PureOnTensors())

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        payload = _parse_payload(parser)
        inputs, outputs = parse_group(parser, "ins"), parse_group(parser, "outs")
        parser.parse_keyword("dimensions")
        parser.parse_punctuation("=")
        axes = parser.parse_comma_separated_list(parser.Delimiter.SQUARE, parser.parse_integer)
        attributes, operands = parser.parse_optional_attr_dict(), [*inputs, *outputs]
        # The short form passes the accumulator first.
        body = (
            _short_body(payload, operands, slice(None, None, -1))
            if payload
            else _parse_body(parser)
        )
        return cls.create(
            operands=operands,
            result_types=_tensors(outputs),
            properties={"dimensions": DenseArrayBase.from_list(i64, axes)},
            attributes=attributes,
            regions=[body],
        )

    def print(self, printer: Printer) -> None:
        print_group(printer, "ins", self.inputs)
        print_group(printer, "outs", self.inits)
        printer.print_string(f" dimensions = {list(self.dimensions.get_values())}")
        _print_body(printer, self)

    def verify_(self) -> None:
        _check_results(self, self.inits)


@irdl_op_definition
class SoftmaxOp(IRDLOperation):
    name = "linalg.softmax"

    input = operand_def()
    output = operand_def()
    dimension = prop_def(IntegerAttr.constr(i64))
    res = var_result_def(TensorType)

    traits = traits_def(_PureOnTensors())
    assembly_format = (
        "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` "
        "`outs` `(` $output `:` type($output) `)` (`->` type($res)^)?"
    )

    def verify_(self) -> None:
        _check_results(self, [self.output])


_INPUTS: dict[str, int | None] = {
    **dict.fromkeys([*named_ops.CONTRACTIONS, *named_ops.POOLINGS], 2),
    **dict.fromkeys(named_ops.QUANTIZED, 4),
    **named_ops.POINTWISE,
    "elementwise": None,
}
_NAMED = [define(f"linalg.{name}", _NamedOp, INPUTS=count) for name, count in _INPUTS.items()]

Linalg = mended(
    linalg.Linalg,
    [GenericOp, MapOp, ReduceOp, SoftmaxOp, *_NAMED],
    [TypeFnAttr, ElementwiseKindAttr],
)
