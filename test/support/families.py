"""The kinds of generated program, their shares of the seeds, and the templates that they reach."""

from contextlib import contextmanager
from unittest import mock

from support import networks, staged

from fusec.dialects import tile
from fusec.passes.convert_tile_to_device import ConvertTileToDevice
from fusec.templates.catalogue import TEMPLATES

EXACT = {
    "plain": {},
    "writing": {"writing": 0.6},
    "looping": {"looping": True},
    "combining": {"combining": True},
    "calling": {"calling": True},
}
"""The settings of `differential.generate`."""
OTHERS = {"staged": staged.mismatch, "networks": networks.mismatch}
"""Each has a generator and a judge of its own."""
_TURNS = [
    *["plain"] * 9,
    *["combining"] * 3,
    *["writing", "calling", "staged"] * 2,
    "looping",
    "networks",
]


def family_of(seed):
    return _TURNS[seed % len(_TURNS)]


@contextmanager
def watching_plans(watch):
    """Calls `watch` on each module that is about to be converted to `device`."""
    convert = ConvertTileToDevice.apply

    def apply(self, context, module):
        watch(module)
        convert(self, context, module)

    with mock.patch.object(ConvertTileToDevice, "apply", apply):
        yield


def templates_in(module):
    segments = [op for op in module.walk() if isinstance(op, tile.SegmentOp)]
    members = [op for segment in segments for op in segment.body.ops if tile.is_compute(op)]
    return {version.name for op in members for version in tile.read_candidates(op)}


def templates_of(device):
    kind = device.removesuffix("-sim")
    return {
        name for template in TEMPLATES if kind in template.device_kinds for name in template.names
    }
