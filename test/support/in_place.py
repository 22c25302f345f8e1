"""Lowers a program twice, with and without overwriting anything, for `buffer_checker.observe`."""

from itertools import dropwhile, takewhile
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
    for stage in takewhile(_is_planning, stages):
        stage.apply(context, module)
    prove_lowering(module, arguments, **options)


def _is_planning(stage):
    return not isinstance(stage, ConvertTileToDevice)


def prove_lowering(module, arguments, donate=(), **options):
    """The same, for a module whose versions are selected."""
    context, plain = make_context(), module.clone()
    stages = [*dropwhile(_is_planning, FusecPipeline(**options).stages(module))]
    with mock.patch.multiple(_Host, _can_take=lambda *_: False, _write_directly=lambda *_: False):
        stages[0].apply(context, plain)
    for stage in stages[:-1]:
        stage.apply(context, module)
    verify(module)
    wanted, got = (observe(entry_function(m, None), arguments, donate) for m in (plain, module))
    assert got == wanted, "a launch or a result sees other elements than it should"
