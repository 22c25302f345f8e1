"""The interface between an emitted module's host code and a device."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from fusec.dtypes import Array, DType
from fusec.environment import host_memory
from fusec.errors import Error
from fusec.routines import Routine
from fusec.runtime.donation import spare_on_host

if TYPE_CHECKING:
    from fusec.runtime.device import Device

Buffer = TypeVar("Buffer")
Call = Callable[[Sequence[object], object], Any]
"""Takes a program's arguments and a stream or `None`, and gives its results."""

ALIGNMENT = 256
"""Bytes that every allocation, and every offset in an arena, is aligned to. It is CUDA's own."""


@dataclass(frozen=True, eq=False)
class Kernel:
    """A kernel as an emitted module writes it: a function that calls primitives through `p`."""

    function: FunctionType
    parameters: tuple[str, ...]
    """`"index"` for a 64-bit size, or a pointer to elements such as `"f32*"`.

    `"const f32*"` promises that nothing writes those elements during a launch.
    """
    threads: int = 0
    """The block size on a GPU."""
    shared: int = 0
    """The bytes of dynamic shared memory that each block is launched with."""
    is_host: bool = False
    """Whether it is a loop of a host function on the CPU, which launches other kernels."""
    size_class: int | None = None
    """For a version that only some sizes launch. Those of one number are built together."""

    @cached_property
    def types(self) -> tuple[str, ...]:
        """The parameters, without `const`."""
        return tuple(parameter.removeprefix("const ") for parameter in self.parameters)

    @cached_property
    def read_only(self) -> tuple[bool, ...]:
        return tuple(parameter.startswith("const ") for parameter in self.parameters)

    @cached_property
    def key(self) -> str:
        """The same for kernels that are equal up to names, and for no others."""
        code = self.function.__code__
        launch = (self.parameters, self.threads, self.shared, self.is_host)
        content = (code.co_code, code.co_consts, code.co_names, *launch)
        return hashlib.sha256(repr(content).encode()).hexdigest()

    def __getitem__(self, configuration: object) -> Callable[..., None]:
        """`kernel[grid, block, stream](...)` launches it as numba.cuda launches its own."""
        from fusec.runtime.cuda.dispatcher import ConfiguredKernel

        return ConfiguredKernel(self, configuration)

    def bound_to(self, primitives: ModuleType) -> Callable[..., None]:
        """The function, with `p` standing for one implementation of the primitives."""
        return FunctionType(self.function.__code__, {"p": primitives}, self.function.__name__)


@dataclass(frozen=True)
class Borrowed(Generic[Buffer]):
    """A caller's array that is on the device already."""

    buffer: Buffer
    shape: tuple[int, ...]
    dtype: DType


class Parameter(Protocol):
    """One of a program's signature."""

    @property
    def name(self) -> str: ...

    @property
    def shape(self) -> tuple[int | None, ...] | None:
        """`None` for a host scalar."""

    @property
    def donated(self) -> bool: ...

    def accept(self, value: object) -> Array | int:
        """A value on the host, checked and converted."""


class Backend(ABC, Generic[Buffer]):
    """Memory and launches on one kind of device. A buffer is a flat run of elements.

    One instance serves every thread, and builds and loads the kernels of the whole process.
    """

    name: str

    def for_module(self) -> "Backend[Buffer]":
        """What runs one module's work. A device that queues work gives each its own queue."""
        return self

    def caller(
        self, device: "Device", function: Callable[..., Any], parameters: Sequence[Parameter]
    ) -> Call:
        """How a host function is called. Only a device that queues work has a use for a stream."""
        return lambda arguments, stream: function(*arguments)

    def fingerprint(self) -> str | None:
        """All that `build` depends on besides the kernel, or `None` if it is not worth caching."""
        return None

    def build(self, kernel: Kernel) -> bytes:
        """Does the slow part of compiling. It may run in another process, and be kept on disk."""
        return b""

    @abstractmethod
    def load(self, kernel: Kernel, built: bytes) -> Any:
        """A handle for `launch`. Its code is let go when the handle is."""

    @abstractmethod
    def launch(
        self, handle: Any, grid: int, arguments: Sequence[Buffer | int], workspace: int
    ) -> None:
        """Runs the kernel for each of `grid` blocks or tasks, of which there is at least one."""

    def call(self, routine: Routine, batch: int, arguments: Sequence[Buffer | int]) -> None:
        """Runs a library's routine for each element of a batch, of which there is at least one."""
        raise Error(f"the {self.name} device has no libraries")

    def synchronize(self) -> None:
        """Waits for the launches so far."""

    def capacity(self) -> int:
        """The bytes of memory that buffers come from."""
        return host_memory()

    @abstractmethod
    def allocate(self, count: int, dtype: DType) -> Buffer:
        """A new, uninitialised buffer, or a MemoryError. It is freed with its last reference."""

    @abstractmethod
    def view(self, buffer: Buffer, offset: int, count: int, dtype: DType) -> Buffer:
        """The part of `buffer` that starts at byte `offset`."""

    def forget(self, buffer: Buffer) -> None:
        """Says that scratch is about to be reused, and its contents no longer count."""

    @abstractmethod
    def to_device(self, array: Array) -> Buffer:
        """A buffer, never written, with the elements of a C-contiguous array at any address."""

    def spare(self, arguments: Sequence[object], positions: Sequence[int]) -> Sequence[object]:
        """The donated ones among a call's arguments, with copies of those unsafe to write."""
        return spare_on_host(arguments, positions)

    def adopt(self, array: Array) -> Buffer:
        """As `to_device`, but the buffer may be written, and the array with it."""
        return self.to_device(array)

    def borrow(self, value: object) -> Borrowed[Buffer] | None:
        """An array that is on this device already, as a buffer."""
        return None

    def keep(self, value: object) -> object:
        """An argument that every call will take, in the form that costs those calls least."""
        return value

    def place_like(self, results: tuple[Any, ...], arguments: Sequence[object]) -> tuple[Any, ...]:
        """A call's results, on the host if these arguments all are."""
        return results

    def read(self, buffer: Buffer, dtype: DType) -> int | bool:
        """The first element, once the launches so far are done."""
        value: int = self.to_host(self.view(buffer, 0, 1, dtype), (1,)).item()
        return value

    @abstractmethod
    def to_host(self, buffer: Buffer, shape: tuple[int, ...]) -> Array:
        """The buffer's elements, once the launches so far are done. It may share their memory."""

    @abstractmethod
    def copy(self, source: Buffer, target: Buffer) -> None:
        """Copies between buffers of one length and element type."""
