"""Donated arrays on the GPU: which can be written where they lie, and results that lie in them."""

from collections.abc import Sequence
from typing import Any

from fusec.runtime.cuda.arrays import ArrayLayout, DeviceArray
from fusec.runtime.cuda.foreign import Copied, Reading, dense_copy
from fusec.runtime.cuda.memory import Allocation, Lodging
from fusec.runtime.cuda.queue import Queue
from fusec.runtime.dlpack import Loan
from fusec.runtime.donation import Span, overlapping

Prepared = tuple[int, ArrayLayout | int, object]
"""An argument as kernels need it: its address, its layout or value, and what keeps it there."""


def take_donated(
    queue: Queue,
    positions: Sequence[int],
    arguments: Sequence[object],
    readings: Sequence[Reading],
    prepared: Sequence[Prepared],
) -> list[Prepared]:
    """Gives each donated argument memory that it alone has, with an `Allocation` as its owner."""
    spans = {
        position: span
        for position, pair in enumerate(zip(readings, prepared, strict=True))
        if (span := _span(*pair))
    }
    shared, taken = overlapping(spans), list(prepared)
    for position in positions:
        value, (address, layout, owner) = arguments[position], prepared[position]
        if not isinstance(layout, ArrayLayout) or isinstance(owner, Allocation):
            continue
        if isinstance(owner, Copied):
            allocation = owner.allocation
        elif position in shared or _is_read_only(value, owner):
            allocation = dense_copy(queue, address, layout)
            address = allocation.address
        else:
            allocation = _lodging(queue, address, layout, value if owner is None else owner)
        taken[position] = address, layout, allocation
    return taken


def _span(reading: Reading, prepared: Prepared) -> Span | None:
    """The memory of an argument as it was passed, if that is on the GPU."""
    (address, layout, source), owner = reading, prepared[2]
    if source is None:
        return None
    loan = owner.original if isinstance(owner, Copied) else owner
    if isinstance(loan, Loan):
        address, layout = loan.address, ArrayLayout(loan.shape, loan.dtype, loan.strides)
    if not isinstance(layout, ArrayLayout) or not layout.size:
        return None
    shape, dtype, strides = layout
    if strides is None:
        return address, address + layout.size
    ends = [(n - 1) * stride * dtype.size for n, stride in zip(shape, strides, strict=True)]
    below, above = sum(min(end, 0) for end in ends), sum(max(end, 0) for end in ends)
    return address + below, address + above + dtype.size


def _is_read_only(value: Any, owner: object) -> bool:
    if isinstance(owner, Loan):
        return owner.is_read_only
    if isinstance(value, DeviceArray) or hasattr(value, "data_ptr"):
        return False
    return bool(value.__cuda_array_interface__["data"][1])


def _lodging(queue: Queue, address: int, layout: ArrayLayout, owner: object) -> Allocation:
    if isinstance(owner, DeviceArray):
        owner = owner.allocation
        # However many calls pass an array on, it has one owner.
        owner = owner.owner if isinstance(owner, Lodging) else owner
    home = queue.stream.identity
    if isinstance(owner, Allocation) and (owner.cache, owner.home) == (queue.cache, home):
        return owner
    return Lodging(queue.cache, address, layout.size, home, owner)
