"""Runs passes one at a time, and tells a fault in the input from a fault in a pass."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Literal, get_args, get_origin

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass
from xdsl.utils.exceptions import DiagnosticException

from fusec.api.refusals import IMPORTERS, every_refusal
from fusec.diagnostics import error_at, listening
from fusec.errors import Error, SourceError
from fusec.parsing import verify
from fusec.universe import PASSES

Instrument = Callable[[ModulePass, ModuleOp], AbstractContextManager[object]]
"""Entered around each pass."""


def unobserved(pass_: ModulePass, module: ModuleOp) -> AbstractContextManager[object]:
    return nullcontext()


class InvalidIR(RuntimeError):
    """A pass left IR that does not verify. The input is not to blame."""


@listening()
def run_passes(
    context: Context,
    module: ModuleOp,
    passes: Iterable[ModulePass],
    *,
    verify_each: bool = True,
    instrument: Instrument = unobserved,
) -> None:
    """Raises `fusec.Error` for bad input. Any other exception gets a note that names the pass."""
    for pass_ in (queue := _flattened(passes, module)):
        try:
            with instrument(pass_, module):
                pass_.apply(context, module)
            if verify_each:
                _verify(module)
        except SourceError as error:
            if pass_.name in IMPORTERS:
                raise every_refusal(error, context, module, [p.name for p in queue]) from None
            raise
        except Error:
            raise
        except Exception as error:
            # This is how xDSL's passes turn down their input. fusec's own raise a located error.
            if isinstance(error, DiagnosticException) and pass_.name not in PASSES:
                raise error_at(module, f"{pass_.name}: {error}") from error
            error.add_note(f"in pass '{pass_.name}'")
            raise


def _flattened(passes: Iterable[ModulePass], module: ModuleOp) -> Iterator[ModulePass]:
    """Opens up each pipeline when its turn comes, since its stages depend on the IR by then."""
    for pass_ in passes:
        stages = getattr(pass_, "stages", None)
        yield from stages(module) if callable(stages) else [pass_]


def _verify(module: ModuleOp) -> None:
    try:
        verify(module)
    except SourceError as error:
        raise InvalidIR(str(error)) from None


def describe_type(type_: Any) -> str:
    """The values that an option of a pass can take, such as `arena|color`.

    It is empty for an option that takes only objects, which no command line can spell.
    """
    if get_origin(type_) is Literal:
        return "|".join(map(str, get_args(type_)))
    if get_origin(type_) is tuple:
        return f"{describe_type(get_args(type_)[0])},..."
    if get_args(type_):
        return "|".join(filter(None, map(describe_type, get_args(type_))))
    return {bool: "true|false", int: "INT", float: "FLOAT", str: "STR"}.get(type_, "")
