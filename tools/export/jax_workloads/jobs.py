"""Whole jobs, for `tools/bench race --mode jobs`.

A family is a dictionary with a name in capitals. Each job is a function and then its arguments.
`--mode growth` runs this file again with a `scale` of ten, which `n` applies to the jobs in `work`.
"""

from functools import partial
from math import log

import jax
import jax.numpy as jnp
import numpy as np

from export.jax_workloads import loops

_random = np.random.default_rng(0)


def n(size):
    return size * globals().get("scale", 1)


def floats(*shape, dtype=np.float32):
    return _random.standard_normal(shape, np.float32).astype(dtype)


def complexes(*shape):
    return floats(*shape) + 1j * floats(*shape)


def integers(limit, *shape):
    return _random.integers(0, limit, shape, np.int32)


def _scores(q, k):
    return jnp.einsum("...qd,...kd->...qk", q, k) * q.shape[-1] ** -0.5


def _behind(scores):
    """How far each key lies behind its query."""
    rows, columns = scores.shape[-2:]
    return jnp.arange(rows)[:, None] - jnp.arange(columns)


def _attend(scores, counts, v, fill=-jnp.inf):
    return jax.nn.softmax(jnp.where(counts, scores, fill)) @ v


def causal(q, k, v):
    scores = _scores(q, k)
    return _attend(scores, _behind(scores) >= 0, v)


def decode(q, k, v):
    copies = q.shape[1] // k.shape[1]
    return jax.nn.softmax(_scores(q, k.repeat(copies, 1))) @ v.repeat(copies, 1)


def window(q, k, v):
    behind = _behind(scores := _scores(q, k))
    return _attend(scores, (behind >= 0) & (behind < 256), v)


def sloped(q, k, v, slopes):
    behind = _behind(scores := _scores(q, k))
    return _attend(scores - jnp.abs(slopes)[:, None, None] * behind, behind >= 0, v, -1e9)


def capped(q, k, v, bias):
    return jax.nn.softmax(30 * jnp.tanh(_scores(q, k) / 30) + bias) @ v


def padded(q, k, v, lengths):
    scores = jnp.einsum("bqhd,bkhd->bhqk", q, k) / 9
    counts = jnp.arange(k.shape[1]) <= lengths[:, None, None, None]
    weights = jax.nn.softmax(jnp.where(counts, scores, jnp.finfo(scores.dtype).min))
    return jnp.einsum("bhqk,bkhd->bqhd", weights, v)


def _distances(x, y):
    return (x * x).sum(1, keepdims=True) + (y * y).sum(1) - 2 * x @ y.T


def smoother(x, y, values):
    weights = jnp.exp(_distances(x, y) / -32)
    return weights @ values / weights.sum(1, keepdims=True)


def cross_entropy(x, w, labels):
    return -jnp.take_along_axis(jax.nn.log_softmax(x @ w / 8), labels[:, None], 1).mean()


STREAMS = {
    "causal_attention": (causal, *floats(3, 1, 8, 2048, 64)),
    "grouped_decode": (decode, floats(2, 16, 1, 64), *floats(2, 2, 4, 8192, 64)),
    "projected_logsumexp": (
        lambda x, w: jax.nn.logsumexp(x @ w, 1),
        floats(1024, 128),
        floats(128, 32000) / 8,
    ),
}

