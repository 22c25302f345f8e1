"""Makes each workload with PyTorch, and fills the work folder, with torch-mlir for a variant."""

import warnings

import torch
import torch.nn.functional as F
from export import torch_workloads
from export.torch_workloads.case import Case, bias, cast
from torch import randn

from bench.racing.workloads import committed_export


def _filters(count, side, channels):
    """With their channels last, and scaled to keep activations near 1."""
    return randn(count, side, side, channels) / (side * channels**0.5)


def _channels_last(fn):
    """Takes and gives tensors with their channels last, which is cuDNN's fastest layout."""

    def turned(*tensors):
        return fn(*(x.movedim(-1, 1) if x.ndim == 4 else x for x in tensors)).movedim(1, -1)

    return turned


def _conv_stem(batch, side):
    def fn(x, w, b):
        return F.max_pool2d(F.conv2d(x, w, b, stride=2, padding=3).relu(), 3, 2, 1)

    return Case(fn, (randn(batch, 3, side, side), randn(64, 3, 7, 7) / 12, bias(64)))


def _conv_residual(batch, side, channels):
    @_channels_last
    def fn(x, w1, b1, w2, b2):
        y = F.conv2d(x, w1, b1, padding=1).relu()
        return (F.conv2d(y, w2, b2, padding=1) + x).relu()

    layers = (each for _ in range(2) for each in (_filters(channels, 3, channels), bias(channels)))
    return Case(fn, (randn(batch, side, side, channels), *layers))


def _conv_separable(batch, side, channels, hidden):
    @_channels_last
    def fn(x, expand, depthwise, project):
        y = F.conv2d(F.conv2d(x, expand).relu(), depthwise, padding=1, groups=hidden)
        return F.conv2d(y.relu(), project) + x

    filters = _filters(hidden, 1, channels), _filters(hidden, 3, 1), _filters(channels, 1, hidden)
    return Case(fn, (randn(batch, side, side, channels), *filters))


PROGRAMS = torch_workloads.WORKLOADS | {
    "conv_stem": _conv_stem,
    "conv_residual": _conv_residual,
    "conv_separable": _conv_separable,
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

    case, committed = case_of(files.workload), committed_export(files.name)
    outputs = case.fn(*case.args)
    outputs = outputs if isinstance(outputs, tuple) else (outputs,)
    files.save(
        committed.read_text() if committed.exists() else text_of(case),
        [to_numpy(tensor.contiguous()) for tensor in case.args],
        [to_numpy(tensor.contiguous()) for tensor in outputs],
        sum(tensor.nbytes for tensor in (*case.args, *outputs)),
    )
