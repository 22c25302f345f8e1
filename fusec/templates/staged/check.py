"""The launch that checks what skipping tiles assumes of the operands: a flag for each part of each
batch says that all are finite, and small enough."""

from xdsl.ir import SSAValue

from fusec.analysis.expr import ZERO, Expr
from fusec.dtypes import I1, I32
from fusec.templates.access import dividing, fitting, widest_access
from fusec.templates.code import vector
from fusec.templates.cost import Estimator, typical
from fusec.templates.formula import Node
from fusec.templates.lanes import lane
from fusec.templates.nest import Launch
from fusec.templates.point import Frame, Point
from fusec.templates.reduction.accumulate import across_lanes
from fusec.templates.staged.skipping import Band
from fusec.templates.template import Prelude
from fusec.templates.threads import Threads

_PARTS = 16
"""Their flags are read as one vector."""
_BLOCK = 512


class Check:
    def __init__(self, estimator: Estimator, band: Band) -> None:
        self.estimator, self.band, self.group = estimator, band, estimator.group
        self.threads = _BLOCK if estimator.device.is_gpu else 1
        self.operands: list[tuple[Node, float, str, str]] = []
        """Each with its bound, the axis of its lines, and the axis that its vectors lie along."""
        for (stage, side), bound in band.assumed.items():
            node, a, b = stage.operands[side], stage.walks, stage.columns if side else "m"
            lines, along = (b, a) if estimator.runs_along(node, a, b) else (a, b)
            self.operands.append((node, bound, lines, along))
        flags = self.group.extents["b"] * _PARTS
        launch = Launch(flags, _BLOCK if estimator.device.is_gpu else 0)
        self.prelude = Prelude("check", launch, {"is_safe": (I1, flags)}, self._emit)
        moved = work = 0
        for node, _, lines, along in self.operands:
            count = estimator.extents["b"] * estimator.extents[lines] * estimator.extents[along]
            moved += count * node.dtype.size
            work += count * estimator.staging_work(node, along)
        self.cost = estimator.time(moved, work, typical(flags) * self.threads * 4)

    def failed(self, outer: Point) -> Expr:
        """1 if the check has failed for the point's batch, and else 0."""
        if not self.operands:
            return ZERO
        code, first = outer.code, outer.index(self.group.at("b")) * _PARTS
        flags = code.read("load", vector(I1, _PARTS), outer.frame.scratch["is_safe"], first)
        failed = code.cast(code.apply("not", across_lanes(code, "and", flags)), I32)
        return code.bind("unsafe", 2, code.pure("index", code.index_type, failed))

    def _emit(self, frame: Frame) -> None:
        code, outer = frame.code, Point(frame, {"b": frame.block // _PARTS})
        safe = code.constant(True, I1)
        for operand in self.operands:
            safe = code.apply("and", safe, self._is_within(outer, *operand))
        if frame.device.is_gpu:
            safe = Threads(frame, self.threads).combine("and", safe)
        outer.write(frame.scratch["is_safe"], frame.block, safe, [-frame.thread])

    def _is_within(
        self, outer: Point, node: Node, bound: float, lines: str, along: str
    ) -> SSAValue:
        frame, code, extents = outer.frame, outer.code, self.group.extents
        width = fitting(frame.device.vector_bytes // 4, extents[along])
        if frame.device.is_gpu:
            widest = frame.device.vector_bytes // max(widest_access(self.group, along), 2)
            width = dividing(widest, self.estimator.run(along))
        each = extents[along].ceildiv(width)
        steps = (extents[lines] * each).ceildiv(_PARTS * self.threads)
        with code.loop("j", steps, [code.constant(True, I1, width)]) as loop:
            number = (frame.block % _PARTS * steps + loop.index) * self.threads + frame.thread
            at = {lines: number // each, along: number % each * width + lane(width)}
            point = outer.moved(at, width, {name: (extents[name] - 1 - at[name],) for name in at})
            size = code.apply("abs", code.cast(point.value(node), node.dtype.arithmetic))
            fits = code.apply("le", size, code.constant(bound, node.dtype.arithmetic))
            if (valid := point.valid(*at)) is not None:
                fits = code.apply("or", fits, code.apply("not", valid))
            loop.carried = (code.apply("and", loop.carried[0], fits),)
        return across_lanes(code, "and", loop.carried[0])
