"""The primitives that know about threads and memory."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from fusec.dtypes import I1, I32, I64, Array
from fusec.integers import round_up
from fusec.primitives.sim import matrix, values
from fusec.primitives.sim.accesses import Access, Threads, pointer
from fusec.primitives.sim.matrix import WARP
from fusec.primitives.sim.memory import THREAD_BITS, Allocation, History, Pointer, SimBuffer
from fusec.primitives.sim.traffic import Counts
from fusec.primitives.sim.values import Boolean, Fault, Integer, describe, element, integer

WIDEST_ACCESS = 16
"""Bytes in `ld.v4.b32`."""
MAX_SHARED = 48 * 1024
"""Bytes of static shared memory that a block may have, on every architecture."""

READS = ("load", "load_aligned", "gather", "gather_aligned", "copy_async")
"""The primitives that do nothing with their first pointer but read through it."""


class _Copy(NamedTuple):
    """Asynchronous copies that have not landed, with an entry for each element."""

    target: Access
    bits: Array
    groups: Array
    """How many groups its thread had committed before."""


class Wave(Threads):
    """Some whole blocks of a launch, whose threads run each primitive together."""

    PRIMITIVES = (
        *READS,
        *("store", "store_aligned", "scatter", "scatter_aligned", "advance"),
        *("shared", "dynamic_shared", "commit_copies", "wait_copies"),
        *("load_matrices", "load_matrices_transposed", "mma"),
        *("thread_id", "block_id", "barrier", "barrier_among", "shuffle_xor", "idiv", "imod"),
    )

    def __init__(
        self, blocks: Sequence[int], threads: int, counts: Counts | None = None, shared: int = 0
    ) -> None:
        """`shared` is the bytes of dynamic shared memory that each block has."""
        super().__init__(blocks, threads, counts)
        self._blocks, self._static_bytes, self._dynamic_bytes = len(blocks), 0, shared
        self._dynamic = Allocation.fresh(round_up(shared, WIDEST_ACCESS) * len(blocks))
        self._dynamic_history = History(0, len(self._dynamic.data), 8)
        self._copies: list[_Copy] = []
        self._committed = np.zeros(len(self._places), np.int64)

    def thread_id(self) -> Integer:
        return self._thread_ids

    def block_id(self) -> Integer:
        return self._block_ids

    def idiv(self, i: Integer, n: Integer) -> Integer:
        self.forbid(integer(n) <= 0, "the divisor is not positive")
        return values.idiv(i, n)

    def imod(self, i: Integer, n: Integer) -> Integer:
        self.forbid(integer(n) <= 0, "the divisor is not positive")
        return values.imod(i, n)

    def barrier(self) -> None:
        self._check_together(self._threads, "divergent barrier: the rest of its block waits")
        # The first thread has passed every `barrier_among` too, and the others catch up with it.
        level = self._stamps[self._places - self._thread_ids] + (1 << THREAD_BITS)
        self._stamps = np.where(self.active, level + self._thread_ids, self._stamps)

    def barrier_among(self, size: int) -> None:
        if size <= 0 or size % WARP or size > self._threads:
            raise Fault(f"a barrier among {size} of {self._threads} threads needs whole warps")
        active = np.broadcast_to(self.active, self._places.shape)
        expected = active[self._places - self._thread_ids] & (self._thread_ids < size)
        if (wrong := active != expected).any():
            raise Fault(f"divergent barrier among the first {size} threads", int(wrong.argmax()))
        self._stamps = self._stamps + active * (1 << THREAD_BITS)

    def shuffle_xor(self, v: Array, delta: Integer) -> Array:
        element(v)
        delta = integer(delta)
        self.forbid((delta < 0) | (delta >= WARP), "a shuffle reaches outside its warp")
        self._check_whole_warps("shuffle")
        return v if v.shape[1] == 1 else v.take(self._places ^ delta % WARP, axis=1)

    # Shared memory

    def shared(self, size: int, dtype: str) -> Pointer:
        kind = values.named(dtype)
        row = round_up(size * kind.size, WIDEST_ACCESS)
        self._static_bytes += row
        if self._static_bytes > MAX_SHARED:
            raise Fault(f"{self._static_bytes} bytes of shared memory pass CUDA's {MAX_SHARED}")
        total = row * self._blocks
        buffer = SimBuffer(Allocation.fresh(total), 0, total // kind.size, kind)
        history = History(0, total, kind.size)
        return Pointer("shared memory", buffer, history, True, size, shared_row=row // kind.size)

    def dynamic_shared(self, byte: int, size: int, dtype: str) -> Pointer:
        kind = values.named(dtype)
        if byte % WIDEST_ACCESS:
            raise Fault(f"misaligned shared array, at byte {byte}")
        if byte + size * kind.size > self._dynamic_bytes:
            raise Fault(
                f"out-of-bounds shared array: {size} x {kind} at byte {byte} "
                f"of the {self._dynamic_bytes} that the kernel asks for"
            )
        self._dynamic_history.refine(kind.size)
        buffer = SimBuffer(self._dynamic, byte, (len(self._dynamic.data) - byte) // kind.size, kind)
        row = round_up(self._dynamic_bytes, WIDEST_ACCESS) // kind.size
        return Pointer("shared memory", buffer, self._dynamic_history, True, size, shared_row=row)

    # Loads and stores

    def advance(self, ptr: Pointer, count: Integer) -> Pointer:
        return pointer(ptr).at(ptr.offset + integer(count))

    def load(self, ptr: Pointer, offset: Integer, lanes: int, mask: Boolean = True) -> Array:
        return self._access(ptr, offset, values.lane_numbers(lanes), mask)

    def store(self, ptr: Pointer, offset: Integer, v: Array, mask: Boolean = True) -> None:
        element(v)
        self._access(ptr, offset, values.lane_numbers(len(v)), mask, v)

    def gather(self, ptr: Pointer, offset: Integer, steps: Array, mask: Boolean = True) -> Array:
        element(steps, I32, I64)
        return self._access(ptr, offset, steps, mask)

    def scatter(
        self, ptr: Pointer, offset: Integer, steps: Array, v: Array, mask: Boolean = True
    ) -> None:
        element(steps, I32, I64)
        self._access(ptr, offset, steps, mask, v)

    def load_aligned(
        self, ptr: Pointer, offset: Integer, lanes: int, mask: Boolean = True
    ) -> Array:
        return self.gather_aligned(ptr, offset, _ONE_RUN, lanes, _boolean(mask))

    def store_aligned(self, ptr: Pointer, offset: Integer, v: Array, mask: Boolean = True) -> None:
        self.scatter_aligned(ptr, offset, _ONE_RUN, v, _boolean(mask))

    def gather_aligned(
        self, ptr: Pointer, offset: Integer, steps: Array, lanes: int, mask: Boolean = True
    ) -> Array:
        steps, mask, width = self._runs(ptr, offset, steps, lanes, mask)
        return self._access(ptr, offset, steps, mask, None, width)

    def scatter_aligned(
        self, ptr: Pointer, offset: Integer, steps: Array, v: Array, mask: Boolean = True
    ) -> None:
        element(v)
        steps, mask, width = self._runs(ptr, offset, steps, len(v), mask)
        self._access(ptr, offset, steps, mask, v, width)

    def _runs(
        self, ptr: Pointer, offset: Integer, starts: Array, lanes: int, mask: Boolean
    ) -> tuple[Array, Boolean, int]:
        """Each lane's step and mask in aligned runs, and the lanes that an instruction moves."""
        element(starts, I32, I64)
        size, run = pointer(ptr).buffer.dtype.size, len(values.lane_numbers(lanes)) // len(starts)
        if not run:
            raise Fault(f"{lanes} lanes do not make {len(starts)} runs")
        if by_run := not values.is_boolean(mask):
            element(mask, I1, lanes=len(starts))
        alignment = min(run * size, WIDEST_ACCESS)
        address = ptr.buffer.start + (starts.astype(np.int64) + ptr.offset + integer(offset)) * size
        self.forbid(
            ((address & alignment - 1 != 0) & mask).any(axis=0),
            f"misaligned access to {ptr.name}: the address is not a multiple of {alignment}",
        )
        steps = starts.repeat(run, axis=0) + values.lane_numbers(lanes) % run
        return steps, np.repeat(mask, run, axis=0) if by_run else mask, alignment // size

    # Asynchronous copies

    def copy_async(
        self,
        source: Pointer,
        offset: Integer,
        target: Pointer,
        at: Integer,
        lanes: int,
        mask: Boolean = True,
    ) -> None:
        dtype = pointer(source).buffer.dtype
        if source.shared_count is not None or pointer(target).shared_count is None:
            raise Fault("an asynchronous copy goes from global to shared memory")
        if target.buffer.dtype is not dtype or lanes * dtype.size not in (4, 8, 16):
            raise Fault(f"cannot copy {lanes} x {dtype} to {target.buffer.dtype}")
        bits = self.load_aligned(source, offset, lanes, mask).view(f"u{dtype.size}")
        steps, _, width = self._runs(target, at, _ONE_RUN, lanes, True)
        access, chosen = self._request(target, at, steps, True, True, width)
        self._write(access, None)
        groups = self._committed[access.threads]
        self._copies.append(_Copy(access, bits.ravel()[chosen], groups))

    def commit_copies(self) -> None:
        self._committed = self._committed + self.active

    def wait_copies(self, pending: int) -> None:
        """A copy lands as late as it may. Other threads then still need a barrier to see it."""
        finished = np.where(self.active, self._committed - pending, 0)
        copies, self._copies = self._copies, []
        for target, bits, groups in copies:
            due = groups < finished[target.threads]
            self._write(target.only(due), bits[due], landing=True)
            if not due.all():
                self._copies.append(_Copy(target.only(~due), bits[~due], groups[~due]))

    # Tensor cores

    def load_matrices(self, ptr: Pointer, offset: Integer, steps: Array) -> Array:
        return self._load_matrices(ptr, offset, steps, transposed=False)

    def load_matrices_transposed(self, ptr: Pointer, offset: Integer, steps: Array) -> Array:
        return self._load_matrices(ptr, offset, steps, transposed=True)

    def _load_matrices(
        self, ptr: Pointer, offset: Integer, steps: Array, *, transposed: bool
    ) -> Array:
        element(steps, I32, I64)
        dtype = pointer(ptr).buffer.dtype
        if ptr.shared_count is None:
            raise Fault(f"matrices are loaded from shared memory, which {ptr.name} is not")
        if dtype.size not in ((2,) if transposed else (2, 4)):
            raise Fault(f"cannot load matrices of {dtype}")
        rows = self.gather_aligned(ptr, offset, steps, len(steps) * WIDEST_ACCESS // dtype.size)
        return self._in_warps(
            "load of matrices", partial(matrix.distribute, transposed=transposed), rows
        )

    def mma(self, a: Array, b: Array, c: Array) -> Array:
        return self._in_warps("mma", matrix.multiply, a, b, c)

    def _in_warps(self, name: str, function: Callable[..., Array], *vectors: Array) -> Array:
        """Applies a function of whole warps' vectors."""
        self._check_whole_warps(name)
        for vector in vectors:
            element(vector)
        return function(*(np.broadcast_to(v, (len(v), len(self._places))) for v in vectors))


_ONE_RUN = np.zeros((1, 1), np.int64)


def _boolean(mask: Boolean) -> Boolean:
    if not values.is_boolean(mask):
        raise Fault(f"expected a boolean mask, got {describe(mask)}")
    return mask
