"""Whole programs: networks, their gradients, loops, solvers and samplers."""

from dataclasses import replace

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from .case import Case, bias, randint, randn, weight, workload

NHWC = ("NHWC", "HWIO", "NHWC")


def convolve(x, w, stride=1, **options):
    return lax.conv_general_dilated(
        x, w, (stride, stride), "SAME", dimension_numbers=NHWC, **options
    )


def pool(x, init, combine, size=2, stride=2):
    return lax.reduce_window(x, init, combine, (1, size, size, 1), (1, stride, stride, 1), "SAME")


def classify(x, w1, w2, w3):
    x = pool(jax.nn.relu(convolve(x, w1)), -jnp.inf, lax.max, size=3)
    x = pool(jax.nn.relu(convolve(x, w2, stride=2)), 0.0, lax.add) / 4
    return x.mean((1, 2)) @ w3


@workload
def cnn(batch=2, side=10):
    kernels = randn(3, 3, 3, 4) / 5, randn(3, 3, 4, 6) / 6
    return Case(classify, (randn(batch, side, side, 3), *kernels, weight(6, 5)))


@workload
def cnn_gradient(**sizes):
    return Case(jax.grad(lambda *a: (classify(*a) ** 2).sum(), (1, 2, 3)), cnn(**sizes).args)


@workload
def dynamic_cnn(**sizes):
    return replace(cnn(**sizes), dynamic=("batch, _, _, _", "...", "...", "..."))


@workload
def separable_upsampling(batch=2, side=5):
    def fn(x, depthwise, grouped, up):
        x = convolve(x, depthwise, feature_group_count=4, rhs_dilation=(2, 2))
        x = convolve(jax.nn.hard_swish(x), grouped, feature_group_count=2)
        x = lax.conv_transpose(x, up, (2, 2), "SAME")
        return jax.image.resize(x, (batch, 7, 7, 2), "bilinear")

    kernels = randn(3, 3, 1, 4) / 3, randn(1, 1, 2, 6), randn(3, 3, 6, 2) / 7
    return Case(fn, (randn(batch, side, side, 4), *kernels))


@workload
def separable_gradient(**sizes):
    case = separable_upsampling(**sizes)
    return Case(jax.grad(lambda *a: case.fn(*a).var(), (0, 1, 2, 3)), case.args)


@workload
def lstm(steps=5, batch=3, dim=6):
    def fn(xs, w, b):
        def step(state, x):
            i, f, g, o = jnp.split(jnp.concatenate((x, state[0]), -1) @ w + b, 4, -1)
            c = jax.nn.sigmoid(f) * state[1] + jax.nn.sigmoid(i) * jnp.tanh(g)
            h = jax.nn.sigmoid(o) * jnp.tanh(c)
            return (h, c), h

        return lax.scan(step, (jnp.zeros_like(xs[0]),) * 2, xs)[1]

    return Case(fn, (randn(steps, batch, dim), weight(2 * dim, 4 * dim), bias(4 * dim)))


@workload
def lstm_gradient(**sizes):
    case = lstm(**sizes)
    return Case(jax.grad(lambda *a: case.fn(*a).sum(), (1, 2)), case.args)


@workload
def dynamic_lstm(**sizes):
    return replace(lstm(**sizes), dynamic=("steps, batch, _", "...", "..."))


@workload
def heat_stencil(side=9, steps=4):
    def step(_, u):
        around = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:]
        return u.at[1:-1, 1:-1].set(0.2 * (around + u[1:-1, 1:-1])) + 0.1 * jnp.roll(u, 1, 0)

    return Case(lambda u: lax.fori_loop(0, steps, step, u), (randn(side, side),))


@workload
def conjugate_gradient(n=8):
    a = weight(n, n)
    return Case(
        lambda a, b: jax.scipy.sparse.linalg.cg(a, b, tol=1e-4)[0],
        (a @ a.T + 4 * np.eye(n, dtype=np.float32), randn(n)),
        generic=True,
    )


@workload
def branches(n=9):
    def fn(x, which):
        x = lax.cond(x.sum() > 0, jnp.sin, lambda x: x * x.max(), x)
        arms = [jnp.cos, jax.nn.softplus, jnp.cumsum]
        return [lax.switch(which + shift, arms, x) for shift in (-5, 0, 5)]

    return Case(fn, (randn(n), np.array(1, np.int32)), debug_info=True)


