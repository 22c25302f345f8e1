"""A schedule as launches whose parameters are built once, and as CUDA graphs of them.

A library's routine is called anew each time, between the graph before it and the graph after it.
"""

from collections.abc import Sequence
from typing import Any

from fusec.routines import Routine
from fusec.runtime.cuda import compact, libraries
from fusec.runtime.cuda.arrays import ArrayLayout
from fusec.runtime.cuda.driver import Gpu, GpuFunction
from fusec.runtime.cuda.queue import Queue, Words
from fusec.runtime.schedule import Copy, Place, Result, Schedule

_LEAST_GRAPH = 3
"""Fewer launches take no more driver calls than a graph does, with its result's address to set."""


class _Stretch:
    """Launches in a row, and the routine that follows them."""

    def __init__(self) -> None:
        self.launches: list[tuple[tuple[Any, ...], int]] = []
        self.graph: _Graph | None = None
        self.stale: set[int] = set()
        """The launches whose words have changed since the graph last saw them."""
        self.call: tuple[Routine, int, slice] | None = None


class Replay:
    """Only the holder of the program's queue may run it."""

    def __init__(self, queue: Queue, schedule: Schedule, arguments: int) -> None:
        self.schedule, self._queue, self._gpu = schedule, queue, queue.gpu
        arrays = [result for result in schedule.results if isinstance(result, Result)]
        self.layouts = [ArrayLayout(each.shape, each.place.dtype) for each in arrays]
        self.sizes = [each.place.size for each in arrays if each.argument is None]
        """Of the results that need memory."""
        self.entries = [each.place.entry for each in arrays]
        self._table = [0] * (arguments + len(self.sizes) + 1)
        self._uses: list[list[tuple[int, int, int]]] = [[] for _ in self._table]
        """For each entry of the table: a word that depends on it, its offset and its launch."""

        launches = [launch for step in schedule.steps for launch in self._launches_of(step)]
        values, firsts = list[int](), list[int]()
        for number, (_, _, operands) in enumerate(launches):
            firsts.append(len(values))
            for operand in operands:
                if isinstance(operand, Place):
                    self._uses[operand.entry].append((len(values), operand.offset, number))
                values.append(operand.offset if isinstance(operand, Place) else operand)
        self._words = Words(values)
        self._stretches = [stretch := _Stretch()]
        self._places: list[tuple[set[int], int]] = []
        """For each launch, the stale ones of its stretch, and its number there."""
        for (code, grid, operands), first in zip(launches, firsts, strict=True):
            if isinstance(code, Routine):
                self._places.append((set(), 0))
                stretch.call = code, grid, slice(first, first + len(operands))
                self._stretches.append(stretch := _Stretch())
            else:
                self._places.append((stretch.stale, len(stretch.launches)))
                stretch.launches.append((code.configuration(grid), self._words.address + 8 * first))
                queue.functions.add(code)
        self.routines = {code.name for code, _, _ in launches if isinstance(code, Routine)}
        self._has_run = False

    def _launches_of(
        self, step: Any
    ) -> list[tuple[GpuFunction | Routine, int, Sequence[Place | int]]]:
        if not isinstance(step, Copy):
            return [(step.handle, step.grid, [_operand(each) for each in step.arguments])]
        ends = _operand(step.source), step.target
        source_offset = ends[0].offset if isinstance(ends[0], Place) else ends[0]
        moves = compact.dense(self._gpu, step.target.size, source_offset | step.target.offset)
        return [
            (function, grid, [*(_advanced(end, start) for end in ends), *words])
            for function, grid, start, words in moves
        ]

    def run(self, table: list[int], stream: int, is_captured: bool) -> None:
        if table != self._table:
            self._bind(table)
        gpu = self._gpu
        # Sizes that come only once are not worth a graph, and a graph cannot be captured.
        wants_graphs, self._has_run = self._has_run and not is_captured, True
        for stretch in self._stretches:
            if wants_graphs and len(stretch.launches) >= _LEAST_GRAPH:
                if stretch.graph is None:
                    stretch.graph = _Graph(gpu, stretch.launches)
                    stretch.stale.clear()
                stretch.graph.launch(stretch.stale, stream)
            else:
                for configuration, parameters in stretch.launches:
                    if status := gpu.api.cuLaunchKernel(*configuration, stream, parameters, 0)[0]:
                        gpu.fail("cuLaunchKernel", status)
            if stretch.call is not None:
                routine, batch, words = stretch.call
                libraries.run(self._queue, routine, batch, self._words.values[words])

    def _bind(self, table: list[int]) -> None:
        words, places, before = self._words.values, self._places, self._table
        for entry, address in enumerate(table):
            if address != before[entry]:
                before[entry] = -1  # An interrupt here must not leave it half bound.
                for word, offset, launch in self._uses[entry]:
                    words[word] = address + offset
                    stale, number = places[launch]
                    stale.add(number)
                before[entry] = address


def _operand(value: Any) -> Place | int:
    """The schedule keeps a constant's buffer, so its address is enough."""
    return value if isinstance(value, Place) else int(getattr(value, "address", value))


def _advanced(end: Place | int, count: int) -> Place | int:
    return end._replace(within=end.within + count) if isinstance(end, Place) else end + count


class _Graph:
    """A chain of kernel nodes. It is built node by node, as a capture would involve a stream."""

    def __init__(self, gpu: Gpu, launches: Sequence[tuple[tuple[Any, ...], int]]) -> None:
        self._gpu = gpu
        self._nodes: list[tuple[Any, Any]] = []
        with gpu.unobtrusive():
            # A node of the executable is named by its node in this graph, so both are kept.
            graph = gpu.checked("cuGraphCreate", 0)
            gpu.release_with(self, "cuGraphDestroy", graph)
            previous: list[Any] = []
            for configuration, parameters in launches:
                fields = gpu.api.CUDA_KERNEL_NODE_PARAMS()
                (
                    fields.func,
                    fields.gridDimX,
                    fields.gridDimY,
                    fields.gridDimZ,
                    fields.blockDimX,
                    fields.blockDimY,
                    fields.blockDimZ,
                    fields.sharedMemBytes,
                ) = configuration
                fields.kernelParams = parameters
                node = gpu.checked("cuGraphAddKernelNode", graph, previous, len(previous), fields)
                self._nodes.append((node, fields))
                previous = [node]
            self._executable = gpu.checked("cuGraphInstantiate", graph, 0)
        gpu.release_with(self, "cuGraphExecDestroy", self._executable)

    def launch(self, stale: set[int], stream: int) -> None:
        """An update copies the words, and leaves the launches already queued as they were."""
        gpu, executable = self._gpu, self._executable
        for number in stale:
            if status := gpu.api.cuGraphExecKernelNodeSetParams(executable, *self._nodes[number])[
                0
            ]:
                gpu.fail("cuGraphExecKernelNodeSetParams", status)
        stale.clear()
        if status := gpu.api.cuGraphLaunch(executable, stream)[0]:
            gpu.fail("cuGraphLaunch", status)
