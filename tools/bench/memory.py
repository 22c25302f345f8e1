"""Measures device-buffer-reuse: how its time grows, how close it packs, and what programs need.

python tools/bench memory                      # 1,000 and 10,000 buffers, in both modes
python tools/bench memory PROBLEMS             # and search=true on MiniMalloc's CSV files
python tools/bench memory --program MODEL.mlir # the scratch of a program in the pipeline

Times are CPU seconds of the pass alone, with the garbage collector set as `fusec-opt` sets it.
Python's default scans all of the IR again and again, which adds up to half at 10,000 buffers.
"""

import argparse
import csv
import gc
import time
from pathlib import Path
from random import Random

from xdsl.context import Context
from xdsl.dialects import func, memref, test
from xdsl.dialects.builtin import MemRefType, ModuleOp, i8
from xdsl.ir import Block, Region

from fusec.parsing import make_context, parse
from fusec.passes.device_buffer_reuse import DeviceBufferReuse
from fusec.passes.device_buffer_reuse.measure import measure
from fusec.passes.pipeline import FusecPipeline
from fusec.stats import Stats

Problem = list[tuple[int, int, int]]
"""For each buffer, the start and end of its live range, and its bytes."""


def build(problem: Problem) -> ModuleOp:
    """memref IR that hands each buffer to an opaque op, which keeps it live until its free."""
    block, buffers = Block(), {}
    events = [(start, True, i) for i, (start, _, _) in enumerate(problem)]
    events += [(end, False, i) for i, (_, end, _) in enumerate(problem)]
    for _, is_start, i in sorted(events):
        if is_start:
            alloc = memref.AllocOp([], [], MemRefType(i8, [problem[i][2]]))
            buffers[i] = alloc.memref
            block.add_ops([alloc, test.TestOp([alloc.memref])])
        else:
            block.add_op(memref.DeallocOp.get(buffers[i]))
    block.add_op(func.ReturnOp())
    return ModuleOp([func.FuncOp("main", ((), ()), Region(block))])


def run(problem: Problem, reuse: DeviceBufferReuse) -> tuple[float, ModuleOp]:
    module = build(problem)
    gc.collect()
    start = time.process_time()
    reuse.apply(Context(), module)
    return time.process_time() - start, module


def stats_of(module: ModuleOp) -> Stats:
    return measure(next(op for op in module.ops if isinstance(op, func.FuncOp)))


def synthetic(count: int, lifetimes: str) -> Problem:
    random = Random(0)
    longest = {"short": 20, "long": count // 2, "all live": 0}[lifetimes]
    ends = [i + random.randint(1, longest) if longest else count for i in range(count)]
    return [(i, end, 256 * random.randint(1, 400)) for i, end in enumerate(ends)]


def scaling(repeats: int) -> None:
    print("| mode | lifetimes | 1,000 buffers | 10,000 buffers | ratio |\n" + "| --- " * 5 + "|")
    for reuse in (DeviceBufferReuse(mode="color"), DeviceBufferReuse(mode="arena")):
        for lifetimes in ("short", "long", "all live"):
            small, large = (
                min(run(synthetic(count, lifetimes), reuse)[0] for _ in range(repeats))
                for count in (1_000, 10_000)
            )
            times = f"{small:.2f} s | {large:.2f} s | {large / small:.1f}"
            print(f"| {reuse.mode} | {lifetimes} | {times} |", flush=True)


def minimalloc(paths: list[Path]) -> None:
    """The search is not told the capacity, which ends each file's name, as in `A.1048576.csv`."""
    print("| problem | buffers | bound | first fit | search | time |\n" + "| --- " * 6 + "|")
    for path in paths:
        name, capacity = path.stem.split(".")
        with path.open(newline="") as file:
            rows = csv.DictReader(file)
            problem = [(int(row["lower"]), int(row["upper"]), int(row["size"])) for row in rows]
        bound = stats_of(build(problem)).peak_live_bytes
        greedy = stats_of(run(problem, DeviceBufferReuse(mode="arena"))[1])
        seconds, module = run(problem, DeviceBufferReuse(mode="arena", search=True))
        sizes = (bound, greedy.scratch_bytes, stats_of(module).scratch_bytes)
        ratios = " | ".join(f"{size / int(capacity):.3f}" for size in sizes)
        print(f"| {name} | {len(problem)} | {ratios} | {seconds:.1f} s |", flush=True)


def programs(paths: list[Path]) -> None:
    print("| program | device | no reuse | planned | bound |\n" + "| --- " * 5 + "|")
    for path in paths:
        for pipeline in (FusecPipeline(device="cpu"), FusecPipeline(device="cuda")):
            context = make_context()
            module = parse(path.read_text(), str(path), context)
            for stage in pipeline.stages(module):
                stage.apply(context, module)
                if isinstance(stage, DeviceBufferReuse):
                    break
            stats = stats_of(module)
            sizes = (stats.unshared_bytes, stats.scratch_bytes, stats.peak_live_bytes)
            cells = " | ".join(f"{size / 2**20:.2f} MiB" for size in sizes)
            print(f"| {path.stem} | {pipeline.device} | {cells} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("problems", nargs="?", type=Path, help="a folder of MiniMalloc problems")
    parser.add_argument("--program", type=Path, action="append", help="an MLIR file; may repeat")
    parser.add_argument("--repeats", type=int, default=3, help="timings to take the least of")
    arguments = parser.parse_args()
    gc.set_threshold(100_000)
    if arguments.program:
        programs(arguments.program)
    elif arguments.repeats > 0:
        scaling(arguments.repeats)
    if arguments.problems:
        if not (paths := sorted(arguments.problems.glob("*.*.csv"))):
            parser.error(f"{arguments.problems} holds no NAME.CAPACITY.csv file")
        minimalloc(paths)
