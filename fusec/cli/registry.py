"""The passes and targets that can be named on the command line, and the syntax for naming them."""

import dataclasses
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

import click
from xdsl.passes import ModulePass
from xdsl.universe import Universe
from xdsl.utils.arg_spec import ArgSpec, ArgSpecConvertible, parse_pipeline
from xdsl.utils.exceptions import ArgSpecParseError
from xdsl.utils.target import Target

from fusec.api.pass_manager import describe_type
from fusec.cli.console import suggestion
from fusec.errors import Error
from fusec.parsing import make_context
from fusec.universe import PASSES

T = TypeVar("T", bound=ArgSpecConvertible)

# A string, xDSL's `mlir-opt[...]`, an anchor such as `func.func(`, a word, or any one character.
_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|\[[^\]]*\]|[\w.]+\s*\(|[\w.+-]+|\s+|.', re.DOTALL)


@cache
def universe() -> Universe:
    """xDSL's own passes and targets, fusec's, and those of every other installed plugin."""
    return Universe.get_multiverse()


def parse_passes(pipeline: str) -> list[ModulePass]:
    return [_build("pass", universe().all_passes, spec) for spec in _specs(pipeline)]


def parse_target(text: str) -> Target:
    specs = _specs(text)
    if len(specs) != 1:
        raise click.UsageError(f"expected one target, got '{text}'")
    return _build("target", universe().all_targets, specs[0])


def pass_names(texts: Iterable[str]) -> tuple[str, ...]:
    """The names in comma-separated lists, each of which must be a pass."""
    names = tuple(name for text in texts for name in text.split(","))
    for name in names:
        _require_known("pass", universe().all_passes, name)
    return names


def dialects() -> list[str]:
    return sorted(make_context().registered_dialect_names)


def describe_passes() -> Iterator[str]:
    """The lines of `--list-passes`."""
    yield "fusec's passes:"
    for name in PASSES:
        try:
            pass_ = _load("pass", PASSES, name)
        except Error as error:
            yield f"  {name:<28}({error})"
            continue
        yield f"  {name:<28}{(pass_.__doc__ or '').strip().splitlines()[0]}"
        for option, values, default in describe_options(pass_):
            if values:
                yield f"      {option}={values}" + (f" (default: {default})" if default else "")
    yield "\nxDSL's passes, and those of other plugins:"
    yield from (f"  {name}" for name in sorted(universe().all_passes.keys() - PASSES.keys()))


def describe_options(class_: type[ArgSpecConvertible]) -> Iterator[tuple[str, str, str]]:
    """Each option's name, values and default, as the command line spells them."""
    hints = get_type_hints(class_)
    for field in dataclasses.fields(class_):
        default = "" if field.default in (None, dataclasses.MISSING) else str(field.default)
        default = default.lower() if isinstance(field.default, bool) else default
        yield field.name.replace("_", "-"), describe_type(hints[field.name]), default


def _specs(pipeline: str) -> list[ArgSpec]:
    plain = _without_nesting(pipeline)
    try:
        return list(parse_pipeline(plain))
    except ArgSpecParseError as error:
        # Its first two lines are a heading and a position. The rest is the text, marked.
        marked = str(error).split("\n", 2)[-1].rstrip()
        raise click.UsageError(f"bad pipeline:\n{marked}") from None


def _without_nesting(pipeline: str) -> str:
    """xDSL's spelling of `builtin.module(a, func.func(b{ x = 1 }))`, which is `a,b{x=1}`.

    Every xDSL pass runs on the whole module, so the anchors say nothing.
    """
    kept: list[str] = []
    depth = 0
    spaced = False
    for token in _TOKEN.findall(pipeline):
        if token.isspace():
            spaced = True
        elif token.endswith("(") or (token == ")" and depth):
            depth += -1 if token == ")" else 1
        else:
            if spaced and kept and kept[-1] not in "{,=" and token not in "{},=":
                kept.append(" ")
            kept.append(token)
            spaced = False
    if depth:
        raise click.UsageError(f"bad pipeline: a ')' is missing in '{pipeline}'")
    return "".join(kept)


def _require_known(kind: str, known: Collection[str], name: str) -> None:
    if name not in known:
        raise click.UsageError(f"unknown {kind} '{name}'{suggestion(name, known)}")


def _load(kind: str, known: Mapping[str, Callable[[], type[T]]], name: str) -> type[T]:
    _require_known(kind, known, name)
    try:
        return known[name]()
    except ImportError as error:
        # Some of xDSL's passes and targets need packages that it does not install.
        raise Error(f"cannot load {kind} '{name}': {error}") from error


def _build(kind: str, known: Mapping[str, Callable[[], type[T]]], spec: ArgSpec) -> T:
    class_ = _load(kind, known, spec.name)
    hints = get_type_hints(class_)
    options = {
        field.name.replace("_", "-"): hints[field.name]
        for field in dataclasses.fields(class_)
        if field.init and describe_type(hints[field.name])
    }
    parameters = {}
    for key, values in spec.parameters.items():
        key = key.replace("_", "-")
        if key not in options:
            hint = suggestion(key, options) or f"; it has {', '.join(options) or 'none'}"
            raise click.UsageError(f"{kind} '{spec.name}' has no option '{key}'{hint}")
        parameters[key] = _widened(values, options[key])
    try:
        return class_.from_spec(ArgSpec(spec.name, parameters))
    except ValueError as error:
        wanted = " ".join(f"{key}={describe_type(options[key])}" for key in parameters)
        given = str(ArgSpec(spec.name, spec.parameters))
        problem = f"expected {wanted}" if "Incompatible types" in str(error) else error
        raise click.UsageError(f"bad options in '{given}': {problem}") from None


def _widened(values: tuple[Any, ...], type_: Any) -> tuple[Any, ...]:
    """Lets a bare flag stand for true and `1` for `1.0`, as MLIR does and xDSL does not."""
    types = {type_, *get_args(type_)}
    if not values and bool in types:
        return (True,)
    if float in types and int not in types:
        return tuple(float(value) if type(value) is int else value for value in values)
    return values
