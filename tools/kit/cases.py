"""What the kit holds: for each case, a saved program and the reference interpreter's answers."""

import os
import re
from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np
from bench.racing.workloads import ON_GPU, committed_export
from support import corpus, cuda_templates, routines
from support.edges import edge_values, every_op

import fusec
from fusec.dtypes import DTYPES
from fusec.routines import GEMM
from fusec.scalar_ops import SCALAR_OPS, convert
from fusec.templates.catalogue import TEMPLATES
from kit import answers

AT_FULL_SIZE = ("f32", "bf16")
_FOR_INTEGERS = {"tanh": "abs", "exp": "abs"}
_FOR_BOOLEANS = dict.fromkeys(_FOR_INTEGERS, "not") | {"add": "or", "sub": "xor"}
_FOR_BOOLEANS |= {"mul": "and", "div": "and"}
_ULPS = {"f16": 1, "bf16": 1, "f32": 4, "f64": 8}
"""docs/numerics.md promises the figure for f32."""


def one_compiler():
    """The kit's own processes fill the cores."""
    os.environ["FUSEC_COMPILE_WORKERS"] = "1"


def templates_without_a_case():
    """The catalogue's GPU templates, and their sizes of tile, that no case of the kit forces."""
    forced = {"cublas"} if any(name.startswith("library/cublas/") for name in BUILDERS) else set()
    for case in cuda_templates.CASES:
        tile = re.search(r"tile_m = (\d+), tile_n = (\d+)", case.tuning)
        forced |= {case.template, tile and _tiled(case.template, *tile.groups())}
    offered = set()
    for template in (each for each in TEMPLATES if "cuda" in each.device_kinds):
        tiles = getattr(template, "grids", ())
        offered |= {*template.names, *(_tiled(template.names[0], *tile) for tile in tiles)}
    return offered - forced


def _tiled(name, rows, columns):
    return f"{name} with tiles of {rows} by {columns}"


def build(folder, arch, name):
    """Writes a case's files. Gives its entry in the manifest, or `None` if there is no program."""
    try:
        if (made := BUILDERS[name](arch)) is None:
            return None
        program, entry, arrays = made
        (path := folder / "cases" / f"{name}.fusec").parent.mkdir(parents=True, exist_ok=True)
        program.save(path)
    except (fusec.Error, AssertionError) as error:
        raise fusec.Error(f"{name}: {error}") from None
    if arrays:
        answers.store(path.with_suffix(".npz"), arrays)
    return entry


def _exported(path, entry, arch):
    return fusec.compile(path, "cuda", arch=arch), entry, {}


def _template(case, dtype, sizes, arch):
    """A template need not take a type that its case does not list, but is checked if it does."""
    listed = dtype in case.dtypes
    if not DTYPES[dtype].is_float and not listed:
        ops = _FOR_BOOLEANS if dtype == "i1" else _FOR_INTEGERS
        text = re.sub(r"(?<=tile\.)\w+|(?<=reduce )\w+", lambda m: ops.get(m[0], m[0]), case.text)
        case = replace(case, text=text)
    try:
        program = case.compile(sizes, dtype, "cuda", arch=arch)
    except (fusec.Error, AssertionError):
        if listed:
            raise
        return None
    wanted = case.compile(sizes, dtype, "reference")(*answers.seeded(program))
    results = enumerate(answers.as_tuple(wanted))
    entry = {"check": "template", "large": sizes != case.small}
    return program, entry, {f"out{n}": answers.digest(result) for n, result in results}


def _routine(call, dtype, batch, sizes, arch):
    case = routines.Case(call, dtype, batch, sizes)
    wanted = answers.as_tuple(fusec.compile(case.text, "reference")(*case.arguments()))
    arrays = {f"arg{n}": x for n, x in enumerate(case.arguments())}
    arrays |= {f"out{n}": x for n, x in enumerate(wanted)}
    entry = {"check": "routine", "library": True, "case": [call, dtype, batch, sizes]}
    return fusec.compile(case.text, "cuda", arch=arch, libraries=True), entry, arrays


