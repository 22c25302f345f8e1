"""Fits the approximations of the CPU's f32 vector math.

    python tools/update coefficients > fusec/primitives/cpu/coefficients.py

Each fit minimises the greatest relative error of the finished function. Coefficients are rounded
to f32 one at a time, and the rest fitted again to make up for it.
"""

import math

import numpy as np

erf = np.vectorize(math.erf)
erfc = np.vectorize(math.erfc)


def nodes(low, high):
    """Chebyshev's, which crowd at the ends as the error's extremes do, and miss 0."""
    angles = (np.arange(2000) + 0.5) * np.pi / 2000
    return (low + high) / 2 + (high - low) / 2 * np.cos(angles)


def powers(x, count):
    return x[:, None] ** np.arange(count)


def minimax(basis, wanted, weight):
    """Lawson's algorithm: least squares, leaning ever harder on the points that fit worst."""
    basis, wanted = basis * weight[:, None], wanted * weight
    scale = np.abs(basis).max(axis=0)
    lean = np.ones_like(wanted)
    for _ in range(150):
        root = np.sqrt(lean)
        solution = np.linalg.lstsq(basis / scale * root[:, None], wanted * root)[0] / scale
        lean *= np.abs(basis @ solution - wanted) + 1e-18
        lean /= lean.max()
    return solution


def rounded_minimax(basis, wanted, weight):
    found = []
    for i in range(basis.shape[1]):
        found.append(float(np.float32(minimax(basis[:, i:], wanted, weight)[0])))
        wanted = wanted - found[-1] * basis[:, i]
    return found, np.abs(wanted * weight).max()


def show(name, formula, coefficients, error):
    print(f"\n{name} = (")
    for coefficient in coefficients:
        print(f"    {coefficient:.9g},".replace("e+0", "e"))
    print(f')\n"""{formula}, to {error:.1e}."""')


def polynomial(name, formula, x, count, wanted, weight):
    """`weight` turns an error in the polynomial into a relative error of the function."""
    show(name, formula, *rounded_minimax(powers(x, count), wanted, np.abs(weight)))


def rational(name, formula, x, count, wanted, weight):
    """P/Q with Q(0) = 1: the linear problem P - wanted Q = 0, weighted by the Q last found."""
    basis = np.hstack([powers(x, count), -wanted[:, None] * powers(x, count)[:, 1:]])
    below = np.ones_like(x)
    for _ in range(6):
        below = powers(x, count) @ [1, *minimax(basis, wanted, weight / below)[count:]]
    found, error = rounded_minimax(basis, wanted, weight / below)
    show(name + "_P", formula, found[:count], error)
    show(name + "_Q", formula, [1.0, *found[count:]], error)


def main():
    print('"""From `tools/update coefficients`. The lowest power is first; errors are relative."""')

    r = nodes(-0.3468, 0.3468)
    polynomial("EXP", "exp(r) = 1 + r P(r)", r, 5, np.expm1(r) / r, r / np.exp(r))
    wanted = (np.expm1(r) - r) / r**2
    polynomial("EXPM1", "expm1(r) = r + r^2 P(r)", r, 5, wanted, r**2 / np.expm1(r))

    r = nodes(-0.5, 0.5)
    polynomial("EXP2", "exp2(r) = 1 + r P(r)", r, 5, (np.exp2(r) - 1) / r, r / np.exp2(r))

    f = nodes(0.5**0.5 - 1, 2**0.5 - 1)
    wanted = (np.log1p(f) - f) / f**2
    polynomial("LOG", "log(1 + f) = f + f^2 P(f)", f, 8, wanted, f**2 / np.log1p(f))

    r = nodes(1e-3, 0.786)
    wanted = (np.sin(r) - r) / r**3
    polynomial("SIN", "sin(r) = r + r^3 P(r^2)", r**2, 3, wanted, r**3 / np.sin(r))
    wanted = (np.cos(r) - 1) / r**2
    polynomial("COS", "cos(r) = 1 + r^2 P(r^2)", r**2, 4, wanted, r**2 / np.cos(r))

    a = nodes(1e-5, 4)
    wanted = np.log(erfc(a)) / a + 1
    polynomial("ERF", "erf(a) = -expm1(a P(a) - a)", a, 8, wanted, a * erfc(a) / erf(a))

    a = nodes(1e-5, 10.1)
    below = np.exp(-a * a) / erfc(a)
    formula = "erfc(a) = exp(-a^2) / (1 + a (1.75 + P(a) / Q(a)))"
    rational("ERFC", formula, a, 5, (below - 1) / a - 1.75, a / below)
