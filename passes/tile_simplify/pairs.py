"""Complex numbers that are unpacked only to be packed again, or the other way round.

`importing/pairs/border.py` says how they are packed. One routine then reads another's result, or
an argument, where it lies.
"""

from xdsl.ir import Operation, SSAValue

from fusec.dialects import tile
from fusec.dialects.types import dtype_of, shape_of
from fusec.dtypes import UI32, UI64, DType
from fusec.passes.tile_simplify.constants import literal, splat_of
from fusec.passes.tile_simplify.folder import Folder, is_pinned


def repack_word(op: tile.ArithmeticOp, folder: Folder) -> SSAValue | None:
    """The word whose halves are joined again."""
    if not (halves := _halves(op.result)):
        return None
    low, high = (_cast_from(half, UI64) for half in halves)
    return low if low and low is _shifted(high, "shr") else None


def unpack_half(op: tile.CastOp, folder: Folder) -> SSAValue | None:
    """The half that was joined into the word."""
    if dtype_of(op.result) is not UI32:
        return None
    if halves := _halves(op.operand):
        return halves[0] if folder.same_shape(*halves) else None
    if halves := _halves(_shifted(op.operand, "shr")):
        return halves[1] if folder.same_shape(*halves) else None
    return None


def _made_by(value: SSAValue | None, name: str) -> Operation | None:
    op = value.owner if value else None
    return op if isinstance(op, Operation) and op.name == name and not is_pinned(op) else None


def _cast_from(value: SSAValue | None, dtype: DType) -> SSAValue | None:
    cast = _made_by(value, "tile.cast")
    return cast.operands[0] if cast and dtype_of(cast.operands[0]) is dtype else None


def _shifted(value: SSAValue | None, name: str) -> SSAValue | None:
    """What was shifted by half a word."""
    shift = _made_by(value, f"tile.{name}")
    return shift.operands[0] if shift and splat_of(shift.operands[1]) == literal(32, UI64) else None


def _halves(value: SSAValue | None) -> tuple[SSAValue, SSAValue] | None:
    if not (joined := _made_by(value, "tile.or")):
        return None
    low = _cast_from(joined.operands[0], UI32)
    high = _cast_from(_shifted(joined.operands[1], "shl"), UI32)
    return (low, high) if low and high else None


def rejoin_slices(op: tile.ConcatOp, folder: Folder) -> SSAValue | None:
    """The tensor whose last axis of two was cut apart."""
    slices = [source.owner for source in op.sources]
    if len(slices) != 2 or shape_of(op.result)[op.axis.value.data :] != (2,):
        return None
    wholes = set()
    for number, cut in enumerate(slices):
        if not isinstance(cut, tile.SliceOp) or set(cut.get_strides()) != {1}:
            return None
        if list(cut.get_offsets()) != [*[0] * op.axis.value.data, number]:
            return None
        wholes.add(cut.source)
    whole = wholes.pop()
    return whole if not wholes and folder.same_shape(whole, op.result) else None
