"""The processor that kernels are compiled for. This module needs llvmlite but not Numba."""

import os
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from llvmlite import binding


@dataclass(frozen=True)
class Machine:
    triple: str
    cpu: str
    features: str
    """As LLVM lists them: `+avx2,-avx512f`."""

    @cached_property
    def _enabled(self) -> frozenset[str]:
        return frozenset(name[1:] for name in self.features.split(",") if name.startswith("+"))

    def has(self, feature: str) -> bool:
        return feature in self._enabled

    @property
    def is_x86(self) -> bool:
        return self.triple.startswith("x86_64")

    @property
    def is_arm(self) -> bool:
        return self.triple.startswith(("aarch64", "arm64"))

    @property
    def vector_bytes(self) -> int:
        return 64 if self.has("avx512f") else 32 if self.has("avx") else 16

    def target_machine(self, level: int = 2) -> Any:
        binding.initialize_native_target()
        binding.initialize_native_asmprinter()
        binding.initialize_native_asmparser()
        return binding.Target.from_triple(self.triple).create_target_machine(
            self.cpu, self.features, opt=level, reloc="pic", codemodel="small"
        )


@cache
def host() -> Machine:
    """This processor, or the one that `NUMBA_CPU_NAME` and `NUMBA_CPU_FEATURES` describe."""
    cpu = os.environ.get("NUMBA_CPU_NAME") or binding.get_host_cpu_name()
    features = os.environ.get("NUMBA_CPU_FEATURES")
    if features is None:
        features = "" if cpu == "generic" else _host_features()
    return Machine(binding.get_process_triple(), cpu, features)


def _host_features() -> str:
    try:
        return str(binding.get_host_cpu_features().flatten())
    except RuntimeError:
        # LLVM cannot ask on every system. The processor's name then implies its features.
        return ""
