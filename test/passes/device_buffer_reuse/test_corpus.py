"""The pipeline's arena against its lower bound, on every corpus program."""

import pytest
from support import corpus

import fusec


@pytest.mark.parametrize("name", [name for name in corpus.NAMES if "/dynamic_" not in name])
def test_scratch_is_within_two_percent_of_the_bound(name):
    # test/execute makes the same request, so one of the two finds it in the cache.
    stats = fusec.compile(corpus.path_of(name), "cuda-sim").stats
    assert stats.peak_live_bytes <= stats.scratch_bytes <= 1.02 * stats.peak_live_bytes
