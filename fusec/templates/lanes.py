"""Accesses, masks and indices that may differ between the lanes of a vector."""

from collections.abc import Callable, Iterable, Sequence

from xdsl.ir import SSAValue

from fusec.analysis.expr import ZERO, Atom, Division, Expr, Var
from fusec.dialects.types import dtype_of
from fusec.dtypes import I1, I32, I64, DType
from fusec.templates.access import separate, slope
from fusec.templates.code import Code, vector
from fusec.templates.indices import fits_32_bits, named


def lane(lanes: int) -> Expr:
    return ZERO if lanes == 1 else Var("lane", ZERO + lanes).expr


class Lanes:
    """Picks a scalar, contiguous, aligned or gathered access from how an offset varies by lane."""

    def __init__(self, code: Code, lanes: int, *, on_gpu: bool) -> None:
        self.code, self.lanes, self._on_gpu = code, lanes, on_gpu
        self.pointers: dict[tuple[SSAValue, Expr], SSAValue] = {}
        """Pointers that already stand at an offset in a buffer."""
        self._lane = Var("lane", ZERO + lanes)
        self._vectors: dict[Var, SSAValue] = {}
        """Variables whose value in each lane is data."""
        self._implied: frozenset[Expr] = frozenset()
        """Conditions that an enclosing branch has tested."""

    # Memory

    def read(
        self,
        buffer: SSAValue,
        offset: Expr,
        conditions: Sequence[Expr] = (),
        *,
        scalar: bool = False,
        constant: bool = False,
    ) -> SSAValue:
        """Loads each lane's element. A load of `constant` memory may be shared or hoisted."""
        emit: Callable[..., SSAValue] = self.code.read if constant else self.code.get
        dtype, mask = dtype_of(buffer), self._mask(conditions)
        base, spread = separate(offset, self._moving())
        pointer, start = self._address(buffer, base)
        if spread == 0 and not self._varying(self._conditions(conditions)):
            return emit("load", vector(dtype), pointer, start, mask)
        type_ = vector(dtype, self.lanes)
        if spread != self._lane.expr or scalar:
            return emit("gather", type_, pointer, start, self._steps(spread), mask)
        return emit("load" + self._suffix(base, mask), type_, pointer, start, mask)

    def write(
        self,
        buffer: SSAValue,
        offset: Expr,
        value: SSAValue,
        conditions: Sequence[Expr] = (),
        *,
        scalar: bool = False,
        streaming: Expr | None = None,
    ) -> None:
        """Stores each lane's element, and past the cache where `streaming` is at least 0."""
        mask, value = self._mask(conditions), self.code.splat(value, self.lanes)
        base, spread = separate(offset, self._moving())
        pointer, start = self._address(buffer, base)
        if self.lanes > 1 and (spread != self._lane.expr or scalar):
            self.code.do("scatter", pointer, start, self._steps(spread), value, mask)
        elif streaming is not None and mask is None:
            with self.code.when([streaming]):
                self.code.do("store_streaming", pointer, start, value)
            if not streaming.is_nonnegative:
                with self.code.when([-1 - streaming]):
                    self.code.do("store", pointer, start, value)
        else:
            self.code.do("store" + self._suffix(base, mask), pointer, start, value, mask)

    def _address(self, buffer: SSAValue, base: Expr) -> tuple[SSAValue, Expr]:
        bumped = self.pointers.get((buffer, base))
        return (buffer, base) if bumped is None else (bumped, ZERO)

    def _suffix(self, base: Expr, mask: SSAValue | None) -> str:
        uniform = mask is None or mask.type.name != "vector"
        aligned = self._on_gpu and self.lanes > 1 and uniform and base.is_multiple_of(self.lanes)
        return "_aligned" if aligned else ""

    def _steps(self, spread: Expr) -> SSAValue:
        return self.code.splat(self.lanes_index(spread), self.lanes)

    # Conditions

    def _moving(self) -> list[Var]:
        return [self._lane, *self._vectors]

    def _varying(self, conditions: Iterable[Expr]) -> list[Expr]:
        return [e for e in conditions if not e.variables.isdisjoint(self._moving())]

    def _conditions(self, conditions: Iterable[Expr]) -> list[Expr]:
        """Those that can fail, free of the lane where a vector lies wholly on one side."""
        result = []
        for e in conditions:
            if self._lane in e.variables and self._lane not in (e // self.lanes).variables:
                e //= self.lanes
            if not e.is_nonnegative and e not in self._implied:
                result.append(e)
        return list(dict.fromkeys(result))

    def _mask(self, conditions: Iterable[Expr]) -> SSAValue | None:
        conditions = self._conditions(conditions)
        varying = self._varying(conditions)
        mask = self.code.holds([e for e in conditions if e not in varying])
        for e in varying:
            test = self.code.splat(self._holds_by_lane(e), self.lanes)
            mask = test if mask is None else self.code.apply("and", self._as_vector(mask), test)
        return mask if mask is None else named(mask, "mask")

    def _holds_by_lane(self, e: Expr) -> SSAValue:
        free, spread = separate(e, self._moving())
        if spread == -self._lane.expr and not fits_32_bits(free):
            # The end of a dynamic run. All that matters is how many lanes it leaves.
            limit = self.code.pure("scalar", vector(I32), self.code.clamped(free, -1, self.lanes))
        else:
            limit = self.lanes_index(
                free, I32 if fits_32_bits(free) and fits_32_bits(spread) else I64
            )
        return self.code.apply("le", self.lanes_index(-spread, dtype_of(limit)), limit)

    def _as_vector(self, mask: SSAValue) -> SSAValue:
        return mask if mask.type.name == "vector" else self.code.pure("scalar", vector(I1), mask)

    # Indices as data

    def lanes_index(self, e: Expr, dtype: DType | None = None) -> SSAValue:
        """An index as a vector of `i32` where that is proven to hold it, and else of `i64`."""
        code, dtype = self.code, dtype or (I32 if fits_32_bits(e) else I64)
        free, spread = separate(e, self._moving())
        if spread == 0:
            return code.pure("scalar", vector(dtype), free)
        if (
            spread.variables.isdisjoint(self._vectors)
            and (step := slope(spread, self._lane)) is not None
        ):
            return code.pure("ramp", vector(dtype, self.lanes), free, step)
        result = None if free == 0 else self.lanes_index(free, dtype)
        for atoms, k in spread.terms:
            term, *factors = [code.cast(self._lanes_atom(atom), dtype) for atom in atoms]
            for factor in [*factors, *([self.lanes_index(ZERO + k, dtype)] if k != 1 else [])]:
                term = code.apply("mul", term, factor)
            result = term if result is None else code.apply("add", result, term)
        assert result is not None
        return result

    def _lanes_atom(self, atom: Atom) -> SSAValue:
        if isinstance(atom, Var) and atom in self._vectors:
            return self._vectors[atom]
        if not isinstance(atom, Division) or atom.variables.isdisjoint(self._moving()):
            return self.lanes_index(atom.expr)
        apply = self.code.apply
        dtype = I32 if fits_32_bits(atom.dividend) and fits_32_bits(atom.divisor * 2) else I64
        a, d = self.lanes_index(atom.dividend, dtype), self.lanes_index(atom.divisor, dtype)
        if atom.dividend.is_nonnegative:
            return apply("rem" if atom.is_remainder else "div", a, d)
        remainder = apply("rem", apply("add", apply("rem", a, d), d), d)
        return remainder if atom.is_remainder else apply("div", apply("sub", a, remainder), d)
