"""Sizes on the host: each computed, and checked, as soon as its parameters exist."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

from xdsl.dialects import arith, cf
from xdsl.ir import Block, BlockArgument, Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.analysis.expr import Expr, Var
from fusec.analysis.shapes import Origin, arms_of
from fusec.analysis.sizes import Requirement, Sizes
from fusec.diagnostics import error_at
from fusec.dialects import tile
from fusec.dialects.types import INDEX, is_tensor
from fusec.templates.indices import Indices


class HostSizes:
    """The sizes of one block of the host program, as it is built.

    Wherever parameters come to exist, a scope opens that takes all arithmetic on them.
    """

    def __init__(self, sizes: Sizes, block: Block, outer: "HostSizes | None") -> None:
        self.sizes, self._block, self._first = sizes, block, Block()
        self._indices: Indices = outer._indices if outer else Indices(self._first)
        self._is_outermost = outer is None
        self._pending = list(sizes.requirements)
        self._scopes, self._places = ExitStack(), list[tuple[Block, Operation | None]]()
        self._variables: dict[SSAValue, list[tuple[Var, int | None]]] = {}
        self._indexed = 0

    @contextmanager
    def building(self, arguments: Mapping[SSAValue, SSAValue]) -> Iterator[None]:
        """`arguments` maps the old block's to the new one's."""
        with self._scopes:
            if not self._is_outermost:
                self._scopes.enter_context(self._indices.inside(self._first))
            self._open(self._first, arguments)
            yield
        if self._pending:
            raise _unknown(self._pending[0].op)
        for scope, after in reversed(self._places):
            place = InsertPoint.at_start(self._block) if after is None else InsertPoint.after(after)
            Rewriter.inline_block(scope, place)

    def introduce(self, values: Mapping[SSAValue, SSAValue]) -> None:
        """Takes the parameters among the results of the op just added."""
        if any(map(self._parameters, values)):
            self._scopes.enter_context(self._indices.inside(scope := Block()))
            self._open(scope, values)

    def choose(self, results: Sequence[SSAValue], condition: SSAValue) -> None:
        """Takes the sizes on which the arms of an `scf.if` differ, before it runs."""
        chosen: dict[Var, Operation] = {}
        for result in results:
            for variable, axis in self._parameters(result):
                sizes = [self.sizes.shape(arm)[axis or 0] for arm in arms_of(result)]
                if all(map(self._indices.defines, sizes)):
                    chosen[variable] = arith.SelectOp(condition, *map(self._indices.index, sizes))
        if chosen:
            self._scopes.enter_context(self._indices.inside(scope := Block(chosen.values())))
            for variable, select in chosen.items():
                self._indices.place(select.results[0])
                self._indices.define(variable, select.results[0])
            self._open(scope, {})

    def is_derived(self, value: SSAValue) -> bool:
        return value.type == INDEX and not self._parameters(value)

    def index(self, e: Expr, user: Operation) -> SSAValue:
        if not self._indices.defines(e):
            raise _unknown(user)
        return self._indices.index(e)

    def _parameters(self, value: SSAValue) -> Sequence[tuple[Var, int | None]]:
        origins = self.sizes.shapes.origins
        if self._indexed != len(origins):
            for variable, origin in list(origins.items())[self._indexed :]:
                self._variables.setdefault(origin.value, []).append((variable, origin.axis))
            self._indexed = len(origins)
        return self._variables.get(value, ())

    def _open(self, scope: Block, values: Mapping[SSAValue, SSAValue]) -> None:
        self._places.append((scope, self._block.last_op))
        for old, new in values.items():
            for variable, axis in self._parameters(old):
                value = new
                if axis is not None and is_tensor(new):
                    scope.add_op(dim := tile.DimOp(new, axis))
                    value = dim.result
                elif axis is None and new.type != INDEX:
                    scope.add_op(
                        number := arith.SelectOp(
                            new, self._indices.index(1), self._indices.index(0)
                        )
                    )
                    value = number.result
                if value.type == INDEX:
                    self._indices.place(value)
                    self._indices.define(variable, value)
                    # A region further in may find that it is not negative, and rename it so.
                    self._indices.define(variable.natural(), value)
        ready = [
            r for r in self._pending if all(map(self._indices.defines, (r.lhs, r.rhs, r.count)))
        ]
        self._pending = [r for r in self._pending if r not in ready]
        for requirement in ready:
            self._check(scope, requirement)

    def _check(self, scope: Block, r: Requirement) -> None:
        index = self._indices.index
        lhs, rhs = self._spell(r.lhs), self._spell(r.rhs)
        message = f"{r.message}: {lhs} must {'equal' if r.is_equality else 'be at least'} {rhs}"
        if self._is_outermost and not (r.lhs - r.rhs).variables and r.count.value:
            raise error_at(r.op, message)
        ops: list[Operation] = [
            arith.CmpiOp(index(r.lhs), index(r.rhs), "eq" if r.is_equality else "sge")
        ]
        if r.count.value is None:
            ops.append(arith.CmpiOp(index(r.count), index(0), "eq"))
            ops.append(arith.OrIOp(ops[0], ops[1]))
        ops.append(cf.AssertOp(ops[-1], message))
        ops[-1].location = r.op.location
        scope.add_ops(ops)

    def _spell(self, e: Expr) -> str:
        names = {v: Var(_name(self.sizes.shapes.origins[v])).expr for v in e.variables}
        return str(e.substitute(names))


def _name(origin: Origin) -> str:
    value = origin.value
    name = value.name_hint or (f"arg{value.index}" if isinstance(value, BlockArgument) else "index")
    return name if origin.axis is None else f"{name}.shape[{origin.axis}]"


def _unknown(op: Operation) -> Exception:
    return error_at(op, "a size that is computed inside a region cannot leave it")
