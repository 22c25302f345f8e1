"""Inlines calls. It needs only `func`, so importers can use it before they convert anything."""

from collections import Counter
from collections.abc import Callable, Iterator

from xdsl.dialects import func
from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, ModuleOp, StringAttr, SymbolRefAttr
from xdsl.ir import Attribute, Block, Operation, SSAValue
from xdsl.rewriter import Rewriter

from fusec.diagnostics import error_at
from fusec.dialects import tile
from fusec.dialects.types import is_tensor

Functions = dict[str, func.FuncOp]


def inline_calls(module: ModuleOp, entry: str | None = None) -> None:
    """Inlines every call to a function of one block, and drops the private ones left unused.

    Given `entry`, only that function and what it still refers to are kept.
    """
    functions = {op.sym_name.data: op for op in module.ops if isinstance(op, func.FuncOp)}
    if entry is not None and entry not in functions:
        raise error_at(module, f"the module has no function @{entry}")
    called = {call.callee.root_reference.data for op in module.ops for call in calls_in(op)}
    roots = [
        name
        for name, function in functions.items()
        if function.sym_visibility != StringAttr("private") or name not in called
    ]
    others = [op for op in module.ops if not isinstance(op, func.FuncOp)]
    pending = [
        *(roots if entry is None else [entry]),
        *(s for op in others for s in symbols_in(op)),
    ]
    kept, acyclic = set[str](), set[func.FuncOp]()
    while pending:
        if (name := pending.pop()) in functions and name not in kept:
            kept.add(name)
            _refuse_recursion(functions[name], functions, acyclic)
            flatten(functions[name], functions)
            pending += symbols_in(functions[name])
    for name, function in functions.items():
        if name not in kept:
            Rewriter.erase_op(function)


def erase_unreferenced(table: Block, symbols: dict[str, Operation]) -> None:
    """Erases those of `symbols` that the table's other ops do not refer to, even indirectly."""
    unreached, removable = dict(symbols), set(symbols.values())
    pending = [op for op in table.ops if op not in removable]
    while pending:
        pending += [unreached.pop(name) for name in symbols_in(pending.pop()) if name in unreached]
    for op in unreached.values():
        Rewriter.erase_op(op)


def calls_in(root: Operation) -> Iterator[func.CallOp]:
    return (op for op in root.walk() if isinstance(op, func.CallOp))


def symbols_in(root: Operation) -> Iterator[str]:
    for op in root.walk():
        pending: list[Attribute] = [*op.properties.values(), *op.attributes.values()]
        while pending:
            match attribute := pending.pop():
                case SymbolRefAttr():
                    yield attribute.root_reference.data
                case ArrayAttr():
                    pending += attribute.data
                case DictionaryAttr():
                    pending += attribute.data.values()


def _refuse_recursion(root: func.FuncOp, functions: Functions, acyclic: set[func.FuncOp]) -> None:
    active = {root: calls_in(root)}
    while active:
        call = next(active[next(reversed(active))], None)
        if call is None:
            acyclic.add(active.popitem()[0])
        elif (callee := functions.get(call.callee.root_reference.data)) and callee not in acyclic:
            if callee in active:
                raise error_at(call, f"recursion is not supported: {call.callee} calls itself")
            active[callee] = calls_in(callee)


def flatten(
    function: Operation,
    functions: Functions,
    keep: Callable[[Operation], bool] = lambda call: False,
) -> None:
    """Works from the caller down, so that a chain of calls copies each body once."""
    if not (pending := list(calls_in(function))):
        return
    pins = Counter({tile.pin_of(op) for op in function.walk()})
    while pending:
        call = pending.pop()
        callee = functions.get(call.callee.root_reference.data)
        if callee is None or keep(call) or len(callee.body.blocks) != 1:
            continue
        *body, end = callee.body.block.ops
        if not isinstance(end, func.ReturnOp):
            continue
        values: dict[SSAValue, SSAValue] = dict(zip(callee.args, call.arguments, strict=True))
        clones = [op.clone(values) for op in body]
        _repin(call, clones, pins)
        Rewriter.replace_op(call, clones, [values[value] for value in end.operands])
        pending += (inner for clone in clones for inner in calls_in(clone))


def _repin(call: func.CallOp, clones: list[Operation], uses: Counter[str | None]) -> None:
    """Each call's pins stay groups of their own, as `name#2`. A call's own pin takes in its ops."""
    uses.update({tile.pin_of(op) for op in clones})
    for op in clones:
        if (name := tile.pin_of(op)) is not None and uses[name] > 1:
            op.attributes[tile.PIN] = StringAttr(f"{name}#{uses[name]}")
        elif name is None and tile.PIN in call.attributes and any(map(is_tensor, op.results)):
            op.attributes[tile.PIN] = call.attributes[tile.PIN]
