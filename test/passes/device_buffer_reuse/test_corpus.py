"""The pipeline's arena against its lower bound, on every corpus program."""

from pathlib import Path

import pytest
from xdsl.dialects import func

from fusec.parsing import make_context, parse
from fusec.passes.device_buffer_reuse import DeviceBufferReuse
from fusec.passes.device_buffer_reuse.measure import measure
from fusec.passes.pipeline import FusecPipeline

CORPUS = sorted((Path(__file__).parents[2] / "corpus").glob("*/*.mlir"))
STATIC = [path for path in CORPUS if not path.stem.startswith("dynamic_")]


@pytest.mark.parametrize("path", STATIC, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_scratch_is_within_two_percent_of_the_bound(path):
    context = make_context()
    module = parse(path.read_text(), str(path), context)
    for stage in FusecPipeline().stages(module):
        stage.apply(context, module)
        if isinstance(stage, DeviceBufferReuse):
            break
    [stats] = [measure(op) for op in module.ops if isinstance(op, func.FuncOp)]
    assert stats.peak_live_bytes <= stats.scratch_bytes <= 1.02 * stats.peak_live_bytes
