"""The parts of a custom form. Each reads its text, and writes it again."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX, DenseArrayBase, i64
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.printer import Printer
from xdsl.traits import IsTerminator
from xdsl.utils.exceptions import VerifyException

from fusec.dialects.upstream.table.properties import Property
from fusec.dialects.upstream.table.signature import Slot

_RESULT_NAMES = re.compile(r"%[\w$.-]+(:\d+)?(\s*,\s*%[\w$.-]+(:\d+)?)*\s*=")

Values = Mapping[str, Sequence[SSAValue]]
"""An op's operands and results, by the names in its signature."""


@dataclass
class Reading:
    """What has been read of one op so far."""

    parser: Parser
    operands: dict[str, Sequence[UnresolvedOperand]] = field(default_factory=dict)
    types: dict[str, Sequence[Attribute]] = field(default_factory=dict)
    properties: dict[str, Attribute] = field(default_factory=dict)
    attributes: dict[str, Attribute] = field(default_factory=dict)
    regions: list[Region] = field(default_factory=list)
    arguments: list[Parser.Argument] | None = None
    """Those of the next region, if they are named before it."""

    def takes(self, text: str) -> bool:
        return self.parser.parse_optional_characters(text) is not None

    def in_parens(self, item: Callable[[], Any]) -> list[Any]:
        return self.parser.parse_comma_separated_list(self.parser.Delimiter.PAREN, item)

    def separated(self, item: Callable[[], Any]) -> list[Any]:
        """Any number of items with commas between them. `item` gives None where there is none."""
        found = [] if (first := item()) is None else [first]
        while found and self.takes(","):
            found.append(self.parser.expect(item, "expected another item after ','"))
        return found


@dataclass
class Writing:
    """One op that is being printed."""

    printer: Printer
    op: Operation
    values: Values
    attributes: Mapping[str, Attribute]
    """Those of the attribute dictionary, which has the properties with no place of their own."""
    regions_written: int = 0
    names_arguments: bool = False
    """Whether those of the next region have been written before it."""

    def put(self, *parts: Any) -> None:
        """Writes text, values and attributes. The items of a list get commas between them."""
        for part in parts:
            if isinstance(part, str):
                self.printer.print_string(part)
            elif isinstance(part, SSAValue):
                self.printer.print_ssa_value(part)
            elif isinstance(part, Attribute):
                self.printer.print_attribute(part)
            else:
                self.printer.print_list(part, self.put)

    def put_rows(self, rows: Iterable[Sequence[Any]]) -> None:
        """Writes the parts of each row together, with commas between the rows."""
        self.printer.print_list(rows, lambda row: self.put(*row))

    def types(self, name: str) -> list[Attribute]:
        return [value.type for value in self.values[name]]


@dataclass
class Element:
    space: str = field(default="", kw_only=True)
    """What is written before it."""

    def read(self, r: Reading) -> bool:
        """False, with nothing consumed, if it is not there."""
        raise NotImplementedError

    def write(self, w: Writing) -> None:
        raise NotImplementedError

    def is_present(self, w: Writing) -> bool | None:
        """None for plain text."""
        return None

    def verify(self, op: Operation, values: Values) -> None:
        """Raises if the op lacks what this element writes."""

    def missing(self) -> str | None:
        """What to ask for if it is not there. None if it may be left out."""
        return None

    def properties(self) -> Sequence[str]:
        """Those that it writes."""
        return ()


@dataclass
class Literal(Element):
    text: str

    def read(self, r: Reading) -> bool:
        return r.takes(self.text)

    def write(self, w: Writing) -> None:
        w.put(self.space + self.text)

    def missing(self) -> str:
        return f"'{self.text}'"


@dataclass
class Operands(Element):
    slot: Slot

    def read(self, r: Reading) -> bool:
        parser, one = r.parser, r.parser.parse_optional_unresolved_operand
        # Where operands may end an op, the names that follow may be the next op's results.
        if self.slot.count and _RESULT_NAMES.match(parser.lexer.input.content, parser.pos):
            return False
        found = r.separated(one) if self.slot.count == "*" else [x for x in [one()] if x]
        if found:
            r.operands[self.slot.name] = found
        return bool(found)

    def write(self, w: Writing) -> None:
        if values := w.values[self.slot.name]:
            w.put(self.space, values)

    def is_present(self, w: Writing) -> bool:
        return bool(w.values[self.slot.name])

    def missing(self) -> str | None:
        return None if self.slot.count else "an operand"


class Types(Operands):
    def read(self, r: Reading) -> bool:
        one = r.parser.parse_optional_type
        found = r.separated(one) if self.slot.count == "*" else [x for x in [one()] if x]
        if found:
            r.types[self.slot.name] = found
        return bool(found)

    def write(self, w: Writing) -> None:
        if types := w.types(self.slot.name):
            w.put(self.space, types)

    def missing(self) -> str | None:
        return None if self.slot.count else "a type"


