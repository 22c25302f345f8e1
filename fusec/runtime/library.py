"""The process's compiled kernels, shared by all the programs that use them."""

import os
import sys
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakSet, WeakValueDictionary

from fusec.runtime.backend import Kernel
from fusec.runtime.backends import open_backend
from fusec.runtime.cache import DiskCache, cache_key


@dataclass(eq=False)
class Compiled:
    """A loaded kernel. Its users hold it and the library does not, so it goes with the last one."""

    handle: Any
    users: WeakSet[object] = field(default_factory=WeakSet)


class Library:
    """Finds a kernel in memory, or else on disk, or else builds it."""

    def __init__(self) -> None:
        self.kernels: WeakValueDictionary[tuple[object, str], Compiled] = WeakValueDictionary()
        self.unlock()

    def unlock(self) -> None:
        # One batch is compiled at a time, and it has every core. Calls never take the lock.
        self._lock = threading.Lock()

    def acquire(
        self, user: object, device: str, arch: str, kernels: Sequence[Kernel]
    ) -> list[Compiled]:
        backend = open_backend(device, arch)
        with self._lock:
            found = {k.key: held for k in kernels if (held := self.kernels.get((backend, k.key)))}
            missing = {k.key: k for k in kernels if k.key not in found}
            for kernel, built in _built(device, arch, list(missing.values())):
                found[kernel.key] = Compiled(backend.load(kernel, built))
                self.kernels[backend, kernel.key] = found[kernel.key]
            for compiled in found.values():
                compiled.users.add(user)
        return [found[kernel.key] for kernel in kernels]


def _built(device: str, arch: str, kernels: list[Kernel]) -> Iterator[tuple[Kernel, bytes]]:
    backend = open_backend(device, arch)
    if not kernels or (fingerprint := backend.fingerprint()) is None:
        yield from ((kernel, backend.build(kernel)) for kernel in kernels)
        return
    cache = DiskCache()
    keys = {
        kernel: cache_key("kernel", device, arch, fingerprint, kernel.key) for kernel in kernels
    }
    missing = []
    for kernel in kernels:
        if (built := cache.get(keys[kernel])) is None:
            missing.append(kernel)
        else:
            yield kernel, built
    if missing:
        for kernel, built in _build_with_progress(device, arch, missing):
            cache.put(keys[kernel], built)
            yield kernel, built
        cache.trim()


def _build_with_progress(
    device: str, arch: str, kernels: list[Kernel]
) -> Iterator[tuple[Kernel, bytes]]:
    # A warm start needs neither of these.
    import click

    from fusec.runtime.workers import build_all

    finished = build_all(device, arch, kernels)
    if len(kernels) == 1 or not (sys.stderr and sys.stderr.isatty()):
        yield from finished
        return
    label = "compiling kernels"
    with click.progressbar(finished, len(kernels), label, show_pos=True, file=sys.stderr) as bar:
        yield from bar


LIBRARY = Library()

if hasattr(os, "register_at_fork"):
    # The thread that held the lock does not exist in the child.
    os.register_at_fork(after_in_child=LIBRARY.unlock)
