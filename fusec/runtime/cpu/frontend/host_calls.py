"""What `device` and `indices` stand for in a host loop, as host_loops/outline.py writes it.

A buffer is a tuple of its address and its bytes. A call that can fail takes its message's number.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir

from fusec.dtypes import DTYPES, I1, I64, UI8
from fusec.primitives.llvm.common import load
from fusec.primitives.llvm.scalar import OPS
from fusec.primitives.llvm.values import Native, Pointer, Vec, llvm_type
from fusec.runtime.cpu.frontend.builtins import BUILTINS, Module
from fusec.runtime.cpu.frontend.numbers import Numbers, floored_division

Buffer = tuple[Pointer, Native]
_WORD = llvm_type(I64)


def host_builtins(results: Pointer, *addresses: Native) -> dict[str, object]:
    calls = _Device(results, *(address.vector for address in addresses))
    names = ("launch", "scratch", "release", "view", "copy", "read", "check", "fail")
    device = Module({name: getattr(calls, name) for name in names})
    indices = Module({name: partial(_on_indices, op) for name, op in _INDICES.items()})
    return BUILTINS | {"device": device, "indices": indices}


class _Device:
    def __init__(self, results: Pointer, launcher: Vec, python: Vec, reserve: Vec) -> None:
        self._results, self._launcher = results, launcher
        self._python, self._reserve = python, reserve
        self._cpu, self._builder = results.target, results.target.builder

    def launch(
        self,
        numbers: Numbers,
        kernel: Native,
        grid: object,
        arguments: tuple[Any, ...],
        workspace: object = 0,
    ) -> None:
        builder, tasks = self._builder, numbers.integer(grid)
        with builder.goto_entry_block():
            words = Pointer(self._cpu, I64, builder.alloca(_WORD, len(arguments)))
        for n, each in enumerate(arguments):
            word = self._address(each[0]) if isinstance(each, tuple) else numbers.integer(each)
            self._cpu.store(words + n, word, None)
        zero, one, size = map(numbers.integer, (0, 1, workspace))
        with builder.if_else((tasks.eq(1) & size.eq(0)).value) as (is_small, otherwise):
            with is_small:
                self._call(kernel.vector, self._address(words), zero, one, zero)
            with otherwise, builder.if_then((tasks > 0).value):
                self._call(self._launcher, kernel.vector, self._address(words), tasks, size)

    def scratch(self, numbers: Numbers, count: object, dtype: str, site: int) -> Buffer:
        """Each call in the source keeps its memory, and asks Python for more only to grow."""
        cpu, builder, length = self._cpu, self._builder, numbers.integer(count)
        with builder.goto_entry_block():
            address, room = (Pointer(cpu, I64, builder.alloca(_WORD)) for _ in range(2))
            cpu.store(room, cpu.integer(-1), None)
        held = cpu.load(room, 1, None)
        with builder.if_then(((length > held) | (length < 0)).value, likely=False):
            # A size that has grown once is likely to grow in every trip.
            wanted = ((held >= 0) & (length > 0)).select(length + (length >> 2), length)
            memory = self._call(
                self._python, self._reserve, cpu.integer(site), wanted, result=_WORD
            )
            cpu.store(address, length.holding(memory), None)
            cpu.store(room, wanted, None)
        start = builder.inttoptr(cpu.load(address, 1, None).value, llvm_type(UI8).as_pointer())
        return Pointer(cpu, UI8, start), Native(length * DTYPES[dtype].size)

    def release(self, numbers: Numbers, buffer: Buffer) -> None:
        """Python gives the memory back once the loop has ended."""

    def view(
        self,
        numbers: Numbers,
        buffer: Buffer,
        offset: object,
        count: object,
        dtype: str,
        failure: int,
    ) -> Buffer:
        pointer, size = buffer[0], buffer[1].vector
        start, length, element = numbers.integer(offset), numbers.integer(count), DTYPES[dtype].size
        # As unsigned numbers, negative ones are too large.
        room = (size - start).binary("udiv", element)
        self._require((start.bits <= size.bits) & (length.bits <= room.bits), failure)
        return pointer + start, Native(length * element)

    def copy(self, numbers: Numbers, source: Buffer, target: Buffer, failure: int) -> None:
        size = source[1].vector
        self._require(size.eq(target[1].vector), failure)
        is_volatile = self._cpu.constant(False, I1)
        operands = [each.value for each in (target[0], source[0], size, is_volatile)]
        self._cpu.call("llvm.memmove.p0.p0.i64", ir.VoidType(), operands)

    def read(self, numbers: Numbers, buffer: Buffer, dtype: str) -> Native:
        untyped = Pointer(self._cpu, DTYPES[dtype], buffer[0].value)
        element = load(self._cpu, Pointer(self._cpu, untyped.dtype, untyped.address()), 0, 1)
        return Native(element if element.dtype is I1 else element.resize(I64))

    def check(self, numbers: Numbers, flag: Buffer, failure: int) -> None:
        self._require(self.read(numbers, flag, "i1").vector, failure)

    def fail(self, numbers: Numbers, failure: int) -> None:
        self._require(numbers.truth(False), failure)

    def _require(self, condition: Vec, failure: int) -> None:
        with self._builder.if_then((~condition).value, likely=False):
            self._cpu.store(self._results, self._cpu.integer(failure), None)
            self._builder.ret_void()

    def _address(self, pointer: Pointer) -> Vec:
        return Vec(self._cpu, I64, 1, self._builder.ptrtoint(pointer.value, _WORD))

    def _call(self, address: Vec, *words: Vec, result: Any = None) -> Any:
        signature = ir.FunctionType(result or ir.VoidType(), [_WORD] * len(words))
        function = self._builder.inttoptr(address.value, signature.as_pointer())
        return self._builder.call(function, [word.value for word in words])


def _on_indices(op: Callable[[Vec, Vec], Vec], numbers: Numbers, a: object, b: object) -> Native:
    result = op(numbers.integer(a), numbers.integer(b))
    return Native(result if result.dtype is I1 else result.bitcast(I64))


def _rounded_division(is_upward: bool, a: Vec, b: Vec) -> Vec:
    quotient, remainder = floored_division(a, b)
    return b.eq(0).select(-1, quotient + remainder.ne(0).resize(I64) if is_upward else quotient)


_INDICES: dict[str, Callable[[Vec, Vec], Vec]] = {
    "floordivsi": partial(_rounded_division, False),
    "ceildivsi": partial(_rounded_division, True),
    "divsi": OPS["div"],
    "remsi": OPS["rem"],
    "divui": lambda a, b: OPS["div"](a.bits, b.bits),
    "remui": lambda a, b: OPS["rem"](a.bits, b.bits),
    "ult": lambda a, b: a.bits < b.bits,
    "ule": lambda a, b: a.bits <= b.bits,
    "ugt": lambda a, b: a.bits > b.bits,
    "uge": lambda a, b: a.bits >= b.bits,
}
