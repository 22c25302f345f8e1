"""Ops that shape the program around the kernels: cuts, host scalars and segments."""

from collections.abc import Sequence

from xdsl.dialects.builtin import I64, IndexType, IntegerAttr, TensorType, i1, i64
from xdsl.dialects.utils import AbstractYieldOperation
from xdsl.ir import Attribute, Block, Region, SSAValue
from xdsl.irdl import (
    VarConstraint,
    base,
    irdl_op_definition,
    operand_def,
    prop_def,
    region_def,
    result_def,
    traits_def,
    var_operand_def,
    var_result_def,
)
from xdsl.traits import IsolatedFromAbove, IsTerminator, Pure

from fusec.dialects.operation import Op
from fusec.dialects.tile.base import (
    TensorOp,
    ViewOp,
    is_compute,
    require,
    require_axes,
    require_tensor,
)
from fusec.dialects.types import INDEX, dtype_of, shape_of

GROUP_ID = "tile.fusion.group_id"
GROUP_ORDER = "tile.fusion.order"

_SAME = VarConstraint("T", base(TensorType))


@irdl_op_definition
class BarrierOp(TensorOp):
    """Stops fusion: the operand is stored, and its readers run in later kernels.

    %cut = tile.barrier %x : tensor<4xf32>
    """

    name = "tile.barrier"

    source = operand_def(_SAME)
    result = result_def(_SAME)

    assembly_format = "$source attr-dict `:` type($result)"

    def __init__(self, source: SSAValue) -> None:
        super().__init__(operands=[source], result_types=[source.type])


@irdl_op_definition
class DimOp(Op):
    """The size of one axis. It does not read the tensor.

    %n = tile.dim %x axis = 0 : tensor<?x8xf32>
    """

    name = "tile.dim"

    source = operand_def(TensorType)
    axis = prop_def(IntegerAttr[I64])
    result = result_def(IndexType)

    traits = traits_def(Pure())
    assembly_format = "$source `axis` `=` $axis attr-dict `:` type($source)"

    def __init__(self, source: SSAValue, axis: int) -> None:
        super().__init__(
            operands=[source], properties={"axis": IntegerAttr(axis, i64)}, result_types=[INDEX]
        )

    def verify_(self) -> None:
        require_axes([self.axis.value.data], len(shape_of(self.source)))


@irdl_op_definition
class ToScalarOp(Op):
    """A host transfer: a tensor of rank 0 as an `index`, or as an `i1` if it holds one.

    %go = tile.to_scalar %t : tensor<i1> -> i1
    """

    name = "tile.to_scalar"

    source = operand_def(TensorType)
    result = result_def()

    traits = traits_def(Pure())
    assembly_format = "$source attr-dict `:` type($source) `->` type($result)"

    def __init__(self, source: SSAValue) -> None:
        type_ = INDEX if dtype_of(source).is_integer else i1
        super().__init__(operands=[source], result_types=[type_])

    def verify_(self) -> None:
        require_tensor(self.source.type)
        dtype = dtype_of(self.source)
        require(shape_of(self.source) == (), "the operand must have rank 0")
        require(
            not dtype.is_float and self.result.type == (INDEX if dtype.is_integer else i1),
            "an integer becomes an index, an i1 stays one, and floats stay tensors",
        )


@irdl_op_definition
class YieldOp(AbstractYieldOperation[Attribute]):
    """Ends a segment or a kernel, naming what it stores."""

    name = "tile.yield"

    traits = traits_def(IsTerminator(), Pure())

    def stores_results(self) -> bool:
        """Whether it names only results of compute ops, and each once."""
        return len(set(self.operands)) == len(self.operands) and all(
            not isinstance(value.owner, Block) and is_compute(value.owner)
            for value in self.operands
        )


@irdl_op_definition
class SegmentOp(Op):
    """Ops that run as one kernel. Its operands and results are the edges between kernels.

    %y = tile.segment(%x) : (tensor<4xf32>) -> tensor<4xf32> {
    ^bb0(%a: tensor<4xf32>):
      %e = tile.exp %a : tensor<4xf32>
      tile.yield %e : tensor<4xf32>
    }
    """

    name = "tile.segment"

    inputs = var_operand_def()
    outputs = var_result_def(TensorType)
    body = region_def("single_block")

    traits = traits_def(IsolatedFromAbove(), Pure())
    assembly_format = "`(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs) $body"

    def __init__(self, inputs: Sequence[SSAValue], body: Block) -> None:
        assert body.last_op is not None
        super().__init__(
            operands=[inputs], result_types=[body.last_op.operand_types], regions=[Region(body)]
        )

    def verify_(self) -> None:
        block = self.body.block
        require(
            tuple(block.arg_types) == tuple(self.operand_types),
            "the block's arguments must have the operands' types",
        )
        end = block.last_op
        require(isinstance(end, YieldOp), "a segment must end in tile.yield")
        assert isinstance(end, YieldOp)
        require(
            tuple(end.operand_types) == tuple(self.result_types),
            "the yielded values must have the results' types",
        )
        for op in block.ops:
            require(
                op is end or isinstance(op, ViewOp) or is_compute(op),
                f"a segment holds only compute ops and views, not {op.name}",
            )
        require(end.stores_results(), "a segment yields results of its compute ops, each once")
