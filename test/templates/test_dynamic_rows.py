"""On a GPU, rows of dynamic length get 128-bit accesses in the calls where they are aligned."""

import re
from string import Template

import numpy as np
import pytest
from support import ptx
from support.cuda_templates import (
    COLUMN_SQUARES,
    ROW_SQUARES,
    SCALE_TANH,
    SOFTMAX,
    TRANSPOSE,
    assert_close,
)
from support.nvvm_host import NvvmHostBackend, needs_cc, needs_extra

import fusec
from fusec.dtypes import DTYPES
from fusec.runtime import backends
from fusec.runtime.cuda import assemble, compile_ptx
from fusec.runtime.device import Device
from fusec.runtime.loader import LoadedModule
from fusec.targets.source import kernels_in

# Each template's depth, a program, the shapes of its arguments, and sizes that are aligned.
TEMPLATES = {
    "flat": (1, SCALE_TANH, ["mn", "n"], (9, 1096)),
    "rows": (2, SCALE_TANH, ["mn", "n"], (3, 8200)),
    "tiled": (3, TRANSPOSE, ["mn", "nm"], (40, 72)),
    "row_stream": (2, SOFTMAX, ["mn"], (3, 1096)),
    "row_split": (3, ROW_SQUARES, ["mn"], (2, 20008)),
    "column": (2, COLUMN_SQUARES, ["mn"], (37, 264)),
    "column_split": (3, COLUMN_SQUARES, ["mn"], (603, 264)),
}
each_template = pytest.mark.parametrize("name", TEMPLATES)


def compiled(name, dtype, device, tuning=""):
    depth, text, *_ = TEMPLATES[name]
    dims = "  %m = tile.dim %x axis = 0 : $mn\n  %n = tile.dim %x axis = 1 : $mn\n"
    text = re.sub(r"(dims = \[\d\])", r"\1 sizes(%m, %n)", text).replace("{\n", "{\n" + dims, 1)
    types = {key: f"tensor<{'?x' * len(key)}{dtype}>" for key in ("m", "n", "mn", "nm")}
    fields = f'id = 0, name = "{name}", loop_depth = {depth}, tail = true, postupdate = false'
    version = f"{{candidates = [{{{fields}{tuning}}}]}}"
    return fusec.compile(Template(text).substitute(types, version=version), device)


def arguments(name, dtype, m, n):
    random = np.random.default_rng(0)
    shapes = ([{"m": m, "n": n}[axis] for axis in shape] for shape in TEMPLATES[name][2])
    return [random.uniform(-1, 1, shape).astype(DTYPES[dtype].numpy) for shape in shapes]


@each_template
@pytest.mark.parametrize("dtype", ["f32", "bf16"])
def test_every_length_gives_the_reference_values(name, dtype):
    program, reference = (compiled(name, dtype, device) for device in ("cuda-sim", "reference"))
    m, n = TEMPLATES[name][3]
    for sizes in [(m, n), (m, n + 4), (m, n + 2), (m + 1, n), (m, n - 1), (1, 8), (1, 1)]:
        given = arguments(name, dtype, *sizes)
        assert_close(program(*given), reference(*given))
    for sizes in [(0, 8), (4, 0)]:
        given = arguments(name, dtype, *sizes)
        np.testing.assert_array_equal(program(*given), reference(*given))


@each_template
def test_only_aligned_rows_are_read_in_vectors(name, monkeypatch):
    sim, (m, n) = backends.open_backend("cuda-sim", ""), TEMPLATES[name][3]

    def bytes_a_request(program, n):
        monkeypatch.setattr(sim, "launches", [])
        program(*arguments(name, "f32", m, n))
        traffic = sim.launches[0].traffic["x", "load"]
        return traffic.bytes / traffic.requests

    program = compiled(name, "f32", "cuda-sim")
    assert bytes_a_request(program, n) > 32 * 4 >= bytes_a_request(program, n + 2)
    assert bytes_a_request(compiled(name, "f32", "cuda-sim", ", width = 1"), n) <= 32 * 4


@needs_extra
@needs_cc
@each_template
def test_the_machine_code_has_both_nests(name, monkeypatch):
    program, (m, n) = compiled(name, "f32", "cuda-sim"), TEMPLATES[name][3]
    text = compile_ptx(kernels_in(program.source, {}, "sm_90")[0], "sm_90")
    assert ptx.moves_128_bits(text, "ld") and assemble(text, "sm_90").local == 0
    monkeypatch.setitem(backends._opened, ("cuda", "sm_80"), NvvmHostBackend())
    module = LoadedModule(program.source, Device("cuda", "sm_80", dict))
    for given in (arguments(name, "f32", m, n), arguments(name, "f32", m, n + 1)):
        assert_close(module.names["main"](*given), program(*given))
