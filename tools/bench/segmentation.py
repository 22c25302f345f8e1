"""Times tile-segment on a transformer of 30 layers and of 300.

    python tools/bench segmentation [--layers 30 300] [--repeats 3]

The target is ten times the layers in at most 13 times as long. Times are process CPU time, and
leave out the passes that make the plan. The sizes take turns, and the small one is repeated for as
many layers as the large one has: the least of some short runs would be the machine at its quietest,
which no long run ever is.
"""

import argparse
import gc
import platform
import time
from pathlib import Path
from statistics import mean, median

from xdsl.dialects import func
from xdsl.dialects.builtin import StringAttr
from xdsl.ir import Block, Region

from fusec.parsing import make_context, parse
from fusec.passes.common.calls import inline_calls
from fusec.universe import PASSES

LAYER = Path(__file__).parents[2] / "test" / "corpus" / "linalg" / "llama_block.mlir"
PLANNING = ("tile-simplify", "tile-materialize", "tile-attach-candidates", "tile-plan-fusion")
SLACK = 1.3


def run(module, *names):
    for name in names:
        PASSES[name]()().apply(make_context(), module)


def transformer(layers):
    """A module that feeds each layer's result to the next. Each has weights of its own."""
    module = parse(LAYER.read_text(), LAYER.name)
    run(module, "convert-linalg-to-tile", "tile-simplify")
    layer = module.body.block.first_op
    layer.sym_name, types = StringAttr("layer"), layer.function_type
    state, *weights = types.inputs
    block = Block(arg_types=[state, *weights * layers])
    x, *rest = block.args
    for start in range(0, len(rest), len(weights)):
        call = func.CallOp("layer", [x, *rest[start : start + len(weights)]], types.outputs.data)
        block.add_op(call)
        x = call.results[0]
    block.add_op(func.ReturnOp(x))
    module.body.block.add_op(func.FuncOp("main", (block.arg_types, [state]), Region(block)))
    inline_calls(module, "main")
    return module


def seconds(planned):
    module = planned.clone()
    gc.collect()
    start = time.process_time()
    run(module, "tile-segment")
    return time.process_time() - start


def measure(sizes, repeats):
    """The median time at each size."""
    modules, turns = [transformer(layers) for layers in sizes], [[] for _ in sizes]
    for module in modules:
        run(module, *PLANNING)
    for _ in range(repeats):
        for layers, module, times in zip(sizes, modules, turns, strict=True):
            times.append(mean(seconds(module) for _ in range(max(sizes) // layers)))
    return [median(times) for times in turns]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--layers", type=int, nargs=2, default=[30, 300])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument(
        "--default-gc",
        action="store_true",
        help="leave the garbage collector as Python sets it, not as fusec-opt does",
    )
    options = parser.parse_args()
    if not options.default_gc:
        gc.set_threshold(100_000)
    print(f"Python {platform.python_version()} on {platform.machine()}")
    times = measure(options.layers, options.repeats)
    for layers, taken in zip(options.layers, times, strict=True):
        print(f"{layers:5} layers {taken:8.2f} s")
    ratio, limit = times[1] / times[0], SLACK * options.layers[1] / options.layers[0]
    print(f"ratio {ratio:.1f}, target at most {limit:.1f}")
    return ratio > limit
