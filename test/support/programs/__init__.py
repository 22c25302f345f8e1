"""Random programs over the whole tile dialect, with inputs.

Every result is the same to the bit in any order of evaluation, so a mismatch is never rounding:
sums and products are fed small whole numbers, and an elementary function is only ever last.
"""

from support.programs import compute, control, loops, orders, routines, views, writes
from support.programs.writer import Writer

from fusec.scalar_ops import SCALAR_OPS

ANY_RANK = [
    *[compute.elementwise] * 6,
    *(compute.choose, compute.retype, compute.cut, views.widen, views.reshape, control.control),
]
RANKED = [
    *[compute.reduce] * 4,
    *[compute.matmul, views.transpose] * 2,
    *(
        compute.search,
        compute.scan,
        orders.fold,
        orders.sort,
        views.part,
        views.concat,
        views.unread,
        views.pad,
        views.gather,
        views.windows,
    ),
]
COMBINING = [compute.scan, orders.fold, orders.fold, orders.sort, compute.matmul]
WRITES = [writes.update, writes.update, writes.scatter, writes.scatter, writes.reread]


class Generator(Writer):
    """`text` is the program, and `inputs` its arguments."""

    def __init__(self, seed, steps=8, writing=None, looping=False, calling=False, combining=False):
        super().__init__(seed)
        self.calling = calling
        """Whether a good share of its steps call a library."""
        self.combining = combining
        """Whether a good share of its steps are scans, folds, sorts and matmuls."""
        self.writing = writing or self.random.choice((0.05, 0.05, 0.5))
        """The share of its steps that are partial writes."""
        self.values = [self.argument(self.dims(), self.random.choice(self.dtypes))]
        self.looping = looping
        """Whether a good share of its steps, and the last, are loops with stacked operands."""
        for _ in range(self.random.randint(1, 2 if looping else steps)):
            self.step()
        if looping and (last := loops.recurrence(self, self.values[-1])):
            self.values.append(last)
        results = [
            self.values[-1],
            *self.random.choices(self.values, k=self.random.choice((0, 0, 1, 3))),
        ]
        self.inexact = results[0].dtype.is_float and self.chance(0.15)
        """Whether the first result is that of an elementary function."""
        if self.inexact:
            op = self.random.choice(
                [op for op in SCALAR_OPS.values() if op.libm] + [SCALAR_OPS["rsqrt"]]
            )
            results[0] = self.apply(op.name, *[results[0]] * op.arity)
        types = ", ".join(value.type for value in results)
        header = ", ".join(f"{x.name}: {x.type}{self.declared(x)}" for x in self.arguments)
        ending = f"return {', '.join(value.name for value in results)} : {types}"
        body = "\n  ".join([*self.prologue, *self.lines, ending])
        self.text = f"func.func @main({header}) -> ({types}) {{\n  {body}\n}}\n"

    def step(self):
        x = self.values[-1] if self.chance(0.7) else self.random.choice(self.values)
        steps = ANY_RANK + RANKED * bool(x.dims)
        if x.dims and self.chance(self.writing):
            steps = [*WRITES, control.control]
        if self.combining and x.dims and self.chance(0.5):
            steps = COMBINING
        if self.calling and self.chance(0.3):
            steps = [routines.factor]
        if self.looping and self.chance(0.2):
            steps = [loops.recurrence]
        if value := self.random.choice(steps)(self, x):
            self.values.append(value)
