import random
import re
from collections import Counter
from pathlib import Path

import pytest
from support.tile_graphs import assert_computes, random_program
from xdsl.dialects.builtin import IntegerAttr, i64
from xdsl.ir import Operation

from fusec import Error
from fusec.analysis.sizes import Sizes
from fusec.costs.models import cost_model_of
from fusec.costs.pricing import Pricer
from fusec.dialects import tile
from fusec.parsing import make_context, parse
from fusec.passes.tile_segment import Segmentation
from fusec.reference import evaluate
from fusec.templates.catalogue import Catalogue
from fusec.templates.devices import device_of
from fusec.universe import PASSES

CORPUS = Path(__file__).parents[2] / "corpus" / "linalg"
PLANNED = ["tile-simplify", "tile-materialize", "tile-attach-candidates", "tile-plan-fusion"]


def segment(module, before=(), **options):
    for name in before:
        PASSES[name]()().apply(make_context(), module)
    PASSES["tile-segment"]()(**options).apply(make_context(), module)
    return Segmentation(module.body.block.first_op)


def launches(module, view):
    """Raises if no template runs some segment."""
    sizes = Sizes.of(view.function.body.block)
    pricer = Pricer(device_of(module), sizes, cost_model_of(module))
    return sum(pricer.best(view.members(s)).option.launches for s in view.segments)


def assert_sound(module, view):
    place = {op: number for number, op in enumerate(module.walk())}
    assert all(place[edge.producer] < place[edge.consumer] for edge in view.edges)
    outgoing = [edge for s in view.segments for edge in view.consumer_edges(s)]
    assert Counter(outgoing) == Counter(view.edges)
    assert launches(module, view) >= len(view.segments)


@pytest.mark.parametrize("seed", range(24))
def test_any_plan_becomes_segments_that_can_run(seed):
    module, arguments = random_program(seed, dynamic=seed % 2)
    expected, rng = evaluate(module, "main", arguments), random.Random(seed)
    for op in filter(tile.is_compute, module.walk()):
        op.attributes[tile.GROUP_ID] = IntegerAttr(rng.randrange(4), i64)
    view = segment(module)
    assert_computes(module, arguments, expected)
    assert_sound(module, view)
    outside = (tile.SegmentOp, tile.ReshapeOp, tile.ConstantOp, tile.BarrierOp, tile.DimOp)
    for op in view.function.body.ops:
        assert isinstance(op, outside) or not op.name.startswith("tile.")


def test_random_merges_splits_and_inlines():
    outcomes = Counter()
    for seed in range(12):
        module, arguments = random_program(seed, length=20, dynamic=seed % 2)
        expected, rng = evaluate(module, "main", arguments), random.Random(seed)
        view = segment(module, ["tile-attach-candidates"], merge_siblings=False)
        for _ in range(10):
            segments, text = view.segments, str(module)
            groups = [s for s in segments if len(view.members(s)) > 1]
            verb = rng.choice(["merge"] * 3 + ["split", "split", "inline"]) if groups else "merge"
            try:
                if verb == "merge":
                    view.merge(rng.choice(segments), rng.choice(segments))
                elif verb == "split":
                    members = view.members(chosen := rng.choice(groups))
                    view.split(chosen, rng.sample(members, rng.randrange(1, len(members))))
                else:
                    view.inline(rng.choice(groups))
            except Error:
                verb = "refused"
                assert str(module) == text
            outcomes[verb] += 1
            assert_computes(module, arguments, expected)
            assert_sound(module, view)
    assert min(outcomes[verb] for verb in ("merge", "split", "inline", "refused")) >= 5


CHAIN = """func.func @main(%x: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %a = tile.exp %x {tile.fusion.group_id = 0} : tensor<8x8xf32>
  %b = tile.neg %a {tile.fusion.group_id = 0} : tensor<8x8xf32>
  %c = tile.abs %b {tile.fusion.group_id = 0} : tensor<8x8xf32>
  %d = tile.matmul %a, %c : tensor<8x8xf32>, tensor<8x8xf32> -> tensor<8x8xf32>
  %e = tile.scan add %d axis = 1 : tensor<8x8xf32> -> tensor<8x8xf32>
  return %e : tensor<8x8xf32>
}"""


def test_two_segments_may_have_several_edges():
    view = segment(parse(CHAIN, "chain.mlir"))
    first, matmul, last = view.segments
    pairs = [(edge.producer, edge.consumer, edge.operand) for edge in view.edges]
    assert pairs == [(first, matmul, 0), (first, matmul, 1), (matmul, last, 0)]


def test_refusals_give_a_position_and_a_reason():
    view = segment(parse(CHAIN, "chain.mlir"))
    first, matmul, last = view.segments
    with pytest.raises(Error, match=r"chain.mlir:2:8: .*cannot merge: a path through tile.segment"):
        view.merge(first, last)
    with pytest.raises(Error, match="cannot merge: no template runs a matmul and a scan"):
        view.merge(matmul, last)
    with pytest.raises(Error, match=r"cannot split: a path through tile\.neg"):
        view.split(first, view.members(first)[1:2])
    with pytest.raises(Error, match="cannot split: give some of the segment's members"):
        view.split(first, view.members(last))
    view.inline(last)
    with pytest.raises(Error, match="cannot inline: a segment is not in the function"):
        view.inline(last)


