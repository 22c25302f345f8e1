"""A program for each CUDA template, with `candidates` that force it."""

from dataclasses import dataclass
from string import Template

import numpy as np

import fusec
from fusec.dtypes import DTYPES

SCALE_TANH = """
func.func @main(%x: $mn, %b: $n) -> $mn {
  %0 = tile.broadcast %b dims = [1] : $n -> $mn
  %1 = tile.mul %x, %0 $version : $mn
  %2 = tile.add %1, %x $version : $mn
  %3 = tile.tanh %2 $version : $mn
  return %3 : $mn
}"""
TRANSPOSE = """
func.func @main(%x: $mn, %y: $nm) -> $mn {
  %0 = tile.transpose %y permutation = [1, 0] : $nm -> $mn
  %1 = tile.add %x, %0 $version : $mn
  return %1 : $mn
}"""
SOFTMAX = """
func.func @main(%x: $mn) -> $mn {
  %0 = tile.reduce max %x axes = [1] $version : $mn -> $m
  %1 = tile.broadcast %0 dims = [0] : $m -> $mn
  %2 = tile.sub %x, %1 : $mn
  %3 = tile.exp %2 : $mn
  %4 = tile.reduce add %3 axes = [1] $version : $mn -> $m
  %5 = tile.broadcast %4 dims = [0] : $m -> $mn
  %6 = tile.div %3, %5 : $mn
  return %6 : $mn
}"""
ROW_SQUARES = """
func.func @main(%x: $mn) -> $m {
  %0 = tile.mul %x, %x : $mn
  %1 = tile.reduce add %0 axes = [1] $version : $mn -> $m
  return %1 : $m
}"""
COLUMN_SQUARES = ROW_SQUARES.replace("[1]", "[0]").replace("$m ", "$n ").replace("$m\n", "$n\n")
# This template runs no op alone, so each reduction needs a slower version beside it.
BOTH_SUMS = """
func.func @main(%x: $mn) -> ($mn, $n) {
  %0 = tile.reduce add %x axes = [1] {tile.fusion.pin = "all", candidates = [
    {id = 0, name = "row_column", loop_depth = 3, tail = true, postupdate = false},
    {id = 1, name = "row_stream", loop_depth = 2, tail = true, postupdate = false}
  ]} : $mn -> $m
  %1 = tile.broadcast %0 dims = [0] : $m -> $mn
  %2 = tile.mul %x, %1 $pin : $mn
  %3 = tile.reduce max %2 axes = [0] {tile.fusion.pin = "all", candidates = [
    {id = 0, name = "row_column", loop_depth = 3, tail = true, postupdate = false},
    {id = 1, name = "column", loop_depth = 2, tail = true, postupdate = false, threads = 1}
  ]} : $mn -> $n
  return %2, %3 : $mn, $n
}"""
RUNNING_MAX = """
func.func @main(%x: $mn) -> $mn {
  %0 = tile.scan max %x axis = 0 $version : $mn -> $mn
  return %0 : $mn
}"""
RUNNING_ROW_MAX = RUNNING_MAX.replace("axis = 0", "axis = 1")
# The last of the terms that are above the second's, which does not commute.
LAST_ABOVE = """#tile.function<(%a: $t, %b: $t, %c: $t, %d: $t) {
  %m = gt %c, %d : i1  %x = select %m, %c, %a : $t  %y = select %m, %d, %b : $t  yield %x, %y }>"""
