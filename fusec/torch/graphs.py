"""Compiles one of AOTAutograd's graphs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from torch.fx import GraphModule

from fusec.api.program import Program
from fusec.errors import SourceError
from fusec.guard import compiling
from fusec.stack import with_stack_room
from fusec.torch import fallback
from fusec.torch.call import Call, runner
from fusec.torch.control import compile_regions
from fusec.torch.frozen import Frozen, weights_of
from fusec.torch.options import Options
from fusec.torch.outline import Outlined, outline, read_mutated_inputs, unwrap_checks
from fusec.torch.programs import compile_aten, request_for
from fusec.torch.schedule import Schedule


@compiling()
@with_stack_room
def compile_graph(
    module: GraphModule, inputs: Sequence[Any] = (), *, options: Options
) -> Callable[[list[Any]], Any]:
    """A function that takes the graph's inputs as one list."""
    read_mutated_inputs(module.graph)
    unwrap_checks(module.graph)
    weights = weights_of(module.graph) if options.freeze else set()
    compile_part = partial(_compile_part, options)

    def around(refused: fallback.Refusals) -> GraphModule:
        if refused and not options.fallback:
            raise fallback.error_for(refused)
        caller = outline(module, Schedule(module.graph, refused), weights, compile_part)
        fallback.warn_of(refused)
        return caller

    try:
        caller = around(fallback.foreign_nodes(module.graph))
    except SourceError:
        # Asking about each node is as dear as importing them all, so it waits until that fails.
        if not (refused := fallback.refused_nodes(module.graph)):
            raise
        caller = around(refused)
    compile_regions(caller, partial(compile_graph, options=replace(options, freeze=False)))

    def run(inputs: list[Any]) -> Any:
        return caller.forward(inputs)

    run._boxed_call = True  # type: ignore[attr-defined]
    return run


def _compile_part(options: Options, part: Outlined) -> Call:
    device, frozen = part.device, [*part.frozen]
    request = request_for(device, options, donated=part.donated, frozen=frozen)
    artifact = compile_aten(part.module, request, options.dump)
    placeholders = part.module.graph.find_nodes(op="placeholder")
    takes_seed = len(artifact.parameters) + len(frozen) > len(placeholders)
    run = Frozen(artifact, device, part.frozen) if frozen else runner(Program(artifact), device)
    return Call(run, device, part.donated, takes_seed)
