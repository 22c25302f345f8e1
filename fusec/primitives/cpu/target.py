"""How the shared primitives are spelled on a CPU."""

from collections.abc import Callable, Iterator
from typing import Any

from llvmlite import ir

from fusec.dtypes import F16, F32, F64, I1, I8, I32, UI64, DType
from fusec.primitives.cpu.elementary import INLINE, TRIGONOMETRIC_LIMIT, power
from fusec.primitives.cpu.machine import Machine, target_processor
from fusec.primitives.llvm.casts import cast
from fusec.primitives.llvm.target import Target, mangled
from fusec.primitives.llvm.values import Pointer, Vec, llvm_type, pack, stored

_ALIGN_1 = ir.Constant(llvm_type(I32), 1)


class Cpu(Target):
    @property
    def machine(self) -> Machine:
        return target_processor()

    # Helpers.

    def count(self, stop: Vec | int, body: Callable[[Vec], None]) -> None:
        """Runs `body` for each of 0 to `stop - 1`, where `stop` is at least 1."""

        def trip(i: Vec) -> tuple[list[Vec], Vec]:
            body(i)
            return [following := i + 1], following < stop

        self.loop([self.integer(0)], trip)

    def _spill(self, x: Vec) -> Pointer:
        """A copy of the lanes on the stack, where a loop can index them."""
        with self.builder.goto_entry_block():
            slot = self.builder.alloca(llvm_type(x.dtype), x.lanes)
        pointer = Pointer(self, x.dtype, slot)
        self.store(pointer, x, None)
        return pointer

    def _packed(self, mask: Vec) -> Vec:
        """An integer with a bit for each lane."""
        bits = self.builder.bitcast(mask.value, ir.IntType(mask.lanes))
        return Vec(self, UI64, 1, self.builder.zext(bits, llvm_type(UI64)))

    def _is_constant(self, x: Vec) -> Vec:
        """Settled once LLVM has propagated constants."""
        name = f"llvm.is.constant.{mangled(x.value.type)}"
        return Vec(self, I1, 1, self.call(name, llvm_type(I1), [x.value]))

    def _hidden(self, x: Vec) -> Any:
        """The same integer, of which LLVM knows nothing. It costs no instruction."""
        signature = ir.FunctionType(x.value.type, [x.value.type])
        hidden = self.builder.asm(signature, "", "=r,0", [x.value], side_effect=False)
        hidden.attributes.add("readnone")
        return hidden

    def _sealed(self, mask: Vec) -> Any:
        """A mask that is wholly constant, or else wholly unknown to LLVM.

        Its x86 back end has been seen to turn the constant, false half of a mask into a full load.
        """
        bits = self.builder.trunc(self._hidden(self._packed(mask)), ir.IntType(mask.lanes))
        unknown = self.builder.bitcast(bits, mask.value.type)
        return self.builder.select(self._is_constant(mask).value, mask.value, unknown)

    def rearranged(self, mask: Vec, shuffle: Callable[[Vec], Vec]) -> Vec:
        """LLVM shuffles an AVX-512 mask a bit at a time, so the lanes travel as integers."""
        if not self.machine.has("avx512bw"):
            return shuffle(mask)
        dtype, one = I32 if mask.lanes <= 16 else I8, self.constant(1, I32)
        hidden = one.holding(self._hidden(one)).resize(dtype).splat(mask.lanes)
        moved = shuffle(mask.select(hidden, self.constant(0, dtype, mask.lanes))).ne(0)
        return moved.holding(
            self.builder.select(self._is_constant(mask).value, shuffle(mask).value, moved.value)
        )

    # Arithmetic.

    def repeated(self, element: Any, lanes: int) -> Any:
        # Spelled out lane by lane, constants would be most of the text that LLVM has to parse.
        constant = ir.FormattedConstant(element.type, f"splat ({element})")
        constant.type = ir.VectorType(element.type, lanes)
        return constant

    def divide_index(self, instruction: str, i: Vec, n: Vec) -> Vec:
        # Strength reduction hoists no address that it traces to a division by a variable, and
        # would compute it again in the innermost loop.
        result = super().divide_index(instruction, i, n)
        return self._is_constant(n).select(result, result.holding(self._hidden(result)))

    def fma(self, a: Vec, b: Vec, c: Vec) -> Vec:
        if self.machine.is_x86 and not self.machine.has("fma"):
            return a * b + c
        return super().fma(a, b, c)

    def extremum(self, name: str, a: Vec, b: Vec) -> Vec:
        native = self.intrinsic(f"{name}imum", a, b)
        if not self.machine.is_x86:
            return native
        # x86 gives its second operand for a NaN or a tie. LLVM mends that for free where an operand
        # is constant, and otherwise with slow blends. Trying both orders is faster.
        if name == "min":
            bits = a.at_most(b).bits | b.at_most(a).bits
        else:
            nan = a.compare("uno", b).convert("sext", a.bits.dtype)
            bits = a.at_least(b).bits & b.at_least(a).bits | nan
        return (self._is_constant(a) | self._is_constant(b)).select(native, bits.bitcast(a.dtype))

    def elementary(self, name: str, *operands: Vec) -> Vec:
        x = operands[0]
        if name == "rsqrt":
            return 1 / self.intrinsic("sqrt", x)
        if x.dtype is F32 and name == "pow":
            return power(*operands)
        if x.dtype is not F32 or name not in INLINE:
            return self._libm(name, *operands)
        result = INLINE[name](x)
        if name not in ("sin", "cos"):
            return result
        huge = abs(x) > TRIGONOMETRIC_LIMIT
        rare = self._packed(huge).ne(0)
        return self.either(rare, lambda: huge.select(self._libm(name, x), result), result)

    def _libm(self, name: str, *operands: Vec) -> Vec:
        """Lane by lane and in f64, which leaves an f32 result as good as exact in any C library."""
        dtype, lanes = operands[0].dtype, operands[0].lanes
        slots = [self._spill(cast(x, F64)) for x in operands]

        def apply(i: Vec) -> None:
            arguments = [self.load(slot + i, 1, None).value for slot in slots]
            result = Vec(self, F64, 1, self.call(name, llvm_type(F64), arguments))
            self.store(slots[0] + i, result, None)

        self.count(lanes, apply)
        return cast(self.load(slots[0], lanes, None), dtype)

    def _converts(self, dtype: DType) -> bool:
        """Whether the hardware does. Otherwise LLVM would call a library that may be missing."""
        return dtype is F16 and (self.machine.is_arm or self.machine.has("f16c"))

    def widen(self, x: Vec) -> Vec:
        if not self._converts(x.dtype):
            return super().widen(x)
        return x.holding(self.builder.bitcast(x.value, _half(x.lanes))).convert("fpext", F32)

    def narrow(self, x: Vec, dtype: DType) -> Vec:
        if not self._converts(dtype):
            return super().narrow(x, dtype)
        # LLVM would move the rounding up to the operands, where an f64 needs a library call.
        x = self._is_constant(x).select(x, self.intrinsic("arithmetic.fence", x))
        return x.holding(self.builder.fptrunc(x.value, _half(x.lanes))).bitcast(dtype)

    # Memory.

    def _masks(self, dtype: DType) -> bool:
        """Whether the hardware does. Otherwise LLVM would branch on every lane."""
        return self.machine.has("avx" if dtype.size >= 4 else "avx512bw")

    def _extent(self, mask: Vec) -> tuple[Vec, Vec]:
        """Whether all lanes are on, and whether only some are.

        Along a pad or a concat most masks are full or empty, and a masked access is slow even so.
        """
        bits = self._packed(mask)
        is_full = bits.eq((1 << mask.lanes) - 1)
        return is_full, bits.ne(0) & ~is_full

    def alignment(self, dtype: DType) -> int:
        """A checkpoint that is mapped from a file may have its weights at any byte."""
        return 1

    def load(self, pointer: Pointer, lanes: int, mask: Vec | None) -> Vec:
        if mask is None or mask.lanes == 1:
            return super().load(pointer, lanes, mask)
        is_full, is_partial = self._extent(mask)
        whole = super().load(pointer, lanes, is_full)
        return self.either(is_partial, lambda: self._load_some(pointer, mask), whole)

    def _load_some(self, pointer: Pointer, mask: Vec) -> Vec:
        zero = self.constant(0, stored(pointer.dtype), mask.lanes)
        if not self._masks(zero.dtype):
            self._copy_lanes(pointer, slot := self._spill(zero), mask)
            return self.load(slot, mask.lanes, None)
        name = f"llvm.masked.load.{mangled(zero.value.type)}.p0"
        arguments = [pointer.address(mask.lanes), _ALIGN_1, self._sealed(mask), zero.value]
        return zero.holding(self.call(name, zero.value.type, arguments))

    def store(self, pointer: Pointer, x: Vec, mask: Vec | None) -> None:
        if mask is None or mask.lanes == 1:
            super().store(pointer, x, mask)
            return
        is_full, is_partial = self._extent(mask)
        super().store(pointer, x, is_full)
        with self.builder.if_then(is_partial.value):
            self._store_some(pointer, x, mask)

    def _store_some(self, pointer: Pointer, x: Vec, mask: Vec) -> None:
        if not self._masks(x.dtype):
            self._copy_lanes(self._spill(x), pointer, mask)
        else:
            name = f"llvm.masked.store.{mangled(x.value.type)}.p0"
            arguments = [x.value, pointer.address(x.lanes), _ALIGN_1, self._sealed(mask)]
            self.call(name, ir.VoidType(), arguments)

    def _copy_lanes(self, source: Pointer, target: Pointer, mask: Vec) -> None:
        """Copies each run of lanes, and most masks have one, in pieces of a power of two."""

        def copy_run(bits: Vec) -> tuple[list[Vec], Vec]:
            lowest = bits & -bits
            start, rest = self.intrinsic("ctpop", lowest - 1), bits & bits + lowest
            length = self.intrinsic("ctpop", bits ^ rest)
            for size in (1 << k for k in reversed(range(mask.lanes.bit_length()))):
                with self.builder.if_then((length & size).ne(0).value):
                    self.store(target + start, self.load(source + start, size, None), None)
                start += length & size
            return [rest], rest.ne(0)

        self.loop([self._packed(mask)], copy_run)

    def gather(self, pointer: Pointer, steps: Vec, mask: Vec | None) -> Vec:
        if mask is None or mask.lanes == 1:
            return super().gather(pointer, steps, mask)
        return pack([self.load(each, 1, None) for each in self._addresses(pointer, steps, mask)])

    def scatter(self, pointer: Pointer, steps: Vec, x: Vec, mask: Vec | None) -> None:
        if mask is None or mask.lanes == 1:
            super().scatter(pointer, steps, x, mask)
            return
        for i, each in enumerate(self._addresses(pointer, steps, mask)):
            self.store(each, x.lane(i), None)

    def _addresses(self, pointer: Pointer, steps: Vec, mask: Vec) -> Iterator[Pointer]:
        """Each lane's, with no branch: a lane that is off points to a zero on the stack."""
        spare = self._spill(self.constant(0, stored(pointer.dtype))).value
        for i in range(steps.lanes):
            wanted = (pointer + steps.lane(i)).value
            yield Pointer(
                self, pointer.dtype, self.builder.select(mask.lane(i).value, wanted, spare)
            )


def _half(lanes: int) -> Any:
    return ir.HalfType() if lanes == 1 else ir.VectorType(ir.HalfType(), lanes)
