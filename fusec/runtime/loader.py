"""How an emitted module gets its device, whether a user imports it or fusec runs its text."""

import itertools
import linecache
import sys
import weakref
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from fusec.dtypes import Array
from fusec.environment import setting
from fusec.errors import Error
from fusec.runtime.device import Device

VERSION = 2
"""The newest version of the primitives and host calls. Every earlier one must keep working."""

_supplied: ContextVar[Device | None] = ContextVar("supplied", default=None)
_numbers = itertools.count()


def open_device(kind: str, arch: str, version: int = 1) -> Device:
    """The device for the calling module, whose kernels were written for `kind` and `arch`.

    With `FUSEC_CUDA_SIM=1` in the environment, a CUDA module gets the simulator.
    """
    if version > VERSION:
        raise Error(f"this module needs version {version} of the runtime; upgrade fusec")
    if kind not in ("cuda", "cpu"):
        raise Error(f"unknown kind of device '{kind}'; expected cuda or cpu")
    if device := _supplied.get():
        return device
    module = Path(sys._getframe(1).f_globals.get("__file__", "module.py"))

    @cache
    def weights() -> dict[str, Array]:
        from fusec.runtime.weights import read_weights, weights_path

        return read_weights(weights_path(module))

    simulated = kind == "cuda" and setting("FUSEC_CUDA_SIM", 0)
    return Device("cuda-sim" if simulated else kind, arch, weights)


class LoadedModule:
    """An emitted module's text, run on a device of the caller's choosing."""

    def __init__(self, source: str, device: Device) -> None:
        self.device = device
        self.names: dict[str, Any] = {}
        # Tracebacks and the simulator's reports then show lines of `source`.
        file = f"<fusec program {next(_numbers)}>"
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        weakref.finalize(self, _unload, file, self.names).atexit = False
        token = _supplied.set(device)
        try:
            exec(compile(source, file, "exec"), self.names)
        finally:
            _supplied.reset(token)


def _unload(file: str, names: dict[str, Any]) -> None:
    linecache.cache.pop(file, None)
    # Functions and their globals form a cycle, which would hold memory until the next collection.
    names.clear()
