"""Races one program of dynamic sizes against a static compile at each of several sizes.

Both come from `fusec.torch.compile`. The dynamic one is traced once, at a small example, and each
result is checked against PyTorch's.
"""

import os
from contextlib import ExitStack
from fnmatch import fnmatchcase
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from bench.racing.lanes import interleaved, new_process, repeated
from bench.racing.race import spell_line

_TOLERANCE = 1e-4
"""Of the result's norm."""
_EXAMPLE = (2, 8)

_loaded = None
"""In the racing process: a model's case, and its dynamic program."""


def _names():
    from export.torch_workloads.dynamic import CASES

    return list(CASES)


def _compiled(case, sizes, **options):
    """A program, and the seconds to its first result."""
    import fusec.torch

    start = perf_counter()
    program = fusec.torch.compile(case.model, (x := case.input(*sizes)), device="cpu", **options)
    program(x.numpy())
    return program, perf_counter() - start


def _load(name, threads, cache):
    """Gives the sizes to race at, and the seconds that the dynamic program took to compile."""
    global _loaded
    os.environ.update(FUSEC_CACHE_DIR=str(cache), FUSEC_NUM_THREADS=str(threads))
    import torch
    from export.torch_workloads.dynamic import CASES, Case

    torch.manual_seed(0)
    torch.set_grad_enabled(False)
    # PyTorch's threads would go on spinning beside fusec's.
    torch.set_num_threads(1)
    _compiled(Case(torch.nn.ReLU(), torch.randn, ()), _EXAMPLE)  # Keeps imports out of the times.
    case, shapes = CASES[name](), ({0: torch.export.Dim("rows"), 1: torch.export.Dim("length")},)
    program, seconds = _compiled(case, _EXAMPLE, dynamic_shapes=shapes)
    _loaded = case, program
    return case.sizes, seconds


def _heat(sizes, rounds, seconds):
    case, dynamic = _loaded
    static, compiling = _compiled(case, sizes)
    programs, x = {"static": static, "dynamic": dynamic}, case.input(*sizes)
    want, x = case.model(x).numpy(), x.numpy()
    for who, program in programs.items():
        if not np.linalg.norm(program(x) - want) <= _TOLERANCE * np.linalg.norm(want):
            raise ValueError(f"at {sizes}, the {who} program's result is not PyTorch's")

    def turn(program):
        return median(repeated(program, (x,), seconds))

    times = interleaved({who: partial(turn, each) for who, each in programs.items()}, rounds)
    return {"call": times, "compile": {"static": compiling}}


def dynamic(options):
    rows, ratios = {}, {}
    with ExitStack() as stack:
        cache = options.work / "caches" / "fusec"
        cache = cache if options.cached else stack.enter_context(TemporaryDirectory())
        process = stack.enter_context(new_process())
        for name in process.submit(_names).result():
            if not any(fnmatchcase(name, pattern) for pattern in options.names):
                continue
            listed, compiling = process.submit(_load, name, options.threads, cache).result()
            print(f"\n{name}: the dynamic program compiles in {compiling:.1f} s")
            print(spell_line("ms a call", ["static", "dynamic", "dynamic/static", "compile, s"]))
            for sizes in listed:
                key = f"{name} {sizes[0]}x{sizes[1]}"
                row = process.submit(_heat, sizes, options.rounds, options.seconds).result()
                rows[key], row["compile"]["dynamic"] = row, compiling
                ratios[key] = row["call"]["dynamic"] / row["call"]["static"]
                cells = [f"{seconds * 1e3:.3f}" for seconds in row["call"].values()]
                cells += [f"{ratios[key]:.2f}", f"{row['compile']['static']:.1f}"]
                print(spell_line(key, cells), flush=True)
                yield {"workloads": rows}
    if not rows:
        raise SystemExit(f"no model matches {' or '.join(options.names)}")
    near, worst = sum(ratio <= 1.15 for ratio in ratios.values()), max(ratios, key=ratios.get)
    print(f"\n{near} of {len(ratios)} are within 15%; highest: {ratios[worst]:.2f} ({worst})")
