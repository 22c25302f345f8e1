import gc
import os

import pytest

# The tests keep every core busy already, and BLAS's idle threads would spin beside them.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# At Python's own rate, the collector keeps scanning PyTorch, JAX and thousands of tests.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory, pytestconfig):
    """No test reads or fills the user's cache. The workers of one run share theirs."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if hasattr(pytestconfig, "workerinput") else own
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FUSEC_CACHE_DIR", str(shared / "cache"))
        # Compile workers would only add their start-up.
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
