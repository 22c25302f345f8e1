"""A printer whose output reads back, with `dense` attributes as the same bits."""

from xdsl import printer
from xdsl.dialects.builtin import AnyFloat, DenseIntOrFPElementsAttr, i1
from xdsl.ir import Attribute, Operation

_LONGEST_LIST = 100
"""Elements. MLIR and xDSL print longer lists in hexadecimal too."""

_CHUNK = 2**20


class Printer(printer.Printer):
    """xDSL's prints `[0.0, -0.0]` as a splat, and makes a Python object of each weight."""

    def print_operation_type(self, op: Operation) -> None:
        if op.name == "scf.while" and not self.print_generic_format:
            # xDSL puts the location here, before the regions, where no parser expects it.
            self.print_function_type(op.operand_types, op.result_types)
        else:
            super().print_operation_type(op)

    def print_attribute(self, attribute: Attribute) -> None:
        if not isinstance(attribute, DenseIntOrFPElementsAttr) or _prints_well(attribute):
            super().print_attribute(attribute)
            return
        data = attribute.data.data
        if attribute.get_element_type() == i1:
            data = data.translate(b"\x00" + b"\x01" * 255)
        self.print_string('dense<"0x')
        for start in range(0, len(data), _CHUNK):
            self.print_string(data[start : start + _CHUNK].hex().upper())
        self.print_string('"> : ')
        self.print_attribute(attribute.type)


def _prints_well(attribute: DenseIntOrFPElementsAttr) -> bool:
    data, element = attribute.data.data, attribute.get_element_type()
    first = data[: element.compile_time_size]
    if data.startswith(first * min(len(attribute), _LONGEST_LIST)) and data == first * len(
        attribute
    ):
        return True
    looks_uniform = (
        len(attribute) <= _LONGEST_LIST and isinstance(element, AnyFloat) and attribute.is_splat()
    )
    return len(attribute) <= _LONGEST_LIST and not looks_uniform
