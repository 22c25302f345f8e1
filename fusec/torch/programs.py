"""From a graph or its IR to an artifact, by way of the program cache.

Weights are arguments, so a key has none of them. On a hit, a graph of static sizes needs neither
the importer nor the compiler, and this module imports them only on a miss.
"""

import hashlib
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import torch
from torch.fx import GraphModule

from fusec.api.artifact import Artifact
from fusec.api.compile import compile_text
from fusec.api.request import Request, donating
from fusec.errors import Error
from fusec.files import replacing
from fusec.torch import aten
from fusec.torch.descriptions import describe
from fusec.torch.options import Options

if TYPE_CHECKING:
    from xdsl.dialects.builtin import ModuleOp

_NAME = "<torch>"


def request_for(
    device: torch.device, options: Options, *, donated: Iterable[int], frozen: Sequence[int]
) -> Request:
    settings = {**options.rest, **donating(donated), **({"freeze": (*frozen,)} if frozen else {})}
    return Request(options.device or device.type, None, options.arch, settings)


def compile_aten(graph: GraphModule, request: Request, dump: Path | None) -> Artifact:
    def imported() -> "ModuleOp":
        return aten.import_graph(graph).module

    if dump is None and (description := describe(graph.graph)):
        return compile_text(request, description, _NAME, imported)
    return compile_module(imported(), request, dump)


def compile_module(module: "ModuleOp", request: Request, dump: Path | None) -> Artifact:
    from fusec import parsing
    from fusec.api import compiler
    from fusec.dialects import tile
    from fusec.passes.common.entry import entry_function

    stream = io.StringIO()
    parsing.Printer(stream, print_debuginfo=True).print_op(module)
    text = f"{stream.getvalue()}\n"
    if dump is not None:
        _dump(text.encode(), dump)
    if tile.STATE in entry_function(module, None).attributes:
        # The first values of its state are in the module, and have no place in the cache.
        return compiler.compile_module(module, request)
    return compile_text(request, text, _NAME, lambda: module)


def _dump(text: bytes, folder: Path) -> None:
    path = folder / f"graph_{hashlib.sha256(text).hexdigest()[:12]}.mlir"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(path) as stream:
            stream.write(text)
    except OSError as error:
        raise Error(f"cannot write {path}: {error.strerror}") from error
