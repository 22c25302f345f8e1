"""Exports PyTorch workloads to linalg on tensors, through torch-mlir.

    python tools/export torch                  # every workload, into test/corpus/linalg
    python tools/export torch softmax --size rows=4096 --size cols=1024 --no-data -o big

Each workload gives NAME.mlir (one function, @main) and NAME.npz, which holds the inputs (arg0,
arg1, ...) and PyTorch's eager outputs (out0, ...). NumPy has no bfloat16, so bf16 arrays are stored
as float32 values that bf16 represents exactly. The workloads are in tools/export/torch_workloads.
"""

import warnings
from pathlib import Path

import numpy as np
import torch
from torch import nn

from export.options import export_each, parser_for
from export.torch_workloads import WORKLOADS

CORPUS = Path(__file__).parents[2] / "test" / "corpus" / "linalg"


class Wrapper(nn.Module):
    """torch.export takes only modules."""

    def __init__(self, fn):
        super().__init__()
        self.fn = fn

    def forward(self, *args):
        return self.fn(*args)


def to_mlir(case, **options):
    """The torch-mlir module for `case`; `options` go to fx.export_and_import."""
    from torch_mlir import fx  # A race of committed exports needs the rest of this module only.

    return fx.export_and_import(
        Wrapper(case.fn),
        *case.args,
        dynamic_shapes={"args": case.dynamic} if case.dynamic else None,
        output_type="linalg-on-tensors",
        **options,
    )


def to_numpy(tensor):
    return (tensor.float() if tensor.dtype == torch.bfloat16 else tensor).numpy()


@torch.no_grad()
def export(name, directory, sizes, with_data):
    torch.manual_seed(0)
    case = WORKLOADS[name](**sizes)
    text = to_mlir(case).operation.get_asm(**case.printing or {})
    # Debug locations name the files of this checkout.
    (directory / f"{name}.mlir").write_text(text.replace(f"{CORPUS.parents[2]}/", ""))
    if with_data:
        outputs = case.fn(*case.args)
        outputs = outputs if isinstance(outputs, (tuple, list)) else (outputs,)
        arrays = {f"arg{i}": to_numpy(a) for i, a in enumerate(case.args)}
        arrays |= {f"out{i}": to_numpy(o) for i, o in enumerate(outputs)}
        arrays = {key: np.asarray(a, order="C") for key, a in arrays.items()}
        np.savez_compressed(directory / f"{name}.npz", **arrays)


def main():
    options = parser_for(__doc__, WORKLOADS, CORPUS).parse_args()
    warnings.simplefilter("ignore", FutureWarning)
    settings = options.output, dict(options.size), not options.no_data
    return export_each(options, lambda name: export(name, *settings))
