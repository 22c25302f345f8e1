"""Calls SciPy's LAPACK and BLAS in place, on each element of a batch."""

import ctypes
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
from llvmlite import binding

from fusec.dtypes import Array
from fusec.primitives.cpu.machine import host
from fusec.routines import spelled
from fusec.runtime.native.linker import Code
from fusec.runtime.routines.call import Unavailable

_MOST_ARGUMENTS = 16

_capsule_name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(
    ("PyCapsule_GetName", ctypes.pythonapi)
)
_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class Work(NamedTuple):
    """Stands for two arguments: a workspace, and its length. The routine is asked for that."""

    dtype: np.dtype[Any]


class Shared(NamedTuple):
    """One array for the whole batch."""

    array: Array


class Copied(NamedTuple):
    """An array that the routine overwrites, and that starts each call as a copy of another."""

    source: Array
    array: Array


Argument = str | int | Array | Shared | Copied | Work
"""A letter, a number, or an array whose first axis is the batch."""


class Lapack:
    """A call that is ready to be made, any number of times.

    Fortran takes every argument by address, so a batch is an address and a step for each.
    """

    def __init__(self, name: str, like: Array, *arguments: Argument) -> None:
        """`like` has the routine's element type, and the length of the batch."""
        self._function, self._count = _address(spelled(name, like.dtype)), len(like)
        self._copies = [each for each in arguments if isinstance(each, Copied)]
        self._scalars = (ctypes.c_int32 * _MOST_ARGUMENTS)()
        self._table = (ctypes.c_int64 * (2 * _MOST_ARGUMENTS))()
        self._arrays: list[Array] = []
        answers: dict[int, Array] = {}
        for place, argument in enumerate(arguments):
            number = place + len(answers)
            if isinstance(argument, Work):
                answers[number] = np.ones(1, argument.dtype)
                self._set(number, Shared(answers[number]))
                self._set(number + 1, -1)
            else:
                self._set(number, argument.array if isinstance(argument, Copied) else argument)
        if answers:
            _batch_loop()[0](self._function, 1, self._table)
        for number, answer in answers.items():
            # An f32 may have rounded the length down.
            length = max(int(float(answer[0].real) * (1 + 2**-22)), 1)
            self._set(number, Shared(np.empty(length, answer.dtype)))
            self._set(number + 1, length)

    def __call__(self) -> None:
        for source, array in self._copies:
            array[...] = source
        _batch_loop()[0](self._function, self._count, self._table)

    def _set(self, number: int, argument: str | int | Array | Shared) -> None:
        if isinstance(argument, str | int):
            self._scalars[number] = ord(argument) if isinstance(argument, str) else argument
            self._table[2 * number] = ctypes.addressof(self._scalars) + 4 * number
            return
        self._arrays.append(array := argument.array if isinstance(argument, Shared) else argument)
        step = 0 if isinstance(argument, Shared) else array.strides[0]
        self._table[2 * number], self._table[2 * number + 1] = array.ctypes.data, step


@cache
def _address(name: str) -> int:
    try:
        module = import_module(f"scipy.linalg.cython_{'blas' if 'trsm' in name else 'lapack'}")
    except ImportError:
        raise Unavailable("it needs SciPy; pip install 'fusec[linalg]'") from None
    capsule = module.__pyx_capi__[name]
    address: int = _capsule_pointer(capsule, _capsule_name(capsule))
    return address


@cache
def _batch_loop() -> tuple[Callable[..., None], Code]:
    """Native, as a small matrix takes less time than a call from Python.

    It always passes the most arguments, which C's calling convention lets a function ignore.
    """
    numbers = range(_MOST_ARGUMENTS)
    addresses = "".join(
        f"""
        %start{n}.at = getelementptr i64, ptr %table, i64 {2 * n}
        %step{n}.at = getelementptr i64, ptr %table, i64 {2 * n + 1}
        %start{n} = load ptr, ptr %start{n}.at
        %step{n} = load i64, ptr %step{n}.at
        %offset{n} = mul i64 %step{n}, %i
        %a{n} = getelementptr i8, ptr %start{n}, i64 %offset{n}"""
        for n in numbers
    )
    text = f"""
        define void @each(ptr %function, i64 %count, ptr %table) {{
        entry:
        br label %loop
        loop:
        %i = phi i64 [0, %entry], [%next, %loop]{addresses}
        call void %function({", ".join(f"ptr %a{n}" for n in numbers)})
        %next = add i64 %i, 1
        %more = icmp slt i64 %next, %count
        br i1 %more, label %loop, label %done
        done:
        ret void
        }}"""
    code = Code(host().target_machine(level=0).emit_object(binding.parse_assembly(text)), "each")
    prototype = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int64, ctypes.c_void_p)
    return prototype(code.addresses["each"]), code
