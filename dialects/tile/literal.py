"""The value of a constant.

xDSL misreads the hexadecimal floats that it prints for infinities in a `dense` attribute, so
constants have a literal of their own.
"""

import math
from dataclasses import dataclass

import numpy as np
from xdsl.ir import Data
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from fusec.dialects.types import find_dtype
from fusec.dtypes import BY_NUMPY, Array, DType
from fusec.scalar_ops import convert

_LONGEST_LIST = 64
"""Longer literals print as one hexadecimal string, which parses far faster."""


@dataclass(frozen=True)
class Literal:
    """Elements in row-major order. A single one stands for a whole tensor of that value."""

    dtype: DType
    data: bytes

    @staticmethod
    def of(array: Array) -> "Literal":
        bits = np.ascontiguousarray(array).reshape(-1).view(f"u{array.itemsize}")
        # Looking at a few first spares a pass over every real weight.
        uniform = (bits[:8] == bits[:1]).all() and (bits == bits[:1]).all()
        return Literal(BY_NUMPY[array.dtype], (bits[:1] if uniform else bits).tobytes())

    @property
    def elements(self) -> Array:
        return np.frombuffer(self.data, self.dtype.numpy)

    @property
    def is_splat(self) -> bool:
        return len(self.data) == self.dtype.size

    def __str__(self) -> str:
        if len(self.elements) > _LONGEST_LIST:
            return f'"0x{self.data.hex().upper()}"'
        words = [_spell(self.elements[i : i + 1], self.dtype) for i in range(len(self.elements))]
        return words[0] if self.is_splat else f"[{', '.join(words)}]"


def _spell(element: Array, dtype: DType) -> str:
    if not dtype.is_float:
        return str(element[0]).lower()
    value = element.astype(dtype.arithmetic.numpy)[0]
    if math.isnan(value):
        plain = element.tobytes() == np.array([math.nan], dtype.numpy).tobytes()
        return "nan" if plain else f"0x{element.view(f'u{dtype.size}')[0]:X}"
    mantissa, e, exponent = str(value).partition("e")
    # MLIR's lexer needs a point in every float.
    return mantissa + ("" if "." in mantissa or math.isinf(value) else ".0") + e + exponent


@dataclass(frozen=True)
class _Word:
    """A number as written, before its type is known."""

    position: int
    value: float
    is_hex: bool = False

    def encode(self, parser: AttrParser, dtype: DType) -> bytes:
        if dtype.is_float and self.is_hex and 0 <= self.value < 256**dtype.size:
            return int(self.value).to_bytes(dtype.size, "little")
        if dtype.is_float:
            is_number = not self.is_hex and not isinstance(self.value, bool)
            fits = is_number and (isinstance(self.value, float) or abs(self.value) < 2**1023)
        else:
            fits = isinstance(self.value, int) and dtype.lowest <= self.value <= dtype.highest
        if not fits:
            parser.raise_error(f"this is not a value of type {dtype}", self.position)
        return convert(
            np.array([self.value], float if dtype.is_float else dtype.numpy), dtype
        ).tobytes()


@dataclass(frozen=True)
class UntypedLiteral:
    """A parsed literal that waits for its element type."""

    position: int
    content: list[_Word] | str

    @staticmethod
    def parse(parser: AttrParser) -> "UntypedLiteral":
        position = parser.pos
        if (text := parser.parse_optional_str_literal()) is not None:
            return UntypedLiteral(position, text)
        words, depth = list[_Word](), 0
        # Brackets may nest as in `dense`; only the order of the elements matters.
        while True:
            while parser.parse_optional_punctuation("["):
                depth += 1
            if not (depth and parser.lexer.input.at(parser.pos) == "]"):
                words.append(_parse_word(parser))
            while depth and parser.parse_optional_punctuation("]"):
                depth -= 1
            if not depth:
                return UntypedLiteral(position, words)
            parser.parse_punctuation(",")

    def typed(self, parser: AttrParser, dtype: DType) -> Literal:
        if isinstance(self.content, list):
            return Literal(dtype, b"".join(word.encode(parser, dtype) for word in self.content))
        try:
            data = bytes.fromhex(self.content.removeprefix("0x"))
        except ValueError:
            parser.raise_error("expected a string of hexadecimal bytes", self.position)
        if len(data) % dtype.size or (dtype.kind == "bool" and max(data, default=0) > 1):
            parser.raise_error(f"these bytes are not values of type {dtype}", self.position)
        return Literal(dtype, data)


def _parse_word(parser: AttrParser) -> _Word:
    position = parser.pos
    if (truth := parser.parse_optional_boolean()) is not None:
        return _Word(position, truth)
    sign = -1 if parser.parse_optional_punctuation("-") else 1
    if name := parser.parse_optional_keyword_in({"inf", "nan"}):
        return _Word(position, math.copysign(float(name), sign))
    is_hex = parser.lexer.input.content.startswith("0x", parser.pos)
    return _Word(position, sign * parser.parse_number(), is_hex)


@irdl_attr_definition
class LiteralAttr(Data[Literal]):
    """The elements of a constant: `#tile.literal<[1.0, -inf] : f32>`."""

    name = "tile.literal"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Literal:
        with parser.in_angle_brackets():
            untyped = UntypedLiteral.parse(parser)
            parser.parse_punctuation(":")
            position, dtype = parser.pos, find_dtype(parser.parse_type())
            if dtype is None:
                parser.raise_error("unsupported element type", position)
            return untyped.typed(parser, dtype)

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(f"<{self.data} : {self.data.dtype}>")
