"""Merge sort, for any comparator, by any number of lanes and threads.

Each *job* makes a few consecutive items of one merged run. It finds where they start in the two
runs by a binary search along the merge path, and then takes the lesser head that many times. Where
only the first `keep` items are wanted, every run stops there, so the work is n log `keep`.
"""

from dataclasses import dataclass

from fusec.analysis.expr import Expr
from fusec.dtypes import I32
from fusec.templates.code import Code, Values, vector
from fusec.templates.reduction.ordered import choose
from fusec.templates.sorting.items import Area, Halves, Items
from fusec.templates.sorting.words import Word


@dataclass(frozen=True)
class SortTeam:
    """Those who share one sort: `threads` threads, of which this is `member`, of `lanes` lanes."""

    lanes: int
    threads: int
    member: Expr
    chunk: int
    """The items that a job makes."""


class Level:
    """Merges each pair of neighbouring runs among `length` items. Runs start `run` apart."""

    def __init__(self, items: Items, length: Word, run: Word, keep: int | None, chunk: int) -> None:
        self.items, self.length, self.run, self.keep, self.chunk = items, length, run, keep, chunk
        self.code, span = length.code, run + run
        self._jobs_each = self._jobs_for(span)
        self.jobs = length // span * self._jobs_each + self._jobs_for(length % span)

    def _kept(self, count: Word) -> Word:
        return count if self.keep is None else count.min(self.keep)

    def _jobs_for(self, count: Word) -> Word:
        return (self._kept(count) + (self.chunk - 1)) // self.chunk

    def emit(self, job: Word, source: Area, target: Area) -> None:
        """A lane past the last job repeats its reads, and writes nothing. Some lane has a job."""
        code, run = self.code, self.run
        is_real, job = job < self.jobs, job.min(self.jobs - 1)
        pair = job // self._jobs_each
        first, skipped = pair * (run + run), (job - pair * self._jobs_each) * self.chunk
        second, left = first + run, self.length - first
        counts = self._kept(left.min(run)), self._kept((left - run).max(0).min(run))
        taken = self._search(source, first, counts, skipped)
        a_end, b_end = first + counts[0], second + counts[1]
        i, j = first + taken, second + skipped - taken
        room = is_real.choose(self._kept(counts[0] + counts[1]) - skipped, 0)
        heads = source.get(i.min(a_end - 1)) + source.get((j < b_end).choose(j, first))
        steps = (
            self._kept(self.length.min(run + run)).min(self.chunk).index("steps", self.chunk + 1)
        )
        with code.loop("step", steps, (i.value, j.value, *heads)) as loop:
            i, j, step = Word(code, loop.carried[0]), Word(code, loop.carried[1]), loop.index
            a, b = _halve(loop.carried[2:])
            # The first run wins a tie, which is what makes the sort stable.
            takes_b = (j < b_end) & ((i >= a_end) | self.items.precedes(code, b, a))
            done = Word.of(code, step)
            target.put(first + skipped + done, choose(code, takes_b.value, b, a), done < room)
            i, j = i + (~takes_b).to(I32), j + takes_b.to(I32)
            new = source.get(takes_b.choose(j.min(b_end - 1), i.min(a_end - 1)))
            loop.carried = (i.value, j.value, *choose(code, takes_b.value, a + new, new + b))

    def _search(self, source: Area, first: Word, counts: tuple[Word, Word], skipped: Word) -> Word:
        """How many of the first `skipped` items of the merged run come from the first run."""
        code = self.code
        rounds = (self._jobs_each > 1).choose(self._kept(self.run).bit_length(), 0)
        bounds = (skipped - counts[1]).max(0).value, skipped.min(counts[0]).value
        with code.loop("probe", rounds.index("probes", 33), bounds) as loop:
            low, high = (Word(code, value) for value in loop.carried)
            middle, is_open = (low + high) >> 1, low < high
            a = source.get(is_open.choose(first + middle, first))
            b = source.get(is_open.choose(first + self.run + skipped - middle - 1, first))
            is_beyond = is_open & ~self.items.precedes(code, b, a)
            high = (is_open & ~is_beyond).choose(middle, high)
            loop.carried = is_beyond.choose(middle + 1, low).value, high.value
        return Word(code, loop.carried[0])


def _halve(values: Values) -> tuple[Values, Values]:
    return values[: len(values) // 2], values[len(values) // 2 :]


def job_numbers(code: Code, first: Expr, lanes: int) -> Word:
    if lanes == 1:
        return Word.of(code, first)
    return Word(code, code.pure("ramp", vector(I32, lanes), first, 1))


def merge_sort(
    items: Items, work: Halves, length: Word, most: Expr, keep: int | None, workers: SortTeam
) -> Area:
    """Sorts the first half's `length` items, of `most` at most, and says where they end up."""
    code, lanes, threads = length.code, workers.lanes, workers.threads
    levels = (length - 1).max(0).bit_length()
    with code.loop("level", levels.index("levels", 32)) as loop:
        number = Word.of(code, loop.index)
        level = Level(items, length, number.like(1) << number, keep, workers.chunk)
        source, target = work.half(number), work.half(number + 1)
        vectors = (level.jobs + (lanes - 1)) // lanes
        turns = (vectors - Word.of(code, workers.member) + (threads - 1)) // threads
        with code.loop("turn", turns.index("turns", most + 1)) as turn:
            first = (turn.index * threads + workers.member) * lanes
            level.emit(job_numbers(code, first, lanes), source, target)
        if threads > 1:
            code.do("barrier")
    return work.half(levels)
