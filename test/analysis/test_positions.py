"""Symbolic positions against NumPy's."""

import random

import numpy as np
import pytest
from xdsl.ir.affine import AffineMap

from fusec.analysis.expr import Var, as_expr, position
from fusec.analysis.positions import apply_map, delinearize, linearize, reshape

N = Var("n")


def random_shape(rng, factors):
    """The factors, shuffled or not, multiplied in runs."""
    shape = [as_expr(1)]
    for factor in rng.sample(factors, len(factors)) if rng.random() < 0.3 else factors:
        if rng.random() < 0.5:
            shape.append(as_expr(1))
        shape[-1] *= factor
    return tuple(shape)


def positions(shape):
    return tuple(position(f"i{axis}", size) for axis, size in enumerate(shape))


def values(exprs, point):
    return tuple(e.substitute(point).value for e in exprs)


@pytest.mark.parametrize("seed", range(5))
def test_reshapes_follow_row_major_order(seed):
    rng = random.Random(seed)
    for _ in range(40):
        factors = rng.choices([1, 2, 3, 4, N.expr], k=rng.randint(0, 4))
        source, target = random_shape(rng, factors), random_shape(rng, factors)
        at = positions(source)
        offset, moved = linearize(at, source), reshape(at, source, target)
        for n in (1, 2, 5):
            point = {N: as_expr(n)}
            before, after = values(source, point), values(target, point)
            index = [rng.randrange(size) for size in before]
            point |= {e.atom: as_expr(i) for e, i in zip(at, index, strict=True) if e.atom}
            flat = int(np.ravel_multi_index(index, before))
            assert values([offset], point) == (flat,)
            assert values(moved, point) == np.unravel_index(flat, after)
            assert values(delinearize(offset, target), point) == np.unravel_index(flat, after)


def test_a_reshape_there_and_back_is_seen_to_move_nothing():
    shape, merged = (N.expr, as_expr(4), as_expr(6)), (N.expr * 4, as_expr(6))
    at = positions(shape)
    assert reshape(reshape(at, shape, merged), merged, shape) == at


@pytest.mark.parametrize("number", [-7, 0, 5])
def test_affine_maps(number):
    map_ = AffineMap.from_callable(lambda i: (i * 2 + 1, i // 3, i % 3, i.ceil_div(3)))
    assert apply_map(map_, [as_expr(number)]) == map_.eval([number], [])
