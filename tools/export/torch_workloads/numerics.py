"""Gradients, optimisers, losses, stencils and integer arithmetic."""

import torch
import torch.nn.functional as F
from torch import randint, randn
from torch.export import Dim
from torch.fx.experimental.proxy_tensor import make_fx

from export.torch_workloads.case import Case, bias, weight, workload


def gradient(loss, args, count):
    """The gradients of `loss` by its first `count` arguments, as a graph of plain ops."""
    derive = torch.func.grad(loss, argnums=tuple(range(count)))
    return Case(make_fx(lambda *xs: derive(*xs))(*args), args)


@workload
def mlp_gradients(rows=7, dim=5, hidden=6):
    def loss(w1, b1, w2, x, y):
        return (F.linear(F.gelu(F.linear(x, w1, b1)).tanh(), w2).sigmoid() - y).square().mean()

    args = weight(dim, hidden), bias(hidden), weight(hidden, 3), randn(rows, dim), randn(rows, 3)
    return gradient(loss, args, 3)


@workload
def conv_gradients(image=6):
    def loss(w, x):
        return F.conv2d(x, w, stride=2, padding=1).relu().sum()

    return gradient(loss, (randn(4, 3, 3, 3), randn(2, 3, image, image)), 2)


@workload
def adam_step(rows=7, cols=9):
    def fn(p, g, m, v, step):
        g = g * (1 / (torch.linalg.vector_norm(g) + 1e-6)).clamp(max=1)
        m, v = m.lerp(g, 0.1), torch.addcmul(0.999 * v, g, g, value=0.001)
        scale = (v / (1 - 0.999**step)).sqrt() + 1e-8
        return torch.addcdiv(0.99 * p, m / (1 - 0.9**step), scale, value=-0.1), m, v

    p, g, m, v = (randn(rows, cols) for _ in range(4))
    return Case(fn, (p, g, m, v.square(), torch.tensor(3.0)))


@workload
def heat_stencil(size=9):
    """Printed with debug locations."""

    def fn(u):
        around = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:]
        v = u.clone()
        v[1:-1, 1:-1] = 0.25 * around
        v[::2, ::3] *= 2
        return v.roll(2, 0) - v.flip(1), F.pad(v[None], (1, 2, 2, 0), mode="replicate")

    return Case(fn, (randn(size, size),), printing={"enable_debug_info": True})


@workload
def losses(rows=7, classes=5):
    """Printed in generic form."""

    def fn(x, y, labels):
        return (
            F.binary_cross_entropy_with_logits(x, y.sigmoid()),
            F.kl_div(x.log_softmax(-1), y.softmax(-1), reduction="batchmean"),
            F.smooth_l1_loss(x, y),
            F.cosine_similarity(x, y),
            F.cross_entropy(x, labels, label_smoothing=0.1),
            x.logsumexp(0),
        )

    args = randn(rows, classes), randn(rows, classes), randint(classes, (rows,))
    return Case(fn, args, printing={"print_generic_op_form": True})


@workload
def integer_ops(rows=5, cols=9):
    def fn(a, b, pixels):
        mixed = (a * 31 ^ b) & 0xFFFF
        return (
            a // b, a % b, torch.div(a, b, rounding_mode="trunc"), mixed, a.abs().amax(1),
            a.clamp(-5, 9).cumsum(1), (a > b).any(0), (a != 0).all(), a.to(torch.int8),
            pixels.float() / 255, (pixels > 100).sum(1), b.prod(0),
        )  # fmt: skip

    a, b = randint(-300, 300, (rows, cols)), randint(1, 9, (rows, cols), dtype=torch.int32)
    return Case(fn, (a, b, randint(256, (rows, cols), dtype=torch.uint8)))


@workload
def statistics(rows=9, cols=5):
    def fn(x, picks):
        centred = x - x.mean(0)
        covariance = torch.einsum("ni,nj->ij", centred, centred) / (rows - 1)
        distances = (x[:, None] - x).square().sum(-1).sqrt()
        return (
            covariance.diagonal(), covariance.triu(1), distances, x.std(1), x @ x[0],
            x.index_select(1, picks), torch.stack([x.amin(1), x.amax(1)]).repeat(2, 1),
            torch.diag_embed(x[0]),
        )  # fmt: skip

    return Case(fn, (randn(rows, cols), randint(cols, (3,))))


@workload
def special_functions(count=33):
    def fn(x, y):
        return (
            torch.atan2(x, y), x.expm1(), x.abs().log1p(), x.sinh(), x.round(), x.sign(),
            x.abs() ** 0.5, x**-2, x.fmod(y), x.remainder(y), F.mish(x), F.logsigmoid(x),
            x.log().nan_to_num(), x.isinf() | x.isnan(), x.half().tanh(), torch.linspace(0, 1, 5),
        )  # fmt: skip

    return Case(fn, (randn(count), randn(count)))


@workload
def dynamic_ranges(rows=3, length=9):
    """Sizes that are computed from a dynamic one."""

    def fn(x):
        n = x.shape[1]
        return (
            x[:, ::2] * torch.arange(0, n, 2), x.flip(1).cumsum(1) / n, x.var(1),
            torch.cat([x, x], 1).roll(1, 0), F.pad(x, (2, 1), value=1.0).argmax(1),
            x[:, :, None].expand(-1, -1, 2).flatten(1),
        )  # fmt: skip

    return Case(fn, (randn(rows, length),), ({1: Dim.DYNAMIC},))


@workload
def upsampling_gradient(image=3):
    def fn(dy):
        sizes = [2 * image] * 2, [2, 2, image, image]
        return torch.ops.aten.upsample_nearest2d_backward(dy, *sizes)

    return Case(fn, (randn(2, 2, 2 * image, 2 * image),))


@workload
def seeded_dropout(rows=5, cols=7):
    """Dropout from a counter-based hash, and a few matrix functions of it."""

    def fn(x, seed):
        h = (torch.arange(x.numel()).view_as(x) + seed) * 0x2545F4914F6CDD1D
        y = torch.where((h ^ (h >> 29)) & 1 == 0, 2 * x, 0)
        return y, y[:, :rows].trace(), y.unfold(1, 3, 2), y.norm(1, 0), y.cumprod(1), y.tril(-1)

    return Case(fn, (randn(rows, cols), torch.tensor(7)))
