"""What a sort moves: each element's keys together with its position, and where those lie."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from xdsl.ir import SSAValue

from fusec.analysis.expr import ZERO, Expr
from fusec.dialects import tile
from fusec.dialects.tile.sorting import LONGEST_SORT
from fusec.dialects.types import dtype_of
from fusec.dtypes import DTYPES, I1, I32, UI32, UI64, DType
from fusec.templates.code import Code, Values, vector
from fusec.templates.cost import function_instructions
from fusec.templates.lanes import Lanes
from fusec.templates.sorting.words import Word


class Items(ABC):
    """An item is a tuple of vectors."""

    dtypes: Sequence[DType]
    instructions: int
    """For one comparison."""

    @property
    def size(self) -> int:
        return sum(dtype.size for dtype in self.dtypes)

    @abstractmethod
    def make(self, keys: Values, position: Word) -> Values: ...

    @abstractmethod
    def position(self, code: Code, item: Values) -> SSAValue: ...

    @abstractmethod
    def precedes(self, code: Code, a: Values, b: Values) -> Word: ...

    @abstractmethod
    def may_precede(self, code: Code, keys: Values, earlier: Values) -> Word:
        """A quick test that holds wherever keys go before an item from an earlier position."""


class Compared(Items):
    """The keys as they are, for the program's own comparator."""

    def __init__(self, comparator: tile.Function, keys: Sequence[DType]) -> None:
        self.comparator, self.dtypes = comparator, (*keys, I32)
        self.instructions = function_instructions(comparator)

    def make(self, keys: Values, position: Word) -> Values:
        return (*keys, position.value)

    def position(self, code: Code, item: Values) -> SSAValue:
        return item[-1]

    def precedes(self, code: Code, a: Values, b: Values) -> Word:
        return self.may_precede(code, a[:-1], b)

    def may_precede(self, code: Code, keys: Values, earlier: Values) -> Word:
        return Word(code, code.call(self.comparator, (*keys, *earlier[:-1]))[0])


class Field(NamedTuple):
    word: int
    shift: int
    bits: int


class Packed(Items):
    """Integer keys and the position, as bits of a few unsigned words, the most significant first.

    No two items are equal, so any way of ordering them is stable.
    """

    def __init__(self, keys: Sequence[DType], length: Expr) -> None:
        places = max((length.value or LONGEST_SORT) - 1, 1).bit_length()
        used, fields = [0], list[Field]()
        for bits in (places, *(1 if key is I1 else 8 * key.size for key in reversed(keys))):
            if used[-1] + bits > 64:
                used.append(0)
            fields.append(Field(len(used), used[-1], bits))
            used[-1] += bits
        self.fields = [field._replace(word=len(used) - field.word) for field in reversed(fields)]
        """Of each key, and then of the position."""
        self.dtypes = [UI32 if bits <= 32 else UI64 for bits in reversed(used)]
        self.instructions = 4 * len(used)

    def key_bits(self, word: int) -> range:
        own = [field for field in self.fields[:-1] if field.word == word]
        return range(own[-1].shift, own[0].shift + own[0].bits) if own else range(0)

    def make(self, keys: Values, position: Word) -> Values:
        code, words = position.code, dict[int, Word]()
        values = [*(_unsigned(Word(code, key)) for key in keys), position.to(UI32)]
        for value, field in zip(values, self.fields, strict=True):
            bits = value.to(self.dtypes[field.word])
            bits = bits << field.shift if field.shift else bits
            words[field.word] = words[field.word] | bits if field.word in words else bits
        return tuple(word.value for word in words.values())

    def position(self, code: Code, item: Values) -> SSAValue:
        return (Word(code, item[-1]).to(I32) & (1 << self.fields[-1].bits) - 1).value

    def precedes(self, code: Code, a: Values, b: Values) -> Word:
        *upper, (x, y) = [(Word(code, x), Word(code, y)) for x, y in zip(a, b, strict=True)]
        result = x < y
        for x, y in reversed(upper):
            result = x.equals(y).choose(result, x < y)
        return result

    def may_precede(self, code: Code, keys: Values, earlier: Values) -> Word:
        key, dtype = Word(code, keys[0]), dtype_of(keys[0])
        bound = (Word(code, earlier[0]) >> self.fields[0].shift).to(dtype)
        bound = bound ^ int(dtype.lowest) if dtype.kind == "signed" else bound
        return key < bound if len(keys) == 1 else key <= bound


def _unsigned(key: Word) -> Word:
    dtype = dtype_of(key.value)
    return (key ^ int(dtype.lowest)).to(DTYPES[f"u{dtype}"]) if dtype.kind == "signed" else key


def items_of(op: tile.ArgsortOp, length: Expr) -> Items:
    keys = [dtype_of(key) for key in op.operands]
    return Packed(keys, length) if op.comparator is None else Compared(op.comparator, keys)


@dataclass(frozen=True)
class Area:
    """Consecutive items in memory, with a buffer for each of their vectors."""

    buffers: Sequence[SSAValue]
    start: Expr = ZERO

    def __add__(self, offset: Expr | int) -> "Area":
        return replace(self, start=self.start + offset)

    def get(self, at: Word) -> Values:
        return tuple(
            at.code.get("gather", vector(dtype_of(buffer), at.lanes), buffer, self.start, at.value)
            for buffer in self.buffers
        )

    def put(self, at: Word, item: Values, where: Word | None = None) -> None:
        code, mask = at.code, None if where is None else where.spread(at.lanes).value
        for buffer, value in zip(self.buffers, item, strict=True):
            code.do("scatter", buffer, self.start, at.value, code.splat(value, at.lanes), mask)

    def read(self, lanes: Lanes, at: Expr, conditions: Sequence[Expr] = ()) -> Values:
        return tuple(lanes.read(buffer, self.start + at, conditions) for buffer in self.buffers)

    def write(self, lanes: Lanes, at: Expr, item: Values, conditions: Sequence[Expr] = ()) -> None:
        for buffer, value in zip(self.buffers, item, strict=True):
            lanes.write(buffer, self.start + at, value, conditions)


class Halves(NamedTuple):
    """Two areas, `pitch` apart, that the steps of a sort read and write by turns."""

    first: Area
    pitch: Expr

    def half(self, parity: Word) -> Area:
        return self.first + (parity & 1).index("half", 2) * self.pitch
