"""Symbolic integers: polynomials over variables, floor divisions and remainders.

Affine maps cannot multiply or divide by a dynamic size, and reshapes need both. Expressions are
kept in a normal form and simplified by the ranges of their variables, so that `==` proves two
sizes or two positions equal: with `c` below `n`, `(r * n + c) // n` is `r`.
"""

from collections.abc import Iterable, Iterator, Mapping
from math import gcd, prod
from typing import NamedTuple, TypeAlias

from fusec.analysis.memo import remembered


class Atom:
    """A factor of a term. Its `key` identifies it, and orders terms the same way in every run."""

    __slots__ = ("_hash", "expr", "key", "lower", "nonnegative", "upper", "variables")

    key: str
    variables: frozenset["Var"]
    nonnegative: bool
    lower: "Expr | None"
    upper: "Expr | None"

    def _identify(self, key: str) -> None:
        self.key, self._hash = key, hash(key)
        self.expr = Expr({(self,): 1})

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Atom) and self.key == other.key)

    def __lt__(self, other: "Atom") -> bool:
        return self.key < other.key


class Expected(NamedTuple):
    """What a parameter is planned for. No proof rests on it."""

    least: int = 0
    most: int | None = None
    hint: int | None = None

    def estimate(self, default: int) -> int:
        size = max(self.hint or default, self.least)
        return size if self.most is None else min(size, self.most)


ANY_SIZE = Expected()


class Var(Atom):
    """A position in `[0, extent)` or, with no extent, a parameter such as a dynamic size."""

    __slots__ = ("expected", "extent", "name")

    def __init__(
        self,
        name: str,
        extent: "Expr | None" = None,
        *,
        signed: bool = False,
        expected: Expected = ANY_SIZE,
    ) -> None:
        self.name, self.extent, self.nonnegative, self.expected = name, extent, not signed, expected
        key = f"{name}{'±' if signed else ''}{'' if extent is None else f'<{extent.key}>'}"
        if expected != ANY_SIZE:
            key += f"~{','.join('' if n is None else str(n) for n in expected)}"
        self._identify(key)
        self.variables = frozenset([self])
        self.lower, self.upper = (self.expr, self.expr) if extent is None else (ZERO, extent - 1)

    def __repr__(self) -> str:
        return self.name

    def natural(self) -> "Var":
        """The same parameter, once it is known not to be negative."""
        return Var(self.name, expected=self.expected)


class Division(Atom):
    """The quotient, rounded down, or the remainder. The divisor is positive."""

    __slots__ = ("dividend", "divisor", "is_remainder")

    def __init__(self, dividend: "Expr", divisor: "Expr", is_remainder: bool) -> None:
        self.dividend, self.divisor, self.is_remainder = dividend, divisor, is_remainder
        self._identify(f"({dividend.key}{'%' if is_remainder else '/'}{divisor.key})")
        self.variables = dividend.variables | divisor.variables
        self.nonnegative = is_remainder or dividend.is_nonnegative
        if is_remainder:
            self.lower, self.upper = ZERO, (divisor - 1).upper
        elif all(variable.extent is None for variable in self.variables):
            self.lower = self.upper = self.expr
        else:
            low, high = dividend.lower, dividend.upper
            self.lower = None if low is None else low // divisor
            self.upper = None if high is None else high // divisor

    def __repr__(self) -> str:
        return f"(({self.dividend}) {'%' if self.is_remainder else '//'} ({self.divisor}))"


Monomial: TypeAlias = tuple[Atom, ...]


