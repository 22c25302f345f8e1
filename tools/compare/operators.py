"""Runs PyTorch's own operator database (OpInfo) through `torch.compile`, with no fallback.

    python tools/compare operators --device cpu --dtypes float32,int64 --samples 2 'linalg.*'

Each operator's results are compared with eager's, and for f32 so are its gradients. The arguments
are patterns for the operators' names. It needs `torch` and `expecttest`.
"""

import fnmatch
import gc
import json
import os
import re
import signal
import sys
import tempfile
import time
import warnings
from collections import Counter, defaultdict
from pathlib import Path

import click
import torch

from compare.judging.operators import FAILURES, OPERATORS, Judge

DTYPES = "float32,float64,float16,bfloat16,int64,bool,complex64"

FACTORISATIONS = re.compile(
    r"(linalg\.)?(cholesky|cond|s?(log)?det|eig|geqrf|householder|inv|ldl|lstsq|lu|matrix_rank"
    r"|ormqr|pca|pinv|qr|solve|svd|tensorinv|tensorsolve|triangular_solve)"
)
"""How the names start of the factorisations, and of the operators that are built on one."""

MOST_SECONDS = 120
"""Of processor time for one sample, after which the worker is taken to hang."""


def group_of(name):
    if name.startswith("special."):
        return "torch.special"
    return "factorisations" if FACTORISATIONS.match(name) else "operators"


def read(log):
    """The last record of each operator and type."""
    records = map(json.loads, log.read_text().splitlines())
    return {(record["op"], record["dtype"]): record for record in records}


def write(log, case, outcome, detail="", samples=0, seconds=0):
    record = dict(zip(("op", "dtype"), case, strict=True))
    record |= {"outcome": outcome, "samples": samples, "seconds": seconds, "detail": detail}
    with log.open("a") as stream:
        print(json.dumps(record), file=stream)


def work(judge, cases, log):
    for name, dtype in cases:
        # This record stands if the process dies.
        write(log, (name, dtype), "crashed", "the process died, or ran out of time")
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS * judge.samples)
        start = time.process_time()
        outcome, detail, samples = judge(name, getattr(torch, dtype))
        write(log, (name, dtype), outcome, detail, samples, round(time.process_time() - start, 2))
        if outcome in FAILURES:
            print(f"{name} {dtype}: {outcome}: {detail}\n", flush=True)


def run(judge, cases, log):
    """Works in a forked process, and in another after each crash, so PyTorch is loaded once."""
    while cases:
        if not (worker := os.fork()):
            work(judge, cases, log)
            os._exit(0)
        if not os.waitpid(worker, 0)[1]:
            return
        last = json.loads(log.read_text().splitlines()[-1])
        print(f"{last['op']} {last['dtype']}: {last['detail']}\n", flush=True)
        cases = cases[cases.index((last["op"], last["dtype"])) + 1 :]


def report(records):
    print("| group | type | right | refused | wrong | crashed | share right | samples |")
    print("| --- " * 8 + "|")
    for group, dtype in sorted({(group_of(name), dtype) for name, dtype in records}):
        own = [r for (name, t), r in records.items() if (group_of(name), t) == (group, dtype)]
        counts = Counter(record["outcome"] for record in own)
        row = [counts[outcome] for outcome in ("right", "refused", "wrong", "crashed")]
        if sum(row):
            cells = [group, dtype, *row, f"{row[0] / sum(row):.1%}", sum(r["samples"] for r in own)]
            print("|", " | ".join(map(str, cells)), "|")
    others = Counter(
        r["outcome"] for r in records.values() if r["outcome"] not in (*FAILURES, "right")
    )
    print("\nNot counted:", ", ".join(f"{count} {why}" for why, count in others.items()) or "none")


def report_failures(records):
    failing = defaultdict(list)
    for (name, dtype), record in sorted(records.items()):
        if record["outcome"] in FAILURES:
            failing[record["outcome"], name].append(dtype)
    for outcome in FAILURES:
        listed = [
            f"`{name}` ({', '.join(types)})"
            for (how, name), types in failing.items()
            if how == outcome
        ]
        if listed:
            print(f"\n{outcome.capitalize()}:", ", ".join(listed))


@click.command(help=__doc__)
@click.argument("patterns", nargs=-1)
@click.option("--device", default="cpu", show_default=True, help="fusec's device.")
@click.option("--dtypes", default=DTYPES, show_default=True, help="PyTorch's names.")
@click.option("--backward", default="float32", show_default=True, help="Types to differentiate.")
@click.option("--samples", default=3, show_default=True, help="For each operator and type.")
@click.option("--seed", default=0, help="Chooses the samples and their elements.")
@click.option("--every", default=1, help="Take one in so many operators, others for each type.")
@click.option("--dynamic", is_flag=True, help="Trace with symbolic sizes.")
@click.option("--log", type=Path, help="A file of results. What it already has is not run again.")
@click.option("--retry", is_flag=True, help="Run only the failures in the log.")
def main(patterns, device, dtypes, backward, samples, seed, every, dynamic, log, retry):
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    names = [name for name in OPERATORS if any(fnmatch.fnmatch(name, p) for p in patterns or "*")]
    cases = [
        (name, dtype)
        for shift, dtype in enumerate(dtypes.split(","))
        for name in names[shift % every :: every]
        if getattr(torch, dtype) in OPERATORS[name].supported_dtypes("cpu")
    ]
    differentiated = tuple(getattr(torch, name) for name in backward.split(",") if name)
    with tempfile.TemporaryDirectory() as folder:
        (log := log or Path(folder, "log")).touch()
        known = read(log)
        failed = {case for case, record in known.items() if record["outcome"] in FAILURES}
        wanted = [case for case in cases if (case in failed if retry else case not in known)]
        gc.freeze()
        run(Judge(device, samples, seed, dynamic, differentiated), wanted, log)
        report(records := read(log))
        report_failures(records)
    sys.exit(any(record["outcome"] in ("wrong", "crashed") for record in records.values()))
