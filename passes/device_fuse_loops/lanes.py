"""Finds the loops in which no element ever depends on another, such as many small ODEs at once."""

from collections.abc import Hashable, Iterator, Sequence

from xdsl.ir import Operation, SSAValue

from fusec.analysis.expr import Var
from fusec.dialects import device
from fusec.dialects.types import constant_of, is_tensor
from fusec.templates import kernels
from fusec.templates.kernels import Callees
from fusec.templates.pointwise.linear import CpuLinear, GpuLinear


def keeps_lanes_apart(
    loop: Operation, launches: Sequence[device.LaunchOp], callees: Callees
) -> bool:
    """Whether all that a thread, or a task, reads of the loop's results is what it wrote itself.

    All launches must deal out the same `n` positions alike, and position `i` must touch only the
    elements `i + k * n` of any buffer that the loop writes. A row of a stacked output is one `k`.
    """
    written = {buffer for launch in launches for buffer in launch.outputs}
    for op in loop.walk():
        if isinstance(op, device.CopyOp) or (
            isinstance(op, device.ReadOp) and op.buffer in written
        ):
            return False
    dealings = {_dealing(loop, launch, callees) for launch in launches}
    if len(dealings) != 1 or None in dealings:
        return False
    accesses = (access for launch in launches for access in _accesses(launch, callees))
    return all(is_own or buffer not in written for buffer, is_own in accesses)


def _dealing(loop: Operation, launch: device.LaunchOp, callees: Callees) -> Hashable:
    """Equal for launches that give each position to the same thread on every trip, or `None`."""
    op, nest = callees(launch)
    if not isinstance(nest, (CpuLinear, GpuLinear)):
        return None
    extents = nest.group.extents["i"], nest.run
    given = dict(zip(kernels.size_parameters(op, nest), launch.sizes, strict=True))
    sizes = [(name, given[name]) for e in extents for name in sorted(e.variables)]
    # A kernel with a second, wider nest picks one by its sizes.
    deciding = [launch.grid, *(launch.sizes if op.multiples else (size for _, size in sizes))]
    if any(loop.is_ancestor(size.owner) and constant_of(size) is None for size in deciding):
        return None
    numbered = {name: Var(f"n{n}").expr for n, (name, _) in enumerate(sizes)}
    return nest.version, op.multiples, *deciding, *(e.substitute(numbered) for e in extents)


def _accesses(launch: device.LaunchOp, callees: Callees) -> Iterator[tuple[SSAValue, bool]]:
    """The buffer of each load and store, and whether each position keeps to its own elements."""
    op, nest = callees(launch)
    group = nest.group
    tensors = [*filter(is_tensor, op.body.block.args), *kernels.results_of(op)]
    buffers = dict(zip(tensors, (*launch.inputs, *launch.outputs), strict=True))
    uniform, extent = set(kernels.size_parameters(op, nest)), group.extents["i"]
    uniform |= {name for name, index in group.tracer.indices.items() if not index.variables}
    places = [(load.source, load.offset) for load in group.loads]
    for tensor, offset in [*places, *((store.value, store.offset) for store in group.stores)]:
        start = offset - group.at("i")
        yield buffers[tensor], start.variables <= uniform and start % extent == 0
