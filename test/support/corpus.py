"""The exported programs in test/corpus, each with its inputs and the framework's own outputs."""

from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parents[1] / "corpus"
NAMES = sorted(f"{path.parent.name}/{path.stem}" for path in FOLDER.glob("*/*.mlir"))

_TOLERANCES = {"float16": 2e-3, "bfloat16": 2e-2}
# torch-mlir writes tanh GELU with the constant 0.797724, where PyTorch uses 0.797885.
_TANH_GELU = {"linalg/bias_gelu_tanh", "linalg/gpt2_block", "linalg/dynamic_gpt2_block"}


def path_of(name):
    return FOLDER / f"{name}.mlir"


def arrays(name, prefix):
    with np.load(FOLDER / f"{name}.npz") as data:
        stored = [data[f"{prefix}{i}"] for i in range(sum(key.startswith(prefix) for key in data))]
    # torch-mlir's types are signless, so its uint8 comes and goes as the same bits in int8.
    return [
        x.view(np.int8) if name.startswith("linalg") and x.dtype == np.uint8 else x for x in stored
    ]


def check(name, program):
    """Floats must be within a relative error in norm, and all else equal."""
    outputs = program(*arrays(name, "arg"))
    outputs = outputs if isinstance(outputs, tuple) else (outputs,)
    for got, want in zip(outputs, arrays(name, "out"), strict=True):
        if want.dtype.kind != "f":
            np.testing.assert_array_equal(got, want, strict=True)
            continue
        tolerance = _TOLERANCES.get(got.dtype.name, 1e-4 if name in _TANH_GELU else 1e-5)
        got, finite = got.astype(np.float64), np.isfinite(want)
        np.testing.assert_array_equal(got[~finite], want[~finite])
        error = np.linalg.norm(got[finite] - want[finite])
        assert error <= tolerance * np.linalg.norm(want[finite].astype(np.float64))
