"""Kernels, the modules that hold them, and launches."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import (
    ArrayAttr,
    DenseArrayBase,
    DictionaryAttr,
    FunctionType,
    IndexType,
    IntegerAttr,
    SymbolRefAttr,
    UnitAttr,
    i32,
    i64,
)
from xdsl.dialects.utils import parse_assignment
from xdsl.ir import Attribute, Block, BlockArgument
from xdsl.parser import Parser
from xdsl.traits import (
    IsolatedFromAbove,
    IsTerminator,
    NoTerminator,
    SymbolOpInterface,
    SymbolTable,
)
from xdsl.utils.exceptions import VerifyException

from fusec.dialects.upstream.gpu.memory import asynchronous
from fusec.dialects.upstream.table import Directive, Reading, Row, Writing
from fusec.dialects.upstream.table.directives import require_count
from fusec.dialects.upstream.table.elements import Values
from fusec.dialects.upstream.table.properties import Flag, Integer, Property, SymbolName, Text

_INDEX = IndexType()
_SIZES = {
    level: [f"{size}Size{axis}" for axis in "XYZ"]
    for level, size in (("blocks", "grid"), ("threads", "block"), ("clusters", "cluster"))
}
"""The operands that count the blocks, the threads and the clusters of a launch."""

_POSITIONS = {"clusters": (12, 15), "blocks": (0, 6), "threads": (3, 9)}
"""Where each level's ids and sizes start among the arguments of a `gpu.launch`."""


def _keep_attributes(r: Reading, key: str, found: Sequence[dict[str, Attribute]]) -> None:
    if any(found):
        r.properties[key] = ArrayAttr(map(DictionaryAttr, found))


def _read_arguments(r: Reading, key: str) -> list[Parser.Argument]:
    """`(%a: A {attributes}, ...)`. The attributes go to the property `key`."""

    def one() -> tuple[Parser.Argument, dict[str, Attribute]]:
        argument, attributes = r.parser.parse_argument(), r.parser.parse_optional_attr_dict()
        argument.location = r.parser.parse_optional_location()
        return argument, attributes

    pairs = r.in_parens(one)
    _keep_attributes(r, key, [attributes for _, attributes in pairs])
    return [argument for argument, _ in pairs]


def _write_listed(w: Writing, items: Sequence[BlockArgument | Attribute], key: str) -> None:
    listed: Any = w.op.properties.get(key)

    def one(number: int) -> None:
        item = items[number]
        w.put(*((item, ": ", item.type) if isinstance(item, BlockArgument) else (item,)))
        if listed:
            w.printer.print_op_attributes(listed.data[number].data)

    with w.printer.in_parens():
        w.printer.print_list(range(len(items)), one)


def _read_attributions(r: Reading) -> None:
    """` workgroup(%a: A) private(%b: B)`: the memory that the kernel is given."""
    assert r.arguments is not None
    if r.takes("workgroup"):
        shared = _read_arguments(r, "workgroup_attrib_attrs")
        r.properties["workgroup_attributions"] = IntegerAttr(len(shared), i64)
        r.arguments += shared
    if r.takes("private"):
        r.arguments += _read_arguments(r, "private_attrib_attrs")


def _attributions(op: Any) -> tuple[Sequence[BlockArgument], Sequence[BlockArgument]]:
    if op.name == "gpu.func":
        first = len(op.function_type.inputs)
    else:
        first = 12 if op.clusterSizeX is None else 18
    count, arguments = op.workgroup_attributions, op.regions[0].first_block.args
    middle = first + (0 if count is None else count.value.data)
    if not first <= middle <= len(arguments):
        raise VerifyException(f"expected at least {max(first, middle)} arguments")
    return arguments[first:middle], arguments[middle:]


def _write_attributions(w: Writing) -> None:
    for keyword, arguments in zip(("workgroup", "private"), _attributions(w.op), strict=True):
        if arguments:
            w.put(f" {keyword}")
            _write_listed(w, arguments, f"{keyword}_attrib_attrs")
    w.names_arguments = True


def _read_signature(r: Reading) -> None:
    def result() -> tuple[Attribute, dict[str, Attribute]]:
        return r.parser.parse_type(), r.parser.parse_optional_attr_dict()

    r.arguments, results = _read_arguments(r, "arg_attrs"), []
    if r.takes("->"):
        listed = r.parser.parse_optional_comma_separated_list(r.parser.Delimiter.PAREN, result)
        results = [(r.parser.parse_type(), {})] if listed is None else listed
    _keep_attributes(r, "res_attrs", [attributes for _, attributes in results])
    inputs = [argument.type for argument in r.arguments]
    r.properties["function_type"] = FunctionType.from_lists(inputs, [t for t, _ in results])


