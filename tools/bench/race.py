"""Races fusec against PyTorch eager, torch.compile, XLA and IREE: `pip install -e .[bench]`.

    python tools/bench race --json race.json --chart race.svg
    python tools/bench race -c fusec --cached 'softmax*'    # a quick look, without the peers
    python tools/bench race --against ../old    # with another checkout of fusec as well
    python tools/bench race --mode variants    # odd sizes, other axes, half types, a tiny call
    python tools/bench race --mode busy        # with another process on one core
    python tools/bench race --mode choices     # the cost model against the clock
    python tools/bench race --mode jobs        # attention and other whole jobs, against XLA
    python tools/bench race --mode growth      # their time and scratch at ten times the size
    python tools/bench race --mode models      # whole PyTorch models, with ONNX Runtime too
    python tools/bench race --mode models untuned 'resnet*'    # by family or by name
    python tools/bench race --mode dynamic     # dynamic sizes, against a static compile of each
    python tools/bench race --device cuda      # needs PyTorch, but not torch-mlir
    python tools/bench race --combine 1.json 2.json 3.json --chart race.svg    # median and range

fusec compiles the unedited torch-mlir export, with default options. Each contender has a process of
its own, the same cores and allocator settings, and returns new outputs from every call. Its result
is checked against PyTorch's, and then the contenders are timed in turn, in several short rounds.
A cold compile is the time to the first result, with empty caches, in a process that has compiled
one tiny program before. Its caches stay in the work folder, for later runs with `--cached`. PyTorch
is needed only to race it and to fill the work folder.
"""

import argparse
import json
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from bench.racing import gpu, models
from bench.racing.chart import draw
from bench.racing.choices import choices
from bench.racing.combined import families, table
from bench.racing.contenders import CONTENDERS
from bench.racing.dynamic import dynamic
from bench.racing.growth import growth
from bench.racing.jobs import JOBS, jobs
from bench.racing.lanes import cores, limit_threads, new_process
from bench.racing.race import race
from bench.racing.solo import busy, variants
from bench.racing.workloads import BENCHMARKS, ON_GPU, TINY, VARIANTS, WORKLOADS, Files

MODES = {
    "race": race,
    "variants": variants,
    "busy": busy,
    "choices": choices,
    "jobs": jobs,
    "growth": growth,
    "models": models.models,
    "dynamic": dynamic,
}
"""Each prints as it goes, and yields its results so far after every workload."""
_FROM_JAX = ("jobs", "growth")


def parse_options():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("names", nargs="*", help=f"names or patterns, of: {', '.join(WORKLOADS)}")
    add("--mode", choices=MODES, default="race")
    add(
        "-c",
        "--contender",
        dest="contenders",
        action="append",
        choices=[*CONTENDERS, "onnxruntime"],
    )
    add(
        "--device",
        choices=("cpu", "cuda"),
        default="cpu",
        help="cuda is the GPU kit's race, with kernel and call times apart; it has never met a GPU",
    )
    add("--against", type=Path, metavar="CHECKOUT", help="race the fusec in this folder too")
    add("--jobs", type=Path, default=JOBS, metavar="FILE", help="other jobs, in the same form")
    add("--threads", type=int, default=len(cores()))
    add("--rounds", type=int, default=5)
    add("--seconds", type=float, default=0.08, help="of one contender's turn in a round")
    add("--cached", action="store_true", help="reuse compiled code, and give no compile times")
    add("--no-kernels", dest="kernels", action="store_false", help="skip the kernels' shares")
    add(
        "--work",
        type=Path,
        default=Path(__file__).parents[2] / "build" / "benchmark",
        help="the folder for exports, data and caches, about 3 GB",
    )
    add("--json", type=Path, help="save the results here")
    add("--chart", type=Path, help="draw the race, or its first family, here as SVG")
    add("--combine", type=Path, nargs="+", metavar="JSON", help="only report earlier runs, as one")
    options = parser.parse_intermixed_args()

    on_cpu = options.device == "cpu"
    if options.against and (options.mode != "race" or not on_cpu):
        parser.error("--against is for the default mode, on a CPU")
    if options.against and not (options.against / "fusec" / "__init__.py").is_file():
        parser.error(f"{options.against} is not a checkout of fusec")
    if options.mode in (*_FROM_JAX, "dynamic") and on_cpu:
        # Only a process that has the framework can list them.
        options.names = options.names or ["*"]
        return options
    if options.mode == "models":
        options.names, offered = options.names or ["*"], models.CONTENDERS
    else:
        options.names = _workloads(parser, options)
        offered = CONTENDERS if on_cpu else gpu.CONTENDERS
    if not on_cpu and (options.mode != "race" or set(options.contenders or ()) - set(offered)):
        parser.error(f"--device cuda only races {', '.join(gpu.CONTENDERS)}")
    if set(options.contenders or ()) - set(offered):
        parser.error(f"this mode only races {', '.join(offered)}")
    options.contenders = [name for name in offered if name in (options.contenders or offered)]
    options.kernels &= "fusec" in options.contenders
    if not 1 <= options.threads <= len(cores()) or options.rounds < 1:
        parser.error(f"--threads must be from 1 to {len(cores())}, and --rounds at least 1")
    if options.chart and options.mode not in ("race", "models"):
        parser.error("--chart draws only the modes race and models")
    return options


def _workloads(parser, options):
    known = BENCHMARKS if options.device == "cpu" else ON_GPU
    known = [*VARIANTS, TINY] if options.mode == "variants" else known
    for pattern in options.names:
        if not any(fnmatchcase(name, pattern) for name in known):
            parser.error(f"no workload of this mode matches {pattern!r}")
    return [name for name in known if any(fnmatchcase(name, p) for p in options.names or ["*"])]


def _export(files):
    from bench.racing.exports import export

    export(files)


def prepare(options):
    names = [TINY, *options.names, *(WORKLOADS[name].relative for name in options.names)]
    needed = [Files(options.work, name) for name in dict.fromkeys(names) if name]
    with new_process() as process:
        for files in (files for files in needed if not files.ready):
            print(f"exporting {files.name}", file=sys.stderr)
            try:
                process.submit(_export, files).result()
            except ImportError as error:
                sys.exit(f"{error}: exporting needs `pip install -e .[bench]`")


def main():
    options = parse_options()
    if options.combine:
        runs = [json.loads(path.read_text()) for path in options.combine]
        for family in families(runs):
            print(*table(family), sep="\n")
    else:
        if options.device == "cpu":
            limit_threads(options.threads)
            if options.mode not in (*_FROM_JAX, "models", "dynamic"):
                prepare(options)
        for results in (MODES[options.mode] if options.device == "cpu" else gpu.race)(options):
            if options.json:
                options.json.write_text(json.dumps(results, indent=1) + "\n")
        runs = [results]
    if options.chart:
        options.chart.write_text(draw(families(runs)[0]), encoding="utf-8")
    rows = (row for run in runs for row in run["workloads"].values())
    return any("fusec" in row.get("failures", ()) for row in rows)
