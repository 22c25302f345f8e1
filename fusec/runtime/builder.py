"""Builds a kernel's machine code: for this machine, or for every machine of an architecture."""

from dataclasses import dataclass
from importlib import import_module

from fusec.guard import compiling
from fusec.runtime.backend import Kernel
from fusec.runtime.backends import open_backend
from fusec.stack import with_stack_room


@dataclass(frozen=True)
class Builder:
    """Plain data, so that a worker process can be told which one to use."""

    device: str
    arch: str
    portable: bool = False
    """Whether to build for `arch`, which needs no such hardware, and not for the device at hand."""

    def fingerprint(self) -> str | None:
        """All else that `build` depends on, or `None` if its result is not worth caching."""
        if not self.portable:
            return open_backend(self.device, self.arch).fingerprint()
        if self.device == "cuda":
            from fusec.runtime.cuda import toolchain

            return f"{self.arch} {toolchain.versions()}"
        import llvmlite

        from fusec.primitives.cpu.machine import named

        return repr((llvmlite.__version__, named(self.arch)))

    def import_compiler(self) -> None:
        """The slow part of a process's first build."""
        import_module("fusec.runtime.cpu.compiler" if self.device == "cpu" else "numba")

    @compiling(interruptible=False)
    @with_stack_room
    def build(self, kernel: Kernel) -> bytes:
        """What the backend's `load` takes. Saved programs hold it, so its layout never changes."""
        if not self.portable:
            return open_backend(self.device, self.arch).build(kernel)
        if self.device == "cuda":
            from fusec.runtime import cuda

            return cuda.build(kernel, self.arch)
        from fusec.primitives.cpu.machine import compiling_for, named
        from fusec.runtime.cpu.compiler import compile_object

        with compiling_for(named(self.arch)):
            return compile_object(kernel)
