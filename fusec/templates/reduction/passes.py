"""The passes over a row: one for each level of dependent reductions, and one for the results.

A softmax takes three: the maximum, the sum, the quotient.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from xdsl.ir import Operation, SSAValue

from fusec.analysis.expr import Expr
from fusec.dtypes import F32
from fusec.templates.code import Values
from fusec.templates.cost import instructions
from fusec.templates.formula import Choose, Node, reachable
from fusec.templates.group import Group, Store
from fusec.templates.indices import named
from fusec.templates.point import Point
from fusec.templates.reduction.accumulate import Accumulator, Across, accumulator, wider_sums
from fusec.templates.strands import Strand
from fusec.templates.sweep import Sweep

_WORTH_KEEPING = 6
"""Instructions. What takes fewer is quicker to compute again than to store and load."""

Hook = Callable[["Passes", Point, int], None]
"""Extra work at each vector of each numbered pass, before that writes to the stash."""


@dataclass(frozen=True)
class Stash:
    """Where a CPU task keeps a row of a value between passes."""

    buffers: dict[Node, SSAValue]
    offset: Callable[[Point], Expr]


class Passes:
    def __init__(self, group: Group, strand: Strand) -> None:
        self.group = group
        level: dict[Operation, int] = {}

        def ready(node: Node) -> int:
            return 1 + max((level[op] for op in node.anchors), default=-1)

        for op in strand.anchors:
            if op not in group.across:
                level[op] = ready(group.operands[op][0])
        early = [store for store in strand.stores if store.node.anchors.isdisjoint(group.across)]
        self.row_stores = [store for store in early if store.per_row]
        self.stores = [store for store in early if not store.per_row]
        last = [store.node for store in self.stores] + [
            group.operands[op][0] for op in group.across
        ]
        self.depth = 1 + max(level.values(), default=-1)
        """The levels of reductions."""
        count = max([self.depth, 1, *(ready(node) + 1 for node in last)])
        self.reductions = [[op for op in level if level[op] == n] for n in range(count)]
        self.roots = [[group.operands[op][0] for op in ops] for ops in self.reductions]
        self.roots[-1] += last

    def __len__(self) -> int:
        return len(self.roots)

    @cached_property
    def handed_on(self) -> dict[Node, int]:
        """Values along the row that a later pass needs again, with the pass that has them first."""
        c = self.group.variable("c")
        born: dict[Node, int] = {}
        again: dict[Node, int] = {}
        for number, roots in enumerate(self.roots):
            pending = list(roots)
            while pending:
                node = pending.pop()
                if c in node.variables and node not in born:
                    born[node] = number
                    # What lies under a condition may not have been computed.
                    pending += () if isinstance(node, Choose) else node.operands
                elif born.get(node, number) < number:
                    again[node] = born[node]
        return again

    @cached_property
    def costly(self) -> list[Node]:
        """Those of `handed_on` that are worth keeping in memory."""
        c, kept = self.group.variable("c"), list[Node]()
        redone: dict[Node, set[Node]] = {}
        for node in reachable(self.handed_on):
            redone[node] = {node}.union(*(redone[x] for x in node.operands if c in x.variables))
            if node in self.handed_on and sum(map(instructions, redone[node])) >= _WORTH_KEEPING:
                kept.append(node)
                redone[node] = set()
        return kept

    @cached_property
    def overlapped(self) -> int | None:
        """The pass of the next row that can take in a last pass which only stores.

        That is the first to compute something costly, and so to overwrite the stash.
        """
        if self.reductions[-1] or self.group.across:
            return None
        return min(map(self.handed_on.__getitem__, self.costly), default=None)

    @cached_property
    def row_values(self) -> list[Node]:
        """What the last pass needs of its row that is the same all along it."""
        c, roots = self.group.variable("c"), self.roots[-1]
        used = [x for node in reachable(roots) if c in node.variables for x in node.operands]
        fixed = (x for x in (*roots, *used) if c not in x.variables and (x.variables or x.anchors))
        return list(dict.fromkeys(fixed))

    def fetch(self, point: Point, number: int, stash: Stash) -> None:
        """Gives a point of a pass what earlier passes kept."""
        for node in self.costly:
            if self.handed_on[node] < number:
                place = stash.buffers[node], stash.offset(point)
                point.known[node] = point.read(*place, point.bounds("c"))

    def _keep(self, point: Point, number: int, stash: Stash) -> None:
        for node in self.costly:
            if self.handed_on[node] == number:
                place = stash.buffers[node], stash.offset(point)
                point.write(*place, point.value(node), point.bounds("c"))

    def emit(
        self,
        row: Point,
        sweep: Sweep,
        across: Across,
        *,
        lanes: int,
        terms: Expr,
        leader: Sequence[Expr] = (),
        stash: Stash | None = None,
        streaming: Expr | None = None,
        hook: Hook | None = None,
        store_row: Callable[[Point, Sequence[Store]], None] | None = None,
        stop: int | None = None,
    ) -> None:
        """Runs one row, or one vector of rows, through the passes up to `stop`.

        An accumulator has `lanes` lanes and takes `terms` steps. Threads that meet `leader` store
        what the row has one of.
        """

        def body(
            number: int, sums: list[tuple[Accumulator, int]], point: Point, state: Values
        ) -> Values:
            if stash is not None:
                self.fetch(point, number, stash)
            new: Values = ()
            for total, size in sums:
                new += total.step(state[len(new) : len(new) + size], point)
            if hook is not None:
                hook(self, point, number)
            if stash is not None:
                self._keep(point, number, stash)
            if number == len(self) - 1:
                point.store_all(self.stores, streaming=streaming)
            return new

        for number, ops in enumerate(self.reductions[:stop]):
            wider, results = wider_sums(ops, self.group), row.frame.results
            own = (op for op in ops if op not in wider)
            totals = [accumulator(op, row.frame, terms, one_row=row.lanes == 1) for op in own]
            starts = [total.start(lanes) for total in totals]
            sums = list(zip(totals, map(len, starts), strict=True))
            state = (
                sweep(row, partial(body, number, sums), sum(starts, ()))
                if self.roots[number]
                else ()
            )
            for total, size in sums:
                result = total.finish(state[:size], across)
                results[total.op] = named(result, total.op.results[0].name_hint or total.combiner)
                state = state[size:]
            results.update({op: row.code.cast(results[wide], F32) for op, wide in wider.items()})
            if number == max(self.depth - 1, 0) and self.row_stores:
                with row.code.when(leader):
                    (store_row or Point.store_all)(row.moved({}, row.lanes), self.row_stores)
