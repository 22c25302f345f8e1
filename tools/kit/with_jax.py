"""fusec beside the real JAX, whose streams do not wait for the default one."""

import jax
import jax.numpy as jnp
import numpy as np
from bench.racing.batches import Skip
from support import corpus

from kit.jobs import program_of


def _on(device, arrays):
    try:
        (place, *_) = jax.devices(device)
    except RuntimeError as error:
        raise Skip(f"JAX has no such device: {error}") from None
    return jax.device_put(arrays, place)


def _check(name, device, prepare):
    program = program_of(f"corpus/stablehlo/{name}")

    def call(*arrays):
        results = program(*prepare(_on(device, arrays)))
        taken = [jnp.from_dlpack(x) for x in (results if type(results) is tuple else [results])]
        assert {place.platform for x in taken for place in x.devices()} <= {"gpu", device}
        return tuple(np.asarray(x) for x in taken)

    # The first time, compiling and loading leave the GPU idle.
    for _ in range(3):
        corpus.check(f"stablehlo/{name}", call)


def a_call_waits_for_its_producer(device):
    size = 4096 if device == "cuda" else 8

    @jax.jit
    def slowly(x, square):
        """`x`, after matrix products that the compiler cannot leave out."""
        for _ in range(20):
            square = jnp.tanh(square @ square)
        return x + jnp.minimum(jnp.abs(square).min(), 0)

    square = _on(device, np.full((size, size), 0.01, np.float32))
    _check("softmax", device, lambda arrays: [slowly(x, square) for x in arrays])


def bf16_goes_in_and_out(device):
    _check("rmsnorm_residual_bf16", device, lambda xs: [x.astype(jnp.bfloat16) for x in xs])
