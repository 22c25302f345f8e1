"""On a GPU a team of threads merge-sorts a part: in shared memory, if its size is static."""

from collections.abc import Iterator
from functools import partial

from xdsl.ir import Operation

from fusec.analysis.expr import ZERO, Expr, product
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.tile import Candidate
from fusec.integers import ceildiv
from fusec.templates.access import power_of_two_above, power_of_two_below
from fusec.templates.cost import typical
from fusec.templates.devices import STATIC_SHARED_BYTES, DeviceSpec
from fusec.templates.lanes import lane
from fusec.templates.layouts.rows import split_axes
from fusec.templates.nest import Launch
from fusec.templates.point import Frame, Point
from fusec.templates.sorting.base import Round, Sort, Visit
from fusec.templates.sorting.items import Area, Halves, Items, items_of
from fusec.templates.sorting.merge import Level, SortTeam, merge_sort
from fusec.templates.sorting.words import Word

_BLOCK = 256
_ITEMS_EACH = 8
_LOCAL_CHUNK = 9
"""Odd, so that neighbouring threads write to different banks."""
_LEAST_PART, _MOST_PARTS = 256, 256


def _capacity(items: Items) -> int:
    """The items that a block sorts in shared memory."""
    return min(power_of_two_below(STATIC_SHARED_BYTES // 2 // items.size), _BLOCK * _ITEMS_EACH)


class GpuSort(Sort):
    device_kinds = ("cuda",)
    chunk = 16

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        assert isinstance(op, tile.ArgsortOp)
        length = product(split_axes(op, sizes)[1])
        is_short = (_capacity(items_of(op, length)) - length).is_nonnegative
        if is_short or sizes.count(op.result) == 0:
            yield Candidate(0, "sort", 2, tail=True)
        else:
            yield Candidate(0, "sort_split", 3, tail=True)

    def can_finish(self, size: Expr) -> bool:
        is_empty = 0 in self.group.extents.values()
        return is_empty or (size.value is not None and size.value <= _capacity(self.items))

    def can_narrow(self, keep: int) -> bool:
        return 4 * keep <= _capacity(self.items)

    def cut(self, length: Expr, narrows: bool) -> tuple[Expr, int]:
        capacity = _capacity(self.items)
        least = max(capacity, _LEAST_PART)
        if length.value is not None:
            return ZERO + least, ceildiv(length.value, least)
        # The launches cannot depend on the length, so the parts grow with it.
        most = min(
            max(power_of_two_above(2 * _MOST_PARTS // (self.rows.value or 32)), 1), _MOST_PARTS
        )
        most = min(most, capacity // (self.keep or 1)) if narrows else most
        return (length // (least * most) + 1) * least, most

    def _team(self, round_: Round) -> tuple[int, int]:
        """The threads for each part, and the parts in a block."""
        size = power_of_two_above(round_.size.value or _BLOCK * _ITEMS_EACH)
        threads = min(max(size // _ITEMS_EACH, min(size, 8)), _BLOCK)
        if round_.target is not None:
            return threads, 1
        return threads, max(min(_BLOCK // 2 // threads, _capacity(self.items) // max(size, 4)), 1)

    def round_launch(self, round_: Round) -> tuple[Launch, float]:
        threads, teams = self._team(round_)
        launch = Launch((self.rows * round_.parts).ceildiv(teams), threads * teams)
        return launch, self.merging * self.levels(round_.size)

    def emit_round(self, round_: Round, frame: Frame) -> None:
        if 0 in self.group.extents.values():
            return
        code, (threads, teams) = frame.code, self._team(round_)
        team, member = frame.thread // threads, frame.thread % threads
        job = frame.block * teams + team
        r, part = job // round_.parts, job % round_.parts
        row = Point(frame, {"r": r}, 1, {"r": (self.rows - 1 - r,)} if teams > 1 else {})
        start, length = self.stretch(round_, part, frame)
        if self.can_finish(size := round_.size):
            # Both halves stay aligned for 128-bit accesses.
            pitch = size.ceildiv(4) * 4
            shared = [code.shared(2 * teams * typical(pitch), t) for t in self.items.dtypes]
            work = Halves(Area(shared, 2 * team * pitch), pitch)
        else:
            first = self.area(frame, self.work_name(round_)) + 2 * r * round_.length + start
            work = Halves(first, round_.length)

        def sweep(name: str, start: Expr, count: Expr, whole: Expr, visit: Visit) -> None:
            is_aligned = whole.is_multiple_of(4) and start.is_multiple_of(4)
            width = 4 if is_aligned and typical(size) >= 4 * threads else 1
            with code.loop("j", count.ceildiv(width * threads)) as loop:
                first = (loop.index * threads + member) * width
                place = first + lane(width)
                visit(row.moved({name: start + place}, width, {name: (count - 1 - first,)}), place)

        aligned = round_.length if not round_.narrows else ZERO + 1
        sweep("c", start, length, aligned, partial(self.fill, round_, work.first))
        code.do("barrier")
        workers = SortTeam(1, threads, member, _LOCAL_CHUNK)
        result = merge_sort(self.items, work, Word.of(code, length), size, self.keep, workers)
        kept = self.kept(length, round_, frame)
        whole = aligned if self.keep is None else ZERO + 1 if round_.target else kept
        sweep("k", ZERO, kept, whole, partial(self.drain, round_, part, result))

    def flat_launch(self, count: Expr, weight: int) -> Launch:
        return Launch((self.rows * count).ceildiv(_BLOCK), _BLOCK)

    def emit_merge(self, level: Level, source: Area, target: Area, frame: Frame) -> None:
        code, count = frame.code, self.length.ceildiv(self.chunk)
        number = frame.block * _BLOCK + frame.thread
        row, job = number // count, number % count
        with code.when([self.rows - 1 - row, level.jobs.index("jobs", count + 1) - 1 - job]):
            level.emit(Word.of(code, job), source + row * self.length, target + row * self.length)

    def emit_flat(self, frame: Frame, visit: Visit) -> None:
        number, count = frame.block * _BLOCK + frame.thread, self.group.extents["k"]
        row, place = number // count, number % count
        visit(Point(frame, {"r": row, "k": place}, 1, {"r": (self.rows - 1 - row,)}), place)
