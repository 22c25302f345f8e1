"""Races whole jobs, written in JAX, against XLA, and against PyTorch where it has a fused op."""

import os
import runpy
import time
from contextlib import ExitStack
from fnmatch import fnmatchcase
from functools import cache, partial
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np

from bench.racing.lanes import SETTLE_SECONDS, interleaved, new_process, repeated

JOBS = Path(__file__).parents[2] / "export/jax_workloads/jobs.py"
_TOLERANCES = {"float64": 1e-10, "float32": 1e-4, "float16": 4e-3, "bfloat16": 3e-2}

_call = None
"""In a contender's process: the job that it has loaded."""


@cache
def load_jobs(path, scale=1):
    os.environ["JAX_PLATFORMS"] = "cpu"
    return runpy.run_path(str(path), {"scale": scale})


def _families(path):
    names = load_jobs(path).items()
    return {name: list(jobs) for name, jobs in names if name.isupper() and isinstance(jobs, dict)}


def _load_xla(path, family, name):
    """Gives the job as StableHLO, its arguments, and XLA's results."""
    global _call
    function, *arguments = load_jobs(path)[family][name]
    import jax

    jitted, on_device = jax.jit(function), [jax.numpy.asarray(x) for x in arguments]

    def _call():
        return jax.block_until_ready(jitted(*on_device))

    arguments, results = (list(map(np.array, jax.tree.leaves(x))) for x in (on_device, _call()))
    return jitted.lower(*on_device).as_text(), arguments, results


def _load_fusec(text, arguments, expected):
    global _call
    import fusec

    program = fusec.compile(text, "cpu")
    _call = partial(program, *arguments)
    results = _call()
    _check(results if isinstance(results, tuple) else [results], expected)
    return program.stats


def _load_pytorch(path, name, arguments, expected):
    """Whether PyTorch has the job."""
    global _call
    if (function := load_jobs(path).get("in_pytorch", {}).get(name)) is None:
        return False
    import torch

    _call = partial(function, torch, *(torch.from_numpy(x).clone() for x in arguments))
    _check([_call().numpy()], expected)
    return True


def _check(results, expected):
    for number, (got, want) in enumerate(zip(results, expected, strict=True)):
        tolerance = _TOLERANCES.get(want.real.dtype.name, 0)
        got, want = (x.astype(np.complex128) for x in (got, want))
        if not np.linalg.norm(got - want) <= tolerance * np.linalg.norm(want):
            raise ValueError(f"result {number} is not XLA's")


def _time(seconds):
    return median(repeated(_call, (), seconds))


def _turn(process, seconds):
    time.sleep(SETTLE_SECONDS)
    return process.submit(_time, seconds).result()


def _race(processes, options, family, name):
    xla, fusec, pytorch = processes
    text, *data = xla.submit(_load_xla, options.jobs, family, name).result()
    try:
        stats = fusec.submit(_load_fusec, text, *data).result()
    except Exception as error:
        return {"failures": {"fusec": str(error)}}
    racing = {"fusec": fusec, "xla": xla}
    if pytorch.submit(_load_pytorch, options.jobs, name, *data).result():
        racing["pytorch"] = pytorch
    timers = {key: partial(_turn, process, options.seconds) for key, process in racing.items()}
    seconds = interleaved(timers, options.rounds)
    return {"seconds": seconds, "launches": stats.launches, "scratch_bytes": stats.scratch_bytes}


def _spell(row):
    if "failures" in row:
        return f"FAILED: {row['failures']['fusec']}"
    ours, *peers = row["seconds"].items()
    ratios = "  ".join(f"{peer} {seconds / ours[1]:5.2f}x" for peer, seconds in peers)
    size = row["scratch_bytes"] / 2**20
    return f"{ours[1] * 1e3:9.3f} ms {row['launches']:6} launches {size:6.1f} MiB  {ratios}"


def jobs(options):
    os.environ["FUSEC_NUM_THREADS"] = str(options.threads)
    results = {"workloads": {}, "means": {}}
    with ExitStack() as stack:
        processes = [stack.enter_context(new_process()) for _ in range(3)]
        for family, names in processes[0].submit(_families, options.jobs).result().items():
            ratios = []
            for name in names:
                if any(fnmatchcase(each, p) for p in options.names for each in (name, family)):
                    row = results["workloads"][name] = _race(processes, options, family, name)
                    print(f"{name:24}{_spell(row)}", flush=True)
                    if seconds := row.get("seconds"):
                        ratios.append(seconds["xla"] / seconds["fusec"])
            if ratios:
                mean = results["means"][family] = geometric_mean(ratios)
                print(f"{family}: {mean:.2f} times XLA's speed, and at least {min(ratios):.2f}\n")
        yield results
