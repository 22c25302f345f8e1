"""Has IREE compile and run what `convert-tile-to-linalg` writes for the corpus.

    python tools/compare iree                            # everything
    python tools/compare iree linalg/softmax --iree DIR  # DIR holds IREE's tools
    python tools/compare iree --buffers [FILE.mlir ...]  # buffer reuse; FILE.npz is beside FILE

Each program is planned and segmented, converted, compiled for this CPU, and held to the outputs
that PyTorch or JAX stored, as fusec's own kernels are. The programs edges/TYPE meet what MLIR
leaves undefined, and are held to the reference interpreter. IREE's tools come from
`pip install iree-base-compiler iree-base-runtime`.

With --buffers, `iree-opt` bufferizes each linalg program, `device-buffer-reuse` runs on it in both
modes, and `iree-opt` reads the result, all in custom form. torch-mlir's JIT then runs the three
programs, which must give the same bits, and the arena must be no larger than that of MLIR's own
planner. The programs syntax/DIALECT hold every op's form, and are only read and printed.
"""

import argparse
import subprocess
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
from support import corpus
from support.edges import every_op
from xdsl.dialects import func

import fusec
from compare.judging import reuse
from compare.judging.buffers import IreeOpt
from compare.judging.iree import Iree, reason
from compare.judging.isolation import JudgeError
from fusec.dialects.types import dtype_of
from fusec.dtypes import DTYPES
from fusec.parsing import make_context, parse
from fusec.passes.convert_tile_to_device import ConvertTileToDevice
from fusec.passes.convert_tile_to_linalg import ConvertTileToLinalg
from fusec.passes.pipeline import FusecPipeline
from fusec.reference import evaluate

EDGES = [f"edges/{name}" for name in DTYPES]
TESTS = corpus.FOLDER.parent
LINALG = [name for name in corpus.NAMES if name.startswith("linalg/")]
SYNTAX = [f"syntax/{name}" for name in ("memref", "gpu", "bufferization", "scf", "linalg")]
CONTEXT = make_context()


def with_iree(module, shapes, iree, folder):
    """A module's `main` as a Python function, whose results have the given shapes."""
    main = next(f for f in module.ops if isinstance(f, func.FuncOp) and f.sym_name.data == "main")
    inputs, outputs = ([*map(dtype_of, types)] for types in main.function_type.parameters)
    ConvertTileToLinalg().apply(CONTEXT, module)
    binary = iree.compile(str(module), folder)

    def program(*arrays):
        arrays = [x.astype(dtype.numpy) for x, dtype in zip(arrays, inputs, strict=True)]
        results = [(shape, dtype.numpy) for shape, dtype in zip(shapes, outputs, strict=True)]
        return iree.run(binary, "main", arrays, results)

    return program


def check_exported(name, *iree):
    module = parse(corpus.path_of(name).read_text(), name, CONTEXT)
    for stage in FusecPipeline().stages(module):
        if isinstance(stage, ConvertTileToDevice):
            break
        stage.apply(CONTEXT, module)
    corpus.check(name, with_iree(module, [x.shape for x in corpus.arrays(name, "out")], *iree))


def check_edges(name, *iree):
    module, arguments = every_op(DTYPES[name.removeprefix("edges/")])
    wanted, ops = evaluate(module, "main", arguments), list(map(str, module.ops.first.body.ops))
    results = with_iree(module, [x.shape for x in wanted], *iree)(*arguments)
    for got, want, op in zip(results, wanted, ops, strict=False):
        np.testing.assert_array_equal(got, want, err_msg=op, strict=True)


def check_compiled(name, iree):
    with tempfile.TemporaryDirectory() as folder:
        (check_edges if name in EDGES else check_exported)(name, iree, Path(folder))


def check_buffers(name, iree_opt, totals):
    if name in SYNTAX:
        return reuse.check_syntax(TESTS / f"dialects/upstream/{Path(name).name}.mlir", iree_opt)
    figures = reuse.check(Path(name) if name.endswith(".mlir") else corpus.path_of(name), iree_opt)
    assert figures["arena"] <= figures["MLIR"], f"the arena is larger than MLIR's: {figures}"
    totals.append(figures)
    return spelled(figures)


def spelled(figures):
    return "".join(f"{column:>12}{figures[column]:>12,}" for column in reuse.COLUMNS)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help="such as linalg/softmax; by default all")
    parser.add_argument("--iree", metavar="DIR", help="where IREE's tools are; by default on PATH")
    parser.add_argument("--buffers", action="store_true", help="check buffer reuse instead")
    options = parser.parse_args()
    try:
        iree = (IreeOpt if options.buffers else Iree)(options.iree)
    except FileNotFoundError as error:
        parser.error(str(error))
    known, totals = SYNTAX + LINALG if options.buffers else corpus.NAMES + EDGES, []
    files = [name for name in options.names if options.buffers and name.endswith(".mlir")]
    if unknown := [name for name in options.names if name not in known + files]:
        parser.error(f"no such program: {', '.join(unknown)}")

    names, passed = options.names or known, 0
    check = partial(check_buffers, totals=totals) if options.buffers else check_compiled
    for name in names:
        try:
            figures = check(name, iree)
        except subprocess.SubprocessError as error:
            print(f"FAILED {name}: {reason(error)}", flush=True)
        except (fusec.Error, JudgeError) as error:
            print(f"FAILED {name}: {str(error).splitlines()[0][:300]}", flush=True)
        except AssertionError as error:
            print(f"WRONG  {name}: {' '.join(str(error).split())[:300]}", flush=True)
        else:
            passed += 1
            print(f"ok     {name:<32}{figures or ''}".rstrip(), flush=True)
    if totals:
        print(f"{'bytes of scratch in all':<39}{spelled(sum(map(Counter, totals), Counter()))}")
    done = "keep their values" if options.buffers else "compile in IREE and give the right values"
    print(f"{passed} of {len(names)} programs {done}")
    return 0 if passed == len(names) else 1
