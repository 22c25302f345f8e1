"""Views that read under a condition, at a loaded index, or through an affine map."""

from collections.abc import Sequence

from xdsl.dialects.builtin import (
    I64,
    AffineMapAttr,
    IndexType,
    IntegerAttr,
    TensorType,
    i64,
)
from xdsl.ir import SSAValue
from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineBinaryOpKind,
    AffineConstantExpr,
    AffineExpr,
    AffineMap,
)
from xdsl.irdl import (
    irdl_op_definition,
    operand_def,
    opt_prop_def,
    prop_def,
    var_operand_def,
)

from fusec.dialects.tile.base import (
    Ints,
    Size,
    ViewOp,
    agree,
    dynamic_sizes,
    ints,
    require,
    require_axes,
    spell,
    static_shape,
)
from fusec.dialects.tile.views import FROM_TO, SIZES, SizedOp
from fusec.dialects.types import Shape, dtype_of, shape_of, tensor_type


@irdl_op_definition
class ConcatOp(ViewOp):
    """Joins tensors along `axis`.

    %c = tile.concat %a, %b axis = 0 : tensor<2xf32>, tensor<3xf32> -> tensor<5xf32>
    """

    name = "tile.concat"

    sources = var_operand_def(TensorType)
    axis = prop_def(IntegerAttr[I64])

    assembly_format = "$sources `axis` `=` $axis attr-dict `:` type($sources) `->` type($result)"

    def __init__(self, sources: Sequence[SSAValue], axis: int) -> None:
        super().__init__(
            operands=[sources],
            properties={"axis": IntegerAttr(axis, i64)},
            result_types=[tensor_type(self._joined(sources, axis), dtype_of(sources[0]))],
        )

    @staticmethod
    def _joined(sources: Sequence[SSAValue], axis: int) -> Shape:
        first, along = shape_of(sources[0]), [shape_of(source)[axis] for source in sources]
        total = None if None in along else sum(size or 0 for size in along)
        return (*first[:axis], total, *first[axis + 1 :])

    def check(self) -> None:
        require(self.sources, "tile.concat needs an operand")
        self.require_dtype_of(*self.sources)
        axis, result = self.axis.value.data, shape_of(self.result)
        require_axes([axis], len(result))
        for shape in map(shape_of, self.sources):
            require(
                agree(shape, (*result[:axis], None, *result[axis + 1 :])),
                f"an operand of shape {spell(shape)} cannot be part of {spell(result)}",
            )
        self.require_shape(self._joined(self.sources, axis))


@irdl_op_definition
class PadOp(ViewOp):
    """Puts `value` before, after and, with `interior`, between the elements of each axis.

    %p = tile.pad %x, %zero low = [1] high = [2] : tensor<4xf32>, tensor<f32> -> tensor<7xf32>
    """

    name = "tile.pad"

    source = operand_def(TensorType)
    value = operand_def(TensorType)
    low = prop_def(Ints)
    high = prop_def(Ints)
    interior = opt_prop_def(Ints)

    assembly_format = (
        "$source `,` $value `low` `=` $low `high` `=` $high (`interior` `=` $interior^)?"
        " attr-dict `:` type($source) `,` type($value) `->` type($result)"
    )

    def __init__(
        self,
        source: SSAValue,
        value: SSAValue,
        low: Sequence[int],
        high: Sequence[int],
        interior: Sequence[int] = (),
    ) -> None:
        amounts = list(zip(low, high, interior or [0] * len(low), strict=True))
        super().__init__(
            operands=[source, value],
            properties={
                "low": ints(low),
                "high": ints(high),
                "interior": ints(interior) if any(interior) else None,
            },
            result_types=[tensor_type(self._padded(shape_of(source), amounts), dtype_of(source))],
        )

    def amounts(self) -> list[tuple[int, int, int]]:
        """The low, high and interior padding of each axis."""
        interior = (0,) * len(self.low) if self.interior is None else self.interior.get_values()
        return list(zip(self.low.get_values(), self.high.get_values(), interior, strict=True))

    @staticmethod
    def _padded(shape: Shape, amounts: Sequence[tuple[int, int, int]]) -> Shape:
        return tuple(
            None if size is None else low + size + max(size - 1, 0) * gap + high
            for size, (low, high, gap) in zip(shape, amounts, strict=True)
        )

    def check(self) -> None:
        self.require_dtype_of(self.source, self.value)
        require(shape_of(self.value) == (), "the padding value must have rank 0")
        source = shape_of(self.source)
        for listed in (self.low, self.high, self.interior):
            if listed is not None:
                require(len(listed) == len(source), f"padding needs {len(source)} entries")
                require(min(listed.get_values(), default=0) >= 0, "padding cannot be negative")
        self.require_shape(self._padded(source, self.amounts()))


