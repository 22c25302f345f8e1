"""Plants faults in a copy of the tree, one at a time, and checks that the tests catch each.

python tools/fuzz faults            # all of them
python tools/fuzz faults barrier    # those with this word in their name
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
HANG = 60
"""Seconds, after which a test has failed."""


class Fault(NamedTuple):
    name: str
    path: str
    right: str
    wrong: str
    tests: str
    """The part of the suite that is run, to save time."""


PITFALLS, VERSIONS = "test/execute/test_pitfalls.py", "test/templates/test_versions.py"
STAGED = "test/templates/test_staged.py::test_"
GPU_MATMUL = "test/templates/test_gpu_matmul.py::test_"
GPU_STAGED = "test/templates/test_gpu_staged.py::test_"
LOOPS = "test/execute/test_loops.py::test_"
FAULTS = [
    Fault(
        "no barrier between the launches of a loop",
        "passes/lower_kernels/fused.py",
        "if self.threads > 1 and not self.op.blocks:",
        "if False:",
        LOOPS + "a_small_loop_is_one_kernel",
    ),
    Fault(
        "a loop spread over the grid although its lanes meet",
        "passes/device_fuse_loops/lanes.py",
        "start.variables <= uniform and start % extent == 0",
        "start.variables <= uniform",
        LOOPS + "lanes_that_meet_stay_launches",
    ),
    Fault(
        "a loop's buffers that do not trade places",
        "passes/device_swap_buffers/pools.py",
        "= offsets[target], offsets[source]",
        "= offsets[source], offsets[source]",
        LOOPS + "a_large_loop_copies_nothing",
    ),
    Fault(
        "a slab that is read one copy too early",
        "fusec/templates/block/staging.py",
        "self.settle(ahead - 1)",
        "self.settle(ahead)",
        GPU_MATMUL + "dynamic_sizes",
    ),
    Fault(
        "fragments with their halves swapped",
        "fusec/templates/block/tensor.py",
        "(low, high) if axis is self.rows else (high, low)",
        "(low, high)",
        GPU_MATMUL + "dynamic_sizes",
    ),
    Fault(
        "a second matmul on a GPU that is not rescaled",
        "fusec/templates/staged/block.py",
        "(factor := merged.rescaling(second.stage)) is not None",
        "(factor := None) is not None",
        GPU_STAGED + "half_type_attention_at_ragged_sizes",
    ),
    Fault(
        "a weight without its low half",
        "fusec/templates/block/halves.py",
        "Scaled((high, cast(low, F16)), 1 / top)",
        "Scaled((high,), 1 / top)",
        GPU_STAGED + "f32_weights_lose_no_accuracy_on_tensor_cores",
    ),
    Fault(
        "a sum that is not rescaled",
        "fusec/templates/staged/base.py",
        'earlier = (code.apply("mul", earlier[0], factor),)',
        "pass",
        STAGED + "weights_of_every_form_stream",
    ),
    Fault(
        "parts merged without their pivots",
        "fusec/templates/staged/merge.py",
        'state = (code.apply("mul", state[0], factor),)',
        "pass",
        STAGED + "a_projection_and_its_reductions",
    ),
    Fault(
        "a weight spoilt by a masked run",
        "fusec/templates/staged/streaming.py",
        'derived("select", derived("lt", gap, zero), gap, zero)',
        "gap",
        STAGED + "rows_with_nothing_or_too_much_in_them",
    ),
    Fault(
        "tiles skipped whatever the check says",
        "fusec/templates/staged/check.py",
        "if not self.operands:",
        "if True:",
        STAGED + "skipped_tiles_change_nothing",
    ),
    Fault(
        "a band one column short",
        "fusec/templates/staged/skipping.py",
        "else least // -step + 1",
        "else least // -step + 2",
        STAGED + "skipped_tiles_change_nothing",
    ),
    Fault(
        "a later tie that wins a search",
        "fusec/templates/reduction/rules.py",
        '"le" if combiner == "max" else "ge"',
        '"lt" if combiner == "max" else "gt"',
        STAGED + "a_projection_and_its_reductions",
    ),
    Fault(
        "a dropped barrier in a reduction",
        "fusec/templates/threads.py",
        'code.do("barrier")\n        parts',
        "parts",
        VERSIONS,
    ),
    Fault(
        "a dropped barrier in a transpose",
        "fusec/templates/pointwise/tiled.py",
        'frame.code.do("barrier")',
        "pass",
        VERSIONS,
    ),
    Fault(
        "a CPU tail off by one",
        "fusec/templates/sweep.py",
        "(run - 1 - inner,)",
        "(run - 2 - inner,)",
        VERSIONS,
    ),
    Fault(
        "a GPU tail off by one",
        "fusec/templates/sweep.py",
        "self.width - 1 - number",
        "self.width - number",
        VERSIONS,
    ),
    Fault(
        "a live range cut short",
        "passes/device_buffer_reuse/liveness.py",
        "max(spans).end)",
        "max(spans[:-1] or spans).end)",
        "test/passes/device_buffer_reuse",
    ),
    Fault(
        "a live range that ends inside a loop",
        "passes/device_buffer_reuse/liveness.py",
        "timeline.spans[ancestor]",
        "timeline.spans.get(op, timeline.spans[ancestor])",
        "test/passes/device_buffer_reuse",
    ),
    Fault(
        "a skipped cycle check in the segmenter",
        "passes/tile_segment/grouping.py",
        "if detour := self._detour(members):",
        "if detour := None:",
        "test/passes/tile_segment",
    ),
    Fault(
        "a skipped cycle check in the planner",
        "passes/tile_plan_fusion/exact.py",
        "members[number] & done or needs[number] & ~done",
        "members[number] & done",
        "test/passes/tile_plan_fusion/test_partitioning.py",
    ),
    Fault(
        "a transpose in place",
        "fusec/templates/kernels.py",
        "load.offset == store.offset and ",
        "",
        PITFALLS,
    ),
    Fault(
        "32-bit indices without proof",
        "fusec/templates/indices.py",
        "_LIMIT_32 = 2**31 - 2**20",
        "_LIMIT_32 = 2**32",
        PITFALLS,
    ),
    Fault(
        "a maximum that drops a NaN",
        "fusec/primitives/cpu/target.py",
        "b.at_least(a).bits | nan",
        "b.at_least(a).bits",
        PITFALLS,
    ),
    Fault(
        "adding +0.0 folded away",
        "passes/tile_simplify/algebra.py",
        "neutral = -0.0",
        "neutral = 0.0",
        PITFALLS,
    ),
    Fault(
        "a long sum in f32",
        "fusec/templates/reduction/accumulate.py",
        'return _WideSum(op, "add", group, code)',
        "return plain",
        PITFALLS,
    ),
    Fault(
        "a row stored in the next row's place",
        "fusec/templates/reduction/cpu/row.py",
        '{"r": loop.index - 1}',
        '{"r": loop.index}',
        "test/templates/test_cpu_nests.py",
    ),
    Fault(
        "a cache key without the options",
        "fusec/api/compile.py",
        "sorted(request.options.items()),",
        "",
        "test/api/test_compile.py",
    ),
]


def first_failure(tree, *tests):
    """The first test that fails, or that never ends."""
    command = [sys.executable, "-B", "-m", "pytest", "-xv", *tests]
    command += ["-o", f"faulthandler_timeout={HANG}", "-o", "faulthandler_exit_on_timeout=true"]
    environment = os.environ | {"PYTHONPATH": str(tree)}
    run = subprocess.run(command, cwd=tree, env=environment, capture_output=True, text=True)
    started = re.findall(r"^(test/\S+::.+?)(?: PASSED| FAILED| SKIPPED| $)", run.stdout, re.M)
    return started[-1] if run.returncode and started else None


def catching_test(fault, tree):
    """A test that fails with the fault in the tree and passes without it, or None."""
    path = tree / fault.path
    original = path.read_text()
    if original.count(fault.right) != 1:
        sys.exit(f"{fault.path} does not have {fault.right!r} once; update the fault")
    path.write_text(original.replace(fault.right, fault.wrong))
    test = first_failure(tree, fault.tests)
    path.write_text(original)
    if test and first_failure(tree, test):
        sys.exit(f"{test} fails with no fault planted")
    return test


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("word", nargs="?", default="")
    word = parser.parse_args().word
    chosen, missed = [fault for fault in FAULTS if word in fault.name], 0
    with tempfile.TemporaryDirectory() as folder:
        tree, unwanted = Path(folder), shutil.ignore_patterns(".*", "build", "__pycache__")
        shutil.copytree(ROOT, tree, symlinks=True, ignore=unwanted, dirs_exist_ok=True)
        for fault in chosen:
            test = catching_test(fault, tree)
            missed += not test
            print(f"{fault.name}: {test or 'MISSED'}", flush=True)
    print(f"{len(chosen) - missed} of {len(chosen)} faults are caught")
    return bool(missed)
