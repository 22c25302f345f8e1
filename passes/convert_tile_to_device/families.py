"""Lets segments that differ only in offsets and scalar constants share one kernel.

The steps of an unrolled loop are such a family. Where one has

    %row = tile.slice %xs offsets = [7, 0] : tensor<200x64xf32> -> tensor<1x64xf32>
    %rate = tile.constant 0.125 : tensor<1x64xf32>

their kernel takes the 7 as a size argument, and reads the 0.125 from a table of constants.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import gcd

from xdsl.dialects import arith
from xdsl.dialects.builtin import IntegerAttr
from xdsl.ir import Block, Operation, SSAValue
from xdsl.rewriter import Rewriter

from fusec.dialects import tile
from fusec.dialects.types import INDEX, dtype_of, shape_of, tensor_type
from fusec.dtypes import DType

LEAST_VARIANTS = 4
"""Fewer keep a kernel each, which is easier to read with its constants in it."""

Placed = tile.SliceOp | tile.UpdateSliceOp
Properties = Callable[[Operation], Mapping[str, object]]


@dataclass(frozen=True)
class Offset:
    """An offset that is `first + step * parameter` throughout a family."""

    axis: int
    first: int
    step: int
    parameter: int


@dataclass(frozen=True)
class Variant:
    """What sets one segment apart from the rest of its family."""

    family: Hashable
    offsets: dict[Placed, list[Offset]]
    parameters: Sequence[int]
    scalars: dict[DType, list[tile.ConstantOp]]

    def tables(self) -> list[tile.ConstantOp]:
        """The scalars of each type, as the kernel's last inputs."""
        return [
            tile.ConstantOp(
                tile.Literal(dtype, b"".join(op.value.data.data for op in ops)), (len(ops),)
            )
            for dtype, ops in self.scalars.items()
        ]

    def generalize(self, body: Block, copies: dict[SSAValue, SSAValue], sizes: int) -> None:
        """Rewrites a kernel's body, which has `copies` of the segment's values.

        The parameters come after its first `sizes` arguments.
        """
        given = [body.insert_arg(INDEX, sizes + n) for n in range(len(self.parameters))]
        for dtype, ops in self.scalars.items():
            table = body.insert_arg(tensor_type([len(ops)], dtype), len(body.args))
            table.name_hint = "scalars"
            for number, op in enumerate(ops):
                _read_from(table, number, copies[op.result])
        for placed, offsets in self.offsets.items():
            _move(copies[placed.result], offsets, given)


def find_variants(segments: Iterable[tile.SegmentOp]) -> dict[tile.SegmentOp, Variant]:
    families = defaultdict[Hashable, list[tile.SegmentOp]](list)
    for segment in segments:
        families[structure_of(segment.body.block, _blanked)].append(segment)
    return {
        segment: variant
        for number, members in enumerate(families.values())
        if len(members) >= LEAST_VARIANTS
        for segment, variant in _variants(number, members)
    }


def structure_of(body: Block, properties: Properties = lambda op: op.properties) -> Hashable:
    """Equal for bodies that are equal up to names."""
    numbers = {value: number for number, value in enumerate(body.args)}
    rows = []
    for op in body.ops:
        operands = tuple(numbers[operand] for operand in op.operands)
        rows.append(
            (op.name, operands, *op.result_types, *properties(op).items(), *op.attributes.items())
        )
        numbers |= {result: len(numbers) for result in op.results}
    return (*body.arg_types, *rows)


def _blanked(op: Operation) -> Mapping[str, object]:
    """An op's properties, less what may vary in a family."""
    if isinstance(op, Placed):
        are_static = tuple(isinstance(offset, int) for offset in op.get_offsets())
        return {**op.properties, "static_offsets": are_static}
    return {} if _is_scalar(op) else op.properties


def _is_scalar(op: Operation) -> bool:
    return isinstance(op, tile.ConstantOp) and all(
        tile.is_plain_scalar(op.result, use.operation) for use in op.result.uses
    )


def _variants(
    family: int, members: Sequence[tile.SegmentOp]
) -> Iterator[tuple[tile.SegmentOp, Variant]]:
    # Offsets that move together get one parameter, so what is known of their distance stays known.
    parameters: dict[tuple[int, ...], int] = {}
    offsets: list[tuple[Sequence[Placed], Offset]] = []
    scalars: list[Sequence[tile.ConstantOp]] = []
    for twins in zip(*(segment.body.ops for segment in members), strict=True):
        if isinstance(twins[0], Placed):
            for axis, values in enumerate(zip(*(op.get_offsets() for op in twins), strict=True)):
                if isinstance(values[0], int) and len(set(values)) > 1:
                    first = min(values)
                    step = gcd(*(value - first for value in values))
                    counts = tuple((value - first) // step for value in values)
                    parameter = parameters.setdefault(counts, len(parameters))
                    offsets.append((twins, Offset(axis, first, step, parameter)))
        elif _is_scalar(twins[0]) and len({op.value for op in twins}) > 1:
            scalars.append(twins)
    columns = [*parameters, *([op.value for op in twins] for twins in scalars)]
    if len(set(zip(*columns, strict=True))) < LEAST_VARIANTS:
        return
    for n, segment in enumerate(members):
        variant = Variant(family, {}, [counts[n] for counts in parameters], {})
        for placed, offset in offsets:
            variant.offsets.setdefault(placed[n], []).append(offset)
        for constants in scalars:
            variant.scalars.setdefault(dtype_of(constants[n].result), []).append(constants[n])
        yield segment, variant


def _read_from(table: SSAValue, number: int, constant: SSAValue) -> None:
    element = tile.SliceOp(table, [number], [1])
    scalar = tile.ReshapeOp(element.result, [])
    spread = tile.BroadcastOp(scalar.result, [], [size or 0 for size in shape_of(constant)])
    replace_value(constant, [element, scalar, spread])


def _move(value: SSAValue, offsets: Sequence[Offset], given: Sequence[SSAValue]) -> None:
    op, built = value.owner, list[Operation]()
    assert isinstance(op, Placed)
    corner = op.get_offsets()
    for offset in offsets:
        first, step = (arith.ConstantOp(IntegerAttr(n, INDEX)) for n in (offset.first, offset.step))
        scaled = arith.MuliOp(given[offset.parameter], step)
        built += [first, step, scaled, moved := arith.AddiOp(scaled, first)]
        corner[offset.axis] = moved.result
    if isinstance(op, tile.SliceOp):
        built.append(tile.SliceOp(op.source, corner, op.result_sizes(), op.get_strides()))
    else:
        built.append(tile.UpdateSliceOp(op.update, op.destination, corner, op.get_strides()))
    built[-1].attributes = op.attributes
    replace_value(value, built)


def replace_value(value: SSAValue, ops: Sequence[Operation]) -> None:
    assert isinstance(value.owner, Operation)
    for op in ops:
        op.location = value.owner.location
    Rewriter.replace_op(value.owner, ops)
