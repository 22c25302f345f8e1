"""The race on a GPU, for tools/bench race and for the GPU kit. gpu_clocks.py does the timing."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import cycle
from math import inf
from statistics import median
from time import monotonic

from bench.racing import batches
from bench.racing.race import mean_speedup, speedup
from fusec.runtime.cuda import gpu_arch

CONTENDERS = ("fusec", "eager", "torch.compile")
_EMITTED = re.compile(r"fusec_\w+_\d+")
"""The runtime's own kernels, which copy, have no number."""
_PATIENCE = 200
"""Seconds. torch.compile can take a minute over a transformer block."""


@dataclass
class Race:
    job: str
    """`racing.gpu_clocks:heat`, or a function around it."""
    names: list[str]
    settings: dict
    contenders: tuple[str, ...] = CONTENDERS
    results: dict = field(default_factory=lambda: {"machine": {"device": "cuda"}, "workloads": {}})
    is_cut_short: bool = False

    def run(self, deadline=inf):
        """Yields the results so far after every heat. A pass has a process of its own, since a
        profiler slows every later launch in its process."""
        quick = [name for name in self.contenders if name != "torch.compile"]
        slow = [name for name in self.contenders if name == "torch.compile"]
        # Each pass may use this part of the time that is left. The last finds its code cached.
        passes = [("kernel", quick, 0.4), ("call", self.contenders, 0.8), ("kernel", slow, 1)]
        for clock, contenders, part in (each for each in passes if each[1]):
            until = monotonic() + (deadline - monotonic()) * part
            settings = self.settings | {"clock": clock, "contenders": contenders}
            for outcome in batches.run(self.job, self.names, settings, until, _PATIENCE):
                self._record(outcome, clock, contenders)
                yield self.results

    def _record(self, outcome, clock, contenders):
        empty = {key: {} for key in ("call", "kernel", "failures", "missing")}
        row = self.results["workloads"].setdefault(outcome.name, empty)
        if outcome.status == batches.PASSED:
            self.results["machine"] |= outcome.value.pop("machine")
            for key, figures in outcome.value.items():
                row[key] = row.get(key, {}) | figures
        elif outcome.status == batches.FAILED:
            # A peer's own errors are caught in the heat, so fusec answers for the rest.
            row["failures"].setdefault(contenders[0], outcome.value)
        else:
            self.is_cut_short |= outcome.status == batches.LATE
            what = f"{clock} time of {', '.join(contenders)}"
            row["missing"][what] = outcome.value or outcome.status

    @property
    def failed(self):
        return any("fusec" in row["failures"] for row in self.results["workloads"].values())

    def lines(self):
        """The results so far, as tables."""
        rows, machine = self.results["workloads"], self.results["machine"]
        for clock, title in {"kernel": "µs in kernels", "call": "µs a whole call"}.items():
            yield _line(title, [*self.contenders, "best peer/fusec"])
            for name, row in rows.items():
                times, ratio = row[clock], speedup(row[clock])
                cells = [f"{times[c] * 1e6:.1f}" if c in times else "-" for c in self.contenders]
                yield _line(name, [*cells, f"{ratio:.2f}" if ratio else ""])
            yield from (*mean_speedup(rows, clock), "")
        if bandwidth := machine.get("bandwidth"):
            yield f"a copy reads and writes {bandwidth / 1e9:.0f} GB/s on {machine['processor']}"
            yield _line("fusec's kernels", ["launches", "µs each", "MiB each", "of a copy"], 48)
            for name, row in rows.items():
                for kernel, each in row.get("kernels", {}).items():
                    yield _line(f"{name} {kernel}", _kernel_cells(each, bandwidth), 48)
        missing = {}
        for name, row in rows.items():
            yield from (f"- {name}, {who} FAILED: {why}" for who, why in row["failures"].items())
            for gap in row["missing"].items():
                missing.setdefault(gap, []).append(name)
        for (what, why), names in missing.items():
            yield f"- no {what} ({why}): {', '.join(names)}"


def by_kernel(launches, events, calls):
    """Pairs launches with events by their order, as equal kernels share one name in a profile."""
    durations = [seconds for name, seconds in events if _EMITTED.fullmatch(name)]
    if len(durations) != len(launches) * calls:
        return {}
    samples = defaultdict(list)
    for (name, size), seconds in zip(cycle(launches), durations):
        samples[name].append((seconds, size))
    return {
        name: {
            "launches": len(records) // calls,
            "seconds": median(seconds for seconds, _ in records),
            "bytes": median(size for _, size in records),
        }
        for name, records in samples.items()
    }


def _kernel_cells(kernel, bandwidth):
    share = kernel["bytes"] / kernel["seconds"] / bandwidth
    # The bytes are those of all its buffers, of which a gather or a slice may read few.
    verdict = f"{share:.0%}" if share < 3 else "reads only part"
    size = f"{kernel['bytes'] / 2**20:.2f}"
    return [kernel["launches"], f"{kernel['seconds'] * 1e6:.1f}", size, verdict]


def _line(first, cells, width=24):
    return (f"{first:<{width}}" + "".join(f"{cell:>16}" for cell in cells)).rstrip()


def race(options):
    """The mode of tools/bench race."""
    if gpu_arch() is None:
        raise SystemExit("--device cuda needs a GPU and the extra `cuda`; see docs/gpu-kit.md")
    settings = {"rounds": options.rounds, "seconds": options.seconds}
    race = Race("bench.racing.gpu_clocks:heat", options.names, settings, options.contenders)
    yield from race.run()
    print(*race.lines(), sep="\n")
