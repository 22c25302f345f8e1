"""Times a segment's versions on this machine. It loads the runtime, so import it only to use it."""

from collections.abc import Sequence
from statistics import median
from time import perf_counter

import numpy as np
from xdsl.context import Context
from xdsl.dialects import func
from xdsl.dialects.builtin import ArrayAttr, ModuleOp
from xdsl.ir import Block, Region

from fusec.codegen import emit
from fusec.costs.models import CostModel
from fusec.diagnostics import error_at
from fusec.dialects import tile
from fusec.dialects.types import dtype_of, is_tensor, shape_of
from fusec.passes.convert_tile_to_device import ConvertTileToDevice
from fusec.passes.lower_kernels import LowerKernels
from fusec.routines import Routine
from fusec.runtime import cpu, cuda
from fusec.runtime.backend import Kernel
from fusec.runtime.backends import open_backend
from fusec.runtime.cache import DiskCache, cache_key
from fusec.runtime.device import Buffer, Device
from fusec.runtime.loader import LoadedModule
from fusec.templates.devices import DeviceSpec, device_of

Assignment = Sequence[tile.Candidate]
"""A version for each compute op of a segment."""

_ROUNDS = range(5, 200)
"""The fewest and the most times that each assignment is run."""


class Stopwatch:
    """Runs segments alone, on inputs of ones, on the module's device."""

    def __init__(self, module: ModuleOp, model: CostModel, seconds: float = 0.05) -> None:
        """`seconds` is about how long each assignment is timed for."""
        self._spec, self._model, self._seconds = device_of(module), model, seconds
        if self._spec.is_gpu and not cuda.gpu_arch():
            raise error_at(
                module,
                "measure=true needs a GPU for a module that is planned for CUDA, and this machine "
                "has none that works; use device=cpu, or leave the choice to the cost model",
            )

    @staticmethod
    def can_time(segment: tile.SegmentOp) -> bool:
        """No one timing holds for sizes that only the run knows."""
        return all(is_tensor(value) and None not in shape_of(value) for value in segment.inputs)

    def fastest(self, segment: tile.SegmentOp, assignments: Sequence[Assignment]) -> int:
        """The number of the fastest assignment, from the disk cache if it was timed before."""
        spec, cache = self._spec, DiskCache()
        backend = open_backend(spec.kind, spec.arch)
        machine = repr((backend.fingerprint(), backend.capacity(), cpu.get_threads()))
        texts = (str(_alone(segment, assignment, spec)) for assignment in assignments)
        key = cache_key("fastest", machine, *texts)
        if (stored := cache.get(key)) is not None:
            return int(stored)
        times = self.times(segment, assignments)
        winner = times.index(min(times))
        cache.put(key, b"%d" % winner)
        cache.trim()
        return winner

    def times(self, segment: tile.SegmentOp, assignments: Sequence[Assignment]) -> list[float]:
        """Each one's median seconds. They take turns, so that noise falls on all alike."""
        recordings = [self._record(segment, assignment) for assignment in assignments]
        rounds: list[list[float]] = []
        left = self._seconds * len(assignments)
        while len(rounds) < (_ROUNDS.stop if left > 0 else _ROUNDS.start):
            rounds.append([recording.replay() for recording in recordings])
            left -= sum(rounds[-1])
        return [median(times) for times in zip(*rounds, strict=True)]

    def _record(self, segment: tile.SegmentOp, assignment: Assignment) -> "_Recording":
        module = _alone(segment, assignment, self._spec)
        for stage in (ConvertTileToDevice, LowerKernels):
            stage(cost_model=self._model).apply(Context(), module)
        emitted = emit(module)
        recording = _Recording(self._spec.kind, self._spec.arch, lambda: emitted.weights)
        recording.launches = []
        loaded = LoadedModule(emitted.source, recording)
        inputs = [np.ones([n or 0 for n in shape_of(v)], dtype_of(v).numpy) for v in segment.inputs]
        loaded.names[emitted.functions["main"]](*inputs)
        # The kernels' source goes with `loaded`.
        recording.compile_kernels()
        return recording


class _Recording(Device):
    """Keeps a call's launches and buffers, so that kernels are timed with no copy or allocation."""

    launches: list[tuple[Kernel | Routine, int, Sequence[Buffer | int], int]]

    def launch(
        self,
        kernel: Kernel | Routine,
        grid: int,
        arguments: Sequence[Buffer | int],
        workspace: int = 0,
    ) -> None:
        self.launches.append((kernel, grid, arguments, workspace))

    def replay(self) -> float:
        """The seconds of a second run, which finds the code loaded and the caches warm."""
        for _ in range(2):
            start = perf_counter()
            for launch in self.launches:
                super().launch(*launch)
            self.backend.synchronize()
        return perf_counter() - start


def _alone(segment: tile.SegmentOp, assignment: Assignment, spec: DeviceSpec) -> ModuleOp:
    """A module of only this segment, with no names, so that equal segments print alike."""
    block = Block(arg_types=segment.operand_types)
    copy = tile.SegmentOp(block.args, segment.body.clone().detach_block(0))
    for op, version in zip(filter(tile.is_compute, copy.body.ops), assignment, strict=True):
        op.attributes = tile.own_attributes(op)
        op.attributes[tile.CANDIDATES] = ArrayAttr([tile.CandidateAttr(version)])
    for value in (*copy.body.block.args, *(v for op in copy.body.ops for v in op.results)):
        value.name_hint = None
    block.add_ops([copy, func.ReturnOp(*copy.results)])
    signature = (segment.operand_types, segment.result_types)
    module = ModuleOp([func.FuncOp("main", signature, Region(block))])
    device_of(module, spec.kind, spec.name)
    return module
