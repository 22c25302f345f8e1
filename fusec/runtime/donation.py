"""Which donated arguments can be written where they lie. The others are copied."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import inf

import numpy as np
from numpy.lib.array_utils import byte_bounds

from fusec.dtypes import Array
from fusec.errors import Error
from fusec.runtime.dlpack import view_of

Span = tuple[int, int]
"""The address of an array's first byte, and of the one after its last."""


def overlapping(spans: Mapping[int, Span]) -> set[int]:
    """The keys of the spans that share a byte with another."""
    found, reach, furthest = set[int](), -inf, -1
    for key, (start, end) in sorted(spans.items(), key=lambda item: item[1]):
        if start < end and start < reach:
            found |= {key, furthest}
        if start < end and end > reach:
            reach, furthest = end, key
    return found


def spare_on_host(arguments: Sequence[object], positions: Sequence[int]) -> list[object]:
    """The arguments at `positions`, or copies of those that are read-only or overlap another.

    It looks at them as they were passed, as a view that is converted later still shares memory.
    """
    arrays: dict[int, Array] = {}
    for position, value in enumerate(arguments):
        if not isinstance(value, (int, float, list, tuple)):
            # What is wrong with an argument is reported when it is checked.
            with suppress(Error, TypeError, ValueError, RuntimeError):
                arrays[position] = value if isinstance(value, np.ndarray) else view_of(value)
    shared = overlapping({position: byte_bounds(array) for position, array in arrays.items()})
    return [
        arrays[position].copy()
        if position in arrays and (position in shared or not arrays[position].flags.writeable)
        else arguments[position]
        for position in positions
    ]