STREAM_VARIANTS = {
    "causal_12_heads": (causal, *floats(3, 1, 12, 2048, 64)),
    "causal_bf16": (causal, *floats(3, 1, 8, 2048, 64, dtype=jnp.bfloat16)),
    "sliding_window": (window, *floats(3, 1, 8, 2048, 64)),
    "sloped_odd": (sloped, *floats(3, 1, 6, 1531, 80), floats(6) / 16),
    "capped_biased": (
        capped,
        *(floats(4, 1000, 48), floats(4, 3001, 48), floats(4, 3001, 40), floats(1000, 3001)),
    ),
    "padded_heads_last": (padded, *floats(3, 2, 1024, 8, 72), integers(1024, 2)),
    "library_grouped": (
        lambda q, k, v: jax.nn.dot_product_attention(q, k, v, is_causal=True),
        floats(1, 2048, 8, 64),
        *floats(2, 1, 2048, 2, 64),
    ),
    "no_softmax": (lambda q, k, v: jnp.tril(_scores(q, k)) @ v, *floats(3, 1, 8, 2048, 64)),
    "ungrouped_decode": (decode, floats(2, 16, 1, 128), *floats(2, 2, 16, 4099, 128)),
    "smoother": (smoother, floats(4000, 16), floats(8000, 16), floats(8000, 3)),
    "cross_entropy": (cross_entropy, floats(1024, 128), floats(128, 32000), integers(32000, 1024)),
    "nearest": (lambda x, y: _distances(x, y).min(1), floats(20000, 32), floats(2000, 32)),
    "narrow_mlp": (
        lambda x, a, b: jax.nn.gelu(x @ a) @ b,
        *(floats(16384, 64), floats(64, 512) / 8, floats(512, 64)),
    ),
}


def nucleus(logits):
    """The least likely token that top-p sampling would keep."""
    ranked = jnp.sort(jax.nn.softmax(logits), descending=True)
    return jnp.where(ranked.cumsum(-1) - ranked < 0.9, ranked, 1).min(-1)


def median_filter(image):
    side = len(image) - 2
    around = [image[i : i + side, j : j + side] for i in range(3) for j in range(3)]
    return jnp.median(jnp.stack(around, -1), -1)


def last_flagged(values, flags):
    def later(a, b):
        return jnp.where(b[1], b[0], a[0]), a[1] | b[1]

    return jax.lax.reduce((values, flags > 998), (np.float32(0), False), later, (1,))[0]


def fft_convolution(x, taps):
    return jnp.fft.irfft(jnp.fft.rfft(x, 8192) * jnp.fft.rfft(taps, 8192))


def mandelbrot(c):
    return jax.lax.fori_loop(0, 20, lambda _, z: jnp.where(jnp.abs(z) < 2, z * z + c, z), c)


ORDERS = {
    "sort": (jnp.sort, floats(n(10**6))),
    "argsort_rows": (jnp.argsort, floats(256, n(1024))),
    "top_k": (lambda x: jax.lax.top_k(x, 50), floats(4, n(50257))),
    "cumlogsumexp": (jax.lax.cumlogsumexp, floats(n(10**5))),
    "spectrum": (lambda x: jnp.abs(jnp.fft.rfft(x)), floats(256, n(1024))),
    "phase": (lambda x, y: (jnp.exp(x * 1j) * (y + 2j)).real, *floats(2, n(10**6))),
}

ORDER_VARIANTS = {
    "sort_small_integers": (jnp.sort, integers(1000, 10**6)),
    "lexsort": (lambda *keys: jnp.lexsort(keys), floats(200_000), integers(100, 200_000)),
    "column_medians": (lambda x: jnp.median(x, 0), floats(n(1001), 256)),
    "median_filter": (median_filter, floats(512, 512)),
    "nucleus": (nucleus, floats(4, n(32000))),
    "top_2_of_64": (lambda x: jax.lax.top_k(x, 2), floats(4096, 64)),
    "top_1000": (lambda x: jax.lax.top_k(x, 1000), floats(10**6)),
    "first_10_sorted": (lambda x: jnp.argsort(x)[:, :10], floats(100, 10_000)),
    "cumsum": (jnp.cumsum, floats(10**6)),
    "cummax_columns": (jax.lax.cummax, floats(1024, 1024)),
    "whitened": (lambda z, w: z * w.conj() / jnp.abs(z * w), *complexes(2, 10**6)),
    "beam_power": (lambda w, z: jnp.abs(w @ z) ** 2, complexes(256, 128), complexes(128, 4096)),
    "array_factor": (lambda z, x: (z * jnp.exp(x * 1j)).sum(1), complexes(512), floats(2048, 512)),
    "fft_convolution": (fft_convolution, floats(16, 6000), floats(500)),
    "fft_2d": (jnp.fft.fft2, complexes(480, 640)),
    "mandelbrot": (mandelbrot, complexes(512, 512)),
    "last_flagged": (last_flagged, floats(4, n(250_000)), integers(1000, 4, n(250_000))),
}


