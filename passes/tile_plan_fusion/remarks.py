"""The remarks of `--explain`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp

from fusec.diagnostics import diagnose, is_explaining, report
from fusec.passes.tile_plan_fusion.kernel_names import kernel_names, number_of
from fusec.passes.tile_plan_fusion.plan import FusionPlan


@contextmanager
def explained(ctx: Context, module: ModuleOp, plan: FusionPlan) -> Iterator[None]:
    """Reports each group's cost and each boundary's reason, if that was asked for.

    The block annotates the plan. Reasons are found before it narrows the ops' candidates.
    """
    boundaries = list(plan.boundaries()) if is_explaining() else None
    yield
    if boundaries is None:
        return
    names = kernel_names(ctx, module, plan)
    sharing = Counter(map(tuple, filter(None, names)))
    for group, kernels in zip(plan.groups, names, strict=True):
        cost = "cannot run" if group.cost is None else plan.cost_model.spell(group.cost)
        number = number_of(kernels[0]) if kernels else str(group.id)
        message = f"group {number}: {group.tag}, {cost}"
        if kernels not in ([], [number], [f"{group.tag.partition('(')[0]}_{number}"]):
            message += f"; it runs as {' and '.join(kernels)}"
        if (count := sharing[tuple(kernels)]) > 1:
            message += f"; {count} groups share that kernel"
        report(diagnose("remark", group.members[0], message))
    for boundary in boundaries:
        producer, consumer = boundary.producer, boundary.consumer
        message = f"{producer.name} and {consumer.name} not fused: {boundary.reason}"
        report(diagnose("remark", consumer, message, diagnose("note", producer, "the producer")))
