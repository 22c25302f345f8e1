"""Whether a loop can run as one kernel, and whether that is cheaper than its launches."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from xdsl.dialects import cf, scf
from xdsl.dialects.builtin import i1
from xdsl.ir import Operation, SSAValue

from fusec.dialects import device
from fusec.dialects.types import INDEX, constant_of, dtype_of
from fusec.integers import round_up
from fusec.passes.device_buffer_reuse.timeline import trip_count
from fusec.passes.device_fuse_loops.lanes import keeps_lanes_apart
from fusec.passes.device_swap_buffers.contents import outer_operands
from fusec.passes.device_swap_buffers.pools import length_of
from fusec.templates import kernels
from fusec.templates.access import power_of_two_above
from fusec.templates.devices import PORTABLE_SHARED_BYTES, STATIC_SHARED_BYTES
from fusec.templates.kernels import Callees
from fusec.templates.nest import Refusal

LOOPS = (scf.ForOp, scf.WhileOp)
_RUNNABLE = (
    *(*LOOPS, scf.IfOp, scf.YieldOp, scf.ConditionOp, cf.AssertOp, device.ReadOp),
    *(device.AllocOp, device.FreeOp, device.ConstantOp, device.CopyOp, device.LaunchOp),
)
_MOST_LAUNCHES, _MOST_OPERANDS = 48, 256
"""Compile time grows faster than a kernel's length, and CUDA takes 512 parameters."""
_MOST_LEVELS = 12
"""Python nests 20 loops, and the templates bring their own."""
_WARP, _MOST_THREADS = 32, 512
"""A larger block would leave each thread fewer registers than the templates count on."""
_TYPICAL_TRIPS = 16
_FROM_CACHE = 3
"""Templates price their bytes from memory. A small loop has them in a cache, so much faster."""
_READ_LAUNCHES = 3
"""A read on a GPU's host waits for the queue to drain and for a transfer. Not measured."""
_COPIED_BYTES = 32 << 10
"""The longest copy of dynamic size that one block or task is given."""


@dataclass(frozen=True)
class Plan:
    threads: int
    blocks: SSAValue | None = None
    """The grid, if the loop keeps it."""
    limits: Mapping[SSAValue, int] = field(default_factory=dict)
    """The plan holds only where each of these dynamic sizes is at most its number."""
    shared_bytes: int = 0
    """What the launches leave of a block's shared memory."""
    in_global: frozenset[str] = frozenset()
    """The kernels whose operands cannot lie in shared memory."""
    checks: frozenset[Operation] = frozenset()
    """The loop's asserts that no trip changes. Until they pass, its sizes may mean nothing."""

    @property
    def is_conditional(self) -> bool:
        """Whether the loop must stay on the host as well, for other sizes."""
        return bool(self.limits or self.checks)


