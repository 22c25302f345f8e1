"""Emits a group's formula for one vector of positions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from xdsl.ir import Block, Operation, SSAValue

from fusec.analysis.expr import ZERO, Expr, Var
from fusec.analysis.positions import Coordinates, linearize
from fusec.diagnostics import error_at
from fusec.dialects import tile
from fusec.dialects.types import dtype_of
from fusec.dtypes import I32, I64
from fusec.templates import reciprocal
from fusec.templates.access import separate
from fusec.templates.code import Code, lanes_of
from fusec.templates.devices import DeviceSpec
from fusec.templates.formula import (
    Apply,
    Choose,
    Constant,
    Derived,
    Guards,
    Load,
    Node,
    Placed,
    Position,
    Result,
    Stage,
)
from fusec.templates.group import Group
from fusec.templates.indices import fits_32_bits, named
from fusec.templates.lanes import Lanes
from fusec.templates.layouts.base import Store
from fusec.trampoline import Recursive, run

CACHE_LINE = 64
PAGE = 4096
"""Bytes by which a CPU asks for a stream, as its own prefetcher stops at each page's end."""


@dataclass
class Frame:
    """What a template builds one kernel with."""

    code: Code
    group: Group
    device: DeviceSpec
    buffers: Mapping[SSAValue, SSAValue]
    """The pointer for each input and output of the group."""
    block: Expr
    """The block on a GPU, or the task on a CPU."""
    thread: Expr
    workspace: SSAValue | None
    """On a CPU."""
    scalar: frozenset[SSAValue] = frozenset()
    """Tensors that a member's version reads or writes one element at a time."""
    scratch: Mapping[str, SSAValue] = field(default_factory=dict)
    """The pointer for each buffer that this launch, or one before it, writes for a later one."""
    results: dict[Stage, "SSAValue | Tile | Node"] = field(default_factory=dict)
    """Where each stage has left its result so far: in registers, in a tile, or as a formula."""

    @cached_property
    def reciprocals(self) -> frozenset[Operation]:
        """The divisions that multiply by a shared reciprocal."""
        return reciprocal.sharing_ops(self.group.nodes if self.device.is_gpu else ())


@dataclass(frozen=True)
class Tile:
    """Values that a stage leaves in memory for a later one: in shared memory, or the workspace."""

    buffer: SSAValue
    offset: Callable[["Point"], Expr]
    axes: tuple[str, ...]
    """It is not touched where a point lies beyond one of these."""

    def read(self, point: "Point") -> SSAValue:
        return point.read(self.buffer, self.offset(point), point.bounds(*self.axes))

    def write(self, point: "Point", value: SSAValue) -> None:
        value = point.code.cast(value, dtype_of(self.buffer))
        point.write(self.buffer, self.offset(point), value, point.bounds(*self.axes))


class Digits(NamedTuple):
    """A row-major position. Each digit is below its extent in every lane that counts."""

    digits: Coordinates
    extents: Coordinates


