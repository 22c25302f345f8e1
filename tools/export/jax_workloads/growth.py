"""Programs that are small to run, but whose expressions or kernels could grow out of bounds.

Each takes its size, and gives a function and the shapes of its f32 arguments.
"""

import jax
import jax.numpy as jnp


def reflecting_pads(n=12):
    def function(x):
        for _ in range(n):
            x = jnp.pad(x, 1, mode="reflect")
        return x

    return function, [(8, 8)]


def max_pool_gradient(n=225):
    side = round(n**0.5)

    def pooled(x):
        window = (1, side, side, 1)
        return jax.lax.reduce_window(x, -jnp.inf, jax.lax.max, window, (1, 1, 1, 1), "SAME").sum()

    return jax.grad(pooled), [(1, 64, 64, 4)]


def row_updates(n=200):
    def function(x):
        for i in range(1, n + 1):
            x = x.at[i].set(jnp.tanh(x[i - 1]) + x[i])
        return x

    return function, [(n + 1, 16)]


def wide_concat(n=500):
    return (lambda *parts: jnp.concatenate([part * 2 for part in parts])), [(8,)] * n


def many_results(n=1000):
    return (lambda x: [x * (i + 2.0) for i in range(n)]), [(64,)]


def rolls(n=100):
    def function(x):
        for _ in range(n):
            x = jnp.roll(x, 1)
        return x

    return function, [(256,)]


def rolled_sums(n=100):
    def function(x):
        for _ in range(n):
            x = jnp.roll(x, 1) * 0.5 + x
        return x

    return function, [(256,)]


def unrolled_rnn(n=200):
    def function(xs, h, w, u):
        for t in range(n):
            h = jnp.tanh(xs[t] @ u + h @ w)
        return h

    return function, [(n, 8, 32), (8, 64), (64, 64), (32, 64)]


GROWTH = (
    reflecting_pads,
    max_pool_gradient,
    row_updates,
    wide_concat,
    many_results,
    rolls,
    rolled_sums,
    unrolled_rnn,
)
