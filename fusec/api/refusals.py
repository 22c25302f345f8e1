"""Once one stage has refused a program, finds the ops that the later ones would refuse too."""

from collections.abc import Collection
from contextlib import suppress

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp

from fusec import parsing, registry
from fusec.diagnostics import diagnose, listening
from fusec.errors import Diagnostic, SourceError
from fusec.parsing.parser import UnknownOps
from fusec.passes.common.foreign import foreign_ops
from fusec.passes.common.upstream_first import ADVICE
from fusec.universe import PASSES

IMPORTERS = ("convert-linalg-to-tile", "convert-stablehlo-to-tile")
_PIPELINE, _LAST_TO_REFUSE = "fusec-pipeline", "convert-tile-to-device"


def parse_for(text: str, name: str, context: Context, passes: Collection[str]) -> ModuleOp:
    """Parses a program that `passes` will run on."""
    imports = any(each in passes for each in (*IMPORTERS, _PIPELINE))
    # A plugin's pass may be there to lower the dialect.
    refused = {d: advice for d, advice in ADVICE.items() if not any(d in each for each in passes)}
    try:
        return parsing.parse(text, name, context, refused=refused if imports else {})
    except UnknownOps as error:
        faults: SourceError = error
        with suppress(SourceError):
            parsing.verify(error.module)
            faults = every_refusal(error, context, error.module, passes)
        # A plugin that failed to load may be the one that has them.
        raise SourceError([*faults.diagnostics, *registry.failures()]) from None


def every_refusal(
    error: SourceError, context: Context, module: ModuleOp, passes: Collection[str]
) -> SourceError:
    """`error`, and what `passes` cannot compile, in the file's order. The module is spoilt."""
    later: list[Diagnostic] = []
    for name in IMPORTERS:
        if name in passes or _PIPELINE in passes:
            try:
                with listening(lambda warning: None):
                    PASSES[name]()().apply(context, module)
            except SourceError as refusal:
                later += refusal.diagnostics
    if _PIPELINE in passes or _LAST_TO_REFUSE in passes:
        later += _strangers(module)
    faults = list(error.diagnostics)
    seen = {fault.position for fault in faults}
    for fault in later:
        if fault.position not in seen:
            seen.add(fault.position)
            faults.append(fault)
    return SourceError(sorted(faults, key=_place))


def _strangers(module: ModuleOp) -> list[Diagnostic]:
    from fusec.passes.convert_linalg_to_tile.converter import is_stranger, name_of

    foreign = foreign_ops(module)
    ops = [op for top in module.ops if top not in foreign for op in top.walk() if is_stranger(op)]
    return [diagnose("error", op, f"cannot compile '{name_of(op)}'") for op in ops]


def _place(fault: Diagnostic) -> tuple[int, int]:
    return (fault.position.line, fault.position.column) if fault.position else (0, 0)
