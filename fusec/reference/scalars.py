"""The meaning of the ops that give a host scalar: an `index` is an int, and an `i1` a bool."""

import operator
from collections.abc import Callable
from typing import Any

from xdsl.dialects import arith
from xdsl.dialects.builtin import IntegerAttr, i1
from xdsl.ir import Operation

from fusec.dialects import tile
from fusec.dialects.types import INDEX
from fusec.reference.checks import Fault


def _truncated(a: int, b: int) -> int:
    return -(-a // b) if (a < 0) != (b < 0) else a // b


# Each takes signed operands, or unsigned ones if its name ends in `ui`.
_BINARY: dict[str, Callable[[int, int], int]] = {
    "arith.addi": operator.add,
    "arith.subi": operator.sub,
    "arith.muli": operator.mul,
    "arith.andi": operator.and_,
    "arith.ori": operator.or_,
    "arith.xori": operator.xor,
    "arith.maxsi": max,
    "arith.minsi": min,
    "arith.divsi": lambda a, b: _truncated(a, b) if b else -1,
    "arith.divui": lambda a, b: a // b if b else -1,
    "arith.floordivsi": lambda a, b: a // b if b else -1,
    "arith.ceildivsi": lambda a, b: -(-a // b) if b else -1,
    "arith.remsi": lambda a, b: a - b * _truncated(a, b) if b else a,
    "arith.remui": lambda a, b: a % b if b else a,
}


def scalar(op: Operation, *operands: Any) -> int:
    if len(op.results) != 1 or op.results[0].type not in (INDEX, i1):
        raise Fault("the reference interpreter cannot run this op")
    number = _exact(op, operands)
    return _signed(number, 64) if op.results[0].type == INDEX else bool(number & 1)


def _exact(op: Operation, operands: tuple[Any, ...]) -> int:
    match op:
        case tile.DimOp():
            return int(operands[0].shape[op.axis.value.data])
        case tile.ToScalarOp():
            return int(operands[0])
        case arith.ConstantOp(value=IntegerAttr(value=number)):
            return number.data
        case arith.SelectOp():
            return int(operands[1] if operands[0] else operands[2])
        case arith.CmpiOp():
            predicate = arith.CMPI_COMPARISON_OPERATIONS[op.predicate.value.data]
            compare = getattr(operator, predicate[-2:])
            return int(compare(*_read(op, operands, unsigned=predicate.startswith("u"))))
    if op.name not in _BINARY:
        raise Fault("the reference interpreter cannot run this op")
    return _BINARY[op.name](*_read(op, operands, unsigned=op.name.endswith("ui")))


def _read(op: Operation, operands: tuple[int, ...], unsigned: bool) -> list[int]:
    width = 64 if op.operands[0].type == INDEX else 1
    return [x % 2**width if unsigned else _signed(x, width) for x in operands]


def _signed(number: int, width: int) -> int:
    half = 1 << (width - 1)
    return (number + half) % (2 * half) - half
