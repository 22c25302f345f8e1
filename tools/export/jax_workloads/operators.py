"""Families of operators, many to a program, to compare each with XLA."""

from dataclasses import replace

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.scipy import special

from .case import Case, randint, randn, workload


@workload
def integer_ops(n=12):
    def fn(a, b, u):
        shift = b % 40
        return (
            jnp.stack([a // b, a % b, lax.div(a, b), lax.rem(a, b), jnp.sign(a), a**3, ~a ^ b]),
            jnp.stack([a << shift, a >> shift, lax.shift_right_logical(a, shift), lax.clz(a)]),
            jnp.stack([u * u + 7, u >> 3, lax.shift_right_arithmetic(u, u % 5), -u, u // 3]),
            lax.population_count(u).astype(np.int8) * 77,
            jnp.clip(a, -5, b).astype(np.uint8),
            jnp.stack([(a > 0) + (b > 0), (a > 0) * (b > 0), (a > 0) > (b > 0)]),
            jnp.matmul(a.astype(np.int8), b.astype(np.int8), preferred_element_type=np.int32),
        )

    a, b = randint(-1000, 1000, n), randint(-9, 9, n)
    return Case(fn, (a, b, randint(0, 2**32, n, dtype=np.uint32)))


@workload
def float_ops(n=12):
    def fn(x, y):
        unit = jnp.tanh(x)
        return (
            jnp.stack([f(unit) for f in (jnp.arcsin, jnp.arccos, jnp.arctanh, special.erfinv)]),
            jnp.stack([f(x) for f in (jnp.arctan, jnp.arcsinh, jnp.sinh, jnp.cosh, jnp.tan)]),
            jnp.stack([f(x) for f in (jnp.cbrt, jnp.expm1, jnp.exp2, special.erfc, jnp.square)]),
            jnp.stack([f(3 * x) for f in (jnp.round, lax.round, jnp.floor, jnp.ceil, jnp.sign)]),
            jnp.stack([f(x, y) for f in (jnp.arctan2, jnp.fmod, jnp.hypot, jnp.copysign)]),
            jnp.stack([f(1 / jnp.round(x)) for f in (jnp.isinf, jnp.isfinite, jnp.signbit)]),
            jnp.nan_to_num(jnp.arccosh(2 * x)),
        )

    return Case(fn, (randn(n), randn(n)))


@workload
def special_functions(n=12):
    def fn(x):
        return [f(4 * x) for f in (special.gammaln, special.digamma, special.ndtr, lax.logistic)]

    return Case(fn, (randn(n),))


@workload
def float_bits(n=12):
    def fn(x, y):
        halves = lax.bitcast_convert_type(x, np.uint16)
        return (
            lax.bitcast_convert_type(x, np.int32),
            halves,
            lax.bitcast_convert_type(halves[:, ::-1], np.uint32),
            lax.bitcast_convert_type(jnp.nextafter(x, y), np.int32),
            lax.reduce_precision(x * 3e4, 5, 10),
            lax.reduce_precision(x, 2, 3),
            lax.optimization_barrier(x + y) - x,
            jnp.frexp(x),
        )

    return Case(fn, (randn(n), randn(n)))


@workload
def indexing():
    def fn(x, i, j):
        return (
            x[i],
            x[:, i, 1:3],
            x[i[:, None], :, j],
            jnp.take(x, i * 3, axis=2, mode="clip"),
            jnp.take_along_axis(x, jnp.broadcast_to(j[:, None], (4, 3, 6)), 1),
            jax.vmap(lambda at: lax.dynamic_slice(x, (at, 1, at), (2, 2, 3)))(i),
            lax.dynamic_slice(x, (i[0], 9, j[1]), (2, 3, 2)),
            lax.dynamic_update_slice(x, -x[:2, :3, :2], (i[0], 9, j[1])),
            lax.pad(x, 1.5, ((1, -1, 0), (-2, 1, 1), (0, 2, 2))),
            jnp.diagonal(x[::-1, 1::2]),
            jnp.pad(x[0], 2, "reflect"),
        )

    return Case(fn, (randn(4, 5, 6), randint(-4, 4, 3), randint(0, 5, 3)))


@workload
def dynamic_indexing():
    def fn(cache, row, at):
        return (
            lax.dynamic_update_slice(cache, row, (0, at)),
            lax.dynamic_slice(cache, (0, at), (cache.shape[0], 1)),
            cache.at[:, at].add(1.0),
            jnp.roll(cache, 2, 1),
            jnp.tile(cache, (2, 1)),
            lax.top_k(cache, 2),
            lax.mulhi(cache.argmin(0) * 99999999, -77777777),
        )

    args = randn(2, 6), randn(2, 1), np.array(3, np.int32)
    return Case(fn, args, ("batch, n + 2", "batch, _", ""))


@workload
def scatters():
    def fn(x, i, rows):
        return (
            x.at[i].add(rows),
            x.at[i * 2].max(rows, mode="drop"),
            x.at[jnp.array([3, 0, 1])].set(rows),
            x.at[i, i].multiply(rows[0, :3]),
            x.at[::2, 1].set(7.0),
            x.at[i[0], 1:3].add(1.0),
            jax.vmap(lambda row, at: lax.dynamic_update_slice(row, rows[0, :2], (at,)))(x[:3], i),
        )

    return Case(fn, (randn(5, 4), np.array([3, 1, 3], np.int32), randn(3, 4)))


@workload
def reductions():
    def fn(x):
        gaps = jnp.where(x > 1, jnp.nan, jnp.round(x))
        return (
            x.prod((0, 2)),
            x.min(1, initial=-0.5),
            jnp.stack([(x > 1).any(0), (x > -1).all(0)]),
            jnp.stack([gaps.argmax(1), gaps.argmin(1), jnp.nanargmax(gaps, 1), (x > 0).argmax(1)]),
            jnp.stack([x.cumprod(2), lax.cummax(x, 0), lax.cumsum(x, 1, reverse=True)]),
            lax.reduce(
                (x, x), (0.0, -jnp.inf), lambda a, b: (a[0] + b[0], lax.max(a[1], b[1])), (1,)
            ),
            lax.associative_scan(jnp.add, x, axis=2),
            lax.reduce_window(x, 0.0, lax.add, (2, 1, 2), (1, 2, 1), "SAME", (1, 1, 2), (2, 1, 1)),
            lax.cumlogsumexp(x, 1),
        )

    return Case(fn, (randn(3, 4, 5),))


@workload
def contractions():
    def fn(a, b, v):
        return (
            jnp.einsum("bik,bkj->jbi", a, b),
            jnp.einsum("bik,bkj->ij", a, b),
            jnp.tensordot(a, b, (2, 1)),
            lax.dot_general(v, v, (((), ()), ((), ()))),
            a @ v,
            v @ v,
            (a > 0) @ (b > 1),
            jnp.matmul(
                a.astype("bfloat16"), b.astype("bfloat16"), preferred_element_type="float32"
            ),
            jnp.matmul(a, b, precision="highest"),
            lax.dot(a[0], b[0], precision=lax.DotAlgorithmPreset.F32_F32_F32),
            jnp.convolve(v, v[:3]),
            lax.conv(a[None, None], b[None, None, :, :2, :2], (1, 1, 2), "SAME"),
        )

    return Case(fn, (randn(2, 3, 5), randn(2, 5, 4), randn(5)))


@workload
def annotated(n=8):
    mesh = jax.make_mesh((1,), ("x",), (jax.sharding.AxisType.Auto,))
    rows = jax.sharding.NamedSharding(mesh, jax.sharding.PartitionSpec("x"))
    scaled = lax.composite(lambda x, *, by: x * by, "example.scale")

    def fn(x):
        with jax.named_scope("block"):
            return scaled(lax.with_sharding_constraint(jnp.sin(x), rows), by=2.0)

    return Case(fn, (randn(n),), debug_info=True)


@workload
def generic_contractions():
    return replace(contractions(), generic=True)


@workload
def generic_indexing():
    return replace(indexing(), generic=True)
