"""How a plan is written on ops."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from xdsl.dialects.builtin import ArrayAttr, IntegerAttr, i1, i64
from xdsl.ir import Attribute, Block, Operation

from fusec.diagnostics import error_at
from fusec.dialects import tile


@lru_cache(1024)
def _integer(value: int) -> Attribute:
    return IntegerAttr(value, i64)


def set_group(op: Operation, group_id: int, order: int) -> None:
    op.attributes[tile.GROUP_ID] = _integer(group_id)
    op.attributes[tile.GROUP_ORDER] = _integer(order)


def clear_group(op: Operation) -> None:
    op.attributes.pop(tile.GROUP_ID, None)
    op.attributes.pop(tile.GROUP_ORDER, None)


def narrow(op: Operation, kept: Collection[tile.Candidate]) -> None:
    """Drops the other candidates. Those kept stay as their author wrote them."""
    listed = op.attributes.get(tile.CANDIDATES)
    if isinstance(listed, ArrayAttr) and len(listed) > len(kept):
        entries = zip(listed.data, tile.read_candidates(op), strict=True)
        op.attributes[tile.CANDIDATES] = ArrayAttr(e for e, version in entries if version in kept)


def read_number(op: Operation, name: str) -> int | None:
    """The op's group id or its order, if it has one."""
    match attribute := op.attributes.get(name):
        case None:
            return None
        case IntegerAttr(value=number) if attribute.type != i1 and number.data >= 0:
            return number.data
    raise error_at(op, f"'{name}' must be an integer of at least 0")


def annotated_groups(block: Block) -> list[tuple[Operation, ...]]:
    """The block's compute ops by their pins, or else their group ids, or else alone."""
    groups: dict[str | int | Operation, list[Operation]] = {}
    for op in filter(tile.is_compute, block.ops):
        keys = tile.pin_of(op), read_number(op, tile.GROUP_ID), op
        groups.setdefault(next(key for key in keys if key is not None), []).append(op)
    return [tuple(members) for members in groups.values()]


def segment_groups(block: Block) -> Iterator[tuple[Operation, ...]]:
    """The compute ops of each of the block's segments."""
    for op in block.ops:
        if isinstance(op, tile.SegmentOp) and (
            members := tuple(filter(tile.is_compute, op.body.ops))
        ):
            yield members
