"""Compares generated programs on a device with the reference interpreter.

    python tools/fuzz programs --device cpu --seed 1000 --count 5000
    python tools/fuzz programs --device cuda-sim --staged    # matmuls with further stages
    python tools/fuzz programs --networks                    # convolutions and pooling

A failure is shrunk and saved as SEED.mlir, with its inputs in SEED.npz.
"""

import os
import sys
import tempfile
import traceback
from functools import partial
from pathlib import Path

import click
import numpy as np
from support import networks, staged
from support.differential import generate, mismatch, shrink
from support.in_place import prove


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


def try_generated(seed, device, path, **shares):
    if not mismatch(case := generate(seed, device, **shares)):
        prove(case.text, case.inputs, device.removesuffix("-sim"), **case.options)
        return None
    path.parent.mkdir(parents=True, exist_ok=True)
    return save(shrink(case), path)


def try_family(family, seed, device, path):
    problem, text = family.mismatch(seed, device)
    if problem:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"// {device}\n// {problem}\n{text}")
    return problem


@click.command(help=__doc__.splitlines()[0])
@click.option("--device", type=click.Choice(["cpu", "cuda-sim", "cuda"]), default="cpu")
@click.option("--seed", default=0, help="The first seed.")
@click.option("--count", default=100)
@click.option("--keep", type=click.Path(path_type=Path), default="fuzz-failures")
@click.option("--staged", "is_staged", is_flag=True, help="Force several stages into one kernel.")
@click.option("--networks", "is_network", is_flag=True, help="Compare convolutions with NumPy.")
@click.option("--writing", type=float, help="The share of the steps that are partial writes.")
@click.option("--looping", is_flag=True, help="Make loops with stacked inputs and outputs.")
@click.option("--calling", is_flag=True, help="Make calls of a library.")
def main(device, seed, count, keep, is_staged, is_network, **shares):
    family = staged if is_staged else networks if is_network else None
    trial = partial(try_family, family) if family else partial(try_generated, **shares)
    failures = 0
    with tempfile.TemporaryDirectory() as cache:
        os.environ["FUSEC_CACHE_DIR"] = cache
        for number in range(seed, seed + count):
            try:
                if not (problem := trial(number, device, keep / f"{number}.mlir")):
                    continue
            except Exception:
                problem = traceback.format_exc(limit=-3)
            failures += 1
            print(f"seed {number}: {problem}", flush=True)
    print(f"{count - failures} passed, {failures} failed")
    sys.exit(bool(failures))
