"""Saved programs: an artifact with its machine code, in one file.

The file is a 64-byte preamble (the magic number, the format and the file's size), the artifact's
bytes, and a CRC-32 of all that comes before it. Later releases must read every `FORMAT`.
"""

import io
import mmap
import os
import struct
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, BinaryIO

from fusec.api.artifact import Artifact
from fusec.errors import Error
from fusec.files import replacing
from fusec.runtime import machine_code
from fusec.runtime.backends import open_backend
from fusec.text import SAVED_PROGRAM

FORMAT = 1
_PREAMBLE = struct.Struct("<8sQQ40x")
_CHECKSUM = struct.Struct("<I")
_CHUNK = 1 << 20


def open_file(path: "str | os.PathLike[str]") -> Artifact:
    try:
        with open(_path(path), "rb") as stream:
            whole = stream if stream.seekable() else io.BytesIO(stream.read())
            return read(whole, os.fspath(path))
    except OSError as error:
        raise Error(f"cannot read {os.fspath(path)}: {error.strerror}") from error


def save(artifact: Artifact, path: "str | os.PathLike[str]", arch: object = None) -> None:
    """`arch` is a name, several, or `None` for the default."""
    given = [] if arch is None else [*arch] if isinstance(arch, list | tuple) else [arch]
    archs = [each for each in given if isinstance(each, str)]
    if archs != given:
        raise Error(f"arch must be a name such as 'sm_90' or 'avx2', or a list, not {arch!r}")
    target, complete = _path(path), with_machine_code(artifact, archs)
    try:
        with replacing(target) as stream:
            write(complete, stream)
    except OSError as error:
        raise Error(f"cannot write {target}: {error.strerror}") from error


def _path(path: "str | os.PathLike[str]") -> Path:
    if not isinstance(path, str | os.PathLike):
        raise Error(f"expected the path of a file, not {type(path).__name__}")
    return Path(path)


def with_machine_code(artifact: Artifact, archs: Sequence[str]) -> Artifact:
    """By default, with the code that it has already, or else code for what it was planned for."""
    if artifact.device == "reference":
        if archs:
            raise Error("the reference device has no machine code to build for an architecture")
        return artifact
    if not archs and (artifact.code or _can_only_simulate(artifact)):
        return artifact
    kind, held = _kind(artifact.device), {code.arch: code for code in artifact.code}
    try:
        code = [
            held.get(arch) or machine_code.build(artifact.source, kind, arch)
            for arch in dict.fromkeys(archs or [artifact.arch])
        ]
    except ImportError as error:
        raise Error(f"cannot build machine code, as a package is missing ({error})") from error
    return replace(artifact, code=tuple(code))


def _can_only_simulate(artifact: Artifact) -> bool:
    from fusec.runtime.cuda import toolchain

    return artifact.device == "cuda-sim" and not toolchain.has_extra()


def on_device(artifact: Artifact, device: str | None) -> Artifact:
    if device in (None, "auto"):
        # `auto` gives the simulator to a machine that builds for a GPU and has none.
        to_gpu = artifact.device == "cuda-sim" and _has_gpu(artifact.arch)
        return replace(artifact, device="cuda") if to_gpu else artifact
    kind = _kind(artifact.device)
    if device not in (usable := ("cuda", "cuda-sim") if kind == "cuda" else (kind,)):
        raise Error(f"this program was saved for {' or '.join(usable)}, not for {device!r}")
    return replace(artifact, device=str(device))


def _kind(device: str) -> str:
    return device.removesuffix("-sim")


def _has_gpu(arch: str) -> bool:
    try:
        open_backend("cuda", arch)
    except Error:
        return False
    return True


def write(artifact: Artifact, stream: BinaryIO) -> None:
    """Copies no weight, and never seeks, so that `stream` may be a pipe."""
    parts = artifact.parts()
    size = _PREAMBLE.size + sum(map(len, parts)) + _CHECKSUM.size
    checksum = 0
    for part in (_PREAMBLE.pack(SAVED_PROGRAM, FORMAT, size), *parts):
        stream.write(part)
        checksum = zlib.crc32(part, checksum)
    stream.write(_CHECKSUM.pack(checksum))


def read(stream: IO[bytes], name: str) -> Artifact:
    size = _verify(stream, name)
    if isinstance(stream, io.BytesIO):
        data = memoryview(stream.getvalue())
    else:
        data = memoryview(mmap.mmap(stream.fileno(), size, access=mmap.ACCESS_READ))
    return Artifact.from_bytes(data[_PREAMBLE.size : -_CHECKSUM.size])


def _verify(stream: IO[bytes], name: str) -> int:
    """The file's size, if it is whole. Reading it, and not its mapping, takes up no memory."""
    found = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    preamble = stream.read(_PREAMBLE.size)
    if not preamble:
        raise Error(f"{name} is empty")
    if not SAVED_PROGRAM.startswith(preamble[: len(SAVED_PROGRAM)]):
        raise Error(f"{name} is not a saved fusec program, or its start is damaged")
    if found < _PREAMBLE.size + _CHECKSUM.size:
        raise Error(f"{name} is damaged: it is cut short after {found} bytes")
    _, format_, size = _PREAMBLE.unpack(preamble)
    if format_ > FORMAT:
        raise Error(f"{name} is in format {format_}, which needs a later fusec, or it is damaged")
    if found != size:
        raise Error(f"{name} is damaged: it has {found:,} bytes, but was saved with {size:,}")
    checksum, end = zlib.crc32(preamble), size - _CHECKSUM.size
    for start in range(_PREAMBLE.size, end, _CHUNK):
        checksum = zlib.crc32(stream.read(min(_CHUNK, end - start)), checksum)
    if stream.read() != _CHECKSUM.pack(checksum):
        raise Error(f"{name} is damaged: its checksum is wrong")
    return found
