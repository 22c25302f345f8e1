"""`strategy=chain`: the fast baseline, which fuses straight lines and nothing else."""

from collections.abc import Callable

from fusec.passes.tile_plan_fusion.graph import Graph, Group, Prices
from fusec.passes.tile_plan_fusion.grow import longest


def chain(graph: Graph, prices: Prices, can_follow: Callable[[int, int], bool]) -> list[Group]:
    """Extends a chain with the first node that its last member dominates, and that can follow it.

    A node dominates its consumer when it is the consumer's only input. Then nothing else, fusible
    or not, lies on a path between them, and chains cannot make a cycle. Of the prices, only
    legality counts.
    """
    lines: list[list[int]] = []
    ending_in: dict[int, list[int]] = {}
    for node, inputs in enumerate(graph.inputs):
        match inputs:
            case [last] if last in ending_in and graph.fusible[node] and can_follow(last, node):
                line = ending_in.pop(last)
            case _:
                lines.append(line := [])
        line.append(node)
        if graph.fusible[node]:
            ending_in[node] = line
    return sorted(group for line in lines for group in _legal_pieces(tuple(line), prices))


def _legal_pieces(line: Group, prices: Prices) -> list[Group]:
    pieces: list[Group] = []
    start = length = 0

    def extends(_: int, length: int) -> bool:
        return prices.cost(line[start : start + length]) is not None

    while start < len(line):
        length = longest(len(line) - start, extends, last=length)
        pieces.append(line[start : start + length])
        start += length
    return pieces
