"""Exports the benchmark workloads at full size, with no data. It needs PyTorch and torch-mlir.

python tools/export benchmarks [FOLDER]

By default it rewrites tools/bench/racing/programs, which the races read.
"""

import sys
from pathlib import Path

from bench.racing.exports import case_of, text_of
from bench.racing.workloads import BENCHMARKS, ON_GPU, TINY, WORKLOADS, committed_export


def main():
    folder = Path(sys.argv[1]) if sys.argv[1:] else None
    for name, workload in (BENCHMARKS if folder else ON_GPU | {TINY: WORKLOADS[TINY]}).items():
        path = folder / f"{name}.mlir" if folder else committed_export(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text_of(case_of(workload)))
