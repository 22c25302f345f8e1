"""Unrolled and wide programs compile to few kernels, of bounded length."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import fusec
from fusec.costs.pricing import Pricer
from fusec.parsing import make_context, parse
from fusec.passes.pipeline import FusecPipeline
from fusec.passes.tile_materialize.copies import MAX_NESTED_PATHS


def function(arguments, lines, results):
    returned = ", ".join(results.values())
    head = f"func.func @main({arguments}) -> ({returned}) {{"
    return "\n".join([head, *lines, f"return {', '.join(results)} : {returned}", "}"])


def run(text, device, *shapes, **options):
    random = np.random.default_rng(0)
    arguments = [random.standard_normal(shape, np.float32) for shape in shapes]
    wanted = fusec.compile(text, "reference")(*arguments)
    program = fusec.compile(text, device, **options)
    assert_allclose(program(*arguments), wanted, rtol=1e-5, atol=1e-6)
    return program


def steps(count, rows="8", column=lambda n: 0, rate=lambda n: 0.5, op="mul"):
    """h = tanh(h * rate + xs[:, n, column:column + 16]), with each step in a kernel of its own."""
    h, xs = f"tensor<{rows}x1x16xf32>", f"tensor<{rows}x{count}x64xf32>"
    lines = ["%rows = tile.dim %h0 axis = 0 : " + h] if rows == "?" else []
    sizes = " sizes(%rows)" * (rows == "?")
    for n in range(count):
        lines += [
            f"%x{n} = tile.slice %xs offsets = [0, {n}, {column(n)}]{sizes} : {xs} -> {h}",
            f"%c{n} = tile.constant {rate(n)} : tensor<f32>",
            f"%rate{n} = tile.broadcast %c{n} dims = []{sizes} : tensor<f32> -> {h}",
            f"%m{n} = tile.{op} %h{n}, %rate{n} : {h}",
            f"%s{n} = tile.add %m{n}, %x{n} : {h}",
            f"%t{n} = tile.tanh %s{n} : {h}",
            f"%h{n + 1} = tile.barrier %t{n} : {h}",
        ]
    return function(f"%xs: {xs}, %h0: {h}", lines, {f"%h{count}": h})


@pytest.mark.parametrize(
    "options",
    [{}, {"rows": "?"}, {"column": lambda n: 48 - 4 * n}, {"rate": lambda n: 0.1 * (n + 2) + 1}],
    ids=["rows", "dynamic", "columns", "rates"],
)
def test_steps_share_one_kernel(device, options):
    stats = run(steps(6, **options), device, (8, 6, 64), (8, 1, 16)).stats
    assert stats.launches == 6 and stats.kernels == 1


def test_a_few_steps_keep_their_constants():
    assert run(steps(3), "cpu", (8, 3, 64), (8, 1, 16)).stats.kernels == 3


def test_a_constant_that_a_template_may_exploit_stays():
    text = steps(6, rate=lambda n: n + 3.0, op="div")
    assert run(text, "cpu", (8, 6, 64), (8, 1, 16)).stats.kernels == 6


def test_row_updates_share_a_kernel_and_stay_in_place(device):
    whole, row, lines = "tensor<41x16xf32>", "tensor<1x16xf32>", []
    for n in range(40):
        lines += [
            f"%r{n} = tile.slice %x{n} offsets = [{n}, 0] : {whole} -> {row}",
            f"%t{n} = tile.tanh %r{n} : {row}",
            f"%x{n + 1} = tile.update_slice %t{n} into %x{n} offsets = [{n + 1}, 0]"
            f" : {row} into {whole}",
        ]
    stats = run(function(f"%x0: {whole}", lines, {"%x40": whole}), device, (41, 16)).stats
    assert stats.kernels <= 2 and stats.launches <= 41 and stats.scratch_bytes == 0


def test_nested_concats_are_stored_before_they_multiply():
    lines = []
    for n in range(10):
        old, new = (f"tensor<{2**power}xf32>" for power in (n, n + 1))
        lines += [
            f"%back{n} = tile.slice %x{n} offsets = [{2**n - 1}] strides = [-1] : {old} -> {old}",
            f"%x{n + 1} = tile.concat %x{n}, %back{n} axis = 0 : {old}, {old} -> {new}",
        ]
    program = run(function("%x0: tensor<1xf32>", lines, {"%x10": new}), "cpu", (1,))
    kernels = program.source.split("@device.kernel")[1:]
    # A loop's body is there up to three times: unrolled, for single vectors, and for the tail.
    loads = max(kernel.count("p.load(") + kernel.count("p.gather(") for kernel in kernels)
    assert loads <= 3 * MAX_NESTED_PATHS


def test_each_reflecting_pad_is_stored_once():
    shape, lines = [4, 4], []
    for n in range(8):
        axis, whole = n % 2, f"tensor<{shape[0]}x{shape[1]}xf32>"
        edge = f"tensor<{shape[0]}x1xf32>" if axis else f"tensor<1x{shape[1]}xf32>"
        for name, at in (("low", 1), ("high", shape[axis] - 2)):
            offsets = [0, at] if axis else [at, 0]
            lines.append(f"%{name}{n} = tile.slice %x{n} offsets = {offsets} : {whole} -> {edge}")
        shape[axis] += 2
        padded = f"tensor<{shape[0]}x{shape[1]}xf32>"
        lines.append(
            f"%x{n + 1} = tile.concat %low{n}, %x{n}, %high{n} axis = {axis}"
            f" : {edge}, {whole}, {edge} -> {padded}"
        )
    program = run(function("%x0: tensor<4x4xf32>", lines, {"%x8": padded}), "cpu", (4, 4))
    assert program.stats.launches == 4


@pytest.mark.parametrize(
    ("varied", "alike"),
    [
        ({"rate": lambda n: n + 2.0}, True),
        ({"rate": lambda n: n + 2.0, "op": "div"}, False),
        ({"column": lambda n: n}, False),
    ],
    ids=["rates", "divisors", "alignments"],
)
def test_steps_are_priced_once_if_no_template_can_tell_them_apart(varied, alike, monkeypatch):
    def asked(count):
        groups.clear()
        module = parse(steps(count, **varied), "steps.mlir")
        FusecPipeline(device="cpu").apply(make_context(), module)
        return len(groups)

    groups, price = [], Pricer.best_among
    monkeypatch.setattr(Pricer, "best_among", lambda *a: groups.append(a) or price(*a))
    assert (asked(6) == asked(3)) == alike
