"""fusec alone: on awkward shapes and types, and beside a busy process."""

import os
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from statistics import mean, median

from bench.racing.lanes import Failure, Lane, cores, interleaved
from bench.racing.workloads import TINY, WORKLOADS, Files


def _lane(options):
    return Lane("fusec", options.threads, options.work / "caches")


def variants(options):
    results = {"workloads": {}}
    print(f"{'':<22}{'ms':>9}{'GB/s':>8}  over its relative's GB/s")
    with _lane(options) as lane:

        def turn(name):
            return median(lane.time(name, options.seconds))

        def rate(name, seconds):
            return Files(options.work, name).least_bytes / seconds

        loaded = set()
        for name in options.names:
            relative = WORKLOADS[name].relative
            pair = [name, relative] if relative else [name]
            try:
                for each in pair:
                    if each not in loaded:
                        lane.ask("load", Files(options.work, each))
                        loaded.add(each)
                times = interleaved({each: partial(turn, each) for each in pair}, options.rounds)
            except Failure as failure:
                row, text = {"failures": {"fusec": str(failure)}}, f"failed: {failure}"
                loaded.clear()
            else:
                row = {"seconds": times[name], "bandwidth": rate(name, times[name])}
                text = f"{times[name] * 1e3:9.3f}{row['bandwidth'] / 1e9:8.1f}"
                if relative:
                    row["ratio"] = row["bandwidth"] / rate(relative, times[relative])
                    text += f"{row['ratio']:6.2f}  {relative}"
                elif name == TINY:
                    text = f"{times[name] * 1e6:9.1f} µs a call"
            results["workloads"][name] = row
            print(f"{name:<22}{text}", flush=True)
            yield results
    if ratios := [row["ratio"] for row in results["workloads"].values() if "ratio" in row]:
        print(f"{sum(r >= 0.5 for r in ratios)} of {len(ratios)} reach half of their relative")


@contextmanager
def _busy_core():
    code = "print(flush=True)\nwhile True: pass"
    with subprocess.Popen([sys.executable, "-S", "-c", code], stdout=subprocess.PIPE) as spinner:
        try:
            if hasattr(os, "sched_setaffinity"):
                os.sched_setaffinity(spinner.pid, cores()[-1:])
            spinner.stdout.readline()
            yield
        finally:
            spinner.kill()


def busy(options):
    """A turn gives the mean of its calls, since a median would hide the few that stall."""
    results = {"workloads": {}}
    print(f"{'ms a call':<22}{'quiet':>9}{'busy':>9}{'slowdown':>10}")
    with _lane(options) as lane:

        def quiet(name):
            return mean(lane.time(name, options.seconds))

        for name in options.names:
            try:
                lane.ask("load", Files(options.work, name))
                timers = {"quiet": partial(quiet, name), "busy": partial(_busy_core()(quiet), name)}
                row = interleaved(timers, options.rounds)
                lane.ask("unload")
            except Failure as failure:
                row, text = {"failures": {"fusec": str(failure)}}, f"failed: {failure}"
            else:
                row["slowdown"] = row["busy"] / row["quiet"]
                text = f"{row['quiet'] * 1e3:9.3f}{row['busy'] * 1e3:9.3f}{row['slowdown']:10.2f}"
            results["workloads"][name] = row
            print(f"{name:<22}{text}", flush=True)
            yield results
    if slowdowns := [row["slowdown"] for row in results["workloads"].values() if "slowdown" in row]:
        print(f"worst slowdown: {max(slowdowns):.2f}")
