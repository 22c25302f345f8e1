"""Walks a graph, applies each node's rule, and reports every node that it cannot import."""

import operator
from dataclasses import dataclass
from typing import Any

import torch
from torch.fx import GraphModule, Node
from torch.fx.node import map_arg
from torch.utils._pytree import tree_leaves
from xdsl.dialects.builtin import FileLineColLoc, IntAttr, ModuleOp, StringAttr, UnknownLoc
from xdsl.utils.exceptions import VerifyException

from fusec.errors import Diagnostic, SourceError
from fusec.passes.common.signatures import set_sizes
from fusec.passes.importing import Unsupported
from fusec.torch.aten.complexes import convert, real_part
from fusec.torch.aten.importer import NUMBERS, Importer, op_name, require_dense, target_name
from fusec.torch.aten.ranges import ranges_of
from fusec.torch.aten.rules import find_rule
from fusec.torch.aten.types import from_torch
from fusec.torch.nodes import position_of


@dataclass(frozen=True)
class Imported:
    module: ModuleOp
    """Its function `main` has an argument for each placeholder, and a result for each output."""
    is_random: bool
    """Whether there is one more argument, the seed: a `tensor<i64>` that each call draws anew."""


def import_graph(graph_module: GraphModule, *, check_sizes: bool = False) -> Imported:
    """Takes a functional graph whose nodes have `meta["val"]`.

    A tensor is passed in row-major order, whatever its strides were. An integer is an `index`,
    a truth an `i1`, and a float a `tensor<f64>`. An output that is `None` has no result.
    Where Dynamo does not guard the call, `check_sizes` checks that each symbol has one value.
    """
    b, errors = Importer(), dict[Diagnostic, None]()
    *nodes, output = graph_module.graph.nodes
    placeholders = [node for node in nodes if node.op == "placeholder"]
    try:
        b.declare(placeholders, check_sizes=check_sizes)
    except Unsupported:
        # Its users say which op it was, and on which line.
        errors = {_diagnose(node, why): None for node in nodes if (why := refusal(node))}
        raise SourceError(errors) from None
    for node in nodes:
        if node.op != "placeholder" and (reason := _try(b, node)):
            errors[_diagnose(node, reason)] = None
    if errors:
        raise SourceError(errors)
    try:
        results = [x for x in tree_leaves(map_arg(output.args[0], b.value)) if x is not None]
        if b.missing_symbols:
            raise Unsupported(f"no argument gives the size {b.missing_symbols[0]}")
    except Unsupported as fault:
        raise SourceError([_diagnose(output, str(fault))]) from None
    ranges = ranges_of([node.meta["val"] for node in placeholders])
    set_sizes(b.function, dict(zip(b.block.args, ranges, strict=False)))
    return Imported(b.finish(results), b.seed is not None)


def refusal(node: Node) -> str | None:
    """Why one node cannot be imported, or `None` if it can."""
    return (
        None if node.op == "output" or node.target is operator.getitem else _try(Importer(), node)
    )


def _try(b: Importer, node: Node) -> str | None:
    b.node, position = node, position_of(node)
    b.location = UnknownLoc()
    if position:
        b.location = FileLineColLoc(StringAttr(position.file), IntAttr(position.line), IntAttr(1))
    try:
        _import(b, node)
    except (Unsupported, VerifyException) as fault:
        return str(fault)
    return None


def _import(b: Importer, node: Node) -> None:
    example = node.meta.get("val")
    if node.op == "placeholder":
        b.declare([node])
    elif node.target is operator.getitem:
        if isinstance(example, torch.Tensor):
            operands: Any = map_arg(node.args, b.value)
            b.values[node] = operands[0][operands[1]]
    elif isinstance(example, NUMBERS) and not _reads_elements(node):
        # Arithmetic on sizes is computed where it is used, from what PyTorch knows it to equal.
        return
    else:
        rule = find_rule(node.target)
        for tensor in tree_leaves(example):
            if isinstance(tensor, torch.Tensor):
                from_torch(require_dense(tensor).dtype)
        results = tree_leaves(example)
        is_empty = results and all(map(_is_empty, results))
        b.values[node] = _as_traced(b, None if is_empty else rule(b), example)


def _reads_elements(node: Node) -> bool:
    """Whether a node that gives a number needs more than sizes to compute it."""
    is_op = isinstance(node.target, torch._ops.OperatorBase)
    return is_op and not node.target.__name__.startswith("sym_")  # type: ignore[union-attr]


def _is_empty(example: object) -> bool:
    return isinstance(example, torch.Tensor) and any(
        isinstance(size, int) and size == 0 for size in example.shape
    )


def _as_traced(b: Importer, value: Any, example: Any) -> Any:
    """A rule's result, with the types and sizes that PyTorch found. `None` stands for zeros."""
    if isinstance(example, (list, tuple)):
        values = [None] * len(example) if value is None else value
        return [_as_traced(b, *pair) for pair in zip(values, example, strict=True)]
    if not isinstance(example, torch.Tensor):
        return value
    value = 0 if value is None or _is_empty(example) else value
    result = b.conformed(convert(b, value, from_torch(example.dtype)), example)
    named = real_part(result).value
    named.name_hint = named.name_hint or b.node.name
    return result


def _diagnose(node: Node, reason: str) -> Diagnostic:
    name, original = target_name(node), op_name(node)
    within = "" if original == name else f", a part of '{original}'"
    return Diagnostic("error", f"cannot compile '{name}'{within}: {reason}", position_of(node))
