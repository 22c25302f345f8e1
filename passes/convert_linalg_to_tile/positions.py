"""The integers of a body that are affine in its loops. Reading a tensor at those is a view."""

from collections.abc import Callable
from typing import Any

from xdsl.ir import Operation, SSAValue
from xdsl.ir.affine import AffineConstantExpr, AffineDimExpr, AffineExpr

from fusec.dialects.tile import Size
from fusec.dialects.types import dtype_of
from fusec.dtypes import I64
from fusec.passes.convert_linalg_to_tile.elementwise import predicate_of
from fusec.passes.convert_linalg_to_tile.space import Field, Space

_MOST_TERMS = 64
"""A longer position is computed as data. Each op could double its length."""


class Positions:
    def __init__(self, space: Space, field: Callable[[SSAValue], Field]) -> None:
        self._space, self._field = space, field
        self.varying: dict[SSAValue, AffineExpr] = {}

    def of(self, value: SSAValue) -> AffineExpr | None:
        if value in self.varying:
            return self.varying[value]
        number = self._on_host(value)
        return AffineExpr.constant(number) if type(number) is int else None

    def follow(self, op: Operation) -> None:
        """Notes the result of an arithmetic op, if it is a position. Narrower integers may wrap."""
        result = op.results[0]
        if dtype_of(self._field(result).tensor) is I64 and any(
            v in self.varying for v in op.operands
        ):
            position = self._select(op) if op.name == "arith.select" else self._arithmetic(op)
            if position is not None and len(list(position.dfs())) <= _MOST_TERMS:
                self.varying[result] = position

    def _on_host(self, value: SSAValue) -> Size | None:
        b, field = self._space.b, self._field(value)
        return b.scalar(field.tensor) if not field.loops and b.is_on_host(field.tensor) else None

    def _arithmetic(self, op: Any) -> AffineExpr | None:
        operands = [at for value in op.operands if (at := self.of(value)) is not None]
        if len(operands) < len(op.operands):
            return None
        match op.name.partition(".")[2], operands:
            case "index_cast", [x]:
                return x
            case "addi", [x, y]:
                return x + y
            case "subi", [x, y]:
                return x - y
            case "muli", [x, AffineConstantExpr() as k] | [AffineConstantExpr() as k, x]:
                return x * k
            case "divsi" | "divui" | "floordivsi", [x, k] if self._divides_plainly(x, k):
                return x // k
            case "remsi" | "remui", [x, k] if self._divides_plainly(x, k):
                return x % k
            case "apply", _ if not op.map.data.num_symbols:
                position: AffineExpr = op.map.data.results[0].replace_dims_and_symbols(operands, [])
                return position
        return None

    def _divides_plainly(self, x: AffineExpr, k: AffineExpr) -> bool:
        """Whether every kind of division rounds down."""
        is_positive = isinstance(k, AffineConstantExpr) and k.value > 0
        return is_positive and self._space.range_of(x).is_nonnegative

    def _select(self, op: Operation) -> AffineExpr | None:
        condition, test = op.operands[0], op.operands[0].owner
        on_true, on_false = map(self.of, op.operands[1:])
        if isinstance(choice := self._on_host(condition), int):
            return on_true if choice else on_false
        # torch-mlir broadcasts a dynamic axis by reading at `size == 1 ? 0 : i`. That is `i`, if
        # the loop over `i` is `size` long.
        if on_true != AffineConstantExpr(0) or not isinstance(on_false, AffineDimExpr):
            return None
        if not isinstance(test, Operation) or test.name != "arith.cmpi":
            return None
        size, one = map(self._on_host, test.operands)
        if predicate_of(test) != "eq" or size is None or one != 1:
            return None
        extent = self._space.extents[on_false.position]
        return on_false if self._space.b.same_size(size, extent) else None
