"""Counts the StableHLO programs that fusec gets right, gets wrong and refuses.

By default they are JAX's harnesses, which cover each of its primitives and types, and XLA on the
CPU gives the answers. StableHLO's `testdata` was generated from those. Given that folder, this runs
each file that checks its own results instead. It exits with 1 if any is wrong.
"""

import argparse
import re
import sys
import warnings
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

import fusec

_EPSILONS = 16
"""A float may differ by this many of its type's, relative to its size plus the median size."""
_FAST = {"xla_backend_optimization_level": 0, "xla_allow_excess_precision": False}
_WIDER = {"bfloat16": "f8", "float16": "f8", "float32": "f8", "complex64": "c16"}
_CHECK = re.compile(
    r"^.*custom_call @check\.\w+\((\S+), (\S+)\).* : \((tensor<\S+>), .*\n",
    re.M,
)


class Unjudged(Exception):
    """There is no answer to compare with."""


def error_of(found, wanted):
    """The largest difference, as a multiple of what is allowed."""
    found, wanted = np.asarray(found), np.asarray(wanted)
    if found.shape != wanted.shape:
        return np.inf
    if found.dtype.kind in "biu":
        return 0 if np.array_equal(found, wanted) else np.inf
    epsilon = 2.0**-7 if found.dtype.name == "bfloat16" else np.finfo(found.dtype).eps
    with np.errstate(all="ignore"):
        x, y = found.astype(complex), wanted.astype(found.dtype).astype(complex)
        sizes = abs(y[np.isfinite(y)])
        allowed = _EPSILONS * epsilon * (abs(y) + (np.median(sizes) if sizes.size else 0))
        errors = np.nan_to_num(abs(x - y) / allowed, nan=np.inf)
    return np.where((x == y) | (np.isnan(x) & np.isnan(y)), 0, errors).max(initial=0)


def worst(found, wanted):
    return max(map(error_of, found, wanted), default=0) if len(found) == len(wanted) else np.inf


def as_tuple(results):
    return results if isinstance(results, tuple) else (results,)


def run_harness(harness, platform, device):
    import jax

    def by_xla(arguments):
        compiled = function.lower(*arguments).compile(_FAST)
        return [np.asarray(x) for x in jax.tree.leaves(compiled(*arguments))]

    def with_plain_keys(*arguments):
        results = jax.tree.leaves(harness.dyn_fun(*arguments))
        return [jax.random.key_data(x) if "key" in str(x.dtype) else x for x in results]

    function = jax.jit(with_plain_keys, keep_unused=True)
    try:
        arguments = harness.dyn_args_maker(np.random.RandomState(0))
        arrays = [np.asarray(x) for x in jax.tree.leaves(arguments)]
        wanted = by_xla(arguments)
        text = function.trace(*arguments).lower(lowering_platforms=(platform,)).as_text()
    except Exception as error:
        raise Unjudged(f"JAX fails: {error}") from None
    found = as_tuple(fusec.compile(text, device)(*arrays))
    if "stablehlo.rng " in text:
        raise Unjudged("it runs, and its numbers are fusec's own")
    if "ApproxTopK" in text:
        # Which of several equal elements it takes is unspecified, so only the values count.
        found, wanted = found[:1], wanted[:1]
    if (error := worst(found, wanted)) > 1:
        # XLA rounds too. Against its results in f64, fusec may be off by twice as much as it is.
        wide = jax.tree.map(lambda x: x.astype(_WIDER.get(x.dtype.name, x.dtype)), arguments)
        with np.errstate(all="ignore"), suppress(Exception):
            exact = by_xla(wide)
            error = min(error, worst(found, exact) / max(2 * worst(wanted, exact), 1))
    return error


def run_file(path, device):
    """Returns what the file compares, and keeps its inputs from being folded as constants."""
    text = path.read_text()
    if not (checks := _CHECK.findall(text)):
        raise Unjudged("it checks nothing")
    values = ", ".join(f"{found}, {wanted}" for found, wanted, _ in checks)
    types = ", ".join(f"{type_}, {type_}" for _, _, type_ in checks)
    start, main, rest = re.split(r"(?ms)(^  func.func public @main.*?^  })", text, maxsplit=1)
    main = re.sub(r"@main\(\).*", f"@main() -> ({types}) {{", _CHECK.sub("", main), count=1)
    main = re.sub(r"(?m)(^    return.*\n)?^  }\Z", f"    return {values} : {types}\n  }}", main)
    main = re.sub(r"(%\w+)(:\d+)? = call @inputs\(\) : \(\) -> \(?(.*?)\)?\n", _hidden, main)
    results = fusec.compile(start + main + rest, device)()
    return worst(results[::2], results[1::2])


def _hidden(call):
    name, count, types = call.groups("")
    given = ", ".join(f"%given#{n}" for n in range(int(count[1:] or 1)))
    barrier = f'{name}{count} = "stablehlo.optimization_barrier"({given}) : ({types}) -> ({types})'
    return f"%given{count} = call @inputs() : () -> ({types})\n    {barrier}\n"


def cases(options):
    """Each with its name, its family and what runs it."""
    if options.folder:
        paths = sorted(options.folder.glob("*.mlir"))
        return [(path.stem, path.stem.split("_")[0], partial(run_file, path)) for path in paths]
    import jax

    jax.config.update("jax_enable_x64", True)
    jax.config.update("jax_platforms", "cpu")
    from jax._src.internal_test_util.test_harnesses import all_harnesses

    return [
        (each.fullname, (each.group_name, each.dtype), partial(run_harness, each, options.platform))
        for each in all_harnesses
        if each.filter("cpu")
    ]


def chosen(options):
    families = defaultdict(list)
    for name, family, run in cases(options):
        if re.search(options.match, name):
            families[family].append((name, run))
    samples = (Random(0).sample(all_, min(len(all_), options.most)) for all_ in families.values())
    return [case for sample in samples for case in sample][:: options.every]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", nargs="?", type=Path, help="StableHLO's testdata")
    parser.add_argument("--device", default="reference")
    parser.add_argument("--platform", default="cpu", help="what JAX prints the programs for")
    parser.add_argument("--match", default="", help="a regular expression for the names")
    parser.add_argument("--most", type=int, default=sys.maxsize, help="for a primitive and type")
    parser.add_argument("--every", type=int, default=1, help="run one program in this many")
    options, counts = parser.parse_args(), Counter()
    warnings.simplefilter("ignore")
    for name, run in chosen(options):
        try:
            error = run(options.device)
            verdict, detail = ("right", "") if error <= 1 else ("wrong", f"{error:.3g} tolerances")
        except (Unjudged, fusec.Error) as reason:
            verdict, detail = "unjudged" if isinstance(reason, Unjudged) else "refused", reason
        except Exception as reason:
            verdict, detail = "wrong", repr(reason)
        counts[verdict] += 1
        if verdict != "right":
            print(f"{verdict}: {name}: {str(detail).splitlines()[0][:200]}", flush=True)
    print(", ".join(f"{counts[key]} {key}" for key in ("right", "wrong", "refused", "unjudged")))
    return int(counts["wrong"] > 0)
