"""Writes a plan in upstream dialects, for another back end.

    %y = tile.segment(%x) : (tensor<4xf32>) -> tensor<4xf32> {
    ^bb0(%a: tensor<4xf32>):
      %e = tile.exp %a : tensor<4xf32>
      tile.yield %e : tensor<4xf32>
    }

becomes

    %y = func.call @main_kernel_0(%x) : (tensor<4xf32>) -> tensor<4xf32>
    ...
    func.func private @main_kernel_0(%a: tensor<4xf32>) -> tensor<4xf32> {
      %0 = tensor.empty() : tensor<4xf32>
      %e = linalg.generic {...} ins(%a : tensor<4xf32>) outs(%0 : tensor<4xf32>) {...}
      func.return %e : tensor<4xf32>
    }

`scalars` writes one element's formula and `builder` the loops around it. `compute` and `views` have
a rule for each op.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from xdsl.context import Context
from xdsl.dialects import func
from xdsl.dialects.builtin import FunctionType, ModuleOp, StringAttr, TensorType
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.diagnostics import error_at
from fusec.dialects import tile
from fusec.dialects.types import find_dtype, is_tensor
from fusec.dialects.upstream.tensor import BitcastOp
from fusec.passes.common.signatures import drop_sizes
from fusec.passes.convert_tile_to_linalg.builder import LinalgBuilder, signless
from fusec.passes.convert_tile_to_linalg.compute import convert_compute
from fusec.passes.convert_tile_to_linalg.views import convert_view
from fusec.passes.importing.foreign_formulas import expand_formulas
from fusec.passes.tile_expand_ffts import expand_ffts

_HOST_DIALECTS = ("func", "scf", "cf")
"""Their ops only pass tensors on, so they take signless ones as well."""


@dataclass(frozen=True)
class ConvertTileToLinalg(ModulePass):
    """Writes each segment as a private function of `linalg`, `tensor`, `arith`, `math` and `scf`.

    Tile ops outside segments are converted where they stand. What MLIR leaves undefined is spelled
    out as fusec defines it. Unsigned tensors become signless, in signatures too.
    """

    name = "convert-tile-to-linalg"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        expand_formulas(op)
        expand_ffts(op, None)
        for module in [inner for inner in op.walk() if isinstance(inner, ModuleOp)]:
            for key in (tile.DEVICE, tile.COST_MODEL, tile.TF32, tile.LIBRARIES, tile.TEMPLATES):
                module.attributes.pop(key, None)
            for function in [inner for inner in module.ops if isinstance(inner, func.FuncOp)]:
                # No other parser knows a `#tile.size`.
                drop_sizes(function)
            if any(inner.dialect_name() == "tile" for inner in _program(module)):
                _outline_segments(module)
                _convert_ops(module)


def _program(parent: Operation) -> Iterator[Operation]:
    """The ops in order, without looking inside those of other dialects."""
    for op in [op for region in parent.regions for block in region.blocks for op in block.ops]:
        yield op
        if op.dialect_name() in (*_HOST_DIALECTS, "tile"):
            yield from _program(op)


def _outline_segments(module: ModuleOp) -> None:
    taken = {_symbol(op) for op in module.ops}
    for host in list(module.ops):
        numbered = (f"{_symbol(host)}_kernel_{number}" for number in count())
        names = (name for name in numbered if name not in taken)
        for segment in [host] if isinstance(host, tile.SegmentOp) else list(_program(host)):
            if isinstance(segment, tile.SegmentOp) and not isinstance(host, ModuleOp):
                taken.add(name := next(names))
                module.body.block.add_op(_outline(segment, name))


def _symbol(op: Operation) -> str:
    symbol = op.get_attr_or_prop("sym_name")
    return symbol.data if isinstance(symbol, StringAttr) else "module"


def _outline(segment: tile.SegmentOp, name: str) -> func.FuncOp:
    """Puts a call in the segment's place, and gives the function."""
    end = segment.body.block.last_op
    assert end is not None
    Rewriter.replace_op(end, returned := func.ReturnOp(*end.operands))
    signature = (segment.operand_types, segment.result_types)
    function = func.FuncOp(name, signature, segment.detach_region(0), visibility="private")
    call = func.CallOp(name, segment.inputs, segment.result_types)
    function.location = call.location = returned.location = segment.location
    Rewriter.replace_op(segment, call)
    return function


def _convert_ops(module: ModuleOp) -> None:
    # Readers go first, so that each rule still finds the sign in its operands' types.
    for op in reversed(list(_program(module))):
        if op.dialect_name() == "tile":
            _convert(op)
        elif op.dialect_name() in _HOST_DIALECTS:
            _drop_signs(op)
        else:
            _keep_signs(op)


def _convert(op: Operation) -> None:
    if isinstance(op, tile.RoutineOp):
        raise error_at(op, f"linalg has no form of the routine '{op.routine.data.name}'")
    b, [old] = LinalgBuilder(InsertPoint.before(op), op.location), op.results
    new = convert_compute(b, op) if tile.is_compute(op) else convert_view(b, op)
    if is_tensor(old):
        new = b.conform(new, signless(old.type))
    new.name_hint = new.name_hint or old.name_hint
    old.replace_all_uses_with(new)
    Rewriter.erase_op(op)


def _is_unsigned(value: SSAValue) -> bool:
    dtype = find_dtype(value)
    return isinstance(value.type, TensorType) and dtype is not None and dtype.kind == "unsigned"


def _drop_signs(op: Operation) -> None:
    arguments = [arg for region in op.regions for block in region.blocks for arg in block.args]
    for value in filter(_is_unsigned, [*op.results, *arguments]):
        Rewriter.replace_value_with_new_type(value, signless(value.type))
    if isinstance(op, func.FuncOp):
        inputs, outputs = op.function_type.inputs, op.function_type.outputs
        op.function_type = FunctionType.from_lists(
            list(map(signless, inputs)), list(map(signless, outputs))
        )


def _keep_signs(op: Operation) -> None:
    """Another dialect's op keeps its unsigned tensors, behind bitcasts."""
    for key in (tile.CANDIDATES, tile.GROUP_ID, tile.GROUP_ORDER) if tile.is_compute(op) else ():
        op.attributes.pop(key, None)
    before, after = (
        LinalgBuilder(at(op), op.location) for at in (InsertPoint.before, InsertPoint.after)
    )
    for user in op.walk():
        for number, value in enumerate(user.operands):
            if _is_unsigned(value) and not op.is_ancestor(value.owner):
                user.operands[number] = before.make(BitcastOp, [value], value.type)
    for result in filter(_is_unsigned, op.results):
        if uses := list(result.uses):
            plain = after.make(BitcastOp, [result], signless(result.type))
            for use in uses:
                use.operation.operands[use.index] = plain
