"""Puts mutated files through fusec-opt, which must compile each or give a located error.

    python tools/fuzz text --seed 1000 --count 20000

A failure is saved as SEED.mlir. SEED.txt has its pipeline, its changes and what went wrong.
"""

import gc
import sys
from collections import Counter
from difflib import unified_diff
from pathlib import Path

import click
from support.capped import GOOD, Worker
from support.mutation import generate


def save(mutant, problem, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(mutant.data)
    changed = mutant.data.decode(errors="replace")
    changes = unified_diff(mutant.original.splitlines(), changed.splitlines(), n=0, lineterm="")
    report = "\n".join([mutant.pipeline, *changes, problem])
    path.with_suffix(".txt").write_text(report, errors="replace")


@click.command(help=__doc__.splitlines()[0])
@click.option("--seed", default=0, help="The first seed.")
@click.option("--count", default=1000)
@click.option("--keep", type=click.Path(path_type=Path), default="fuzz-failures")
@click.option("--seconds", default=20, help="The cap on CPU time for one file.")
@click.option("--gibibytes", default=2, help="The cap on memory.")
def main(seed, count, keep, seconds, gibibytes):
    tally = Counter()
    # The parsed exports live to the end, and the collector would keep scanning them.
    gc.set_threshold(100_000)
    with Worker(seconds, gibibytes << 30) as worker:
        for number in range(seed, seed + count):
            mutant = generate(number)
            outcome = worker.outcome(mutant.data, mutant.pipeline)
            tally[outcome if outcome in GOOD else "failed"] += 1
            if outcome not in GOOD:
                save(mutant, outcome, keep / f"{number}.mlir")
                print(f"seed {number}: {outcome.splitlines()[0]}", flush=True)
            if tally.total() % 1000 == 0 or tally.total() == count:
                print(", ".join(f"{tally[kind]} {kind}" for kind in (*GOOD, "failed")), flush=True)
    sys.exit(bool(tally["failed"]))
