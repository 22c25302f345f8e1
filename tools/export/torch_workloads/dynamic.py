"""Models whose input has two dynamic sizes, each with the sizes that it is timed at."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import nn

_WIDTH, _HEAD, _VOCABULARY = 384, 64, 4096
_TOKENS = ((1, 1), (2, 3), (1, 40), (4, 128), (2, 1024))


class Case(NamedTuple):
    model: nn.Module
    input: Callable[[int, int], torch.Tensor]
    sizes: Sequence[tuple[int, int]]


class Layer(nn.Module):
    """As in BERT or, if it is causal, as in Llama."""

    def __init__(self, causal):
        super().__init__()
        self.causal, norm, biased = causal, nn.RMSNorm if causal else nn.LayerNorm, not causal
        self.before_attention, self.before_mlp = norm(_WIDTH), norm(_WIDTH)
        self.qkv, self.out = (nn.Linear(_WIDTH, n * _WIDTH, biased) for n in (3, 1))
        self.up = nn.Linear(_WIDTH, 4 * _WIDTH, biased)
        self.gate = nn.Linear(_WIDTH, 4 * _WIDTH, biased) if causal else None
        self.down = nn.Linear(4 * _WIDTH, _WIDTH, biased)

    def forward(self, x):
        heads = self.qkv(self.before_attention(x)).unflatten(-1, (3, -1, _HEAD))
        mixed = F.scaled_dot_product_attention(*heads.permute(2, 0, 3, 1, 4), is_causal=self.causal)
        x = x + self.out(mixed.transpose(1, 2).flatten(2))
        y = self.before_mlp(x)
        return x + self.down(F.silu(self.gate(y)) * self.up(y) if self.gate else F.gelu(self.up(y)))


def _encoder():
    model = nn.Sequential(Layer(causal=False), Layer(causal=False), nn.LayerNorm(_WIDTH))
    return Case(model, lambda *sizes: torch.randn(*sizes, _WIDTH), _TOKENS)


def _decoder():
    layers = Layer(causal=True), Layer(causal=True), nn.RMSNorm(_WIDTH)
    head = nn.Linear(_WIDTH, _VOCABULARY, bias=False)
    model = nn.Sequential(nn.Embedding(_VOCABULARY, _WIDTH), *layers, head)
    return Case(model, lambda *sizes: torch.randint(_VOCABULARY, sizes), _TOKENS)


def _softmax():
    return Case(nn.Softmax(1), torch.randn, ((50_000, 8), (50_000, 10), (5000, 100), (512, 1024)))


CASES = {"encoder": _encoder, "decoder": _decoder, "softmax": _softmax}
