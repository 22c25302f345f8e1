"""`window` runs pooling and depthwise convolution on a GPU, with no shared memory.

A thread takes one vector of channels, if those come last, in a few neighbouring windows, which
share the loads of their weights and of the inputs that they have in common. If the channels come
first, neighbouring threads take neighbouring pixels of a row, and each goes down several rows.
"""

from fusec.analysis.expr import Expr, product
from fusec.analysis.positions import delinearize
from fusec.templates.access import aligned_width, dividing, stride
from fusec.templates.cost import instructions, typical
from fusec.templates.formula import Choose, Load, reachable
from fusec.templates.lanes import lane
from fusec.templates.matmul.panels import even_share
from fusec.templates.nest import Launch, Refusal
from fusec.templates.parameters import Parameter
from fusec.templates.point import Digits, Frame, Point
from fusec.templates.reduction.gpu.base import IN_FLIGHT, GpuReduction
from fusec.templates.reduction.windows import Window

WINDOWS = Parameter("windows", "Neighbouring windows that a thread computes together.")

_THREADS = 128
_SUMS = 32
"""The running sums of one thread. With the taps' inputs and weights they fill its registers."""
_MOST_TOGETHER = 8
_UNROLLED = 56
"""The most taps, times lanes, in one trip of the innermost loop."""
_SHARED = 0.5
"""The part of the work on a window's inputs that its neighbours leave to do."""
_LOAD = 4
"""Instructions for one load, with its address and its mask."""


class GpuWindow(Window, GpuReduction):
    parameters = (WINDOWS,)

    def fit(self) -> None:
        self.find_digits()
        group = self.group
        terms = reachable(node for stage in group.stages for node in stage.operands)
        inputs = [n for n in terms if isinstance(n, Load) and group.variable("c") in n.variables]
        largest = max(inputs, key=lambda x: typical(group.sizes.count(x.source)), default=None)
        self.width = 1
        if largest:
            widest = dividing(self.device.vector_bytes // max(largest.dtype.size, 2), self.run)
            self.width = aligned_width(largest.offset, group.variable("r"), widest)
        self.together = self.version.get(WINDOWS.name, self._best_together())
        if self.together > _MOST_TOGETHER:
            raise Refusal(f"a thread computes at most {_MOST_TOGETHER} windows together")
        self.version = self.version.having(windows=self.together)
        counts = range(len(self.taps) + 1)
        self.looped = next(
            n for n in counts if typical(product(self.taps[n:])) * self.width <= _UNROLLED
        )
        self.steps = self.line.ceildiv(self.together)
        self.threads = product(self.outer) * self.steps * (self.run // self.width)
        self.launch = Launch(self.threads.ceildiv(_THREADS), _THREADS)

        share = _SHARED if self.together > 1 else 1
        computed = (n for n in terms if not (isinstance(n, Choose) and n.is_masked_load))
        tap = sum(map(instructions, computed)) + sum(self._work(x.offset) for x in inputs)
        last = reachable(store.node for store in group.stores)
        work = typical(self.columns) * (len(group.stages) + share * tap)
        work += sum(map(instructions, last)) + sum(self._work(s.offset) for s in group.stores)
        moved, _ = self.estimator.along("r", self.run)
        in_flight = IN_FLIGHT if self.looped < len(self.taps) else 1
        busy = typical(self.threads) * self.together * in_flight
        self.cost = self.estimator.time(moved, work * typical(self.rows), busy)

    def _best_together(self) -> int:
        held = _SUMS // (self.width * len(self.group.stages))
        # Where the results are few, more threads are worth more than shared loads.
        spare = 2 * typical(self.rows // self.width) // self.device.parallelism
        return even_share(self.line, max(min(held, spare, _MOST_TOGETHER), 1))

    def _work(self, offset: Expr) -> float:
        """Instructions to load or store one element."""
        step = stride(offset, self.group.variable("r"), self.run)
        return _LOAD / self.width if step in (0, 1) else 2 * _LOAD

    def emit(self, frame: Frame) -> None:
        code, together, vectors = frame.code, self.together, self.run // self.width
        number = frame.block * _THREADS + frame.thread
        with code.when([self.threads - 1 - number]):
            number = code.bind("number", self.threads, code.index(number))
            if self.width > 1 and len(self.taps) > 1 and len(self.outer) > 1:
                # A block takes a strip down the image, whose rows meet in the first-level cache.
                *outer, step, row, vector = delinearize(
                    number, (*self.outer[:-1], self.steps, self.outer[-1], vectors)
                )
                outer.append(row)
            else:
                *outer, step, vector = delinearize(number, (*self.outer, self.steps, vectors))

            def reduce(*neighbours: Expr) -> None:
                extents = (*self.outer, self.line, self.run)
                inner = vector * self.width + lane(self.width)
                places = (Digits((*outer, each, inner), extents) for each in neighbours)
                self.reduce(frame, [Point(frame, {"r": r}, self.width) for r in places])

            whole = self.line // together
            with code.when([whole - 1 - step]):
                reduce(*(step * together + i for i in range(together)))
            if whole != self.steps:
                with (
                    code.when([step - whole]),
                    code.loop("last", self.line, start=step * together) as last,
                ):
                    reduce(last.index)
