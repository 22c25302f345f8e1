"""Changes a function's arguments and results, and keeps what is recorded of each in step."""

from collections.abc import Collection, Mapping, Sequence

from xdsl.dialects import func
from xdsl.dialects.builtin import (
    ArrayAttr,
    DictionaryAttr,
    FunctionType,
    StringAttr,
    SymbolRefAttr,
    UnitAttr,
)
from xdsl.ir import Attribute, Block, BlockArgument, Region, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.dialects import tile


def marked(function: func.FuncOp, mark: str) -> list[int]:
    """The positions of the arguments that have this attribute."""
    return [n for n, own in enumerate(_attributes(function)) if mark in own]


def set_marks(function: func.FuncOp, mark: str, positions: Collection[int]) -> None:
    """Gives this attribute to the arguments at `positions`, and takes it from the others."""
    attributes = _attributes(function)
    for position, own in enumerate(attributes):
        own.pop(mark, None)
        if position in positions:
            own[mark] = UnitAttr()
    _set_attributes(function, attributes)


def set_sizes(function: func.FuncOp, sizes: Mapping[SSAValue, Sequence[tile.SizeRange]]) -> None:
    """Declares the dynamic sizes of some arguments."""
    attributes = _attributes(function)
    for argument, own in zip(function.args, attributes, strict=False):
        if sizes.get(argument):
            own[tile.SIZES] = tile.sizes_attr(sizes[argument])
    _set_attributes(function, attributes)


def drop_sizes(function: func.FuncOp) -> None:
    function.attributes.pop(tile.SIZE_CLASSES, None)
    given = [each.data.items() for each in function.arg_attrs or ()]
    _set_attributes(function, [{k: v for k, v in own if k != tile.SIZES} for own in given])


def append_arguments(
    function: func.FuncOp, types: Sequence[Attribute], are_complex: Collection[int] = ()
) -> list[BlockArgument]:
    """`are_complex` has the positions, in `types`, of those that callers see as complex."""
    block, first = function.body.block, len(function.args)
    arguments = [block.insert_arg(type_, first + n) for n, type_ in enumerate(types)]
    _set_attributes(function, _attributes(function))
    listed = [*tile.complex_arguments(function), *(first + n for n in are_complex)]
    tile.record_complex(function, listed, ())
    _update_type(function)
    return arguments


def erase_arguments(function: func.FuncOp, positions: Collection[int]) -> None:
    remaining = [n for n in range(len(function.args)) if n not in positions]
    attributes, were_complex = _attributes(function), tile.complex_arguments(function)
    for position in sorted(positions, reverse=True):
        function.body.block.erase_arg(function.args[position])
    _set_attributes(function, [attributes[n] for n in remaining])
    function.attributes.pop(tile.COMPLEX_ARGUMENTS, None)
    tile.record_complex(function, [n for n, old in enumerate(remaining) if old in were_complex], ())
    _update_type(function)


def append_results(function: func.FuncOp, values: Sequence[SSAValue]) -> None:
    end = function.get_return_op()
    assert end is not None
    end.operands = [*end.operands, *values]
    if function.res_attrs is not None:
        function.res_attrs = ArrayAttr([*function.res_attrs, *[DictionaryAttr({})] * len(values)])
    _update_type(function)


def init_function(function: func.FuncOp) -> func.FuncOp:
    """The function's `init`, which is first made, with an empty body, if it has none."""
    if holding := tile.holding_of(function):
        return holding.init
    assert function.parent is not None
    taken = {op.get_attr_or_prop("sym_name") for op in function.parent.ops}
    name = f"{function.sym_name.data}_init"
    while StringAttr(name) in taken:
        name += "_"
    init = func.FuncOp(name, ((), ()), Region(Block([func.ReturnOp()])), "private")
    init.location = function.location
    Rewriter.insert_op(init, InsertPoint.after(function))
    function.attributes[tile.INIT] = SymbolRefAttr(name)
    return init


def _attributes(function: func.FuncOp) -> list[dict[str, Attribute]]:
    given = [dict(each.data) for each in function.arg_attrs or ()]
    return given + [{} for _ in function.args[len(given) :]]


def _set_attributes(function: func.FuncOp, attributes: Sequence[dict[str, Attribute]]) -> None:
    function.arg_attrs = ArrayAttr(map(DictionaryAttr, attributes)) if any(attributes) else None


def _update_type(function: func.FuncOp) -> None:
    end = function.get_return_op()
    assert end is not None
    function.function_type = FunctionType.from_lists(
        function.body.block.arg_types, end.operand_types
    )
