"""`fusec-run`: its work. A saved program needs no xDSL, and nor does a hit in the cache."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import click
import numpy as np

from fusec.api import saved
from fusec.api.artifact import Artifact
from fusec.api.compile import compile_text
from fusec.api.program import Program
from fusec.api.request import OptionError, Request, donating
from fusec.cli import arrays
from fusec.cli.console import opened, reporting, showing_warnings
from fusec.dtypes import Array
from fusec.errors import SourceError
from fusec.text import SAVED_PROGRAM, read_text

Arguments = tuple[object, ...]


@dataclass
class RunCommand:
    """One run of the tool. The fields are its flags."""

    file: str
    inputs: tuple[Path, ...]
    output: str
    device: str
    check: bool
    tolerance: float | None
    entry: str | None
    arch: str | None
    options: dict[str, object]
    donate: list[int]
    sizes: dict[str, tuple[int, ...]]
    seed: int
    profile: bool

    def __post_init__(self) -> None:
        if self.inputs and self.sizes:
            raise click.UsageError("--size is for seeded inputs; --inputs have sizes of their own")
        if self.profile and self.device == "reference":
            raise click.UsageError("--profile times kernels, and the reference device has none")

    def run(self) -> None:
        with opened(self.file) as (name, given):
            # A saved program's file is mapped. A pipe cannot be read twice, so it is read whole.
            stream = given if Path(name).is_file() else io.BytesIO(given.read())
            is_saved = stream.read(len(SAVED_PROGRAM)) == SAVED_PROGRAM
            stream.seek(0)
            loaded = self._load(stream, name) if is_saved else None
            source = "" if is_saved else read_text(stream, name)
        with reporting(name, source), showing_warnings(name, source):
            # First, so that IR which cannot be checked is refused before it is compiled.
            reference = self._compile("reference", source, name) if self.check else None
            artifact = loaded or self._compile(self.device, source, name)
            program = Program(artifact)
            arguments, outputs = self._call(program, artifact)
            if self.output == "-":
                for result, got in zip(artifact.results, outputs, strict=True):
                    click.echo(arrays.format_output(result, got))
            if reference:
                self._check(reference, arguments, outputs)
            if self.profile:
                from fusec.cli.profile import profile

                click.echo("\n".join(profile(artifact, arguments)))
        if self.output != "-":
            arrays.save_outputs(Path(self.output), artifact.results, outputs)

    def _compile(self, device: str, source: str, name: str) -> Artifact:
        request = Request(device, self.entry, self.arch, self.options | donating(self.donate))
        try:
            return compile_text(request, source, name)
        except OptionError as error:
            raise click.UsageError(str(error)) from None

    def _load(self, stream: IO[bytes], name: str) -> Artifact:
        given = {
            "--check": self.check,
            "--arch": self.arch,
            "-O": self.options,
            "--donate": self.donate,
        }
        for flag, value in given.items():
            if value:
                raise click.UsageError(f"{flag} needs IR, and {name} is a saved program")
        artifact = saved.read(stream, name)
        if self.entry and self.entry.removeprefix("@") != artifact.entry:
            raise click.UsageError(f"{name} holds only the function @{artifact.entry}")
        return saved.on_device(artifact, self.device)

    def _call(self, program: Program, artifact: Artifact) -> tuple[Arguments, list[Array]]:
        def outputs(arguments: Arguments) -> list[Array]:
            is_last_use = not (self.check or self.profile)
            return _outputs(program, arguments if is_last_use else artifact.keeping(arguments))

        def seeded(limit: int) -> tuple[Arguments, list[Array]]:
            made = tuple(arrays.seeded_inputs(artifact.parameters, self.sizes, self.seed, limit))
            return made, outputs(made)

        if self.inputs:
            given = tuple(arrays.load_inputs(self.inputs, artifact.parameters))
            return given, outputs(given)
        try:
            return seeded(8)
        except SourceError:
            # Most integer inputs are indices, and a table can have as few as two rows.
            return seeded(2)

    def _check(self, reference: Artifact, arguments: Arguments, outputs: list[Array]) -> None:
        from fusec.cli.check import compare, default_tolerances

        tolerances = default_tolerances(reference.source, reference.entry)
        wanted = _outputs(Program(reference), arguments)
        # A program's state comes after its results, and has tolerances too.
        rows = zip(reference.results, outputs, wanted, tolerances, strict=False)
        for result, got, want, default in rows:
            tolerance = default if self.tolerance is None else self.tolerance
            click.echo(compare(result.name, got, want, tolerance))


def _outputs(program: Program, arguments: Arguments) -> list[Array]:
    results = program(*arguments)
    return [np.asarray(each) for each in (results if isinstance(results, tuple) else [results])]
