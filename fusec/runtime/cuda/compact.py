"""The kernel that copies an array of any strides into C's order.

It is written in PTX, which the driver assembles, so that it needs no toolchain. Copies inside a
graph use it too, as the driver limits how the addresses of its own copy nodes may change.
"""

from collections.abc import Sequence
from functools import cache
from math import prod
from typing import NamedTuple

from fusec.integers import ceildiv
from fusec.runtime.cuda.driver import Gpu, GpuFunction

THREADS = 256
WIDEST = 16
_MOVES = {
    1: ("u8", "%half"),
    2: ("u16", "%half"),
    4: ("u32", "%word"),
    8: ("u64", "%low"),
    16: ("v2.u64", "{%low, %high}"),
}


def ptx(width: int, rank: int) -> str:
    """Each thread moves `width` bytes.

    The parameters are the source, the target, the count, the outermost axis's stride in bytes,
    and then a size and a stride for each other axis, the innermost first.
    """
    names = ["source", "target", "count", "stride"]
    names += [f"{name}{axis}" for axis in range(1, rank) for name in ("size", "stride")]
    kind, value = _MOVES[width]
    inner_axes = "".join(
        f"""
    ld.param.u64 %size, [size{axis}];
    ld.param.u64 %stride, [stride{axis}];
    rem.u64 %position, %rest, %size;
    div.u64 %rest, %rest, %size;
    mad.lo.s64 %source, %position, %stride, %source;"""
        for axis in range(1, rank)
    )
    return f"""\
.version 7.0
.target sm_80
.address_size 64

.visible .entry fusec_copy({", ".join(f".param .u64 {name}" for name in names)})
{{
    .reg .pred %past;
    .reg .b16 %half;
    .reg .b32 %block, %thread, %word;
    .reg .b64 %source, %target, %count, %size, %stride, %i, %rest, %position, %low, %high;

    mov.u32 %block, %ctaid.x;
    mov.u32 %thread, %tid.x;
    cvt.u64.u32 %i, %thread;
    mad.wide.u32 %i, %block, {THREADS}, %i;
    ld.param.u64 %count, [count];
    setp.ge.u64 %past, %i, %count;
    @%past ret;
    ld.param.u64 %source, [source];
    mov.u64 %rest, %i;{inner_axes}
    ld.param.u64 %stride, [stride];
    mad.lo.s64 %source, %rest, %stride, %source;
    ld.param.u64 %target, [target];
    mad.lo.s64 %target, %i, {width}, %target;
    ld.{kind} {value}, [%source];
    st.{kind} [%target], {value};
    ret;
}}
"""


@cache
def _function(gpu: Gpu, width: int, rank: int) -> GpuFunction:
    return GpuFunction(gpu, b"fusec_copy", ptx(width, rank).encode() + b"\0", THREADS)


class Move(NamedTuple):
    """One launch. Its parameters are a source and a target, `start` bytes on, and then `words`."""

    function: GpuFunction
    grid: int
    start: int
    words: tuple[int, ...]


def strided(
    gpu: Gpu, width: int, shape: Sequence[int], strides: Sequence[int], start: int = 0
) -> Move:
    """`strides` count elements of `width` bytes. Axes that run on from each other become one."""
    axes: list[tuple[int, int]] = []
    for size, stride in zip(shape, strides, strict=True):
        if size == 1:
            continue
        if axes and axes[-1][1] == size * stride * width:
            size *= axes.pop()[0]
        axes.append((size, stride * width))
    (_, outermost), *inner = axes or [(1, width)]
    count = prod(shape)
    words = (count, outermost, *(word for axis in reversed(inner) for word in axis))
    return Move(_function(gpu, width, 1 + len(inner)), ceildiv(count, THREADS), start, words)


def dense(gpu: Gpu, size: int, offsets: int) -> list[Move]:
    """A copy of `size` bytes. `offsets` is the bitwise or of the two ends' offsets."""
    aligned = offsets | WIDEST
    width = aligned & -aligned
    count, tail = divmod(size, width)
    parts = [(width, count, 0), (1, tail, size - tail)]
    return [strided(gpu, width, [count], [1], start) for width, count, start in parts if count]
