"""The inline f32 functions hold 4 ULP across the whole range."""

import numpy as np
import pytest
from compare import ulps
from support.cpu import awkward, run

from fusec.dtypes import F32
from fusec.primitives.cpu.elementary import INLINE


def hard_arguments():
    """Where results overflow, underflow or cancel, and where one formula hands over to another."""
    edges = [1, 0.5**0.5, 2**0.5, 4, 10, 10.1, 87.33655, 88.72284, 103.97208, 126, 128, 149, 150]
    turns = np.concatenate([np.arange(1, 400), np.geomspace(400, 2**25, 400).round()]) * np.pi / 2
    centres = np.array([*edges, *turns, 2**24, 2.0**-126], np.float32).view(np.int32)
    near = (centres[:, None] + np.arange(-4, 5, dtype=np.int32)).view(np.float32).ravel()
    return np.concatenate([near, -near, awkward(F32), np.linspace(-11, 11, 200_001, dtype="f4")])


@pytest.mark.parametrize("name", [*INLINE, "rsqrt"])
def test_within_four_ulp(name):
    error, where = ulps.worst_error(name, [hard_arguments(), *ulps.every(8191)])
    assert error <= 4, f"{name}({where!r})"


def test_pow_is_within_one_ulp_and_exact_where_it_can_be():
    random, count = np.random.default_rng(0), 2**16
    any_size = random.integers(1, 0x7F800000, count).astype(np.int32).view(np.float32)
    x = np.concatenate([any_size, random.normal(1, 0.01, count), random.uniform(0.5, 2, count)])
    y = random.uniform(-155, 132, x.size) / np.log2(x)
    bases, powers = np.meshgrid(np.arange(-16, 16), np.arange(7))
    x, y = (np.append(*pair).astype(np.float32) for pair in ((x, bases), (y, powers)))
    got = np.empty_like(x)
    line = "p.store(got, task * 8, p.pow(p.load(x, task * 8, 8), p.load(y, task * 8, 8)))"
    run([line], x.size // 8, x=x, y=y, got=got)
    assert ulps.ulp_errors(got, x.astype(float) ** y).max() <= 1
    assert np.array_equal(got[-bases.size :], (bases**powers).ravel())


def test_the_measure_sees_faults():
    exact = np.array([1.0, 0.0, np.nan, 1e39, 1.0, 2.0**-149])
    got = np.array([1 + 5 * 2**-23, -0.0, 1, np.inf, np.nan, 0], np.float32)
    assert ulps.ulp_errors(got, exact).tolist() == [5, np.inf, np.inf, 0, np.inf, 1]
