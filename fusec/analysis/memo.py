"""Remembers the answers of pure functions for the length of a compilation.

They are about one program's sizes, so the next program would seldom ask for them.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

_P = ParamSpec("_P")
_T = TypeVar("_T")

_ENTRIES = 1 << 15
"""For each function. It is the only bound where passes are run without `fusec.compile`."""

_clearers: list[Callable[[], None]] = []


def remembered(function: Callable[_P, _T]) -> Callable[_P, _T]:
    cached = lru_cache(_ENTRIES)(function)
    _clearers.append(cached.cache_clear)
    return cast(Callable[_P, _T], cached)


def forget() -> None:
    """Safe while another thread compiles, which then only works some answers out again."""
    for clear in _clearers:
        clear()
