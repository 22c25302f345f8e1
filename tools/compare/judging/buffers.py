"""Bufferizes with `iree-opt`, and runs programs on buffers with torch-mlir's LLVM JIT."""

import ctypes
import re
import shutil
import subprocess

import ml_dtypes
import numpy as np

from compare.judging.isolation import JudgeError

BUFFERIZE = """
    func.func(torch-iree-tm-tensor-to-linalg-ext),
    one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops
                       function-boundary-type-conversion=identity-layout-map},
    func.func(iree-linalg-ext-to-loops), canonicalize,
    buffer-results-to-out-params{modify-public-functions hoist-static-allocs},
    func.func(ownership-based-buffer-deallocation), canonicalize,
    buffer-deallocation-simplification, bufferization-lower-deallocations, cse, canonicalize
"""
"""Results become arguments, as MLIR's planner refuses a function that returns a buffer."""

PLAN = "func.func(optimize-allocation-liveness, static-memory-planner-analysis{algorithm=best-fit})"
"""MLIR's planner at its best: each free moves up to the last use, and holes are filled."""

_TO_LLVM = """
    func.func(llvm-request-c-wrappers), convert-linalg-to-loops, expand-strided-metadata,
    lower-affine, math-expand-ops{ops=fpowi,rsqrt,roundeven}, convert-math-to-funcs,
    convert-scf-to-cf, arith-expand{include-bf16}, convert-math-to-llvm, convert-math-to-libm,
    finalize-memref-to-llvm, convert-arith-to-llvm, convert-func-to-llvm, convert-cf-to-llvm,
    convert-ub-to-llvm, reconcile-unrealized-casts
"""
_COPY = re.compile(r"memref\.copy (%\S+), (%\S+) : (.*) to (.*)")


class IreeOpt:
    def __init__(self, path=None):
        """`path` is where the tool is, if not on PATH."""
        self._tool = shutil.which("iree-opt", path=path)
        if not self._tool:
            raise FileNotFoundError("cannot find iree-opt")

    def __call__(self, text, pipeline="", *flags):
        passes = f"--pass-pipeline=builtin.module({' '.join(pipeline.split())})"
        command = [self._tool, passes, "--mlir-disable-threading", *flags]
        done = subprocess.run(command, input=text, check=True, capture_output=True, text=True)
        return done.stdout

    def portable(self, text):
        """In generic form, for another build of LLVM, and with no call to MLIR's runtime."""
        copied = _COPY.sub(r"linalg.copy ins(\1 : \3) outs(\2 : \4)", text)
        return self(copied, "", "--mlir-print-op-generic")


@ctypes.CFUNCTYPE(ctypes.c_float, ctypes.c_float)
def _to_bf16(x):
    """What LLVM calls to round to bf16. It takes the result from the low bits of a float's."""
    return float(np.uint32(np.array(x, ml_dtypes.bfloat16).view(np.uint16)).view(np.float32))


def execute(text, arguments):
    """Calls `main` with the arrays, which it may write, and returns them."""
    from torch_mlir import ir, runtime
    from torch_mlir.execution_engine import ExecutionEngine
    from torch_mlir.passmanager import PassManager

    with ir.Context():
        module = ir.Module.parse(text)
        PassManager.parse(f"builtin.module({' '.join(_TO_LLVM.split())})").run(module.operation)
        engine = ExecutionEngine(module, opt_level=0)
    engine.raw_register_runtime("__truncsfbf2", ctypes.cast(_to_bf16, ctypes.c_void_p))
    # A descriptor needs only the size of an element.
    bits = [x.view(np.dtype(f"i{x.itemsize}")) for x in arguments]
    descriptors = [ctypes.pointer(runtime.get_ranked_memref_descriptor(x)) for x in bits]
    try:
        engine.invoke("main", *map(ctypes.pointer, descriptors))
    except RuntimeError:
        raise JudgeError("the JIT cannot link it") from None
    return arguments
