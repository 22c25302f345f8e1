"""Runs kernels on the fake GPU's memory. An access may stray, but not outside its allocation."""

import ctypes
import re

import numpy as np
from support.fake_driver.machine import ILLEGAL_ADDRESS, Work, require

from fusec.dtypes import DTYPES
from fusec.primitives.sim.memory import Allocation, Pointer, SimBuffer, lazy_zeros
from fusec.runtime.sim import SimBackend

_STATIC_SHARED, _MOST_SHARED = 48 << 10, 227 << 10


class _Simulator(SimBackend):
    def _bind(self, source, arguments):
        """Where a buffer ends is not known here, so races between threads are left to cuda-sim."""
        return {
            name: Pointer(name, value, None, False) if isinstance(value, SimBuffer) else value
            for name, value in zip(source.parameters, arguments, strict=True)
        }


class Cubin:
    """Machine code cannot run here, so the kernel that it was built from is interpreted."""

    def __init__(self, image, kernel):
        header = ctypes.string_at(image, 64)
        require(header.startswith(b"\x7fELF"), "the image is no cubin")
        self.contents = ctypes.string_at(image, int.from_bytes(header[40:48], "little"))
        # The architecture moved up a byte of the flags in version 8 of NVIDIA's ABI.
        self.capability = divmod(header[48 + (header[8] >= 8)], 10)
        self.kernel, self.count = kernel, len(kernel.parameters)
        self.most_shared = _STATIC_SHARED
        self._source = _Simulator().load(kernel, b"")

    def defines(self, name):
        return b"\0" + name + b"\0" in self.contents

    def allow_shared(self, size):
        require(0 <= size <= _MOST_SHARED, f"no block can have {size} bytes of shared memory")
        self.most_shared = size

    def work(self, machine, grid, threads, shared, words):
        kernel, source = self.kernel, self._source
        require((threads, shared) == (kernel.threads, kernel.shared), "a launch of the wrong shape")
        require(shared <= self.most_shared, "the function was not allowed that shared memory")
        values, reads, writes = [], [], []
        for name, kind, word in zip(source.parameters, kernel.parameters, words, strict=True):
            if kind == "index":
                values.append(word)
                continue
            dtype, data = DTYPES[kind.split()[-1].removesuffix("*")], np.empty(0, np.uint8)
            if word:
                require(word % 16 == 0, f"{name} is misaligned", ILLEGAL_ADDRESS)
                block, _ = machine.bytes_at(word, 0)
                data = block.data[word - block.address :]
                (writes if name in source.maybe_written else reads).append(block)
            memory = Allocation(data, lazy_zeros(data.size))
            values.append(SimBuffer(memory, 0, data.size // dtype.size, dtype))
        run = lambda: _Simulator().launch(source, grid, values, 0)  # noqa: E731
        return Work(f"kernel {source.name}", run, tuple(reads), tuple(writes))


class Ptx:
    """The runtime's copy kernel, interpreted from its text. It reads its first parameter's block
    and writes its second's."""

    capability = None

    def __init__(self, image):
        text = ctypes.string_at(image).decode()
        self.name, parameters, body = re.search(
            r"(?s)\.entry (\w+)\((.*?)\)\s*{(.*)}", text
        ).groups()
        self._parameters = re.findall(r"\.param \.u64 (\w+)", parameters)
        self.count = len(self._parameters)
        lines = (re.findall(r"[@%\w.]+", line) for line in body.split(";"))
        self._code = [words for words in lines if words and words[0] != ".reg"]

    def defines(self, name):
        return name.decode() == self.name

    def work(self, machine, grid, threads, shared, words):
        source, target = (machine.bytes_at(word, 1)[0] for word in words[:2])
        parameters = dict(zip(self._parameters, words, strict=True))
        run = lambda: self._run(grid, threads, parameters, source, target)  # noqa: E731
        return Work("the copy kernel", run, (source,), (target,))

    def _run(self, grid, threads, parameters, source, target):
        block, thread = np.divmod(np.arange(grid * threads), threads)
        values = {"%ctaid.x": block, "%tid.x": thread}
        for instruction, *operands in self._code:
            operation, *modifiers = instruction.split(".")
            if instruction.startswith("@") and operands == ["ret"]:
                going_on = ~values[instruction[1:]]
                values = {name: value[going_on] for name, value in values.items()}
            elif instruction == "ld.param.u64":
                values[operands[0]] = np.full_like(values["%tid.x"], parameters[operands[1]])
            elif operation == "ld":
                values[operands[0]] = source.data[_bytes(source, values[operands[-1]], modifiers)]
            elif operation == "st":
                target.data[_bytes(target, values[operands[0]], modifiers)] = values[operands[1]]
            elif instruction != "ret":
                inputs = (int(each) if each.isdigit() else values[each] for each in operands[1:])
                values[operands[0]] = _ARITHMETIC[instruction](*inputs)


_ARITHMETIC = {
    **dict.fromkeys(["mov.u32", "mov.u64", "cvt.u64.u32"], lambda a: a),
    **dict.fromkeys(["mad.wide.u32", "mad.lo.s64"], lambda a, b, c: a * b + c),
    "setp.ge.u64": np.greater_equal,
    "div.u64": np.floor_divide,
    "rem.u64": np.remainder,
}


def _bytes(block, addresses, modifiers):
    width = int(modifiers[-1][1:]) // 8 * (2 if "v2" in modifiers else 1)
    offsets = addresses - block.address
    is_inside = (offsets >= 0) & (offsets + width <= block.data.size)
    require(is_inside.all(), "a copy leaves its allocation", ILLEGAL_ADDRESS)
    require(not (addresses % width).any(), "a misaligned copy", ILLEGAL_ADDRESS)
    return offsets[:, None] + np.arange(width)
