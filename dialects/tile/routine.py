"""Calls of library routines."""

from collections.abc import Iterator, Mapping, Sequence

from xdsl.dialects.builtin import IndexType, TensorType
from xdsl.ir import Data, SSAValue
from xdsl.irdl import (
    AttrSizedOperandSegments,
    irdl_attr_definition,
    irdl_op_definition,
    prop_def,
    traits_def,
    var_operand_def,
    var_result_def,
)
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.traits import Pure

from fusec.dialects.operation import Op
from fusec.dialects.tile.base import Size, dynamic_sizes, require, require_tensor, static_shape
from fusec.dialects.types import dtype_of, shape_of, tensor_type
from fusec.dtypes import ARRAY_DTYPES, C128, PACKED_AS
from fusec.routines import Routine, Slot

Axis = int | str
"""What an axis stands for: an axis of the batch, by its number, or a size, by its letter."""


@irdl_attr_definition
class RoutineAttr(Data[Routine]):
    """A routine of `fusec/routines.py`, its type and flags: `#tile.routine<potrf, f32, "L">`."""

    name = "tile.routine"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Routine:
        with parser.in_angle_brackets():
            position, name = parser.pos, parser.parse_identifier()
            parser.parse_punctuation(",")
            if (dtype := ARRAY_DTYPES.get(str(parser.parse_type()))) is None:
                parser.raise_error("expected a supported element type", position)
            flags = parser.parse_str_literal() if parser.parse_optional_punctuation(",") else ""
            if fault := (routine := Routine(name, dtype, flags)).fault():
                parser.raise_error(fault, position)
            return routine

    def print_parameter(self, printer: Printer) -> None:
        flags = f', "{self.data.flags}"' if self.data.flags else ""
        printer.print_string(f"<{self.data.name}, {self.data.dtype}{flags}>")


def _tail(slot: Slot) -> tuple[int, ...]:
    """A `complex<f64>` takes a last axis."""
    return (2,) if slot.dtype is C128 else ()


@irdl_op_definition
class RoutineOp(Op):
    """Calls a library for each element of a batch, the leading axes. Nothing fuses with it.

    Matrices are column-major, and complex numbers are packed as they are in arguments. `sizes` has
    one operand for each `?` of the results.

    %l, %info = tile.routine <potrf, f32, "L">(%a)
      : (tensor<8x4x4xf32>) -> (tensor<8x4x4xf32>, tensor<8xi32>)
    """

    name = "tile.routine"

    inputs = var_operand_def(TensorType)
    sizes = var_operand_def(IndexType)
    routine = prop_def(RoutineAttr)
    outputs = var_result_def(TensorType)

    traits = traits_def(Pure())
    irdl_options = (AttrSizedOperandSegments(as_property=True),)
    assembly_format = (
        "$routine `(` $inputs `)` (`sizes` `(` $sizes^ `)`)? attr-dict"
        " `:` functional-type($inputs, $outputs)"
    )

    def __init__(
        self,
        routine: Routine,
        inputs: Sequence[SSAValue],
        batch: Sequence[Size],
        sizes: Mapping[str, Size],
    ) -> None:
        shapes = [[*batch, *(sizes[k] for k in s.letters), *_tail(s)] for s in routine.results]
        types = [
            tensor_type(static_shape(shape), PACKED_AS.get(slot.dtype, slot.dtype))
            for shape, slot in zip(shapes, routine.results, strict=True)
        ]
        super().__init__(
            operands=[inputs, [size for shape in shapes for size in dynamic_sizes(shape)]],
            properties={"routine": RoutineAttr(routine)},
            result_types=[types],
        )

    @property
    def batch_rank(self) -> int:
        first = self.routine.data.operands[0]
        return len(shape_of(self.inputs[0])) - len(first.letters) - len(_tail(first))

    def result_sizes(self, number: int) -> list[Size]:
        earlier = sum(shape_of(result).count(None) for result in self.outputs[:number])
        dynamic = iter(self.sizes[earlier:])
        return [next(dynamic) if n is None else n for n in shape_of(self.outputs[number])]

    def axes(self) -> dict[Axis, list[tuple[SSAValue, int]]]:
        """The axes of operands and results, in sets that must have one size."""
        found: dict[Axis, list[tuple[SSAValue, int]]] = {}
        for value, slot in self._slots():
            meanings: list[Axis] = [*range(self.batch_rank), *slot.letters]
            for axis, meaning in enumerate(meanings):
                found.setdefault(meaning, []).append((value, axis))
        return found

    def _slots(self) -> Iterator[tuple[SSAValue, Slot]]:
        yield from zip(self.inputs, self.routine.data.operands, strict=True)
        yield from zip(self.outputs, self.routine.data.results, strict=True)

    def verify_(self) -> None:
        routine = self.routine.data
        require(routine.fault() is None, routine.fault() or "")
        require(routine.name != "gemm", "a product is written as tile.matmul")
        taken, given = len(routine.operands), len(routine.results)
        require(
            (len(self.inputs), len(self.outputs)) == (taken, given),
            f"{routine.name} has {taken} operands and {given} results",
        )
        require(self.batch_rank >= 0, f"the first operand of {routine.name} has too few axes")
        for value, slot in self._slots():
            require_tensor(value.type)
            shape, rank = shape_of(value), self.batch_rank + len(slot.letters)
            require(
                dtype_of(value) is PACKED_AS.get(slot.dtype, slot.dtype)
                and (len(shape), shape[rank:]) == (rank + len(_tail(slot)), _tail(slot)),
                f"{value.type} does not hold {slot.dtype} in {rank} axes",
            )
        wanted = sum(shape_of(result).count(None) for result in self.outputs)
        require(wanted == len(self.sizes), f"the results have {wanted} dynamic sizes")
        known: dict[Axis, int] = {}
        for meaning, axes in self.axes().items():
            sizes = sorted({n for x, axis in axes if (n := shape_of(x)[axis]) is not None})
            require(len(sizes) < 2, f"the sizes {sizes} of {routine.name} must be equal")
            if sizes:
                known[meaning] = sizes[0]
        if known.keys() >= set(routine.letters):
            misfit = routine.misfit({letter: known[letter] for letter in routine.letters})
            require(misfit is None, misfit or "")