def _write_signature(w: Writing) -> None:
    op: Any = w.op
    inputs, outputs = op.function_type.inputs.data, op.function_type.outputs.data
    _write_listed(w, op.regions[0].first_block.args[: len(inputs)], "arg_attrs")
    if outputs:
        w.put(" -> ")
        _write_listed(w, outputs, "res_attrs")


def _read_geometry(r: Reading) -> None:
    """` blocks(%x, %y, %z) in (%nx = %a, %ny = %b, %nz = %c) threads(...) in (...)`"""
    names: dict[int, Parser.UnresolvedArgument] = {}
    for level, (first_id, first_size) in _POSITIONS.items():
        if level != "clusters":
            r.parser.parse_keyword(level)
        elif not r.takes(level):
            continue
        ids = r.in_parens(lambda: r.parser.parse_argument(expect_type=False))
        r.parser.parse_keyword("in")
        sizes = r.in_parens(lambda: parse_assignment(r.parser))
        if len(ids) != 3 or len(sizes) != 3:
            r.parser.raise_error(f"expected three ids and three sizes of {level}")
        for axis, (name, count) in enumerate(sizes):
            names |= {first_id + axis: ids[axis], first_size + axis: name}
            r.operands[_SIZES[level][axis]] = [count]
    r.arguments = [names[position].resolve(_INDEX) for position in sorted(names)]


def _write_geometry(w: Writing) -> None:
    block = w.op.regions[0].first_block
    assert block is not None
    for level, (first_id, first_size) in _POSITIONS.items():
        if counts := [count for name in _SIZES[level] for count in w.values[name]]:
            w.put(f" {level}(", block.args[first_id : first_id + 3], ") in (")
            w.put_rows((block.args[first_size + i], " = ", n) for i, n in enumerate(counts))
            w.put(")")


def _read_size_type(r: Reading) -> None:
    type = r.parser.parse_type() if r.takes(":") else _INDEX
    r.types["gridSizeX"] = [type]


def _write_size_type(w: Writing) -> None:
    if (types := w.types("gridSizeX")) != [_INDEX]:
        w.put(" : ", types)


def _read_kernel_operands(r: Reading) -> None:
    def one() -> tuple[Any, Attribute]:
        operand = r.parser.parse_unresolved_operand()
        r.parser.parse_punctuation(":")
        return operand, r.parser.parse_type()

    pairs = r.in_parens(one) if r.takes("args") else []
    r.operands["kernelOperands"] = [operand for operand, _ in pairs]
    r.types["kernelOperands"] = [type for _, type in pairs]


def _write_kernel_operands(w: Writing) -> None:
    if operands := w.values["kernelOperands"]:
        w.put(" args(")
        w.put_rows((operand, " : ", operand.type) for operand in operands)
        w.put(")")


def _check_clusters(op: Any, values: Values) -> None:
    if count := sum(len(values[name]) for name in _SIZES["clusters"]):
        require_count("cluster sizes", count, 3)


def _check_body(op: Any, values: Values) -> None:
    if (block := op.regions[0].first_block) is None:
        raise VerifyException("the body is empty")
    if op.name == "gpu.launch":
        _check_clusters(op, values)
    elif op.function_type is None:
        raise VerifyException("'function_type' is missing")
    elif block.arg_types[: len(inputs := op.function_type.inputs.data)] != inputs:
        raise VerifyException("the body's arguments must have the types of the signature")
    shared, private = _attributions(op)
    counts = {"workgroup_attrib_attrs": len(shared), "private_attrib_attrs": len(private)}
    if op.name == "gpu.func":
        counts["arg_attrs"] = len(op.function_type.inputs)
        counts["res_attrs"] = len(op.function_type.outputs)
    for key in counts.keys() & op.properties.keys():
        found = [entry for entry in op.properties[key] if isinstance(entry, DictionaryAttr)]
        require_count(f"dictionaries in '{key}'", len(found), counts[key])


def _upgrade_function(op: Any) -> None:
    if op.attributes.pop("gpu.kernel", None) is not None:
        op.properties["kernel"] = UnitAttr()


def _upgrade_launch(op: Any) -> None:
    """In LLVM 21 it had no stream operand, and other names for its symbols."""
    sizes = op.properties.get("operandSegmentSizes")
    if isinstance(sizes, DenseArrayBase) and len(sizes) == 11:
        counts: list[Any] = [*sizes.get_values(), 0]
        op.properties["operandSegmentSizes"] = DenseArrayBase.from_list(i32, counts)
    for old, new in (("kernelFunc", "function"), ("kernelModule", "module")):
        for entries in (op.properties, op.attributes):
            if old in entries:
                op.properties[new] = entries.pop(old)


