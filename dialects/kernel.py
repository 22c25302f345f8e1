"""The `kernel` dialect: what loop-level IR needs besides `scf` loops and `arith` indices.

Each op is one primitive of `docs/primitives.md`. Data is held in vectors, and a vector of one
lane is broadcast to any width. Memrefs are plain pointers.
"""

from collections.abc import Sequence
from typing import Any, Self

from xdsl.dialects.builtin import (
    I64,
    IntegerAttr,
    MemRefType,
    StringAttr,
    SymbolNameConstraint,
    VectorType,
    i1,
    i32,
    i64,
)
from xdsl.ir import Attribute, Block, Dialect, Region, SSAValue
from xdsl.irdl import (
    irdl_op_definition,
    opt_prop_def,
    opt_result_def,
    prop_def,
    region_def,
    traits_def,
    var_operand_def,
)
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.traits import (
    IsolatedFromAbove,
    MemoryReadEffect,
    MemoryWriteEffect,
    NoTerminator,
    OpTrait,
    Pure,
    SymbolOpInterface,
)

from fusec.dialects import tile
from fusec.dialects.effects import AllocatesResult
from fusec.dialects.operation import Op
from fusec.dialects.tile.base import Ints, require
from fusec.dialects.types import INDEX, constant_of, dtype_of, find_dtype, shape_of
from fusec.lane_layouts import picked_lanes
from fusec.scalar_ops import COMBINERS, COMPARISONS, SCALAR_OPS

# A lower-case word is an operand. An upper-case one is a literal argument of the primitive:
# LANES and DTYPE come from the result's type, and the others from the op's `literal`.
SIGNATURES = {
    **{op.name: "vector " * op.arity + "-> vector" for op in SCALAR_OPS.values() if op.cost},
    **dict.fromkeys(COMPARISONS, "vector vector -> vector"),
    "fma": "vector vector vector -> vector",
    "select": "vector vector vector -> vector",
    "cast": "vector DTYPE -> vector",
    "bitcast": "vector DTYPE -> vector",
    "constant": "VALUE DTYPE -> vector",
    "scalar": "integer DTYPE -> vector",
    "ramp": "integer integer DTYPE LANES -> vector",
    "splat": "vector LANES -> vector",
    "lane": "vector NUMBER -> vector",
    "index": "vector -> integer",
    "reduce": "COMBINER vector -> vector",
    "load": "pointer integer LANES mask -> vector",
    "store": "pointer integer vector mask",
    "gather": "pointer integer vector mask -> vector",
    "scatter": "pointer integer vector vector mask",
    "advance": "pointer integer -> pointer",
    "thread_id": "-> integer",
    "block_id": "-> integer",
    "load_aligned": "pointer integer LANES mask -> vector",
    "store_aligned": "pointer integer vector mask",
    "shared": "NUMBER DTYPE -> pointer",
    "barrier": "",
    "barrier_among": "NUMBER",
    "shuffle_xor": "vector NUMBER -> vector",
    "gather_aligned": "pointer integer vector LANES mask -> vector",
    "scatter_aligned": "pointer integer vector vector mask",
    "pick": "vector LAYOUT -> vector",
    "dynamic_shared": "integer NUMBER DTYPE -> pointer",
    "copy_async": "pointer integer pointer integer NUMBER mask",
    "commit_copies": "",
    "wait_copies": "NUMBER",
    "load_matrices": "pointer integer vector -> vector",
    "load_matrices_transposed": "pointer integer vector -> vector",
    "mma": "vector vector vector -> vector",
    "local": "pointer integer DTYPE -> pointer",
    "stack": "NUMBER DTYPE -> pointer",
    "store_streaming": "pointer integer vector",
    "fold": "COMBINER vector LANES -> vector",
    "swap_lanes": "vector NUMBER -> vector",
    "prefetch": "pointer integer",
    "transpose": "pointer integer integer pointer integer integer NUMBER",
}

_ALLOCATIONS = ("shared", "dynamic_shared", "stack")
_LOADS = ("load", "load_aligned", "gather", "gather_aligned")
_WARP_WIDE = ("shuffle_xor", "load_matrices", "load_matrices_transposed", "mma")
"""They read what other threads hold, so they must stay where the whole warp comes to them."""


def _effects(name: str) -> list[OpTrait]:
    if name in _ALLOCATIONS:
        return [AllocatesResult()]
    if name in _LOADS + _WARP_WIDE:
        return [MemoryReadEffect()]
    has_result = "->" in SIGNATURES[name]
    return [Pure()] if has_result else [MemoryReadEffect(), MemoryWriteEffect()]


def _is(role: str, type_: Attribute) -> bool:
    if isinstance(type_, (VectorType, MemRefType)):
        roles = ("pointer",) if isinstance(type_, MemRefType) else ("vector", "mask")
        return role in roles and find_dtype(type_) is not None and len(shape_of(type_)) == 1
    return type_ == i1 if role == "mask" else role == "integer" and type_ in (INDEX, i32, i1)


def _is_layout(text: str) -> bool:
    try:
        return bool(picked_lanes(text))
    except TypeError:
        return False


