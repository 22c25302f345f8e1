"""The `arith` and `math` ops that xDSL lacks, or has for scalars only or without their flags."""

from collections.abc import Sequence
from typing import Any, ClassVar

from xdsl.dialects import arith, math
from xdsl.dialects.builtin import (
    AnyFloat,
    IndexType,
    IntegerAttr,
    IntegerType,
    TensorType,
    UnitAttr,
    VectorType,
    i1,
    i32,
    i64,
)
from xdsl.ir import Attribute, Operation
from xdsl.irdl import IRDLOperation, opt_prop_def, traits_def, var_operand_def, var_result_def
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.traits import Pure
from xdsl.utils.exceptions import VerifyException

from fusec.dialects.upstream.base import define, mended

ROUNDING_MODES = ("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away")

_FLAGS: dict[str, tuple[str, Any]] = {
    "fastmath": ("fastmath", arith.FastMathFlagsAttr),
    "overflow": ("overflowFlags", arith.IntegerOverflowAttr),
}
_PROMISES = {"exact": "isExact", "nneg": "nonNeg"}
_STOCK_TAKES_TENSORS = ("ff>f", "nn>n")
_KINDS: dict[str, Any] = {"f": AnyFloat, "i": IntegerType, "n": IntegerType | IndexType}


def _element(type: Attribute) -> Attribute:
    return type.element_type if isinstance(type, TensorType | VectorType) else type


def _like(type: Attribute, element: Attribute) -> Attribute:
    if isinstance(type, VectorType):
        return VectorType(element, type.shape, type.scalable_dims)
    return (
        TensorType(element, type.shape, type.encoding) if isinstance(type, TensorType) else element
    )


class _Elementwise(IRDLOperation):
    """`op predicate, %a, %b flags : type to type`, with the parts that the op has."""

    SIGNATURE: ClassVar[str]
    """A letter for each operand and result: `f`loat, `i`nteger, `n` for that or index, `b`oolean
    or `a`ny. The same letter is the same type, and a capital is another type of that kind."""
    PREDICATES: ClassVar[Sequence[str]] = ()
    STOCK: ClassVar[type[IRDLOperation] | None] = None

    inputs = var_operand_def()
    outputs = var_result_def()
    predicate = opt_prop_def(IntegerAttr)
    roundingmode = opt_prop_def(IntegerAttr)
    fastmath = opt_prop_def(arith.FastMathFlagsAttr)
    overflowFlags = opt_prop_def(arith.IntegerOverflowAttr)
    isExact = opt_prop_def(UnitAttr)
    nonNeg = opt_prop_def(UnitAttr)

    traits = traits_def(Pure())

    @classmethod
    def create(cls, **parts: Any) -> Any:
        """xDSL's own op wherever that can hold the parts, so that xDSL's passes know it."""
        on_tensors = any(_element(type) is not type for type in parts["result_types"])
        if cls.STOCK and (cls.SIGNATURE in _STOCK_TAKES_TENSORS or not on_tensors):
            known = cls.STOCK.get_irdl_definition().properties
            if known.keys() >= parts.get("properties", {}).keys():
                return cls.STOCK.create(**parts)
        return super().create(**parts)

    @classmethod
    def parse(cls, parser: Parser) -> Any:
        properties: dict[str, Attribute] = {}
        if cls.PREDICATES:
            start, word = parser.pos, parser.parse_optional_identifier_or_str_literal()
            if word not in cls.PREDICATES:
                parser.raise_error(f"expected one of {', '.join(cls.PREDICATES)}", start)
            properties["predicate"] = IntegerAttr(cls.PREDICATES.index(word), i64)
            parser.parse_punctuation(",")
        start, operands = parser.pos, [parser.parse_unresolved_operand()]
        if cls.name == "math.clampf":
            parser.parse_keyword("to")
            operands += parser.parse_comma_separated_list(
                parser.Delimiter.SQUARE, parser.parse_unresolved_operand
            )
        while parser.parse_optional_punctuation(","):
            operands.append(parser.parse_unresolved_operand())
        if promise := parser.parse_optional_keyword_in(_PROMISES):
            properties[_PROMISES[promise]] = UnitAttr()
        if mode := parser.parse_optional_keyword_in(ROUNDING_MODES):
            properties["roundingmode"] = IntegerAttr(ROUNDING_MODES.index(mode), i32)
        while flag := parser.parse_optional_keyword_in(_FLAGS):
            key, attribute = _FLAGS[flag]
            properties[key] = attribute(attribute.parse_parameter(parser))
        attributes = parser.parse_optional_attr_dict()
        parser.parse_punctuation(":")
        inputs, outputs = cls._parse_types(parser)
        return cls.create(
            operands=parser.resolve_operands(operands, inputs, start),
            result_types=outputs,
            properties=properties,
            attributes=attributes,
        )

    @classmethod
    def _parse_types(cls, parser: Parser) -> tuple[list[Attribute], list[Attribute]]:
        inputs, outputs = cls.SIGNATURE.split(">")
        first: Attribute = parser.parse_type()
        if outputs.isupper():
            parser.parse_keyword("to")
            return [first], [parser.parse_type()]
        if inputs[0] == "b":
            if parser.parse_optional_punctuation(","):
                return [first, value := parser.parse_type(), value], [value]
            return [i1, first, first], [first]
        return [first] * len(inputs), [_like(first, i1) if c == "b" else first for c in outputs]

    def print(self, printer: Printer) -> None:
        printer.print_string(
            f" {self.PREDICATES[self.predicate.value.data]}, "
            if self.predicate is not None
            else " "
        )
        if self.name == "math.clampf":
            printer.print_ssa_value(self.inputs[0])
            printer.print_string(" to ")
            with printer.in_square_brackets():
                printer.print_list(self.inputs[1:], printer.print_ssa_value)
        else:
            printer.print_list(self.inputs, printer.print_ssa_value)
        for promise, key in _PROMISES.items():
            if key in self.properties:
                printer.print_string(f" {promise}")
        if self.roundingmode is not None:
            printer.print_string(f" {ROUNDING_MODES[self.roundingmode.value.data]}")
        for flag, (key, _) in _FLAGS.items():
            value: Any = self.properties.get(key)
            if value is not None and value.data:
                printer.print_string(f" {flag}")
                value.print_parameter(printer)
        printer.print_op_attributes(self.attributes)
        printer.print_string(" : ")
        first, last = self.inputs[0].type, self.inputs[-1].type
        if self.SIGNATURE[0] == "b" and first != i1:
            printer.print_attribute(first)
            printer.print_string(", ")
        printer.print_attribute(last)
        if self.SIGNATURE[-1].isupper():
            printer.print_string(" to ")
            printer.print_attribute(self.outputs[0].type)

    def verify_(self) -> None:
        inputs, outputs = self.SIGNATURE.split(">")
        if (len(self.inputs), len(self.outputs)) != (len(inputs), len(outputs)):
            raise VerifyException(f"expected {len(inputs)} operands and {len(outputs)} results")
        if self.PREDICATES or self.predicate is not None:
            _check_choice("predicate", self.predicate, self.PREDICATES)
        if self.roundingmode is not None:
            _check_choice("roundingmode", self.roundingmode, ROUNDING_MODES)
        types: dict[str, Attribute] = {}
        for letter, type in zip(
            inputs + outputs, (*self.operand_types, *self.result_types), strict=True
        ):
            element = _element(type)
            fits = (
                element == i1
                if letter == "b"
                else isinstance(element, _KINDS.get(letter.lower(), Attribute))
            )
            shaped = type == _like(self.result_types[0], element) or (
                inputs[0] == letter == "b" and type == i1
            )
            if not (fits and shaped and types.setdefault(letter, type) == type):
                raise VerifyException(f"the type {type} does not fit here")


