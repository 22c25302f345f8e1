"""The passes over a row: one for each level of dependent reductions, and one for the results.

A softmax takes three: the maximum, the sum, the quotient.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial

from fusec.analysis.expr import Expr
from fusec.templates.code import Values
from fusec.templates.cost import instructions
from fusec.templates.formula import Choose, Node, Stage, reachable
from fusec.templates.group import Group
from fusec.templates.indices import named
from fusec.templates.layouts.base import Store
from fusec.templates.point import Point, Tile
from fusec.templates.reduction.accumulate import Accumulator, Across, accumulator, wider_sums
from fusec.templates.reduction.ordered import Join, apart
from fusec.templates.reduction.rules import rule_of, sharing
from fusec.templates.sweep import Sweep

_WORTH_KEEPING = 6
"""Instructions. What takes fewer is quicker to compute again than to store and load."""

Hook = Callable[["Passes", Point, int], None]
"""Extra work at each vector of each numbered pass, before that writes to a kept tile."""
Kept = Mapping[Node, Tile]
"""Where a row of each costly value lies between passes."""


class Passes:
    """Runs the reductions that walk `axis`. The other `stages` take their terms in the last pass.

    Those are sums across the rows, and matmuls. It is for the template's hook to feed them.
    """

    def __init__(
        self, group: Group, axis: str, stages: Sequence[Stage], stores: Sequence[Store]
    ) -> None:
        self.group, self.axis = group, axis
        self.fed = [stage for stage in stages if stage.is_matmul or stage.walks != axis]
        level: dict[Stage, int] = {}

        def ready(node: Node) -> int:
            return 1 + max((level.get(stage, -1) for stage in node.stages), default=-1)

        for stage in stages:
            if stage not in self.fed:
                level[stage] = ready(stage.operands[0])
        early = [store for store in stores if store.node.stages.isdisjoint(self.fed)]
        self.row_stores = [store for store in early if store.per_row]
        self.stores = [store for store in early if not store.per_row]
        last = [store.node for store in self.stores] + [stage.operands[0] for stage in self.fed]
        self.depth = 1 + max(level.values(), default=-1)
        """The levels of reductions."""
        count = max([self.depth, 1, *(ready(node) + 1 for node in last)])
        self.reductions = [[stage for stage in level if level[stage] == n] for n in range(count)]
        self.roots = [[stage.operands[0] for stage in stages] for stages in self.reductions]
        self.roots[-1] += last

    def __len__(self) -> int:
        return len(self.roots)

    @cached_property
    def handed_on(self) -> dict[Node, int]:
        """Values along the row that a later pass needs again, with the pass that has them first."""
        c = self.group.variable(self.axis)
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
        c, kept = self.group.variable(self.axis), list[Node]()
        redone: dict[Node, set[Node]] = {}
        for node in reachable(self.handed_on):
            redone[node] = {node}.union(*(redone[x] for x in node.operands if c in x.variables))
            if node in self.handed_on and sum(map(instructions, redone[node])) >= _WORTH_KEEPING:
                kept.append(node)
                redone[node] = set()
        return kept

    @cached_property
    def row_values(self) -> list[Node]:
        """What the last pass needs of its row that is the same all along it."""
        c, roots = self.group.variable(self.axis), self.roots[-1]
        used = [x for node in reachable(roots) if c in node.variables for x in node.operands]
        fixed = (x for x in (*roots, *used) if c not in x.variables and (x.variables or x.stages))
        return list(dict.fromkeys(fixed))

    def fetch(self, point: Point, number: int, kept: Kept) -> None:
        """Gives a point of a pass what earlier passes kept."""
        for node in self.costly:
            if self.handed_on[node] < number:
                point.known[node] = kept[node].read(point)

    def _keep(self, point: Point, number: int, kept: Kept) -> None:
        for node in self.costly:
            if self.handed_on[node] == number:
                kept[node].write(point, point.value(node))

    def emit(
        self,
        row: Point,
        sweep: Sweep,
        across: Across,
        *,
        lanes: int,
        terms: Expr,
        leader: Sequence[Expr] = (),
        kept: Kept | None = None,
        streaming: Expr | None = None,
        hook: Hook | None = None,
        store_row: Callable[[Point, Sequence[Store]], None] | None = None,
        stop: int | None = None,
        merge: Callable[[Stage, Values], Values] | None = None,
        join: Join = apart,
    ) -> None:
        """Runs one row, or one vector of rows, through the passes up to `stop`.

        An accumulator has `lanes` lanes and takes `terms` steps. Threads that meet `leader` store
        what the row has one of. Where `sweep` takes only a tile of the row, `merge` joins a stage's
        state for that tile with its state so far. `join` is `across` for a rule that keeps order.
        """

        def body(
            number: int, sums: list[tuple[Accumulator, int]], point: Point, state: Values
        ) -> Values:
            if kept is not None:
                self.fetch(point, number, kept)
            new: Values = ()
            for total, size in sums:
                new += total.step(state[len(new) : len(new) + size], point)
            if hook is not None:
                hook(self, point, number)
            if kept is not None:
                self._keep(point, number, kept)
            if number == len(self) - 1:
                point.store_all(self.stores, streaming=streaming)
            return new

        for number, stages in enumerate(self.reductions[:stop]):
            wider, results = {} if merge else wider_sums(stages), row.frame.results
            own, one_row = sharing(stage for stage in stages if stage not in wider), row.lanes == 1
            totals = [accumulator(s, row.frame, terms, one_row=one_row, join=join) for s in own]
            starts = [total.start(lanes) for total in totals]
            sums = list(zip(totals, map(len, starts), strict=True))
            state = (
                sweep(row, partial(body, number, sums), sum(starts, ()))
                if self.roots[number]
                else ()
            )
            for total, size in sums:
                stage, folded, state = total.stage, total.fold(state[:size], across), state[size:]
                folded = merge(stage, folded) if merge else folded
                for each in own[stage]:
                    result = rule_of(each, self.group).result(row.code, folded)
                    results[each] = named(result, each.op.results[0].name_hint or total.combiner)
            for stage, wide in wider.items():
                results[stage] = row.code.cast(row.value(wide.result), stage.dtype)
            if number == max(self.depth - 1, 0) and self.row_stores:
                with row.code.when(leader):
                    (store_row or Point.store_all)(row.moved({}, row.lanes), self.row_stores)
