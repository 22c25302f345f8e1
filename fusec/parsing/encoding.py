"""From the bytes of a file to its text."""

import codecs

from fusec.errors import Diagnostic, Position, SourceError

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}

_OTHER_FORMATS = {
    b"ML\xefR": "this is MLIR bytecode, and fusec reads text: convert it with `mlir-opt`",
    b"PK\x03\x04": "this is a zip archive, such as an .npz or .pt2 file, and not MLIR text",
    b"\x93NUMPY": "this is a NumPy array, and not MLIR text",
    b"\x1f\x8b": "this file is compressed with gzip: unpack it first",
}


def decode(data: bytes, name: str) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, without its byte-order mark."""
    for magic, message in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise SourceError([Diagnostic("error", message, Position(name, 1, 1))])
    encoding = _encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        position = Position(name, before.count("\n") + 1, len(before) - before.rfind("\n"))
        message = f"this is not {encoding.removesuffix('-sig').upper()} text: {error.reason}"
        raise SourceError([Diagnostic("error", message, position)]) from None


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # MLIR starts with ASCII, so UTF-16 without a mark shows as a zero in every other byte.
    zeros = tuple(byte == 0 for byte in data[:4])
    if zeros == (False, True, False, True):
        return "utf-16-le"
    return "utf-16-be" if zeros == (True, False, True, False) else "utf-8"
