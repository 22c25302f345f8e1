"""Where the elements of a partial write land, and whether its kernel can run in place."""

from collections.abc import Sequence
from typing import NamedTuple

from xdsl.ir import SSAValue

from fusec.analysis.expr import ZERO, Expr
from fusec.analysis.positions import Coordinates, delinearize
from fusec.dialects import tile
from fusec.dialects.types import dtype_of, is_tensor, shape_of
from fusec.dtypes import I32, I64, UI64
from fusec.templates.formula import Guards, Load, Node, Placed, cast, derived, number
from fusec.templates.indices import fits_32_bits
from fusec.templates.tracer import Tracer, known_index, node_for

_FAR = 1 << 62
"""An index that is out of every range, with room to add to it."""


class Landing(NamedTuple):
    """The element of the destination that one element of the part goes to."""

    at: Coordinates
    conditions: Guards = ()
    """It is dropped unless these hold."""


def trace_write(
    tracer: Tracer, op: tile.WriteOp, at: Coordinates, guards: Guards
) -> tuple[Node, Landing]:
    """What the op writes for the element `at` of its part, and where."""
    if isinstance(op, tile.UpdateSliceOp):
        landing, values = _in_slice(tracer, op, at), [tracer.trace(op.update, at, guards)]
    else:
        assert isinstance(op, tile.ScatterOp)
        landing = _in_window(tracer, op, at, guards)
        values = [tracer.trace(update, at, guards) for update in op.updates]
        if not op.may_repeat:
            old = tracer.trace(op.destination, landing.at, guards + landing.conditions)
            values = op.function.run([old, *values], node_for)
    where = [tracer.position(e, I64) for e in (*landing.at, *landing.conditions)]
    operands = tuple(dict.fromkeys(data for position in where for data in position.operands))
    if not operands and not (isinstance(op, tile.ScatterOp) and op.may_repeat):
        return values[0], landing
    variables, stages = tracer.needs(landing.at, [*values, *operands])
    return Placed(dtype_of(op.result), (*values, *operands), variables, stages), landing


def _in_slice(tracer: Tracer, op: tile.UpdateSliceOp, at: Coordinates) -> Landing:
    sizes, landing = tracer.sizes, []
    shapes = sizes.shape(op.update), sizes.shape(op.result)
    rows = zip(at, op.get_offsets(), op.get_strides(), *shapes, strict=True)
    for x, offset, stride, size, extent in rows:
        if isinstance(offset, SSAValue) and is_tensor(offset):
            first = tracer.clamped(tracer.trace(offset, ()), extent - (size - 1) * stride)
        else:
            first = sizes.index(offset)
        landing.append(first + x * stride)
    return Landing(tuple(landing))


def _in_window(tracer: Tracer, op: tile.ScatterOp, at: Coordinates, guards: Guards) -> Landing:
    def windowed(each: Coordinates) -> list[Expr]:
        return [x for axis, x in enumerate(each) if axis != op.counting_axis]

    landing, window = windowed(at), windowed(tracer.sizes.shape(op.part))
    extents, conditions = tracer.sizes.shape(op.result), list[Expr]()
    for axis, index in zip(op.axes.get_values(), op.indices, strict=True):
        own = tuple(ZERO if size == 1 else x for x, size in zip(at, shape_of(index), strict=True))
        node, extent = tracer.trace(index, own, guards), extents[axis]
        landing[axis] += _start(tracer, node, window[axis], extent)
        conditions += [landing[axis], extent - 1 - landing[axis]]
    return Landing(tuple(landing), tuple(c for c in conditions if not c.is_nonnegative))


def _start(tracer: Tracer, index: Node, window: Expr, extent: Expr) -> Expr:
    """An index, clamped to where its window lies just outside the axis at either end."""
    if (known := known_index(index, extent)) is not None:
        return known
    reach = window + extent + 1
    if index.dtype is UI64:
        index = derived("min", index, number(_FAR, UI64))
    wide = I32 if index.dtype.highest <= I32.highest and fits_32_bits(reach) else I64
    bounded = derived("min", cast(index, wide), tracer.position(extent, wide))
    return tracer.clamped(derived("add", bounded, tracer.position(window, wide)), reach) - window


def misses(tracer: Tracer, load: Load, op: tile.WriteOp, landing: Landing) -> bool:
    """Whether a load of the destination reads only what the op leaves alone."""
    for read, written in _coordinates(tracer, load, op, landing):
        for high, low in ((read.lower, written.upper), (written.lower, read.upper)):
            if high is not None and low is not None and (high - low - 1).is_nonnegative:
                return True
    return False


def is_aligned(tracer: Tracer, load: Load, op: tile.WriteOp, landing: Landing) -> bool:
    """Whether what a load of the destination reads is written, if at all, at the same point.

    `a[i, :] = a[j, :] + 1` is aligned whatever `i` and `j` are.
    """
    return all(
        read == written or not tracer.position(written, I64).variables
        for read, written in _coordinates(tracer, load, op, landing)
    )


def _coordinates(
    tracer: Tracer, load: Load, op: tile.WriteOp, landing: Landing
) -> Sequence[tuple[Expr, Expr]]:
    read = tracer.position_of(load, op.destination)
    if read is None:
        read = delinearize(load.offset, tracer.sizes.shape(op.destination))
    return list(zip(read, landing.at, strict=False))
