"""A kernel of dynamic size has versions for classes of that size, and the call chooses."""

import re

import numpy as np
import pytest

import fusec
from fusec.dtypes import F32
from fusec.runtime.device import Device
from fusec.runtime.schedule import record


def layer(sizes="#tile.size<>"):
    """`x + x @ w`"""
    return f"""
func.func @main(%x: tensor<?x32xf32> {{tile.sizes = [{sizes}]}}, %w: tensor<32x32xf32>)
    -> tensor<?x32xf32> {{
  %p = tile.matmul %x, %w : tensor<?x32xf32>, tensor<32x32xf32> -> tensor<?x32xf32>
  %y = tile.add %x, %p : tensor<?x32xf32>
  return %y : tensor<?x32xf32>
}}"""


def row_sums(sizes="#tile.size<>"):
    return f"""
func.func @main(%x: tensor<100x?xf32> {{tile.sizes = [{sizes}]}}) -> tensor<100xf32> {{
  %s = tile.reduce add %x axes = [1] : tensor<100x?xf32> -> tensor<100xf32>
  return %s : tensor<100xf32>
}}"""


WRITE = """
func.func @main(%x: tensor<?x32xf32>, %w: tensor<32x32xf32>, %cache: tensor<200x32xf32>)
    -> tensor<200x32xf32> {
  %p = tile.matmul %x, %w : tensor<?x32xf32>, tensor<32x32xf32> -> tensor<?x32xf32>
  %new = tile.update_slice %p into %cache offsets = [3, 0]
    : tensor<?x32xf32> into tensor<200x32xf32>
  return %new : tensor<200x32xf32>
}"""


def whole(*shape):
    """Sums of these are exact in any order."""
    return np.random.default_rng(shape).integers(-4, 5, shape).astype(np.float32)


def classes_of(program):
    return [*dict.fromkeys(map(int, re.findall(r"size_class=(\d+)", program.source)))]


def built_classes(program):
    return {kernel.size_class for kernel in program._runner.device._compiled}


def test_each_size_runs_its_class_and_builds_no_other(device, monkeypatch):
    program, w, launched, launch = fusec.compile(layer(), device), whole(32, 32), [], Device.launch
    bounds = classes_of(program)
    assert bounds == ([1, 4, 16, 128, 0] if device == "cpu" else [16, 128, 0])
    monkeypatch.setattr(Device, "launch", lambda *a: (launched.append(a[1]), launch(*a)))
    for rows in (1, 2, 4, 5, 16, 17, 128, 129):
        x, wanted = whole(rows, 32), next((bound for bound in bounds if rows <= bound), 0)
        np.testing.assert_array_equal(program(x, w), x + x @ w)
        assert launched[-1].size_class == wanted
        assert built_classes(program) == set(bounds[: bounds.index(wanted) + 1])


@pytest.mark.parametrize(
    ("sizes", "classes"),
    [
        ("min = 17", [128, 0]),
        ("max = 16", [1, 4, 0]),
        ("multiple = 8", [16, 128, 0]),
        ("min = 200", []),
        ("hint = 100000", [1, 4, 16, 128, 512, 0]),
    ],
)
def test_only_classes_in_the_range_get_versions(sizes, classes):
    assert classes_of(fusec.compile(layer(f"#tile.size<{sizes}>"), "cpu")) == classes


def test_no_class_overrules_a_written_candidate_or_another_cost_model():
    version = (
        'id = 0, name = "matmul", loop_depth = 3, tail = true, postupdate = false, tile_m = 24'
    )
    written = f"%x, %w {{candidates = [#tile.candidate<{version}>]}} :"
    program = fusec.compile(layer("#tile.size<hint = 4>").replace("%x, %w :", written), "cpu")
    assert re.findall(r"tile_m=(\d+)", program.source) == ["24"]
    assert not classes_of(fusec.compile(layer(), "cpu", cost_model="structural"))


