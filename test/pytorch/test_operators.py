"""A few operators of each kind against eager. tools/compare operators runs all of them."""

import math

import pytest
import torch
import torch.nn.functional as F
from torch.fx.experimental.proxy_tensor import make_fx
from torch.utils._pytree import tree_leaves

import fusec
from fusec.torch import aten

ops = torch.ops.aten


def compiled(function, device="reference", dynamic=False):
    options = {"fallback": False, "device": device}
    return torch.compile(
        function, backend="fusec", options=options, dynamic=dynamic, fullgraph=True
    )


def with_gradients(function, arguments):
    results = tree_leaves(function(*arguments))
    inputs = [x for x in arguments if getattr(x, "requires_grad", False)]
    outputs = [y for y in results if getattr(y, "requires_grad", False)]
    weights = [torch.arange(y.numel()).cos().view(y.shape).to(y.dtype) for y in outputs]
    return results, torch.autograd.grad(outputs, inputs, weights) if outputs else ()


def check(function, *arguments, ours=None, **how):
    actual = with_gradients(ours or compiled(function, **how), arguments)
    torch.testing.assert_close(actual, with_gradients(function, arguments), equal_nan=True)


def leaf(*shape):
    """In f64, so that the default tolerance holds whatever the order of a sum."""
    return torch.randn(shape, dtype=torch.float64, requires_grad=True)


def imported(function, *arguments, mode="fake"):
    graph = make_fx(function, aten.decompositions(), tracing_mode=mode)(*arguments)
    return aten.import_graph(graph)


def test_every_core_op_has_a_rule_or_a_decomposition():
    names = (n.removeprefix("aten::") for n in torch._C._dispatch_get_all_op_names())
    parts = (name.partition(".") for name in names if "::" not in name)
    every = (getattr(getattr(ops, name), overload or "default") for name, _, overload in parts)
    core = [op for op in every if torch.Tag.core in op.tags]
    assert len(core) > 180
    # AOTAutograd makes these functional, or else answers them from the traced sizes.
    functional = {ops.resize_.default: ops.resize.default, ops.atan2.out: ops.atan2.default}
    functional[ops._native_batch_norm_legit.default] = (
        ops._native_batch_norm_legit_functional.default
    )
    computing = [functional.get(op, op) for op in core if not op.__name__.startswith("sym_")]
    assert [op for op in computing if not aten.covers(op)] == []


def test_types_promote_as_in_eager():
    def function(small, half, flags):
        return (
            *(-small, small + 200, small / 3, small * half, small < 0.5, small.abs(), small.sum()),
            *(half * 1e-5 * 1e5, half == 0.1, (half * 2e4).mean(), half.cumsum(0)),
            *(flags + flags, flags * 2, flags.sum(), torch.where(flags, small, 0.5), half.byte()),
        )

    small = torch.tensor([-128, -7, 0, 127], dtype=torch.int8)
    check(function, small, torch.tensor([0.1, 3, 2.5, 1]).half(), torch.tensor([1, 0, 1, 1]).bool())


@pytest.mark.parametrize("dtype", [torch.int32, torch.float32])
def test_division_rounds_as_in_eager(dtype):
    def function(x, y):
        return x // y, x % y, x.fmod(y), x.div(y, rounding_mode="trunc")

    check(function, torch.tensor([[7], [-7], [0], [6]], dtype=dtype), torch.tensor([2, -2, 3]))


def test_a_view_as_another_type():
    check(
        lambda x: [x.view(to) + 1 for to in (torch.int8, torch.int32, torch.int64)],
        torch.randn(3, 2),
    )


def test_complex_numbers():
    def function(z, w):
        spectrum = torch.fft.rfft(z.real, norm="ortho")
        return (z @ w.mH).exp(), z.prod(1) / 2j, F.pad(z, (1, 0), value=2).cumsum(1), spectrum

    check(function, *torch.randn(2, 3, 4, dtype=torch.complex64))


def test_convolutions_and_their_gradients():
    def function(x, w, bias):
        y = F.conv2d(x, w, bias, stride=(2, 1), padding=(1, 3), dilation=(1, 2), groups=2)
        return F.conv_transpose2d(y, w, stride=(3, 2), padding=1, output_padding=1, groups=2)

    check(function, leaf(2, 4, 6, 5), leaf(6, 2, 3, 2), leaf(6))


