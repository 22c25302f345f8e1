"""The nodes that fusec cannot compile, and what the user is told of them."""

import operator
from collections.abc import Iterator, Mapping

import torch
from torch.fx import Graph, Node
from torch.utils._pytree import tree_leaves

from fusec.errors import Diagnostic, Position, SourceError
from fusec.torch import aten
from fusec.torch.nodes import SYMBOLIC, is_mutation, is_size, is_view, position_of, value_of
from fusec.torch.schedule import device_of
from fusec.torch.tensors import DTYPES

Refusals = Mapping[Node, str]
"""Nodes for PyTorch to run, each with the reason."""

WARNED = set[tuple[str, Position | None]]()
"""A graph is traced again for new sizes, which is no reason for another warning."""


def foreign_nodes(graph: Graph) -> Refusals:
    """The nodes whose operands or results no program can take or give."""
    return {node: why for node in _computing(graph) if (why := _foreign(node))}


def refused_nodes(graph: Graph) -> Refusals:
    reasons = ((node, _foreign(node) or aten.refusal(node)) for node in _computing(graph))
    return {node: why for node, why in reasons if why}


def error_for(refused: Refusals) -> SourceError:
    faults = (
        Diagnostic("error", f"cannot compile {_name(node)}: {why}", position_of(node))
        for node, why in refused.items()
    )
    return SourceError(dict.fromkeys(faults))


def warn_of(refused: Refusals) -> None:
    """One warning for each op, at its first use."""
    first = dict[str, Node]()
    for node in refused:
        first.setdefault(_name(node), node)
    for name, node in first.items():
        if (name, position := position_of(node)) not in WARNED:
            from fusec.diagnostics import report  # It imports xDSL.

            WARNED.add((name, position))
            report(Diagnostic("warning", f"PyTorch runs {name}: {refused[node]}", position))


def _name(node: Node) -> str:
    """Functionalisation may have wrapped the user's op, and a decomposition replaced it."""
    wrapped = (each for each in node.args if isinstance(each, torch._ops.OpOverload))
    op, original = next(wrapped, node.target), node.meta.get("original_aten", node.target)
    is_whole = str(original) in (str(op), str(node.target))
    return f"'{op}'" if is_whole else f"'{op}', a part of '{original}'"


def _computing(graph: Graph) -> Iterator[Node]:
    for node in graph.nodes:
        is_call = node.op == "call_function" and node.target is not operator.getitem
        if is_call and not is_size(node) and not is_mutation(node) and device_of(node):
            yield node


def _foreign(node: Node) -> str | None:
    if not isinstance(node.target, torch._ops.OpOverload):
        return "fusec has no rule for it"
    if is_view(node) and all(user.op == "output" for user in node.users):
        return None
    for value in tree_leaves([value_of(each) for each in (node, *node.all_input_nodes)]):
        if isinstance(value, torch.Tensor):
            if value.layout is not torch.strided or value.is_nested:
                return "fusec has only dense tensors"
            if value.dtype not in DTYPES:
                return f"fusec has no element type for {value.dtype}"
            if value.device.type != "cpu" and value.device != torch.device("cuda", 0):
                return f"fusec runs on the CPU and the first GPU, not on {value.device}"
        elif not isinstance(value, (*SYMBOLIC, int, float)) and value is not None:
            return f"it takes a {type(value).__name__}"
    return None