def _upgrade_module(op: Any) -> None:
    """Its body ended in a terminator in LLVM 19."""
    for region in op.regions:
        if (block := region.last_block) is None:
            region.add_block(Block())
        elif block.last_op and block.last_op.name == "gpu.module_end":
            block.erase_op(block.last_op)


def _sizes(rule: str) -> str:
    """The operands of a launch that give its shape, in a signature."""
    names = [*_SIZES["blocks"], *_SIZES["threads"], *(f"{x}?" for x in _SIZES["clusters"])]
    return " ".join(f"{name}:{rule}" for name in names) + " dynamicSharedMemorySize?:i32"


def _counted(level: str) -> str:
    return f" {level} in ({', '.join(f'%{name}' for name in _SIZES[level])})"


_STREAM = "(? <%asyncObject : !asyncObject>?)"
_SHARED = "(? dynamic_shared_memory_size %dynamicSharedMemorySize?)"
_SYMBOL = "(? #sym_visibility?) #sym_name(? <#offloadingHandler>?)"
_NAMED: dict[str, Any] = {"sym_name": SymbolName(), "sym_visibility": Text()}
_MEMORY: dict[str, Any] = {
    "workgroup_attributions": Integer(i64),
    "workgroup_attrib_attrs": Property(ArrayAttr),
    "private_attrib_attrs": Property(ArrayAttr),
}
_ATTRIBUTIONS = Directive(_read_attributions, _write_attributions, list(_MEMORY))


class _Targets(Property):
    """An array, which must not be confused with the region that may stand in its place."""

    def read(self, parser: Parser) -> Attribute | None:
        square = parser.Delimiter.SQUARE
        found = parser.parse_optional_comma_separated_list(square, parser.parse_attribute)
        return None if found is None else ArrayAttr(found)


ROWS = [
    Row(
        "gpu.module",
        "",
        f"{_SYMBOL}(? #targets?) attributes... ^",
        regions=1,
        offloadingHandler=Property(),
        targets=_Targets(ArrayAttr),
        dlti=Property(),
        **_NAMED,
        upgrade=_upgrade_module,
        traits=[IsolatedFromAbove(), NoTerminator(), SymbolOpInterface(), SymbolTable()],
    ),
    Row("gpu.module_end", "", " ...", traits=[IsTerminator()]),
    Row(
        "gpu.binary",
        "",
        f"{_SYMBOL} ... #objects",
        offloadingHandler=Property(),
        objects=Property(ArrayAttr),
        **_NAMED,
        traits=[SymbolOpInterface()],
    ),
    Row(
        "gpu.func",
        "",
        " #sym_name@signature@attributions(? #kernel?) attributes... ^",
        regions=1,
        signature=Directive(
            _read_signature, _write_signature, ["function_type", "arg_attrs", "res_attrs"]
        ),
        attributions=_ATTRIBUTIONS,
        kernel=Flag("kernel"),
        function_type=Property(FunctionType),
        arg_attrs=Property(ArrayAttr),
        res_attrs=Property(ArrayAttr),
        known_block_size=Property(DenseArrayBase),
        known_grid_size=Property(DenseArrayBase),
        known_cluster_size=Property(DenseArrayBase),
        **_NAMED,
        **_MEMORY,
        check=_check_body,
        upgrade=_upgrade_function,
        traits=[IsolatedFromAbove(), SymbolOpInterface()],
    ),
    asynchronous(
        "launch",
        f"{_sizes('index')} asyncObject?",
        f"{_STREAM}@geometry{_SHARED}(? module(#module)?)(? function(#function)?)"
        "(? #cooperative?)@attributions ^ ...",
        regions=1,
        geometry=Directive(_read_geometry, _write_geometry),
        attributions=_ATTRIBUTIONS,
        module=Property(SymbolRefAttr),
        function=Property(SymbolRefAttr),
        cooperative=Flag("cooperative"),
        **_MEMORY,
        check=_check_body,
        upgrade=_upgrade_launch,
    ),
    asynchronous(
        "launch_func",
        f"{_sizes('like(gridSizeX)')} kernelOperands* asyncObject?",
        f"{_STREAM} #kernel(?{_counted('clusters')}?){_counted('blocks')}{_counted('threads')}"
        f"@size_type{_SHARED}(? #cooperative?)@arguments ...",
        kernel=Property(SymbolRefAttr),
        cooperative=Flag("cooperative"),
        size_type=Directive(_read_size_type, _write_size_type),
        arguments=Directive(_read_kernel_operands, _write_kernel_operands),
        check=_check_clusters,
    ),
]
