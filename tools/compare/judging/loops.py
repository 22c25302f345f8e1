"""Runs linalg as MLIR's own plain loops, with the passes and the JIT that torch-mlir ships."""

import ctypes

import ml_dtypes
import numpy as np

from compare.judging.isolation import JudgeError

_PASSES = [
    "func.func(refback-generalize-tensor-concat, linalg-generalize-named-ops)",
    "one-shot-bufferize{bufferize-function-boundaries copy-before-write"
    " function-boundary-type-conversion=identity-layout-map}",
    "func.func(refback-munge-memref-copy, convert-linalg-to-loops, llvm-request-c-wrappers)",
    "expand-strided-metadata, lower-affine, convert-scf-to-cf",
    # The JIT has no library for bf16.
    "math-extend-to-supported-types{extra-types=f16 target-type=f32}",
    "arith-emulate-unsupported-floats{source-types=bf16 target-type=f32}",
    "arith-expand{include-bf16}, convert-math-to-llvm, convert-math-to-libm",
    "convert-to-llvm, reconcile-unrealized-casts",
]


@ctypes.CFUNCTYPE(ctypes.c_float, ctypes.c_float)
def _to_bf16(x):
    """LLVM calls this to move a bf16. It comes back in the low bits of a float's register."""
    return np.uint32(np.array(x, ml_dtypes.bfloat16).view("u2")).view("f4").item()


class _Heap:
    """A `malloc` whose memory starts as one byte over and over, and lives as long as this does."""

    def __init__(self):
        self.fill, self._blocks = 0, []
        self.malloc = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_size_t)(self._take)

    def _take(self, size):
        self._blocks.append(block := np.full(size + 1, self.fill, np.uint8))
        return block.ctypes.data


def _memref(x):
    strides = [n // x.itemsize for n in x.strides]
    return np.array([x.ctypes.data, x.ctypes.data, 0, *x.shape, *strides], np.int64)


def run(text, arrays, results):
    """The results of `main`. `results` has the shape and dtype of each."""
    from torch_mlir import ir
    from torch_mlir.dialects import torch
    from torch_mlir.execution_engine import ExecutionEngine
    from torch_mlir.passmanager import PassManager

    # torch-mlir's MLIR is older than IREE's.
    text = text.replace("linalg.elementwise <", "linalg.elementwise kind=#linalg.elementwise_kind<")
    heap = _Heap()
    with ir.Context() as context:
        torch.register_dialect(context)
        try:
            module = ir.Module.parse(text)
            PassManager.parse(f"builtin.module({', '.join(_PASSES)})").run(module.operation)
            engine = ExecutionEngine(module, opt_level=0)
            engine.raw_register_runtime("__truncsfbf2", ctypes.cast(_to_bf16, ctypes.c_void_p))
            engine.raw_register_runtime("malloc", ctypes.cast(heap.malloc, ctypes.c_void_p))
            engine.lookup("main")
        except (ir.MLIRError, RuntimeError) as error:
            raise JudgeError(str(error)) from None
    first = _invoke(engine, arrays, results)
    heap.fill = 0x55
    # This happens where a reduction has no trips and its body ignores the accumulator.
    if [x.tobytes() for x in first] != [x.tobytes() for x in _invoke(engine, arrays, results)]:
        raise JudgeError("its results depend on memory that it never wrote")
    return first


def _invoke(engine, arrays, results):
    # The results' descriptors come back side by side, through the first argument.
    lengths = [3 + 2 * len(shape) for shape, _ in results]
    memrefs = [np.zeros(sum(lengths), np.int64), *map(_memref, arrays)]
    engine.invoke("main", *(ctypes.pointer(ctypes.c_void_p(x.ctypes.data)) for x in memrefs))
    starts = memrefs[0][np.cumsum(lengths) - lengths + 1].tolist()
    outputs = [np.empty(*result) for result in results]
    for output, start in zip(outputs, starts, strict=True):
        ctypes.memmove(output.ctypes.data, start, output.nbytes)
    return outputs
