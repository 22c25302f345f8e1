"""Races whole PyTorch models: fusec's back end, eager, Inductor and ONNX Runtime.

For inference, fusec and Inductor freeze the weights, and fusec may leave no op to PyTorch. A
training step is the forward and the backward pass. Each result is checked against eager's.
"""

import os
from contextlib import ExitStack
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import numpy as np

from bench.racing.lanes import SETTLE_SECONDS, interleaved, new_process, repeated
from bench.racing.race import describe_machine, mean_speedup, spell_line, spell_times

CONTENDERS = ("fusec", "eager", "torch.compile", "onnxruntime")
_TOLERANCE = 2e-3
"""Of the result's norm. Fifty layers in f32, summed in another order, differ by less."""

_call = None
"""In a contender's process: the model that it has loaded."""


def _families():
    from export.torch_workloads.models import FAMILIES

    return {family: list(members) for family, members in FAMILIES.items()}


def _onnx_runtime(model, arguments, threads):
    import onnxruntime
    import torch

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    with TemporaryDirectory() as folder:
        torch.onnx.export(model, tuple(arguments), path := Path(folder, "m.onnx"), verbose=False)
        session = onnxruntime.InferenceSession(path, options)
    names = [each.name for each in session.get_inputs()]
    return lambda *xs: session.run(None, {n: x.numpy() for n, x in zip(names, xs, strict=True)})[0]


def _step(function, model, *arguments):
    """Gives the gradient of the first weights, which depends on all the others."""
    model.zero_grad()
    function(*arguments).backward()
    return next(model.parameters()).grad


def _load(contender, threads, cache, family, name):
    """Gives the seconds to the first result, and that result."""
    global _call
    os.environ.update(
        FUSEC_CACHE_DIR=str(cache),
        TORCHINDUCTOR_CACHE_DIR=str(cache),
        FUSEC_NUM_THREADS=str(threads),
    )
    import torch
    from export.torch_workloads.models import build
    from torch._inductor import config

    torch.set_num_threads(threads)
    torch.compiler.reset()
    model, arguments = build(family, name)
    torch.set_grad_enabled(model.training)
    # Dynamo reads this before any option of `torch.compile` applies.
    config.freezing = contender == "torch.compile" and not model.training
    function, start = model, perf_counter()
    if contender == "onnxruntime":
        function = _onnx_runtime(model, arguments, threads)
    elif contender == "fusec":
        options = {"fallback": False, "freeze": not model.training}
        function = torch.compile(model, backend="fusec", dynamic=False, options=options)
    elif contender == "torch.compile":
        function = torch.compile(model, dynamic=False)
    _call = partial(partial(_step, function, model) if model.training else function, *arguments)
    result = np.array(torch.as_tensor(_call()).numpy())
    return perf_counter() - start, result


def _time(seconds):
    sleep(SETTLE_SECONDS)
    return median(repeated(_call, (), seconds))


def _heat(processes, caches, options, family, name):
    row, want = {"family": family, "compile": {}, "failures": {}}, None
    for who in ("eager", *(who for who in processes if who != "eager")):
        if who == "onnxruntime" and family == "training":
            continue
        loading = processes[who].submit(_load, who, options.threads, caches / who, family, name)
        try:
            seconds, got = loading.result()
            want = got if who == "eager" else want
            if not np.linalg.norm(got - want) <= _TOLERANCE * np.linalg.norm(want):
                raise ValueError("its result is not eager's")
            row["compile"][who] = seconds
        except Exception as error:
            row["failures"][who] = f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"

    def turn(who):
        return processes[who].submit(_time, options.seconds).result()

    running = [who for who in options.contenders if who in row["compile"]]
    row["call"] = interleaved({who: partial(turn, who) for who in running}, options.rounds)
    return row


def models(options):
    rows, who = {}, options.contenders
    results = {"machine": describe_machine(options), "cold": not options.cached, "workloads": rows}
    with ExitStack() as stack:
        caches = options.work / "caches"
        if not options.cached:
            caches = Path(stack.enter_context(TemporaryDirectory()))
        processes = {each: stack.enter_context(new_process()) for each in {"eager", *who}}
        for family, names in processes["eager"].submit(_families).result().items():
            wanted = [
                n for n in names if any(fnmatchcase(n, p) or p == family for p in options.names)
            ]
            if wanted:
                print("\n" + spell_line(f"{family}, ms", [*who, "best peer/fusec"]), flush=True)
            for name in wanted:
                row = rows[name] = _heat(processes, caches, options, family, name)
                print(spell_times(name, row, "call", who), flush=True)
                for each, why in row["failures"].items():
                    print(f"- {name}, {each}: {why}")
                yield results
            print(
                *mean_speedup({name: rows[name] for name in wanted}, "call"),
                end="\n" * bool(wanted),
            )
    if not rows:
        raise SystemExit(f"no model or family matches {' or '.join(options.names)}")
    if results["cold"]:
        print("\n" + spell_line("first result, s", who))
        for name, row in rows.items():
            print(spell_times(name, row, "compile", who, 1))
