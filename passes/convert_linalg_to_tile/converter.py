"""The walk over a module, and the border between host scalars and tensors."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from xdsl.dialects import arith
from xdsl.dialects.builtin import (
    ModuleOp,
    TensorType,
    UnregisteredOp,
    i1,
)
from xdsl.ir import Attribute, Block, Operation, SSAValue
from xdsl.utils.exceptions import VerifyException

from fusec.analysis.expr import Expr, Var
from fusec.diagnostics import diagnose
from fusec.dialects import tile
from fusec.dialects.tile import Size
from fusec.dialects.tile.base import require
from fusec.dialects.types import INDEX, dtype_of, find_dtype, is_tensor, shape_of, tensor_type
from fusec.dialects.upstream.table import unknown_properties
from fusec.dtypes import I64, DType
from fusec.errors import Diagnostic, SourceError
from fusec.passes.common.foreign import foreign_ops
from fusec.passes.common.upstream_first import refuse_unlowered
from fusec.passes.convert_linalg_to_tile.indices import expand_indices
from fusec.passes.importing import Importer, Unsupported
from fusec.passes.importing.pairs import is_paired, split_complex
from fusec.passes.importing.signless import make_signless

Results = SSAValue | Sequence[SSAValue] | None
Rule = Callable[["Converter", Any], Results]
"""Gives a tensor for each result of an op, or None to keep the op."""

_SOURCE_DIALECTS = (
    "linalg",
    "tensor",
    "arith",
    "math",
    "tm_tensor",
    "affine",
    "bufferization",
    "complex",
    "scf",
    "ml_program",
)
_LATER_DIALECTS = ("builtin", "func", "tile", "stablehlo", "chlo", "sdy")
_WITH_PROGRAM_REGIONS = (
    *("builtin.module", "func.func", "scf.for", "scf.while"),
    *("scf.if", "scf.index_switch", "scf.execute_region"),
)


def dtype_for(type: Attribute) -> DType:
    """The element type that stands for a scalar's or a tensor's."""
    element = type.element_type if isinstance(type, TensorType) else type
    dtype = I64 if element == INDEX else find_dtype(element)
    if dtype is None or hasattr(element, "element_type"):
        raise Unsupported(f"the type {type} is not supported")
    return dtype


def tile_type(type: Attribute) -> Attribute:
    """The type of a value once it is converted. One that fusec has no match for stays."""
    try:
        dtype = dtype_for(type)
    except Unsupported:
        return type
    if isinstance(type, TensorType):
        return type if find_dtype(type) else tensor_type(shape_of(type), dtype)
    return type if type in (INDEX, i1) else tensor_type((), dtype)


def name_of(op: Operation) -> str:
    return op.op_name.data if isinstance(op, UnregisteredOp) else op.name


def _dialect_of(op: Operation) -> str:
    return name_of(op).partition(".")[0]


def is_stranger(op: Operation) -> bool:
    """Whether the op is of a dialect that no pass of fusec's takes."""
    known = _dialect_of(op) in (*_SOURCE_DIALECTS, *_LATER_DIALECTS) or op.name == "cf.assert"
    return not (known or tile.is_compute(op))


def has_hlo(root: Operation) -> bool:
    return any(op.name.startswith(("stablehlo.", "chlo.")) for op in root.walk())


def _require_known(ops: Iterable[Operation]) -> None:
    for op in ops:
        for name in unknown_properties(op):
            raise Unsupported(f"fusec does not know what the property '{name}' of {op.name} means")


