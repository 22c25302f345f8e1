"""Keeps Python's cycle collector from scanning the IR over and over while it is being built."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_THRESHOLD = 1_000_000
"""Allocations between collections. Python's is 700. With this many, most IR dies young, and so
seldom sets off a scan of the whole heap, which is large under PyTorch."""


@contextmanager
def rarely_collecting() -> Iterator[None]:
    """Where blocks overlap, in several threads too, the first to start restores the setting."""
    usual = gc.get_threshold()[0]
    is_first = 0 < usual < _THRESHOLD
    try:
        if is_first:
            gc.set_threshold(_THRESHOLD)
        yield
    finally:
        if is_first:
            gc.set_threshold(usual)
