"""The partitioning algorithms on plain graphs, under prices with no structure to lean on."""

import itertools
import random
from functools import cache

import pytest
from support.brute_force import best_partition, is_acyclic, is_connected

from fusec.passes.tile_plan_fusion.chain import chain
from fusec.passes.tile_plan_fusion.graph import Graph, rank
from fusec.passes.tile_plan_fusion.refine import Budget
from fusec.passes.tile_plan_fusion.search import CHUNK, in_chunks, search


class Priced:
    """Prices from a function, with floors that are up to `slack` too low."""

    def __init__(self, cost, slack=1000):
        self.cost, self.slack, self.asked = cache(self.ask), slack, 0
        self.function, self.fresh = cache(cost), itertools.count()

    def ask(self, group):
        self.asked += len(group)
        return self.function(group)

    def floor(self, group):
        return (self.function(group) or 0) - sum(group) % self.slack

    def kind(self, group):
        return next(self.fresh)

    def effort(self):
        return self.asked


def random_graph(seed, size, reach):
    rng = random.Random(seed)
    inputs = [
        sorted({rng.randrange(max(0, node - reach), node) for _ in range(rng.randrange(4))})
        if node
        else []
        for node in range(size)
    ]
    return Graph(inputs, [rng.random() < 0.85 for _ in range(size)])


def erratic_price(seed):
    """A third of all groups are illegal whatever their parts are, and the rest tie often."""

    def price(group):
        rng = random.Random(f"{seed}{group}")
        if len(group) == 1:
            return 3
        return None if rng.random() < 1 / 3 else rng.randint(len(group), 3 * len(group) + 1)

    return Priced(price, slack=4)


def line(size):
    return Graph([[node - 1] if node else [] for node in range(size)], [True] * size)


def assert_legal(graph, price, plan):
    assert sorted(node for group in plan for node in group) == list(range(len(graph)))
    edges = [(source, node) for node, inputs in enumerate(graph.inputs) for source in inputs]
    assert is_acyclic(plan, edges)
    for group in plan:
        assert price.cost(group) is not None
        assert len(group) == 1 or all(graph.fusible[node] for node in group)
        assert is_connected(group, [(i, node) for node in group for i in graph.inputs[node]])


def test_small_graphs_match_brute_force_and_its_tie_breaks():
    for seed in range(200):
        graph, price = random_graph(seed, 1 + seed % 9, reach=5), erratic_price(seed)
        edges = [(source, node) for node, inputs in enumerate(graph.inputs) for source in inputs]
        fusible = {node for node in range(len(graph)) if graph.fusible[node]}
        links = [edge for edge in edges if fusible.issuperset(edge)]
        assert search(graph, price) == best_partition(len(graph), links, edges, price.cost), seed


@pytest.mark.parametrize("size, reach", [(40, 4), (200, 30), (CHUNK + 200, 6), (CHUNK + 200, 600)])
def test_large_graphs_get_legal_plans_no_worse_than_chain(size, reach):
    graph, price = random_graph(size, size, reach), erratic_price(reach)
    baseline = chain(graph, price, lambda producer, consumer: True)
    plan = search(graph, price, baseline)
    assert_legal(graph, price, baseline)
    assert_legal(graph, price, plan)
    assert rank(price, plan) < rank(price, baseline)


def test_search_falls_back_on_a_better_baseline():
    only = tuple(range(3, 60))
    baseline = [(0,), (1,), (2,), only]
    price = Priced({only: 1, **{(node,): 1 for node in range(60)}}.get)
    assert search(line(60), price, baseline) == baseline


def test_two_crossing_pairs_are_not_both_fused():
    # 0 and 5 pair up, and so do 1 and 4; but 0 feeds 4 through 2, and 1 feeds 5 through 3.
    graph = Graph([[], [], [0], [1], [1, 2], [0, 3]], [True, True, False, False, True, True])
    assert search(graph, Priced(lambda group: 1)) == [(0, 5), (1,), (2,), (3,), (4,)]
    assert len(in_chunks(graph, Priced(lambda group: 1), Budget(1000))) == 5


def test_a_large_graph_has_groups_whose_pairs_are_illegal():
    def price(group):
        return 1 if len(group) == 1 or (len(group) == 3 and group[0] % 3 == 0) else None

    assert search(line(90), Priced(price)) == [(n, n + 1, n + 2) for n in range(0, 90, 3)]


def test_a_large_group_is_found_though_its_start_costs_more_than_its_nodes():
    def price(group):
        return {1: 10, 2: 25, 3: 35}.get(len(group), 20)

    assert search(line(100), Priced(price)) == [tuple(range(100))]


def test_groups_span_the_seams_between_chunks():
    plan = search(line(100 * 21), Priced(lambda group: 1 if len(group) <= 100 else None))
    assert [len(group) for group in plan] == [100] * 21


@pytest.mark.parametrize(
    "inputs_of",
    [
        lambda node: [node - 1],
        lambda node: [0],
        lambda node: [node - 2, node - 1] if node % 3 == 0 else [node - node % 3],
    ],
    ids=["chain", "fan", "diamonds"],
)
def test_questions_grow_in_proportion_to_the_graph(inputs_of):
    def members_priced(size):
        price = Priced(lambda group: 1 if len(group) <= 128 else None)
        search(Graph([[], *map(inputs_of, range(1, size))], [True] * size), price)
        return price.asked

    assert members_priced(10_000) <= 13 * members_priced(1_000)
