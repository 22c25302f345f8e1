"""Reports what each CUDA kernel of some programs uses and moves. It needs no GPU.

    python tools/export benchmarks full && python tools/bench cuda full/*.mlir

Resources come from NVIDIA's assembler. Traffic is counted by cuda-sim in a few blocks of each
grid, on inputs of zeros. docs/cuda.md explains the columns. The programs' sizes must be static.
"""

import argparse
import math
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np

import fusec
from fusec.dtypes import DTYPES
from fusec.primitives.sim.traffic import SECTOR
from fusec.runtime.backends import open_backend
from fusec.runtime.cuda import assemble, compile_ptx

# The multiprocessors of the A100 and the H100 SXM, and the shared memory of each.
GPUS = {"sm_80": (108, 164 * 1024), "sm_90": (132, 228 * 1024)}
WARPS, BLOCKS, REGISTERS = 64, 32, 65536
"""The most that one multiprocessor holds."""
SAMPLED_BLOCKS = 8
COLUMNS = "kernel grid threads registers spills shared occupancy fill MiB asked coalescing"


def round_up(n, unit):
    return -(-n // unit) * unit


def resident_warps(assembly, kernel, arch):
    """On one multiprocessor. Registers are dealt out by the warp, from four equal files."""
    warps = -(-kernel.threads // 32)
    by_registers = REGISTERS // 4 // round_up(assembly.registers * 32, 256) * 4 // warps
    by_shared = GPUS[arch][1] // round_up(assembly.shared + kernel.shared + 1024, 128)
    return warps * min(BLOCKS, WARPS // warps, by_registers, by_shared)


def sample(grid):
    return sorted({round(x) for x in np.linspace(0, grid - 1, SAMPLED_BLOCKS)})


@cache
def assembled(kernel, arch):
    return assemble(compile_ptx(kernel, arch), arch)


def moved_bytes(launch):
    """Each buffer once, or only the sectors touched where those are fewer, as in a gather."""
    scale = SECTOR * launch.grid / len(sample(launch.grid))
    touched = Counter()
    for (name, _), traffic in launch.traffic.items():
        touched[name] += traffic.sectors * scale
    # The sample may miss a buffer, or part of one, so only a far smaller figure is believed.
    sparse = {name: n for name, n in touched.items() if n < launch.sizes[name] / 4}
    return sum((launch.sizes | sparse).values())


def describe(launch, arch):
    kernel, traffic = launch.kernel, launch.traffic.values()
    assembly = assembled(kernel, arch)
    resident = resident_warps(assembly, kernel, arch)
    size = moved_bytes(launch)
    asked = sum(each.bytes for each in traffic) * launch.grid / len(sample(launch.grid))
    return (
        kernel.function.__name__,
        launch.grid,
        kernel.threads,
        assembly.registers,
        assembly.spill_stores,
        assembly.shared + kernel.shared,
        f"{resident / WARPS:.0%}",
        f"{launch.grid * math.ceil(kernel.threads / 32) / (resident * GPUS[arch][0]):.2f}",
        f"{size / 2**20:.1f}",
        f"{asked / max(size, 1):.2f}",
        f"{sum(t.least_sectors for t in traffic) / max(sum(t.sectors for t in traffic), 1):.0%}",
    )


def report(path, arch):
    sim = open_backend("cuda-sim", arch)
    sim.launches, sim.choose_blocks = [], sample
    program = fusec.compile(path, "cuda-sim", arch=arch)
    artifact = program._artifact
    program(*(np.zeros(each.shape or (), DTYPES[each.dtype].numpy) for each in artifact.parameters))
    least = sum(value.least_bytes for value in (*artifact.parameters, *artifact.results))
    least += sum(weight.nbytes for weight in artifact.weights.values())
    moved = sum(map(moved_bytes, sim.launches))
    print(f"{path.stem}: {moved / 2**20:.1f} MiB, {moved / least:.3f} times the least")
    rows = [COLUMNS.split(), *([*map(str, describe(each, arch))] for each in sim.launches)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        print(" ", name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), sep="  ")
    print(flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--arch", choices=list(GPUS), default="sm_90")
    options = parser.parse_args()
    for path in options.files:
        try:
            report(path, options.arch)
        except fusec.Error as error:
            parser.exit(1, f"{path}: {error}\n")
