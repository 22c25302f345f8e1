"""What `range` stands for in a GPU kernel: a counter that is compared, then stepped.

Numba's own divides to find the trip count and keeps a second counter, both in 64 bits, and NVVM
does not see through it.
"""

from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any

from numba.cuda import cgutils, extending, types
from numba.cuda.core import imputils
from numba.cuda.typing import templates

_NARROW = range(-(2**31) + 2**20, 2**31 - 2**20)
"""The literals that a 32-bit counter may meet, with room for its last step."""


class CounterType(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, word: Any) -> None:
        self.word = word
        super().__init__(f"counter({word})", word)


@extending.register_model(CounterType)
class _Model(extending.models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, counter: CounterType) -> None:
        word = counter.word
        members = [("position", types.EphemeralPointer(word)), ("stop", word), ("step", word)]
        super().__init__(manager, counter, members)


def counted(*bounds: int) -> range:
    return range(*bounds)


def with_counted_loops(function: Callable[..., None]) -> Callable[..., None]:
    # Numba refuses a global named `range` that is not Python's, so the name changes too.
    code = function.__code__
    names = tuple("counted" if name == "range" else name for name in code.co_names)
    return FunctionType(code.replace(co_names=names), function.__globals__ | {"counted": counted})


@templates.infer_global(counted)
class _Typing(templates.AbstractTemplate):  # type: ignore[misc]
    prefer_literal = True

    def generic(self, bounds: Sequence[Any], keywords: Any) -> Any:
        narrow = all(
            x.literal_value in _NARROW if isinstance(x, types.IntegerLiteral) else x == types.int32
            for x in bounds
        )
        word = types.int32 if narrow else types.int64
        return templates.signature(CounterType(word), *[word] * len(bounds))


@extending.lower_builtin(counted, types.VarArg(types.Integer))  # type: ignore[untyped-decorator]
def _start(context: Any, builder: Any, called: Any, bounds: Sequence[Any]) -> Any:
    word = bounds[0].type
    start, stop, step = [word(0), *bounds, word(1)] if len(bounds) == 1 else [*bounds, word(1)][:3]
    counter = context.make_helper(builder, called.return_type)
    counter.position = cgutils.alloca_once_value(builder, start)
    counter.stop, counter.step = stop, step
    return counter._getvalue()


@extending.lower_builtin("iternext", CounterType)  # type: ignore[untyped-decorator]
@imputils.iternext_impl(imputils.RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _advance(context: Any, builder: Any, called: Any, values: Sequence[Any], result: Any) -> None:
    counter = context.make_helper(builder, called.args[0], values[0])
    position, stop, step = builder.load(counter.position), counter.stop, counter.step
    rises = builder.icmp_signed(">", step, step.type(0))
    below, above = (builder.icmp_signed(order, position, stop) for order in "<>")
    result.set_valid(builder.select(rises, below, above))
    result.yield_(position)
    builder.store(builder.add(position, step, flags=["nsw"]), counter.position)
