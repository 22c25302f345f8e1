"""Runs each job at its size and at ten times that, to see whether its cost follows its work."""

import os
from fnmatch import fnmatchcase
from time import thread_time

import numpy as np

from bench.racing.jobs import load_jobs
from bench.racing.lanes import new_process

SCALE = 10
SLACK = {"time": 4, "scratch": 1.25}
"""Data that leaves a cache is several times as slow. A quadratic job would be ten times over."""
_LEAST_BYTES = 4096


def _listed(path):
    """Each job that can grow, with its family."""
    names = load_jobs(path, 1)
    families = [key for key, jobs in names.items() if key.isupper() and isinstance(jobs, dict)]
    every = ((family, name) for family in [*families, "decoding"] for name in names.get(family, ()))
    return [(family, name) for family, name in every if name in names.get("work", ())]


def _least_seconds(program, arguments, seconds):
    """Of the one thread, so that neither other processes nor a larger grid change the ratio."""
    times = []
    while len(times) < 4 or sum(times[1:]) < seconds:
        start = thread_time()
        program(*arguments)
        times.append(thread_time() - start)
    return min(times)


def _copies(program, arguments, donated):
    """Whether a donated argument, or as many bytes, goes anywhere but where it lies."""
    results = program(*arguments)
    return any(
        not any(np.shares_memory(result, arguments[n]) for result in results)
        or program.stats.scratch_bytes >= arguments[n].nbytes / 2
        or "device.copy" in program.source
        for n in donated
    )


def _measure(path, family, name, scale, seconds):
    names = load_jobs(path, scale)
    import jax

    import fusec

    function, *arguments = names[family][name]
    arguments = [np.array(jax.numpy.asarray(x)) for x in arguments]
    donated = names.get("donated", {}).get(name, ())
    text = jax.jit(function, keep_unused=True).lower(*arguments).as_text()
    program = fusec.compile(text, "cpu", donate=donated)
    return {
        "work": names["work"][name](scale),
        "time": _least_seconds(program, arguments, seconds),
        "scratch": max(program.stats.scratch_bytes, _LEAST_BYTES),
        "copies": bool(donated) and _copies(program, arguments, donated),
    }


def _compare(small, large):
    row = {key: large[key] / small[key] for key in ("work", "time", "scratch")}
    faults = [
        f"its {key} grows faster than its work"
        for key, slack in SLACK.items()
        if row[key] > slack * row["work"]
    ]
    faults += ["it copies a donated argument"] * (small["copies"] or large["copies"])
    row |= {"small": small, "large": large}
    return row | {"failures": {"fusec": "; ".join(faults)}} if faults else row


def growth(options):
    os.environ["FUSEC_NUM_THREADS"] = "1"
    results = {"workloads": {}}
    print(f"{'':24}{'ms':>9}{'MiB':>7}   at {SCALE} times the size: work, time, scratch")
    with new_process() as process:
        for family, name in process.submit(_listed, options.jobs).result():
            if not any(fnmatchcase(each, p) for p in options.names for each in (name, family)):
                continue
            small, large = (
                process.submit(_measure, options.jobs, family, name, n, options.seconds).result()
                for n in (1, SCALE)
            )
            row = results["workloads"][name] = _compare(small, large)
            sizes = f"{small['time'] * 1e3:9.3f}{small['scratch'] / 2**20:7.1f}"
            factors = "".join(f"{row[key]:8.1f}x" for key in ("work", "time", "scratch"))
            print(
                f"{name:24}{sizes}{factors}  {row.get('failures', {}).get('fusec', '')}", flush=True
            )
    yield results
