"""Single kernels and small layers."""

import math

import torch
import torch.nn.functional as F
from torch import nn, randn

from export.torch_workloads.case import Case, bias, cast, gain, weight, workload


def rms_norm(x, w):
    h = x.float()
    return w * (h * torch.rsqrt(h.pow(2).mean(-1, keepdim=True) + 1e-6)).to(x.dtype)


def rotate(x, cos, sin):
    half = x.shape[-1] // 2
    return x * cos + torch.cat((-x[..., half:], x[..., :half]), -1) * sin


def rope_tables(seq, dim):
    angles = torch.outer(torch.arange(seq), 10000 ** (-torch.arange(0, dim, 2) / dim))
    angles = torch.cat((angles, angles), -1)
    return angles.cos(), angles.sin()


def attend(q, k, v, keep):
    scores = q @ k.transpose(-1, -2) / math.sqrt(q.shape[-1])
    return scores.masked_fill(~keep, -math.inf).softmax(-1) @ v


def causal_mask(seq, device=None):
    return torch.ones(seq, seq, dtype=torch.bool, device=device).tril()


@workload
def softmax(rows=7, cols=33):
    return Case(lambda x: x.softmax(-1), (randn(rows, cols),))


@workload
def layernorm(batch=3, seq=7, dim=33):
    return Case(
        lambda x, w, b: F.layer_norm(x, (dim,), w, b),
        (randn(batch, seq, dim), gain(dim), bias(dim)),
    )


@workload
def rmsnorm_residual(batch=3, seq=7, dim=33):
    def fn(x, residual, w):
        h = x + residual
        return rms_norm(h, w), h

    return Case(fn, (randn(batch, seq, dim), randn(batch, seq, dim), gain(dim)))


@workload
def bias_gelu_erf(rows=7, cols=33):
    return Case(lambda x, b: F.gelu(x + b), (randn(rows, cols), bias(cols)))


@workload
def bias_gelu_tanh(rows=7, cols=33):
    return Case(lambda x, b: F.gelu(x + b, approximate="tanh"), (randn(rows, cols), bias(cols)))


@workload
def silu_mul(rows=7, cols=33):
    return Case(lambda g, u: F.silu(g) * u, (randn(rows, cols), randn(rows, cols)))


@workload
def rope(batch=2, heads=3, seq=7, dim=10):
    return Case(rotate, (randn(batch, heads, seq, dim), *rope_tables(seq, dim)))


@workload
def scale_bias_relu(batch=2, channels=5, height=7, width=9):
    return Case(
        lambda x, s, b: F.relu(x * s[:, None, None] + b[:, None, None]),
        (randn(batch, channels, height, width), gain(channels), bias(channels)),
    )


@workload
def column_sum(rows=67, cols=33):
    return Case(lambda dy: dy.sum(0), (randn(rows, cols),))


@workload
def layernorm_backward(rows=21, cols=33):
    def fn(dy, x, mean, rstd, w):
        xhat = (x - mean) * rstd
        g = dy * w
        centred = g - g.mean(-1, keepdim=True) - xhat * (g * xhat).mean(-1, keepdim=True)
        return centred * rstd, (dy * xhat).sum(0), dy.sum(0)

    x = randn(rows, cols)
    var, mean = torch.var_mean(x, -1, correction=0, keepdim=True)
    return Case(fn, (randn(rows, cols), x, mean, torch.rsqrt(var + 1e-5), gain(cols)))


@workload
def layernorm_backward_aten(rows=21, cols=33):
    """The op that autograd itself emits, as torch-mlir decomposes it."""

    def fn(dy, x, mean, rstd, w, b):
        return torch.ops.aten.native_layer_norm_backward(
            dy, x, [cols], mean, rstd, w, b, [True] * 3
        )

    return Case(fn, (*layernorm_backward(rows, cols).args, bias(cols)))


@workload
def softmax_backward(rows=7, cols=33):
    return Case(
        lambda dy, y: torch.ops.aten._softmax_backward_data(dy, y, -1, y.dtype),
        (randn(rows, cols), randn(rows, cols).softmax(-1)),
    )


@workload
def batchnorm_train(batch=4, channels=5, height=7, width=9):
    return Case(
        lambda x, w, b: F.batch_norm(x, None, None, w, b, training=True),
        (randn(batch, channels, height, width), gain(channels), bias(channels)),
    )


@workload
def groupnorm(batch=2, channels=12, height=7, width=9, groups=3):
    return Case(
        lambda x, w, b: F.group_norm(x, groups, w, b),
        (randn(batch, channels, height, width), gain(channels), bias(channels)),
    )


@workload
def masked_attention(batch=2, heads=3, seq=7, dim=10):
    q, k, v = (randn(batch, heads, seq, dim) for _ in range(3))
    return Case(attend, (q, k, v, causal_mask(seq)))


@workload
def sdpa(batch=2, heads=3, seq=7, dim=10):
    return Case(
        lambda q, k, v: F.scaled_dot_product_attention(q, k, v, is_causal=True),
        tuple(randn(batch, heads, seq, dim) for _ in range(3)),
    )


@workload
def mlp(rows=7, dim=33, hidden=65):
    return Case(
        lambda x, w1, b1, w2, b2: F.linear(F.relu(F.linear(x, w1, b1)), w2, b2),
        (randn(rows, dim), weight(dim, hidden), bias(hidden), weight(hidden, dim), bias(dim)),
    )


@workload
def cross_entropy(rows=7, classes=33):
    return Case(F.cross_entropy, (randn(rows, classes), torch.randint(classes, (rows,))))


@workload
def dynamic_add_layernorm(batch=3, seq=7, dim=33):
    dims = {0: torch.export.Dim("batch"), 1: torch.export.Dim("seq")}
    return Case(
        lambda x, r, w, b: F.layer_norm(x + r, (dim,), w, b),
        (randn(batch, seq, dim), randn(batch, seq, dim), gain(dim), bias(dim)),
        (dims, dims, None, None),
    )


@workload
def dynamic_softmax(rows=7, cols=33):
    case = softmax(rows, cols)
    dims = {0: torch.export.Dim("rows"), 1: torch.export.Dim("cols")}
    return Case(case.fn, case.args, (dims,))


@workload
def layernorm_f16(**sizes):
    return cast(layernorm(**sizes), torch.float16)


@workload
def softmax_f16(**sizes):
    return cast(softmax(**sizes), torch.float16)


@workload
def rmsnorm_residual_bf16(**sizes):
    return cast(rmsnorm_residual(**sizes), torch.bfloat16)


@workload
def mlp_embedded_weights(rows=7, dim=33, hidden=65):
    """Module parameters, which become dense_resource constants."""
    layers = nn.Linear(dim, hidden), nn.GELU(), nn.Linear(hidden, dim), nn.LayerNorm(dim)
    return Case(nn.Sequential(*layers).eval(), (randn(rows, dim),))
