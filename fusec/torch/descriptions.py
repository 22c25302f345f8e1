"""Describes all that the importer reads of a graph, so that the cache answers without it."""

import struct

import torch
from torch.fx import Graph, Node

from fusec.torch.nodes import position_of, value_of

_SPELLED_IN_FULL = (
    *(type(None), bool, int, str),
    *(torch.dtype, torch.device, torch.layout, torch.memory_format),
)


class _IndescribableError(Exception):
    pass


def describe(graph: Graph) -> str | None:
    """Equal only for graphs that are imported as the same IR.

    A graph with symbols has none, as what PyTorch knows of them is kept outside the graph.
    """
    try:
        # Integers that are compared with a float are promoted to the default type, in no node.
        return repr([torch.__version__, torch.get_default_dtype(), *map(_row, graph.nodes)])
    except _IndescribableError:
        return None


def _row(node: Node) -> tuple[object, ...]:
    names = node.name, node.op, node._pretty_print_target(node.target)
    origin = str(node.meta.get("original_aten")), position_of(node)
    return *names, *origin, _plain([node.args, [*node.kwargs.items()], value_of(node)])


def _plain(x: object) -> object:
    match x:
        case Node():
            return {"node": x.name}
        case list() | tuple():
            return [_plain(each) for each in x]
        case float() | complex():
            # A NaN's sign and payload have no spelling.
            return type(x).__name__, struct.pack("dd", x.real, x.imag)
        case torch.Tensor(layout=torch.strided, is_nested=False):
            layout = _plain([x.shape, x.stride(), x.storage_offset()])
            return x.dtype, x.device, layout, x.is_conj(), x.is_neg()
    if type(x) not in _SPELLED_IN_FULL:
        raise _IndescribableError
    return x
