"""Runs a generated program on a device and on the reference, and shrinks what disagrees."""

import random
from contextlib import nullcontext
from dataclasses import dataclass, replace
from unittest import mock

import numpy as np
from support.programs import Generator
from xdsl.dialects import func
from xdsl.dialects.builtin import ArrayAttr, FunctionType
from xdsl.transforms.dead_code_elimination import dce

import fusec
from fusec.analysis.sizes import blocks_with_sizes
from fusec.dialects import tile
from fusec.dialects.types import is_tensor
from fusec.parsing import make_context, parse, verify
from fusec.passes.tile_materialize import TileMaterialize
from fusec.passes.tile_simplify import TileSimplify
from fusec.reference import evaluate
from fusec.templates import reciprocal, template
from fusec.templates.catalogue import Catalogue
from fusec.templates.devices import DEVICES, device_of
from fusec.templates.nest import Refusal

CPU_ARCHS = [arch for kind, arch in DEVICES if kind == "cpu"]
"""A plan for any of them runs on any processor."""


@dataclass(frozen=True)
class Case:
    text: str
    inputs: tuple
    device: str
    options: dict
    inexact: bool = False
    streams: bool = False
    """Whether a CPU writes even small results past its cache."""


def generate(seed, device, **shares):
    """A program, with options for its compile and perhaps versions forced on its ops."""
    program = Generator(seed, **shares)
    choose = random.Random(seed)
    options = {
        "strategy": choose.choice(("search", "search", "chain")),
        "cost_model": choose.choice(("time", "structural")),
        "reuse": choose.choice(("arena", "arena", "color", "none")),
    }
    if device == "cpu":
        options["arch"] = choose.choice(CPU_ARCHS)
    if choose.random() < 0.5:
        options["donate"] = tuple(n for n in range(len(program.inputs)) if choose.random() < 0.7)
    text = program.text
    if choose.random() < 0.5:
        text = force_versions(text, device, options.get("arch"), choose)
    return Case(
        text, tuple(program.inputs), device, options, program.inexact, choose.random() < 0.3
    )


def versions_of(op, catalogue):
    """What the templates offer for an op, and what an author could write besides."""
    offered = list(catalogue.candidates(op))
    names = [
        ("row", 2),
        ("row_stream", 2),
        ("row_packed", 2),
        ("row_split", 3),
        ("row_spread", 3),
        ("column", 2),
        ("column_split", 3),
        ("row_column", 3),
        ("scan_split", 3),
        ("scan_row", 2),
        ("scan_row_split", 3),
        ("sort_split", 3),
        ("cublas", 3),
    ]
    written = [tile.Candidate(0, name, depth, tail=True) for name, depth in names]
    written += [replace(c, width=width) for c in offered for width in (1, 2)]
    written += [replace(c, tail=not c.tail) for c in offered]
    written += [replace(c, postupdate=not c.postupdate) for c in offered]

    def runs(version):
        try:
            return catalogue.knows(version) and catalogue.options([op], [[version]])
        except Refusal:
            return False

    # Some versions run only in company, and `support.staged` forces those.
    return list(filter(runs, offered)), (version for version in written if runs(version))


def force_versions(text, device, arch, choose):
    module, context = parse(text, "generated.mlir"), make_context()
    TileSimplify().apply(context, module)
    TileMaterialize().apply(context, module)
    spec = device_of(module, "cpu" if device == "cpu" else "cuda", arch)
    for sizes in blocks_with_sizes(module):
        catalogue = Catalogue(spec, sizes)
        for op in filter(tile.is_compute, sizes.block.ops):
            if choose.random() < (0.3 if isinstance(op, tile.ElementwiseOp) else 0.9):
                offered, written = versions_of(op, catalogue)
                versions = (choose.random() < 0.6 and list(written)) or offered
                # By name first, or a template with few versions would seldom have its turn.
                name = choose.choice(sorted({version.name for version in versions}))
                version = choose.choice([version for version in versions if version.name == name])
                op.attributes[tile.CANDIDATES] = ArrayAttr([tile.CandidateAttr(version)])
    return str(module)


def mismatch(case):
    """How the device differs from the reference, or None."""
    verify(module := parse(case.text, "generated.mlir"))
    wanted = evaluate(module, "main", case.inputs)
    donated = case.options.get("donate", ())
    given = [x.copy() if n in donated else x for n, x in enumerate(case.inputs)]
    before = [array.tobytes() for array in case.inputs]
    try:
        with (
            mock.patch.object(template, "_CACHE_BYTES", 64) if case.streams else nullcontext(),
            # Results must match to the bit. test_reciprocal.py holds a shared one to its bound.
            mock.patch.object(reciprocal, "divide", lambda code, a, b: code.apply("div", a, b)),
        ):
            got = fusec.compile(case.text, device=case.device, **case.options)(*given)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    if before != [array.tobytes() for array in case.inputs]:
        return "an input was written"
    for number, (x, y) in enumerate(
        zip(got if isinstance(got, tuple) else [got], wanted, strict=True)
    ):
        if (x.shape, x.dtype) != (y.shape, y.dtype):
            return f"result {number} is {x.dtype}{x.shape}, not {y.dtype}{y.shape}"
        if not (same := agrees(x, y, ulps=4 if case.inexact and number == 0 else 0)).all():
            at = np.unravel_index(np.argmin(same), x.shape)
            return f"result {number} at {list(map(int, at))} is {x[at]}, not {y[at]}"
    return None


def agrees(got, want, ulps):
    if got.dtype.kind in "iub":
        return got == want
    bits = [x.view(f"i{x.itemsize}").astype(np.int64) for x in (got, want)]
    return (np.abs(bits[0] - bits[1]).astype(np.uint64) <= ulps) | (np.isnan(got) & np.isnan(want))


def shrink(case):
    """A smaller case that still fails: an earlier result, and inputs in place of ops."""
    case = replace(case, text=str(parse(case.text, "generated.mlir")))
    for edit in (_return_only, _make_input):
        position = 0
        while (attempt := _edited(case, position, edit)) is not None:
            position += 1
            if len(attempt.text.splitlines()) < len(case.text.splitlines()) and mismatch(attempt):
                case, position = attempt, 0
    return case


def _edited(case, position, edit):
    module = parse(case.text, "generated.mlir")
    function = next(op for op in module.ops if isinstance(op, func.FuncOp))
    values = [value for op in function.body.ops for value in op.results if is_tensor(value)]
    if position >= len(values):
        return None
    inputs = edit(case, function, values, position)
    dce(module)
    block = function.body.block
    kept = [argument.index for argument in block.args if argument.uses]
    donate = tuple(n for n, old in enumerate(kept) if old in case.options.get("donate", ()))
    inputs = tuple(
        array for array, argument in zip(inputs, block.args, strict=True) if argument.uses
    )
    for argument in [argument for argument in block.args if not argument.uses]:
        block.erase_arg(argument)
    _retype(function)
    return replace(case, text=str(module), inputs=inputs, options=case.options | {"donate": donate})


def _retype(function):
    block = function.body.block
    function.function_type = FunctionType.from_lists(block.arg_types, block.last_op.operand_types)


def _return_only(case, function, values, position):
    function.body.block.last_op.operands = [values[position]]
    return case.inputs


def _make_input(case, function, values, position):
    block, value = function.body.block, values[-1 - position]
    results = list(block.last_op.operands)
    block.last_op.operands = [value]
    (array,) = evaluate(function.parent_op(), "main", case.inputs)
    block.last_op.operands = results
    value.replace_all_uses_with(block.insert_arg(value.type, len(block.args)))
    return (*case.inputs, array)
