"""Runs the loops of a host function as native code.

Each loop becomes a kernel of one task, which launches other kernels. It is built, cached and saved
as they are. The rest of the function stays Python, and calls it:

    for i in range(n):                          _main_loop_5f0c(device, (step,), (u, arena), (n,))
        v = device.view(arena, 0, 81, "f32")
        device.launch(step, 1, (u, v))
        device.copy(v, u)
"""

import ast
import hashlib
import linecache
import weakref
from collections.abc import Sequence
from itertools import count
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from fusec.runtime.backend import Kernel
from fusec.runtime.cpu.host_loops.outline import Loop, outline
from fusec.runtime.cpu.host_loops.types import Types
from fusec.runtime.device import Buffer, Device
from fusec.runtime.native import pool
from fusec.runtime.source import definition

_HALF = 1 << 63
_numbers = count()


def with_native_loops(function: FunctionType) -> tuple[FunctionType, list[Kernel]]:
    """The same function with calls in place of its loops, and the kernels that those run."""
    if (tree := definition(function)) is None:
        return function, []
    names, kernels = function.__globals__, list[Kernel]()

    def declare(loop: Loop) -> str:
        # Saved code is found by name, and must not be taken for a loop that is outlined otherwise.
        digest = hashlib.sha256(loop.text.encode()).hexdigest()[:12]
        kernels.append(kernel := _kernel(f"{function.__name__}_loop_{digest}", loop))
        names[caller := f"_loop_{next(_numbers)}"] = _Caller(kernel, loop)
        return caller

    outline(tree, Types(tree, names), declare)
    tree.decorator_list = []
    module = compile(ast.Module([tree], []), function.__code__.co_filename, "exec")
    (code,) = (each for each in module.co_consts if isinstance(each, CodeType))
    return FunctionType(code, names, argdefs=function.__defaults__), kernels


def _kernel(name: str, loop: Loop) -> Kernel:
    text, file = f"def {name}{loop.text}\n", f"<fusec loop {next(_numbers)}>"
    linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
    scope: dict[str, Any] = {}
    exec(compile(text, file, "exec"), scope)
    kernel = Kernel(scope.pop(name), loop.parameters, is_host=True)
    weakref.finalize(kernel, linecache.cache.pop, file, None).atexit = False
    return kernel


class _Caller:
    """Passes a loop's variables in, launches it, and gives back those that it has changed."""

    def __init__(self, kernel: Kernel, loop: Loop) -> None:
        self._kernel, self._messages, self._scratch = kernel, loop.messages, loop.scratch
        self._results = [bool if type_ == "i1" else int for type_ in loop.results]

    def __call__(
        self,
        device: Device,
        kernels: Sequence[Kernel],
        buffers: Sequence[Buffer],
        numbers: Sequence[int],
    ) -> list[int]:
        held: dict[int, Buffer] = {}

        def reserve(site: int, count: int) -> int:
            if site in held:
                device.release(held.pop(site))
            held[site] = device.scratch(count, self._scratch[site])
            return int(held[site].storage.ctypes.data)

        results = np.zeros(1 + len(self._results), np.int64)
        arguments = [results, *pool.current().for_loops, id(reserve)]
        arguments += [device.handle(kernel).address for kernel in kernels]
        for buffer in buffers:
            arguments += (buffer.storage, buffer.count * buffer.dtype.size)
        # An `index` wraps, but Python's own arithmetic before the loop has not done so.
        arguments += [(number + _HALF) % (2 * _HALF) - _HALF for number in numbers]
        device.backend.launch(device.handle(self._kernel), 1, arguments, 0)
        for buffer in held.values():
            device.release(buffer)
        failure, *values = results.tolist()
        if failure:
            device.fail(self._messages[failure - 1])
        return [convert(value) for convert, value in zip(self._results, values, strict=True)]
