"""MLIR's syntax and checks for `scf` ops, of which xDSL has a part. The ops are xDSL's."""

from collections.abc import Callable, Sequence

from xdsl.dialects import scf
from xdsl.dialects.builtin import IndexType, i1
from xdsl.dialects.utils import parse_assignment
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.utils.exceptions import VerifyException

from fusec.dialects.upstream.base import parse_results, parse_values

_Assignments = Sequence[tuple[Parser.UnresolvedArgument, UnresolvedOperand]]


def _assignments(parser: Parser) -> _Assignments:
    """`(%a = %x, %b = %y)`, or nothing."""
    pairs = parser.parse_optional_comma_separated_list(
        parser.Delimiter.PAREN, lambda: parse_assignment(parser)
    )
    return pairs or []


def _typed(
    parser: Parser, pairs: _Assignments, types: Sequence[Attribute], start: int
) -> tuple[list[Parser.Argument], Sequence[SSAValue]]:
    values = parser.resolve_operands([value for _, value in pairs], types, start)
    return [name.resolve(type_) for (name, _), type_ in zip(pairs, types, strict=True)], values


def _body(parser: Parser, arguments: Sequence[Parser.Argument] = ()) -> Region:
    """A region in which a yield of nothing may be left out."""
    region = parser.parse_region(arguments)
    if (block := region.last_block) is None:
        region.add_block(block := Block())
    if not isinstance(block.last_op, scf.YieldOp):
        block.add_op(scf.YieldOp())
    return region


def _for(parser: Parser) -> Operation:
    counter, lower = parse_assignment(parser)
    parser.parse_keyword("to")
    upper = parser.parse_unresolved_operand()
    parser.parse_keyword("step")
    step, start = parser.parse_unresolved_operand(), parser.pos
    pairs = _assignments(parser) if parser.parse_optional_keyword("iter_args") else []
    carried, initial = _typed(parser, pairs, parse_results(parser), start)
    type_ = parser.parse_type() if parser.parse_optional_punctuation(":") else IndexType()
    first, limit, stride = (parser.resolve_operand(x, type_) for x in (lower, upper, step))
    op = scf.ForOp(first, limit, stride, initial, _body(parser, [counter.resolve(type_), *carried]))
    op.attributes |= parser.parse_optional_attr_dict()
    return op


def _if(parser: Parser) -> Operation:
    condition = parser.resolve_operand(parser.parse_unresolved_operand(), i1)
    types, then = parse_results(parser), _body(parser)
    otherwise = _body(parser) if parser.parse_optional_keyword("else") else Region()
    return scf.IfOp(condition, types, then, otherwise, parser.parse_optional_attr_dict())


def _while(parser: Parser) -> Operation:
    start, pairs = parser.pos, _assignments(parser)
    parser.parse_punctuation(":")
    signature = parser.parse_function_type()
    # xDSL prints the op's location here as well as at the end.
    parser.parse_optional_location()
    carried, initial = _typed(parser, pairs, signature.inputs.data, start)
    before = parser.parse_region(carried)
    parser.parse_keyword("do")
    op = scf.WhileOp(initial, signature.outputs.data, before, parser.parse_region())
    if attributes := parser.parse_optional_attr_dict_with_keyword():
        op.attributes |= attributes.data
    return op


def _parallel(parser: Parser) -> Operation:
    paren, index = parser.Delimiter.PAREN, IndexType()
    counters = parser.parse_comma_separated_list(
        paren, lambda: parser.parse_argument(expect_type=False).resolve(index)
    )
    bounds = []
    for word in ("=", "to", "step"):
        parser.parse_characters(word)
        bounds.append(parse_values(parser, paren, index))
    start, initial = parser.pos, []
    if parser.parse_optional_keyword("init"):
        initial = parser.parse_comma_separated_list(paren, parser.parse_unresolved_operand)
    types = parse_results(parser)
    return scf.ParallelOp.build(
        operands=[*bounds, parser.resolve_operands(initial, types, start)],
        result_types=[types],
        regions=[parser.parse_region(counters)],
        attributes=parser.parse_optional_attr_dict(),
    )


SYNTAX: dict[str, Callable[[Parser], Operation]] = {
    "scf.for": _for,
    "scf.if": _if,
    "scf.parallel": _parallel,
    "scf.while": _while,
}


def verify_yields(op: Operation) -> None:
    """xDSL compares what a region hands on with what receives it only for `scf.for`."""
    results = tuple(op.result_types)
    if isinstance(op, scf.IfOp) and any(_handed_on(arm) != results for arm in op.regions):
        raise VerifyException("each arm must yield values of the results' types")
    if isinstance(op, scf.WhileOp):
        if _handed_on(op.before_region) != (i1, *results):
            raise VerifyException("the condition must pass on values of the results' types")
        if _handed_on(op.after_region) != tuple(op.operand_types):
            raise VerifyException("the body must yield values of the operands' types")


def _handed_on(region: Region) -> tuple[Attribute, ...]:
    end = region.last_block.last_op if region.last_block else None
    return tuple(end.operand_types) if end else ()
