"""The first visible GPU, through NVIDIA's bindings of the CUDA driver API."""

import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, NoReturn

from fusec.errors import Error
from fusec.runtime.cuda.discovery import FORKED, Forks

MAX_GRID = 2**31 - 1
_MOST_RETIRED = 64
"""Unloading a module can stall the whole GPU, so this many are unloaded together."""


class Stream(NamedTuple):
    handle: int
    identity: int | None
    """Unlike the handle, it is never that of another stream. It is `None` during a capture."""


LEGACY = Stream(1, -1)
"""The legacy default stream. The driver, DLPack and the array interface all number it 1."""


class Gpu:
    """Every method but `current` and `release` needs the context to be current."""

    def __init__(self) -> None:
        from cuda.bindings import driver

        self.api = driver
        self._relaxed = driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED
        self._uncaptured = driver.CUstreamCaptureStatus.CU_STREAM_CAPTURE_STATUS_NONE
        self._retired = deque[Any]()
        self._unloading = threading.Lock()
        self.checked("cuInit", 0)
        self.device = self.checked("cuDeviceGet", 0)
        self.context = self.checked("cuDevicePrimaryCtxRetain", self.device)
        """The primary context, which Numba, PyTorch, CuPy and JAX use too."""
        with self.current():
            apart = int(driver.CUstream_flags.CU_STREAM_NON_BLOCKING)
            self.own = Stream(int(self.call("cuStreamCreate", apart)), -2)
        """For what concerns no other library. It is never captured, and never destroyed."""

    def fail(self, name: str, status: Any) -> NoReturn:
        if status == self.api.CUresult.CUDA_ERROR_OUT_OF_MEMORY and name.startswith("cuMemAlloc"):
            raise MemoryError
        raise Error(f"{name} failed with {status.name}")

    def checked(self, name: str, *arguments: Any) -> Any:
        """For the functions that no stream capture forbids."""
        status, *results = getattr(self.api, name)(*arguments)
        if status:
            self.fail(name, status)
        return results[0] if results else None

    @contextmanager
    def unobtrusive(self) -> Iterator[None]:
        """Without this, to allocate or wait would spoil a capture in any thread of the process."""
        mode = self.checked("cuThreadExchangeStreamCaptureMode", self._relaxed)
        try:
            yield
        finally:
            self.api.cuThreadExchangeStreamCaptureMode(mode)

    def call(self, name: str, *arguments: Any) -> Any:
        with self.unobtrusive():
            return self.checked(name, *arguments)

    @contextmanager
    def current(self) -> Iterator[None]:
        """Lets any thread call the driver, and leaves that thread's own context as it was."""
        if Forks.lost_cuda:
            raise Error(f"cannot run on cuda: {FORKED}")
        self.checked("cuCtxPushCurrent", self.context)
        try:
            yield
        finally:
            self.api.cuCtxPopCurrent()

    def release(self, action: Callable[..., object], *arguments: Any) -> None:
        """Runs a finalizer, which must never wait for the GPU."""
        # After a fault, a fork or the exit, there is nothing left to release.
        if not sys.is_finalizing():
            with suppress(Error), self.current():
                action(*arguments)

    def release_with(self, owner: object, name: str, handle: Any) -> None:
        """Has the driver's function `name` release the handle when `owner` goes."""
        weakref.finalize(owner, self.release, self.call, name, handle).atexit = False

    def stream(self, handle: int) -> Stream:
        if handle <= LEGACY.handle:
            return LEGACY
        if handle == self.own.handle:
            return self.own
        status, capture = self.api.cuStreamIsCapturing(handle)
        if status:
            self.fail("cuStreamIsCapturing", status)
        if capture != self._uncaptured:
            return Stream(handle, None)
        status, identity = self.api.cuStreamGetId(handle)
        if status:
            self.fail("cuStreamGetId", status)
        return Stream(handle, int(identity))

    def event(self, owner: object) -> Any:
        event = self.call("cuEventCreate", int(self.api.CUevent_flags.CU_EVENT_DISABLE_TIMING))
        self.release_with(owner, "cuEventDestroy", event)
        return event

    def has_happened(self, event: Any) -> bool:
        with self.unobtrusive():
            (status,) = self.api.cuEventQuery(event)
        return bool(status != self.api.CUresult.CUDA_ERROR_NOT_READY)

    def load(self, owner: object, image: bytes) -> Any:
        """A module, which is unloaded some time after `owner` goes."""
        with self._unloading:
            if (count := len(self._retired)) >= _MOST_RETIRED:
                # Whoever launched a kernel had this stream wait for it before letting go of it.
                self.call("cuStreamSynchronize", self.own.handle)
                for _ in range(count):
                    self.call("cuModuleUnload", self._retired.popleft())
        module = self.call("cuModuleLoadData", image)
        weakref.finalize(owner, self._retired.append, module).atexit = False
        return module


class GpuFunction:
    """A loaded kernel, with the block that it is launched with."""

    def __init__(self, gpu: Gpu, name: bytes, image: bytes, threads: int, shared: int = 0) -> None:
        self.threads, self.shared = threads, shared
        self.handle = gpu.call("cuModuleGetFunction", gpu.load(self, image), name)
        if shared:
            most = gpu.api.CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
            gpu.call("cuFuncSetAttribute", self.handle, most, shared)

    def configuration(self, grid: int) -> tuple[Any, ...]:
        """The arguments of `cuLaunchKernel` that come before the stream."""
        if grid > MAX_GRID:
            raise Error(f"a launch of {grid} blocks passes CUDA's limit of {MAX_GRID}")
        return self.handle, int(grid), 1, 1, self.threads, 1, 1, self.shared


_opened: list[Gpu] = []


def open_gpu() -> Gpu:
    """The first use of this initialises CUDA."""
    if Forks.lost_cuda:
        raise Error(f"cannot run on cuda: {FORKED}")
    if not _opened:
        _opened.append(Gpu())
    # Threads that race to make one all end up with the first.
    return _opened[0]
