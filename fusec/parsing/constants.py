"""`dense` and `dense_resource` attributes.

Both become a `DenseIntOrFPElementsAttr` that owns its bytes, so weights are freed with their
module. A large splat holds one element.
"""

import binascii
import io
import math
from functools import cached_property
from typing import Any

from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    AnyFloat,
    BytesAttr,
    ComplexType,
    DenseIntOrFPElementsAttr,
    DenseResourceAttr,
    IndexType,
    IntegerType,
    MemRefType,
    TensorType,
    VectorType,
    i1,
)
from xdsl.parser import Parser
from xdsl.utils.lexer import Span
from xdsl.utils.mlir_lexer import MLIRTokenKind as Kind

from fusec.parsing import limits
from fusec.text import PIECE

_LARGEST_EXPANDED_SPLAT = 1024
"""Code written for xDSL expects every element of a short list, such as a convolution's strides."""

_ALIGNMENT_BYTES = 4
"""A resource starts with the alignment that its data asks for."""
_ELEMENT = IntegerType | IndexType | AnyFloat | ComplexType


class ConstantParser(Parser):
    def parse_dense_int_or_fp_elements_attr(self, type: Any) -> DenseIntOrFPElementsAttr[Any]:
        start = self.pos
        with self.in_angle_brackets():
            string = self._parse_optional_token(Kind.STRING_LIT)
            is_list = string is None and self._current_token.kind != Kind.GREATER
            elements, shape = self._parse_tensor_literal() if is_list else ([], [])
        if type is None:
            self.parse_punctuation(":", " in dense attribute")
            type = self._parse_dense_literal_type()
        if string is not None:
            return self._dense(type, self._unhex(string.span, 0), start)
        if elements and shape and tuple(shape) != type.get_shape():
            self.raise_error(f"a literal of shape {shape} cannot have type {type}", start)
        data = b"".join(self._encode(element, type.element_type) for element in elements)
        return self._dense(type, data, start)

    def _parse_builtin_dense_resource_attr(self) -> Any:
        return self.parse_resource(None)

    def parse_resource(self, type: Any) -> Any:
        """`<key>`, and then ` : type` unless that is given."""
        with self.in_angle_brackets():
            start, key = self.pos, self._parse_key()
        if type is None:
            self.parse_punctuation(":", " in dense_resource attribute")
            type = self._parse_dense_literal_type()
        if key not in self._resources:
            if self._parser_state.dialect_stack[-1:] == ["memref"]:
                # No pass reads the elements of a global, so they may have been elided.
                self.ctx.get_dialect("builtin")
                return DenseResourceAttr.from_params(key, type)
            self.raise_error(f"the file holds no data for the resource '{key}'", start)
        data = self._resources[key]
        if isinstance(data, Span):
            data = self._resources[key] = self._unhex(data, _ALIGNMENT_BYTES)
        return self._dense(type, data, start)

    def _parse_dense_literal_type(self) -> Any:
        """xDSL's own builds its constraint anew for each constant."""
        type: Any = self.expect(self.parse_optional_type, "Dense attribute must be typed!")
        is_shaped = isinstance(type, TensorType | VectorType | MemRefType)
        if not (is_shaped and isinstance(type.element_type, _ELEMENT)):
            self.raise_error("expected a tensor of integers, indices, floats or complex numbers")
        if DYNAMIC_INDEX in type.get_shape():
            self.raise_error("a dense literal must have a static shape")
        return type

    def _parse_optional_complex(self) -> Any:
        """Keeps each part's text, as one may be a bit pattern and the other a decimal."""
        start = self.pos
        if not self.parse_optional_punctuation("("):
            return None
        real = self._parse_bool_int_or_float()
        self.parse_punctuation(",")
        imaginary = self._parse_bool_int_or_float()
        end = self._parse_token(Kind.R_PAREN, "expected ')'").span
        parts = (self._TensorLiteralElement(x < 0, x, span) for x, span in (real, imaginary))
        return tuple(parts), Span(start, end.end, end.input)

    def _encode(self, element: Any, type: Any) -> bytes:
        if isinstance(type, ComplexType) != isinstance(element.value, tuple):
            self.raise_error(f"this is not a value of type {type}", element.span)
        if isinstance(type, ComplexType):
            return b"".join(self._encode(part, type.element_type) for part in element.value)
        if isinstance(type, AnyFloat) and "0x" in element.span.text:
            # A hexadecimal float is a bit pattern. xDSL takes it for a large integer.
            if not isinstance(element.value, int) or not 0 <= element.value < 2**type.bitwidth:
                self.raise_error(f"these are not the bits of an {type}", element.span)
            return element.value.to_bytes(type.compile_time_size, "little")
        value = element.to_type(self, type)
        if isinstance(type, IntegerType):
            low, high = type.value_range()
            if not low <= value < high:
                self.raise_error(f"this is not a value of type {type}", element.span)
            value = type.get_normalized_value(value)
        return bytes(type.pack([value]))

    def _unhex(self, string: Span, skipped_bytes: int) -> bytes:
        content = string.input.content
        if string.len > 2 * limits.MAX_CONSTANT_BYTES + len('"0x"'):
            self.raise_error(
                f"a constant may have at most {limits.MAX_CONSTANT_BYTES:,} bytes", string
            )
        if not content.startswith('"0x', string.start):
            self.raise_error("expected a string that starts with 0x", string)
        first, end = string.start + len('"0x') + 2 * skipped_bytes, string.end - 1
        data = io.BytesIO()
        try:
            for start in range(first, end, PIECE):
                data.write(binascii.unhexlify(content[start : min(start + PIECE, end)]))
        except ValueError:
            self.raise_error("expected a string of hexadecimal bytes", string)
        return data.getvalue()

    def _dense(self, type: Any, data: bytes, start: int) -> DenseIntOrFPElementsAttr[Any]:
        count, size = math.prod(type.get_shape()), type.element_type.compile_time_size
        if type.element_type == i1:
            data = _booleans(data, count)
        if len(data) == size and count <= _LARGEST_EXPANDED_SPLAT:
            data *= count
        if len(data) not in (size, size * count):
            self.raise_error(f"{type} takes {size * count} bytes, but got {len(data)}", start)
        return DenseIntOrFPElementsAttr(type, BytesAttr(data))

    @cached_property
    def _resources(self) -> dict[str, Span | bytes]:
        """The builtin resources, read ahead from the metadata at the end of the file."""
        content, resume = self.lexer.input.content, self.pos
        start = -1
        while (start := content.find("{-#", start + 1)) >= 0:
            before = content[content.rfind("\n", 0, start) + 1 : start]
            if "//" not in before and before.count('"') % 2 == 0:
                self._resume_from(start)
                strings = self._parse_metadata(self.Delimiter.METADATA_TOKEN)
                self._resume_from(resume)
                return dict(strings.get("dialect_resources", {}).get("builtin", {}))
        return {}

    def _parse_file_metadata_dictionary(self) -> None:
        self._parse_metadata(self.Delimiter.METADATA_TOKEN)

    def _parse_metadata(self, delimiter: Parser.Delimiter) -> dict[str, Any]:
        def parse_entry() -> tuple[str, Any]:
            key = self._parse_key()
            self.parse_punctuation(":")
            if self._current_token.kind == Kind.L_BRACE:
                return key, self._parse_metadata(self.Delimiter.BRACES)
            return key, self._consume_token().span

        return dict(self.parse_comma_separated_list(delimiter, parse_entry))

    def _parse_key(self) -> str:
        return self.expect(self.parse_optional_identifier_or_str_literal, "expected a name")


def _booleans(data: bytes, count: int) -> bytes:
    """One byte an element, as xDSL stores them. MLIR before version 22 packs eight to a byte."""
    is_splat = data in (b"\x00", b"\xff")
    if not is_splat and len(data) == (count + 7) // 8:
        data = bytes(data[i // 8] >> i % 8 & 1 for i in range(count))
    return data.translate(b"\x00" + b"\xff" * 255)
