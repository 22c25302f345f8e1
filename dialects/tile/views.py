"""Views that rearrange one source. Each is an index expression in its readers' loads."""

import math
from collections.abc import Sequence

from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    IndexType,
    TensorType,
    i32,
)
from xdsl.dialects.utils import DynamicIndexList, get_dynamic_index_list, split_dynamic_index_list
from xdsl.ir import SSAValue
from xdsl.irdl import (
    AttrSizedOperandSegments,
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
    static_shape,
)
from fusec.dialects.types import dtype_of, shape_of, tensor_type

SIZES = " (`sizes` `(` $sizes^ `)`)? attr-dict `:` "
FROM_TO = "type($source) `->` type($result)"


class SizedOp(ViewOp):
    """A view that is told its shape: `sizes` has one operand for each `?` of the result."""

    def result_sizes(self) -> list[Size]:
        dynamic = iter(self.size_operands())
        return [next(dynamic) if size is None else size for size in shape_of(self.result)]

    def size_operands(self) -> Sequence[SSAValue]:
        sizes: Sequence[SSAValue] = getattr(self, "sizes")  # noqa: B009 - each subclass declares it
        return sizes

    def check(self) -> None:
        wanted, given = shape_of(self.result).count(None), len(self.size_operands())
        require(wanted == given, f"the result has {wanted} dynamic sizes, but {given} are given")


@irdl_op_definition
class BroadcastOp(SizedOp):
    """Source axis `i` becomes result axis `dims[i]`. New axes, and static sizes of 1, repeat.

    %b = tile.broadcast %v dims = [1] : tensor<8xf32> -> tensor<4x8xf32>
    %d = tile.broadcast %v dims = [1] sizes(%n) : tensor<8xf32> -> tensor<?x8xf32>
    """

    name = "tile.broadcast"

    source = operand_def(TensorType)
    sizes = var_operand_def(IndexType)
    dims = prop_def(Ints)

    assembly_format = "$source `dims` `=` $dims" + SIZES + FROM_TO

    def __init__(self, source: SSAValue, dims: Sequence[int], sizes: Sequence[Size]) -> None:
        result = tensor_type(static_shape(sizes), dtype_of(source))
        self.make([source, *dynamic_sizes(sizes)], result, dims=ints(dims))

    def check(self) -> None:
        super().check()
        self.require_dtype_of(self.source)
        source, result, dims = shape_of(self.source), shape_of(self.result), self.dims.get_values()
        require(len(dims) == len(source), f"'dims' needs an entry for each of {len(source)} axes")
        require_axes(dims, len(result))
        for size, axis in zip(source, dims, strict=True):
            require(
                size == 1 or agree((size,), (result[axis],)),
                f"cannot broadcast a size of {size} to one of {result[axis]}",
            )


@irdl_op_definition
class ReshapeOp(SizedOp):
    """The same elements, in row-major order, under another shape.

    %r = tile.reshape %x : tensor<4x8xf32> -> tensor<32xf32>
    """

    name = "tile.reshape"

    source = operand_def(TensorType)
    sizes = var_operand_def(IndexType)

    assembly_format = "$source" + SIZES + FROM_TO

    def __init__(self, source: SSAValue, sizes: Sequence[Size]) -> None:
        result = tensor_type(static_shape(sizes), dtype_of(source))
        self.make([source, *dynamic_sizes(sizes)], result)

    def check(self) -> None:
        super().check()
        self.require_dtype_of(self.source)
        source, result = shape_of(self.source), shape_of(self.result)
        if None not in source + result:
            before, after = (math.prod(n or 0 for n in shape) for shape in (source, result))
            require(before == after, f"cannot reshape {before} elements into {after}")


@irdl_op_definition
class TransposeOp(ViewOp):
    """Result axis `i` is source axis `permutation[i]`.

    %t = tile.transpose %x permutation = [1, 0] : tensor<4x8xf32> -> tensor<8x4xf32>
    """

    name = "tile.transpose"

    source = operand_def(TensorType)
    permutation = prop_def(Ints)

    assembly_format = "$source `permutation` `=` $permutation attr-dict `:` " + FROM_TO

    def __init__(self, source: SSAValue, permutation: Sequence[int]) -> None:
        shape = [shape_of(source)[axis] for axis in permutation]
        self.make([source], tensor_type(shape, dtype_of(source)), permutation=ints(permutation))

    def check(self) -> None:
        self.require_dtype_of(self.source)
        source, order = shape_of(self.source), list(self.permutation.get_values())
        require(
            sorted(order) == list(range(len(source))),
            f"{order} is not a permutation of {len(source)} axes",
        )
        self.require_shape(tuple(source[axis] for axis in order))


@irdl_op_definition
class SliceOp(SizedOp):
    """Reads the source at `offsets + strides * position`. A negative stride reverses an axis.

    %s = tile.slice %x offsets = [0, 4] : tensor<4x8xf32> -> tensor<4x4xf32>
    %r = tile.slice %x offsets = [%i, 7] strides = [1, -1] : tensor<4x8xf32> -> tensor<1x8xf32>
    """

    name = "tile.slice"

    source = operand_def(TensorType)
    offsets = var_operand_def(IndexType)
    sizes = var_operand_def(IndexType)
    static_offsets = prop_def(Ints)
    strides = opt_prop_def(Ints)

    irdl_options = (AttrSizedOperandSegments(as_property=True),)
    assembly_format = (
        "$source `offsets` `=` custom<DynamicIndexList>($offsets, $static_offsets)"
        " (`strides` `=` $strides^)?" + SIZES + FROM_TO
    )
    custom_directives = (DynamicIndexList,)

    def __init__(
        self,
        source: SSAValue,
        offsets: Sequence[Size],
        sizes: Sequence[Size],
        strides: Sequence[int] = (),
    ) -> None:
        static, dynamic = split_dynamic_index_list(offsets, DYNAMIC_INDEX)
        given = dynamic_sizes(sizes)
        self.make(
            [source, *dynamic, *given],
            tensor_type(static_shape(sizes), dtype_of(source)),
            static_offsets=ints(static),
            strides=ints(strides) if set(strides) - {1} else None,
            operandSegmentSizes=ints([1, len(dynamic), len(given)], i32),
        )

    def get_offsets(self) -> list[Size]:
        static = self.static_offsets.get_values()
        dynamic = self.offsets if DYNAMIC_INDEX in static else ()
        return get_dynamic_index_list(static, dynamic, DYNAMIC_INDEX)

    def get_strides(self) -> Sequence[int]:
        return (
            (1,) * len(self.static_offsets) if self.strides is None else self.strides.get_values()
        )

    def check(self) -> None:
        super().check()
        self.require_dtype_of(self.source)
        source, result = shape_of(self.source), shape_of(self.result)
        static = self.static_offsets.get_values()
        require(
            len(source) == len(result) == len(static) == len(self.get_strides())
            and static.count(DYNAMIC_INDEX) == len(self.offsets),
            f"a slice needs an offset, a stride and a size for each of {len(source)} axes",
        )
        rows = zip(source, self.get_offsets(), self.get_strides(), result, strict=True)
        for axis, (extent, first, stride, size) in enumerate(rows):
            if extent is not None and isinstance(first, int) and size:
                require(
                    0 <= first < extent and 0 <= first + stride * (size - 1) < extent,
                    f"the slice is out of bounds on axis {axis}",
                )
