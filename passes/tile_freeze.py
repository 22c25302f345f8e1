"""Says which arguments are the same in every call.

    func.func @main(%x: tensor<4x8xf32>, %w: tensor<8x8xf32>) -> ...

becomes, with `arguments=1`,

    func.func @main(%x: tensor<4x8xf32>, %w: tensor<8x8xf32> {tile.frozen}) -> ...
"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.passes import ModulePass

from fusec.analysis.aliases import is_donated
from fusec.diagnostics import error_at
from fusec.dialects import tile
from fusec.passes.common.entry import entry_function, require_tensor
from fusec.passes.common.progress import Progress, progress_of
from fusec.passes.common.signatures import marked, set_marks


@dataclass(frozen=True)
class TileFreeze(ModulePass):
    """Marks the listed arguments as `tile.frozen`, and takes that mark off the others."""

    name = "tile-freeze"

    arguments: tuple[int, ...] = ()
    """Their positions, from 0."""
    entry: str | None = None
    """The function. By default it is `main`, or else the only public one."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        function = entry_function(op, self.entry)
        is_planned = self.arguments and progress_of(function) is not Progress.UNPLANNED
        for position in self.arguments:
            require_tensor(function, position, "freeze")
            if is_planned:
                raise error_at(function, "cannot freeze an argument of a function that is planned")
            if is_donated(function.args[position]):
                raise error_at(function, f"cannot freeze argument {position}: it is donated")
        set_marks(function, tile.FROZEN, self.arguments)


def has_frozen(module: ModuleOp) -> bool:
    functions = (op for op in module.ops if isinstance(op, FuncOp) and not op.is_declaration)
    return any(marked(function, tile.FROZEN) for function in functions)
