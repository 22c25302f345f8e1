"""Counts what warps ask of global and shared memory."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from fusec.dtypes import Array

SECTOR = 32
"""Bytes in the least that a GPU's memory system moves."""
BANKS, WORD = 32, 4
"""Shared memory has that many banks, each of which serves that many bytes at a time."""


@dataclass
class Traffic:
    """The loads or the stores that one launch makes through one parameter."""

    requests: int = 0
    """Memory instructions that a warp ran."""
    bytes: int = 0
    """Summed over the requests. Bytes that several threads of a request share count once."""
    sectors: int = 0
    least_sectors: int = 0
    """The sectors that the same requests would touch if each one's bytes lay together."""

    def count(self, requests: Array, addresses: Array, size: int) -> None:
        """Adds accesses of `size` bytes, each a part of the request with its number."""
        order = np.lexsort((addresses, requests))
        requests, addresses = requests[order], addresses[order]
        opens = np.diff(requests, prepend=-1) != 0
        distinct = opens | (np.diff(addresses, prepend=-1) != 0)
        asked = np.add.reduceat(distinct, np.flatnonzero(opens), dtype=np.int64) * size
        self.requests += len(asked)
        self.bytes += int(asked.sum())
        self.sectors += int((opens | (np.diff(addresses // SECTOR, prepend=-1) != 0)).sum())
        self.least_sectors += int((-(-asked // SECTOR)).sum())


def bank_conflicts(phases: Array, addresses: Array) -> int:
    """The passes beyond the first that shared memory needs, over phases with these numbers.

    A bank serves one word in a pass, to however many threads ask for it.
    """
    asked = np.sort(phases << 32 | addresses // WORD)  # `np.unique` hashes, which is far slower.
    words = asked[np.diff(asked, prepend=-1) != 0]
    banks, depths = np.unique((words >> 32) * BANKS + words % BANKS, return_counts=True)
    opens = np.flatnonzero(np.diff(banks // BANKS, prepend=-1))
    return int((np.maximum.reduceat(depths, opens) - 1).sum())


@dataclass(frozen=True)
class Counts:
    """What one launch asks of memory, by pointer and by `"load"` or `"store"`."""

    traffic: defaultdict[tuple[str, str], Traffic] = field(
        default_factory=lambda: defaultdict(Traffic)
    )
    conflicts: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Bank conflicts in shared memory."""
