"""The table of library routines, which the IR, the importers and every device share.

A routine works on each element of a batch. Its shapes are written with a letter for each size,
in the order in which the axes lie in memory. LAPACK's matrices are column-major, so one of `m` rows
and `n` columns is `nm`. A suffix gives an element type other than the routine's own.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from fusec.dtypes import BF16, C64, C128, F16, F32, F64, I32, PACKED_AS, DType

PART_OF = {C64: F32, C128: F64}
COMPLEX_OF = {F32: C64, F64: C128}


@dataclass(frozen=True)
class Signature:
    operands: str
    results: str
    flags: Sequence[str] = ()
    """For each flag, the letters that it may be."""
    holds: Callable[..., bool] = lambda flags, **sizes: True
    """Whether the sizes, by their letters, fit each other and the flags."""
    dtypes: Sequence[DType] = (F32, F64, C64, C128)


def _order(flags: str, m: int, n: int) -> int:
    """That of a square matrix which multiplies an `m` by `n` one, from the side in `flags`."""
    return m if flags[0] == "L" else n


def _is_least(flags: str, m: int, n: int, k: int) -> bool:
    return k == min(m, n)


def _is_one_less(flags: str, n: int, k: int) -> bool:
    return k == max(n - 1, 0)


def _svd_holds(flags: str, m: int, n: int, k: int, u: int, v: int) -> bool:
    return k == min(m, n) and (u, v) == {"A": (m, n), "S": (k, k), "N": (0, 0)}[flags]


def _is_half(flags: str, n: int, h: int, **others: int) -> bool:
    return n > 0 and h == n // 2 + 1


_SVD = Signature("nm", "k:real um nv :int", ["ASN"], _svd_holds)

LAPACK = {
    "potrf": Signature("nn", "nn :int", ["LU"]),
    "trsm": Signature(
        "kk nm", "nm", ["LR", "LU", "NTC", "NU"], lambda flags, k, n, m: k == _order(flags, m, n)
    ),
    "getrf": Signature("nm", "nm k:int :int", holds=_is_least),
    "geqrf": Signature("nm", "nm k", holds=_is_least),
    "geqp3": Signature("nm n:int", "nm n:int k", holds=_is_least),
    "orgqr": Signature("nm k", "nm", holds=lambda flags, m, n, k: m >= n >= k),
    "ormqr": Signature(
        "rq k nm",
        "nm",
        ["LR", "NC"],
        lambda flags, r, q, k, n, m: q == _order(flags, m, n) and k <= min(q, r),
    ),
    "syevd": Signature("nn", "nn n:real :int", ["VN", "LU"]),
    "gesdd": _SVD,
    "gesvd": _SVD,
    "geev": Signature(
        "nn",
        "n:complex un:complex vn:complex :int",
        ["VN", "VN"],
        lambda flags, n, u, v: [u, v] == [n if flag == "V" else 0 for flag in flags],
    ),
    "gees": Signature("nn", "nn nn n:complex :int"),
    "gehrd": Signature("nn", "nn k :int", holds=_is_one_less),
    "sytrd": Signature("nn", "nn n:real k:real k :int", ["LU"], _is_one_less),
    "gtsv": Signature("n n n kn", "kn :int"),
}
"""Each has LAPACK's meaning, and its Hermitian or unitary one on complex numbers."""
ONLY_ON_HOST = ("geqp3", "geev", "gees", "gehrd", "gtsv")
"""cuSOLVER has none of these with the same results, so a GPU hands them to the host."""
ONE_AT_A_TIME = ("geqrf", "orgqr", "ormqr", "syevd", "sytrd", "gesdd", "gesvd")
"""A GPU takes a call for each matrix of these, and of a `getrf` that is not square."""
LARGEST_BATCHED = 128
"""The side up to which the others' batch is one call. A larger matrix fills the GPU alone."""

