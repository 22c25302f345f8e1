"""Tells which groups are alike in all that their price depends on."""

from collections.abc import Hashable, Sequence
from itertools import chain, count
from math import gcd, prod
from typing import NamedTuple

from xdsl.ir import Operation, SSAValue

from fusec.analysis.dataflow import Dataflow
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.types import INDEX, dtype_of, is_tensor, shape_of
from fusec.templates.group import kind_of
from fusec.templates.template import MAX_LANES

_PLANNING_ATTRIBUTES = (tile.CANDIDATES, tile.GROUP_ID, tile.GROUP_ORDER)


class _Form(NamedTuple):
    """A value, apart from which tensors it is made of."""

    number: int
    """Equal for values that are computed alike from their leaves."""
    leaves: tuple[SSAValue, ...]
    corners: tuple[tuple[int, int], ...] = ()
    """For each slice whose offset `number` leaves out: its source's identity, and that offset."""


class _Member(NamedTuple):
    """Values go by their identity here, which is several times quicker to hash."""

    form: int
    values: tuple[int, ...]
    """Its result, its operands and its leaves."""
    readers: frozenset[int]
    """The first result of each op that reads it."""
    corners: tuple[tuple[int, int], ...]
    scalars: tuple[int, ...]
    """The forms of the constants whose values `form` leaves out."""
    is_elementwise: bool


class Kinds:
    """Numbers the groups of one block, or of its segments.

    The steps of an unrolled loop differ in offsets and scalar constants. fusec's own templates give
    them one price, so unless the kinds must be `exact`, they get one number.
    """

    def __init__(self, sizes: Sizes, dataflow: Dataflow, *, exact: bool) -> None:
        self._sizes, self._dataflow, self._exact = sizes, dataflow, exact
        self._numbers: dict[Hashable, int] = {}
        self._forms: dict[SSAValue, _Form] = {}
        self._members: dict[Operation, _Member] = {}

    def of(self, members: Sequence[Operation], *more: Hashable) -> int:
        """A number for what each op is, which tensors are the same, and which are stored."""
        facts = [self._member(op) for op in members]
        inside = {member.values[0] for member in facts}
        values = chain.from_iterable([member.values for member in facts])
        first_seen: dict[int, int] = {}
        forms = tuple([2 * member.form + (member.readers <= inside) for member in facts])
        wiring = tuple(map(first_seen.setdefault, values, count()))
        # An offset decides which elements of another member are computed. A constant may let a
        # reduction be streamed, or tiles be skipped.
        corners = [at for member in facts for source, at in member.corners if source in inside]
        has_stages = not all(member.is_elementwise for member in facts)
        scalars = [member.scalars for member in facts] if has_stages else []
        return self._number((forms, wiring, tuple(corners), tuple(scalars), *more))

    def _member(self, op: Operation) -> _Member:
        if (member := self._members.get(op)) is None:
            scalars = [] if self._exact else [x for x in op.operands if tile.is_plain_scalar(x, op)]
            form = self._form_of(op, scalars)
            result, readers = op.results[0], self._dataflow.readers(op.results[0])
            others = [a for a in op.attributes.items() if a[0] not in _PLANNING_ATTRIBUTES]
            member = self._members[op] = _Member(
                self._number((form.number, tile.read_candidates(op), bool(readers), *others)),
                tuple(map(id, (result, *op.operands, *form.leaves))),
                frozenset(id((reader.results or [reader])[0]) for reader in readers),
                form.corners,
                tuple(self._form(scalar).number for scalar in scalars),
                kind_of(op) == "pointwise",
            )
        return member

    def _form_of(self, op: Operation, scalars: Sequence[SSAValue] = ()) -> _Form:
        operands = [self._leaf(x, "scalar") if x in scalars else self._form(x) for x in op.operands]
        leaves: dict[SSAValue, int] = {}
        wiring = tuple(
            (form.number, *[leaves.setdefault(leaf, len(leaves)) for leaf in form.leaves])
            for form in operands
        )
        what = op.name, *op.properties.items(), self._type(op.results[0])
        corners = dict.fromkeys(corner for form in operands for corner in form.corners)
        return _Form(self._number((what, wiring)), tuple(leaves), tuple(corners))

    def _form(self, value: SSAValue) -> _Form:
        pending = [value]
        while pending:
            view = (top := pending.pop()).owner
            if top in self._forms:
                continue
            if top.type == INDEX:
                self._forms[top] = _Form(self._number(self._sizes.index(top)), ())
            elif not isinstance(view, tile.ViewOp) or _is_weight(view):
                self._forms[top] = self._leaf(top, _is_weight(view))
            elif missing := [v for v in view.operands if v not in self._forms]:
                pending += [top, *missing]
            else:
                self._forms[top] = self._piece(view) or self._form_of(view)
        return self._forms[value]

    def _piece(self, view: Operation) -> _Form | None:
        """One of the equal slices that a tensor falls into, such as a row. They do not overlap."""
        if self._exact or not isinstance(view, tile.SliceOp) or len(view.operands) > 1:
            return None
        source, offsets = self._forms[view.source], view.static_offsets.get_values()
        whole, part = shape_of(view.source), shape_of(view.result)
        if source.leaves != (view.source,) or isinstance(view.source.owner, tile.ViewOp):
            return None
        if view.strides is not None or not all(whole) or not all(part):
            return None
        if any(offset % (size or 1) for offset, size in zip(offsets, part, strict=True)):
            return None
        if any(isinstance(op, tile.WriteOp) for op in self._dataflow.readers(view.source)):
            return None
        first = sum(at * prod(filter(None, whole[n + 1 :])) for n, at in enumerate(offsets))
        number = self._number((source.number, self._type(view.result), gcd(first, MAX_LANES)))
        return _Form(number, (view.result, view.source), ((id(view.source), first),))

    def _leaf(self, value: SSAValue, role: Hashable) -> _Form:
        type_ = self._type(value) if is_tensor(value) else value.type
        return _Form(self._number((type_, role)), (value,))

    def _type(self, tensor: SSAValue) -> Hashable:
        return dtype_of(tensor).name, self._sizes.shape(tensor)

    def _number(self, description: Hashable) -> int:
        return self._numbers.setdefault(description, len(self._numbers))


def _is_weight(op: object) -> bool:
    """Whether it is a constant that is read from memory, whose values change no price."""
    return isinstance(op, tile.ConstantOp) and not op.value.data.is_splat