def _cublas(dtype, arch):
    program = fusec.compile(routines.PRODUCT.replace("T", dtype), "cuda", arch=arch)
    reference = fusec.compile(routines.PRODUCT.replace("T", dtype), "reference")
    arrays = {"out0": answers.digest(reference(*answers.seeded(program)))}
    return program, {"check": "template", "library": True}, arrays


def _elementwise(source, arguments, ulps, arch):
    wanted = fusec.compile(source, "reference")(*arguments)
    arrays = {f"arg{n}": x for n, x in enumerate(arguments)}
    arrays |= {f"out{n}": x for n, x in enumerate(wanted)}
    return fusec.compile(source, "cuda", arch=arch), {"check": "ops", "ulps": ulps}, arrays


def _exact_ops(dtype, arch):
    module, arguments = every_op(dtype)
    ops = [op.name for op in module.walk() if op.dialect_name() == "tile"]
    labels = [f"{number}: {name}" for number, name in enumerate(ops)]
    # The GPU's reciprocal square root is approximate, as its elementary functions are.
    ulps = {label: _ULPS[dtype.name] if "rsqrt" in label else 0 for label in labels}
    return _elementwise(module, arguments, ulps, arch)


def _elementary_functions(dtype, arch):
    """Away from a GPU, libm stands in for NVIDIA's, so nothing else has ever checked these."""
    edges = [grid.ravel() for grid in np.meshgrid(edge_values(dtype), edge_values(dtype))]
    random = np.random.RandomState(0)
    spread = random.standard_normal((2, 1024)) * 10 ** random.uniform(-3, 2, (2, 1024))
    arguments = [np.concatenate([edges[k], convert(spread[k], dtype)]) for k in (0, 1)]
    type_ = f"tensor<{len(arguments[0])}x{dtype}>"
    ops = [op for op in SCALAR_OPS.values() if op.libm and dtype.kind in op.kinds]
    body = [f"%{op.name} = tile.{op.name} {'%x, %y' if op.arity == 2 else '%x'} : T" for op in ops]
    names, types = ", ".join(f"%{op.name}" for op in ops), ", ".join("T" * len(ops))
    lines = [f"func.func @main(%x: T, %y: T) -> ({types}) {{", *body, f"return {names} : {types}}}"]
    ulps = {op.name: _ULPS[dtype.name] for op in ops}
    return _elementwise("\n".join(lines).replace("T", type_), arguments, ulps, arch)


def _builders():
    """The most valuable come first, as the kit checks them in this order."""
    for name in corpus.NAMES:
        yield f"corpus/{name}", partial(_exported, corpus.path_of(name), {"check": "corpus"})
    seen, labelled = Counter(), {}
    for case in cuda_templates.CASES:
        seen[case.template] += 1
        labelled[case.template + f"-{seen[case.template]}" * (seen[case.template] > 1)] = case
    for label, case in (labelled | cuda_templates.LOOPS).items():
        for dtype in DTYPES:
            yield f"template/{label}/{dtype}", partial(_template, case, dtype, case.small)
        for dtype in [each for each in AT_FULL_SIZE if each in case.dtypes] or case.dtypes[:1]:
            yield f"large/{label}/{dtype}", partial(_template, case, dtype, case.realistic)
    for dtype in DTYPES.values():
        yield f"ops/exact/{dtype}", partial(_exact_ops, dtype)
        if dtype.is_float:
            yield f"ops/elementary/{dtype}", partial(_elementary_functions, dtype)
    for dtype in GEMM.dtypes:
        yield f"library/cublas/{dtype}", partial(_cublas, dtype.name)
    for number, (call, dtype, batch, sizes) in enumerate(routines.FOR_A_GPU):
        name = f"library/{call.split()[0]}-{number}"
        yield name, partial(_routine, call, dtype, batch, sizes)
    for name in ON_GPU:
        yield f"race/{name}", partial(_exported, committed_export(name), {"check": None})


BUILDERS = dict(_builders())
"""By each case's name, a function from an architecture to its program, entry and arrays."""
