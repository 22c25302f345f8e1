"""The one place that says whether ops and versions can run together, at what cost, or why not."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from xdsl.ir import Operation

from fusec import registry
from fusec.analysis.dataflow import Dataflow
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.tile import Candidate
from fusec.dialects.tile.candidate import COMMON_PARAMETERS, Value
from fusec.templates.cost import Estimator
from fusec.templates.custom import api
from fusec.templates.custom.nests import adapted
from fusec.templates.devices import DeviceSpec
from fusec.templates.group import KINDS, Group, Kind, kind_of
from fusec.templates.matmul.cpu import CpuMatmul
from fusec.templates.matmul.gpu import GpuMatmul, TensorMatmul
from fusec.templates.matmul.library import LibraryMatmul
from fusec.templates.nest import Choice, Option, Refusal
from fusec.templates.parameters import Parameter, spell
from fusec.templates.pointwise.linear import CpuLinear, GpuLinear
from fusec.templates.pointwise.tiled import CpuTiled, GpuTiled
from fusec.templates.reduction.cpu.column import CpuColumn
from fusec.templates.reduction.cpu.packed import CpuPacked
from fusec.templates.reduction.cpu.row import CpuRow
from fusec.templates.reduction.cpu.window import CpuWindow
from fusec.templates.reduction.gpu.column import GpuColumn
from fusec.templates.reduction.gpu.row import GpuRow
from fusec.templates.reduction.gpu.spread import GpuSpread
from fusec.templates.reduction.gpu.window import GpuWindow
from fusec.templates.reduction.in_order import InOrder
from fusec.templates.reduction.scan import RowScan, Scan
from fusec.templates.scatter import CpuScatter, GpuScatter
from fusec.templates.sorting.cpu import CpuSort
from fusec.templates.sorting.gpu import GpuSort
from fusec.templates.staged.cpu.nest import CpuStaged
from fusec.templates.staged.gpu import GpuStaged
from fusec.templates.template import Template

TEMPLATES: tuple[type[Template], ...] = (
    *(GpuLinear, CpuLinear, GpuTiled, CpuTiled),
    *(GpuRow, GpuSpread, GpuColumn, GpuWindow, CpuRow, CpuPacked, CpuColumn, CpuWindow, InOrder),
    *(Scan, RowScan, GpuSort, CpuSort),
    *(GpuMatmul, TensorMatmul, LibraryMatmul, CpuMatmul, CpuStaged, GpuStaged),
    *(GpuScatter, CpuScatter),
)

Templates = Sequence[type[Template] | type[api.Template]] | None

MAX_MEMBERS = 128
"""A longer kernel saves little more, and its compile time grows faster than its length."""


class Catalogue:
    """The templates of one device, for the ops of one block."""

    def __init__(self, device: DeviceSpec, sizes: Sizes, templates: Templates = None) -> None:
        """`templates` are a cost model's. Public ones add to fusec's, and others replace them."""
        self.device, self.sizes, self.dataflow = device, sizes, Dataflow()
        listed: list[Any] = [*(templates or ())]
        own = [t for t in listed if isinstance(t, type) and issubclass(t, Template)]
        public = [t for t in listed if t not in own]
        public += [t for name in device.templates for t in registry.find("template", name)]
        every = dict.fromkeys([*(own or TEMPLATES), *map(adapted, public)])
        self._templates = [t for t in every if device.kind in t.device_kinds]
        self._named = {name: template for template in self._templates for name in template.names}
        self._unknown = {tile.NEUTRAL.name}
        self._offered: dict[Operation, tuple[Candidate, ...]] = {}

    def knows(self, version: Candidate) -> bool:
        """A candidate may name a plugin's template that the module does not ask to be offered."""
        if (name := version.name) not in self._named and name not in self._unknown:
            self._unknown.add(name)
            for template in map(adapted, registry.find("template", name)):
                if self.device.kind in template.device_kinds:
                    self._named[name] = template
        return name in self._named

    def candidates(self, op: Operation) -> tuple[Candidate, ...]:
        """The versions that the templates offer for an op, numbered from 0."""
        if op not in self._offered:
            templates = [template for template in self._templates if template.serves(kind_of(op))]
            found = [c for t in templates for c in t.candidates(op, self.sizes, self.device)]
            self._offered[op] = tuple(replace(c, id=n) for n, c in enumerate(dict.fromkeys(found)))
        return self._offered[op]

    def nest(self, members: Sequence[Operation], version: Candidate) -> Template:
        """The loop nest that runs `members` under one version. Raises `Refusal`."""
        return self._fit(self._estimator(members), self._asked(version))

    def options(
        self, members: Sequence[Operation], versions: Sequence[Sequence[Candidate]] | None = None
    ) -> list[Option]:
        """Every loop nest that can run `members` with some of their versions. Raises `Refusal`."""
        estimator = self._estimator(members)
        group = estimator.group
        if not any(template.kind == group.kind for template in self._templates):
            raise Refusal(f"no template runs {KINDS[group.kind]}")
        listed = versions or map(tile.read_candidates, members)
        # Most members have the same versions, and each distinct list is looked at once.
        rows: dict[tuple[tuple[Candidate, ...], Kind], list[Operation]] = {}
        for op, own in zip(members, listed, strict=True):
            rows.setdefault((tuple(own), kind_of(op)), []).append(op)
        row_of = {op: number for number, ops in enumerate(rows.values()) for op in ops}
        order = [row_of[op] for op in members]
        # Stages dictate the nest. With none, any member's version may.
        called_for: list[Candidate] = []
        for (own, kind), ops in rows.items():
            if kind == group.kind or kind != "pointwise":
                called_for += filter(self.knows, own)
                if not all(map(self.knows, own)):
                    called_for += (version for op in ops for version in self.candidates(op))
        nests: dict[Candidate, tuple[Template, set[Candidate]]] = {}
        refused: dict[Candidate, str] = {}
        for caller, version in self._completed(called_for, [own for own, _ in rows]):
            try:
                nest = self._fit(estimator, version)
                nests.setdefault(nest.version, (nest, set()))[1].add(caller)
            except Refusal as refusal:
                refused[version] = str(refusal)
        options, reasons = [], list(refused.values())
        for own, kind in rows:
            # A stage none of whose versions fits the group has the reason that matters.
            if kind != "pointwise" and all(v in refused for v in map(self._asked_if_known, own)):
                apt = [v for v in own if self._named[v.name].kind == group.kind] or own
                raise Refusal(refused[self._asked(apt[0])])
        for nest, callers in nests.values():
            try:
                hosted = [self._choices(nest, callers, own, kind) for own, kind in rows]
            except Refusal as refusal:
                reasons.insert(0, str(refusal))
                continue
            choices = tuple(map(hosted.__getitem__, order))
            options.append(Option(nest.version, nest.cost, nest.launch, nest.launches, choices))
        if not options:
            raise Refusal(reasons[0] if reasons else f"no version runs {KINDS[group.kind]}")
        return options

    def passed_over(self, version: Candidate) -> list[str]:
        """The fields that mean nothing to the version's template, and are for another's.

        Those are a dictionary's own, and the common ones, as one file may serve several devices.
        """
        given = dict(version.parameters).keys()
        honoured = self._declared(version).keys() & given
        return sorted((version.extras | (given & COMMON_PARAMETERS)) - honoured)

    def _declared(self, version: Candidate) -> dict[str, Parameter]:
        return {parameter.name: parameter for parameter in self._named[version.name].parameters}

    def _asked(self, version: Candidate) -> Candidate:
        """What a version asks of its template."""
        foreign = self.passed_over(version) if version.parameters else ()
        if foreign or version.extras:
            own = tuple(item for item in version.parameters if item[0] not in foreign)
            version = replace(version, parameters=own, extras=frozenset())
        return version.unnumbered()

    def _asked_if_known(self, version: Candidate) -> Candidate | None:
        return self._asked(version) if self.knows(version) else None

    def _completed(
        self, called_for: Sequence[Candidate], rows: Sequence[Sequence[Candidate]]
    ) -> list[tuple[Candidate, Candidate]]:
        """Each version, paired with itself and with each way that other members fill it in.

        If one op allows only `width = 2` and another only `threads = 64`, the nest needs both.
        """
        pairs = dict.fromkeys((v, v) for v in map(self._asked, dict.fromkeys(called_for)))
        for own in rows:
            if not all(self.knows(version) and version.parameters for version in own):
                continue
            for (caller, host), version in product(list(pairs), map(self._asked, own)):
                if version.name == host.name or self._named[version.name].kind == "pointwise":
                    declared = self._declared(host)
                    added = {k: v for k, v in _demands(version) if host.get(k) is None}
                    if added and added.keys() <= declared.keys():
                        pairs[caller, host.having(**added)] = None
        return list(pairs)

    def check(self, version: Candidate) -> None:
        """Raises `Refusal` for a parameter that the version's template does not take."""
        declared = self._declared(version)
        for name, value in self._asked(version).parameters:
            if name not in declared:
                raise Refusal(
                    f"the template '{version.name}' has no parameter '{name}' on"
                    f" {self.device.kind}; it has {', '.join(declared) or 'none'}"
                )
            declared[name].check(value)

    def _estimator(self, members: Sequence[Operation]) -> Estimator:
        if len(members) > MAX_MEMBERS:
            raise Refusal(f"a kernel holds at most {MAX_MEMBERS} ops")
        return Estimator(Group(members, self.sizes, self.dataflow), self.device)

    def _fit(self, estimator: Estimator, version: Candidate) -> Template:
        template, kind = self._named[version.name], estimator.group.kind
        if template.kind != kind:
            raise Refusal(f"the template '{version.name}' does not run {KINDS[kind]}")
        self.check(version)
        nest = template(estimator, version)
        for name, value in version.parameters:
            if (taken := nest.version.get(name)) != value:
                raise Refusal(f"'{version.name}' needs {name} = {taken} here, not {spell(value)}")
        return nest

    def _choices(
        self, nest: Template, callers: set[Candidate], own: Sequence[Candidate], kind: Kind
    ) -> tuple[Choice, ...]:
        """`callers` are the versions that come to this nest once their open fields are filled."""
        choices = tuple(
            Choice(version, penalty, not self.knows(version) or self._asked(version) in callers)
            for version in own
            if (penalty := self._penalty(nest, version, kind != "pointwise")) is not None
        )
        if not choices:
            names = " or ".join(dict.fromkeys(describe(version) for version in own))
            raise Refusal(f"the versions conflict: {describe(nest.version)} cannot host {names}")
        return choices

    def _penalty(self, nest: Template, version: Candidate, is_stage: bool) -> int | None:
        """What a member's version adds to the nest's cost, or `None` if they conflict."""
        host = nest.version
        if version == tile.NEUTRAL:
            return 0
        # The time of one instruction at each point. The penalties are small multiples of it.
        unit = max(1e12 * min(nest.estimator.points, 1 << 20) / self.device.throughput / 64, 1)
        if not self.knows(version):
            parts = version.loop_depth + version.tail + 2 * version.postupdate
            return round(unit) * parts
        version = self._asked(version)
        if _loops(version) == _loops(host) and set(version.parameters) <= set(host.parameters):
            return 0
        if is_stage or self._named[version.name].kind != "pointwise":
            return None
        if not self._named[version.name].runs_in_other_nests:
            return None
        if any(host.get(name) != value for name, value in _demands(version)):
            return None
        if version.name == host.name and version.postupdate != host.postupdate:
            return None
        if version.loop_depth > host.loop_depth and nest.kind == "pointwise":
            return None
        # The op then runs at the nest's positions and under its masks, not its own.
        parts = abs(version.loop_depth - min(host.loop_depth, 2)) + (version.tail != host.tail) + 1
        if version.width == 1 and host.width != 1:
            parts += 16 * self.device.vector_bytes
        return round(unit) * parts


def _loops(version: Candidate) -> tuple[str, int, bool, bool]:
    return version.name, version.loop_depth, version.tail, version.postupdate


def _demands(version: Candidate) -> list[tuple[str, Value]]:
    """The parameters that a nest needs to host it. Any nest can move one element at a time."""
    return [item for item in version.parameters if item != ("width", 1)]


def describe(version: Candidate) -> str:
    """A version in a few words, such as `row(threads=128, tail)`."""
    details = [f"{name}={spell(value)}" for name, value in version.parameters]
    details += [flag for flag in ("tail", "postupdate") if getattr(version, flag)]
    return version.name + (f"({', '.join(details)})" if details else "")
