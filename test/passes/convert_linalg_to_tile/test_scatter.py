"""`tm_tensor.scatter` against loops over its indices."""

import numpy as np
import pytest
from support.linalg import check, convert, function

from fusec.errors import SourceError

BODIES = {
    "%s = arith.addf %old, %new : f32": lambda new, old: old + new,
    "%s = arith.maximumf %new, %old : f32": np.maximum,
    "": lambda new, old: new,
}
SUBTRACT = "%s = arith.subf %old, %new : f32"


def scatter(axes, body, unique="false"):
    return f"""%r = tm_tensor.scatter {{dimension_map = array<i64: {str(axes)[1:-1]}>}}
      unique_indices({unique}) ins(%a, %b : {{A}}, {{B}}) outs(%c : {{C}}) {{
    ^bb0(%new: f32, %old: f32):
      {body}
      tm_tensor.yield {"%s" if body else "%new"} : f32
    }} -> {{C}}"""


def floats(*shape):
    return np.random.default_rng(len(shape)).integers(-9, 9, shape).astype(np.float32)


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize(
    ("axes", "window"), [([0, 1], ()), ([1, 0], ()), ([0], (4,)), ([0], (1, 4))]
)
def test_indices_may_repeat(body, axes, window):
    indices = np.array([[2, 0], [0, 1], [2, 0], [1, 2], [2, 1]])[:, : len(axes)]
    updates, target = floats(5, *window), floats(3, 4)
    expected = target.copy()
    for row, update in zip(indices, updates, strict=True):
        at = tuple(row[np.argsort(axes)])
        expected[at] = BODIES[body](update, expected[at])
    check([updates, indices, target], scatter(axes, body), expected)


def test_any_body_needs_unique_indices():
    arguments = [np.float32([1, 2]), np.int32([[2], [0]]), np.float32([10, 20, 30])]
    types = ["tensor<?xf32>", "tensor<?x1xi32>", "tensor<3xf32>"]
    check(arguments, scatter([0], SUBTRACT, "true"), np.float32([8, 20, 29]), types)
    with pytest.raises(SourceError, match="indices that may repeat need a plain combiner"):
        convert(function(types, scatter([0], SUBTRACT), types[2]))