def test_pooling_and_its_gradients():
    def function(x):
        return (
            F.max_pool2d(x, 3, 2, 1, ceil_mode=True, return_indices=True),
            F.avg_pool2d(x, (3, 2), 2, 1, ceil_mode=True, count_include_pad=False),
            F.adaptive_avg_pool2d(x, (4, 3)),
            F.adaptive_max_pool2d(x, (3, 4)),
        )

    check(function, leaf(2, 2, 7, 6))


def test_resampling_and_its_gradients():
    def function(x, grid):
        shrunk = F.interpolate(x, (3, 7), mode="bicubic", antialias=True)
        return shrunk, F.grid_sample(x, grid, padding_mode="reflection", align_corners=False)

    check(function, leaf(2, 2, 8, 5), leaf(2, 3, 2, 2))


def test_indexing_and_its_gradients():
    def function(x, rows, columns, values):
        return (
            x[rows, :, columns],
            x.index_put((rows,), values, accumulate=True),
            x.scatter_reduce(
                1, columns[:, None].expand(4, 3, 5), x.sin(), "amax", include_self=False
            ),
            F.embedding(columns, x[0], padding_idx=2),
            x.diagonal(1, 2, 0).sin(),
        )

    check(function, leaf(4, 3, 5), torch.tensor([[-1], [3]]), torch.tensor([0, 2, 0]), leaf(5))


def test_orders_put_nan_last():
    def function(x):
        found = torch.searchsorted(x[1].sort()[0], x[1], right=True)
        return x.sort(descending=True, stable=True), x[1].topk(2)[0], x.cummax(1), x.median(), found

    check(function, torch.tensor([[1, math.nan, -0.0, 0, 1], [3, 2, 3, -math.inf, 7]]))


def test_attention_with_grouped_heads_and_a_query_that_sees_nothing():
    mask = torch.rand(5, 6) < 0.7
    mask[2] = False

    def function(q, k, v):
        return F.scaled_dot_product_attention(q, k, v, mask, enable_gqa=True)

    check(function, leaf(2, 4, 5, 8), leaf(2, 2, 6, 8), leaf(2, 2, 6, 8))


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_attention_never_stores_its_scores(dtype):
    def function(q, k, v, grad):
        result, total = ops._scaled_dot_product_flash_attention_for_cpu(q, k, v, 0.0, True)
        backward = ops._scaled_dot_product_flash_attention_for_cpu_backward
        return backward(grad, q, k, v, result, total, 0.0, True)

    module = imported(
        function, *(torch.empty(1, 2, 2048, 64, dtype=dtype) for _ in range(4))
    ).module
    assert fusec.compile(module, "cpu").stats.scratch_bytes < 2048 * 2048


@pytest.mark.parametrize("kernel", ["efficient", "flash"])
def test_attention_of_a_gpu_drops_the_same_weights_in_both_passes(kernel):
    def function(q, k, v, grad):
        if kernel == "flash":
            result, total, *_, seed, offset, _ = ops._scaled_dot_product_flash_attention(
                q, k, v, 0.5
            )
            rest = (result, total, None, None, 8, 8, 0.5, False, seed, offset)
            return result, *ops._scaled_dot_product_flash_attention_backward(grad, q, k, v, *rest)
        results = ops._scaled_dot_product_efficient_attention(q, k, v, None, True, 0.5)
        backward = ops._scaled_dot_product_efficient_attention_backward
        return results[0], *backward(grad, q, k, v, None, *results, 0.5, [True] * 3 + [False])[:3]

    # With the identity for values, the result shows which weights were kept.
    q, k, grad = (torch.randn(1, 2, 8, 8, requires_grad=True) for _ in range(3))
    v = torch.eye(8).repeat(1, 2, 1, 1).requires_grad_()
    arguments = [x.detach() for x in (q, k, v, grad)]
    program = fusec.compile(imported(function, *arguments).module, "reference")
    result, *gradients = map(torch.tensor, program(*(x.numpy() for x in arguments), 7))
    assert 40 < result.count_nonzero() < 88
    expected = ((q @ k.mT / 8**0.5).softmax(-1) * (result != 0) * 2) @ v
    torch.testing.assert_close(result, expected)
    torch.testing.assert_close(gradients, torch.autograd.grad(expected, (q, k, v), grad))


@torch.no_grad()
def test_the_fused_encoder_layer():
    layer = torch.nn.TransformerEncoderLayer(8, 2, 16, batch_first=True).eval()
    padding = torch.tensor([[False, False, True], [False, False, False]])
    check(lambda x: layer(x, src_key_padding_mask=padding), torch.randn(2, 3, 8))


