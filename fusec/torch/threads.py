"""Kernels run on PyTorch's own threads, so that two pools never compete for the cores."""

import ctypes
from functools import cache

import torch

from fusec.runtime.native.pool import Pool


def pool() -> Pool:
    return _pool(torch.get_num_threads())


@cache
def _pool(threads: int) -> Pool:
    library = ctypes.CDLL(torch._C.__file__)
    # A build without GNU's interface to OpenMP, as for macOS, still gives its count.
    return Pool(threads, library if hasattr(library, "GOMP_parallel") else None)
