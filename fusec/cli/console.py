"""What both tools do alike: read the input, show diagnostics and end with the right status."""

import atexit
import gc
import os
import re
import signal
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import IO, Any

import click

from fusec._version import VERSION
from fusec.cli.reproducer import COMMAND_LINE, describe_crash
from fusec.collector import rarely_collecting
from fusec.environment import debugging
from fusec.errors import Diagnostic, Error, SourceError, SourceWarning
from fusec.stack import with_stack_room

STDIN = "<stdin>"
_COLOURS = {"error": "red", "warning": "magenta", "remark": "blue", "note": "cyan"}
_LINE = re.compile("^.*", re.MULTILINE)
_QUOTED_WIDTH = 160
"""The most of a source line that is shown. A line that holds a constant can run to gigabytes."""

version_option = click.version_option(VERSION, "-v", "--version", message="fusec %(version)s")


def _load_plugins(ctx: click.Context, flag: click.Parameter, files: Sequence[str]) -> None:
    for file in files:
        from fusec.plugin import load

        try:
            load(file)
        except Error as error:
            show(*diagnostics_of(error))
            ctx.exit(1)


plugin_option = click.option(
    "--load-plugin", metavar="FILE", multiple=True, expose_value=False, callback=_load_plugins,
    help="Run a Python file, and register the plugins that it defines.",
)  # fmt: skip


class Tool(click.Command):
    """A command that ends quietly on Ctrl-C or a closed pipe, and in one line on bad input."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.context_settings.update(help_option_names=["-h", "--help"], max_content_width=100)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[COMMAND_LINE] = list(args)
        return super().parse_args(ctx, args)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Runs as the whole process, unlike `main`."""
        # Unwinding, unlike the default action, removes a half-written output.
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
        # The collector would otherwise scan all the IR once more on the way out.
        atexit.register(gc.freeze)
        with rarely_collecting():
            return with_stack_room(self.main)(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except KeyboardInterrupt:
            ctx.exit(128 + signal.SIGINT)
        except BrokenPipeError:
            # Python flushes standard output once more on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except (Error, OSError, MemoryError) as error:
            show(*diagnostics_of(error))
            ctx.exit(1)


def diagnostics_of(error: Exception) -> tuple[Diagnostic, ...]:
    match error:
        case SourceError():
            return error.diagnostics
        case OSError(strerror=str(reason), filename=name):
            return (Diagnostic("error", f"{name}: {reason}" if name else reason),)
        case MemoryError() if not isinstance(error, Error):
            return (Diagnostic("error", "out of memory"),)
    return (Diagnostic("error", str(error)),)


@contextmanager
def opened(file: str) -> Iterator[tuple[str, IO[bytes]]]:
    """The name and the stream of a file, or of standard input for `-`."""
    with click.open_file(file, "rb") as stream:
        yield STDIN if file == "-" else file, stream


def show(*diagnostics: Diagnostic, name: str = "", source: str = "") -> None:
    """Prints diagnostics, each with its line and a caret if it lies in the input called `name`."""
    lines = list(_LINE.finditer(source)) if diagnostics and source else []
    for each in (part for diagnostic in diagnostics for part in with_notes(diagnostic)):
        position = each.position
        place = click.style(f"{position}: ", bold=True) if position else ""
        label = click.style(f"{each.severity}:", _COLOURS[each.severity], bold=True)
        click.echo(f"{place}{label} {each.message}", err=True)
        # A location may name any file. Only the input itself is ever read and quoted.
        if position and position.file == name and 0 < position.line <= len(lines):
            click.echo(_quote(lines[position.line - 1][0].rstrip("\r"), position.column), err=True)


def with_notes(diagnostic: Diagnostic) -> Iterator[Diagnostic]:
    yield diagnostic
    for note in diagnostic.notes:
        yield from with_notes(note)


def _quote(line: str, column: int) -> str:
    at = max(column - 1, 0)
    start = max(at - _QUOTED_WIDTH // 2, 0) if len(line) > _QUOTED_WIDTH else 0
    end = start + _QUOTED_WIDTH
    before = ("..." if start else "") + line[start:at]
    after = line[at:end] + ("..." if end < len(line) else "")
    shown = "".join(c if c.isprintable() or c == "\t" else "?" for c in before + after)
    return shown + "\n" + re.sub(r"[^\t]", " ", before) + click.style("^", "green", bold=True)


@contextmanager
def reporting(name: str, source: str, reproducer: Path | None = None) -> Iterator[None]:
    """Ends the tool on a fault in the input, shown with its line, or on one in fusec itself."""
    try:
        yield
    except SourceError as error:
        show(*error.diagnostics, name=name, source=source)
        raise click.exceptions.Exit(1) from None
    except (Error, OSError, MemoryError, click.ClickException):
        raise
    except Exception as error:
        if debugging():
            raise
        show(describe_crash(error, source, reproducer))
        raise click.exceptions.Exit(1) from None


@contextmanager
def showing_warnings(name: str, source: str) -> Iterator[None]:
    """Shows the compiler's warnings as diagnostics, each once and with its line."""
    plain, shown = warnings.showwarning, set[Diagnostic]()

    def show_one(warning: Warning | str, *place: Any, **more: Any) -> None:
        if not isinstance(warning, SourceWarning):
            plain(warning, *place, **more)
        elif warning.diagnostic not in shown:
            shown.add(warning.diagnostic)
            show(warning.diagnostic, name=name, source=source)

    with warnings.catch_warnings():
        warnings.showwarning = show_one  # type: ignore[assignment]
        yield


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Lines with the first column flush left and the others flush right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for label, *cells in rows:
        yield "  ".join([label.ljust(first), *map(str.rjust, cells, widths)]).rstrip()


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about a mistyped `word`."""
    nearest = get_close_matches(word, list(known), n=1)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""
