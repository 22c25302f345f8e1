"""The ways in which a body updates an accumulator that have a parallel form."""

import math
from collections.abc import Collection, Mapping
from functools import partial
from typing import NamedTuple

from xdsl.ir import Operation, SSAValue

from fusec.dialects import tile
from fusec.dialects.types import dtype_of
from fusec.dtypes import I1
from fusec.passes.convert_linalg_to_tile.body import Body
from fusec.passes.convert_linalg_to_tile.elementwise import predicate_of
from fusec.passes.convert_linalg_to_tile.reductions import ADD, COMBINERS, Combiner, Reduction
from fusec.passes.convert_linalg_to_tile.space import Field, without
from fusec.passes.importing import is_nan, splat_of


def _made_by(value: SSAValue, *names: str) -> Operation | None:
    op = value.owner
    return op if isinstance(op, Operation) and op.name in names else None


def _is_number(x: SSAValue) -> bool:
    """Whether it is a constant other than NaN."""
    return (value := splat_of(x)) is not None and not math.isnan(value)


class _Contest(NamedTuple):
    """`acc = x > best ? prize : acc`, however it is spelled."""

    x: SSAValue
    best: SSAValue
    combiner: Combiner
    wins_ties: bool
    nan_wins: bool
    prize: SSAValue


