"""Cuts a CPU matmul's strips into tasks, so that the threads finish together."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass

from fusec.analysis.expr import Expr, as_expr
from fusec.templates.code import Code, Loop
from fusec.templates.devices import DeviceSpec

_ALTERNATIVES = 4
"""Of so many numbers of tasks in a row, one suits both two threads and four."""


@dataclass(frozen=True)
class Shares:
    """`count` steps in `parts` runs of at most `most`. Those of a static count differ by one."""

    count: Expr
    parts: Expr
    most: int

    @property
    def fewest(self) -> int:
        """Steps in a run, but for the last of a dynamic count."""
        count, parts = self.count.value, self.parts.value
        return count // parts if count and parts else self.most

    def start(self, part: Expr) -> Expr:
        count, parts = self.count.value, self.parts.value
        return part * count // parts if count and parts else part * self.most

    def stop(self, code: Code, part: Expr) -> Expr:
        stop = self.start(part + 1)
        return stop if self.count.value else code.minimum(stop, self.count)

    def loop(self, code: Code, name: str, part: Expr) -> AbstractContextManager[Loop]:
        return code.loop(name, self.stop(code, part), start=self.start(part), extent=self.count)


def ways_to_share(count: Expr, most: int) -> Iterator[Shares]:
    """The fewest runs of at most `most` steps, and a few more."""
    if not count.value:
        yield Shares(count, count.ceildiv(most), most)
        return
    fewest = -(-count.value // most)
    for parts in range(fewest, min(fewest + _ALTERNATIVES, count.value + 1)):
        yield Shares(count, as_expr(parts), -(-count.value // parts))


def busy_threads(tasks: int, device: DeviceSpec) -> float:
    """How many of the device's threads work, as the last round of tasks leaves some idle.

    A plan serves any number of threads, so this is the mean over all, a half and a quarter of them.
    """
    tasks, teams = max(tasks, 1), [max(device.parallelism >> n, 1) for n in range(3)]
    stretch = sum(-(-tasks // team) * team for team in teams) / (len(teams) * tasks)
    return min(tasks, device.parallelism / stretch)
