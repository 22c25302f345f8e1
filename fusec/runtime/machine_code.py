"""The machine code in a saved program: building it, and finding some that runs here."""

import platform
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fusec.dtypes import DTYPES
from fusec.errors import Error
from fusec.runtime.backend import Kernel
from fusec.runtime.builder import Builder
from fusec.runtime.device import Buffer, Device
from fusec.runtime.library import built
from fusec.runtime.loader import LoadedModule

_EMBEDDED_GPUS = {"sm_87", "sm_110"}
"""Tegra. Machine code does not carry over between these and other GPUs."""


@dataclass(frozen=True)
class MachineCode:
    """All of a program's kernels, for one architecture."""

    arch: str
    system: str
    """On a CPU, such as `linux x86_64`."""
    features: Sequence[str]
    """The extensions that a CPU needs, by LLVM's names."""
    kernels: Mapping[str, bytes]
    """By name. `Kernel.key` would not do, as it changes with Python's version."""


def build(source: str, kind: str, arch: str) -> MachineCode:
    """Compiles the kernels of an emitted module for every `cpu` or `cuda` device of `arch`."""
    system, features = "", list[str]()
    if kind == "cpu":
        from fusec.primitives.cpu.machine import named

        system, features = _system(), sorted(named(arch).enabled)
    else:
        from fusec.runtime.cuda import toolchain

        toolchain.capability(arch)  # Refuses a wrong name, even where there is no kernel.
    kernels = declared_kernels(source)
    distinct = list({kernel.key: kernel for kernel in kernels}.values())
    images = {k.key: image for k, image in built(Builder(kind, arch, portable=True), distinct)}
    return MachineCode(
        arch, system, features, {k.function.__name__: images[k.key] for k in kernels}
    )


class _WithoutWeights(Device):
    def weight(self, key: str, dtype: str, count: int) -> Buffer:
        return Buffer(None, count, DTYPES[dtype])


def declared_kernels(source: str) -> list[Kernel]:
    module = LoadedModule(source, _WithoutWeights("cuda-sim", "", dict))
    return module.device.kernels


def install(device: Device, saved: Sequence[MachineCode]) -> None:
    """Gives a device its kernels: the best saved ones that it can run, or else new ones."""
    if not saved or device.name == "cuda-sim":
        device.compile_class()
        return
    reasons = []
    for code in sorted(saved, key=_novelty, reverse=True):
        try:
            (_require_cpu if device.name == "cpu" else _require_gpu)(code, device)
            device.compile_kernels(code.kernels)
            return
        except Error as error:  # An old driver's refusal is one of these too.
            reasons.append(f"its machine code for {code.arch} cannot run here: {error}")
    try:
        device.compile_kernels()
    except (Error, ImportError) as error:
        why = f"a package is missing ({error})" if isinstance(error, ImportError) else error
        raise Error(
            f"cannot run this saved program: {'; '.join(reasons)}; and it cannot be compiled "
            f"again, as {why}"
        ) from error


def _novelty(code: MachineCode) -> tuple[int, str]:
    """Larger for the later of two architectures that can both run on one device."""
    return len(code.features), code.arch


def _require_cpu(code: MachineCode, device: Device) -> None:
    from fusec.primitives.cpu.machine import host

    if code.system != _system():
        raise Error(f"it is for {code.system}, and this is {_system()}")
    if lacking := [feature for feature in code.features if not host().has(feature)]:
        raise Error(f"this processor lacks {', '.join(lacking)}")


def _require_gpu(code: MachineCode, device: Device) -> None:
    """A cubin runs on GPUs of its major version, from its minor version on."""
    here = getattr(device.backend, "arch", "a simulator")
    is_later = here[:-1] == code.arch[:-1] and here > code.arch
    if here != code.arch and (not is_later or _EMBEDDED_GPUS & {here, code.arch}):
        raise Error(f"this GPU is {here}")


def _system() -> str:
    return f"{sys.platform} {platform.machine()}"
