"""What is left behind when fusec itself fails: the input, and the command that replays it."""

import os
import shlex
import tempfile
import traceback
from collections.abc import Iterator
from pathlib import Path

import click

from fusec._version import VERSION
from fusec.errors import Diagnostic
from fusec.files import replacing

COMMAND_LINE = "fusec.command_line"
"""The key under which a command keeps its arguments, as given, in click's context."""
_NOT_REPLAYED = ("output", "reproducer")
"""Replaying must not overwrite anything."""


def describe_crash(error: Exception, source: str, path: Path | None) -> Diagnostic:
    """Writes the reproducer, a lit test as it stands, to `path` or to a new temporary file."""
    tool, *flags = _command(click.get_current_context())
    trace = "".join(traceback.format_exception(error)).splitlines()
    # After the input, so that its lines keep their numbers.
    comments = [f"RUN: {tool} %s {shlex.join(flags)}".strip(), f"fusec {VERSION}", *trace]
    tail = "".join(f"\n// {' '.join(line.splitlines())}" for line in comments) + "\n"
    try:
        if path is None:
            descriptor, name = tempfile.mkstemp(".mlir", "fusec-reproducer-")
            os.close(descriptor)
            path = Path(name)
        with replacing(path) as stream:
            stream.write((source + tail).encode(errors="replace"))
        note = f"this is a bug; to replay it, run: {shlex.join([tool, str(path), *flags])}"
    except OSError as failure:
        note = f"this is a bug, and its reproducer could not be written: {failure}"
    # A note on an exception says what was going on: the pass manager's names the pass.
    during = "".join(
        f" {note}" for note in getattr(error, "__notes__", ())[-1:] if "\n" not in note
    )
    message = f"internal error{during}: {type(error).__name__}: {error}"
    return Diagnostic("error", message, notes=(Diagnostic("note", note),))


def _command(context: click.Context) -> Iterator[str]:
    """The tool and its flags, without the input file."""
    yield str(context.command.name)
    parser = context.command.make_parser(context)
    given, _, _ = parser.parse_args(list(context.meta[COMMAND_LINE]))
    for option in context.command.params:
        if isinstance(option, click.Option) and option.name not in _NOT_REPLAYED:
            value = given.get(str(option.name))
            flag = next(name for name in option.opts if name.startswith("--"))
            if value is True:
                yield flag
            elif isinstance(value, str | list):
                yield from (
                    f"{flag}={each}" for each in ([value] if isinstance(value, str) else value)
                )
