"""`kernel[grid, block](...)`: an emitted kernel, launched from a user's own numba.cuda code.

The launch is that of a `cuda.jit` function, so the device, the context and the streams are Numba's.
"""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from fusec.dtypes import BF16, DTYPES, I64, DType
from fusec.environment import setting
from fusec.errors import Error
from fusec.runtime.backend import Kernel
from fusec.runtime.backends import open_backend
from fusec.runtime.cuda import toolchain

_MOST_BLOCKS = 2**31 - 1
_ALIGNMENT = 16

_dispatchers: WeakKeyDictionary[Kernel, dict[int, Any]] = WeakKeyDictionary()


@dataclass(frozen=True)
class _Array:
    """An argument that has passed its checks."""

    value: Any
    dtype: DType
    address: int
    size: int
    """Bytes."""

    def overlaps(self, other: "_Array") -> bool:
        ends = (self.address + self.size, other.address + other.size)
        return max(self.address, other.address) < min(ends)


class ConfiguredKernel:
    """A kernel with its grid and stream. Calling it launches the kernel."""

    def __init__(self, kernel: Kernel, configuration: object) -> None:
        self._kernel, code = kernel, kernel.function.__code__
        self._names = code.co_varnames[: code.co_argcount]
        if not kernel.threads:
            raise self._error("it is a CPU kernel, which only its host function can launch")
        if not (isinstance(configuration, tuple) and 2 <= len(configuration) <= 4):
            raise self._error("expected [grid, block] or [grid, block, stream]")
        grid, block, self._stream, shared, *_ = (*configuration, 0, 0)
        self._grid = self._extent("grid", grid)
        if not 0 <= self._grid <= _MOST_BLOCKS:
            raise self._error(f"a grid has 0 to {_MOST_BLOCKS} blocks, not {self._grid}")
        if self._extent("block", block) != kernel.threads:
            raise self._error(f"it needs blocks of {kernel.threads} threads, not {block}")
        if shared not in (0, kernel.shared):
            raise self._error(f"it takes {kernel.shared} bytes of shared memory, not {shared}")

    def __call__(self, *arguments: object) -> None:
        if len(arguments) != len(self._names):
            expected = f"{len(self._names)} arguments ({', '.join(self._names)})"
            raise self._error(f"it takes {expected}, but is given {len(arguments)}")
        simulated = toolchain.numba_simulates() or bool(setting("FUSEC_CUDA_SIM", 0))
        checked = [
            self._integer(name, value)
            if type_ == "index"
            else self._array(name, DTYPES[type_.removesuffix("*")], value, simulated)
            for name, type_, value in zip(self._names, self._kernel.types, arguments, strict=True)
        ]
        self._require_apart(checked)
        if self._grid and simulated:
            self._simulate(checked)
        elif self._grid:
            launch = _dispatcher(self._kernel)[
                self._grid, self._kernel.threads, self._stream, self._kernel.shared
            ]
            launch(*(each.address if isinstance(each, _Array) else each for each in checked))

    def _error(self, message: str) -> Error:
        return Error(f"kernel {self._kernel.function.__name__}: {message}")

    def _extent(self, what: str, given: Any) -> int:
        """Numba takes up to three dimensions, of which a kernel of ours has the first."""
        first, *rest = given if isinstance(given, tuple | list) and given else [given]
        if not isinstance(first, int | np.integer) or rest not in ([], [1], [1, 1]):
            raise self._error(f"its {what} is one integer, not {given!r}")
        return int(first)

    def _integer(self, name: str, value: Any) -> int:
        try:
            number = operator.index(value)
        except TypeError:
            raise self._error(f"{name} must be an integer, not {type(value).__name__}") from None
        if not I64.lowest <= number <= I64.highest:
            raise self._error(f"{name} must fit in 64 bits, and {number} does not")
        return number

    def _array(self, name: str, dtype: DType, value: Any, simulated: bool) -> _Array:
        protocol = "__array_interface__" if simulated else "__cuda_array_interface__"
        if not hasattr(value, protocol):
            raise self._error(
                f"{name} must be a device array, such as cuda.to_device gives, "
                f"not {type(value).__name__}"
            )
        if simulated:
            value = np.asarray(value)
        elif not hasattr(value, "__cuda_ndarray__"):
            # This waits for the stream that another library's array names, as Numba's launches do.
            value = toolchain.numba_cuda().as_cuda_array(value)
        # The interfaces have no bf16, and spell it as two bytes of no type.
        if value.dtype != dtype.numpy and not (dtype is BF16 and value.dtype == np.dtype("V2")):
            raise self._error(f"{name} must hold {dtype}, not {value.dtype}")
        if not value.flags["C_CONTIGUOUS"]:
            raise self._error(f"{name} must be contiguous in C's order")
        address = getattr(value, protocol)["data"][0]
        if value.size and address % _ALIGNMENT:
            raise self._error(f"{name} must start at a multiple of {_ALIGNMENT} bytes")
        return _Array(value, dtype, address, value.size * dtype.size)

    def _require_apart(self, arguments: Sequence[_Array | int]) -> None:
        def arrays(const: bool) -> Iterator[tuple[str, _Array]]:
            rows = zip(self._names, arguments, self._kernel.read_only, strict=True)
            return (
                (n, a) for n, a, is_const in rows if isinstance(a, _Array) and is_const == const
            )

        for (name, read), (other, written) in product(arrays(True), arrays(False)):
            if read.overlaps(written):
                raise self._error(f"{name} is const, so {other} must not overlap it")

    def _simulate(self, arguments: Sequence[_Array | int]) -> None:
        from fusec.primitives.sim.memory import Allocation, SimBuffer

        def buffer(array: _Array) -> SimBuffer:
            data = array.value.reshape(-1).view(np.uint8)
            written = np.full_like(data, 0xFF) if data.flags.writeable else None
            return SimBuffer(Allocation(data, written), 0, array.value.size, array.dtype)

        backend = open_backend("cuda" if toolchain.numba_simulates() else "cuda-sim", "")
        values = [buffer(each) if isinstance(each, _Array) else each for each in arguments]
        backend.launch(backend.load(self._kernel, b""), self._grid, values, 0)


def _dispatcher(kernel: Kernel) -> Any:
    """The kernel as a `cuda.jit` function, for Numba's current device."""
    cuda = toolchain.numba_cuda()
    device, by_device = cuda.get_current_device().id, _dispatchers.setdefault(kernel, {})
    if device not in by_device:
        function, signature = toolchain.for_numba(kernel)
        # With no link-time optimisation it goes through PTX, as when fusec compiles it.
        jit = cuda.jit(signature, launch_bounds=kernel.threads, debug=False, lto=False)
        dispatcher = jit(function)
        if kernel.shared:
            _allow_shared(dispatcher, kernel.shared, device)
        by_device[device] = dispatcher
    return by_device[device]


def _allow_shared(dispatcher: Any, size: int, device: int) -> None:
    """A kernel must ask for more than 48 KiB of shared memory, and Numba has no option for it."""
    from cuda.bindings import driver

    (compiled,) = dispatcher.overloads.values()
    limit = driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
    (status,) = driver.cuKernelSetAttribute(
        limit, size, compiled.library.get_cufunc().handle, device
    )
    if status != driver.CUresult.CUDA_SUCCESS:
        raise Error(f"this GPU cannot give a block {size} bytes of shared memory ({status.name})")
