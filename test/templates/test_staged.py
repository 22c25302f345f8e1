"""Kernels with a matmul and further stages, against the reference."""

import re

import numpy as np
import pytest
from support import staged
from support.staged import Attention, Program, check, version

import fusec
from fusec.dtypes import BF16, F16, F64
from fusec.runtime import backends

SMALL_TILES = {"tile_m": 32, "tile_n": 32}


def forced(case, device, name="staged", change=None, dtype=None):
    """Runs the case as one group in small tiles, after `change` has had its inputs."""
    w = Program(dtype=dtype) if dtype else Program()
    results = case.build(w)
    if change:
        change(*w.inputs)
    return check(w, results, device, version(name, **SMALL_TILES))


def templates(program):
    return re.findall(r"device\.launch\(([a-z_]+)_\d", program.source)


@pytest.mark.parametrize("weights", staged.WEIGHTS)
def test_weights_of_every_form_stream(weights, device):
    program = forced(Attention(weights=weights, batch=()), device)
    assert (program.stats.launches, program.stats.scratch_bytes) == (1, 0)


@pytest.mark.parametrize(
    ("case", "dtype"),
    [
        (Attention(flipped=(True, False), turned=(True, False, True), biased=True), F64),
        (Attention(flipped=(False, True), capped=True, mask="data"), F16),
        (Attention(rows=70, keys=70, dynamic=True, mask="causal"), BF16),
        (Attention(rows=1, width=1, depth=33), None),
    ],
    ids=["turned", "capped", "dynamic", "one_query"],
)
def test_layouts_sizes_and_types(case, dtype, device):
    forced(case, device, dtype=dtype)


@pytest.mark.parametrize("kind", ["logsumexp", "cross_entropy", "nearest"])
@pytest.mark.parametrize("name", ["staged", "staged_split"])
def test_a_projection_and_its_reductions(kind, name, device):
    w = Program()
    results = staged.projection(w, kind)
    # Two columns tie in every row, in different tiles.
    w.inputs[1][:, 140] = w.inputs[1][:, 3]
    program = check(w, results, device, version(name, **SMALL_TILES))
    assert program.stats.launches == 1 + (name == "staged_split")


@pytest.mark.parametrize("kind", ["norm", "with_scores"])
def test_a_projection_that_stores_its_rows(kind, device):
    w = Program()
    assert check(w, staged.projection(w, kind), device, version()).stats.launches == 1


@pytest.mark.parametrize("kind", ["gated", "widths", "norm", "norm_kept"])
def test_siblings_and_a_norm_before_them(kind, device):
    w = Program()
    assert check(w, staged.siblings(w, kind), device, version(**SMALL_TILES)).stats.launches == 1


def test_every_part_of_a_split_runs_the_norm_before_it(device):
    w = Program()
    scores = w.matmul(w.normed(w.input(21, 12)), w.input(12, 150))
    results = [w.matmul(w.weights("softmax", scores), w.input(150, 10))]
    check(w, results, device, version("staged_split", **SMALL_TILES))


def test_a_split_of_one_tile_does_not_prefetch_the_results_of_its_second_launch():
    w = Program()
    scores = w.matmul(w.input(1200, 16), w.input(16, 40))
    results = [w.matmul(w.weights("softmax", scores), w.input(40, 128))]
    check(w, results, "cpu", version("staged_split"))


def test_independent_matmuls_of_one_operand_share_a_launch(device):
    w = Program()
    x = w.input(20, 24)
    results = [w.matmul(x, w.input(24, n)) for n in (48, 16, 16)]
    assert templates(check(w, results, device)) == ["staged"]


def test_grouped_heads_read_their_keys_once(device):
    w = Program()

    def repeated(*dims):
        copies = w.broadcast(w.input(2, *dims), [0, 2, 3], (2, 4, *dims))
        return w.view(f"reshape {copies.name}", copies, (8, *dims))

    scores = w.matmul(w.input(8, 1, 16), w.turn(repeated(600, 16)))
    results = [w.matmul(w.weights("softmax", scores), repeated(600, 16))]
    program = check(w, results, device, version())
    assert re.search(r"device\.launch\(staged_\d+, 2,", program.source)


