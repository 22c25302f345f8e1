"""A dialect that the pass has never heard of shares its buffers through `BufferOp`."""

from xdsl.context import Context
from xdsl.dialects import memref
from xdsl.dialects.builtin import MemRefType, ModuleOp, f32, i16
from xdsl.irdl import IRDLOperation, irdl_op_definition, operand_def, result_def, traits_def

from fusec.passes.device_buffer_reuse import DeviceBufferReuse
from fusec.passes.device_buffer_reuse.interface import Alloc, BufferOp, Free
from fusec.passes.device_buffer_reuse.roles import MemRefAllocator


class Sram(MemRefAllocator):
    def alloc(self, type_, sizes, alignment):
        return ReserveOp(result_types=[type_])


class Reserves(BufferOp):
    def role(self, op):
        return Alloc(Sram())


class Releases(BufferOp):
    def role(self, op):
        return Free()


@irdl_op_definition
class ReserveOp(IRDLOperation):
    name = "sram.reserve"
    buffer = result_def(MemRefType)
    traits = traits_def(Reserves())


@irdl_op_definition
class ReleaseOp(IRDLOperation):
    name = "sram.release"
    buffer = operand_def(MemRefType)
    traits = traits_def(Releases())


def test_buffers_share_with_those_of_their_own_allocator():
    ops = []
    for element in (f32, i16):
        ops.append(ReserveOp(result_types=[MemRefType(element, [64])]))
        ops.append(ReleaseOp(operands=[ops[-1]]))
    other = memref.AllocOp.get(f32, shape=[64])
    module = ModuleOp([*ops, other, memref.DeallocOp.get(other)])
    DeviceBufferReuse(mode="arena").apply(Context(), module)
    module.verify()
    assert [op.name for op in module.ops] == [
        *("sram.reserve", "arith.constant", "memref.view", "memref.view", "sram.release"),
        *("memref.alloc", "arith.constant", "memref.view", "memref.dealloc"),
    ]
    assert str(module.ops.first.buffer.type) == "memref<256xi8>"