class PrimitiveOp(Op):
    """`%v = kernel.load %p, %i : (memref<?xf32>, index) -> vector<8xf32>`"""

    arguments = var_operand_def()
    result = opt_result_def()
    literal = opt_prop_def()

    def __init__(
        self, arguments: Sequence[SSAValue], result: Attribute | None, literal: Attribute | None
    ) -> None:
        self.make(arguments, result, literal=literal)

    @property
    def primitive(self) -> str:
        return self.name.removeprefix("kernel.")

    @property
    def parameters(self) -> list[str]:
        return SIGNATURES[self.primitive].partition("->")[0].split()

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        literal = None
        if parser.parse_optional_punctuation("<"):
            literal = parser.parse_attribute()
            parser.parse_punctuation(">")
        names = parser.parse_optional_undelimited_comma_separated_list(
            parser.parse_optional_unresolved_operand, parser.parse_unresolved_operand
        )
        parser.parse_punctuation(":")
        position, type_ = parser.pos, parser.parse_function_type()
        return cls.create(
            operands=parser.resolve_operands(names or [], type_.inputs.data, position),
            result_types=type_.outputs.data,
            properties={} if literal is None else {"literal": literal},
        )

    def print(self, printer: Printer) -> None:
        if self.literal is not None:
            printer.print_string(f"<{self.literal}>")
        if self.arguments:
            printer.print_string(" ")
            printer.print_list(self.arguments, printer.print_ssa_value)
        printer.print_string(" : ")
        printer.print_function_type(self.operand_types, self.result_types)

    def verify_(self) -> None:
        signature, parameters = SIGNATURES[self.primitive], self.parameters
        roles = [word for word in parameters if word.islower()]
        if roles[-1:] == ["mask"] and len(self.arguments) < len(roles):
            roles.pop()
        roles += signature.partition("->")[2].split()
        types = [*self.operand_types, *self.result_types]
        require(
            len(roles) == len(types)
            and bool(self.results) == ("->" in signature)
            and all(map(_is, roles, types)),
            f"expected the signature '{signature}'",
        )
        literal = self.literal
        if "NUMBER" in parameters:
            require(isinstance(literal, IntegerAttr), "expected an integer literal")
        if "VALUE" in parameters:
            require(
                isinstance(literal, tile.LiteralAttr) and literal.data.is_splat, "expected a value"
            )
        if "LAYOUT" in parameters:
            require(
                isinstance(literal, StringAttr) and _is_layout(literal.data), "expected a layout"
            )
        if self.primitive == "dynamic_shared":
            require(constant_of(self.arguments[0]) is not None, "expected a constant offset")
        if "COMBINER" in parameters:
            require(
                isinstance(literal, StringAttr) and literal.data in COMBINERS, "expected a combiner"
            )


def _define(name: str) -> type[PrimitiveOp]:
    members: dict[str, Any] = {"__module__": __name__, "name": f"kernel.{name}"}
    members["traits"] = traits_def(*_effects(name))
    return irdl_op_definition(type(f"{name.title()}Op", (PrimitiveOp,), members))


PRIMITIVES = {name: _define(name) for name in SIGNATURES}


@irdl_op_definition
class ExitOp(Op):
    """Ends the task, or the thread, at once."""

    name = "kernel.exit"

    assembly_format = "attr-dict"


@irdl_op_definition
class FuncOp(Op):
    """A lowered kernel. Its arguments are the launch's sizes, inputs and outputs.

    With `threads = 0` it is a CPU kernel, and takes a task number and a workspace as well.
    `read_only` lists the pointers to memory that nothing writes during a launch.

    kernel.func @exp threads = 128 summary = "flat: exp" { ... }
    """

    name = "kernel.func"

    sym_name = prop_def(SymbolNameConstraint())
    threads = prop_def(IntegerAttr[I64])
    summary = prop_def(StringAttr)
    read_only = opt_prop_def(Ints)
    body = region_def("single_block")

    traits = traits_def(IsolatedFromAbove(), SymbolOpInterface(), NoTerminator())
    assembly_format = (
        "$sym_name `threads` `=` $threads `summary` `=` $summary"
        " (`read_only` `=` $read_only^)? attr-dict-with-keyword $body"
    )

    def __init__(self, name: str, threads: int, summary: str, body: Block) -> None:
        properties = {
            "sym_name": StringAttr(name),
            "threads": IntegerAttr(threads, i64),
            "summary": StringAttr(summary),
        }
        super().__init__(properties=properties, regions=[Region(body)])

    @property
    def shared_bytes(self) -> int:
        """The dynamic shared memory that a launch must ask for."""
        ends = [0]
        for op in self.body.walk():
            if isinstance(op, PRIMITIVES["dynamic_shared"]):
                assert isinstance(op.literal, IntegerAttr)
                size = op.literal.value.data * dtype_of(op.results[0]).size
                ends.append((constant_of(op.arguments[0]) or 0) + size)
        return max(ends)

    def read_only_arguments(self) -> list[SSAValue]:
        numbers = () if self.read_only is None else self.read_only.get_values()
        return [argument for argument in self.body.block.args if argument.index in numbers]

    def verify_(self) -> None:
        pointers = [x for x in self.read_only_arguments() if isinstance(x.type, MemRefType)]
        require(
            len(pointers) == len(self.read_only or ()),
            "'read_only' must list arguments that are pointers, each once",
        )


Kernel = Dialect("kernel", [FuncOp, ExitOp, *PRIMITIVES.values()])
