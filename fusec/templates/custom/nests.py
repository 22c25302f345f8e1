"""Makes a public template one of the catalogue's.

The author's code runs while a group is priced, and only records. So a mistake in it shows at once,
the price can follow what it does, and the kernel is built later from the record.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from math import inf, isfinite, prod
from numbers import Real
from typing import Any, ClassVar

from xdsl.ir import Operation

from fusec import registry
from fusec.analysis.expr import ZERO, Expr, Var, as_expr
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.tile import Candidate
from fusec.dialects.tile.candidate import Value
from fusec.errors import Error
from fusec.templates.access import widest_access
from fusec.templates.code import Code, Values
from fusec.templates.cost import typical
from fusec.templates.custom import api
from fusec.templates.devices import DeviceSpec
from fusec.templates.lanes import lane
from fusec.templates.nest import Launch, Refusal
from fusec.templates.parameters import Parameter
from fusec.templates.point import Frame, Point
from fusec.templates.reduction.accumulate import across_lanes
from fusec.templates.reduction.base import Reduction
from fusec.templates.sweep import Body
from fusec.templates.template import Template
from fusec.templates.threads import Threads

_MOST_CANDIDATES = 64
"""The planner prices each for every group."""
_FIELDS = {*Candidate(0, "", 0).given(), "parameters", "extras", "self"}

Bindings = Mapping[Var, Expr]


@cache
def adapted(public: type[api.Template]) -> type[Template]:
    """Raises `fusec.Error` if the class is not a well-formed template."""
    kinds = {api.PointwiseTemplate: _Pointwise, api.ReductionTemplate: _Reduction}
    bases = [
        n for base, n in kinds.items() if isinstance(public, type) and issubclass(public, base)
    ]
    if len(bases) != 1:
        raise Error(f"{public!r} is not a subclass of PointwiseTemplate or of ReductionTemplate")
    if problem := _problem(public):
        raise Error(f"the template {public.__name__} {problem}")
    members = {
        "public": public,
        "names": (public.name,),
        "device_kinds": tuple(public.devices),
        "parameters": tuple(public.parameters),
    }
    return type(public.__name__, tuple(bases), members)


def _problem(public: type[api.Template]) -> str | None:
    if not is_name(getattr(public, "name", None)):
        return "needs a `name` of letters, digits and underscores"
    if missing := sorted(public.__abstractmethods__):
        return f"must define {' and '.join(missing)}"
    if not public.devices or not set(public.devices) <= {"cuda", "cpu"}:
        return 'needs `devices` to be a sequence of "cuda" and "cpu"'
    parameters = public.parameters
    if not (isinstance(parameters, Sequence) and all(isinstance(p, Parameter) for p in parameters)):
        return "needs `parameters` to be a sequence of Parameter"
    taken = set(_FIELDS)
    for parameter in parameters:
        if not is_name(parameter.name) or parameter.name in taken:
            return f"cannot have a parameter named {parameter.name!r}"
        taken.add(parameter.name)
        if not parameter.choices or not all(type(c) in (int, bool, str) for c in parameter.choices):
            return f"needs choices for '{parameter.name}': integers, booleans or strings"
    if prod(len(parameter.choices) for parameter in parameters) > _MOST_CANDIDATES:
        return f"has more than {_MOST_CANDIDATES} combinations of choices"
    return None


def is_name(name: object) -> bool:
    """Whether both MLIR and Python can spell it as a bare word."""
    return isinstance(name, str) and name.isascii() and name.isidentifier()


class _Custom(Template):
    runs_in_other_nests = False
    public: ClassVar[type[Any]]
    depth: ClassVar[int]
    recorder: ClassVar[type[api.Kernel]]
    sizes: ClassVar[Mapping[str, str]]
    """For each size that the author sees, its axis."""

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        base = Candidate(0, cls.names[0], cls.depth, tail=True)
        return (base.having(**values) for values in cls._completions(base))

    @classmethod
    def _completions(cls, version: Candidate) -> list[dict[str, Value]]:
        given = dict(version.parameters)
        names = [parameter.name for parameter in cls.parameters]
        choices = ([given[p.name]] if p.name in given else p.choices for p in cls.parameters)
        return [dict(zip(names, values, strict=True)) for values in product(*choices)]

    def fit(self) -> None:
        """Of the values that the version leaves open, it takes the cheapest."""
        self.expect(self.depth)
        if not self.version.tail:
            raise Refusal(f"the template '{self.version.name}' always has a tail")
        found, reasons = [], []
        for values in self._completions(self.version):
            try:
                with registry.blaming(f"the template '{self.version.name}'", Refusal):
                    found.append((*self._record(values), values))
            except Refusal as refusal:
                reasons.append(str(refusal))
        if not found:
            raise Refusal(reasons[0])
        self.cost, self.launch, self.kernel, values = min(found, key=lambda each: each[0])
        self.version = self.version.having(**values)

    def _record(self, values: dict[str, Value]) -> tuple[int, Launch, api.Kernel]:
        nest = self.public()
        nest.device, nest.values = self.device, dict(values)
        for name, axis in self.sizes.items():
            setattr(nest, name, self.group.extents[axis])
        blocks, threads = self._checked(*nest.launch())
        nest.emit(kernel := self.recorder(blocks, threads))
        if not (work := list(_work_in(kernel._body))):
            raise Error("its kernel computes nothing")
        cost = nest.cost(self.estimate(work[0], typical(blocks) * threads))
        if cost == inf:
            raise Refusal(f"the template '{self.version.name}' has an infinite cost here")
        if not isinstance(cost, Real) or not isfinite(cost):
            raise Error(f"a cost must be a number, not {cost!r}")
        # The planner prunes on the promise that nothing beats a launch and its stores.
        count = self.group.sizes.count
        stored = sum(typical(count(s.value)) * s.node.dtype.size for s in self.group.stores)
        least = self.estimator.time(stored, 0, self.device.parallelism)
        launch = Launch(blocks, threads if self.device.is_gpu else 0)
        return max(round(float(cost)), least), launch, kernel

    def _checked(self, blocks: object, threads: object) -> tuple[Expr, int]:
        if type(threads) is not int or not 1 <= threads <= (1024 if self.device.is_gpu else 1):
            allowed = "block has 1 to 1024 threads" if self.device.is_gpu else "task has 1 thread"
            raise Error(f"on {self.device.kind} a {allowed}, not {threads!r}")
        if not isinstance(blocks, Expr | int) or (-1 - as_expr(blocks)).is_nonnegative:
            raise Error(f"a launch cannot have {blocks!r} blocks")
        return as_expr(blocks), threads

    @abstractmethod
    def estimate(self, work: Any, threads: int) -> int: ...

    @abstractmethod
    def run(self, frame: Frame, work: Any, at: Bindings, *, alone: bool) -> None:
        """Builds one statement. It is `alone` if the kernel has no other, and no loop."""

    def emit(self, frame: Frame) -> None:
        def replay(body: Sequence[api.Statement], at: Bindings) -> None:
            for statement in body:
                if isinstance(statement, api.Loop):
                    with frame.code.loop("step", statement.count.substitute(at)) as loop:
                        replay(statement.body, {**at, statement.variable: loop.index})
                else:
                    self.run(frame, statement, at, alone=top == [statement])

        top = self.kernel._body
        replay(top, {self.kernel._block: frame.block, self.kernel._thread: frame.thread})


def _work_in(body: Sequence[api.Statement]) -> Iterator[api.Compute | api.Reduce]:
    for statement in body:
        yield from _work_in(statement.body) if isinstance(statement, api.Loop) else [statement]


def _within(first: Expr, width: int, extent: Expr) -> tuple[Expr, Expr]:
    """The limits of a vector that starts at `first`."""
    return first, extent - 1 - first - lane(width)


class _Pointwise(_Custom):
    kind, depth, recorder, sizes = "pointwise", 1, api.PointwiseKernel, {"size": "i"}

    def estimate(self, work: api.Compute, threads: int) -> int:
        estimator, size = self.estimator, self.group.extents["i"]
        moved, each = estimator.along("i", size)
        each += estimator.spills(estimator.live_words, work.width)
        each *= estimator.idle_lanes(size, work.width, widest_access(self.group, "i"))
        return estimator.time(moved, each * estimator.points, threads)

    def run(self, frame: Frame, work: api.Compute, at: Bindings, *, alone: bool) -> None:
        first, width, size = work.first.substitute(at), work.width, self.group.extents["i"]
        place = {"i": first + lane(width)}
        # Only the last vector needs a mask, and the others can then be moved whole.
        with frame.code.when([first, size - width - first]):
            self.store_results(Point(frame, place, width))
        if width > 1 and not (size - first).is_multiple_of(width):
            with frame.code.when([first, first + width - 1 - size, size - 1 - first]):
                self.store_results(Point(frame, place, width, {"i": _within(first, width, size)}))


class _Reduction(_Custom, Reduction):
    depth, recorder, sizes = 2, api.ReductionKernel, {"rows": "r", "columns": "c"}

    def fit(self) -> None:
        # The author chooses the order of the terms, which these ops' combiners do not mind.
        if not all(isinstance(s.op, (tile.ReduceOp, tile.ArgReduceOp)) for s in self.group.stages):
            raise Refusal(f"'{self.version.name}' runs only reduce, argmax and argmin")
        if self.across:
            raise Refusal(f"'{self.version.name}' does not run reductions across the rows")
        super().fit()

    def estimate(self, work: api.Reduce, threads: int) -> int:
        finishing = 4 * work.team * work.team.bit_length() + 4 * work.width
        rereads = 1 if self.device.is_gpu else 0
        return self.price(
            "c", self.columns, work.width, threads, row_work=finishing, rereads=rereads
        )

    def run(self, frame: Frame, work: api.Reduce, at: Bindings, *, alone: bool) -> None:
        code, width, columns = frame.code, work.width, self.columns
        row, first, stride = (e.substitute(at) for e in (work.row, work.first, work.stride))
        steps = columns.ceildiv(stride) if work.steps is None else work.steps.substitute(at)
        # Where a team's vectors fit in one stride, only the last step can pass the row's end.
        is_tiled = work.steps is None and first.is_within(stride - width + 1)
        full = columns // stride if is_tiled else ZERO

        def sweep(outer: Point, body: Body, carried: Values) -> Values:
            def place(step: Expr, masked: bool) -> Point:
                column = first + step * stride
                limits = {"c": _within(column, width, columns)} if masked else {}
                return outer.moved({"c": column + lane(width)}, width, limits)

            return _steps(code, place, full, steps, body, carried)

        team = Threads(frame, work.team, repeated=not alone)
        # A row past the last is masked and not branched around, as its threads meet barriers.
        self.emit_row(
            Point(frame, {"r": row}, 1, {"r": _within(row, 1, self.rows)}),
            sweep,
            lambda combiner, value: team.combine(combiner, across_lanes(code, combiner, value)),
            lanes=width,
            terms=steps,
            leader=[-(frame.thread % work.team)],
        )


def _steps(
    code: Code,
    place: Callable[[Expr, bool], Point],
    full: Expr,
    every: Expr,
    body: Body,
    carried: Values,
) -> Values:
    """The first `full` steps need no mask."""
    for start, stop, masked in ((ZERO, full, False), (full, every, True)):
        if start != stop:
            with code.loop("j", stop, carried, start=start) as loop:
                loop.carried = body(place(loop.index, masked), loop.carried)
            carried = loop.carried
    return carried
