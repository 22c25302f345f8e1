"""The one class of op, which a row of the table specialises."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, TypeVar

from xdsl.dialects.builtin import (
    DenseArrayBase,
    DenseIntOrFPElementsAttr,
    IntegerAttr,
    IntegerType,
    TensorType,
    TupleType,
)
from xdsl.ir import Attribute, Operation
from xdsl.utils.exceptions import VerifyException

from fusec.dialects.stablehlo.attributes import TokenType
from fusec.dialects.tile.base import require

if TYPE_CHECKING:
    from fusec.dialects.stablehlo.syntax import Reader

A = TypeVar("A", bound=Attribute)

ANY = range(2**31)


@dataclass(frozen=True)
class Row:
    """How many operands, results and regions an op has, what else must hold, and its syntax."""

    operands: int | range
    check: Callable[["HloOp"], None] | None = None
    keywords: dict[str, str] = field(default_factory=dict)
    """The property that each `keyword = value` after the operands gives."""
    read: Callable[["Reader"], None] | None = None
    """Reads a syntax of the op's own. Such an op prints in generic form."""
    results: int | range = 1
    regions: int | range = 0
    takes_tuples: bool = False


class HloOp(Operation):
    """An op of StableHLO, CHLO or Shardy. The accessors raise on a malformed property."""

    row: ClassVar[Row]

    def verify_(self) -> None:
        for what in ("operands", "results", "regions"):
            wanted, given = getattr(self.row, what), len(getattr(self, what))
            if isinstance(wanted, int):
                require(given == wanted, f"expected {wanted} {what}, but there are {given}")
            else:
                require(given in wanted, f"expected at least {wanted.start} {what}")
        for region in self.regions:
            end = region.block.last_op if len(region.blocks) == 1 else None
            require(
                end is not None and end.name == "stablehlo.return",
                "a region must be one block that ends in stablehlo.return",
            )
        if self.row.check:
            for value in (*self.operands, *self.results):
                is_tuple = self.row.takes_tuples and isinstance(value.type, (TupleType, TokenType))
                if not (isinstance(value.type, TensorType) or is_tuple):
                    raise VerifyException(f"expected a ranked tensor, not {value.type}")
            self.row.check(self)

    def find(self, name: str) -> Attribute | None:
        """A property. Older producers put these among the attributes."""
        return self.properties.get(name, self.attributes.get(name))

    def get(self, name: str, kind: type[A]) -> A:
        if not isinstance(value := self.find(name), kind):
            raise VerifyException(f"'{name}' is {'missing' if value is None else 'malformed'}")
        return value

    def integer(self, name: str, default: int | None = None) -> int:
        if default is not None and self.find(name) is None:
            return default
        number: int = self.get(name, IntegerAttr).value.data
        return number

    def integers(
        self, name: str, count: int | None = None, default: int | None = None
    ) -> Sequence[int]:
        """A list of `count` integers, which are all `default` if the property is left out."""
        value = self.find(name)
        if value is None and count is not None and default is not None:
            return [default] * count
        if isinstance(value, DenseIntOrFPElementsAttr):
            element, size = value.get_element_type(), math.prod(value.get_shape())
        else:
            value = self.get(name, DenseArrayBase)
            element, size = value.elt_type, len(value)
        require(isinstance(element, IntegerType), f"'{name}' must hold integers")
        require(count in (None, size), f"'{name}' needs {count} entries, but has {size}")
        numbers = [number for number in value.iter_values() if isinstance(number, int)]
        return numbers if len(numbers) == size else numbers * size
