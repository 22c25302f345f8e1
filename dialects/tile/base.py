"""What the ops of the `tile` dialect share."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from xdsl.dialects.builtin import DenseArrayBase, IntegerType, StringAttr, TensorType, i64
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.irdl import IRDLOperation, result_def, traits_def
from xdsl.irdl.declarative_assembly_format import (
    AttributeVariable,
    CustomDirective,
    ParsingState,
    PrintingState,
    irdl_custom_directive,
)
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.traits import OpTrait, Pure
from xdsl.utils.exceptions import VerifyException

from fusec.diagnostics import error_at
from fusec.dialects.operation import Op
from fusec.dialects.tile.formula import formula_of
from fusec.dialects.tile.steering import STEERING, verify_planning_attributes
from fusec.dialects.types import Shape, dtype_of, find_dtype, shape_of
from fusec.errors import Diagnostic, SourceError

Ints = DenseArrayBase.constr(i64)
Size = int | SSAValue
"""A size or an offset: a number, or an `index` value."""

MAX_RANK = 32


class Elementwise(OpTrait):
    """Marks an op whose result at each position depends only on its operands at that position.

    Another dialect's op with this trait and one tensor result is planned into groups. If it also
    has a method `formula`, fusec compiles it.
    """

    def verify(self, op: Operation) -> None:
        if not isinstance(op, ComputeOp):
            verify_planning_attributes(op)
        if has_formula(op):
            require(op.operands, "an op with a formula needs an operand")
            shapes = {shape_of(value) for value in (*op.operands, *op.results)}
            require(len(shapes) == 1, "the operands and the result must have one shape")
            try:
                formula_of(op)
            except SourceError as error:
                (fault,) = error.diagnostics
                where = [Diagnostic("note", "here", fault.position)] if fault.position else []
                raise error_at(op, fault.message, *where) from error.__cause__


def require(condition: object, message: str) -> None:
    if not condition:
        raise VerifyException(message)


def ints(values: Sequence[int], type_: IntegerType = i64) -> DenseArrayBase[Any]:
    return _array(type_.bitwidth, *values)


@lru_cache(maxsize=4096)
def _array(bits: int, *values: int) -> DenseArrayBase[Any]:
    """xDSL takes long to build one, and programs repeat a few."""
    return DenseArrayBase.from_list(IntegerType(bits), values)


def static_shape(sizes: Sequence[Size]) -> Shape:
    return tuple(size if isinstance(size, int) else None for size in sizes)


def dynamic_sizes(sizes: Sequence[Size]) -> list[SSAValue]:
    return [size for size in sizes if not isinstance(size, int)]


def spell(shape: Shape) -> str:
    return "[" + ", ".join("?" if size is None else str(size) for size in shape) + "]"


def agree(a: Shape, b: Shape) -> bool:
    """Whether two shapes can be equal. Dynamic sizes are checked when the program is called."""
    return len(a) == len(b) and all(x == y or None in (x, y) for x, y in zip(a, b, strict=True))


def require_axes(axes: Sequence[int], rank: int) -> None:
    for axis in axes:
        require(0 <= axis < rank, f"axis {axis} is out of range for rank {rank}")
    require(len(set(axes)) == len(axes), f"axes {list(axes)} repeat an axis")


def require_tensor(type_: Attribute) -> None:
    if isinstance(type_, TensorType):
        if find_dtype(type_) is None:
            raise VerifyException(f"unsupported element type {type_.element_type}")
        require(len(type_.shape) <= MAX_RANK, f"the rank is above the limit of {MAX_RANK}")


@irdl_custom_directive
class Word(CustomDirective):
    """A string property written as a bare word."""

    word: AttributeVariable

    def parse(self, parser: Parser, state: ParsingState) -> None:
        self.word.set(state, StringAttr(parser.parse_identifier()))

    def print(self, printer: Printer, state: PrintingState, op: IRDLOperation) -> None:
        word = self.word.get(op)
        assert isinstance(word, StringAttr)
        state.print_whitespace(printer)
        printer.print_string(word.data)


class TensorOp(Op):
    """A pure op with one tensor result."""

    result = result_def(TensorType)

    traits = traits_def(Pure())

    def verify_(self) -> None:
        for value in (*self.operands, self.result):
            require_tensor(value.type)
        self.check()

    def check(self) -> None:
        """Verifies what is particular to the op, once its types are known to be supported."""

    def require_shape(self, expected: Shape) -> None:
        actual = shape_of(self.result)
        if not agree(expected, actual):
            raise VerifyException(f"result shape must be {spell(expected)}, not {spell(actual)}")

    def require_dtype_of(self, *values: SSAValue) -> None:
        for value in values:
            if dtype_of(value) is not dtype_of(self.result):
                raise VerifyException(
                    f"element types differ: {dtype_of(value)} and {dtype_of(self.result)}"
                )


class ViewOp(TensorOp):
    """An op that moves no data: it folds into the loads of whichever kernel reads it."""


class ComputeOp(TensorOp):
    """An op that runs in a kernel. It may carry `candidates`, `fusible` and a pin."""

    def verify_(self) -> None:
        super().verify_()
        verify_planning_attributes(self)


def is_compute(op: Operation) -> bool:
    """Whether the op can be a member of a fusion group."""
    if isinstance(op, TensorOp):
        return isinstance(op, ComputeOp)
    return (
        op.has_trait(Elementwise, value_if_unregistered=False)
        and len(op.results) == 1
        and all(
            isinstance(value.type, TensorType) and find_dtype(value)
            for value in (*op.operands, *op.results)
        )
    )


def has_formula(op: Operation) -> bool:
    """Whether it is another dialect's elementwise op that says what it computes."""
    return callable(getattr(op, "formula", None)) and is_compute(op)


def own_attributes(op: Operation) -> dict[str, Attribute]:
    """The attributes that may decide what the op computes. A tile op has only properties."""
    if not has_formula(op):
        return {}
    return {
        k: v for k, v in op.attributes.items() if k not in STEERING and not k.startswith("tile.")
    }
