"""Turns a segment into calls of kernels, sharing those that are equal up to names."""

import itertools
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from xdsl.dialects import func, scf
from xdsl.dialects.builtin import IntegerAttr, ModuleOp, StringAttr, i64
from xdsl.ir import Block, Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from fusec import registry
from fusec.analysis.expr import ANY_SIZE, ZERO, Expr, Var, as_expr
from fusec.analysis.sizes import Sizes
from fusec.costs.models import TimeModel
from fusec.diagnostics import error_at
from fusec.dialects import device, tile
from fusec.dialects.types import INDEX, dtype_of, is_tensor, shape_of, tensor_type
from fusec.dtypes import DType
from fusec.errors import SourceError
from fusec.passes.convert_tile_to_device.families import Variant, find_variants, structure_of
from fusec.passes.convert_tile_to_device.resized import Resized, find_resized
from fusec.passes.convert_tile_to_device.size_classes import SizeClass, range_of, size_classes
from fusec.passes.convert_tile_to_device.split import (
    Declared,
    finishing_kernel,
    keep_only,
    partial_kernel,
)
from fusec.routines import Routine
from fusec.templates import kernels
from fusec.templates.catalogue import Catalogue, Templates
from fusec.templates.devices import DeviceSpec
from fusec.templates.matmul.library import LibraryMatmul
from fusec.templates.nest import Option, Refusal
from fusec.templates.template import Template

_MOST_SLOWDOWN = 1.01
"""What sharing a kernel may add to its estimated time."""


@dataclass(frozen=True)
class Step:
    """One launch. Its sizes are in terms of its kernel's `parameters`.

    Its buffers are numbered: the segment's inputs, then its results, then scratch.
    """

    kernel: str
    parameters: Sequence[Var]
    grid: Expr
    workspace: Expr
    inputs: Sequence[int]
    outputs: Sequence[tuple[int, DType, Expr]]
    """Each buffer with its element type and length."""
    inplace: Sequence[tuple[int, int]]
    updates: Sequence[kernels.Update] = ()
    sizes: Sequence[Expr] | None = None
    """What a routine is passed, where a kernel would be passed its parameters."""


@dataclass(frozen=True)
class Version:
    """The launches that run a segment, where `size` is at most `bound` or else at any size."""

    steps: Sequence[Step]
    size: Expr = ZERO
    """In terms of the steps' parameters."""
    bound: int | None = None


@dataclass(frozen=True)
class Call:
    sizes: Sequence[Expr]
    """What the kernels are passed, in terms of the function's parameters."""
    inputs: Sequence[SSAValue]
    constants: Sequence[tile.ConstantOp]
    """Those among the inputs that have no buffer yet."""
    versions: Sequence[Version]
    """The first whose bound holds is run. They all write the same results in the same way."""


