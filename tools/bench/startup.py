"""Measures what surrounds the kernels: starting, compiling, calling and letting go.

    python tools/bench startup [tools] [warm] [saved] [workers] [call] [loop] [memory]

Each part runs in fresh processes with a cache of its own, on the device `cpu`.
"""

import gc
import os
import pickle
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

CORPUS = Path(__file__).parents[2] / "test" / "corpus" / "linalg"
TOOLS = Path(sys.executable).parent
REPEATS = 5


def chain(scale: float, size: int = 16, kernels: int = 1) -> str:
    """Multiplies by `scale`, once in each kernel. Another scale is another kernel."""
    type_ = f"tensor<{size}xf32>"
    lines = [f"func.func @main(%x0: {type_}) -> {type_} {{"]
    lines += [f"%s = tile.constant {scale} : {type_}"]
    for i in range(kernels):
        lines += [f"%x{i + 1} = tile.mul %x{i}, %s {{fusible = false}} : {type_}"]
    return "\n".join([*lines, f"return %x{kernels} : {type_}", "}"])


def wall_seconds(*command: object, stdin: str = "") -> float:
    """The median over whole processes, after one that fills the caches."""
    times = []
    for _ in range(REPEATS + 1):
        start = time.perf_counter()
        subprocess.run(
            [*map(str, command)], input=stdin, text=True, capture_output=True, check=True
        )
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def in_new_process(function: Callable[..., object], *arguments: object, **environment: str) -> str:
    call = f"runpy.run_path({__file__!r})[{function.__name__!r}](*{arguments!r})"
    command = [sys.executable, "-c", f"import runpy; print({call})"]
    return subprocess.check_output(command, text=True, env=os.environ | environment).strip()


def tools(folder: Path) -> None:
    print(f"fusec-opt --help: {wall_seconds(TOOLS / 'fusec-opt', '--help'):.2f} s")
    seconds = wall_seconds(TOOLS / "fusec-opt", "-p", "tile-simplify", stdin=chain(2.0))
    print(f"fusec-opt -p tile-simplify on two ops: {seconds:.2f} s")


def warm(folder: Path) -> None:
    seconds = {}
    for name in ("softmax", "hf_gpt2"):
        files = [CORPUS / f"{name}.mlir", "-i", CORPUS / f"{name}.npz", "-o", folder / "out.npz"]
        seconds[name] = wall_seconds(TOOLS / "fusec-run", "--device", "cpu", *files)
        print(f"warm start of {name}, whole process: {seconds[name]:.3f} s")
    print(f"hf_gpt2 over softmax: {seconds['hf_gpt2'] / seconds['softmax']:.2f}")


def saved(folder: Path) -> None:
    import fusec

    fusec.compile(CORPUS / "hf_gpt2.mlir", "cpu").save(path := folder / "hf_gpt2.fusec")
    files = [path, "-i", CORPUS / "hf_gpt2.npz", "-o", folder / "out.npz"]
    seconds = wall_seconds(TOOLS / "fusec-run", *files)
    print(f"a saved hf_gpt2 of {path.stat().st_size >> 10} KiB, whole process: {seconds:.3f} s")
    print(f"a full-size gpt2_block, saved over compiled: {in_new_process(_saved, str(path))}")


