"""The one way in which passes and templates remove dead code."""

from collections.abc import Iterable

from xdsl.ir import Operation
from xdsl.rewriter import Rewriter
from xdsl.transforms.dead_code_elimination import would_be_trivially_dead

from fusec.analysis.dependences import has_effects


def erase_dead(ops: Iterable[Operation]) -> None:
    """Erases those of `ops` that have results, none of them used, and at most read or allocate.

    They come in program order, so one sweep from the last also takes what only dead ops used.
    xDSL's `dce` judges by the same traits, but goes over the whole module until nothing changes.
    """
    for op in reversed(list(ops)):
        if op.parent is not None and _is_unused(op) and _can_go(op):
            Rewriter.erase_op(op)


def _is_unused(op: Operation) -> bool:
    return bool(op.results) and all(result.first_use is None for result in op.results)


def _can_go(op: Operation) -> bool:
    return not has_effects(op) or would_be_trivially_dead(op)
