"""Sliding windows, as a view of the padded source."""

from collections.abc import Mapping
from dataclasses import dataclass

from xdsl.ir import SSAValue
from xdsl.ir.affine import AffineExpr, AffineMap

from fusec.dialects import tile
from fusec.dialects.tile import Size
from fusec.dialects.types import dtype_of, shape_of
from fusec.passes.importing.builder import Builder
from fusec.passes.importing.slices import pad
from fusec.scalar_ops import identity


@dataclass(frozen=True)
class Window:
    """How a window slides along one axis."""

    size: Size
    stride: int = 1
    dilation: int = 1
    """The step between the window's elements."""
    low: Size = 0
    high: Size = 0
    spread: int = 1
    """The step between the source's elements, as in a transposed convolution."""
    count: Size | None = None
    """How many windows there are; by default, all that fit."""


def sliding_windows(
    b: Builder, x: SSAValue, windows: Mapping[int, Window], fill: SSAValue
) -> SSAValue:
    """Each axis in `windows` counts windows, and a new last axis runs inside the window."""
    host, rank = b.host, len(shape_of(x))
    every = [windows.get(axis, Window(1)) for axis in range(rank)]
    low, high = [w.low for w in every], [w.high for w in every]
    x = pad(b, x, fill, low, high, [w.spread - 1 for w in every])
    sizes = b.sizes(x)
    reads = [AffineExpr.dimension(axis) for axis in range(rank)]
    for axis, w in windows.items():
        span = host.add(host.mul(host.sub(w.size, 1), w.dilation), 1)
        fit = host.floordiv(host.add(sizes[axis], host.sub(w.stride, span)), w.stride)
        sizes[axis] = w.count if w.count is not None else host.max(fit, 0)
        reads[axis] = reads[axis] * w.stride + AffineExpr.dimension(len(sizes)) * w.dilation
        sizes.append(w.size)
    return b.emit(tile.ReindexOp(x, AffineMap(len(sizes), 0, tuple(reads)), sizes))


def reduce_windows(
    b: Builder,
    combiner: str,
    x: SSAValue,
    windows: Mapping[int, Window],
    fill: SSAValue | None = None,
) -> SSAValue:
    """Pooling. The padding is `fill`, or else the combiner's identity."""
    dtype, rank = dtype_of(x), len(shape_of(x))
    fill = fill or b.constant(identity(combiner, dtype), dtype)
    inside = range(rank, rank + len(windows))
    return b.reduce(combiner, sliding_windows(b, x, windows, fill), inside)
