"""fusec beside the real PyTorch: tensors in and out, streams, lifetimes and graphs.

Each check takes PyTorch's device. With `cpu`, which is how a fake driver rehearses them, the
streams do nothing.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from bench.racing.batches import Skip
from support import corpus

import fusec
from fusec.torch.call import Call, runner
from kit.jobs import program_of

_BUSY_CYCLES = 200_000_000
"""About 0.1 s, in which the host gets far ahead of a stream."""


def _case(name, device):
    """A corpus program, its arguments as tensors, and PyTorch's first result."""
    program, tensors = program_of(f"corpus/linalg/{name}"), []
    arrays = corpus.arrays(f"linalg/{name}", "arg")
    for array, parameter in zip(arrays, program._artifact.parameters, strict=True):
        tensor = torch.from_numpy(array).to(device)
        tensors.append(tensor.bfloat16() if parameter.dtype == "bf16" else tensor)
    program.warm_up()
    return program, tensors, torch.from_numpy(corpus.arrays(f"linalg/{name}", "out")[0])


def _same(got, want, tolerance=2e-4):
    error = float((got.cpu().double() - want.cpu().double()).norm() / want.double().norm())
    assert error <= tolerance, f"the result is off by {error:.1e} in norm"


def _keep_busy(device):
    if device == "cuda":
        torch.cuda._sleep(_BUSY_CYCLES)


def _require_gpu(device):
    if device != "cuda":
        raise Skip("PyTorch has no GPU here")


def _softmax(device):
    """The program, an argument, its result, and a tensor that holds something else as yet.

    The first launch of a kernel can wait for the whole GPU, which would hide a missing wait of
    ours. So all that the checks launch is launched once here."""
    program, (x,), wanted = _case("softmax", device)
    late = torch.zeros_like(x).copy_(x).fill_(7)
    torch.from_dlpack(program(x)).clone()
    _keep_busy(device)
    torch.get_device_module(device).synchronize()
    return program, x, wanted, late


def tensors_go_in_and_out(device):
    for name, tolerance in {"softmax": 1e-5, "softmax_f16": 2e-3}.items():
        program, tensors, wanted = _case(name, device)
        got = torch.from_dlpack(result := program(*tensors))
        assert (got.device.type, got.dtype) == (device, wanted.dtype)
        assert got.data_ptr() == torch.from_dlpack(result).data_ptr(), "it was copied"
        _same(got, wanted, tolerance)
        _same(torch.from_numpy(np.asarray(result)), wanted, tolerance)
        _same(torch.as_tensor(program(*tensors), device=device), wanted, tolerance)


def bf16_goes_in_and_out(device):
    program, tensors, wanted = _case("rmsnorm_residual_bf16", device)
    got = torch.from_dlpack(program(*tensors)[0])
    assert got.dtype == torch.bfloat16
    _same(got, wanted, 2e-2)


def a_call_follows_the_current_stream(device):
    program, x, wanted, late = _softmax(device)
    streams = torch.get_device_module(device)
    with streams.stream(streams.Stream()):
        _keep_busy(device)
        late.copy_(x)
        got = torch.from_dlpack(program(late)).clone()
        late.fill_(7)
        _same(got, wanted)


def another_stream_waits_for_a_result(device):
    program, x, wanted, late = _softmax(device)
    streams = torch.get_device_module(device)
    program(late)  # Its memory, which the next result takes, now holds other values.
    with streams.stream(streams.Stream()):
        _keep_busy(device)
        result = program(x)
    with streams.stream(streams.Stream()):
        _same(torch.from_dlpack(result).clone(), wanted)


def a_call_can_name_its_stream(device):
    _require_gpu(device)
    program, x, wanted, late = _softmax(device)
    with torch.cuda.stream(torch.cuda.Stream()):
        _keep_busy(device)
        late.copy_(x)
        result = program(late, stream=torch.cuda.Stream())
        late.fill_(7)
        _same(torch.from_dlpack(result), wanted)


