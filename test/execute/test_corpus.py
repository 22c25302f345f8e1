"""Real exporter output, against what PyTorch and JAX computed."""

from importlib.util import find_spec

import pytest
from support import corpus

import fusec
from fusec.targets.source import kernels_in

each_program = pytest.mark.parametrize("name", corpus.NAMES)

ONE_LAUNCH = "softmax layernorm rmsnorm_residual bias_gelu_erf bias_gelu_tanh silu_mul rope"
ONE_LAUNCH += " scale_bias_relu softmax_backward batchnorm_train groupnorm dynamic_add_layernorm"
ONE_LAUNCH += " masked_attention sdpa"
MOST_LAUNCHES = dict.fromkeys(ONE_LAUNCH.split(), 1)
MOST_LAUNCHES |= {"gpt2_block": 7, "llama_block": 10, "layernorm_backward": 2, "cross_entropy": 2}


@each_program
def test_matches_the_framework(name, device):
    program = fusec.compile(corpus.path_of(name), device)
    corpus.check(name, program)
    if most := MOST_LAUNCHES.get(name.split("/")[1]):
        assert program.stats.launches <= most


@each_program
def test_the_reference_matches_the_framework(name):
    corpus.check(name, fusec.compile(corpus.path_of(name), "reference"))


def test_every_bound_is_of_a_program():
    assert MOST_LAUNCHES.keys() <= {name.split("/")[1] for name in corpus.NAMES}


def test_a_dynamic_program_fuses_as_well_as_a_static_one():
    dynamic, static = (
        fusec.compile(corpus.path_of(f"linalg/{name}"), "cuda-sim").stats
        for name in ("dynamic_gpt2_block", "gpt2_block")
    )
    assert dynamic.launches <= static.launches


@pytest.mark.skipif(not find_spec("numba_cuda"), reason="the extra `cuda` is not installed")
@each_program
def test_every_kernel_assembles_with_no_spills(name, assembled):
    from fusec.runtime.cuda import assemble, compile_ptx

    program = fusec.compile(corpus.path_of(name), "cuda-sim")
    kernels = kernels_in(program.source, program._artifact.weights, "sm_80")
    assert kernels
    for kernel in kernels:
        if kernel.key not in assembled:
            assembly = assemble(compile_ptx(kernel, "sm_80"), "sm_80")
            assert (assembly.spill_stores, assembly.spill_loads) == (0, 0), kernel.function.__name__
            assembled.add(kernel.key)


@pytest.fixture(scope="module")
def assembled():
    """Many programs have kernels in common."""
    return set()
