"""Questions about the nodes of a functional ATen graph."""

import operator
import os
import re
from collections.abc import Iterator
from typing import Any

import torch
from torch._ops import OperatorBase, OpOverload
from torch.fx import Node
from torch.utils._pytree import tree_leaves

from fusec.errors import Position

aten = torch.ops.aten
SYMBOLIC = (torch.SymInt, torch.SymBool, torch.SymFloat)

_SIZE_QUERIES = (aten.sym_size, aten.sym_numel, aten.sym_stride, aten.sym_storage_offset)
_FRAME = re.compile(r'^ *File "(.*)", line (\d+), in ', re.MULTILINE)
_TORCH = os.path.dirname(torch.__file__) + os.sep


def value_of(node: Node) -> Any:
    """What tracing saw: a fake tensor, a symbolic number, a list of them, or `None`."""
    return node.meta.get("val")


def position_of(node: Node) -> Position | None:
    """The innermost line that is the user's, or failing that PyTorch's."""
    frames = _FRAME.findall(node.meta.get("stack_trace") or "")
    frames = [frame for frame in frames if not frame[0].startswith(_TORCH)] or frames
    return Position(frames[-1][0], int(frames[-1][1]), 1) if frames else None


def tensors_of(node: Node) -> Iterator[torch.Tensor]:
    return (leaf for leaf in tree_leaves(value_of(node)) if isinstance(leaf, torch.Tensor))


def first_operand(node: Node) -> Node:
    operand = node.args[0]
    assert isinstance(operand, Node)
    return operand


def is_view(node: Node) -> bool:
    """Whether its result lies in the memory of its first operand."""
    if node.target is operator.getitem:
        return is_view(first_operand(node))
    # The schema of `_unsafe_view` hides that it is one.
    is_op = isinstance(node.target, OpOverload)
    return is_op and (node.target.is_view or node.target is aten._unsafe_view.default)  # type: ignore[union-attr]


def is_mutation(node: Node) -> bool:
    """AOTAutograd leaves only those of the graph's inputs, and means them to come last."""
    return isinstance(node.target, OpOverload) and node.target._schema.is_mutable


def is_size(node: Node) -> bool:
    """Whether it is arithmetic on sizes, which its symbolic value describes in full."""
    if node.op != "call_function" or not isinstance(value_of(node), (*SYMBOLIC, int, float)):
        return False
    if isinstance(node.target, OperatorBase):
        return getattr(node.target, "overloadpacket", None) in _SIZE_QUERIES
    return node.target is not operator.getitem


def finds_size(node: Node) -> bool:
    """Whether it gives a new symbol its value, which depends on data."""
    if node.target is operator.getitem:
        return finds_size(first_operand(node))
    return bool(node.meta.get("unbacked_bindings"))


def owner_of(node: Node) -> Node:
    """The node whose memory this one lies in."""
    while is_view(node):
        node = first_operand(node)
    return node
