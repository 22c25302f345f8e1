"""Rebuilds a block with a `tile.segment` in the place of each group."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from xdsl.ir import Block, BlockArgument, Operation, SSAValue

from fusec.analysis.dataflow import Dataflow
from fusec.analysis.sizes import Sizes
from fusec.dead_code import erase_dead
from fusec.dialects import tile
from fusec.passes.common.annotations import clear_group
from fusec.passes.common.rewriting import computation_of
from fusec.passes.tile_segment.ordering import order
from fusec.passes.tile_segment.plan import Members


def outline(groups: Sequence[Members], sizes: Sizes) -> dict[Members, tile.SegmentOp]:
    """Gives the segment of each group. Compute ops that are in no group stay as they are."""
    if not groups:
        return {}
    block, chosen = sizes.block, set(groups)
    nodes = order(groups, sizes)
    outputs = {members: _outputs(members) for members in groups}
    segments: dict[Members, tile.SegmentOp] = {}
    twins: dict[Hashable, tile.SegmentOp] = {}
    old, destinations = list(block.ops), set(_destinations(block))
    for op in old:
        block.detach_op(op)
    for members in nodes:
        if members in chosen:
            segment, results = _build(members, outputs[members], destinations)
            # Clones that the planner fused with nothing are computed once after all. A destination
            # stays apart, as the group that overwrites it may read its twin.
            key = _signature(segment) if destinations.isdisjoint(results) else segment
            segments[members] = twin = twins.setdefault(key, segment)
            if twin is segment:
                _append(block, segment)
            else:
                segment.erase()
            for value, number in results.items():
                value.replace_all_uses_with(twin.results[number])
        else:
            _append(block, members[0])
    _erase_left_over(old, block)
    return segments


def _destinations(block: Block) -> Iterator[SSAValue]:
    """The tensors that are partly overwritten, in the block or in the segments of inner ones."""
    dataflow = Dataflow()
    for op in block.walk():
        for base in dataflow.bases(op.destination) if isinstance(op, tile.WriteOp) else ():
            if isinstance(base, BlockArgument) and isinstance(up := op.parent_op(), tile.SegmentOp):
                yield up.inputs[base.index]
            else:
                yield base


def _outputs(members: Members) -> list[SSAValue]:
    """The results that something outside uses, and those that nothing uses."""
    inside = set(members)

    def is_output(value: SSAValue) -> bool:
        seen, pending, is_read = set[Operation](), [value], False
        while pending:
            for user in {use.operation for use in pending.pop().uses} - seen:
                seen.add(user)
                if isinstance(user, tile.ViewOp):
                    pending.append(user.result)
                elif not (is_read := user in inside):
                    return True
        return not is_read

    return [op.results[0] for op in members if is_output(op.results[0])]


def _is_cloned(op: Operation) -> bool:
    """Other constants are buffers, and are passed in as any other."""
    return isinstance(op, tile.ViewOp) and (
        not isinstance(op, tile.ConstantOp) or op.value.data.is_splat
    )


def _build(
    members: Members, outputs: list[SSAValue], apart: set[SSAValue]
) -> tuple[tile.SegmentOp, dict[SSAValue, int]]:
    """A segment with equal ops folded into one, and which of its results each output became."""
    body, inputs = Block(), list[SSAValue]()
    values: dict[SSAValue, SSAValue] = {}
    computed: dict[Hashable, SSAValue] = {}
    for member in members:
        clear_group(member)
        for op in _with_views(
            member, lambda view: _is_cloned(view) and view.results[0] not in values
        ):
            for operand in op.operands:
                if operand not in values:
                    values[operand] = body.insert_arg(operand.type, len(inputs))
                    values[operand].name_hint = operand.name_hint
                    inputs.append(operand)
            operands = [values[v] for v in op.operands]
            key = op if op.results[0] in apart else computation_of(op, operands)
            if key not in computed:
                body.add_op(op.clone(values))
                computed[key] = values[op.results[0]]
            values[op.results[0]] = computed[key]
    yielded = list(dict.fromkeys(values[output] for output in outputs))
    body.add_op(end := tile.YieldOp(*yielded))
    segment = tile.SegmentOp(inputs, body)
    segment.location = end.location = members[0].location
    return segment, {output: yielded.index(values[output]) for output in outputs}


def _signature(segment: tile.SegmentOp) -> Hashable:
    """Equal for segments that compute the same results from the same operands."""
    body = segment.body.block
    values = [*body.args, *(result for op in body.ops for result in op.results)]
    numbers = {value: number for number, value in enumerate(values)}
    steps = (computation_of(op, [numbers.get(v, v) for v in op.operands]) for op in body.ops)
    return (*segment.inputs, *steps)


def _append(block: Block, op: Operation) -> None:
    """Adds the op, after the views of this block that it is the first to need."""
    for needed in _with_views(op, lambda view: view.parent is None):
        block.add_op(needed)


def _with_views(op: Operation, is_missing: Callable[[Operation], bool]) -> Iterator[Operation]:
    """The missing views that `op` needs, producers first, then `op`. The caller supplies each."""
    stack = [(op, _views_under(op))]
    while stack:
        if view := next(filter(is_missing, stack[-1][1]), None):
            stack.append((view, _views_under(view)))
        else:
            yield stack.pop()[0]


def _views_under(op: Operation) -> Iterator[Operation]:
    users: Iterable[Operation] = [op] if isinstance(op, tile.SegmentOp) else op.walk()
    return (v.owner for user in users for v in user.operands if isinstance(v.owner, tile.ViewOp))


def _erase_left_over(old: list[Operation], block: Block) -> None:
    """Erases the grouped ops, and the views that no block of the function reads any more."""
    left = [op for op in old if op.parent is None]
    assert block.last_op is not None
    block.insert_ops_before(left, block.last_op)
    erase_dead(left)
