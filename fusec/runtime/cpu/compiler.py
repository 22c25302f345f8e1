"""Compiles a kernel to object code: the front end builds its IR, and LLVM does the rest."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from llvmlite import binding, ir

from fusec.dtypes import DTYPES, I64, UI8, DType
from fusec.guard import compiling
from fusec.primitives.cpu.machine import target_processor
from fusec.primitives.cpu.target import Cpu
from fusec.primitives.llvm.values import Native, Pointer, Vec, llvm_type, stored
from fusec.runtime.backend import Kernel
from fusec.runtime.cpu.frontend.builtins import BUILTINS
from fusec.runtime.cpu.frontend.bytecode import recovered
from fusec.runtime.cpu.frontend.host_calls import host_builtins
from fusec.runtime.cpu.frontend.lowering import Lowering
from fusec.runtime.cpu.frontend.numbers import Numbers
from fusec.runtime.cpu.frontend.refusal import NotCompilable
from fusec.runtime.cpu.frontend.variables import Widened
from fusec.runtime.native.linker import ENTRY
from fusec.runtime.source import definition

_WORD = llvm_type(I64)


@compiling(interruptible=False)
def compile_object(kernel: Kernel) -> bytes:
    """Position-independent code that exports `ENTRY`."""
    with _optimized(kernel) as (machine, module):
        return bytes(machine.emit_object(module))


@compiling(interruptible=False)
def compile_assembly(kernel: Kernel) -> str:
    with _optimized(kernel) as (machine, module):
        return str(machine.emit_assembly(module))


@contextmanager
def _optimized(kernel: Kernel) -> Iterator[tuple[Any, Any]]:
    text = str(_lower(kernel))
    machine = target_processor().target_machine()
    # The templates have vectorised and unrolled already.
    options = binding.create_pipeline_tuning_options(speed_level=2)
    options.loop_vectorization = options.loop_interleaving = options.loop_unrolling = False
    options.slp_vectorization = False
    # An LLVM context keeps every constant that it has seen, so each kernel has its own.
    with binding.create_context() as context, _parsed(text, context, kernel) as module:
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        builder = binding.create_pass_builder(machine, options)
        passes = builder.getModulePassManager()
        passes.run(module, builder)
        # llvmlite's own `close` misses this method, and leaks the passes.
        binding.newpassmanagers.NewPassManager._dispose(passes)
        passes.detach()
        yield machine, module


def _parsed(text: str, context: Any, kernel: Kernel) -> Any:
    module = None
    try:
        module = binding.parse_assembly(text, context)
        module.verify()
    except RuntimeError as error:
        if module is not None:
            module.close()  # It must not outlive its context.
        raise NotCompilable(f"LLVM refuses it: {error}").error(kernel.function) from None
    return module


def _lower(kernel: Kernel) -> Any:
    function, wider = kernel.function, dict[object, DType]()
    try:
        tree = definition(function)
        body = tree.body if tree else recovered(function.__code__)
        while True:
            with suppress(Widened):
                return _module(kernel, body, wider)
    except NotCompilable as refusal:
        raise refusal.error(function) from None


def _module(kernel: Kernel, body: Sequence[ast.stmt], wider: dict[object, DType]) -> Any:
    code = kernel.function.__code__
    names = code.co_varnames[: code.co_argcount]
    pointees = [DTYPES.get(each.removesuffix("*")) for each in (*kernel.types, "index", "ui8*")]
    if len(names) != len(pointees):
        raise NotCompilable("it needs a parameter for each type, and then `task` and `workspace`")
    types = [llvm_type(stored(dtype)).as_pointer() if dtype else _WORD for dtype in pointees]
    task = ir.Function(ir.Module(), ir.FunctionType(ir.VoidType(), types), f"{code.co_name}.task")
    task.linkage = "internal"
    task.attributes.add("noinline")
    cpu = Cpu(ir.IRBuilder(task.append_basic_block()))
    arguments: dict[str, Any] = {
        name: Pointer(cpu, dtype, value) if dtype else Native(Vec(cpu, I64, 1, value))
        for name, dtype, value in zip(names, pointees, task.args, strict=True)
    }
    builtins = host_builtins(*[*arguments.values()][:4]) if kernel.is_host else BUILTINS
    Lowering(Numbers(cpu, wraps=kernel.is_host), builtins, arguments, body, wider).run()
    _add_entry(task, fences="store_streaming" in code.co_names)
    return task.module


def _add_entry(task: Any, fences: bool) -> None:
    """`ENTRY(arguments, first, count, workspace)` runs tasks, given a word for each argument."""
    types = [_WORD.as_pointer(), _WORD, _WORD, llvm_type(UI8).as_pointer()]
    entry = ir.Function(task.module, ir.FunctionType(ir.VoidType(), types), ENTRY)
    entry.attributes.add("nounwind")
    builder = ir.IRBuilder(entry.append_basic_block())
    cpu = Cpu(builder)
    words, first, count, workspace = entry.args
    arguments = []
    for i, parameter in enumerate(task.args[:-2]):
        word = cpu.load(Pointer(cpu, I64, words) + i, 1, None).value
        arguments.append(
            word if parameter.type == _WORD else builder.inttoptr(word, parameter.type)
        )

    def run(i: Vec) -> None:
        builder.call(task, [*arguments, builder.add(first, i.value), workspace])

    cpu.count(Vec(cpu, I64, 1, count), run)
    if fences and cpu.machine.is_x86:
        # Nothing else orders streaming stores before the news that the tasks are done.
        cpu.call("llvm.x86.sse.sfence", ir.VoidType(), [])
    builder.ret_void()