class Converter(Importer):
    def __init__(
        self, rules: Mapping[str, Rule], pair_rules: Mapping[str, Rule], body_ops: Collection[str]
    ) -> None:
        super().__init__(lambda _, op: self._visit(op))
        self._rules, self._pair_rules, self._body_ops = rules, pair_rules, body_ops
        self._faults: dict[Operation, Diagnostic] = {}
        self._is_refused = False
        self._foreign: set[Operation] = set()
        self._on_scalars: set[Operation] = set()
        """Ops of other dialects that take or give a value whose type has to change."""
        self._equal: dict[Var, Expr] = {}
        self.transfers: dict[SSAValue, SSAValue] = {}
        """The tensor that each host scalar was read from. Using that may spare the transfer."""

    def run(self, module: ModuleOp) -> None:
        self._foreign = foreign_ops(module)
        # StableHLO's importer splits complex values itself, once it has taken tuples apart.
        is_left = has_hlo(module)
        for top in [op for op in module.ops if op not in self._foreign]:
            refuse_unlowered(top)
            make_signless(top)
            if not is_left:
                split_complex(top)
            expand_indices(top)
        self._on_scalars = {
            op
            for op in module.walk()
            if op.name not in self._rules and _dialect_of(op) not in _SOURCE_DIALECTS
            if any(tile_type(type) != type for type in (*op.operand_types, *op.result_types))
        }
        super().run(module)
        if self._is_refused:
            raise SourceError(self._faults.values())

    def convert(self, block: Block) -> None:
        if (parent := block.parent_op()) is not None and parent.name in _WITH_PROGRAM_REGIONS:
            equal = self._equal
            super().convert(block)
            self._equal = equal

    def convert_op(self, op: Operation) -> None:
        if op not in self._foreign:
            super().convert_op(op)

    def transpose(self, x: SSAValue, permutation: Sequence[int]) -> SSAValue:
        """Values pass through the order of an op's loops and back, which should leave no trace."""
        if isinstance(x.owner, tile.TransposeOp) and x.name_hint is None:
            inner = x.owner.permutation.get_values()
            if sorted(permutation) == sorted(inner):
                x, permutation = x.owner.source, [inner[axis] for axis in permutation]
        return super().transpose(x, permutation)

    def size(self, x: SSAValue, axis: int) -> Size:
        if isinstance(x.owner, tile.SizedOp):
            return x.owner.result_sizes()[axis]
        return super().size(x, axis)

    def tensor(self, value: SSAValue) -> SSAValue:
        """A converted value as a tensor. A host scalar becomes one of rank 0."""
        if is_tensor(value):
            return value
        if value in self.transfers:
            return self.transfers[value]
        return self.from_scalar(self.known(value), dtype_for(value.type))

    def known(self, value: SSAValue) -> Size:
        """A host scalar as a number, if it is a constant."""
        if value.type != INDEX and not isinstance(value.owner, arith.ConstantOp):
            return value
        number = self.host.number(value)
        return value if number is None else number if value.type == INDEX else bool(number)

    def assume_equal(self, a: Size, b: Size) -> None:
        """Lets `same_size` use an equality that the program asserts, until the block ends."""
        x, y = self.canonical(a), self.canonical(b)
        for old, new in ((y.atom, x), (x.atom, y)):
            if isinstance(old, Var) and old not in new.variables:
                self._equal = {v: e.substitute({old: new}) for v, e in self._equal.items()}
                self._equal[old] = new
                return

    def canonical(self, size: Size) -> Expr:
        return self.host.shapes.index(size).substitute(self._equal)

    def same_size(self, a: Size, b: Size) -> bool:
        return self.canonical(a) == self.canonical(b)

    def _visit(self, op: Operation) -> Results:
        try:
            if (values := self._apply_rule(op)) is None:
                return None
            values = [values] if isinstance(values, SSAValue) else values
            require(len(values) == len(op.results), f"expected {len(values)} results")
            return [
                self._placed(new, old.type) for old, new in zip(op.results, values, strict=True)
            ]
        except (Unsupported, VerifyException) as fault:
            self._refuse(op, str(fault))
        except OverflowError:
            self._refuse(op, "a number does not fit in 64 bits")
        self._stand_in(op)
        return None

    def _apply_rule(self, op: Operation) -> Results:
        if (rule := (self._pair_rules if is_paired(op) else self._rules).get(op.name)) is None:
            if is_paired(op):
                is_known = op.name in self._rules
                raise Unsupported("it is not supported on complex numbers" if is_known else "")
            self._leave(op)
            return None
        if _dialect_of(op) != "func":
            # The ops in a loop or a branch have their own turn.
            _require_known([op] if _dialect_of(op) == "scf" else op.walk())
        if _dialect_of(op) not in ("func", "scf"):
            for type in (*op.operand_types, *op.result_types):
                dtype_for(type)
            nested = [inner for region in op.regions for inner in region.walk()]
            if foreign := [inner for inner in nested if inner.name not in self._body_ops]:
                for inner in foreign:
                    self._refuse(inner, f"it is not supported inside {op.name}")
                self._stand_in(op)
                return None
        return rule(self, op)

    def _leave(self, op: Operation) -> None:
        """Keeps an op of another dialect, unless the conversion would break it."""
        if _dialect_of(op) in _SOURCE_DIALECTS or op in self._on_scalars:
            raise Unsupported
        if is_stranger(op):
            # No later pass takes it either. Naming it with any other faults saves the user a run.
            self._faults[op] = diagnose("error", op, f"cannot compile '{name_of(op)}'")

    def _refuse(self, op: Operation, reason: str) -> None:
        message = f"cannot compile '{name_of(op)}'" + (f": {reason}" if reason else "")
        self._faults[op] = diagnose("error", op, message)
        self._is_refused = True

    def _stand_in(self, op: Operation) -> None:
        """Gives a refused op's users operands of the types they expect, so they add no errors."""
        for result in op.results:
            if (type := tile_type(result.type)) != result.type:
                sizes = [1 if n is None else n for n in shape_of(type)]
                result.replace_all_uses_with(self.constant(0, dtype_for(type), sizes))

    def _placed(self, value: SSAValue, type: Attribute) -> SSAValue:
        """An `index` or an `i1` goes to the host. The transfer is dropped if nothing needs it."""
        if not is_tensor(value):
            return value
        require(dtype_of(value) is dtype_for(type), "the element types differ")
        require(math.prod(n or 1 for n in shape_of(value)) < 2**63, "the result is too large")
        if type not in (INDEX, i1):
            return self.conform(value, tile_type(type))
        scalar = self.host.value(self.scalar(value))
        if not self.is_on_host(value):
            self.transfers[scalar] = value
        return scalar
