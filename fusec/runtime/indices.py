"""The `arith` ops on 64-bit indices that Python's operators get wrong, for emitted host code.

As everywhere in fusec, `x / 0` is all ones and `x % 0` is `x`.
"""

__all__ = [
    "ceildivsi",
    "divsi",
    "divui",
    "floordivsi",
    "remsi",
    "remui",
    "uge",
    "ugt",
    "ule",
    "ult",
]

_MODULUS = 1 << 64


def _signed(x: int) -> int:
    return (x + _MODULUS // 2) % _MODULUS - _MODULUS // 2


def floordivsi(a: int, b: int) -> int:
    return _signed(a // b) if b else -1


def ceildivsi(a: int, b: int) -> int:
    return _signed(-(-a // b)) if b else -1


def divsi(a: int, b: int) -> int:
    return floordivsi(a, b) if (a < 0) == (b < 0) else ceildivsi(a, b)


def remsi(a: int, b: int) -> int:
    return _signed(a - divsi(a, b) * b)


def divui(a: int, b: int) -> int:
    return floordivsi(a % _MODULUS, b % _MODULUS)


def remui(a: int, b: int) -> int:
    return _signed(a - divui(a, b) * b)


def ult(a: int, b: int) -> bool:
    return a % _MODULUS < b % _MODULUS


def ule(a: int, b: int) -> bool:
    return not ult(b, a)


def ugt(a: int, b: int) -> bool:
    return ult(b, a)


def uge(a: int, b: int) -> bool:
    return not ult(a, b)
