"""From an outlined kernel to its loop nest, and from that to loop-level IR."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from xdsl.dialects.builtin import IntegerAttr, ModuleOp
from xdsl.ir import Attribute, Block, Operation, SSAValue

from fusec.analysis.aliases import storage_of
from fusec.analysis.expr import ZERO, Expr, Var
from fusec.analysis.sizes import Sizes
from fusec.dead_code import erase_dead
from fusec.diagnostics import error_at
from fusec.dialects import device, kernel, tile
from fusec.dialects.tile.base import ints
from fusec.dialects.types import INDEX, buffer_type, dtype_of, is_tensor
from fusec.dtypes import I8, DType
from fusec.templates.aligned import Aligned, aligned_nest, find_aligned
from fusec.templates.catalogue import Catalogue, Templates, describe
from fusec.templates.code import Code
from fusec.templates.devices import DeviceSpec
from fusec.templates.formula import Node, reachable
from fusec.templates.indices import TooWide, named
from fusec.templates.nest import Launch, Refusal
from fusec.templates.point import Frame
from fusec.templates.template import Prelude, Template


def members_of(block: Block) -> list[Operation]:
    return [op for op in block.ops if tile.is_compute(op)]


def catalogue_for(op: device.KernelOp, spec: DeviceSpec, templates: Templates) -> Catalogue:
    block, signed = op.body.block, () if op.signed is None else op.signed.get_values()
    natural = {argument for argument in block.args if argument.index not in signed}
    return Catalogue(spec, Sizes(block, natural=natural), templates)


def nest_of(op: device.KernelOp, spec: DeviceSpec, templates: Templates = None) -> Template:
    catalogue, version = catalogue_for(op, spec, templates), op.version.data
    members = members_of(op.body.block)
    if not members or not catalogue.knows(version):
        raise error_at(op, f"no template named '{version.name}' runs this kernel on {spec.kind}")
    try:
        return catalogue.nest(members, version)
    except Refusal as refusal:
        raise error_at(op, f"cannot run as {describe(version)}: {refusal}") from None


class Callees:
    """The outlined kernel that each launch of a module runs, with its nest."""

    def __init__(self, module: ModuleOp, spec: DeviceSpec, templates: Templates) -> None:
        self.spec = spec
        self.kernels = {
            op.sym_name.data: op for op in module.ops if isinstance(op, device.KernelOp)
        }
        self.nest = cache(partial(nest_of, spec=spec, templates=templates))
        self.footprint = cache(lambda op: _footprint(lower(op, self.nest(op))))

    def knows(self, launch: device.LaunchOp) -> bool:
        return launch.kernel.root_reference.data in self.kernels

    def __call__(self, launch: device.LaunchOp) -> tuple[device.KernelOp, Template]:
        if not self.knows(launch):
            raise error_at(launch, f"there is no outlined kernel named {launch.kernel}")
        op = self.kernels[launch.kernel.root_reference.data]
        return op, self.nest(op)


class Footprint(NamedTuple):
    """What a GPU kernel asks of its block."""

    cooperates: bool
    """Whether it has barriers or shared memory."""
    static_bytes: int
    dynamic_bytes: int
    reads_global: bool
    """Whether it has a load that only global memory can serve."""


def _footprint(function: kernel.FuncOp) -> Footprint:
    ops = [op for op in function.walk() if isinstance(op, kernel.PrimitiveOp)]
    names = {op.primitive for op in ops}
    sizes = [
        op.literal.value.data * dtype_of(op.results[0]).size
        for op in ops
        if op.primitive == "shared" and isinstance(op.literal, IntegerAttr)
    ]
    static = sum(size + -size % 16 for size in sizes)
    cooperates = bool(static or function.shared_bytes or "barrier" in names)
    return Footprint(cooperates, static, function.shared_bytes, "copy_async" in names)


def size_parameters(op: device.KernelOp, nest: Template) -> list[Var]:
    """The variables that the nest's expressions have for the kernel's size arguments."""
    sizes = nest.group.sizes
    arguments = [argument for argument in op.body.block.args if not is_tensor(argument)]
    given = [variable for size in arguments for variable in sizes.shapes.index(size).variables]
    # A signed one is replaced if an op requires that it is not negative.
    return [v.natural() if sizes.canonical(v.expr) == v.natural().expr else v for v in given]


def results_of(op: device.KernelOp) -> Sequence[SSAValue]:
    assert op.body.block.last_op is not None
    return op.body.block.last_op.operands


def prelude_of(op: device.KernelOp, nest: Template) -> Prelude | None:
    """Which of the nest's launches the kernel is, unless it is the last."""
    if op.prelude is None:
        return None
    for prelude in nest.preludes:
        if prelude.name == op.prelude.data:
            return prelude
    raise error_at(op, f"{describe(nest.version)} has no prelude '{op.prelude.data}' here")


