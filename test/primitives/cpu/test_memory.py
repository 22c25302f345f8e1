"""Loads, stores and transposes on the CPU."""

import numpy as np
import pytest
from support.cpu import BACKEND, guarded_page, kernel_of, load, run

from fusec.dtypes import DTYPES, F32
from fusec.primitives.cpu.machine import host
from fusec.runtime.cpu.compiler import compile_assembly

SHAPES = [("f32", 32), ("f32", 2), ("f64", 8), ("f16", 32), ("ui8", 64)]


@pytest.mark.parametrize(("name", "lanes"), SHAPES)
@pytest.mark.parametrize("indexed", [False, True])
def test_masked_lanes_touch_nothing(name, lanes, indexed):
    """A vector slides off each end of a page, and its mask has holes too."""
    dtype, random = DTYPES[name], np.random.default_rng(0)
    steps = f"p.ramp(0, 1, 'i32', {lanes})"
    lines = [
        f"mask = p.load(on, 0, {lanes})",
        f"p.store(got, 0, p.gather(page, at, {steps}, mask))",
        f"p.scatter(page, at, {steps}, p.load(new, 0, {lanes}), mask)",
    ]
    if not indexed:
        lines[1] = f"p.store(got, 0, p.load(page, at, {lanes}, mask))"
        lines[2] = f"p.store(page, at, p.load(new, 0, {lanes}), mask)"
    pointer = f"{name}*"
    kernel = load(kernel_of(lines, page=pointer, at="index", on="i1*", got=pointer, new=pointer))
    page, new = guarded_page(dtype), np.arange(101, 101 + lanes).astype(dtype.numpy)
    for at in [*range(-lanes, 1), *range(page.size - lanes, page.size + 1)]:
        where = at + np.arange(lanes)
        inside = (where >= 0) & (where < page.size)
        for on in (inside, inside & (random.random(lanes) < 0.7)):
            page[:] = random.integers(1, 100, page.size)
            before, got = page.copy(), np.ones_like(new)
            BACKEND.launch(kernel, 1, (page, at, on, got, new), 0)
            assert np.array_equal(got, np.where(on, before[where % page.size], 0))
            before[where[on]] = new[on]
            assert np.array_equal(page, before)


def test_a_false_boolean_masks_the_whole_access():
    page, out = guarded_page(F32), np.ones(17, np.float32)
    lines = [
        "steps = p.ramp(0, 2, 'i64', 8)",
        "p.store(out, 0, p.load(page, -8, 8, n < 0))",
        "p.store(out, 8, p.gather(page, -16, steps, False))",
        "p.store(out, 16, p.load(page, -1, 1, p.lt(p.scalar(n, 'i64'), p.scalar(0, 'i64'))))",
        "p.store(page, -8, p.load(out, 0, 8), n < 0)",
        "p.scatter(page, -16, steps, p.load(out, 0, 8), n < 0)",
        "p.prefetch(page, -8)",
    ]
    run(lines, page=page, out=out, n=1)
    assert not out.any()


def test_gather_scatter_and_advance():
    x, out = np.arange(64, dtype=np.float32), np.zeros(64, np.float32)
    lines = [
        "v = p.gather(p.advance(x, 60), 3, p.ramp(0, -3, 'i32', 16), n > 0)",
        "p.scatter(p.advance(out, -n), 2, p.ramp(0, 4, 'i64', 16), v)",
    ]
    run(lines, x=x, out=out, n=1)
    assert np.array_equal(out[1::4], x[:15:-3])
    assert np.count_nonzero(out) == 16


def test_any_byte_but_zero_is_true():
    x, out = np.array([0, 1, 2, 255], np.uint8), np.empty(4, np.uint8)
    run(["p.store(out, 0, p.load(x, 0, 4))"], x=x.view(bool), out=out.view(bool))
    assert out.tolist() == [0, 1, 1, 1]


def test_streaming_stores_at_every_alignment():
    x, out = np.arange(33 * 32, dtype=np.float32), BACKEND.allocate(33 * 33, F32)
    run(["p.store_streaming(out, task * 33, p.load(x, task * 32, 32))"], 33, x=x, out=out)
    assert np.array_equal(out.reshape(33, 33)[:, :32].ravel(), x)


@pytest.mark.skipif(not host().is_x86, reason="reads x86 assembly")
def test_streaming_stores_survive_optimisation():
    kernel = kernel_of(["p.store_streaming(x, task * 32, p.load(x, 0, 32))"], x="f32*")
    assembly = compile_assembly(kernel)
    assert "movnt" in assembly
    assert "sfence" in assembly


@pytest.mark.parametrize("name", ["i1", "f16", "f32", "i64"])
def test_transpose(name):
    sides, random = [1, 2, 4, 8, 32], np.random.default_rng(0)
    x = random.integers(0, 2 if name == "i1" else 2000, (33, 37)).astype(DTYPES[name].numpy)
    out = np.zeros((len(sides), 35, 41), x.dtype)
    lines = [
        f"p.transpose(x, 39, n, out, {i * out[0].size + 3}, 41, {side})"
        for i, side in enumerate(sides)
    ]
    run(lines, x=x, out=out, n=37)
    expected = np.zeros_like(out)
    for square, side in zip(expected, sides, strict=True):
        square[:side, 3 : 3 + side] = x[1 : 1 + side, 2 : 2 + side].T
    assert np.array_equal(out, expected)
