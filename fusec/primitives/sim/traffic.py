"""Counts what warps ask of global memory."""

from dataclasses import dataclass

import numpy as np

from fusec.dtypes import Array

SECTOR = 32
"""Bytes in the least that a GPU's memory system moves."""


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
