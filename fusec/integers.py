"""Integer arithmetic that Python has no operator for."""


def ceildiv(a: int, b: int) -> int:
    return -(-a // b)


def round_up(x: int, multiple: int) -> int:
    return ceildiv(x, multiple) * multiple
