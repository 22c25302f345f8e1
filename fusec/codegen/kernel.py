"""Prints a `kernel.func` as a function that calls primitives."""

import re
import textwrap
from collections.abc import Sequence
from itertools import chain, repeat

from xdsl.dialects import arith
from xdsl.dialects.builtin import IntegerAttr, MemRefType, StringAttr, i32
from xdsl.ir import Operation, SSAValue
from xdsl.traits import Pure

from fusec.codegen.function import AND, ATOM, PRODUCT, SHIFT, FunctionPrinter, Text
from fusec.codegen.names import Names, comment
from fusec.dialects import device, kernel, tile
from fusec.dialects.types import constant_of, dtype_of, shape_of
from fusec.scalar_ops import SCALAR_OPS


def spell_parameter(value: SSAValue) -> str:
    return f"{dtype_of(value)}*" if isinstance(value.type, MemRefType) else "index"


def parameters_of(op: kernel.FuncOp) -> list[str]:
    """What a launch passes. The runtime adds a CPU kernel's task and workspace."""
    arguments = op.body.block.args
    return list(map(spell_parameter, arguments if op.threads.value.data else arguments[:-2]))


def print_kernel(op: kernel.FuncOp, name: str, passed: Sequence[str] = ()) -> str:
    """The parameters take their names from `passed`, the arguments of a launch."""
    printer, block, threads = _KernelPrinter(Names()), op.body.block, op.threads.value.data
    given = chain(passed, repeat(""))
    names = [printer.parameter(argument, next(given)) for argument in block.args]
    printer.print_ops(block)
    read_only = op.read_only_arguments()
    parameters = [
        f'"{"const " * (argument in read_only)}{parameter}"'
        for argument, parameter in zip(block.args, parameters_of(op), strict=False)
    ]
    parameters += [f"threads={threads}"] if threads else []
    parameters += [f"shared={op.shared_bytes}"] if op.shared_bytes else []
    if (size_class := device.size_class_of(op)) is not None:
        parameters.append(f"size_class={size_class}")
    summary = textwrap.wrap(comment(op.summary.data), 94)
    return "\n".join(
        [
            f"@device.kernel({', '.join(parameters)})",
            f"def {name}({', '.join(names)}):",
            *(f"    # {line}" for line in summary),
            *(printer.lines or ["    pass"]),
        ]
    )


class _KernelPrinter(FunctionPrinter):
    def parameter(self, value: SSAValue, passed: str) -> str:
        if not passed.isidentifier():
            return self.name(value)
        # The host's `x_d` is its argument `x` on the device, where a kernel is anyway.
        self.share([value], [self.names.fresh(passed.removesuffix("_d"))])
        return self.code(value)

    def name(self, value: SSAValue, hint: str = "t") -> str:
        """What is named after a parameter, as its load `x_v` is, follows it to its new name."""
        op = value.owner
        if isinstance(op, kernel.PrimitiveOp) and op.arguments and value.name_hint:
            source, (stem, _, suffix) = op.arguments[0], value.name_hint.rpartition("_")
            if isinstance(source.type, MemRefType) and stem == source.name_hint:
                self.share([value], [self.names.fresh(f"{self.code(source)}_{suffix}")])
                return self.code(value)
        return super().name(value, hint)

    def narrowed(self, value: SSAValue, text: Text) -> Text:
        # Numba computes in 64 bits. LLVM narrows a whole expression whose result is cut to 32.
        is_narrow = text.code.isidentifier() or text.code.endswith("_id()")
        return text if value.type != i32 or is_narrow else Text(f"p.i32({text.code})")

    def _argument(self, value: SSAValue) -> str:
        text = self.text(value)
        return text.code if constant_of(value) is not None else self.narrowed(value, text).code

    def print_arithmetic(self, op: Operation) -> Text:
        if not isinstance(op, (arith.DivUIOp, arith.RemUIOp, arith.FloorDivSIOp)):
            return super().print_arithmetic(op)
        divisor, is_remainder = constant_of(op.rhs), isinstance(op, arith.RemUIOp)
        if divisor and divisor.bit_count() == 1:
            if is_remainder:
                return self.infix(op.lhs, "&", Text(str(divisor - 1)), AND)
            return self.infix(op.lhs, ">>", Text(str(divisor.bit_length() - 1)), SHIFT)
        if isinstance(op, arith.FloorDivSIOp):
            return self.infix(op.lhs, "//", self.text(op.rhs), PRODUCT)
        return Text(
            f"p.{'imod' if is_remainder else 'idiv'}({self._argument(op.lhs)}, {self.code(op.rhs)})"
        )

    def print_op(self, op: Operation) -> None:
        if isinstance(op, kernel.ExitOp):
            self.line("return")
            return
        if not isinstance(op, kernel.PrimitiveOp):
            super().print_op(op)
            return
        name, operands, words = op.primitive, iter(op.arguments), []
        for parameter in op.parameters:
            if parameter.isupper():
                words.append(_literal(op, parameter))
            elif (operand := next(operands, None)) is not None:
                words.append(self._argument(operand))
        spelled = SCALAR_OPS[name].primitive if name in SCALAR_OPS else name
        call = f"p.{'scalar' if name == 'constant' else spelled}({', '.join(words)})"
        if op.result is None:
            self.line(call)
        else:
            hint = "c" if name == "constant" else "t"
            text = Text(_with_payload(op, call), ATOM)
            self.define(op.result, text, pure=op.has_trait(Pure), hint=hint)


def _literal(op: kernel.PrimitiveOp, parameter: str) -> str:
    if parameter in ("DTYPE", "LANES"):
        assert op.result is not None
        return f'"{dtype_of(op.result)}"' if parameter == "DTYPE" else str(shape_of(op.result)[0])
    match op.literal:
        case IntegerAttr(value=number):
            return str(number.data)
        case StringAttr(data=combiner):
            return f'"{combiner}"'
    assert isinstance(op.literal, tile.LiteralAttr)
    value = op.literal.data
    if not value.dtype.is_float:
        return str(value.elements[0].item())
    return re.sub("inf|nan", r"p.\g<0>", repr(float(value.elements[0])))


def _with_payload(op: kernel.PrimitiveOp, call: str) -> str:
    """A NaN other than the usual one is made from its bits."""
    if isinstance(op.literal, tile.LiteralAttr) and str(value := op.literal.data).startswith("0x"):
        return f'p.bitcast(p.scalar({value}, "ui{8 * value.dtype.size}"), "{value.dtype}")'
    return call
