"""Wide accesses along rows of dynamic length, on a GPU.

A 128-bit access must be aligned, which rows are only if their length is a multiple of the vector.
So such a kernel holds its nest twice, and all its threads take the same branch:

    if n % 4 == 0:
        ...  # The nest for rows of 4 * (n // 4) elements, with vectors of 4.
    else:
        ...  # The nest for any rows, an element at a time.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from fusec.analysis.expr import ONE, ZERO, Expected, Expr, Var, product
from fusec.dialects import tile
from fusec.templates.cost import Estimator
from fusec.templates.group import Group
from fusec.templates.nest import Refusal
from fusec.templates.template import Template

_WIDEST = 8
"""Lanes, of a half type."""


@dataclass(frozen=True)
class Aligned:
    """A nest for the sizes that are multiples of some numbers, beside the `general` one."""

    general: Template
    nest: Template
    multiples: Mapping[Var, int]
    quotients: Mapping[Var, Expr]
    """The variables that `nest` has in place of those sizes, each with its value."""

    @property
    def excess(self) -> Expr:
        """0 for the sizes that `nest` takes, and positive for all others."""
        return sum((size.expr % multiple for size, multiple in self.multiples.items()), ZERO)

    @property
    def grid(self) -> Expr:
        """That of whichever nest the sizes call for."""
        general, own = self.general.launch.grid, self.nest.launch.grid
        if self.nest.group.sizes.canonical(general) == own:
            return general
        fits = product(ONE - (size.expr % k).ceildiv(k) for size, k in self.multiples.items())
        return general + (own.substitute(self.quotients) - general) * fits


def aligned_nest(general: Template, multiples: Mapping[Var, int]) -> Aligned:
    """Its vectors are as many times wider as the largest multiple. Raises `Refusal`."""
    multiples = {size: multiple for size, multiple in multiples.items() if multiple > 1}
    factor = max(multiples.values(), default=1)
    if factor == 1 or (version := general.widened(factor)) is None:
        raise Refusal(f"'{general.version.name}' has no wider vectors for those multiples")
    nest, quotients = _fit(general, multiples, version)
    same_parts = nest.group.sizes.canonical(general.parts) == nest.parts
    if nest.version != version or nest.launch.threads != general.launch.threads or not same_parts:
        raise Refusal("with those multiples it would need another launch")
    return Aligned(general, nest, multiples, quotients)


def find_aligned(general: Template, sizes: Sequence[Var]) -> Aligned | None:
    """The widest nest that the fewest assumptions allow, unless a member's version has a width."""
    versions = map(tile.read_candidates, general.group.members)
    if not sizes or not general.widened(2) or any(all(c.width for c in own) for own in versions):
        return None
    natural = [size for size in sizes if size.nonnegative]
    try:
        unbound = general.version.having(width=None)
        widest, _ = _fit(general, dict.fromkeys(natural, _WIDEST), unbound)
        factor = (widest.version.width or 1) // (general.version.width or 1)
        found = aligned_nest(general, dict.fromkeys(natural, factor))
    except Refusal:
        return None
    # Outer axes come first, so a row of `h * w` elements ends up resting on `w`.
    for size in natural:
        with suppress(Refusal):
            found = aligned_nest(general, {**found.multiples, size: 1})
    return found


def _vectors(size: Var, multiple: int) -> Var:
    least, most, hint = (n and -(-n // multiple) for n in size.expected)
    return Var(f"{size.name}.vectors", expected=Expected(least or 0, most, hint))


def _fit(
    general: Template, multiples: Mapping[Var, int], version: tile.Candidate
) -> tuple[Template, dict[Var, Expr]]:
    group, quotients = general.group, {size: _vectors(size, k) for size, k in multiples.items()}
    sizes = group.sizes.assuming({size: quotients[size].expr * k for size, k in multiples.items()})
    estimator = Estimator(Group(group.members, sizes, group.dataflow), general.device)
    values = {quotients[size]: size.expr // multiple for size, multiple in multiples.items()}
    return type(general)(estimator, version), values
