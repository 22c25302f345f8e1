"""On a CPU a task sorts a part in its workspace: by radix if it has keys, and else by merges.

If only a few items are wanted, it keeps the best so far, and passes over each vector in which
nothing beats the worst of those.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from xdsl.ir import Operation, SSAValue

from fusec.analysis.expr import ONE, ZERO, Expr, product
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.tile import Candidate
from fusec.dialects.types import buffer_type
from fusec.dtypes import I32, DType
from fusec.templates.access import fitting, power_of_two_below
from fusec.templates.code import Values
from fusec.templates.cost import typical
from fusec.templates.devices import DeviceSpec
from fusec.templates.indices import named
from fusec.templates.lanes import lane
from fusec.templates.layouts.rows import split_axes
from fusec.templates.nest import Launch
from fusec.templates.point import Frame, Point
from fusec.templates.sorting.base import Round, Sort, Visit, position
from fusec.templates.sorting.items import Area, Halves, Packed
from fusec.templates.sorting.keyed import COUNTERS, PADDING, keyed_sort
from fusec.templates.sorting.merge import Level, SortTeam, job_numbers, merge_sort
from fusec.templates.sorting.words import Word
from fusec.templates.sweep import walk

_CHUNK, _LOCAL_CHUNK = 1040, 128
"""Items that a job merges. From memory, its runs are long enough to be prefetched, and the lanes'
addresses are not a power of two apart."""
_GRAIN = 4 * _CHUNK
"""The fewest items that a task sorts."""
_FILTERED_GRAIN = 1 << 16
_FLAT_GRAIN = 32 * _CHUNK
_KEYED_PARTS = 4
"""A level of merges takes over half as long as a whole radix sort, so more parts gain nothing."""
_WIDTH = 8
_MERGE_LANES = 4
"""A merge waits for each load before it knows the next, so several run side by side."""
_FILTER_WIDTH, _STRIP = 32, 4
"""Each lane has a bit of an `i32`. The filter looks at its count after so many vectors."""


class CpuSort(Sort):
    device_kinds = ("cpu",)
    chunk = _CHUNK

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        assert isinstance(op, tile.ArgsortOp)
        rows, length = map(product, split_axes(op, sizes))
        yield Candidate(0, "sort", 2, tail=True)
        is_long = length.value is None or length.value >= 4 * _GRAIN
        if is_long and 0 < typical(rows) < device.parallelism and op.wanted != 0:
            yield Candidate(0, "sort_split", 3, tail=True)

    def can_finish(self, size: Expr) -> bool:
        return True

    def can_narrow(self, keep: int) -> bool:
        return 32 * keep <= (self.length.value or 1 << 20)

    def cut(self, length: Expr, narrows: bool) -> tuple[Expr, int]:
        least = max(_FILTERED_GRAIN, 256 * (self.keep or 0)) if narrows else _GRAIN
        most = power_of_two_below(max(self.device.parallelism // max(typical(self.rows), 1), 2))
        most = min(most, _KEYED_PARTS) if isinstance(self.items, Packed) and not narrows else most
        size = (length // (least * most) + 1) * least
        return size, length.ceildiv(size).value or most

    # A round

    def _limit(self, round_: Round) -> int | None:
        """How many candidates the filter collects before it sorts them, if there is a filter."""
        limit = 3 * (self.keep or 0) + 16
        is_long = round_.size.value is None or round_.size.value >= 4 * (limit + 128)
        return limit if self.keep and is_long and round_.source is None else None

    def _room(self, round_: Round) -> Expr:
        limit = self._limit(round_)
        return round_.size if limit is None else ZERO + limit + _FILTER_WIDTH * _STRIP

    def _arrays(self, round_: Round) -> list[tuple[DType, Expr]]:
        """The workspace: counters, the two halves of the items, and one vector of keys."""
        keys = [node.dtype for node in self.stage.operands[0].operands]
        halves = [(dtype, 2 * (self._room(round_) + PADDING)) for dtype in self.items.dtypes]
        return [(I32, ZERO + COUNTERS), *halves, *((key, ZERO + _FILTER_WIDTH) for key in keys)]

    def _jobs_each(self, round_: Round) -> Expr:
        grain = _GRAIN if self._limit(round_) is None else _FILTERED_GRAIN
        return (ZERO + grain) // (round_.length + 1) + 1 if round_.parts == 1 else ONE

    def round_launch(self, round_: Round) -> tuple[Launch, float]:
        tasks = (self.rows * round_.parts).ceildiv(self._jobs_each(round_))
        launch = Launch(tasks, workspace=_offsets(self._arrays(round_))[-1])
        room, size = typical(self._room(round_)), max(typical(round_.size), 1)
        is_keyed = isinstance(self.items, Packed)
        work = 32 * self.items.size if is_keyed else self.merging * self.levels(ZERO + room)
        if self._limit(round_) is not None:
            # Each sort of the candidates lets the filter go about three times as far.
            work = 2 * self.items.instructions + work * room * (size // room).bit_length() / size
        return launch, work

    def emit_round(self, round_: Round, frame: Frame) -> None:
        code, arrays, words = frame.code, self._arrays(round_), len(self.items.dtypes)
        counters, *buffers = (
            named(code.pure("local", buffer_type(None, dtype), frame.workspace, offset), "items")
            for (dtype, _), offset in zip(arrays, _offsets(arrays), strict=False)
        )
        room, limit = self._room(round_), self._limit(round_)
        work, staged = Halves(Area(buffers[:words]), room + PADDING), Area(buffers[words:])
        order = partial(self._order, work, room, counters)
        jobs, each = self.rows * round_.parts, self._jobs_each(round_)
        first = frame.block * each
        end = first + 1 if each == 1 else code.minimum(first + each, jobs)
        with code.loop("row", end, start=first, extent=jobs) as loop:
            row, part = Point(frame, {"r": loop.index // round_.parts}), loop.index % round_.parts
            start, length = self.stretch(round_, part, frame)
            if limit is None:
                _sweep(row, "c", start, length, partial(self.fill, round_, work.first))
                result = order(Word.of(code, length))
            else:
                _Filter(self, work, staged, limit, order).emit(row, start, length)
                result = work.first
            kept = self.kept(length, round_, frame)
            _sweep(row, "k", ZERO, kept, partial(self.drain, round_, part, result))

    def _order(self, work: Halves, room: Expr, counters: SSAValue, count: Word) -> Area:
        if isinstance(self.items, Packed):
            return keyed_sort(self.items, work, count, room, self.keep, counters)
        chunk = min(max(power_of_two_below(typical(room) // _MERGE_LANES), 2), _LOCAL_CHUNK)
        workers = SortTeam(_MERGE_LANES, 1, ZERO, chunk)
        return merge_sort(self.items, work, count, room, self.keep, workers)

    # The launches after it

    def flat_launch(self, count: Expr, weight: int) -> Launch:
        return Launch(self.rows * count.ceildiv(_FLAT_GRAIN // weight))

    def emit_merge(self, level: Level, source: Area, target: Area, frame: Frame) -> None:
        code, count, each = frame.code, self.length.ceildiv(self.chunk), _FLAT_GRAIN // self.chunk
        row, strip = frame.block // count.ceildiv(each), frame.block % count.ceildiv(each)
        vectors = level.jobs.index("jobs", count + 1).ceildiv(_MERGE_LANES)
        first = strip * (each // _MERGE_LANES)
        end = code.minimum(first + each // _MERGE_LANES, vectors)
        with code.loop("turn", end, start=first) as loop:
            jobs = job_numbers(code, loop.index * _MERGE_LANES, _MERGE_LANES)
            level.emit(jobs, source + row * self.length, target + row * self.length)

    def emit_flat(self, frame: Frame, visit: Visit) -> None:
        count = self.group.extents["k"]
        strips = count.ceildiv(_FLAT_GRAIN)
        row, window = Point(frame, {"r": frame.block // strips}), frame.block % strips
        _sweep(row, "k", ZERO, count, visit, window)


def _offsets(arrays: Sequence[tuple[DType, Expr]]) -> list[Expr]:
    offsets = [ZERO]
    for dtype, count in arrays:
        offsets.append(offsets[-1] + (count * dtype.size).ceildiv(64) * 64)
    return offsets


def _sweep(
    row: Point, name: str, start: Expr, count: Expr, visit: Visit, strip: Expr | None = None
) -> None:
    width = fitting(_WIDTH, count)

    def place(step: Expr, masked: bool) -> Point:
        at = step * width + lane(width)
        return row.moved({name: start + at}, width, {name: (count - 1 - at,)} if masked else {})

    def body(point: Point, carried: Values) -> Values:
        visit(point, position(point, name) - start)
        return carried

    steps = count // width, count.ceildiv(width)
    window = None if strip is None else (strip, _FLAT_GRAIN // width)
    walk(place, steps, window, body, (), tail=steps[0] != steps[1])


class _Filter:
    """Leaves the best items of a stretch at the start of the work area, in order.

    Each sort takes at least twice as many new candidates as it keeps, so even keys that get better
    all along the row cost no more than a sort of the row.
    """

    def __init__(
        self, sort: CpuSort, work: Halves, staged: Area, limit: int, order: partial[Area]
    ) -> None:
        self.sort, self.best, self.staged, self.limit = sort, work.first, staged, limit
        self.order, self.keep = order, sort.keep or 0

    def emit(self, row: Point, start: Expr, length: Expr) -> None:
        code, width = row.code, _FILTER_WIDTH
        steps = length // width, length.ceildiv(width)
        strips, zero = length.ceildiv(width * _STRIP), Word.of(code, 0).value

        def place(step: Expr, masked: bool) -> Point:
            at = step * width + lane(width)
            return row.moved({"c": start + at}, width, {"c": (length - 1 - at,)} if masked else {})

        with code.loop("strip", strips, (zero, zero)) as loop:
            count, sorts = (Word(code, value) for value in loop.carried)
            # Until the first sort this is not an item, and everything passes.
            collect = partial(self._collect, self.best.get(Word.of(code, self.keep - 1)), sorts < 1)
            window, tail = (loop.index, _STRIP), steps[0] != steps[1]
            count = Word(code, *walk(place, steps, window, collect, (count.value,), tail=tail))
            is_due = (count >= self.limit) | Word.of(code, strips - 1 - loop.index).equals(0)
            with code.when([is_due.to(I32).index("due", 2) - 1]):
                result = self.order(count)
                with code.loop("j", self.keep) as each:
                    at = Word.of(code, each.index)
                    self.best.put(at, result.get(at))
            count = is_due.choose(count.min(self.keep), count)
            loop.carried = count.value, (sorts | is_due.to(I32)).value

    def _collect(self, worst: Values, is_open: Word, point: Point, carried: Values) -> Values:
        code, items, keys = point.code, self.sort.items, self.sort.keys(point)
        passes = items.may_precede(code, keys, worst) | is_open
        if (valid := point.valid("c")) is not None:
            passes &= Word(code, valid)
        lanes = job_numbers(code, ZERO, point.lanes)
        top = lanes.like(int(I32.lowest))
        hits = passes.choose(lanes.like(1) << (lanes.like(31) - lanes), 0).reduce("or")
        self.staged.write(point, lane(point.lanes), keys)
        first = Word.of(code, position(point, "c") - lane(point.lanes))
        trips = hits.apply("popcnt").index("hits", point.lanes + 1)
        with code.loop("hit", trips, (carried[0], hits.value)) as loop:
            count, left = (Word(code, value) for value in loop.carried)
            number = left.apply("clz")
            self.best.put(count, items.make(self.staged.get(number), first + number))
            loop.carried = (count + 1).value, (left & ~(top >> number)).value
        return loop.carried[:1]