RUNNING_FOLD = f"""
func.func @main(%x: $mn, %y: $mn) -> $mn {{
  %0 = tile.running_fold %x, %y axis = 1 component = 0 by {LAST_ABOVE} $version : $mn, $mn -> $mn
  return %0 : $mn
}}"""
FOLD = f"""
func.func @main(%x: $mn, %y: $mn) -> $m {{
  %0 = tile.fold %x, %y axes = [1] component = 0 by {LAST_ABOVE} $version : $mn, $mn -> $m
  return %0 : $m
}}"""
RECURRENCE = """
func.func @main(%x: $mn, %s: $n) -> $n {
  %0 = tile.fold %x from %s axes = [0] component = 0
    by #tile.function<(%a: $t, %b: $t) { %d = sub %b, %a : $t  %e = abs %d : $t  yield %e }>
    $version : $mn from $n -> $n
  return %0 : $n
}"""
SORT_BY_KEY = """
func.func @main(%x: $mn) -> $positions {
  %0 = tile.constant 100.0 : $mn
  %1 = tile.mul %x, %0 $pin : $mn
  %2 = tile.cast %1 $pin : $mn -> $positions
  %3 = tile.argsort %2 axis = 1 $pinned_version : $positions -> $positions
  return %3 : $positions
}"""
SORT_BY_COMPARATOR = """
func.func @main(%x: $mn) -> $positions {
  %0 = tile.argsort %x axis = 1
    by #tile.function<(%a: $t, %b: $t) { %m = gt %a, %b : i1  yield %m }>
    $version : $mn -> $positions
  return %0 : $positions
}"""
MATMUL_TANH = """
func.func @main(%x: $mn, %w: $nn) -> $mn {
  %0 = tile.matmul %x, %w $version : $mn, $nn -> $mn
  %1 = tile.tanh %0 : $mn
  return %1 : $mn
}"""

# Its first operand is computed, and its second and its result are transposed.
MATMUL_TURNED = """
func.func @main(%x: $mn, %w: $nn) -> $nm {
  %0 = tile.abs %x $pin : $mn
  %1 = tile.transpose %w permutation = [1, 0] : $nn -> $nn
  %2 = tile.matmul %0, %1 $pinned_version : $mn, $nn -> $mn
  %3 = tile.transpose %2 permutation = [1, 0] : $mn -> $nm
  %4 = tile.neg %3 $pin : $nm
  return %4 : $nm
}"""
# Whole numbers are the same in TF32.
MATMUL_TF32 = """
module attributes {tile.tf32} { func.func @main(%x: $mn, %w: $nn) -> $mn {
  %0 = tile.floor %x $pin : $mn
  %1 = tile.floor %w $pin : $nn
  %2 = tile.matmul %0, %1 $pinned_version : $mn, $nn -> $mn
  return %2 : $mn
} }"""
# As in PyTorch, half types are widened for the scores and the weights.
ATTENTION = """
func.func @main(%q: $mn, %k: $mn, %v: $mn) -> $mn {
  %t = tile.transpose %k permutation = [1, 0] : $mn -> $nm
  %s = tile.matmul %q, %t $pinned_version : $mn, $nm -> $wide_mm
  %row = tile.iota axis = 0 : $pairs
  %column = tile.iota axis = 1 : $pairs
  %seen = tile.compare ge %row, %column $pin : $pairs
  %never = tile.constant -inf : $wide_mm
  %x = tile.select %seen, %s, %never $pin : $wide_mm
  %0 = tile.reduce max %x axes = [1] $pin : $wide_mm -> $wide_m
  %1 = tile.broadcast %0 dims = [0] : $wide_m -> $wide_mm
  %2 = tile.sub %x, %1 $pin : $wide_mm
  %3 = tile.exp %2 $pin : $wide_mm
  %4 = tile.reduce add %3 axes = [1] $pin : $wide_mm -> $wide_m
  %w = tile.cast %v $pin : $mn -> $wide_mn
  %5 = tile.matmul %3, %w $pin : $wide_mm, $wide_mn -> $wide_mn
  %6 = tile.broadcast %4 dims = [0] : $wide_m -> $wide_mn
  %7 = tile.div %5, %6 $pin : $wide_mn
  %8 = tile.cast %7 $pin : $wide_mn -> $mn
  return %8 : $mn
}"""
NORM_AND_GATE = """
func.func @main(%x: $mn, %g: $nn, %u: $nn) -> $mn {
  %0 = tile.reduce max %x axes = [1] $pin : $mn -> $m
  %1 = tile.broadcast %0 dims = [0] : $m -> $mn
  %2 = tile.sub %x, %1 $pin : $mn
  %3 = tile.matmul %2, %g $pinned_version : $mn, $nn -> $mn
  %4 = tile.matmul %2, %u $pin : $mn, $nn -> $mn
  %5 = tile.max %3, %4 $pin : $mn
  return %5 : $mn
}"""
HALVES = ("f16", "bf16")
# Images have their channels last, and the windows are 3 by 3.
WINDOWS = """
  %p = tile.pad %x, %fill low = [0, 1, 1, 0] high = [0, 1, 1, 0] : $image, tensor<$t> -> $padded
  %windows = tile.reindex %p affine_map<(b, y, x, i, j, c) -> (b, y + i, x + j, c)>
    : $padded -> $windows"""
