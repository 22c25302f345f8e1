"""MLIR's syntax for the `memref` and `gpu` ops that xDSL has only in generic form.

The dialects are imported on use, as most programs have neither.
"""

from collections.abc import Callable, Sequence
from typing import Any

from xdsl.dialects.builtin import FunctionType, IndexType, StringAttr, TensorType, UnitAttr, i32
from xdsl.dialects.utils import parse_assignment
from xdsl.ir import Attribute, Block, Operation, SSAValue
from xdsl.parser import Parser

from fusec.dialects.upstream.base import parse_results, parse_values

_INDEX = IndexType()


def _typed_operands(parser: Parser, separator: str = ",") -> dict[str, Any]:
    """`%a, %b {attributes} : A, B`, or just the attributes."""
    start, operands, types = parser.pos, [], []
    while (operand := parser.parse_optional_unresolved_operand()) is not None:
        operands.append(operand)
        parser.parse_optional_punctuation(",")
    attributes = parser.parse_optional_attr_dict()
    for number in range(len(operands)):
        parser.parse_characters(separator if number else ":")
        types.append(parser.parse_type())
    return {"operands": parser.resolve_operands(operands, types, start), "attributes": attributes}


def _plain(parser: Parser, kind: Any) -> Any:
    return kind.create(**_typed_operands(parser))


def _copy(parser: Parser, kind: Any) -> Any:
    return kind.create(**_typed_operands(parser, "to"))


def _cast(parser: Parser, kind: Any) -> Any:
    parts = _typed_operands(parser)
    parser.parse_keyword("to")
    return kind.create(**parts, result_types=[parser.parse_type()])


def _query(parser: Parser, kind: Any) -> Any:
    return kind.create(**_typed_operands(parser), result_types=parse_results(parser) or [_INDEX])


def _global(parser: Parser, kind: Any) -> Any:
    """`"private" constant @name : memref<2xf32> = dense<1.0> {alignment = 64}`"""
    visibility = parser.parse_optional_str_literal() or "public"
    properties: dict[str, Attribute] = {"sym_visibility": StringAttr(visibility)}
    if parser.parse_optional_keyword("constant"):
        properties["constant"] = UnitAttr()
    properties["sym_name"] = parser.parse_symbol_name()
    parser.parse_punctuation(":")
    type_: Any = parser.parse_type()
    parser.parse_punctuation("=")
    value: Attribute = UnitAttr()
    if not parser.parse_optional_keyword("uninitialized"):
        parser.parse_keyword("dense")
        value = parser.parse_dense_int_or_fp_elements_attr(
            TensorType(type_.element_type, type_.shape)
        )
    attributes = parser.parse_optional_attr_dict()
    if "alignment" in attributes:
        properties["alignment"] = attributes.pop("alignment")
    properties |= {"type": type_, "initial_value": value}
    return kind.create(properties=properties, attributes=attributes)


def _attributes(parser: Parser) -> dict[str, Attribute]:
    found = parser.parse_optional_attr_dict_with_keyword()
    return dict(found.data) if found else {}


def _module(parser: Parser, kind: Any) -> Any:
    name, attributes, body = parser.parse_symbol_name(), _attributes(parser), parser.parse_region()
    if not body.blocks:
        body.add_block(Block())
    return kind.create(properties={"sym_name": name}, attributes=attributes, regions=[body])


def _function(parser: Parser, kind: Any) -> Any:
    name = parser.parse_symbol_name()
    arguments = parser.parse_comma_separated_list(parser.Delimiter.PAREN, parser.parse_argument)
    type_ = FunctionType.from_lists([a.type for a in arguments], parse_results(parser))
    kernel = UnitAttr() if parser.parse_optional_keyword("kernel") else None
    return kind.build(
        properties={"function_type": type_, "kernel": kernel},
        attributes={"sym_name": name, **_attributes(parser)},
        regions=[parser.parse_region(arguments)],
    )


