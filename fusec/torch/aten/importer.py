"""The builder that rules are given, which also knows what PyTorch says of the current node."""

from collections.abc import Sequence
from typing import Any

import torch
from torch.fx import Node
from torch.fx.node import map_arg
from torch.utils._pytree import tree_leaves
from xdsl.dialects import func
from xdsl.dialects.builtin import FunctionType, ModuleOp, UnknownLoc, i1
from xdsl.ir import Attribute, Block, Region, SSAValue

from fusec.dead_code import erase_dead
from fusec.dialects import tile
from fusec.dialects.tile import Size
from fusec.dialects.types import INDEX, tensor_type
from fusec.dtypes import F64, I64, DType
from fusec.passes.importing import Builder, Unsupported, pairs
from fusec.passes.importing.pairs.border import packed_type
from fusec.torch.aten.complexes import Complex, Value, each_part
from fusec.torch.aten.symbols import SYMBOLIC, Symbols
from fusec.torch.aten.tensors import Tensor, full
from fusec.torch.aten.types import from_torch, part_of

NUMBERS = (*SYMBOLIC, bool, int, float)


class Importer(Builder):
    """Builds one function. What it is asked for and was never given becomes an argument."""

    node: Node

    def __init__(self) -> None:
        super().__init__()
        self.anchor, self.location = func.ReturnOp(), UnknownLoc()
        self.block = Block([self.anchor])
        self.function = func.FuncOp("main", ((), ()), Region(self.block))
        self.symbols = Symbols(self, self._missing_symbol)
        self.values: dict[Node, Any] = {}
        self.missing_symbols: list[Any] = []
        self.seed: Tensor | None = None
        self.draws = 0
        """How many random tensors there have been."""
        self._complex_arguments: list[int] = []

    @property
    def example(self) -> torch.Tensor:
        """The node's first result, as PyTorch traced it."""
        return next(x for x in tree_leaves(self.node.meta["val"]) if isinstance(x, torch.Tensor))

    @property
    def dtype(self) -> DType:
        """The type of the first result, or of its parts if it is complex."""
        return part_of(from_torch(self.example.dtype))

    @property
    def shape(self) -> list[Size]:
        """The sizes of the first result."""
        return self.symbols.sizes(self.example.shape)

    def examples(self, arguments: Any) -> Any:
        return map_arg(arguments, lambda node: node.meta["val"])

    def value(self, node: Node) -> Any:
        if node not in self.values:
            if isinstance(example := node.meta.get("val"), NUMBERS):
                return self.symbols.value(example)
            self.values[node] = self._stand_in(example)
        return self.values[node]

    def wrap(self, value: SSAValue) -> Tensor:
        return Tensor(self, value)

    def require(self, condition: Tensor, message: str) -> None:
        """Raises `fusec.Error` from the call unless all of a boolean tensor holds."""
        if 0 not in condition.sizes:
            self.check(condition.value, f"{op_name(self.node)}: {message}")

    def declare(self, nodes: Sequence[Node], *, check_sizes: bool = False) -> None:
        """Makes the nodes arguments, and finds their symbols' values."""
        facts: list[tuple[Any, Any]] = []
        for node in nodes:
            example = node.meta.get("val")
            value = self.values[node] = self._argument(example, node.name)
            if isinstance(value, (Tensor, Complex)) and isinstance(example, torch.Tensor):
                sizes = value.sizes if isinstance(value, Tensor) else value.re.sizes
                facts += zip(example.shape, sizes, strict=True)
        # A tensor's size is known not to be negative, so it is the better source.
        facts += [(n.meta["val"], self.values[n]) for n in nodes]
        facts = [fact for fact in facts if isinstance(fact[0], SYMBOLIC)]
        for number, value in sorted(facts, key=lambda fact: fact[0].node.expr.count_ops()):
            self.symbols.bind(number, value)
            if check_sizes and isinstance(number, torch.SymInt):
                agrees = self.host.compare("eq", value, self.symbols.value(number))
                self.symbols.require(agrees, "sizes differ that were traced as equal")
        for node in nodes:
            if isinstance(example := node.meta["val"], torch.Tensor):
                self.values[node] = self.conformed(self.values[node], example)
            else:
                del self.values[node]

    def conformed(self, x: Value, example: torch.Tensor) -> Value:
        """With the example's sizes. Axes of size 1 may come, go or repeat."""

        def conform(part: Tensor) -> Tensor:
            if part.rank == example.dim():
                for number, size in zip(example.shape, part.sizes, strict=True):
                    self.symbols.bind(number, size)
            sizes = self.symbols.sizes(example.shape)
            return part.expand(sizes) if part.rank in (0, len(sizes)) else part.reshape(sizes)

        return each_part(x, conform)

    def random_seed(self) -> Tensor:
        if self.seed is None:
            self.seed = self.wrap(self._new_argument(tensor_type((), I64), "seed"))
        return self.seed

    def finish(self, outputs: Sequence[Any]) -> ModuleOp:
        self.anchor.operands = [self._result(output) for output in outputs]
        complex_results = [i for i, x in enumerate(outputs) if isinstance(x, Complex)]
        tile.record_complex(self.function, self._complex_arguments, complex_results)
        types = self.block.arg_types, self.anchor.operand_types
        self.function.function_type = FunctionType.from_lists(*types)
        erase_dead(self.built)
        return ModuleOp([self.function])

    def _result(self, x: Any) -> SSAValue:
        if isinstance(x, Complex):
            return pairs.pack(self, x.re.value, x.im.value)
        if isinstance(x, (Tensor, float)):
            return (x if isinstance(x, Tensor) else full(self, x, F64)).value
        return self.host.value(x)

    def _new_argument(self, type_: Attribute, name: str | None = None) -> SSAValue:
        argument = self.block.insert_arg(type_, len(self.block.args))
        argument.name_hint = name
        return argument

    def _argument(self, example: object, name: str | None = None) -> Any:
        if isinstance(example, (torch.SymFloat, float)):
            return self.wrap(self._new_argument(tensor_type((), F64), name))
        if isinstance(example, NUMBERS):
            is_truth = isinstance(example, (torch.SymBool, bool))
            return self._new_argument(i1 if is_truth else INDEX, name)
        tensor = require_dense(example)
        dtype = from_torch(tensor.dtype)
        shape = [self._static(size) for size in tensor.shape]
        if dtype.kind != "complex":
            return self.wrap(self._new_argument(tensor_type(shape, dtype), name))
        self._complex_arguments.append(len(self.block.args))
        packed = self._new_argument(packed_type(tensor_type(shape, part_of(dtype))), name)
        return Complex(*map(self.wrap, pairs.unpack(self, packed)))

    @staticmethod
    def _static(size: Any) -> int | None:
        number = size if isinstance(size, int) else size.node.expr
        return int(number) if isinstance(number, int) or number.is_Integer else None

    def _stand_in(self, example: Any) -> Any:
        """For a node that was refused, or that lies outside the part of a graph being tried."""
        if isinstance(example, (list, tuple)):
            return [self._stand_in(x) if isinstance(x, torch.Tensor) else x for x in example]
        return self.conformed(self._argument(example), example)

    def _missing_symbol(self, symbol: Any) -> Any:
        self.missing_symbols.append(symbol)
        return self._argument(0 if symbol.is_integer else 0.0)


def require_dense(example: object) -> torch.Tensor:
    if not isinstance(example, torch.Tensor):
        raise Unsupported(f"a value of type {type(example).__name__} is not supported")
    if example.layout != torch.strided or example.is_nested:
        raise Unsupported("only dense tensors are supported")
    return example


def op_name(node: Node) -> str:
    """The op as the user's program called it, before any decomposition."""
    return str(node.meta.get("original_aten") or target_name(node))


def target_name(node: Node) -> str:
    is_op = isinstance(node.target, (str, torch._ops.OperatorBase))
    return str(node.target if is_op else getattr(node.target, "__name__", node.target))


def static(number: Size, what: str) -> int:
    if not isinstance(number, int):
        raise Unsupported(f"{what} must be static")
    return number
