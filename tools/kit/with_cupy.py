"""fusec beside the real CuPy, which names its stream in the CUDA array interface."""

import cupy
from bench.racing.batches import Skip
from support import corpus

from kit.jobs import program_of


def arrays_go_in_and_out_on_a_stream(device):
    if device != "cuda":
        raise Skip("CuPy has no GPU here")
    program = program_of("corpus/linalg/softmax")
    with cupy.cuda.Stream(non_blocking=True):
        for take in (cupy.asarray, cupy.from_dlpack):
            corpus.check(
                "linalg/softmax", lambda x, take=take: take(program(cupy.asarray(x))).get()
            )
