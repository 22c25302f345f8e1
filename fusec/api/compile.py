"""`fusec.compile`, and the cache in front of the compiler."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from fusec import registry
from fusec.api.artifact import Artifact
from fusec.api.from_jax import is_from_jax, jax_program
from fusec.api.program import Program
from fusec.api.request import OptionError, Request, donating
from fusec.errors import UNSEEN_TEXT, Error
from fusec.guard import compiling
from fusec.runtime.arguments import is_on_gpu
from fusec.runtime.backends import open_backend
from fusec.runtime.cache import DiskCache, cache_key
from fusec.text import decode, read_text

if TYPE_CHECKING:
    from jax.export import Exported
    from jax.stages import Lowered
    from xdsl.dialects.builtin import ModuleOp

_POSITIONS = ("donate", "freeze")


@compiling()
def compile(
    source: "os.PathLike[str] | str | bytes | ModuleOp | Lowered | Exported",
    device: str = "auto",
    *,
    entry: str | None = None,
    arch: str | None = None,
    donate: Iterable[int] = (),
    freeze: Mapping[int, object] | None = None,
    **options: object,
) -> Program:
    """Compiles one function of a tensor program, from any stage of the pipeline.

    Args:
        source: A `Path`, MLIR text, an xDSL module, which is left unchanged, or JAX's `Lowered`
            or `Exported`.
        device: `cuda`, `cuda-sim`, `cpu`, `reference`, or `auto` for a GPU where one works.
        entry: The function to compile: by default `main`, or else the only public one.
        arch: Such as `sm_90` or `avx2`. By default it is that of this machine. With one, `cuda`
            needs no GPU until the program is called, so it can be saved for another machine.
        donate: The positions of the arguments that a call may overwrite and return.
        freeze: The arguments that are the same in every call, as `{position: array}`. What depends
            only on them runs once, and the program takes the other arguments. They are not copied.
        options: Those of `fusec-pipeline`: `strategy`, `cost_model`, `reuse`, `measure`, `tf32`,
            `libraries`. A program with a `CostModel` object is not cached on disk, though its
            kernels are.

    Raises:
        fusec.Error: If the program or one of these arguments is at fault.
    """
    frozen = _frozen(freeze)
    name = "<string>"
    if is_from_jax(source):
        (source, entry, donate), name = jax_program(source, entry, donate), UNSEEN_TEXT
    options |= donating(donate) | ({"freeze": tuple(frozen)} if frozen else {})
    artifact = _compile(source, name, Request(device, entry, arch, options))
    return bind(artifact, [*frozen.values()]) if frozen else Program(artifact)


def _compile(source: object, name: str, request: Request) -> Artifact:
    """`name` is for a source that is not a file."""
    if isinstance(source, os.PathLike):
        try:
            with Path(source).open("rb") as stream:
                text = read_text(stream, os.fspath(source))
        except OSError as error:
            raise Error(f"cannot read {os.fspath(source)}: {error.strerror}") from error
        return compile_text(request, text, os.fspath(source))
    if isinstance(source, str):
        if source.endswith(".mlir") and "\n" not in source:
            raise Error(f"a string is taken as MLIR text; for a file, pass Path({source!r})")
        if source.isascii():
            return compile_text(request, source, name)
        # Decoding drops a byte-order mark, and says where a lone surrogate is.
        source = source.encode(errors="surrogatepass")
    if isinstance(source, bytes):
        return compile_text(request, decode(source, name), name)
    from fusec.api import compiler

    return compiler.compile_module(source, request)


def _frozen(freeze: object) -> dict[int, object]:
    """By rising position."""
    if freeze is None:
        return {}
    if not isinstance(freeze, Mapping) or not all(type(key) is int for key in freeze):
        raise OptionError("freeze must map positions to arrays, as {1: weight} does")
    return {position: freeze[position] for position in sorted(freeze)}


def bind(artifact: Artifact, values: Sequence[object]) -> Program:
    """`values` are those of the frozen arguments, in order."""
    assert artifact.holding is not None
    on_gpu = [artifact.device == "cuda" and is_on_gpu(value) for value in values]
    given = zip(artifact.holding.init.parameters, values, on_gpu, strict=True)
    bound = [value if stays else parameter.accept(value) for parameter, value, stays in given]
    program = Program(replace(artifact, bound=bound))
    # With weights on the host, `cuda` waits for its first call, as this machine may have no GPU.
    if artifact.device != "cuda" or any(on_gpu):
        program._load()
    return program


@compiling()
def compile_text(
    request: Request, text: str, name: str, build: "Callable[[], ModuleOp] | None" = None
) -> Artifact:
    """On a hit in the cache, this runs no pass and does not import xDSL.

    With `build`, a miss compiles the module that it gives, which the text need only describe.
    """
    cache, key = DiskCache(), _key(request, text, name)
    if key and (stored := cache.get(key)):
        return Artifact.from_bytes(stored)
    from fusec.api import compiler

    # A plugin is code too, and only the compiler can tell whether the program uses one.
    with registry.watching() as from_plugins:
        artifact = compiler.compile_text(text, name, request, build() if build else None)
    if (
        key
        and not from_plugins
        and cache.can_hold(sum(weight.nbytes for weight in artifact.weights.values()))
    ):
        cache.put(key, artifact.to_bytes())
        cache.trim()
    return artifact


def _key(request: Request, text: str, name: str) -> str | None:
    # A cost model of the user's own is code, which no key can describe. With neither a GPU nor
    # an architecture, `cuda` must reach the compiler. The reference has nothing to save.
    values = (value for name, value in request.options.items() if name not in _POSITIONS)
    plain = all(isinstance(value, str | int | float | None) for value in values)
    gpu = request.gpu_arch()
    refused = request.device == "cuda" and not (gpu or request.arch)
    if not plain or refused or request.device == "reference":
        return None
    host = open_backend("cpu", "").fingerprint() if request.device in ("auto", "cpu") else None
    machine = gpu, host, request.has_libraries()
    settings = (
        request.device,
        request.entry,
        request.arch,
        sorted(request.options.items()),
        machine,
    )
    # The name is in the locations that a program's messages give.
    return cache_key("program", text, name, repr(settings), *map(_installed, ("xdsl", "numpy")))


def _installed(package: str) -> str:
    """Changes whenever the package is installed anew. Its version is far slower to look up."""
    spec = find_spec(package)
    return f"{spec.origin} {os.stat(spec.origin).st_mtime_ns}" if spec and spec.origin else ""
