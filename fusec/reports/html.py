"""The target `html`."""

import base64
import hashlib
import json
from dataclasses import asdict, dataclass
from importlib.resources import files
from string import Template
from typing import IO

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.utils.target import Target

from fusec.reports.collect import collect


@dataclass(frozen=True)
class HtmlTarget(Target):
    """One self-contained page: kernels, versions, boundaries, source and the arena."""

    name = "html"

    def emit(self, ctx: Context, module: ModuleOp, output: IO[str]) -> None:
        page, style, script = (
            files("fusec.reports").joinpath(f"page.{kind}").read_text("ascii")
            for kind in ("html", "css", "js")
        )
        # The input's words reach the page only in here, where no `<` can end the element.
        data = json.dumps(asdict(collect(ctx, module, lower=True)), separators=(",", ":"))
        data = data.replace("<", "\\u003c")
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        output.write(
            Template(page).substitute(style=style, script=script, digest=digest, data=data)
        )
