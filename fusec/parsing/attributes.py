"""Types, aliases, locations and affine maps, within the limits on their size."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from xdsl.context import Context
from xdsl.dialects.builtin import ArrayAttr, FusedLoc, LocationAttr, NoneAttr, UnknownLoc
from xdsl.ir import Attribute, TypeAttribute
from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineBinaryOpKind,
    AffineConstantExpr,
    AffineExpr,
    AffineMap,
)
from xdsl.parser import AffineParser, Parser
from xdsl.utils.mlir_lexer import MLIRToken
from xdsl.utils.mlir_lexer import MLIRTokenKind as Kind

from fusec.parsing import limits

_T = TypeVar("_T")

_PLAIN_TENSOR = re.compile(r"tensor<[0-9?a-z]*>")
_PLAIN_HEADER = re.compile(r'\{indexing_maps = \[[#\w, ]*\], iterator_types = \[("\w+",? ?)*\]\}')
_LOCATION_ALIAS = re.compile(r"\n[ \t]*(#[\w$.-]+)\s*=\s*loc\b")


@dataclass
class _Extent:
    """How large an attribute would be with its aliases written out."""

    depth: int = 0
    characters: int = 0


class AttributeParser(Parser):
    def __init__(self, ctx: Context, input: str, name: str) -> None:
        super().__init__(ctx, input, name)
        self._depth = 0
        self._spellings: dict[str, object] = {}
        self._extent = _Extent()
        self._alias_extents: dict[str, _Extent] = {}
        self._read_ahead: dict[int, int] | None = None
        """Where each location alias that was read ahead starts and ends."""

    def _nested(self, parse: Callable[[], _T]) -> _T:
        if self._depth >= limits.MAX_NESTING:
            self.raise_error(f"this is nested more than {limits.MAX_NESTING} levels deep")
        self._depth += 1
        self._extent.depth = max(self._extent.depth, self._depth)
        parsed = parse()
        self._depth -= 1
        return parsed

    def _remembered(self, plain: re.Pattern[str], parse: Callable[[], _T]) -> _T:
        """A model spells the same few types and loop headers thousands of times."""
        match = plain.match(self.lexer.input.content, self.pos)
        if match is None:
            return self._nested(parse)
        if match[0] in self._spellings:
            self._resume_from(match.end())
        else:
            self._spellings[match[0]] = self._nested(parse)
        return cast(_T, self._spellings[match[0]])

    def parse_optional_attribute(self) -> Attribute | None:
        return self._remembered(_PLAIN_HEADER, super().parse_optional_attribute)

    def parse_optional_type(self) -> TypeAttribute | None:
        return self._remembered(_PLAIN_TENSOR, super().parse_optional_type)

    def parse_ranked_shape(self) -> tuple[list[int], Attribute]:
        start = self.pos
        shape, element = super().parse_ranked_shape()
        if len(shape) > limits.MAX_RANK:
            self.raise_error(f"the rank may be at most {limits.MAX_RANK}", start)
        if math.prod(max(size, 1) for size in shape) > limits.MAX_ELEMENTS:
            self.raise_error(f"a tensor may have at most {limits.MAX_ELEMENTS:,} elements", start)
        return shape, element

    def parse_optional_str_literal(self) -> str | None:
        span = self._current_token.span
        content = span.input.content
        if (
            self._current_token.kind == Kind.STRING_LIT
            and content.find("\\", span.start, span.end) < 0
        ):
            self._consume_token()
            return content[span.start + 1 : span.end - 1]
        return super().parse_optional_str_literal()

    def parse_affine_map(self) -> AffineMap:
        start, parsed = self.pos, _SemiAffineParser(self._parser_state).parse_affine_map()
        parts = (part for result in parsed.results for part in result.dfs())
        if any(isinstance(x, AffineConstantExpr) and abs(x.value) >= 2**63 for x in parts):
            self.raise_error("the numbers of a map must fit 64 bits", start)
        return parsed

    def _parse_alias_def(self) -> None:
        start, name = self.pos, self._current_token.text
        if self._read_ahead and start in self._read_ahead:
            self._resume_from(self._read_ahead[start])
            return
        outer = self._extent, self._depth
        extent, self._depth = _Extent(), 0
        self._extent = extent
        super()._parse_alias_def()  # type: ignore[no-untyped-call]
        self._extent, self._depth = outer
        if extent.depth > limits.MAX_NESTING or extent.characters > limits.MAX_ALIAS_GROWTH:
            if not isinstance(self.attribute_aliases[name], LocationAttr):
                self.raise_error(f"the alias {name} is too large or too deeply nested", start)
            # A long call stack is no reason to refuse a program.
            self.attribute_aliases[name], extent = UnknownLoc(), _Extent()
        extent.characters += self.pos - start
        self._alias_extents[name] = extent

    def _parse_extended_type_or_attribute(self, attr_or_dialect_name: str, is_type: Any) -> Any:
        if used := self._alias_extents.get(("!" if is_type else "#") + attr_or_dialect_name):
            self._extent.characters += used.characters
            self._extent.depth = max(self._extent.depth, self._depth + used.depth - 1)
        return super()._parse_extended_type_or_attribute(attr_or_dialect_name, is_type)

    def _parse_location(self) -> LocationAttr:
        token = self._current_token
        if token.kind == Kind.HASH_IDENT and token.text not in self.attribute_aliases:
            self._read_location_aliases()
        if token.text == "fused":
            return self._parse_fused_location()
        location = super()._parse_location()
        if self.parse_optional_keyword("to"):
            # The end of a range: `to 3:9`, or `to :9` on the same line.
            self.parse_optional_integer()
            self.parse_punctuation(":")
            self.parse_integer()
        return location

    def _parse_fused_location(self) -> LocationAttr:
        self.parse_keyword("fused")
        metadata: Attribute = NoneAttr()
        if self.parse_optional_punctuation("<"):
            metadata = self.parse_attribute()
            self.parse_punctuation(">")
        parts = self.parse_comma_separated_list(self.Delimiter.SQUARE, self._parse_location)
        return FusedLoc(ArrayAttr(parts), metadata)

    def _read_location_aliases(self) -> None:
        """Exporters define these after the module that uses them."""
        if self._read_ahead is not None:
            return
        self._read_ahead, resume = {}, self.pos
        for match in _LOCATION_ALIAS.finditer(self.lexer.input.content, resume):
            self._resume_from(match.start(1))
            self._parse_alias_def()
            self._read_ahead[match.start(1)] = self.pos
        self._resume_from(resume)


class _SemiAffineParser(AffineParser):
    """Also reads products and quotients of a dimension and a symbol."""

    _KINDS = {
        "*": AffineBinaryOpKind.Mul,
        "floordiv": AffineBinaryOpKind.FloorDiv,
        "ceildiv": AffineBinaryOpKind.CeilDiv,
        "mod": AffineBinaryOpKind.Mod,
    }
    _operators = 0

    def _create_binop_expr(self, lhs: AffineExpr, rhs: AffineExpr, binop: MLIRToken) -> AffineExpr:
        self._operators += 1
        if self._operators > limits.MAX_AFFINE_OPERATORS:
            self.raise_error(f"a map may have at most {limits.MAX_AFFINE_OPERATORS} operators")
        if binop.text == "*" and lhs.used_dims() and rhs.used_dims():
            self.raise_error("a product of two dimensions is not affine", binop.span)
        is_positive = not isinstance(rhs, AffineConstantExpr) or rhs.value > 0
        if binop.text.isalpha() and (rhs.used_dims() or not is_positive):
            self.raise_error("the divisor must be a positive number or a symbol", binop.span)
        try:
            return super()._create_binop_expr(lhs, rhs, binop)
        except NotImplementedError:
            return AffineBinaryOpExpr(self._KINDS[binop.text], lhs, rhs)
