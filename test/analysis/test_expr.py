"""Symbolic integers against Python's."""

import operator
import random

import pytest

from fusec.analysis.expr import Expected, Var, as_expr, total

N, M, K = Var("n"), Var("m"), Var("k", signed=True)
ROW, COLUMN, LANE = Var("r", M.expr), Var("c", N.expr), Var("l", as_expr(12))


def random_point(rng):
    n, m = rng.randint(1, 9), rng.randint(1, 9)
    positions = {ROW: rng.randrange(m), COLUMN: rng.randrange(n), LANE: rng.randrange(12)}
    return {N: n, M: m, K: rng.randint(-9, 9)} | positions


def random_formula(rng, depth):
    """A function of the variables' values, which may be numbers or expressions."""
    if depth == 0:
        variable, number = rng.choice([N, M, K, ROW, COLUMN, LANE, LANE, None]), rng.randint(-4, 12)
        return lambda at: at[N] * 0 + number if variable is None else at[variable]
    a, b = random_formula(rng, depth - 1), random_formula(rng, rng.randrange(depth))
    k = rng.choice([1, 2, 3, 4, 6, 12])
    positive = rng.choice(
        [lambda at: k] * 3 + [lambda at: at[N], lambda at: at[N] * k, lambda at: at[N] * at[M] + k]
    )
    op, right = rng.choice(
        [
            *[(_sum, b), (_sum, b), (operator.sub, b), (operator.mul, b)],
            *[(op, positive) for op in (operator.mul, operator.floordiv, operator.mod)] * 2,
        ]
    )
    return lambda at: op(a(at), right(at))


def _sum(a, b):
    return a + b if isinstance(a, int) else total([a, b])


def value_at(e, point):
    return e.substitute({variable: as_expr(n) for variable, n in point.items()}).value


@pytest.mark.parametrize("seed", range(10))
def test_simplifying_keeps_the_value_and_bounds_hold(seed):
    rng = random.Random(seed)
    for _ in range(100):
        formula = random_formula(rng, rng.randint(2, 4))
        e = formula({variable: variable.expr for variable in (N, M, K, ROW, COLUMN, LANE)})
        for point in (random_point(rng) for _ in range(5)):
            expected = formula(point)
            assert value_at(e, point) == expected, (e, point)
            assert e.lower is None or value_at(e.lower, point) <= expected, (e, point)
            assert e.upper is None or value_at(e.upper, point) >= expected, (e, point)
            assert expected >= 0 or not e.is_nonnegative, (e, point)


def test_ranges_undo_a_linearization():
    offset = ROW.expr * N.expr + COLUMN.expr
    assert (offset // N.expr, offset % N.expr) == (ROW.expr, COLUMN.expr)
    assert offset.is_within(M.expr * N.expr)
    assert not (offset + 1).is_within(M.expr * N.expr)


def test_digits_recombine():
    x = Var("x").expr
    assert total([x // 12 * 12, x // 4 % 3 * 4, x % 4]) == x


def test_a_signed_parameter_proves_nothing():
    assert not K.expr.is_nonnegative
    assert (K.expr % 4).is_within(4)


@pytest.mark.parametrize(("hint", "quotient"), [(110, 100), (100, 0), (7, 0)])
def test_an_estimate_survives_a_hint_that_makes_a_size_negative(hint, quotient):
    size = Var("n", expected=Expected(hint=hint)).expr - 100
    assert (as_expr(1000) // size + M.expr).estimate(512) == quotient + 512
