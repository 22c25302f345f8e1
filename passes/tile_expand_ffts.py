"""Weighs each Fourier transform's call of a library against small matmuls.

    %z = tile.routine <rfft, f32>(%x) : (tensor<4x16xf32>) -> tensor<4x9xui64>

stays as it is, or becomes, in outline,

    %real = tile.matmul %x, %cosines
    %imaginary = tile.matmul %x, %sines
"""

import math
from dataclasses import dataclass, field

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import SSAValue
from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import (
    PatternRewriter,
    PatternRewriteWalker,
    RewritePattern,
    op_type_rewrite_pattern,
)

from fusec.dialects import tile
from fusec.dialects.types import dtype_of, shape_of
from fusec.passes.common.rewriting import is_outlined
from fusec.passes.importing import Builder, fourier, reverse
from fusec.passes.importing.pairs import pack, unpack
from fusec.routines import FOURIER, PART_OF
from fusec.templates.cost import typical
from fusec.templates.devices import DeviceSpec, device_of

_STAGE_LAUNCHES, _STAGE_PASSES = 4, 8
"""A stage is four real matmuls, which between them move each complex number about so often."""
_CALL_LAUNCHES = 10
"""What a call from Python costs, with the kernels that pack and unpack round it."""
_LIBRARY_INSTRUCTIONS = {"cpu": 40, "cuda": 8}
"""For each complex number and each bit of the length. pocketfft's vectors are 16 bytes wide."""


@dataclass(frozen=True)
class TileExpandFfts(ModulePass):
    """Writes a Fourier transform as matmuls, where those are faster or the device has no library.

    This choice is made before planning, because the matmuls are many ops. A dynamic length, or one
    above 2^24, always needs the library.
    """

    name = "tile-expand-ffts"

    device: str | None = None
    """`cuda` or `cpu`. By default the module's, or else `cuda`."""
    arch: str | None = None
    """Such as `sm_90` or `avx2`. By default the module's, or else `sm_80` or the host's."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        expand_ffts(op, device_of(op, self.device, self.arch))


def expand_ffts(module: ModuleOp, spec: DeviceSpec | None) -> None:
    """With no device, it expands all that it can."""
    PatternRewriteWalker(ExpandFft(spec), apply_recursively=False).rewrite_module(module)


@dataclass(frozen=True)
class ExpandFft(RewritePattern):
    spec: DeviceSpec | None
    builder: Builder = field(default_factory=Builder)

    @op_type_rewrite_pattern
    def match_and_rewrite(self, op: tile.RoutineOp, rewriter: PatternRewriter) -> None:
        if op.routine.data.name not in FOURIER or is_outlined(op):
            return
        b, spec = self.builder, self.spec
        b.anchor, b.location = op, op.location
        kind, lengths = op.routine.data.name.rstrip("23"), _lengths(op)
        if lengths and not (spec and spec.libraries and _is_call_faster(b, op, lengths, spec)):
            z = op.inputs if kind == "rfft" else unpack(b, op.inputs[0])
            parts = fourier.by_matmuls(b, z, kind, lengths)
            result = parts[0] if kind == "irfft" else pack(b, *parts)
            rewriter.replace(op, [], [b.conform(result, op.outputs[0].type)])
        elif kind == "irfft" and spec and spec.is_gpu:
            op.operands[0] = b.conform(_symmetric(b, op), op.inputs[0].type)
            rewriter.notify_op_modified(op)


def _lengths(op: tile.RoutineOp) -> list[int] | None:
    """Those of the transformed axes, if matmuls can take them."""
    routine = op.routine.data
    whole = op.outputs[0] if routine.name.startswith("irfft") else op.inputs[0]
    shape = shape_of(whole)[op.batch_rank :][: len(routine.operands[0].letters)]
    lengths = [n for n in shape if n and n <= fourier.LONGEST]
    is_static = None not in shape_of(op.inputs[0])[op.batch_rank :]
    return lengths if is_static and len(lengths) == len(shape) else None


def _is_call_faster(b: Builder, op: tile.RoutineOp, lengths: list[int], spec: DeviceSpec) -> bool:
    routine = op.routine.data
    batch = math.prod(map(typical, b.host.shapes.shape(op.inputs[0])[: op.batch_rank]))
    points, size = batch * math.prod(lengths), PART_OF.get(routine.dtype, routine.dtype).size
    memory, arithmetic = 2 * size / spec.bandwidth, size / 4 / spec.throughput
    generated = sum(
        _STAGE_LAUNCHES * spec.launch_seconds
        + points * growth * (_STAGE_PASSES * memory + 4 * radix * arithmetic)
        for length in lengths
        for radix, growth in fourier.stages(length)
    )
    work = _LIBRARY_INSTRUCTIONS[spec.kind] * sum(math.log2(n) + 1 for n in lengths)
    each = 2 * (len(lengths) + 2) * memory + work * arithmetic
    share = 1 if routine.dtype in PART_OF else 0.5
    return _CALL_LAUNCHES * spec.launch_seconds + points * share * each < generated


def _symmetric(b: Builder, op: tile.RoutineOp) -> SSAValue:
    """The spectrum, without the parts that NumPy ignores and that cuFFT must not be given.

    The first term along the last axis is its own mirror image, and so is the middle one.
    """
    real, imaginary = unpack(b, op.inputs[0])
    sizes, length = b.sizes(real), op.result_sizes(0)[-1]
    term = b.iota(len(sizes) - 1, sizes)
    whole = b.broadcast(b.from_scalar(length, dtype_of(term)), [], sizes)
    is_middle = b.compare("eq", b.apply("add", term, term), whole)
    is_own = b.apply("or", b.compare("eq", term, 0), is_middle)

    def mirrored(x: SSAValue) -> SSAValue:
        for axis in range(op.batch_rank, len(sizes) - 1):
            rest = b.slice_axis(x, axis, 1, b.host.sub(sizes[axis], 1))
            x = b.concat([b.slice_axis(x, axis, 0, 1), reverse(b, rest, [axis])], axis)
        return x

    parts = [
        b.select(is_own, b.apply("mul", b.apply(combiner, x, mirrored(x)), 0.5), x)
        for combiner, x in (("add", real), ("sub", imaginary))
    ]
    return pack(b, *parts)
