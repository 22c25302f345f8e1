"""Imports PyTorch's functional ATen graphs as `tile` IR.

    exp = torch.ops.aten.exp.default(x)
    total = torch.ops.aten.sum.dim_IntList(exp, [1])

becomes

    %exp = tile.exp %x : tensor<4x8xf32>
    %total = tile.reduce add %exp axes = [1] : tensor<4x8xf32> -> tensor<4xf32>

An op either has a rule in `rules/`, or is rewritten while PyTorch traces, by `decompositions()`.
"""

from typing import TYPE_CHECKING

from fusec.torch.aten.decompositions import covers, decompositions

if TYPE_CHECKING:
    from fusec.torch.aten.graph import import_graph, refusal

__all__ = ["covers", "decompositions", "import_graph", "refusal"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # A model whose programs are cached needs no importer, and so no xDSL.
        if name not in __all__:
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        from fusec.torch.aten import graph

        return getattr(graph, name)
