"""The custom forms of the ops. Most are operands, then `keyword = value` pairs, then types."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from xdsl.dialects.builtin import (
    ArrayAttr,
    DenseArrayBase,
    DenseIntOrFPElementsAttr,
    FunctionType,
    IntegerAttr,
    StringAttr,
    TensorType,
    i1,
    i32,
    i64,
)
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from fusec.dialects.stablehlo import checks
from fusec.dialects.stablehlo.attributes import (
    RECORDS,
    VERBATIM,
    WORDS,
    ConvAttr,
    WordAttr,
    parse_integers,
)
from fusec.dialects.stablehlo.base import HloOp

Op = TypeVar("Op", bound=HloOp)
T = TypeVar("T")

_SHORT = (checks.same_type, checks.same_shape, checks.iota, checks.reverse)
"""The kinds of op that print one type when all of their types are equal."""


def parse_custom(op: type[Op], parser: Parser) -> Op:
    return Reader(parser).read(op)


class Reader:
    """Collects the parts of one op. A method with an op's name reads that op's form."""

    def __init__(self, parser: Parser) -> None:
        self.parser = parser
        self.operands: list[SSAValue] = []
        self.types: Sequence[Attribute] = []
        self.properties: dict[str, Attribute] = {}
        self.attributes: dict[str, Attribute] = {}
        self.regions: list[Region] = []

    def read(self, op: type[Op]) -> Op:
        self.row = op.row
        (op.row.read or Reader.plain)(self)
        return op.create(
            operands=self.operands,
            result_types=self.types,
            properties=self.properties,
            attributes=self.attributes,
            regions=self.regions,
        )

    def plain(self) -> None:
        self._items(self._keyword)
        if self.operands or self.row.results == 1:
            self._tail()

    def compare(self) -> None:
        self.properties["comparison_direction"] = self._word("comparison_direction")
        self.parser.parse_punctuation(",")
        self._items(lambda: self.properties.update(compare_type=self._word("comparison_type")))
        self._tail()

    def constant(self) -> None:
        self._dictionary(self.parser.parse_optional_attr_dict())
        position, value = self.parser.pos, self.parser.parse_attribute()
        if not isinstance(type_ := getattr(value, "type", None), TensorType):
            self.parser.raise_error("expected the elements of a tensor", position)
        self.properties["value"], self.types = value, [type_]

    def slice(self) -> None:
        parser = self.parser

        def bounds() -> tuple[int, int, int]:
            start, _, limit = self._integer(), parser.parse_punctuation(":"), self._integer()
            return start, limit, self._integer() if parser.parse_optional_punctuation(":") else 1

        self.operands = [self._operand()]
        rows = self._list(bounds)
        for i, name in enumerate(("start_indices", "limit_indices", "strides")):
            self.properties[name] = DenseArrayBase.from_list(i64, [row[i] for row in rows])
        self._tail()

    def dot(self) -> None:
        parser, fields = self.parser, list[tuple[str, tuple[int, ...]]]()

        def clause() -> None:
            match self._key("batching_dims", "contracting_dims", "precision", "algorithm"):
                case "precision":
                    levels = self._list(lambda: self._word("precision"))
                    self.properties["precision_config"] = ArrayAttr(levels)
                case "algorithm":
                    self.properties["algorithm"] = self._verbatim("dot_algorithm")
                case key:
                    kind = key.removesuffix("dims") + "dimensions"
                    fields.append((f"lhs_{kind}", tuple(parse_integers(parser))))
                    parser.parse_keyword("x")
                    fields.append((f"rhs_{kind}", tuple(parse_integers(parser))))

        self._items(clause)
        if fields:
            self.properties["dot_dimension_numbers"] = RECORDS["dot"](tuple(fields))
        self._tail()

    def convolution(self) -> None:
        parser = self.parser
        names = {"stride": "window_strides", "lhs_dilate": "lhs_dilation"}
        names |= {"rhs_dilate": "rhs_dilation", "pad": "padding", "reverse": "window_reversal"}

        def entry() -> None:
            key = self._key(*names)
            value: Attribute
            if key == "pad":
                position, pairs = parser.pos, self._list(lambda: self._list(self._integer))
                if any(len(pair) != 2 for pair in pairs):
                    parser.raise_error("expected a pair for each axis", position)
                amounts = [amount for pair in pairs for amount in pair]
                value = DenseIntOrFPElementsAttr.from_list(
                    TensorType(i64, [len(pairs), 2]), amounts
                )
            elif key == "reverse":
                flags = self._list(self._integer)
                value = DenseArrayBase.from_list(i1, [bool(flag) for flag in flags])
            else:
                value = DenseArrayBase.from_list(i64, self._list(self._integer))
            self.properties[names[key]] = value

        self.operands = self._list(self._operand, Parser.Delimiter.PAREN)
        self._key("dim_numbers")
        self.properties["dimension_numbers"] = ConvAttr(ConvAttr.parse_layouts(parser))
        parser.parse_punctuation(",")
        self._key("window")
        self._list(entry, Parser.Delimiter.BRACES)
        self._tail()

    def reduce(self) -> None:
        parser = self.parser

        def pair() -> tuple[SSAValue, SSAValue]:
            with parser.in_parens():
                source, _ = self._operand(), parser.parse_keyword("init")
                parser.parse_punctuation(":")
                return source, self._operand()

        pairs = self._list(pair, Parser.Delimiter.NONE)
        self.operands = [source for source, _ in pairs] + [init for _, init in pairs]
        if parser.parse_optional_keyword("applies"):
            self.regions = [self._applied(pairs[0][1].type)]
        parser.parse_keyword("across")
        self._key("dimensions")
        self.properties["dimensions"] = DenseArrayBase.from_list(i64, self._list(self._integer))
        self._tail()
        if not self.regions:
            parser.parse_keyword("reducer")
            arguments = [self._list(self._argument, Parser.Delimiter.PAREN) for _ in pairs]
            ordered = [a for side in (slice(1), slice(1, None)) for p in arguments for a in p[side]]
            self.regions = [parser.parse_region(ordered)]

    def while_(self) -> None:
        parser = self.parser

        def carried() -> Parser.Argument:
            name, _ = parser.parse_argument(expect_type=False), parser.parse_punctuation("=")
            self.operands.append(self._operand())
            return name.resolve(self.operands[-1].type)

        arguments = self._list(carried, Parser.Delimiter.PAREN)
        if arguments:
            parser.parse_punctuation(":")
            self.types = self._list(parser.parse_type, Parser.Delimiter.NONE)
        if parser.parse_optional_keyword("attributes"):
            self._dictionary(parser.parse_optional_attr_dict())
        for keyword in ("cond", "do"):
            parser.parse_keyword(keyword)
            self.regions.append(parser.parse_region(arguments))

    def custom_call(self) -> None:
        self.properties["call_target_name"] = self.parser.parse_symbol_name()
        self.call()

    def call(self) -> None:
        with self.parser.in_parens():
            self._items(self._keyword)
        self._tail()

    def composite(self) -> None:
        self.properties["name"] = StringAttr(self.parser.parse_str_literal())
        self._items(self._keyword)
        self._tail()

    def reduce_precision(self) -> None:
        def format_() -> None:
            self._key("format")
            position, word = self.parser.pos, self.parser.parse_identifier()
            if not (bits := re.fullmatch(r"e(\d{1,4})m(\d{1,4})", word)):
                self.parser.raise_error("expected a format such as e5m10", position)
            self.properties["exponent_bits"] = IntegerAttr(int(bits[1]), i32)
            self.properties["mantissa_bits"] = IntegerAttr(int(bits[2]), i32)

        self._items(format_)
        self._tail()

    def get_tuple_element(self) -> None:
        self.operands = [self._operand()]
        with self.parser.in_square_brackets():
            self.properties["index"] = IntegerAttr(self._integer(), i64)
        self._tail()

    def mesh(self) -> None:
        self.properties["sym_name"] = self.parser.parse_symbol_name()
        self.parser.parse_punctuation("=")
        self.properties["mesh"] = self._verbatim("mesh")
        self._dictionary(self.parser.parse_optional_attr_dict())

    def sharding(self) -> None:
        self.operands = [self._operand()]
        self.properties["sharding"] = self._verbatim("sharding")
        self._tail()

    def _list(
        self, item: Callable[[], T], delimiter: Parser.Delimiter = Parser.Delimiter.SQUARE
    ) -> list[T]:
        return self.parser.parse_comma_separated_list(delimiter, item)

    def _operand(self) -> SSAValue:
        """Many forms leave an operand's type out, so it is taken from the definition."""
        use = self.parser.parse_unresolved_operand()
        values = self.parser.ssa_values.get(use.operand_name, ())
        if use.index >= len(values):
            self.parser.raise_error(f"{use.span.text} is used before it is defined", use.span)
        return values[use.index]

    def _next_is(self, characters: str) -> bool:
        return (self.parser.lexer.input.at(self.parser.pos) or " ") in characters

    def _items(self, clause: Callable[[], None]) -> None:
        """Operands and clauses, with commas between them."""
        more = self._next_is("%") or bool(self.row.keywords)
        while more:
            if self._next_is("%"):
                self.operands.append(self._operand())
            else:
                clause()
            more = bool(self.parser.parse_optional_punctuation(","))

    def _key(self, *keywords: str) -> str:
        keyword = self.parser.parse_keyword_in(keywords)
        self.parser.parse_punctuation("=")
        return keyword

    def _keyword(self) -> None:
        if not self.row.keywords:
            self.parser.raise_error("expected an operand")
        name = self.row.keywords[self._key(*self.row.keywords)]
        if name in WORDS:
            self.properties[name] = self._word(name)
        elif self._next_is("["):
            self.properties[name] = DenseArrayBase.from_list(i64, self._list(self._integer))
        else:
            type_ = i1 if self._next_is("tf") else i64
            self.properties[name] = IntegerAttr(self._integer(), type_)

    def _integer(self) -> int:
        position, number = self.parser.pos, self.parser.parse_integer()
        if abs(number) >= 2**63:
            self.parser.raise_error("this does not fit in 64 bits", position)
        return int(number)

    def _word(self, kind: str) -> WordAttr:
        return WORDS[kind](WORDS[kind].parse_parameter(self.parser))

    def _verbatim(self, kind: str) -> Attribute:
        return VERBATIM[kind](VERBATIM[kind].parse_parameter(self.parser))

    def _argument(self) -> Parser.Argument:
        argument = self.parser.parse_argument()
        self.parser.parse_optional_location()
        return argument

    def _applied(self, type_: Attribute) -> Region:
        """The body that `applies stablehlo.add` stands for."""
        position, name = self.parser.pos, self.parser.parse_identifier()
        combiner, end = (self.parser.ctx.get_optional_op(n) for n in (name, "stablehlo.return"))
        if combiner is None or end is None or not issubclass(combiner, HloOp):
            self.parser.raise_error("expected the name of a StableHLO op", position)
        block = Block(arg_types=[type_, type_])
        block.add_op(op := combiner.create(operands=block.args, result_types=[type_]))
        block.add_op(end.create(operands=op.results))
        return Region(block)

    def _dictionary(self, entries: dict[str, Attribute]) -> None:
        # Only a name with a dialect's prefix can be dropped without changing the op.
        for name, value in entries.items():
            (self.attributes if "." in name else self.properties)[name] = value

    def _tail(self) -> None:
        parser, count = self.parser, len(self.operands)
        self._dictionary(parser.parse_optional_attr_dict())
        parser.parse_punctuation(":")
        position = parser.pos
        types: list[Attribute] = self._list(parser.parse_type, Parser.Delimiter.NONE)
        if isinstance(signature := types[0], FunctionType):
            types, self.types = [*signature.inputs.data], signature.outputs.data
        elif parser.parse_optional_punctuation("->"):
            delimiter = Parser.Delimiter.PAREN if self._next_is("(") else Parser.Delimiter.NONE
            self.types = self._list(parser.parse_type, delimiter)
        elif self.row.results != 1:
            self.types = types if self.row.results else []
        else:
            # The last type stands for the rest of the operands too, where the op has a rule.
            self.types = types[-1:]
            types = [*types, *types[-1:] * count][:count]
            if self.row.check in (None, checks.tuple_, checks.complex_):
                return
        if types != [operand.type for operand in self.operands]:
            actual = ", ".join(str(operand.type) for operand in self.operands)
            parser.raise_error(f"the operands have other types: ({actual})", position)


