"""Describes a host program: its launches and its scratch memory."""

from bisect import bisect_left
from dataclasses import replace
from math import gcd

from xdsl.dialects import func
from xdsl.ir import Block, Operation, SSAValue

from fusec.dialects import device, kernel, tile
from fusec.dialects.types import dtype_of, is_tensor, shape_of
from fusec.integers import round_up
from fusec.passes.device_buffer_reuse import ALIGNMENT
from fusec.passes.device_buffer_reuse.liveness import live_range, pairs, usage_of
from fusec.passes.device_buffer_reuse.timeline import Estimates, Timeline
from fusec.passes.tile_plan_fusion.kernel_names import number_of
from fusec.reports.graph import Nodes, spell
from fusec.reports.model import Boundary, Function, Kernel, Launch, ScratchBuffer
from fusec.reports.trail import Trail
from fusec.templates.catalogue import describe


def describe_launches(host: func.FuncOp, function: Function, trail: Trail) -> None:
    """Adds the launches and the buffers. Each allocation is drawn above the one before."""
    launches: list[Operation] = []
    for op in host.walk():
        if isinstance(op, device.LaunchOp):
            # A fused loop is drawn as a step for each kernel in it.
            places: list[int | None] = [*trail.kernels(op, host)] or [None]
            function.launches += [Launch(op.kernel.root_reference.data, n) for n in places]
            launches += [op] * len(places)
        elif isinstance(op, device.CopyOp):
            function.launches.append(Launch("copy", None))
            launches.append(op)

    names = _result_names(host, function, trail)
    timeline = Timeline(host.body.block)
    estimates, floor = Estimates(timeline), 0
    times = [timeline.spans[op].start for op in launches]

    def size_of(op: device.AllocOp | device.ViewOp) -> int:
        size, dynamic = dtype_of(op.buffer).size, map(estimates.of, op.sizes)
        for extent in shape_of(op.buffer):
            size *= max(next(dynamic), 0) if extent is None else extent
        return size

    for alloc in (pair.alloc for pair in pairs(timeline)):
        if not isinstance(alloc, device.AllocOp):
            continue
        users = (use.operation for use in alloc.buffer.uses)
        views = sorted(
            (op for op in users if isinstance(op, device.ViewOp)), key=timeline.spans.__getitem__
        )
        if any(isinstance(view.offset.owner, Block) for view in views):
            views = []  # A loop's pool, whose parts trade places.
        parts: list[device.AllocOp | device.ViewOp] = [*views] or [alloc]
        offsets = [estimates.of(view.offset) for view in views] or [0]
        alignment = gcd(ALIGNMENT, *offsets)
        for part, offset in zip(parts, offsets, strict=True):
            live = live_range(part, usage_of(part.buffer, timeline), timeline)
            first, end = (bisect_left(times, time) for time in live or (0, 0))
            if first < end:
                hint = part.buffer.name_hint
                name = names.get(part.buffer) or (f"%{hint}" if hint else "buffer")
                sizes = size_of(part), round_up(size_of(part), alignment)
                function.buffers.append(
                    ScratchBuffer(
                        name, spell(part.buffer.type), floor + offset, *sizes, first, end - 1
                    )
                )
        floor += round_up(size_of(alloc), ALIGNMENT)
    _note_overwrites(function.buffers)


def _result_names(host: func.FuncOp, function: Function, trail: Trail) -> dict[SSAValue, str]:
    """For the outputs of kernels of one launch, the names that the values have in the graph."""
    launches: dict[int, list[device.LaunchOp]] = {}
    for op in host.walk():
        if isinstance(op, device.LaunchOp) and (place := trail.kernel(op, host)) is not None:
            launches.setdefault(place, []).append(op)
    return {
        buffer: name
        for place, (only, *more) in launches.items()
        for buffer, name in zip(only.outputs, function.kernels[place].results, strict=False)
        if not more
    }


def _note_overwrites(buffers: list[ScratchBuffer]) -> None:
    """Two buffers are at one place in one launch only if it writes one over the other."""
    ending: dict[tuple[int, int], int] = {}
    for number, buffer in enumerate(buffers):
        if buffer.first < buffer.last and buffer.size:
            ending[buffer.offset, buffer.last] = number
    for number, buffer in enumerate(buffers):
        if buffer.size and (old := ending.get((buffer.offset, buffer.first))) is not None:
            buffers[number] = replace(buffer, overwrites=old)


