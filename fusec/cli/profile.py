"""`fusec-run --profile`: the time and the bandwidth of each kernel."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import median
from time import perf_counter
from typing import NamedTuple

from fusec.api.artifact import Artifact
from fusec.api.runner import Loaded
from fusec.cli.console import table
from fusec.dtypes import Array
from fusec.environment import format_bytes
from fusec.routines import Routine
from fusec.runtime.backend import Kernel
from fusec.runtime.device import Buffer, Device

_MOST_RUNS = 20
_BUDGET_SECONDS = 1.0


class _Launch(NamedTuple):
    name: str
    bytes: int
    seconds: float


class _TimedDevice(Device):
    def __init__(self, name: str, arch: str, weights: Callable[[], Mapping[str, Array]]) -> None:
        super().__init__(name, arch, weights)
        self.launches: list[_Launch] = []

    def launch(
        self,
        kernel: Kernel | Routine,
        grid: int,
        arguments: Sequence[Buffer | int],
        workspace: int = 0,
    ) -> None:
        start = self._now()
        super().launch(kernel, grid, arguments, workspace)
        if grid > 0:
            name = kernel.name if isinstance(kernel, Routine) else kernel.function.__name__
            self._record(name, arguments, start)

    def copy(self, source: Buffer, target: Buffer) -> None:
        start = self._now()
        super().copy(source, target)
        self._record("(copy)", (source, target), start)

    def _now(self) -> float:
        self.backend.synchronize()
        return perf_counter()

    def _record(self, name: str, arguments: Sequence[Buffer | int], start: float) -> None:
        seconds = self._now() - start
        size = sum(each.count * each.dtype.size for each in arguments if isinstance(each, Buffer))
        self.launches.append(_Launch(name, size, seconds))


def profile(artifact: Artifact, arguments: tuple[object, ...]) -> Iterator[str]:
    """The report's lines. A launch's bytes are those of all its buffers, each counted once."""
    loaded = Loaded(artifact, _TimedDevice)
    device = loaded.device
    assert isinstance(device, _TimedDevice)
    runs: list[list[_Launch]] = []
    deadline = perf_counter() + _BUDGET_SECONDS
    while not runs or (len(runs) < _MOST_RUNS and perf_counter() < deadline):
        device.launches = []
        loaded.run(artifact.keeping(arguments))
        runs.append(device.launches)
    by_kernel: dict[str, list[_Launch]] = {}
    # The same inputs give the same launches in every run.
    for repeats in zip(*runs, strict=True):
        launch = repeats[0]._replace(seconds=median(each.seconds for each in repeats))
        by_kernel.setdefault(launch.name, []).append(launch)
    everything = [launch for launches in by_kernel.values() for launch in launches]
    slowest_first = sorted(by_kernel.items(), key=lambda item: -_seconds(item[1]))
    rows = [_row(*item, _seconds(everything)) for item in [*slowest_first, ("total", everything)]]
    simulated = ", which times the simulator and not a GPU" * (artifact.device == "cuda-sim")
    yield f"median of {len(runs)} run{'s' * (len(runs) > 1)} on {artifact.device}{simulated}"
    yield from table([("kernel", "launches", "time", "share", "bytes", "bandwidth"), *rows])


def _seconds(launches: list[_Launch]) -> float:
    return sum(launch.seconds for launch in launches) or 1e-12


def _row(name: str, launches: list[_Launch], total: float) -> tuple[str, ...]:
    seconds, size = _seconds(launches), sum(launch.bytes for launch in launches)
    timing = (f"{seconds * 1e3:.3f} ms", f"{seconds / total:.0%}")
    return name, str(len(launches)), *timing, format_bytes(size), f"{size / seconds / 1e9:.2f} GB/s"
