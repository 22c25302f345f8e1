"""`--verify-diagnostics`: matches what was reported against `expected-*` comments, as MLIR does.

// expected-error @+1 {{any part of the message}}
// expected-remark-re @below {{saves {{[0-9]+}} bytes}}
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from fusec.cli.console import with_notes
from fusec.errors import Diagnostic, Position, SourceError

_COMMENT = re.compile(
    r"expected-(?P<severity>error|warning|remark|note)(?P<regex>-re)? *"
    r"(?:@(?P<where>[+-]\d+|above|below|unknown))? *\{\{(?P<text>.*)\}\}"
)


@dataclass(frozen=True)
class _Expectation:
    severity: str
    line: int | None
    text: str
    pattern: re.Pattern[str]
    written_at: Position

    def matches(self, diagnostic: Diagnostic) -> bool:
        position = diagnostic.position
        in_file = position is not None and position.file == self.written_at.file
        return (
            diagnostic.severity == self.severity
            and (position.line if position and in_file else None) == self.line
            and self.pattern.search(diagnostic.message) is not None
        )


def mismatches(text: str, name: str, reported: Iterable[Diagnostic]) -> list[Diagnostic]:
    """An error for each diagnostic that was not expected, and each expectation that was not met."""
    expected = list(_expectations(text, name))
    met: set[_Expectation] = set()
    errors = []
    for diagnostic in (part for each in reported for part in with_notes(each)):
        matching = [each for each in expected if each.matches(diagnostic)]
        if matching:
            met.add(next((each for each in matching if each not in met), matching[0]))
        else:
            message = f"unexpected {diagnostic.severity}: {diagnostic.message}"
            errors.append(Diagnostic("error", message, diagnostic.position))
    return errors + [
        Diagnostic("error", f'expected {e.severity} "{e.text}" was not produced', e.written_at)
        for e in expected
        if e not in met
    ]


def _expectations(text: str, name: str) -> Iterator[_Expectation]:
    comments = {
        number: match
        for number, line in enumerate(text.split("\n"), 1)
        if (match := _COMMENT.search(line))
    }
    for number, match in comments.items():
        line: int | None
        if (where := match["where"]) == "unknown":
            line = None
        elif where in ("above", "below"):
            # These skip other expectations, so that several can be stacked on one line of IR.
            line = number
            while line in comments:
                line += 1 if where == "below" else -1
        else:
            line = number + int(where or 0)
        at = Position(name, number, match.start() + 1)
        pattern = _pattern(match["text"], bool(match["regex"]), at)
        yield _Expectation(match["severity"], line, match["text"], pattern, at)


def _pattern(text: str, has_regexes: bool, at: Position) -> re.Pattern[str]:
    parts = re.split(r"\{\{(.*?)\}\}", text) if has_regexes else [text]
    try:
        return re.compile(
            "".join(f"(?:{p})" if i % 2 else re.escape(p) for i, p in enumerate(parts))
        )
    except re.error as error:
        raise SourceError([Diagnostic("error", f"invalid regex: {error.msg}", at)]) from None
