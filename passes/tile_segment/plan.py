"""Reads the groups that annotations ask for, and refuses annotations that make no sense."""

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation

from fusec.analysis.dataflow import Dataflow
from fusec.diagnostics import diagnose, error_at, report
from fusec.dialects import tile
from fusec.passes.common.annotations import annotated_groups, read_number
from fusec.passes.common.rewriting import program_blocks

Members = tuple[Operation, ...]
"""Compute ops of one block, in program order."""


def read_plan(module: ModuleOp) -> dict[Block, list[Members]]:
    """The groups of two or more ops in each block, apart from pins."""
    plan: dict[Block, list[Members]] = {}
    homes: dict[tuple[Operation | None, int], Block] = {}
    dataflow = Dataflow()
    for block in program_blocks(module):
        for op in block.ops:
            if (id_ := _check(op)) is not None and homes.setdefault(
                (_function_of(op), id_), block
            ) is not block:
                homes[_function_of(op), id_] = block
                report(diagnose("remark", op, f"group {id_} is split: it enters a region"))
        plan[block] = [
            g for g in annotated_groups(block) if len(g) > 1 and tile.pin_of(g[0]) is None
        ]
        for members in plan[block]:
            _check_order(members, dataflow)
    return plan


def _check(op: Operation) -> int | None:
    """The op's group id."""
    id_, order = read_number(op, tile.GROUP_ID), read_number(op, tile.GROUP_ORDER)
    if id_ is None and order is not None:
        raise error_at(op, f"'{tile.GROUP_ORDER}' needs a '{tile.GROUP_ID}'")
    if id_ is not None and not tile.is_compute(op):
        raise error_at(op, f"{op.name} cannot be in a group: only compute ops can")
    return id_


def _check_order(members: Members, dataflow: Dataflow) -> None:
    orders: dict[object, int] = {}
    holders: dict[int, Operation] = {}
    for op in members:
        if (order := read_number(op, tile.GROUP_ORDER)) is None:
            continue
        if (first := holders.setdefault(order, op)) is not op:
            note = diagnose("note", first, "the first")
            raise error_at(op, f"two ops of a group have '{tile.GROUP_ORDER}' {order}", note)
        if any(orders.get(source.owner, 0) > order for source in dataflow.sources(op)):
            raise error_at(op, f"'{tile.GROUP_ORDER}' puts this op before one that it reads")
        orders[op] = order


def _function_of(op: Operation) -> Operation | None:
    """Group ids start again in each function."""
    parent = op.parent_op()
    while parent is not None and not isinstance(parent, (FuncOp, ModuleOp)):
        parent = parent.parent_op()
    return parent
