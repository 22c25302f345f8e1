"""The CPU's shortcuts, at sizes that take them with AVX2. Every result is exact."""

import runpy

import ml_dtypes
import numpy as np
import pytest
from support.differential import CPU_ARCHS

import fusec
from fusec.dtypes import DTYPES, F32
from fusec.primitives.cpu.machine import host
from fusec.runtime.cpu.backend import CpuBackend
from fusec.runtime.cpu.compiler import compile_assembly


def tensor(*sizes, dtype="f32"):
    return f"tensor<{'x'.join(map(str, sizes))}x{dtype}>"


def same_as_reference(text, *inputs):
    """Checks the plan for each vector width, and gives the source of the one for AVX2."""
    wanted = results(fusec.compile(text, "reference"), inputs)
    programs = {arch: fusec.compile(text, "cpu", arch=arch) for arch in CPU_ARCHS}
    for arch, program in programs.items():
        for got, want in zip(results(program, inputs), wanted, strict=True):
            assert got.dtype == want.dtype
            got, want = got.astype("f8"), want.astype("f8")  # NumPy misses bf16's NaNs.
            np.testing.assert_array_equal(got, want, err_msg=arch, strict=True)
            assert (np.signbit(got) == np.signbit(want))[~np.isnan(want)].all(), arch
    return programs["avx2"].source


def results(program, inputs):
    outputs = program(*inputs)
    return outputs if isinstance(outputs, tuple) else (outputs,)


def whole(*shape):
    return np.random.default_rng(0).integers(-4, 5, shape).astype(np.float32)


def normalised(rows, columns, axis=1):
    """Three passes, of which the second is costly. The result may overwrite `%x`."""
    matrix, vector = tensor(rows, columns), tensor((rows, columns)[1 - axis])
    axes = enumerate((rows, columns))
    dynamic = ", ".join(f"%n{number}" for number, size in axes if size == "?")
    spread = f"dims = [{1 - axis}] {dynamic and f'sizes({dynamic})'} : {vector} -> {matrix}"
    return f"""func.func @main(%a: {matrix}) -> ({matrix}, {vector}) {{
      %n0 = tile.dim %a axis = 0 : {matrix}
      %n1 = tile.dim %a axis = 1 : {matrix}
      %x = tile.neg %a {{fusible = false}} : {matrix}
      %top = tile.reduce max %x axes = [{axis}] : {matrix} -> {vector}
      %tops = tile.broadcast %top {spread}
      %gap = tile.sub %tops, %x : {matrix}
      %root = tile.sqrt %gap : {matrix}
      %whole = tile.floor %root : {matrix}
      %sum = tile.reduce add %whole axes = [{axis}] : {matrix} -> {vector}
      %sums = tile.broadcast %sum {spread}
      %y = tile.div %whole, %sums : {matrix}
      return %y, %sum : {matrix}, {vector}
    }}"""


@pytest.mark.parametrize("shape", [(300, 70), ("?", "?")])
def test_a_row_is_stored_during_the_next(shape):
    for sizes in [shape] if shape[0] != "?" else [(1, 70), (500, 70), (2100, 1024), (3, 0)]:
        assert "kept" in same_as_reference(normalised(*shape), whole(*sizes))


@pytest.mark.parametrize("shape", [(2101, 1031), ("?", "?")])
def test_a_large_result_with_nothing_kept_is_stored_during_the_next_row(shape):
    text = normalised(*shape).replace("tile.sqrt", "tile.neg").replace("tile.floor", "tile.neg")
    source = same_as_reference(text, whole(2101, 1031))
    middle_pass = source.split('p.reduce("max"')[1].split('p.reduce("add"')[0]
    assert "kept" not in source and "p.store_streaming" in middle_pass


