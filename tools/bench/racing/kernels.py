"""What each of fusec's kernels does in a second, and the most that the machine could."""

from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from math import prod
from statistics import median
from time import perf_counter
from timeit import repeat

import numpy as np

from fusec.api.runner import Loaded
from fusec.runtime.device import Buffer, Device

_RUNS = 5


def machine_limits(threads):
    """Bytes read and written a second by a 64 MiB copy, and FLOP/s of NumPy's f32 matmul."""
    source, target = (np.ones((threads, (16 << 20) // threads), np.float32) for _ in range(2))
    with ThreadPoolExecutor(threads) as pool:
        copy = min(repeat(lambda: list(pool.map(np.copyto, target, source)), number=1, repeat=20))
    a, b = np.ones((2, 1536, 1536), np.float32)
    matmul = min(repeat(lambda: a @ b, number=1, repeat=8))
    return {"bandwidth": 2 * source.nbytes / copy, "flops": 2 * len(a) ** 3 / matmul}


class _TimedDevice(Device):
    def launch(self, kernel, grid, arguments, workspace=0):
        start = perf_counter()
        super().launch(kernel, grid, arguments, workspace)
        seconds = perf_counter() - start
        size = sum(each.count * each.dtype.size for each in arguments if isinstance(each, Buffer))
        self.launches[kernel.function.__name__].append((seconds, size))


def profile(path, program, arguments):
    """For each kernel, its launches in a call, and the seconds, bytes and FLOPs of one."""
    loaded = Loaded(program._artifact, _TimedDevice)
    loaded.device.launches = launches = defaultdict(list)
    for _ in range(_RUNS):
        loaded.run(arguments)
    flops = _matmul_flops(path) if "matmul" in path.read_text() else Counter()
    return {
        name: {
            "launches": len(records) // _RUNS,
            "seconds": median(seconds for seconds, _ in records),
            "bytes": median(size for _, size in records),
            "flops": flops[name],
        }
        for name, records in launches.items()
    }


def compiled_up_to(path, last):
    """The program for the CPU, after the pass of class `last`."""
    from fusec.parsing import make_context, parse
    from fusec.passes.pipeline import FusecPipeline

    context = make_context()
    module = parse(path.read_text(), str(path), context)
    for stage in FusecPipeline(device="cpu").stages(module):
        stage.apply(context, module)
        if isinstance(stage, last):
            break
    return module


def _does_every_product(kernel):
    """A kernel that skips tiles does fewer, and one that checks or merges for another does none."""
    name = kernel.version.data.name
    return name != "staged_skip" and (kernel.prelude is not None) == (name == "staged_split")


def _matmul_flops(path):
    from fusec.dialects import tile
    from fusec.dialects.types import shape_of
    from fusec.passes.convert_tile_to_device import ConvertTileToDevice

    flops = Counter()
    for op in compiled_up_to(path, ConvertTileToDevice).walk():
        if isinstance(op, tile.MatmulOp) and _does_every_product(op.parent_op()):
            depth = shape_of(op.operands[0].type)[-1]
            flops[op.parent_op().sym_name.data] += 2 * depth * prod(shape_of(op.results[0].type))
    return flops
