"""The roles and allocators of `device`, `memref` and `gpu`, and what is assumed of other ops."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from xdsl.dialects import gpu, memref
from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    ComplexType,
    DenseArrayBase,
    FixedBitwidthType,
    IndexType,
    IntegerAttr,
    IntegerType,
    MemRefType,
    NoneAttr,
    UnrankedMemRefType,
    VectorType,
    i32,
    i64,
)
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.traits import IsTerminator

from fusec.dialects import device
from fusec.passes.device_buffer_reuse.indices import Index, IndexBuilder
from fusec.passes.device_buffer_reuse.interface import (
    Access,
    Alloc,
    Allocator,
    BufferOp,
    Escape,
    Free,
    Opaque,
    Role,
    Transfer,
    View,
)


class DeviceAllocator(Allocator):
    def alloc(self, type_: MemRefType[Any], sizes: Sequence[SSAValue], alignment: int) -> Operation:
        return device.AllocOp(type_, sizes)

    def view(
        self, arena: SSAValue, offset: SSAValue, type_: MemRefType[Any], sizes: Sequence[SSAValue]
    ) -> Operation:
        return device.ViewOp.create(operands=[arena, offset, *sizes], result_types=[type_])

    def prefix(
        self, base: SSAValue, type_: MemRefType[Any], sizes: Sequence[SSAValue], build: IndexBuilder
    ) -> Operation:
        # Even where `base` would do: the view keeps the buffer's name and its live range in the IR.
        return self.view(base, build.value(0), type_, sizes)


class MemRefAllocator(Allocator):
    def alloc(self, type_: MemRefType[Any], sizes: Sequence[SSAValue], alignment: int) -> Operation:
        properties: dict[str, Attribute] = {"operandSegmentSizes": _array(i32, (len(sizes), 0))}
        if alignment:
            properties["alignment"] = IntegerAttr(alignment, i64)
        return memref.AllocOp.create(operands=sizes, result_types=[type_], properties=properties)

    def view(
        self, arena: SSAValue, offset: SSAValue, type_: MemRefType[Any], sizes: Sequence[SSAValue]
    ) -> Operation:
        return memref.ViewOp.create(operands=[arena, offset, *sizes], result_types=[type_])

    def prefix(
        self, base: SSAValue, type_: MemRefType[Any], sizes: Sequence[SSAValue], build: IndexBuilder
    ) -> Operation | None:
        owner = base.owner
        own = owner.operands if isinstance(owner, Operation) else ()
        if base.type == type_ and [x for x in own if isinstance(x.type, IndexType)] == [*sizes]:
            return None
        shape = extents(type_, sizes)
        strides = [build.product(shape[axis + 1 :]) for axis in range(len(shape))]
        dynamic = [stride for stride in strides if not isinstance(stride, int)]
        static = tuple(stride if isinstance(stride, int) else DYNAMIC_INDEX for stride in strides)
        # `from_dynamic` would take more time than all the rest of the pass.
        return memref.ReinterpretCastOp.create(
            operands=[base, *sizes, *dynamic],
            result_types=[type_],
            properties={
                "static_offsets": _array(i64, (0,)),
                "static_sizes": _array(i64, type_.get_shape()),
                "static_strides": _array(i64, static),
                "operandSegmentSizes": _array(i32, (1, 0, len(sizes), len(dynamic))),
            },
        )


@dataclass(frozen=True)
class GpuAllocator(MemRefAllocator):
    kind: type[Operation]
    """xDSL's class for `gpu.alloc`, or the one that fusec's parser puts in its place."""
    is_async: bool = False

    def alloc(self, type_: MemRefType[Any], sizes: Sequence[SSAValue], alignment: int) -> Operation:
        types = [type_, gpu.AsyncTokenType()] if self.is_async else [type_]
        properties = gpu_segments(0, len(sizes))
        return self.kind.create(operands=sizes, result_types=types, properties=properties)


def gpu_segments(tokens: int, sizes: int) -> dict[str, Attribute]:
    """The property that divides the operands of a `gpu.alloc`."""
    return {"operandSegmentSizes": _array(i32, (tokens, sizes, 0))}


@lru_cache(maxsize=1024)
def _array(element: IntegerType, values: tuple[int, ...]) -> DenseArrayBase[Any]:
    return DenseArrayBase.from_list(element, values)


def extents(type_: MemRefType[Any], sizes: Sequence[SSAValue]) -> list[Index]:
    """The shape of a buffer, with `sizes` in the place of its dynamic sizes."""
    dynamic = iter(sizes)
    return [next(dynamic) if n == DYNAMIC_INDEX else n for n in type_.get_shape()]


def buffers_among(values: Iterable[SSAValue]) -> list[SSAValue]:
    return [v for v in values if isinstance(v.type, (MemRefType, UnrankedMemRefType))]


def base_of(value: SSAValue) -> SSAValue:
    """The buffer that `value` is, or is a view of."""
    while isinstance(op := value.owner, Operation) and isinstance(role_of(op), View):
        value = op.operands[0]
    return value


def _launch(op: device.LaunchOp) -> Role:
    reads, writes = (*op.inputs, *op.updated()), op.outputs
    return Access(reads, writes, inplace=[(reads[i], writes[o]) for i, o in op.inplace_pairs()])


def _memref_alloc(op: memref.AllocOp) -> Role:
    # Finding a segment of the operands is slow, and most allocs have none.
    sizes, alignment = op.dynamic_sizes if op.operands else (), op.alignment
    return Alloc(MemRefAllocator(), sizes, alignment.value.data if alignment else 0)


def _reinterpret_cast(op: memref.ReinterpretCastOp) -> Role:
    is_dense = isinstance(op.result.type.layout, NoneAttr)
    matches = op.result.type.get_shape() == op.static_sizes.get_values()
    return View(op.sizes if is_dense and matches else None)


def _gpu_alloc(op: gpu.AllocOp) -> Role:
    return Alloc(GpuAllocator(type(op), op.asyncToken is not None), op.dynamicSizes)


def _gpu_memcpy(op: gpu.MemcpyOp) -> Role:
    # A type does not say which side a buffer is on: only a `gpu.alloc` does.
    owners = (base_of(op.src).owner, base_of(op.dst).owner)
    if not all(isinstance(owner, Operation) and owner.name == "gpu.alloc" for owner in owners):
        return Transfer()
    return Opaque() if op.asyncToken else Access([op.src], [op.dst])


def _linalg(op: Any) -> Role:
    """The last operands are written: the `outs`, which most ops have only one of."""
    if op.has_trait(IsTerminator):
        return _unknown(op)
    written = getattr(op, "outputs", None) or getattr(op, "inits", None)
    buffers = buffers_among(op.operands)
    first = len(buffers) - (1 if written is None else len(buffers_among(written)))
    return Access(buffers[:first], buffers[first:])


def _touches(op: Operation) -> Role:
    return Access(either=buffers_among(op.operands))


def _store(op: Operation) -> Role:
    return Escape() if buffers_among(op.operands[:1]) else Access(writes=[op.operands[1]])


def _unknown(op: Operation) -> Role:
    numbers = (FixedBitwidthType, IndexType, VectorType, ComplexType)
    hands_on = op.regions or op.has_trait(IsTerminator, value_if_unregistered=False)
    if hands_on or op.successors or not all(isinstance(t, numbers) for t in op.result_types):
        return Escape()
    return Opaque()


def _always(role: Role, names: str) -> dict[str, Callable[[Any], Role]]:
    return dict.fromkeys(names.split(), lambda op: role)


_TOUCHING = """
    memref.atomic_rmw memref.generic_atomic_rmw memref.prefetch affine.vector_load
    affine.vector_store vector.load vector.store vector.maskedload vector.maskedstore
    vector.transfer_read vector.transfer_write bufferization.materialize_in_destination
    gpu.subgroup_mma_load_matrix gpu.subgroup_mma_store_matrix
