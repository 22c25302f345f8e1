"""The arguments that a program holds between calls, so that its caller does not pass them.

    func.func @main(%x: ..., %seed: ..., %table: ..., %packed: ...) -> (..., tensor<i64>)
        attributes {tile.init = @main_init, tile.state = ["seed"], tile.kept = array<i64: 0>}
    func.func private @main_init(%table: ..., %w: ...) -> (tensor<i64>, ...)

They come last: the state, the frozen arguments that are kept as they are, and the values that are
prepared from frozen arguments. The function's last results are its next state. `init` takes the
frozen arguments, and gives the first state and then the prepared values.
"""

from dataclasses import dataclass

from xdsl.dialects.builtin import ArrayAttr, DenseArrayBase, ModuleOp, StringAttr, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.traits import SymbolTable

from fusec.diagnostics import error_at

FROZEN = "tile.frozen"
INIT, STATE, KEPT = "tile.init", "tile.state", "tile.kept"


@dataclass(frozen=True)
class Holding:
    init: FuncOp
    state: tuple[str, ...]
    """The names of the globals."""
    kept: tuple[int, ...]
    """Positions among the arguments of `init`."""

    @property
    def count(self) -> int:
        return len(self.init.function_type.outputs) + len(self.kept)


def holding_of(function: FuncOp) -> Holding | None:
    if INIT not in function.attributes:
        return None
    symbol, names, kept = map(function.attributes.get, (INIT, STATE, KEPT))
    init = isinstance(symbol, SymbolRefAttr) and SymbolTable.lookup_symbol(function, symbol)
    if not isinstance(init, FuncOp) or init.is_declaration or INIT in init.attributes:
        raise error_at(function, f"'{INIT}' must name a function that holds nothing itself")
    listed = names.data if isinstance(names, ArrayAttr) else ()
    holding = Holding(
        init,
        tuple(name.data for name in listed if isinstance(name, StringAttr)),
        tuple(map(int, kept.iter_values())) if isinstance(kept, DenseArrayBase) else (),
    )
    if not _fits(holding, function):
        raise error_at(function, f"its last arguments and results do not match those of {symbol}")
    return holding


def init_functions(module: ModuleOp) -> list[FuncOp]:
    holdings = (holding_of(op) for op in module.ops if isinstance(op, FuncOp))
    return [holding.init for holding in holdings if holding]


def passed_count(function: FuncOp) -> int:
    """How many of a function's arguments its caller passes."""
    holding = holding_of(function)
    return len(function.args) - (holding.count if holding else 0)


def _fits(holding: Holding, function: FuncOp) -> bool:
    frozen, made = holding.init.function_type.inputs.data, holding.init.function_type.outputs.data
    if not all(0 <= position < len(frozen) for position in holding.kept):
        return False
    count = len(holding.state)
    held = (*made[:count], *(frozen[position] for position in holding.kept), *made[count:])
    taken, given = function.function_type.inputs.data, function.function_type.outputs.data
    takes_held = taken[len(taken) - len(held) :] == held
    return takes_held and count <= len(made) and given[len(given) - count :] == made[:count]
