"""Adds steps on complex numbers and random bits to those of `stablehlo_steps`."""

import jax.numpy as jnp
import numpy as np
from jax import lax

from compare.judging.cases import Match
from compare.judging.stablehlo_steps import STEPS, step

__all__ = ["STEPS"]

_PARTS = [*map(np.dtype, ["f4", "f4", "f8"])]

_EXACT = [
    lambda z, w: z + w,
    lambda z, w: w.conj() - z,
    lambda z, w: z * w,
    lambda z, w: jnp.where(z == w, 1j, lax.max(z, w)),
    lambda z, w: jnp.where(z.imag < w.real, -z, w),
    lambda z, w: jnp.flip(z, 0) + z.real * 1j,
    lambda z, w: jnp.concatenate([z, w], -1)[..., 1::2],
    lambda z, w: jnp.pad(z, 1, constant_values=2 - 1j)[(slice(2, None),) * z.ndim],
    lambda z, w: z + w.sum(0),
    lambda z, w: jnp.cumsum(z, -1),
    lambda z, w: z * w[:2].prod(0),
    lambda z, w: jnp.sort(z, 0),
    lambda z, w: z[jnp.argsort(w.real.reshape(len(w), -1)[:, 0])],
    lambda z, w: z.at[np.arange(len(z)) // 2].add(w),
    lambda z, w: z + jnp.tensordot(z, w, (0, 0)).sum(tuple(range(z.ndim - 1))),
    lambda z, w: lax.scan(lambda h, u: (h * 1j + u, h), w[0], z)[1],
    lambda z, w: lax.cond(w.real.sum() > 0, jnp.conj, jnp.negative, z),
]
"""Each keeps the shape. Two in a row keep small whole numbers exact in f32."""

_ELEMENTARY = [
    *(lax.abs, lax.sign, lax.sqrt, lax.rsqrt, lax.exp, lax.expm1, lax.log, lax.log1p, lax.logistic),
    *(lax.sin, lax.cos, lax.tan, lax.sinh, lax.cosh, lax.tanh, lax.reciprocal),
    *(lax.asin, lax.acos, lax.atan, lax.asinh, lax.acosh, lax.atanh),
    lambda z: z ** jnp.flip(z),
    lambda z: jnp.fft.fft(z.ravel()),
    lambda z: jnp.fft.irfft2(jnp.fft.rfft2(jnp.atleast_2d(z.real), (3, 6)) * 1j),
]


def _given(p, shape, part, values):
    """Finite, as XLA has no one rule for the infinities of a complex product."""
    return p.given(p.among(values, shape, part) + 1j * p.among(values, shape, part))


@step(3)
def complex_chain(p):
    shape, part = p.shape(p.randint(1, 3)), p.choice(_PARTS)
    z, w = (_given(p, shape, part, range(-2, 3)) for _ in range(2))
    for function in p.choices(_EXACT, k=2):
        z = p.apply(function, z, w)
    p.apply(p.choice([jnp.real, jnp.imag]), z)


@step(1)
def complex_function(p):
    values = [p.uniform(-n, n) for n in (1, 1, 3) for _ in range(4)]
    z = _given(p, p.shape(), p.choice(_PARTS), values)
    p.apply(p.choice(_ELEMENTARY), z, match=Match.CLOSE)


@step(1)
def random_bits(p):
    state = p.given(p.whole((2,), np.dtype("u8"), False))
    shape, dtype = p.shape(), p.choice(["u1", "u2", "u4", "u8"])
    algorithm = p.choice(list(lax.RandomAlgorithm))
    p.apply(lambda state: lax.rng_bit_generator(state, shape, dtype, algorithm), state)