"""

_ROLES: dict[str, Callable[[Any], Role]] = {
    "device.alloc": lambda op: Alloc(DeviceAllocator(), op.sizes),
    "device.launch": _launch,
    "device.copy": lambda op: Access([op.source], [op.target]),
    "memref.alloc": _memref_alloc,
    "memref.copy": lambda op: Access([op.source], [op.destination]),
    **dict.fromkeys(("memref.load", "affine.load"), lambda op: Access([op.memref])),
    **dict.fromkeys(("memref.store", "affine.store"), _store),
    "gpu.alloc": _gpu_alloc,
    "gpu.memcpy": _gpu_memcpy,
    "gpu.memset": lambda op: Opaque() if op.asyncToken else Access(writes=[op.dst]),
    "gpu.launch_func": lambda op: Opaque() if op.asyncToken or op.asyncObject else _touches(op),
    **_always(Free(), "device.free memref.dealloc gpu.dealloc"),
    **dict.fromkeys(("device.view", "memref.view"), lambda op: View(op.sizes)),
    "memref.reinterpret_cast": _reinterpret_cast,
    **_always(View(), "memref.subview memref.cast memref.expand_shape memref.collapse_shape"),
    **_always(View(), "memref.transpose memref.reshape memref.memory_space_cast"),
    **_always(View(), "memref.assume_alignment memref.extract_strided_metadata"),
    **dict.fromkeys(_TOUCHING.split(), _touches),
    "bufferization.clone": lambda op: Access(op.operands),
    "bufferization.dealloc": lambda op: Escape(),
    **_always(Access(), "memref.dim memref.rank"),
    **_always(Transfer(is_scalar=True), "device.read"),
    **_always(Transfer(), "device.to_host gpu.host_register gpu.host_unregister"),
    **_always(Escape(), "func.call func.call_indirect memref.extract_aligned_pointer_as_index"),
}


@cache
def _role_finder(kind: type[Operation]) -> Callable[[Any], Role]:
    if trait := kind.get_trait(BufferOp):
        return trait.role
    if kind.name.startswith("linalg."):
        return _linalg
    return _ROLES.get(kind.name, _unknown)


def waits_for_regions(op: Operation) -> bool:
    """Whether all that the op's regions do is over when the op is."""
    if op.name == "gpu.launch":
        return not (op.results or getattr(op, "asyncObject", None))
    return op.dialect_name() in ("affine", "device", "linalg", "memref", "scf")


def role_of(op: Operation) -> Role:
    return _role_finder(type(op))(op)
