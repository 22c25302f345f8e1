"""The targets `numba` and `ptx`. Both first finish the pipeline, if any of it is left."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import IO

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.utils.target import Target

from fusec.codegen import Emitted, emit
from fusec.diagnostics import error_at
from fusec.dialects import device
from fusec.dtypes import Array
from fusec.passes.lower_kernels import LowerKernels
from fusec.passes.pipeline import FusecPipeline
from fusec.runtime.backend import Kernel
from fusec.runtime.device import Device
from fusec.runtime.loader import LoadedModule
from fusec.templates.devices import device_of


def finish(ctx: Context, module: ModuleOp) -> Emitted:
    """A host program keeps its buffers as they are, since its pipeline may have left reuse out."""
    has_host = any(isinstance(op, device.LaunchOp) for op in module.walk())
    (LowerKernels() if has_host else FusecPipeline()).apply(ctx, module)
    return emit(module)


@dataclass(frozen=True)
class NumbaTarget(Target):
    """One Python file with the kernels and the host functions."""

    name = "numba"

    def emit(self, ctx: Context, module: ModuleOp, output: IO[str]) -> None:
        output.write(finish(ctx, module).source)


@dataclass(frozen=True)
class PtxTarget(Target):
    """The PTX of each CUDA kernel. It needs the extra `cuda`, but no GPU."""

    name = "ptx"

    def emit(self, ctx: Context, module: ModuleOp, output: IO[str]) -> None:
        from fusec.runtime.cuda import compile_ptx

        if not (spec := device_of(module)).is_gpu:
            raise error_at(module, "PTX is for CUDA, but this module is planned for the CPU")
        emitted = finish(ctx, module)
        for kernel in kernels_in(emitted.source, emitted.weights, spec.arch):
            output.write(compile_ptx(kernel, spec.arch).rstrip("\n\0") + "\n")


def kernels_in(source: str, weights: Mapping[str, Array], arch: str) -> list[Kernel]:
    """The kernels of an emitted CUDA module."""
    loaded = LoadedModule(source, Device("cuda-sim", arch, lambda: weights))
    return [value for value in loaded.names.values() if isinstance(value, Kernel)]
