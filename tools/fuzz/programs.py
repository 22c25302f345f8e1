"""Compares generated programs on a device with the reference interpreter.

    python tools/fuzz programs --device cpu --seed 1000 --count 5000
    python tools/fuzz programs --device cuda-sim --family staged

The families of support/families.py take turns. A failure is saved as SEED.mlir. One that must match
to the bit is shrunk first, and has its inputs in SEED.npz.
"""

import sys
import traceback
from collections import Counter

import click
import numpy as np
from support.differential import generate, mismatch, shrink
from support.families import EXACT, OTHERS, family_of, templates_in, templates_of, watching_plans
from support.in_place import prove_lowering

from fuzz.runs import fuzzer, timed


def save(case, path):
    options = " ".join(f"{key}={value}" for key, value in case.options.items())
    problem = mismatch(case).splitlines()[0]
    path.write_text(
        f"// {case.device}, {options}{', streaming' * case.streams}\n// {problem}\n{case.text}\n"
    )
    # NumPy's files have no bf16, and f32 holds every value of it.
    arrays = [x.astype("f4") if x.dtype.name == "bfloat16" else x for x in case.inputs]
    np.savez(path.with_suffix(".npz"), **{f"arg{i}": x for i, x in enumerate(arrays)})
    return problem


def try_exact(case, path):
    plans = []
    with watching_plans(lambda module: plans.append(module.clone())):
        problem = mismatch(case)
    if not problem:
        (plan,) = plans
        prove_lowering(plan, case.inputs, **case.options)
        return None
    path.parent.mkdir(parents=True, exist_ok=True)
    return save(shrink(case), path)


def trial(family, seed, device, path):
    """What is wrong, or None."""
    if family in EXACT:
        return try_exact(generate(seed, device, **EXACT[family]), path)
    problem, text = OTHERS[family](seed, device)
    if problem:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"// {device}\n// {problem}\n{text}")
    return problem


@fuzzer(__doc__)
@click.option("--device", type=click.Choice(["cpu", "cuda-sim", "cuda"]), default="cpu")
@click.option("--family", type=click.Choice([*EXACT, *OTHERS]), help="Generate only these.")
def main(seed, count, minutes, keep, device, family):
    tally, unmet = Counter(), templates_of(device)
    with watching_plans(lambda module: unmet.difference_update(templates_in(module))):
        for number in timed(range(seed, seed + count), minutes):
            try:
                problem = trial(
                    family or family_of(number), number, device, keep / f"{number}.mlir"
                )
            except Exception:
                problem = traceback.format_exc(limit=-3)
            tally["failed" if problem else "passed"] += 1
            if problem:
                print(f"seed {number}: {problem}", flush=True)
            if tally.total() % 1000 == 0:
                print(f"{tally.total()} so far", flush=True)
    print(f"templates that never ran: {', '.join(sorted(unmet)) or 'none'}")
    print(f"{tally['passed']} passed, {tally['failed']} failed")
    sys.exit(bool(tally["failed"]))
