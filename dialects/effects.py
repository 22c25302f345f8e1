"""Traits for what ops do to memory, where xDSL's own do not say which memory."""

from xdsl.ir import Operation
from xdsl.traits import EffectInstance, MemoryEffect, MemoryEffectKind


class AllocatesResult(MemoryEffect):
    """The result is fresh memory. Two such ops are never the same, but an unused one is dead."""

    @classmethod
    def get_effects(cls, op: Operation) -> set[EffectInstance]:
        return {EffectInstance(MemoryEffectKind.ALLOC, op.results[0])}