class Expr:
    """An immutable sum of products of atoms, each with an integer coefficient."""

    __slots__ = ("_hash", "_variables", "terms", "value")

    def __init__(self, terms: Mapping[Monomial, int]) -> None:
        self.terms = tuple(sorted(item for item in terms.items() if item[1]))
        self._hash = hash(self.terms)
        atoms, k = self.terms[-1] if self.terms else ((), 0)
        self.value = None if atoms else k
        """The number, if the expression is one."""
        self._variables: frozenset[Var] | None = None

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Expr):
            return self is other or (self._hash == other._hash and self.terms == other.terms)
        return self.value == other and other is not None

    def __repr__(self) -> str:
        words = [
            " * ".join([*map(repr, atoms), *([str(k)] if k != 1 or not atoms else [])])
            for atoms, k in reversed(self.terms)
        ]
        return " + ".join(words).replace("+ -", "- ") or "0"

    @property
    def key(self) -> str:
        return "+".join(f"{k}{''.join('*' + a.key for a in atoms)}" for atoms, k in self.terms)

    @property
    def length(self) -> int:
        """Roughly the characters that it takes to write."""
        return sum(len(atom.key) for atoms, _ in self.terms for atom in atoms)

    @property
    def atom(self) -> Atom | None:
        """The atom, if the expression is just one."""
        if len(self.terms) == 1 and len(self.terms[0][0]) == 1 and self.terms[0][1] == 1:
            return self.terms[0][0][0]
        return None

    @property
    def variables(self) -> frozenset[Var]:
        if self._variables is None:
            each = (atom.variables for atoms, _ in self.terms for atom in atoms)
            self._variables = frozenset().union(*each)
        return self._variables

    @remembered
    def __add__(self, other: "Expr | int") -> "Expr":
        terms = dict(self.terms)
        for atoms, k in as_expr(other).terms:
            terms[atoms] = terms.get(atoms, 0) + k
        return Expr(terms)

    @remembered
    def __mul__(self, other: "Expr | int") -> "Expr":
        terms: dict[Monomial, int] = {}
        for left, j in self.terms:
            for right, k in as_expr(other).terms:
                atoms = tuple(sorted(left + right))
                terms[atoms] = terms.get(atoms, 0) + j * k
        return Expr(terms)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Expr":
        return self * -1

    @remembered
    def __sub__(self, other: "Expr | int") -> "Expr":
        return self + as_expr(other) * -1

    def __rsub__(self, other: int) -> "Expr":
        return self * -1 + other

    def __floordiv__(self, other: "Expr | int") -> "Expr":
        return _divide(self, as_expr(other))[0]

    def __mod__(self, other: "Expr | int") -> "Expr":
        return _divide(self, as_expr(other))[1]

    @remembered
    def ceildiv(self, other: "Expr | int") -> "Expr":
        return (self + other - 1) // other

    def is_multiple_of(self, number: int) -> bool:
        return all(k % number == 0 for _, k in self.terms)

    @property
    def lower(self) -> "Expr | None":
        """A least value, in terms of the parameters alone."""
        return _bound(self, False)

    @property
    def upper(self) -> "Expr | None":
        """A greatest value, in terms of the parameters alone."""
        return _bound(self, True)

    @property
    @remembered
    def is_nonnegative(self) -> bool:
        """Whether the value is provably at least 0."""
        return _plainly_nonnegative(self) or (
            (lower := self.lower) is not None and _plainly_nonnegative(lower)
        )

    def is_within(self, extent: "Expr | int") -> bool:
        """Whether the value is provably in `[0, extent)`."""
        return self.is_nonnegative and (extent - self - 1).is_nonnegative

    def substitute(self, values: Mapping[Var, "Expr"]) -> "Expr":
        if self.variables.isdisjoint(values):
            return self
        return total(
            product([as_expr(k), *(_substitute(atom, values) for atom in atoms)])
            for atoms, k in self.terms
        )

    @property
    def largest(self) -> int | None:
        """The value with each parameter at the most that is expected of it, if all have one."""
        values = {v: as_expr(most) for v in self.variables if (most := v.expected.most) is not None}
        value = self.substitute(values).value
        return None if value is None else max(value, 0)

    def estimate(self, parameter: int) -> int:
        """The value with each variable at its hint, or else as near `parameter` as it can be."""
        if self.value is not None:
            return self.value
        return sum(k * prod(_estimate(a, parameter) for a in atoms) for atoms, k in self.terms)


@remembered
def _number(value: int) -> Expr:
    return Expr({(): value})


def as_expr(value: Expr | int) -> Expr:
    return value if isinstance(value, Expr) else _number(value)


ZERO, ONE = as_expr(0), as_expr(1)


@remembered
def variable(name: str, extent: Expr) -> Var:
    return Var(name, extent)


def position(name: str, extent: Expr | int) -> Expr:
    """A variable over `[0, extent)`."""
    return ZERO if extent == 1 else variable(name, as_expr(extent)).expr


def product(factors: Iterable[Expr]) -> Expr:
    result = ONE
    for factor in factors:
        result *= factor
    return result


def total(parts: Iterable[Expr]) -> Expr:
    """The sum, with quotients and remainders put back together: `x // n * n + x % n` is `x`."""
    result = ZERO
    for part in parts:
        result += part
    return _recombine(result)


def periods_of(e: Expr, variable: Var) -> Iterator[Expr]:
    """What the variable itself is divided by, anywhere in the expression."""
    for atoms, _ in e.terms:
        for atom in atoms:
            if isinstance(atom, Division) and atom.dividend.atom == variable:
                yield atom.divisor
            elif isinstance(atom, Division):
                yield from periods_of(atom.dividend, variable)


def _substitute(atom: Atom, values: Mapping[Var, Expr]) -> Expr:
    if isinstance(atom, Division):
        parts = _divide(atom.dividend.substitute(values), atom.divisor.substitute(values))
        return parts[atom.is_remainder]
    assert isinstance(atom, Var)
    return values.get(atom, atom.expr)


