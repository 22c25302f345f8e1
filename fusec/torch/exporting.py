"""`fusec.torch.compile`: a module as one `Program`, which runs with no PyTorch."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

import sympy
import torch
from torch._export.utils import _collect_all_valid_cia_ops, _get_decomp_for_cia
from torch.export import ExportedProgram
from torch.export.graph_signature import InputKind, OutputKind
from torch.fx import Graph, GraphModule, Node
from torch.fx.experimental.symbolic_shapes import free_symbols
from torch.utils._pytree import tree_map_only

from fusec.api.compile import bind
from fusec.api.program import Program
from fusec.api.request import OptionError
from fusec.errors import Error
from fusec.torch import aten
from fusec.torch.nodes import SYMBOLIC, value_of
from fusec.torch.options import Options
from fusec.torch.outline import unwrap_checks
from fusec.torch.programs import compile_module, request_for
from fusec.torch.sizes import add_node
from fusec.torch.state import hold_state
from fusec.torch.tensors import snapshot

_WEIGHTS = (InputKind.PARAMETER, InputKind.BUFFER, InputKind.CONSTANT_TENSOR)
_UPDATES = (OutputKind.BUFFER_MUTATION, OutputKind.PARAMETER_MUTATION)


def compile(
    model: torch.nn.Module | ExportedProgram,
    args: Sequence[Any] = (),
    kwargs: Mapping[str, Any] | None = None,
    *,
    dynamic_shapes: Any = None,
    device: str | None = None,
    **options: Any,
) -> Program:
    """Compiles a model ahead of time, with a copy of its weights.

    The program takes the tensors among the model's inputs, and gives those among its outputs, in
    the order of their pytrees. Buffers that the model writes are the program's state. An input
    that it writes is donated, and its new value follows the outputs.

    Args:
        model: A module, or what `torch.export.export` made of one.
        args: Example inputs for a module, as `torch.export.export` takes them, like `kwargs` and
            `dynamic_shapes`.
        device: fusec's device. By default it is that of the model's tensors.
        options: `dump`, a folder for the `tile` IR, and those of `fusec.compile`, such as `arch`.

    Raises:
        fusec.Error: If the model cannot be exported, or has an op that fusec lacks.
    """
    if misplaced := options.keys() & {"fallback", "freeze"}:
        raise OptionError(f"option '{min(misplaced)}' is only for torch.compile")
    chosen = Options.of({**options, "device": device})
    function = _Function(_functional(model, args, kwargs, dynamic_shapes))
    imported = aten.import_graph(function.module, check_sizes=True)
    # A program draws new numbers in each call, in a sequence that PyTorch's generator starts.
    seed = snapshot(torch.randint(2**62, ())) if imported.is_random else None
    state = {name: snapshot(value) for name, value in function.first_state.items()}
    hold_state(imported.module, state, seed)
    request = request_for(function.device, chosen, donated=function.donated, frozen=function.frozen)
    artifact = compile_module(imported.module, request, chosen.dump)
    weights = list(map(snapshot, function.weights))
    return bind(artifact, weights) if weights else Program(artifact)


def _functional(model: object, args: Any, kwargs: Any, dynamic_shapes: Any) -> ExportedProgram:
    if not isinstance(model, torch.nn.Module | ExportedProgram):
        kind = type(model).__name__
        raise Error(f"expected a torch.nn.Module or an ExportedProgram, not a {kind}")
    if isinstance(model, ExportedProgram) and dynamic_shapes is not None:
        raise Error("an ExportedProgram has its shapes: give dynamic_shapes to torch.export.export")
    args = (args,) if isinstance(args, torch.Tensor) else tuple(args)
    try:
        with torch.no_grad():
            if not isinstance(model, ExportedProgram):
                args, kwargs = _distinct((args, kwargs))
                model = torch.export.export(model, args, kwargs, dynamic_shapes=dynamic_shapes)
            # Export keeps composite ops such as `linear` whole unless the table lists them.
            composites = {op: _get_decomp_for_cia(op) for op in _collect_all_valid_cia_ops()}
            table = aten.decompositions() | composites
            return cast(ExportedProgram, model.run_decompositions(table))
    except Exception as error:
        raise Error(f"torch.export cannot capture the model: {error}") from error


def _distinct(examples: Any) -> Any:
    """Export would take a tensor that is given twice for one input, and never read the other."""
    seen = set[int]()

    def once(tensor: torch.Tensor) -> torch.Tensor:
        is_repeated = id(tensor) in seen
        seen.add(id(tensor))
        return tensor.clone() if is_repeated else tensor

    return tree_map_only(torch.Tensor, once, examples)


class _Function:
    """An exported graph whose arguments are the inputs, the weights and then the state."""

    def __init__(self, exported: ExportedProgram) -> None:
        graph, signature = exported.graph, exported.graph_signature
        unwrap_checks(graph)
        specs = dict(zip(graph.find_nodes(op="placeholder"), signature.input_specs, strict=True))
        made: Any = graph.output_node().args[0]
        results = list(zip(made, signature.output_specs, strict=True))
        updates = {spec.target: new for new, spec in results if spec.kind in _UPDATES}
        written = {s.target: new for new, s in results if s.kind is OutputKind.USER_INPUT_MUTATION}
        outputs = [new for new, spec in results if spec.kind is OutputKind.USER_OUTPUT]

        held = {node: spec.target for node, spec in specs.items() if spec.kind in _WEIGHTS}
        state = {node: name for node, name in held.items() if name in updates}
        weights = {node: name for node, name in held.items() if node.users and node not in state}
        given = (node for node, spec in specs.items() if spec.kind is InputKind.USER_INPUT)
        inputs = list(filter(_is_variable, given))
        values = exported.state_dict | exported.constants

        self.weights = [values[name] for name in weights.values()]
        self.first_state = {node.name: values[name] for node, name in state.items()}
        self.frozen = range(len(inputs), len(inputs) + len(weights))
        names = [node.name for node in inputs]
        self.donated = [names.index(name) for name in written]
        tensors = [value_of(node) for node in specs if isinstance(value_of(node), torch.Tensor)]
        devices = (each.device for each in tensors if each.device.type != "cpu")
        self.device = next(devices, torch.device("cpu"))
        if any(each.is_meta for each in (*self.weights, *self.first_state.values())):
            raise Error("the model has weights on the meta device, which have no values")

        copy, copies = Graph(), dict[Node, Any]()
        for node in (*inputs, *weights, *state):
            copies[node] = copy.node_copy(node)
        _check_ranges(copy, exported.range_constraints)
        _check_guards(copy)
        for node in graph.nodes:
            if node.op not in ("placeholder", "output"):
                copies[node] = copy.node_copy(node, lambda x: copies.get(x, value_of(x)))
        returned = [*filter(_is_variable, outputs), *written.values()]
        copy.output([copies[n] for n in (*returned, *(updates[name] for name in state.values()))])
        self.module = GraphModule(exported.graph_module, copy)


def _is_variable(node: object) -> bool:
    """Export fixes any other input, such as a flag, at its example's value."""
    return isinstance(node, Node) and isinstance(value_of(node), (torch.Tensor, *SYMBOLIC))


