"""Exports the benchmark workloads at full size, with no data. It needs PyTorch and torch-mlir.

python tools/export_benchmarks.py FOLDER
"""

import sys
import warnings
from pathlib import Path

from export_torch import export
from racing.workloads import BENCHMARKS


def main():
    (folder,) = map(Path, sys.argv[1:])
    folder.mkdir(parents=True, exist_ok=True)
    warnings.simplefilter("ignore", FutureWarning)
    for name, workload in BENCHMARKS.items():
        export(workload.program, folder, workload.sizes, with_data=False)
        (folder / f"{workload.program}.mlir").replace(folder / f"{name}.mlir")


if __name__ == "__main__":
    main()
