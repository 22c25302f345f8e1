"""Lets the buffers of a loop trade places, where one would be copied and then dropped.

    scf.for %i = ... {                      scf.for %i = ... iter_args(%a = %c0, %b = %c256) {
      %new = device.alloc()                   %u = device.view %pool[%a]()
      device.launch ins(%u) outs(%new)  ->    %new = device.view %pool[%b]()
      device.copy %new to %u                  device.launch ins(%u) outs(%new)
      device.free %new                        scf.yield %b, %a
    }                                       }

The loop carries offsets and no buffers, so that every buffer keeps one alloc and one free.
"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects import func, scf
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block
from xdsl.passes import ModulePass

from fusec.dialects import device
from fusec.passes.device_swap_buffers.pools import swap_buffers


@dataclass(frozen=True)
class DeviceSwapBuffers(ModulePass):
    """Swaps two buffers in a loop instead of copying, where the source is not read again.

    The buffers that trade places become views of one allocation. A function whose buffers already
    share storage is left as it is.
    """

    name = "device-swap-buffers"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        for function in plain_hosts(op):
            _swap_within(function.body.block)


def plain_hosts(module: ModuleOp) -> list[func.FuncOp]:
    """The host programs in which buffers with two names are two buffers."""
    found = []
    for function in (op for op in module.ops if isinstance(op, func.FuncOp)):
        ops = list(function.walk())
        fused = {x for op in ops if isinstance(op, device.FuseOp) for x in op.walk()}
        kinds = {type(op) for op in ops if op not in fused}
        is_plain = device.ViewOp not in kinds and not any(map(_carries_buffer, ops))
        is_host = not kinds.isdisjoint({device.LaunchOp, device.CopyOp})
        if is_host and is_plain and len(function.body.blocks) == 1:
            found.append(function)
    return found


def _carries_buffer(op: object) -> bool:
    if not isinstance(op, (scf.YieldOp, scf.ConditionOp)):
        return False
    return any(value.type.name == "memref" for value in op.operands)


def _swap_within(block: Block) -> None:
    for op in [op for op in block.ops if isinstance(op, (scf.ForOp, scf.WhileOp, scf.IfOp))]:
        swapped = op if isinstance(op, scf.IfOp) else swap_buffers(op)
        for inner in (block for region in swapped.regions for block in region.blocks):
            _swap_within(inner)
