"""Prints a host function as calls on the device."""

import math
from collections.abc import Mapping, Sequence

from xdsl.dialects import arith, cf, func, scf
from xdsl.dialects.builtin import ModuleOp, i1
from xdsl.ir import Operation, SSAValue

from fusec.codegen.function import COMPARISON, PRODUCT, FunctionPrinter, Text
from fusec.codegen.names import Names
from fusec.diagnostics import position_of
from fusec.dialects import device, tile
from fusec.dialects.device import overwritten_arguments
from fusec.dialects.types import Shape, constant_of, dtype_of, shape_of
from fusec.dtypes import DType
from fusec.runtime import indices
from fusec.templates.devices import device_of


def _tuple(items: list[str]) -> str:
    return f"({', '.join(items)}{',' * (len(items) == 1)})"


def _message(op: cf.AssertOp) -> str:
    position = position_of(op)
    return ascii(f"{position}: error: {op.msg.data}" if position else op.msg.data)


def _assert_on(read: device.ReadOp) -> cf.AssertOp | None:
    """The assert that is the value's only use, if no other assert can come between the two."""
    op = read.next_op
    while op is not None and not isinstance(op, cf.AssertOp) and not op.regions:
        op = op.next_op
    is_only_user = op is read.result.get_user_of_unique_use()
    return op if isinstance(op, cf.AssertOp) and is_only_user else None


def print_host(
    op: func.FuncOp,
    name: str,
    names: Names,
    symbols: Mapping[object, str],
    passed: dict[str, list[str]],
) -> str:
    """`symbols` has the module's name for each kernel's symbol and each constant's literal.

    `passed` gains, for each kernel's symbol, the arguments of its first launch as they are printed.
    """
    printer = _HostPrinter(names, symbols, passed)
    arguments = [printer.name(value, f"arg{value.index}") for value in op.args]
    if donated := overwritten_arguments(op):
        call = f"device.donate({_tuple(arguments)}, {_tuple(list(map(str, donated)))})"
        printer.line(f"{_tuple([arguments[n] for n in donated])} = {call}")
    taken, given = tile.array_types(op)
    end = op.get_return_op()
    values = zip((*op.args, *(end.operands if end else ())), (*taken, *given), strict=False)
    printer.complex = {x: array for x, array in values if array and array[0].kind == "complex"}
    for value, argument, array in zip(op.args, arguments, taken, strict=True):
        if array:
            check = f'argument({argument}, "{argument}", "{array[0]}", {array[1]})'
        else:
            check = f'scalar({argument}, "{argument}", "{"i1" if value.type == i1 else "index"}")'
        printer.line(f"{argument} = device.{check}")
    printer.print_ops(op.body.block)
    header = [f"def {name}({', '.join(arguments)}):"]
    if _has_native_loops(op):
        header.insert(0, "@device.native_loops")
    return "\n".join([*header, *printer.lines])


def _has_native_loops(op: func.FuncOp) -> bool:
    module = op.parent_op()
    is_on_cpu = isinstance(module, ModuleOp) and not device_of(module).is_gpu
    return is_on_cpu and any(isinstance(each, scf.ForOp | scf.WhileOp) for each in op.walk())


