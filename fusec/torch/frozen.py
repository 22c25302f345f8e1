"""Under `freeze=True`, binds a part's weights once for each model that runs it."""

import weakref
from collections.abc import Mapping
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch._guards import TracingContext
from torch.fx import Graph, Node

from fusec.api.artifact import Artifact
from fusec.api.compile import bind
from fusec.torch.call import Run, lender, runner
from fusec.torch.nodes import first_operand, is_mutation, value_of
from fusec.torch.strides import Input
from fusec.torch.tensors import first_bytes

_SAMPLED_BYTES = 64


def weights_of(graph: Graph) -> set[Node]:
    """The parameters, buffers and constants that the graph only reads."""
    traced = TracingContext.get().fw_metadata
    assert traced is not None
    inputs = graph.find_nodes(op="placeholder")[len(traced.tokens) :]
    static = {*(inputs[n] for n in traced.static_input_indices), *graph.find_nodes(op="get_attr")}
    static -= {first_operand(node) for node in graph.nodes if is_mutation(node)}
    tensors = (node for node in static if isinstance(value_of(node), Tensor))
    return {node for node in tensors if Input.of(value_of(node)).is_same_memory}


class _Binding(NamedTuple):
    stamp: list[tuple[int, int, bytes]]
    run: Run
    watchers: list[weakref.ref[Tensor]]


class Frozen:
    """Dynamo gives every model of one class the same graph, so each gets a program of its own."""

    def __init__(
        self, artifact: Artifact, device: torch.device, orders: Mapping[int, list[int]]
    ) -> None:
        """`orders` has the position of each weight, with the order of its axes in the program."""
        self._artifact, self._device, self._orders = artifact, device, orders
        self._bindings: dict[tuple[int, ...], _Binding] = {}

    def __call__(self, tensors: list[Tensor], sizes: list[Any], seed: list[Tensor]) -> Any:
        weights = [tensors[position] for position in self._orders]
        key, stamp = tuple(map(id, weights)), list(map(_stamp, weights))
        if (binding := self._bindings.get(key)) is None or binding.stamp != stamp:
            watchers = [weakref.ref(x, lambda _: self._bindings.pop(key, None)) for x in weights]
            binding = self._bindings[key] = _Binding(stamp, self._bind(weights), watchers)
        others = [each for n, each in enumerate(tensors) if n not in self._orders]
        return binding.run(others, sizes, seed)

    def _bind(self, weights: list[Tensor]) -> Run:
        lend = lender(self._artifact.device, self._device)
        pairs = zip(weights, self._orders.values(), strict=True)
        values = [lend(weight.detach().permute(order)) for weight, order in pairs]
        return runner(bind(self._artifact, values), self._device)


def _stamp(weight: Tensor) -> tuple[int, int, bytes]:
    """PyTorch counts most writes, but not those of fused optimisers, batch norm or `data`.

    Those change nearly every element, so the first few tell. Reading a GPU's would wait for it.
    """
    sample = first_bytes(weight, _SAMPLED_BYTES) if weight.is_cpu else b""
    return weight.data_ptr(), 0 if weight.is_inference() else weight._version, sample
