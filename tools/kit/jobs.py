"""What the kit's batches do, each in a process of its own. See racing/batches.py."""

import json
import platform
import tempfile
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial, wraps
from importlib import import_module, metadata
from pathlib import Path

import numpy as np
from bench.racing.batches import Skip
from bench.racing.workloads import WORKLOADS
from support import corpus, cuda_templates, routines

import fusec
from fusec.runtime.backends import open_backend
from fusec.runtime.cuda import discovery
from kit import answers

FOLDER = Path(__file__).parents[2]
_PACKAGES = ("numpy", "ml_dtypes", "cuda-bindings", "torch", "triton", "jax", "cupy-cuda13x")


@cache
def manifest():
    return json.loads((FOLDER / "manifest.json").read_text())


@cache
def _fake_driver():
    from support.fake_driver import FakeDriver

    capability = divmod(int(manifest()["arch"].removeprefix("sm_")), 10)
    return FakeDriver(Path(tempfile.mkdtemp()), capability)


@cache
def _find_libraries(fake):
    package("nvmath")
    if fake:
        from support.fake_driver.math_libraries import MathLibraries

        package("scipy")
        return MathLibraries(_fake_driver(), tempfile.mkdtemp())
    if not discovery.has_math_libraries():
        raise Skip("the extra `cuda-libraries` is not installed")
    return None


def _job(function):
    """Installs the fake driver first if asked to, and then fails on any misuse that it saw."""

    @wraps(function)
    def run(name, fake, **settings):
        faults = _fake_driver().faults if fake else []
        value = function(name, fake, **settings)
        assert not faults, f"the driver was misused: {faults}"
        return value

    return run


def program_of(name):
    if name not in manifest()["cases"]:
        raise Skip(f"this kit was built without {name}")
    return fusec.load(FOLDER / "cases" / f"{name}.fusec")


def package(name):
    try:
        return import_module(name)
    except ImportError as error:
        raise Skip(f"{name} cannot be imported: {error}") from None


@_job
def machine(name, fake):
    """Describes the machine, once one program has been loaded on its GPU."""
    backend = open_backend("cuda", manifest()["arch"])
    program_of(next(iter(manifest()["cases"]))).warm_up()
    versions = {"Python": platform.python_version(), "fusec": fusec.__version__}
    for wanted in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions[wanted] = metadata.version(wanted)
    return {"GPU": f"{backend.arch}, {backend.capacity() / 2**30:.0f} GiB", **versions}


@_job
def check(name, fake):
    entry, program = manifest()["cases"][name], program_of(name)
    if fake and entry.get("large"):
        program.warm_up()
        raise Skip("it loads, but is too large to simulate")
    if entry.get("library"):
        _find_libraries(fake)
    run, path = partial(_twice, program), FOLDER / "cases" / f"{name}.npz"
    if entry["check"] == "corpus":
        corpus.check(name.removeprefix("corpus/"), run)
    elif entry["check"] == "template":
        _check_template(run(*answers.seeded(program)), answers.stored(path, "out"))
    elif entry["check"] == "routine":
        results, wanted = run(*answers.stored(path, "arg")), tuple(answers.stored(path, "out"))
        routines.Case(*entry["case"]).assert_same(results, wanted)
    else:
        _check_ops(run, path, entry["ulps"])


def _twice(program, *arguments):
    """The second call may replay a graph. A race between threads would change its bits too."""
    first, second = (answers.as_tuple(program(*arguments)) for _ in range(2))
    for number, pair in enumerate(zip(first, second, strict=True)):
        if len({np.asarray(each).tobytes() for each in pair}) > 1:
            raise AssertionError(f"out{number} differs between two calls")
    return first


def _check_template(results, wanted):
    for got, want in zip(map(answers.digest, results), wanted, strict=True):
        if want.dtype.kind in "biu":
            np.testing.assert_array_equal(got, want, strict=True)
        else:
            cuda_templates.assert_close(got, want)


def _check_ops(run, path, limits):
    arguments, problems = answers.stored(path, "arg"), []
    pairs = zip(run(*arguments), answers.stored(path, "out"), strict=True)
    for (label, limit), (got, want) in zip(limits.items(), pairs, strict=True):
        if (apart := answers.ulps_apart(got, want)).max() > limit:
            at = apart.argmax()
            operands = ", ".join(str(x[at]) for x in arguments)
            problems.append(f"{label} of {operands} is {got[at]}, not {want[at]}")
    if problems:
        print(*problems, sep="\n")
        raise AssertionError(f"{len(problems)} ops are wrong")


@_job
def neighbour(name, fake):
    """One of the checks beside PyTorch, JAX or CuPy."""
    library, function = name.split("/")[1:]
    package(library)
    getattr(import_module(f"kit.with_{library}"), function)("cpu" if fake else "cuda")


@_job
def heat(name, fake, **settings):
    """A fake driver gets the workload at the corpus's size, and PyTorch stays on the host."""
    package("torch")
    from bench.racing import gpu_clocks

    program = program_of(f"race/{name}")
    if not fake:
        return gpu_clocks.heat(name, program=program, **settings)
    program.warm_up()
    small = replace(WORKLOADS[name], sizes={})
    if f"linalg/{small.program}" not in corpus.NAMES:
        raise Skip("it loads, but the corpus has no small version of it to simulate")
    program = program_of(f"corpus/linalg/{small.program}" + "_bf16" * (small.dtype == "bfloat16"))
    return gpu_clocks.heat(name, program=program, workload=small, device="cpu", **settings)
