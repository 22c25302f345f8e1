"""What this process may use of the machine, and the settings in its environment."""

import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from fusec.errors import Error

_UNITS = "KMGT"
_CGROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


@cache
def host_memory() -> int:
    """Bytes of physical memory, or a container's share of them."""
    limits = [sys.maxsize]
    with suppress(AttributeError, ValueError, OSError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for path in _CGROUP_LIMITS:
        with suppress(ValueError, OSError):
            limits.append(int(Path(path).read_text()))
    return min(limits)


def require_memory(size: int, capacity: int, owner: str) -> None:
    """An operating system that overcommits would grant more, and then end the process."""
    if size > capacity:
        raise Error(
            f"the program needs {format_bytes(size)} of memory, "
            f"but {owner} has only {format_bytes(capacity)}"
        )


def host_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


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
