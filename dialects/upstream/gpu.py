"""The `gpu` ops that manage memory, in the custom and generic forms that MLIR prints."""

from typing import Any, Self

from xdsl.dialects import gpu
from xdsl.dialects.builtin import DYNAMIC_INDEX, IndexType, MemRefType, UnitAttr
from xdsl.ir import Attribute, Data, SSAValue
from xdsl.irdl import (
    AttrSizedOperandSegments,
    IRDLOperation,
    irdl_attr_definition,
    irdl_op_definition,
    operand_def,
    opt_prop_def,
    opt_result_def,
    result_def,
    var_operand_def,
)
from xdsl.parser import AttrParser, Parser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from fusec.dialects.upstream.base import mended, parse_values, print_values


class _AsyncOp(IRDLOperation):
    """An op that starts with `async [%token, ...]`, both parts optional."""

    @property
    def dependencies(self) -> list[SSAValue]:
        return [value for value in self.operands if isinstance(value.type, gpu.AsyncTokenType)]

    @staticmethod
    def parse_async(parser: Parser) -> tuple[list[Attribute], list[SSAValue]]:
        token = gpu.AsyncTokenType()
        results: list[Attribute] = [token] if parser.parse_optional_keyword("async") else []
        return results, parse_values(parser, parser.Delimiter.SQUARE, token)

    def print_async(self, printer: Printer) -> None:
        if gpu.AsyncTokenType() in self.result_types:
            printer.print_string(" async")
        if self.dependencies:
            print_values(printer, " []", self.dependencies)


@irdl_op_definition
class AllocOp(_AsyncOp):
    """`%buffer, %token = gpu.alloc async [%before] (%n) : memref<?xf32>`"""

    name = "gpu.alloc"

    asyncDependencies = var_operand_def(gpu.AsyncTokenType)
    dynamicSizes = var_operand_def(IndexType)
    symbolOperands = var_operand_def(IndexType)
    hostShared = opt_prop_def(UnitAttr)
    result = result_def(MemRefType)
    asyncToken = opt_result_def(gpu.AsyncTokenType)

    irdl_options = (AttrSizedOperandSegments(as_property=True),)

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        token, dependencies = cls.parse_async(parser)
        shared = UnitAttr() if parser.parse_optional_keyword("host_shared") else None
        sizes = parse_values(parser, parser.Delimiter.PAREN, IndexType())
        symbols = parse_values(parser, parser.Delimiter.SQUARE, IndexType())
        attributes = parser.parse_optional_attr_dict()
        parser.parse_punctuation(":")
        return cls.build(
            operands=[dependencies, sizes, symbols],
            result_types=[parser.parse_type(), token],
            properties={"hostShared": shared},
            attributes=attributes,
        )

    def print(self, printer: Printer) -> None:
        self.print_async(printer)
        if self.hostShared is not None:
            printer.print_string(" host_shared")
        print_values(printer, " ()", self.dynamicSizes)
        if self.symbolOperands:
            print_values(printer, "[]", self.symbolOperands)
        printer.print_op_attributes(self.attributes)
        printer.print_string(" : ")
        printer.print_attribute(self.result.type)

    def verify_(self) -> None:
        needed = self.result.type.get_shape().count(DYNAMIC_INDEX)
        if len(self.dynamicSizes) != needed:
            raise VerifyException(f"expected {needed} sizes, but got {len(self.dynamicSizes)}")


class _BufferOp(_AsyncOp):
    """`op async [%before] %a, %b : A, B`"""

    asyncToken = opt_result_def(gpu.AsyncTokenType)

    @classmethod
    def create(cls, **parts: Any) -> Self:
        # xDSL prints segment sizes for these ops, which MLIR does not have.
        attributes = dict(parts.pop("attributes", {}))
        attributes.pop("operandSegmentSizes", None)
        return super().create(attributes=attributes, **parts)

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        token, dependencies = cls.parse_async(parser)
        start, bare = parser.pos, parser.Delimiter.NONE
        buffers = parser.parse_comma_separated_list(bare, parser.parse_unresolved_operand)
        attributes = parser.parse_optional_attr_dict()
        parser.parse_punctuation(":")
        types = parser.parse_comma_separated_list(bare, parser.parse_type)
        operands = [*dependencies, *parser.resolve_operands(buffers, types, start)]
        return cls.create(operands=operands, result_types=token, attributes=attributes)

    def print(self, printer: Printer) -> None:
        self.print_async(printer)
        buffers = self.operands[len(self.dependencies) :]
        printer.print_string(" ")
        printer.print_list(buffers, printer.print_ssa_value)
        printer.print_op_attributes(self.attributes)
        printer.print_string(" : ")
        printer.print_list([buffer.type for buffer in buffers], printer.print_attribute)


@irdl_op_definition
class DeallocOp(_BufferOp):
    name = "gpu.dealloc"

    asyncDependencies = var_operand_def(gpu.AsyncTokenType)
    buffer = operand_def(MemRefType)


@irdl_op_definition
class MemcpyOp(_BufferOp):
    name = "gpu.memcpy"

    asyncDependencies = var_operand_def(gpu.AsyncTokenType)
    dst = operand_def(MemRefType)
    src = operand_def(MemRefType)


@irdl_op_definition
class MemsetOp(_BufferOp):
    name = "gpu.memset"

    asyncDependencies = var_operand_def(gpu.AsyncTokenType)
    dst = operand_def(MemRefType)
    value = operand_def()


@irdl_op_definition
class WaitOp(_AsyncOp):
    """`%token = gpu.wait async [%a, %b]`"""

    name = "gpu.wait"

    asyncDependencies = var_operand_def(gpu.AsyncTokenType)
    asyncToken = opt_result_def(gpu.AsyncTokenType)

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        token, dependencies = cls.parse_async(parser)
        attributes = parser.parse_optional_attr_dict()
        return cls.create(operands=dependencies, result_types=token, attributes=attributes)

    def print(self, printer: Printer) -> None:
        self.print_async(printer)
        printer.print_op_attributes(self.attributes)


@irdl_attr_definition
class AddressSpaceAttr(Data[str]):
    """`#gpu.address_space<workgroup>`"""

    name = "gpu.address_space"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> str:
        with parser.in_angle_brackets():
            return parser.parse_identifier()

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(f"<{self.data}>")


GPU = mended(gpu.GPU, [AllocOp, DeallocOp, MemcpyOp, MemsetOp, WaitOp], [AddressSpaceAttr])