class Point(Lanes):
    """Gives the space's variables values, which may differ between the `lanes` of a vector.

    A variable may run past its extent. `limits` then holds what is at least 0 where it does not.
    """

    def __init__(
        self,
        frame: Frame,
        at: Mapping[str, Expr | Digits],
        lanes: int = 1,
        limits: Mapping[str, Guards] | None = None,
    ) -> None:
        super().__init__(frame.code, lanes, on_gpu=frame.device.is_gpu)
        self.frame, self.at = frame, at
        self.limits = dict(limits or {})
        self.known: dict[Node, SSAValue] = {}
        """Values so far. A template may put in those that it has kept."""
        # Digits go in by way of bounded variables, as their own values may prove less.
        self._splits: dict[Var, Expr] = {}
        self._values: dict[Var, Expr] = {}
        for name, e in at.items():
            if isinstance(e, Digits):
                digits = [Var(f"{name}.digit{n}", extent) for n, extent in enumerate(e.extents)]
                stand_ins = tuple(ZERO if digit.extent == 1 else digit.expr for digit in digits)
                self._splits[frame.group.variable(name)] = linearize(stand_ins, e.extents)
                self._values |= zip(digits, e.digits, strict=True)
            else:
                self._values[frame.group.variable(name)] = e

    def moved(
        self,
        at: Mapping[str, Expr | Digits],
        lanes: int,
        limits: Mapping[str, Guards] | None = None,
    ) -> "Point":
        """A point inside this one, with more variables given."""
        return Point(self.frame, {**self.at, **at}, lanes, {**self.limits, **(limits or {})})

    def value(self, node: Node) -> SSAValue:
        return run(self._value(node))

    def store_all(
        self, stores: Iterable[Store], *, streaming: Expr | None = None, only: Sequence[Expr] = ()
    ) -> None:
        """Stores results. All else is loaded first, so that a result may overwrite an input."""
        whole = []
        for store in stores:
            if not store.guards:
                whole.append(store)
                continue
            guards = self._conditions(map(self.index, store.guards))
            # Lane 0 is the last to fail a guard, as they bound positions from above.
            with self.code.when([guard.substitute({self._lane: ZERO}) for guard in guards]):
                inner = self.moved({}, self.lanes)
                inner.known.update(self.known)
                inner._implied = frozenset(guards).difference(self._varying(guards))
                inner._store(store, inner.value(store.node), [*self._varying(guards), *only])
        for store, value in [(store, self.value(store.node)) for store in whole]:
            self._store(store, value, only, streaming)

    def _store(
        self, store: Store, value: SSAValue, guards: Sequence[Expr], streaming: Expr | None = None
    ) -> None:
        buffer, conditions = self.frame.buffers[store.value], [*guards, *self.bounds(*self.limits)]
        offset, *inside = self.located(
            [store.offset, *(store.landing.conditions if store.landing else ())]
        )
        scalar = store.value in self.frame.scalar
        self.write(buffer, offset, value, conditions + inside, scalar=scalar, streaming=streaming)

    def located(self, indices: Sequence[Expr]) -> list[Expr]:
        """As `index`, for expressions that may hold loaded positions."""
        run(self._bind_gathered(indices))
        return [self.index(e) for e in indices]

    def index(self, e: Expr) -> Expr:
        """An expression of the space's variables, at this point."""
        return e.substitute(self._splits).substitute(self._values)

    def position(self, name: str) -> Expr:
        """Where the point is along an axis. Unlike `index`, it also has the lanes past the end."""
        at = self.at[name]
        return linearize(*at) if isinstance(at, Digits) else at

    def bounds(self, *names: str) -> list[Expr]:
        """What is at least 0 where the variables are within their extents."""
        return [e for name in names for e in self.limits.get(name, ())]

    def valid(self, *names: str) -> SSAValue | None:
        """The lanes where the variables are within their extents, or `None` for all of them."""
        mask = self._mask(self.bounds(*names))
        return mask if mask is None else self._as_vector(mask)

    def accesses(
        self, nodes: Iterable[Node], stores: Iterable[Store] = ()
    ) -> list[tuple[SSAValue, Expr]]:
        """The buffer and the first lane's offset of each plain load and store."""
        places = [(n.source, n.offset) for n in nodes if isinstance(n, Load) and not n.operands]
        # A launch that leaves partial results for a later one has no buffers for the whole ones.
        made_here = (store for store in stores if store.value in self.frame.buffers)
        places += [(s.value, s.offset) for s in made_here if not isinstance(s.node, Placed)]
        return [
            (self.frame.buffers[value], separate(self.index(offset), [self._lane])[0])
            for value, offset in places
        ]

    def prefetch(self, loads: Iterable[Node], ahead: Expr = ZERO) -> None:
        """On a CPU, asks for the lines of plain loads that are contiguous along the lanes."""
        for load in loads:
            if isinstance(load, Load) and not load.operands:
                start, spread = separate(self.index(load.offset), [self._lane])
                lines = range(0, self.lanes, CACHE_LINE // load.dtype.size)
                for line in lines if spread == self._lane.expr else ():
                    self.code.do("prefetch", self.frame.buffers[load.source], start + ahead + line)

    # The formula

    def _bind_gathered(self, indices: Iterable[Expr]) -> Recursive[SSAValue | None]:
        """Loads and clamps the indices that gathers bring into these expressions."""
        code, gathered = self.code, self.frame.group.tracer.indices
        for variable in sorted({v for e in indices for v in e.variables if v in gathered}):
            assert variable.extent is not None
            data = yield self._value(gathered[variable])
            assert data is not None
            if dtype_of(data).name == "ui64":
                data = code.apply("min", data, code.constant(I64.highest, dtype_of(data)))
            narrow = dtype_of(data).highest <= I32.highest and fits_32_bits(variable.extent)
            dtype = I32 if narrow else I64
            data = code.apply(
                "min", code.cast(data, dtype), self.lanes_index(variable.extent - 1, dtype)
            )
            data = code.apply("max", data, code.constant(0, dtype))
            if lanes_of(data) > 1:
                self._vectors[variable] = data
            else:
                code.define(variable, named(code.pure("index", code.index_type, data), "index"))
        return None

    def _value(self, node: Node) -> Recursive[SSAValue]:
        if (value := self.known.get(node)) is not None:
            return value
        match node:
            case Constant():
                value = self.code.constant(node.value, node.dtype)
            case Result():
                value = yield self._result(node)
            case Position():
                yield self._bind_gathered([node.index])
                value = self.code.cast(self.lanes_index(self.index(node.index)), node.dtype)
            case Load():
                yield self._bind_gathered([node.offset, *node.guards])
                value = self._load(node)
            case Placed():
                # The positions are loaded now as well, before any result overwrites them.
                for operand in node.operands[1:]:
                    yield self._value(operand)
                value = yield self._value(node.operands[0])
            case Choose():
                yield self._bind_gathered(node.conditions)
                value = yield self._choose(node)
            case _:
                assert isinstance(node, (Apply, Derived))
                operands = []
                for operand in node.operands:
                    operands.append((yield self._value(operand)))
                value = self._apply(node, operands)
        self.known[node] = value
        return value

    def _result(self, node: Result) -> Recursive[SSAValue]:
        held = self.frame.results[node.stage]
        if isinstance(held, Node):
            held = yield self._value(held)
        return self.code.cast(held.read(self) if isinstance(held, Tile) else held, node.dtype)

    def _load(self, node: Load) -> SSAValue:
        offset, group = self.index(node.offset), self.frame.group
        # A variable with one value appears in no offset, but idle threads must still not read.
        names = [
            name
            for name in self.limits
            if group.extents[name] == 1 or group.variable(name) in node.variables
        ]
        limits = self.bounds(*names)
        if offset.variables.isdisjoint(self._moving()):
            limits = [e.substitute({self._lane: ZERO}) for e in limits]
        buffer, scalar = self.frame.buffers[node.source], node.source in self.frame.scalar
        conditions = [*map(self.index, node.guards), *limits]
        value = self.read(buffer, offset, conditions, scalar=scalar, constant=True)
        return named(value, f"{buffer.name_hint}_v")

    def _choose(self, node: Choose) -> Recursive[SSAValue]:
        conditions = self._conditions(map(self.index, node.conditions))
        first, second = node.operands[:2]
        if not conditions or node.is_masked_load:
            return (yield self._value(first))
        if self._varying(conditions) or not second.variables:
            a, b = (yield self._value(first)), (yield self._value(second))
            mask = self._mask(conditions)
            assert mask is not None
            return self.code.apply("select", self._as_vector(mask), a, b)
        arms, results = list[Block](), []
        # Where one of several conditions fails, nothing says which.
        otherwise = [-1 - conditions[0]] if len(conditions) == 1 else []
        for operand, holding in ((first, conditions), (second, otherwise)):
            known, implied = dict(self.known), self._implied
            self._implied = implied | set(holding)
            with self.code.arm(arms):
                results.append((yield self._value(operand)))
            self.known, self._implied = known, implied
        return self.code.branch(conditions, arms, *results)[0]

    def _derive(self, node: Derived, operands: Sequence[SSAValue]) -> SSAValue:
        if node.name in ("cast", "bitcast"):
            convert = self.code.cast if node.name == "cast" else self.code.bitcast
            return convert(operands[0], node.dtype)
        return self.code.apply(node.name, *operands)

    def _apply(self, node: Apply | Derived, operands: Sequence[SSAValue]) -> SSAValue:
        if isinstance(node, Derived):
            return self._derive(node, operands)
        code, op = self.code, node.op
        match op:
            case tile.ArithmeticOp() if op in self.frame.reciprocals:
                value = reciprocal.divide(code, *operands)
            case tile.ArithmeticOp():
                value = code.apply(op.scalar.name, *operands) if op.scalar.cost else operands[0]
            case tile.CompareOp():
                value = code.apply(op.predicate.data, *operands)
            case tile.SelectOp():
                value = code.apply("select", *operands)
            case tile.CastOp():
                value = code.cast(operands[0], node.dtype)
            case tile.BitcastOp():
                value = code.bitcast(operands[0], node.dtype)
            case _:
                raise error_at(
                    op, f"{op.name} can be planned, but fusec cannot generate code for it"
                )
        return named(value, op.results[0].name_hint)