def a_result_outlives_its_readers(device):
    program, x, wanted, late = _softmax(device)
    streams, result = torch.get_device_module(device), program(x)
    with streams.stream(reader := streams.Stream()):
        _keep_busy(device)
        got = torch.from_dlpack(result).clone()
    del result
    for _ in range(8):
        program(late)
    with streams.stream(reader):
        _same(got, wanted)


def strided_and_misaligned_tensors_are_copied(device):
    program, x, wanted, _ = _softmax(device)
    shifted = torch.cat([x.new_zeros(1), x.flatten()])[1:].view_as(x)
    for view in (x.T.contiguous().T, shifted, torch.stack([x, -x], -1)[..., 0]):
        _same(torch.from_dlpack(program(view)), wanted)
    _same(torch.from_dlpack(program(x[:1].expand_as(x))), wanted[:1].expand_as(wanted))


def a_replay_takes_new_addresses(device):
    program, tensors, wanted = _case("gpt2_block", device)
    _keep_busy(device)
    results = [program(*(each.clone() for each in tensors)) for _ in range(5)]
    program(*(torch.zeros_like(each) for each in tensors))
    for result in results:
        _same(torch.from_dlpack(result), wanted)


def sizes_can_change_from_call_to_call(device):
    program = program_of("corpus/linalg/dynamic_softmax")
    for shape in [(3, 5), (64, 1024), (1, 1), (7, 4099), (3, 5)]:
        x = torch.randn(shape, device=device)
        _same(torch.from_dlpack(program(x)), x.softmax(-1))


def threads_share_a_program(device):
    program, tensors, wanted = _case("gpt2_block", device)
    streams = torch.get_device_module(device)
    streams.synchronize()

    def call(_):
        with streams.stream(streams.Stream()):
            _same(torch.from_dlpack(program(*tensors)), wanted)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(call, range(32 if device == "cuda" else 4)))


def a_failed_assert_spoils_nothing(device):
    program, (logits, labels), wanted = _case("cross_entropy", device)
    try:
        program(logits, labels + 1000)
    except fusec.Error as error:
        assert "index must be smaller" in str(error), error
    else:
        raise AssertionError("a label out of range was accepted")
    _same(torch.from_dlpack(program(logits, labels)), wanted)


def pytorch_can_capture_a_call(device):
    _require_gpu(device)
    program, tensors, wanted = _case("gpt2_block", device)
    static = [torch.zeros_like(each) for each in tensors]
    program(*static)
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        got = torch.from_dlpack(program(*static)).clone()
    for target, source in zip(static, tensors, strict=True):
        target.copy_(source)
    for _ in range(2):
        graph.replay()
        _same(got, wanted)


def freeing_a_result_spoils_no_capture(device):
    _require_gpu(device)
    program, x, _, _ = _softmax(device)
    results = [program(x), torch.from_dlpack(program(x))]
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        results.clear()
        doubled = x + x
    graph.replay()
    _same(doubled, 2 * x)


def the_back_end_calls_on_the_current_stream(device):
    """The part of `torch.compile` that runs in each call, which needs no compiler."""
    program, x, wanted, late = _softmax(device)
    place, streams = x.device, torch.get_device_module(device)
    call = Call(runner(program, place), place, donated=[], is_random=False)
    with streams.stream(streams.Stream()):
        _keep_busy(device)
        late.copy_(x)
        (got,) = call([late.view_as(x).requires_grad_()], [])
        late.fill_(7)
        assert got.device == place and not got.requires_grad
        _same(got, wanted)


def torch_compile_matches_eager(device):
    """The kit has no compiler, so this needs a fusec that is installed, with its extra `cuda`."""
    _require_gpu(device)
    script = Path(__file__).with_name("compiled_torch.py")
    done = subprocess.run([sys.executable, "-I", script, device], capture_output=True, text=True)
    if "No module named 'fusec'" in done.stderr:
        raise Skip("fusec's compiler is not installed")
    assert done.returncode == 0, done.stderr[-2000:]
