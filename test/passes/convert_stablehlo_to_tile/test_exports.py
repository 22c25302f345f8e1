"""Programs that JAX exported, against the outputs that XLA gave.

`tools/export jax` writes both folders. Those in `Inputs` run on the reference alone.
"""

from pathlib import Path

import numpy as np
import pytest
from support.stablehlo import convert
from xdsl.dialects import func

from fusec import reference
from fusec.dialects.stablehlo import OPS
from fusec.dialects.types import dtype_of
from fusec.passes.convert_stablehlo_to_tile import SUPPORTED_OPS

HERE = Path(__file__).parent
FOLDERS = HERE / "Inputs", HERE.parents[1] / "corpus" / "stablehlo"
PROGRAMS = [path for folder in FOLDERS for path in sorted(folder.glob("*.mlir"))]


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_matches_xla(path):
    module, data = convert(path.read_text()), np.load(path.with_suffix(".npz"))
    main = next(op for op in module.ops if isinstance(op, func.FuncOp))
    arguments = [data[f"arg{i}"].astype(dtype_of(x).numpy) for i, x in enumerate(main.args)]
    outputs = reference.evaluate(module, "main", arguments)
    assert len(arguments) + len(outputs) == len(data)
    for i, output in enumerate(outputs):
        expected = data[f"out{i}"]
        assert output.shape == expected.shape
        if expected.dtype.kind == "f":
            # XLA may keep half types in f32 from one op to the next.
            error = 2e-2 if output.itemsize == 2 else 2e-5
            np.testing.assert_allclose(output.astype(float), expected, rtol=error, atol=error)
        else:
            np.testing.assert_array_equal(output, expected, strict=True)
    if path.stem.startswith("dynamic_"):
        assert not any(op.name == "tile.to_scalar" for op in module.walk())


def test_every_supported_op_can_be_read():
    assert {name for names in SUPPORTED_OPS.values() for name in names} <= set(OPS)
