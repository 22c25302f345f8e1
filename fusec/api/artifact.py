"""A compiled program as plain data: what the disk cache, a pickle and a saved file hold.

As bytes it is the length of a JSON header, the header, the weights, and then any machine code.
Every later release must read every earlier `FORMAT`.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from math import prod
from typing import Any

import numpy as np

from fusec.dtypes import ARRAY_DTYPES, BY_NUMPY, Array
from fusec.errors import Error
from fusec.integers import round_up
from fusec.runtime.arguments import Shape, argument, scalar, tensor_name
from fusec.runtime.machine_code import MachineCode
from fusec.runtime.weights import raw_bytes
from fusec.stats import Stats

FORMAT = 2
_LENGTH_BYTES = 8
_ALIGNMENTS = {1: 8, 2: 64}
"""By format, where each part starts. Weights are used where they lie, so now on a cache line."""


@dataclass(frozen=True)
class Value:
    """A parameter or a result of the entry function."""

    name: str
    dtype: str
    shape: Shape | None
    """`None` for a host scalar, whose `dtype` is `index` or `i1`."""
    donated: bool = False
    """Whether a call may overwrite this argument."""

    @property
    def type(self) -> str:
        return self.dtype if self.shape is None else tensor_name(self.shape, self.dtype)

    @property
    def least_bytes(self) -> int:
        """Its size, with each dynamic size taken as zero."""
        if self.shape is None:
            return 0
        return prod(size or 0 for size in self.shape) * ARRAY_DTYPES[self.dtype].size

    def accept(self, value: object) -> Array | int:
        if self.shape is None:
            return scalar(value, self.name, self.dtype)
        return argument(value, self.name, self.dtype, self.shape)


@dataclass(frozen=True)
class Function:
    name: str
    """What the source calls it."""
    parameters: tuple[Value, ...]
    results: tuple[Value, ...]


@dataclass(frozen=True)
class Holding:
    """The arguments that a program holds between calls, as `dialects/tile/holding.py` has them."""

    init: Function
    held: tuple[Value, ...]
    state: tuple[str, ...]
    kept: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Artifact:
    device: str
    arch: str
    entry: str
    parameters: tuple[Value, ...]
    results: tuple[Value, ...]
    stats: Stats
    source: str
    """An emitted module or, for the reference interpreter, tile-level IR."""
    function: str
    """What `source` calls the entry function."""
    weights: Mapping[str, Array]
    code: tuple[MachineCode, ...] = ()
    """Only a program that was saved has any."""
    holding: Holding | None = None
    bound: Sequence[Any] = ()
    """The frozen arguments or, if `is_initialized`, the held ones."""
    is_initialized: bool = False

    @property
    def main(self) -> Function:
        """The entry function, with the arguments and results that its caller does not see."""
        held, state = (self.holding.held, self.holding.state) if self.holding else ((), ())
        return Function(self.function, self.parameters + held, self.results + held[: len(state)])

    @property
    def least_bytes(self) -> int:
        """The memory that a call needs, whatever its dynamic sizes."""
        values = (*self.parameters, *self.results)
        scratch = self.stats.scratch_bytes if self.stats.exact else 0
        return sum(value.least_bytes for value in values) + scratch

    def keeping(self, arguments: Sequence[object]) -> tuple[object, ...]:
        """Arguments for a call that leaves these ones, which are on the host, as they are."""
        pairs = zip(self.parameters, arguments, strict=True)
        return tuple(np.array(value) if parameter.donated else value for parameter, value in pairs)

    def parts(self) -> list[bytes | memoryview]:
        """The pieces of `to_bytes`, which share the weights' memory."""
        header = {field.name: getattr(self, field.name) for field in fields(self)}
        header |= {"format": FORMAT, "weights": {k: w.nbytes for k, w in self.weights.items()}}
        header["bound"] = [(BY_NUMPY[array.dtype].name, array.shape) for array in self.bound]
        header["code"] = [
            vars(code) | {"kernels": {name: len(image) for name, image in code.kernels.items()}}
            for code in self.code
        ]
        text = json.dumps(header, default=asdict).encode()
        pieces: list[bytes | memoryview] = [len(text).to_bytes(_LENGTH_BYTES, "little") + text]
        pieces += (raw_bytes(array).data for array in (*self.weights.values(), *self.bound))
        pieces += (image for code in self.code for image in code.kernels.values())
        return [x for piece in pieces for x in (piece, bytes(-len(piece) % _ALIGNMENTS[FORMAT]))]

    def to_bytes(self) -> bytes:
        return b"".join(self.parts())

    @staticmethod
    def from_bytes(data: bytes | memoryview) -> "Artifact":
        """Its weights share the memory of `data`."""
        view = memoryview(data)
        end = _LENGTH_BYTES + int.from_bytes(view[:_LENGTH_BYTES], "little")
        header = json.loads(bytes(view[_LENGTH_BYTES:end]))
        if (found := header.pop("format")) > FORMAT:
            raise Error(f"this program was saved in format {found} by a later fusec; upgrade it")

        def take(size: int) -> memoryview:
            nonlocal end
            start = round_up(end, _ALIGNMENTS[found])
            end = start + size
            return view[start:end]

        def take_array(name: str, shape: list[int]) -> Array:
            dtype = ARRAY_DTYPES[name]
            return np.frombuffer(take(prod(shape) * dtype.size), dtype.numpy).reshape(shape)

        sizes = header["weights"].items()
        header["weights"] = {key: np.frombuffer(take(size), np.uint8) for key, size in sizes}
        header["bound"] = [take_array(*each) for each in header.get("bound", ())]
        for code in header.setdefault("code", []):
            code["kernels"] = {name: bytes(take(size)) for name, size in code["kernels"].items()}
        header["code"] = tuple(MachineCode(**code) for code in header["code"])
        for key in ("parameters", "results"):
            header[key] = _values(header[key])
        if holding := header.get("holding"):
            header["holding"] = _holding(**holding)
        return Artifact(**header | {"stats": Stats(**header["stats"])})


def _holding(init: dict[str, Any], held: list[Any], state: list[str], kept: list[int]) -> Holding:
    function = Function(init["name"], _values(init["parameters"]), _values(init["results"]))
    return Holding(function, _values(held), tuple(state), tuple(kept))


def _values(described: list[dict[str, Any]]) -> tuple[Value, ...]:
    return tuple(_value(**each) for each in described)


def _value(name: str, dtype: str, shape: list[int | None] | None, donated: bool = False) -> Value:
    return Value(name, dtype, None if shape is None else tuple(shape), donated)
