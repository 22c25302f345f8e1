"""What is raced, and the files that hold each workload's export, inputs and expected outputs."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

# Relative errors in norm. torch-mlir rounds a constant of tanh GELU, which alone costs 5e-5.
TOLERANCES = {"float32": 1e-4, "float16": 2e-3, "bfloat16": 2e-2}


@dataclass(frozen=True)
class Workload:
    program: str
    """Its name in `torch_workloads`, and in `jax_workloads`."""
    sizes: dict[str, int]
    dtype: str = "float32"
    relative: str | None = None
    """The round-size f32 workload whose bytes a second this one is held to."""


def _sized(program, names):
    return lambda *sizes, **rest: Workload(
        program, dict(zip(names.split(), sizes, strict=True)), **rest
    )


_softmax = _sized("softmax", "rows cols")
_layernorm = _sized("layernorm", "batch seq dim")
_rmsnorm = _sized("rmsnorm_residual", "batch seq dim")
_silu = _sized("silu_mul", "rows cols")
_column_sum = _sized("column_sum", "rows cols")

BENCHMARKS = {
    "softmax_1024": _softmax(1024, 1024),
    "softmax_4096": _softmax(4096, 4096),
    "layernorm_768": _layernorm(2, 512, 768),
    "layernorm_4096": _layernorm(8, 512, 4096),
    "rmsnorm_residual": _rmsnorm(4, 512, 4096),
    "bias_gelu_erf": Workload("bias_gelu_erf", {"rows": 1024, "cols": 3072}),
    "bias_gelu_tanh": Workload("bias_gelu_tanh", {"rows": 1024, "cols": 3072}),
    "silu_mul": _silu(1024, 4096),
    "rope": Workload("rope", {"batch": 2, "heads": 32, "seq": 512, "dim": 128}),
    "column_sum": _column_sum(8192, 1024),
    "cross_entropy": Workload("cross_entropy", {"rows": 512, "classes": 32000}),
    "softmax_backward": Workload("softmax_backward", {"rows": 4096, "cols": 1024}),
    "layernorm_backward": Workload("layernorm_backward", {"rows": 8192, "cols": 1024}),
    "batchnorm_train": _sized("batchnorm_train", "batch channels height width")(32, 64, 56, 56),
    "masked_attention": _sized("masked_attention", "batch heads seq dim")(1, 12, 512, 64),
    "gpt2_block": _sized("gpt2_block", "batch seq dim heads")(1, 512, 768, 12),
    "llama_block": _sized("llama_block", "batch seq dim heads kv_heads hidden")(
        1, 512, 1024, 16, 4, 2816
    ),
}

_CONVOLUTIONS = {
    "conv_stem": _sized("conv_stem", "batch side")(64, 224),
    "conv_residual": _sized("conv_residual", "batch side channels")(64, 28, 128),
    "conv_separable": _sized("conv_separable", "batch side channels hidden")(64, 56, 32, 192),
}
_WITH_MATMULS = {n: BENCHMARKS[n] for n in ("masked_attention", "gpt2_block", "llama_block")}
ON_GPU = BENCHMARKS | {
    f"{name}_bf16": replace(workload, dtype="bfloat16")
    for name, workload in (_WITH_MATMULS | _CONVOLUTIONS).items()
}
"""A GPU multiplies matrices of half types in other units, so those are raced there too."""

_SQUARE = {"rows": 4096, "cols": 4096}
VARIANTS = {
    "softmax_odd": _softmax(4099, 1021, relative="softmax_4096"),
    "softmax_short": _softmax(1_000_000, 8, relative="softmax_4096"),
    "softmax_long": _softmax(8, 1_000_000, relative="softmax_4096"),
    "softmax_columns": Workload("softmax_columns", _SQUARE, relative="softmax_4096"),
    "softmax_dynamic": Workload("dynamic_softmax", _SQUARE, relative="softmax_4096"),
    "softmax_f16": _softmax(4096, 4096, dtype="float16", relative="softmax_4096"),
    "softmax_bf16": _softmax(4096, 4096, dtype="bfloat16", relative="softmax_4096"),
    "layernorm_odd": _layernorm(1, 4099, 1021, relative="layernorm_4096"),
    "layernorm_short": _layernorm(1, 1_000_000, 8, relative="layernorm_4096"),
    "layernorm_long": _layernorm(1, 8, 1_000_000, relative="layernorm_4096"),
    "layernorm_f16": _layernorm(8, 512, 4096, dtype="float16", relative="layernorm_4096"),
    "rmsnorm_bf16": _rmsnorm(4, 512, 4096, dtype="bfloat16", relative="rmsnorm_residual"),
    "silu_mul_odd": _silu(4099, 1021, relative="silu_mul"),
    "silu_mul_transposed": Workload(
        "silu_mul_transposed", {"rows": 1024, "cols": 4096}, relative="silu_mul"
    ),
    "transpose": Workload("transpose", {"rows": 1024, "cols": 4096}, relative="silu_mul"),
    "transpose_odd": Workload("transpose", {"rows": 4099, "cols": 1021}, relative="transpose"),
    "column_sum_odd": _column_sum(4099, 1021, relative="column_sum"),
    "column_sum_short": _column_sum(1_000_000, 8, relative="column_sum"),
    "column_sum_long": _column_sum(8, 1_000_000, relative="column_sum"),
    "middle_sum": Workload(
        "middle_sum", {"outer": 64, "middle": 512, "inner": 256}, relative="column_sum"
    ),
}

TINY = "tiny"
"""It times the call itself. Compiling it first also keeps imports out of compile times."""

WORKLOADS = ON_GPU | VARIANTS | {TINY: _softmax(4, 8)}


def committed_export(name):
    """From tools/export benchmarks, so that racing them needs no torch-mlir."""
    return Path(__file__).parent / "programs" / f"{name}.mlir"


class Files:
    """One workload in the work folder."""

    def __init__(self, work: Path, name: str):
        self.name, self.workload, self.folder = name, WORKLOADS[name], work / "workloads" / name
        self.mlir, self._index = self.folder / "main.mlir", self.folder / "index.json"

    @property
    def ready(self):
        return self._index.exists() and self._read("workload") == repr(self.workload)

    @property
    def least_bytes(self):
        """Those of the inputs and the outputs."""
        return self._read("bytes")

    def save(self, text, inputs, outputs, least_bytes):
        self.folder.mkdir(parents=True, exist_ok=True)
        self.mlir.write_text(text)
        np.savez(self.folder / "inputs.npz", *inputs)
        np.savez(self.folder / "outputs.npz", *outputs)
        self._index.write_text(json.dumps({"workload": repr(self.workload), "bytes": least_bytes}))

    def inputs(self):
        arrays = self._arrays("inputs")
        if self.workload.dtype != "bfloat16":
            return arrays
        from ml_dtypes import bfloat16  # NumPy's files hold it as float32.

        return [array.astype(bfloat16) for array in arrays]

    def check(self, outputs):
        """Raises unless these are PyTorch's outputs."""
        for number, (got, want) in enumerate(zip(outputs, self._arrays("outputs"), strict=True)):
            if got.shape != want.shape:
                raise ValueError(f"output {number} has shape {got.shape}, not {want.shape}")
            got, want = got.astype(np.float32, copy=False), want.astype(np.float32, copy=False)
            error = np.sqrt(np.square(got - want).sum() / np.square(want).sum())
            if not error <= TOLERANCES[self.workload.dtype]:
                raise ValueError(f"output {number} is off PyTorch's by {error:.1e} in norm")

    def _arrays(self, name):
        with np.load(self.folder / f"{name}.npz") as data:
            return list(data.values())

    def _read(self, key):
        return json.loads(self._index.read_text())[key]
