"""The arrays of `fusec-run`: read from files or made from a seed, and printed or saved."""

import sys
import zipfile
import zlib
from collections.abc import Collection, Mapping, Sequence
from math import prod
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from fusec.api.artifact import Value
from fusec.dtypes import ARRAY_DTYPES, BF16, Array
from fusec.environment import host_memory, require_memory
from fusec.errors import Error
from fusec.files import replacing
from fusec.runtime.arguments import tensor_name
from fusec.runtime.weights import write_npz

DEFAULT_SIZE = 8
_DIGITS = 5
"""Few enough that devices which differ in the last bits nearly always print the same."""

# Between them, zipfile and NumPy's header parser raise all of these for a damaged file.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, TokenError, EOFError, RuntimeError, OverflowError),
    *(ValueError, TypeError, KeyError, SyntaxError, OSError),
)


def load_inputs(paths: Sequence[Path], parameters: Sequence[Value]) -> list[Array]:
    """`arg0`, `arg1`, ... from archives. Each .npy file is the first argument still missing."""
    keys = [f"arg{position}" for position in range(len(parameters))]
    named: dict[str, Array] = {}
    unnamed: list[Array] = []
    for path in paths:
        found = _read(path, keys)
        if isinstance(found, dict):
            named |= found
        else:
            unnamed.append(found)
    missing = [key for key in keys if key not in named]
    if len(unnamed) > len(missing):
        raise Error(f"the program takes {len(missing)} .npy files here, but got {len(unnamed)}")
    if lacking := missing[len(unnamed) :]:
        expected = parameters[keys.index(lacking[0])].type
        raise Error(f"the inputs have no '{lacking[0]}', which must be {expected}")
    named |= zip(missing, unnamed, strict=True)
    # NumPy saves ml_dtypes' bf16 as two opaque bytes.
    return [
        named[key].view(BF16.numpy)
        if parameter.dtype == "bf16" and named[key].dtype == "V2"
        else named[key]
        for key, parameter in zip(keys, parameters, strict=True)
    ]


def _read(path: Path, keys: Collection[str]) -> Array | dict[str, Array]:
    with path.open("rb") as stream:
        try:
            start = stream.read(9)
            stream.seek(0)
            if start.startswith(b"\x93NUMPY"):
                return np.lib.format.read_array(stream, allow_pickle=False)
            if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
                with np.load(stream, allow_pickle=False) as archive:
                    return {key: np.asarray(archive[key]) for key in keys if key in archive}
            if start[8:] == b"{":
                return _read_safetensors(path, keys)
        except _DAMAGE as error:
            pickled = "allow_pickle" in str(error)
            problem = "it holds Python objects, which fusec never unpickles" if pickled else error
            raise Error(f"cannot read {path}: {problem}") from None
    raise Error(f"{path} is not an .npz, .npy or safetensors file")


def _read_safetensors(path: Path, keys: Collection[str]) -> dict[str, Array]:
    import ml_dtypes  # noqa: F401 (safetensors asks NumPy for bf16 by name)
    from safetensors import SafetensorError, safe_open  # A saved program runs without it.

    try:
        with safe_open(path, framework="numpy") as archive:
            return {key: archive.get_tensor(key) for key in set(archive.keys()).intersection(keys)}
    except (SafetensorError, AttributeError) as error:  # The second is for a type that NumPy lacks.
        raise Error(f"cannot read {path}: {error}") from None


def seeded_inputs(
    parameters: Sequence[Value], sizes: Mapping[str, tuple[int, ...]], seed: int, limit: int
) -> list[Array | int]:
    """Floats and the parts of complex numbers in [-1, 1), and integers in [0, `limit`).

    `sizes` holds shapes by argument, and under the empty name every other dynamic size.
    """
    names = {name for i, each in enumerate(parameters) for name in (each.name, f"arg{i}")}
    if unknown := sorted(sizes.keys() - names - {""}):
        raise Error(f"--size names '{unknown[0]}', which is not an argument")
    (default,) = sizes.get("", (DEFAULT_SIZE,))
    shapes = []
    for position, parameter in enumerate(parameters):
        declared = (None,) if parameter.shape is None else parameter.shape
        filled = tuple(default if size is None else size for size in declared)
        shapes.append(sizes.get(f"arg{position}", sizes.get(parameter.name, filled)))
    total = sum(
        prod(shape) * ARRAY_DTYPES[parameter.dtype].size
        for parameter, shape in zip(parameters, shapes, strict=True)
        if parameter.shape is not None
    )
    require_memory(total, host_memory(), "the host")
    random = np.random.default_rng(seed)
    return [_seeded(*pair, random, limit) for pair in zip(parameters, shapes, strict=True)]


def _seeded(
    parameter: Value, shape: tuple[int, ...], random: "np.random.Generator", limit: int
) -> Array | int:
    if parameter.shape is None:
        return shape[0] if parameter.dtype == "index" else bool(shape[0])
    dtype = ARRAY_DTYPES[parameter.dtype]
    if dtype.kind == "complex":
        parts = random.random((*shape, 2), np.finfo(dtype.numpy).dtype) * 2 - 1
        return np.asarray(parts.view(dtype.numpy)[..., 0])
    if dtype.is_float:
        values = random.random(shape, dtype.arithmetic.numpy)
        values *= 2
        values -= 1
        return values.astype(dtype.numpy, copy=False)
    return random.integers(0, limit if dtype.is_integer else 2, shape, dtype.numpy)


def save_outputs(path: Path, results: Sequence[Value], outputs: Sequence[Array]) -> None:
    with replacing(path) as stream:
        write_npz(stream, {r.name: _native(r, x) for r, x in zip(results, outputs, strict=True)})


def format_output(result: Value, output: Array) -> str:
    """A header, and one line a row. Over 1,000 elements, only the edges are shown."""
    type_ = result.dtype if result.shape is None else tensor_name(output.shape, result.dtype)
    text = np.array2string(
        _native(result, output),
        max_line_width=sys.maxsize,
        separator=", ",
        formatter={
            "float_kind": _format_float,
            "complex_kind": lambda z: f"({_format_float(z.real)}, {_format_float(z.imag)})",
            "int_kind": str,
            "bool": lambda x: str(x).lower(),
        },
    )
    return f"{result.name}: {type_}\n" + text.replace("\n\n", "\n").replace("\n\n", "\n")


def _native(result: Value, output: Array) -> Array:
    """bf16 as f32, which holds it exactly and which NumPy can print and save."""
    return output.astype(np.float32) if result.dtype == "bf16" else output


def _format_float(number: Any) -> str:
    value = float(number)
    whole = value.is_integer() and abs(value) < 1e15
    return repr(value if whole else float(f"{value:.{_DIGITS}g}"))
