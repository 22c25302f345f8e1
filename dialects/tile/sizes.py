"""What a function's author knows of the dynamic sizes of its arguments.

    func.func @main(%x: tensor<?x?x64xf32> {tile.sizes = [
        #tile.size<max = 16, hint = 4>, #tile.size<min = 8, multiple = 8, hint = 128>]})

A tensor has an entry for each dynamic axis, and an `index` has one. A kernel has one list, with an
entry for each of its first size arguments.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields

from xdsl.dialects.builtin import ArrayAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, BlockArgument, Data, SSAValue
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from fusec.diagnostics import error_at
from fusec.dialects.types import INDEX, is_tensor, shape_of

SIZES = "tile.sizes"
SIZE_CLASSES = "tile.size_classes"
"""On a function whose kernels may get further versions, which its ops do not list."""
LARGEST_SIZE = 2**63 - 1


@dataclass(frozen=True)
class SizeRange:
    """The range and the hint only steer the plan, so a size outside them is at worst slower."""

    min: int = 0
    max: int | None = None
    multiple: int = 1
    """Kernels rely on it, so each call checks it."""
    hint: int | None = None
    """The size to plan for."""

    @property
    def least(self) -> int:
        """The smallest size that is worth planning for, as a size of 0 runs nothing."""
        first = max(self.min + -self.min % self.multiple, self.multiple)
        return self.min if self.multiple == 1 else min(first, self.max or first)


@irdl_attr_definition
class SizeAttr(Data[SizeRange]):
    """One dynamic size, in the `tile.sizes` of an argument. Any field may be left out.

    `#tile.size<min = 8, max = 4096, multiple = 8, hint = 128>`
    """

    name = "tile.size"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> SizeRange:
        start, given = parser.pos, dict[str, int]()

        def entry() -> None:
            name = parser.parse_keyword_in({f.name for f in fields(SizeRange)} - given.keys())
            parser.parse_punctuation("=")
            position, least = parser.pos, int(name in ("multiple", "hint"))
            given[name] = parser.parse_integer(allow_boolean=False)
            if not least <= given[name] <= LARGEST_SIZE:
                parser.raise_error(f"'{name}' must be from {least} to 2^63 - 1", position)

        parser.parse_comma_separated_list(parser.Delimiter.ANGLE, entry)
        if given.get("min", 0) > given.get("max", LARGEST_SIZE):
            parser.raise_error("'min' must not be above 'max'", start)
        return SizeRange(**given)

    def print_parameter(self, printer: Printer) -> None:
        values = ((f, getattr(self.data, f.name)) for f in fields(SizeRange))
        entries = (f"{f.name} = {value}" for f, value in values if value != f.default)
        printer.print_string(f"<{', '.join(entries)}>")


def sizes_attr(ranges: Iterable[SizeRange]) -> Attribute:
    return ArrayAttr(map(SizeAttr, ranges))


def dynamic_axes(value: SSAValue) -> list[int | None]:
    """An `index` counts as a single axis, `None`."""
    if is_tensor(value):
        return [axis for axis, size in enumerate(shape_of(value)) if size is None]
    return [None] if value.type == INDEX else []


def declared_sizes(argument: BlockArgument) -> dict[int | None, SizeRange]:
    """By axis. It is empty if nothing is declared of the argument."""
    owner, axes = argument.block.parent_op(), dynamic_axes(argument)
    if owner is None:
        return {}
    if not isinstance(owner, FuncOp):
        listed = _ranges(owner.attributes.get(SIZES)) or []
        is_listed = axes == [None] and argument.index < len(listed)
        return {None: listed[argument.index]} if is_listed else {}
    if argument.block is not owner.body.first_block or argument.index >= len(owner.arg_attrs or ()):
        return {}
    assert owner.arg_attrs is not None
    if (given := owner.arg_attrs.data[argument.index].data.get(SIZES)) is None:
        return {}
    if (ranges := _ranges(given)) is None or len(ranges) != len(axes):
        wanted = f"a #tile.size for each of its {len(axes)} dynamic sizes"
        raise error_at(owner, f"the '{SIZES}' of argument {argument.index} must list {wanted}")
    return dict(zip(axes, ranges, strict=True))


def _ranges(listed: Attribute | None) -> list[SizeRange] | None:
    if not isinstance(listed, ArrayAttr):
        return None
    ranges = [each.data for each in listed.data if isinstance(each, SizeAttr)]
    return ranges if len(ranges) == len(listed) else None
