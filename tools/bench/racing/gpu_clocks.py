"""Checks and times one workload on a GPU. It needs PyTorch, but not torch-mlir.

Every contender takes the same PyTorch tensors. The calls go round several copies of them, which
together are larger than the GPU's cache.
"""

from functools import cache, partial
from itertools import cycle, islice
from math import ceil
from time import perf_counter

import torch
from torch.profiler import DeviceType, ProfilerActivity, profile

import fusec
from bench.racing.batches import describe
from bench.racing.exports import case_of
from bench.racing.gpu import by_kernel
from bench.racing.lanes import interleaved
from bench.racing.workloads import TOLERANCES, WORKLOADS, committed_export
from fusec.api.runner import Loaded
from fusec.runtime.device import Buffer, Device

_ROTATED_BYTES = 256 << 20
"""Five times the L2 cache of an H100."""
_MOST_COPIES = 96
_PROFILED_CALLS = 30
_PROFILES = 3
"""Tries at a profile in which every call has the same number of events. One can be dropped."""


def heat(name, clock, contenders, rounds, seconds, program=None, workload=None, device="cuda"):
    """The row of one workload under one clock, `call` or `kernel`.

    With `device="cpu"` the tensors stay on the host, which rehearses the race on a fake driver.
    """
    torch.set_grad_enabled(False)
    torch.backends.cudnn.benchmark = True  # It then tries its algorithms, and keeps the fastest.
    torch.compiler.reset()
    workload = workload or WORKLOADS[name]
    case = case_of(workload)
    inputs = _copies([each.to(device).contiguous() for each in case.args], device)
    wanted = _as_tuple(case.fn(*inputs[0]))
    row = {"machine": _machine(device), clock: {}, "failures": {}, "missing": {}}
    functions = {}
    if "fusec" in contenders:
        program = functions["fusec"] = program or fusec.compile(committed_export(name), "cuda")
        # Later calls may replay what the first recorded, on other addresses.
        for arguments in (inputs[0], inputs[-1], inputs[0]):
            _check(map(torch.from_dlpack, _as_tuple(program(*arguments))), wanted, workload)
    if "eager" in contenders:
        functions["eager"] = case.fn
    if "torch.compile" in contenders:
        try:
            compiled = torch.compile(case.fn, dynamic=False, fullgraph=True)
            _check(_as_tuple(compiled(*inputs[0])), wanted, workload)
            functions["torch.compile"] = compiled
        except Exception as error:
            row["failures"]["torch.compile"] = describe(error)
    if clock == "call":
        timers = {who: _call_timer(f, inputs, seconds, device) for who, f in functions.items()}
        return row | {"call": interleaved(timers, rounds)}
    calls = _PROFILED_CALLS if device == "cuda" else 1
    for who, function in functions.items():
        if not (events := _device_events(function, inputs, calls, device)):
            row["missing"][f"kernel time of {who}"] = "the profiler did not see every call on a GPU"
        else:
            row["kernel"][who] = sum(duration for _, duration in events) / calls
        if who == "fusec":
            row["kernels"] = by_kernel(_launches(program, inputs[0]), events, calls)
    return row


def _as_tuple(outputs):
    return tuple(outputs) if isinstance(outputs, tuple | list) else (outputs,)


def _copies(arguments, device):
    size = sum(each.nbytes for each in arguments)
    count = min(ceil(_ROTATED_BYTES / size), _MOST_COPIES) if device == "cuda" else 0
    return [arguments, *([each.clone() for each in arguments] for _ in range(max(count - 1, 1)))]


def _check(outputs, wanted, workload):
    for number, (got, want) in enumerate(zip(outputs, wanted, strict=True)):
        if (got.shape, got.dtype) != (want.shape, want.dtype):
            raise ValueError(f"output {number} is {got.dtype} of shape {tuple(got.shape)}")
        error = float((got.double() - want.double()).norm() / want.double().norm())
        if not error <= TOLERANCES[workload.dtype]:
            raise ValueError(f"output {number} is off PyTorch eager's by {error:.1e} in norm")


def _run(function, inputs, calls, device):
    """Seconds a call, for calls back to back. Freeing each result counts, and so does the GPU."""
    synchronize = torch.get_device_module(device).synchronize
    synchronize()
    start = perf_counter()
    for arguments in islice(cycle(inputs), calls):
        function(*arguments)
    synchronize()
    return (perf_counter() - start) / calls


def _call_timer(function, inputs, seconds, device):
    _run(function, inputs, len(inputs), device)
    calls = ceil(seconds / _run(function, inputs, len(inputs), device))
    return partial(_run, function, inputs, calls, device)


def _device_events(function, inputs, calls, device):
    """The name and the seconds of each kernel and copy on the GPU, in order. The profiler sees all
    of the process's, whoever launched them."""
    _run(function, inputs, len(inputs), device)
    activity = ProfilerActivity.CUDA if device == "cuda" else ProfilerActivity.CPU
    for _ in range(_PROFILES):
        with profile(activities=[activity]) as profiler:
            _run(function, inputs, calls, device)
        on_gpu = (event for event in profiler.events() if event.device_type == DeviceType.CUDA)
        # An annotation spans kernels, and would count them twice.
        events = [event for event in on_gpu if not event.is_user_annotation]
        if events and len(events) % calls == 0:
            break
    else:
        return []
    events.sort(key=lambda event: event.time_range.start)
    return [(event.name, event.time_range.elapsed_us() / 1e6) for event in events]


class _CountingDevice(Device):
    def launch(self, kernel, grid, arguments, workspace=0):
        super().launch(kernel, grid, arguments, workspace)
        size = sum(each.count * each.dtype.size for each in arguments if isinstance(each, Buffer))
        self.launches += [(kernel.function.__name__, size)] * (grid > 0)


def _launches(program, arguments):
    """The name and the bytes of each launch in one call."""
    loaded = Loaded(program._artifact, _CountingDevice)
    loaded.device.launches = []
    loaded.run(tuple(arguments))
    return loaded.device.launches


@cache
def _machine(device):
    on_gpu = device == "cuda"
    source = torch.rand(1 << (28 if on_gpu else 16), device=device)
    copy = partial(_run, torch.empty_like(source).copy_, [[source]], 10, device)
    return {
        "processor": torch.cuda.get_device_name() if on_gpu else "the host",
        "versions": {"fusec": fusec.__version__, "torch": str(torch.__version__)},
        "bandwidth": 2 * source.nbytes / min(copy() for _ in range(5)),
    }
