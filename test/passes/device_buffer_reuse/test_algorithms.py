"""Interference, colouring, packing and search, against brute force."""

from itertools import combinations, permutations
from random import Random

import pytest

from fusec.passes.device_buffer_reuse.colouring import Reach, colour
from fusec.passes.device_buffer_reuse.interference import Intervals, Unordered
from fusec.passes.device_buffer_reuse.packing import height, pack, supports, sweep
from fusec.passes.device_buffer_reuse.search import search


def problem(seed, count, horizon=12):
    random = Random(seed)
    starts = [random.randrange(horizon) for _ in range(count)]
    ranges = [(start, start + random.randint(1, horizon // 2)) for start in starts]
    return [random.randint(0, 9) for _ in ranges], ranges


def meet(a, b):
    return max(a[0], b[0]) < min(a[1], b[1])


def is_valid(sizes, ranges, offsets):
    places = [(offset, offset + size) for offset, size in zip(offsets, sizes, strict=True)]
    pairs = combinations(range(len(sizes)), 2)
    clash = any(meet(ranges[i], ranges[j]) and meet(places[i], places[j]) for i, j in pairs)
    return min(offsets) >= 0 and not clash


def lowest_height(sizes, ranges):
    def drop(order):
        tops = {}
        for i in order:
            tops[i] = sizes[i] + max(
                (tops[j] for j in tops if meet(ranges[i], ranges[j])), default=0
            )
        return max(tops.values())

    return min(map(drop, permutations(range(len(sizes)))))


def perfect_packing(seed, count):
    """Buffers that fill 1,000 bytes at every instant, stacked at random."""
    random, skyline, sizes, ranges = Random(seed), [0] * (count // 5), [], []
    while (level := min(skyline)) < 1000:
        start = end = skyline.index(level)
        while (
            end < len(skyline)
            and skyline[end] == level
            and (end == start or random.random() < 0.85)
        ):
            end += 1
        steps = [top - level for top in skyline[max(start - 1, 0) : end + 1] if top > level]
        size = random.choice([*steps, min(random.randint(20, 200), 1000 - level)])
        skyline[start:end] = [level + size] * (end - start)
        sizes.append(size)
        ranges.append((start, end))
    return sizes, ranges


def test_neighbours_are_the_overlapping_ranges():
    _, ranges = problem(0, 700, horizon=300)
    intervals = Intervals(ranges)
    for i, mine in enumerate(ranges):
        expected = [j for j, other in enumerate(ranges) if meet(mine, other)]
        assert sorted(intervals.neighbours(i)) == expected


def test_pairs_are_counted_without_listing_them():
    _, ranges = problem(0, 40)
    assert Intervals(ranges).pairs() == sum(meet(a, b) for a, b in combinations(ranges, 2))


def test_the_peak_is_the_fullest_instant():
    for seed in range(50):
        sizes, ranges = problem(seed, 12)
        loads = [
            sum(size for size, live in zip(sizes, ranges, strict=True) if meet(live, (t, t + 1)))
            for t in range(20)
        ]
        assert Intervals(ranges).peak(sizes) == (max(loads), loads.index(max(loads)))


def test_buffers_interfere_unless_every_access_is_ordered():
    intervals = Intervals([(0, 1), (1, 2), (2, 3)])
    unordered = Unordered(intervals, [[1, 2], [3], [4]], before=[0, 0b00110, 0b01010])
    assert [unordered.neighbours(i).tolist() for i in range(3)] == [[0, 2], [1], [0, 2]]


def test_each_buffer_takes_the_first_colour_free_of_larger_neighbours():
    for seed in range(50):
        sizes, ranges = problem(seed, 15)
        expected = []
        for i in sorted(range(15), key=lambda i: -sizes[i]):
            free = [c for c in expected if not any(meet(ranges[i], ranges[j]) for j in c)]
            free[0].append(i) if free else expected.append([i])
        assert colour(sizes, Intervals(ranges), [Reach(0, *r, 99) for r in ranges], {}) == expected


@pytest.mark.parametrize("late", [Reach(2, 3, 4, 9), Reach(0, 3, 12, 20)])
def test_a_colour_needs_a_place_that_all_its_members_reach(late):
    intervals = Intervals([(1, 2), (3, 4)])
    assert colour([2, 1], intervals, [Reach(0, 1, 2, 9), late], {}) == [[0], [1]]
    assert colour([1, 2], intervals, [Reach(0, 1, 2, 9), late], {}) == [[1], [0]]


def test_a_stacking_order_is_safe_at_any_sizes():
    for seed in range(100):
        sizes, ranges = problem(seed, 20)
        intervals = Intervals(ranges)
        planned = pack(sizes, intervals, intervals)
        assert is_valid(sizes, ranges, planned)
        actual, offsets = problem(seed + 1, 20)[0], [0] * 20
        for i, below in supports(planned, intervals):
            offsets[i] = max((offsets[j] + actual[j] for j in below), default=0)
        assert is_valid(actual, ranges, offsets)


def test_a_sweep_overlaps_nothing():
    for seed in range(100):
        sizes, ranges = problem(seed, 20)
        assert is_valid(sizes, ranges, sweep(sizes, Intervals(ranges)))


def test_a_sweep_joins_the_holes_around_a_free():
    intervals = Intervals([(0, 2), (0, 3), (0, 2), (0, 9), (3, 9)])
    assert sweep([1, 2, 3, 1, 6], intervals) == [0, 1, 3, 6, 0]


def test_search_finds_the_optimum_of_small_problems():
    for seed in range(30):
        sizes, ranges = problem(seed, 6, horizon=6)
        intervals, stacked = Intervals(ranges), [sum(sizes[:i]) for i in range(6)]
        offsets = search(sizes, intervals, intervals, stacked)
        assert is_valid(sizes, ranges, offsets)
        assert height(sizes, offsets) == lowest_height(sizes, ranges)


@pytest.mark.parametrize("seed", [0, 2, 3])
def test_search_rebuilds_a_perfect_packing_that_first_fit_misses(seed):
    sizes, ranges = perfect_packing(seed, 40)
    intervals = Intervals(ranges)
    greedy = pack(sizes, intervals, intervals)
    offsets = search(sizes, intervals, intervals, greedy)
    assert is_valid(sizes, ranges, offsets)
    assert height(sizes, greedy) > height(sizes, offsets) == 1000
    assert search(sizes, intervals, intervals, greedy) == offsets
