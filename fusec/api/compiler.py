"""Turns a program's text or IR into an artifact. Only this half of the API needs xDSL."""

import io
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, get_type_hints

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp, i1
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute
from xdsl.utils.hints import isa

from fusec import parsing
from fusec.analysis import memo
from fusec.api.ahead import BuildingAhead
from fusec.api.artifact import Artifact, Function, Holding, Value
from fusec.api.pass_manager import describe_type, run_passes, unobserved
from fusec.api.refusals import IMPORTERS, parse_for
from fusec.api.request import OptionError, Request
from fusec.codegen import Emitted, emit
from fusec.diagnostics import diagnose, error_at
from fusec.dialects import device as device_dialect
from fusec.dialects import tile
from fusec.dialects.device import overwritten_arguments
from fusec.dialects.types import INDEX, Shape
from fusec.dtypes import DType
from fusec.environment import debugging
from fusec.errors import Error, SourceError
from fusec.guard import compiling
from fusec.passes.common.entry import entry_function
from fusec.passes.common.foreign import foreign_ops
from fusec.passes.convert_tile_to_device.support import unsupported
from fusec.passes.device_buffer_reuse.measure import measure
from fusec.passes.importing.foreign_formulas import expand_formulas
from fusec.passes.pipeline import FusecPipeline
from fusec.passes.tile_donate import TileDonate
from fusec.passes.tile_freeze import TileFreeze
from fusec.passes.tile_outline_init import TileOutlineInit
from fusec.runtime.backends import open_backend
from fusec.stack import with_stack_room
from fusec.templates.devices import DEVICES, device_of
from fusec.universe import PASSES


@with_stack_room
def compile_text(text: str, name: str, request: Request, module: ModuleOp | None) -> Artifact:
    context = parsing.make_context()
    module = module or parse_for(text, name, context, [FusecPipeline.name])
    return _compile(context, module, request)


@compiling()
@with_stack_room
def compile_module(module: object, request: Request) -> Artifact:
    if not isinstance(module, ModuleOp):
        raise Error(f"expected a Path, MLIR text or an xDSL ModuleOp, not {type(module).__name__}")
    return _compile(parsing.make_context(), module.clone(), request)


def _compile(context: Context, module: ModuleOp, request: Request) -> Artifact:
    # No mark in the program's text can donate or freeze an argument: only the caller does.
    options = _checked_options({"donate": (), "freeze": (), **request.options})
    parsing.verify(module)
    function = entry_function(module, request.entry)
    entry, foreign = function.sym_name.data, foreign_ops(module)
    if function in foreign:
        called = diagnose("error", function, "cannot compile a part of another dialect's code")
        raise SourceError([*unsupported(function)] or [called])
    for op in foreign:
        module.body.block.erase_op(op, safe_erase=False)
    try:
        if request.device == "reference":
            return _for_reference(context, module, entry, options)
        return _for_device(context, module, entry, request, options)
    finally:
        memo.forget()


def _for_device(
    context: Context, module: ModuleOp, entry: str, request: Request, options: dict[str, Any]
) -> Artifact:
    device, kind, arch = _choose_device(module, request)
    if device == "cuda" and not request.arch:
        # With no GPU, this says so before any time is spent. A named one may be elsewhere.
        open_backend(device, arch)
    is_open = options.get("libraries") is None and tile.LIBRARIES not in module.attributes
    if device == "cuda" and is_open and request.has_libraries():
        options = options | {"libraries": True}
    pipeline = FusecPipeline(device=kind, arch=arch, entry=entry, **options)
    instrument = BuildingAhead(arch) if device == "cpu" else unobserved
    run_passes(context, module, [pipeline], verify_each=debugging(), instrument=instrument)
    return artifact_of(module, emit(module), entry, device)


def artifact_of(module: ModuleOp, emitted: Emitted, entry: str, device: str) -> Artifact:
    """`module` is lowered, and `emitted` is its text."""
    described = _describe(entry_function(module, entry), device, emitted.functions)
    arch = device_of(module).arch
    return replace(described, arch=arch, source=emitted.source, weights=emitted.weights)


