"""Batch normalisation against NumPy, and its gradient against finite differences."""

import numpy as np
import pytest
from support.stablehlo import run

RNG = np.random.default_rng(0)
X, WEIGHTS = RNG.normal(size=(2, 4, 3, 2))
SCALE, OFFSET = RNG.normal(size=(2, 3))
MEAN, VARIANCE = X.mean((0, 2)), X.var((0, 2))


def batch_norm(kind, shape, *operands):
    types = [f"tensor<{shape if x.ndim > 1 else 3}xf64>" for x in operands]
    results = types[: 1 if kind == "inference" else 3]
    names, listed = [f"%x{i}" for i in range(len(types))], ", ".join(results)
    text = f"""func.func @main({", ".join(map("{}: {}".format, names, types))}) -> ({listed}) {{
      %r:{len(results)} = "stablehlo.batch_norm_{kind}"({", ".join(names)})
        {{epsilon = 0.25 : f32, feature_index = 1 : i64}} : ({", ".join(types)}) -> ({listed})
      return {", ".join(f"%r#{i}" for i in range(len(results)))} : {listed}
    }}"""
    return run(text, *operands)


def forward(x=X, scale=SCALE, offset=OFFSET):
    unit = (x - x.mean((0, 2))[:, None]) / np.sqrt(x.var((0, 2)) + 0.25)[:, None]
    return unit * scale[:, None] + offset[:, None]


@pytest.mark.parametrize("shape", ["4x3x2", "?x3x?"])
def test_forward(shape):
    got = batch_norm("training", shape, X, SCALE, OFFSET)
    got += batch_norm("inference", shape, X, SCALE, OFFSET, MEAN, VARIANCE)
    for result, expected in zip(got, [forward(), MEAN, VARIANCE, forward()], strict=True):
        np.testing.assert_allclose(result, expected)


def test_gradient():
    gradients = batch_norm("grad", "?x3x2", X, SCALE, MEAN, VARIANCE, WEIGHTS)
    points = {"x": X, "scale": SCALE, "offset": OFFSET}
    for gradient, (name, at) in zip(gradients, points.items(), strict=True):
        step = RNG.normal(size=at.shape) * 1e-6
        change = forward(**{name: at + step}) - forward(**{name: at - step})
        assert (gradient * step).sum() == pytest.approx((change * WEIGHTS).sum() / 2, rel=1e-6)