CONVOLUTION = f"""
func.func @main(%x: $image, %w: $filters) -> $pixels {{
  %fill = tile.constant 0.0 : tensor<$t> {WINDOWS}
  %0 = tile.reshape %windows : $windows -> $patches
  %1 = tile.matmul %0, %w $pinned_version : $patches, $filters -> $pixels
  %2 = tile.abs %1 $pin : $pixels
  return %2 : $pixels
}}"""
# It sums over the pixels, so both operands are staged across the depth.
GRADIENT_OF_WEIGHTS = f"""
func.func @main(%x: $image, %g: $pixels) -> $filters {{
  %fill = tile.constant 0.0 : tensor<$t> {WINDOWS}
  %0 = tile.reshape %windows : $windows -> $patches
  %1 = tile.transpose %0 permutation = [1, 0] : $patches -> $turned_patches
  %2 = tile.matmul %1, %g $version : $turned_patches, $pixels -> $filters
  return %2 : $filters
}}"""
DEPTHWISE = f"""
func.func @main(%x: $image, %w: $taps) -> $image {{
  %fill = tile.constant 0.0 : tensor<$t> {WINDOWS}
  %0 = tile.broadcast %w dims = [3, 4, 5] : $taps -> $windows
  %1 = tile.mul %windows, %0 $pin : $windows
  %2 = tile.reduce add %1 axes = [3, 4] $pinned_version : $windows -> $image
  return %2 : $image
}}"""
POOLING = f"""
func.func @main(%x: $image) -> $image {{
  %fill = tile.constant -inf : tensor<$t> {WINDOWS}
  %0 = tile.reduce max %windows axes = [3, 4] $version : $windows -> $image
  return %0 : $image
}}"""
# The rows go to every third place, counted round, so that some meet and some are dropped.
SCATTER_MAX = """
func.func @main(%x: $mn, %y: $mn) -> $mn {
  %0 = tile.iota axis = 0 : tensor<${rows}x1x1xi32>
  %1 = tile.constant 3 : tensor<${rows}x1x1xi32>
  %2 = tile.constant 16 : tensor<${rows}x1x1xi32>
  %3 = tile.mul %0, %1 : tensor<${rows}x1x1xi32>
  %4 = tile.rem %3, %2 : tensor<${rows}x1x1xi32>
  %i = tile.sub %4, %1 : tensor<${rows}x1x1xi32>
  %5 = tile.reshape %y : $mn -> $m1n
  %u = tile.neg %5 : $m1n
  %r = tile.scatter %u into %x[%i] axes = [0] combiner = "max" $version
    : $m1n into $mn[tensor<${rows}x1x1xi32>]
  return %r : $mn
}"""
UPDATE_ROW = """
func.func @main(%x: $mn, %b: $n, %i: tensor<i32>) -> $mn {
  %0 = tile.tanh %b : $n
  %1 = tile.reshape %0 : $n -> $row
  %2 = tile.update_slice %1 into %x offsets = [%i, 0] $version : $row into $mn[tensor<i32>]
  return %2 : $mn
}"""

LOOP_OF_LANES = """
func.func @main(%x: $mn, %y: $mn) -> $mn {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %r = scf.for %i = %c0 to %c5 step %c1 iter_args(%a = %x) -> $mn {
    %0 = tile.add %a, %y $version : $mn
    %1 = tile.tanh %0 $version : $mn
    scf.yield %1 : $mn
  }
  return %r : $mn
}"""
LOOP_IN_A_BLOCK = """
func.func @main(%x: $mn, %y: $nm) -> $mn {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %r:2 = scf.for %i = %c0 to %c5 step %c1 iter_args(%a = %x, %b = %y) -> ($mn, $nm) {
    %0 = tile.reduce max %a axes = [1] $version : $mn -> $m
    %1 = tile.broadcast %0 dims = [1] : $m -> $nm
    %2 = tile.sub %b, %1 {tile.fusion.pin = "apart"} : $nm
    %3 = tile.transpose %2 permutation = [1, 0] : $nm -> $mn
    %4 = tile.tanh %3 : $mn
    scf.yield %4, %2 : $mn, $nm
  }
  return %r#0 : $mn
}"""


