"""f32 sine, cosine and tangent that stay in registers.

libdevice's keep an array in local memory to reduce large arguments, and every kernel that calls
them pays for that stack frame.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import TYPE_CHECKING, cast

import numpy as np

from fusec.dtypes import F32, I64, UI32, UI64
from fusec.primitives.cpu.coefficients import COS, SIN
from fusec.primitives.llvm.values import Vec, pack

if TYPE_CHECKING:
    from fusec.primitives.cuda.target import Nvvm

_TWO_OVER_PI = 0xA2F9836E_4E441529_FC2757D1_F534DDC0_DB629599_3C439041_FE5163AB
_PRECISION = 224
"""`_TWO_OVER_PI` is that number times 2 to this power."""
_NEAR = 2.0**15
"""Below this, three f32 terms of pi / 2 reduce an argument well enough."""
_ROUNDER = 1.5 * 2**23
"""Adding it rounds an f32 to an integer, which is then the low bits of the sum."""


def _terms(exact: Fraction) -> list[float]:
    """Three f32 values whose sum is closest to `exact`."""
    terms: list[float] = []
    for _ in range(3):
        terms.append(float(np.float32(float(exact - sum(map(Fraction, terms))))))
    return terms


_HALF_PI = _terms(Fraction(2**_PRECISION, _TWO_OVER_PI))


def _reduce_near(x: Vec) -> Vec:
    """For `x >= 0`, the nearest number of quarter turns and the bits of what is left over."""
    total = x.fma(2 / math.pi, _ROUNDER)
    turns = total - _ROUNDER
    for term in _HALF_PI:
        x = turns.fma(-term, x)
    return pack([total.bits, x.bits])


def _reduce_far(x: Vec) -> Vec:
    """Payne and Hanek's reduction: of 2 / pi, only a window of 96 bits matters to `x`."""
    target = cast("Nvvm", x.target)
    table = target.table("two_over_pi", [_TWO_OVER_PI >> 32 * i & 2**32 - 1 for i in range(8)])
    # x is mantissa * 2^(exponent - 150), and the product is to have 94 bits after the point.
    mantissa = (x.bits & 2**23 - 1 | 2**23).resize(UI64)
    start = _PRECISION + 150 - 94 - (x.bits >> 23)
    words = [target.load(table + ((start >> 5) + i), 1, None).resize(UI64) for i in range(4)]
    low, middle, high = (
        mantissa * ((above << 32 | below) >> (start & 31).resize(UI64) & 2**32 - 1)
        for below, above in pairwise(words)
    )
    turns = (low >> 32) + middle + (high << 32)  # With 62 bits after the point.
    fraction = (turns << 2).bitcast(I64) >> 2
    head = fraction.convert("sitofp", F32)
    tail = (fraction - head.convert("fptosi", I64)).convert("sitofp", F32)
    rest = head.fma(_HALF_PI[0], head.fma(_HALF_PI[1], tail * _HALF_PI[0])) * 2.0**-62
    rest = (x < math.inf).select(rest, math.nan)
    return pack([(turns + 2**61 >> 62).resize(UI32), rest.bits])


def _sine_and_cosine(x: Vec) -> tuple[Vec, Vec]:
    size = abs(x)
    reduced = x.target.either(size >= _NEAR, lambda: _reduce_far(size), _reduce_near(size))
    quadrant, r = reduced.lane(0), reduced.lane(1).bitcast(F32)
    square = r * r

    def polynomial(*coefficients: float) -> Vec:
        highest, *others = reversed(coefficients)
        return reduce(lambda total, term: total.fma(square, term), others, r.like(highest))

    sine, cosine = (r * square).fma(polynomial(*SIN), r), polynomial(1, *COS)

    def turned(quarters: Vec) -> Vec:
        return (quarters & 1).eq(0).select(sine, cosine).bits ^ (quarters & 2) << 30

    return (turned(quadrant) ^ x.sign_bit).bitcast(F32), turned(quadrant + 1).bitcast(F32)


FUNCTIONS: dict[str, Callable[[Vec], Vec]] = {
    "sin": lambda x: _sine_and_cosine(x)[0],
    "cos": lambda x: _sine_and_cosine(x)[1],
    "tan": lambda x: Vec.__truediv__(*_sine_and_cosine(x)),
}
