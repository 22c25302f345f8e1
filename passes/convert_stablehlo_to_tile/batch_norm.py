"""Batch normalisation, by the specification's formulas. Half types are widened throughout."""

from collections.abc import Sequence

from xdsl.dialects.builtin import FloatAttr
from xdsl.ir import SSAValue

from fusec.dialects.stablehlo import HloOp
from fusec.dialects.types import dtype_of
from fusec.passes.convert_stablehlo_to_tile.rules import Rules
from fusec.passes.importing import Importer

RULES = Rules()


class _Batch:
    def __init__(self, b: Importer, op: HloOp) -> None:
        self.b, self.dtype = b, dtype_of(op.operands[0])
        self.operands = [b.cast(x, self.dtype.arithmetic) for x in op.operands]
        self.epsilon = op.get("epsilon", FloatAttr).value.data
        self.axis, self.sizes = op.integer("feature_index"), b.sizes(op.operands[0])
        self.others = [axis for axis in range(len(self.sizes)) if axis != self.axis]

    def each(self, name: str, x: SSAValue, per_feature: SSAValue) -> SSAValue:
        return self.b.apply(name, x, self.b.broadcast(per_feature, [self.axis], self.sizes))

    def total(self, x: SSAValue) -> SSAValue:
        return self.b.reduce("add", x, self.others)

    def averaged(self, total: SSAValue) -> SSAValue:
        b = self.b
        count = b.from_scalar(b.host.product(self.sizes[a] for a in self.others), dtype_of(total))
        return b.apply("div", total, b.broadcast(count, [], b.sizes(total)))

    def deviation(self, variance: SSAValue) -> SSAValue:
        return self.b.apply("sqrt", self.b.apply("add", variance, self.epsilon))

    def normalized(self, centered: SSAValue, variance: SSAValue) -> SSAValue:
        _, scale, offset, *_ = self.operands
        unit = self.each("div", centered, self.deviation(variance))
        return self.each("add", self.each("mul", unit, scale), offset)

    def narrowed(self, *results: SSAValue) -> Sequence[SSAValue]:
        return [self.b.cast(x, self.dtype) for x in results]


@RULES("batch_norm_inference")
def _inference(b: Importer, op: HloOp) -> Sequence[SSAValue]:
    batch = _Batch(b, op)
    x, _, _, mean, variance = batch.operands
    return batch.narrowed(batch.normalized(batch.each("sub", x, mean), variance))


@RULES("batch_norm_training")
def _training(b: Importer, op: HloOp) -> Sequence[SSAValue]:
    batch = _Batch(b, op)
    mean = batch.averaged(batch.total(x := batch.operands[0]))
    centered = batch.each("sub", x, mean)
    variance = batch.averaged(batch.total(b.apply("mul", centered, centered)))
    return batch.narrowed(batch.normalized(centered, variance), mean, variance)


@RULES("batch_norm_grad")
def _grad(b: Importer, op: HloOp) -> Sequence[SSAValue]:
    batch = _Batch(b, op)
    x, scale, mean, variance, grad = batch.operands
    deviation = batch.deviation(variance)
    unit = batch.each("div", batch.each("sub", x, mean), deviation)
    of_scale, of_offset = batch.total(b.apply("mul", grad, unit)), batch.total(grad)
    centered = batch.each("sub", grad, batch.averaged(of_offset))
    residual = b.apply("sub", centered, batch.each("mul", unit, batch.averaged(of_scale)))
    of_x = batch.each("mul", residual, b.apply("div", scale, deviation))
    return batch.narrowed(of_x, of_scale, of_offset)
