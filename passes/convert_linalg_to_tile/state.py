"""Turns `ml_program` globals into values, so that no later pass meets a side effect.

    ml_program.global private mutable @count(dense<0> : tensor<i64>) : tensor<i64>
    func.func @main() {
      %old = ml_program.global_load @count : tensor<i64>
      ...
      ml_program.global_store @count = %new : tensor<i64>

becomes

    func.func @main(%old: tensor<i64>) -> tensor<i64>
        attributes {tile.init = @main_init, tile.state = ["count"]} {
      ...
      return %new : tensor<i64>

where `@main_init` returns the zero. A global that nothing stores to becomes a constant.
"""

from collections.abc import Iterator, Sequence

from xdsl.dialects import arith, func, scf, tensor
from xdsl.dialects.builtin import (
    ArrayAttr,
    ComplexType,
    DenseIntOrFPElementsAttr,
    DenseResourceAttr,
    FloatAttr,
    IntegerAttr,
    ModuleOp,
    StringAttr,
    SymbolRefAttr,
)
from xdsl.dialects.ml_program import GlobalOp
from xdsl.ir import Block, Operation, OpResult, SSAValue, SSAValues
from xdsl.rewriter import InsertPoint, Rewriter
from xdsl.utils.type import get_element_type_or_self

from fusec.diagnostics import error_at
from fusec.dialects import stablehlo, tile
from fusec.passes.common.calls import inline_calls
from fusec.passes.common.foreign import foreign_ops
from fusec.passes.common.signatures import append_arguments, append_results, init_function
from fusec.passes.convert_linalg_to_tile.converter import has_hlo

STORE = "ml_program.global_store"
LOADS = ("ml_program.global_load", "ml_program.global_load_const")
OPS = (GlobalOp.name, *LOADS, STORE)

_LOOPS = ("scf.for", "scf.while", "stablehlo.while")
_BRANCHES = ("scf.if", "scf.index_switch", "scf.execute_region", "stablehlo.if", "stablehlo.case")
_Constant = DenseIntOrFPElementsAttr | DenseResourceAttr | FloatAttr | IntegerAttr

Values = dict[str, SSAValue]
"""What each global holds at one point of a function."""


def thread_globals(module: ModuleOp) -> None:
    if not any(_accesses(module)):
        return
    inline_calls(module)
    foreign = foreign_ops(module)
    functions = [op for op in module.ops if isinstance(op, func.FuncOp) and op not in foreign]
    declared = {op.sym_name.data: op for op in module.ops if isinstance(op, GlobalOp)}
    for function in functions:
        for access in _accesses(function):
            _verify(access, declared.get(_name(access)))
    stored = set(_stored(module))
    for function in functions:
        if used := dict.fromkeys(map(_name, _accesses(function))):
            _thread_function(function, [declared[name] for name in used], stored)


def _thread_function(function: func.FuncOp, used: Sequence[GlobalOp], stored: set[str]) -> None:
    if len(function.body.blocks) > 1:
        raise error_at(function, "cannot compile a function of several blocks; use scf")
    block, values = function.body.block, Values()
    state = [op for op in used if op.sym_name.data in stored]
    names = [op.sym_name.data for op in state]
    for op in used:
        if op not in state:
            values[op.sym_name.data] = _first_value(op, block)
    if state:
        init = init_function(function)
        append_results(init, [_first_value(op, init.body.block) for op in state])
        earlier = function.attributes.get(tile.STATE, ArrayAttr([]))
        assert isinstance(earlier, ArrayAttr)
        function.attributes[tile.STATE] = ArrayAttr([*earlier, *map(StringAttr, names)])
        arguments = append_arguments(function, [op.type for op in state])
        values.update(zip(names, arguments, strict=True))
        for name in filter(SSAValue.is_valid_name, names):
            values[name].name_hint = name
    _thread(block, values)
    append_results(function, [values[name] for name in names])


