"""The file of large constants that lies beside an emitted module."""

import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

import numpy as np

from fusec.dtypes import Array
from fusec.errors import Error


def weights_path(module: Path) -> Path:
    return module.with_name(f"{module.stem}.weights.npz")


def raw_bytes(array: Array) -> Array:
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8)


def write_npz(stream: BinaryIO, arrays: Mapping[str, Array]) -> None:
    """Unlike `np.savez`, it takes any key and writes the same bytes every time."""
    with zipfile.ZipFile(stream, "w") as archive:
        for key, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{key}.npy"), "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def write_weights(stream: BinaryIO, weights: Mapping[str, Array]) -> None:
    # As bytes, because the .npy format has no bf16.
    write_npz(stream, {key: raw_bytes(array) for key, array in weights.items()})


def read_weights(path: Path) -> dict[str, Array]:
    try:
        with path.open("rb") as stream, np.load(stream, allow_pickle=False) as archive:
            return dict(archive)
    except (OSError, ValueError, EOFError, TypeError, zipfile.BadZipFile) as error:
        raise Error(
            f"cannot read {path}, which 'fusec-opt -t numba -o' writes beside the module: {error}"
        ) from error