def _repeat(count, step, state, first=0):
    return jax.lax.fori_loop(first, count, step, state)


def smoothing(u):
    def step(_, u):
        around = u[2:, 1:-1] + u[:-2, 1:-1] + u[1:-1, 2:] + u[1:-1, :-2]
        return u.at[1:-1, 1:-1].set(around / 4)

    return _repeat(50, step, u)


def running_state(rows):
    return jax.lax.scan(lambda state, row: (jnp.tanh(state + row),) * 2, rows[0], rows)[1]


def messages(features, senders, receivers):
    total = jax.ops.segment_sum(jnp.maximum(features[senders], 0), receivers, len(features))
    degrees = jnp.zeros(len(features)).at[receivers].add(1)
    return total / jnp.maximum(degrees, 1)[:, None]


def cheapest_path(costs):
    """Fills a table row by row, and then walks back up it."""

    def fill(i, table):
        above = jnp.pad(table[i - 1], 1, constant_values=jnp.inf)
        return table.at[i].add(jnp.minimum(above[:-2], jnp.minimum(above[1:-1], above[2:])))

    def back(k, path):
        i, at = len(costs) - 1 - k, path[len(costs) - k]
        near = jnp.clip(at + jnp.arange(-1, 2), 0, costs.shape[1] - 1)
        return path.at[i].set(near[table[i, near].argmin()])

    table = _repeat(len(costs), fill, costs, 1)
    return _repeat(len(costs), back, jnp.full(len(costs), table[-1].argmin()), 1)


def delay_line(samples, ring):
    def step(ring, pair):
        at, sample = pair[0] % len(ring), pair[1]
        return ring.at[at].set(sample + ring[at] / 2), ring[at]

    return jax.lax.scan(step, ring, (jnp.arange(len(samples)), samples))[1]


def pooling_gradient(size, stride):
    def pooled(x):
        shape, steps = (1, size, size, 1), (1, stride, stride, 1)
        return jnp.square(jax.lax.reduce_window(x, -jnp.inf, jax.lax.max, shape, steps, "SAME"))

    return jax.grad(lambda x: pooled(x).sum())


UPDATES = {
    "segment_sum": (
        lambda x, i: jax.ops.segment_sum(x, i, n(5000)),
        *(floats(n(20_000), 16), integers(n(5000), n(20_000))),
    ),
    "embedding_gradient": (
        lambda rows, i: jnp.zeros((n(50_000), 64)).at[i].add(rows),
        *(floats(n(4096), 64), integers(n(50_000), n(4096))),
    ),
    "bincount": (lambda i: jnp.bincount(i, length=n(1000)), integers(n(1000), n(10**5))),
    "recurrence": (
        lambda x: _repeat(len(x), lambda i, a: a.at[i].set(a[i - 1] / 2 + a[i]), x, 1),
        floats(n(20_000)),
    ),
    "stacked_scan": (running_state, floats(n(8000), 64)),
    "oscillator": (
        lambda x: _repeat(n(20_000), lambda _, a: a + jnp.stack([a[1], -a[0]]) * 1e-3, x),
        floats(2),
    ),
    "heat": (smoothing, floats(n(512), 512)),
}

