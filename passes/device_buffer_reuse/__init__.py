"""Shares storage between buffers that are never live together.

    %a = memref.alloc() : memref<64xf32>        %arena = memref.alloc() : memref<256xi8>
    "use"(%a)                                   %a = memref.view %arena[%c0][] ...
    memref.dealloc %a                     ->    "use"(%a)
    %b = memref.alloc() : memref<32xi64>        %b = memref.view %arena[%c0][] ...
    "use"(%b)                                   "use"(%b)
    memref.dealloc %b                           memref.dealloc %arena

`interface` and `roles` say what each op does to buffers. `timeline`, `liveness`, `windows`,
`dependencies` and `tokens` read the IR. `interference`, `colouring`, `packing` and `search` are
functions of plain data. `colour_mode`, `arena_mode` and `storage` rewrite, and `remarks` explains.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block, Operation
from xdsl.passes import ModulePass

from fusec.diagnostics import is_explaining
from fusec.dialects import tile
from fusec.errors import Error
from fusec.passes.device_buffer_reuse.arena_mode import ArenaPlanner
from fusec.passes.device_buffer_reuse.colour_mode import share_by_colour
from fusec.passes.device_buffer_reuse.dependencies import Dependencies, Order
from fusec.passes.device_buffer_reuse.liveness import LeftAlone, LiveBuffer, mark, pairs
from fusec.passes.device_buffer_reuse.remarks import Remarks
from fusec.passes.device_buffer_reuse.timeline import Timeline, timelines
from fusec.passes.device_buffer_reuse.tokens import Tokens, by_stream, has_tokens
from fusec.passes.device_buffer_reuse.windows import AllocWindows

ALIGNMENT = 256
"""What `cudaMalloc` guarantees, and what fusec's kernels expect of every buffer."""


class _Default(int):
    """A number that can be told from an equal one that the user gave."""


_UNASKED = _Default(ALIGNMENT)


@dataclass(frozen=True)
class DeviceBufferReuse(ModulePass):
    """Shares storage between `device`, `memref` or `gpu` buffers that are never live together.

    A buffer that takes part in a host transfer, escapes, or has no matching free is left alone.
    """

    name = "device-buffer-reuse"

    mode: Literal["color", "arena"] = "color"
    """`color` lets buffers of one element type take turns in an allocation. `arena` packs buffers
    of any element type at offsets in one allocation, outside all the loops that it can leave."""

    consider_dataflow_branching: bool = False
    """Assume that uses with no data dependency between them may run at once."""

    search: bool = False
    """Spend a bounded, deterministic effort lowering each arena toward its lower bound."""

    capacity: int | None = None
    """Fail if an arena needs more bytes than this."""

    alignment: int = _UNASKED
    """The power of two that offsets in an arena are multiples of, in bytes. Unless it is given, an
    arena whose buffers all state their own alignment has the largest of those."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        self._check_options()
        remarks = Remarks(is_explaining(), is_compiled=tile.DEVICE in op.attributes)
        for timeline in timelines(op):
            plain: list[LiveBuffer] = []
            timed: list[LiveBuffer] = []
            for alloc, found in mark(timeline):
                if isinstance(found, LeftAlone):
                    remarks.left_alone(alloc, found)
                else:
                    (timed if has_tokens(found) else plain).append(found)
            remarks.kept_live(plain)
            if plain:
                order = Dependencies(timeline) if self.consider_dataflow_branching else None
                self._share(plain, timeline, order, remarks)
            for allocs in by_stream(timed):
                self._share_timed(allocs, timeline.root, remarks)

    def _share_timed(self, allocs: Collection[Operation], root: Block, remarks: Remarks) -> None:
        # Sharing moves and replaces ops, so the block is read anew.
        timeline = Timeline(root)
        buffers = [buffer for buffer in pairs(timeline) if buffer.alloc in allocs]
        tokens = Tokens(buffers, timeline, in_order=not self.consider_dataflow_branching)
        self._share(tokens.buffers, timeline, tokens, remarks)

    def _share(
        self,
        buffers: Sequence[LiveBuffer],
        timeline: Timeline,
        order: Order | None,
        remarks: Remarks,
    ) -> None:
        # Nothing orders one trip's use of a buffer after that of the trip before.
        windows = AllocWindows(timeline, stay_in_loops=self.consider_dataflow_branching)
        if self.mode == "color":
            share_by_colour(buffers, timeline, windows, order, remarks)
        else:
            options = (self.alignment, self.alignment is _UNASKED, self.search, self.capacity)
            ArenaPlanner(timeline, windows, order, remarks, *options).share(buffers)

    def _check_options(self) -> None:
        if self.alignment < 1 or self.alignment.bit_count() != 1:
            raise Error(f"{self.name}: alignment must be a power of two, not {self.alignment}")
        if self.capacity is not None and self.capacity < 0:
            raise Error(f"{self.name}: capacity must not be negative")
        if self.mode != "arena" and (self.search or self.capacity is not None):
            raise Error(f"{self.name}: search and capacity need mode=arena")
