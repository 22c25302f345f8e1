"""The back end that `torch.compile(model, backend="fusec")` finds by its entry point."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

import torch
from torch._dynamo.backends.common import aot_autograd
from torch._functorch import config
from torch._functorch.compile_utils import rand_ops
from torch._functorch.partitioners import min_cut_rematerialization_partition
from torch.fx import GraphModule
from torch.utils.checkpoint import CheckpointPolicy

from fusec.errors import Error
from fusec.guard import compiling
from fusec.stack import with_stack_room
from fusec.torch import aten, fallback
from fusec.torch.graphs import compile_graph
from fusec.torch.images import save_channels_last
from fusec.torch.options import Options


@compiling()
@with_stack_room
def backend(
    module: GraphModule,
    inputs: Sequence[Any],
    *,
    options: Mapping[str, Any] | None = None,
    mode: str | None = None,
) -> Callable[..., Any]:
    try:
        if mode is not None:
            raise Error(f"mode={mode!r} is Inductor's; fusec takes options={{...}}")
        chosen = Options.of(options or {})
        training = partial(compile_graph, options=replace(chosen, freeze=False))
        return aot_autograd(
            fw_compiler=training,
            bw_compiler=training,
            inference_compiler=partial(compile_graph, options=chosen),
            decompositions=aten.decompositions(),
            partition_fn=_partition,
            keep_inference_input_mutations=True,
        )(module, inputs)
    except Error as error:
        return _raising(error)


backend.reset = fallback.WARNED.clear  # type: ignore[attr-defined]  # For `torch.compiler.reset`.


def _partition(joint: GraphModule, inputs: Any, **settings: Any) -> tuple[GraphModule, GraphModule]:
    """Chooses what the forward graph saves, and what the backward graph computes again."""
    seeded = torch.Tag.nondeterministic_seeded
    draws = [node for node in joint.graph.nodes if seeded in getattr(node.target, "tags", ())]
    for node in draws:
        # A checkpoint would draw its random numbers again, from a copy of PyTorch's generator.
        if node.meta.pop("recompute", None) is not None:
            for result in [node] if isinstance(node.meta["val"], torch.Tensor) else node.users:
                result.meta["recompute"] = CheckpointPolicy.MUST_SAVE
    # PyTorch would merge equal calls of a random op that it does not list, such as `randn_like`.
    merges = config.cse and all(node.target.overloadpacket in rand_ops for node in draws)
    with config.patch(cse=merges):
        forward, backward = min_cut_rematerialization_partition(joint, inputs, **settings)
    save_channels_last(forward, backward, settings["num_fwd_outputs"])
    return forward, backward


def _raising(error: Error) -> Callable[..., NoReturn]:
    """Dynamo would wrap an error from compiling in its own, so the call raises it."""

    def fail(*arguments: object) -> NoReturn:
        raise error.with_traceback(None)

    return fail
