"""What torch-mlir's idioms become."""

from pathlib import Path

import pytest
from support.linalg import CONTEXT, convert

from fusec.passes.convert_linalg_to_tile import SUPPORTED_OPS

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(
    ("name", "absent"),
    [
        ("softmax", {"tile.argmax", "tile.constant"}),
        ("dynamic_gpt2_block", {"tile.gather", "tile.to_scalar", "tile.pow"}),
        ("dynamic_encoder", {"tile.gather", "tile.to_scalar"}),
        ("pooling_variants", {"scf.for"}),
    ],
)
def test_exports_need_no_slow_ops(name, absent):
    module = convert((ROOT / "test" / "corpus" / "linalg" / f"{name}.mlir").read_text())
    assert absent.isdisjoint(op.name for op in module.walk())


def test_every_supported_op_can_be_parsed():
    assert [name for name in SUPPORTED_OPS if CONTEXT.get_optional_op(name) is None] == []
