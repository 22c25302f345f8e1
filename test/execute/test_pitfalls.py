"""Faults that users have met in other fusion compilers, each with its right answer."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import corpus

import fusec
from fusec.dtypes import DTYPES
from fusec.runtime import backends

inf, nan = np.inf, np.nan


def f32(values):
    return np.array(values, np.float32)


def compile_main(device, signature, body, **options):
    results = signature.partition("->")[2].strip(" ()")
    return fusec.compile(
        f"func.func @main{signature} {{\n{body} : {results}\n}}", device, **options
    )


def softmax(shape):
    rows, whole = f"tensor<{shape[0]}xf32>", f"tensor<{shape[0]}x{shape[1]}xf32>"
    body = f"""%m = tile.reduce max %x axes = [1] : {whole} -> {rows}
      %0 = tile.broadcast %m dims = [0] : {rows} -> {whole}
      %1 = tile.sub %x, %0 : {whole}
      %e = tile.exp %1 : {whole}
      %s = tile.reduce add %e axes = [1] : {whole} -> {rows}
      %2 = tile.broadcast %s dims = [0] : {rows} -> {whole}
      %3 = tile.div %e, %2 : {whole}
      return %3"""
    return f"(%x: {whole}) -> {whole}", body


@pytest.mark.parametrize("length", [2, 40_000])
def test_masked_softmax(device, length):
    x = np.full((2, length), -inf, np.float32)
    x[0, -1] = 0
    y = compile_main(device, *softmax(x.shape))(x)
    assert_array_equal(y, [[0] * (length - 1) + [1], [nan] * length])


@pytest.mark.parametrize("axis", [0, 1])
def test_a_nan_at_any_position_wins_a_reduction(device, axis):
    x = np.where(np.eye(67), nan, np.arange(67) - 30).astype(np.float32)
    body = f"""%0 = tile.reduce max %x axes = [{axis}] : tensor<67x67xf32> -> tensor<67xf32>
      %1 = tile.reduce min %x axes = [{axis}] : tensor<67x67xf32> -> tensor<67xf32>
      return %0, %1"""
    signature = "(%x: tensor<67x67xf32>) -> (tensor<67xf32>, tensor<67xf32>)"
    assert np.isnan(compile_main(device, signature, body)(x)).all()


def test_layer_norm_does_not_cancel(device):
    x = np.broadcast_to(40000 + np.arange(33, dtype=np.float32), (3, 7, 33))
    program = fusec.compile(corpus.path_of("linalg/layernorm"), device)
    y = program(x, np.ones(33, np.float32), np.zeros(33, np.float32))
    assert_allclose(y[2, 6], (np.arange(33) - 16) / np.arange(33).std(), atol=1e-5)


@pytest.mark.parametrize("shape", ["33554432", "?"])
def test_a_long_sum_of_ones(device, shape):
    body = f"%0 = tile.reduce add %x axes = [0] : tensor<{shape}xf32> -> tensor<f32>\nreturn %0"
    program = compile_main(device, f"(%x: tensor<{shape}xf32>) -> tensor<f32>", body)
    assert program(np.ones(2**25, np.float32)) == 2**25


def test_a_long_sum_that_one_thread_takes(device):
    """Each lane takes thousands of terms, which plain f32 would get wrong in the fifth digit."""
    t, row = "tensor<1048576xf32>", "row" if device == "cpu" else "row_stream"
    fields = f'id = 0, name = "{row}", loop_depth = 2, postupdate = false, tail = false'
    version = f"{{{fields}{'' if device == 'cpu' else ', threads = 32'}}}"
    body = f"""%0 = tile.reduce add %x axes = [0] {{candidates = [{version}]}} : {t} -> tensor<f32>
      return %0"""
    x = np.full(2**20, 0.1, np.float32)
    assert_allclose(compile_main(device, f"(%x: {t}) -> tensor<f32>", body)(x), 2**20 * x[0], 1e-6)


@pytest.mark.parametrize(("search", "best"), [("argmax", 1), ("argmin", -1)])
def test_the_first_of_equal_elements_wins_a_search(device, search, best):
    """The ties are a power of two apart, so that one lane meets several."""
    t, found = "tensor<2x8192xf32>", "tensor<2xi64>"
    body = f"%0 = tile.{search} %x axis = 1 : {t} -> {found}\nreturn %0"
    x = np.zeros((2, 8192), np.float32)
    x[1, 5::64] = best
    assert compile_main(device, f"(%x: {t}) -> {found}", body)(x).tolist() == [0, 5]


def test_casts_that_look_redundant_and_signed_zeros(device):
    body = """%h = tile.cast %x : tensor<2xf32> -> tensor<2xf16>
      %back = tile.cast %h : tensor<2xf16> -> tensor<2xf32>
      %plus = tile.constant 0.0 : tensor<2xf32>
      %minus = tile.constant -0.0 : tensor<2xf32>
      %a = tile.add %x, %plus : tensor<2xf32>
      %b = tile.add %x, %minus : tensor<2xf32>
      return %back, %a, %b"""
    signature = "(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)"
    back, a, b = compile_main(device, signature, body)(f32([2049, -0.0]))
    assert (back[0], np.signbit(a[1]), np.signbit(b[1])) == (2048, False, True)


@pytest.mark.parametrize("dtype", ["f16", "f32", "f64"])
def test_a_power_of_one_half_is_no_square_root(device, dtype):
    t = f"tensor<3x{dtype}>"
    body = f"""%half = tile.constant 0.5 : tensor<{dtype}>
      %halves = tile.broadcast %half dims = [] : tensor<{dtype}> -> {t}
      %y = tile.pow %x, %halves : {t}
      return %y"""
    x, want = np.array([[-inf, -0.0, 4], [inf, 0, 2]], DTYPES[dtype].numpy)
    for each in (device, "reference"):
        assert compile_main(each, f"(%x: {t}) -> {t}", body)(x).tobytes() == want.tobytes()


def test_a_hexadecimal_infinity(device):
    body = "%c = arith.constant dense<0xFF800000> : tensor<f32>\nreturn %c"
    assert compile_main(device, "() -> tensor<f32>", body)() == -inf


def test_more_elements_than_32_bits_can_count(device, monkeypatch):
    count = 2**31 + 4096
    x = np.zeros(count, np.int8)  # Pages that are never touched take no memory.
    x[-3:] = 1, 2, 3
    body = f"""%end = tile.slice %x offsets = [{count - 4}] : tensor<{count}xi8> -> tensor<4xi8>
      %a = tile.neg %end : tensor<4xi8>
      %b = tile.gather %x[%i] : tensor<{count}xi8>[tensor<1xi64>] -> tensor<1xi8>
      %all = tile.iota axis = 0 : tensor<{count}xi64>
      %far = tile.slice %all offsets = [{count - 2}] : tensor<{count}xi64> -> tensor<2xi64>
      return %a, %b, %far"""
    signature = f"(%x: tensor<{count}xi8>, %i: tensor<1xi64>)"
    signature += " -> (tensor<4xi8>, tensor<1xi8>, tensor<2xi64>)"
    a, b, far = compile_main(device, signature, body)(x, np.array([count - 2]))
    assert (list(a), list(b), list(far)) == ([0, -1, -2, -3], [2], [count - 2, count - 1])


def test_the_last_block_of_a_huge_grid(monkeypatch):
    count = 2**31 + 4096
    monkeypatch.setattr(
        backends.open_backend("cuda-sim", ""), "choose_blocks", lambda grid: [grid - 1]
    )
    x = np.zeros(count, np.int8)
    x[-1] = 5
    body = f"%y = tile.neg %x : tensor<{count}xi8>\nreturn %y"
    assert (
        compile_main("cuda-sim", f"(%x: tensor<{count}xi8>) -> tensor<{count}xi8>", body)(x)[-1]
        == -5
    )


@pytest.mark.parametrize(("axis", "shape"), [(1, (3, 0, 5)), (2, (3, 4, 5))])
def test_empty_tensors(device, axis, shape):
    result = f"tensor<{'x'.join(map(str, shape))}xf32>"
    body = f"%0 = tile.reduce add %x axes = [{axis}] : tensor<3x4x0x5xf32> -> {result}\nreturn %0"
    program = compile_main(device, f"(%x: tensor<3x4x0x5xf32>) -> {result}", body)
    assert_array_equal(program(np.ones((3, 4, 0, 5), "f4")), np.zeros(shape, "f4"), strict=True)


def test_any_strides(device):
    program, x = compile_main(device, *softmax((8, 8))), np.arange(64, dtype="f4").reshape(8, 8) % 7
    misaligned = np.frombuffer(b"\0" + x.tobytes(), "f4", offset=1).reshape(8, 8)
    for view in (x.T, x[::-1, ::-1], np.broadcast_to(x[0], (8, 8)), misaligned):
        assert_array_equal(program(view), program(view.copy()))


def test_a_transpose_never_overwrites_its_dying_input(device):
    body = """%0 = tile.neg %x : tensor<200x200xf32>
      %1 = tile.barrier %0 : tensor<200x200xf32>
      %2 = tile.transpose %1 permutation = [1, 0] : tensor<200x200xf32> -> tensor<200x200xf32>
      %3 = tile.add %2, %1 : tensor<200x200xf32>
      %4 = tile.barrier %3 : tensor<200x200xf32>
      %5 = tile.sub %4, %x : tensor<200x200xf32>
      return %5"""
    x = np.arange(40_000, dtype="f4").reshape(200, 200)
    program = compile_main(device, "(%x: tensor<200x200xf32>) -> tensor<200x200xf32>", body)
    assert_array_equal(program(x), -x.T - 2 * x)


def test_a_view_outlives_its_base(device):
    body = """%0 = tile.neg %x : tensor<64xf32>
      %base = tile.barrier %0 : tensor<64xf32>
      %view = tile.slice %base offsets = [63] strides = [-1] : tensor<64xf32> -> tensor<64xf32>
      %1 = tile.mul %base, %base : tensor<64xf32>
      %2 = tile.barrier %1 : tensor<64xf32>
      %3 = tile.add %2, %x : tensor<64xf32>
      %4 = tile.barrier %3 : tensor<64xf32>
      %5 = tile.add %4, %view : tensor<64xf32>
      return %5"""
    x = np.arange(64, dtype="f4")
    assert_array_equal(
        compile_main(device, "(%x: tensor<64xf32>) -> tensor<64xf32>", body)(x), x * x + x - x[::-1]
    )


def test_fusion_around_matmuls_makes_no_cycle(device):
    t = "tensor<8x8xf32>"
    body = f"""%a = tile.neg %x : {t}
      %c = tile.abs %x : {t}
      %ma = tile.matmul %a, %a : {t}, {t} -> {t}
      %mc = tile.matmul %c, %c : {t}, {t} -> {t}
      %b = tile.add %mc, %a : {t}
      %d = tile.add %ma, %c : {t}
      return %b, %d"""
    x = np.arange(64, dtype="f4").reshape(8, 8) % 5 - 2
    b, d = compile_main(device, f"(%x: {t}) -> ({t}, {t})", body)(x)
    assert_array_equal([b, d], [abs(x) @ abs(x) - x, x @ x + abs(x)])


def test_what_a_loop_reads_on_every_trip_is_not_its_scratch(device):
    t = "tensor<64xf32>"
    body = f"""%0 = tile.neg %x : {t}
      %kept = tile.barrier %0 : {t}
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %r = scf.for %i = %c0 to %n step %c1 iter_args(%h = %x) -> ({t}) {{
        %1 = tile.sub %h, %kept : {t}
        %2 = tile.barrier %1 : {t}
        %3 = tile.add %2, %2 : {t}
        %4 = tile.barrier %3 : {t}
        %5 = tile.sub %4, %2 : {t}
        scf.yield %5 : {t}
      }}
      return %r"""
    program, x = (
        compile_main(device, f"(%x: {t}, %n: index) -> {t}", body),
        np.arange(64, dtype="f4"),
    )
    for trips in (0, 1, 4):
        assert_array_equal(program(x, trips), x * (1 + trips))


def test_one_program_serves_every_shape(device):
    program = fusec.compile(corpus.path_of("linalg/dynamic_softmax"), device)
    # Each class of short rows has a kernel, and the rest have one.
    kernels = 3 if device == "cpu" else 2
    assert (program.stats.launches, program.stats.kernels) == (1, kernels)
    for rows in (0, 1, 3, 65):
        for columns in (0, 1, 31, 64, 1025):
            x = np.cos(np.arange(rows * columns, dtype="f4")).reshape(rows, columns)
            assert_allclose(program(x), np.exp(x) / np.exp(x).sum(1, keepdims=True), rtol=2e-6)


def test_sizes_that_cannot_be_proven_equal_are_checked(device):
    signature = "(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32>"
    program = compile_main(device, signature, "%0 = tile.add %x, %y : tensor<?xf32>\nreturn %0")
    with pytest.raises(
        fusec.Error, match=r":2:\d+: error: .* y.shape\[0\] must equal x.shape\[0\]"
    ):
        program(f32([1, 2, 3]), f32([1]))


@pytest.mark.parametrize("label", [33, 2**40, -5])
def test_a_gather_out_of_range_follows_its_source(device, label):
    logits, labels = corpus.arrays("linalg/cross_entropy", "arg")
    labels[3] = label
    with pytest.raises(
        fusec.Error, match=r"index must be (smaller than dim size|larger or equal to 0)"
    ):
        fusec.compile(corpus.path_of("linalg/cross_entropy"), device)(logits, labels)


@pytest.mark.parametrize("between", ["reshape", "neg"])
def test_views_that_scramble_an_index_do_not_blow_up(between):
    t, turned = "tensor<6x4xf32>", "tensor<4x6xf32>"
    last = f": {t}" + f" -> {t}" * (between == "reshape")
    lines = [
        f"""%t{i} = tile.transpose %x{i} permutation = [1, 0] : {t} -> {turned}
        %r{i} = tile.reshape %t{i} : {turned} -> {t}
        %x{i + 1} = tile.{between} %r{i} {last}"""
        for i in range(40)
    ]
    program = compile_main("cuda-sim", f"(%x0: {t}) -> {t}", "\n".join([*lines, "return %x40"]))
    expected = x = np.arange(24, dtype="f4").reshape(6, 4)
    for _ in range(40):
        expected = expected.T.reshape(6, 4)
    assert_array_equal(program(x), expected)


def test_one_subgraph_never_overwrites_the_input_of_the_next(device):
    t = "tensor<64xf32>"
    body = f"""%0 = tile.neg %x : {t}
      %1 = tile.barrier %0 : {t}
      %2 = tile.abs %x : {t}
      %3 = tile.barrier %2 : {t}
      %a, %b = tile.segment(%1, %3) : ({t}, {t}) -> ({t}, {t}) {{
      ^bb0(%p: {t}, %q: {t}):
        %first = tile.add %q, %q : {t}
        %second = tile.mul %p, %p : {t}
        tile.yield %first, %second : {t}, {t}
      }}
      %4 = tile.barrier %a : {t}
      %5 = tile.sub %4, %b : {t}
      return %5"""
    x = np.arange(64, dtype="f4") - 9
    assert_array_equal(compile_main(device, f"(%x: {t}) -> {t}", body)(x), 2 * abs(x) - x * x)


@pytest.mark.parametrize(("dtype", "columns"), [("i64", 4), ("f32", 8), ("f32", 16)])
def test_a_mask_that_is_half_constant(device, dtype, columns):
    source, result = f"tensor<6x{columns}x{dtype}>", f"tensor<14x{2 * columns}x{dtype}>"
    body = f"""%0 = tile.pad %x, %fill low = [4, 0] high = [4, {columns}]
        : {source}, tensor<{dtype}> -> {result}
      return %0"""
    program = compile_main(device, f"(%x: {source}, %fill: tensor<{dtype}>) -> {result}", body)
    x = np.arange(6 * columns).reshape(6, columns)
    assert_array_equal(program(x, 99), np.pad(x, [(4, 4), (0, columns)], constant_values=99))


def test_a_broadcast_of_no_rows(device):
    t = "tensor<2x0x2xf32>"
    body = f"""%0 = tile.reduce mul %x axes = [0, 2] : {t} -> tensor<0xf32>
      %1 = tile.broadcast %0 dims = [1] : tensor<0xf32> -> {t}
      return %1"""
    x = np.ones((2, 0, 2), "f4")
    assert_array_equal(compile_main(device, f"(%x: {t}) -> {t}", body)(x), x, strict=True)


def test_a_broadcast_of_no_rows_of_any_length(device):
    """The reduction is split, and its second kernel has another row length than the result."""
    t, version = "tensor<?x0xf32>", 'id = 0, name = "column_split", loop_depth = 3, tail = true'
    body = f"""%n = tile.dim %x axis = 0 : {t}
      %0 = tile.reduce min %x axes = [0] {{candidates = [{{{version}, postupdate = false}}]}}
        : {t} -> tensor<0xf32>
      %1 = tile.broadcast %0 dims = [1] sizes(%n) : tensor<0xf32> -> {t}
      return %1"""
    assert compile_main(device, f"(%x: {t}) -> {t}", body)(np.ones((5, 0), "f4")).shape == (5, 0)


@pytest.mark.parametrize("dtype", ["f16", "bf16", "f32"])
def test_the_sign_ops_set_the_sign_of_a_nan(device, dtype):
    t = f"tensor<2x{dtype}>"
    body = f"""%one = tile.constant 1.0 : {t}
      %up = tile.abs %x : {t}
      %down = tile.neg %up : {t}
      %a = tile.copysign %one, %up : {t}
      %b = tile.copysign %one, %down : {t}
      return %a, %b"""
    x = f32([nan, -nan]).astype(DTYPES[dtype].numpy)
    a, b = compile_main(device, f"(%x: {t}) -> ({t}, {t})", body)(x)
    assert (list(a), list(b)) == ([1, 1], [-1, -1])


@pytest.mark.parametrize("name", ["erf", "tanh"])
@pytest.mark.parametrize("size", [1, 8])
def test_a_half_takes_the_sign_of_a_double(device, name, size):
    """LLVM would round the double to a half, by a call to a library that a process lacks."""
    wide, single, half = (f"tensor<{size}x{dtype}>" for dtype in ("f64", "f32", "f16"))
    version = 'id = 0, name = "flat", loop_depth = 1, tail = true, postupdate = false, width = 1'
    body = f"""%0 = tile.cast %x : {wide} -> {single}
      %1 = tile.{name} %0 {{candidates = [{{{version}}}]}} : {single}
      %2 = tile.cast %1 : {single} -> {half}
      return %2"""
    program = compile_main(device, f"(%x: {wide}) -> {half}", body)
    assert program(np.full(size, -20.0)).tolist() == [-1] * size


@pytest.mark.parametrize("name", ["row_split", "column_split"])
@pytest.mark.parametrize("dtype", ["f32", "bf16"])
@pytest.mark.parametrize("other", ["%y", "%0"])
def test_a_split_reduction_that_a_view_leaves_out(device, name, dtype, other):
    source, t, joined = (f"tensor<{shape}x{dtype}>" for shape in ("4x33", 4, 8))
    version = f'id = 0, name = "{name}", loop_depth = 3, tail = true, postupdate = false'
    body = f"""%0 = tile.reduce max %x axes = [1] {{candidates = [{{{version}}}]}} : {source} -> {t}
      %1 = tile.concat %y, %0 axis = 0 : {t}, {t} -> {joined}
      %2 = tile.neg %1 : {joined}
      %3 = tile.slice %2 offsets = [0] strides = [1] : {joined} -> {t}
      return %3, {other}"""
    signature = f"(%x: {source}, %y: {t}) -> ({t}, {t})"
    program = compile_main(device, signature, body, cost_model="structural")
    x, y = (np.full(shape, 2, DTYPES[dtype].numpy) for shape in ((4, 33), 4))
    assert [result.tolist() for result in program(x, y)] == [[-2] * 4, [2] * 4]
