"""Measures how good tile-plan-fusion's plans are.

    python tools/compare planning exact [--graphs 1000]   # up to 9 ops, against brute force
    python tools/compare planning gap [--graphs 200]      # 10 to 14 ops, against a lower bound
    python tools/compare planning corpus [--only gpt2]    # search, chain and the lower bound

The exit status is 1 if a plan differs from brute force, if the mean gap is 1% or more, or if
search is worse than chain. Nothing here is timed, so the figures are the same on every machine.
"""

import argparse
import statistics
import sys
from collections import Counter, defaultdict
from pathlib import Path

from support.brute_force import best_plan, options_in
from support.planning_graphs import random_module
from xdsl.context import Context

from fusec import parsing
from fusec.analysis.sizes import blocks_with_sizes
from fusec.costs.models import COST_MODELS
from fusec.costs.pricing import Pricer
from fusec.dialects import tile
from fusec.passes.pipeline import FusecPipeline
from fusec.passes.tile_plan_fusion import TilePlanFusion, plan_fusion
from fusec.passes.tile_plan_fusion.block import BlockPlan
from fusec.passes.tile_plan_fusion.graph import rank
from fusec.passes.tile_plan_fusion.refine import Budget
from fusec.passes.tile_plan_fusion.search import EFFORT, in_chunks
from fusec.templates.devices import device_of

TESTS = Path(__file__).parents[2] / "test"

MAX_STEPS = 1_000_000
"""Beyond this many for one node, a program gets no lower bound."""


def lower_bound(block, most_groups):
    """The cost of the best partition into legal groups, were cycles among groups allowed."""
    graph, order = block.graph, block.graph.local_order()
    if (groups := possible_groups(block, most_groups)) is None:
        return None
    bit = {node: 1 << place for place, node in enumerate(order)}
    starting = {mask: [] for mask in bit.values()}
    for group in groups:
        if (cost := block.cost(tuple(sorted(group)))) is not None:
            mask = sum(bit[node] for node in group)
            starting[mask & -mask].append((mask, cost))
    # Each step covers the first node still uncovered, so a set is complete before it is extended.
    by_first = {first: {} for first in [*starting, 1 << len(graph)]}
    by_first[1][0] = 0
    for first, steps in starting.items():
        if len(by_first[first]) * len(steps) > MAX_STEPS:
            return None
        for covered, so_far in by_first.pop(first).items():
            for mask, cost in steps:
                if not mask & covered:
                    known = by_first[~(reached := covered | mask) & (reached + 1)]
                    known[reached] = min(so_far + cost, known.get(reached, so_far + cost))
    (bound,) = by_first[1 << len(graph)].values()
    return bound


def possible_groups(block, most_groups):
    """The connected, convex sets of nodes."""
    graph, nodes = block.graph, range(len(block.graph))
    above, below = [set() for _ in nodes], [set() for _ in nodes]
    for node in nodes:
        above[node].update(graph.inputs[node], *(above[i] for i in graph.inputs[node]))
    for node in reversed(nodes):
        below[node].update(graph.outputs[node], *(below[i] for i in graph.outputs[node]))
    groups = [frozenset([node]) for node in nodes]
    seen = set(groups)
    for group in groups:
        before, after = (set().union(*(side[n] for n in group)) for side in (above, below))
        for node in {n for m in group for n in (*graph.inputs[m], *graph.outputs[m])} - group:
            grown = group | {node} | (before | above[node]) & (after | below[node])
            if grown not in seen and all(graph.fusible[n] for n in grown):
                seen.add(grown)
                groups.append(grown)
        if len(groups) > most_groups:
            return None
    return groups


def block_plans(module):
    """For each cost model, the plan of each block. The models share the catalogue's answers."""
    plans = {name: [] for name in COST_MODELS}
    for sizes in blocks_with_sizes(module):
        options = options_in(sizes.block, device_of(module))
        for name, model in COST_MODELS.items():
            pricer = Pricer(device_of(module), sizes, model)
            pricer.catalogue.options = lambda members, _, options=options: options(tuple(members))
            plans[name].append(BlockPlan(pricer, "search"))
    return plans


def percent_above(cost, bound):
    return 100 * (cost - bound) / max(1, abs(bound))


