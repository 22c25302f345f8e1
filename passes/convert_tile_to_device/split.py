"""Cuts a kernel whose template defers reductions into the two that run it."""

from collections.abc import Mapping, Sequence

from xdsl.ir import Block, Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.dead_code import erase_dead
from fusec.dialects import device, tile
from fusec.dialects.types import dtype_of, shape_of, tensor_type
from fusec.dtypes import DType
from fusec.templates import kernels
from fusec.templates.indices import Indices, named
from fusec.templates.reduction.base import SPLITTABLE
from fusec.templates.reduction.rules import sharing
from fusec.templates.template import Template


class Declared(Indices):
    # These ops only spell shapes for the size analysis, and are never run.
    guards_division = False


def keep_only(body: Block, results: Sequence[SSAValue]) -> None:
    """Makes a kernel yield `results`, and drops what they do not need."""
    assert body.last_op is not None
    body.last_op.operands = list(results)
    erase_dead(body.ops)


def _copy(kernel: device.KernelOp) -> tuple[device.KernelOp, Mapping[SSAValue, SSAValue]]:
    mapping: dict[SSAValue, SSAValue] = {}
    return kernel.clone(mapping), mapping


def _insert(op: tile.TensorOp, before: Operation) -> SSAValue:
    op.location = before.location
    Rewriter.insert_op(op, InsertPoint.before(before))
    return op.result


def _state(op: tile.ReduceOp | tile.FoldOp) -> Sequence[DType]:
    """The types of its partial results."""
    is_fold = isinstance(op, tile.FoldOp)
    return [dtype_of(x) if is_fold else dtype_of(x).arithmetic for x in op.operands]


def _fold(op: tile.FoldOp, terms: Sequence[SSAValue], axes: Sequence[int], n: int) -> SSAValue:
    return _insert(tile.FoldOp(op.function.data, terms, axes, n), op)


def _merged(op: Operation, partials: Sequence[SSAValue]) -> SSAValue:
    assert isinstance(op, SPLITTABLE)
    if isinstance(op, tile.FoldOp):
        return _fold(op, partials, [0], op.component.value.data)
    total, dtype = (
        _insert(tile.ReduceOp(op.combiner.data, partials[0], [0]), op),
        dtype_of(op.result),
    )
    return total if dtype is dtype.arithmetic else _insert(tile.CastOp(total, dtype), op)


def partial_kernel(
    kernel: device.KernelOp, nest: Template, early: list[SSAValue]
) -> device.KernelOp:
    """All that does not wait for a deferred reduction, and those reductions' partial results."""
    copy, mapping = _copy(kernel)
    partials: list[SSAValue] = []
    for deferred in sharing(nest.deferred):
        op = mapping[deferred.op.results[0]].owner
        assert isinstance(op, SPLITTABLE)
        dtypes = _state(op)
        if isinstance(op, tile.FoldOp):
            partials += [_fold(op, op.terms, op.walked_axes(), n) for n in range(len(dtypes))]
        elif dtypes[0] is dtype_of(op.source):
            partials.append(op.result)
        else:
            source = _insert(tile.CastOp(op.source, dtypes[0]), op)
            partials.append(_insert(tile.ReduceOp(op.combiner.data, source, op.walked_axes()), op))
    keep_only(copy.body.block, [*(mapping[value] for value in early), *partials])
    return copy


def finishing_kernel(
    kernel: device.KernelOp, nest: Template, late: list[SSAValue]
) -> device.KernelOp:
    """Combines the partial results, and computes what waits for them."""
    copy, mapping = _copy(kernel)
    body, shapes = copy.body.block, Block()
    indices = Declared(shapes)
    for variable, argument in zip(kernels.size_parameters(kernel, nest), body.args, strict=False):
        indices.define(variable, argument)
    results = {value: mapping[value] for value in late}
    for deferred, stages in sharing(nest.deferred).items():
        op = mapping[deferred.op.results[0]].owner
        assert isinstance(op, SPLITTABLE)
        extents = nest.group.sizes.shape(deferred.op.results[0])
        static = (nest.parts.value, *shape_of(op.result))
        sizes = [
            indices.index(e) if n is None else n
            for n, e in zip(static, (nest.parts, *extents), strict=True)
        ]
        sources = []
        for dtype in _state(op):
            type_ = tensor_type([None] if None in static else static, dtype)
            partials = named(body.insert_arg(type_, len(body.args)), "partials")
            sources.append(
                _insert(tile.ReshapeOp(partials, sizes), op) if None in static else partials
            )
        for old in (mapping[stage.op.results[0]] for stage in stages):
            assert isinstance(old.owner, Operation)
            old.replace_all_uses_with(total := _merged(old.owner, sources))
            results = {value: total if new is old else new for value, new in results.items()}
    Rewriter.inline_block(shapes, InsertPoint.at_start(body))
    keep_only(body, list(results.values()))
    for member in body.ops:
        member.attributes.pop(tile.CANDIDATES, None)
    return copy
