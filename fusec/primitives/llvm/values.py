"""LLVM values that know their element type, so that code which builds IR reads as arithmetic."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from llvmlite import ir

from fusec.dtypes import DTYPES, F32, F64, I1, I32, I64, UI8, DType

if TYPE_CHECKING:
    from fusec.primitives.llvm.target import Target


def width(dtype: DType) -> int:
    """Bits in a register."""
    return 1 if dtype is I1 else 8 * dtype.size


@cache
def llvm_type(dtype: DType, lanes: int = 1) -> Any:
    """One lane is a plain scalar. f16 and bf16 are held as their bits."""
    element = {F32: ir.FloatType(), F64: ir.DoubleType()}.get(dtype) or ir.IntType(width(dtype))
    return element if lanes == 1 else ir.VectorType(element, lanes)


def stored(dtype: DType) -> DType:
    """The type that stands for `dtype` in memory."""
    return UI8 if dtype is I1 else dtype


@cache
def lane_number(lane: int) -> Any:
    return ir.Constant(ir.IntType(32), lane)


@lru_cache(maxsize=1024)
def integers(dtype: DType, numbers: tuple[int, ...]) -> Any:
    """A constant vector. llvmlite makes and prints one lane by lane, so each is kept."""
    return ir.Constant(llvm_type(dtype, len(numbers)), list(numbers))


@cache
def _undefined(dtype: DType, lanes: int) -> Any:
    # llvmlite would spell it lane by lane, and it is an operand of every splat.
    undefined = ir.FormattedConstant(llvm_type(dtype), "undef")
    undefined.type = llvm_type(dtype, lanes)
    return undefined


@dataclass(eq=False, slots=True)
class Vec:
    """A vector. Its operators are LLVM's instructions, undefined cases included.

    A Python number as the other operand stands for a constant of this vector's type.
    """

    target: "Target"
    dtype: DType
    lanes: int
    value: Any

    @property
    def builder(self) -> Any:
        return self.target.builder

    def holding(self, value: Any, dtype: DType | None = None) -> "Vec":
        return Vec(self.target, dtype or self.dtype, self.lanes, value)

    def like(self, other: "Vec | float") -> "Vec":
        """`other` with these lanes, and with this type if it is a number."""
        if isinstance(other, Vec):
            return other.splat(self.lanes)
        return self.target.constant(other, self.dtype, self.lanes)

    # Lanes.

    def splat(self, lanes: int) -> "Vec":
        if lanes == self.lanes:
            return self
        if self.lanes != 1:
            raise TypeError(f"a vector of {self.lanes} lanes cannot stand for one of {lanes}")
        blank = _undefined(self.dtype, lanes)
        first = self.builder.insert_element(blank, self.value, lane_number(0))
        zeros = integers(I32, (0,) * lanes)
        return Vec(self.target, self.dtype, lanes, self.builder.shuffle_vector(first, blank, zeros))

    def lane(self, i: int) -> "Vec":
        if self.lanes == 1:
            return self
        value = self.builder.extract_element(self.value, lane_number(i))
        return Vec(self.target, self.dtype, 1, value)

    def shuffle(self, order: Sequence[int], other: "Vec | None" = None) -> "Vec":
        """The lanes that `order` lists, where those of `other` follow this vector's."""
        if len(order) == 1:
            return self.lane(order[0])
        mask = integers(I32, tuple(order))
        value = self.builder.shuffle_vector(self.value, (other or self).value, mask)
        return Vec(self.target, self.dtype, len(order), value)

    def halves(self) -> tuple["Vec", "Vec"]:
        half = self.lanes // 2
        return self.shuffle(range(half)), self.shuffle(range(half, self.lanes))

    # Types.

    def convert(self, instruction: str, dtype: DType) -> "Vec":
        to = llvm_type(dtype, self.lanes)
        return self.holding(getattr(self.builder, instruction)(self.value, to), dtype)

    def bitcast(self, dtype: DType) -> "Vec":
        return self.convert("bitcast", dtype)

    @property
    def bits(self) -> "Vec":
        """The same bits, as an unsigned integer."""
        return self.bitcast(DTYPES[f"ui{width(self.dtype)}"])

    def resize(self, dtype: DType) -> "Vec":
        """From one integer type to another, wrapping."""
        extend = "sext" if self.dtype.kind == "signed" else "zext"
        return self.convert("trunc" if width(dtype) < width(self.dtype) else extend, dtype)

    # Arithmetic.

    def binary(self, instruction: str, other: "Vec | float") -> "Vec":
        return self.holding(getattr(self.builder, instruction)(self.value, self.like(other).value))

    def _arithmetic(self, name: str, other: "Vec | float") -> "Vec":
        if self.dtype.is_float:
            return self.target.arithmetic(name, self, self.like(other))
        return self.binary(name, other)

    def __add__(self, other: "Vec | float") -> "Vec":
        return self._arithmetic("add", other)

    def __sub__(self, other: "Vec | float") -> "Vec":
        return self._arithmetic("sub", other)

    def __rsub__(self, other: float) -> "Vec":
        return self.like(other) - self

    def __mul__(self, other: "Vec | float") -> "Vec":
        return self._arithmetic("mul", other)

    def __truediv__(self, other: "Vec | float") -> "Vec":
        return self._arithmetic("div", other)

    def __rtruediv__(self, other: float) -> "Vec":
        return self.like(other) / self

    def fma(self, factor: "Vec | float", addend: "Vec | float") -> "Vec":
        return self.target.fma(self, self.like(factor), self.like(addend))

    @property
    def sign_bit(self) -> "Vec":
        return self.bits & 1 << width(self.dtype) - 1

    def __neg__(self) -> "Vec":
        if self.dtype.is_float:
            return (self.bits ^ 1 << width(self.dtype) - 1).bitcast(self.dtype)
        return 0 - self

    def __abs__(self) -> "Vec":
        if self.dtype.is_float:
            return (self.bits & (1 << width(self.dtype) - 1) - 1).bitcast(self.dtype)
        return (self < 0).select(-self, self)

    def copysign(self, sign: "Vec") -> "Vec":
        return (abs(self).bits | sign.sign_bit).bitcast(self.dtype)

    # Bits.

    def __and__(self, other: "Vec | int") -> "Vec":
        return self.binary("and_", other)

    def __or__(self, other: "Vec | int") -> "Vec":
        return self.binary("or_", other)

    def __xor__(self, other: "Vec | int") -> "Vec":
        return self.binary("xor", other)

    def __invert__(self) -> "Vec":
        return self ^ -1

    def __lshift__(self, other: "Vec | int") -> "Vec":
        return self.binary("shl", other)

    def __rshift__(self, other: "Vec | int") -> "Vec":
        return self.binary("ashr" if self.dtype.kind == "signed" else "lshr", other)

    # Masks.

    def compare(self, predicate: str, other: "Vec | float") -> "Vec":
        if self.dtype.is_float:
            instruction = "fcmp_unordered" if predicate in ("!=", "uno") else "fcmp_ordered"
        else:
            instruction = "icmp_signed" if self.dtype.kind == "signed" else "icmp_unsigned"
        compare = getattr(self.builder, instruction)
        return self.holding(compare(predicate, self.value, self.like(other).value), I1)

    def __lt__(self, other: "Vec | float") -> "Vec":
        return self.compare("<", other)

    def __le__(self, other: "Vec | float") -> "Vec":
        return self.compare("<=", other)

    def __gt__(self, other: "Vec | float") -> "Vec":
        return self.compare(">", other)

    def __ge__(self, other: "Vec | float") -> "Vec":
        return self.compare(">=", other)

    def eq(self, other: "Vec | float") -> "Vec":
        return self.compare("==", other)

    def ne(self, other: "Vec | float") -> "Vec":
        return self.compare("!=", other)

    def is_nan(self) -> "Vec":
        return self.compare("uno", self)

    def select(self, a: "Vec | float", b: "Vec | float") -> "Vec":
        """`a` where this mask holds, else `b`. One of them is a vector."""
        model = a if isinstance(a, Vec) else b
        assert isinstance(model, Vec)
        chosen = self.builder.select(self.value, model.like(a).value, model.like(b).value)
        return model.holding(chosen)

    def at_most(self, limit: "Vec | float") -> "Vec":
        """A NaN stays."""
        return (self > limit).select(limit, self)

    def at_least(self, limit: "Vec | float") -> "Vec":
        """A NaN stays."""
        return (self < limit).select(limit, self)


