"""The host calls of an emitted module, over any backend."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import prod
from types import FunctionType, ModuleType
from typing import Any, NoReturn

import numpy as np

from fusec.dtypes import ARRAY_DTYPES, BY_NUMPY, DTYPES, PACKED_AS, UI8, Array, DType
from fusec.environment import format_bytes, require_memory, require_possible
from fusec.errors import Error, located
from fusec.routines import Routine
from fusec.runtime import arguments
from fusec.runtime.backend import Borrowed, Kernel
from fusec.runtime.backends import open_backend
from fusec.runtime.library import LIBRARY, Compiled
from fusec.runtime.pool import Block, Pool

_dtype_of = cache(BY_NUMPY.__getitem__)


@dataclass(slots=True, eq=False)
class Buffer:
    storage: Any
    """The backend's own buffer."""
    count: int
    dtype: DType
    block: Block | None = None
    """What `release` gives back, if this is scratch."""


class Device:
    """One module's kernels, constants and scratch. Any number of threads may call at once."""

    primitives = ModuleType("primitives", "A backend binds `p` to its own when it compiles.")
    scalar = staticmethod(arguments.scalar)

    def __init__(self, name: str, arch: str, weights: Callable[[], Mapping[str, Array]]) -> None:
        self.name, self.arch = name, arch
        self.backend = open_backend(name, arch).for_module()
        self._capacity = self.backend.capacity()
        self._weights = weights
        self.kernels: list[Kernel] = []
        self._compiled: dict[Kernel, Compiled] = {}
        self._pool = Pool()

    def kernel(
        self, *parameters: str, threads: int = 0, shared: int = 0, size_class: int | None = None
    ) -> Callable[[FunctionType], Kernel]:
        def declare(function: FunctionType) -> Kernel:
            kernel = Kernel(function, parameters, threads, shared, size_class=size_class)
            self.kernels.append(kernel)
            return kernel

        return declare

    def native_loops(self, function: FunctionType) -> FunctionType:
        """Compiles a host function's loops on the CPU, unless a subclass watches each launch."""
        if type(self).launch is not Device.launch:
            return function
        from fusec.runtime.cpu.host_loops import with_native_loops

        function, kernels = with_native_loops(function)
        self.kernels += kernels
        return function

    def handle(self, kernel: Kernel) -> Any:
        """What the backend knows a kernel by."""
        if kernel not in self._compiled:
            self.compile_class(kernel.size_class)
        return self._compiled[kernel].handle

    def routine(self, name: str, dtype: str, flags: str, where: str = "") -> Routine:
        """A library's routine, for `launch`. The library is loaded by its first call."""
        routine = Routine(name, ARRAY_DTYPES[dtype], flags, where)
        if fault := routine.fault():
            raise Error(fault)
        return routine

    def compile_kernels(self, saved: Mapping[str, bytes] | None = None) -> None:
        """Builds or loads all the kernels now."""
        self._compile(self.kernels, saved)

    def compile_class(self, size_class: int | None = None) -> None:
        """A kernel's first launch does this, for its class and for those that every size needs."""
        self._compile([each for each in self.kernels if each.size_class in (None, size_class)])

    def _compile(self, wanted: Sequence[Kernel], saved: Mapping[str, bytes] | None = None) -> None:
        kernels = [kernel for kernel in wanted if kernel not in self._compiled]
        compiled = LIBRARY.acquire(self, self.name, self.arch, kernels, saved)
        self._compiled.update(zip(kernels, compiled, strict=True))

    def launch(
        self,
        kernel: Kernel | Routine,
        grid: int,
        arguments: Sequence[Buffer | int],
        workspace: int = 0,
    ) -> None:
        if grid > 0:
            values = [getattr(each, "storage", each) for each in arguments]
            if isinstance(kernel, Routine):
                self.backend.call(kernel, grid, values)
            else:
                self.backend.launch(self.handle(kernel), grid, values, workspace)

    def constant(self, dtype: str, digits: str) -> Buffer:
        return self.to_device(np.frombuffer(bytes.fromhex(digits), DTYPES[dtype].numpy))

    def weight(self, key: str, dtype: str, count: int) -> Buffer:
        type_ = DTYPES[dtype]
        raw = self._weights().get(key)
        if raw is None or raw.nbytes != count * type_.size:
            raise Error(f"the weights are another module's: '{key}' must be {count} of {dtype}")
        return self.to_device(
            np.require(raw.reshape(-1).view(type_.numpy), requirements=["C", "A"])
        )

    def argument(
        self, value: object, name: str, dtype: str, shape: arguments.Shape
    ) -> Array | Borrowed[Any]:
        if type(value) is not np.ndarray:
            return arguments.device_argument(self.backend, value, name, dtype, shape)
        return arguments.argument(value, name, dtype, shape)

    def donate(self, arguments: Sequence[object], positions: Sequence[int]) -> Sequence[object]:
        """The arguments at `positions`, each as it is if it can safely be written, or a copy."""
        if isinstance(arguments[positions[0]], Borrowed):  # The backend's caller has seen to it.
            return [arguments[position] for position in positions]
        return self.backend.spare(arguments, positions)

    def to_device(self, array: Array | Borrowed[Any], *, donated: bool = False) -> Buffer:
        if not isinstance(array, np.ndarray):
            return Buffer(array.buffer, prod(array.shape), array.dtype)
        storage = self.backend.adopt(array) if donated else self.backend.to_device(array)
        return Buffer(storage, array.size, _dtype_of(array.dtype))

    def packed(self, buffer: Buffer) -> Buffer:
        """A complex argument as kernels see it."""
        type_ = PACKED_AS[buffer.dtype]
        return self.view(buffer, 0, buffer.count * buffer.dtype.size // type_.size, type_.name)

    def complex(self, buffer: Buffer, dtype: str) -> Buffer:
        """A packed result as the caller sees it."""
        count = buffer.count * buffer.dtype.size // ARRAY_DTYPES[dtype].size
        return self.view(buffer, 0, count, dtype)

    def to_host(self, buffer: Buffer, shape: tuple[int, ...]) -> Array:
        if not buffer.count:
            require_possible(shape, buffer.dtype.size)
        return self.backend.to_host(buffer.storage, shape)

    def read(self, buffer: Buffer) -> int | bool:
        return self.backend.read(buffer.storage, buffer.dtype)

    def check(self, flag: Buffer, message: str) -> None:
        """An assert on data. No kernel relies on it, so a replay may report it at the end."""
        if not self.read(flag):
            self.fail(message)

    def allocate(self, count: int, dtype: str) -> Buffer:
        type_ = DTYPES[dtype]
        return Buffer(self._allocate(count, type_), count, type_)

    def scratch(self, count: int, dtype: str) -> Buffer:
        type_ = DTYPES[dtype]
        size = count * type_.size
        if size >= 0 and (block := self._pool.take(size)):
            self.backend.forget(block.storage)
        else:
            block = Block(size, self._allocate(size, UI8))
        return Buffer(self.backend.view(block.storage, 0, count, type_), count, type_, block)

    def release(self, buffer: Buffer) -> None:
        if buffer.block is not None:
            self._pool.give_back(buffer.block)
            buffer.block = None

    def view(self, buffer: Buffer, offset: int, count: int, dtype: str) -> Buffer:
        type_ = ARRAY_DTYPES[dtype]
        if (
            offset < 0
            or count < 0
            or offset + count * type_.size > buffer.count * buffer.dtype.size
        ):
            raise Error(f"a view of {count} of {dtype} at byte {offset} lies outside its buffer")
        return Buffer(self.backend.view(buffer.storage, offset, count, type_), count, type_)

    def copy(self, source: Buffer, target: Buffer) -> None:
        if source.count != target.count:
            raise Error(f"cannot copy {source.count} elements to a buffer of {target.count}")
        if source.count:
            self.backend.copy(source.storage, target.storage)

    def fail(self, message: str) -> NoReturn:
        raise located(message)

    def require_memory(self, size: int) -> None:
        require_memory(size, self._capacity, f"the {self.name} device")

    def _allocate(self, count: int, dtype: DType) -> Any:
        if count < 0:
            raise Error(f"the arguments give a tensor the negative size {count}")
        if (size := count * dtype.size) > self._capacity:
            self.require_memory(size)
        try:
            return self.backend.allocate(count, dtype)
        except MemoryError:
            raise Error(f"out of memory: {self.name} has no {format_bytes(size)} free") from None