def number_kernels(host: func.FuncOp, function: Function, trail: Trail) -> None:
    """Gives each kernel the number of its source, or both numbers if it takes two launches."""
    numbers: dict[int, list[str]] = {}
    for op in host.walk():
        if isinstance(op, device.LaunchOp):
            symbol = op.kernel.root_reference.data
            for place in trail.kernels(op, host):
                numbers.setdefault(place, []).append(number_of(symbol))
    for place, described in enumerate(function.kernels):
        described.number = "+".join(numbers.get(place, "?"))


def describe_outlined(host: func.FuncOp, trail: Trail) -> Function:
    """The graph of a function whose segments are gone. Each launch counts as a kernel."""
    function = Function(host.sym_name.data)
    nodes, callees = Nodes(function.nodes), _callees(host)
    writers: dict[SSAValue, int] = {}
    for op in host.walk():
        match op:
            case device.ToDeviceOp():
                writers[op.buffer] = nodes.add("argument", op.tensor, op)
            case device.CopyOp() if op.source in writers:
                writers[op.target] = writers[op.source]
            case device.ToHostOp():
                result = function.nodes[nodes.add("result", op.tensor, op)]
                result.reads += [writers[op.buffer]] if op.buffer in writers else []
            case device.LaunchOp() if callee := callees.get(op.kernel.root_reference.data):
                trail.note_kernel(op, host, len(function.kernels))
                _add_launch(op, callee, function, nodes, writers)
            case device.LaunchOp():
                number = nodes.add(op.kernel.root_reference.data, next(iter(op.outputs), None), op)
                function.nodes[number].reads += (writers[x] for x in op.inputs if x in writers)
                writers.update(dict.fromkeys(op.outputs, number))
    for number, node in enumerate(function.nodes):
        for read in node.reads:
            if node.kernel is not None and function.nodes[read].kernel not in (None, node.kernel):
                function.boundaries.append(Boundary(read, number, ""))
    return function


def describe_unplanned(host: func.FuncOp, function: Function, trail: Trail) -> None:
    """Adds the kernels that were no segment of the function, such as those that fill a result."""
    nodes, callees = Nodes(function.nodes), _callees(host)
    for op in [op for op in host.walk() if isinstance(op, device.LaunchOp)]:
        callee = callees.get(op.kernel.root_reference.data)
        if callee and not trail.kernels(op, host):
            trail.note_kernel(op, host, len(function.kernels))
            _add_launch(op, callee, function, nodes, {})


def _callees(host: func.FuncOp) -> dict[str, device.KernelOp | kernel.FuncOp]:
    assert host.parent is not None
    kinds = (device.KernelOp, kernel.FuncOp)
    return {op.sym_name.data: op for op in host.parent.ops if isinstance(op, kinds)}


def _add_launch(
    launch: device.LaunchOp,
    callee: device.KernelOp | kernel.FuncOp,
    function: Function,
    nodes: Nodes,
    writers: dict[SSAValue, int],
) -> None:
    first, block = len(function.nodes), callee.body.block
    if isinstance(callee, kernel.FuncOp):
        version, _, ops = callee.summary.data.partition(": ")
        nodes.add(ops or callee.sym_name.data, next(iter(launch.outputs), None), launch)
        function.nodes[first].reads += dict.fromkeys(
            writers[x] for x in launch.inputs if x in writers
        )
        writers.update(dict.fromkeys(launch.outputs, first))
    else:
        version = describe(callee.version.data)
        given = zip(filter(is_tensor, block.args), launch.inputs, strict=False)
        makers: dict[SSAValue, int] = {
            x: writers[buffer] for x, buffer in given if buffer in writers
        }
        for member in filter(tile.is_compute, block.ops):
            makers[member.results[0]] = nodes.add_op(member, makers)
        assert block.last_op is not None
        stored = zip(launch.outputs, block.last_op.operands, strict=False)
        writers.update({buffer: makers[x] for buffer, x in stored if x in makers})
    for node in function.nodes[first:]:
        node.kernel = len(function.kernels)
    members = list(range(first, len(function.nodes)))
    function.kernels.append(Kernel(members, version.partition("(")[0], version))
