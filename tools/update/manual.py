"""The sections of the manual that come from the code. tools/update docs puts them in place."""

import ast
import inspect
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from textwrap import dedent

from fusec.cli.registry import describe_options
from fusec.dialects import kernel, tile
from fusec.passes import convert_linalg_to_tile, convert_stablehlo_to_tile
from fusec.scalar_ops import SCALAR_OPS
from fusec.templates.catalogue import TEMPLATES
from fusec.templates.parameters import Parameter
from fusec.universe import DIALECTS, PASSES


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    escaped = ([cell.replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in escaped)


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def is_code(paragraph: str) -> bool:
    return bool(re.match(r" {4}|%|\^|\w+\.\w+ [%@]", paragraph))


def markdown(paragraphs: Iterable[str]) -> Iterator[str]:
    for code, run in groupby(paragraphs, is_code):
        text = "\n\n".join(run)
        yield f"```mlir\n{dedent(text)}\n```" if code else text


def paragraphs_of(documented: object) -> list[str]:
    # inspect.cleandoc would also take away the indentation that marks a module's examples.
    text = documented.__doc__ or ""
    return (text if inspect.ismodule(documented) else inspect.cleandoc(text)).strip().split("\n\n")


def example_of(module: object) -> list[str]:
    """The before and after in a module's docstring, without its guide to the source files."""
    paragraphs = paragraphs_of(module)[1:]
    while paragraphs and not is_code(paragraphs[-1]):
        paragraphs.pop()
    return paragraphs


def field_docs(class_: type) -> dict[str, str]:
    (definition,) = ast.parse(inspect.getsource(class_)).body
    return {
        field.target.id.replace("_", "-"): " ".join(text.value.value.split())
        for field, text in pairwise(definition.body)
        if isinstance(field, ast.AnnAssign) and isinstance(text, ast.Expr)
    }


def passes() -> Iterator[str]:
    classes = {name: load() for name, load in PASSES.items()}
    yield table(
        ["pass", "does"],
        [(f"[`{n}`](#{n})", " ".join(paragraphs_of(c)[0].split())) for n, c in classes.items()],
    )
    for name, class_ in classes.items():
        yield f"## {name}"
        yield f"`from {class_.__module__} import {class_.__name__}`"
        yield from markdown(paragraphs_of(class_))
        yield from markdown(example_of(sys.modules[class_.__module__]))
        docs = field_docs(class_)
        options = list(describe_options(class_))
        if rows := [
            (f"`{option}`", values and f"`{values}`", default and f"`{default}`", docs[option])
            for option, values, default in options
            if option not in ("device", "arch")
        ]:
            yield table(["option", "values", "default", "meaning"], rows)
        if any(option == "device" for option, _, _ in options):
            yield "It takes [`device` and `arch`](#the-passes)."


def arithmetic() -> Iterator[str]:
    yield "### Arithmetic"
    yield "```mlir\n%sum = tile.add %x, %y : tensor<4x8xf32>\n```"
    yield table(
        ["op", "operands", "element types", "meaning"],
        [
            (f"`tile.{op.name}`", str(op.arity), ", ".join(sorted(op.kinds)), op.summary)
            for op in SCALAR_OPS.values()
        ],
    )


def primitives() -> Iterator[str]:
    yield "### Primitives"
    yield "A lower-case word is an operand, and an upper-case one a literal. A mask is optional."
    names: dict[str, list[str]] = {}
    for name, signature in kernel.SIGNATURES.items():
        names.setdefault(signature, []).append(name)
    yield table(["signature", "ops"], [(s and f"`{s}`", listed(n)) for s, n in names.items()])


def dialects() -> Iterator[str]:
    tabulated = {*tile.ARITHMETIC.values(), *kernel.PRIMITIVES.values()}
    for name, load in DIALECTS.items():
        dialect = load()
        yield f"## {name}"
        yield from markdown(paragraphs_of(sys.modules[f"fusec.dialects.{name}"]))
        yield from arithmetic() if name == "tile" else primitives() if name == "kernel" else ()
        for sigil, classes in (("", dialect.operations), ("#", dialect.attributes)):
            for class_ in (each for each in classes if each not in tabulated):
                yield f"### `{sigil}{class_.name}`"
                yield from markdown(paragraphs_of(class_))
        if name == "tile":
            docs = field_docs(tile.Candidate)
            rows = [(f"`{field.replace('-', '_')}`", text) for field, text in docs.items()]
            yield "### The fields of a candidate"
            yield "A candidate has these fields. [Steering](steering.md) shows how to write one."
            yield table(["field", "meaning"], rows)
            yield "Each template declares its parameters. The built-in templates have these:"
            yield parameters()


def parameters() -> str:
    users: dict[Parameter, dict[str, None]] = {}
    for template in TEMPLATES:
        for parameter in template.parameters:
            users.setdefault(parameter, {}).update(dict.fromkeys(template.names))
    rows = [(f"`{p.name}`", p.meaning, listed(names)) for p, names in users.items()]
    return table(["parameter", "meaning", "templates"], rows)


def linalg_ops() -> str:
    names = (name.split(".", 1) for name in convert_linalg_to_tile.SUPPORTED_OPS)
    groups = groupby(names, lambda name: name[0])
    return table(["Dialect", "Ops"], [(f"`{d}`", listed(n for _, n in ops)) for d, ops in groups])


def stablehlo_ops() -> str:
    kinds = convert_stablehlo_to_tile.SUPPORTED_OPS.items()
    rows = [(kind, listed(n.removeprefix("stablehlo.") for n in names)) for kind, names in kinds]
    return table(["kind", "ops"], rows)


SECTIONS = {
    "passes": lambda: "\n\n".join(passes()),
    "dialects": lambda: "\n\n".join(dialects()),
    "linalg-ops": linalg_ops,
    "stablehlo-ops": stablehlo_ops,
}