def test_batch_norm_for_inference():
    mean, variance = torch.rand(2, 3, dtype=torch.float64)
    check(lambda x, *rest: F.batch_norm(x, mean, variance, *rest), leaf(2, 3, 4), leaf(3), leaf(3))
    check(lambda x: F.batch_norm(x, mean.float(), variance.float()), torch.randn(2, 3).half())


def test_a_factorisation_that_fails_raises():
    ours = compiled(lambda a: torch.linalg.inv(a) * a.slogdet()[1].sum())
    check(lambda a: torch.linalg.inv(a) * a.slogdet()[1].sum(), leaf(2, 3, 3), ours=ours)
    with pytest.raises(fusec.Error, match="singular"):
        ours(torch.ones(2, 3, 3, dtype=torch.float64, requires_grad=True))


def test_one_graph_serves_any_batch_and_length():
    def function(x, shift):
        batch, length, _ = x.shape
        y = x[:, 1:].roll(1, 1) * torch.arange(length - 1)[:, None] / length**0.5
        return torch.cat([y, x[:, -1:]], 1).reshape(batch * length, -1).var(0) + shift, length // 2

    ours = compiled(function, "cpu", dynamic=True)
    check(function, leaf(3, 5, 4), 7, ours=ours)
    with torch.compiler.set_stance("fail_on_recompile"):
        check(function, leaf(6, 9, 4), 11, ours=ours)


def test_a_size_may_come_from_data():
    module = imported(
        lambda x: x[x > 0] * x.nonzero().sum(), torch.ones(2, 2), mode="symbolic"
    ).module
    x = torch.tensor([[1.0, -2], [0, 3]])
    assert fusec.compile(module, "reference")(x.numpy()).tolist() == [3, 9]


@pytest.mark.parametrize(
    ("function", "index"),
    [
        (lambda x, i: x[i], -4),
        (lambda x, i: F.embedding(i, x), -1),
        (lambda x, i: x.gather(1, i[None]), 2),
        (lambda x, i: x.index_add(0, i, x[:1]), 3),
    ],
)
def test_an_index_out_of_range_raises(function, index):
    with pytest.raises(fusec.Error, match=r"aten\..*an index is out of range"):
        compiled(function)(torch.ones(3, 2), torch.tensor([index]))


def test_a_refusal_names_the_op_and_its_line():
    def function(x):
        return torch.special.airy_ai(x.exp())

    line = function.__code__.co_firstlineno + 1
    with pytest.raises(fusec.Error, match=rf"test_operators.py:{line}:.*aten.special_airy_ai"):
        compiled(function)(torch.ones(3))


def test_random_tensors_follow_the_seed_and_their_distributions():
    def function(x):
        samples = [torch.rand_like(x), torch.rand_like(x), torch.randn_like(x), F.dropout(x, 0.25)]
        return torch.stack([*samples, torch.randint(-2, 3, x.shape), torch.bernoulli(x / 10)])

    ours, x, draws = compiled(function), torch.ones(40_000), []
    for seed in (1, 1, 2):
        torch.manual_seed(seed)
        draws.append(ours(x))
    assert torch.equal(draws[0], draws[1])
    # Each bound is over four standard errors.
    close = {"rtol": 0, "atol": 0.03}
    torch.testing.assert_close(draws[0].mean(1), torch.tensor([0.5, 0.5, 0, 1, 0, 0.1]), **close)
    variances = torch.tensor([1 / 12, 1 / 12, 1, 1 / 3, 2, 0.09])
    torch.testing.assert_close(draws[0].std(1), variances.sqrt(), **close)
    rows = torch.cat([draws[0], draws[0].roll(1, 1), draws[2]])
    torch.testing.assert_close(rows.corrcoef(), torch.eye(18), **close)


@pytest.mark.parametrize(
    "draw",
    [
        torch.randn_like,
        lambda x: x.new_empty(x.shape).uniform_(2, 3),
        lambda x: torch.empty_like(x).exponential_(),
    ],
)
def test_equal_draws_stay_apart_in_training(draw):
    x = torch.ones(8, requires_grad=True)
    gaps = compiled(lambda x: x * (draw(x) - draw(x)))(x)
    assert gaps.all() and torch.equal(torch.autograd.grad(gaps.sum(), x)[0], gaps)
