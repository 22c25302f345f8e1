"""MLIR's `inline` and `symbol-dce`, which xDSL lacks. `fusec-opt` has them under those names."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from xdsl.context import Context
from xdsl.dialects import func
from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.ir import Block, Operation
from xdsl.passes import ModulePass
from xdsl.traits import SymbolTable

from fusec.passes.common.calls import Functions, calls_in, erase_unreferenced, flatten


@dataclass(frozen=True)
class Inline(ModulePass):
    """Inlines calls, and drops the private functions that this leaves unused.

    It leaves a call that is recursive, is marked `no_inline`, or has a callee of several blocks.
    """

    name = "inline"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        for table in _tables(op):
            functions = {f.sym_name.data: f for f in table.ops if isinstance(f, func.FuncOp)}
            callees = {
                name: function
                for name, function in _not_recursive(functions).items()
                if not _is_kept(function)
            }
            for caller in list(table.ops):
                if not caller.has_trait(SymbolTable, value_if_unregistered=False):
                    flatten(caller, callees, keep=_is_kept)
            _drop_unused(table, lambda symbol: isinstance(symbol, func.FuncOp))


@dataclass(frozen=True)
class SymbolDCE(ModulePass):
    """Drops the private functions, globals and other symbols that nothing live refers to."""

    name = "symbol-dce"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        for table in _tables(op):
            _drop_unused(table, lambda symbol: True)


def _tables(root: Operation) -> Iterator[Block]:
    """The bodies of modules, innermost first."""
    holders = [op for op in root.walk() if op.has_trait(SymbolTable, value_if_unregistered=False)]
    return (block for op in reversed(holders) for block in op.regions[0].blocks)


def _is_kept(op: Operation) -> bool:
    return op.get_attr_or_prop("no_inline") is not None


def _not_recursive(functions: Functions) -> Functions:
    """All but enough functions to break every cycle of calls, so that inlining comes to an end."""
    rest = dict(functions)
    graph = {name: [c.callee.root_reference.data for c in calls_in(f)] for name, f in rest.items()}
    while True:
        try:
            TopologicalSorter({name: graph[name] for name in rest}).prepare()
        except CycleError as cycle:
            for name in cycle.args[1]:
                rest.pop(name, None)
        else:
            return rest


def _drop_unused(table: Block, may_go: Callable[[Operation], bool]) -> None:
    private = {
        name.data: op
        for op in table.ops
        if isinstance(name := op.get_attr_or_prop("sym_name"), StringAttr)
        if op.get_attr_or_prop("sym_visibility") == StringAttr("private") and may_go(op)
    }
    erase_unreferenced(table, private)
