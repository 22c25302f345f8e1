"""How one CPU core orders packed items with no comparator, and no branch that depends on them."""

from xdsl.ir import Block, SSAValue

from fusec.analysis.expr import ZERO, Expr
from fusec.dtypes import I32
from fusec.integers import ceildiv
from fusec.templates.code import Code
from fusec.templates.lanes import Lanes, lane
from fusec.templates.sorting.items import Area, Halves, Packed
from fusec.templates.sorting.words import Word

PADDING = 16
"""Items past the end of a half that whole vectors may touch."""
COUNTERS = 8 << 11
_MOST_SELECTED = 16
_MOST_RANKED = 96
"""Up to these, a quadratic form takes fewer cycles than a radix sort spends on its counters."""
_WIDE_DIGITS_FROM = 1 << 13


def keyed_sort(
    items: Packed, work: Halves, count: Word, most: Expr, keep: int | None, counters: SSAValue
) -> Area:
    """Sorts the first half's `count` items, of `most` at most, and says where they end up."""
    code, length = count.code, count.index("count", most + 1)
    if keep is not None and keep <= _MOST_SELECTED and len(items.dtypes) == 1:
        _select(code, items, work, length, count.min(keep).index("kept", keep + 1))
        return work.first + work.pitch
    if (_MOST_RANKED - most).is_nonnegative:
        _rank(code, items, work, length, most)
        return work.first + work.pitch
    arms: list[Block] = []
    with code.arm(arms):
        _rank(code, items, work, length, most)
    with code.arm(arms):
        widest = 11 if (most.value or 0) >= _WIDE_DIGITS_FROM else 8
        parity = Word.of(code, 0)
        for word in reversed(range(len(items.dtypes))):
            if items.key_bits(word):
                parity = _Radix(items, word, widest, work, length, counters).emit(parity)
    (end,) = code.branch([_MOST_RANKED - length], arms, Word.of(code, 1).value, parity.value)
    return work.half(Word(code, end))


def _select(code: Code, items: Packed, work: Halves, length: Expr, keep: Expr) -> None:
    """Each pass finds the least item from a floor up. Below the floor, the difference wraps."""
    (dtype,), wide = items.dtypes, Lanes(code, PADDING, on_gpu=False)
    highest = code.constant(dtype.highest, dtype, PADDING)
    work.first.write(wide, length + lane(PADDING), (highest,))
    with code.loop("place", keep, [code.constant(0, dtype)]) as places:
        floor = Word(code, places.carried[0])
        with code.loop("j", length.ceildiv(PADDING), [highest]) as loop:
            (some,) = work.first.read(wide, loop.index * PADDING + lane(PADDING))
            loop.carried = ((Word(code, some) - floor).min(Word(code, loop.carried[0])).value,)
        least = Word(code, loop.carried[0]).reduce("min") + floor
        (work.first + work.pitch).put(Word.of(code, places.index), (least.value,))
        places.carried = ((least + 1).value,)


def _rank(code: Code, items: Packed, work: Halves, length: Expr, most: Expr) -> None:
    """Each item goes to the place that counts the items before it."""
    lanes = 4 if (4 - most).is_nonnegative else 8 if (8 - most).is_nonnegative else PADDING
    wide, counter = Lanes(code, lanes, on_gpu=False), items.dtypes[0]
    with code.loop("i", length.ceildiv(lanes)) as outer:
        at = outer.index * lanes + lane(lanes)
        own = work.first.read(wide, at)
        with code.loop("j", length, [code.constant(0, counter, lanes)]) as loop:
            is_before = items.precedes(code, work.first.get(Word.of(code, loop.index)), own)
            loop.carried = ((Word(code, loop.carried[0]) + is_before.to(counter)).value,)
        is_real = Word(code, wide.lanes_index(at, I32)) < Word.of(code, length)
        (work.first + work.pitch).put(Word(code, loop.carried[0]).to(I32), own, is_real)


class _Radix:
    """Sorts by the keys in one word, from their lowest digit up."""

    def __init__(
        self, items: Packed, word: int, widest: int, work: Halves, length: Expr, counters: SSAValue
    ) -> None:
        self.bits, self.word, self.work, self.length = items.key_bits(word), word, work, length
        self.digits = ceildiv(len(self.bits), widest)
        self.width = ceildiv(len(self.bits), self.digits)
        self.counters = Area([counters])

    def _slot(self, item: tuple[SSAValue, ...], number: Word) -> Word:
        """The counter for the item's value of that digit."""
        word = Word(number.code, item[self.word])
        shift = (number * self.width + self.bits.start).to(word.dtype)
        return ((word >> shift).to(I32) & (1 << self.width) - 1) + (number << self.width)

    def _bump(self, slot: Word, by: Word | int = 1) -> Word:
        old = Word(slot.code, self.counters.get(slot)[0])
        self.counters.put(slot, ((old + by).value,))
        return old

    def emit(self, parity: Word) -> Word:
        code, work, buckets = parity.code, self.work, 1 << self.width
        count, wide = Word.of(code, self.length), Lanes(code, PADDING, on_gpu=False)
        with code.loop("j", ceildiv(self.digits * buckets, PADDING)) as loop:
            self.counters.write(
                wide, loop.index * PADDING + lane(PADDING), (code.constant(0, I32),)
            )
        source = work.half(parity)
        with code.loop("j", self.length) as loop:
            item = source.get(Word.of(code, loop.index))
            for number in range(self.digits):
                self._bump(self._slot(item, Word.of(code, number)))
        with code.loop("digit", self.digits, [parity.value]) as digits:
            parity, number_ = Word(code, digits.carried[0]), Word.of(code, digits.index)
            source, target = work.half(parity), work.half(parity + 1)
            # A digit that all items share, such as a high one of small integers, moves nothing.
            some = self.counters.get(self._slot(source.get(Word.of(code, ZERO)), number_))
            varies = (Word(code, some[0]) < count).to(I32)
            with code.when([varies.index("varies", 2) - 1]):
                self._distribute(source, target, number_, digits.index * buckets)
            digits.carried = ((parity + varies).value,)
        return Word(code, digits.carried[0])

    def _distribute(self, source: Area, target: Area, number: Word, first: Expr) -> None:
        code = number.code
        with code.loop("bucket", 1 << self.width, [code.constant(0, I32)]) as loop:
            slot, start = Word.of(code, first + loop.index), loop.carried
            (size,) = self.counters.get(slot)
            self.counters.put(slot, start)
            loop.carried = (code.apply("add", start[0], size),)
        with code.loop("j", self.length) as loop:
            item = source.get(Word.of(code, loop.index))
            target.put(self._bump(self._slot(item, number)), item)
