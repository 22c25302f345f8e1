"""How the threads of a GPU block combine their shares of a row."""

from dataclasses import dataclass
from math import gcd

from xdsl.ir import SSAValue

from fusec.dialects.types import dtype_of
from fusec.templates.code import lanes_of
from fusec.templates.point import Frame


@dataclass(frozen=True)
class Threads:
    """`count` threads, `stride` apart, that share a row. More than a warp's are the whole block."""

    frame: Frame
    count: int
    stride: int = 1
    repeated: bool = False
    """Whether this is in a loop, whose next trip must not overwrite what is still being read."""

    def combine(self, combiner: str, value: SSAValue) -> SSAValue:
        """Every thread gets the same bits: a butterfly in each warp, then one over the warps."""
        code, thread, stride = self.frame.code, self.frame.thread, self.stride
        value = self._butterfly(combiner, value, min(self.count, 32 // stride))
        warps, lanes = self.count * stride // 32, lanes_of(value)
        if warps <= 1:
            return value
        slots = code.shared(warps * stride * lanes, dtype_of(value))
        # A butterfly combines a power of two of warps. A thread loads a value of each such set.
        each = gcd(32 // stride, warps)
        suffix = "_aligned" if lanes > 1 else ""
        with code.when([stride - 1 - thread % 32]):
            code.do(
                "store" + suffix, slots, (thread // 32 * stride + thread % stride) * lanes, value
            )
        code.do("barrier")
        parts = [
            code.get("load" + suffix, value.type, slots, (warp * stride + thread % stride) * lanes)
            for first in range(0, warps, each)
            for warp in [thread // stride % each + first]
        ]
        if self.repeated:
            code.do("barrier")
        for part in parts[1:]:
            parts[0] = code.apply(combiner, parts[0], part)
        return self._butterfly(combiner, parts[0], each)

    def _butterfly(self, combiner: str, value: SSAValue, count: int) -> SSAValue:
        code = self.frame.code
        while (count := count // 2) > 0:
            other = code.get("shuffle_xor", value.type, value, literal=count * self.stride)
            value = code.apply(combiner, value, other)
        return value
