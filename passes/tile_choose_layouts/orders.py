"""The order in which a view's elements lie in memory, and views that put axes in that order.

A reshape may have merged axes that lie apart, so an axis is first split into its *digits*, along
each of which the address moves evenly.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import inf

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation, SSAValue

from fusec.analysis.expr import ZERO, Expr, Var, position, product, total
from fusec.analysis.positions import Coordinates, linearize
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.passes.common.signatures import marked
from fusec.passes.tile_simplify.folder import Folder
from fusec.templates.access import digits_of
from fusec.templates.cost import typical
from fusec.templates.devices import DeviceSpec
from fusec.templates.formula import Load, reachable
from fusec.templates.nest import Refusal
from fusec.templates.tracer import Tracer

_TRACED = 1000
"""When to give up on a view, and leave its op as it is."""


@dataclass(frozen=True)
class Digit:
    axis: int
    number: int
    """Its place among the digits of that axis, from the outermost."""
    extent: Expr
    stride: float
    """Roughly the elements from one step to the next. A repeat has that of the digit before it."""

    @property
    def place(self) -> tuple[int, int]:
        return self.axis, self.number


@dataclass(frozen=True)
class Reading:
    """How a view reads the largest tensor under it."""

    source: SSAValue
    digits: tuple[Digit, ...]
    is_padded: bool
    is_gathered: bool
    """Whether positions come from data, so that the strides are only a guess."""

    def of(self, *axes: int) -> list[Digit]:
        return [digit for digit in self.digits if digit.axis in axes]


def in_memory_order(digits: Iterable[Digit]) -> list[Digit]:
    return sorted(digits, key=lambda digit: (-digit.stride, digit.place))


def extent_of(digits: Iterable[Digit]) -> Expr:
    return product(digit.extent for digit in digits)


def merged(order: Sequence[Digit]) -> list[Digit]:
    """Joins the digits of an axis that still follow each other."""
    runs = groupby(enumerate(order), lambda item: (item[1].axis, item[1].number - item[0]))
    groups = [[digit for _, digit in run] for _, run in runs]
    return [replace(digits[-1], extent=extent_of(digits)) for digits in groups]


def is_in_order(order: Sequence[Digit]) -> bool:
    return list(order) == sorted(order, key=lambda digit: digit.place)


class Layouts:
    """What the pass knows so far."""

    def __init__(self, module: ModuleOp, folder: Folder, device: DeviceSpec) -> None:
        self.folder, self.device, self.frozen = folder, device, _frozen_values(module)
        # These assume no equalities, so an op that stands for a check of sizes is not rewritten.
        self.sizes = Sizes(Block())
        folder.shapes = self.sizes.shapes
        self.relaid = {*_images_given(module), *_images_turned(module)} - self.frozen
        """Results whose order the pass chose, and tensors like them. Their readers follow."""
        self.copies: dict[tuple[SSAValue, tuple[int, ...]], SSAValue] = {}
        """Each image that is stored again, by the order of its axes."""
        self.on_windows: set[Operation] = set()
        """Elementwise ops on windows. They are never stored, so they are looked through."""

    def under(self, value: SSAValue) -> list[SSAValue]:
        """The value, and all that it shows through views and ops on windows."""
        values, seen = [value], {value}
        for each in values:
            if isinstance(op := each.owner, tile.ViewOp) or op in self.on_windows:
                assert isinstance(op, Operation)
                values += [x for x in dict.fromkeys(op.operands) if x not in seen]
                seen.update(op.operands)
            if len(values) > _TRACED:
                break
        return values

    def has_windows(self, value: SSAValue) -> bool:
        return any(_slides(each.owner) for each in self.under(value))

    def is_relaid(self, value: SSAValue) -> bool:
        return not self.relaid.isdisjoint(self.under(value))

    def read(self, *values: SSAValue) -> Reading | None:
        """The digits of values of one shape, by the strides of the load that covers most of it."""
        shape, tracer = self.sizes.shape(values[0]), Tracer(self.on_windows, self.sizes, _TRACED)
        at = tuple(position(f"i{axis}", extent) for axis, extent in enumerate(shape))
        try:
            nodes = [tracer.trace(value, at) for value in values]
        except Refusal:
            return None
        loads = [node for node in reachable(nodes) if isinstance(node, Load)]
        if 0 in shape or not loads:
            return None
        main = max(
            loads, key=lambda x: (typical(self.sizes.count(x.source)), x.source in self.relaid)
        )
        # A loaded position is taken to move as the axes of its data do.
        moving = {g: total(v.expr for v in data.variables) for g, data in tracer.indices.items()}
        offset = main.offset.substitute(moving)
        digits: list[Digit] = []
        for axis, x in enumerate(at):
            for variable in x.variables:
                extents = digits_of([main.offset, *main.guards], variable)
                for number, stride in enumerate(_strides(offset, variable, extents)):
                    before = digits[-1].stride if digits else inf
                    digits.append(Digit(axis, number, extents[number], stride or before))
        return Reading(main.source, tuple(digits), bool(main.guards), bool(main.operands))

    def reshape(self, value: SSAValue, shape: Iterable[Expr]) -> SSAValue:
        return self.folder.emit(tile.ReshapeOp(value, list(map(self.folder.size, shape))))

    def transpose(self, value: SSAValue, permutation: Sequence[int]) -> SSAValue:
        return self.folder.emit(tile.TransposeOp(value, permutation))

    def arrange(self, value: SSAValue, order: Sequence[Digit]) -> SSAValue:
        """A view with an axis for each digit, in that order."""
        own = sorted(order, key=lambda digit: digit.place)
        return self.transpose(self.reshape(value, _extents(own)), list(map(own.index, order)))

    def restore(self, value: SSAValue, order: Sequence[Digit], like: SSAValue) -> SSAValue:
        """Undoes `arrange`."""
        own = sorted(order, key=lambda digit: digit.place)
        value = self.transpose(self.reshape(value, _extents(order)), list(map(order.index, own)))
        return self.folder.emit(tile.ReshapeOp(value, self.folder.sizes(like)))


def _images_given(module: ModuleOp) -> Iterator[SSAValue]:
    """The arguments that come with their channels last, and are used with them first."""
    for op in module.walk():
        if isinstance(op, tile.TransposeOp) and isinstance(op.source.owner, Block):
            order = list(op.permutation.get_values())
            if len(order) > 3 and order == [0, len(order) - 1, *range(1, len(order) - 1)]:
                yield op.source


def _images_turned(module: ModuleOp) -> Iterator[SSAValue]:
    """The results that the program transposes on their way to windows, as tokens to an image."""
    wanted, turned = set[SSAValue](), set[SSAValue]()
    for op in module.walk(reverse=True):
        if not isinstance(op, tile.TensorOp):
            continue
        is_view, is_wanted = isinstance(op, tile.ViewOp), op.result in wanted
        if _slides(op) or (is_wanted and (is_view or isinstance(op, tile.ElementwiseOp))):
            wanted.update(op.operands)
        if is_view and (op.result in turned or (is_wanted and _moves_last_axis(op))):
            turned.update(op.operands)
        elif op.result in turned:
            yield op.result


def _moves_last_axis(op: Operation) -> bool:
    order = op.permutation.get_values() if isinstance(op, tile.TransposeOp) else ()
    return bool(order) and order[-1] != len(order) - 1


def _frozen_values(module: ModuleOp) -> set[SSAValue]:
    """The frozen arguments, and what is computed from them and constants alone."""
    frozen, constant = set[SSAValue](), set[SSAValue]()
    for op in module.walk():
        if isinstance(op, FuncOp) and not op.is_declaration:
            frozen.update(op.args[n] for n in marked(op, tile.FROZEN))
        elif isinstance(op, tile.TensorOp) and all(
            x in frozen or x in constant for x in op.operands
        ):
            (constant if frozen.isdisjoint(op.operands) else frozen).add(op.result)
    return frozen


def _slides(op: Operation | Block) -> bool:
    """Whether it shows windows: two of its axes move forwards along one axis of its source."""
    if not isinstance(op, tile.ReindexOp):
        return False
    steps = steps_of(op)
    return min(map(min, steps), default=0) >= 0 and any(sum(map(bool, each)) > 1 for each in steps)


def steps_of(op: tile.ReindexOp) -> list[list[int]]:
    """For each axis of the source, how far a step along each axis of the view moves."""
    rank = op.map.data.num_dims
    units = [[int(i == axis) for i in range(rank)] for axis in range(rank)] or [[]]
    reads = op.map.data.results
    return [[e.eval(unit, []) - e.eval([0] * rank, []) for unit in units] for e in reads]


def _extents(digits: Iterable[Digit]) -> Coordinates:
    return tuple(digit.extent for digit in digits)


def _strides(offset: Expr, variable: Var, extents: Coordinates) -> list[float]:
    """The mean step of the offset over the whole of each digit."""
    corner = {v: ZERO for v in offset.variables if v.extent is not None}
    strides = []
    for number, extent in enumerate(extents):
        last = tuple(extent - 1 if each == number else ZERO for each in range(len(extents)))
        span = offset.substitute(corner | {variable: linearize(last, extents)})
        span -= offset.substitute(corner)
        strides.append(max(typical(span), typical(-span)) / max(typical(extent - 1), 1))
    return strides
