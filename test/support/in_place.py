"""Lowers a program twice, with and without overwriting anything, for `buffer_checker.observe`."""

from unittest import mock

from support.buffer_checker import observe

from fusec.parsing import make_context, parse, verify
from fusec.passes.common.entry import entry_function
from fusec.passes.convert_tile_to_device import ConvertTileToDevice
from fusec.passes.convert_tile_to_device.host_program import _Host
from fusec.passes.pipeline import FusecPipeline


def prove(text, arguments, device="cpu", **options):
    """Asserts that each launch reads what it would if every tensor had a buffer of its own."""
    verify(module := parse(text, "proven.mlir"))
    context, stages = make_context(), FusecPipeline(device=device, **options).stages(module)
    lowering = next(n for n, stage in enumerate(stages) if isinstance(stage, ConvertTileToDevice))
    for stage in stages[:lowering]:
        stage.apply(context, module)
    plain = module.clone()
    with mock.patch.multiple(_Host, _can_take=lambda *_: False, _write_directly=lambda *_: False):
        stages[lowering].apply(context, plain)
    for stage in stages[lowering:-1]:
        stage.apply(context, module)
    verify(module)
    donated = options.get("donate") or ()
    wanted, got = (observe(entry_function(m, None), arguments, donated) for m in (plain, module))
    assert got == wanted, "a launch or a result sees other elements than it should"
