"""What the mended dialects share."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from xdsl.ir import Attribute, Dialect, Operation, SSAValue
from xdsl.irdl import IRDLOperation, irdl_op_definition
from xdsl.parser import Parser
from xdsl.printer import Printer


def mended(
    stock: Dialect, ops: Iterable[type[Operation]], attributes: Iterable[type[Attribute]] = ()
) -> Dialect:
    """A copy of a dialect, with `ops` added or in place of their namesakes."""
    by_name = {op.name: op for op in (*stock.operations, *ops)}
    return Dialect(
        stock.name, list(by_name.values()), [*stock.attributes, *attributes], stock._interfaces
    )


def define(name: str, base: type[IRDLOperation], **fields: Any) -> type[IRDLOperation]:
    """An op that differs from `base` only in its name and a few class variables."""
    title = "".join(word.title() for word in name.split(".")[1].split("_"))
    body = {"name": name, "__annotations__": dict.fromkeys(fields, ClassVar[Any]), **fields}
    return irdl_op_definition(type(f"{title}Op", (base,), body))


def parse_values(parser: Parser, brackets: Parser.Delimiter, type: Attribute) -> list[SSAValue]:
    """`(%a, %b)`, or nothing."""
    values = parser.parse_optional_comma_separated_list(
        brackets, lambda: parser.parse_operand(type)
    )
    return list(values or [])


def print_values(printer: Printer, brackets: str, values: Sequence[SSAValue]) -> None:
    printer.print_string(brackets[:-1])
    printer.print_list(values, printer.print_ssa_value)
    printer.print_string(brackets[-1])


def parse_group(parser: Parser, keyword: str) -> Sequence[SSAValue]:
    """`ins(%a, %b : A, B)`, or nothing."""
    if not parser.parse_optional_keyword(keyword):
        return []
    parser.parse_punctuation("(")
    if parser.parse_optional_punctuation(")"):
        return []
    start, bare = parser.pos, parser.Delimiter.NONE
    operands = parser.parse_comma_separated_list(bare, parser.parse_unresolved_operand)
    parser.parse_punctuation(":")
    types = parser.parse_comma_separated_list(bare, parser.parse_type)
    parser.parse_punctuation(")")
    return parser.resolve_operands(operands, types, start)


def print_group(printer: Printer, keyword: str, values: Sequence[SSAValue]) -> None:
    if values:
        printer.print_string(f" {keyword}")
        with printer.in_parens():
            printer.print_list(values, printer.print_ssa_value)
            printer.print_string(" : ")
            printer.print_list([value.type for value in values], printer.print_attribute)


def parse_results(parser: Parser) -> Sequence[Attribute]:
    """`-> A`, `-> A, B`, `-> (A, B)`, or nothing."""
    if not parser.parse_optional_punctuation("->"):
        return []
    types = parser.parse_optional_comma_separated_list(parser.Delimiter.PAREN, parser.parse_type)
    if types is None:
        return parser.parse_comma_separated_list(parser.Delimiter.NONE, parser.parse_type)
    return types


def print_results(printer: Printer, op: Operation) -> None:
    if op.results:
        printer.print_string(" -> ")
        printer.print_list(op.result_types, printer.print_attribute)