def print_plain(op: Operation, printer: Printer) -> None:
    assert isinstance(op, HloOp)
    rest = op.properties | op.attributes
    if op.row.read is Reader.constant:
        printer.print_op_attributes(rest, reserved_attr_names=["value"])
        printer.print_string(" ")
        printer.print_attribute(rest["value"])
        return
    items: list[SSAValue | str] = list(op.operands)
    items += [f"{k} = {_spell(rest.pop(n))}" for k, n in op.row.keywords.items() if n in rest]
    if op.row.read is Reader.compare:
        items.insert(0, _spell(rest.pop("comparison_direction")))
        items += [_spell(rest.pop("compare_type"))] if "compare_type" in rest else []
    if not items:
        return
    printer.print_string(" ")
    printer.print_list(
        items, lambda x: printer.print_string(x) if isinstance(x, str) else printer.print_operand(x)
    )
    printer.print_op_attributes(rest)
    printer.print_string(" : ")
    if op.row.results != 1 or op.dialect_name() == "chlo":
        printer.print_list(op.operand_types, printer.print_attribute)
        printer.print_string(f" -> {op.result_types[0]}" if op.row.results == 1 else "")
    elif op.row.check in _SHORT and set(op.operand_types) <= set(op.result_types):
        printer.print_attribute(op.result_types[0])
    else:
        printer.print_function_type(op.operand_types, op.result_types)


def _spell(value: Attribute) -> str:
    if isinstance(value, WordAttr):
        return value.data
    if isinstance(value, IntegerAttr):
        return str(bool(value.value.data)).lower() if value.type == i1 else str(value.value.data)
    if isinstance(value, (DenseArrayBase, DenseIntOrFPElementsAttr)):
        return str(list(value.iter_values()))
    return str(value)
