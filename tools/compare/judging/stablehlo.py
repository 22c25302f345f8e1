"""Random compositions of JAX's ops, lowered to StableHLO and judged by XLA on the CPU."""

import contextlib
import math
from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import export, lax

from compare.judging.cases import Case, Draws, Match, is_float
from compare.judging.isolation import JudgeError, isolated
from compare.judging.stablehlo_complex import STEPS
from compare.judging.stablehlo_steps import DTYPES

jax.config.update("jax_enable_x64", True)
jax.config.update("jax_platforms", "cpu")

_OPTIONS = {"xla_allow_excess_precision": False, "xla_backend_optimization_level": 0}
_MOST_ELEMENTS = 400


class Value(NamedTuple):
    number: int
    shape: tuple
    dtype: np.dtype
    tame: bool

    @property
    def rank(self):
        return len(self.shape)


class Program(Draws):
    def __init__(self, seed):
        super().__init__(seed)
        self.count, self.pool, self.inputs, self.steps, self.results = 0, [], {}, [], {}

    def _value(self, x, tame):
        self.count += 1
        return Value(self.count, x.shape, x.dtype, tame)

    def given(self, array, tame=False):
        """An argument, or at times a constant, which the importer may fold on the host."""
        value = self._value(array, tame)
        if self.chance(0.2):
            self.steps.append((lambda: jnp.asarray(array), (), [value]))
        else:
            self.inputs[value] = array
        return value

    def like(self, shape, dtype, tame=False):
        found = [x for x in self.pool if (x.shape, x.dtype) == (tuple(shape), dtype)]
        if found and self.chance(0.6):
            return self.tamed(self.choice(found)) if tame else self.choice(found)
        tame = tame or self.chance(0.3)
        if self.chance(0.1):
            splat = self.whole((), dtype, tame)
            return self.apply(lambda: jnp.full(shape, splat), tame=tame, shown=False)
        return self.given(self.whole(shape, dtype, tame), tame)

    def pick(self, dtypes=DTYPES, rank=0, tame=False, most=_MOST_ELEMENTS):
        """A value of at least that rank, and of at most so many elements."""
        fits = [
            x
            for x in self.pool
            if x.dtype in dtypes and x.rank >= rank and 0 < math.prod(x.shape) <= most
        ]
        if fits and self.chance(0.8):
            return self.tamed(self.choice(fits[-3:])) if tame else self.choice(fits[-3:])
        while len(shape := self.shape()) < rank or math.prod(shape) > most:
            pass
        return self.like(shape, self.choice(dtypes), tame)

    def tamed(self, x):
        if x.tame or not is_float(x.dtype):
            return x
        return self.apply(lambda x: lax.rem(x, x.dtype.type(3)), x, tame=True, shown=False)

    def apply(self, function, *operands, tame=False, shown=True, match=Match.VALUE):
        specs = [jax.ShapeDtypeStruct(x.shape, x.dtype) for x in operands]
        values = [self._value(x, tame) for x in jax.tree.leaves(jax.eval_shape(function, *specs))]
        self.steps.append((function, operands, values))
        if match is Match.VALUE:
            self.pool += [x for x in values if x.rank <= 4]
        if shown:
            self.results |= dict.fromkeys(values, match)
        return values[0]

    def run(self, *arguments):
        known = dict(zip(self.inputs, arguments, strict=True))
        for function, operands, values in self.steps:
            results = jax.tree.leaves(function(*(known[x] for x in operands)))
            known.update(zip(values, results, strict=True))
        return [known[x] for x in self.results]

    def symbolic(self, jitted):
        """An export with one size made a symbol wherever an argument has it, if JAX can."""
        sizes = sorted({n for x in self.inputs for n in x.shape if n > 1})
        for size in self.shuffled(sizes)[:2]:
            [n] = export.symbolic_shape("n", constraints=[f"n >= {size}"])
            specs = [
                jax.ShapeDtypeStruct([n if k == size else k for k in x.shape], x.dtype)
                for x in self.inputs
            ]
            # Most steps have that size written into them, and JAX objects in many ways.
            with contextlib.suppress(Exception):
                return export.export(jitted)(*specs)
        return None


def _case(seed, is_eager):
    if seed % 100 == 0:
        jax.clear_caches()
    program = Program(seed)
    while len(program.results) < 2 + seed % 5:
        program.choice(STEPS)(program)
    inputs, jitted = list(program.inputs.values()), jax.jit(program.run, keep_unused=True)
    # With symbolic sizes JAX writes another program, which differs where an index overflows.
    exported = program.chance(0.4) and program.symbolic(jitted)
    lowered = (jax.jit(exported.call, keep_unused=True) if exported else jitted).lower(*inputs)
    text = exported.mlir_module() if exported else lowered.as_text()
    try:
        run = program.run if is_eager else lowered.compile(_OPTIONS)
        wanted = [np.asarray(x) for x in run(*map(jnp.asarray, inputs))]
    except (jax.errors.JaxRuntimeError, ValueError) as error:  # The second, from refining shapes.
        raise JudgeError(str(error)) from None
    return Case(seed, text, inputs, list(program.results.values()), wanted)


def by_jax(seeds, is_eager=False):
    for seed in seeds:
        try:
            yield isolated(_case, seed, is_eager)
        except JudgeError as error:
            yield Case(seed, excuse=str(error))


JUDGES = {"jax": by_jax, "eager": partial(by_jax, is_eager=True)}
