"""Which inputs of a kernel nothing writes while it runs, so that a GPU may cache them freely."""

from collections.abc import Sequence
from math import prod

from xdsl.ir import SSAValue

from fusec.dialects import device
from fusec.dialects.tile.base import ints
from fusec.dialects.types import constant_of, dtype_of, shape_of

_STORAGE = (device.AllocOp, device.ToDeviceOp, device.ConstantOp)


def claim_read_only(launches: Sequence[device.LaunchOp]) -> list[int]:
    """The positions, among a kernel's parameters, of the inputs that none of its launches writes.

    The launches give up their right to write over those, so no later pass can break the promise.
    """
    if not launches:
        return []
    written = {number for launch in launches for number in _overwritten(launch)}
    for launch in launches:
        kept = [n for pair in launch.inplace_pairs() if pair[0] in written for n in pair]
        launch.inplace = ints(kept) if kept else None
    first = launches[0]
    return [len(first.sizes) + n for n in range(len(first.inputs)) if n not in written]


def _overwritten(launch: device.LaunchOp) -> list[int]:
    """The inputs that may share memory with an output."""
    pairs = launch.inplace_pairs()
    same = [n for n, buffer in enumerate(launch.inputs) if buffer in launch.outputs]
    return same + [i for i, j in pairs if not _are_apart(launch.inputs[i], launch.outputs[j])]


def _are_apart(a: SSAValue, b: SSAValue) -> bool:
    (storage, span), (other_storage, other_span) = _place(a), _place(b)
    if storage is not other_storage:
        return isinstance(storage.owner, _STORAGE) and isinstance(other_storage.owner, _STORAGE)
    if span is None or other_span is None:
        return False
    return span.stop <= other_span.start or other_span.stop <= span.start


def _place(buffer: SSAValue) -> tuple[SSAValue, range | None]:
    """The buffer that this is a view of, or itself, and its bytes in that if they are static."""
    shape = shape_of(buffer)
    span = None if None in shape else range(prod(filter(None, shape)) * dtype_of(buffer).size)
    while isinstance(view := buffer.owner, device.ViewOp):
        if span is not None and (offset := constant_of(view.offset)) is not None:
            span = range(span.start + offset, span.stop + offset)
        else:
            span = None
        buffer = view.source
    return buffer, span
