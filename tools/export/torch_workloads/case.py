"""What a workload is, and random parameters for one."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import randn


@dataclass
class Case:
    """A function or module, its example inputs, and each input's dynamic dimensions."""

    fn: Callable
    args: tuple[torch.Tensor, ...]
    dynamic: tuple | None = None
    printing: dict | None = None
    """Options for MLIR's printer."""


WORKLOADS: dict[str, Callable[..., Case]] = {}


def workload(build):
    WORKLOADS[build.__name__] = build
    return build


def weight(fan_in, fan_out):
    """A weight in nn.Linear's layout, scaled to keep activations near 1."""
    return randn(fan_out, fan_in) / math.sqrt(fan_in)


def gain(n):
    return 1 + 0.1 * randn(n)


def bias(n):
    return 0.1 * randn(n)


def cast(case, dtype):
    args = tuple(a.to(dtype) if a.is_floating_point() else a for a in case.args)
    return Case(case.fn, args, case.dynamic)


def trained(model):
    """The model for inference, with its biases, gains and statistics moved off 0 and 1."""
    for tensor in model.state_dict().values():
        if tensor.is_floating_point():
            tensor += 0.1 * torch.rand_like(tensor)
    return model.eval()
