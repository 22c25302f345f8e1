"""The routines on a GPU, as calls of cuBLAS, cuSOLVER and cuFFT through nvmath-python's bindings.

All the work goes on the call's stream, and every workspace is the program's own memory.
"""

from collections.abc import Callable
from functools import cached_property
from math import prod
from typing import Any

import numpy as np

from fusec.dtypes import BF16, F16, F32, F64, Array
from fusec.routines import FOURIER, LARGEST_BATCHED, PART_OF, spelled
from fusec.runtime.routines.call import RoutineCall, Tensor, Unavailable
from fusec.runtime.routines.on_host import prepare
from fusec.runtime.routines.session import Session

# The values of the libraries' enumerations.
_FILL, _SIDE, _DIAGONAL = {"L": 0, "U": 1}, {"L": 0, "R": 1}, {"N": 0, "U": 1}
_OPERATION, _VECTORS = {"N": 0, "T": 1, "C": 2}, {"N": 0, "V": 1}
_DATA_TYPE = {F32: 0, F64: 1, F16: 2, BF16: 14}
_COMPUTE_32F, _COMPUTE_64F, _COMPUTE_TF32, _DEFAULT_ALGORITHM = 68, 70, 77, -1
_FFT_TYPE = {"fft": (0x29, 0x69), "rfft": (0x2A, 0x6A), "irfft": (0x2C, 0x6C)}
"""In single and in double precision."""

_MOST_SCALED = 1 << 30
"""Elements in one call of `scal`, whose count has 32 bits."""


def run_on_gpu(session: Session, call: RoutineCall) -> None:
    work, name = _Work(session, call), call.routine.name
    try:
        with session:
            if not any(result.size for result in call.results):
                return
            if name in FOURIER:
                work.transform(*call.operands, *call.results)
            elif name in _ON_GPU and (name == "gemm" or all(x.size for x in call.operands)):
                _ON_GPU[name](work, call.routine.flags, *call.operands, *call.results)
            else:
                work.on_host()
    except Unavailable as reason:
        raise call.failure(reason) from None


