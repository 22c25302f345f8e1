"""What `fusec-opt` can show of a pipeline as it runs: the IR, the time and the statistics."""

import json
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from time import perf_counter

from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.passes import ModulePass

from fusec.api.refusals import IMPORTERS
from fusec.cli.console import table
from fusec.environment import format_bytes

ALL = "*"

Figures = dict[str, dict[str, int]]
"""The statistics of each public function."""

_ROWS: dict[str, tuple[str, Callable[[int], str]]] = {
    "launches": ("launches", str),
    "kernels": ("distinct kernels", str),
    "moved_bytes": ("bytes moved", format_bytes),
    "scratch_bytes": ("scratch planned", format_bytes),
    "unshared_bytes": ("scratch with no reuse", format_bytes),
    "peak_live_bytes": ("lower bound on scratch", format_bytes),
}


@dataclass
class Dumps:
    """Prints the IR around the passes named, or around `ALL`."""

    before: Collection[str]
    after: Collection[str]
    only_changes: bool
    failures: bool
    text_of: Callable[[ModuleOp, bool], str]
    """The IR, in generic form if that is asked for."""

    @contextmanager
    def __call__(self, pass_: ModulePass, module: ModuleOp) -> Iterator[None]:
        before, after = (ALL in names or pass_.name in names for names in (self.before, self.after))
        if before:
            _dump(f"Before {pass_.name}", self.text_of(module, False))
        old = self.text_of(module, False) if after and self.only_changes else None
        try:
            yield
        except Exception:
            if self.failures:
                # The IR may not be valid, which a custom form relies on.
                _dump(f"After {pass_.name} Failed", self.text_of(module, True))
            raise
        if after and (new := self.text_of(module, False)) != old:
            _dump(f"After {pass_.name}", new)


def _dump(title: str, text: str) -> None:
    print(f"// -----// IR Dump {title} //----- //\n{text}", end="", file=sys.stderr)


@dataclass
class PassStatistics:
    rows: list[tuple[str, ...]] = field(default_factory=list)

    def record(self, step: str, module: ModuleOp) -> None:
        functions = _measure(module).values()
        launches, scratch = (sum(f[k] for f in functions) for k in ("launches", "scratch_bytes"))
        ops = sum(1 for _ in module.walk()) - 1
        self.rows.append((step, str(ops), str(launches), format_bytes(scratch)))

    def report(self) -> str:
        lines = table([("after", "ops", "launches", "scratch"), *self.rows])
        return "\n".join(["Pass statistics report", *lines])


@dataclass
class Timings:
    steps: list[tuple[str, float]] = field(default_factory=list)
    start: float = field(default_factory=perf_counter)

    @contextmanager
    def of(self, name: str) -> Iterator[None]:
        start = perf_counter()
        yield
        self.steps.append((name, perf_counter() - start))

    def report(self) -> str:
        total = perf_counter() - self.start
        rest = total - sum(seconds for _, seconds in self.steps)
        steps = [*self.steps, ("verification and the rest", rest), ("total", total)]
        rows = [(name, f"{seconds:.4f}", f"{seconds / total:.1%}") for name, seconds in steps]
        return "\n".join(table([("step", "seconds", "share"), *rows]))


@dataclass
class Statistics:
    before: Figures | None = None

    def observe(self, next_pass: ModulePass, module: ModuleOp) -> None:
        """The baseline is the program as imported, with a kernel and a buffer for every op."""
        if self.before is None and next_pass.name not in IMPORTERS:
            self.before = _measure(module)

    def report(self, module: ModuleOp, style: str) -> str:
        after = _measure(module)
        before = after | (self.before or {})
        if style == "json":
            return json.dumps(
                {name: {"before": before[name], "after": after[name]} for name in after}
            )
        lines: list[str] = []
        for name in after:
            both = (before[name], after[name])
            rows = [
                (label, *(spell(f[key]) for f in both)) for key, (label, spell) in _ROWS.items()
            ]
            lines += table([(f"@{name}", "before", "after"), *rows])
            if not all(figures["exact"] for figures in both):
                lines.append("(estimates: a size, a trip count or a branch depends on the call)")
        return "\n".join(lines)


def _measure(module: ModuleOp) -> Figures:
    from xdsl.dialects.func import FuncOp

    from fusec.passes.device_buffer_reuse.measure import measure

    return {
        op.sym_name.data: asdict(measure(op))
        for op in module.walk()
        if isinstance(op, FuncOp)
        and not op.is_declaration
        and op.sym_visibility != StringAttr("private")
    }
