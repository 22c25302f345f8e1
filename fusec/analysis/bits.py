"""Sets of small numbers, held as the bits of an integer."""

from collections.abc import Iterable, Iterator


def mask_of(numbers: Iterable[int]) -> int:
    """The numbers must be distinct."""
    return sum(1 << number for number in numbers)


def numbers_in(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
