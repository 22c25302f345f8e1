"""fusec against its peers."""

import platform
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from statistics import geometric_mean, median

from bench.racing.contenders import CONTENDERS
from bench.racing.kernels import machine_limits
from bench.racing.lanes import Failure, Lane, interleaved, new_process
from bench.racing.workloads import TINY, Files

AGAINST = "other fusec"
"""The checkout of `--against`. It is no peer, and has a ratio of its own."""


def race(options):
    results = {"machine": describe_machine(options), "cold": not options.cached, "workloads": {}}
    if options.kernels:
        with new_process() as process:
            results["limits"] = process.submit(machine_limits, options.threads).result()
    with ExitStack() as stack:
        caches = options.work / "caches"
        if not options.cached:
            for name in options.contenders:
                empty(caches / name)
        lanes = [
            stack.enter_context(Lane(name, options.threads, caches)) for name in options.contenders
        ]
        if options.against:
            other = Lane(AGAINST, options.threads, caches, checkout=options.against)
            lanes.append(stack.enter_context(other))
        names = [lane.name for lane in lanes]
        if not options.cached:
            with ThreadPoolExecutor() as pool:
                list(pool.map(partial(_warm_up, Files(options.work, TINY)), lanes))
        print(spell_line("ms a call", [*names, "best peer/fusec"]), flush=True)
        for name in options.names:
            row = results["workloads"][name] = _heat(Files(options.work, name), lanes, options)
            print(spell_times(name, row, "call", names), flush=True)
            yield results
    for line in _summary(results, names):
        print(line)


def empty(cache):
    """A cold run starts with no cache, and leaves its own for the runs with `--cached`."""
    if cache.exists():
        shutil.rmtree(cache)


def _warm_up(files, lane):
    with suppress(Failure):  # It will fail again, where that is reported.
        lane.ask("load", files)


def _heat(files, lanes, options):
    row = {"compile": {}, "failures": {}}
    for lane in lanes:
        try:
            row["compile"][lane.name] = lane.ask("load", files)
        except Failure as failure:
            row["failures"][lane.name] = str(failure)
    running = [lane for lane in lanes if lane.name in row["compile"]]
    take_turns(running, files.name, row, options)
    for lane in running:
        if lane.name == "fusec" and options.kernels and "fusec" in row["call"]:
            row["kernels"] = lane.ask("kernels", files)
        lane.ask("unload")
    return row


def take_turns(lanes, name, row, options):
    """Fills in a row's times. A contender that fails in any round has none."""

    def turn(lane):
        try:
            return median(lane.time(name, options.seconds))
        except Failure as failure:
            row["failures"].setdefault(lane.name, str(failure))
            return 0

    times = interleaved({lane.name: partial(turn, lane) for lane in lanes}, options.rounds)
    row["call"] = {who: t for who, t in times.items() if who not in row["failures"]}


def speedup(times):
    """How many times as fast as the best peer fusec is, or `None`."""
    peers = [seconds for name, seconds in times.items() if name not in ("fusec", AGAINST)]
    return min(peers) / times["fusec"] if peers and "fusec" in times else None


def spell_line(first, cells):
    return f"{first:<20}" + "".join(f"{cell:>16}" for cell in cells)


def spell_times(name, row, key, contenders, unit=1e-3):
    times, ratio = row[key], speedup(row[key])
    cells = [f"{times[each] / unit:.3f}" if each in times else "-" for each in contenders]
    return spell_line(name, [*cells, f"{ratio:.2f}" if ratio and key != "compile" else ""])


def _summary(results, contenders):
    rows = results["workloads"]
    yield from mean_speedup(rows, "call")
    if AGAINST in contenders:
        yield f"\n{AGAINST} over this one"
        both = {name: row["call"] for name, row in rows.items()}
        both = {name: times for name, times in both.items() if {"fusec", AGAINST} <= times.keys()}
        ratios = {name: times[AGAINST] / times["fusec"] for name, times in both.items()}
        yield from (spell_line(name, [f"{ratio:.2f}"]) for name, ratio in ratios.items())
        yield from _mean(ratios, len(rows))
    if results["cold"]:
        compilers = [name for name in contenders if name != "eager"]
        yield "\n" + spell_line("cold compile, s", compilers)
        yield from (spell_times(name, row, "compile", compilers, 1) for name, row in rows.items())
    if limits := results.get("limits"):
        bandwidth, flops = limits["bandwidth"] / 1e9, limits["flops"] / 1e9
        yield f"\ncopy: {bandwidth:.1f} GB/s, which data in cache can beat"
        yield f"matmul peak: {flops:.0f} GFLOP/s"
        for name, row in rows.items():
            for kernel, figures in row.get("kernels", {}).items():
                yield f"{name:<20}{kernel:<20}{_share(figures, limits)}"
    for name, row in rows.items():
        yield from (f"- {name}, {who}: {why}" for who, why in row["failures"].items())


def mean_speedup(rows, key):
    ratios = {name: ratio for name, row in rows.items() if (ratio := speedup(row[key]))}
    return _mean(ratios, len(rows))


def _mean(ratios, count):
    if ratios:
        worst = min(ratios, key=ratios.get)
        yield (
            f"geometric mean over {len(ratios)} of {count}: "
            f"{geometric_mean(ratios.values()):.2f}; lowest: {ratios[worst]:.2f} ({worst})"
        )


def _share(kernel, limits):
    seconds = kernel["seconds"]
    if kernel["flops"]:
        share = f"{kernel['flops'] / seconds / limits['flops']:5.0%} of matmul peak"
    else:
        # These are the bytes of all its buffers, of which a gather or a slice may read few.
        part = kernel["bytes"] / seconds / limits["bandwidth"]
        share = f"{part:5.0%} of copy" if part < 10 else "    - reads only part of its buffers"
    return f"{kernel['launches']:>3} x {seconds * 1e3:8.3f} ms {share}"


def describe_machine(options):
    versions, processor = {}, platform.processor() or platform.machine()
    for name in options.contenders:
        with suppress(PackageNotFoundError):
            versions[name] = version(CONTENDERS[name].package if name in CONTENDERS else name)
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        processor = next(x.partition(":")[2].strip() for x in lines if x.startswith("model name"))
    return {
        "device": options.device,
        "processor": processor,
        "threads": options.threads,
        "versions": versions,
    }
