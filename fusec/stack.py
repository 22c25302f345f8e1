"""Keeps CPython from mapping and unmapping memory at every call of a function.

CPython keeps frames in chunks of 16 KiB, and unmaps a chunk as soon as it is empty. A loop that
happens to run at the end of a chunk pays two system calls and a page fault for each call that it
makes, which is a hundred times the call's own cost. A compiler has hot loops at every depth.
"""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

_P = ParamSpec("_P")
_T = TypeVar("_T")

_WORDS = 1 << 15
"""A chunk's size is a power of two, so a frame just over this leaves as many words for others."""


def with_stack_room(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """Runs the function at the start of a chunk that has room for over a thousand frames."""

    @wraps(function)
    def in_large_frame(*arguments: _P.args, **keywords: _P.kwargs) -> _T:
        return function(*arguments, **keywords)

    in_large_frame.__code__ = in_large_frame.__code__.replace(co_stacksize=_WORDS)  # type: ignore[attr-defined]
    return in_large_frame
