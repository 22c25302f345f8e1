"""The process's compiled kernels, shared by all the programs that use them."""

import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from fusec.guard import compiling
from fusec.runtime.backend import Kernel
from fusec.runtime.backends import open_backend
from fusec.runtime.builder import Builder
from fusec.runtime.cache import DiskCache, cache_key


@dataclass(eq=False)
class Compiled:
    """A loaded kernel. Its users hold it and the library does not, so it goes with the last one."""

    handle: Any
    device: str
    users: WeakKeyDictionary[object, list[str]] = field(default_factory=WeakKeyDictionary)
    """Each module that has it, with the names that it has there."""


class Library:
    """Finds a kernel in memory, or else on disk, or else builds it."""

    def __init__(self) -> None:
        self.kernels: WeakValueDictionary[tuple[object, ...], Compiled] = WeakValueDictionary()
        # One batch is compiled at a time, and it has every core. Only a call that builds waits.
        # A signal handler may load a program on the thread that holds it.
        self._lock = threading.RLock()

    @compiling()
    def acquire(
        self,
        user: object,
        device: str,
        arch: str,
        kernels: Sequence[Kernel],
        saved: Mapping[str, bytes] | None = None,
    ) -> list[Compiled]:
        """`saved` has machine code by name, and only the kernels that it lacks are built."""
        backend = open_backend(device, arch)
        images = {k: (saved or {}).get(k.function.__name__) for k in kernels}
        # Saved code may be for a lesser processor, so a kernel that is built here never gets it.
        keys = {kernel: (backend, kernel.key, images[kernel]) for kernel in kernels}
        with self._lock:
            found = {key: held for key in keys.values() if (held := self.kernels.get(key))}
            missing = list({key: k for k, key in keys.items() if key not in found}.values())
            ready = [(k, image) for k in missing if (image := images[k]) is not None]
            unsaved = [k for k in missing if images[k] is None]
            for kernel, image in chain(ready, built(Builder(device, arch), unsaved)):
                compiled = Compiled(backend.load(kernel, image), device)
                found[keys[kernel]] = self.kernels[keys[kernel]] = compiled
            for kernel in kernels:
                found[keys[kernel]].users.setdefault(user, []).append(kernel.function.__name__)
        return [found[keys[kernel]] for kernel in kernels]

    def build_ahead(self, builder: Builder, kernel: Kernel) -> None:
        """Gives any running workers a kernel that will be acquired, if it has yet to be built."""
        from fusec.runtime.workers import workers_of

        key = _disk_key(builder, builder.fingerprint(), kernel)
        is_loaded = (open_backend(builder.device, builder.arch), kernel.key, None) in self.kernels
        if not is_loaded and DiskCache().get(key) is None:
            workers_of(builder).build_ahead(key, kernel)

    @compiling()
    def contents(self) -> list[tuple[str, dict[object, list[str]]]]:
        """Each kernel's device and users, at one moment."""
        with self._lock:
            return [(compiled.device, dict(compiled.users)) for compiled in self.kernels.values()]


def built(builder: Builder, kernels: list[Kernel]) -> Iterator[tuple[Kernel, bytes]]:
    """Each kernel with its machine code, from the disk cache or else as it is finished."""
    if not kernels or (fingerprint := builder.fingerprint()) is None:
        yield from ((kernel, builder.build(kernel)) for kernel in kernels)
        return
    cache = DiskCache()
    keys = {kernel: _disk_key(builder, fingerprint, kernel) for kernel in kernels}
    missing = {}
    for kernel, key in keys.items():
        if (image := cache.get(key)) is None:
            missing[key] = kernel
        else:
            yield kernel, image
    if missing:
        for kernel, image in _build_with_progress(builder, missing):
            cache.put(keys[kernel], image)
            yield kernel, image
        cache.trim()


def _disk_key(builder: Builder, fingerprint: str | None, kernel: Kernel) -> str:
    return cache_key("kernel", builder.device, builder.arch, str(fingerprint), kernel.key)


def _build_with_progress(
    builder: Builder, kernels: Mapping[str, Kernel]
) -> Iterator[tuple[Kernel, bytes]]:
    from fusec.runtime.workers import workers_of  # A warm start needs neither this nor click.

    finished = workers_of(builder).build_all(kernels)
    if len(kernels) == 1 or not (sys.stderr and sys.stderr.isatty()):
        yield from finished
        return
    import click

    label = "compiling kernels"
    with click.progressbar(finished, len(kernels), label, show_pos=True, file=sys.stderr) as bar:
        yield from bar


LIBRARY = Library()