class Outliner:
    def __init__(self, module: ModuleOp, spec: DeviceSpec, templates: Templates) -> None:
        self.module, self.spec, self.templates = module, spec, templates
        symbols = (op.get_attr_or_prop("sym_name") for op in module.ops)
        self._taken = {symbol.data for symbol in symbols if isinstance(symbol, StringAttr)}
        self._outlined: dict[Hashable, Sequence[Version]] = {}
        self._variants: dict[tile.SegmentOp, Variant | Resized] = {
            **find_variants(_segments([module])),
            **find_resized(_segments(tile.init_functions(module))),
        }
        self._can_share: dict[Hashable, bool] = {}
        time = StringAttr(TimeModel.name)
        self._is_timed = module.attributes.get(tile.COST_MODEL, time) == time
        """Classes choose their versions by time, which would overrule any other cost model."""
        self._count = 0
        self._first = module.body.block.first_op

    def outline(self, segment: tile.SegmentOp, sizes: Sizes) -> Call:
        block = segment.body.block
        stored = [
            op for op in block.ops if isinstance(op, tile.ConstantOp) and not op.value.data.is_splat
        ]
        sources = [*filter(is_tensor, block.args), *(op.result for op in stored)]
        used = [*block.args, *(op.results[0] for op in block.ops if op.results)]
        variables = list(
            dict.fromkeys(v for x in used for e in sizes.shape(x) for v in sorted(e.variables))
        )
        signed = [number for number, variable in enumerate(variables) if not variable.nonnegative]

        def kernel_for(variant: Variant | Resized | None) -> device.KernelOp:
            body, copies = self._body(block, sizes, variables, sources)
            if variant is not None:
                variant.generalize(body, copies, len(variables))
            kernel = device.KernelOp("", tile.NEUTRAL, body, signed)
            kernel.location = kernels.members_of(body)[0].location
            if any(variable.expected != ANY_SIZE for variable in variables):
                kernel.attributes[tile.SIZES] = tile.sizes_attr(map(range_of, variables))
            return kernel

        passed = [variable.expr for variable in variables]
        variant = self._variants.get(segment)
        if variant is not None and variant.family not in self._can_share:
            # What runs once may be slower, but it must still be one kernel.
            particular = None if isinstance(variant, Resized) else kernel_for(None)
            self._can_share[variant.family] = self._is_as_good(kernel_for(variant), particular)
        if variant is not None and self._can_share[variant.family]:
            passed += map(as_expr, variant.parameters)
            stored += variant.tables()
            likeness = variant.family
        else:
            variant, likeness = None, structure_of(block)
        has_classes = bool(variables) and self._is_timed and _may_branch(segment)
        # Segments that are plainly alike need no copy of their own to find that out.
        if (known := (likeness, has_classes, *map(sizes.shape, used))) not in self._outlined:
            kernel = kernel_for(variant)
            ranges = kernel.attributes.get(tile.SIZES)
            key = (structure_of(kernel.body.block), ranges, has_classes, *signed)
            if key not in self._outlined:
                self._outlined[key] = self._versions(kernel, has_classes)
            self._outlined[known] = self._outlined[key]
        inputs = [*filter(is_tensor, segment.inputs), *(op.result for op in stored)]
        return Call(passed, inputs, stored, self._outlined[known])

    def _is_as_good(self, general: device.KernelOp, particular: device.KernelOp | None) -> bool:
        """Whether a kernel runs with some constants as parameters, and as `particular` does."""
        try:
            after = self._choose(general)
        except SourceError:
            return False
        if particular is None:
            return True
        before = self._choose(particular)
        pairs = ((particular, before), (general, after))
        old, new = (
            (nest.version, kernels.updates_of(op, nest), kernels.inplace_pairs(op, nest))
            for op, nest in pairs
        )
        return old == new and after.cost <= _MOST_SLOWDOWN * before.cost

    def _body(
        self, block: Block, sizes: Sizes, variables: list[Var], sources: list[SSAValue]
    ) -> tuple[Block, dict[SSAValue, SSAValue]]:
        """A copy of the segment in which every dynamic size follows from the size arguments."""
        body = Block(arg_types=[INDEX] * len(variables))
        indices, mapping = Declared(body), dict[SSAValue, SSAValue]()
        for variable, argument in zip(variables, body.args, strict=True):
            indices.define(variable, argument)
        for source in sources:
            is_dynamic = None in shape_of(source)
            type_ = tensor_type([None], dtype_of(source)) if is_dynamic else source.type
            mapping[source] = argument = body.insert_arg(type_, len(body.args))
            argument.name_hint = source.name_hint
            if is_dynamic:
                shape = zip(shape_of(source), sizes.shape(source), strict=True)
                body.add_op(
                    view := tile.ReshapeOp(
                        argument, [indices.index(e) if n is None else n for n, e in shape]
                    )
                )
                mapping[source] = view.result
        for scalar in block.args:
            if not is_tensor(scalar):
                mapping[scalar] = indices.index(sizes.index(scalar))
        for op in block.ops:
            if not (op.results and op.results[0] in mapping):
                body.add_op(copy := op.clone(mapping))
                copy.attributes = tile.own_attributes(op) | {
                    k: v for k, v in op.attributes.items() if k == tile.CANDIDATES
                }
        assert body.last_op is not None
        keep_only(body, body.last_op.operands)
        return body, mapping

    def _versions(self, kernel: device.KernelOp, has_classes: bool) -> list[Version]:
        nest = self._choose(kernel)
        size, classes = ZERO, list[SizeClass]()
        if has_classes and not isinstance(nest, LibraryMatmul):
            size, classes = size_classes(nest, kernels.size_parameters(kernel, nest))
        chosen = {each.bound: self._replanned(kernel, nest, each) for each in classes}
        found = {bound: pair for bound, pair in chosen.items() if pair is not None}
        found.setdefault(None, (kernel, nest))
        if len(found) == 1:
            return [Version(self._steps(*found[None]))]
        parameters, versions = kernels.size_parameters(kernel, nest), []
        for bound, (op, own) in found.items():
            op.attributes[device.SIZE_CLASS] = IntegerAttr(bound or 0, i64)
            renamed = (variable.expr for variable in kernels.size_parameters(op, own))
            deciding = size.substitute(dict(zip(parameters, renamed, strict=True)))
            versions.append(Version(self._steps(op, own), deciding, bound))
        return versions

    def _replanned(
        self, kernel: device.KernelOp, nest: Template, size_class: SizeClass
    ) -> tuple[device.KernelOp, Template] | None:
        """A copy of the kernel with the best nest for a class, if one can take its place."""
        copy = kernel.clone()
        copy.attributes[tile.SIZES] = tile.sizes_attr(size_class.ranges)
        for member in copy.body.ops:
            member.attributes.pop(tile.CANDIDATES, None)
        try:
            own = self._choose(copy)
        except SourceError:
            return None
        is_alike = kernels.updates_of(copy, own) == kernels.updates_of(kernel, nest)
        # Whether a destination needs a copy is settled once, and depends on the other launches.
        is_alike &= not nest.group.writes or own.launches == nest.launches == 1
        return (copy, own) if is_alike else None

    def _steps(self, kernel: device.KernelOp, nest: Template) -> list[Step]:
        results = list(kernels.results_of(kernel))
        count = len([argument for argument in kernel.body.block.args if is_tensor(argument)])
        numbers = {value: count + number for number, value in enumerate(results)}
        if isinstance(nest, LibraryMatmul):
            return [self._call(kernel, nest, count)]
        if not nest.deferred:
            return self._with_preludes(kernel, nest, count)
        late = [s.value for s in nest.group.stores if not s.node.stages.isdisjoint(nest.deferred)]
        early = [value for value in results if value not in late]
        first, second = partial_kernel(kernel, nest, early), finishing_kernel(kernel, nest, late)
        partials = [
            count + len(results) + n for n in range(len(kernels.results_of(first)) - len(early))
        ]
        first_reads = _drop_unread(first, range(count))
        second_reads = _drop_unread(second, [*range(count), *partials])
        first_nest = kernels.nest_of(first, self.spec, self.templates)
        return [
            self._step(first, first_nest, first_reads, [*(numbers[v] for v in early), *partials]),
            self._step(
                second, self._choose(second, split=False), second_reads, [numbers[v] for v in late]
            ),
        ]

    def _call(self, kernel: device.KernelOp, nest: LibraryMatmul, output: int) -> Step:
        inputs: list[SSAValue] = [x for x in kernel.body.block.args if is_tensor(x)]
        name, (result,) = self.declare_routine(nest.routine, kernel), kernels.results_of(kernel)
        reads = [inputs.index(operand) for operand in nest.operands]
        writes = [(output, dtype_of(result), nest.group.sizes.count(result))]
        parameters, grid = kernels.size_parameters(kernel, nest), nest.launch.grid
        return Step(name, parameters, grid, ZERO, reads, writes, [], sizes=nest.sizes)

    def _with_preludes(self, kernel: device.KernelOp, nest: Template, inputs: int) -> list[Step]:
        results = range(inputs, inputs + len(kernels.results_of(kernel)))
        fresh, scratch, steps = itertools.count(results.stop), dict[str, int](), []
        for prelude in nest.preludes:
            copy, launch = kernel.clone(), prelude.launch
            copy.prelude = StringAttr(prelude.name)
            scratch = {name: n for name, n in scratch.items() if name not in prelude.writes}
            reads = [*range(inputs), *scratch.values()]
            scratch |= {name: next(fresh) for name in prelude.writes}
            writes = [(scratch[name], *buffer) for name, buffer in prelude.writes.items()]
            name, sizes = self._declare(copy), kernels.size_parameters(kernel, nest)
            steps.append(Step(name, sizes, launch.grid, launch.workspace, reads, writes, []))
        return [*steps, self._step(kernel, nest, [*range(inputs), *scratch.values()], results)]

    def _choose(self, kernel: device.KernelOp, *, split: bool = True) -> Template:
        """The cheapest nest that the members' versions allow, recorded on the kernel."""
        catalogue = kernels.catalogue_for(kernel, self.spec, self.templates)
        members = kernels.members_of(kernel.body.block)
        _require_known(catalogue, members)
        try:
            options = [o for o in catalogue.options(members) if split or o.launches == 1]
        except Refusal as refusal:
            raise error_at(
                members[0], f"this segment cannot run as one kernel: {refusal}"
            ) from None
        version = min(options, key=_least_time).version
        kernel.version = tile.CandidateAttr(version)
        return catalogue.nest(members, version)

    def _declare(self, kernel: device.KernelOp) -> str:
        """Puts the kernel in the module, under a new name."""
        return self._insert(kernel, kernel.version.data.name)

    def declare_routine(self, routine: Routine, source: Operation) -> str:
        """Each call has its own, so that a failure is reported at its place."""
        declared = device.RoutineOp("", routine)
        declared.location = source.location
        return self._insert(declared, routine.name)

    def _insert(self, op: device.KernelOp | device.RoutineOp, stem: str) -> str:
        while (name := f"{stem}_{self._count}") in self._taken:
            self._count += 1
        self._count += 1
        op.sym_name = StringAttr(name)
        assert self._first is not None
        Rewriter.insert_op(op, InsertPoint.before(self._first))
        return name

    def _step(
        self, kernel: device.KernelOp, nest: Template, inputs: Sequence[int], outputs: Sequence[int]
    ) -> Step:
        name, partial = self._declare(kernel), {stage.op for stage in nest.deferred}
        buffers = [
            (
                number,
                dtype_of(value),
                nest.group.sizes.count(value) * (nest.parts if value.owner in partial else 1),
            )
            for number, value in zip(outputs, kernels.results_of(kernel), strict=True)
        ]
        parameters, inplace = (
            kernels.size_parameters(kernel, nest),
            kernels.inplace_pairs(kernel, nest),
        )
        grid, updates = kernels.widen(kernel, nest), kernels.updates_of(kernel, nest)
        workspace = nest.launch.workspace
        return Step(name, parameters, grid, workspace, inputs, buffers, inplace, updates)