def _saved(path: str) -> str:
    """Saved code is tuned for no processor in particular."""
    import numpy as np

    import fusec

    compiled = fusec.compile(Path(__file__).parent / "racing/programs/gpt2_block.mlir", "cpu")
    compiled.save(path)
    random, shapes = np.random.default_rng(0), [p.shape for p in compiled._artifact.parameters]
    arguments = [random.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
    calls = [partial(program, *arguments) for program in (fusec.load(path), compiled)]
    turns = [[min(timeit.repeat(call, number=1, repeat=3)) for call in calls] for _ in range(9)]
    return f"{statistics.median(loaded / own for loaded, own in turns):.2f} times the time"


def workers(folder: Path) -> None:
    import fusec

    program = fusec.compile(CORPUS / "hf_llama.mlir", "cpu")
    (path := folder / "program.pickle").write_bytes(pickle.dumps(program))
    seconds: dict[str, list[float]] = {"1": [], "2": []}
    for count in ("1", "2") * 3:
        settings = {"FUSEC_CACHE_SIZE": "0", "FUSEC_COMPILE_WORKERS": count}
        seconds[count].append(float(in_new_process(_compile_kernels, str(path), **settings)))
    one, two = map(statistics.median, seconds.values())
    print(f"the {program.stats.kernels} kernels of hf_llama, with the import of their compiler:")
    print(f"  one process {one:.2f} s, two {two:.2f} s, speed-up {one / two:.2f}")


def _compile_kernels(path: str) -> float:
    program = pickle.loads(Path(path).read_bytes())
    start = time.perf_counter()
    program.warm_up()
    return time.perf_counter() - start


def call(folder: Path) -> None:
    for kernels in (1, 10):
        print(f"a call with {kernels} tiny launches: {in_new_process(_call, kernels)} µs")


def _call(kernels: int) -> str:
    import numpy as np

    import fusec

    program, x = fusec.compile(chain(2.0, kernels=kernels), "cpu"), np.ones(16, np.float32)
    assert program(x)[0] == 2**kernels == 2**program.stats.launches
    batches = timeit.repeat(lambda: program(x), number=1000, repeat=50)
    return f"{statistics.median(batches) * 1000:.1f}"


def loop(folder: Path) -> None:
    print(f"a trip of a host loop with one tiny launch: {in_new_process(_loop)} ns")


def _loop() -> str:
    import numpy as np

    import fusec

    # A dynamic step keeps the loop on the host.
    text = """func.func @main(%x: T, %n: index, %step: index) -> T {
      %c0 = arith.constant 0 : index
      %r = scf.for %i = %c0 to %n step %step iter_args(%a = %x) -> T {
        %b = tile.neg %a : T
        scf.yield %b : T
      }
      return %r : T
    }""".replace("T", "tensor<16xf32>")
    program, x, trips = fusec.compile(text, "cpu"), np.ones(16, np.float32), 10**6
    assert program(x, 3, 1)[0] == -1 and "native_loops" in program.source
    batches = timeit.repeat(lambda: program(x, trips, 1), number=1, repeat=20)
    return f"{statistics.median(batches) / trips * 1e9:.1f}"


def memory(folder: Path) -> None:
    print("growth of the resident set, after a warm-up as long:")
    print(f"  10,000 calls: {in_new_process(_calls)}")
    for label, steps in (
        ("one program", (0, 0)),
        ("a new constant", (1, 0)),
        ("a new size", (0, 1)),
    ):
        print(f"  200 compile-and-drop rounds, {label}: {in_new_process(_rounds, *steps)}")


def _calls() -> str:
    import numpy as np

    import fusec

    program, x = fusec.compile(chain(2.0, 1 << 16, 3), "cpu"), np.ones(1 << 16, np.float32)
    return _growth(lambda _: program(x), 10_000)


def _rounds(scale_step: int, size_step: int) -> str:
    import numpy as np

    import fusec

    def round_(i: int) -> None:
        x = np.ones(16 + i * size_step, np.float32)
        fusec.compile(chain(2.0 + i * scale_step, x.size), "cpu")(x)

    return _growth(round_, 200)


def _growth(step: Callable[[int], object], count: int) -> str:
    """After a warm-up as long, in which the heap finds its size. It reads /proc, so needs Linux."""
    pages = []
    for steps in (range(count, 2 * count), range(count)):
        for number in steps:
            step(number)
        gc.collect()
        pages.append(int(Path("/proc/self/statm").read_text().split()[1]))
    return f"{(pages[1] - pages[0]) * os.sysconf('SC_PAGE_SIZE') / 2**20:+.1f} MiB"


PARTS = {part.__name__: part for part in (tools, warm, saved, workers, call, loop, memory)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for name in parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["FUSEC_CACHE_DIR"] = folder
            PARTS[name](Path(folder))
