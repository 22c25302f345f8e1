"""A body with accumulators."""

from collections.abc import Collection, Mapping

from xdsl.dialects import scf
from xdsl.ir import Block, Operation, SSAValue

from fusec.diagnostics import diagnose, report
from fusec.dialects.tile import Size
from fusec.dialects.types import INDEX
from fusec.passes.convert_linalg_to_tile.body import Body, yielded
from fusec.passes.convert_linalg_to_tile.idioms import Idioms
from fusec.passes.convert_linalg_to_tile.reductions import Reduction
from fusec.passes.convert_linalg_to_tile.space import Field, Loops, without
from fusec.passes.importing import Unsupported

_UNKNOWN = "this is not a kind of reduction that fusec knows"


def solve(
    body: Body, block: Block, outputs: Mapping[SSAValue, Loops], used: Collection[SSAValue]
) -> list[Field]:
    """The final value of each output, given the loops that it is carried over.

    An output that is not `used` keeps its first value.
    """
    updates = dict(zip(outputs, yielded(block), strict=True))
    carried = {output for output, loops in outputs.items() if loops}
    steps: list[Operation] = []
    for op in block.ops:
        if any(value in carried for inner in op.walk() for value in inner.operands):
            carried.update(op.results)
            steps.append(op)
        else:
            body.run([op])

    finals: dict[SSAValue, Field | None] = {}
    for output, loops in outputs.items():
        if output not in used:
            finals[output] = body.fields[output]
        elif loops:
            peers = {other: updates[other] for other in outputs if outputs[other] == loops}
            finals[output] = Idioms(body, Reduction(body.space, loops), peers, carried).solve(
                output
            )
        elif updates[output] in carried:
            raise Unsupported("a result holds the partial values of a reduction")
        else:
            finals[output] = body.field(updates[output])

    nested = {inner.name for op in steps for inner in op.walk()}
    if None in finals.values() or "cf.assert" in nested:
        loops, *others = {loops for loops in outputs.values() if loops}
        if others or "linalg.index" in nested:
            raise Unsupported(_UNKNOWN)
        report(diagnose("warning", body.b.anchor, f"{_UNKNOWN}, so it runs one step at a time"))
        accumulators = {output: updates[output] for output in outputs if outputs[output]}
        finals |= _step_by_step(body, steps, accumulators, loops)
    return [final for final in finals.values() if final]


def _step_by_step(
    body: Body, steps: list[Operation], updates: Mapping[SSAValue, SSAValue], loops: Loops
) -> dict[SSAValue, Field]:
    """A loop on the host, in which each trip runs `steps` on all the accumulators' elements."""
    b, space, host = body.b, body.space, body.b.host
    kept = without(range(len(space.extents)), loops)
    starts = [space.spread(body.fields[acc], kept) for acc in updates]
    block = Block(arg_types=[INDEX, *(start.type for start in starts)])
    block.add_op(end := scf.YieldOp(*block.args[1:]))
    first, count, stride = (host.value(n) for n in (0, host.product(space.sizes(loops)), 1))
    b.insert(loop := scf.ForOp(first, count, stride, starts, block))
    with b.before(end):
        trips: dict[int, Size] = {loops[0]: block.args[0]}
        for inner in reversed(loops[1:]):
            rest, extent = trips[loops[0]], host.max(space.extents[inner], 1)
            trips |= {inner: host.rem(rest, extent), loops[0]: host.floordiv(rest, extent)}
        step = Body(space)
        for value, field in body.fields.items():
            for inner, trip in trips.items():
                field = space.at(field, inner, trip)
            step.fields[value] = field
        for acc, argument in zip(updates, block.args[1:], strict=True):
            step.fields[acc] = Field(argument, kept)
        step.run(steps)
        end.operands = [
            b.conform(space.spread(step.field(update), kept), start.type)
            for update, start in zip(updates.values(), starts, strict=True)
        ]
    return {acc: Field(x, kept) for acc, x in zip(updates, loop.results, strict=True)}