def test_trying_a_merge_makes_no_op(monkeypatch):
    module = parse(CHAIN, "chain.mlir")
    view = segment(module)
    first, second = view.split(view.segments[0], view.members(view.segments[0])[:1])
    ops, text = list(module.walk()), str(module)
    monkeypatch.setattr(Operation, "__init__", lambda *_, **__: pytest.fail("an op was made"))
    assert view.why_not_merge(first, second) is None
    assert "leaves the group" in view.why_not_merge(first, view.segments[-1])
    assert (list(module.walk()), str(module)) == (ops, text)


def adam(shapes):
    """One step for each of several parameters, which returns it and both of its moments."""
    arguments, lines, results = [], [], []
    for n, shape in enumerate(shapes):
        type_ = f"tensor<{shape}xf32>"
        arguments += [f"%{name}{n}: {type_}" for name in "pgmv"]
        steps = """b = tile.constant 0.9; c = tile.constant 0.1; d = tile.mul %m, %b;
            e = tile.mul %g, %c; M = tile.add %d, %e; f = tile.mul %v, %b; h = tile.mul %g, %g;
            i = tile.mul %h, %c; V = tile.add %f, %i; j = tile.sqrt %V; k = tile.add %j, %c;
            l = tile.div %M, %k; P = tile.sub %p, %l"""
        for step in steps.split(";"):
            lines.append(re.sub(r"%\w", rf"\g<0>{n}", f"%{step.strip()} : {type_}"))
        results += [(f"%{name}{n}", type_) for name in "PMV"]
    names, types = (", ".join(column) for column in zip(*results, strict=True))
    body = "\n".join(lines)
    return (
        f"func.func @main({', '.join(arguments)}) -> ({types}) {{{body} return {names} : {types}}}"
    )


@pytest.mark.parametrize("shapes", [["4096x1024"], ["4096x1024"] * 3, ["64x33", "33", "33x7"]])
def test_an_adam_step_is_one_launch(shapes):
    module = parse(adam(shapes), "adam.mlir")
    assert launches(module, segment(module, PLANNED)) == 1


@pytest.mark.parametrize("shape", ["7x33", "8192x1024"])
def test_independent_results_along_one_row_are_one_launch(shape):
    full, row = f"tensor<{shape}xf32>", f"tensor<{shape.split('x')[0]}xf32>"
    kinds = ["add", "max", "min"] * 4
    lines = [
        f"%e{n} = tile.exp %x{n} : {full}\n%r{n} = tile.reduce {kind} %x{n} axes = [1]"
        f" : {full} -> {row}"
        for n, kind in enumerate(kinds)
    ]
    arguments = ", ".join(f"%x{n}: {full}" for n in range(len(kinds)))
    names = ", ".join(f"%e{n}, %r{n}" for n in range(len(kinds)))
    types = ", ".join([full, row] * len(kinds))
    text = (
        f"func.func @main({arguments}) -> ({types}) {{{' '.join(lines)} return {names} : {types}}}"
    )
    module = parse(text, "rows.mlir")
    assert launches(module, segment(module, PLANNED)) == 1


@pytest.mark.parametrize("shape", ["8192x1024", "64x32768"])
@pytest.mark.parametrize(("count", "inputs"), [(3, 1), (12, 12)])
def test_several_normalised_rows_are_one_launch(shape, count, inputs):
    full, row = f"tensor<{shape}xf32>", f"tensor<{shape.split('x')[0]}xf32>"
    lines = [
        f"""%c{n} = tile.constant {n + 2}.0 : {full}
        %m{n} = tile.mul %x{n % inputs}, %c{n} : {full}
        %r{n} = tile.reduce add %m{n} axes = [1] : {full} -> {row}
        %b{n} = tile.broadcast %r{n} dims = [0] : {row} -> {full}
        %d{n} = tile.div %m{n}, %b{n} : {full}"""
        for n in range(count)
    ]
    arguments, types = ", ".join(f"%x{n}: {full}" for n in range(inputs)), ", ".join([full] * count)
    body = f"{' '.join(lines)} return {', '.join(f'%d{n}' for n in range(count))} : {types}"
    module = parse(f"func.func @main({arguments}) -> ({types}) {{{body}}}", "rows.mlir")
    view = segment(module, PLANNED)
    assert len(view.segments) == 1
    # 64 rows cannot fill a GPU, so their one segment may spread each over several blocks.
    assert launches(module, view) == 1 or shape == "64x32768"


def test_a_wide_fan_fills_its_kernels_without_pricing_every_prefix(monkeypatch):
    width, type_, priced, options = 200, "tensor<64x64xf32>", [], Catalogue.options

    def counted(self, members, versions=None):
        priced.extend(members)
        return options(self, members, versions)

    monkeypatch.setattr(Catalogue, "options", counted)
    arguments = ", ".join(f"%x{n}: {type_}" for n in range(width))
    body = " ".join(f"%e{n} = tile.exp %x{n} : {type_}" for n in range(width))
    names, types = ", ".join(f"%e{n}" for n in range(width)), ", ".join([type_] * width)
    text = f"func.func @main({arguments}) -> ({types}) {{{body} return {names} : {types}}}"
    module = parse(text, "fan.mlir")
    assert len(segment(module, PLANNED).segments) == 2
    assert len(priced) < 8 * width


@pytest.mark.parametrize(
    ("name", "most"),
    [("gpt2_block", 10), ("llama_block", 14), ("layernorm_backward", 2), ("cross_entropy", 2)],
)
def test_launches_on_the_corpus(name, most):
    module = parse((CORPUS / f"{name}.mlir").read_text(), name)
    assert launches(module, segment(module, ["convert-linalg-to-tile", *PLANNED])) <= most