def summary(gaps):
    optimal = sum(gap == 0 for gap in gaps)
    mean, worst = statistics.mean(gaps), max(gaps)
    return f"{optimal} of {len(gaps)} at the bound, mean gap {mean:.3f}%, worst {worst:.2f}%"


def exact(arguments):
    graphs, counts = arguments.graphs or 1000, {model: Counter() for model in COST_MODELS}
    for seed in range(graphs):
        # One graph in three is rich in matmuls, for groups of several stages.
        module, block = random_module(seed, 2 + seed % 8, matmuls=0.07 if seed % 3 else 0.35)
        options = options_in(block, device_of(module))
        for model, count in counts.items():
            plan = plan_fusion(module, cost_model=model)
            found = [(group.members, group.cost, group.versions) for group in plan.groups]
            if not (matches := found == best_plan(block, options, model)):
                print(f"{model}: seed {seed} differs from brute force", flush=True)
            tied = sum(len(kept) > 1 for group in plan.groups for kept in group.versions)
            count.update(matching=matches, fused=plan.fusion_count, tied=tied)
        if seed % 50 == 49:
            print(f"{seed + 1} graphs checked", file=sys.stderr)
    for model, count in counts.items():
        print(
            f"{model}: {count['matching']} of {graphs} graphs match,"
            f" with {count['fused']} fused groups and {count['tied']} ops that keep ties"
        )
    return all(count["matching"] == graphs for count in counts.values())


def gap(arguments):
    whole, grown = defaultdict(list), defaultdict(list)
    for seed in range(arguments.graphs or 200):
        for model, (_, block) in block_plans(random_module(seed, 10 + seed % 5)[0]).items():
            bound, groups = (
                lower_bound(block, 1 << 14),
                in_chunks(block.graph, block, Budget(EFFORT)),
            )
            whole[model].append(percent_above(rank(block, block.partition)[0], bound))
            grown[model].append(percent_above(rank(block, groups)[0], bound))
    for model in COST_MODELS:
        print(f"{model}: {summary(whole[model])}")
        print(f"{model}, by the method for large graphs alone: {summary(grown[model])}")
    return all(statistics.mean(gaps) < 1 for gaps in whole.values())


def corpus(arguments):
    never_worse, gaps = True, {model: [] for model in COST_MODELS}
    columns = [f"{model}: {what}" for model in COST_MODELS for what in ("chain", "search", "gap")]
    print(f"| program | ops | {' | '.join(columns)} |\n{'| --- ' * (2 + len(columns))}|")
    for path in sorted((TESTS / "corpus").glob("*/*.mlir")):
        name = f"{path.parent.name}/{path.stem}"
        if arguments.only not in name:
            continue
        module = parsing.parse(path.read_text(), name)
        for stage in FusecPipeline(device=arguments.device).stages(module):
            if isinstance(stage, TilePlanFusion):
                break
            stage.apply(Context(), module)
        cells = [name, sum(map(tile.is_compute, module.walk()))]
        for model, blocks in block_plans(module).items():
            chains = [BlockPlan(block.pricer, "chain") for block in blocks]
            chained, searched = (
                sum(rank(b, b.partition)[0] for b in bs) for bs in (chains, blocks)
            )
            for plans, cost in ((chains, chained), (blocks, searched)):
                count = sum(len(block.groups) for block in plans)
                cells.append(f"{count}, {COST_MODELS[model].spell(cost)}")
            never_worse &= searched <= chained
            bounds = [lower_bound(block, arguments.groups) for block in blocks]
            if None not in bounds:
                gaps[model].append(percent_above(searched, sum(bounds)))
            cells.append("unknown" if None in bounds else f"{gaps[model][-1]:.2f}%")
        print(f"| {' | '.join(map(str, cells))} |", flush=True)
    for model in filter(gaps.get, COST_MODELS):
        print(f"\n{model}: {summary(gaps[model])}")
    return never_worse and all(statistics.mean(found or [0]) < 1 for found in gaps.values())


def main():
    checks = {check.__name__: check for check in (exact, gap, corpus)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("check", choices=list(checks))
    parser.add_argument("--graphs", type=int, help="how many random graphs")
    parser.add_argument("--groups", type=int, default=5000, help="how many to price for a bound")
    parser.add_argument("--only", default="", help="part of the names of the corpus files to plan")
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda")
    arguments = parser.parse_args()
    return 0 if checks[arguments.check](arguments) else 1
