"""What a workload is, and seeded inputs for one."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np


@dataclass
class Case:
    """A function, its example inputs and, if dynamic, each input's symbolic shape."""

    fn: Callable
    args: tuple[np.ndarray, ...]
    dynamic: tuple[str, ...] | None = None
    generic: bool = False
    debug_info: bool = False


WORKLOADS: dict[str, Callable[..., Case]] = {}


def workload(build):
    WORKLOADS[build.__name__] = build
    return build


def randn(*shape):
    return np.random.standard_normal(shape).astype(np.float32)


def randint(low, high, *shape, dtype=np.int32):
    return np.random.randint(low, high, shape, dtype)


def weight(fan_in, fan_out):
    return randn(fan_in, fan_out) / math.sqrt(fan_in)


def gain(n):
    return 1 + 0.1 * randn(n)


def bias(n):
    return 0.1 * randn(n)


def cast(case, dtype):
    return replace(case, args=tuple(a.astype(dtype) for a in case.args))
