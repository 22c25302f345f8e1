"""The remarks of `--explain`: what shares storage, and why the other buffers do not."""

from collections.abc import Iterable, Sequence

from xdsl.ir import Operation

from fusec.diagnostics import diagnose, report
from fusec.passes.device_buffer_reuse.liveness import LeftAlone, LiveBuffer, name_of


class Remarks:
    """Says nothing unless it is `wanted`."""

    def __init__(self, wanted: bool, is_compiled: bool) -> None:
        self._wanted = wanted
        self._is_compiled = is_compiled
        """Whether fusec wrote the buffers. Its results and its one arena need no explaining."""

    def left_alone(self, alloc: Operation, why: LeftAlone) -> None:
        if not (self._is_compiled and why.is_result):
            self._remark(alloc, f"is left alone: {why.reason}", why.culprit)

    def kept_live(self, buffers: Iterable[LiveBuffer]) -> None:
        for buffer in buffers:
            if culprit := buffer.usage.outlasted_by:
                reason = f"{name_of(culprit)} may go on using it"
                self._remark(buffer.alloc, f"is live until its free: {reason}", culprit)

    def unshared(self, buffer: LiveBuffer, reason: str) -> None:
        if not self._is_compiled:
            self._remark(buffer.alloc, f"is left alone: {reason}")

    def shared(self, members: Sequence[LiveBuffer], storage: str) -> None:
        if not self._is_compiled:
            others = f", with {len(members) - 1} more" * (len(members) > 1)
            self._remark(members[0].alloc, f"goes into {storage}{others}")

    def _remark(self, alloc: Operation, message: str, culprit: Operation | None = None) -> None:
        if self._wanted:
            notes = [diagnose("note", culprit, f"the {name_of(culprit)}")] if culprit else []
            report(diagnose("remark", alloc, f"{describe(alloc)} {message}", *notes))


def describe(alloc: Operation) -> str:
    value = alloc.results[0]
    return f"%{value.name_hint} : {value.type}" if value.name_hint else f"this {value.type}"
