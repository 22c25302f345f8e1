"""What the pictures show, as plain data. Nodes and kernels refer to each other by position."""

from dataclasses import dataclass, field

from fusec.stats import Stats


@dataclass
class Node:
    """An op, an argument or a result. Views are left out: they are part of their readers."""

    op: str
    name: str
    type: str
    position: str
    kernel: int | None = None
    reads: list[int] = field(default_factory=list)
    operands: str = ""
    """As a reader would write them, such as `%mask, -inf, %x`."""
    views: list[str] = field(default_factory=list)
    """The kinds of view that it reads through."""


@dataclass(frozen=True)
class Versions:
    """The choice that some of a kernel's ops made alike."""

    nodes: list[int]
    chosen: str
    rejected: tuple[tuple[str, str], ...]
    """Each other version, with the reason. That of a tie starts with `a tie`."""


@dataclass
class Kernel:
    """Ops that run together, in one launch or in two."""

    nodes: list[int]
    template: str
    version: str
    cost: int | None = None
    cost_text: str = ""
    versions: list[Versions] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    """The names of the values that it stores, in order."""
    family: str = "pointwise"
    """What gives it its colour: `matmul`, `scan`, `row`, `column` or `pointwise`."""
    number: str = ""
    """That of its source, as in remarks and profiles. Kernels that share a source share it."""


@dataclass(frozen=True)
class Boundary:
    """A value that passes from one kernel's node to another's, through memory."""

    producer: int
    consumer: int
    reason: str


@dataclass(frozen=True)
class Launch:
    symbol: str
    """The name of its source, or `copy`."""
    kernel: int | None


@dataclass(frozen=True)
class ScratchBuffer:
    """A part of the scratch memory, from the launch that first uses it to the last."""

    name: str
    type: str
    offset: int
    size: int
    reserved: int
    """Its size after alignment."""
    first: int
    last: int
    overwrites: int | None = None
    """The buffer whose place it takes in the very launch that reads that one for the last time."""


@dataclass
class Function:
    name: str
    nodes: list[Node] = field(default_factory=list)
    kernels: list[Kernel] = field(default_factory=list)
    boundaries: list[Boundary] = field(default_factory=list)
    launches: list[Launch] = field(default_factory=list)
    buffers: list[ScratchBuffer] = field(default_factory=list)
    unfused: Stats | None = None
    stats: Stats | None = None


@dataclass
class Report:
    title: str
    device: str
    functions: list[Function] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What cannot be shown, and why."""