def _first_value(op: GlobalOp, block: Block) -> SSAValue:
    """Builds a global's initial value at the start of the block."""
    if not isinstance(op.value, _Constant):
        raise error_at(op, f"the global @{op.sym_name.data} needs its initial value in the file")
    kind: type[Operation] = arith.ConstantOp
    # In a module with StableHLO, only that importer takes complex numbers apart.
    is_complex = isinstance(get_element_type_or_self(op.type), ComplexType)
    if is_complex and has_hlo(op.parent_op() or op):
        kind = stablehlo.OPS["stablehlo.constant"]
    built = [kind.create(properties={"value": op.value}, result_types=[op.value.type])]
    if op.value.type != op.type:
        built.append(tensor.CastOp.create(operands=built[0].results, result_types=[op.type]))
    for each in built:
        each.location = op.location
    Rewriter.insert_op(built, InsertPoint.at_start(block))
    return built[-1].results[0]


def _thread(block: Block, values: Values) -> None:
    """Leaves in `values` what the globals hold at the block's end."""
    for op in list(block.ops):
        if op.name in LOADS:
            Rewriter.replace_op(op, [], [values[_name(op)]])
        elif op.name == STORE:
            values[_name(op)] = op.operands[0]
            Rewriter.erase_op(op)
        elif names := _stored(op):
            _thread_through(op, names, values)
        else:
            for inner in (inner for region in op.regions for inner in region.blocks):
                _thread(inner, values)


def _thread_through(op: Operation, names: Sequence[str], values: Values) -> None:
    """Makes a loop carry the globals that it stores to, and a branch yield them."""
    is_loop = op.name in _LOOPS
    if not (is_loop or op.name in _BRANCHES) or any(len(r.blocks) > 1 for r in op.regions):
        raise error_at(op, f"cannot compile a store to a global inside '{op.name}'")
    types = [values[name].type for name in names]
    if is_loop:
        op.operands = [*op.operands, *(values[name] for name in names)]
    for region in op.regions:
        if not region.blocks:
            region.add_block(Block([scf.YieldOp()]))
        block, inner = region.block, dict(values)
        # StableHLO's condition gives only its verdict, so it cannot pass a store on.
        is_verdict = op.name == "stablehlo.while" and region is op.regions[0]
        if is_verdict and any(_stored(each) for each in block.ops):
            raise error_at(op, "cannot compile a store to a global in the condition of a loop")
        if is_loop:
            for name, type_ in zip(names, types, strict=True):
                inner[name] = block.insert_arg(type_, len(block.args))
        _thread(block, inner)
        if (end := block.last_op) is not None and not is_verdict:
            end.operands = [*end.operands, *(inner[name] for name in names)]
    added = [OpResult(type_, op, len(op.results) + n) for n, type_ in enumerate(types)]
    op.results = SSAValues([*op.results, *added])
    values.update(zip(names, added, strict=True))


def _verify(access: Operation, declared: GlobalOp | None) -> None:
    name, value = _name(access), (access.operands or access.results)[0]
    if declared is None:
        raise error_at(access, f"the module has no global @{name}")
    if value.type != declared.type:
        raise error_at(access, f"the global @{name} is a {declared.type}, not a {value.type}")
    if access.name == STORE and declared.is_mutable is None:
        raise error_at(access, f"the global @{name} is not mutable")


def _accesses(root: Operation) -> Iterator[Operation]:
    return (op for op in root.walk() if op.name in (*LOADS, STORE))


def _stored(root: Operation) -> list[str]:
    return list(dict.fromkeys(_name(op) for op in _accesses(root) if op.name == STORE))


def _name(access: Operation) -> str:
    # xDSL's own `global_load_const` has another name for the property.
    symbol = access.properties.get("global") or access.properties["global_attr"]
    assert isinstance(symbol, SymbolRefAttr)
    return symbol.root_reference.data
