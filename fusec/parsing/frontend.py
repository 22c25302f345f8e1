"""fusec's parser, for xDSL's tools."""

from dataclasses import dataclass
from typing import IO

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.utils.frontend import Frontend

from fusec.parsing import make_context, parse
from fusec.text import read_text


@dataclass(frozen=True)
class FusecFrontend(Frontend):
    """Reads what torch-mlir and JAX print, much of which xDSL's own parser refuses."""

    name = "fusec"

    def parse(self, ctx: Context, input: IO[bytes], input_name: str) -> ModuleOp:
        # The tool's own context holds the stock linalg dialect, which cannot be replaced.
        context = make_context(ctx.allow_unregistered)
        return parse(read_text(input, input_name), input_name, context)
