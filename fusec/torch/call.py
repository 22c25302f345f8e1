"""Runs a part's program on PyTorch's tensors."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from fusec.api.program import Program
from fusec.runtime.native.pool import OVERRIDE
from fusec.torch import threads
from fusec.torch.tensors import as_tensor, borrowed, snapshot

Run = Callable[[list[Tensor], list[Any], list[Tensor]], Any]
"""Takes tensors, sizes, and a seed or none, and gives what a `Program` does."""


class Call:
    __name__ = "fusec_part"  # What the caller's generated code calls it.

    def __init__(
        self,
        run: Run,
        device: torch.device,
        donated: Sequence[int],
        is_random: bool,
    ) -> None:
        self._run, self._device, self._donated, self._is_random = run, device, donated, is_random
        self._is_on_cpu = device.type == "cpu"

    def __call__(self, tensors: list[Tensor], sizes: list[Any]) -> list[Tensor]:
        seed = [torch.randint(2**63 - 1, (), device=self._device)] if self._is_random else []
        token = OVERRIDE.set(threads.pool() if self._is_on_cpu else None)
        try:
            results = self._run(tensors, sizes, seed)
        finally:
            OVERRIDE.reset(token)
        outputs = list(map(as_tensor, results)) if type(results) is tuple else [as_tensor(results)]
        if outputs and outputs[0].device != self._device:
            outputs = [output.to(self._device) for output in outputs]
        return self._update(tensors, outputs) if self._donated else outputs

    def _update(self, tensors: list[Tensor], outputs: list[Tensor]) -> list[Tensor]:
        """Leaves the first outputs in the donated tensors, and gives the others.

        A program may make any result in any donated argument of its size, or in none.
        """
        count, targets = len(self._donated), [tensors[position] for position in self._donated]
        homes = [target.data_ptr() for target in targets]
        addresses = [output.data_ptr() for output in outputs]
        taken = set(homes)
        astray = [n for n in range(count) if addresses[n] != homes[n]]
        for n in (*astray, *range(count, len(outputs))):
            if addresses[n] in taken:
                outputs[n] = outputs[n].clone()
        for n in astray:
            # AOTAutograd counts the write itself, so `data` hides it.
            targets[n].data.copy_(outputs[n])
        return outputs[count:]


def runner(program: Program, device: torch.device) -> Run:
    lend = lender(program.device, device)

    def run(tensors: list[Tensor], sizes: list[Any], seed: list[Tensor]) -> Any:
        return program(*map(lend, tensors), *sizes, *map(lend, seed))

    return run


def lender(program: str, tensors: torch.device) -> Callable[[Tensor], object]:
    """How a program on one device is given tensors of which some or all are on another."""
    if tensors.type == "cpu":
        return borrowed
    # A `cuda` program reads a tensor itself, and queues its work on PyTorch's current stream.
    return Tensor.detach if program == "cuda" else snapshot
