"""The remarks of `--explain`."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from fusec.diagnostics import diagnose, report
from fusec.passes.tile_plan_fusion.plan import FusionPlan

_wanted = ContextVar("explaining", default=False)


@contextmanager
def explaining() -> Iterator[None]:
    """Has the planner report its reasons for the length of the block. Finding them takes time."""
    token = _wanted.set(True)
    try:
        yield
    finally:
        _wanted.reset(token)


def explain(plan: FusionPlan) -> None:
    """Reports each group's cost and each boundary's reason, if that was asked for."""
    if not _wanted.get():
        return
    for group in plan.groups:
        cost = "cannot run" if group.cost is None else plan.cost_model.spell(group.cost)
        report(diagnose("remark", group.members[0], f"group {group.id}: {group.tag}, {cost}"))
    for boundary in plan.boundaries():
        producer, consumer = boundary.producer, boundary.consumer
        message = f"{producer.name} and {consumer.name} not fused: {boundary.reason}"
        report(diagnose("remark", consumer, message, diagnose("note", producer, "the producer")))
