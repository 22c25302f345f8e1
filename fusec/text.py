"""From the bytes of a file to its text."""

import codecs
import io
import json
from functools import partial
from itertools import chain
from typing import IO

from fusec.errors import Diagnostic, Position, SourceError

PIECE = 1 << 25
"""Bytes read at a time, so that a file of weights is never held both as bytes and as text."""

SAVED_PROGRAM = b"\x89fusec\r\n"
"""The first bytes of a saved program."""

_OTHER_FORMATS = {
    b"ML\xefR": "this is MLIR bytecode, and fusec reads text: convert it with `mlir-opt`",
    b"PK\x03\x04": "this is a zip archive, such as an .npz or .pt2 file, and not MLIR text",
    b"\x93NUMPY": "this is a NumPy array, and not MLIR text",
    b"\x1f\x8b": "this file is compressed with gzip: unpack it first",
    SAVED_PROGRAM: "this is a saved program, not IR; open it with fusec.load",
}


def read_text(stream: IO[bytes], name: str) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, without its byte-order mark."""
    first = stream.read(PIECE)
    for magic, message in _OTHER_FORMATS.items():
        if first.startswith(magic):
            raise SourceError([Diagnostic("error", message, Position(name, 1, 1))])
    # MLIR starts with ASCII, as JSON does, so the same rule tells its encoding.
    encoding = json.detect_encoding(first)
    text = ""
    try:
        pieces = chain([first], iter(partial(stream.read, PIECE), b""))
        for piece in codecs.iterdecode(pieces, encoding):
            text += piece  # This grows in place, where joining would hold the text twice.
    except UnicodeDecodeError as error:
        text += error.object[: error.start].decode(error.encoding).removeprefix("\ufeff")
        position = Position(name, text.count("\n") + 1, len(text) - text.rfind("\n"))
        message = f"this is not {encoding.removesuffix('-sig').upper()} text: {error.reason}"
        raise SourceError([Diagnostic("error", message, position)]) from None
    return text


def decode(data: bytes, name: str) -> str:
    """As `read_text`, for a file that is already in memory."""
    return read_text(io.BytesIO(data), name)
