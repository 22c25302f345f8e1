"""What a launch can name: an outlined kernel, or a library's routine."""

from collections.abc import Sequence

from xdsl.dialects.builtin import (
    IntegerAttr,
    StringAttr,
    SymbolNameConstraint,
)
from xdsl.ir import Block, Operation, Region
from xdsl.irdl import (
    irdl_op_definition,
    opt_prop_def,
    prop_def,
    region_def,
    traits_def,
)
from xdsl.traits import (
    IsolatedFromAbove,
    SymbolOpInterface,
)

from fusec.dialects import tile
from fusec.dialects.operation import Op
from fusec.dialects.tile.base import Ints, ints, require
from fusec.dialects.types import INDEX, find_dtype, is_tensor
from fusec.routines import Routine

SIZE_CLASS = "device.size_class"
"""On a kernel that is one of several versions: the largest size that it runs, or 0 for the rest.

Lowering keeps it, and the kernels of a class are built when the first of them is launched.
"""


def size_class_of(kernel: Operation) -> int | None:
    bound = kernel.attributes.get(SIZE_CLASS)
    return bound.value.data if isinstance(bound, IntegerAttr) else None


@irdl_op_definition
class KernelOp(Op):
    """An outlined segment, and the version whose template will run it.

    Its arguments are the launch's sizes and then its inputs. It yields the outputs. `signed` lists
    the sizes that may be negative. A reduction that the version splits yields its partial results.

    A version may take several launches, each with its own copy of the kernel. All but the last name
    the `prelude` that they are. A prelude's outputs are scratch buffers, which every later launch
    takes after its other inputs.

    `multiples` has a number for each size. Where the sizes are multiples of those, the kernel runs
    a second nest with wider vectors, and its launches pass the grid of that.

    device.kernel @exp version = #tile.candidate<...> {
    ^bb0(%x: tensor<64xf32>):
      %y = tile.exp %x : tensor<64xf32>
      tile.yield %y : tensor<64xf32>
    }
    """

    name = "device.kernel"

    sym_name = prop_def(SymbolNameConstraint())
    version = prop_def(tile.CandidateAttr)
    signed = opt_prop_def(Ints)
    prelude = opt_prop_def(StringAttr)
    multiples = opt_prop_def(Ints)
    body = region_def("single_block")

    traits = traits_def(IsolatedFromAbove(), SymbolOpInterface())
    assembly_format = (
        "$sym_name `version` `=` qualified($version) (`signed` `=` $signed^)?"
        " (`prelude` `=` $prelude^)? (`multiples` `=` $multiples^)?"
        " attr-dict-with-keyword $body"
    )

    def __init__(
        self, name: str, version: tile.Candidate, body: Block, signed: Sequence[int] = ()
    ) -> None:
        super().__init__(
            properties={
                "sym_name": StringAttr(name),
                "version": tile.CandidateAttr(version),
                "signed": ints(signed) if signed else None,
            },
            regions=[Region(body)],
        )

    def verify_(self) -> None:
        block = self.body.block
        *ops, end = block.ops
        require(isinstance(end, tile.YieldOp), "a kernel must end in tile.yield")
        assert isinstance(end, tile.YieldOp)
        require(end.stores_results(), "a kernel yields results of its compute ops, each once")
        for argument in block.args:
            require(
                argument.type == INDEX or (is_tensor(argument) and find_dtype(argument)),
                f"a kernel takes sizes and tensors, not {argument.type}",
            )
        for op in ops:
            if isinstance(op, tile.ViewOp) or tile.is_compute(op):
                require(op.results[0].uses, f"nothing uses the result of its {op.name}")
            else:
                require(
                    op.dialect_name() == "arith" and not any(map(is_tensor, op.results)),
                    f"a kernel holds only compute ops, views and sizes, not {op.name}",
                )


@irdl_op_definition
class RoutineOp(Op):
    """Names a library's routine, which is launched as a kernel is.

    The grid is the batch. The sizes are those of `fusec/routines.py`, in alphabetical order.

    device.routine @potrf_0 <potrf, f32, "L">
    """

    name = "device.routine"

    sym_name = prop_def(SymbolNameConstraint())
    routine = prop_def(tile.RoutineAttr)

    traits = traits_def(SymbolOpInterface())
    assembly_format = "$sym_name $routine attr-dict"

    def __init__(self, name: str, routine: Routine) -> None:
        properties = {"sym_name": StringAttr(name), "routine": tile.RoutineAttr(routine)}
        super().__init__(properties=properties)
