"""Measures the host's share of a warm call on `cuda`, against a driver that does nothing.

python tools/bench call [--calls N] [PROGRAM...]

The driver is a real shared library behind the real cuda.bindings, so this counts all that Python
does and nothing that NVIDIA's driver does. It needs the extra `cuda` and a C compiler, and no GPU.
A time is the least of several batches, in microseconds of this thread's CPU time.
"""

import ctypes
import itertools
import os
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import click
import numpy as np

import fusec

CORPUS = Path(__file__).parents[2] / "test/corpus/linalg"
PROGRAMS = ("softmax", "bias_gelu_erf", "layernorm", "cross_entropy", "gpt2_block")
BATCHES = 200
STREAM = 0x5000
_addresses = itertools.count(1 << 36, 1 << 24)


def install_driver(folder):
    library, source = Path(folder, "libcuda.so.1"), Path(__file__).with_name("noop_driver.c")
    flags = ["-O2", "-shared", "-fPIC", "-Wl,-soname,libcuda.so.1"]
    subprocess.run(["cc", *flags, source, "-o", library], check=True)
    paths = filter(None, [folder, os.environ.get("LD_LIBRARY_PATH")])
    os.environ["LD_LIBRARY_PATH"] = os.pathsep.join(paths)
    return ctypes.CDLL(str(library))


class Interface:
    """An array whose interface costs nothing to fetch. A library's own takes time to make."""

    def __init__(self, like, stream=None):
        fields = {"data": (next(_addresses), False), "stream": stream}
        self.__cuda_array_interface__ = like.__array_interface__ | fields


def kinds_of_array():
    yield "array interface", Interface
    yield "on a stream", lambda like: Interface(like, STREAM)
    with suppress(ImportError):
        import torch

        # Real tensors on the host, which say that they are on the GPU.
        torch.Tensor.is_cuda, torch._C._cuda_getCurrentRawStream = True, lambda device: 0
        yield "PyTorch", torch.tensor


def measure(driver, program, arguments, calls):
    """The last result is kept during each call, so a result's address changes every time."""
    counters = [ctypes.c_long.in_dll(driver, name) for name in ("calls", "allocations", "waits")]
    times = []
    for _ in range(BATCHES):
        before, start = [counter.value for counter in counters], time.thread_time()
        for _ in range(calls):
            _result = program(*arguments)
        times.append(time.thread_time() - start)
    counts = [(counter.value - n) / calls for counter, n in zip(counters, before, strict=True)]
    return 1e6 * min(times) / calls, *counts


@click.command(help=__doc__)
@click.argument("names", nargs=-1, metavar="[PROGRAM]...")
@click.option("--calls", default=50, type=click.IntRange(1), help="Calls in a batch.")
def main(names, calls):
    with tempfile.TemporaryDirectory() as folder:
        driver, kinds = install_driver(folder), dict(kinds_of_array())
        print("| program | launches | arguments | µs | driver calls | allocations | waits |")
        print("| --- " * 7 + "|")
        for name in names or PROGRAMS:
            program = fusec.compile(CORPUS / f"{name}.mlir", "cuda")
            with np.load(CORPUS / f"{name}.npz") as data:
                inputs = [data[f"arg{n}"] for n in range(sum(key[:3] == "arg" for key in data))]
            for kind, make in kinds.items():
                micros, *counts = measure(driver, program, list(map(make, inputs)), calls)
                cells = [name, program.stats.launches, f"{len(inputs)}, {kind}", f"{micros:.1f}"]
                print("|", " | ".join(map(str, cells + [f"{n:g}" for n in counts])), "|")
