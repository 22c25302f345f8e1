"""The pass on random programs, judged by a checker that only runs them."""

from random import Random

import pytest
from support.buffer_checker import Bytes, check_no_overlap, execute, random_order, trace
from support.buffer_programs import KINDS, random_program
from xdsl.context import Context

from fusec.passes.device_buffer_reuse import DeviceBufferReuse
from fusec.passes.device_buffer_reuse.measure import measure

MODES = ("color", "arena")
# A size, a trip count and two conditions: every arm is taken, and loops make 0 to 3 trips.
RUNS = [(5, 2, True, False), (40, 3, False, True), (0, 0, True, True), (1, 2, False, False)]


def reuse(module, **options):
    module = module.clone()
    DeviceBufferReuse(alignment=16, **options).apply(Context(), module)
    return module


def allocations(module):
    return sum(op.name.endswith(".alloc") for op in module.walk())


@pytest.mark.parametrize("kind", KINDS)
def test_live_buffers_never_overlap(kind):
    before = after = 0
    for seed in range(KINDS.index(kind), 1002, len(KINDS)):
        module = random_program(seed, kind)
        runs = [*RUNS[:2], RUNS[2 + seed % 2]]
        expected = [trace(module, run) for run in runs]
        for mode in MODES:
            shared = reuse(module, mode=mode)
            for run, launches in zip(runs, expected, strict=True):
                check_no_overlap(launches, trace(shared, run))
            before, after = before + allocations(module), after + allocations(shared)
    assert after < before / 2


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("kind", KINDS)
def test_any_order_of_dependent_launches_gives_the_same_results(kind, mode):
    reused = 0
    for seed in range(30):
        module, random = random_program(seed, kind), Random(seed)
        shared = reuse(module, mode=mode, consider_dataflow_branching=True)
        for run in RUNS[:2]:
            before, after = trace(module, run), trace(shared, run)
            expected = execute(before, range(len(before)))
            for _ in range(3):
                assert execute(after, random_order(before, random)) == expected
            reused += len({a.output[:2] for a in after}) < len({b.output for b in before})
    assert reused


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("kind", KINDS)
def test_some_order_breaks_without_dataflow_branching(kind, mode):
    broken = 0
    for seed in range(10):
        module = random_program(seed, kind)
        before, after = trace(module, RUNS[0]), trace(reuse(module, mode=mode), RUNS[0])
        expected, order = execute(before, range(len(before))), random_order(before, Random(seed))
        assert execute(after, range(len(after))) == execute(before, order) == expected
        broken += execute(after, order) != expected
    assert broken


def test_search_obeys_dataflow_branching():
    for seed in range(6):
        module, random = random_program(seed, "device"), Random(seed)
        options = {"mode": "arena", "consider_dataflow_branching": True}
        greedy, searched = reuse(module, **options), reuse(module, search=True, **options)
        before, after = trace(module, RUNS[1]), trace(searched, RUNS[1])
        assert execute(after, random_order(before, random)) == execute(before, range(len(before)))
        assert measure(searched.ops.first).scratch_bytes <= measure(greedy.ops.first).scratch_bytes


@pytest.mark.parametrize("branching", [False, True])
@pytest.mark.parametrize("mode", MODES)
def test_the_result_verifies_and_a_second_run_changes_nothing(mode, branching):
    options = {"mode": mode, "consider_dataflow_branching": branching}
    for seed in range(45):
        once = reuse(random_program(seed, KINDS[seed % 3]), **options)
        once.verify()
        assert reuse(once, **options).is_structurally_equivalent(once), seed


def test_the_bound_and_the_bytes_with_no_reuse_can_be_read_after_the_pass():
    for seed in range(60):
        module = random_program(seed, "device")
        before = measure(module.ops.first)
        DeviceBufferReuse(mode="arena").apply(Context(), module)
        after = measure(module.ops.first)
        assert after.peak_live_bytes <= after.scratch_bytes <= before.scratch_bytes
        assert after.peak_live_bytes == before.peak_live_bytes, seed
        assert after.unshared_bytes == before.unshared_bytes == before.scratch_bytes


def test_the_checker_sees_an_overlap():
    launches = trace(random_program(0, "memref"), RUNS[0])

    def at_zero(buffer):
        return Bytes(0, 0, buffer.end - buffer.start)

    heaped = [
        launch._replace(inputs=[*map(at_zero, launch.inputs)], output=at_zero(launch.output))
        for launch in launches
    ]
    with pytest.raises(AssertionError, match="live buffers overlap"):
        check_no_overlap(launches, heaped)
