import pytest


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test reads or fills the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FUSEC_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        # The tests keep every core busy already, so compile workers would only add their start-up.
        patch.setenv("FUSEC_COMPILE_WORKERS", "1")
        yield


@pytest.fixture(params=["cpu", "cuda-sim", "cuda"])
def device(request):
    """Each device that runs compiled kernels."""
    if request.param == "cuda":
        from fusec.runtime.cuda import gpu_arch

        if gpu_arch() is None:
            pytest.skip("there is no CUDA GPU")
    return request.param