FOURIER = {
    name: signature
    for rank, outer in (("", ""), ("2", "m"), ("3", "km"))
    for name, signature in {
        f"fft{rank}": Signature(f"{outer}n", f"{outer}n", dtypes=(C64, C128)),
        f"ifft{rank}": Signature(f"{outer}n", f"{outer}n", dtypes=(C64, C128)),
        f"rfft{rank}": Signature(f"{outer}n", f"{outer}h:complex", (), _is_half, (F32, F64)),
        f"irfft{rank}": Signature(f"{outer}h:complex", f"{outer}n", (), _is_half, (F32, F64)),
    }.items()
}
"""Each has NumPy's meaning."""

GEMM = Signature("mk kn", "mn", ["NT", "ES", "NT", "ES", "NWR"], dtypes=(F16, BF16, F32, F64))
"""A row-major product, which only stands for a `tile.matmul`.

Each operand has two flags: `T` if it lies transposed, and `S` if the whole batch shares it. The
last flag is `W` for an f32 result of half operands, and `R` to round f32 operands to TF32.
"""

SIGNATURES = {**LAPACK, **FOURIER, "gemm": GEMM}


REAL_NAMES = {"heevd": "syevd", "hetrd": "sytrd", "ungqr": "orgqr", "unmqr": "ormqr"}
"""The routines that have another name on complex numbers."""


def spelled(name: str, dtype: np.dtype[Any]) -> str:
    """LAPACK's and NVIDIA's name for a routine on one type, such as `cheevd` for `syevd`."""
    if dtype.kind == "c":
        name = {"sy": "he", "or": "un"}.get(name[:2], name[:2]) + name[2:]
    return "sdcz"["fdFD".index(dtype.char)] + name


class Slot(NamedTuple):
    """An operand or a result, for one element of the batch."""

    letters: str
    dtype: DType


@dataclass(frozen=True)
class Routine:
    """It is launched like a kernel: the grid is the batch, and the sizes precede the buffers."""

    name: str
    dtype: DType
    flags: str = ""
    where: str = field(default="", compare=False)
    """The place in the source that a failure is reported at."""

    @property
    def signature(self) -> Signature:
        return SIGNATURES[self.name]

    @cached_property
    def operands(self) -> list[Slot]:
        return list(map(self._slot, self.signature.operands.split()))

    @cached_property
    def results(self) -> list[Slot]:
        slots = list(map(self._slot, self.signature.results.split()))
        return [slots[0]._replace(dtype=F32)] if "W" in self.flags else slots

    @cached_property
    def letters(self) -> list[str]:
        """Those of the sizes, in the order in which a launch passes them."""
        return sorted({letter for s in (*self.operands, *self.results) for letter in s.letters})

    @property
    def parameters(self) -> list[str]:
        """What a launch passes, as a kernel would declare it."""
        buffers = (PACKED_AS.get(s.dtype, s.dtype) for s in (*self.operands, *self.results))
        return [*["index"] * len(self.letters), *(f"{dtype}*" for dtype in buffers)]

    def fault(self) -> str | None:
        """Why the table has no such routine."""
        if self.name not in SIGNATURES:
            return f"there is no routine '{self.name}'"
        if self.dtype not in self.signature.dtypes:
            return f"{self.name} is not defined on {self.dtype}"
        allowed = self.signature.flags
        if len(self.flags) != len(allowed) or not all(map(str.__contains__, allowed, self.flags)):
            wanted = "".join(f"[{letters}]" for letters in allowed)
            return f"the flags of {self.name} must match '{wanted}'"
        return None

    def misfit(self, sizes: dict[str, int]) -> str | None:
        """Why it cannot take these sizes."""
        if self.signature.holds(self.flags, **sizes):
            return None
        return f"{self.name} cannot take {', '.join(f'{k} = {n}' for k, n in sizes.items())}"

    def _slot(self, text: str) -> Slot:
        letters, _, kind = text.partition(":")
        real = PART_OF.get(self.dtype, self.dtype)
        kinds = {"real": real, "complex": COMPLEX_OF.get(real, real), "int": I32}
        return Slot(letters, kinds.get(kind, self.dtype))
