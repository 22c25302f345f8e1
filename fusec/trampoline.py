"""Recursion that does not use Python's stack."""

from collections.abc import Generator
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
Recursive: TypeAlias = Generator[Any, T, T]
"""A function that recurses by `result = yield itself(...)`."""


def run(call: Recursive[T]) -> T:
    stack = [call]
    result: Any = None
    while True:
        try:
            stack.append(stack[-1].send(result))
            result = None
        except StopIteration as stop:
            stack.pop()
            result = stop.value
            if not stack:
                return result  # type: ignore[no-any-return]