@pytest.mark.parametrize("rows", [1024, 1027, "?"])
def test_a_large_sum_down_columns_reads_distant_lines_together(rows):
    version = '{id = 0, name = "column_split", loop_depth = 3, postupdate = false, tail = true}'
    matrix, vector = tensor(rows, 1000), tensor(1000)
    text = f"""func.func @main(%x: {matrix}) -> {vector} {{
      %y = tile.reduce add %x axes = [0] {{candidates = [{version}]}} : {matrix} -> {vector}
      return %y : {vector}
    }}"""
    for count in [0, 3, 1027] if rows == "?" else [rows]:
        assert same_as_reference(text, whole(count, 1000)).count("p.load(x, ") >= 8


@pytest.mark.parametrize(("count", "is_far"), [(1 << 20, True), (1 << 16, False)])
def test_an_elementwise_kernel_asks_for_a_large_operand(count, is_far):
    text = f"""func.func @main(%x: {tensor(count)}) -> {tensor(count)} {{
      %y = tile.neg %x : {tensor(count)}
      return %y : {tensor(count)}
    }}"""
    assert ("p.prefetch(x, " in same_as_reference(text, whole(count))) == is_far


@pytest.mark.parametrize("shape", [(4099, 2), (64, 4), (1001, 8), ("?", 16)])
def test_short_rows_share_a_vector(shape):
    x = whole(*(67 if size == "?" else size for size in shape))
    version = '{id = 0, name = "row_packed", loop_depth = 2, postupdate = false, tail = true}'
    text = normalised(*shape).replace("axes = [1]", f"axes = [1] {{candidates = [{version}]}}")
    assert "p.swap_lanes" in same_as_reference(text, x)


def test_a_tall_thin_strip():
    assert "p.prefetch" in same_as_reference(normalised(70, 200, axis=0), whole(70, 200))


@pytest.mark.parametrize("combiner", ["max", "min"])
@pytest.mark.parametrize("result", ["same", "f32"])
@pytest.mark.parametrize("dtype", ["f32", "f16", "bf16"])
def test_extrema_by_integer_order(combiner, dtype, result):
    """Every pair of a background and one odd element, in the same lane as many others."""
    numpy, result = DTYPES[dtype].numpy, dtype if result == "same" else result
    least = float(ml_dtypes.finfo(numpy).smallest_subnormal)
    values = np.array([np.nan, -np.nan, np.inf, -np.inf, 0.0, -0.0, least, -least, 2, -2], "f4")
    x = np.repeat(values, 10 * 700).reshape(100, 700)
    x[:, 333] = np.tile(values, 10)
    given, cast = (tensor(100, 700, dtype=each) for each in (dtype, result))
    text = f"""func.func @main(%x: {given}) -> {tensor(100, dtype=result)} {{
      %w = tile.cast %x : {given} -> {cast}
      %y = tile.reduce {combiner} %w axes = [1] : {cast} -> {tensor(100, dtype=result)}
      return %y : {tensor(100, dtype=result)}
    }}"""
    assert f'"ui{8 * numpy.itemsize}"' in same_as_reference(text, x.astype(numpy))


@pytest.mark.parametrize(("dtype", "shared"), [("f32", True), ("f16", True), ("f64", False)])
def test_a_sum_is_taken_from_its_f64_twin(dtype, shared):
    """Rounded to f32 first, the terms of an f64 are other terms."""
    given, matrix, wide = (tensor(5, 100, dtype=each) for each in (dtype, "f32", "f64"))
    sums = tensor(5, dtype="f64")
    text = f"""func.func @main(%x: {given}) -> ({tensor(5)}, {sums}) {{
      %n = tile.cast %x : {given} -> {matrix}
      %w = tile.cast %x : {given} -> {wide}
      %a = tile.reduce add %n axes = [1] : {matrix} -> {tensor(5)}
      %b = tile.reduce add %w axes = [1] : {wide} -> {sums}
      return %a, %b : {tensor(5)}, {sums}
    }}"""
    source = same_as_reference(text, whole(5, 100).astype(DTYPES[dtype].numpy))
    assert source.count("p.reduce") == (1 if shared else 2)


