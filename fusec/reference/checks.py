"""What an op requires of the sizes that it meets at run time."""

from collections.abc import Iterable


class Fault(Exception):
    """An op cannot run on these operands. The interpreter adds its name and position."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise Fault(message)


def require_equal(shapes: Iterable[tuple[int, ...]]) -> None:
    first, *others = shapes
    for shape in others:
        require(shape == first, f"the operands' sizes differ: {list(first)} and {list(shape)}")
