"""Converts StableHLO and CHLO to `tile`.

    %0 = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1]
      : (tensor<4x8xf32>, tensor<f32>) -> tensor<4xf32>
    %1 = stablehlo.exponential %0 : tensor<4xf32>

becomes

    %0 = tile.reduce add %x axes = [1] : tensor<4x8xf32> -> tensor<4xf32>
    %1 = tile.exp %0 : tensor<4xf32>
"""

from collections.abc import Sequence
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp, UnregisteredOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from fusec.dialects.stablehlo import HloOp
from fusec.passes.common.foreign import foreign_ops
from fusec.passes.convert_stablehlo_to_tile import (
    batch_norm,
    bits,
    broadcasting,
    calls,
    collectives,
    complexes,
    control,
    draws,
    elementwise,
    generators,
    indexing,
    linear_algebra,
    pooling,
    products,
    reductions,
    scatter,
    sorting,
    special,
    tuples,
    views,
)
from fusec.passes.convert_stablehlo_to_tile.rules import apply_rule
from fusec.passes.importing import Importer, Unsupported
from fusec.passes.importing.pairs import split_complex
from fusec.passes.importing.signless import make_signless

_GROUPS = {
    "Elementwise": (elementwise, bits, special, broadcasting, complexes),
    "Constants and views": (views,),
    "Indexing": (indexing, scatter, pooling),
    "Reductions": (reductions, batch_norm),
    "Sorting": (sorting,),
    "Contractions": (products,),
    "Library routines": (linear_algebra,),
    "Random numbers": (generators, draws),
    "Collectives": (collectives,),
    "Control": (control, calls, tuples),
}

SUPPORTED_OPS = {
    title: sorted(name for module in modules for name in module.RULES)
    for title, modules in _GROUPS.items()
}
"""The names of the ops that the pass converts, by kind."""


@dataclass(frozen=True)
class ConvertStablehloToTile(ModulePass):
    """Converts StableHLO and CHLO ops to `tile` ops, and their control flow to `scf`.

    Calls are inlined first. Sizes, offsets and loop counters are computed on the host wherever
    they do not depend on a tensor's data. Every op that cannot be converted is reported.
    """

    name = "convert-stablehlo-to-tile"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        if not any(map(_is_ours, op.walk())):
            return
        calls.resolve_calls(op)
        collectives.run_futures_at_once(op)
        draws.count_draws(op)
        foreign = foreign_ops(op)
        for top in [top for top in op.ops if top not in foreign]:
            tuples.flatten_tuples(top)
            make_signless(top)
            split_complex(top)
        Importer(_convert).run(op)


def _is_ours(op: Operation) -> bool:
    if isinstance(op, UnregisteredOp):
        return op.op_name.data.startswith(("stablehlo.", "chlo."))
    return isinstance(op, HloOp)


def _convert(b: Importer, op: Operation) -> Sequence[SSAValue] | None:
    if not _is_ours(op) or op.name == "stablehlo.return":
        return None
    if not isinstance(op, HloOp):
        raise Unsupported
    return apply_rule(b, op)