class Update(NamedTuple):
    """An output that a launch writes only in part, so its buffer must start as an input's copy."""

    input: int
    output: int
    in_place: bool
    """Whether it may be the input's own buffer."""


def updates_of(op: device.KernelOp, nest: Template) -> list[Update]:
    inputs: list[SSAValue] = [argument for argument in op.body.block.args if is_tensor(argument)]
    updates = []
    for store in nest.group.writes:
        write = store.value.owner
        assert isinstance(write, tile.WriteOp)
        if (destination := storage_of(write.destination)) not in inputs:
            raise error_at(
                write, f"{write.name}: the destination must be an operand of the segment"
            )
        numbers = inputs.index(destination), results_of(op).index(store.value)
        updates.append(Update(*numbers, nest.group.can_overwrite(store)))
    return updates


def widen(op: device.KernelOp, nest: Template) -> Expr:
    """Records the sizes for which the kernel has wider vectors, if any, and gives its grid."""
    sizes = size_parameters(op, nest)
    if (aligned := find_aligned(nest, sizes)) is None:
        return nest.launch.grid
    op.multiples = ints([aligned.multiples.get(size, 1) for size in sizes])
    return aligned.grid


def aligned_of(op: device.KernelOp, nest: Template) -> Aligned | None:
    if op.multiples is None:
        return None
    sizes, multiples = size_parameters(op, nest), op.multiples.get_values()
    if len(multiples) != len(sizes) or any(k < 1 or k.bit_count() > 1 for k in multiples):
        raise error_at(op, "'multiples' must have a power of two for each size")
    try:
        return aligned_nest(nest, dict(zip(sizes, multiples, strict=True)))
    except Refusal as refusal:
        raise error_at(op, f"cannot run with multiples = {list(multiples)}: {refusal}") from None


def inplace_pairs(op: device.KernelOp, nest: Template) -> list[tuple[int, int]]:
    """The inputs and outputs of which each element is read only where it is then written."""
    group = nest.group
    inputs = [argument for argument in op.body.block.args if is_tensor(argument)]
    # What is read by other tiles of a matmul, or by a later subgraph, must outlive the store.
    tiled = group.stages if group.kind in ("matmul", "staged") else []
    needed = set(reachable(node for stage in tiled for node in stage.operands))
    if len({store.along for store in group.stores}) > 1 and tiled:
        return []
    outliving: dict[SSAValue, set[Node]] = {}
    for subgraph in reversed(nest.estimator.subgraphs):
        outliving |= dict.fromkeys((store.value for store in subgraph.stores), needed)
        needed = needed.union(subgraph.nodes)
    stores = {store.value: store for store in group.stores}
    deferred = {stage.op for stage in nest.deferred}
    destinations = {inputs[update.input] for update in updates_of(op, nest)}
    return [
        (i, j)
        for i, source in enumerate(inputs)
        for j, store in enumerate(stores[value] for value in results_of(op))
        if not (store.guards or store.per_row or store.landing or store.value.owner in deferred)
        and source not in destinations
        and dtype_of(source).size == store.node.dtype.size
        and group.sizes.count(source) == group.sizes.count(store.value)
        and all(
            load.offset == store.offset and load not in outliving[store.value]
            for load in group.loads
            if load.source is source
        )
    ]


def lower(op: device.KernelOp, nest: Template) -> kernel.FuncOp:
    """Instantiates the nest, with 32-bit indices on a GPU if they are proven to be enough."""
    try:
        body = _build(op, nest, narrow=nest.device.is_gpu)
    except TooWide:
        body = _build(op, nest, narrow=False)
    erase_dead(body.walk())
    lowered = kernel.FuncOp(op.sym_name.data, launch_of(op, nest).threads, summary(op, nest), body)
    lowered.location = op.location
    if device.SIZE_CLASS in op.attributes:
        lowered.attributes[device.SIZE_CLASS] = op.attributes[device.SIZE_CLASS]
    return lowered


