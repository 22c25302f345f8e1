"""Random tensors. An element is a function of the call's seed and its own position, so it fuses.

The generator is SplitMix64, from Steele, Lea and Flood, "Fast Splittable Pseudorandom Number
Generators" (2014). It takes a tenth of the ops of Philox, which would fill a kernel by itself.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from fusec.dialects.tile import Size
from fusec.dtypes import BF16, F32, F64, I32, I64, UI64, DType
from fusec.passes.importing import Unsupported
from fusec.torch.aten.complexes import Complex, Value, as_tensor
from fusec.torch.aten.importer import Importer
from fusec.torch.aten.rules.sorting import search, sort
from fusec.torch.aten.rules.table import rule
from fusec.torch.aten.tensors import Operand, Tensor, arange

_GAMMA = 0x9E3779B97F4A7C15
_MIXES = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))
_STREAM = 2**44
"""Each random tensor has this many positions of the seed's sequence to itself."""


def new_key(b: Importer) -> Tensor:
    """The generator's state at the start of a stream that nothing else uses."""
    if b.node.kwargs.get("generator") is not None:
        raise Unsupported("only the default generator is supported")
    b.draws += 1
    return b.random_seed().to(UI64) + b.draws * _STREAM * _GAMMA % 2**64


def bits_at(key: Tensor, positions: Tensor) -> Tensor:
    x = positions.to(UI64) * _GAMMA + key
    for shift, factor in _MIXES:
        x = (x ^ x.apply("shr", shift)) * factor
    return x ^ x.apply("shr", 31)


def _bits(b: Importer, sizes: Sequence[Size]) -> Tensor:
    return bits_at(new_key(b), arange(b, b.host.product(sizes), UI64).reshape(sizes))


def _digits(dtype: DType) -> int:
    return 8 if dtype is BF16 else int(np.finfo(dtype.numpy).nmant) + 1


def fraction(bits: Tensor, dtype: DType) -> Tensor:
    """Uniform in [0, 1). It has only as many digits as the type, so it never rounds up to 1."""
    digits = _digits(dtype)
    whole = bits.apply("shr", 64 - digits).to(I64 if dtype is F64 else I32)
    return whole.to(dtype.arithmetic) * 2.0**-digits


def _uniform(b: Importer, sizes: Sequence[Size] | None = None) -> Tensor:
    """With the digits of f32 at least."""
    return fraction(_bits(b, b.shape if sizes is None else sizes), F64 if b.dtype is F64 else F32)


def _normal(b: Importer) -> Tensor:
    """By the transform of Box and Muller. For f32, one draw has the bits for both its numbers."""
    bits, dtype = _bits(b, b.shape), F64 if b.dtype is F64 else F32
    other = _bits(b, b.shape) if dtype is F64 else bits.apply("shl", 32)
    radius = ((1 - fraction(bits, dtype)).apply("log") * -2).apply("sqrt")
    return radius * (fraction(other, dtype) * math.tau).apply("cos")


@rule("rand rand_like", complex=True)
def _rand(b: Importer, *_: Any) -> Value:
    parts = [fraction(_bits(b, b.shape), b.dtype) for _ in range(1 + b.example.is_complex())]
    return Complex(*parts) if b.example.is_complex() else parts[0]


@rule("randn randn_like", complex=True)
def _randn(b: Importer, *_: Any) -> Any:
    return Complex(_normal(b), _normal(b)) * 0.5**0.5 if b.example.is_complex() else _normal(b)


@rule("uniform", parts=[0])
def _between(b: Importer, x: Any, low: float, high: float) -> Tensor:
    return fraction(_bits(b, b.shape), b.dtype) * (high - low) + low


@rule("normal.Tensor_Tensor normal.Tensor_float normal.float_Tensor normal.float_float")
def _gaussian(b: Importer, mean: Operand, deviation: Operand, *_: Any) -> Tensor:
    if isinstance(deviation, Tensor):
        b.require(deviation >= 0, "a standard deviation is negative")
    return _normal(b) * deviation + mean