def _check_ranges(graph: Graph, ranges: Mapping[sympy.Expr, Any]) -> None:
    """The graph may be wrong outside the sizes that it was traced for."""
    for node in graph.find_nodes(op="placeholder"):
        for axis, size in enumerate(getattr(value_of(node), "shape", ())):
            if isinstance(size, torch.SymInt) and (bounds := ranges.get(size.node.expr)):
                # As in `torch.export`, a least size of 2 only says how 0 and 1 were traced.
                least = int(bounds.lower) if bounds.lower > 2 else None
                most = int(bounds.upper) if bounds.upper.is_Integer else None
                number = add_node(graph, torch.ops.aten.sym_size.int, (node, axis), size)
                check = torch.ops.aten.sym_constrain_range.default
                graph.call_function(check, (number,), {"min": least, "max": most})


def _check_guards(graph: Graph) -> None:
    """Tracing took each branch on a size as the example did, and noted that only as a guard."""
    values = map(value_of, graph.find_nodes(op="placeholder"))
    numbers = (n for value in values for n in getattr(value, "shape", [value]))
    if not (sizes := [n for n in numbers if isinstance(n, torch.SymInt)]):
        return
    traced, known = sizes[0].node.shape_env, set(free_symbols(sizes))
    for guard in dict.fromkeys(traced.replace(each.expr) for each in traced.guards):
        if guard.free_symbols and guard.free_symbols <= known:
            holds = add_node(graph, bool, (), traced.create_symboolnode(guard))
            message = f"the model was traced only for sizes with {guard}"
            graph.call_function(torch.ops.aten._assert_scalar.default, (holds, message))