@dataclass
class Mixed(Element):
    """`%n, 4`: numbers in a property, and an operand for each that is not known."""

    dynamic: str
    static: str

    def read(self, r: Reading) -> bool:
        def item() -> UnresolvedOperand | int | None:
            operand = r.parser.parse_optional_unresolved_operand()
            return operand or r.parser.parse_optional_integer(allow_boolean=False)

        items = r.separated(item)
        r.operands[self.dynamic] = [x for x in items if not isinstance(x, int)]
        numbers = [x if isinstance(x, int) else DYNAMIC_INDEX for x in items]
        r.properties[self.static] = DenseArrayBase.from_list(i64, numbers)
        return bool(items)

    def write(self, w: Writing) -> None:
        static: Any = w.op.properties[self.static]
        dynamic = iter(w.values[self.dynamic])
        w.put([next(dynamic) if n == DYNAMIC_INDEX else str(n) for n in static.get_values()])

    def verify(self, op: Operation, values: Values) -> None:
        static: Any = op.properties.get(self.static)
        if static is None or static.get_values().count(DYNAMIC_INDEX) != len(values[self.dynamic]):
            raise VerifyException(f"'{self.static}' must have a `?` for each of `{self.dynamic}`")

    def properties(self) -> Sequence[str]:
        return [self.static]


@dataclass
class Value(Element):
    """One property."""

    name: str
    kind: Property

    def read(self, r: Reading) -> bool:
        if (value := self.kind.read(r.parser)) is not None:
            r.properties[self.name] = value
        return value is not None

    def write(self, w: Writing) -> None:
        w.put(self.space)
        self.kind.write(w.printer, w.op.properties.get(self.name, self.kind.default))

    def is_present(self, w: Writing) -> bool:
        return w.op.properties.get(self.name, self.kind.default) != self.kind.default

    def verify(self, op: Operation, values: Values) -> None:
        if op.properties.get(self.name, self.kind.default) is None:
            raise VerifyException(f"'{self.name}' is missing")

    def missing(self) -> str:
        return f"a value for '{self.name}'"

    def properties(self) -> Sequence[str]:
        return [self.name]


@dataclass
class Dictionary(Element):
    """The attributes. Before LLVM 24, properties were among them."""

    keyword: bool

    def read(self, r: Reading) -> bool:
        if self.keyword and not r.takes("attributes"):
            return False
        found = r.parser.parse_optional_attr_dict()
        r.attributes |= found
        return bool(found)

    def write(self, w: Writing) -> None:
        w.printer.print_op_attributes(w.attributes, print_keyword=self.keyword)


@dataclass
class Body(Element):
    """The next region."""

    terminator: str | None
    """The op that ends it, which may be left out when it has nothing to say."""

    def read(self, r: Reading) -> bool:
        if (region := r.parser.parse_optional_region(r.arguments)) is None:
            return False
        r.regions.append(region)
        r.arguments = None
        if self.terminator:
            if (block := region.last_block) is None:
                region.add_block(block := Block())
            if not (block.last_op and block.last_op.has_trait(IsTerminator)):
                block.add_op(self._implicit(r.parser))
        return True

    def _implicit(self, parser: Parser) -> Operation:
        regions = [Region(Block())] if self.terminator == "scf.forall.in_parallel" else []
        return parser.ctx.get_op(self.terminator or "").create(regions=regions)

    def write(self, w: Writing) -> None:
        region = w.op.regions[w.regions_written]
        end = region.last_block.last_op if region.last_block else None
        is_implied = (
            end is not None
            and end.name == self.terminator
            and region.first_block is region.last_block
            and not (end.operands or end.attributes or end.properties)
            and len(list(end.walk())) == 1
        )
        w.put(self.space)
        w.printer.print_region(region, not w.names_arguments, False, not is_implied)
        w.regions_written += 1
        w.names_arguments = False

    def is_present(self, w: Writing) -> bool:
        return w.op.regions[w.regions_written].first_block is not None

    def missing(self) -> str:
        return "a region"


@dataclass
class Directive(Element):
    """A part with a syntax of its own. It writes its own spaces."""

    reader: Callable[[Reading], None]
    writer: Callable[[Writing], None]
    covers: Sequence[str] = ()
    """The properties that it writes."""

    def read(self, r: Reading) -> bool:
        self.reader(r)
        return True

    def write(self, w: Writing) -> None:
        self.writer(w)

    def properties(self) -> Sequence[str]:
        return self.covers


@dataclass
class OptionalGroup(Element):
    """It is read if its first element is there, and written if its first value is."""

    elements: Sequence[Element]
    is_retired: bool = False
    """Only an older LLVM wrote it."""

    def read(self, r: Reading) -> bool:
        first, *rest = self.elements
        if not first.read(r):
            return False
        read_all(rest, r)
        return True

    def write(self, w: Writing) -> None:
        if self.is_present(w):
            for element in self.elements:
                element.write(w)

    def is_present(self, w: Writing) -> bool:
        answers = (element.is_present(w) for element in self.elements)
        return not self.is_retired and next(answer for answer in answers if answer is not None)

    def properties(self) -> Sequence[str]:
        return [name for element in self.elements for name in element.properties()]


def read_all(elements: Sequence[Element], r: Reading) -> None:
    for element in elements:
        if not element.read(r) and (wanted := element.missing()):
            r.parser.raise_error(f"expected {wanted}")
