"""Seeded random host programs with branches, loops, views and symbolic sizes.

Each is `@main(%n: index, %trips: index, %p: i1, %q: i1)` in one of the `KINDS` of IR. No buffer is
read before it is written.
"""

from random import Random

from xdsl.dialects import arith, func, gpu, memref, scf, test
from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    IndexType,
    IntegerAttr,
    MemRefType,
    ModuleOp,
    SymbolRefAttr,
    f32,
    f64,
    i1,
    i8,
)
from xdsl.ir import Block, Region
from xdsl.irdl import IRDLOperation, irdl_op_definition, traits_def, var_operand_def

from fusec.dialects import device
from fusec.passes.device_buffer_reuse.interface import Access, BufferOp

KINDS = ("device", "memref", "gpu")
INDEX = IndexType()


class _WritesLast(BufferOp):
    def role(self, op):
        return Access(reads=op.operands[:-1], writes=op.operands[-1:])


@irdl_op_definition
class ComputeOp(IRDLOperation):
    """The launch of memref IR. It reads its operands, but for the last, which it writes."""

    name = "example.compute"
    buffers = var_operand_def()
    traits = traits_def(_WritesLast())


def random_program(seed, kind):
    return _Generator(Random(seed), kind).module


class _Generator:
    def __init__(self, random, kind):
        self.random, self.kind = random, kind
        self.block = entry = Block(arg_types=[INDEX, INDEX, i1, i1])
        n, self.trips, *self.conditions = entry.args
        self.zero, self.one = self.constant(0), self.constant(1)
        self.fill(entry, [], [n], depth=0)
        entry.add_op(func.ReturnOp())
        self.module = ModuleOp([func.FuncOp("main", (entry.arg_types, ()), Region(entry))])

    def add(self, op):
        self.block.add_op(op)
        return op.results[0] if op.results else None

    def constant(self, n):
        return self.add(arith.ConstantOp(IntegerAttr(n, INDEX)))

    def fill(self, block, outer, sizes, depth):
        random, around, self.block = self.random, self.block, block
        own, sizes = {}, list(sizes)
        for _ in range(random.randint(1, 3) if depth else random.randint(5, 9)):
            visible = [*outer, *(value for values in own.values() for value in values)]
            roll = random.random()
            if roll < 0.55 or not visible:
                buffer = self.alloc(sizes)
                if roll < 0.06 and depth < 2:
                    self.branch(visible, sizes, depth, result=buffer)
                else:
                    self.launch(visible, buffer)
                own[buffer] = [buffer]
            elif roll < 0.62:
                self.launch(visible, random.choice(visible))
            elif roll < 0.68 and own:
                base = random.choice(list(own))
                own[base].append(self.view(base))
            elif roll < 0.72:
                sizes.append(self.add(test.TestOp(result_types=[INDEX])))
            elif roll < 0.78:
                combine = random.choice([arith.AddiOp, arith.MaxSIOp])
                sizes.append(self.add(combine(random.choice(sizes), random.choice(sizes))))
            elif roll < 0.86 and depth < 2:
                self.branch(visible, sizes, depth)
            elif depth < 2:
                body = Block(arg_types=[INDEX])
                self.fill(body, visible, [*sizes, body.args[0]], depth + 1)
                body.add_op(scf.YieldOp())
                self.add(scf.ForOp(self.zero, self.trips, self.one, [], body))
            for buffer in list(own)[:-1]:
                if random.random() < 0.45:
                    self.free(buffer)
                    del own[buffer]
        for buffer in own:
            self.free(buffer)
        self.block = around

    def branch(self, visible, sizes, depth, result=None):
        condition, around, arms = self.random.choice(self.conditions), self.block, []
        if self.random.random() < 0.4:
            condition = self.add(arith.CmpiOp(sizes[-1], self.one, "eq"))
        for arm in (Block(), Block()):
            self.fill(arm, visible, sizes, depth + 1)
            self.block = arm
            if result is not None:
                self.launch(visible, result)
            self.add(scf.YieldOp())
            self.block = around
            arms.append(Region(arm))
        self.add(scf.IfOp(condition, [], *arms))

    def alloc(self, sizes):
        random = self.random
        shape = [random.choice([3, 16, 16, 40, DYNAMIC_INDEX])]
        if self.kind != "device" and random.random() < 0.3:
            shape.append(random.choice([2, DYNAMIC_INDEX]))
        dynamic = [random.choice(sizes) for n in shape if n == DYNAMIC_INDEX]
        type_ = MemRefType(random.choice([f32, f32, f32, f64, i8]), shape)
        if self.kind == "memref":
            return self.add(memref.AllocOp(dynamic, [], type_))
        return self.add((device.AllocOp if self.kind == "device" else gpu.AllocOp)(type_, dynamic))

    def free(self, buffer):
        frees = {"device": device.FreeOp, "memref": memref.DeallocOp.get, "gpu": gpu.DeallocOp}
        self.add(frees[self.kind](buffer))

    def view(self, base):
        if self.kind == "device":
            return self.add(device.ViewOp(base, self.zero, base.type, base.owner.sizes))
        return self.add(memref.CastOp.get(base, base.type))

    def launch(self, visible, output):
        count = self.random.randint(1, 2) if visible else 0
        inputs = self.random.choices(visible[-4:], k=count)
        if self.kind == "device":
            alike = [i for i, value in enumerate(inputs) if value.type == output.type]
            pairs = [(i, 0) for i in alike if self.random.random() < 0.8]
            self.add(device.LaunchOp("k", self.one, inputs, [output], inplace=pairs))
        elif self.kind == "memref":
            self.add(ComputeOp(operands=[[*inputs, output]]))
        else:
            grid, kernel = [self.one] * 3, SymbolRefAttr("kernels", ["k"])
            self.add(gpu.LaunchFuncOp(kernel, grid, grid, kernelOperands=[*inputs, output]))
