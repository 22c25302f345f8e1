"""The layers of transformers and of vision models, and whole transformer blocks."""

import math

import jax
import jax.numpy as jnp
import numpy as np

from .case import Case, bias, cast, gain, randn, weight, workload


def normalize(x, axes):
    mean, var = x.mean(axes, keepdims=True), x.var(axes, keepdims=True)
    return (x - mean) * jax.lax.rsqrt(var + 1e-5)


def layer_norm(x, w, b):
    return normalize(x, -1) * w + b


def rms_norm(x, w):
    h = x.astype(jnp.float32)
    return w * (h * jax.lax.rsqrt((h**2).mean(-1, keepdims=True) + 1e-6)).astype(x.dtype)


def rotate(x, cos, sin):
    half = x.shape[-1] // 2
    return x * cos + jnp.concatenate((-x[..., half:], x[..., :half]), -1) * sin


def rope_tables(seq, dim):
    angles = np.outer(np.arange(seq), 10000 ** (-np.arange(0, dim, 2) / dim))
    angles = np.concatenate((angles, angles), -1).astype(np.float32)
    return np.cos(angles), np.sin(angles)


def attend(q, k, v, keep):
    scores = jnp.einsum("bhqd,bhkd->bhqk", q, k) / math.sqrt(q.shape[-1])
    return jax.nn.softmax(jnp.where(keep, scores, -jnp.inf)) @ v


def causal_mask(seq):
    return jnp.tril(jnp.ones((seq, seq), bool))


