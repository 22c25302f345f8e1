"""Both ends of DLPack, for memory on any device.

Neither end has a deleter of its own. A foreign capsule is kept unconsumed, so that its own
destructor ends the loan. Ours are made by NumPy, whose deleter is C code that takes the GIL itself
and does nothing once Python has shut down, as a callback into Python could not.
"""

import ctypes
from collections.abc import Sequence
from ctypes import POINTER, c_char_p, c_int32, c_int64, c_uint8, c_uint16, c_uint64, c_void_p
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from fusec.dtypes import ARRAY_DTYPES, BF16, BY_NUMPY, C128, Array, DType
from fusec.errors import Error

CPU, CUDA, CUDA_HOST, CUDA_MANAGED = 1, 2, 3, 13
ON_HOST, ON_GPU = (CPU, CUDA_HOST), (CUDA, CUDA_MANAGED)
NO_WAIT = -1
"""The stream that asks a producer to order nothing."""

_VERSION = (1, 0)
_READ_ONLY, _IS_COPIED = 1, 2
_CODES = {"signed": 0, "unsigned": 1, "float": 2, "complex": 5, "bool": 6}
_BFLOAT = 4


class _Tensor(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p),
        ("device_type", c_int32),
        ("device_id", c_int32),
        ("rank", c_int32),
        ("code", c_uint8),
        ("bits", c_uint8),
        ("lanes", c_uint16),
        ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("byte_offset", c_uint64),
    )


class _Versioned(ctypes.Structure):
    _fields_ = (
        ("major", ctypes.c_uint32),
        ("minor", ctypes.c_uint32),
        ("manager", c_void_p),
        ("deleter", c_void_p),
        ("flags", c_uint64),
        ("tensor", _Tensor),
    )


