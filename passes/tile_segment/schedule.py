"""Orders tasks to keep little memory live. It knows nothing of IR.

The best order is NP-hard to find, so three cheap ones compete: the order given, that order with
tasks that free memory pulled forward, and depth first with the hungriest operand first.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heappop, heappush


@dataclass(frozen=True)
class Task:
    after: Sequence[int]
    """The tasks that must run first, each once. They must form no cycle."""
    reads: Sequence[int] = ()
    """Buffers, each once."""
    writes: Sequence[int] = ()
    is_urgent: bool = False
    """Whether it runs as soon as it can."""


def schedule(tasks: Sequence[Task], sizes: Sequence[int]) -> list[int]:
    """An order for the tasks, where buffer `b` takes `sizes[b]` bytes. Ties keep the given one."""
    given = _run(tasks, sizes, range(len(tasks)), eager=False)
    priorities = (given, _depth_first(tasks, sizes, given))
    orders = [given, *(_run(tasks, sizes, priority, eager=True) for priority in priorities)]
    return min(orders, key=lambda order: peak(tasks, sizes, order))


def peak(tasks: Sequence[Task], sizes: Sequence[int], order: Sequence[int]) -> int:
    """The most bytes live at once. A task's inputs and outputs are live together."""
    last = {b: number for number in order for b in (*tasks[number].writes, *tasks[number].reads)}
    live = most = 0
    for number in order:
        task = tasks[number]
        live += sum(sizes[b] for b in task.writes)
        most = max(most, live)
        live -= sum(sizes[b] for b in (*task.writes, *task.reads) if last[b] == number)
    return most


def _run(
    tasks: Sequence[Task], sizes: Sequence[int], priority: Sequence[int], eager: bool
) -> list[int]:
    """Takes ready tasks by `priority`, but if `eager` first those that leave no more live."""
    rank = {number: place for place, number in enumerate(priority)}
    waiting = [len(task.after) for task in tasks]
    followers: list[list[int]] = [[] for _ in tasks]
    readers: list[set[int]] = [set() for _ in sizes]
    for number, task in enumerate(tasks):
        for earlier in task.after:
            followers[earlier].append(number)
        for buffer in task.reads:
            readers[buffer].add(number)
    written = [sum(sizes[b] for b in task.writes) for task in tasks]
    freed = [sum(sizes[b] for b in task.reads if len(readers[b]) == 1) for task in tasks]
    ready: list[tuple[int, int, int]] = []

    def offer(number: int) -> None:
        if not waiting[number]:
            relieves = eager and freed[number] >= max(written[number], 1)
            urgency = 0 if tasks[number].is_urgent else 1 if relieves else 2
            heappush(ready, (urgency, rank[number], number))

    for number in range(len(tasks)):
        offer(number)
    done: dict[int, None] = {}
    while ready:
        if (number := heappop(ready)[2]) in done:
            continue
        done[number] = None
        for buffer in tasks[number].reads:
            readers[buffer].remove(number)
            if len(readers[buffer]) == 1:
                (final,) = readers[buffer]
                freed[final] += sizes[buffer]
                offer(final)
        for follower in followers[number]:
            waiting[follower] -= 1
            offer(follower)
    assert len(done) == len(tasks), "the tasks form a cycle"
    return list(done)


def _depth_first(tasks: Sequence[Task], sizes: Sequence[int], order: Sequence[int]) -> list[int]:
    """Sethi and Ullman's order: first the operand that needs most beyond what it leaves."""
    held = [sum(sizes[b] for b in task.writes) for task in tasks]
    needed, operands = [0] * len(tasks), dict[int, list[int]]()
    for number in order:
        operands[number] = sorted(tasks[number].after, key=lambda n: (held[n] - needed[n], n))
        live = 0
        for operand in operands[number]:
            needed[number] = max(needed[number], live + needed[operand])
            live += held[operand]
        needed[number] = max(needed[number], live + held[number])
    done: dict[int, None] = {}
    stack = [(number, iter(operands[number])) for number in order]
    while stack:
        number, rest = stack[-1]
        if (first := next((n for n in rest if n not in done), None)) is None:
            done[stack.pop()[0]] = None
        else:
            stack.append((first, iter(operands[first])))
    return list(done)
