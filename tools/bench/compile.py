"""Times cold compiles for `cpu`, from text to loaded kernels, each in a fresh process.

    python tools/bench compile [NAME...] [--against CHECKOUT] [--scale 10]
    python tools/bench compile --torch [NAME...] [--inductor]

The programs are two transformer blocks, and those of jax_workloads/growth.py, which needs JAX.
With `--torch` they are the models or families of torch_workloads/models.py, from `torch.compile`.
"""

import argparse
import inspect
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FILES = [
    ROOT / "test/corpus/linalg/hf_llama.mlir",
    ROOT / "tools/bench/racing/programs/gpt2_block.mlir",
]

COMPILE = """
import sys, time
from pathlib import Path
start = time.perf_counter()
import fusec
program = fusec.compile(Path(sys.argv[1]), "cpu")
program.warm_up()
print(time.perf_counter() - start, program.stats.kernels)
"""


def compile_in(checkout: Path, file: Path) -> tuple[float, int]:
    """The seconds, imports included, and the number of kernels."""
    environment = os.environ | {"FUSEC_CACHE_SIZE": "0", "PYTHONPATH": str(checkout)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-c", COMPILE, str(file)]
    seconds, kernels = subprocess.check_output(command, cwd=checkout, env=environment).split()
    return float(seconds), int(kernels)


def export(make, scale: int, folder: Path) -> Path:
    import jax

    function, shapes = make(scale * inspect.signature(make).parameters["n"].default)
    arguments = [jax.ShapeDtypeStruct(shape, "float32") for shape in shapes]
    path = folder / f"{make.__name__}.mlir"
    path.write_text(jax.jit(function).lower(*arguments).as_text())
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help="by default, all")
    parser.add_argument("--against", type=Path, help="another checkout of fusec, to compare with")
    parser.add_argument("--scale", type=int, help="also compile at this many times the size")
    parser.add_argument("--torch", action="store_true", help="time models, cold and then warm")
    parser.add_argument("--inductor", action="store_true", help="with --torch, time Inductor too")
    arguments = parser.parse_args()
    if arguments.torch:
        from bench.racing.first_result import first_results

        first_results(arguments.names or ["models"], arguments.inductor)
        return
    from export.jax_workloads.growth import GROWTH

    programs = {file.stem: file for file in FILES} | {make.__name__: make for make in GROWTH}
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.names or programs:
            is_fixed = isinstance(program := programs[name], Path)
            file = program if is_fixed else export(program, 1, Path(folder))
            seconds, kernels = compile_in(ROOT, file)
            report = f"{name}: {seconds:.1f} s, {kernels} kernels"
            if arguments.against:
                other, kernels = compile_in(arguments.against.resolve(), file)
                report += f"; {other / seconds:.1f} times as fast as {other:.1f} s ({kernels})"
            if arguments.scale and not is_fixed:
                larger, _ = compile_in(ROOT, export(program, arguments.scale, Path(folder)))
                report += f"; {larger / seconds:.1f} times as long at the larger size"
            print(report, flush=True)
