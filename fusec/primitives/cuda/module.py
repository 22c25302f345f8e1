"""The primitives that only a GPU has, and the module that a kernel knows as `p`."""

from functools import partial

from llvmlite import ir

from fusec.dtypes import DTYPES, F32, I1, I32, I64, UI32, UI64, DType
from fusec.primitives.cuda.binding import bind
from fusec.primitives.cuda.matrix import MATRIX
from fusec.primitives.cuda.target import SHARED, Nvvm
from fusec.primitives.llvm import common
from fusec.primitives.llvm.common import COMMON, Integer, by_name, from_memory, to_memory
from fusec.primitives.llvm.values import Native, Pointer, Vec, lanewise, llvm_type, pack, stored

_WIDEST_ACCESS = 16
_WHOLE_WARP, _LAST_LANE = -1, 31


def _special_register(gpu: Nvvm, name: str) -> Native:
    value = gpu.call(f"llvm.nvvm.read.ptx.sreg.{name}.x", llvm_type(I32), [])
    return Native(Vec(gpu, I32, 1, value))


def thread_id(gpu: Nvvm) -> Native:
    return _special_register(gpu, "tid")


def block_id(gpu: Nvvm) -> Native:
    return _special_register(gpu, "ctaid")


def shared(gpu: Nvvm, count: int, dtype: str) -> Pointer:
    return gpu.variable("tile", DTYPES[dtype], count, SHARED, ir.Undefined)


def dynamic_shared(gpu: Nvvm, start: int, count: int, dtype: str) -> Pointer:
    untyped = Pointer(gpu, DTYPES[dtype], (gpu.launch_shared() + start).value)
    return Pointer(gpu, DTYPES[dtype], untyped.address())


def barrier(gpu: Nvvm) -> None:
    gpu.call("llvm.nvvm.barrier0", ir.VoidType(), [])


def barrier_among(gpu: Nvvm, size: int) -> None:
    # The other threads may be waiting at barrier 0 already.
    gpu.instruction(f"bar.sync 1, {size};", [])


def shuffle_xor(gpu: Nvvm, x: Vec, delta: Integer) -> Vec:
    def exchange(word: Vec) -> Vec:
        operands = [
            gpu.integer(x).resize(I32).value for x in (_WHOLE_WARP, word, delta, _LAST_LANE)
        ]
        return word.holding(gpu.call("llvm.nvvm.shfl.sync.bfly.i32", llvm_type(I32), operands))

    def shuffle(lane: Vec) -> Vec:
        if lane.dtype is I1:
            return exchange(lane.resize(UI32)).ne(0)
        bits = lane.bits
        result = exchange(bits.resize(UI32)).resize(bits.dtype)
        if bits.dtype is UI64:
            result |= exchange((bits >> 32).resize(UI32)).resize(UI64) << 32
        return result.bitcast(lane.dtype)

    return lanewise(shuffle, x)


