"""`arith` and `math`, against their definitions on Python's integers and floats."""

import itertools
import math

import numpy as np
import pytest
from support.linalg import check, function, run


def truncated(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def signed(n, bits):
    return (n + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


def tensor(values, bits):
    if bits == 1:
        return np.array([n % 2 for n in values], bool)
    return np.array([signed(n, bits) for n in values], f"i{bits // 8}")


def samples(bits):
    return sorted({n % 2**bits for n in (0, 1, 2, 7, -1, -2, -7, 100, 2 ** (bits - 1), -(3**39))})


SIGNED = {
    "addi": lambda a, b: a + b,
    "subi": lambda a, b: a - b,
    "muli": lambda a, b: a * b,
    "divsi": truncated,
    "remsi": lambda a, b: a - truncated(a, b) * b,
    "floordivsi": lambda a, b: a // b,
    "ceildivsi": lambda a, b: -(-a // b),
    "maxsi": max,
    "minsi": min,
}
UNSIGNED = {
    "divui": lambda a, b: a // b,
    "remui": lambda a, b: a % b,
    "ceildivui": lambda a, b: -(-a // b),
    "maxui": max,
    "minui": min,
    "xori": lambda a, b: a ^ b,
}


def pairs(bits, is_signed):
    values = [signed(n, bits) if is_signed else n for n in samples(bits)]
    return list(zip(*itertools.product(values, filter(None, values)), strict=True))


@pytest.mark.parametrize("bits", [1, 8, 64])
@pytest.mark.parametrize("name", [*SIGNED, *UNSIGNED])
def test_integer_ops_read_the_sign_that_they_name(name, bits):
    a, b = pairs(bits, name in SIGNED)
    expected = tensor(map((SIGNED | UNSIGNED)[name], a, b), bits)
    check([tensor(a, bits), tensor(b, bits)], f"%r = arith.{name} %a, %b : {{A}}", expected)


@pytest.mark.parametrize("bits", [1, 32])
@pytest.mark.parametrize("predicate", ["eq", "ne", "slt", "sge", "ule", "ugt"])
def test_integer_comparisons(predicate, bits):
    a, b = pairs(bits, predicate[0] == "s")
    expected = np.array([getattr(x, f"__{predicate[-2:]}__")(y) for x, y in zip(a, b, strict=True)])
    check(
        [tensor(a, bits), tensor(b, bits)], f"%r = arith.cmpi {predicate}, %a, %b : {{A}}", expected
    )


@pytest.mark.parametrize("relation", ["eq", "ne", "lt", "le", "gt", "ge"])
@pytest.mark.parametrize("on_nan", ["o", "u"])
def test_float_comparisons(on_nan, relation):
    a, b = np.array(list(itertools.product([1, 2, math.nan], repeat=2)), np.float32).T
    expected = np.where(np.isnan(a + b), on_nan == "u", getattr(a, f"__{relation}__")(b))
    check([a, b], f"%r = arith.cmpf {on_nan}{relation}, %a, %b : {{A}}", expected)


@pytest.mark.parametrize("bits", [16, 64])
@pytest.mark.parametrize("name", ["mulsi", "mului"])
def test_wide_products(name, bits):
    a, b = pairs(bits, name == "mulsi")
    products = [x * y for x, y in zip(a, b, strict=True)]
    expected = [tensor(products, bits), tensor([n >> bits for n in products], bits)]
    check(
        [tensor(a, bits), tensor(b, bits)], f"%r:2 = arith.{name}_extended %a, %b : {{A}}", expected
    )


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("extsi", np.array([True, False]), np.int32([-1, 0])),
        ("extui", np.array([True, False]), np.int32([1, 0])),
        ("extui", np.int8([-1, 5]), np.int32([255, 5])),
        ("trunci", np.int32([2, 3]), np.array([False, True])),
        ("trunci", np.int32([257, -1]), np.int8([1, -1])),
        ("sitofp", np.array([True, False]), np.float32([-1, 0])),
        ("uitofp", np.int32([-1]), np.float64([2**32 - 1])),
        ("fptoui", np.float32([200.7]), np.int8([-56])),
        ("fptosi", np.float32([-2.7, math.nan]), np.int8([-2, 0])),
        ("bitcast", np.float32([1]), np.int32([0x3F800000])),
    ],
)
def test_casts(name, source, expected):
    check([source], f"%r = arith.{name} %a : {{A}} to {{R}}", expected)


def test_shifts_and_bit_counts():
    x, by = np.int8([-128, -1, 0, 12]), np.int8([1, 7, 0, 2])
    check([x, by], "%r = arith.shrui %a, %b : {A}", np.int8([64, 1, 0, 3]))
    check([x, by], "%r = arith.shrsi %a, %b : {A}", np.int8([-64, -1, 0, 3]))
    check([x], "%r = math.cttz %a : {A}", np.int8([7, 0, 8, 2]))
    check([x], "%r = math.ctlz %a : {A}", np.int8([0, 0, 8, 4]))
    check([x], "%r = math.ctpop %a : {A}", np.int8([1, 8, 0, 2]))


@pytest.mark.parametrize("exponent", [0.0, 1.0, 2.0, 3.0, -1.0, 0.5, -0.5, 1.5])
def test_constant_powers_keep_their_special_values(exponent):
    x = np.float32([0.0, -0.0, 2.5, -3, math.inf, -math.inf, math.nan])
    body = f"%n = arith.constant dense<{exponent}> : {{A}}\n%r = math.powf %a, %n : {{A}}"
    with np.errstate(all="ignore"):
        expected = np.power(x, np.full_like(x, exponent))
    assert ("tile.pow" in check([x], body, expected)) == (exponent == 1.5)


def test_fma_rounds_once():
    x = np.float32([1 + 2**-12])
    got = run(function([x, x], "%r = math.fma %a, %a, %b : {A}", x), x, -(x * x))
    assert got[0] == 2.0**-24


def test_classification_and_clamping():
    x = np.float32([0, 1e-40, 1, math.inf, math.nan])
    check([x], "%r = math.isnormal %a : {A}", np.array([0, 0, 1, 0, 0], bool))
    check([x], "%r = math.isfinite %a : {A}", np.array([1, 1, 1, 0, 0], bool))
    low, high = np.full_like(x, 0.5), np.full_like(x, 2)
    check([x, low, high], "%r = math.clampf %a to [%b, %c] : {A}", np.clip(x, low, high))


def test_scalars_in_loops_become_tensors():
    body = """
      %c0 = arith.constant 0 : i32
      %c1 = arith.constant 1 : i32
      %zero = arith.constant 0.0 : f32
      %n = tensor.extract %b[] : {B}
      %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %zero) -> (f32) : i32 {
        %at = arith.index_cast %i : i32 to index
        %x = tensor.extract %a[%at] : {A}
        %is_positive = arith.cmpf ogt, %x, %zero : f32
        %next = scf.if %is_positive -> (f32) {
          %weight = arith.sitofp %i : i32 to f32
          %y = math.fma %x, %weight, %acc : f32
          scf.yield %y : f32
        } else {
          scf.yield %acc : f32
        }
        scf.yield %next : f32
      }
      %r = tensor.from_elements %sum, %zero : {R}"""
    check([np.float32([5, 2, -3, 4, 9]), np.array(4, np.int32)], body, np.float32([14, 0]))


def test_affine_ops_on_sizes():
    body = """
      %c0 = arith.constant 0 : index
      %n = tensor.dim %a, %c0 : {A}
      %half = "affine.apply"(%n) <{map = affine_map<()[n] -> (n floordiv 2)>}> : (index) -> index
      %k = "affine.min"(%half) <{map = affine_map<(h) -> (h mod 5, 9)>}> : (index) -> index
      %s = tensor.extract_slice %a[%half] [%k] [1] : {A} to {A}
      %r = tensor.cast %s : {A} to {R}"""
    x = np.arange(15, dtype=np.int32)
    assert "tile.to_scalar" not in check([x], body, x[7:9], ["tensor<?xi32>"])
