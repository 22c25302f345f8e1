"""Races whole PyTorch models: fusec's back end, eager, Inductor and ONNX Runtime.

For inference, fusec and Inductor freeze the weights, and fusec may leave no op to PyTorch. A
training step is the forward and the backward pass. Each result is checked against eager's.
"""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from time import perf_counter

import numpy as np

from bench.racing.lanes import Failure, Lane, repeated
from bench.racing.race import (
    describe_machine,
    empty,
    mean_speedup,
    spell_line,
    spell_times,
    take_turns,
)

CONTENDERS = ("fusec", "eager", "torch.compile", "onnxruntime")
_COMPILERS = ("fusec", "torch.compile")
_TOLERANCE = 2e-3
"""Of the result's norm. Fifty layers in f32, summed in another order, differ by less."""


class ModelRunner:
    """The half of a lane that lives in the contender's process."""

    def __init__(self, name, threads, cache):
        os.environ.update(
            FUSEC_CACHE_DIR=str(cache),
            TORCHINDUCTOR_CACHE_DIR=str(cache),
            FUSEC_NUM_THREADS=str(threads),
        )
        import torch

        torch.set_num_threads(threads)
        self.name, self.threads, self.call = name, threads, None

    def families(self):
        from export.torch_workloads.models import FAMILIES

        return {family: list(members) for family, members in FAMILIES.items()}

    def warm_up(self):
        """A compiler's first program also pays for its imports, and for probing the machine."""
        import torch

        model = torch.nn.Sequential(torch.nn.Linear(3, 5), torch.nn.Tanh()).eval()
        self._start(model)(torch.ones(2, 3))

    def load(self, family, name, exports):
        """Gives the seconds to the first result, and that result."""
        import torch
        from export.torch_workloads.models import build

        model, arguments = build(family, name)
        function, start = self._start(model), perf_counter()
        if self.name == "onnxruntime":
            function = _session(_exported(model, arguments, name, exports), self.threads)
        if model.training:
            function = partial(_step, function, model)
        self.call = partial(function, *arguments)
        result = np.array(torch.as_tensor(self.call()).numpy())
        return perf_counter() - start, result

    def _start(self, model):
        import torch
        from torch._inductor import config

        torch.compiler.reset()
        torch.set_grad_enabled(model.training)
        # Dynamo reads this before any option of `torch.compile` applies.
        config.freezing = self.name == "torch.compile" and not model.training
        if self.name == "fusec":
            options = {"fallback": False, "freeze": not model.training}
            return torch.compile(model, backend="fusec", dynamic=False, options=options)
        return torch.compile(model, dynamic=False) if self.name == "torch.compile" else model

    def time(self, name, seconds):
        return repeated(self.call, (), seconds)


def _exported(model, arguments, name, exports):
    """The model's ONNX file, which is kept for as long as the models' source is the same."""
    import torch
    from export.torch_workloads import models

    source = Path(models.__file__).read_bytes() + torch.__version__.encode()
    folder = exports / f"{name}-{hashlib.sha256(source).hexdigest()[:12]}"
    if not folder.exists():
        exports.mkdir(parents=True, exist_ok=True)
        unfinished = Path(mkdtemp(dir=exports))
        torch.onnx.export(model, tuple(arguments), unfinished / "model.onnx", verbose=False)
        unfinished.rename(folder)
    return folder / "model.onnx"


def _session(path, threads):
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(path, options)
    names = [each.name for each in session.get_inputs()]
    return lambda *xs: session.run(None, {n: x.numpy() for n, x in zip(names, xs, strict=True)})[0]


def _step(function, model, *arguments):
    """Gives the gradient of the first weights, which depends on all the others."""
    model.zero_grad()
    function(*arguments).backward()
    return next(model.parameters()).grad


def _heat(lanes, options, family, name):
    row, results = {"family": family, "compile": {}, "failures": {}}, {}

    def load(lane):
        try:
            seconds, results[lane.name] = lane.ask("load", family, name, options.work / "onnx")
        except Failure as failure:
            row["failures"][lane.name] = str(failure)
        else:
            row["compile"] |= {lane.name: seconds} if lane.name in _COMPILERS else {}

    lanes = [lane for lane in lanes if (lane.name, family) != ("onnxruntime", "training")]
    # Only a compiler whose time counts needs the machine to itself.
    alone = [lane for lane in lanes if lane.name in _COMPILERS and not options.cached]
    with ThreadPoolExecutor() as pool:
        list(pool.map(load, [lane for lane in lanes if lane not in alone]))
    for lane in alone:
        load(lane)
    for who, got in results.items():
        if not _agrees(got, results.get("eager")):
            row["failures"][who] = "its result is not eager's"
            row["compile"].pop(who, None)
    running = [lane for lane in lanes if lane.name in options.contenders]
    take_turns([lane for lane in running if lane.name not in row["failures"]], name, row, options)
    return row


def _agrees(got, want):
    is_alike = want is not None and got.shape == want.shape
    return is_alike and np.linalg.norm(got - want) <= _TOLERANCE * np.linalg.norm(want)


def _warm_up(lane):
    with suppress(Failure):  # It will fail again, where that is reported.
        lane.ask("warm_up")


def models(options):
    rows, who = {}, options.contenders
    results = {"machine": describe_machine(options), "cold": not options.cached, "workloads": rows}
    with ExitStack() as stack:
        caches = options.work / "caches" / "models"
        lanes = {
            each: stack.enter_context(Lane(each, options.threads, caches, ModelRunner))
            for each in dict.fromkeys((*who, "eager"))
        }
        wanted = {
            family: [
                n for n in names if any(fnmatchcase(n, p) or p == family for p in options.names)
            ]
            for family, names in lanes["eager"].ask("families").items()
        }
        if not any(wanted.values()):
            raise SystemExit(f"no model or family matches {' or '.join(options.names)}")
        if not options.cached:
            for each in who:
                empty(caches / each)
            with ThreadPoolExecutor() as pool:
                list(pool.map(_warm_up, [lanes[each] for each in who if each in _COMPILERS]))
        for family, names in ((family, names) for family, names in wanted.items() if names):
            print("\n" + spell_line(f"{family}, ms", [*who, "best peer/fusec"]), flush=True)
            for name in names:
                row = rows[name] = _heat(lanes.values(), options, family, name)
                print(spell_times(name, row, "call", who), flush=True)
                for each, why in row["failures"].items():
                    print(f"- {name}, {each}: {why}")
                yield results
            print(*mean_speedup({name: rows[name] for name in names}, "call"))
    if results["cold"]:
        compilers = [each for each in who if each in _COMPILERS]
        print("\n" + spell_line("first result, s", compilers))
        for name, row in rows.items():
            print(spell_times(name, row, "compile", compilers, 1))
