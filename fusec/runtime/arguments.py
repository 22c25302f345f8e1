"""Checks what a caller passes, and converts it where that changes no value."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fusec.dtypes import ARRAY_DTYPES, BY_NUMPY, I1, I64, Array, DType
from fusec.errors import Error
from fusec.runtime import dlpack
from fusec.runtime.backend import Backend, Borrowed
from fusec.scalar_ops import convert

Shape = tuple[int | None, ...]
_WEAK = {"float": (int, float), "complex": (int, float, complex)}
"""By a parameter's kind, the types of Python number that are rounded to it."""


def argument(value: object, name: str, dtype: str, shape: Shape) -> Array:
    """`value` as a C-contiguous array. A size of `None` in `shape` allows any."""
    if type(value) is np.ndarray and value.dtype is ARRAY_DTYPES[dtype].numpy:
        fits = value.shape == shape or _fits(value.shape, shape)
        if fits and value.flags.c_contiguous:
            return value
    expected = tensor_name(shape, dtype)
    if type(value) in _WEAK.get(ARRAY_DTYPES[dtype].kind, ()):
        value = _rounded(value, ARRAY_DTYPES[dtype], name, expected)
    array = _as_array(value, name, expected, ARRAY_DTYPES[dtype].kind == "complex")
    if not _fits(array.shape, shape):
        problem = f"rank {array.ndim}, with " if array.ndim != len(shape) else ""
        raise _mismatch(name, expected, f"it has {problem}shape {array.shape}")
    try:
        converted = _converted(array, ARRAY_DTYPES[dtype].numpy, name, expected)
        return np.require(converted, requirements=["C_CONTIGUOUS"])
    except MemoryError:
        raise Error(f"out of memory: argument '{name}' cannot be copied as {expected}") from None


def device_argument(
    backend: Backend[Any], value: object, name: str, dtype: str, shape: Shape
) -> Borrowed[Any] | Array:
    """As `argument`, but an array on the device stays as it is: nothing there is converted."""
    try:
        borrowed = value if isinstance(value, Borrowed) else backend.borrow(value)
    except Error as error:
        raise Error(f"argument '{name}': {error}") from None
    if borrowed is None:
        return argument(value, name, dtype, shape)
    if borrowed.dtype.name != dtype or not _fits(borrowed.shape, shape):
        found = tensor_name(borrowed.shape, borrowed.dtype.name)
        raise _mismatch(name, tensor_name(shape, dtype), f"it is {found}")
    return borrowed


def scalar(value: object, name: str, type_: str) -> int | bool:
    """`value` as an `index` or an `i1`."""
    array = _as_array(value, name, type_)
    if array.ndim:
        raise _mismatch(name, type_, f"it is an array of shape {array.shape}")
    result: int = _converted(array, (I1 if type_ == "i1" else I64).numpy, name, type_).item()
    return result


def tensor_name(shape: Sequence[int | None], dtype: str) -> str:
    return "tensor<" + "".join(f"{'?' if n is None else n}x" for n in shape) + f"{dtype}>"


def _fits(actual: tuple[int, ...], shape: Shape) -> bool:
    # Every call with a dynamic size comes here, and a generator would take three times as long.
    if len(actual) != len(shape):
        return False
    for axis, wanted in enumerate(shape):
        if wanted is not None and wanted != actual[axis]:
            return False
    return True


def _mismatch(name: str, expected: str, problem: str) -> Error:
    return Error(f"argument '{name}' must be {expected}, but {problem}")


def _rounded(number: Any, dtype: DType, name: str, expected: str) -> Array:
    """A Python number has no precision of its own, so it takes that of its parameter."""
    try:
        exact = np.array(number, complex if dtype.kind == "complex" else float)
    except OverflowError:
        raise _mismatch(name, expected, "it is too large") from None
    with np.errstate(over="ignore"):
        rounded = exact.astype(dtype.numpy) if dtype.kind == "complex" else convert(exact, dtype)
    if np.isfinite(exact) and not np.isfinite(rounded):
        raise _mismatch(name, expected, f"{number} is too large")
    return rounded


def _as_array(value: object, name: str, expected: str, is_complex: bool = False) -> Array:
    if is_on_gpu(value):
        raise _mismatch(name, expected, "it is on a GPU: use device cuda, or copy it to the host")
    if hasattr(value, "_mask") and np.ma.is_masked(value):
        raise _mismatch(name, expected, "it has masked elements")
    try:
        array = dlpack.view_of(value)
    except Error as error:
        raise _mismatch(name, expected, str(error)) from error
    except (TypeError, ValueError, RuntimeError) as error:
        raise _mismatch(name, expected, f"NumPy cannot read it as an array: {error}") from error
    kinds = "biufc" if is_complex else "biuf"
    if array.dtype.kind not in kinds and not np.can_cast(array.dtype, np.float32):
        plain = not array.ndim and not isinstance(value, np.ndarray)
        found = f"is a {type(value).__name__}" if plain else f"holds {array.dtype}"
        raise _mismatch(name, expected, f"it {found}")
    return array


def is_on_gpu(value: object) -> bool:
    try:
        return hasattr(value, "__cuda_array_interface__")
    except (RuntimeError, TypeError, ValueError):
        # A library raises these for what that interface cannot describe.
        return dlpack.device_type(value) in dlpack.ON_GPU


def _converted(array: Array, dtype: np.dtype[Any], name: str, expected: str) -> Array:
    if array.dtype == dtype:
        return array
    if dtype.kind == "c":
        part, joined = np.finfo(dtype).dtype, np.zeros(array.shape, dtype)
        if array.dtype.kind == "c":
            array, joined.imag = array.real, _converted(array.imag, part, name, expected)
        joined.real = _converted(array, part, name, expected)
        return joined
    known = BY_NUMPY.get(array.dtype)
    # NumPy's own operations do not all know the narrow floats of ml_dtypes. f32 holds them exactly.
    source = array if array.dtype.kind in "biuf" else array.astype(np.float32)
    with np.errstate(all="ignore"):
        converted = source.astype(dtype, order="C")
        same = (converted.astype(source.dtype) == source) | (
            (source != source) & (converted != converted)
        )
        # A value that wrapped or saturated on the way can come back as it was.
        same &= _in_range(source, dtype) & _in_range(converted, source.dtype)
    if not same.all():
        example = source.flat[np.argmin(same)]
        found = known.name if known else array.dtype.name
        raise _mismatch(name, expected, f"it holds {found}, and converting would change {example}")
    return converted


def _in_range(array: Array, dtype: np.dtype[Any]) -> Array | bool:
    if dtype.kind not in "iu" or array.dtype.kind == "b":
        return True
    limits = np.iinfo(dtype)
    if array.dtype.kind in "iu":
        return (array >= limits.min) & (array <= limits.max)
    # Both bounds are powers of two, or zero, so they are exact as floats.
    wide = array.astype(np.float64)
    return (wide >= float(limits.min)) & (wide < float(limits.max + 1))