def _segments(roots: Iterable[Operation]) -> Iterator[tile.SegmentOp]:
    return (op for root in roots for op in root.walk() if isinstance(op, tile.SegmentOp))


def _may_branch(segment: tile.SegmentOp) -> bool:
    """Whether its function allows that, and no loop is around it that may become one kernel."""
    op = segment.parent_op()
    while isinstance(op, scf.IfOp):
        op = op.parent_op()
    return isinstance(op, func.FuncOp) and tile.SIZE_CLASSES in op.attributes


def _drop_unread(kernel: device.KernelOp, buffers: Sequence[int]) -> list[int]:
    """Removes the inputs that a kernel does not use, and gives the buffers of the others."""
    inputs = dict(zip(filter(is_tensor, kernel.body.block.args), buffers, strict=True))
    for unread in [argument for argument in inputs if not argument.uses]:
        kernel.body.block.erase_arg(unread)
    return [buffer for argument, buffer in inputs.items() if argument.uses]


def _require_known(catalogue: Catalogue, members: Sequence[Operation]) -> None:
    for op in members:
        versions = tile.read_candidates(op)
        if not any(version == tile.NEUTRAL or catalogue.knows(version) for version in versions):
            name, kind = versions[0].name, catalogue.device.kind
            raise error_at(
                op,
                f"cannot lower the version '{name}': fusec has no such template for {kind}",
                *registry.failures(),
            )


def _least_time(option: Option) -> float:
    least = [min(choice.penalty for choice in choices) for choices in option.choices]
    return option.cost + sum(least)