def split_heads(x, heads):
    return x.reshape(*x.shape[:2], heads, x.shape[2] // heads).transpose(0, 2, 1, 3)


def merge_heads(x):
    batch, heads, seq, dim = x.shape
    return x.transpose(0, 2, 1, 3).reshape(batch, seq, heads * dim)


@workload
def softmax(rows=7, cols=33):
    return Case(lambda x: jax.nn.softmax(x), (randn(rows, cols),))


@workload
def layernorm(batch=3, seq=7, dim=33):
    return Case(layer_norm, (randn(batch, seq, dim), gain(dim), bias(dim)))


@workload
def rmsnorm_residual(batch=3, seq=7, dim=33):
    def fn(x, residual, w):
        h = x + residual
        return rms_norm(h, w), h

    return Case(fn, (randn(batch, seq, dim), randn(batch, seq, dim), gain(dim)))


@workload
def bias_gelu_erf(rows=7, cols=33):
    return Case(lambda x, b: jax.nn.gelu(x + b, approximate=False), (randn(rows, cols), bias(cols)))


@workload
def bias_gelu_tanh(rows=7, cols=33):
    return Case(lambda x, b: jax.nn.gelu(x + b), (randn(rows, cols), bias(cols)))


@workload
def silu_mul(rows=7, cols=33):
    return Case(lambda g, u: jax.nn.silu(g) * u, (randn(rows, cols), randn(rows, cols)))


@workload
def rope(batch=2, heads=3, seq=7, dim=10):
    return Case(rotate, (randn(batch, heads, seq, dim), *rope_tables(seq, dim)))


@workload
def scale_bias_relu(batch=2, height=7, width=9, channels=5):
    return Case(
        lambda x, s, b: jax.nn.relu(x * s + b),
        (randn(batch, height, width, channels), gain(channels), bias(channels)),
    )


@workload
def column_sum(rows=67, cols=33):
    return Case(lambda dy: dy.sum(0), (randn(rows, cols),))


@workload
def layernorm_backward(rows=21, cols=33):
    return Case(
        lambda dy, x, w, b: jax.vjp(layer_norm, x, w, b)[1](dy),
        (randn(rows, cols), randn(rows, cols), gain(cols), bias(cols)),
    )


@workload
def softmax_backward(rows=7, cols=33):
    return Case(
        lambda dy, x: jax.vjp(jax.nn.softmax, x)[1](dy),
        (randn(rows, cols), randn(rows, cols)),
    )


@workload
def batchnorm_train(batch=4, height=7, width=9, channels=5):
    return Case(
        lambda x, w, b: normalize(x, (0, 1, 2)) * w + b,
        (randn(batch, height, width, channels), gain(channels), bias(channels)),
    )


@workload
def groupnorm(batch=2, height=7, width=9, channels=12, groups=3):
    def fn(x, w, b):
        grouped = x.reshape(batch, height, width, groups, channels // groups)
        return normalize(grouped, (1, 2, 4)).reshape(x.shape) * w + b

    return Case(fn, (randn(batch, height, width, channels), gain(channels), bias(channels)))


@workload
def masked_attention(batch=2, heads=3, seq=7, dim=10):
    q, k, v = (randn(batch, heads, seq, dim) for _ in range(3))
    return Case(attend, (q, k, v, np.tri(seq, dtype=bool)))


@workload
def sdpa(batch=2, seq=7, heads=3, dim=10):
    return Case(
        lambda q, k, v: jax.nn.dot_product_attention(q, k, v, is_causal=True),
        tuple(randn(batch, seq, heads, dim) for _ in range(3)),
    )


@workload
def mlp(rows=7, dim=33, hidden=65):
    return Case(
        lambda x, w1, b1, w2, b2: jax.nn.relu(x @ w1 + b1) @ w2 + b2,
        (randn(rows, dim), weight(dim, hidden), bias(hidden), weight(hidden, dim), bias(dim)),
    )


@workload
def cross_entropy(rows=7, classes=33):
    def fn(logits, labels):
        return -jnp.take_along_axis(jax.nn.log_softmax(logits), labels[:, None], -1).mean()

    labels = np.random.randint(classes, size=rows, dtype=np.int32)
    return Case(fn, (randn(rows, classes), labels))


@workload
def gpt2_block(batch=2, seq=7, dim=48, heads=4):
    def fn(x, g1, b1, wqkv, bqkv, wo, bo, g2, b2, wup, bup, wdown, bdown):
        qkv = layer_norm(x, g1, b1) @ wqkv + bqkv
        q, k, v = (split_heads(t, heads) for t in jnp.split(qkv, 3, -1))
        x = x + merge_heads(attend(q, k, v, causal_mask(seq))) @ wo + bo
        return x + jax.nn.gelu(layer_norm(x, g2, b2) @ wup + bup) @ wdown + bdown

    args = [randn(batch, seq, dim)]
    args += [gain(dim), bias(dim), weight(dim, 3 * dim), bias(3 * dim)]
    args += [weight(dim, dim), bias(dim), gain(dim), bias(dim)]
    args += [weight(dim, 4 * dim), bias(4 * dim), weight(4 * dim, dim), bias(dim)]
    return Case(fn, tuple(args))


@workload
def llama_block(batch=2, seq=7, dim=48, heads=4, kv_heads=2, hidden=100):
    head_dim = dim // heads

    def fn(x, cos, sin, g1, wq, wk, wv, wo, g2, wgate, wup, wdown):
        h = rms_norm(x, g1)
        q = rotate(split_heads(h @ wq, heads), cos, sin)
        k = rotate(split_heads(h @ wk, kv_heads), cos, sin)
        v = split_heads(h @ wv, kv_heads)
        k, v = (jnp.repeat(t, heads // kv_heads, 1) for t in (k, v))
        x = x + merge_heads(attend(q, k, v, causal_mask(seq))) @ wo
        h = rms_norm(x, g2)
        return x + (jax.nn.silu(h @ wgate) * (h @ wup)) @ wdown

    kv_dim = kv_heads * head_dim
    args = [randn(batch, seq, dim), *rope_tables(seq, head_dim), gain(dim)]
    args += [weight(dim, dim), weight(dim, kv_dim), weight(dim, kv_dim), weight(dim, dim)]
    args += [gain(dim), weight(dim, hidden), weight(dim, hidden), weight(hidden, dim)]
    return Case(fn, tuple(args))


@workload
def dynamic_add_layernorm(batch=3, seq=7, dim=33):
    return Case(
        lambda x, r, w, b: layer_norm(x + r, w, b),
        (randn(batch, seq, dim), randn(batch, seq, dim), gain(dim), bias(dim)),
        ("batch, seq, _", "batch, seq, _", "_", "_"),
    )


@workload
def layernorm_f16(**sizes):
    return cast(layernorm(**sizes), np.float16)


@workload
def rmsnorm_residual_bf16(**sizes):
    return cast(rmsnorm_residual(**sizes), jnp.bfloat16)


@workload
def mlp_embedded_weights(**sizes):
    """Closed-over arrays, which become dense<"0x..."> constants."""
    case = mlp(**sizes)
    return Case(lambda x: case.fn(x, *case.args[1:]), case.args[:1])
