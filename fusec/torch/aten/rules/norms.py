"""Batch norm out of training. Tracing it as its parts took most of AOTAutograd's time on a CNN."""

from fusec.torch.aten.importer import Importer
from fusec.torch.aten.rules.table import rule
from fusec.torch.aten.tensors import Tensor


@rule("_native_batch_norm_legit_no_training.default")
def _batch_norm(
    b: Importer,
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    mean: Tensor,
    variance: Tensor,
    momentum: float,
    eps: float,
) -> tuple[Tensor, Tensor, Tensor]:
    """As in eager, the four vectors become two before they meet the image."""
    x = x.widened()
    mean, inverse = mean.to(x.dtype), (variance.to(x.dtype) + eps).apply("rsqrt")
    scale = inverse if weight is None else inverse * weight.flatten()
    shift = -mean * scale if bias is None else bias.flatten().to(x.dtype) - mean * scale
    return x * scale.broadcast([1], x.sizes) + shift.broadcast([1], x.sizes), mean, inverse
