"""What this process may use of the machine, and the settings in its environment."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from math import ceil, prod
from pathlib import Path

from fusec.errors import Error

_UNITS = "KMGT"
_CGROUP = Path("/sys/fs/cgroup")
_CGROUP_LIMITS = ("memory.max", "memory/memory.limit_in_bytes")
_CGROUP_QUOTAS = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


@cache
def host_memory() -> int:
    """Bytes of physical memory, or a container's share of them."""
    limits = [sys.maxsize]
    with suppress(AttributeError, ValueError, OSError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for name in _CGROUP_LIMITS:
        with suppress(ValueError, OSError):
            limits.append(int((_CGROUP / name).read_text()))
    return min(limits)


def require_memory(size: int, capacity: int, owner: str) -> None:
    """An operating system that overcommits would grant more, and then end the process."""
    if size > capacity:
        raise Error(
            f"the program needs {format_bytes(size)} of memory, "
            f"but {owner} has only {format_bytes(capacity)}"
        )


def require_possible(shape: Sequence[int], element_bytes: int) -> None:
    """Even an empty array needs strides, which 2^40 by 0 by 2^40 elements would overflow."""
    if prod(filter(None, shape)) * element_bytes > sys.maxsize:
        raise Error(f"no array can have the shape {tuple(shape)}")


def host_cores() -> int:
    """The cores that the process may run on, or a container's share of their time."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, _cpu_quota())


@cache
def _cpu_quota() -> int:
    for names in _CGROUP_QUOTAS:
        # With no limit, the quota is "max" in version 2 and -1 in version 1.
        with suppress(ValueError, OSError):
            words = " ".join((_CGROUP / name).read_text() for name in names).split()
            quota, period = map(int, words)
            if quota > 0:
                return ceil(quota / period)
    return sys.maxsize


def setting(name: str, default: int) -> int:
    """A whole number in an environment variable. It may end in K, M, G or T, for powers of 1024."""
    if not (text := os.environ.get(name, "").strip()):
        return default
    if not (match := re.fullmatch(rf"([0-9]+)([{_UNITS}]?)", text.upper())):
        raise Error(f"{name} must be a whole number such as 2 or 512M, but it is '{text}'")
    return int(match[1]) << (10 * (_UNITS.index(match[2]) + 1) if match[2] else 0)


def format_bytes(count: float) -> str:
    """Such as `96 B` or `1.5 MiB`."""
    if count < 1024:
        return f"{count:.0f} B"
    power = min((int(count).bit_length() - 1) // 10, len(_UNITS))
    return f"{count / 1024**power:.1f} {_UNITS[power - 1]}iB"


def debugging() -> bool:
    """Whether to verify after every pass in `fusec.compile`, and let tracebacks through."""
    return bool(setting("FUSEC_DEBUG", 0))
