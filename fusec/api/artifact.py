"""A compiled program as plain data: what the disk cache holds, and what a pickle carries.

As bytes it is the length of a JSON header, the header, and then the weights. Every later release
must read every earlier `FORMAT`.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from math import prod

import numpy as np

from fusec.dtypes import DTYPES, Array
from fusec.errors import Error
from fusec.runtime.arguments import Shape, argument, scalar, tensor_name
from fusec.stats import Stats

FORMAT = 1
_LENGTH_BYTES = 8
_PADDING = 8
"""Each part is padded to the widest element, so that weights are used where they lie."""


@dataclass(frozen=True)
class Value:
    """A parameter or a result of the entry function."""

    name: str
    dtype: str
    shape: Shape | None
    """`None` for a host scalar, whose `dtype` is `index` or `i1`."""

    @property
    def type(self) -> str:
        return self.dtype if self.shape is None else tensor_name(self.shape, self.dtype)

    @property
    def least_bytes(self) -> int:
        """Its size, with each dynamic size taken as zero."""
        if self.shape is None:
            return 0
        return prod(size or 0 for size in self.shape) * DTYPES[self.dtype].size

    def accept(self, value: object) -> Array | int:
        if self.shape is None:
            return scalar(value, self.name, self.dtype)
        return argument(value, self.name, self.dtype, self.shape)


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

    @property
    def least_bytes(self) -> int:
        """The memory that a call needs, whatever its dynamic sizes."""
        values = (*self.parameters, *self.results)
        scratch = self.stats.scratch_bytes if self.stats.exact else 0
        return sum(value.least_bytes for value in values) + scratch

    def to_bytes(self) -> bytes:
        header = {field.name: getattr(self, field.name) for field in fields(self)}
        header |= {"format": FORMAT, "weights": {k: w.nbytes for k, w in self.weights.items()}}
        text = json.dumps(header, default=asdict).encode()
        parts = [len(text).to_bytes(_LENGTH_BYTES, "little"), text, bytes(-len(text) % _PADDING)]
        for weight in self.weights.values():
            raw = np.ascontiguousarray(weight).reshape(-1).view(np.uint8)
            parts += [raw.data, bytes(-raw.size % _PADDING)]  # type: ignore[list-item]
        return b"".join(parts)

    @staticmethod
    def from_bytes(data: bytes) -> "Artifact":
        end = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES], "little")
        header = json.loads(data[_LENGTH_BYTES:end])
        if (found := header.pop("format")) > FORMAT:
            raise Error(f"this program was saved in format {found} by a later fusec; upgrade it")
        for key, size in header["weights"].items():
            start = end + -end % _PADDING
            header["weights"][key] = np.frombuffer(data, np.uint8, size, start)
            end = start + size
        for key in ("parameters", "results"):
            header[key] = tuple(_value(**each) for each in header[key])
        return Artifact(**header | {"stats": Stats(**header["stats"])})


def _value(name: str, dtype: str, shape: list[int | None] | None) -> Value:
    return Value(name, dtype, None if shape is None else tuple(shape))