rule("normal_functional")(lambda b, x, mean, deviation: _gaussian(b, mean, deviation))
rule("log_normal")(lambda b, x, mean, deviation: _gaussian(b, mean, deviation).apply("exp"))


def _exponential(b: Importer, sizes: Sequence[Size] | None = None) -> Tensor:
    """It is never 0, as callers divide by it."""
    u = _uniform(b, sizes)
    return -(-u.apply("max", 2.0 ** -(_digits(u.dtype) + 1))).apply("log1p")


rule("exponential")(lambda b, x, rate: _exponential(b) / rate)
rule("geometric")(lambda b, x, p: (_exponential(b) / -math.log1p(-p)).apply("ceil"))


@rule("cauchy")
def _cauchy(b: Importer, x: Any, median: float, scale: float) -> Tensor:
    return ((_uniform(b) - 0.5) * math.pi).apply("tan") * scale + median


def _integers(b: Importer, low: Operand, high: Operand) -> Tensor:
    span = (as_tensor(b, high, I64) - low).to(UI64)
    return (_bits(b, b.shape) % span).to(I64) + low


rule("randint.default randint.generator")(lambda b, high, sizes: _integers(b, 0, high))
rule("randint.low randint.low_generator")(lambda b, low, high, sizes: _integers(b, low, high))
rule("randint_like.default randint_like.Tensor")(lambda b, x, high: _integers(b, 0, high))
rule("randint_like.low_dtype")(lambda b, x, low, high: _integers(b, low, high))


@rule("random")
def _random(b: Importer, x: Any, *bounds: int | None) -> Tensor:
    """With no upper bound, it is the last of the integers that the type holds in a row."""
    low, high = ((0, None), (0, *bounds), bounds)[len(bounds)]
    last = 2 ** _digits(b.dtype) if b.dtype.is_float else int(b.dtype.highest)
    span = (last + 1 if high is None else high) - (low or 0)
    bits = _bits(b, b.shape)
    return (bits % span if span < 2**64 else bits).to(I64) + (low or 0)


@rule("bernoulli")
def _bernoulli(b: Importer, x: Tensor, p: Operand | None = None) -> Tensor:
    p = x if p is None else p
    if isinstance(p, Tensor):
        b.require((p >= 0) & (p <= 1), "a probability is not between 0 and 1")
    return _uniform(b) < p


@rule("native_dropout")
def _dropout(b: Importer, x: Tensor, p: float, train: bool | None) -> tuple[Tensor, Any]:
    if train is False or p == 0:
        return x, True
    kept = _uniform(b) >= p
    return x.widened() * kept * (1 / (1 - p) if p < 1 else 0), kept


@rule("rrelu_with_noise_functional")
def _random_leak(
    b: Importer, x: Tensor, noise: Tensor, low: float, high: float, train: bool, *_: Any
) -> tuple[Tensor, Tensor]:
    slopes = _uniform(b) * (high - low) + low if train else x.widened().like((low + high) / 2)
    slopes = (x <= 0).pick(slopes, 1)
    return x.widened() * slopes, slopes if train else noise


@rule("randperm")
def _permutation(b: Importer, count: Size) -> Tensor:
    return sort(b, _bits(b, [count]), 0)[1]


@rule("multinomial")
def _multinomial(b: Importer, weights: Tensor, count: Size, replacement: bool) -> Tensor:
    axis, weights = weights.rank - 1, weights.widened()
    b.require((weights >= 0) & (weights < math.inf), "a weight is negative or not finite")
    b.require(weights.reduce("add", [axis]) > 0, "the weights are all 0")
    if replacement and count != 1:
        totals = weights.to(F64).scan("add", axis)
        whole = totals.narrow(axis, b.host.sub(totals.sizes[axis], 1), 1)
        return search(b, totals, fraction(_bits(b, b.shape), F64) * whole, right=True)
    # The order in which exponential clocks of these rates ring is a sample with no replacement.
    return sort(b, weights / _exponential(b, weights.sizes), axis, True, count)[1]