@pytest.mark.parametrize(
    ("m", "n", "dynamic"), [(1031, 1021, False), (515, 544, False), (33, 70, False), (0, 0, True)]
)
def test_transposed_reads_in_tiles_of_every_side(m, n, dynamic):
    a, b = (tensor("?", "?"),) * 2 if dynamic else (tensor(m, n), tensor(n, m))
    text = f"""func.func @main(%x: {a}, %y: {b}) -> {b} {{
      %t = tile.transpose %x permutation = [1, 0] : {a} -> {b}
      %r = tile.sub %t, %y : {b}
      return %r : {b}
    }}"""
    for rows, columns in [(1, 1), (31, 128), (129, 161), (256, 7), (0, 5)] if dynamic else [(m, n)]:
        x = np.arange(rows * columns, dtype=np.float32).reshape(rows, columns)
        assert "p.transpose" in same_as_reference(text, x, whole(columns, rows))


@pytest.mark.skipif(not host().has("fma"), reason="reads x86 assembly")
def test_a_dynamic_matmul_finds_its_rows_outside_the_innermost_loop(tmp_path):
    t = tensor("?", "?")
    text = f"""func.func @main(%a: {t}, %b: {t}) -> {t} {{
      %c = tile.matmul %a, %b : {t}, {t} -> {t}
      return %c : {t}
    }}"""
    (module := tmp_path / "model.py").write_text(
        same_as_reference(text, whole(13, 70), whole(70, 21))
    )
    assembly = compile_assembly(runpy.run_path(str(module))["matmul_0"])
    (loop,) = (block for block in assembly.split("\n.LBB") if "vfmadd" in block)
    assert "imul" not in loop[: loop.rindex("vfmadd")]


def test_a_nan_of_any_payload_rounds_to_a_nan_in_bf16():
    payloads = np.array([1, 0x7FFF, 0x8000, 0x400000, 0x7F8000, 0x7FFFFF], np.uint32)
    x = np.concatenate([payloads | 0x7F800000, payloads | 0xFF800000]).view(np.float32)
    text = f"""func.func @main(%x: {tensor(12)}) -> {tensor(12, dtype="bf16")} {{
      %y = tile.cast %x : {tensor(12)} -> {tensor(12, dtype="bf16")}
      return %y : {tensor(12, dtype="bf16")}
    }}"""
    assert (fusec.compile(text, "cpu")(x).view(np.uint16) & 0x7FFF > 0x7F80).all()


@pytest.mark.parametrize(("m", "k", "n"), [(13, 2056, 32), (7, 20, 48), ("?", 24, 16), (8, 16, 19)])
def test_matmul_reads_operands_in_place(m, k, n):
    a, b, turned, c = tensor(m, k), tensor(n, k), tensor(k, n), tensor(m, n)
    text = f"""func.func @main(%a: {a}, %b: {b}) -> {c} {{
      %t = tile.transpose %b permutation = [1, 0] : {b} -> {turned}
      %c = tile.matmul %a, %t : {a}, {turned} -> {c}
      return %c : {c}
    }}"""
    source = same_as_reference(text, whole(5 if m == "?" else m, k), whole(n, k))
    assert ("p.transpose(b," in source) == (k % 8 == 0 and n % 16 == 0)


@pytest.mark.parametrize("size", [1 << 12, 1 << 19])
@pytest.mark.parametrize("offsets", [(16,), (4000, 4016), (64, 1100, 2200, 3300)])
def test_a_large_result_never_starts_just_past_an_argument(offsets, size):
    backend, memory = CpuBackend(), np.zeros(1 << 20, np.uint8)
    for offset in offsets:
        backend.to_device(memory[(offset - memory.ctypes.data) % 4096 :][:size])
    start = backend.allocate(1 << 20, F32).ctypes.data
    assert start % 64 == 0
    assert all(not 0 < (start - offset) % 4096 < 768 for offset in offsets)
