"""Scatter: puts its operands in the form that `importing.Scatter` takes."""

from collections.abc import Sequence
from functools import partial

from xdsl.ir import SSAValue

from fusec.dialects.stablehlo import HloOp, RecordAttr
from fusec.dialects.types import shape_of
from fusec.passes.convert_stablehlo_to_tile.bodies import apply_body, combiner_of, returned, spelled
from fusec.passes.convert_stablehlo_to_tile.indexing import component
from fusec.passes.convert_stablehlo_to_tile.rules import Rules
from fusec.passes.importing import Combination, Importer, Scatter

RULES = Rules()


def _arrange(b: Importer, x: SSAValue, along: Sequence[int], rank: int) -> SSAValue:
    extents = list(zip(along, b.sizes(x), strict=True))
    sizes = [b.host.product(n for a, n in extents if a == axis) for axis in range(rank + 1)]
    return b.reshape(b.transpose(x, sorted(range(len(along)), key=along.__getitem__)), sizes)


@RULES("scatter")
def _scatter(b: Importer, op: HloOp) -> Sequence[SSAValue]:
    body, count = op.regions[0], len(op.results)
    targets, indices = op.operands[:count], op.operands[count]
    numbers = op.get("scatter_dimension_numbers", RecordAttr)
    window, inserted, batching, index_batching, index_map = numbers.lists()
    vector, rank = numbers.index_vector_dim, len(shape_of(targets[0]))

    # The target axis that each axis of the indices and of the updates runs along, if any.
    paired = dict(zip(index_batching, batching, strict=True))
    of_indices = [paired.get(i, rank) for i in range(len(shape_of(indices))) if i != vector]
    of_updates = list(of_indices)
    kept = [axis for axis in range(rank) if axis not in inserted + batching]
    for position, axis in zip(window, kept, strict=True):
        of_updates.insert(position, axis)
    updates = [_arrange(b, x, of_updates, rank) for x in op.operands[count + 1 :]]
    starts = {
        axis: _arrange(b, component(b, indices, vector, i), of_indices, rank)
        for i, axis in enumerate(index_map)
    }
    overwrites = list(returned(body)) == list(body.block.args[count:])
    how = Combination(
        partial(apply_body, b, body),
        [combiner_of(body, number) for number in range(count)],
        last_wins=overwrites or bool(op.integer("unique_indices", 0)),
    )
    if list(map(spelled, returned(body))) == ["subtract(0, 1)"]:
        updates = [b.apply("neg", updates[0])]
        how = how._replace(apply=lambda pair: [b.apply("add", *pair)], combiners=["add"])
    return Scatter(b, targets, updates, starts, batching).results(how)