@irdl_op_definition
class GatherOp(ViewOp):
    """Reads the source at one index tensor for each axis. An index out of range is clamped.

    %g = tile.gather %x[%i] : tensor<8xf32>[tensor<3xi32>] -> tensor<3xf32>
    """

    name = "tile.gather"

    source = operand_def(TensorType)
    indices = var_operand_def(TensorType)

    assembly_format = (
        "$source `[` $indices `]` attr-dict"
        " `:` type($source) `[` type($indices) `]` `->` type($result)"
    )

    def __init__(self, source: SSAValue, indices: Sequence[SSAValue]) -> None:
        super().__init__(
            operands=[source, indices],
            result_types=[tensor_type(shape_of(indices[0]), dtype_of(source))],
        )

    def check(self) -> None:
        self.require_dtype_of(self.source)
        source = shape_of(self.source)
        require(
            len(self.indices) == len(source) > 0,
            "a gather needs an index for each axis of its source, and at least one",
        )
        require(0 not in source or 0 in shape_of(self.result), "cannot gather from an empty tensor")
        for index in self.indices:
            require(dtype_of(index).is_integer, "indices must be integers")
            self.require_shape(shape_of(index))


def _is_affine(expr: AffineExpr) -> bool:
    if not isinstance(expr, AffineBinaryOpExpr):
        return True
    divides = expr.kind not in (AffineBinaryOpKind.Add, AffineBinaryOpKind.Mul)
    if divides and not (isinstance(expr.rhs, AffineConstantExpr) and expr.rhs.value > 0):
        return False
    return _is_affine(expr.lhs) and _is_affine(expr.rhs)


@irdl_op_definition
class ReindexOp(SizedOp):
    """Reads the source at an affine map of the result's position, which must stay in bounds.

    Sliding windows are written so. Pooling reduces over them, and convolution multiplies them.

    %w = tile.reindex %x affine_map<(i, k) -> (i * 2 + k)> : tensor<9xf32> -> tensor<4x3xf32>
    """

    name = "tile.reindex"

    source = operand_def(TensorType)
    sizes = var_operand_def(IndexType)
    map = prop_def(AffineMapAttr)

    assembly_format = "$source $map" + SIZES + FROM_TO

    def __init__(self, source: SSAValue, map: AffineMap, sizes: Sequence[Size]) -> None:
        super().__init__(
            operands=[source, dynamic_sizes(sizes)],
            properties={"map": AffineMapAttr(map)},
            result_types=[tensor_type(static_shape(sizes), dtype_of(source))],
        )

    def check(self) -> None:
        super().check()
        self.require_dtype_of(self.source)
        map_, source, result = self.map.data, shape_of(self.source), shape_of(self.result)
        require(
            (map_.num_dims, map_.num_symbols, len(map_.results)) == (len(result), 0, len(source)),
            f"the map must take {len(result)} dimensions to {len(source)}, with no symbols",
        )
        require(all(map(_is_affine, map_.results)), "the map may divide only by a positive number")
