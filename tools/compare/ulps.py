"""Prints the worst error of each of the CPU's inline f32 functions.

    python tools/compare ulps [STRIDE [FUNCTION ...]]

Every STRIDE-th f32 is tried, by default all of them. The reference is the C library's f64 function.
"""

import sys

import numpy as np

from fusec.primitives.cpu.elementary import INLINE
from fusec.runtime.backend import Kernel
from fusec.runtime.cpu import CpuBackend

LANES = 8
BATCH = 2**16
KERNEL = """
def both(x, got, exact, task, workspace):
    v = p.load(x, task * {lanes}, {lanes})
    p.store(got, task * {lanes}, p.{name}(v))
    p.store(exact, task * {lanes}, p.{name}(p.cast(v, "f64")))
"""


def ulp_errors(got, exact):
    """In units of the last place of an f32 near `exact`. A wrong sign or NaN is infinite."""
    with np.errstate(all="ignore"):
        rounded = exact.astype(np.float32)
        unit = np.ldexp(1.0, np.frexp(np.maximum(np.abs(exact), 2.0**-126))[1] - 24)
        errors = np.abs(got - exact) / unit
    errors[np.isinf(rounded) & (got == rounded)] = 0
    errors[np.isnan(errors) | (np.signbit(got) != np.signbit(exact))] = np.inf
    errors[np.isnan(got) & np.isnan(exact)] = 0
    return errors


def worst_error(name, batches):
    """The greatest error over arrays of f32, and an argument that has it."""
    backend, scope = CpuBackend(), {}
    exec(KERNEL.format(name=name, lanes=LANES), scope)
    kernel = Kernel(scope["both"], ("f32*", "f32*", "f64*"))
    handle, worst = backend.load(kernel, backend.build(kernel)), (0.0, 0.0)
    for batch in batches:
        x = np.resize(batch, batch.size + -batch.size % LANES)
        got, exact = np.empty_like(x), np.empty(x.size)
        backend.launch(handle, x.size // LANES, (x, got, exact), 0)
        errors = ulp_errors(got, exact)
        worst = max(worst, (errors.max(), x[errors.argmax()]))
    return worst


def every(stride):
    for start in range(0, 2**32, BATCH * stride):
        bits = np.arange(start, min(start + BATCH * stride, 2**32), stride)
        yield bits.astype(np.uint32).view(np.float32)


def main():
    for name in sys.argv[2:] or INLINE:
        error, where = worst_error(name, every(int(sys.argv[1]) if sys.argv[1:] else 1))
        print(f"{name:6} {error:5.2f} ULP at {where:.9g}")
