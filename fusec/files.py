"""Writing files so that neither a failure nor a reader ever meets half of one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

TEMPORARY = ".partial"
"""The suffix of a file that is being written."""
_OPEN_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A stream whose contents become `path` if the block ends well. Otherwise nothing changes."""
    if (path.exists() and not path.is_file()) or str(path).startswith(_OPEN_STREAMS):
        # A device, a pipe or an open stream has no contents to lose, and must not be renamed over.
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    temporary = target.with_name(f".{os.urandom(8).hex()}{TEMPORARY}")
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            if target.exists():
                shutil.copymode(target, temporary)
            yield stream
        temporary.replace(target)
    except OSError as error:
        if error.filename in (None, str(temporary)):
            error.filename, error.filename2 = str(path), None
        raise
    finally:
        temporary.unlink(missing_ok=True)
