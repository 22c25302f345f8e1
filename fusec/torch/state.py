"""Makes the last arguments of an imported function into state, which its program holds."""

from collections.abc import Mapping

from xdsl.dialects.builtin import ArrayAttr, ModuleOp, StringAttr
from xdsl.dialects.func import FuncOp

from fusec.dialects import tile
from fusec.dtypes import Array
from fusec.errors import Error
from fusec.passes.common import signatures
from fusec.passes.common.entry import entry_function
from fusec.passes.importing import Builder


def hold_state(module: ModuleOp, first: Mapping[str, Array], seed: Array | None) -> None:
    """The function already returns the next value of each of `first`. A seed comes after them."""
    function = entry_function(module, None)
    for name, value in first.items():
        if value.dtype.kind == "c":
            raise Error(f"'{name}' is written and complex; pass it as an input instead")
    if seed is not None:
        signatures.append_results(function, [_at_end(function).apply("add", function.args[-1], 1)])
        first = {**first, "seed": seed}
    if first:
        init = signatures.init_function(function)
        signatures.append_results(init, list(map(_at_end(init).array, first.values())))
        function.attributes[tile.STATE] = ArrayAttr(map(StringAttr, first))


def _at_end(function: FuncOp) -> Builder:
    b, end = Builder(), function.get_return_op()
    assert end is not None
    b.anchor, b.location = end, function.location
    return b
