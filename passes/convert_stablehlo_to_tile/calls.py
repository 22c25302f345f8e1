"""Composites, custom calls and annotations."""

import re
from collections.abc import Callable, Sequence

from xdsl.dialects import func
from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, ModuleOp, StringAttr, SymbolRefAttr
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.rewriter import Rewriter
from xdsl.utils.exceptions import VerifyException

from fusec.diagnostics import error_at
from fusec.dialects.stablehlo import OPS, HloOp, checks
from fusec.dialects.tile.base import require
from fusec.passes.common.calls import inline_calls
from fusec.passes.convert_stablehlo_to_tile import expectations, lapack, sorting
from fusec.passes.convert_stablehlo_to_tile.reductions import reduce_windows, windows_of
from fusec.passes.convert_stablehlo_to_tile.rules import Rule, Rules, has_rule, static
from fusec.passes.importing import Importer, Unsupported
from fusec.passes.importing.steering import steering_of

RULES = Rules(["stablehlo.composite"])

Values = Sequence[SSAValue]

_WITH_FUNCTION = ("stablehlo.dynamic_reduce_window", "ApproxTopK", "stablehlo.dynamic_approx_top_k")


def resolve_calls(module: ModuleOp) -> None:
    """Inlines calls and composites, and gives other ops the bodies of the functions they name."""
    functions = {op.sym_name.data: op for op in module.ops if isinstance(op, func.FuncOp)}

    def callee(symbol: Attribute | None) -> func.FuncOp:
        name = symbol.root_reference.data if isinstance(symbol, SymbolRefAttr) else None
        require(name in functions, "expected the name of a function of this module")
        return functions[name or ""]

    named = set[Attribute | None]()
    for op in list(module.walk()):
        if isinstance(op, HloOp) and op.name in ("stablehlo.composite", "stablehlo.custom_call"):
            named.add(op.find("decomposition"))
            try:
                _resolve(op, callee)
            except VerifyException as fault:
                raise error_at(op, f"cannot compile '{op.name}': {fault}") from None
    inline_calls(module)
    # The decomposition of an op that has a rule is never called, and may not be convertible.
    for name, function in functions.items():
        inlined = function.parent and len(function.body.blocks) == 1
        private = function.sym_visibility == StringAttr("private")
        if inlined and private and SymbolRefAttr(name) in named:
            Rewriter.erase_op(function)


def _resolve(op: HloOp, callee: Callable[[Attribute | None], func.FuncOp]) -> None:
    composite = op.name == "stablehlo.composite"
    target = op.get("name" if composite else "call_target_name", StringAttr).data
    # An export spells a CHLO op as a composite or as a custom call.
    name = re.sub(r"^mhlo\.", "chlo.", target).replace("topk", "top_k")
    new: Operation
    if name.startswith("chlo.") and has_rule(name):
        given = op.find("composite_attributes" if composite else "mhlo.attributes")
        properties = dict(given.data) if isinstance(given, DictionaryAttr) else {}
        new = OPS[name].create(
            operands=op.operands, result_types=op.result_types, properties=properties
        )
        new.verify_()
    elif composite:
        function = callee(op.find("decomposition"))
        signature = function.function_type.inputs.data, function.function_type.outputs.data
        require(
            signature == (op.operand_types, op.result_types), "its decomposition has other types"
        )
        new = func.CallOp(function.sym_name.data, op.operands, op.result_types)
    else:
        if target in _WITH_FUNCTION:
            named = op.get("called_computations", ArrayAttr).data
            op.add_region(callee(named[0] if named else None).body.clone())
            op.properties.pop("called_computations", op.attributes.pop("called_computations", None))
        return
    new.location = op.location
    new.attributes |= steering_of(op)
    Rewriter.replace_op(op, new)


@RULES("sdy.mesh", "sdy.reshard", "sdy.sharding_constraint")
def _annotation(b: Importer, op: HloOp) -> Values:
    """There is one device, so how a tensor would be spread over several changes nothing."""
    return op.operands


def _shape_assertion(b: Importer, op: HloOp) -> Values:
    require(op.operands, "expected a condition")
    # The message is a template for sizes that a cf.assert cannot fill in.
    message = op.get("error_message", StringAttr).data.partition(" Obtained dimension variables")[0]
    b.check(op.operands[0], re.sub(r"\{\d+\}", "?", re.sub(r" \(= \{\d+\}\)", "", message)))
    return []


def _dynamic_reduce_window(b: Importer, op: HloOp) -> Values:
    require(
        op.results and len(op.operands) == 2 * len(op.results) + 5, "expected 5 window operands"
    )
    require(len(op.regions) == len(op.regions[0].blocks) == 1, "its function must have one block")
    *operands, sizes, strides, spreads, dilations, padding = op.operands
    rank = len(checks.reduction(op, operands))
    checks.indices([sizes, strides, spreads, dilations], (rank,))
    checks.indices([padding], (rank, 2))
    steps = [static(b, x, "strides and dilations") for x in (strides, dilations, spreads)]
    require(
        all(n > 0 for listed in steps for n in listed), "strides and dilations must be positive"
    )
    amounts = [b.scalar(padding, [axis, side]) for axis in range(rank) for side in (0, 1)]
    windows = windows_of(b.scalars(sizes), steps[0], steps[1], amounts, steps[2])
    return reduce_windows(b, op.regions[0], operands, windows)


_TARGETS: dict[str, Rule] = {
    "shape_assertion": _shape_assertion,
    "stablehlo.dynamic_reduce_window": _dynamic_reduce_window,
    "stablehlo.dynamic_top_k": sorting.dynamic_top_k,
    "stablehlo.dynamic_approx_top_k": sorting.approximate_top_k,
    "ApproxTopK": sorting.approximate_top_k,
    **expectations.TARGETS,
    "Sharding": _annotation,
    "LayoutConstraint": _annotation,
    "annotate_device_placement": _annotation,
}


@RULES("custom_call", pairs=True)
def _custom_call(b: Importer, op: HloOp) -> SSAValue | Values:
    target = op.get("call_target_name", StringAttr).data
    if target in _TARGETS:
        return _TARGETS[target](b, op)
    if (values := lapack.convert(b, op, target)) is None:
        raise Unsupported(f"its target @{target} is unknown")
    return values