_is_named = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, c_char_p)(
    ("PyCapsule_IsValid", ctypes.pythonapi)
)
_pointer = ctypes.PYFUNCTYPE(c_void_p, ctypes.py_object, c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def _code(dtype: DType) -> int:
    return _BFLOAT if dtype is BF16 else _CODES[dtype.kind]


_DTYPES = {(_code(dtype), 8 * dtype.size, 1): dtype for dtype in ARRAY_DTYPES.values()}


def _open(capsule: object) -> tuple[_Tensor, _Versioned | None]:
    if _is_named(capsule, b"dltensor"):
        return _Tensor.from_address(_pointer(capsule, b"dltensor")), None
    if not _is_named(capsule, b"dltensor_versioned"):
        raise Error("its __dlpack__ gave no unused DLPack capsule")
    header = _Versioned.from_address(_pointer(capsule, b"dltensor_versioned"))
    if header.major != _VERSION[0]:
        raise Error(f"it speaks DLPack {header.major}, and fusec DLPack {_VERSION[0]}")
    return header.tensor, header


class Loan(NamedTuple):
    """Another library's array, which is there for as long as `capsule` is."""

    capsule: object
    address: int
    shape: tuple[int, ...]
    strides: tuple[int, ...] | None
    """In elements, or `None` for C's order."""
    dtype: DType
    is_read_only: bool
    """Before DLPack 1.0 a producer cannot say, and its array is taken to be."""


def device_type(value: Any) -> int | None:
    """Where an array says it is, if it speaks DLPack and can say."""
    try:
        return int(value.__dlpack_device__()[0])
    except (AttributeError, BufferError, RuntimeError, TypeError, ValueError):
        return None


def borrow(value: Any, stream: int | None = None) -> Loan:
    """The producer makes `stream` wait until the elements are ready."""
    try:
        try:
            capsule = value.__dlpack__(stream=stream, max_version=_VERSION)
        except TypeError:  # The producer is from before DLPack 1.0.
            capsule = value.__dlpack__(stream=stream)
    except (BufferError, RuntimeError, TypeError, ValueError) as error:
        raise Error(f"DLPack cannot share it: {error}") from error
    tensor, header = _open(capsule)
    if (dtype := _DTYPES.get((tensor.code, tensor.bits, tensor.lanes))) is None:
        found = f"code {tensor.code} of {tensor.bits * tensor.lanes} bits"
        raise Error(f"fusec has no element type for DLPack's {found}")
    shape = tuple(tensor.shape[: tensor.rank])
    strides = tuple(tensor.strides[: tensor.rank]) if tensor.strides else None
    is_read_only = header is None or bool(header.flags & _READ_ONLY)
    address = (tensor.data or 0) + tensor.byte_offset
    return Loan(capsule, address, shape, strides, dtype, is_read_only)


def to_numpy(value: object) -> Array:
    """A view of another library's array on the host."""
    loan = borrow(value)
    size = loan.dtype.size
    strides = loan.strides and tuple(stride * size for stride in loan.strides)
    bits = bits_at(loan.capsule, loan.address, loan.shape, size, strides or None)
    if loan.is_read_only:
        bits.flags.writeable = False
    return bits.view(loan.dtype.numpy)


def lend(
    owner: object,
    address: int,
    shape: Sequence[int],
    dtype: DType,
    device: int,
    max_version: tuple[int, int] | None,
    *,
    is_copy: bool = False,
) -> object:
    """A capsule of a dense array, which keeps `owner` until the consumer has done with it."""
    # NumPy reads no element here, so the address may be a GPU's.
    capsule = bits_at(owner, address, shape, dtype.size).__dlpack__(max_version=max_version)
    tensor, header = _open(capsule)
    tensor.device_type, tensor.code = device, _code(dtype)
    if header is not None and is_copy:
        header.flags |= _IS_COPIED
    return capsule


def bits_at(
    owner: object,
    address: int,
    shape: Sequence[int],
    size: int,
    strides: Sequence[int] | None = None,
) -> Array:
    """The memory as numbers of `size` bytes, in an array that keeps `owner`."""
    typestr = f"={'c' if size == C128.size else 'u'}{size}"
    fields = {"data": (address, False), "shape": shape, "strides": strides, "typestr": typestr}
    return np.asarray(SimpleNamespace(owner=owner, __array_interface__={"version": 3, **fields}))


class _Bf16Array(np.ndarray[Any, Any]):
    """A NumPy array whose `__dlpack__` knows bf16, which NumPy's own refuses."""

    def __dlpack__(self, /, **options: Any) -> Any:
        if not _is_bf16(self):
            return super().__dlpack__(**options)
        capsule = np.asarray(self).view(np.uint16).__dlpack__(**options)
        _open(capsule)[0].code = _BFLOAT
        return capsule

    def __array_wrap__(self, array: Any, context: Any = None, scalar: bool = False, /) -> Any:
        """What is computed from it is a plain array, as is what a pickle holds."""
        return array[()] if scalar else np.asarray(array)

    def __reduce_ex__(self, protocol: Any, /) -> Any:
        return np.asarray(self).__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def exportable(results: Any, arguments: Sequence[object]) -> Any:
    """Lets a caller who passed another library's arrays take bf16 results back through DLPack."""
    arrays = results if type(results) is tuple else (results,)
    if not any(map(_is_bf16, arrays)) or not any(map(_is_foreign, arguments)):
        return results
    views = tuple(each.view(_Bf16Array) if _is_bf16(each) else each for each in arrays)
    return views if type(results) is tuple else views[0]


def _is_bf16(value: object) -> bool:
    return isinstance(value, np.ndarray) and BY_NUMPY.get(value.dtype) is BF16


def _is_foreign(value: object) -> bool:
    is_numpys = isinstance(value, np.ndarray) and not isinstance(value, _Bf16Array)
    return hasattr(value, "__dlpack__") and not is_numpys


def view_of(value: object) -> Array:
    """NumPy's own protocols come first, as they also carry types that DLPack does not."""
    if not hasattr(value, "__dlpack__"):
        return np.asarray(value)
    if hasattr(value, "__array__") or hasattr(value, "__array_interface__"):
        try:
            return np.asarray(value)
        except TypeError:  # PyTorch's answer for bf16.
            if device_type(value) not in ON_HOST:
                raise
    elif device_type(value) not in ON_HOST:
        raise Error("it is not in the host's memory")
    return to_numpy(value)
