"""What the CUDA toolchain makes of each template, and the real primitives running it."""

import numpy as np
import pytest
from support import ptx
from support.cuda_templates import CASES, HALVES, arguments_for, assert_close
from support.nvvm_host import NvvmHostBackend, needs_cc, needs_extra

from fusec.dtypes import DTYPES
from fusec.runtime import backends
from fusec.runtime.backend import Kernel
from fusec.runtime.cuda import assemble, toolchain
from fusec.runtime.device import Device
from fusec.runtime.loader import LoadedModule

FOUR_WIDE = ("tiled", "matmul")
"""These take four elements at a time, whatever their size."""


def each_case(names, settings):
    """Each case with each of its `settings`."""
    rows = [(case, *setting) for case in CASES for setting in settings(case)]
    ids = ["-".join([case.template, *setting]) for case, *setting in rows]
    return pytest.mark.parametrize(("case", *names), rows, ids=ids)


def architectures(case):
    usual = [("sm_80", "f32"), ("sm_90", "f32"), ("sm_90", "bf16")]
    own = [("sm_80", case.dtypes[0]), ("sm_90", case.dtypes[-1])]
    if case is not next(each for each in CASES if each.template == case.template):
        return own[:1]
    return usual if {"f32", "bf16"} <= set(case.dtypes) else own


@needs_extra
@each_case(("arch", "dtype"), architectures)
def test_machine_code_at_a_realistic_size(case, arch, dtype):
    program = case.compile(case.realistic, dtype, "cuda-sim", arch=arch)
    module = LoadedModule(program.source, Device("cuda-sim", arch, dict))
    kernels = [each for each in module.names.values() if isinstance(each, Kernel)]
    texts = [toolchain.compile_ptx(each, arch) for each in kernels]
    # The first kernel moves the data. A second only sums partial results.
    assert ptx.moves_128_bits(texts[0], "ld") or (dtype != "f32" and case.template in FOUR_WIDE)
    if "-> $mn {" in case.text and dtype == "f32":
        assert ptx.moves_128_bits(texts[-1], "st")
    machine_code = ""
    for text in texts:
        # A scatter reads back what it has written, which the read-only cache would not show.
        own_writes = ptx.global_loads(text) - {"ld.global.nc"}
        assert own_writes == ({"ld.global"} if case.template == "scatter" else set())
        assert not ptx.contractible(text) and not ptx.in_f64(text)
        built = assemble(text, arch)
        assert (built.spill_stores, built.spill_loads, built.local) == (0, 0, 0)
        machine_code += ptx.machine_code(built.cubin) if "tile.matmul" in case.text else ""
    on_tensor_cores = case.template == "mma" or ("staged" in case.template and dtype in HALVES)
    assert ("HMMA" in machine_code) == on_tensor_cores


@each_case(("dtype",), lambda case: [case.dtypes[:1]])
def test_accesses_coalesce_at_a_realistic_size(case, dtype, monkeypatch):
    sim = backends.open_backend("cuda-sim", "")
    monkeypatch.setattr(sim, "launches", [])
    monkeypatch.setattr(sim, "choose_blocks", lambda grid: [0, grid - 1])
    program = case.compile(case.realistic, dtype, "cuda-sim")
    program(*(np.zeros(each.shape, DTYPES[dtype].numpy) for each in program._artifact.parameters))
    # A matmul's launch may come after one that checks its operands.
    launch = max(sim.launches, key=lambda each: each.kernel.shared)
    traffic = launch.traffic.values()
    assert sum(each.sectors for each in traffic) == sum(each.least_sectors for each in traffic) > 0
    if "tile.matmul" in case.text:
        conflicts = launch.counts.conflicts
        assert conflicts.keys() and not conflicts.total()


@needs_extra
@needs_cc
@each_case(("dtype",), lambda case: [[dtype] for dtype in case.dtypes])
def test_the_real_primitives_give_the_reference_values(case, dtype, monkeypatch):
    program = case.compile(case.small, dtype, "cuda-sim")
    arguments = arguments_for(program)
    expected = case.compile(case.small, dtype, "reference")(*arguments)
    assert_close(program(*arguments), expected)
    monkeypatch.setitem(backends._opened, ("cuda", "sm_80"), NvvmHostBackend())
    module = LoadedModule(program.source, Device("cuda", "sm_80", dict))
    assert_close(module.names["main"](*arguments), expected)