class Idioms:
    """Each method gives an accumulator's final value, or None if its update is of another kind."""

    def __init__(
        self,
        body: Body,
        over: Reduction,
        updates: Mapping[SSAValue, SSAValue],
        carried: Collection[SSAValue],
    ) -> None:
        """`carried` are the values that depend on an accumulator. The body has all the others."""
        self.b, self.space, self.field = body.b, body.space, body.field
        self.over, self.updates, self.carried = over, updates, carried

    def solve(self, acc: SSAValue) -> Field | None:
        update = self.updates[acc]
        return self._fold(acc, update, None) or self._first(acc) or self._extreme(acc)

    def _fold(self, acc: SSAValue, update: SSAValue, mask: Field | None) -> Field | None:
        """`acc + x`, or just `x`, perhaps only where a mask holds."""
        b, over, init, op = self.b, self.over, self.field(acc), update.owner
        if update not in self.carried:
            return over.pick(
                mask or Field(b.constant(True, I1)), self.field(update), init, last=True
            )
        if not isinstance(op, Operation):
            return init if update is acc else None
        if branch := self._branch(acc, update):
            taken, where = branch
            both = self.space.apply(partial(b.apply, "and"), mask, where) if mask else where
            return self._fold(acc, taken, both)
        free = [value for value in op.operands if value not in self.carried]
        if acc not in op.operands or len(free) != len(op.operands) - 1:
            return None
        if op.name == "math.fma" and op.operands[2] is acc and not mask:
            return over.contract(init, *map(self._factor, free))
        if op.name in ("arith.subf", "arith.subi") and op.operands[0] is acc:
            x = self.field(free[0])
            if dtype_of(x.tensor) is not I1:
                x = self.space.apply(partial(b.apply, "neg"), x)
            return self._masked(ADD, init, x, mask)
        if (combiner := COMBINERS.get(op.name)) is None:
            return None
        product = _made_by(free[0], "arith.mulf", "arith.muli")
        if product and combiner == ADD and not mask and dtype_of(init.tensor) is not I1:
            x, y = map(self._factor, product.operands)
            if without(x.loops, y.loops) and without(y.loops, x.loops):
                return over.contract(init, x, y)
        return self._masked(combiner, init, self.field(free[0]), mask)

    def _branch(self, acc: SSAValue, update: SSAValue) -> tuple[SSAValue, Field] | None:
        """For `condition ? taken : acc`, what is taken and where."""
        select = _made_by(update, "arith.select")
        if select is None or select.operands[0] in self.carried:
            return None
        condition, on_true, on_false = select.operands
        if on_true is acc:
            return on_false, self.space.apply(partial(self.b.apply, "not"), self.field(condition))
        return (on_true, self.field(condition)) if on_false is acc else None

    def _masked(self, combiner: Combiner, init: Field, x: Field, mask: Field | None) -> Field:
        return self.over.fold(combiner, init, self._only(mask, x, combiner) if mask else x)

    def _only(self, mask: Field, x: Field, combiner: Combiner) -> Field:
        neutral = Field(combiner.identity(self.b, dtype_of(x.tensor)))
        return self.space.apply(self.b.select, mask, x, neutral)

    def _factor(self, value: SSAValue) -> Field:
        """A matmul widens its operands itself."""
        if widening := _made_by(value, "arith.extf", "arith.extsi"):
            source = self.field(widening.operands[0])
            if dtype_of(source.tensor) is not I1:
                return source
        return self.field(value)

    def _first(self, acc: SSAValue) -> Field | None:
        """`acc == unset ? (condition ? x : acc) : acc`, which finds a pooling's indices."""
        select = _made_by(self.updates[acc], "arith.select")
        test = select and _made_by(select.operands[0], "arith.cmpi")
        if not select or not test or predicate_of(test) != "eq" or select.operands[2] is not acc:
            return None
        branch, (tested, unset) = self._branch(acc, select.operands[1]), test.operands
        if not branch or tested is not acc or unset in self.carried or branch[0] in self.carried:
            return None
        if set(self.field(unset).loops) & set(self.over.loops):
            return None
        b, space, x, init = self.b, self.space, self.field(branch[0]), self.field(acc)
        is_set = partial(space.apply, partial(b.compare, "ne"), self.field(unset))
        hits = space.apply(partial(b.apply, "and"), branch[1], is_set(x))
        return space.apply(b.select, is_set(init), init, self.over.pick(hits, x, init))

    def _extreme(self, acc: SSAValue) -> Field | None:
        """A maximum or a minimum written with a select, or a value taken where one is found."""
        if (contest := self._contest(acc)) is None:
            return None
        x, best, combiner = contest.x, contest.best, contest.combiner
        rival, leader = self._contest(best), self.updates[best].owner
        if rival and rival.prize is x and rival[:3] == contest[:3]:
            nan_wins = rival.nan_wins
        elif isinstance(leader, Operation) and set(leader.operands) == {x, best}:
            nan_wins = COMBINERS.get(leader.name) == combiner
            is_num = COMBINERS.get(leader.name) == Combiner(f"{combiner.name}num")
            # A number replaces a first NaN without winning against it, so the prize would lag.
            if not nan_wins and not (is_num and _is_number(self.field(best).tensor)):
                return None
        else:
            return None
        if contest.nan_wins and not nan_wins:
            return None  # A NaN would take the prize, and never be the best.
        field = self.field(x)
        if not nan_wins and dtype_of(field.tensor).is_float:
            numbers = field._replace(tensor=self.b.compare("eq", field.tensor, field.tensor))
            field = self._only(numbers, field, combiner)
        if best is acc:
            return self.over.fold(combiner, self.field(acc), field)
        return self._prize(acc, contest._replace(nan_wins=nan_wins), field)

    def _prize(self, acc: SSAValue, contest: _Contest, contenders: Field) -> Field:
        b, space, over, combiner = self.b, self.space, self.over, contest.combiner
        init, start, prize = map(self.field, (acc, contest.best, contest.prize))
        is_max = combiner.name == "max"

        def is_ahead(x: SSAValue, other: SSAValue) -> SSAValue:
            relation = ("g" if is_max else "l") + ("e" if contest.wins_ties else "t")
            ahead = b.compare(relation, combiner.read(b, x), combiner.read(b, other))
            return b.apply("or", ahead, is_nan(b, x)) if contest.nan_wins else ahead

        best = over.total(combiner, contenders)
        is_index = isinstance(prize.tensor.owner, tile.IotaOp) and prize.loops == over.loops
        is_plain = len(over.loops) == 1 and dtype_of(prize.tensor).is_integer
        if contest.wins_ties or not (is_index and is_plain):
            x = self.field(contest.x)
            hits = space.apply(partial(b.compare, "eq"), x, best)
            if contest.nan_wins:
                hits = space.apply(lambda hit, y: b.apply("or", hit, is_nan(b, y)), hits, x)
            found = over.pick(hits, prize, init, last=contest.wins_ties)
        else:
            every = tuple(sorted({*contenders.loops, *over.loops}))
            source = combiner.read(b, space.spread(contenders, every))
            search = tile.ArgmaxOp if is_max else tile.ArgminOp
            at = b.emit(search(source, every.index(over.loops[0]), dtype_of(prize.tensor)))
            found = Field(at, best.loops)
            if combiner.is_identity(b, start.tensor) and splat_of(init.tensor) == 0:
                return found
        return space.apply(b.select, space.apply(is_ahead, best, start), found, init)

    def _contest(self, acc: SSAValue) -> _Contest | None:
        select = _made_by(self.updates[acc], "arith.select")
        test = select and _made_by(select.operands[0], "arith.cmpf", "arith.cmpi")
        if not select or not test or predicate_of(test)[1:] not in ("lt", "le", "gt", "ge"):
            return None
        (x, best), (_, prize, otherwise) = test.operands, select.operands
        sign, relation, strictness = list(predicate_of(test))
        is_float = test.name == "arith.cmpf"
        is_max, wins_ties, nan_wins = relation == "g", strictness == "e", sign == "u"
        if x in self.carried:
            x, best, is_max = best, x, not is_max
        if prize is acc:
            prize, otherwise = otherwise, prize
            is_max, wins_ties, nan_wins = not is_max, not wins_ties, not nan_wins
        if x in self.carried or prize in self.carried:
            return None
        if best not in self.updates or otherwise is not acc:
            return None
        combiner = Combiner("max" if is_max else "min", not is_float and sign == "u")
        return _Contest(x, best, combiner, wins_ties, is_float and nan_wins, prize)
