"""What the caller asks of the compiler."""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from fusec.errors import Error

DEVICES = ("auto", "cuda", "cuda-sim", "cpu", "reference")


class OptionError(Error):
    """A request that is wrong whatever the program."""


def donating(positions: Iterable[int]) -> dict[str, object]:
    """The pipeline's option for these donated arguments."""
    try:
        listed = list(positions)
        if any(isinstance(each, bool) for each in listed):
            raise TypeError
        return {"donate": tuple(sorted(set(map(operator.index, listed))))} if listed else {}
    except TypeError:
        raise OptionError(
            f"donate must list positions, such as [0, 2], not {positions!r}"
        ) from None


@dataclass(frozen=True)
class Request:
    device: str = "auto"
    entry: str | None = None
    arch: str | None = None
    options: Mapping[str, object] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.device not in DEVICES:
            known = ", ".join(DEVICES)
            raise OptionError(f"unknown device {self.device!r}; expected one of {known}")

    def gpu_arch(self) -> str | None:
        """That of this machine's GPU, if the request could use one."""
        if self.device not in ("auto", "cuda"):
            return None
        from fusec.runtime.cuda import gpu_arch

        return gpu_arch()

    def has_libraries(self) -> bool:
        """Whether this machine's GPU may call NVIDIA's libraries without being asked to."""
        if self.arch or self.gpu_arch() is None:
            return False
        from fusec.runtime.cuda import discovery

        return discovery.has_math_libraries()
