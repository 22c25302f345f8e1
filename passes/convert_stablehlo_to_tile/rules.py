"""The table of conversions."""

from collections.abc import Callable, Sequence

from xdsl.ir import SSAValue

from fusec.dialects.stablehlo import HloOp
from fusec.dialects.tile import Size
from fusec.dialects.tile.base import require, require_tensor
from fusec.dialects.types import dtype_of, is_tensor, shape_of
from fusec.passes.importing import Importer, Unsupported
from fusec.passes.importing.pairs import is_paired

Rule = Callable[[Importer, HloOp], SSAValue | Sequence[SSAValue]]

_ALL: dict[str, Rule] = {}
_ON_PAIRS: dict[str, Rule] = {}


class Rules(list[str]):
    """Registers rules, and lists their ops' names. A bare name is StableHLO's."""

    def __call__(self, *names: str, pairs: bool = False) -> Callable[[Rule], Rule]:
        """With `pairs`, the rule also takes the op on complex numbers."""

        def register(rule: Rule) -> Rule:
            for name in names:
                self.append(name if "." in name else f"stablehlo.{name}")
                _ALL[self[-1]] = rule
            return on_pairs(*names)(rule) if pairs else rule

        return register

    def formula(self, name: str, function: Callable[..., SSAValue]) -> None:
        """Registers a function of the builder and the op's operands."""
        self(name)(lambda b, op: function(b, *op.operands))


def on_pairs(*names: str) -> Callable[[Rule], Rule]:
    """Registers the rule for an op on complex numbers, which gives each result's two parts."""

    def register(rule: Rule) -> Rule:
        _ON_PAIRS.update({name if "." in name else f"stablehlo.{name}": rule for name in names})
        return rule

    return register


def has_rule(name: str) -> bool:
    return name in _ALL


def apply_rule(b: Importer, op: HloOp) -> Sequence[SSAValue]:
    rules = _ON_PAIRS if is_paired(op) else _ALL
    if op.name not in rules:
        raise Unsupported("it is not supported on complex numbers" if op.name in _ALL else "")
    for value in (*op.operands, *op.results):
        if not is_tensor(value):
            raise Unsupported(f"unsupported type {value.type}")
        require_tensor(value.type)
    built = rules[op.name](b, op)
    values = [built] if isinstance(built, SSAValue) else built
    require(len(values) == len(op.results), f"expected {len(values)} results")
    for old, new in zip(op.results, values, strict=True):
        require(
            dtype_of(old) is dtype_of(new), f"the result's element type must be {dtype_of(new)}"
        )
    return values


def result_sizes(b: Importer, op: HloOp, shape: Sequence[SSAValue]) -> list[Size]:
    """The result's sizes: those of its type, and the rest from the one operand in `shape`."""
    static = shape_of(op.results[0])
    return [b.scalar(shape[0], [axis]) if n is None else n for axis, n in enumerate(static)]


def static(b: Importer, vector: SSAValue, what: str) -> list[int]:
    """The elements of an operand that must be a constant."""
    numbers = [b.host.number(scalar) for scalar in b.scalars(vector)]
    require(None not in numbers, f"{what} must be constant")
    return [number or 0 for number in numbers]
