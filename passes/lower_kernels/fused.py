"""Lowers a `device.fuse` to one kernel, and leaves a launch of that in its place.

Every thread follows the control flow and computes the host's scalars. Between two launches stands
a barrier. An assert that fails clears a flag and ends the kernel, and the host checks the flag.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from xdsl.dialects import arith, cf, scf
from xdsl.dialects.builtin import MemRefType, i1
from xdsl.ir import Block, Operation, Region, SSAValue
from xdsl.rewriter import Rewriter

from fusec.analysis.expr import ZERO, Expr, as_expr
from fusec.dead_code import erase_dead
from fusec.diagnostics import error_at
from fusec.dialects import device, kernel
from fusec.dialects.types import INDEX, buffer_type, constant_of, dtype_of
from fusec.dtypes import I1, I8, I64, DType
from fusec.passes.device_buffer_reuse.indices import Index, IndexBuilder
from fusec.passes.device_buffer_reuse.timeline import trip_count
from fusec.passes.device_swap_buffers.contents import is_written_in, outer_operands
from fusec.passes.device_swap_buffers.pools import length_of
from fusec.passes.lower_kernels.code import FusedCode
from fusec.templates import kernels
from fusec.templates.code import vector
from fusec.templates.indices import named
from fusec.templates.kernels import Callees


def lower_fused(op: device.FuseOp, name: str, callees: Callees) -> kernel.FuncOp:
    host, inside = IndexBuilder(op), list(op.body.walk())
    launches = [inner for inner in inside if isinstance(inner, device.LaunchOp)]
    asserts = [inner for inner in inside if isinstance(inner, cf.AssertOp)]
    used = outer_operands(op)
    used += [
        length
        for copy in inside
        if isinstance(copy, device.CopyOp) and isinstance(length := _length(copy), SSAValue)
        if not op.is_ancestor(length.owner)
    ]
    buffers = [value for value in used if isinstance(value.type, MemRefType)]
    scalars = [x for x in dict.fromkeys(used) if x not in buffers and constant_of(x) is None]
    written = [buffer for buffer in buffers if is_written_in(op, buffer)]
    read = [buffer for buffer in buffers if buffer not in written]

    def cell(dtype: DType, hint: str) -> SSAValue:
        return named(host.insert(device.AllocOp(buffer_type(1, dtype))).buffer, hint)

    flags = {guard: cell(I1, "passed") for guard in asserts}
    results = [cell(I1 if result.type == i1 else I64, "scalar") for result in op.results]
    cells = [*flags.values(), *results]
    builder = _Builder(op, callees, [*scalars, *read, *written, *cells])
    builder.build(flags, results)

    sizes = [
        x
        if x.type == INDEX
        else host.insert(arith.SelectOp(x, host.value(1), host.value(0))).result
        for x in scalars
    ]
    # The first block reports to the host, even where the launches have none.
    grid = _greatest(host, [1, *filter(None, [op.blocks])])
    needs = [launch.workspace for launch in launches if launch.workspace]
    workspace = _greatest(host, needs) if needs else None
    outputs, updates = [*written, *cells], range(len(written))
    host.insert(device.LaunchOp(name, grid, read, outputs, sizes, workspace, (), updates))
    for guard, flag in flags.items():
        passed = host.insert(device.ReadOp(flag, i1)).result
        host.insert(cf.AssertOp(passed, guard.msg)).location = guard.location
    values = [
        host.insert(device.ReadOp(*each)).result
        for each in zip(results, op.result_types, strict=True)
    ]
    for buffer in cells:
        host.insert(device.FreeOp(buffer))

    steps = dict.fromkeys(kernels.summary(*callees(launch)) for launch in launches)
    summary = f"loop: {'; '.join(steps) or 'copies'}"
    lowered = kernel.FuncOp(name, op.threads.value.data, summary, builder.body)
    lowered.location = op.location
    Rewriter.replace_op(op, [], values)
    return lowered


def _greatest(host: IndexBuilder, sizes: Sequence[Index]) -> SSAValue:
    """Constants are made anew, as they may have been made inside the loop."""
    folded = (x if isinstance(x, int) or (n := constant_of(x)) is None else n for x in sizes)
    return host.value(host.maximum(folded))


def _length(copy: device.CopyOp) -> int | SSAValue:
    for length in map(length_of, copy.operands):
        if length is not None:
            return length
    raise error_at(copy, "a copy in a kernel needs a buffer whose definition gives its length")


class _Builder:
    def __init__(self, op: device.FuseOp, callees: Callees, parameters: Sequence[SSAValue]) -> None:
        self.op, self.spec, self.callees, self.body = op, callees.spec, callees, Block()
        self.threads = op.threads.value.data
        self.code = code = FusedCode(self.body, self.threads)
        self._values: dict[SSAValue, SSAValue] = {}
        self._flags: dict[cf.AssertOp, SSAValue] = {}
        for old in parameters:
            is_buffer = isinstance(old.type, MemRefType)
            type_ = buffer_type(None, dtype_of(old)) if is_buffer else INDEX
            new: SSAValue = self.body.insert_arg(type_, len(self.body.args))
            new.name_hint = old.name_hint or ("buffer" if is_buffer else "n")
            if old.type == i1:
                new = code.add(arith.CmpiOp(new, code.index(0), "ne"))[0]
            self._values[old] = new
        if self.spec.is_gpu:
            self._number = code.get("block_id", INDEX)
            self._thread = code.bind("thread", self.threads, code.get("thread_id", INDEX))
        else:
            self._number, self._thread = self.body.insert_arg(INDEX, len(self.body.args)), ZERO
            self._workspace = self.body.insert_arg(buffer_type(None, I8), len(self.body.args))
            self._workspace.name_hint = "workspace"
        self._block = code.bind("block" if self.spec.is_gpu else "task", None, self._number)

    def build(self, flags: dict[cf.AssertOp, SSAValue], results: Sequence[SSAValue]) -> None:
        self._flags = flags
        for flag in flags.values():
            self._report(flag, self.code.truth(True))
        scalars = self._lower_block(self.op.body.block)
        for result, scalar in zip(results, scalars, strict=True):
            self._report(result, scalar)
        # A version with a tail has a loop for it even where no element is left over.
        for loop in reversed(list(self.body.walk())):
            if isinstance(loop, scf.ForOp) and trip_count(loop) == 0:
                Rewriter.replace_op(loop, [], loop.iter_args)
        erase_dead(self.body.walk())

    def _value(self, old: SSAValue) -> SSAValue:
        if (number := constant_of(old)) is None:
            return self._values[old]
        return self.code.truth(bool(number)) if old.type == i1 else self.code.index(number)

    def _size(self, old: int | SSAValue) -> Expr:
        if isinstance(old, int):
            return as_expr(old)
        number = constant_of(old)
        return self.code.bind("n", None, self._value(old)) if number is None else as_expr(number)

    def _report(self, cell: SSAValue, scalar: SSAValue) -> None:
        """Leaves a scalar for the host. All threads have the same, so the first one writes it."""
        code = self.code
        with code.when([-self._thread, -self._block if self.op.blocks else ZERO]):
            value = code.pure("scalar", vector(dtype_of(cell)), scalar)
            code.do("store", self._values[cell], 0, value)

    def _synchronise(self) -> None:
        # Where there are several blocks, each thread reads only what it wrote itself.
        if self.threads > 1 and not self.op.blocks:
            self.code.do("barrier")

    def _lower_block(self, block: Block) -> list[SSAValue]:
        *ops, end = block.ops
        for op in ops:
            results = self._lower(op)
            self._values.update(zip(op.results, results, strict=False))
            for old, new in zip(op.results, results, strict=False):
                named(new, old.name_hint)
        return [self._value(operand) for operand in end.operands]

    def _lower(self, op: Operation) -> Sequence[SSAValue]:
        code, operands = self.code, [self._value(operand) for operand in op.operands]
        match op:
            case device.LaunchOp():
                self._launch(op)
            case device.CopyOp():
                self._copy(operands[0], operands[1], self._size(_length(op)))
            case device.ReadOp():
                scalar = code.first_element(operands[0], op.result.type)
                self._synchronise()
                return [scalar]
            case device.AllocOp() if isinstance(length := length_of(op.buffer), int):
                return [code.private(length, dtype_of(op.buffer))]
            case device.ViewOp() if dtype_of(op.source) is dtype_of(op.buffer):
                elements = self._size(op.offset) // dtype_of(op.buffer).size
                return [code.pure("advance", operands[0].type, operands[0], elements)]
            case cf.AssertOp():
                with code.unless(operands[0]):
                    self._report(self._flags[op], code.truth(False))
                    code.add(kernel.ExitOp())
            case scf.ForOp() | scf.WhileOp() | scf.IfOp():
                regions = [self._lower_region(region) for region in op.regions]
                return code.add(
                    op.create(operands=operands, result_types=op.result_types, regions=regions)
                )
            case arith.ConstantOp():
                pass
            case _ if op.dialect_name() == "arith":
                return [code.host_arithmetic(op, operands)]
            case _:
                raise error_at(op, f"this {op.name} cannot run inside a kernel")
        return []

    def _lower_region(self, region: Region) -> Region:
        if (old := region.first_block) is None:
            return Region()
        assert old.last_op is not None
        block = Block(arg_types=old.arg_types)
        for argument, new in zip(old.args, block.args, strict=True):
            self._values[argument] = named(new, argument.name_hint)
        with self.code.inside(block, is_guard=True):
            block.add_op(old.last_op.create(operands=self._lower_block(old)))
        return Region(block)

    def _launch(self, op: device.LaunchOp) -> None:
        code, (callee, nest) = self.code, self.callees(op)
        arguments = [self._value(x) for x in (*op.sizes, *op.inputs, *op.outputs)]
        threads = kernels.launch_of(callee, nest).threads
        is_team = self.spec.is_gpu and self.callees.footprint(callee).cooperates
        with self._each_thread(self._size(op.grid), threads, is_team=is_team) as (block, thread):
            own = code.index(thread) if self.spec.is_gpu else self._workspace
            given = [*arguments, number := code.index(block), own]
            with code.launch(threads, given):
                kernels.instantiate(callee, nest, code, arguments, number, own)
        if not is_team:
            self._synchronise()

    @contextmanager
    def _each_thread(
        self, grid: Expr, threads: int, *, is_team: bool
    ) -> Iterator[tuple[Expr, Expr]]:
        """Stands in for all of a launch's threads, and gives the block and the thread of each."""
        code = self.code
        if self.op.blocks:
            with code.when([grid - 1 - self._block]):
                yield self._block, self._thread
        elif is_team or not self.spec.is_gpu:
            with code.loop("block" if is_team else "part", grid) as loop:
                with code.when([threads - 1 - self._thread] if is_team else []):
                    yield loop.index, self._thread
                self._synchronise()
        else:
            with self._each_of(grid * threads) as number:
                yield number // threads, number if grid == 1 else number % threads

    @contextmanager
    def _each_of(self, count: Expr) -> Iterator[Expr]:
        """Deals the numbers below `count` out to the threads."""
        with self.code.loop("turn", count.ceildiv(self.threads)) as loop:
            number = loop.index * self.threads + self._thread
            with self.code.when([count - 1 - number]):
                yield number

    def _copy(self, source: SSAValue, target: SSAValue, length: Expr) -> None:
        code, dtype = self.code, dtype_of(source)

        def move(start: Expr, lanes: int) -> None:
            code.do("store", target, start, code.get("load", vector(dtype, lanes), source, start))

        if self.spec.is_gpu:
            with self._each_of(length) as number:
                move(number, 1)
            self._synchronise()
            return
        # The tail goes in pieces that halve, as a masked store would stall the next load.
        lanes = self.spec.vector_bytes // dtype.size
        if (vectors := length // lanes) != 0:
            with code.loop("j", vectors) as loop:
                move(loop.index * lanes, lanes)
        while lanes := lanes // 2:
            if (has_piece := length // lanes % 2) != 0:
                with code.when([has_piece - 1]):
                    move(length // (2 * lanes) * 2 * lanes, lanes)
