"""The kernels that some of PyTorch's layers use for inference."""

import math
from typing import Any

import torch.nn.functional as F
from torch import Tensor

from fusec.torch.aten.composites.table import composite

_BY_KEY = 1
"""The kind of mask that has a row for each sequence, and not one for each query."""


@composite("_native_multi_head_attention.default")
def _attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    width: int,
    heads: int,
    in_weight: Tensor,
    in_bias: Tensor,
    out_weight: Tensor,
    out_bias: Tensor,
    mask: Tensor | None = None,
    need_weights: bool = True,
    average: bool = True,
    mask_kind: int | None = None,
) -> tuple[Tensor, Tensor]:
    projections = zip((query, key, value), in_weight.chunk(3), in_bias.chunk(3), strict=True)
    q, k, v = (F.linear(*each).unflatten(2, (heads, -1)).transpose(1, 2) for each in projections)
    scores = (q / math.sqrt(width // heads)) @ k.mT
    if mask is not None:
        mask = mask[:, None, None] if mask_kind == _BY_KEY else mask
        scores = scores.masked_fill(mask != 0, -math.inf)
    weights = scores.softmax(-1)
    result = F.linear((weights @ v).transpose(1, 2).flatten(2), out_weight, out_bias)
    if not need_weights:
        return result, query.new_empty(0)
    return result, weights.mean(1) if average else weights


@composite("_transformer_encoder_layer_fwd.default")
def _encoder_layer(x: Tensor, *arguments: Any) -> Tensor:
    own, (use_gelu, norm_first, eps) = arguments[:6], arguments[6:9]
    norms, up, down = (arguments[9:11], arguments[11:13]), arguments[13:15], arguments[15:17]
    mask, mask_kind = (*arguments[17:], None, None)[:2]

    def attend(y: Tensor) -> Tensor:
        operands: list[Any] = [y, y, y, *own, mask, False, False, mask_kind]
        return _attention(*operands)[0]

    def feed_forward(y: Tensor) -> Tensor:
        hidden = F.linear(y, *up)
        return F.linear(F.gelu(hidden) if use_gelu else hidden.relu(), *down)

    for block, (weight, bias) in zip((attend, feed_forward), norms, strict=True):
        if norm_first:
            x = x + block(F.layer_norm(x, x.shape[-1:], weight, bias, eps))
        else:
            x = F.layer_norm(x + block(x), x.shape[-1:], weight, bias, eps)
    return x
