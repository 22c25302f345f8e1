"""Under `freeze=True`, binds a part's weights once for each model that runs it."""

import weakref
from collections.abc import Mapping
from itertools import compress
from operator import attrgetter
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
_VERSION = attrgetter("_version")


def weights_of(graph: Graph) -> set[Node]:
    """The parameters, buffers and constants that the graph only reads."""
    traced = TracingContext.get().fw_metadata
    assert traced is not None
    inputs = graph.find_nodes(op="placeholder")[len(traced.tokens) :]
    static = {*(inputs[n] for n in traced.static_input_indices), *graph.find_nodes(op="get_attr")}
    static -= {first_operand(node) for node in graph.nodes if is_mutation(node)}
    tensors = (node for node in static if isinstance(value_of(node), Tensor))
    return {node for node in tensors if Input.of(value_of(node)).is_same_memory}


class _Stamp:
    """What weights were when they were bound. Each call checks hundreds, so no loop is Python's.

    PyTorch counts most writes, but not those of fused optimisers, batch norm or `data`. Those
    change nearly every element, so the first few tell. Reading a GPU's would wait for it.
    """

    def __init__(self, weights: list[Tensor]) -> None:
        self._are_counted = [not weight.is_inference() for weight in weights]
        self._addresses, self._versions = self._read(weights)
        self._samples = [first_bytes(x, _SAMPLED_BYTES) for x in weights if x.is_cpu]
        self._bytes = b"".join(self._samples)

    def _read(self, weights: list[Tensor]) -> tuple[list[int], list[int]]:
        counted = compress(weights, self._are_counted)
        return list(map(Tensor.data_ptr, weights)), list(map(_VERSION, counted))

    def holds(self, weights: list[Tensor]) -> bool:
        # The samples are views, and may be read only while the weights are where they were.
        is_unmoved = self._read(weights) == (self._addresses, self._versions)
        return is_unmoved and b"".join(self._samples) == self._bytes


class _Binding(NamedTuple):
    stamp: _Stamp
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
        self._are_passed: list[bool] = []

    def __call__(self, tensors: list[Tensor], sizes: list[Any], seed: list[Tensor]) -> Any:
        if not self._are_passed:
            self._are_passed = [n not in self._orders for n in range(len(tensors))]
        weights = list(map(tensors.__getitem__, self._orders))
        key = tuple(map(id, weights))
        if (binding := self._bindings.get(key)) is None or not binding.stamp.holds(weights):
            watchers = [weakref.ref(x, lambda _: self._bindings.pop(key, None)) for x in weights]
            binding = self._bindings[key] = _Binding(_Stamp(weights), self._bind(weights), watchers)
        return binding.run(list(compress(tensors, self._are_passed)), sizes, seed)

    def _bind(self, weights: list[Tensor]) -> Run:
        lend = lender(self._artifact.device, self._device)
        pairs = zip(weights, self._orders.values(), strict=True)
        values = [lend(weight.detach().permute(order)) for weight, order in pairs]
        return runner(bind(self._artifact, values), self._device)
