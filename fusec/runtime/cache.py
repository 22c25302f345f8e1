"""The disk cache of compiled kernels and programs: a folder of files named by their keys.

An entry is a digest and then plain bytes. Whatever goes wrong with the folder or an entry, the
only effect is a miss.
"""

import hashlib
import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from fusec.environment import setting
from fusec.files import TEMPORARY, replacing
from fusec.text import PIECE

DEFAULT_SIZE = 1 << 30
_DIGEST_BYTES = 32
_OURS = re.compile(rf"[0-9a-f]{{64}}|\.[0-9a-f]+{re.escape(TEMPORARY)}")
_room: dict[tuple[Path, int], int] = {}
"""By folder and limit, the bytes that this process may add before it must list the folder again."""


def cache_key(*parts: str | bytes) -> str:
    """A key for what this very fusec and Python make of `parts`."""
    digest = hashlib.sha256(_source_digest())
    for part in (sys.version, *parts):
        digest.update(len(part).to_bytes(8))
        for start in range(0, len(part), PIECE):
            data = part[start : start + PIECE]
            digest.update(data.encode(errors="surrogatepass") if isinstance(data, str) else data)
    return digest.hexdigest()


@cache
def _source_digest() -> bytes:
    """Stands in for fusec's version, which stays the same while an editable install changes."""
    root = Path(__file__).parent.parent
    digest = hashlib.sha256()
    for folder, folders, files in os.walk(root, followlinks=True):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        for name in sorted(name for name in files if name.endswith((".py", ".pyc"))):
            with suppress(OSError):
                digest.update(name.encode() + Path(folder, name).read_bytes())
    return digest.digest()


class DiskCache:
    def __init__(self) -> None:
        self.limit = setting("FUSEC_CACHE_SIZE", DEFAULT_SIZE)
        self.folder = _private_folder() if self.limit else None

    def get(self, key: str) -> bytes | None:
        if self.folder is None:
            return None
        try:
            with (self.folder / key).open("rb") as stream:
                digest, data = stream.read(_DIGEST_BYTES), stream.read()
        except OSError:
            return None
        if digest != _digest(key, data):
            return None
        with suppress(OSError):
            os.utime(self.folder / key)
        return data

    def can_hold(self, size: int) -> bool:
        return self.folder is not None and _DIGEST_BYTES + size <= self.limit

    def put(self, key: str, data: bytes) -> None:
        """Stores an entry. Call `trim` after the last of a batch."""
        if self.folder is not None and self.can_hold(len(data)):
            with suppress(OSError), replacing(self.folder / key, mode=0o600) as stream:
                stream.write(_digest(key, data))
                stream.write(data)
            place = self.folder, self.limit
            _room[place] = _room.get(place, 0) - _DIGEST_BYTES - len(data)

    def trim(self) -> None:
        """Fits the limit by removing the least recently used files, half-written ones included."""
        if self.folder is None or _room.get((self.folder, self.limit), 0) > 0:
            return
        entries = []
        with suppress(OSError), os.scandir(self.folder) as listing:
            for entry in listing:
                with suppress(OSError):
                    if _OURS.fullmatch(entry.name):
                        entries.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.path))
        total = 0
        for _, size, path in sorted(entries, reverse=True):
            total += size
            if total > self.limit:
                with suppress(OSError):
                    os.unlink(path)
        # Other processes write too, so each takes only a share of what is left.
        _room[self.folder, self.limit] = (self.limit - total) // 16


def _digest(key: str, data: bytes) -> bytes:
    digest = hashlib.sha256(key.encode())
    digest.update(data)
    return digest.digest()


def _private_folder() -> Path | None:
    """Entries are code, so a folder that another user can write to is not used."""
    try:
        # A saved program needs no such package, even where it must build its kernels again.
        from platformdirs import user_cache_dir

        chosen = os.environ.get("FUSEC_CACHE_DIR") or user_cache_dir("fusec", appauthor=False)
        root = Path(chosen).expanduser()
        folder = root / "entries"
        for each in (root, folder):
            each.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError, ImportError):
        return None
    shared = sys.platform != "win32" and (status.st_uid != os.geteuid() or status.st_mode & 0o022)
    return None if shared else folder