class _HostPrinter(FunctionPrinter):
    def __init__(
        self, names: Names, symbols: Mapping[object, str], passed: dict[str, list[str]]
    ) -> None:
        super().__init__(names)
        self.symbols, self.passed = symbols, passed
        self.complex: dict[SSAValue, tuple[DType, Shape]] = {}
        """The arguments and results that are complex arrays to the caller."""
        self._checked: set[Operation] = set()

    def print_arithmetic(self, op: Operation) -> Text:
        name = op.name.removeprefix("arith.")
        if isinstance(op, arith.CmpiOp):
            name = arith.CMPI_COMPARISON_OPERATIONS[op.predicate.value.data]
        if name not in indices.__all__ or i1 in op.operand_types:
            return super().print_arithmetic(op)
        a, b = op.operands
        if (constant_of(b) or 0) > 0 and name in ("floordivsi", "ceildivsi"):
            if name == "floordivsi":
                return self.infix(a, "//", self.text(b), PRODUCT)
            return Text(f"-(-{self.text(a).within(PRODUCT + 1)} // {self.code(b)})", PRODUCT)
        return Text(f"indices.{name}({self.code(a)}, {self.code(b)})")

    def _extent(self, buffer: SSAValue, sizes: Sequence[SSAValue]) -> str:
        """A buffer's length and element type, as arguments."""
        static = math.prod(size for size in shape_of(buffer) if size is not None)
        factors = [
            self.text(size).within(PRODUCT if len(sizes) > 1 or static != 1 else 0)
            for size in sizes
        ]
        factors += [str(static)] if static != 1 or not sizes else []
        return f'{" * ".join(factors)}, "{dtype_of(buffer)}"'

    def _call(self, op: Operation, method: str, *arguments: str, hint: str = "buffer") -> None:
        call = f"device.{method}({', '.join(arguments)})"
        if op.results:
            self.define(op.results[0], Text(call), pure=False, hint=hint)
        else:
            self.line(call)

    def print_op(self, op: Operation) -> None:
        code = self.code
        match op:
            case tile.DimOp():
                self.define(
                    op.result, Text(f"{code(op.source)}.shape[{op.axis.value.data}]"), hint="n"
                )
            case device.ToDeviceOp():
                name = self.names.fresh(f"{code(op.tensor)}_d")
                self.share([op.buffer], [name])
                flag = ", donated=True" if op.donated else ""
                buffer = f"device.to_device({code(op.tensor)}{flag})"
                buffer = f"device.packed({buffer})" if op.tensor in self.complex else buffer
                self.line(f"{name} = {buffer}")
            case device.AllocOp():
                is_freed = any(isinstance(use.operation, device.FreeOp) for use in op.buffer.uses)
                method, hint = ("scratch", "scratch") if is_freed else ("allocate", "out")
                self._call(op, method, self._extent(op.buffer, op.sizes), hint=hint)
            case device.FreeOp():
                self._call(op, "release", code(op.buffer))
            case device.ViewOp():
                self._call(
                    op, "view", code(op.source), code(op.offset), self._extent(op.buffer, op.sizes)
                )
            case device.ConstantOp():
                self.share([op.buffer], [self.symbols[op.value.data]])
            case device.CopyOp():
                self._call(op, "copy", code(op.source), code(op.target))
            case device.ReadOp() if (guard := _assert_on(op)) is not None:
                self._checked.add(guard)
                self.line(f"device.check({code(op.buffer)}, {_message(guard)})")
            case device.ReadOp():
                self._call(op, "read", code(op.buffer), hint="value")
            case device.ToHostOp():
                sizes = map(code, op.sizes)
                shape = [next(sizes) if size is None else str(size) for size in shape_of(op.tensor)]
                buffer = code(op.buffer)
                if array := self.complex.get(op.tensor):
                    buffer = f'device.complex({buffer}, "{array[0]}")'
                    del shape[len(array[1]) :]
                self.define(
                    op.tensor,
                    Text(f"device.to_host({buffer}, {_tuple(shape)})"),
                    hint="result",
                )
            case device.LaunchOp():
                symbol = op.kernel.root_reference.data
                arguments = [code(value) for value in (*op.sizes, *op.inputs, *op.outputs)]
                self.passed.setdefault(symbol, arguments)
                workspace = [] if op.workspace is None else [code(op.workspace)]
                self._call(
                    op, "launch", self.symbols[symbol], code(op.grid), _tuple(arguments), *workspace
                )
            case cf.AssertOp() if op in self._checked:
                pass
            case cf.AssertOp():
                self.line(f"if not {self.text(op.arg).within(COMPARISON)}:")
                self.line(f"    device.fail({_message(op)})")
            case func.ReturnOp():
                self.line(f"return {', '.join(map(code, op.operands)) or '()'}")
            case _:
                super().print_op(op)
