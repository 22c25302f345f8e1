"""Loads object code into the process."""

import weakref
from typing import Any

from llvmlite import binding

from fusec.guard import FORKS, compiling
from fusec.primitives.cpu.machine import host

ENTRY = "run_tasks"
"""The one symbol that a kernel's object code exports."""


class Code:
    """Linked object code, which is unmapped with the last reference to this."""

    @compiling(interruptible=False)
    def __init__(self, image: bytes, *symbols: str) -> None:
        # An engine of its own, because a shared one never forgets a library. Of LLVM's linkers,
        # JITLink is the one that keeps code and its constants within reach of each other.
        engine = binding.create_lljit_compiler(host().target_machine(), use_jit_link=True)
        builder = binding.JITLibraryBuilder().add_object_img(image).add_current_process()
        for symbol in symbols:
            builder.export_symbol(symbol)
        library = builder.link(engine, "code")
        self.addresses: dict[str, int] = {symbol: library[symbol] for symbol in symbols}
        weakref.finalize(self, _unlink, library, engine).atexit = False


@FORKS.held_off()
def _unlink(library: Any, engine: Any) -> None:
    """In this order, which the garbage collector would not keep to."""
    library.close()
    engine.close()
