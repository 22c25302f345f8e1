"""`linalg.generic` and the named ops, against NumPy."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from support.linalg import check, function, generic, run

import fusec

rng = np.random.default_rng(0)


def floats(*shape):
    return rng.standard_normal(shape).astype(np.float32)


def zeros(*shape, dtype=np.float32):
    return np.zeros(shape, dtype)


COPY = "(%x: f32, %o: f32): linalg.yield %x : f32"
SUM = "(%x: f32, %o: f32): %s = arith.addf %x, %o : f32\nlinalg.yield %s : f32"
DOT = """(%x: f32, %y: f32, %o: f32):
  %p = arith.mulf %x, %y : f32
  %s = arith.addf %o, %p : f32
  linalg.yield %s : f32"""


@pytest.mark.parametrize(
    ("maps", "pick"),
    [
        ("i, j -> j, i; i, j", lambda x: x.T),
        ("i, j -> i, j; j, i", lambda x: x.T),
        ("i -> i, i; i", lambda x: x.diagonal()),
        ("i -> 2, 5 - i; i", lambda x: x[2, ::-1]),
        ("i, j -> i * 2 + 1, j + 3; i, j", lambda x: x[1::2, 3:]),
        ("i -> i floordiv 6, i mod 6; i", lambda x: x.ravel()),
    ],
)
def test_indexing_maps_are_views(maps, pick):
    x = floats(6, 6)
    ops = check([x, zeros(*pick(x).shape)], generic(maps, "a", "b", COPY), pick(x))
    assert "tile.gather" not in ops


def test_a_result_keeps_the_elements_that_are_not_written():
    x, target = floats(3), floats(2, 7)
    expected = target.copy()
    expected[1, 1::2] = x
    check([x, target], generic("i -> i; 1, i * 2 + 1", "a", "b", COPY), expected)


def test_a_reduction_adds_its_init_and_counts_repeated_elements():
    x, init = floats(3), floats(3)
    body = "(%x: f32, %unused: f32, %o: f32): %s = arith.subf %o, %x : f32\nlinalg.yield %s : f32"
    check([x, zeros(4), init], generic("i, k -> i; k; i", "ab", "c", body), init - 4 * x)


def test_results_may_reduce_different_loops():
    x = floats(3, 4)
    body = """(%x: f32, %row: f32, %column: f32, %o: f32):
      %s = arith.addf %x, %row : f32
      %m = arith.maximumf %x, %column : f32
      linalg.yield %s, %m, %x : f32, f32, f32"""
    arguments = [x, zeros(3), zeros(4), zeros(3, 4)]
    text = generic("i, j -> i, j; i; j; i, j", "a", "bcd", body)
    check(arguments, text, [x.sum(1), x.max(0, initial=0), x])


def test_contractions_and_convolutions_are_matmuls():
    x, y, init = floats(2, 3, 4), floats(5, 4, 2), floats(5, 3)
    text = generic("b, m, n, k -> b, m, k; n, k, b; n, m", "ab", "c", DOT)
    assert "tile.matmul" in check([x, y, init], text, np.einsum("bmk,nkb->nm", x, y) + init)
    signal, taps = floats(3, 9), floats(2, 3, 3)
    expected = np.einsum("cwk,fck->fw", sliding_window_view(signal, 3, 1)[:, ::2], taps)
    text = generic("f, w, c, k -> c, w * 2 + k; f, c, k; f, w", "ab", "c", DOT)
    assert {"tile.matmul", "tile.reindex"} <= {*check([signal, taps, zeros(2, 4)], text, expected)}


def sequential(x, step, *inits):
    """The state of each row after `step` has seen its elements in order."""
    rows = []
    for row, *state in zip(x, *inits, strict=True):
        for position, value in enumerate(row.ravel()):
            state = step(position, value, *state)
        rows.append(state)
    return [np.array(c, init.dtype) for c, init in zip(zip(*rows, strict=True), inits, strict=True)]


@pytest.mark.parametrize("start", [-np.inf, 1.0])
@pytest.mark.parametrize("predicate", ["ogt", "oge", "olt", "ole"])
def test_the_position_of_an_extreme(predicate, start):
    x = rng.integers(-2, 3, (40, 5)).astype(np.float32)
    x[rng.random(x.shape) < 0.2] = np.nan
    body = f"""(%x: f32, %best: f32, %at: i32):
      %j = linalg.index 1 : index
      %here = arith.index_cast %j : index to i32
      %wins = arith.cmpf {predicate}, %x, %best : f32
      %value = arith.select %wins, %x, %best : f32
      %place = arith.select %wins, %here, %at : i32
      linalg.yield %value, %place : f32, i32"""
    start = -start if predicate[1] == "l" else start
    x[0], x[1] = start, np.nan
    inits = np.full(40, start, np.float32), np.full(40, -1, np.int32)

    def step(j, value, best, at):
        return (value, j) if getattr(value, f"__{predicate[1:]}__")(best) else (best, at)

    text = generic("i, j -> i, j; i; i", "a", "bc", body)
    assert "scf.for" not in check([x, *inits], text, sequential(x, step, *inits))


@pytest.mark.parametrize("predicate", ["ogt", "oge", "ugt", "uge"])
@pytest.mark.parametrize("leader", ["maxnumf", "select"])
@pytest.mark.parametrize("start", ["constant", "argument"])
def test_a_position_follows_its_own_test_where_the_maximum_skips_nan(predicate, leader, start):
    x = rng.integers(-2, 3, (60, 4)).astype(np.float32)
    x[rng.random(x.shape) < 0.25] = np.nan
    first = rng.choice(np.float32([np.nan, 0, -np.inf] if start == "argument" else [0]), 60)
    update = "maxnumf %x, %best" if leader == "maxnumf" else "select %above, %x, %best"
    body = f"""(%x: f32, %best: f32, %at: i32):
      %j = linalg.index 1 : index
      %here = arith.index_cast %j : index to i32
      %above = arith.cmpf ogt, %x, %best : f32
      %wins = arith.cmpf {predicate}, %x, %best : f32
      %value = arith.{update} : f32
      %place = arith.select %wins, %here, %at : i32
      linalg.yield %value, %place : f32, i32"""

    def step(j, value, best, at):
        is_unordered = predicate[0] == "u" and np.isnan([value, best]).any()
        wins = is_unordered or getattr(value, f"__{predicate[1:]}__")(best)
        kept = np.fmax(value, best) if leader == "maxnumf" else value if value > best else best
        return kept, j if wins else at

    inits = first, np.full(60, -1, np.int32)
    text = generic("i, j -> i, j; i; i", "a", "bc" if start == "argument" else "zc", body)
    if start == "constant":
        text = f"%z = arith.constant dense<0.0> : {{Z}}\n{text}".replace("{Z}", "{B}")
    assert "scf.for" not in check([x, *inits], text, sequential(x, step, *inits))


def test_a_masked_sum_and_an_any():
    x = floats(6, 3)
    body = """(%x: f32, %sum: f32, %any: i1):
      %one = arith.constant 0.5 : f32
      %true = arith.constant true
      %big = arith.cmpf ogt, %x, %one : f32
      %s = arith.addf %sum, %x : f32
      %kept = arith.select %big, %s, %sum : f32
      %seen = arith.select %big, %true, %any : i1
      linalg.yield %kept, %seen : f32, i1"""
    text = generic("i, j -> i, j; i; i", "a", "bc", body)
    expected = [np.where(x > 0.5, x, 0).sum(1), (x > 0.5).any(1)]
    assert "scf.for" not in check([x, zeros(6), zeros(6, dtype=bool)], text, expected)


def test_the_first_and_the_last_match():
    x = rng.integers(-1, 3, (30, 2, 2)).astype(np.int32)
    body = """(%x: i32, %first: i32, %last: i32):
      %unset = arith.constant -1 : i32
      %two = arith.constant 2 : i32
      %matches = arith.cmpi ne, %x, %two : i32
      %taken = arith.select %matches, %x, %first : i32
      %is_unset = arith.cmpi eq, %first, %unset : i32
      %f = arith.select %is_unset, %taken, %first : i32
      %l = arith.select %matches, %x, %last : i32
      linalg.yield %f, %l : i32, i32"""
    x[0], init = 2, rng.choice(np.int32([-1, -1, 7]), 30)

    def step(_, value, first, last):
        return (first, last) if value == 2 else (value if first == -1 else first, value)

    text = generic("i, j, k -> i, j, k; i; i", "a", "bc", body)
    assert "scf.for" not in check([x, init, init], text, sequential(x, step, init, init))


def test_any_other_recurrence_runs_in_order():
    x, init = floats(2, 3, 2), floats(2)
    body = """(%x: f32, %o: f32):
      %t = math.tanh %o : f32
      %s = arith.addf %t, %x : f32
      linalg.yield %s : f32"""
    expected = sequential(x, lambda _, value, state: [np.tanh(state) + value], init)
    assert "tile.fold" in check(
        [x, init], generic("i, j, k -> i, j, k; i", "a", "b", body), expected[0]
    )


GUARDED = """(%i: i32, %o: f32):
  %zero = arith.constant 0 : i32
  %four = arith.constant 4 : i32
  %wanted = arith.cmpi sge, %i, %zero : i32
  %v = scf.if %wanted -> (f32) {
    %ok = arith.cmpi slt, %i, %four : i32
    %also = arith.cmpi sge, %i, %zero : i32
    cf.assert %ok, "too large"
    cf.assert %also, "negative"
    %at = arith.index_cast %i : i32 to index
    %e = tensor.extract %a[%at] : {A}
    scf.yield %e : f32
  } else {
    scf.yield %o : f32
  }
  linalg.yield %v : f32"""


def test_an_assert_holds_only_where_its_branch_is_taken():
    table, init, text = floats(4), floats(3), generic("i -> i; i", "b", "c", GUARDED)
    check([table, np.int32([3, -9, 0]), init], text, np.float32([table[3], init[1], table[0]]))
    arguments = [table, np.int32([3, 4, 0]), init]
    with pytest.raises(fusec.Error, match="too large"):
        run(function(arguments, text, init), *arguments)


@pytest.mark.parametrize("rows", [1, 3])
def test_a_dynamic_size_of_one_broadcasts_where_the_program_says_so(rows):
    body = """(%o: f32):
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %i = linalg.index 0 : index
      %n = tensor.dim %a, %c0 : {A}
      %is_one = arith.cmpi eq, %n, %c1 : index
      %at = arith.select %is_one, %c0, %i : index
      %e = tensor.extract %a[%at] : {A}
      linalg.yield %e : f32"""
    x, text = floats(rows), generic("i -> i", "", "b", body)
    check([x, zeros(3)], text, np.broadcast_to(x, 3), ["tensor<?xf32>", "tensor<3xf32>"])


def named(op, arguments, expected):
    names = "abcde"[: len(arguments)]
    values, types = (
        ", ".join(f(n) for n in names[:-1]) for f in ("%{}".format, lambda n: f"{{{n.upper()}}}")
    )
    text = f"%r = {op} ins({values} : {types}) outs(%{names[-1]} : {{R}}) -> {{R}}"
    return check(arguments, text, expected)


def test_a_matmul_converts_its_operands_as_it_is_told():
    x, y = (rng.integers(-128, 128, shape, np.int8) for shape in [(3, 4), (4, 2)])
    init = zeros(3, 2, dtype=np.int32)
    named("linalg.matmul", [x, y, init], x.astype(np.int32) @ y)
    op = "linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}"
    named(op, [x, y, init], x.view(np.uint8).astype(np.int32) @ y.view(np.uint8))
    halves = [x.astype(np.float16), y.astype(np.float16), zeros(3, 2)]
    assert "tile.cast" not in named("linalg.matmul", halves, x.astype(np.float32) @ y)


def test_a_matmul_follows_its_own_maps():
    x, y = floats(4, 3), floats(2, 4)
    maps = ", ".join(f"affine_map<(m, n, k) -> ({axes})>" for axes in ["k, m", "n, k", "m, n"])
    named(f"linalg.matmul indexing_maps = [{maps}]", [x, y, zeros(3, 2)], x.T @ y.T)


def test_strides_and_dilations():
    x, w = floats(2, 9, 8, 3), floats(2, 3, 3, 4)
    windows = sliding_window_view(x, (3, 3), (1, 2))[:, ::3, ::2, :, ::2]
    steps = "{strides = dense<[3, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}"
    expected = np.einsum("nxychw,hwcf->nxyf", windows, w)
    named(f"linalg.conv_2d_nhwc_hwcf {steps}", [x, w, zeros(2, 3, 3, 4)], expected)
    expected = windows.min((4, 5), initial=0)
    named(f"linalg.pooling_nhwc_min {steps}", [x, zeros(2, 3), zeros(2, 3, 3, 3)], expected)


def test_pointwise_named_ops():
    x, y = floats(5), floats(5)
    named("linalg.sub", [x, y, x], x - y)
    named("linalg.reciprocal", [x, x], 1 / x)
    named("linalg.elementwise <tanh>", [x, x], np.tanh(x))
    named("linalg.select", [x > 0, x, y, x], np.where(x > 0, x, y))
    named("linalg.add", [x > 0, y > 0, x > 0], (x > 0) | (y > 0))
    n = np.int8([-1, 3])
    named("linalg.elementwise <max_unsigned>", [n, n[::-1], n], np.int8([-1, -1]))
    named("linalg.copy {cast = #linalg.type_fn<cast_unsigned>}", [n, x[:2]], np.float32([255, 3]))


def test_map_reduce_and_softmax():
    x, y = floats(3, 4), floats(3, 4)
    check([x, y], "%r = linalg.map { arith.subf } ins(%a, %b : {A}, {B}) outs(%a : {A})", x - y)
    text = "%r = linalg.reduce { arith.subf } ins(%a : {A}) outs(%b : {B}) dimensions = [0]"
    check([x, y[0]], text, y[0] - x.sum(0))
    text = "%r = linalg.softmax dimension(0) ins(%a : {A}) outs(%a : {A}) -> {A}"
    check([x], text, np.exp(x) / np.exp(x).sum(0))


@pytest.mark.parametrize("inclusive", ["true", "false"])
def test_scans(inclusive):
    x, start = floats(3, 4), floats(3)
    text = f"""%r:2 = tm_tensor.scan dimension(1) inclusive({inclusive})
      ins(%a : {{A}}) outs(%a, %b : {{A}}, {{B}}) {{
    ^bb0(%x: f32, %y: f32):
      %s = arith.addf %x, %y : f32
      tm_tensor.yield %s : f32
    }} -> {{A}}, {{B}}"""
    sums = (x if inclusive == "true" else np.column_stack([start, x[:, :-1]])).cumsum(1)
    check([x, start], text, [sums, sums[:, -1]])


@pytest.mark.parametrize("name", ["minsi", "maxsi", "minui", "maxui"])
@pytest.mark.parametrize("count", [0, 2])
def test_an_extreme_of_no_booleans_is_its_init(name, count):
    body = f"""(%x: i1, %o: i1):
      %m = arith.{name} %o, %x : i1
      %s = arith.select %x, %m, %o : i1
      linalg.yield %s : i1"""
    init = np.array([False, True])
    check([zeros(count, dtype=bool), init], generic("i, k -> k; i", "a", "b", body), init)


def test_a_pooled_sum_of_booleans_is_whether_any_holds():
    x = np.array([True, True, False, False]).reshape(1, 4, 1)
    text = "%r = linalg.pooling_nwc_sum ins(%a, %b : {A}, {B}) outs(%c : {C}) -> {R}"
    check([x, zeros(2), zeros(1, 3, 1, dtype=bool)], text, x[:, :3])


def test_a_running_difference_of_booleans_is_their_parity():
    x, init = np.array([[True, True, True], [True, False, True]]), np.array([True, True])
    body = "(%x: i1, %o: i1): %d = arith.subi %o, %x : i1\nlinalg.yield %d : i1"
    check([x, init], generic("i, k -> i, k; i", "a", "b", body), np.array([False, True]))
