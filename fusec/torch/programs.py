"""From imported IR to a `Program`, by way of the program cache."""

import hashlib
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

import torch
from xdsl.dialects.builtin import ModuleOp

from fusec import parsing
from fusec.api import compiler
from fusec.api.artifact import Artifact
from fusec.api.request import Request, donating
from fusec.dialects import tile
from fusec.errors import Error
from fusec.files import replacing
from fusec.passes.common.entry import entry_function
from fusec.torch.options import Options


def compile_module(
    module: ModuleOp,
    device: torch.device,
    options: Options,
    *,
    donated: Iterable[int],
    frozen: Sequence[int],
) -> Artifact:
    """The module's text is its key in the cache. Weights are arguments, so that has none."""
    stream = io.StringIO()
    parsing.Printer(stream, print_debuginfo=True).print_op(module)
    text = f"{stream.getvalue()}\n"
    if options.dump is not None:
        _dump(text.encode(), options.dump)
    settings = {**options.rest, **donating(donated), **({"freeze": (*frozen,)} if frozen else {})}
    request = Request(options.device or device.type, None, options.arch, settings)
    if tile.STATE in entry_function(module, None).attributes:
        # The first values of its state are in the module, and have no place in the cache.
        return compiler.compile_module(module, request)
    return request.compile_text(text, "<torch>", module)


def _dump(text: bytes, folder: Path) -> None:
    path = folder / f"graph_{hashlib.sha256(text).hexdigest()[:12]}.mlir"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(path) as stream:
            stream.write(text)
    except OSError as error:
        raise Error(f"cannot write {path}: {error.strerror}") from error