def _estimate(atom: Atom, parameter: int) -> int:
    if isinstance(atom, Var):
        return atom.expected.estimate(parameter)
    assert isinstance(atom, Division)
    # A hint is only a guess, and may be too small for the program to run at all.
    if (divisor := atom.divisor.estimate(parameter)) <= 0:
        return 0
    return divmod(atom.dividend.estimate(parameter), divisor)[atom.is_remainder]


def _plainly_nonnegative(e: Expr) -> bool:
    return all(k > 0 and all(atom.nonnegative for atom in atoms) for atoms, k in e.terms)


@remembered
def _bound(e: Expr, upper: bool) -> Expr | None:
    result = ZERO
    for atoms, k in e.terms:
        factors = [atom.upper if upper == (k > 0) else atom.lower for atom in atoms]
        exact = all(atom.lower == atom.upper for atom in atoms)
        monotonic = len(atoms) == 1 or all(atom.nonnegative for atom in atoms)
        if None in factors or not (exact or monotonic):
            return None
        result += product(factor for factor in factors if factor is not None) * k
    return result


def _without(atoms: Monomial, factor: Monomial) -> Monomial | None:
    rest = list(atoms)
    for atom in factor:
        if atom not in rest:
            return None
        rest.remove(atom)
    return tuple(rest)


def _split(a: Expr, d: Expr) -> tuple[Expr, Expr]:
    """Some `(q, r)` with `a == q * d + r`, where `q` takes the terms that `d` divides."""
    leading, size = max(d.terms, key=lambda term: len(term[0]))
    quotient: dict[Monomial, int] = {}
    for atoms, k in a.terms:
        rest = _without(atoms, leading)
        if rest is not None and (k % size == 0 or not (atoms or leading)):
            quotient[rest] = k // size
    q = Expr(quotient)
    r = a - q * d
    return (q, r) if len(d.terms) == 1 or len(r.terms) <= len(a.terms) else (ZERO, a)


def _factors(a: Expr, d: Expr) -> Iterable[Expr]:
    """Proper factors that `d` shares with terms of `a`."""
    if len(d.terms) == 1:
        divisor_atoms, size = d.terms[0]
        for atoms, k in a.terms:
            shared = tuple(atom for atom in dict.fromkeys(divisor_atoms) if atom in atoms)
            if atoms and (factor := Expr({shared: gcd(k, size)})) not in (ONE, d):
                yield factor
    else:
        # Such as the area of a padded image, which a position along one row is part of.
        for extent in (variable.extent for variable in sorted(a.variables)):
            if extent is not None and extent.value is None and extent != d and _exactly(d, extent):
                yield extent


def _exactly(a: Expr, d: Expr) -> Expr | None:
    quotient, rest = _split(a, d)
    return quotient if rest == 0 else None


@remembered
def _divide(a: Expr, d: Expr) -> tuple[Expr, Expr]:
    if d == 0 or a == 0:
        # A size of 0 divides only in a loop that never runs.
        return ZERO, ZERO
    whole, a = _split(a, d)
    if a == 0:
        return whole, ZERO
    # The quotient is a number when the dividend stays inside one multiple of the divisor.
    low = a.lower
    steps = 0 if low is None or low.value is None or d.value is None else low.value // d.value
    for step in (steps, -1):
        if (a - d * step).is_within(d):
            return whole + step, a - d * step
    if (a + 1).is_nonnegative and a.value == -1:
        return whole - 1, d - 1
    for factor in _factors(a, d):
        high, rest = _split(a, factor)
        if rest == 0 or rest.is_within(factor):
            quotient, remainder = _divide(high, d // factor)
            return whole + quotient, remainder * factor + rest
    quotient, remainder = Division(a, d, False).expr, Division(a, d, True).expr
    if isinstance(inner := a.atom, Division):
        if not inner.is_remainder:
            quotient = inner.dividend // (inner.divisor * d)
        elif (ratio := _exactly(inner.divisor, d)) is not None:
            quotient, remainder = inner.dividend // d % ratio, inner.dividend % d
    return whole + quotient, remainder


@remembered
def _recombine(e: Expr) -> Expr:
    present = set(e.terms)
    remainders = [
        (atom, Expr({_without(atoms, (atom,)) or (): k}))
        for atoms, k in e.terms
        for atom in atoms
        if isinstance(atom, Division) and atom.is_remainder
    ]
    for low, scale in remainders:
        x, d = low.dividend, low.divisor
        quotient = x // d
        # Each pair is the higher digits of `x`, and what they make with `x % d`.
        digits = [(quotient, x)]
        digits += [(quotient % h.divisor, x % (d * h.divisor)) for h, _ in remainders if h != low]
        for high, joined in digits:
            wanted = high * d * scale
            if wanted.value is None and all(t in present for t in wanted.terms if t[0]):
                shorter = e + (joined - high * d - low.expr) * scale
                if len(shorter.key) < len(e.key):
                    return _recombine(shorter)
    return e
