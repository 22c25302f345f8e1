"""Scratch memory that one program keeps between its calls."""

from bisect import bisect_left
from typing import Any, NamedTuple


class Block(NamedTuple):
    size: int
    storage: Any


class Pool:
    """The blocks that no call is using.

    A block that is lent out is not recorded anywhere, so one that a failed call never gives back
    is freed like any other object. No step needs a lock: a block belongs to whichever thread
    removes it from the dictionary.
    """

    def __init__(self) -> None:
        self._idle: dict[tuple[int, int], Block] = {}

    def take(self, size: int) -> Block | None:
        """The smallest idle block that holds `size` bytes.

        If none does, the largest is dropped for the caller to replace, so that the pool never
        holds more blocks than have been in use at once.
        """
        while keys := sorted(self._idle.copy()):
            best = keys[min(bisect_left(keys, (size, 0)), len(keys) - 1)]
            if block := self._idle.pop(best, None):
                return block if block.size >= size else None
        return None

    def give_back(self, block: Block) -> None:
        self._idle[block.size, id(block)] = block
