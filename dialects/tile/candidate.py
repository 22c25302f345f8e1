"""Candidates: the implementation versions that an op may take."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any

from xdsl.dialects.builtin import ArrayAttr, BoolAttr, DictionaryAttr, IntegerAttr, StringAttr, i1
from xdsl.ir import Attribute, Data, Operation
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

CANDIDATES = "candidates"
_FALSE = BoolAttr.from_bool(False)


@dataclass(frozen=True)
class Candidate:
    """One implementation of one op. A field left at `None` is the template's to choose."""

    id: int
    name: str
    loop_depth: int
    tail: bool = False
    """Whether the innermost loop ends in a partial, masked vector."""
    postupdate: bool = False
    """Whether pointers are bumped along the loop, in place of recomputing indices."""
    width: int | None = None
    """Elements in a vector."""
    threads: int | None = None
    """Threads that share a row or a tile, on a GPU."""
    tile_m: int | None = None
    tile_n: int | None = None

    def __hash__(self) -> int:
        # The planner hashes these all the time, and a few fields tell most apart.
        return hash((self.id, self.name, self.threads))

    def given(self) -> dict[str, Any]:
        """The fields that are set, in order."""
        return {name: value for name, value in vars(self).items() if value is not None}

    def unnumbered(self) -> "Candidate":
        """The version itself, for comparing across ops, which number theirs independently."""
        return _unnumbered(self)


@lru_cache(maxsize=1024)
def _unnumbered(version: Candidate) -> Candidate:
    return replace(version, id=0)


NEUTRAL = Candidate(0, "any", loop_depth=2)
"""The version of an op that has no candidates. Any loop nest can host it."""

_REQUIRED = {"id": int, "name": str, "loop_depth": int, "postupdate": bool, "tail": bool}
_TUNING = [field.name for field in fields(Candidate) if field.name not in _REQUIRED]
_WORDS = {int: "an integer", str: "a string", bool: "a boolean"}


def _from_fields(given: Mapping[str, object]) -> Candidate:
    """Other fields are passed over: they may be another back end's."""
    for name in _REQUIRED:
        if name not in given:
            raise VerifyException(f"candidate is missing the field '{name}'")
    known: dict[str, Any] = {k: v for k, v in given.items() if k in _REQUIRED or k in _TUNING}
    for name, value in known.items():
        expected = _REQUIRED.get(name, int)
        if type(value) is not expected:
            raise VerifyException(f"candidate field '{name}' must be {_WORDS[expected]}")
        least = 1 if name in _TUNING else 0
        if expected is int and known[name] < least:
            raise VerifyException(f"candidate field '{name}' must be at least {least}")
    return Candidate(**known)


def _plain(attribute: Attribute) -> object:
    match attribute:
        case IntegerAttr():
            return bool(attribute.value.data) if attribute.type == i1 else attribute.value.data
        case StringAttr():
            return attribute.data
    return attribute


@irdl_attr_definition
class CandidateAttr(Data[Candidate]):
    """`#tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = true, postupdate = false>`"""

    name = "tile.candidate"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Candidate:
        start, given = parser.pos, dict[str, object]()

        def parse_field() -> None:
            position, key = parser.pos, parser.parse_identifier()
            if key in given or (key not in _REQUIRED and key not in _TUNING):
                problem = "is given twice" if key in given else "is unknown"
                parser.raise_error(f"candidate field '{key}' {problem}", position)
            parser.parse_punctuation("=")
            given[key] = _plain(parser.parse_attribute())

        parser.parse_comma_separated_list(parser.Delimiter.ANGLE, parse_field)
        try:
            return _from_fields(given)
        except VerifyException as error:
            parser.raise_error(str(error), start)

    def print_parameter(self, printer: Printer) -> None:
        def print_field(item: tuple[str, Any]) -> None:
            printer.print_string(f"{item[0]} = ")
            if isinstance(item[1], str):
                printer.print_string_literal(item[1])
            else:
                printer.print_string(str(item[1]).lower())

        with printer.in_angle_brackets():
            printer.print_list(self.data.given().items(), print_field)


def read_candidates(op: Operation) -> tuple[Candidate, ...]:
    """An op's versions, in order. Raises `VerifyException` if they are malformed."""
    listed = op.attributes.get(CANDIDATES)
    return (NEUTRAL,) if listed is None else _read(listed)


@lru_cache(maxsize=1024)
def _read(listed: Attribute) -> tuple[Candidate, ...]:
    if not isinstance(listed, ArrayAttr):
        raise VerifyException("'candidates' must be an array")
    by_id: dict[int, Candidate] = {}
    for entry in listed.data:
        if isinstance(entry, CandidateAttr):
            candidate = entry.data
        elif isinstance(entry, DictionaryAttr):
            candidate = _from_fields({key: _plain(value) for key, value in entry.data.items()})
        else:
            raise VerifyException("a candidate must be a #tile.candidate or a dictionary")
        if candidate.id in by_id:
            raise VerifyException(f"duplicate candidate id {candidate.id}")
        by_id[candidate.id] = candidate
    return tuple(by_id.values()) or (NEUTRAL,)


def verify_planning_attributes(op: Operation) -> None:
    read_candidates(op)
    if not isinstance(_plain(op.attributes.get("fusible", _FALSE)), bool):
        raise VerifyException("'fusible' must be a boolean")


def is_fusible(op: Operation) -> bool:
    return op.attributes.get("fusible") != _FALSE
