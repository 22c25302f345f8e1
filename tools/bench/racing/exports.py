"""Makes each workload with PyTorch, and fills the work folder, which also takes torch-mlir."""

import warnings

import torch
import torch.nn.functional as F
from export import torch_workloads
from export.torch_workloads.case import Case, cast
from torch import randn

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


def case_of(workload):
    torch.manual_seed(0)
    case = PROGRAMS[workload.program](**workload.sizes)
    return case if workload.dtype == "float32" else cast(case, getattr(torch, workload.dtype))


@torch.no_grad()
def text_of(case):
    from export.torch import to_mlir

    warnings.simplefilter("ignore", FutureWarning)
    return to_mlir(case).operation.get_asm()


@torch.no_grad()
def export(files):
    from export.torch import to_numpy

    case = case_of(files.workload)
    outputs = case.fn(*case.args)
    outputs = outputs if isinstance(outputs, tuple) else (outputs,)
    files.save(
        text_of(case),
        [to_numpy(tensor.contiguous()) for tensor in case.args],
        [to_numpy(tensor.contiguous()) for tensor in outputs],
        sum(tensor.nbytes for tensor in (*case.args, *outputs)),
    )
