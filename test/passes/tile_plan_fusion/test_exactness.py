"""The planner against brute force. `tools/compare planning` runs many more graphs."""

from itertools import takewhile
from pathlib import Path

import pytest
from support.brute_force import assignment_costs, best_plan, options_in
from support.planning_graphs import random_module
from xdsl.context import Context

from fusec.analysis.sizes import Sizes
from fusec.costs.models import COST_MODELS
from fusec.costs.pricing import Pricer
from fusec.dialects import tile
from fusec.parsing import parse
from fusec.passes.pipeline import FusecPipeline
from fusec.passes.tile_plan_fusion import plan_fusion
from fusec.passes.tile_plan_fusion.block import BlockPlan
from fusec.passes.tile_plan_fusion.exact import best_cover, convex_groups
from fusec.passes.tile_plan_fusion.graph import rank
from fusec.passes.tile_select_versions import TileSelectVersions
from fusec.templates.devices import device_of

pytestmark = pytest.mark.parametrize("model", ["time", "structural"])


def test_groups_costs_and_ties_match_brute_force(model):
    for seed in range(45):
        module, block = random_module(seed, 1 + seed % 9)
        expected = best_plan(block, options_in(block, device_of(module)), model)
        plan = plan_fusion(module, cost_model=model)
        assert [(g.members, g.cost, g.versions) for g in plan.groups] == expected, seed


def test_groups_of_several_stages_match_brute_force(model):
    staged = 0
    for seed in range(24):
        module, block = random_module(seed, 3 + seed % 4, matmuls=0.35)
        expected = best_plan(block, options_in(block, device_of(module)), model)
        plan = plan_fusion(module, cost_model=model)
        assert [(g.members, g.cost, g.versions) for g in plan.groups] == expected, seed
        staged += any(v.name.startswith("staged") for g in plan.groups for v in g.selected)
    assert staged >= 3


def test_the_selected_versions_cost_what_was_planned(model):
    for seed in range(25):
        module, block = random_module(seed, 7)
        plan = plan_fusion(module, cost_model=model)
        options = options_in(block, device_of(module))
        costs = [assignment_costs(group.members, options, model) for group in plan.groups]
        plan.annotate()
        TileSelectVersions().apply(Context(), module)
        for group, cost_of in zip(plan.groups, costs, strict=True):
            best = [versions for versions, cost in cost_of.items() if cost == group.cost]
            assert group.selected == min(best, key=lambda versions: [v.id for v in versions]), seed
            for op, planned in zip(group.members, group.selected, strict=True):
                (selected,) = tile.read_candidates(op)
                assert selected == planned or planned == tile.NEUTRAL


def test_search_is_never_worse_than_chain(model):
    for seed in range(3):
        module, _ = random_module(seed, 40)
        searched, chained = (
            plan_fusion(module, strategy=strategy, cost_model=model).cost
            for strategy in ("search", "chain")
        )
        assert searched <= chained, seed


def test_attention_gets_the_plan_of_an_unlimited_search(model):
    module = parse((Path(__file__).parents[2] / "corpus/linalg/sdpa.mlir").read_text(), "sdpa")
    stages = FusecPipeline().stages(module)
    for stage in takewhile(lambda stage: stage.name != "tile-plan-fusion", stages):
        stage.apply(Context(), module)
    sizes = Sizes(module.body.block.first_op.body.block)
    plan = BlockPlan(Pricer(device_of(module), sizes, COST_MODELS[model]), "search")
    best = best_cover(plan.graph, convex_groups(plan.graph, 10_000), plan)
    assert rank(plan, plan.partition) == rank(plan, best)
