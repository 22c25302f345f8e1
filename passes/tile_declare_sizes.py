"""Records on each argument what the function's asserts say of its dynamic sizes.

    func.func @main(%x: tensor<?x?xf32>) {
      cf.assert ...  // that the first size is at most 64, and the second a multiple of 8

becomes

    func.func @main(
        %x: tensor<?x?xf32> {tile.sizes = [#tile.size<max = 64>, #tile.size<multiple = 8>]})
        attributes {tile.size_classes} {
"""

from dataclasses import dataclass, replace
from math import lcm

from xdsl.context import Context
from xdsl.dialects import arith, cf
from xdsl.dialects.builtin import ModuleOp, UnitAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import SSAValue
from xdsl.passes import ModulePass

from fusec.analysis.expr import Division, Expr, Var
from fusec.analysis.shapes import Origin, Shapes
from fusec.dialects import tile
from fusec.dialects.tile import SizeRange
from fusec.dialects.types import INDEX, is_tensor
from fusec.passes.common.foreign import foreign_ops
from fusec.passes.common.progress import Progress, progress_of
from fusec.passes.common.signatures import set_sizes


@dataclass(frozen=True)
class TileDeclareSizes(ModulePass):
    """Gives each argument of dynamic shape its `tile.sizes`, narrowed by the function's asserts.

    It also marks the function `tile.size_classes`, which lets its kernels have [versions for small
    sizes](kernels.md#size-classes). It leaves alone a function whose author has written an op's
    `candidates`.
    """

    name = "tile-declare-sizes"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        foreign = foreign_ops(op)
        for function in op.ops:
            if not isinstance(function, FuncOp) or function.is_declaration or function in foreign:
                continue
            if (
                any(map(tile.dynamic_axes, function.args))
                and progress_of(function) is Progress.UNPLANNED
                and not any(tile.CANDIDATES in inner.attributes for inner in function.walk())
            ):
                _declare(function)


def _declare(function: FuncOp) -> None:
    shapes, ranges = Shapes(), dict[Origin, SizeRange]()
    for argument in function.args:
        unknown = tile.dynamic_axes(argument) if is_tensor(argument) else []
        given = dict.fromkeys(unknown, SizeRange()) | tile.declared_sizes(argument)
        ranges |= {Origin(argument, axis): each for axis, each in given.items()}
    for op in function.body.blocks[0].ops:
        if isinstance(op, cf.AssertOp) and (fact := _asserted(op.arg, shapes)):
            origin = shapes.origins[fact[0]]
            if origin in ranges:
                ranges[origin] = _both(ranges[origin], fact[1])
    sizes: dict[SSAValue, list[SizeRange]] = {}
    for origin, each in ranges.items():
        sizes.setdefault(origin.value, []).append(each)
    set_sizes(function, sizes)
    if sizes:
        function.attributes[tile.SIZE_CLASSES] = UnitAttr()


def _asserted(condition: SSAValue, shapes: Shapes) -> tuple[Var, SizeRange] | None:
    """What a condition says of one size."""
    if not isinstance(test := condition.owner, arith.CmpiOp) or test.lhs.type != INDEX:
        return None
    gap = shapes.index(test.lhs) - shapes.index(test.rhs)
    match arith.CMPI_COMPARISON_OPERATIONS[test.predicate.value.data], gap.atom:
        case "eq", Division(is_remainder=True, dividend=Expr(atom=Var() as size), divisor=divisor):
            return (size, SizeRange(multiple=divisor.value)) if divisor.value else None
        case "sge", _:
            return _bound(gap)
        case "sgt", _:
            return _bound(gap - 1)
        case "sle", _:
            return _bound(-gap)
        case "slt", _:
            return _bound(-gap - 1)
    return None


def _bound(gap: Expr) -> tuple[Var, SizeRange] | None:
    """What `gap >= 0` says, where that is `factor * (size // divisor) + offset`."""
    terms = dict(gap.terms)
    offset = terms.pop((), 0)
    if [len(atoms) for atoms in terms] != [1]:
        return None
    [((atom,), factor)] = terms.items()
    size, divisor = atom.expr, 1
    if isinstance(atom, Division) and not atom.is_remainder and atom.divisor.value:
        size, divisor = atom.dividend, atom.divisor.value
    if not isinstance(size.atom, Var):
        return None
    if factor > 0:
        return size.atom, SizeRange(min=max(-(offset // factor) * divisor, 0))
    return size.atom, SizeRange(max=max((offset // -factor + 1) * divisor - 1, 0))


def _both(a: SizeRange, b: SizeRange) -> SizeRange:
    """Or `a` alone, if no size that an index can hold is in both."""
    least, multiple = max(a.min, b.min), lcm(a.multiple, b.multiple)
    most = min(n for n in (a.max, b.max, tile.LARGEST_SIZE) if n is not None)
    if least + -least % multiple > most or multiple > tile.LARGEST_SIZE:
        return a
    return replace(a, min=least, max=None if most == tile.LARGEST_SIZE else most, multiple=multiple)
