"""`tm_tensor.scatter`, which torch-mlir prints for `index_put` and the gradient of a lookup."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Block, SSAValue

from fusec.dialects.tile.base import require, require_axes
from fusec.dialects.types import dtype_of, shape_of
from fusec.passes.convert_linalg_to_tile.body import Body, yielded
from fusec.passes.convert_linalg_to_tile.converter import Converter, Rule, dtype_for
from fusec.passes.convert_linalg_to_tile.reductions import combiner_in
from fusec.passes.convert_linalg_to_tile.space import Field, Space
from fusec.passes.importing import Combination, Scatter


def _apply(b: Converter, block: Block, operands: Sequence[SSAValue]) -> list[SSAValue]:
    """Runs a scalar body on each element of tensors of one shape."""
    space, loops = Space(b, b.sizes(operands[0])), tuple(range(len(shape_of(operands[0]))))
    body = Body(space)
    body.fields.update(zip(block.args, (Field(x, loops) for x in operands), strict=True))
    body.run(block.ops)
    return [space.spread(body.field(value), loops) for value in yielded(block)]


def _scatter(b: Converter, op: Any) -> Sequence[SSAValue]:
    """Each row of the indices places a window, which runs along the target's last axes."""
    (updates, indices, target), block = op.operands, op.regions[0].block
    dtype, rank = dtype_of(target), len(shape_of(target))
    scalars = [dtype_for(value.type) for value in (updates, *block.args, *yielded(block))]
    require(scalars == [dtype] * 4, "the body must combine two of the target's elements")
    require(0 < len(shape_of(updates)) <= rank + 1, "the updates' rank does not fit the target")
    require_axes(axes := op.properties["dimension_map"].get_values(), rank)
    require(
        shape_of(indices)[1:] == (len(axes),) and not dtype_of(indices).is_float,
        "the indices need a column of integers for each entry of dimension_map",
    )
    count, *window = b.sizes(updates)
    windows = b.transpose(updates, [*range(1, len(window) + 1), 0])
    starts = {
        axis: b.reshape(b.slice_axis(indices, 1, column, 1), [*[1] * rank, count])
        for column, axis in enumerate(axes)
    }
    combiner = combiner_in(block)
    how = Combination(
        lambda values: _apply(b, block, values[::-1]),
        [combiner.name if combiner and combiner.read(b, target) is target else None],
        last_wins=bool(op.properties["unique_indices"].value.data)
        or tuple(yielded(block)) == block.args[:1],
    )
    arranged = b.reshape(windows, [*[1] * (rank - len(window)), *window, count])
    return Scatter(b, [target], [arranged], starts).results(how)


RULES: dict[str, Rule] = {"tm_tensor.scatter": _scatter}
