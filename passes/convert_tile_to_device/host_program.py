"""Rewrites a function of segments as allocations, launches, copies and frees.

Tensors do not travel through control flow. A loop or a branch writes into buffers that are
allocated before it, so every buffer has one allocation and one free, in one block. A partial
write, a loop or a branch takes over the buffer of a tensor that it is the last to read.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain, product
from typing import TypeVar

from xdsl.dialects import arith, cf, func, scf
from xdsl.ir import Block, Operation, Region, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.analysis import expr
from fusec.analysis.aliases import Aliases, continued, is_donated, origin_of
from fusec.analysis.expr import Expr, as_expr
from fusec.analysis.sizes import Sizes
from fusec.dead_code import erase_dead
from fusec.diagnostics import diagnose, report
from fusec.dialects import device, tile
from fusec.dialects.types import INDEX, buffer_type, dtype_of, is_tensor, shape_of
from fusec.dtypes import DType
from fusec.passes.convert_tile_to_device.host_sizes import HostSizes
from fusec.passes.convert_tile_to_device.outline import Call, Outliner, Step, Version
from fusec.passes.convert_tile_to_device.support import is_stored
from fusec.routines import LARGEST_BATCHED, ONE_AT_A_TIME, ONLY_ON_HOST, Routine

_Op = TypeVar("_Op", bound=Operation)
_FEW_CALLS = 8
"""Matrices that may each take a library call before the compiler warns of it."""


def convert_function(function: func.FuncOp, outliner: Outliner) -> None:
    old = function.body.block
    host = _Host(old, outliner, None, old.args)
    host.convert(host.returned)
    erase_dead(host.block.walk())
    function.body.erase_block(old, safe_erase=False)
    function.body.add_block(host.block)


def _scalars(values: Sequence[SSAValue]) -> list[SSAValue]:
    return [value for value in values if not is_tensor(value)]


def _tensors(values: Sequence[SSAValue]) -> list[SSAValue]:
    return [value for value in values if is_tensor(value)]


def _may_share(launch: device.LaunchOp, read: SSAValue, written: SSAValue) -> bool:
    """Whether it reads the one buffer only at the elements where it then writes the other."""
    safe = {i for i, output in launch.inplace_pairs() if launch.outputs[output] is written}
    return all(number in safe for number, buffer in enumerate(launch.inputs) if buffer is read)


class _Host:
    """Builds the new form of one block, which keeps the `kept` of its arguments."""

    def __init__(
        self, old: Block, outliner: Outliner, outer: "_Host | None", kept: Sequence[SSAValue]
    ) -> None:
        self.old, self.outliner = old, outliner
        self.block = Block(arg_types=[value.type for value in kept])
        self.values: dict[SSAValue, SSAValue] = outer.values if outer else {}
        """The new scalar for each old one, and the buffer for each tensor."""
        self.aliases: Aliases = outer.aliases if outer else Aliases()
        self.sizes: Sizes = Sizes(old, outer.sizes if outer else None)
        self.host_sizes: HostSizes = HostSizes(
            self.sizes, self.block, outer.host_sizes if outer else None
        )
        self._arguments: dict[SSAValue, SSAValue] = dict(zip(kept, self.block.args, strict=True))
        self._order: dict[Operation, int] = {}
        self._branches: set[Operation] = set()
        """Those that choose among a kernel's versions."""
        self._source: Operation

    def convert(self, finish: Callable[[Operation], Operation]) -> None:
        """`finish` converts the terminator."""
        *ops, end = self.old.ops
        self._source = end
        with self.host_sizes.building(self._arguments):
            for old, new in self._arguments.items():
                new.name_hint, self.values[old] = old.name_hint, new
                if is_tensor(old):
                    type_ = buffer_type(self.sizes.count(old).value, dtype_of(old))
                    upload = device.ToDeviceOp(new, type_, donated=is_donated(old))
                    self._bind(old, self._add(upload).buffer)
            for self._source in ops:
                self._convert(self._source)
                self.host_sizes.introduce(
                    {x: self.values[x] for x in self._source.results if x in self.values}
                )
            self._source = end
            self._add(finish(end))
            self._free()

    def _add(self, op: _Op) -> _Op:
        op.location, self._order[op] = self._source.location, len(self._order)
        self.block.add_op(op)
        return op

    def _bind(self, old: SSAValue, new: SSAValue) -> None:
        new.name_hint, self.values[old] = new.name_hint or old.name_hint, new

    def _index(self, e: Expr) -> SSAValue:
        return self.host_sizes.index(e, self._source)

    def _allocate(self, count: Expr, dtype: DType, guard: SSAValue | None = None) -> SSAValue:
        sizes = [self._index(count)] if count.value is None else []
        if sizes and guard is not None:
            sizes = [self._add(arith.SelectOp(guard, sizes[0], self._index(expr.ZERO))).result]
        return self._add(device.AllocOp(buffer_type(count.value, dtype), sizes)).buffer

    def _allocate_like(self, value: SSAValue) -> SSAValue:
        return self._allocate(self.sizes.count(value), dtype_of(value))

    def _duplicate(self, value: SSAValue) -> SSAValue:
        return self._add(device.CopyOp(self.values[value], self._allocate_like(value))).target

    def _can_take(self, value: SSAValue, others: Collection[SSAValue]) -> bool:
        """Whether the op being converted may overwrite a tensor, given its other buffers."""
        return self.values[value] not in others and self.aliases.can_overwrite(self._source, value)

    def _convert(self, op: Operation) -> None:
        match op:
            case tile.SegmentOp():
                self._launch(op)
            case tile.RoutineOp():
                self._call(op)
            case tile.ConstantOp() if is_stored(op):
                self._bind(op.result, self._add(device.ConstantOp(op.value.data)).buffer)
            case tile.ReshapeOp() | tile.BarrierOp() if op.source in self.values:
                self.values[op.result] = self.values[op.source]
            case tile.TensorOp():
                pass  # A view that only `tile.dim` looks at.
            case tile.ToScalarOp():
                self._bind(
                    op.result,
                    self._add(device.ReadOp(self.values[op.source], op.result.type)).result,
                )
            case scf.ForOp():
                self._for(op)
            case scf.WhileOp():
                self._while(op)
            case scf.IfOp():
                self._if(op)
            case cf.AssertOp() if self._is_checked(op.arg):
                pass
            case _ if op.results and self.host_sizes.is_derived(op.results[0]):
                self.values[op.results[0]] = self._index(self.sizes.index(op.results[0]))
            case _:
                self._add(op.clone(self.values))

    def _is_checked(self, condition: SSAValue) -> bool:
        """Whether this is an equality of sizes, which `Sizes` has taken over."""
        test = condition.owner
        return (
            isinstance(test, arith.CmpiOp)
            and (test.predicate.value.data, test.lhs.type) == (0, INDEX)
            and self.sizes.index(test.lhs) == self.sizes.index(test.rhs)
        )

    def _launch(self, segment: tile.SegmentOp) -> None:
        if not segment.outputs:
            return
        call = self.outliner.outline(segment, self.sizes)
        for constant in call.constants:
            self._convert(constant)
        buffers = dict(enumerate(self.values[source] for source in call.inputs))
        if len(call.versions) > 1:
            self._branch(call, buffers, len(call.inputs) + len(segment.outputs))
        else:
            for launch in self._launches(call, call.versions[0], buffers):
                self._add(launch)
        for number, result in enumerate(segment.outputs, len(call.inputs)):
            self._bind(result, buffers[number])

    def _branch(self, call: Call, buffers: dict[int, SSAValue], first_scratch: int) -> None:
        """Launches the version for the sizes. Every buffer is allocated before the branch."""
        *smaller, last = call.versions
        ops: list[Operation] = [*self._launches(call, last, buffers)]
        for version in reversed(smaller):
            given = dict(zip(version.steps[0].parameters, call.sizes, strict=True))
            size, bound = version.size.substitute(given), as_expr(version.bound or 0)
            test = arith.CmpiOp(self._index(size), self._index(bound), "sle")
            shared = {n: x for n, x in buffers.items() if n < first_scratch}
            own = self._launches(call, version, shared, self._add(test.clone()).result)
            ops = [test, scf.IfOp(test, [], [*own, scf.YieldOp()], [*ops, scf.YieldOp()])]
        _, branch = map(self._add, ops)
        self._branches.add(branch)
        for op in branch.walk():
            op.location = branch.location

    def _launches(
        self,
        call: Call,
        version: Version,
        buffers: dict[int, SSAValue],
        guard: SSAValue | None = None,
    ) -> Iterator[device.LaunchOp]:
        """`buffers` gains those that it lacks, which are empty where a `guard` is false."""
        sizes = [self._index(size) for size in call.sizes]
        for step in version.steps:
            given = dict(zip(step.parameters, call.sizes, strict=True))
            if guard is None:
                buffers |= self._destinations(call, version.steps, step)
            for number, dtype, count in step.outputs:
                if number not in buffers:
                    buffers[number] = self._allocate(count.substitute(given), dtype, guard)
            workspace = (
                None if step.workspace == 0 else self._index(step.workspace.substitute(given))
            )
            inputs, outputs = (
                [buffers[n] for n in step.inputs],
                [buffers[n] for n, _, _ in step.outputs],
            )
            grid = self._index(step.grid.substitute(given))
            updates = sorted(update.output for update in step.updates)
            if step.sizes is not None:
                sizes = [self._index(size.substitute(given)) for size in step.sizes]
            yield device.LaunchOp(
                step.kernel, grid, inputs, outputs, sizes, workspace, step.inplace, updates
            )

    def _call(self, op: tile.RoutineOp) -> None:
        routine, shape = op.routine.data, self.sizes.shape
        extents = {meaning: shape(x)[axis] for meaning, [(x, axis), *_] in op.axes().items()}
        count = expr.product(shape(op.inputs[0])[: op.batch_rank])
        lengths = {letter: extents[letter] for letter in routine.letters}
        batch, sizes = self._index(count), list(map(self._index, lengths.values()))
        for result in op.outputs:
            self._bind(result, self._allocate_like(result))
        inputs, outputs = ([self.values[x] for x in values] for values in (op.inputs, op.outputs))
        if self.outliner.spec.is_gpu and (message := _why_slow_on_gpu(routine, count, lengths)):
            report(diagnose("warning", op, message))
        name = self.outliner.declare_routine(routine, op)
        self._add(device.LaunchOp(name, batch, inputs, outputs, sizes))

    def _destinations(self, call: Call, steps: Sequence[Step], step: Step) -> dict[int, SSAValue]:
        """For each output that a launch writes in part, its destination's buffer or a copy."""
        later = [n for each in steps[steps.index(step) + 1 :] for n in each.inputs]
        buffers: dict[int, SSAValue] = {}
        for update in step.updates:
            value = call.inputs[step.inputs[update.input]]
            read = [*step.inputs[: update.input], *step.inputs[update.input + 1 :], *later]
            others = [self.values[call.inputs[n]] for n in read if n < len(call.inputs)]
            in_place = update.in_place and self._can_take(value, [*others, *buffers.values()])
            number, _, _ = step.outputs[update.output]
            buffers[number] = self.values[value] if in_place else self._duplicate(value)
        return buffers

    def returned(self, end: Operation) -> Operation:
        function = end.parent_op()
        assert isinstance(function, func.FuncOp)
        holding, passed = tile.holding_of(function), tile.passed_count(function)
        first_state = len(end.operands) - (len(holding.state) if holding else 0)
        seen, state = _tensors(end.operands[:first_state]), _tensors(end.operands[first_state:])
        # State outlives the call, so it must not stay in memory that the caller can still write.
        self._fill_donated(state, self.old.args[passed:], seen)
        self._fill_donated(seen, self.old.args, state)
        callers = {self.values[argument] for argument in self.old.args[:passed]}
        buffers: dict[SSAValue, None] = {}
        for number, value in enumerate([*seen, *state]):
            buffer, maker = self.values[value], self.values[value].owner
            is_ours = isinstance(maker, device.AllocOp) or (
                isinstance(maker, device.ToDeviceOp) and maker.donated is not None
            )
            is_ours &= number < len(seen) or buffer not in callers
            buffers[buffer if is_ours and buffer not in buffers else self._duplicate(value)] = None
        results, taken = list[SSAValue](), iter(buffers)
        for value in end.operands:
            if is_tensor(value):
                shape = zip(shape_of(value), self.sizes.shape(value), strict=True)
                sizes = [self._index(e) for static, e in shape if static is None]
                results.append(
                    self._add(device.ToHostOp(next(taken), value.type, sizes)).results[0]
                )
            else:
                results.append(self.values[value])
        return func.ReturnOp(*results)

    def _fill_donated(
        self, results: Sequence[SSAValue], arguments: Sequence[SSAValue], others: Sequence[SSAValue]
    ) -> None:
        """Has results made in donated arguments of their size: in order, or else in any.

        `others` are the rest of the function's results.
        """
        returned = {self.values[result] for result in (*results, *others)}
        vacant = [x for x in arguments if is_donated(x) and self.values[x] not in returned]
        fresh = [x for x in results if isinstance(self.values[x].owner, device.AllocOp)]

        def size(value: SSAValue) -> tuple[DType, Expr]:
            return dtype_of(value), self.sizes.count(value)

        moved: dict[SSAValue, SSAValue] = {}
        for wanted in dict.fromkeys(map(size, vacant)):
            sources = [*dict.fromkeys(self.values[x] for x in fresh if size(x) == wanted)]
            targets = [self.values[x] for x in vacant if size(x) == wanted]
            taken: set[SSAValue] = set()
            for source, target in chain(
                zip(sources, targets, strict=False), product(sources, targets)
            ):
                if (
                    source not in moved
                    and target not in taken
                    and self._write_directly(source, target)
                ):
                    moved[source] = target
                    taken.add(target)
        for result in {*results, *others}:
            self.values[result] = moved.get(self.values[result], self.values[result])

    def _free(self) -> None:
        for op in [op for op in self.block.ops if isinstance(op, device.AllocOp)]:
            users = [op, *self._users(op.buffer)]
            if not any(isinstance(user, device.ToHostOp) for user in users):
                last = max(users, key=self._order.__getitem__)
                Rewriter.insert_op(device.FreeOp(op.buffer), InsertPoint.after(last))

    def _users(self, buffer: SSAValue) -> list[Operation]:
        """The ops of this block that use a buffer, themselves or in their regions."""
        found = (self.block.find_ancestor_op_in_block(use.operation) for use in buffer.uses)
        return [op for op in found if op is not None]

    # Control flow

    def _carry(self, initial: Sequence[SSAValue]) -> list[SSAValue]:
        """Buffers for a loop to overwrite, holding its initial tensors."""
        buffers: list[SSAValue] = []
        for value in _tensors(initial):
            is_free = self._can_take(value, buffers)
            buffers.append(self.values[value] if is_free else self._duplicate(value))
        return buffers

    def _nested(
        self,
        region: Region,
        held: Sequence[SSAValue],
        targets: Sequence[SSAValue],
        terminator: Callable[..., Operation] = scf.YieldOp,
    ) -> Region:
        """Converts a region whose tensors come in `held` and leave in `targets`."""
        old = region.block
        self.values.update(zip(_tensors(old.args), held, strict=True))
        inner = _Host(old, self.outliner, self, _scalars(old.args))

        def finish(end: Operation) -> Operation:
            inner._move(_tensors(end.operands), targets)
            return terminator(*(self.values[value] for value in _scalars(end.operands)))

        inner.convert(finish)
        return Region(inner.block)

    def _move(self, values: Sequence[SSAValue], targets: Sequence[SSAValue]) -> None:
        """Puts each tensor in its target, as if all at once."""
        moves = {t: v for v, t in zip(values, targets, strict=True) if t is not self.values[v]}
        sources = {target: self.values[value] for target, value in moves.items()}
        while sources:
            # A target is free once its own tensor has gone to where it belongs.
            target = next((t for t in sources if t not in sources.values()), None)
            if target is None:
                target = next(iter(sources))
                sources[target] = self._duplicate(moves[target])
                continue
            source = sources.pop(target)
            if source in sources.values() or not self._write_directly(source, target):
                self._add(device.CopyOp(source, target))

    def _write_directly(self, source: SSAValue, target: SSAValue) -> bool:
        """Has the launch that makes `source` write to `target`, if that is dead by then."""
        alloc = source.owner
        if (
            not isinstance(alloc, device.AllocOp)
            or alloc.parent is not self.block
            or source.type != target.type
        ):
            return False
        first = min(self._users(source), key=self._order.__getitem__)
        is_launch = isinstance(first, device.LaunchOp) and source in first.outputs
        if not (is_launch or first in self._branches):
            return False
        launches = (op for op in first.walk() if isinstance(op, device.LaunchOp))
        is_dead = all(self._order[op] <= self._order[first] for op in self._users(target))
        if not (is_dead and all(_may_share(launch, target, source) for launch in launches)):
            return False
        source.replace_all_uses_with(target)
        self.block.erase_op(alloc)
        return True

    def _results(self, old: Operation, new: Operation, buffers: Sequence[SSAValue]) -> None:
        self.values.update(zip(_tensors(old.results), buffers, strict=True))
        for result, scalar in zip(_scalars(old.results), self._add(new).results, strict=True):
            self._bind(result, scalar)

    def _for(self, op: scf.ForOp) -> None:
        buffers = self._carry(op.iter_args)
        lower, upper, step, *scalars = (self.values[value] for value in _scalars(op.operands))
        body = self._nested(op.body, buffers, buffers)
        self._results(op, scf.ForOp(lower, upper, step, scalars, body), buffers)

    def _while(self, op: scf.WhileOp) -> None:
        buffers, test = self._carry(op.arguments), op.before_region.block
        assert test.last_op is not None
        own = dict(zip(_tensors(test.args), buffers, strict=True))
        passed = zip(_tensors(test.last_op.operands), _tensors(op.results), strict=True)
        results = [
            own.pop(old) if (old := origin_of(x)) in own else self._allocate_like(like)
            for x, like in passed
        ]
        before = self._nested(op.before_region, buffers, results, scf.ConditionOp)
        after = self._nested(op.after_region, results, buffers)
        scalars = [self.values[value] for value in _scalars(op.arguments)]
        types = [value.type for value in _scalars(op.results)]
        self._results(op, scf.WhileOp(scalars, types, before, after), results)

    def _if(self, op: scf.IfOp) -> None:
        self.host_sizes.choose(_tensors(op.results), self.values[op.cond])
        buffers: list[SSAValue] = []
        for result in _tensors(op.results):
            old = continued(result)
            if (
                old
                and self.sizes.count(old) == self.sizes.count(result)
                and self._can_take(old, buffers)
            ):
                buffers.append(self.values[old])
            else:
                buffers.append(self._allocate_like(result))
        arms = [self._nested(arm, [], buffers) if arm.blocks else Region() for arm in op.regions]
        types = [value.type for value in _scalars(op.results)]
        self._results(op, scf.IfOp(self.values[op.cond], types, arms[0], arms[1]), buffers)


def _why_slow_on_gpu(routine: Routine, batch: Expr, sizes: Mapping[str, Expr]) -> str | None:
    name = routine.name
    if name in ONLY_ON_HOST:
        return f"{name} runs on the host, and so waits for the GPU"
    if name in ONE_AT_A_TIME or (name == "getrf" and sizes["m"] != sizes["n"]):
        are_large = any((size - LARGEST_BATCHED - 1).is_nonnegative for size in sizes.values())
        if not (are_large or (_FEW_CALLS - batch).is_nonnegative):
            return f"{name} takes a library call for each matrix, which leaves a GPU mostly idle"
    return None
