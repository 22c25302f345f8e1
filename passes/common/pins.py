"""Pins: the ops of one `tile.fusion.pin` name in a block are exactly one group."""

from xdsl.ir import Block, Operation

from fusec.analysis.dependences import Dependences
from fusec.costs.pricing import Pricer
from fusec.diagnostics import diagnose, error_at
from fusec.dialects import tile
from fusec.errors import SourceError
from fusec.templates.nest import Refusal

Members = tuple[Operation, ...]


def pinned_groups(block: Block) -> list[Members]:
    """A view or a size goes with each op that reads it, so a pin on one adds nothing."""
    groups: dict[str | None, list[Operation]] = {}
    for op in block.ops:
        if tile.PIN in op.attributes and not isinstance(op, (tile.ViewOp, tile.DimOp)):
            if not tile.is_compute(op):
                raise error_at(op, f"{op.name} cannot be pinned: it does not run in a kernel")
            groups.setdefault(tile.pin_of(op), []).append(op)
    return [tuple(members) for members in groups.values()]


def cannot_run(members: Members, reason: str, culprit: Operation | None = None) -> SourceError:
    message = f"the pin '{tile.pin_of(members[0])}' cannot run as one kernel: {reason}"
    notes = [diagnose("note", culprit, f"the {culprit.name}")] if culprit else []
    return error_at(members[0], message, *notes)


def check_pin(members: Members, dependences: Dependences, pricer: Pricer) -> None:
    """Raises an error that says why the ops cannot be one kernel, if they cannot."""
    if len(members) > 1:
        if alone := next((op for op in members if not tile.is_fusible(op)), None):
            raise cannot_run(members, "an op is marked fusible = false", alone)
        if fence := dependences.fence_among(members):
            raise cannot_run(members, f"no kernel can span the {fence.name} between them", fence)
        if detour := dependences.detour(members):
            reason = f"a path through {detour.name} leaves the group and comes back"
            raise cannot_run(members, reason, detour)
    try:
        pricer.best(members)
    except Refusal as refusal:
        raise cannot_run(members, str(refusal)) from None
