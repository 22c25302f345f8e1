"""Rewrite patterns for loops."""

from collections.abc import Collection, Sequence

from xdsl.dialects import scf
from xdsl.ir import SSAValue
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern, op_type_rewrite_pattern

from fusec.dialects.types import constant_of


class DropEmptyLoop(RewritePattern):
    """A loop that makes no trip gives its initial values."""

    @op_type_rewrite_pattern
    def match_and_rewrite(self, loop: scf.ForOp, rewriter: PatternRewriter) -> None:
        start, stop = constant_of(loop.lb), constant_of(loop.ub)
        if start is not None and stop is not None and start >= stop:
            rewriter.replace(loop, [], loop.iter_args)


class DropLoopInvariants(RewritePattern):
    """A loop reads from outside what it never changes. JAX carries all that a body refers to."""

    @op_type_rewrite_pattern
    def match_and_rewrite(self, loop: scf.ForOp | scf.WhileOp, rewriter: PatternRewriter) -> None:
        blocks = [region.block for region in loop.regions]
        ends = [block.last_op for block in blocks if block.last_op is not None]
        count = len(loop.results)
        if isinstance(loop, scf.WhileOp) and len(loop.arguments) != count:
            return

        # Wherever the carried values are listed they come last, after bounds, counter or condition.
        def passes_through(slot: int) -> bool:
            pairs = zip(blocks, ends, strict=True)
            return all(block.args[slot] is end.operands[slot] for block, end in pairs)

        slots = set(filter(passes_through, range(-count, 0)))
        if not slots:
            return
        for end in ends:
            end.operands = _without(end.operands, slots)
        for block in blocks:
            for argument, initial in [(block.args[s], loop.operands[s]) for s in sorted(slots)]:
                argument.replace_all_uses_with(initial)
                block.erase_arg(argument)
        shorter = loop.create(
            operands=_without(loop.operands, slots),
            result_types=[result.type for result in _without(loop.results, slots)],
            properties=loop.properties,
            attributes=loop.attributes,
            location=loop.location,
            regions=[loop.detach_region(region) for region in loop.regions],
        )
        fresh = iter(shorter.results)
        results = [loop.operands[s] if s in slots else next(fresh) for s in range(-count, 0)]
        rewriter.replace(loop, shorter, results)


def _without(values: Sequence[SSAValue], slots: Collection[int]) -> list[SSAValue]:
    return [value for slot, value in enumerate(values, -len(values)) if slot not in slots]