def launch_of(op: device.KernelOp, nest: Template) -> Launch:
    return (prelude_of(op, nest) or nest).launch


def summary(op: device.KernelOp, nest: Template) -> str:
    names = " ".join(member.name.removeprefix("tile.") for member in nest.group.members)
    prelude = prelude_of(op, nest)
    return f"{describe(nest.version)}{f', {prelude.name}' if prelude else ''}: {names}"


def _pointers(op: device.KernelOp, nest: Template) -> dict[SSAValue | str, tuple[DType, str]]:
    """The type and name of each buffer of a launch: tensors by value, and scratch by name."""
    prelude, tensors = prelude_of(op, nest), filter(is_tensor, op.body.block.args)
    found: dict[SSAValue | str, tuple[DType, str]] = {
        value: (dtype_of(value), value.name_hint or "x") for value in tensors
    }
    for each in nest.preludes[: nest.preludes.index(prelude) + 1] if prelude else nest.preludes:
        found = {key: pointer for key, pointer in found.items() if key not in each.writes}
        found |= {name: (dtype, name) for name, (dtype, _) in each.writes.items()}
    if prelude is None:
        found |= {value: (dtype_of(value), "out") for value in results_of(op)}
    return found


def _build(op: device.KernelOp, nest: Template, *, narrow: bool) -> Block:
    body = Block()
    code = Code(body, narrow=narrow)

    def argument(type_: Attribute, name: str | None) -> SSAValue:
        return named(body.insert_arg(type_, len(body.args)), name)

    given = [argument(INDEX, "n") for _ in size_parameters(op, nest)]
    given += [argument(buffer_type(None, t), name) for t, name in _pointers(op, nest).values()]
    if nest.device.is_gpu:
        block, thread = (code.get(name, code.index_type) for name in ("block_id", "thread_id"))
        instantiate(op, nest, code, given, block, thread)
    else:
        task = argument(INDEX, "task")
        instantiate(op, nest, code, given, task, argument(buffer_type(None, I8), "workspace"))
    return body


def instantiate(
    op: device.KernelOp,
    nest: Template,
    code: Code,
    arguments: Sequence[SSAValue],
    number: SSAValue,
    own: SSAValue,
) -> None:
    """Emits one block or task of a launch. `own` is the thread on a GPU, or the workspace."""
    group, prelude, launch = nest.group, prelude_of(op, nest), launch_of(op, nest)
    sizes = size_parameters(op, nest)
    for variable, size in zip(sizes, arguments, strict=False):
        code.define(variable, size)
    pointers = dict(zip(_pointers(op, nest), arguments[len(sizes) :], strict=True))
    buffers = {key: pointer for key, pointer in pointers.items() if not isinstance(key, str)}
    scratch = {key: pointer for key, pointer in pointers.items() if isinstance(key, str)}
    if nest.device.is_gpu:
        block = code.bind("block", launch.grid, number)
        thread, workspace = code.bind("thread", launch.threads, own), None
    else:
        block, thread, workspace = code.bind("task", launch.grid, number), ZERO, own
    scalar = frozenset(
        value
        for member in group.members
        if nest.version.width != 1 and all(c.width == 1 for c in tile.read_candidates(member))
        for value in (*group.dataflow.sources(member), *member.results)
    )
    frame = Frame(code, group, nest.device, buffers, block, thread, workspace, scalar, scratch)
    if (aligned := aligned_of(op, nest)) is None:
        (prelude or nest).emit(frame)
    else:
        _emit_both(aligned, frame, [*arguments, number, own])


def _emit_both(aligned: Aligned, frame: Frame, given: Sequence[SSAValue]) -> None:
    """`given` is all that indices start from."""
    code, nest, arms = frame.code, aligned.nest, list[Block]()
    code.holds(conditions := [-aligned.excess])
    # An arm's arithmetic must not be hoisted to where both arms would run it.
    with code.arm(arms), code.confining(given):
        for variable, value in aligned.quotients.items():
            code.define(variable, named(code.index(value), "vectors"))
        block = code.bind("block", nest.launch.grid, code.index(frame.block))
        nest.emit(replace(frame, group=nest.group, block=block, results={}))
    with code.arm(arms), code.confining(given):
        aligned.general.emit(frame)
    code.branch(conditions, arms)
