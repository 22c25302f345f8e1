"""What PyTorch rewrites while it traces, so that only ops with rules are left."""

from collections.abc import Callable
from functools import cache
from typing import Any

import torch._refs.fft
import torch._refs.linalg
import torch._refs.nn.functional
import torch._refs.special
from torch._decomp import decomposition_table
from torch._ops import OpOverload

from fusec.runtime.cache import DiskCache, cache_key
from fusec.torch.aten.composites import COMPOSITES


@cache
def decompositions() -> dict[OpOverload, Callable[..., Any]]:
    """PyTorch's own for each functional op that has no rule, and ours where it has none."""
    return {
        op: function
        for op, function in (decomposition_table | COMPOSITES).items()
        if isinstance(op, OpOverload) and _is_functional(op) and not _has_rule(op)
    }


def _has_rule(op: OpOverload) -> bool:
    return not op._schema.is_mutable and not _ruled().isdisjoint([str(op), str(op.overloadpacket)])


@cache
def _ruled() -> frozenset[str]:
    """The names in the table of rules. They are cached, as importing it imports the compiler."""
    disk, key = DiskCache(), cache_key("rules")
    if (names := disk.get(key)) is None:
        from fusec.torch.aten.rules import RULES

        disk.put(key, names := " ".join(RULES).encode())
    return frozenset(names.decode().split())


def _is_functional(op: OpOverload) -> bool:
    # Out of training, this one is left in the graph although its schema says that it writes.
    return not op._schema.is_mutable or op is torch.ops.aten._native_batch_norm_legit.default


def covers(op: OpOverload) -> bool:
    """Whether the op has a rule, or is replaced by others while PyTorch traces."""
    is_composite = op.has_kernel_for_dispatch_key(torch._C.DispatchKey.CompositeImplicitAutograd)
    return _has_rule(op) or op in decompositions() or is_composite