def _image_shapes(height, channels, batch=2, width=14):
    image, taps = (batch, height, width), (3, 3, channels)
    pixels, depth = batch * height * width, 9 * channels
    return {
        "image": (*image, channels),
        "padded": (batch, height + 2, width + 2, channels),
        "windows": (*image, *taps),
        "taps": taps,
        "patches": (pixels, depth),
        "turned_patches": (depth, pixels),
        "filters": (depth, channels),
        "pixels": (pixels, channels),
    }


@dataclass(frozen=True)
class Case:
    template: str
    loop_depth: int
    text: str
    small: tuple[int, int] = (37, 132)
    """Sizes that leave a tail everywhere."""
    realistic: tuple[int, int] = (4096, 1024)
    tuning: str = ""
    dtypes: tuple[str, ...] = ("f32", *HALVES, "f64")
    heading: str = ""
    """What stands before the template's name in its kernel's comment."""

    def compile(self, sizes, dtype, device, **options):
        m, n = sizes
        shapes = {"m": (m,), "n": (n,), "mn": (m, n), "nm": (n, m), "nn": (n, n)}
        shapes |= {"row": (1, n), "m1n": (m, 1, n)}
        shapes |= _image_shapes(m, n)
        types = {key: f"tensor<{'x'.join(map(str, [*s, dtype]))}>" for key, s in shapes.items()}
        types |= {"t": dtype, "positions": f"tensor<{m}x{n}xi32>"}
        wide = DTYPES[dtype].arithmetic
        for key, shape in (("m", (m,)), ("mn", (m, n)), ("mm", (m, m))):
            types[f"wide_{key}"] = f"tensor<{'x'.join(map(str, [*shape, wide]))}>"
        types["pairs"] = f"tensor<{m}x{m}xi32>"
        fields = f'id = 0, name = "{self.template}", loop_depth = {self.loop_depth}{self.tuning}'
        version = f"{{candidates = [{{{fields}, tail = true, postupdate = false}}]}}"
        pin = 'tile.fusion.pin = "all"'
        pinned = {"pin": f"{{{pin}}}", "pinned_version": f"{{{pin}, {version[1:]}"}
        text = Template(self.text).substitute(types | pinned, version=version, rows=m)
        program = fusec.compile(text, device, **options)
        is_used = device == "reference" or f"# {self.heading}{self.template}" in program.source
        assert is_used, f"the plan does not use {self.template}"
        return program


