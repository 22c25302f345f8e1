"""Formulas and reductions along the rows of a product that is still in registers.

The threads that share a row must lie in one warp.
"""

from collections.abc import Mapping

from xdsl.ir import SSAValue

from fusec.analysis.expr import Expr
from fusec.templates.block.lanes import TilePoint, by_lane, pick, pick_lanes
from fusec.templates.block.products import Panel, Product
from fusec.templates.block.tiles import Place, shifted
from fusec.templates.code import Code, lanes_of
from fusec.templates.formula import Guards, Node
from fusec.templates.lanes import lane
from fusec.templates.point import Digits, Frame, Point
from fusec.templates.threads import Threads
from fusec.trampoline import Recursive


def rows_of(frame: Frame, product: Product, corner: Place) -> Point:
    """A point with a lane for each of the thread's rows."""
    name, lanes = product.rows.name, product.height
    at = {"b": corner["b"], name: corner[name] + product.row(frame.thread, lane(lanes))}
    return TilePoint(frame, at, lanes)


class PanelPoint(TilePoint):
    """What is the same all along a row is computed once for it, and spread over its lanes."""

    def __init__(self, frame: Frame, product: Product, panel: Panel, corner: Place) -> None:
        super().__init__(frame, shifted(product.place(frame.thread, panel), corner), panel.lanes)
        self.product, self.panel, self.corner = product, panel, corner

    def moved(
        self,
        at: Mapping[str, Expr | Digits],
        lanes: int,
        limits: Mapping[str, Guards] | None = None,
    ) -> Point:
        assert not at and not limits and lanes == self.lanes
        return PanelPoint(self.frame, self.product, self.panel, self.corner)

    def _value(self, node: Node) -> Recursive[SSAValue]:
        name = self.product.columns.name
        moves = self.frame.group.variable(name) in node.variables
        moves |= any(name in stage.keeps for stage in node.stages)
        if node not in self.known and not moves and (node.variables or node.stages):
            value = rows_of(self.frame, self.product, self.corner).value(node)
            self.known[node] = spread(self.code, self.panel, value)
        return super()._value(node)


def spread(code: Code, panel: Panel, by_row: SSAValue) -> SSAValue:
    """From a lane for each row to the lanes of a panel."""
    return pick(code, by_row, panel.row, panel.lanes)


def first_column(code: Code, panel: Panel, value: SSAValue) -> SSAValue:
    """From the lanes of a panel to a lane for each row."""
    return pick_lanes(code, value, _by_columns(panel)[: panel.lanes // panel.width])


def across(frame: Frame, product: Product, combiner: str, value: SSAValue) -> SSAValue:
    """Combines the first panel's lanes, and all threads', along each row. Each lane gets that."""
    code, panel = frame.code, product.panels[0]
    order = _by_columns(panel)
    while len(order) > product.height:
        half = len(order) // 2
        value = code.apply(
            combiner, pick_lanes(code, value, order[:half]), pick_lanes(code, value, order[half:])
        )
        order = list(range(lanes_of(value)))
    return spread(code, panel, Threads(frame, product.grid[1]).combine(combiner, value))


def _by_columns(panel: Panel) -> list[int]:
    """The panel's lanes, one column after another."""
    places = by_lane(panel.column * panel.lanes + panel.row, panel.lanes)
    return sorted(range(panel.lanes), key=places.__getitem__)
