"""Puts a bufferized program through `device-buffer-reuse`, and has MLIR judge the result."""

import io
import math

import numpy as np
from xdsl.dialects import func

from compare.judging import buffers
from compare.judging.isolation import isolated
from fusec import parsing
from fusec.dialects.types import dtype_of
from fusec.passes.device_buffer_reuse import DeviceBufferReuse
from fusec.passes.device_buffer_reuse.interface import Alloc
from fusec.passes.device_buffer_reuse.liveness import width_of
from fusec.passes.device_buffer_reuse.roles import extents
from fusec.passes.device_buffer_reuse.timeline import Estimates, timelines

COLUMNS = ("bufferized", "color", "arena", "MLIR")


def reprinted(text, *passes, generic=False):
    module, stream = parsing.parse(text, "<iree-opt>"), io.StringIO()
    parsing.verify(module)
    for pass_ in passes:
        pass_.apply(parsing.make_context(), module)
        parsing.verify(module)
    parsing.Printer(stream=stream, print_generic_format=generic).print_op(module)
    return stream.getvalue()


def scratch(module):
    """The bytes of all its allocs, with each dynamic size as `Estimates` has it."""
    total = 0
    for timeline in timelines(module):
        estimates = Estimates(timeline)
        for op, role in timeline.roles.items():
            if isinstance(role, Alloc):
                type_ = op.results[0].type
                sizes = (max(estimates.of(n), 0) for n in extents(type_, role.sizes))
                total += math.prod(sizes) * width_of(type_.element_type)
    return total


def check(path, iree_opt):
    """The scratch for each of `COLUMNS`. Raises if a program is refused, or its values change."""
    texts = {"bufferized": iree_opt(path.read_text(), buffers.BUFFERIZE)}
    for mode in ("color", "arena"):
        shared = reprinted(texts["bufferized"], DeviceBufferReuse(mode=mode))
        assert '"memref.' not in shared and '"linalg.' not in shared, "an op is in generic form"
        texts[mode] = iree_opt(shared)
    texts["MLIR"] = iree_opt(texts["bufferized"], buffers.PLAN)
    modules = {column: parsing.parse(text, column) for column, text in texts.items()}

    arguments = _arguments(path.with_suffix(".npz"), modules["bufferized"])
    wanted, *shared = (
        isolated(buffers.execute, iree_opt.portable(texts[column]), arguments)
        for column in COLUMNS[:3]
    )
    assert _bits(wanted) != _bits(arguments), "the program wrote nothing"
    for mode, got in zip(COLUMNS[1:], shared, strict=False):
        assert _bits(got) == _bits(wanted), f"mode={mode} changes the values"
    return {column: scratch(module) for column, module in modules.items()}


def _arguments(stored, module):
    """The stored inputs, and then arrays for the results."""
    [main] = [f for f in module.ops if isinstance(f, func.FuncOp) and f.sym_name.data == "main"]
    with np.load(stored) as data:
        inputs, outputs = (
            [data[f"{prefix}{i}"] for i in range(sum(key.startswith(prefix) for key in data))]
            for prefix in ("arg", "out")
        )
    arrays = zip([*inputs, *map(np.zeros_like, outputs)], main.function_type.inputs, strict=True)
    return [x.astype(dtype_of(type_).numpy, order="C") for x, type_ in arrays]


def _bits(arrays):
    return [x.tobytes() for x in arrays]


def check_syntax(path, iree_opt):
    """Whichever form `iree-opt` and fusec print, `iree-opt` reads the same program back."""
    wanted = iree_opt(path.read_text())
    for flags in ([], ["--mlir-print-op-generic"]):
        for generic in (False, True):
            back = iree_opt(reprinted(iree_opt(wanted, "", *flags), generic=generic))
            assert back == wanted, "the program has changed"
