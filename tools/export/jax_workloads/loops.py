"""Programs that are mostly a loop, for the family `LOOPS` of jobs.py."""

import jax
import jax.numpy as jnp
from jax import lax


def gru(inputs, w, u):
    def step(h, x):
        a, b = jnp.split(x @ w, 3), jnp.split(h @ u, 3)
        keep, reset = jax.nn.sigmoid(a[0] + b[0]), jax.nn.sigmoid(a[1] + b[1])
        h = (1 - keep) * h + keep * jnp.tanh(a[2] + reset * b[2])
        return h, h

    return lax.scan(step, jnp.zeros(len(u)), inputs)[1]


def rnn_gradient(inputs, u):
    def loss(u):
        return lax.scan(lambda h, x: (jnp.tanh(h @ u + x),) * 2, inputs[0], inputs)[1].sum()

    return jax.grad(loss)(u)


def viterbi(emissions, transitions):
    def forward(best, emitted):
        scores = best[:, None] + transitions
        return scores.max(0) + emitted, scores.argmax(0)

    best, parents = lax.scan(forward, emissions[0], emissions[1:])
    return lax.scan(lambda state, row: (row[state], state), best.argmax(), parents, reverse=True)[1]


def edit_distance(a, b):
    def row(above, letter):
        def cell(left, column):
            up, corner, other = column
            return (jnp.minimum(jnp.minimum(left, up) + 1, corner + (other != letter)),) * 2

        rest = lax.scan(cell, above[0] + 1, (above[1:], above[:-1], b))[1]
        return jnp.concatenate([above[:1] + 1, rest]), None

    return lax.scan(row, jnp.arange(len(b) + 1), a)[0][-1]


def knapsack(weights, values):
    room = jnp.arange(2000)

    def step(best, item):
        taken = jnp.roll(best, item[0]) + item[1]
        return jnp.maximum(best, jnp.where(room >= item[0], taken, 0)), None

    return lax.scan(step, jnp.zeros(len(room)), (weights, values))[0]


def adaptive_ode(y, end):
    """Heun's method, which retries a step that is too long."""

    def slope(y):
        return jnp.array([y[1] - y[0] / 10, jnp.sin(y[2]) - y[0] - y[1] / 10, 1])

    def step(state):
        t, h, y = state
        first = slope(y)
        second = slope(y + h * first)
        return lax.cond(
            jnp.abs(second - first).max() * h < 1e-4,
            lambda: (t + h, h * 1.1, y + h / 2 * (first + second)),
            lambda: (t, h / 2, y),
        )

    return lax.while_loop(lambda state: state[0] < end, step, (0.0, 0.1, y))[2]


def shortest_paths(nodes, senders, receivers, lengths):
    def relax(state):
        shorter = state[0].at[receivers].min(state[0][senders] + jnp.abs(lengths))
        return shorter, (shorter < state[0]).any()

    start = jnp.full(nodes, 1e9).at[0].set(0)
    return lax.while_loop(lambda state: state[1], relax, (start, True))[0]


def components(nodes, a, b):
    """Union-find, with a loop and a branch inside the loop over the edges."""

    def join(parents, edge):
        x, y = (lax.while_loop(lambda i: parents[i] != i, lambda i: parents[i], n) for n in edge)
        low, high = jnp.minimum(x, y), jnp.maximum(x, y)
        return lax.cond(x != y, lambda: parents.at[high].set(low), lambda: parents), None

    return lax.scan(join, jnp.arange(nodes), (a, b))[0]


def running_median(samples):
    def step(ring, pair):
        ring = ring.at[pair[0] % len(ring)].set(pair[1])
        return ring, jnp.median(ring)

    return lax.scan(step, jnp.zeros(15), (jnp.arange(len(samples)), samples))[1]


def metropolis(x, count):
    def step(x, key):
        move, coin = jax.random.split(key)
        y = x + 0.3 * jax.random.normal(move, x.shape)
        x = jnp.where(jnp.log(jax.random.uniform(coin)) < (x @ x - y @ y) / 2, y, x)
        return x, x

    return lax.scan(step, x, jax.random.split(jax.random.PRNGKey(0), count))[1]


def wave(u):
    def step(_, pair):
        old, u = pair
        return u, 2 * u - old + 0.2 * (jnp.roll(u, 1) + jnp.roll(u, -1) - 2 * u)

    return lax.fori_loop(0, 100, step, (u, u))[1]


def pendulums(angles, speeds):
    def step(_, pair):
        speeds = pair[1] - jnp.sin(pair[0]) / 100
        return pair[0] + speeds / 100, speeds

    return lax.fori_loop(0, 100, step, (angles, speeds))


def descent(features, labels):
    def step(w, batch):
        def loss(w):
            return jax.nn.softplus(-jnp.sign(batch[1]) * (batch[0] @ w)).mean()

        return w - jax.grad(loss)(w) / 100, None

    return lax.scan(step, jnp.zeros(features.shape[-1]), (features, labels))[0]