class Chooser:
    def __init__(self, callees: Callees) -> None:
        self._callees, self.spec = callees, callees.spec
        self._choose = cache(self._cheapest)

    def plan(self, loop: Operation) -> Plan | Refusal:
        return self._choose(loop)[1]

    def _cheapest(self, loop: Operation) -> tuple[float, Plan | Refusal]:
        """The seconds that the loop takes at best, and how it is one kernel or why it is not."""
        apart = _time(loop, self._on_host)
        try:
            together, plan = self._as_kernel(loop, apart)
        except Refusal as refusal:
            return apart, refusal
        return together, replace(plan, checks=_invariant_asserts(loop))

    def _as_kernel(self, loop: Operation, apart: float) -> tuple[float, Plan]:
        ops = list(loop.walk())
        launches = [op for op in ops if isinstance(op, device.LaunchOp)]
        self._check(loop, ops, launches)
        if keeps_lanes_apart(loop, launches, self._callees) and constant_of(launches[0].grid) != 1:
            plan = Plan(self._threads_of(launches[0]), launches[0].grid)
            return self.spec.launch_seconds + _time(loop, partial(self._in_kernel, None)), plan
        threads = self._block_for(ops) if self.spec.is_gpu else 0
        together = self.spec.launch_seconds + _time(loop, partial(self._in_kernel, threads or 1))
        if together > apart:
            raise Refusal(f"it would take {together * 1e6:.0f} us, against {apart * 1e6:.0f} us")
        limits = self._limits(loop, ops, threads)
        return together, self._fit(launches, threads, limits) if threads else Plan(0, None, limits)

    # What can run

    def _check(
        self, loop: Operation, ops: Sequence[Operation], launches: Sequence[device.LaunchOp]
    ) -> None:
        for op in ops:
            if not (isinstance(op, _RUNNABLE) or _is_scalar(op)):
                raise Refusal(f"no kernel can run its {op.name}")
            if isinstance(op, device.LaunchOp) and not self._callees.knows(op):
                raise Refusal(f"fusec does not write the code of {op.kernel}")
            if isinstance(op, scf.ForOp) and (constant_of(op.step) or 0) <= 0:
                raise Refusal("a step is dynamic")
        # Memory is set aside before the kernel starts.
        sizes = [size for op in ops if isinstance(op, device.AllocOp) for size in op.sizes]
        sizes += [op.workspace for op in launches if op.workspace]
        if not all(_is_known_before(loop, size) for size in sizes):
            raise Refusal("the size of a buffer changes between trips")
        if not any(isinstance(op, (device.LaunchOp, device.CopyOp)) for op in ops):
            raise Refusal("it launches nothing")
        operands = len(outer_operands(loop)) + sum(map(_needs_buffer, ops))
        for count, most, what in (
            (len(launches), _MOST_LAUNCHES, "launches"),
            (operands, _MOST_OPERANDS, "operands"),
            (_depth(loop), _MOST_LEVELS, "levels of loops and branches"),
        ):
            if count > most:
                raise Refusal(f"it has more than {most} {what}")

    def _limits(
        self, loop: Operation, ops: Sequence[Operation], threads: int
    ) -> dict[SSAValue, int]:
        """Work of dynamic size is taken in only if it would have had no more threads by itself."""
        limits: dict[SSAValue, int] = {}
        for op in filter(self._is_dynamic, ops):
            if isinstance(op, device.LaunchOp):
                size, most = op.grid, max(threads // (self._threads_of(op) or 1), 1)
            else:
                lengths = (n for n in map(length_of, op.operands) if isinstance(n, SSAValue))
                if (length := next(lengths, None)) is None:
                    raise Refusal("the length of a copy is not known")
                size, most = length, _COPIED_BYTES // dtype_of(op.operands[0]).size
            number = constant_of(size)
            if not _is_known_before(loop, size) or (number or 0) > most:
                raise Refusal("work of dynamic size may need the whole device")
            if number is None:
                limits[size] = min(most, limits.get(size, most))
        return limits

    def _block_for(self, ops: Sequence[Operation]) -> int:
        """Threads enough for the largest launch, as far as the registers allow."""
        launches = [op for op in ops if isinstance(op, device.LaunchOp)]
        wanted = [
            _MOST_THREADS if self._is_dynamic(op) else self._parallelism(op)
            for op in ops
            if isinstance(op, (device.LaunchOp, device.CopyOp))
        ]
        kinds = {self._callees(op)[1].kind for op in launches}
        most = _MOST_THREADS if kinds.isdisjoint({"matmul", "staged"}) else _WARP
        threads = max(
            [min(power_of_two_above(max(wanted)), most), *map(self._threads_of, launches)]
        )
        return threads if threads < _WARP else round_up(threads, _WARP)

    def _fit(
        self, launches: Sequence[device.LaunchOp], threads: int, limits: dict[SSAValue, int]
    ) -> Plan:
        """One block must have the shared memory and the barriers for all the launches."""
        needs = {op: self._callees.footprint(self._callees(op)[0]) for op in launches}
        teams = {self._threads_of(op) for op, need in needs.items() if need.cooperates}
        dynamic = max((need.dynamic_bytes for need in needs.values()), default=0)
        left = min(STATIC_SHARED_BYTES, PORTABLE_SHARED_BYTES - dynamic)
        left -= sum(need.static_bytes for need in needs.values())
        if left < 0:
            raise Refusal("its launches need more shared memory than one block has")
        if any(team % _WARP and team != threads for team in teams):
            raise Refusal("a launch has a barrier among threads that are not whole warps")
        copying = (op.kernel.root_reference.data for op in launches if needs[op].reads_global)
        return Plan(threads, None, limits, left, frozenset(copying))

    # Costs

    def _on_host(self, op: Operation) -> float:
        if isinstance(op, LOOPS):
            return self._choose(op)[0]
        if isinstance(op, scf.IfOp):
            return _time(op, self._on_host)
        if isinstance(op, (device.LaunchOp, device.CopyOp)):
            return self.spec.launch_seconds + self._work(op)
        is_waited_for = isinstance(op, device.ReadOp) and self.spec.is_gpu
        return _READ_LAUNCHES * self.spec.launch_seconds * is_waited_for

    def _in_kernel(self, threads: int | None, op: Operation) -> float:
        """With `threads`, they take turns at all that would have run side by side."""
        if op.regions:
            return _time(op, partial(self._in_kernel, threads))
        if not isinstance(op, (device.LaunchOp, device.CopyOp)):
            return 0
        return self._work(op) * (max(self._parallelism(op) / threads, 1) if threads else 1)

    def _work(self, op: device.LaunchOp | device.CopyOp) -> float:
        """The seconds of a launch, once it has started. Dynamic work is the same either way."""
        spec = self.spec
        if self._is_dynamic(op):
            return 0
        if isinstance(op, device.CopyOp):
            moved = 2 * (_static_length(op) or 0) * dtype_of(op.source).size
            seconds = moved / spec.bandwidth * spec.parallelism / self._parallelism(op)
        else:
            nest = self._callees(op)[1]
            seconds = max(nest.cost / 1e12 / nest.launches - spec.launch_seconds, 0)
        return seconds / _FROM_CACHE

    def _parallelism(self, op: device.LaunchOp | device.CopyOp) -> int:
        if isinstance(op, device.CopyOp):
            threads = (_static_length(op) or 1) if self.spec.is_gpu else 1
        else:
            threads = (constant_of(op.grid) or 1) * (self._threads_of(op) or 1)
        return min(threads, self.spec.parallelism)

    def _threads_of(self, launch: device.LaunchOp) -> int:
        return kernels.launch_of(*self._callees(launch)).threads

    def _is_dynamic(self, op: Operation) -> bool:
        if isinstance(op, device.LaunchOp):
            if not self._callees.knows(op):
                return True
            extents = self._callees(op)[1].group.extents.values()
            return constant_of(op.grid) is None or any(e.value is None for e in extents)
        return isinstance(op, device.CopyOp) and _static_length(op) is None


def _is_known_before(loop: Operation, value: SSAValue) -> bool:
    return constant_of(value) is not None or not loop.is_ancestor(value.owner)


def _invariant_asserts(loop: Operation) -> frozenset[Operation]:
    fixed, found = set(outer_operands(loop)), []
    for op in loop.walk():
        if fixed.issuperset(op.operands):
            fixed.update(op.results if _is_scalar(op) else ())
            found += [op] if isinstance(op, cf.AssertOp) else []
    return frozenset(found)


def _time(op: Operation, seconds: Callable[[Operation], float]) -> float:
    """Of a loop or a branch, given that of each op directly inside it."""
    regions = [sum(seconds(x) for block in r.blocks for x in block.ops) for r in op.regions]
    trips = trip_count(op)
    if isinstance(op, scf.IfOp):
        return max(regions)
    return sum(regions) * (_TYPICAL_TRIPS if trips is None else trips)


def _depth(op: Operation) -> int:
    inner = (x for region in op.regions for block in region.blocks for x in block.ops)
    return 1 + max((_depth(x) for x in inner if x.regions), default=0)


def _static_length(copy: device.CopyOp) -> int | None:
    return next((n for n in map(length_of, copy.operands) if isinstance(n, int)), None)


def _is_scalar(op: Operation) -> bool:
    types = (*op.operand_types, *op.result_types)
    if op.dialect_name() != "arith" or not all(type_ in (INDEX, i1) for type_ in types):
        return False
    return ("div" not in op.name and "rem" not in op.name) or op.result_types[0] == INDEX


def _needs_buffer(op: Operation) -> bool:
    return isinstance(op, (device.AllocOp, device.ConstantOp, cf.AssertOp))
