"""The rules, by kind. Importing a module registers its rules."""

from fusec.torch.aten.rules import (  # noqa: F401
    attention,
    bags,
    convolution,
    creation,
    elementwise,
    factorisations,
    fourier,
    indexing,
    norms,
    pooling,
    products,
    random,
    reductions,
    resampling,
    scalars,
    sorting,
    special,
    strided,
    views,
    writes,
)
from fusec.torch.aten.rules.table import RULES, find_rule, rule_of

__all__ = ["RULES", "find_rule", "rule_of"]
