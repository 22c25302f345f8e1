"""Puts mutated files through fusec-opt, which must compile each or give a located error.

    python tools/fuzz text --seed 1000 --count 20000

One file in ten is a damaged saved program, which `fusec.load` and fusec-run must refuse.
A failure is saved as SEED.mlir. SEED.txt has its pipeline, its changes and what went wrong.
"""

import sys
from collections import Counter
from difflib import unified_diff

import click
from support.capped import GOOD, Worker
from support.mutation import generate

from fuzz.runs import fuzzer, timed


def save(mutant, problem, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(mutant.data)
    changed = mutant.data.decode(errors="replace")
    changes = unified_diff(mutant.original.splitlines(), changed.splitlines(), n=0, lineterm="")
    report = "\n".join([mutant.pipeline or "a saved program", *changes, problem])
    path.with_suffix(".txt").write_text(report, errors="replace")


@fuzzer(__doc__)
@click.option("--seconds", default=20, help="The cap on CPU time for one file.")
@click.option("--gibibytes", default=2, help="The cap on memory.")
def main(seed, count, minutes, keep, seconds, gibibytes):
    tally = Counter()
    with Worker(seconds, gibibytes << 30) as worker:
        for number in timed(range(seed, seed + count), minutes):
            mutant = generate(number)
            outcome = worker.outcome(mutant.data, mutant.pipeline)
            tally[outcome if outcome in GOOD else "failed"] += 1
            if outcome not in GOOD:
                save(mutant, outcome, keep / f"{number}.mlir")
                print(f"seed {number}: {outcome.splitlines()[0]}", flush=True)
            if tally.total() % 1000 == 0:
                print(f"{tally.total()} so far", flush=True)
    print(", ".join(f"{tally[kind]} {kind}" for kind in (*GOOD, "failed")))
    sys.exit(bool(tally["failed"]))