@workload
def embedding_adam_step(vocabulary=11, dim=6, tokens=9):
    def loss(table, ids, labels):
        logits = jax.checkpoint(lambda h: jnp.tanh(h) @ table.T)(table[ids])
        picked = jnp.take_along_axis(logits, labels[:, None], 1)[:, 0]
        return (jax.nn.logsumexp(logits, 1) - picked).mean()

    def fn(table, m, v, step, ids, labels):
        value, g = jax.value_and_grad(loss)(table, ids, labels)
        g = g / jnp.maximum(1, jnp.linalg.norm(g))
        m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
        change = m / (1 - 0.9**step) / (jnp.sqrt(v / (1 - 0.999**step)) + 1e-8)
        return table - 0.01 * change, m, v, value

    table, m, v = (randn(vocabulary, dim) for _ in range(3))
    ids, labels = randint(0, vocabulary, 2, tokens)
    return Case(fn, (table, m, v * v, np.array(3, np.int32), ids, labels))


@workload
def losses(rows=7, cols=5):
    def fn(x, y, labels):
        gap = jnp.abs(x - y)
        smooth = 0.9 * jax.nn.one_hot(labels, cols) + 0.1 / cols
        return (
            jnp.where(gap < 1, gap**2 / 2, gap - 0.5).mean(),
            -(smooth * jax.nn.log_softmax(x)).sum(1),
            jax.scipy.special.kl_div(jax.nn.softmax(x), jax.nn.softmax(y)).sum(),
            jnp.logaddexp(0, -x * jnp.sign(y)).mean(0),
            (x.argmax(1) == labels).mean(),
        )

    return Case(fn, (randn(rows, cols), randn(rows, cols), randint(0, cols, rows)), debug_info=True)


@workload
def greedy_decoding(vocabulary=13, dim=6, length=6):
    def fn(table, token, start):
        def step(state):
            at, token, cache, out = state
            cache = lax.dynamic_update_slice(cache, table[token][None], (at, 0))
            scores = jnp.where(jnp.arange(length) <= at, cache @ table[token], -jnp.inf)
            token = (table[::-1] @ (jax.nn.softmax(scores) @ cache)).argmax()
            return at + 1, token, cache, out.at[at].set(token)

        state = start, token, jnp.zeros((length, dim)), jnp.zeros(length, int)
        return lax.while_loop(lambda s: (s[0] < length) & (s[1] != 0), step, state)[2:]

    return Case(fn, (randn(vocabulary, dim), np.array(3, np.int32), np.array(1, np.int32)))


@workload
def sampling(rows=4, cols=9):
    def fn(seed, logits):
        first, second, third = jax.random.split(jax.random.key(seed), 3)
        keep = jax.random.bernoulli(first, 0.8, logits.shape)
        noise = jax.random.normal(second, logits.shape)
        return jnp.where(keep, noise, 0), jax.random.categorical(third, logits)

    return Case(fn, (np.array(7, np.uint32), randn(rows, cols)))


@workload
def kmeans_step(points=17, dim=3, clusters=4):
    def fn(x, centres):
        nearest = ((x[:, None] - centres) ** 2).sum(-1).argmin(1)
        counts = jnp.bincount(nearest, length=clusters)
        return jax.ops.segment_sum(x, nearest, clusters) / jnp.maximum(counts, 1)[:, None], counts

    return Case(fn, (randn(points, dim), randn(clusters, dim)), generic=True)


@workload
def routed_experts(tokens=5, dim=6, experts=4):
    def fn(x, router, w):
        scores, chosen = lax.top_k(x @ router, 2)
        return jnp.einsum("tk,td,tkde->te", jax.nn.softmax(scores), x, w[chosen])

    return Case(fn, (randn(tokens, dim), weight(dim, experts), randn(experts, dim, dim)))


@workload
def dynamic_attention(batch=2, seq=6, dim=8):
    def fn(ids, table, positions):
        x = table[ids] + positions[: ids.shape[1]]
        heads = x.reshape(*ids.shape, 2, -1)
        x = jax.nn.dot_product_attention(heads, heads, heads, is_causal=True).reshape(x.shape)
        return x[:, -1].argmax(-1), x.reshape(-1, dim).mean(0)

    def positioned(ids, table):
        return fn(ids, table, jnp.sin(jnp.arange(ids.shape[1])[:, None] / (1.0 + jnp.arange(dim))))

    return Case(positioned, (randint(0, 9, batch, seq), randn(9, dim)), ("batch, seq", "..."))


@workload
def dynamic_signal(batch=2, length=12):
    def fn(x, taps):
        padded = jnp.pad(x, ((0, 0), (2, 1)))
        smooth = lax.conv(padded[:, None], taps[None, None], (2,), "SAME")[:, 0]
        peaks = lax.reduce_window(x, -jnp.inf, lax.max, (1, 2), (1, 2), "VALID")
        joined = jnp.concatenate((x[:, ::2], x[:, :0:-1]), 1)
        return smooth, peaks, joined.cumsum(1), x.reshape(x.shape[0], -1, 2).sum(-1)

    return Case(fn, (randn(batch, length), randn(3)), ("batch, 2 * half", "_"))
