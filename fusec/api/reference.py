"""The `reference` device."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from xdsl.dialects.builtin import ArrayAttr, FusedLoc, ModuleOp

from fusec import parsing
from fusec.api.artifact import Artifact, Function, Value
from fusec.api.runner import Runner
from fusec.dtypes import ARRAY_DTYPES, C64, C128, PACKED_AS
from fusec.environment import host_memory, require_memory
from fusec.reference import evaluate
from fusec.runtime.backend import Call


class Interpreted(Runner):
    def __init__(self, artifact: Artifact) -> None:
        require_memory(artifact.least_bytes, host_memory(), "the host")
        self._module = parsing.parse(artifact.source, "<reference>")
        for op in self._module.walk():
            # The parser puts its own position first, but errors should give the user's.
            match op.location:
                case FusedLoc(locations=ArrayAttr(data=[_, original])):
                    op.location = original
        super().__init__(artifact)

    def _caller(self, function: Function) -> Call:
        return partial(_interpret, self._module, function)


def _interpret(
    module: ModuleOp, function: Function, arguments: Sequence[object], stream: object
) -> Any:
    pairs = zip(function.parameters, arguments, strict=True)
    accepted = [_packed(parameter.accept(value)) for parameter, value in pairs]
    results = evaluate(module, function.name, accepted)
    results = tuple(map(_unpacked, results, function.results))
    return results[0] if len(results) == 1 else results


def _packed(value: Any) -> Any:
    if not np.iscomplexobj(value):
        return value
    if value.dtype == C64.numpy:
        return value.view(PACKED_AS[C64].numpy)
    return value[..., None].view(PACKED_AS[C128].numpy)


def _unpacked(value: Any, result: Value) -> Any:
    dtype = ARRAY_DTYPES.get(result.dtype)
    if dtype is None or dtype not in PACKED_AS:
        return value
    array = np.array(value, order="C").view(dtype.numpy)
    return array if dtype is C64 else array[..., 0]
