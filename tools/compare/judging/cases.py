"""What both generators share: random draws, and a comparison that rounding cannot upset.

A float that one op hands to another is a whole number, an infinity or a NaN. Arithmetic takes only
*tame* ones, from -2 to 2, and few enough that every order of evaluation is exact even in bf16. The
sign of such a zero is never looked at. Any other float meets just one op, whose result is compared
to the bit, or within a tolerance if the op is an elementary function.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

import ml_dtypes
import numpy as np

MOST_TERMS = 60
"""Products of tame floats in a sum. bf16 holds every whole number up to 256."""
MOST_FACTORS = 12
"""Tame floats in a product. f16 ends below 2^16."""


class Match(Enum):
    VALUE = "equal, with either sign of zero"
    BITS = "equal, with the same sign of zero"
    CLOSE = "close"


@dataclass
class Case:
    seed: int
    text: str = ""
    inputs: Sequence = ()
    matches: Sequence = ()
    wanted: Sequence = ()
    excuse: str = ""
    """Why the judge gave no results."""


def is_float(dtype):
    return np.dtype(dtype).kind not in "iub"


class Draws(random.Random):
    has_specials = True
    """Whether whole floats include NaN and the infinities."""

    def chance(self, probability):
        return self.random() < probability

    def shape(self, rank=None):
        rank = self.choice([0, 1, 1, 2, 2, 2, 3, 3, 4]) if rank is None else rank
        return tuple(self.randint(1, 5 if rank < 4 else 3) for _ in range(rank))

    def shuffled(self, items):
        return self.sample(items := list(items), len(items))

    def subset(self, items, least=0):
        return sorted(self.sample(items := list(items), self.randint(least, len(items))))

    def among(self, values, shape, dtype):
        values = self.choices(values, k=int(np.prod(shape)))
        return np.array(values, "f8" if is_float(dtype) else dtype).astype(dtype).reshape(shape)

    def whole(self, shape, dtype, tame):
        """Whole numbers, with many ties, and at times the type's special values."""
        if dtype == np.bool_:
            return self.among([False, True], shape, dtype)
        values = list(range(-2, 3) if tame else range(-9, 10))
        if is_float(dtype):
            special = [np.nan, np.inf, -np.inf] * self.has_specials + [-0.0]
        else:
            low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
            values = [n for n in values if n >= low]
            special = [low, low + 1, high, high - 1, high // 2 + 1, self.randint(low, high)]
        return self.among(values + special * self.chance(0.35), shape, dtype)

    def reals(self, shape, dtype):
        """Fractions and halves too. Some judges flush denormals, so none is near."""
        values = [self.uniform(-n, n) for n in (1, 1, 1, 4, 9) for _ in range(3)]
        values += [0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 1.5, 2.0, 2.5, -3.0, np.nan, np.inf, -np.inf]
        return self.among(values, shape, dtype)


def difference(got, want, match):
    """What is wrong with a result, if anything is."""
    got = np.asarray(got)
    if (got.shape, got.dtype) != (want.shape, want.dtype):
        return f"{got.dtype}{list(got.shape)} should be {want.dtype}{list(want.shape)}"
    same = got == want
    if is_float(want.dtype):
        x, y = (a.astype("c16" if a.dtype.kind == "c" else "f8") for a in (got, want))
        if match is Match.BITS:
            same &= np.signbit(x) == np.signbit(y)
        if match is Match.CLOSE:
            tolerance = max(4 * float(ml_dtypes.finfo(want.dtype).eps), 1e-4)
            same = np.isclose(x, y, tolerance, tolerance)
        same |= np.isnan(x) & np.isnan(y)
    if np.all(same):
        return None
    at = tuple(np.argwhere(~same)[0].tolist())
    return f"{got[at]} at {list(at)} should be {want[at]}"
