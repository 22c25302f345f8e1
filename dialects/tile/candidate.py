"""Candidates: the implementation versions that an op may take."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, cast

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, IntegerAttr, StringAttr, i1
from xdsl.ir import Attribute, Data, Operation
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

CANDIDATES = "candidates"

Value = int | bool | str
"""What a template's parameter can be."""

_REQUIRED = {"id": int, "name": str, "loop_depth": int, "postupdate": bool, "tail": bool}
COMMON_PARAMETERS = ("width", "threads", "tile_m", "tile_n")
"""Parameters that mean the same in every template that has them. They print first."""
_WORDS = {int: "an integer", str: "a string", bool: "a boolean"}


@dataclass(frozen=True, init=False)
class Candidate:
    """One implementation of one op: a template's name, the shape of its loops, and its parameters.

    Parameters are keywords, here and in `dataclasses.replace`. One that is left out, or `None`,
    is the template's to choose: `Candidate(0, "row", 2, threads=64)`.
    """

    id: int
    """Its number, which must be unique among the candidates of one op."""
    name: str
    """The name of the template that runs it, such as `flat` or `row`."""
    loop_depth: int
    """How many loops deep its nest is: 1 for one run of elements, and 2 for a loop over rows."""
    tail: bool
    """Whether the innermost loop ends in a partial, masked vector."""
    postupdate: bool
    """Whether the loop advances its pointers at each step, instead of recomputing indices."""
    parameters: tuple[tuple[str, Value], ...]
    """Any further fields, such as `threads = 64`. Each is an integer, a boolean or a string."""
    # A dictionary may also hold another back end's fields. These are the names that may be such.
    extras: frozenset[str] = field(repr=False)

    def __init__(
        self,
        id: int,
        name: str,
        loop_depth: int,
        tail: bool = False,
        postupdate: bool = False,
        *counts: int | None,
        parameters: Iterable[tuple[str, Value]] = (),
        extras: frozenset[str] = frozenset(),
        **changes: Value | None,
    ) -> None:
        merged = {
            **dict(parameters),
            **dict(zip(COMMON_PARAMETERS, counts, strict=False)),
            **changes,
        }
        names = [
            *(key for key in COMMON_PARAMETERS if key in merged),
            *sorted(merged.keys() - COMMON_PARAMETERS),
        ]
        vars(self).update(
            id=id,
            name=name,
            loop_depth=loop_depth,
            tail=tail,
            postupdate=postupdate,
            parameters=tuple((key, merged[key]) for key in names if merged[key] is not None),
            extras=extras,
        )

    def __hash__(self) -> int:
        # The planner hashes these all the time, and a few fields tell most apart.
        return hash((self.id, self.name, self.parameters))

    def get(self, name: str, default: Any = None) -> Any:
        """A parameter's value, or `default` if it is left open."""
        return next((value for key, value in self.parameters if key == name), default)

    @property
    def width(self) -> int | None:
        return cast(int | None, self.get("width"))

    @property
    def threads(self) -> int | None:
        return cast(int | None, self.get("threads"))

    @property
    def tile_m(self) -> int | None:
        return cast(int | None, self.get("tile_m"))

    @property
    def tile_n(self) -> int | None:
        return cast(int | None, self.get("tile_n"))

    def having(self, **parameters: Value | None) -> "Candidate":
        """The version with these parameters set, or left open where they are `None`."""
        return replace(self, **cast(dict[str, Any], parameters))

    def given(self) -> dict[str, Any]:
        """The fields and the parameters that are set, in order."""
        fields = ("id", "name", "loop_depth", "tail", "postupdate")
        return {name: getattr(self, name) for name in fields} | dict(self.parameters)

    def unnumbered(self) -> "Candidate":
        """The version itself, for comparing across ops, which number theirs independently."""
        return _unnumbered(self)


@lru_cache(maxsize=1024)
def _unnumbered(version: Candidate) -> Candidate:
    return replace(version, id=0)


NEUTRAL = Candidate(0, "any", loop_depth=2)
"""The version of an op that has no candidates. Any loop nest can host it."""


def as_flag(value: object) -> object:
    """Tools that have no `i1` write 0 and 1."""
    return bool(value) if isinstance(value, int) and value in (0, 1) else value


def _from_fields(given: Mapping[str, object], extras: frozenset[str] = frozenset()) -> Candidate:
    fields: dict[str, Any] = {}
    for name, expected in (
        _REQUIRED | {key: int for key in COMMON_PARAMETERS if key in given}
    ).items():
        if name not in given:
            raise VerifyException(f"candidate is missing the field '{name}'")
        fields[name] = as_flag(given[name]) if expected is bool else given[name]
        if type(fields[name]) is not expected:
            raise VerifyException(f"candidate field '{name}' must be {_WORDS[expected]}")
        least = 1 if name in COMMON_PARAMETERS else 0
        if expected is int and fields[name] < least:
            raise VerifyException(f"candidate field '{name}' must be at least {least}")
    own: list[tuple[str, Value]] = []
    for name, value in given.items():
        if isinstance(value, int | str):
            own += [] if name in fields else [(name, value)]
        elif name not in extras:
            raise VerifyException(
                f"candidate field '{name}' must be an integer, a boolean or a string"
            )
    return Candidate(**fields, parameters=own, extras=extras)


def plain(attribute: Attribute) -> object:
    """An integer, a boolean or a string as Python's own."""
    match attribute:
        case IntegerAttr():
            return bool(attribute.value.data) if attribute.type == i1 else attribute.value.data
        case StringAttr():
            return attribute.data
    return attribute


@irdl_attr_definition
class CandidateAttr(Data[Candidate]):
    """One version that an op may take.

    `#tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = true, postupdate = false>`
    """

    name = "tile.candidate"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Candidate:
        start, given = parser.pos, dict[str, object]()

        def parse_field() -> None:
            position, key = parser.pos, parser.parse_identifier()
            if key in given:
                parser.raise_error(f"candidate field '{key}' is given twice", position)
            parser.parse_punctuation("=")
            given[key] = plain(parser.parse_attribute())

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
            extras = frozenset(entry.data.keys() - _REQUIRED - set(COMMON_PARAMETERS))
            candidate = _from_fields({k: plain(v) for k, v in entry.data.items()}, extras)
        else:
            raise VerifyException("a candidate must be a #tile.candidate or a dictionary")
        if candidate.id in by_id:
            raise VerifyException(f"duplicate candidate id {candidate.id}")
        by_id[candidate.id] = candidate
    return tuple(by_id.values()) or (NEUTRAL,)
