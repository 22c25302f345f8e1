"""Ops that run kernels."""

from collections.abc import Sequence

from xdsl.dialects.builtin import (
    I64,
    IndexType,
    IntegerAttr,
    MemRefType,
    SymbolRefAttr,
    i1,
    i64,
)
from xdsl.dialects.utils import AbstractYieldOperation
from xdsl.ir import Attribute, Block, Region, SSAValue
from xdsl.irdl import (
    AttrSizedOperandSegments,
    irdl_op_definition,
    operand_def,
    opt_operand_def,
    opt_prop_def,
    prop_def,
    region_def,
    traits_def,
    var_operand_def,
    var_result_def,
)
from xdsl.traits import (
    HasParent,
    IsTerminator,
    MemoryReadEffect,
    MemoryWriteEffect,
    Pure,
    RecursiveMemoryEffect,
)

from fusec.dialects.operation import Op
from fusec.dialects.tile.base import Ints, ints, require
from fusec.dialects.types import INDEX


@irdl_op_definition
class LaunchOp(Op):
    """Runs a kernel once for each of `grid` blocks, or tasks on a CPU; an empty grid runs nothing.

    The kernel reads `ins` and writes the whole of each of `outs`. `workspace` is the bytes that a
    task needs for itself. `inplace` lists pairs of positions, one in `ins` and one in `outs`, that
    may be the same storage because each element maps to itself.

    `updates` lists the positions of the `outs` that the kernel may read as well, and writes only in
    part. Such a buffer may be among the `ins` too.

    device.launch @exp grid(%g) ins(%x : memref<64xf32>) outs(%y : memref<64xf32>) inplace = [0, 0]
    """

    name = "device.launch"

    grid = operand_def(IndexType)
    workspace = opt_operand_def(IndexType)
    sizes = var_operand_def(IndexType)
    inputs = var_operand_def(MemRefType)
    outputs = var_operand_def(MemRefType)
    kernel = prop_def(SymbolRefAttr)
    inplace = opt_prop_def(Ints)
    updates = opt_prop_def(Ints)

    traits = traits_def(MemoryReadEffect(), MemoryWriteEffect())
    irdl_options = (AttrSizedOperandSegments(as_property=True),)
    assembly_format = (
        "$kernel `grid` `(` $grid `)` (`workspace` `(` $workspace^ `)`)? (`sizes` `(` $sizes^ `)`)?"
        " (`ins` `(` $inputs^ `:` type($inputs) `)`)?"
        " (`outs` `(` $outputs^ `:` type($outputs) `)`)? (`inplace` `=` $inplace^)?"
        " (`updates` `=` $updates^)? attr-dict"
    )

    def __init__(
        self,
        kernel: str,
        grid: SSAValue,
        inputs: Sequence[SSAValue],
        outputs: Sequence[SSAValue],
        sizes: Sequence[SSAValue] = (),
        workspace: SSAValue | None = None,
        inplace: Sequence[tuple[int, int]] = (),
        updates: Sequence[int] = (),
    ) -> None:
        flat = [position for pair in inplace for position in pair]
        super().__init__(
            operands=[grid, workspace, sizes, inputs, outputs],
            properties={
                "kernel": SymbolRefAttr(kernel),
                "inplace": ints(flat) if flat else None,
                "updates": ints(updates) if updates else None,
            },
        )

    def updated(self) -> list[SSAValue]:
        """The outputs whose old elements it needs."""
        return [self.outputs[n] for n in (self.updates.get_values() if self.updates else ())]

    def inplace_pairs(self) -> list[tuple[int, int]]:
        flat = () if self.inplace is None else self.inplace.get_values()
        return list(zip(flat[::2], flat[1::2], strict=True))

    def verify_(self) -> None:
        require(self.inplace is None or len(self.inplace) % 2 == 0, "'inplace' must list pairs")
        updates = () if self.updates is None else self.updates.get_values()
        for target in updates:
            require(0 <= target < len(self.outputs), f"'updates' lists no output by {target}")
        for source, target in self.inplace_pairs():
            require(target not in updates, f"output {target} is in both 'inplace' and 'updates'")
            require(
                0 <= source < len(self.inputs) and 0 <= target < len(self.outputs),
                f"'inplace' pairs input {source} with output {target}, which do not both exist",
            )


@irdl_op_definition
class FuseOp(Op):
    """A part of the host program that runs as one kernel, with `threads` in a block on a GPU.

    One block, or task, runs each launch in turn. A buffer that is allocated here lies in its shared
    memory or on its stack, and is not freed. With `blocks`, that many blocks run, and block `i`
    runs only block `i` of every launch.

    %n = device.fuse threads = 32 -> index {
      %trips = scf.while ... { device.launch @step ... }
      device.yield %trips : index
    }
    """

    name = "device.fuse"

    blocks = opt_operand_def(IndexType)
    threads = prop_def(IntegerAttr[I64])
    scalars = var_result_def()
    body = region_def("single_block")

    traits = traits_def(RecursiveMemoryEffect())
    assembly_format = (
        "(`blocks` `(` $blocks^ `)`)? `threads` `=` $threads (`->` type($scalars)^)?"
        " attr-dict-with-keyword $body"
    )

    def __init__(self, blocks: SSAValue | None, threads: int, body: Block) -> None:
        assert body.last_op is not None
        super().__init__(
            operands=[blocks],
            properties={"threads": IntegerAttr(threads, i64)},
            result_types=[body.last_op.operand_types],
            regions=[Region(body)],
        )

    def verify_(self) -> None:
        end = self.body.block.last_op
        require(
            isinstance(end, YieldOp) and end.operand_types == self.result_types,
            "it must end in a device.yield of its results",
        )
        require(all(t in (INDEX, i1) for t in self.result_types), "it gives only index and i1")
        require(not self.body.block.args, "its block takes no arguments")
        require(0 <= self.threads.value.data <= 1024, "a block has up to 1024 threads")


@irdl_op_definition
class YieldOp(AbstractYieldOperation[Attribute]):
    """Ends a `device.fuse`, naming the scalars that the host needs from it."""

    name = "device.yield"

    traits = traits_def(IsTerminator(), HasParent(FuseOp), Pure())
