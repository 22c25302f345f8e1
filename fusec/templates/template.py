"""The interface of a template."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from xdsl.ir import Operation

from fusec.analysis.expr import ONE, Expr, total
from fusec.analysis.sizes import Sizes
from fusec.dialects.tile import Candidate, written_part
from fusec.dtypes import DType
from fusec.templates.access import dividing, fitting, widest_access
from fusec.templates.cost import Estimator
from fusec.templates.devices import DeviceSpec
from fusec.templates.formula import Stage
from fusec.templates.group import Kind
from fusec.templates.nest import Launch, Refusal
from fusec.templates.parameters import THREADS, TILE_M, TILE_N, WIDTH, Parameter
from fusec.templates.point import Frame, Point

MAX_LANES = 64
CPU_VECTORS = 4
"""Hardware vectors in one step: independent chains hide the latency of an add or a polynomial."""
_CACHE_BYTES = 8 << 20


@dataclass(frozen=True)
class Prelude:
    """A launch that reads the group's inputs, and writes only scratch for later launches."""

    name: str
    launch: Launch
    writes: Mapping[str, tuple[DType, Expr]]
    """The element type and length of each buffer, by its name in `Frame.scratch`.

    A name that an earlier prelude wrote gets a new buffer, and the old one is freed.
    """
    emit: Callable[[Frame], None]


class Template(ABC):
    """A family of loop nests. An instance is one nest: a group under one version.

    `fit` fills in what the version leaves open and prices the nest, or raises `Refusal`.
    """

    names: ClassVar[tuple[str, ...]]
    """The names of its candidates."""
    kind: ClassVar[Kind]
    """The groups that it runs."""
    device_kinds: ClassVar[tuple[str, ...]] = ("cuda", "cpu")
    parameters: ClassVar[tuple[Parameter, ...]] = (WIDTH, THREADS, TILE_M, TILE_N)
    """What its candidates may set. `fit` records the value that it takes for each in `version`."""
    runs_in_other_nests: ClassVar[bool] = True
    """Whether an elementwise op with one of its versions may run in another template's loops."""

    launch: Launch
    cost: int
    """Picoseconds."""
    deferred: Sequence[Stage] = ()
    """Stages of which the kernel writes `parts` partial results, for a plain reduction to merge."""
    parts: Expr = ONE
    preludes: Sequence[Prelude] = ()
    """Launches of the template's own that come before `launch`, and hand it scratch buffers."""

    def __init__(self, estimator: Estimator, version: Candidate) -> None:
        self.estimator, self.version = estimator, version
        self.group, self.device = estimator.group, estimator.device
        self.fit()

    @classmethod
    @abstractmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        """The versions that it offers for an op of its kind."""

    @abstractmethod
    def fit(self) -> None: ...

    @abstractmethod
    def emit(self, frame: Frame) -> None:
        """Builds the kernel's body."""

    @classmethod
    def serves(cls, kind: Kind) -> bool:
        """Whether it offers versions to ops of that kind."""
        return kind == cls.kind

    @property
    def launches(self) -> int:
        return len(self.preludes) + 1 + bool(self.deferred)

    def widened(self, factor: int) -> Candidate | None:
        """Its version with vectors so many times wider, if a kernel can hold both nests.

        See `aligned.py`. Both must have the same threads and parts, and no preludes.
        """
        return None

    @property
    def streaming(self) -> Expr | None:
        """At least 0 where the results outgrow a CPU's cache, or `None` if they never do."""
        count, stores = self.group.sizes.count, self.group.stores
        excess = total(count(written_part(s.value)) * s.node.dtype.size for s in stores)
        excess -= _CACHE_BYTES
        return None if self.device.is_gpu or (-1 - excess).is_nonnegative else excess

    def store_results(self, point: Point) -> None:
        for subgraph in self.estimator.subgraphs:
            point.store_all(subgraph.stores, streaming=self.streaming)

    def expect(self, loop_depth: int, *, postupdate: bool = False) -> None:
        name = self.version.name
        if self.version.loop_depth != loop_depth:
            raise Refusal(f"the template '{name}' has a loop_depth of {loop_depth}")
        if self.version.postupdate and not postupdate:
            raise Refusal(f"the template '{name}' has no post-update")

    def choose_width(self, name: str, run: Expr, *, vectors: int = 1, masked: bool = True) -> int:
        """Settles the lanes along a variable: those of `vectors` full accesses, where they fit.

        Unless the version has a tail, and that tail may be a `masked` vector, they divide the run.
        """
        element = widest_access(self.group, name)
        # A CPU computes on halves and bytes at 32 bits, so more lanes would only spill.
        element = min(max(element, 2), 8) if self.device.is_gpu else max(element, 4)
        width = self.version.width or fitting(self.device.vector_bytes // element * vectors, run)
        if vectors > 1 and not self.version.width and run.value:
            # On a short run, a wide last step would be mostly idle lanes.
            while (
                width * element > self.device.vector_bytes
                and run.value % width
                and run.value < 4 * width
            ):
                width //= 2
        if self.device.is_gpu and not self.version.width:
            # Narrower accesses cost far less than spills.
            while width > 1 and self.estimator.live_words * width > self.device.registers:
                width //= 2
        if width > MAX_LANES or width & width - 1:
            raise Refusal(f"a width must be a power of two, up to {MAX_LANES}")
        if not (self.version.tail and masked):
            if self.version.width and not run.is_multiple_of(width):
                raise Refusal(f"a width of {width} does not divide {run}, which needs a tail")
            width = dividing(width, run)
        self.version = self.version.having(width=width)
        return width


def tails(run: Expr, width: int) -> list[bool]:
    """Whether to offer a version with no tail, one with a tail, or both.

    An op knows only its own run. The group's may be half of that, as after a concat.
    """
    if run.is_multiple_of(2 * width):
        return [False]
    return [False, True] if run.is_multiple_of(2) or run == 1 else [True]
