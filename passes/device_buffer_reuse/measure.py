"""Reads a function's `Stats` from its IR, at any stage of the pipeline."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from math import prod

from xdsl.dialects import func
from xdsl.dialects.builtin import DYNAMIC_INDEX, MemRefType, TensorType
from xdsl.ir import Block, Operation, SSAValue

from fusec.analysis.aliases import continued
from fusec.analysis.dataflow import Dataflow
from fusec.dialects import device, tile
from fusec.dialects.types import is_tensor
from fusec.integers import round_up
from fusec.passes.device_buffer_reuse import ALIGNMENT
from fusec.passes.device_buffer_reuse.inplace import find_slots
from fusec.passes.device_buffer_reuse.interface import Access, Alloc, View
from fusec.passes.device_buffer_reuse.interference import Intervals
from fusec.passes.device_buffer_reuse.liveness import (
    LiveBuffer,
    ancestor_in,
    live_range,
    pairs,
    usage_of,
    width_of,
)
from fusec.passes.device_buffer_reuse.roles import extents
from fusec.passes.device_buffer_reuse.timeline import (
    BRANCHES,
    Estimates,
    Timeline,
    inner_blocks,
    trip_count,
)
from fusec.stats import TYPICAL_SIZE, Stats


def measure(function: func.FuncOp) -> Stats:
    meters = [_Meter(block) for block in function.body.blocks]
    return Stats(
        launches=sum(meter.launches for meter in meters),
        kernels=len({kernel for meter in meters for kernel in meter.kernels}),
        scratch_bytes=sum(meter.scratch for meter in meters),
        peak_live_bytes=sum(meter.peak for meter in meters),
        unshared_bytes=sum(meter.unshared for meter in meters),
        moved_bytes=sum(meter.moved for meter in meters),
        exact=len(meters) == 1 and meters[0].exact,
    )


class _Meter:
    """The figures of one of a function's blocks."""

    def __init__(self, block: Block) -> None:
        self._timeline = Timeline(block)
        self._estimates = Estimates(self._timeline)
        self._dataflow = Dataflow()
        self.exact = True
        self.kernels: set[Hashable] = set()
        self.launches, self.moved = self._work(block)

        self.scratch = self.unshared = 0
        lives = list(self._tensors())
        sizes: dict[LiveBuffer, int] = {}
        for allocation in pairs(self._timeline):
            alignment = allocation.role.alignment or ALIGNMENT
            self.scratch += round_up(self._bytes(allocation.value), alignment)
            for buffer in self._parts(allocation):
                sizes[buffer] = round_up(self._bytes(buffer.value), alignment)
        self.scratch += sum(size for _, size in lives)
        self.unshared = sum(size for _, size in lives) + sum(sizes.values())
        for slot in find_slots(list(sizes), self._timeline):
            lives.append(
                ((slot[0].live.start, slot[-1].live.end), max(map(sizes.__getitem__, slot)))
            )
        peak, _ = Intervals([live for live, _ in lives]).peak([size for _, size in lives])
        # Views that were written by hand may overlap, or be packed closer than `ALIGNMENT`.
        self.peak = min(peak, self.scratch)

    def _work(self, block: Block) -> tuple[int, int]:
        """The launches of one run of `block`, and the bytes that they move."""
        launches = moved = 0
        for op in block.ops:
            if inner := [self._work(each) for each in inner_blocks(op)]:
                counts = list(zip(*inner, strict=True))
                trips = trip_count(op)
                self.exact &= trips is not None or not any(counts[0])
                combine = max if op.name in BRANCHES else sum
                launches += combine(counts[0]) * (1 if trips is None else trips)
                moved += combine(counts[1]) * (1 if trips is None else trips)
            elif (touched := self._launch(op)) is not None:
                launches += 1
                moved += sum(map(self._bytes, dict.fromkeys(touched)))
            elif op.dialect_name() not in ("tile", "device"):
                self.exact &= not (isinstance(op, func.CallOp) or any(map(is_tensor, op.results)))
        return launches, moved

    def _launch(self, op: Operation) -> Sequence[SSAValue] | None:
        """What `op` reads and writes, if it is a launch."""
        if _is_tile_launch(op):
            self.kernels.add(_structure(op))
            updated = {x for new in op.results if (old := continued(new)) for x in (old, new)}
            return [x for x in (*self._dataflow.sources(op), *op.results) if x not in updated]
        if isinstance(op, device.FuseOp):
            self.kernels.add(op)
            return []
        role = self._timeline.roles[op]
        if not isinstance(role, Access):
            return None
        if op.name in ("device.launch", "gpu.launch_func"):
            self.kernels.add(op.properties["kernel"])
        elif op.dialect_name() == "linalg":
            self.kernels.add(_structure(op))
            self.exact &= not op.results
        elif op.name not in ("device.copy", "memref.copy", "gpu.memcpy"):
            return None
        updated = set(op.updated() if isinstance(op, device.LaunchOp) else ())
        return [buffer for buffer in role.buffers if buffer not in updated]

    def _tensors(self) -> Iterator[tuple[tuple[int, int], int]]:
        """The live range and bytes of each tensor that one launch stores for another."""
        spans = self._timeline.spans
        for op in filter(_is_tile_launch, self._timeline.roles):
            assert op.parent is not None
            for result in op.results:
                readers = list(self._dataflow.readers(result))
                for reader in readers:
                    if isinstance(reader, tile.BarrierOp):
                        readers += self._dataflow.readers(reader.result)
                if not any(isinstance(reader, func.ReturnOp) for reader in readers):
                    end = max(spans[ancestor_in(op.parent, r) or op].end for r in (op, *readers))
                    yield (spans[op].start, end), round_up(self._bytes(result), ALIGNMENT)

    def _parts(self, allocation: LiveBuffer) -> list[LiveBuffer]:
        """The buffers that have been placed in `allocation`, or else just `allocation`."""
        parts = []
        for op in (use.operation for use in allocation.value.uses):
            if op is allocation.free:
                continue
            role = self._timeline.roles.get(op)
            if not isinstance(role, View) or role.sizes is None:
                return [allocation]
            type_, usage = op.results[0].type, usage_of(op.results[0], self._timeline)
            assert isinstance(type_, MemRefType)
            live, width = live_range(op, usage, self._timeline), width_of(type_.element_type)
            if live is None or width is None:
                return [allocation]
            parts.append(
                replace(allocation, alloc=op, type=type_, width=width, usage=usage, live=live)
            )
        return parts or [allocation]

    def _bytes(self, value: SSAValue) -> int:
        owner, type_ = value.owner, value.type
        if not isinstance(type_, (MemRefType, TensorType)):
            self.exact = False
            return 0
        if isinstance(owner, device.ToDeviceOp):
            return self._bytes(owner.tensor)
        shape = [TYPICAL_SIZE if n == DYNAMIC_INDEX else n for n in type_.get_shape()]
        if DYNAMIC_INDEX in type_.get_shape():
            self.exact = False
            role = None if isinstance(owner, Block) else self._timeline.roles.get(owner)
            if isinstance(role, (Alloc, View)) and role.sizes and isinstance(type_, MemRefType):
                shape = [max(self._estimates.of(n), 0) for n in extents(type_, role.sizes)]
        return prod(shape) * (width_of(type_.element_type) or 0)


def _is_tile_launch(op: Operation) -> bool:
    return isinstance(op, tile.SegmentOp) or tile.is_compute(op)


def _structure(op: Operation) -> Hashable:
    """Equal for two ops that compute the same function of their operands."""
    numbers: dict[SSAValue, int] = {}

    def number(values: Sequence[SSAValue]) -> Hashable:
        return tuple((numbers.setdefault(value, len(numbers)), value.type) for value in values)

    return tuple(
        (inner.name, frozenset(inner.properties.items()), number([*inner.operands, *inner.results]))
        for inner in op.walk()
    )