def _dead_rows(q, k, v, bias):
    bias[:, 5] = -np.inf
    bias[:, 7:20, :100] = -np.inf
    bias[:, 20:30, :100] = -1e30
    bias[0, 31, 77], bias[0, 32, 140], bias[1, 33, 0] = np.inf, np.nan, np.nan


def _spoilt_values(q, k, v, bias):
    _dead_rows(q, k, v, bias)
    v[0, 3, 2], v[1, 149, 4] = np.inf, np.nan


@pytest.mark.parametrize("name", ["staged", "staged_split"])
@pytest.mark.parametrize("weights", ["softmax", "guarded", "from_lse"])
def test_rows_with_nothing_or_too_much_in_them(weights, name, device):
    w = Program()
    text = w.text(
        *Attention(weights=weights, biased=True).build(w), version=version(name, **SMALL_TILES)
    )
    program = fusec.compile(text, device)
    for change in (_dead_rows, _spoilt_values):
        change(*(inputs := [x.copy() for x in w.inputs]))
        assert staged.disagreement(text, inputs, program, w.dtype) is None, change.__name__
    # Whole numbers make the scores exact, however large.
    q, k, v, bias = (np.round(x) for x in w.inputs)
    assert staged.disagreement(text, [q * 4096, k * 64, v, bias], program, w.dtype) is None


def test_a_row_with_no_term_that_counts_is_zero(device):
    def drop_dead_rows(q, k, v, bias, keep):
        bias[:, 5], keep[5] = -np.inf, False

    forced(Attention(weights="dropped", biased=True), device, change=drop_dead_rows)


def test_no_keys_at_all_give_zeros(device):
    w = Program()
    text = w.text(*Attention(dynamic=True).build(w), version=version())
    q, k, v = w.inputs
    result = fusec.compile(text, device)(q, k[:, :0], v[:, :0])
    np.testing.assert_array_equal(result, np.zeros((2, 50, 10), np.float32), strict=True)


@pytest.mark.parametrize(
    "masking",
    [
        *({"mask": mask} for mask in ("causal", "window", "band", "prefix", "future")),
        {"mask": "causal", "added": True, "weights": "guarded"},
        {"mask": "window", "fill": "-1.0e9", "dynamic": True},
        {"mask": "strict", "fill": "0.0", "weights": "none"},
    ],
    ids=lambda masking: "-".join(map(str, masking.values())),
)
def test_skipped_tiles_change_nothing(masking, device):
    w = Program()
    results = Attention(rows=130, keys=130, **masking).build(w)
    text = w.text(*results, version=version("staged_skip", **SMALL_TILES))
    program = fusec.compile(text, device)
    assert staged.disagreement(text, w.inputs, program, w.dtype) is None
    # Each lies where some rows skip it, and only the first batch has it.
    for number, at, value in [(2, 0, np.inf), (2, 129, np.nan), (1, 129, np.nan), (0, 3, 3e38)]:
        inputs = [x.copy() for x in w.inputs]
        inputs[number][0, at, 1] = value
        if value != 3e38 or masking.get("added"):
            assert staged.disagreement(text, inputs, program, w.dtype) is None, (number, at)


def test_a_nan_reaches_rows_that_lie_far_beyond_all_the_keys(device):
    def spoil(q, k, v):
        v[0, 2] = np.nan

    case = Attention(rows=200, keys=20, batch=(), mask="window", fill="0.0", weights="none")
    forced(case, device, "staged_skip", spoil)


def test_a_window_reads_only_the_keys_near_it(monkeypatch):
    sim, read = backends.open_backend("cuda-sim", ""), {}
    for name in ("staged", "staged_skip"):
        monkeypatch.setattr(sim, "launches", [])
        forced(Attention(rows=512, keys=512, batch=(), mask="window"), "cuda-sim", name)
        read[name] = sum(each.sectors for each in sim.launches[-1].traffic.values())
    assert read["staged_skip"] < read["staged"] / 3


@pytest.mark.parametrize(
    ("case", "name", "reason"),
    [
        (Attention(mask="data"), "staged_skip", "no mask made of indices rules out any tile"),
        (Attention(mask="causal", fill="-3.0"), "staged_skip", "no mask made of indices"),
        (Attention(mask="strict", fill="-1.0e9"), "staged_skip", "no mask made of indices"),
        (Attention(depth=5000), "staged", "a matmul needs a static k of up to 4096"),
    ],
    ids=["data", "mild", "row_without_keys", "deep"],
)
def test_a_version_that_cannot_run_says_why(case, name, reason):
    w = Program()
    with pytest.raises(fusec.Error, match=reason):
        fusec.compile(w.text(*case.build(w), version=version(name)), "cpu")


