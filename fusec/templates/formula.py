"""What a group computes: stages, and the scalar formulas that feed them and use their results."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from xdsl.ir import Operation, SSAValue

from fusec.analysis.expr import Expr, Var
from fusec.dialects import tile
from fusec.dtypes import I1, DType
from fusec.scalar_ops import COMPARISONS

Guards = tuple[Expr, ...]
"""Conditions, each of which holds where its expression is at least 0."""


@dataclass(eq=False, slots=True)
class Node:
    dtype: DType
    operands: tuple["Node", ...]
    variables: frozenset[Var]
    """The loop variables that the value depends on."""
    stages: frozenset["Stage"]
    """The stages whose results it reads."""


@dataclass(eq=False, slots=True)
class Constant(Node):
    value: tile.Literal


@dataclass(eq=False, slots=True)
class Position(Node):
    """An index as data."""

    index: Expr


@dataclass(eq=False, slots=True)
class Load(Node):
    source: SSAValue
    offset: Expr
    guards: Guards


@dataclass(eq=False, slots=True)
class Apply(Node):
    """An elementwise op of the program."""

    op: Operation


@dataclass(eq=False, slots=True)
class Derived(Node):
    """A step that a rewrite brings in: a scalar op, a comparison, `select`, `cast` or `bitcast`."""

    name: str


@dataclass(eq=False, slots=True)
class Choose(Node):
    """The first operand where the conditions hold, and the second elsewhere."""

    conditions: Guards

    @property
    def is_masked_load(self) -> bool:
        """Whether it is only its first operand, a load that gives 0 where the conditions fail."""
        load, other = self.operands[:2]
        is_zero = isinstance(other, Constant) and not any(other.value.elements.tobytes())
        return is_zero and isinstance(load, Load) and set(self.conditions) <= set(load.guards)


@dataclass(eq=False, slots=True)
class Placed(Node):
    """Its first operand, as a partial write stores it. The others are data that say where."""


@dataclass(eq=False, slots=True)
class Bundle(Node):
    """What a fold or a sort takes at one position, as its stage's one operand. It has no value."""

    function: tile.Function | None


@dataclass(eq=False, slots=True)
class Result(Node):
    """A stage's result at the current point."""

    stage: "Stage"


@dataclass(eq=False)
class Stage:
    """A reduction, a scan or a matmul, laid over the axes of a group's space.

    It combines its operand along the axis that it `walks`, for each position of the axes that it
    `keeps`. A matmul sums the products of two operands: the one that has the rows, then the one
    that has the columns.
    """

    op: Operation
    """What it computes, or helps to compute."""
    combiner: str
    """One of `COMBINERS`, `argmax`, `argmin`, or else the name of an op that takes a `Bundle`."""
    dtype: DType
    operands: tuple[Node, ...]
    walks: str
    keeps: tuple[str, ...]
    variables: frozenset[Var]
    """Those of the axes that it keeps."""
    result: Result = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.result = Result(self.dtype, (), self.variables, frozenset([self]), self)

    @property
    def is_matmul(self) -> bool:
        return len(self.operands) == 2

    @property
    def columns(self) -> str:
        """The last axis that a matmul keeps."""
        return self.keeps[-1]

    @property
    def inputs(self) -> frozenset["Stage"]:
        """The stages whose results it reads."""
        return frozenset().union(*(node.stages for node in self.operands))


def constant(value: tile.Literal) -> Node:
    return Constant(value.dtype, (), frozenset(), frozenset(), value)


def number(value: float, dtype: DType) -> Node:
    return constant(tile.Literal.of(np.array(value, dtype.numpy)))


def derived(name: str, *operands: Node, dtype: DType | None = None) -> Node:
    dtype = dtype or (I1 if name in COMPARISONS else operands[-1].dtype)
    variables = frozenset().union(*(node.variables for node in operands))
    stages = frozenset().union(*(node.stages for node in operands))
    return Derived(dtype, operands, variables, stages, name)


def bundle(operands: Sequence[Node], function: tile.Function | None) -> Node:
    joined = derived("bundle", *operands)
    return Bundle(joined.dtype, joined.operands, joined.variables, joined.stages, function)


def cast(node: Node, dtype: DType) -> Node:
    return node if node.dtype is dtype else derived("cast", node, dtype=dtype)


def operation(node: Node) -> str | None:
    """What an elementwise node does, by the names that `Derived` has."""
    if isinstance(node, Apply):
        op = node.op
        if isinstance(op, tile.CompareOp):
            return op.predicate.data
        return op.name.removeprefix("tile.") if op.dialect_name() == "tile" else None
    return node.name if isinstance(node, Derived) else None


def reachable(roots: Iterable[Node]) -> list[Node]:
    """The nodes that `roots` need, each after its operands."""
    order: dict[Node, None] = {}
    pending: list[tuple[Node | None, Iterator[Node]]] = [(None, iter(roots))]
    while pending:
        user, operands = pending[-1]
        for node in operands:
            if node not in order:
                pending.append((node, iter(node.operands)))
                break
        else:
            pending.pop()
            if user is not None:
                order[user] = None
    return list(order)


def structures(roots: Sequence[Node]) -> list[int]:
    """A number for each root, which is equal for those that are computed alike."""
    numbers: dict[Hashable, int] = {}
    found: dict[Node, int] = {}
    for node in reachable(roots):
        match node:
            case Load():
                what: Hashable = node.source, node.offset, node.guards
            case Constant():
                what = node.value.data
            case Position():
                what = node.index
            case Choose():
                what = node.conditions
            case _:
                what = operation(node) or node
        form = (type(node), what, node.dtype, *(found[x] for x in node.operands))
        found[node] = numbers.setdefault(form, len(numbers))
    return [found[root] for root in roots]
