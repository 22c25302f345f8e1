"""Finds the kernels that a plan's groups become, to number them as the source does.

Groups are reordered, merged with siblings, split into two launches and shared. So the passes
that do so are run on a copy of the module, in which each op has a location of its own.
"""

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp, NameLoc, StringAttr
from xdsl.ir import Attribute, Operation

from fusec.diagnostics import listening
from fusec.dialects import device, tile
from fusec.errors import SourceError
from fusec.passes.convert_tile_to_device import ConvertTileToDevice
from fusec.passes.tile_plan_fusion.plan import FusionPlan
from fusec.passes.tile_segment import TileSegment
from fusec.passes.tile_select_versions import TileSelectVersions


def number_of(symbol: str) -> str:
    """The `3` of `row_stream_3`. A name that an author chose stands for itself."""
    number = symbol.rpartition("_")[2]
    return number if number.isdecimal() else symbol


def kernel_names(ctx: Context, module: ModuleOp, plan: FusionPlan) -> list[list[str]]:
    """Each annotated group's kernels, or its segment's number if the plan cannot be lowered."""
    copy = module.clone()
    marks: dict[Operation, Attribute] = {}
    for op, twin in zip(module.walk(), copy.walk(), strict=True):
        if plan.group_of(op):
            marks[op] = twin.location = NameLoc(StringAttr(str(len(marks))), op.location)
    launched: dict[Attribute, list[str]] = {}
    with suppress(SourceError), listening(lambda diagnostic: None):
        TileSegment(cost_model=plan.cost_model).apply(ctx, copy)
        members = _mark_segments(copy)
        launched = {op: [str(place)] for place, ops in enumerate(members.values()) for op in ops}
        TileSelectVersions(cost_model=plan.cost_model).apply(ctx, copy)
        ConvertTileToDevice(cost_model=plan.cost_model).apply(ctx, copy)
        launched = _launched(copy, members)
    # An op that is missing was folded into an equal one: a clone of the same op of the input.
    alike = {_origin(op): launched[mark] for op, mark in marks.items() if mark in launched}
    return [
        launched.get(marks[last]) or alike.get(_origin(last), [])
        for last in (group.members[-1] for group in plan.groups)
    ]


def _origin(op: Operation) -> Hashable:
    return op.name, op.location


def _mark_segments(module: ModuleOp) -> dict[Attribute, list[Attribute]]:
    """The locations of each segment's compute ops, by a location that its launches will have."""
    members: dict[Attribute, list[Attribute]] = {}
    for op in module.walk():
        if isinstance(op, tile.SegmentOp) and (inner := list(filter(tile.is_compute, op.body.ops))):
            op.location = NameLoc(StringAttr(f"segment {len(members)}"), op.location)
            members[op.location] = [member.location for member in inner]
    return members


def _launched(
    module: ModuleOp, members: dict[Attribute, list[Attribute]]
) -> dict[Attribute, list[str]]:
    launched = defaultdict[Attribute, list[str]](list)
    for op in module.walk():
        if isinstance(op, device.LaunchOp):
            for location in members.get(op.location, ()):
                launched[location].append(op.kernel.root_reference.data)
    return launched
