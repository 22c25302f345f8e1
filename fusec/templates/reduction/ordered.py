"""Merges the states of lanes and of threads in their order, for a rule that may not commute."""

from collections.abc import Callable, Sequence

from xdsl.ir import SSAValue

from fusec.dialects.types import dtype_of
from fusec.dtypes import I1, I32
from fusec.lane_layouts import layout_of
from fusec.templates.code import Code, Values, lanes_of, vector
from fusec.templates.reduction.rules import Rule
from fusec.templates.threads import Threads

Join = Callable[[Rule, Values], Values]
"""Merges the states of all the lanes and threads that share a row."""

_WARP = 32


def apart(rule: Rule, state: Values) -> Values:
    """The `Join` where each lane has a row to itself."""
    return state


def pick(code: Code, state: Values, lanes: Sequence[int]) -> Values:
    def one(value: SSAValue) -> SSAValue:
        if lanes_of(value) == 1:
            return code.splat(value, len(lanes))
        type_ = vector(dtype_of(value), len(lanes))
        return code.pure("pick", type_, value, literal=layout_of(lanes))

    return tuple(map(one, state))


def choose(code: Code, mask: SSAValue, first: Values, second: Values) -> Values:
    return tuple(code.apply("select", mask, a, b) for a, b in zip(first, second, strict=True))


def join_lanes(code: Code, rule: Rule, state: Values) -> Values:
    """Merges neighbours into a vector half as wide, so a wide one takes little more than a step."""
    while (lanes := lanes_of(state[0])) > 1:
        state = rule.merge(code, *(pick(code, state, range(side, lanes, 2)) for side in (0, 1)))
    return state


def join_runs(code: Code, length: int, rule: Rule, state: Values) -> Values:
    """Gives each lane the state of the whole run of `length` lanes that it is in."""
    lanes = range(lanes_of(state[0]))
    for bit in (1 << level for level in range(length.bit_length() - 1)):
        lower, upper = [lane & ~bit for lane in lanes], [lane | bit for lane in lanes]
        state = rule.merge(code, pick(code, state, lower), pick(code, state, upper))
    return state


def scan_lanes(code: Code, rule: Rule, state: Values) -> Values:
    """Sklansky's scan: in each run, the upper half takes in the last lane of the lower."""
    count = lanes_of(state[0])
    for bit in (1 << level for level in range(count.bit_length() - 1)):
        lower = pick(code, state, [(lane & -2 * bit) + bit - 1 for lane in range(count)])
        numbers = code.pure("ramp", vector(I32, count), 0, 1)
        is_upper = code.cast(code.apply("and", numbers, code.constant(bit, I32)), I1)
        state = choose(code, is_upper, rule.merge(code, lower, state), state)
    return state


def scan_threads(threads: Threads, rule: Rule, state: Values) -> tuple[Values, Values]:
    """The state of the threads before this one, and of them all. It may be called in a loop."""
    code, stride, lanes = threads.frame.code, threads.stride, lanes_of(state[0])
    thread = code.pure("scalar", vector(I32), threads.frame.thread)
    nothing = tuple(code.splat(value, lanes) for value in rule.empty(code))
    before = nothing
    for level in range(min(threads.count, _WARP // stride).bit_length() - 1):
        other = tuple(code.get("shuffle_xor", x.type, x, literal=stride << level) for x in state)
        is_upper = code.cast(code.apply("and", thread, code.constant(stride << level, I32)), I1)
        before = choose(code, is_upper, rule.merge(code, other, before), before)
        lower, upper = choose(code, is_upper, other, state), choose(code, is_upper, state, other)
        state = rule.merge(code, lower, upper)
    if threads.count == 1 or threads.count * stride <= _WARP:
        return before, state
    earlier, total = _scan_warps(threads, rule, state, nothing)
    return rule.merge(code, earlier, before), total


def _scan_warps(
    threads: Threads, rule: Rule, state: Values, nothing: Values
) -> tuple[Values, Values]:
    code, thread, stride = threads.frame.code, threads.frame.thread, threads.stride
    warps, lanes = threads.count * stride // _WARP, lanes_of(state[0])
    slots = [code.shared(warps * stride * lanes, dtype_of(value)) for value in state]
    with code.when([stride - 1 - thread % _WARP]):
        for slot, value in zip(slots, state, strict=True):
            code.do("store", slot, (thread // _WARP * stride + thread % stride) * lanes, value)
    code.do("barrier")
    with code.loop("warp", warps, nothing * 2) as loop:
        earlier, total = loop.carried[: len(state)], loop.carried[len(state) :]
        offset = (loop.index * stride + thread % stride) * lanes
        theirs = tuple(
            code.get("load", x.type, slot, offset) for slot, x in zip(slots, state, strict=True)
        )
        is_reached = code.pure("scalar", vector(I1), code.holds([thread // _WARP - loop.index]))
        loop.carried = choose(code, is_reached, total, earlier) + rule.merge(code, total, theirs)
    code.do("barrier")
    return loop.carried[: len(state)], loop.carried[len(state) :]


def join_threads(threads: Threads, rule: Rule, state: Values) -> Values:
    return scan_threads(threads, rule, state)[1]