def _check_choice(name: str, choice: IntegerAttr[Any] | None, choices: Sequence[str]) -> None:
    if choice is None or not 0 <= choice.value.data < len(choices):
        raise VerifyException(f"the {name} is missing or out of range")


def _ops(stock: Any, **signatures: str) -> list[type[Operation]]:
    namesakes = {op.name: op for op in stock.operations}
    predicates = {
        "cmpi": arith.CMPI_COMPARISON_OPERATIONS,
        "cmpf": arith.CMPF_COMPARISON_OPERATIONS,
    }
    return [
        define(
            f"{stock.name}.{name}",
            _Elementwise,
            SIGNATURE=signature,
            PREDICATES=tuple(predicates.get(name, ())),
            STOCK=namesakes.get(f"{stock.name}.{name}"),
        )
        for name, signature in signatures.items()
    ]


Arith = mended(
    arith.Arith,
    _ops(
        arith.Arith,
        select="baa>a",
        cmpi="nn>b",
        cmpf="ff>b",
        **dict.fromkeys(["addf", "subf", "mulf", "divf", "remf"], "ff>f"),
        **dict.fromkeys(["divsi", "divui", "shrsi", "shrui"], "nn>n"),
        extf="f>F",
        truncf="f>F",
        extsi="i>I",
        extui="i>I",
        trunci="i>I",
        index_cast="n>N",
        index_castui="n>N",
        sitofp="i>F",
        uitofp="i>F",
        fptosi="f>I",
        fptoui="f>I",
    ),
)

Math = mended(
    math.Math,
    _ops(
        math.Math,
        erfc="f>f",
        clampf="fff>f",
        fma="fff>f",
        sincos="f>ff",
        isnan="f>b",
        isinf="f>b",
        isfinite="f>b",
        isnormal="f>b",
    ),
)
