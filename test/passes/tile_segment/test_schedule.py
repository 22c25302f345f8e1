import random
from itertools import permutations

from fusec.passes.tile_segment.schedule import Task, peak, schedule


def tasks_of(inputs):
    """Task `n` writes buffer `n`, and reads those of its inputs."""
    return [Task(after, after, [number]) for number, after in enumerate(inputs)]


def is_legal(tasks, order):
    place = {number: i for i, number in enumerate(order)}
    return all(place[e] < place[n] for n, task in enumerate(tasks) for e in task.after)


def test_peak_counts_inputs_and_outputs_together():
    assert peak(tasks_of([[], [0], [1]]), [4, 2, 1], [0, 1, 2]) == 6


def test_the_hungrier_operand_goes_first():
    tasks = tasks_of([[], [], [1], [0, 2]])
    assert schedule(tasks, [5, 10, 1, 1]) == [1, 2, 0, 3]


def test_a_tree_written_level_by_level_is_run_depth_first():
    inputs = [[] for _ in range(64)] + [[2 * n, 2 * n + 1] for n in range(63)]
    tasks, sizes = tasks_of(inputs), [1] * len(inputs)
    assert peak(tasks, sizes, range(len(tasks))) == 65
    assert peak(tasks, sizes, schedule(tasks, sizes)) == 8


def test_random_graphs_come_close_to_the_best_order():
    found = best = 0
    for seed in range(100):
        rng = random.Random(seed)
        tasks = tasks_of([rng.sample(range(n), min(n, rng.randint(0, 2))) for n in range(6)])
        sizes = [rng.choice([1, 2, 8]) for _ in tasks]
        order = schedule(tasks, sizes)
        assert sorted(order) == list(range(6))
        assert is_legal(tasks, order)
        assert peak(tasks, sizes, order) <= peak(tasks, sizes, range(6))
        found += peak(tasks, sizes, order)
        best += min(peak(tasks, sizes, o) for o in permutations(range(6)) if is_legal(tasks, o))
    assert found <= 1.05 * best
