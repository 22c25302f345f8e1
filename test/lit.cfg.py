# ruff: noqa: F821 (lit provides `config` and `lit_config`)
import atexit
import importlib.util
import os
import runpy
import shutil
import sys
import tempfile
from pathlib import Path

import lit.formats

config.name = "fusec"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test"]
config.excludes = ["corpus", "Inputs"]
config.test_source_root = str(Path(__file__).parent)

# Each run starts with an empty cache of its own, and leaves nothing in the tree.
scratch = tempfile.mkdtemp(prefix="fusec-lit-")
atexit.register(shutil.rmtree, scratch, ignore_errors=True)
config.test_exec_root = scratch
config.environment["FUSEC_CACHE_DIR"] = os.path.join(scratch, "cache")
config.environment["TMPDIR"] = scratch

# The tools are those of the Python that runs lit. lit's own shell provides `not`.
tools = str(Path(sys.executable).parent)
config.environment["PATH"] = os.pathsep.join([tools, config.environment["PATH"]])
config.substitutions += [
    (r"\bFileCheck\b", "filecheck"),
    ("%python", f'"{sys.executable}"'),
    ("%corpus", f'"{Path(__file__).parent / "corpus"}"'),
]

# `lit -Dwarm` spares each RUN line the start of fusec-opt, which pays from a few tests on.
if "warm" in lit_config.params:
    tests = Path(__file__).parent
    start = runpy.run_path(str(tests / "support/warm_opt.py"))["start"]
    atexit.register(start(Path(scratch), [*tests.glob("corpus/*/softmax.mlir")]).kill)
    config.environment["PATH"] = os.pathsep.join([scratch, config.environment["PATH"]])

if importlib.util.find_spec("numba_cuda"):
    config.available_features.add("cuda-extra")
    if shutil.which("nvidia-smi"):
        from fusec.runtime.cuda import gpu_arch

        if gpu_arch():
            config.available_features.add("gpu")