CASES = [
    Case("flat", 1, SCALE_TANH),
    Case("rows", 2, SCALE_TANH),
    Case("tiled", 3, TRANSPOSE, small=(36, 68)),
    Case("row", 2, SOFTMAX),
    Case(
        "row_stream", 2, SOFTMAX, small=(3, 1100), realistic=(512, 65536), tuning=", threads = 128"
    ),
    Case(
        "row_split",
        3,
        ROW_SQUARES,
        small=(2, 20004),
        realistic=(8, 2**20),
        tuning=", threads = 256",
    ),
    Case("row", 2, SOFTMAX, small=(5, 700), realistic=(1024, 768), tuning=", threads = 192"),
    Case("row_spread", 3, SOFTMAX, small=(2, 9004), realistic=(8, 2**20)),
    Case("row_column", 3, BOTH_SUMS, small=(403, 132)),
    Case("row_column", 3, BOTH_SUMS.replace("= 3,", "= 3, rows = 5,"), small=(43, 132)),
    Case("column", 2, COLUMN_SQUARES),
    Case("column_split", 3, COLUMN_SQUARES, small=(203, 36)),
    Case("scan", 2, RUNNING_MAX),
    Case("scan_split", 3, RUNNING_MAX, small=(203, 36)),
    Case("scan_row", 2, RUNNING_FOLD, dtypes=("f32",)),
    Case("scan_row_split", 3, RUNNING_ROW_MAX, small=(2, 4100), realistic=(8, 2**20)),
    Case("row_stream", 2, FOLD, (3, 1100), (512, 65536), ", threads = 128", ("f32",)),
    Case("in_order", 2, RECURRENCE, dtypes=("f32",)),
    Case("sort", 2, SORT_BY_KEY, small=(5, 132), dtypes=("f32",)),
    Case("sort_split", 3, SORT_BY_COMPARATOR, (1, 2100), (64, 4096), dtypes=("f32",)),
    Case("flat", 1, UPDATE_ROW),
    Case("scatter", 3, SCATTER_MAX, realistic=(1024, 4096)),
    Case("scatter", 3, SCATTER_MAX, realistic=(1024, 4096), tuning=", parts = 1"),
    Case("matmul", 3, MATMUL_TANH, small=(37, 36), tuning=", tile_m = 64, tile_n = 64"),
    Case(
        "matmul",
        3,
        MATMUL_TURNED,
        (37, 36),
        (256, 1024),
        ", tile_m = 32, tile_n = 32, parts = 2",
        ("f32",),
    ),
    Case("mma", 3, MATMUL_TANH, (37, 168), tuning=", tile_m = 128, tile_n = 128", dtypes=HALVES),
    Case("mma", 3, MATMUL_TURNED, (70, 72), tuning=", tile_m = 64, tile_n = 64", dtypes=("bf16",)),
    Case(
        "mma",
        3,
        MATMUL_TANH,
        (5, 136),
        (16, 4096),
        ", tile_m = 16, tile_n = 128, parts = 2",
        ("f16",),
    ),
    Case("mma", 3, MATMUL_TF32, small=(37, 36), dtypes=("f32",)),
    Case("mma", 3, CONVOLUTION, (5, 24), (1024, 64), ", tile_m = 128, tile_n = 64", ("bf16",)),
    Case("mma", 3, CONVOLUTION, (5, 8), (2048, 32), ", tile_m = 128, tile_n = 32", ("f16",)),
    Case(
        "mma",
        3,
        GRADIENT_OF_WEIGHTS,
        (5, 8),
        (1024, 64),
        ", tile_m = 32, tile_n = 32, parts = 4",
        ("bf16",),
    ),
    Case("matmul", 3, CONVOLUTION, (3, 12), (1024, 64), ", tile_m = 128, tile_n = 64", ("f32",)),
    Case("window", 3, DEPTHWISE, (3, 24), (512, 128), ", windows = 4", ("f32", "bf16")),
    Case("window", 3, POOLING, (3, 24), (512, 128), ", windows = 3", ("f16",)),
    Case("staged", 3, ATTENTION, (75, 40), (512, 64), ", tile_m = 64", ("f32", "bf16")),
    Case("staged", 3, NORM_AND_GATE, (37, 72), dtypes=("f16", "f32")),
    Case("staged_split", 3, ATTENTION, (75, 24), (1024, 128), dtypes=("f16", "f32")),
    Case(
        "staged_skip", 3, ATTENTION, (150, 16), (384, 128), ", tile_m = 64", dtypes=("f32", "f16")
    ),
]

LOOPS = {
    "loop-lanes": Case("flat", 1, LOOP_OF_LANES, heading="loop: "),
    # The reduction's block is smaller than the loop's, so it waits at a barrier of its own.
    "loop-block": Case(
        "row", 2, LOOP_IN_A_BLOCK, (5, 132), (8, 256), ", threads = 64", heading="loop: "
    ),
}
"""Loops that run as one kernel."""


def arguments_for(program):
    random = np.random.default_rng(0)
    return [
        random.uniform(-0.5, 0.5, each.shape).astype(DTYPES[each.dtype].numpy)
        for each in program._artifact.parameters
    ]


def assert_close(actual, expected):
    pairs = (
        zip(actual, expected, strict=True) if isinstance(actual, tuple) else [(actual, expected)]
    )
    for got, wanted in pairs:
        assert got.dtype == wanted.dtype
        # For a half type, one place. Sums in f32 may be taken in another order.
        tolerance = {"float16": 2**-10, "bfloat16": 2**-7}.get(got.dtype.name, 1e-5)
        got, wanted = got.astype(np.float64), wanted.astype(np.float64)
        np.testing.assert_allclose(got, wanted, tolerance, tolerance * np.abs(wanted).mean())
