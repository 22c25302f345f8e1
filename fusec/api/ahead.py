"""Has workers build each CPU kernel as soon as it is lowered, while the compiler goes on.

A GPU's kernel is not final until every launch of it is known, so it waits for the first call.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from fusec.codegen.kernel import print_kernel
from fusec.dialects import kernel, tile
from fusec.dialects.device import size_class_of
from fusec.passes.lower_kernels import watching_kernels
from fusec.passes.tile_select_versions import TileSelectVersions
from fusec.runtime.builder import Builder
from fusec.runtime.device import Device
from fusec.runtime.library import LIBRARY
from fusec.runtime.loader import LoadedModule
from fusec.runtime.workers import workers_of

_HEADER = 'from fusec.runtime import open_device\ndevice = open_device("cpu", "")\n'


class BuildingAhead:
    """An instrument for `run_passes`."""

    def __init__(self, arch: str) -> None:
        self._builder, self._has_workers = Builder("cpu", arch), False

    @contextmanager
    def __call__(self, pass_: ModulePass, module: ModuleOp) -> Iterator[None]:
        if isinstance(pass_, TileSelectVersions):
            # Workers take a while to start, and this is the first estimate of the kernels.
            segments = sum(isinstance(op, tile.SegmentOp) for op in module.walk())
            self._has_workers = workers_of(self._builder).start(segments)
        with watching_kernels(self._queue if self._has_workers else None):
            yield

    def _queue(self, op: kernel.FuncOp) -> None:
        """The emitted module will name its values otherwise, but a kernel's key has no names."""
        if size_class_of(op):
            return  # No call may ever be small enough.
        device = Device("cpu", self._builder.arch, dict)
        module = LoadedModule(f"{_HEADER}{print_kernel(op, 'kernel')}\n", device)
        LIBRARY.build_ahead(self._builder, module.names["kernel"])