UPDATE_VARIANTS = {
    "messages": (messages, floats(n(10_000), 64), *integers(n(10_000), 2, n(10**5))),
    "segment_max": (
        lambda x, i: jax.ops.segment_max(x, i, 300),
        *(floats(50_000, 7), integers(300, 50_000)),
    ),
    "histogram_2d": (
        lambda x, y: (
            jnp.zeros((64, 64)).at[(x * 8 + 32).astype(int), (y * 8 + 32).astype(int)].add(1)
        ),
        *floats(2, 10**6),
    ),
    "row_histograms": (
        jax.vmap(lambda i: jnp.bincount(i, length=n(256))),
        integers(n(256), 64, n(8192)),
    ),
    "overlap_add": (
        lambda x: (
            jnp.zeros(2**17 + 512).at[jnp.arange(1024)[:, None] * 128 + jnp.arange(512)].add(x)
        ),
        floats(1024, 512),
    ),
    "cheapest_path": (cheapest_path, floats(n(500), 2000)),
    "delay_line": (delay_line, floats(n(4000), 32), floats(n(1000), 32)),
    "pooling_gradient_2": (pooling_gradient(2, 2), floats(8, 56, 56, 64)),
    "pooling_gradient_3": (pooling_gradient(3, 2), floats(8, 56, 56, 64)),
}

LOOPS = {
    "gru": (loops.gru, floats(n(1000), 32), floats(32, 192) / 6, floats(64, 192) / 8),
    "rnn_gradient": (loops.rnn_gradient, floats(n(200), 8, 64), floats(64, 64) / 10),
    "viterbi": (loops.viterbi, floats(n(2000), 32), floats(32, 32)),
    "edit_distance": (loops.edit_distance, *integers(4, 2, n(300))),
    "knapsack": (loops.knapsack, integers(100, 500), floats(500)),
    "adaptive_ode": (partial(loops.adaptive_ode, end=n(50)), floats(3)),
    "shortest_paths": (
        partial(loops.shortest_paths, 5000),
        *(*integers(5000, 2, 30_000), floats(30_000)),
    ),
    "components": (partial(loops.components, n(20_000)), *integers(n(20_000), 2, n(8000))),
    "running_median": (loops.running_median, floats(n(5000))),
    "metropolis": (partial(loops.metropolis, count=2000), floats(8)),
    "wave": (loops.wave, floats(n(100_000))),
    "pendulums": (loops.pendulums, *floats(2, 50_000)),
    "descent": (loops.descent, floats(1000, 16, 20), floats(1000, 16)),
}


def append(keys, values, k, v, at):
    pairs = (keys, k), (values, v)
    return [jax.lax.dynamic_update_slice_in_dim(cache, row, at, 1) for cache, row in pairs]


def decoding_step(keys, values, q, k, v, at):
    keys, values = append(keys, values, k, v, at)
    return keys, values, _attend(_scores(q, keys), jnp.arange(keys.shape[1]) <= at, values)


decoding = {
    "cache_append": (append, *floats(2, 8, n(1024), 64), *floats(2, 8, 1, 64), np.int32(700)),
    "decoding_step": (
        decoding_step,
        *(*floats(2, 8, n(1024), 64), *floats(3, 8, 1, 64), np.int32(700)),
    ),
}
"""These are not raced, but only grown."""
donated = dict.fromkeys(decoding, (0, 1))


def _n_log_n(length):
    return lambda scale: scale * log(length * scale)


_LINEAR = [
    *UPDATES,
    *("top_k", "cumlogsumexp", "phase", "last_flagged", "messages", "row_histograms"),
    *("cheapest_path", "delay_line", "gru", "rnn_gradient", "viterbi", "adaptive_ode"),
    *("components", "running_median", "wave", "decoding_step"),
]
work = dict.fromkeys(_LINEAR, lambda scale: scale) | {
    **dict.fromkeys(("argsort_rows", "spectrum", "column_medians"), _n_log_n(1024)),
    "sort": _n_log_n(10**6),
    "nucleus": _n_log_n(32000),
    "edit_distance": lambda scale: scale**2,
    "cache_append": lambda scale: 1,
}
"""What a job has to do at a scale, up to a constant factor."""


def _fused_attention(torch, q, k, v):
    return torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)


in_pytorch = {"causal_attention": _fused_attention, "causal_12_heads": _fused_attention}
"""Jobs for which PyTorch has a kernel of its own."""