class _Access:
    """How an aligned vector is moved: in pieces of up to 128 bits, each one instruction.

    An instruction has at most four operands, so narrower elements are packed into words.
    """

    def __init__(self, pointer: Pointer, lanes: int) -> None:
        self.element = stored(pointer.dtype)
        self.size = min(lanes * self.element.size, _WIDEST_ACCESS)
        self.word: DType = UI32 if self.element.size < 4 <= self.size else self.element
        self.words = self.size // self.word.size
        self.shifts = range(0, 8 * self.word.size, 8 * self.element.size)
        self.addresses = [
            Pointer(pointer.target, self.word, (pointer + first).value).address(self.words)
            for first in range(0, lanes, self.size // self.element.size)
        ]

    def split(self, word: Vec) -> list[Vec]:
        if self.word is self.element:
            return [word]
        bits = DTYPES[f"ui{self.shifts.step}"]
        return [(word >> shift).resize(bits).bitcast(self.element) for shift in self.shifts]

    def join(self, x: Vec, index: int) -> Vec:
        """The word of `x` with that index."""
        if self.word is self.element:
            return x.lane(index)
        word = x.target.constant(0, UI32)
        for i, shift in enumerate(self.shifts, index * len(self.shifts)):
            word |= x.lane(i).bits.resize(UI32) << shift
        return word


def load_aligned(
    gpu: Nvvm, pointer: Pointer, offset: Integer, lanes: int, mask: Vec | None = None
) -> Vec:
    access = _Access(pointer + offset, lanes)

    def load() -> Vec:
        pieces = [
            Vec(gpu, access.word, access.words, gpu.builder.load(address, align=access.size))
            for address in access.addresses
        ]
        return pack([piece.lane(i) for piece in pieces for i in range(access.words)])

    # The mask chooses between whole words, or narrow elements would each be repacked.
    zero = gpu.constant(0, access.word, access.words * len(access.addresses))
    words = load() if mask is None else gpu.either(mask, load, zero)
    elements = [x for i in range(words.lanes) for x in access.split(words.lane(i))]
    return from_memory(pack(elements), pointer)


def store_aligned(
    gpu: Nvvm, pointer: Pointer, offset: Integer, x: Vec, mask: Vec | None = None
) -> None:
    if mask is not None:
        with gpu.builder.if_then(mask.value):
            store_aligned(gpu, pointer, offset, x)
        return
    access, x = _Access(pointer + offset, x.lanes), to_memory(x, pointer)
    for n, address in enumerate(access.addresses):
        piece = pack([access.join(x, n * access.words + i) for i in range(access.words)])
        gpu.builder.store(piece.value, address, align=access.size)


def gather_aligned(
    gpu: Nvvm, pointer: Pointer, offset: Integer, steps: Vec, lanes: int, mask: Vec | None = None
) -> Vec:
    run, start = lanes // steps.lanes, pointer + offset
    runs = [
        load_aligned(gpu, start, steps.lane(i), run, mask and mask.lane(i))
        for i in range(steps.lanes)
    ]
    return pack([each.lane(i) for each in runs for i in range(run)])


def scatter_aligned(
    gpu: Nvvm, pointer: Pointer, offset: Integer, steps: Vec, x: Vec, mask: Vec | None = None
) -> None:
    run, start = x.lanes // steps.lanes, pointer + offset
    for i in range(steps.lanes):
        part = x.shuffle(range(i * run, (i + 1) * run))
        store_aligned(gpu, start, steps.lane(i), part, mask and mask.lane(i))


def cast(gpu: Nvvm, x: Vec, dtype: str) -> Vec:
    to = DTYPES[dtype]
    if x.dtype.is_integer and x.dtype.size >= 4 and to.arithmetic is not to:
        # The common way rounds to odd through f64, which most GPUs are slow at.
        name = "ll2float" if x.dtype.kind == "signed" else "ull2float"
        down, up = (gpu.libdevice(f"{name}_{way}", F32, x.resize(I64)) for way in ("rd", "ru"))
        x = (down.bits & 1).eq(0).select(up, down)
    return common.cast(gpu, x, dtype)


def scalar(gpu: Nvvm, x: Integer, dtype: str) -> Vec:
    return cast(gpu, x, dtype) if isinstance(x, Vec) else common.scalar(gpu, x, dtype)


def _divide(name: str, gpu: Nvvm, i: Integer, n: Integer) -> Vec | Native | Pointer | None:
    i, n = gpu.integer(i), gpu.integer(n)
    # Narrowing must not wrap the divisor. Any that large gives the same answer.
    return COMMON[name](gpu, i, n.at_most(2**31) if (i.dtype, n.dtype) == (I32, I64) else n)


_OWN: dict[str, common.Primitive] = {
    **by_name(thread_id, block_id, shared, barrier, shuffle_xor, load_aligned, store_aligned),
    **by_name(barrier_among, dynamic_shared, gather_aligned, scatter_aligned, cast, scalar),
    **MATRIX,
    **{name: partial(_divide, name) for name in ("idiv", "imod")},
}
PRIMITIVES = bind("p", COMMON | _OWN, Nvvm)
