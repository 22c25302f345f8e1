"""Random programs of linalg on tensors, written as text and judged by IREE or by MLIR."""

import itertools
import math
import re
import subprocess
import tempfile
from pathlib import Path

import ml_dtypes
import numpy as np

from compare.judging import loops
from compare.judging.cases import Case, Draws, Match
from compare.judging.iree import Iree, reason
from compare.judging.isolation import JudgeError, isolated
from compare.judging.linalg import generic, named, tensors  # noqa: F401 (they fill STEPS)
from compare.judging.linalg.bodies import FLOATS, TYPES, Body, Scalar, width
from compare.judging.linalg.steps import STEPS, Tensor, listed

_BATCH = 10
"""Programs in a module. More would save little of the compiler's start, and fail more often."""


def _dtype(type):
    special = {"i1": bool, "bf16": ml_dtypes.bfloat16}
    return np.dtype(special.get(type) or f"{type[0]}{width(type) // 8}")


class Program(Draws):
    def __init__(self, seed):
        super().__init__(seed)
        self.seed, self._numbers, self._is_dynamic = seed, itertools.count(), self.chance(0.3)
        self.lines, self.pool, self.inputs, self.results = [], [], {}, {}
        self.body, self.has_specials = Body(self, []), self.chance(0.6)
        while len(self.results) < 1 + seed % 3:
            self.choice(STEPS)(self)

    def name(self):
        return f"%v{next(self._numbers)}"

    def tensor(self, shape, type, tame=False, dynamic=None):
        """A new name. In some programs, its type hides some sizes."""
        if dynamic is None:
            dynamic = [self._is_dynamic and self.chance(0.5) for _ in shape]
        return Tensor(self.name(), tuple(shape), type, tame, tuple(dynamic))

    def given(self, shape, type, tame=False, array=None):
        x = self.tensor(shape, type, tame)
        self.inputs[x] = self.whole(shape, _dtype(type), tame) if array is None else array
        return x

    def real(self, shape, type):
        return self.given(shape, type, array=self.reals(shape, _dtype(type)))

    def like(self, shape, type, tame=False):
        """An earlier result, a constant or a new argument."""
        fits = [x for x in self.pool if (x.shape, x.element) == (tuple(shape), type)]
        if fits and self.chance(0.7):
            return self.tamed(self.choice(fits)) if tame else self.choice(fits)
        if self.chance(0.75) or 0 in shape:
            return self.given(shape, type, tame)
        x = self.tensor(shape, type, True, [False] * len(shape))
        values = self.whole(shape if self.chance(0.3) else (), _dtype(type), True)
        if type in FLOATS:
            digits = np.vectorize(lambda bits: f"0x{bits:0{width(type) // 4}X}")
            values = digits(values.view(f"u{width(type) // 8}"))
        text = (
            str(values.tolist()).replace("'", "").replace("True", "true").replace("False", "false")
        )
        self.lines.append(f"{x} = arith.constant dense<{text}> : {x.type}")
        return x

    def pick(self, types=TYPES, rank=0, most=200):
        fits = [x for x in self.pool if x.element in types and x.rank >= rank]
        if (fits := [x for x in fits if 0 < math.prod(x.shape) <= most]) and self.chance(0.8):
            return fits[-1]
        while len(shape := self.shape()) < rank or math.prod(shape) > most:
            pass
        return self.like(shape, self.choice(types), self.chance(0.5))

    def tamed(self, x):
        if x.tame or x.element not in FLOATS:
            return x
        y, [a, b] = x._replace(name=self.name(), tame=True), (self.name(), self.name())
        self.lines.append(
            f"{y} = linalg.map ins({x} : {x.type}) outs({x} : {x.type})"
            f" ({a}: {x.element}, {b}: {x.element}) {{"
        )
        self.lines += [f"linalg.yield {self.body.clamped(Scalar(a, x.element))} : {x.element}", "}"]
        return y

    def index(self, number, dynamic=False):
        """A number as it is, or as a value that the host or only the device knows."""
        if not dynamic:
            return str(number)
        if self.chance(0.5):
            return self.body.constant(number, "index").name
        x = self.given((), "i64", array=np.array(number, "i8"))
        scalar = self.body.emit(f"tensor.extract {x}[] : {x.type}", "i64")
        return self.body.cast("index_cast", scalar, "index").name

    def define(self, x, text, match=Match.VALUE):
        self.lines.append(f"{x} = {text}")
        self.show(x, match)

    def show(self, x, match=Match.VALUE):
        self.results[x] = match
        self.pool += [x] * (match is Match.VALUE and x.rank <= 4)

    def outputs(self):
        return [(x.shape, _dtype(x.element)) for x in self.results]

    def case(self, **judgement):
        inputs, matches = [*self.inputs.values()], [*self.results.values()]
        return Case(self.seed, self.text("main"), inputs, matches, **judgement)

    def text(self, name):
        arguments = listed(f"{x}: {x.type}" for x in self.inputs)
        types = listed(x.type for x in self.results)
        lines = [*self.lines, f"return {listed(self.results)} : {types}"]
        return "\n  ".join([f"func.func @{name}({arguments}) -> ({types}) {{", *lines]) + "\n}\n"


def _by_iree(iree, programs, folder):
    texts = [p.text(f"f{p.seed}") for p in programs]
    try:
        binary = iree.compile("".join(texts), folder, "--mlir-disable-threading")
    except subprocess.SubprocessError as error:
        if len(programs) == 1:
            yield programs[0].case(excuse=reason(error))
            return
        # The programs that errors point into are tried alone. With no such clue, half of them are.
        owners = [p for p, text in zip(programs, texts, strict=True) for _ in text.splitlines()]
        lines = re.findall(r"\.mlir:(\d+):\d+: error", str(getattr(error, "stderr", "")))
        blamed = [p for p in programs if p in (owners[int(line) - 1] for line in lines)]
        rest = [p for p in programs if p not in blamed]
        for part in [*([p] for p in blamed), rest] if blamed else [rest[::2], rest[1::2]]:
            yield from _by_iree(iree, part, folder) if part else ()
        return
    for p in programs:
        try:
            yield p.case(wanted=iree.run(binary, f"f{p.seed}", p.inputs.values(), p.outputs()))
        except subprocess.SubprocessError as error:
            yield p.case(excuse=reason(error))


def by_iree(seeds):
    iree = Iree()
    with tempfile.TemporaryDirectory() as folder:
        for first in range(0, len(seeds), _BATCH):
            yield from _by_iree(iree, [*map(Program, seeds[first : first + _BATCH])], Path(folder))


def by_loops(seeds):
    for p in map(Program, seeds):
        try:
            yield p.case(
                wanted=isolated(loops.run, p.text("main"), [*p.inputs.values()], p.outputs())
            )
        except JudgeError as error:
            yield p.case(excuse=str(error))


JUDGES = {"iree": by_iree, "mlir": by_loops}
