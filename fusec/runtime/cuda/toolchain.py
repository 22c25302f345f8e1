"""From a kernel to NVVM IR, PTX and machine code. None of it needs a GPU or a driver."""

import os
import re
from dataclasses import dataclass
from importlib import metadata
from importlib.util import find_spec

from fusec.errors import Error
from fusec.runtime.backend import Kernel

OLDEST = (8, 0)
"""The first compute capability with `max.NaN` and conversions to bf16."""


@dataclass(frozen=True)
class Assembly:
    """A kernel's machine code, and what it uses. Sizes are in bytes."""

    cubin: bytes
    registers: int
    spill_stores: int
    spill_loads: int
    local: int
    """For each thread, spills included."""
    shared: int
    """For each block."""


def has_extra() -> bool:
    return find_spec("numba_cuda") is not None


def numba_simulates() -> bool:
    """Numba reads this switch once, when it is first imported."""
    return os.environ.get("NUMBA_ENABLE_CUDASIM", "0") not in ("0", "")


def require_extra() -> None:
    if not has_extra():
        raise Error(
            "compiling for CUDA needs numba-cuda: pip install 'fusec[cuda]'; "
            "the devices cuda-sim and cpu work without it"
        )


def versions() -> str:
    """Those of the packages that turn a kernel into machine code."""
    names = ("numba", "numba-cuda", "nvidia-nvvm", "nvidia-nvjitlink")
    return " ".join(each.version for name in names for each in metadata.distributions(name=name))


def capability(arch: str) -> tuple[int, int]:
    match = re.fullmatch(r"sm_(\d+)(\d)", arch)
    if not match or (found := (int(match[1]), int(match[2]))) < OLDEST:
        raise Error(f"unknown GPU architecture '{arch}'; expected sm_80 or later")
    return found


def entry_name(kernel: Kernel) -> str:
    """The kernel's name in PTX, and so in a profiler."""
    return "fusec_" + re.sub(r"\W", "_", kernel.function.__name__, flags=re.ASCII)


def compile_nvvm(kernel: Kernel, arch: str) -> list[str]:
    """The kernel's NVVM IR, then that of whatever Numba has it call."""
    require_extra()
    if numba_simulates():
        raise Error("Numba cannot compile for a GPU while NUMBA_ENABLE_CUDASIM is set")
    from numba.cuda import compiler

    from fusec.primitives.cuda.loops import with_counted_loops
    from fusec.primitives.cuda.module import PRIMITIVES
    from fusec.primitives.llvm.binding import parameter_type

    # This is `cuda.compile_ptx` up to its call of NVVM, to which it cannot pass our options.
    with compiler.global_compiler_lock:
        library, _ = compiler._compile_pyfunc_with_fixup(
            with_counted_loops(kernel.bound_to(PRIMITIVES)),
            tuple(map(parameter_type, kernel.parameters)),
            debug=False,
            opt=True,
            device=False,
            abi="numba",
            cc=capability(arch),
            launch_bounds=kernel.threads,
        )
    # Numba's own names count the functions compiled so far, so they differ from run to run.
    environment = re.compile(r'^@"_ZN08NumbaEnv.*\n', re.MULTILINE)
    return [
        environment.sub("", module).replace(library._entry_name, entry_name(kernel))
        for module in library.llvm_strs
    ]


def compile_ptx(kernel: Kernel, arch: str) -> str:
    return nvvm_to_ptx(compile_nvvm(kernel, arch), arch)


def nvvm_to_ptx(modules: list[str], arch: str) -> str:
    from numba.cuda.cudadrv import nvvm

    # Without `fma`, every multiply and add is marked `.rn`, which binds the assembler too.
    ptx: bytes = nvvm.compile_ir(modules, arch=arch.replace("sm", "compute"), opt=3, fma=False)
    return ptx.decode().strip("\0").strip() + "\n"


def assemble(ptx: str, arch: str) -> Assembly:
    """Assembles the PTX of one kernel."""
    require_extra()
    # For sm_90 alone, the log counts the KiB that the system keeps in a block's shared memory.
    reserved = 1024 if capability(arch) == (9, 0) else 0
    from cuda.core import Linker, LinkerOptions, ObjectCode

    options = LinkerOptions(arch=arch, ptxas_options=["-v"], verbose=True, no_cache=True)
    try:
        linker = Linker(ObjectCode.from_ptx(ptx.encode()), options=options)
        cubin = bytes(linker.link("cubin").code)
    except Exception as error:  # Its type depends on the linker that cuda.core found.
        raise Error(f"the CUDA assembler refused a kernel: {error}") from error
    log = linker.get_info_log()
    linker.close()

    def most(unit: str) -> int:
        # A function that the kernel calls has a line of its own.
        figures = re.findall(rf"(\d+) {unit}", log)
        if not figures:
            raise Error(f"the CUDA assembler's log gives no {unit}:\n{log}")
        return max(map(int, figures))

    return Assembly(
        cubin,
        registers=most("registers"),
        spill_stores=most("bytes spill stores"),
        spill_loads=most("bytes spill loads"),
        local=most("(?:bytes )?stack"),
        shared=max(most("bytes smem") - reserved, 0),
    )
