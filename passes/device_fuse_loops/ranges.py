"""Folds the scalars in loops that their counters' bounds decide.

An exporter wraps each counter to 32 bits and clamps each offset, and the host program then checks
the offset. In a loop that takes nanoseconds a trip, that would be most of the work.
"""

import operator
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from xdsl.dialects import arith, cf, func, scf
from xdsl.dialects.builtin import IntegerAttr, i1
from xdsl.ir import Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.dead_code import erase_dead
from fusec.dialects import device, tile
from fusec.dialects.types import INDEX, constant_of, dtype_of
from fusec.passes.device_buffer_reuse.timeline import ARITHMETIC


class Range(NamedTuple):
    low: int
    high: int


_INDEX, _TRUTH = Range(-(2**63), 2**63 - 1), Range(0, 1)
_ORDERS: dict[str, Callable[[int, int], bool]] = {
    "slt": operator.lt,
    "sle": operator.le,
    "sgt": operator.gt,
    "sge": operator.ge,
}


def fold_by_ranges(function: func.FuncOp) -> None:
    ranges: dict[SSAValue, Range] = {}

    def range_of(value: SSAValue) -> Range:
        if (number := constant_of(value)) is not None:
            number = abs(number) if value.type == i1 else number
            return Range(number, number)
        return ranges.get(value, _TRUTH if value.type == i1 else _INDEX)

    loops = (op for op in function.walk() if isinstance(op, (scf.ForOp, scf.WhileOp)))
    repeated = {inner for loop in loops for inner in loop.walk()}
    for op in list(function.walk()):
        given = [range_of(operand) for operand in op.operands]
        if isinstance(op, scf.ForOp) and given[2].low > 0 and given[0].low < given[1].high:
            ranges[op.body.block.args[0]] = Range(given[0].low, given[1].high - 1)
        elif isinstance(op, cf.AssertOp) and given[0].low and op in repeated:
            Rewriter.erase_op(op)
        elif (found := _result(op, given)) is not None:
            ranges[op.results[0]] = found
            if op in repeated and op.dialect_name() == "arith":
                _fold(op, given, found)
    erase_dead(op for op in function.walk() if op in repeated and op.dialect_name() == "arith")


def _result(op: Operation, given: list[Range]) -> Range | None:
    if isinstance(op, tile.DimOp):
        return Range(0, _INDEX.high)
    if isinstance(op, device.ReadOp) and op.result.type == INDEX:
        dtype = dtype_of(op.buffer)
        return Range(int(dtype.lowest), int(dtype.highest)) if dtype.size < 8 else None
    if isinstance(op, arith.SelectOp):
        arms = given[1:] if given[0] == _TRUTH else [given[2 - given[0].low]]
        return Range(min(arm.low for arm in arms), max(arm.high for arm in arms))
    if op.dialect_name() != "arith" or len(given) != 2:
        return None
    a, b = given
    if op.operand_types[0] == i1:
        logic = {"arith.andi": operator.and_, "arith.ori": operator.or_}.get(op.name)
        return logic and _hull(logic, a, b)
    if op.operand_types[0] != INDEX:
        return None
    if isinstance(op, arith.CmpiOp):
        order = _ORDERS.get(arith.CMPI_COMPARISON_OPERATIONS[op.predicate.value.data])
        return order and _hull(order, a, b)
    if isinstance(op, arith.AndIOp) and b.low >= 0:
        return a if _passes_mask(a, b) else Range(0, b.high)
    if op.name in ("arith.divsi", "arith.floordivsi") and a.low >= 0 and b.low > 0:
        return _hull(operator.floordiv, a, b)
    if isinstance(op, arith.RemSIOp) and b.low > 0:
        return Range(0 if a.low >= 0 else 1 - b.high, b.high - 1)
    found = _hull(ARITHMETIC[op.name], a, b) if op.name in ARITHMETIC else None
    return found if found and _INDEX.low <= found.low and found.high <= _INDEX.high else None


def _hull(function: Callable[[int, int], int], a: Range, b: Range) -> Range:
    """For a function that is monotonic in each operand."""
    corners = [int(function(x, y)) for x, y in product(a, b)]
    return Range(min(corners), max(corners))


def _passes_mask(a: Range, mask: Range) -> bool:
    is_mask = mask.low == mask.high and not mask.low & mask.low + 1
    return is_mask and a.low >= 0 and a.high <= mask.low


def _fold(op: Operation, given: list[Range], found: Range) -> None:
    result, (a, b, *_) = op.results[0], given
    same: SSAValue | None = None
    if found.low == found.high:
        type_ = i1 if result.type == i1 else INDEX
        Rewriter.insert_op(
            number := arith.ConstantOp(IntegerAttr(found.low, type_)), InsertPoint.before(op)
        )
        same = number.result
    elif isinstance(op, arith.SelectOp) and a != _TRUTH:
        same = op.operands[2 - a.low]
    elif isinstance(op, arith.AndIOp) and _passes_mask(a, b):
        same = op.lhs
    elif isinstance(op, (arith.MinSIOp, arith.MaxSIOp)) and (a.high <= b.low or b.high <= a.low):
        same = op.lhs if (a.high <= b.low) == isinstance(op, arith.MinSIOp) else op.rhs
    if same is not None:
        result.replace_all_uses_with(same)
