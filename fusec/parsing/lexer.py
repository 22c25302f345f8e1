"""A lexer for files that are large or broken.

xDSL's takes exponential time on an unclosed string, and copies each string several times.
"""

import re

from xdsl.utils.exceptions import ParseError
from xdsl.utils.lexer import Span, Token
from xdsl.utils.mlir_lexer import MLIRLexer, MLIRToken, StringLiteral
from xdsl.utils.mlir_lexer import MLIRTokenKind as Kind

_BLANK = r"(?:\s+|//[^\r\n]*)*+"
_SUFFIX = r"(?:[0-9]+|[a-zA-Z$._-][a-zA-Z0-9$._-]*)"
_COMMON = re.compile(
    rf"""{_BLANK}(?:
      (?P<BARE_IDENT>[a-zA-Z_][a-zA-Z0-9_$.]*)
    | (?P<PERCENT_IDENT>%{_SUFFIX})
    | (?P<punctuation>[:,()}}\[\]<>=]|->|\{{(?!-\#))
    | (?P<rare>)
    )""",
    re.ASCII | re.VERBOSE,
)
_KINDS = {kind.value: kind for kind in Kind} | {kind.name: kind for kind in Kind}
_STRING = re.compile(r'"(?:[^"\\\n]++|\\["nt\\]|\\[0-9A-Fa-f]{2})*+"')


class _Word(Token[Kind, str]):
    """A token that keeps its text, which the parser asks for many times."""

    text: str = ""


class Lexer(MLIRLexer):
    def lex(self) -> MLIRToken:
        match = _COMMON.match(self.input.content, self.pos)
        assert match is not None and match.lastgroup is not None
        group = match.lastgroup
        start, self.pos = match.span(group)
        if group == "rare":
            return self._lex_rare()
        text = match[group]
        kind = _KINDS[text if group == "punctuation" else group]
        word = _Word(kind, Span(start, self.pos, self.input))
        word.text = text
        return word

    def _lex_rare(self) -> MLIRToken:
        character = self.input.at(self.pos)
        if character is not None and not (character.isascii() and character.isprintable()):
            span = Span(self.pos, self.pos + 1, self.input)
            raise ParseError(span, f"unexpected character U+{ord(character):04X}")
        return super().lex()

    def _lex_string_literal(self, start_pos: int) -> MLIRToken:
        content = self.input.content
        end = content.find('"', start_pos + 1)
        # `find` crosses a gigabyte of weights far faster than a regular expression does.
        if end >= 0 and all(content.find(c, start_pos, end) < 0 for c in "\\\n"):
            self.pos = end + 1
            return Token(Kind.STRING_LIT, Span(start_pos, self.pos, self.input))
        if (match := _STRING.match(content, start_pos)) is None:
            span = Span(start_pos, start_pos + 1, self.input)
            raise ParseError(span, "this string is not closed, or has an invalid escape")
        self.pos = match.end()
        literal = StringLiteral(start_pos, self.pos, self.input)
        try:
            literal.bytes_contents.decode()
        except UnicodeError:
            return Token(Kind.BYTES_LIT, literal)
        return Token(Kind.STRING_LIT, literal)
