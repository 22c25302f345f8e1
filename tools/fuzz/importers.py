"""Compares fusec with IREE on generated linalg, and with JAX on generated StableHLO.

    python tools/fuzz importers --dialect stablehlo --seed 1000 --count 1000

The programs and their results owe nothing to fusec, so a mistake that an importer shares with the
reference interpreter shows. Judges have faults of their own. Where IREE gives no results or other
ones, MLIR's plain lowering to loops decides, and `--judge mlir` asks only that, which is several
times as fast. Where XLA does, JAX runs the ops one by one, so that none is folded or fused.
A failure is saved as DIALECT-SEED.mlir, beside an .npz of its inputs and the judge's results.

The judges come from `pip install jax iree-base-compiler iree-base-runtime` and
`pip install --no-deps torch-mlir`.
"""

import importlib
import os
import sys
import traceback
from collections import Counter

import click
import numpy as np
from compare.judging.cases import difference

import fusec
from fuzz.runs import fuzzer, timed

LIMITS = ("needs static sizes",)
"""Words of the refusals that the manual announces. Any other refusal is a failure."""


OUTCOMES = {
    "passed": "passed",
    "failed": "failed",
    "refused": "refused as the manual says",
    "appealed": "passed only by the second judge",
    "unjudged": "that no judge could run",
}


def verdict(case, device):
    """An outcome, and its reason."""
    if not case.wanted:
        return "unjudged", case.excuse
    try:
        results = fusec.compile(case.text, device)(*case.inputs)
    except fusec.Error as error:
        faults = [line for line in str(error).splitlines() if "error:" in line]
        is_limit = faults and all(any(words in line for words in LIMITS) for line in faults)
        return "refused" if is_limit else "failed", str(error)
    except Exception:
        return "failed", traceback.format_exc(limit=-3)
    results = results if isinstance(results, tuple) else [results]
    for number, row in enumerate(zip(results, case.wanted, case.matches, strict=True)):
        if problem := difference(*row):
            return "failed", f"result {number}: {problem}"
    return "passed", ""


def trials(judges, seeds, device):
    """Each case, with its outcome and the reason. A judge's verdict may be appealed to the next."""
    for case in judges[0](seeds):
        outcome, reason = verdict(case, device)
        if outcome in ("failed", "unjudged") and judges[1:]:
            [appeal] = trials(judges[1:], [case.seed], device)
            if appeal[1] == "passed":
                outcome = "appealed"
            elif appeal[1] != "unjudged":
                case, outcome, reason = appeal
        yield case, outcome, reason


def save(case, problem, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"// {problem.splitlines()[0]}\n{case.text}\n")
    arrays = {f"arg{i}": x for i, x in enumerate(case.inputs)}
    arrays |= {f"out{i}": x for i, x in enumerate(case.wanted)}
    # NumPy's files have no bf16, and f32 holds every value of it.
    arrays = {key: x.astype("f4") if x.dtype.name == "bfloat16" else x for key, x in arrays.items()}
    np.savez(path.with_suffix(".npz"), **arrays)


@fuzzer(__doc__)
@click.option("--dialect", type=click.Choice(["linalg", "stablehlo"]), required=True)
@click.option(
    "--device", type=click.Choice(["reference", "cpu", "cuda-sim", "cuda"]), default="reference"
)
@click.option(
    "--judge", type=click.Choice(["iree", "mlir", "jax", "eager"]), help="The first to ask."
)
def main(seed, count, minutes, keep, dialect, device, judge):
    judges = importlib.import_module(f"compare.judging.{dialect}").JUDGES
    if judge not in (None, *judges):
        raise click.UsageError(f"{dialect} is judged by {' or '.join(judges)}")
    judges = [*judges.values()][[*judges].index(judge) if judge else 0 :]
    outcomes = Counter()
    os.environ["FUSEC_DEBUG"] = "1"
    for case, outcome, reason in timed(trials(judges, range(seed, seed + count), device), minutes):
        outcomes[outcome] += 1
        if outcome != "passed":
            print(f"seed {case.seed} {outcome}: {' '.join(reason.split())[:300]}", flush=True)
        if outcome == "failed":
            save(case, reason, keep / f"{dialect}-{case.seed}.mlir")
    print(", ".join(f"{outcomes[key]} {words}" for key, words in OUTCOMES.items()))
    # A judge that can run none of a hundred programs is not installed properly.
    sys.exit(bool(outcomes["failed"]) or outcomes["unjudged"] == outcomes.total() >= 100)