def _coordinate(parser: Parser, kind: Any) -> Any:
    from xdsl.dialects.gpu import DimensionAttr, DimensionEnum

    dimension = DimensionAttr(parser.parse_str_enum(DimensionEnum))
    attributes = parser.parse_optional_attr_dict()
    return kind.create(
        properties={"dimension": dimension}, attributes=attributes, result_types=[_INDEX]
    )


def _tokens(parser: Parser) -> tuple[list[Attribute], list[SSAValue]]:
    from fusec.dialects.upstream.gpu import WaitOp

    return WaitOp.parse_async(parser)


def _shared_memory(parser: Parser) -> Sequence[SSAValue]:
    is_given = parser.parse_optional_keyword("dynamic_shared_memory_size")
    return [parser.parse_operand(i32)] if is_given else []


def _launch(parser: Parser, kind: Any) -> Any:
    """`blocks(%x, %y, %z) in (%nx = %a, %ny = %b, %nz = %c) threads(...) in (...) {body}`"""
    (token, awaited), paren = _tokens(parser), parser.Delimiter.PAREN
    ids, sizes = [], []
    for level in ("blocks", "threads"):
        parser.parse_keyword(level)
        ids += parser.parse_comma_separated_list(
            paren, lambda: parser.parse_argument(expect_type=False)
        )
        parser.parse_keyword("in")
        sizes += parser.parse_comma_separated_list(paren, lambda: parse_assignment(parser))
    counts = [parser.resolve_operand(count, _INDEX) for _, count in sizes]
    names = [*ids, *(name for name, _ in sizes)]
    return kind.build(
        operands=[awaited, *counts, [], [], [], _shared_memory(parser)],
        result_types=[token],
        regions=[parser.parse_region([name.resolve(_INDEX) for name in names])],
        attributes=parser.parse_optional_attr_dict(),
    )


def _launch_function(parser: Parser, kind: Any) -> Any:
    """`@module::@kernel blocks in (%a, %b, %c) threads in (%d, %e, %f) args(%x : T)`"""

    def argument() -> SSAValue:
        operand = parser.parse_unresolved_operand()
        parser.parse_punctuation(":")
        return parser.resolve_operand(operand, parser.parse_type())

    (token, awaited), paren = _tokens(parser), parser.Delimiter.PAREN
    kernel, counts = parser.parse_attribute(), []
    for level in ("blocks", "threads"):
        parser.parse_keyword(level)
        parser.parse_keyword("in")
        counts += parse_values(parser, paren, _INDEX)
    shared, has_arguments = _shared_memory(parser), parser.parse_optional_keyword("args")
    arguments = parser.parse_comma_separated_list(paren, argument) if has_arguments else []
    return kind.build(
        operands=[awaited, *counts, [], [], [], shared, arguments, []],
        result_types=[token],
        properties={"kernel": kernel},
        attributes=parser.parse_optional_attr_dict(),
    )


SYNTAX: dict[str, Callable[[Parser, Any], Operation]] = {
    "memref.copy": _copy,
    "memref.global": _global,
    **dict.fromkeys(("memref.cast", "memref.memory_space_cast"), _cast),
    **dict.fromkeys(("memref.rank", "memref.extract_aligned_pointer_as_index"), _query),
    "gpu.module": _module,
    "gpu.func": _function,
    "gpu.launch": _launch,
    "gpu.launch_func": _launch_function,
    **dict.fromkeys(("gpu.return", "gpu.terminator", "gpu.barrier"), _plain),
    **dict.fromkeys(("gpu.host_register", "gpu.host_unregister"), _plain),
    **dict.fromkeys(("gpu.thread_id", "gpu.block_id", "gpu.global_id"), _coordinate),
    **dict.fromkeys(("gpu.block_dim", "gpu.grid_dim"), _coordinate),
}
"""For each op, what reads the rest of it, given its class."""
