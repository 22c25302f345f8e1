"""The plan as data, and what an embedding program can plug in."""

from dataclasses import replace

import pytest
from xdsl.context import Context
from xdsl.dialects import func
from xdsl.dialects.builtin import ModuleOp, TensorType
from xdsl.irdl import IRDLOperation, irdl_op_definition, operand_def, result_def, traits_def

from fusec import Error
from fusec.diagnostics import listening
from fusec.dialects import tile
from fusec.parsing import parse
from fusec.passes.tile_plan_fusion import CostModel, TilePlanFusion, explaining, plan_fusion
from fusec.passes.tile_select_versions import TileSelectVersions
from fusec.templates.nest import Launch
from fusec.templates.template import Template

PROGRAM = """
!t = tensor<64x256xf32>
func.func @main(%x: !t) -> !t {
  %a = tile.abs %x : !t
  %cut = tile.barrier %a : !t
  %b = tile.exp %cut {candidates = [
    {id = 0, name = "flat", loop_depth = 1, postupdate = false, tail = false},
    {id = 1, name = "other", loop_depth = 3, postupdate = false, tail = false}]} : !t
  %c = tile.neg %b : !t
  %d = tile.mul %c, %b : !t
  return %d : !t
}
"""


def named(module, name):
    return next(op for op in module.walk() if op.name == f"tile.{name}")


def test_the_plan_covers_each_compute_op_once():
    module = parse(PROGRAM, "plan.mlir")
    plan = plan_fusion(module)
    lone, fused = plan.groups
    assert [(g.id, g.tag) for g in plan.groups] == [(1, "flat(abs)"), (0, "flat(exp, neg, mul)")]
    assert [*lone.members, *fused.members] == list(filter(tile.is_compute, module.walk()))
    assert plan.group_of(named(module, "neg")) is fused
    assert plan.group_of(named(module, "barrier")) is None
    assert (plan.fusion_count, plan.launches_saved) == (1, 2)
    assert plan.cost == lone.cost + fused.cost
    assert fused.launch.threads * fused.launch.grid.value >= 64 * 256 // 16
    ((_, reason),) = fused.rejected[0]
    assert reason.endswith(f"against {plan.cost_model.spell(fused.cost)}")
    (boundary,) = plan.boundaries()
    assert (boundary.producer, boundary.consumer) == (lone.members[0], fused.members[0])
    assert boundary.reason == "tile.barrier at plan.mlir:5:10 lies between them"


def test_an_empty_function_has_an_empty_plan():
    plan = plan_fusion(parse("func.func @main() { return }", "empty.mlir").body.block.first_op)
    assert (plan.groups, plan.fusion_count, plan.launches_saved, plan.cost) == ((), 0, 0, 0)


def test_planning_again_changes_nothing():
    module = parse(PROGRAM, "plan.mlir")
    TilePlanFusion().apply(Context(), module)
    once = str(module)
    TilePlanFusion().apply(Context(), module)
    assert str(module) == once


def test_remarks_are_made_only_on_request():
    remarks = []
    with listening(remarks.append):
        TilePlanFusion().apply(Context(), parse(PROGRAM, "plan.mlir"))
        assert not remarks
        with explaining():
            TilePlanFusion().apply(Context(), parse(PROGRAM, "plan.mlir"))
    assert [remark.position.line for remark in remarks] == [4, 6, 6]
    assert remarks[-1].notes[0].position.line == 4


class AtMostPairs(CostModel):
    name = "pairs"

    def price(self, members, options, dataflow):
        return [replace(option, cost=10**9) for option in options if len(members) <= 2]


def test_a_custom_cost_model_decides_and_is_recorded():
    module = parse(PROGRAM, "plan.mlir")
    plan = plan_fusion(module, cost_model=AtMostPairs())
    assert sorted(len(group.members) for group in plan.groups) == [1, 1, 2]
    assert "the cost model accepts none" in list(plan.boundaries())[-1].reason
    plan.annotate()
    with pytest.raises(Error, match="unknown cost model 'pairs'"):
        TileSelectVersions().apply(Context(), module)
    TileSelectVersions(cost_model=AtMostPairs()).apply(Context(), module)
    assert len(tile.read_candidates(named(module, "exp"))) == 1


class Systolic(Template):
    names = ("systolic",)
    kind = "pointwise"

    @classmethod
    def candidates(cls, op, sizes, device):
        yield tile.Candidate(0, "systolic", loop_depth=1)

    def fit(self):
        self.cost, self.launch = 7, Launch(self.group.extents["i"])

    def emit(self, frame):
        raise NotImplementedError


class OwnTemplates(CostModel):
    name = "own"
    templates = (Systolic,)

    def price(self, members, options, dataflow):
        return options


def test_a_cost_model_brings_its_own_templates():
    plan = plan_fusion(parse(PROGRAM, "plan.mlir"), cost_model=OwnTemplates())
    assert [group.tag for group in plan.groups] == ["systolic(abs)", "systolic(exp, neg, mul)"]
    assert plan.groups[0].cost == 7


def test_another_dialects_elementwise_op_joins_a_group():
    @irdl_op_definition
    class Swish(IRDLOperation):
        name = "other.swish"
        operand = operand_def(TensorType)
        result = result_def(TensorType)
        traits = traits_def(tile.Elementwise())

    module = parse(PROGRAM, "plan.mlir")
    last = named(module, "mul")
    swish = Swish(operands=[last.result], result_types=[last.result.type])
    last.parent.insert_op_after(swish, last)
    assert plan_fusion(module).group_of(swish).tag == "flat(exp, neg, mul, other.swish)"


def test_a_long_chain_is_cut_into_full_kernels():
    tensor = named(parse(PROGRAM, "plan.mlir"), "abs").result.type
    function = func.FuncOp("main", ([tensor], [tensor]))
    (x,) = function.args
    for _ in range(1280):
        function.body.block.add_op(op := tile.ARITHMETIC["neg"](x))
        x = op.result
    function.body.block.add_op(func.ReturnOp(x))
    assert [len(group.members) for group in plan_fusion(ModuleOp([function])).groups] == [128] * 10
