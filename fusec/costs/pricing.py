"""Asks the catalogue and the cost model about groups, once for each distinct structure."""

from collections.abc import Hashable, Sequence
from itertools import chain, count
from typing import NamedTuple

from xdsl.ir import Operation, SSAValue

from fusec.analysis.aliases import Aliases, is_donated, overwrites
from fusec.analysis.sizes import Sizes
from fusec.costs.checked import Checked
from fusec.costs.models import COST_MODELS, CostModel
from fusec.costs.versions import Best
from fusec.dialects import tile
from fusec.dialects.types import INDEX, dtype_of, is_tensor
from fusec.templates.catalogue import MAX_MEMBERS, Catalogue
from fusec.templates.devices import DeviceSpec
from fusec.templates.nest import Refusal


class _Form(NamedTuple):
    """A value, apart from which tensors it is made of."""

    number: int
    """Equal for values that are computed alike from their leaves."""
    leaves: tuple[SSAValue, ...]


class _Member(NamedTuple):
    """Values go by their identity here, which is several times quicker to hash."""

    form: int
    values: tuple[int, ...]
    """Its result, its operands and its leaves."""
    readers: frozenset[int]
    """The first result of each op that reads it."""
    candidates: tuple[tile.Candidate, ...]


class Pricer:
    """Prices groups of one block, or of its segments. Make a new one after changing the IR."""

    def __init__(self, device: DeviceSpec, sizes: Sizes, model: CostModel) -> None:
        self.sizes, self.model = sizes, model
        self.catalogue = Catalogue(device, sizes, model.templates)
        self.dataflow = self.catalogue.dataflow
        self._checked = model if model in COST_MODELS.values() else Checked(model)
        self.floor = self._checked.floors(self.catalogue)
        self.effort = 0
        """The members of all groups that the catalogue was asked about."""
        self._numbers: dict[Hashable, int] = {}
        self._forms: dict[SSAValue, _Form] = {}
        self._members: dict[Operation, _Member] = {}
        self._outcomes: dict[int, Best | None] = {}
        block = sizes.block
        planned = (
            overwrites(block, Aliases().can_overwrite) if any(map(is_donated, block.args)) else ()
        )
        self._heirs = {
            op: value
            for op, value in planned
            if is_donated(value) and not isinstance(op, tile.WriteOp)
        }
        """The ops that are to make a whole result in a donated argument, with that argument."""

    def cost(self, members: Sequence[Operation]) -> int | None:
        """The least that the ops cost as one kernel, or `None` if they cannot be one."""
        best = self._outcome(members) if len(members) <= MAX_MEMBERS else None
        return best.cost if best else None

    def best(self, members: Sequence[Operation]) -> Best:
        """How the ops best run as one kernel. Raises `Refusal` if they cannot."""
        return self._outcome(members) or self._solve(members)

    def best_among(
        self, members: Sequence[Operation], candidates: Sequence[Sequence[tile.Candidate]]
    ) -> Best:
        """As `best`, were those their candidates. The answer is not remembered."""
        self.effort += len(members)
        if self._spoils_donation(members):
            raise Refusal("a matmul would still be reading the donated argument that it overwrites")
        options = self.catalogue.options(members, candidates)
        return Best.among(list(self._checked.price(members, options, self.dataflow)), candidates)

    def kind(self, members: Sequence[Operation]) -> int:
        """A number for what each op is, which tensors are the same, and which are stored."""
        facts = [self._member(op) for op in members]
        inside = {member.values[0] for member in facts}
        values = chain.from_iterable([member.values for member in facts])
        first_seen: dict[int, int] = {}
        forms = tuple([2 * member.form + (member.readers <= inside) for member in facts])
        wiring = tuple(map(first_seen.setdefault, values, count()))
        return self._number((forms, wiring, self._spoils_donation(members)))

    def _spoils_donation(self, members: Sequence[Operation]) -> bool:
        if not self._heirs:
            return False
        derived = {self._heirs[op] for op in members if op in self._heirs}
        for op in members if derived else ():
            if not derived.isdisjoint(self.dataflow.sources(op)):
                if isinstance(op, tile.MatmulOp):
                    return len(members) > 1
                derived.add(op.results[0])
        return False

    def _outcome(self, members: Sequence[Operation]) -> Best | None:
        if (kind := self.kind(members)) not in self._outcomes:
            try:
                self._outcomes[kind] = self._solve(members)
            except Refusal:
                self._outcomes[kind] = None
        return self._outcomes[kind]

    def _solve(self, members: Sequence[Operation]) -> Best:
        return self.best_among(members, [self._member(op).candidates for op in members])

    def _member(self, op: Operation) -> _Member:
        if (member := self._members.get(op)) is None:
            form, candidates = self._form_of(op), tile.read_candidates(op)
            readers = frozenset(
                id((r.results or [r])[0]) for r in self.dataflow.readers(op.results[0])
            )
            others = [a for a in op.attributes.items() if a[0] not in _PLANNING_ATTRIBUTES]
            number = self._number((form.number, candidates, bool(readers), *others))
            values = tuple(map(id, (op.results[0], *op.operands, *form.leaves)))
            member = self._members[op] = _Member(number, values, readers, candidates)
        return member

    def _form_of(self, op: Operation) -> _Form:
        operands = [self._form(operand) for operand in op.operands]
        leaves: dict[SSAValue, int] = {}
        wiring = tuple(
            (form.number, *[leaves.setdefault(leaf, len(leaves)) for leaf in form.leaves])
            for form in operands
        )
        what = op.name, *op.properties.items(), self._type(op.results[0])
        return _Form(self._number((what, wiring)), tuple(leaves))

    def _form(self, value: SSAValue) -> _Form:
        pending = [value]
        while pending:
            view = (top := pending.pop()).owner
            if top in self._forms:
                continue
            if top.type == INDEX:
                self._forms[top] = _Form(self._number(self.sizes.index(top)), ())
            elif not isinstance(view, tile.ViewOp) or _is_weight(view):
                kind = self._type(top) if is_tensor(top) else top.type
                self._forms[top] = _Form(self._number((kind, _is_weight(view))), (top,))
            elif missing := [v for v in view.operands if v not in self._forms]:
                pending += [top, *missing]
            else:
                self._forms[top] = self._form_of(view)
        return self._forms[value]

    def _type(self, tensor: SSAValue) -> Hashable:
        return dtype_of(tensor).name, self.sizes.shape(tensor)

    def _number(self, description: Hashable) -> int:
        return self._numbers.setdefault(description, len(self._numbers))


_PLANNING_ATTRIBUTES = (tile.CANDIDATES, tile.GROUP_ID, tile.GROUP_ORDER)


def _is_weight(op: object) -> bool:
    """Whether it is a constant that is read from memory, whose values change no price."""
    return isinstance(op, tile.ConstantOp) and not op.value.data.is_splat