def test_soft_labels_on_a_row_that_is_all_masked(device):
    w = Program()
    x = w.masked(w.matmul(w.input(8, 8), w.input(8, 8)), "future", "-1.0e20")
    total = w.reduce("add", w.apply("exp", gap := w.shifted(x)))
    logs = w.by_row("sub", gap, w.apply("log", total))
    labels = w.masked(w.splat("1.0", x), "future", "0.0")
    last = w.compare("eq", w.iota(0, x.dims), w.splat(7, w.iota(0, x.dims)))
    labels = w.apply("select", last, w.splat("1.0", x), labels)
    check(w, [w.reduce("add", w.apply("mul", labels, logs))], device)


def test_a_search_over_rearranged_columns_counts_in_their_order(device):
    w = Program()
    x = w.matmul(w.input(40, 8), w.input(8, 96))
    turned = w.turn(w.view(f"reshape {x.name}", x, (40, 8, 12)))
    check(w, [w.reduce("argmax", w.view(f"reshape {turned.name}", turned, (40, 96)))], device)


def test_the_only_column_that_settles_a_reduction_is_not_skipped(device):
    w = Program()
    x = w.matmul(w.input(1024, 8), w.input(8, 512))
    column = w.iota(-1, x.dims)
    x = w.apply("select", w.compare("ge", column, w.splat(384, column)), x, w.splat("-inf", x))
    results = [w.reduce("or", w.compare("eq", x, w.splat("-inf", x))), w.reduce("max", x)]
    check(w, results, device)
    with pytest.raises(fusec.Error, match="no mask made of indices rules out any tile"):
        fusec.compile(w.text(*results, version=version("staged_skip")), device)


def test_a_divisor_that_keeps_half_terms_in_range_stays_in_the_sum(device):
    w = Program(dtype=F16)
    x = w.matmul(w.input(40, 8), w.input(8, 96))
    w.inputs[0] *= np.float16(4e-5)
    scaled = w.by_row("div", x, w.reduce("max", w.apply("abs", x)))
    check(w, [w.reduce("add", w.apply("mul", scaled, x))], device)


def test_a_gather_from_one_of_two_widths_is_refused():
    w = Program()
    x = w.apply("neg", w.input(20, 8))
    a, b = (w.matmul(x, w.input(8, n)) for n in (64, 32))
    with pytest.raises(fusec.Error, match="cannot run as one kernel"):
        fusec.compile(w.text(w.apply("neg", w.picked(a)), b, version=version()), "cuda-sim")


def test_a_sum_that_cannot_stream_needs_its_whole_row():
    w = Program()
    x = w.matmul(w.input(20, 8), w.input(8, w.size(100, dynamic=True)))
    total = w.reduce("add", w.apply("tanh", w.shifted(x)))
    with pytest.raises(fusec.Error, match=r"tile\.reduce needs the whole row first"):
        fusec.compile(w.text(total, version=version()), "cpu")
    assert check(w, [total], "cpu").stats.launches > 1


@pytest.mark.parametrize("device", ["cpu", "cuda-sim"])
def test_the_planner_stores_no_scores_at_any_length(device):
    for length in (2048, 20480):
        w = Program()
        w.data = lambda shape, dtype: None
        case = Attention(length, length, 64, 64, (8,), mask="causal")
        program = fusec.compile(w.text(*case.build(w)), device)
        assert templates(program) == ["staged_skip"] * 2
        assert program.stats.scratch_bytes <= 256


@pytest.mark.parametrize("device", ["cpu", "cuda-sim"])
def test_the_planner_splits_many_keys_and_declines_a_wide_mlp(device):
    w = Program()
    w.data = lambda shape, dtype: None
    few = w.text(*Attention(4, 100_000, 64, 64, (2,)).build(w))
    assert templates(fusec.compile(few, device)) == ["staged_split"] * 2
    w = Program()
    w.data = lambda shape, dtype: None
    wide = w.text(*Attention(512, 8192, 2048, 2048, (), "relu").build(w))
    assert not any(name.startswith("staged") for name in templates(fusec.compile(wide, device)))
