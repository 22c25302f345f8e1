"""Moves the work that depends only on frozen arguments to a function that runs once.

    func.func @main(%x: tensor<4x8xf32>, %w: tensor<8x16xf32> {tile.frozen}) -> ... {
      %t = tile.exp %w ...
      %y = tile.matmul %x, %t ...

becomes

    func.func @main(%x: tensor<4x8xf32>, %t: tensor<8x16xf32>) -> ...
        attributes {tile.init = @main_init} {
      %y = tile.matmul %x, %t ...
    func.func private @main_init(%w: tensor<8x16xf32>) -> tensor<8x16xf32> {
      %t = tile.exp %w ...
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from xdsl.context import Context
from xdsl.dialects import arith, func
from xdsl.dialects.builtin import DenseArrayBase, ModuleOp, i64
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.dead_code import erase_dead
from fusec.diagnostics import error_at
from fusec.dialects import tile
from fusec.dialects.types import dtype_of, is_tensor, shape_of
from fusec.passes.common import signatures

_MOST_GROWTH = 1.5
"""Room for some padding, but not for widening a weight's elements."""
_MOST_FORMS = 4
"""How often over a weight may be stored. Each step of an unrolled loop may ask for its own form."""
_SMALL_BYTES = 4096
_FREE_VIEWS = (tile.BroadcastOp, tile.ReshapeOp, tile.SliceOp, tile.TransposeOp)
"""Their readers were written for the order that the source has in memory."""
_PURE = (tile.TensorOp, tile.RoutineOp, arith.ConstantOp)

Sources = dict[SSAValue, frozenset[SSAValue]]
"""For each value that is the same in every call, the frozen arguments that it comes from."""


@dataclass(frozen=True)
class TileOutlineInit(ModulePass):
    """Computes in `init` what depends only on `tile.frozen` arguments.

    A value that is much larger than the arguments it comes from, such as a broadcast or a widened
    weight, is still computed in each call. State that is written in part is marked as donated.
    """

    name = "tile-outline-init"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        for function in [each for each in op.ops if isinstance(each, func.FuncOp)]:
            if len(function.body.blocks) == 1:
                if positions := signatures.marked(function, tile.FROZEN):
                    _outline(function, positions)
                _donate_state(function)


def _outline(function: func.FuncOp, positions: Sequence[int]) -> None:
    init, frozen = signatures.init_function(function), [function.args[n] for n in positions]
    if init.args or not all(map(is_tensor, frozen)):
        raise error_at(function, "only tensors can be frozen, and all of them at once")
    invariant, sources = _invariant_ops(function, frozen)
    prepared, staying = _choose_prepared(invariant, sources)

    complex_ones = set(tile.complex_arguments(function))
    are_complex = [n for n, position in enumerate(positions) if position in complex_ones]
    parameters = signatures.append_arguments(init, [x.type for x in frozen], are_complex)
    clones: dict[SSAValue, SSAValue] = dict(zip(frozen, parameters, strict=True))
    copies = [each.clone(clones) for each in invariant]
    Rewriter.insert_op(copies, InsertPoint.at_start(init.body.block))
    signatures.append_results(init, [clones[x] for x in prepared])
    erase_dead(copies)
    for old, new in zip(frozen, parameters, strict=True):
        new.name_hint = old.name_hint or f"arg{old.index}"

    kept = [n for n, x in enumerate(frozen) if _is_read(x, staying, sources)]
    held = [*(frozen[n] for n in kept), *prepared]
    are_complex = [n for n, k in enumerate(kept) if positions[k] in complex_ones]
    arguments = signatures.append_arguments(function, [x.type for x in held], are_complex)
    for value, argument in zip(held, arguments, strict=True):
        argument.name_hint = value.name_hint
        value.replace_all_uses_with(argument)
    erase_dead(invariant)
    signatures.erase_arguments(function, positions)
    if kept:
        function.attributes[tile.KEPT] = DenseArrayBase.from_list(i64, kept)


def _invariant_ops(
    function: func.FuncOp, frozen: Sequence[SSAValue]
) -> tuple[list[Operation], Sources]:
    """Those in loops and branches too: a tensor op is safe to run where the program would not."""
    ops, sources = [], {x: frozenset([x]) for x in frozen}
    for op in function.walk():
        is_pure = isinstance(op, _PURE) or tile.is_compute(op)
        if is_pure and tile.is_free(op) and all(x in sources for x in op.operands):
            ops.append(op)
            union = frozenset[SSAValue]().union(*(sources[x] for x in op.operands))
            sources.update(dict.fromkeys(op.results, union))
    return ops, sources


def _choose_prepared(
    invariant: Sequence[Operation], sources: Sources
) -> tuple[list[SSAValue], set[Operation]]:
    """The last values that are worth storing, and the ops after them, which stay in each call."""
    prepared, staying = list[SSAValue](), set[Operation]()
    spent = Counter[SSAValue]()
    for op in reversed(invariant):
        read = [x for x in op.results if _is_read(x, staying, sources)]
        is_worthwhile = all(_is_worth_storing(x, sources[x]) for x in read)
        if is_worthwhile and all(_take_room(x, sources[x], spent) for x in read):
            prepared += read
        else:
            staying.add(op)
    return prepared[::-1], staying


def _is_read(value: SSAValue, staying: set[Operation], sources: Sources) -> bool:
    """Whether an op that runs in each call uses it."""
    users = (use.operation for use in value.uses)
    return any(op in staying or not op.results or op.results[0] not in sources for op in users)


def _is_worth_storing(value: SSAValue, sources: frozenset[SSAValue]) -> bool:
    if not sources or isinstance(value.owner, _FREE_VIEWS) or None in shape_of(value):
        return False
    # A copy says how the value should lie, as a packed weight's does, and no view may undo that.
    source = value
    while isinstance(source.owner, tile.ViewOp) and source.owner.operands:
        source = source.owner.operands[0]
    if isinstance(source.owner, tile.ARITHMETIC["copy"]):
        return source is value
    return _bytes(value) <= max(_SMALL_BYTES, _MOST_GROWTH * sum(map(_bytes, sources)))


def _take_room(value: SSAValue, sources: frozenset[SSAValue], spent: Counter[SSAValue]) -> bool:
    """Charges a value to its sources in proportion to their sizes, if they have room left."""
    if _bytes(value) <= _SMALL_BYTES:
        return True
    whole = sum(map(_bytes, sources))
    cost = min(_bytes(value), whole)
    if sum(spent[x] for x in sources) + cost > _MOST_FORMS * whole:
        return False
    spent.update({x: cost * _bytes(x) // max(whole, 1) for x in sources})
    return True


def _bytes(value: SSAValue) -> int:
    return prod(size or 0 for size in shape_of(value)) * dtype_of(value).size


def _donate_state(function: func.FuncOp) -> None:
    """A partial write then copies nothing. Other state is made anew, so a failed call spares it."""
    holding, end = tile.holding_of(function), function.get_return_op()
    if holding is None or end is None:
        return
    first, donated = tile.passed_count(function), signatures.marked(function, tile.DONATED)
    for n, value in enumerate(end.operands[len(end.operands) - len(holding.state) :]):
        if is_tensor(value) and not _is_made_anew(value):
            donated.append(first + n)
    signatures.set_marks(function, tile.DONATED, donated)


def _is_made_anew(value: SSAValue) -> bool:
    while isinstance(value.owner, tile.ReshapeOp):
        value = value.owner.source
    return isinstance(value.owner, tile.TensorOp) and not isinstance(value.owner, tile.WriteOp)
