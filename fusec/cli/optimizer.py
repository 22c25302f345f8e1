"""`fusec-opt`: its work."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import astuple, dataclass, field, replace
from operator import or_
from pathlib import Path
from typing import TYPE_CHECKING, cast

import click
from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass
from xdsl.targets.mlir import MLIRTarget
from xdsl.utils.exceptions import DiagnosticException
from xdsl.utils.target import Target

from fusec import parsing
from fusec.api.pass_manager import run_passes
from fusec.api.refusals import parse_for
from fusec.cli import registry
from fusec.cli.console import diagnostics_of, opened, reporting, show
from fusec.cli.expectations import mismatches
from fusec.cli.instruments import ALL, Dumps, PassStatistics, Statistics, Timings
from fusec.cli.printing import ExactMlirTarget
from fusec.cli.roundtrip import verify_roundtrip
from fusec.diagnostics import error_at, explaining, listening
from fusec.errors import Diagnostic, Error
from fusec.files import replacing
from fusec.text import read_text

if TYPE_CHECKING:
    from fusec.api.artifact import Artifact
    from fusec.dtypes import Array

_MARKER = re.compile(r"^[ \t]*// -----[ \t\r]*$", re.MULTILINE)
_NOTHING_PLANNED = (
    "--explain has nothing to explain unless tile-plan-fusion runs on tile ops,"
    " or device-buffer-reuse on buffers"
)


@dataclass
class Optimizer:
    """One run of the tool. The fields are its flags."""

    file: str
    pipelines: tuple[str, ...]
    target: str
    output: str
    split: bool
    allow_unregistered: bool
    verify_diagnostics: bool
    disable_verify: bool
    generic: bool
    debuginfo: bool
    no_properties: bool
    highlight: bool
    before: tuple[str, ...]
    after: tuple[str, ...]
    before_all: bool
    after_all: bool
    after_change: bool
    after_failure: bool
    pass_statistics: bool
    verify_roundtrip: bool
    elide: int | None
    timing: bool
    stats: str | None
    explain: bool
    reproducer: Path | None

    _weights: "dict[str, Array]" = field(default_factory=dict)
    _program: "Artifact | None" = None

    def run(self) -> bool:
        """Whether all went well."""
        passes = [pass_ for text in self.pipelines for pass_ in registry.parse_passes(text)]
        target = registry.parse_target(self.target)
        if isinstance(target, MLIRTarget):
            # Its options are the printing flags under other names.
            flags = map(or_, astuple(target), astuple(self._printer()))
            target = replace(ExactMlirTarget(*flags), elide_above=self.elide)
        if target.name == "program" and (
            self.split or (self.output == "-" and sys.stdout.isatty())
        ):
            raise click.UsageError("-t program writes one binary file: give one module, and -o")
        self.before = registry.pass_names(self.before) + (ALL,) * self.before_all
        after_all = self.after_all or (self.after_change and not self.after)
        self.after = registry.pass_names(self.after) + (ALL,) * after_all
        with opened(self.file) as (name, stream):
            text = read_text(stream, name)
        printed: list[str] = []
        failed = False
        with reporting(name, text, self.reproducer):
            for chunk in _chunks(text) if self.split else [text]:
                reported: list[Diagnostic] = []
                try:
                    with listening(reported.append):
                        printed.append(self._process(chunk, name, passes, target))
                except Error as error:
                    printed.append("")
                    reported += diagnostics_of(error)
                if self.explain and not reported:
                    reported.append(Diagnostic("warning", _NOTHING_PLANNED))
                if self.verify_diagnostics:
                    reported = mismatches(chunk, name, reported)
                show(*reported, name=name, source=text)
                failed |= any(diagnostic.severity == "error" for diagnostic in reported)
        if self._program and not failed:
            self._save(self._program)
        elif self.output == "-" or not failed:
            self._write("// -----\n".join(printed).encode(errors="backslashreplace"))
        return not failed

    def _process(self, text: str, name: str, passes: list[ModulePass], target: Target) -> str:
        context = parsing.make_context(self.allow_unregistered)
        timings, statistics, per_pass = Timings(), Statistics(), PassStatistics()

        def text_of(module: ModuleOp, generic: bool) -> str:
            self._printer(generic).emit(context, module, printed := io.StringIO())
            return printed.getvalue()

        dumps = Dumps(self.before, self.after, self.after_change, self.after_failure, text_of)

        @contextmanager
        def instrument(pass_: ModulePass, module: ModuleOp) -> Iterator[None]:
            if self.stats:
                statistics.observe(pass_, module)
            with dumps(pass_, module), timings.of(pass_.name):
                yield
            if self.pass_statistics:
                per_pass.record(pass_.name, module)

        with timings.of("parse"):
            module = parse_for(text, name, context, [pass_.name for pass_ in passes])
        if not self.disable_verify:
            parsing.verify(module)
        if self.verify_roundtrip:
            verify_roundtrip(context, module)
        if self.pass_statistics:
            per_pass.record("parse", module)
        with ExitStack() as modes:
            if self.explain:
                modes.enter_context(explaining())
            verify_each = not self.disable_verify
            run_passes(context, module, passes, verify_each=verify_each, instrument=instrument)
            if self.verify_roundtrip and passes:
                verify_roundtrip(context, module)
            if self.pass_statistics:
                click.echo(per_pass.report(), err=True)
            if self.stats:
                click.echo(statistics.report(module, self.stats), err=True)
            with timings.of(f"target {target.name}"):
                result = self._emit(context, module, target)
        if self.timing:
            click.echo(timings.report(), err=True)
        return result

    def _printer(self, generic: bool = False) -> MLIRTarget:
        flags = (self.generic or generic, self.no_properties, self.debuginfo, self.highlight)
        return ExactMlirTarget(*flags, elide_above=self.elide)

    def _emit(self, context: Context, module: ModuleOp, target: Target) -> str:
        if target.name == "numba":
            from fusec.targets.source import finish

            emitted = finish(context, module)
            self._weights |= emitted.weights
            return emitted.source
        if target.name == "program":
            from fusec.targets.program import ProgramTarget

            self._program = cast(ProgramTarget, target).build(context, module)
            return ""
        printed = io.StringIO()
        try:
            target.emit(context, module, printed)
        except DiagnosticException as refusal:
            raise error_at(module, f"{target.name}: {refusal}") from refusal
        return printed.getvalue()

    def _save(self, program: "Artifact") -> None:
        from fusec.api import saved

        if self.output == "-":
            saved.write(program, sys.stdout.buffer)
        else:
            saved.save(program, self.output)

    def _write(self, text: bytes) -> None:
        if self.output == "-":
            if self._weights:
                show(Diagnostic("warning", "give -o, or the weights are not written anywhere"))
            sys.stdout.buffer.write(text)
            return
        # Both files are complete before either replaces an old one.
        with replacing(Path(self.output)) as stream:
            stream.write(text)
            stream.flush()
            if self._weights:
                from fusec.runtime.weights import weights_path, write_weights

                with replacing(weights_path(Path(self.output))) as beside:
                    write_weights(beside, self._weights)


def _chunks(text: str) -> Iterator[str]:
    """The parts between markers, each after enough blank lines to keep its line numbers."""
    lines = 0
    for chunk in _MARKER.split(text):
        yield "\n" * lines + chunk
        lines += chunk.count("\n")
