"""Says which arguments a function may overwrite and return.

    func.func @main(%cache: tensor<64x8xf32>, %row: tensor<1x8xf32>) -> ...

becomes, with `arguments=0`,

    func.func @main(%cache: tensor<64x8xf32> {tile.donated}, %row: tensor<1x8xf32>) -> ...
"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects import func
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from fusec.analysis.aliases import is_donated
from fusec.diagnostics import error_at
from fusec.dialects import tile
from fusec.dialects.device import overwritten_arguments
from fusec.passes.common.entry import entry_function, require_tensor
from fusec.passes.common.progress import Progress, progress_of
from fusec.passes.common.signatures import marked, set_marks


@dataclass(frozen=True)
class TileDonate(ModulePass):
    """Marks the listed arguments as `tile.donated`, and takes that mark off the others."""

    name = "tile-donate"

    arguments: tuple[int, ...] = ()
    """Their positions, from 0."""
    entry: str | None = None
    """The function. By default it is `main`, or else the only public one."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        function = entry_function(op, self.entry)
        for position in self.arguments:
            require_tensor(function, position, "donate")
        # What the function holds is its own to overwrite.
        allowed = {*self.arguments, *range(tile.passed_count(function), len(function.args))}
        if progress_of(function) is not Progress.OUTLINED:
            donated = allowed.intersection(marked(function, tile.DONATED))
            set_marks(function, tile.DONATED, donated.union(self.arguments))
        elif kept := sorted(set(overwritten_arguments(function)) - allowed):
            message = f"it was lowered to overwrite argument {kept[0]}, which is not donated"
            raise error_at(function, message)


def has_donations(module: ModuleOp) -> bool:
    functions = (op for op in module.ops if isinstance(op, func.FuncOp) and not op.is_declaration)
    return any(overwritten_arguments(f) or any(map(is_donated, f.args)) for f in functions)
