"""The kernel that lays out a strided device array in C's order."""

from functools import cache
from types import FunctionType
from typing import Any, cast

from fusec.dtypes import DType
from fusec.runtime.backend import Kernel

THREADS = 256

p: Any = None
"""`Kernel.bound_to` supplies the primitives."""


def compact(source: Any, target: Any, layout: Any, rank: int, count: int) -> None:
    """`layout` has a size and a stride for each axis, the innermost first."""
    i = p.block_id() * 256 + p.thread_id()
    if i < count:
        rest, offset = i, 0
        for axis in range(rank):
            size = p.index(p.load(layout, 2 * axis, 1))
            offset += p.imod(rest, size) * p.index(p.load(layout, 2 * axis + 1, 1))
            rest = p.idiv(rest, size)
        p.store(target, i, p.load(source, offset, 1))


@cache
def compacting(dtype: DType) -> Kernel:
    parameters = (f"{dtype}*", f"{dtype}*", "i64*", "index", "index")
    return Kernel(cast(FunctionType, compact), parameters, THREADS)
