"""The target `program`."""

from dataclasses import dataclass
from typing import IO

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.utils.target import Target

from fusec.api import saved
from fusec.api.artifact import Artifact
from fusec.api.compiler import artifact_of
from fusec.errors import Error
from fusec.passes.common.entry import entry_function
from fusec.targets.source import finish
from fusec.templates.devices import device_of


@dataclass(frozen=True)
class ProgramTarget(Target):
    """A saved program, as `fusec.load` opens it. It first finishes the pipeline."""

    name = "program"

    entry: str | None = None
    """The function to save: by default `main`, or else the only public one."""
    arch: tuple[str, ...] = ()
    """What to build machine code for: by default what the module is planned for."""

    def build(self, ctx: Context, module: ModuleOp) -> Artifact:
        entry = entry_function(module, self.entry).sym_name.data
        emitted = finish(ctx, module)
        artifact = artifact_of(module, emitted, entry, device_of(module).kind)
        if artifact.holding and artifact.holding.init.parameters:
            raise Error(
                "a saved program needs the values of its frozen arguments: "
                "give them to fusec.compile, and call save() on what it returns"
            )
        return saved.with_machine_code(artifact, self.arch)

    def emit(self, ctx: Context, module: ModuleOp, output: IO[str]) -> None:
        # xDSL's tools give a target a text stream, and print a line break after it.
        raise Error("a saved program is not text: write it with 'fusec-opt -t program -o FILE'")
