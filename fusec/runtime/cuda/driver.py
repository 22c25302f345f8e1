"""The first visible GPU, through NVIDIA's bindings of the CUDA driver API."""

import ctypes
import sys
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from fusec.errors import Error
from fusec.runtime.cuda.toolchain import OLDEST, has_extra

LIBRARY = "nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"


class Gpu:
    def __init__(self) -> None:
        from cuda.bindings import driver

        self.api = driver
        self._call("cuInit", 0)
        self.driver_version: int = self._call("cuDriverGetVersion")
        self._device = self._call("cuDeviceGet", 0)
        names = driver.CUdevice_attribute
        major, minor = (
            self._call("cuDeviceGetAttribute", attribute, self._device)
            for attribute in (
                names.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR,
                names.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR,
            )
        )
        self.capability, self.arch = (major, minor), f"sm_{major}{minor}"
        self.memory: int = self._call("cuDeviceTotalMem", self._device)

    def _call(self, name: str, *arguments: Any) -> Any:
        status, *results = getattr(self.api, name)(*arguments)
        if status == self.api.CUresult.CUDA_ERROR_OUT_OF_MEMORY and name == "cuMemAlloc":
            raise MemoryError
        if status != self.api.CUresult.CUDA_SUCCESS:
            raise Error(f"{name} failed with {status.name}")
        return results[0] if results else None

    @cached_property
    def _context(self) -> Any:
        """The primary context, which Numba, PyTorch, CuPy and JAX use too."""
        return self._call("cuDevicePrimaryCtxRetain", self._device)

    @contextmanager
    def _current(self) -> Iterator[None]:
        self._call("cuCtxPushCurrent", self._context)
        try:
            yield
        finally:
            self.api.cuCtxPopCurrent()

    def call(self, name: str, *arguments: Any) -> Any:
        """Calls the driver from any thread, and leaves that thread's own context as it was."""
        with self._current():
            return self._call(name, *arguments)

    def release_with(self, owner: object, name: str, handle: Any) -> None:
        """Has the driver's function `name` release the handle when `owner` goes."""
        weakref.finalize(owner, self._release, name, handle).atexit = False

    def _release(self, name: str, handle: Any) -> None:
        # After a fault or a fork the context is dead, and has nothing left to release.
        with suppress(Error):
            self.call("cuCtxSynchronize")
            self.call(name, handle)


@dataclass(frozen=True)
class NoGpu:
    reason: str


@cache
def find_gpu() -> Gpu | NoGpu:
    try:
        ctypes.CDLL(LIBRARY)
    except OSError:
        return NoGpu("no NVIDIA driver is installed")
    if not has_extra():
        return NoGpu("numba-cuda is not installed (pip install 'fusec[cuda]')")
    try:
        gpu = Gpu()
    except (Error, ImportError, RuntimeError) as error:
        return NoGpu(f"the NVIDIA driver gives no GPU ({error})")
    if gpu.capability < OLDEST:
        return NoGpu(f"the GPU is {gpu.arch}, and fusec needs sm_80 or later")
    # Machine code loads on any driver of the toolkit's major version, or a later one.
    has, needs = gpu.driver_version // 1000, gpu.api.CUDA_VERSION // 1000
    if has < needs:
        return NoGpu(f"the driver is for CUDA {has}, and the installed toolkit needs CUDA {needs}")
    return gpu
