"""Which function of a module is the program."""

from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.dialects.func import FuncOp

from fusec.diagnostics import error_at
from fusec.dialects import tile
from fusec.dialects.types import is_tensor


def entry_function(module: ModuleOp, name: str | None) -> FuncOp:
    """The function called `name`, or else `main`, or else the only public one."""
    defined = {
        op.sym_name.data: op
        for op in module.ops
        if isinstance(op, FuncOp) and not op.is_declaration
    }
    public = [op for op in defined.values() if op.sym_visibility != StringAttr("private")]
    if function := defined.get("main" if name is None else str(name).removeprefix("@")):
        return function
    if name is None and len(public) == 1:
        return public[0]
    if not defined:
        raise error_at(module, "the module defines no function")
    problem = "choose an entry point" if name is None else f"there is no function @{name}"
    raise error_at(module, f"{problem}; the module has {', '.join(f'@{n}' for n in defined)}")


def require_tensor(function: FuncOp, position: int, verb: str) -> None:
    """Checks a position that a user gave. `verb` says what was asked for it."""
    count, cannot = tile.passed_count(function), f"cannot {verb} argument {position}"
    if not 0 <= position < count:
        has = f"{count} argument{'s' * (count != 1)}"
        raise error_at(function, f"{cannot}: the function has {has}")
    if not is_tensor(argument := function.args[position]):
        raise error_at(function, f"{cannot}: it is an {argument.type}")
