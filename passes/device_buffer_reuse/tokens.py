"""The order that `gpu` tokens put on the ops of one block, and the tokens of shared storage.

%a, %t1 = gpu.alloc async [%t0]             %shared, %t1 = gpu.alloc async [%t0]
%t2 = gpu.memset async [%t1] %a             %t2 = gpu.memset async [%t1] %shared
%t3 = gpu.dealloc async [%t2] %a      ->
%b, %t4 = gpu.alloc async [%t3]
%t5 = gpu.memset async [%t4] %b             %t5 = gpu.memset async [%t2] %shared
%t6 = gpu.dealloc async [%t5] %b            %t6 = gpu.dealloc async [%t5] %shared
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import and_, or_

from xdsl.dialects import gpu
from xdsl.dialects.gpu import AsyncTokenType
from xdsl.ir import Block, Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.passes.device_buffer_reuse.interface import Access
from fusec.passes.device_buffer_reuse.interference import Intervals, Unordered
from fusec.passes.device_buffer_reuse.liveness import LiveBuffer, ancestor_in
from fusec.passes.device_buffer_reuse.roles import gpu_segments, waits_for_regions
from fusec.passes.device_buffer_reuse.timeline import Span, Timeline


def tokens_among(values: Iterable[SSAValue]) -> list[SSAValue]:
    return [value for value in values if isinstance(value.type, AsyncTokenType)]


def has_tokens(buffer: LiveBuffer) -> bool:
    ops = (buffer.alloc, buffer.free)
    return any(tokens_among((*op.operands, *op.results)) for op in ops if op.name.startswith("gpu"))


def by_stream(buffers: Iterable[LiveBuffer]) -> Iterator[set[Operation]]:
    """The allocs of those that may share: of one block, and all or none freed asynchronously."""
    groups: dict[object, set[Operation]] = defaultdict(set)
    for buffer in buffers:
        groups[buffer.alloc.parent, bool(buffer.free.results)].add(buffer.alloc)
    return iter(groups.values())


class Tokens:
    """Program order says nothing of asynchronous ops, so only what is awaited counts as over.

    A set of ops is an integer with a bit for each. With `in_order`, a synchronous access is over
    when the next op starts.
    """

    def __init__(self, buffers: Sequence[LiveBuffer], timeline: Timeline, in_order: bool) -> None:
        self._timeline = timeline
        block = buffers[0].alloc.parent
        assert block is not None
        self._uses = {buffer.alloc: self._followed(buffer, block) for buffer in buffers}
        self._bit: dict[Operation, int] = {}
        self._before: dict[Operation, int] = {}
        self._visit(block, buffers, in_order)
        self.buffers = [replace(buffer, live=self._live(buffer)) for buffer in buffers]
        """The same buffers, live from their first use to their last."""

    def _followed(self, buffer: LiveBuffer, block: Block) -> list[Operation]:
        """Its accesses. Its alloc and its free stand in for any that tokens do not time."""
        ops = [ancestor_in(block, op) or op for op in buffer.usage.accesses]
        timed = [op for op in ops if self._is_timed(op)]
        return timed if ops and timed == ops else [buffer.alloc, *timed, buffer.free]

    def _is_timed(self, op: Operation) -> bool:
        """Whether the op is over when its token says so, or else when the next op starts."""
        if op.dialect_name() == "gpu" and tokens_among(op.results):
            return True
        if op.name == "gpu.launch":
            return waits_for_regions(op)
        return isinstance(self._timeline.roles.get(op), Access)

    def _live(self, buffer: LiveBuffer) -> Span:
        spans = [self._timeline.spans[op] for op in self._uses[buffer.alloc]]
        return Span(min(spans).start, max(spans).end)

    def _visit(self, block: Block, buffers: Sequence[LiveBuffer], in_order: bool) -> None:
        # In a valid program, each access comes after the alloc and before the free.
        implied: dict[Operation, list[Operation]] = defaultdict(list)
        for buffer in buffers:
            implied[buffer.free] += [op for op in self._uses[buffer.alloc] if op is not buffer.free]
            for op in self._uses[buffer.alloc]:
                if op is not buffer.alloc:
                    implied[op].append(buffer.alloc)
            implied.setdefault(buffer.alloc, [])
        over: dict[SSAValue, int] = {}
        on_host = 0
        for op in block.ops:
            is_gpu = op.dialect_name() == "gpu"
            awaited = reduce(or_, (over.get(x, 0) for x in op.operands if is_gpu), on_host)
            waited = awaited
            if op in implied:
                self._before[op] = awaited = reduce(or_, map(self._with, implied[op]), awaited)
                self._bit[op] = len(self._bit)
                awaited = self._with(op)
            if tokens := tokens_among(op.results):
                over.update(dict.fromkeys(tokens, awaited))
            else:
                on_host = awaited if in_order else waited

    def _with(self, op: Operation) -> int:
        """The op, and all that is over before it starts."""
        return self._before[op] | 1 << self._bit[op]

    def follows(self, later: Operation, earlier: Operation) -> bool:
        return bool(self._before[later] >> self._bit[earlier] & 1)

    def is_last(self, op: Operation, buffer: LiveBuffer) -> bool:
        uses = self._uses[buffer.alloc]
        return op in uses and all(self.follows(op, other) for other in uses if other is not op)

    def interference(
        self, slots: Sequence[Sequence[LiveBuffer]], intervals: Intervals
    ) -> Unordered:
        ops = [[op for buffer in slot for op in self._uses[buffer.alloc]] for slot in slots]
        before = [reduce(and_, (self._before[op] for op in some)) for some in ops]
        return Unordered(intervals, [[self._bit[op] for op in some] for some in ops], before)

    def reroute(self, members: Sequence[LiveBuffer], alloc: Operation, free: Operation) -> None:
        """Leaves the members' allocs and frees with no users of their tokens, but their order.

        `alloc` takes the place of the first alloc, and `free` that of the last free.
        """
        position = self._timeline.spans.__getitem__
        first, *allocs = sorted((buffer.alloc for buffer in members), key=position)
        *frees, last = sorted((buffer.free for buffer in members), key=position)
        _await(alloc, tokens_among(first.operands))
        _hand_over(first, alloc)
        for op in allocs:
            _dissolve(op, [] if self.follows(op, first) else tokens_among(alloc.results))
        released: list[SSAValue] = []
        for op in frees:
            tokens = _dissolve(op, [])
            released += [] if self.follows(last, op) else tokens
        if released:
            joined = _wait(free, [*tokens_among(free.operands), *released], is_async=True)
            free.operands = [*joined, free.operands[-1]]
        _hand_over(last, free)


def _await(alloc: Operation, tokens: Sequence[SSAValue]) -> None:
    alloc.properties |= gpu_segments(len(tokens), len(alloc.operands))
    alloc.operands = [*tokens, *alloc.operands]


def _hand_over(old: Operation, new: Operation) -> None:
    for token, same in zip(tokens_among(old.results), tokens_among(new.results), strict=True):
        same.name_hint = token.name_hint
        token.replace_all_uses_with(same)


def _dissolve(op: Operation, also: Sequence[SSAValue]) -> Sequence[SSAValue]:
    """Waits as `op` did, and for `also`. It gives the token that stands for the op's own."""
    awaited, results = [*tokens_among(op.operands), *also], tokens_among(op.results)
    if results and len(awaited) == 1:
        tokens: Sequence[SSAValue] = awaited
    else:
        tokens = _wait(op, awaited, is_async=bool(results)) if results or awaited else []
    for result, token in zip(results, tokens, strict=True):
        result.replace_all_uses_with(token)
    return tokens


def _wait(before: Operation, tokens: Sequence[SSAValue], is_async: bool) -> Sequence[SSAValue]:
    # Most programs have no use for this dialect, which takes time to load.
    from fusec.dialects.upstream.gpu import GPU

    # The wait is of the same dialect as the ops around it: xDSL's own, or the one fusec reads.
    dialect = gpu.GPU if type(before) in gpu.GPU.operations else GPU
    [kind] = [op for op in dialect.operations if op.name == "gpu.wait"]
    wait = kind.create(operands=tokens, result_types=[AsyncTokenType()] if is_async else [])
    wait.location = before.location
    Rewriter.insert_op(wait, InsertPoint.before(before))
    return wait.results
