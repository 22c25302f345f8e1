"""Drives IREE's compiler and runner, for this CPU."""

import shutil
import subprocess

import numpy as np

_FLAGS = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
    "--iree-input-demote-f64-to-f32=false",
    # The embedded linker has no libm for f64.
    "--iree-llvmcpu-link-embedded=false",
]


def _call(*command):
    subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, timeout=600)


def _element(dtype):
    names = {"bool": "i1", "bfloat16": "bf16"}
    return names.get(dtype.name) or f"{dtype.kind.replace('u', 'i')}{8 * dtype.itemsize}"


def reason(error):
    """One line for a `subprocess.SubprocessError`."""
    lines = str(getattr(error, "stderr", None) or error).splitlines()
    return next((line for line in lines if "error" in line), lines[0])[:300]


class Iree:
    def __init__(self, path=None):
        """`path` is where the tools are, if not on PATH."""
        names = ("iree-compile", "iree-run-module")
        self._compiler, self._runner = (shutil.which(name, path=path) for name in names)
        if not (self._compiler and self._runner):
            raise FileNotFoundError("cannot find iree-compile and iree-run-module")

    def compile(self, text, folder, *flags):
        source, binary = folder / "main.mlir", folder / "main.vmfb"
        source.write_text(text)
        _call(self._compiler, source, *_FLAGS, *flags, "-o", binary)
        return binary

    def run(self, binary, function, arrays, results):
        """`results` has the shape and dtype of each. Arrays go as bytes, since .npy has no bf16."""
        flags = [f"--module={binary}", "--device=local-sync", f"--function={function}"]
        for number, array in enumerate(arrays):
            (path := binary.with_name(f"arg{number}.bin")).write_bytes(array.tobytes())
            type_ = "x".join([*map(str, array.shape), _element(array.dtype)])
            flags.append(f"--input={type_}=@{path}")
        paths = [binary.with_name(f"out{number}.bin") for number in range(len(results))]
        _call(self._runner, *flags, *(f"--output=@{path}" for path in paths))
        rows = zip(paths, results, strict=True)
        return tuple(np.fromfile(path, dtype).reshape(shape) for path, (shape, dtype) in rows)