def _describe(function: FuncOp, device: str, names: Mapping[str, str]) -> Artifact:
    """An artifact that has yet to get its source. `names` says what that calls each function."""
    entry, (parameters, results), holding = function.sym_name.data, _signature(function), None
    if found := tile.holding_of(function):
        init = Function(names[found.init.sym_name.data], *_signature(found.init))
        passed = tile.passed_count(function)
        holding = Holding(init, parameters[passed:], found.state, found.kept)
        parameters, results = parameters[:passed], results[: len(results) - len(found.state)]
    stats = measure(function)
    return Artifact(
        device, "", entry, parameters, results, stats, "", names[entry], {}, holding=holding
    )


def _for_reference(
    context: Context, module: ModuleOp, entry: str, options: dict[str, Any]
) -> Artifact:
    for op in module.walk():
        if op.dialect_name() == device_dialect.Device.name:
            raise error_at(
                op,
                "the reference interpreter, which --check uses, needs tile-level IR, "
                "but this program is past convert-tile-to-device",
            )
    run_passes(context, module, [PASSES[name]()() for name in IMPORTERS], verify_each=debugging())
    expand_formulas(module)
    # The interpreter writes no argument, but takes the same requests as a device.
    for each in (TileDonate(options["donate"], entry), TileFreeze(options["freeze"], entry)):
        each.apply(context, module)
    TileOutlineInit().apply(context, module)
    text = io.StringIO()
    parsing.Printer(text, print_debuginfo=True).print_op(module)
    names = {op.sym_name.data: op.sym_name.data for op in module.ops if isinstance(op, FuncOp)}
    described = _describe(entry_function(module, entry), "reference", names)
    return replace(described, source=text.getvalue())


def _choose_device(module: ModuleOp, request: Request) -> tuple[str, str, str]:
    """The device to run on, and the kind and the architecture to compile for."""
    gpu, arch = request.gpu_arch(), request.arch
    planned = tile.DEVICE in module.attributes
    kind: str | None
    if request.device != "auto":
        kind = request.device.removesuffix("-sim")
    else:
        kind = None if planned or arch else "cuda" if gpu else "cpu"
    if kind == "cuda" and gpu and not planned and not arch:
        # A GPU runs what was compiled for any earlier one.
        known = [int(a.removeprefix("sm_")) for k, a in DEVICES if k == "cuda"]
        usable = [number for number in known if number <= int(gpu.removeprefix("sm_"))]
        arch = f"sm_{max(usable, default=min(known))}"
    spec = device_of(module, kind, arch)
    if request.device != "auto":
        return request.device, spec.kind, spec.name
    return "cuda-sim" if spec.is_gpu and not gpu else spec.kind, spec.kind, spec.name


def _checked_options(options: Mapping[str, object]) -> dict[str, Any]:
    types = get_type_hints(FusecPipeline)
    known = [f.name for f in fields(FusecPipeline) if f.name not in ("device", "arch", "entry")]
    for name, value in options.items():
        if name not in known:
            raise OptionError(f"unknown option '{name}'; expected one of {', '.join(known)}")
        if not isa(value, types[name]):
            raise OptionError(
                f"option '{name}' must be {describe_type(types[name])}, not {value!r}"
            )
    return dict(options)


def _signature(function: FuncOp) -> tuple[tuple[Value, ...], tuple[Value, ...]]:
    def value(name: str, type_: Attribute, array: tuple[DType, Shape] | None) -> Value:
        if array:
            return Value(name, array[0].name, array[1])
        if type_ in (INDEX, i1):
            return Value(name, str(type_), None)
        raise error_at(function, f"an entry point cannot take or return a value of type {type_}")

    donated, (taken, given) = overwritten_arguments(function), tile.array_types(function)
    names = [arg.name_hint or f"arg{arg.index}" for arg in function.args]
    parameters = map(value, names, function.function_type.inputs, taken)
    return (
        tuple(replace(each, donated=n in donated) for n, each in enumerate(parameters)),
        tuple(value(f"out{i}", t, given[i]) for i, t in enumerate(function.function_type.outputs)),
    )
