"""Lets the segments of an `init` function that differ only in sizes share one kernel.

A model folds each norm and packs each weight in the same way, at a few dozen sizes. Where one has

    %panels = tile.reshape %w : tensor<128x256xf32> -> tensor<128x8x32xf32>

their kernel takes the 128 and the 8 as size arguments, and knows that the 256 is 32 times the 8.
Code for any size is a little slower, which does not matter where it runs once.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import gcd

from xdsl.dialects import arith
from xdsl.dialects.builtin import IntegerAttr
from xdsl.ir import Block, Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.dialects import tile
from fusec.dialects.types import INDEX, dtype_of, is_tensor, shape_of, tensor_type
from fusec.passes.convert_tile_to_device.families import LEAST_VARIANTS, replace_value

_RESIZABLE = (
    tile.ConstantOp,
    tile.ReshapeOp,
    tile.BroadcastOp,
    tile.TransposeOp,
    tile.ElementwiseOp,
)


@dataclass(frozen=True)
class Multiple:
    """A size that is `factor * parameter` throughout a family."""

    factor: int
    parameter: int


@dataclass(frozen=True)
class Resized:
    """A segment's sizes, in terms of its family's parameters."""

    family: Hashable
    parameters: Sequence[int]
    shapes: dict[SSAValue, list[int | Multiple]]

    def tables(self) -> list[tile.ConstantOp]:
        return []

    def generalize(self, body: Block, copies: dict[SSAValue, SSAValue], sizes: int) -> None:
        """As `Variant.generalize`."""
        given = [body.insert_arg(INDEX, sizes + n) for n in range(len(self.parameters))]
        assert body.first_op is not None
        # The first op may be replaced, so the sizes go before one that stays until the end.
        body.insert_op_before(anchor := _index(0), body.first_op)
        start = InsertPoint.before(anchor)

        def spell(size: int | Multiple) -> tile.Size:
            if isinstance(size, int):
                return size
            product = arith.MuliOp(given[size.parameter], factor := _index(size.factor))
            Rewriter.insert_op([factor, product], start)
            return product.result

        for value, shape in self.shapes.items():
            if copies[value].uses and any(isinstance(size, Multiple) for size in shape):
                _resize(copies[value], [spell(size) for size in shape], start)
        body.erase_op(anchor)
        for op in body.ops:
            # The versions were chosen for one size.
            op.attributes.pop(tile.CANDIDATES, None)


def find_resized(segments: Iterable[tile.SegmentOp]) -> dict[tile.SegmentOp, Resized]:
    families = defaultdict[Hashable, list[tile.SegmentOp]](list)
    for segment in filter(_is_resizable, segments):
        families[_structure_of(segment.body.block)].append(segment)
    return dict(pair for family, members in families.items() for pair in _resized(family, members))


def _values(body: Block) -> list[SSAValue]:
    return [*body.args, *(result for op in body.ops for result in op.results)]


def _is_resizable(segment: tile.SegmentOp) -> bool:
    *ops, _ = segment.body.ops
    return (
        all(is_tensor(x) and all(shape_of(x)) for x in _values(segment.body.block))
        and all(isinstance(op, _RESIZABLE) and tile.PIN not in op.attributes for op in ops)
        and all(op.value.data.is_splat for op in ops if isinstance(op, tile.ConstantOp))
    )


def _structure_of(body: Block) -> Hashable:
    """Equal for bodies that are equal up to names and sizes. A size of 1 may repeat, so stays."""
    numbers = {value: number for number, value in enumerate(_values(body))}
    types = ((dtype_of(x), *(size == 1 for size in shape_of(x))) for x in numbers)
    ops = ((op.name, *map(numbers.get, op.operands), *op.properties.items()) for op in body.ops)
    return (*types, *ops)


def _resized(
    family: Hashable, members: Sequence[tile.SegmentOp]
) -> Iterator[tuple[tile.SegmentOp, Resized]]:
    # Sizes that are in proportion get one parameter, so a reshape still needs no division by it.
    parameters: dict[tuple[int, ...], int] = {}

    def general(sizes: Sequence[int]) -> int | Multiple:
        if len(set(sizes)) == 1:
            return sizes[0]
        factor = gcd(*sizes)
        counts = tuple(size // factor for size in sizes)
        return Multiple(factor, parameters.setdefault(counts, len(parameters)))

    values = [_values(segment.body.block) for segment in members]
    shapes = [
        [general(sizes) for sizes in zip(*map(shape_of, twins), strict=True)]
        for twins in zip(*values, strict=True)
    ]
    if len(set(zip(*parameters, strict=True))) >= LEAST_VARIANTS:
        for n, segment in enumerate(members):
            own = dict(zip(values[n], shapes, strict=True))
            yield segment, Resized(family, [counts[n] for counts in parameters], own)


def _index(number: int) -> Operation:
    return arith.ConstantOp(IntegerAttr(number, INDEX))


def _resize(value: SSAValue, sizes: list[tile.Size], start: InsertPoint) -> None:
    match op := value.owner:
        case Block():
            # A buffer of unknown length is flat, and only a reshape may read it.
            flat = Rewriter.replace_value_with_new_type(value, tensor_type([None], dtype_of(value)))
            view = tile.ReshapeOp(flat, sizes)
            flat.replace_uses_with_if(view.result, lambda use: use.operation is not view)
            Rewriter.insert_op(view, start)
        case tile.ConstantOp():
            scalar = tile.ConstantOp(op.value.data, ())
            replace_value(value, [scalar, tile.BroadcastOp(scalar.result, [], sizes)])
        case tile.ReshapeOp():
            replace_value(value, [tile.ReshapeOp(op.source, sizes)])
        case tile.BroadcastOp():
            replace_value(value, [tile.BroadcastOp(op.source, op.dims.get_values(), sizes)])
        case _:
            shape = [size if isinstance(size, int) else None for size in sizes]
            Rewriter.replace_value_with_new_type(value, tensor_type(shape, dtype_of(value)))
