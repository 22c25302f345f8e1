"""Fills the work folder, with PyTorch and torch-mlir."""

import warnings

import torch
import torch.nn.functional as F
import torch_workloads
from export_torch import to_mlir, to_numpy
from torch import randn
from torch_workloads.case import Case, cast

PROGRAMS = torch_workloads.WORKLOADS | {
    "softmax_columns": lambda rows, cols: Case(lambda x: x.softmax(0), (randn(rows, cols),)),
    "transpose": lambda rows, cols: Case(lambda x: x.T.contiguous(), (randn(rows, cols),)),
    "silu_mul_transposed": lambda rows, cols: Case(
        lambda g, u: F.silu(g) * u.T, (randn(rows, cols), randn(cols, rows))
    ),
    "middle_sum": lambda outer, middle, inner: Case(
        lambda x: x.sum(1), (randn(outer, middle, inner),)
    ),
}


@torch.no_grad()
def export(files):
    warnings.simplefilter("ignore", FutureWarning)
    torch.manual_seed(0)
    workload = files.workload
    case = PROGRAMS[workload.program](**workload.sizes)
    if workload.dtype != "float32":
        case = cast(case, getattr(torch, workload.dtype))
    outputs = case.fn(*case.args)
    outputs = outputs if isinstance(outputs, tuple) else (outputs,)
    files.save(
        to_mlir(case).operation.get_asm(),
        [to_numpy(tensor.contiguous()) for tensor in case.args],
        [to_numpy(tensor.contiguous()) for tensor in outputs],
        sum(tensor.nbytes for tensor in (*case.args, *outputs)),
    )
