"""One launch of a routine, on any device."""

import ctypes
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from fusec.dtypes import Array, DType
from fusec.errors import Error, located
from fusec.routines import FOURIER, Routine

_LARGEST_SIZE = 2**31 - 1
"""LAPACK and cuBLAS take sizes of 32 bits."""


class Unavailable(Exception):
    """A library is missing or has failed. The text completes "cannot run <routine>: ..."."""


class Tensor(NamedTuple):
    """An operand or a result. Its first axis is the batch."""

    address: int
    shape: tuple[int, ...]
    dtype: DType

    @property
    def size(self) -> int:
        """In bytes."""
        return prod(self.shape) * self.dtype.size

    def at(self, number: int) -> int:
        """The address of one element of the batch."""
        return self.address + number * prod(self.shape[1:]) * self.dtype.size

    def on_host(self) -> Array:
        memory = (ctypes.c_char * self.size).from_address(self.address)
        return np.ndarray(self.shape, self.dtype.numpy, memoryview(memory))


class RoutineCall:
    """`words` are the sizes, and then the addresses of the operands and the results."""

    def __init__(self, routine: Routine, batch: int, words: Sequence[int]) -> None:
        self.routine, self.batch = routine, batch
        self.sizes = sizes = dict(zip(routine.letters, words, strict=False))
        if misfit := routine.misfit(sizes):
            raise self.error(misfit)
        if routine.name not in FOURIER and max(*sizes.values(), batch) > _LARGEST_SIZE:
            raise self.error(f"{routine.name} takes sizes of up to {_LARGEST_SIZE:,}")
        slots = zip(words[len(sizes) :], (*routine.operands, *routine.results), strict=True)
        tensors = [
            Tensor(address, (batch, *[sizes[letter] for letter in letters]), dtype)
            for address, (letters, dtype) in slots
        ]
        self.operands = tensors[: len(routine.operands)]
        self.results = tensors[len(routine.operands) :]

    def error(self, message: str) -> Error:
        return located(f"{self.routine.where}: error: {message}" if self.routine.where else message)

    def failure(self, reason: Exception) -> Error:
        return self.error(f"cannot run {self.routine.name}: {reason}")
