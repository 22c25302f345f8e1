"""A function's variables. Most stand for one LLVM value, and the rest live in stack slots."""

import ast
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from fusec.dtypes import DType
from fusec.primitives.llvm.casts import cast
from fusec.primitives.llvm.values import Native, Pointer, Vec, llvm_type
from fusec.runtime.cpu.frontend.numbers import Numbers, common_type, describe, is_number
from fusec.runtime.cpu.frontend.refusal import NotCompilable


def crossing(parameters: Iterable[str], body: Sequence[ast.stmt]) -> set[str]:
    """The names whose value depends on the path taken, as they cross a branch or a back edge."""
    found = set[str]()

    def visit(nodes: Iterable[ast.AST], outer: set[str]) -> None:
        """`outer` has the names that enclosing suites have assigned so far."""
        own = set[str]()
        for node in nodes:
            suites = [getattr(node, field, []) for field in ("body", "orelse")]
            if not isinstance(node, ast.stmt) or not suites[0]:
                heads, suites = [node], []
            elif isinstance(node, ast.For):
                heads, suites[0] = [node.iter], [node.target, *node.body]
            else:
                heads = [node.test] if hasattr(node, "test") else []
            for head in heads:
                read, written = _names(head, found)
                found.update(read - own - outer, written & outer)
                own |= written
            for suite in suites:
                visit(suite, outer | own)

    visit([*(ast.Name(name, ast.Store()) for name in parameters), *body], set())
    return found


def _names(root: ast.AST, conditional: set[str]) -> tuple[set[str], set[str]]:
    """What is read and what is assigned. The targets of `:=` are added to `conditional`."""
    read, written = set[str](), set[str]()
    for node in (nodes := [root]):
        if type(node) is ast.Name:
            (read if type(node.ctx) is ast.Load else written).add(node.id)
        elif type(node) is not ast.Constant:
            # `ast.walk` would also search these leaves, which are most of the nodes.
            nodes += ast.iter_child_nodes(node)
        if type(node) is ast.NamedExpr:
            conditional.add(node.target.id)
        elif type(node) is ast.AugAssign and type(node.target) is ast.Name:
            read.add(node.target.id)
    return read, written


class Widened(Exception):
    """A slot was too narrow, as for a boolean that later takes an integer. Start again."""


class Variables:
    def __init__(self, numbers: Numbers, in_slots: set[str], wider: dict[object, DType]) -> None:
        """`wider` keeps what earlier attempts at this function have learnt about its slots."""
        self._numbers, self._in_slots, self._wider = numbers, in_slots, wider
        self._builder = numbers.target.builder
        self._values: dict[str, object] = {}
        self._slots: dict[str, Any] = {}
        """Each is a value, or a tuple of them, that holds its address in place of its contents."""
        self._generations = Counter[str]()

    def __contains__(self, name: str) -> bool:
        return name in self._values or name in self._slots

    def __getitem__(self, name: str) -> object:
        return self._load(self._slots[name]) if name in self._slots else self._values[name]

    def assign(self, name: str, value: object, *, afresh: bool = False) -> None:
        """With `afresh`, no earlier value can reach a later read, so the type may change."""
        if name not in self._in_slots:
            self._values[name] = value
            return
        self._generations[name] += afresh
        key = (name, self._generations[name])
        if afresh or name not in self._slots:
            self._slots[name] = self._allocate(key, value)
        if not self._store(key, self._slots[name], value):
            subject = name if name.isidentifier() else "a choice"
            raise NotCompilable(
                f"{subject} changes from {describe(self[name])} to {describe(value)}"
            )

    def temporary(self) -> str:
        """The name of a new slot."""
        self._in_slots.add(name := f".{len(self._slots)}.{len(self._in_slots)}")
        return name

    def _allocate(self, key: object, value: object) -> object:
        def slot(type_: Any) -> Any:
            with self._builder.goto_entry_block():
                return self._builder.alloca(type_)

        if isinstance(value, tuple):
            return tuple(self._allocate((key, n), part) for n, part in enumerate(value))
        if isinstance(value, Vec | Pointer):
            return replace(value, value=slot(value.value.type))
        if not is_number(value):
            raise NotCompilable(f"{describe(value)} cannot pass out of a branch or around a loop")
        dtype = self._wider.get(key) or self._numbers.vector(value).dtype
        return Native(Vec(self._numbers.target, dtype, 1, slot(llvm_type(dtype))))

    def _load(self, slot: Any) -> object:
        if isinstance(slot, tuple):
            return tuple(map(self._load, slot))
        if isinstance(slot, Native):
            return Native(slot.vector.holding(self._builder.load(slot.vector.value)))
        return replace(slot, value=self._builder.load(slot.value))

    def _store(self, key: object, slot: Any, value: Any) -> bool:
        """Whether the value fits."""
        if isinstance(slot, tuple):
            if not isinstance(value, tuple) or len(value) != len(slot):
                return False
            return all(self._store((key, n), slot[n], part) for n, part in enumerate(value))
        if isinstance(slot, Native) and is_number(value):
            slot, value = slot.vector, self._numbers.vector(value)
            if (needed := common_type(slot.dtype, value.dtype)) is not slot.dtype:
                self._wider[key] = needed
                raise Widened
            value = cast(value, needed)
        elif describe(slot) != describe(value):
            return False
        self._builder.store(value.value, slot.value)
        return True
