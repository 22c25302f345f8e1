"""Times `torch.compile` to the first result, cold and then warm, each in a fresh process.

fusec's own share is all but PyTorch's tracing (Dynamo and AOTAutograd) and the call itself: its
imports, compiling or fetching each graph, loading kernels and packing weights.
"""

import os
from functools import wraps
from importlib import import_module
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from time import perf_counter

from bench.racing.lanes import new_process
from bench.racing.race import spell_line


def _families():
    from export.torch_workloads.models import FAMILIES

    return {name: family for family, members in FAMILIES.items() for name in members}


def _watch_fusec(spans):
    """From now on, `spans` gets the seconds of each step that is fusec's own."""

    def timed(function):
        @wraps(function)
        def step(*arguments, **keywords):
            start = perf_counter()
            try:
                return function(*arguments, **keywords)
            finally:
                spans.append(perf_counter() - start)

        return step

    import_module("torch._dynamo.backends.common")  # PyTorch imports it for any back end.
    backend = timed(import_module)("fusec.torch.backend")
    program = import_module("fusec.api.program")
    backend.compile_graph = timed(backend.compile_graph)
    backend.aten.decompositions = timed(backend.aten.decompositions)
    program._runner_for = timed(program._runner_for)


def _first_result(backend, cache, family, name):
    """The seconds in all, and fusec's own."""
    os.environ.update(FUSEC_CACHE_DIR=cache, TORCHINDUCTOR_CACHE_DIR=cache)
    import torch
    from export.torch_workloads.models import build
    from torch._inductor import config

    model, arguments = build(family, name)
    torch.set_grad_enabled(model.training)
    config.freezing = backend == "inductor" and not model.training
    spans, options, start = [], None, perf_counter()
    if backend == "fusec":
        _watch_fusec(spans)
        options = {"fallback": False, "freeze": not model.training}
    result = torch.compile(model, backend=backend, dynamic=False, options=options)(*arguments)
    if model.training:
        result.backward()
    return perf_counter() - start, sum(spans)


def _in_new_process(function, *arguments):
    with new_process() as process:
        return process.submit(function, *arguments).result()


def first_results(wanted, with_inductor):
    """`wanted` has names of models, and of families of them."""
    models = {n: f for n, f in _in_new_process(_families).items() if {n, f} & set(wanted)}
    if unknown := set(wanted) - {*models, *models.values()}:
        raise SystemExit(f"no model or family is called {min(unknown)}")
    columns = ["cold", "own", "warm", "own", "warm/cold own"]
    print(spell_line("seconds", columns + ["Inductor", "cold/Inductor"] * with_inductor))
    ratios = []
    for name, family in models.items():
        with TemporaryDirectory() as cache:
            cold = _in_new_process(_first_result, "fusec", cache, family, name)
            warm = _in_new_process(_first_result, "fusec", cache, family, name)
            cells = [*cold, *warm, warm[1] / cold[1]]
            if with_inductor:
                theirs, _ = _in_new_process(_first_result, "inductor", cache, family, name)
                ratios.append(cold[0] / theirs)
                cells += [theirs, ratios[-1]]
        print(spell_line(name, [f"{cell:.2f}" for cell in cells]), flush=True)
    if ratios:
        print(f"geometric mean of cold/Inductor: {geometric_mean(ratios):.2f}")
