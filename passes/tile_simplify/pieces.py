"""Concats of pieces of a tensor, which is how exporters write a roll.

A load looks through every piece, so each roll in a row would double it. They join instead.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xdsl.ir import SSAValue

from fusec.dialects import tile
from fusec.dialects.types import shape_of
from fusec.passes.tile_simplify.folder import Folder

_MOST_SOURCES = 4
"""Of a concat that a slice is followed into. Each slice of a long one would list all of it."""


class _Piece(NamedTuple):
    """A range along the concat's axis, with all of the other axes."""

    source: SSAValue
    start: int
    end: int


def join_pieces(op: tile.ConcatOp, folder: Folder) -> SSAValue | None:
    """Makes one slice of pieces that are neighbours in their source, if no more are left."""
    if not _static_concat(op.result, len(op.sources)):
        return None
    axis, pieces, joined = op.axis.value.data, list[_Piece](), list[_Piece]()
    for source in op.sources:
        pieces += _followed(_piece_of(source, axis), axis)
    for piece in pieces:
        if joined and (joined[-1].source, joined[-1].end) == (piece.source, piece.start):
            piece = piece._replace(start=joined.pop().start)
        joined.append(piece)
    if len(joined) == len(pieces) or len(joined) > len(op.sources):
        return None
    return _concat(joined, axis, folder)


def join_rolls(op: tile.ConcatOp, folder: Folder) -> SSAValue | None:
    """Rolls along different axes commute, so a run of them needs only one for each axis."""
    starts: dict[int, int] = {}
    value: SSAValue = op.result
    repeats_an_axis = False
    while not repeats_an_axis and (roll := _as_roll(value)):
        axis, (value, start, _) = roll
        repeats_an_axis = axis in starts
        starts[axis] = starts.get(axis, 0) + start
    if not repeats_an_axis:
        return None
    for axis, start in reversed(starts.items()):
        extent = _extent(value, axis)
        if start := start % extent:
            value = _concat([_Piece(value, start, extent), _Piece(value, 0, start)], axis, folder)
    return value


def _as_roll(value: SSAValue) -> tuple[int, _Piece] | None:
    """The axis of a roll, and the piece that it moves to the front."""
    if not (concat := _static_concat(value, 2)) or len(concat.sources) < 2:
        return None
    axis = concat.axis.value.data
    front, back = (_piece_of(source, axis) for source in concat.sources)
    is_whole = back == (front.source, 0, front.start) and front.end == _extent(front.source, axis)
    return (axis, front) if is_whole else None


def _static_concat(value: SSAValue, most_sources: int) -> tile.ConcatOp | None:
    """The concat that makes the value, unless it is too long or has a size that is dynamic or 0."""
    op = value.owner
    if not isinstance(op, tile.ConcatOp) or len(op.sources) > most_sources:
        return None
    return op if all(all(shape_of(x)) for x in (value, *op.sources)) else None


def _extent(value: SSAValue, axis: int) -> int:
    return shape_of(value)[axis] or 0


def _piece_of(value: SSAValue, axis: int) -> _Piece:
    whole, cut = _Piece(value, 0, _extent(value, axis)), value.owner
    if not isinstance(cut, tile.SliceOp) or cut.offsets or set(cut.get_strides()) != {1}:
        return whole
    before, after = shape_of(cut.source), shape_of(value)
    if None in before or any(before[n] != size for n, size in enumerate(after) if n != axis):
        return whole
    start = cut.static_offsets.get_values()[axis]
    return _Piece(cut.source, start, start + whole.end)


def _followed(piece: _Piece, axis: int) -> Iterator[_Piece]:
    """The same range, in terms of the sources of the concat that it is cut from, if any."""
    concat = _static_concat(piece.source, _MOST_SOURCES)
    if not concat or concat.axis.value.data != axis:
        yield piece
        return
    first, last = piece.start, piece.end
    for source, start, end in (_piece_of(each, axis) for each in concat.sources):
        if (low := start + max(first, 0)) < (high := min(start + last, end)):
            yield _Piece(source, low, high)
        first, last = first - (end - start), last - (end - start)


def _concat(pieces: Sequence[_Piece], axis: int, folder: Folder) -> SSAValue:
    parts = []
    for source, start, end in pieces:
        offsets, sizes = [0] * len(shape_of(source)), folder.sizes(source)
        offsets[axis], sizes[axis] = start, end - start
        parts.append(folder.emit(tile.SliceOp(source, offsets, sizes)))
    return folder.emit(tile.ConcatOp(parts, axis)) if len(parts) > 1 else parts[0]