def test_a_size_outside_its_range_is_still_right(device):
    program, w = fusec.compile(layer("#tile.size<min = 2, max = 3>"), device), whole(32, 32)
    for x in (whole(0, 32), whole(1, 32), whole(70, 32)):
        np.testing.assert_array_equal(program(x, w), x + x @ w)


def test_short_rows_get_one_vector_and_a_small_hint_leaves_long_rows_four():
    program = fusec.compile(row_sums("#tile.size<hint = 5>"), "cpu", arch="avx512")
    assert re.findall(r"# row\(width=(\d+)", program.source) == ["8", "16", "64"]
    for x in (whole(100, 5), whole(100, 11), whole(100, 70)):
        np.testing.assert_array_equal(program(x), x.sum(1))


@pytest.mark.parametrize(("rows", "has_classes"), [("hint = 2", True), ("max = 63", False)])
def test_only_a_limit_on_the_rows_rules_out_classes_for_short_ones(rows, has_classes):
    text = row_sums(f"#tile.size<{rows}>, #tile.size<>").replace("100", "?")
    program = fusec.compile(text, "cpu")
    assert bool(classes_of(program)) == has_classes
    np.testing.assert_array_equal(program(x := whole(60, 5)), x.sum(1))


def test_a_multiple_spares_the_tail_and_is_checked():
    program = fusec.compile(row_sums("#tile.size<multiple = 64>"), "cpu")
    assert "tail" not in program.source
    np.testing.assert_array_equal(program(x := whole(100, 128)), x.sum(1))
    with pytest.raises(fusec.Error, match=r"2:1: error: a size is not a multiple of 64"):
        program(whole(100, 96))


def test_every_version_writes_a_donated_argument_in_place():
    program, w = fusec.compile(WRITE, "cpu", donate=[2]), whole(32, 32)
    assert classes_of(program) and "device.copy" not in program.source
    for x in (whole(1, 32), whole(150, 32)):
        expected = (cache := whole(200, 32)).copy()
        expected[3 : 3 + len(x)] = x @ w
        result = program(x, w, cache)
        assert np.shares_memory(result, cache)
        np.testing.assert_array_equal(result, expected)


def test_no_version_overwrites_a_donated_argument_that_it_still_reads():
    program, w = fusec.compile(layer(), "cpu", donate=[0]), whole(32, 32)
    for x in (whole(1, 32), whole(129, 32)):
        np.testing.assert_array_equal(program(x.copy(), w), x + x @ w)


def test_warm_up_and_a_saved_program_have_every_class(tmp_path):
    program = fusec.compile(row_sums(), "cpu")
    program.warm_up()
    assert built_classes(program) == {8, 16, 0}
    program.save(tmp_path / "sums.fusec")
    loaded = fusec.load(tmp_path / "sums.fusec")
    np.testing.assert_array_equal(loaded(x := whole(100, 3)), x.sum(1))
    assert built_classes(loaded) == {8, 16, 0}


def test_a_class_that_is_built_for_a_schedule_belongs_to_its_program():
    program = fusec.compile(row_sums(), "cpu")
    runner = program._load()
    record(runner.device, runner._module.names["main"], [((100, 3), F32)])
    assert built_classes(program) == {8}
    assert sum(program in kernel.programs for kernel in fusec.kernel_library()) == 1


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        ("#tile.size<>, #tile.size<>", "must list a #tile.size for each of its 1 dynamic sizes"),
        ("3", "must list a #tile.size for each of its 1 dynamic sizes"),
        ("#tile.size<min = 3, max = 2>", "'min' must not be above 'max'"),
        ("#tile.size<multiple = 0>", "'multiple' must be from 1 to"),
        ("#tile.size<hint = 1, hint = 2>", "Expected"),
    ],
)
def test_wrong_sizes_are_refused(sizes, message):
    with pytest.raises(fusec.Error, match=rf"(?i):2:\d+: error: .*{message}"):
        fusec.compile(row_sums(sizes), "cpu")