@dataclass(frozen=True)
class Native:
    """One integer or `i1` lane, which a primitive returns as a Python integer or boolean."""

    vector: Vec


@dataclass(frozen=True, eq=False)
class Pointer:
    target: "Target"
    dtype: DType
    value: Any

    def __add__(self, count: Vec | int) -> "Pointer":
        offset = self.target.integer(count).resize(I64)
        return Pointer(self.target, self.dtype, self.target.builder.gep(self.value, [offset.value]))

    def address(self, lanes: int = 1) -> Any:
        """As an LLVM pointer to a vector of the stored type."""
        return self.target.builder.bitcast(
            self.value, llvm_type(stored(self.dtype), lanes).as_pointer()
        )


def pack(lanes: Sequence[Vec]) -> Vec:
    """One vector from vectors of one lane."""
    first = lanes[0]
    if len(lanes) == 1:
        return first
    value = _undefined(first.dtype, len(lanes))
    for i, lane in enumerate(lanes):
        value = first.builder.insert_element(value, lane.value, lane_number(i))
    return Vec(first.target, first.dtype, len(lanes), value)


def lanewise(function: Callable[..., Vec], *operands: Vec) -> Vec:
    """Applies a function of single lanes to each lane in turn."""
    return pack([function(*(x.lane(i) for x in operands)) for i in range(operands[0].lanes)])


def broadcast(*operands: Vec) -> list[Vec]:
    lanes = max(x.lanes for x in operands)
    return [x.splat(lanes) for x in operands]