class _Work:
    """The methods for routines take what those of `factorisations.py` do."""

    def __init__(self, session: Session, call: RoutineCall) -> None:
        self.session, self.call, self.dtype = session, call, call.routine.dtype
        self.batch = range(call.batch)
        self._scalars: list[Array] = []

    def blas(self, name: str, *arguments: object) -> Any:
        return self.session.call("cublas", spelled(name, self.dtype.numpy), *arguments)

    def solver(self, name: str, *arguments: object) -> Any:
        return self.session.call("cusolverDn", spelled(name, self.dtype.numpy), *arguments)

    def workspace(self, name: str, *arguments: object) -> tuple[int, int]:
        """The address and the length of what a routine of cuSOLVER asks for."""
        length: int = self.solver(f"{name}_buffer_size", *arguments)
        return self.session.allocate(length * self.dtype.size), length

    def scalar(self, value: float, dtype: np.dtype[Any] | None = None) -> int:
        """The address of a number on the host, which cuBLAS reads before it returns."""
        self._scalars.append(np.full(1, value, self.dtype.numpy if dtype is None else dtype))
        return self._scalars[-1].ctypes.data

    def copy(self, source: Tensor, target: Tensor | None = None) -> Tensor:
        target = target or source._replace(address=self.session.allocate(source.size))
        self.session.copy(target.address, source.address, source.size)
        return target

    def pointers(self, tensor: Tensor) -> int:
        """An array on the GPU with the address of each matrix."""
        step = tensor.at(1) - tensor.address
        addresses = tensor.address + step * np.arange(len(self.batch), dtype=np.int64)
        self.session.upload(array := self.session.allocate(addresses.nbytes), addresses)
        return array

    def is_batched(self, a: Tensor) -> bool:
        return len(self.batch) > 1 and max(a.shape[1:]) <= LARGEST_BATCHED

    @cached_property
    def unread_info(self) -> int:
        """For a routine that fails only on sizes which were checked before."""
        return self.session.allocate(4)

    def on_host(self) -> None:
        operands = [self.session.download(x.address, x.shape, x.dtype) for x in self.call.operands]
        results = [np.zeros(x.shape, x.dtype.numpy) for x in self.call.results]
        prepare(self.call.routine, [*operands, *results])()
        for tensor, array in zip(self.call.results, results, strict=True):
            self.session.upload(tensor.address, array)

    def gemm(self, flags: str, a: Tensor, b: Tensor, c: Tensor) -> None:
        """A row-major product is the column-major product of the same operands in reverse."""
        (_, m, k), n, is_wide = a.shape, c.shape[2], self.dtype is F64
        type_, scale = _DATA_TYPE[self.dtype], np.dtype(np.float64 if is_wide else np.float32)
        left = a.address, type_, m if flags[0] == "T" else k, 0 if flags[1] == "S" else m * k
        right = b.address, type_, k if flags[2] == "T" else n, 0 if flags[3] == "S" else k * n
        sums = _COMPUTE_64F if is_wide else _COMPUTE_TF32 if flags[4] == "R" else _COMPUTE_32F
        self.session.call(
            "cublas",
            "gemm_strided_batched_ex",
            *(_OPERATION[flags[2]], _OPERATION[flags[0]], n, m, k),
            *(self.scalar(1, scale), *right, *left),
            *(self.scalar(0, scale), c.address, _DATA_TYPE[c.dtype], n, m * n),
            *(len(self.batch), sums, _DEFAULT_ALGORITHM),
        )

    def potrf(self, flags: str, a: Tensor, factor: Tensor, info: Tensor) -> None:
        fill, n = _FILL[flags], self.copy(a, factor).shape[1]
        if self.is_batched(a):
            matrices = self.pointers(factor)
            self.solver("potrf_batched", fill, n, matrices, n, info.address, len(self.batch))
            return
        work = self.workspace("potrf", fill, n, factor.address, n)
        for i in self.batch:
            self.solver("potrf", fill, n, factor.at(i), n, *work, info.at(i))

    def trsm(self, flags: str, a: Tensor, b: Tensor, x: Tensor) -> None:
        (_, n, m), k = self.copy(b, x).shape, a.shape[1]
        modes = _SIDE[flags[0]], _FILL[flags[1]], _OPERATION[flags[2]], _DIAGONAL[flags[3]]
        common = *modes, m, n, self.scalar(1)
        if self.is_batched(a):
            matrices = self.pointers(a), k, self.pointers(x), m
            self.blas("trsm_batched", *common, *matrices, len(self.batch))
            return
        for i in self.batch:
            self.blas("trsm", *common, a.at(i), k, x.at(i), m)

    def getrf(self, flags: str, a: Tensor, lu: Tensor, pivots: Tensor, info: Tensor) -> None:
        _, n, m = self.copy(a, lu).shape
        if self.is_batched(a) and m == n:
            results = pivots.address, info.address
            self.blas("getrf_batched", n, self.pointers(lu), n, *results, len(self.batch))
            return
        work, _ = self.workspace("getrf", m, n, lu.address, m)
        for i in self.batch:
            self.solver("getrf", m, n, lu.at(i), m, work, pivots.at(i), info.at(i))

    def geqrf(self, flags: str, a: Tensor, qr: Tensor, tau: Tensor) -> None:
        _, n, m = self.copy(a, qr).shape
        work = self.workspace("geqrf", m, n, qr.address, m)
        for i in self.batch:
            self.solver("geqrf", m, n, qr.at(i), m, tau.at(i), *work, self.unread_info)

    def orgqr(self, flags: str, a: Tensor, tau: Tensor, q: Tensor) -> None:
        (_, n, m), k = self.copy(a, q).shape, tau.shape[1]
        work = self.workspace("orgqr", m, n, k, q.address, m, tau.address)
        for i in self.batch:
            self.solver("orgqr", m, n, k, q.at(i), m, tau.at(i), *work, self.unread_info)

    def ormqr(self, flags: str, a: Tensor, tau: Tensor, c: Tensor, product: Tensor) -> None:
        (_, n, m), order, a = self.copy(c, product).shape, a.shape[2], self.copy(a)
        operation = flags[1] if self.dtype in PART_OF else flags[1].replace("C", "T")
        common = _SIDE[flags[0]], _OPERATION[operation], m, n, tau.shape[1]
        work = self.workspace("ormqr", *common, a.address, order, tau.address, product.address, m)
        for i in self.batch:
            matrices = a.at(i), order, tau.at(i), product.at(i), m
            self.solver("ormqr", *common, *matrices, *work, self.unread_info)

    def syevd(self, flags: str, a: Tensor, vectors: Tensor, values: Tensor, info: Tensor) -> None:
        modes, n = (_VECTORS[flags[0]], _FILL[flags[1]]), self.copy(a, vectors).shape[1]
        work = self.workspace("syevd", *modes, n, vectors.address, n, values.address)
        for i in self.batch:
            self.solver("syevd", *modes, n, vectors.at(i), n, values.at(i), *work, info.at(i))

    def sytrd(self, flags: str, a: Tensor, form: Tensor, *results: Tensor) -> None:
        (*vectors, info), fill, n = results, _FILL[flags], self.copy(a, form).shape[1]
        work = self.workspace("sytrd", fill, n, form.address, n, *(x.address for x in vectors))
        for i in self.batch:
            own = [x.at(i) for x in vectors]
            self.solver("sytrd", fill, n, form.at(i), n, *own, *work, info.at(i))

    def svd(self, flags: str, a: Tensor, s: Tensor, u: Tensor, vh: Tensor, info: Tensor) -> None:
        """Jacobi's method, as only that takes a wide matrix. It gives V, and not its adjoint."""
        (_, n, m), k, a = a.shape, s.shape[1], self.copy(a)
        columns, size = n if flags == "A" else k, self.dtype.size
        v = self.session.allocate(n * columns * size)
        unread_u = self.session.allocate(m * k * size) if flags == "N" else None
        common, options = (int(flags != "N"), int(flags != "A"), m, n), self.session.jacobi()

        def matrices(i: int) -> tuple[int, ...]:
            return a.at(i), m, s.at(i), unread_u or u.at(i), m, v, n

        work = self.workspace("gesvdj", *common, *matrices(0), options)
        adjoint = _OPERATION["C"], _OPERATION["C"], columns, n
        terms = self.scalar(1), v, n, self.scalar(0), v, n
        for i in self.batch:
            self.solver("gesvdj", *common, *matrices(i), *work, info.at(i), options)
            if flags != "N":
                self.blas("geam", *adjoint, *terms, vh.at(i), columns)

    def transform(self, source: Tensor, target: Tensor) -> None:
        kind, real = self.call.routine.name.rstrip("23"), PART_OF.get(self.dtype, self.dtype)
        lengths = (target if kind == "irfft" else source).shape[1:]
        type_ = _FFT_TYPE[kind.replace("ifft", "fft")][real is F64]
        # cuFFT overwrites the operand of a transform to real numbers.
        source = self.copy(source) if kind == "irfft" else source
        is_inverse = kind.startswith("i")
        plan = lengths, type_, len(self.batch)
        self.session.transform(plan, source.address, target.address, 1 if is_inverse else -1)
        if is_inverse:
            name, count = spelled("scal", real.numpy), target.size // real.size
            factor = self.scalar(1 / prod(lengths), real.numpy)
            for first in range(0, count, _MOST_SCALED):
                part = min(count - first, _MOST_SCALED), factor, target.address + first * real.size
                self.session.call("cublas", name, *part, 1)


_ON_GPU: dict[str, Callable[..., None]] = {
    **{
        name: getattr(_Work, name)
        for name in ["gemm", "potrf", "trsm", "getrf", "geqrf", "orgqr", "ormqr", "syevd", "sytrd"]
    },
    **dict.fromkeys(["gesdd", "gesvd"], _Work.svd),
}
"""The others wait for the GPU, and run on the host."""
