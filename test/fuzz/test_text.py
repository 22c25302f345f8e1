"""A quick, seeded slice of what tools/fuzz text runs at length."""

from support import capped, mutation

from fusec.errors import Error
from fusec.passes.tile_simplify import TileSimplify

SOUND = (mutation.TESTS / "corpus/stablehlo/silu_mul.mlir").read_bytes(), "fusec-pipeline"


def test_mutated_files_compile_or_get_a_located_error():
    with capped.Worker() as worker:
        mutants = map(mutation.generate, range(40))
        outcomes = [worker.outcome(mutant.data, mutant.pipeline) for mutant in mutants]
    assert {seed: text for seed, text in enumerate(outcomes) if text not in capped.GOOD} == {}
    assert {capped.ACCEPTED, capped.MALFORMED, capped.DAMAGED} <= set(outcomes)


def test_a_traceback_and_an_error_with_no_place_are_failures(monkeypatch):
    assert capped.outcome(*SOUND) == capped.ACCEPTED
    for error, words in [(KeyError(3), "KeyError in fail"), (Error("lost"), "with no place")]:

        def fail(*arguments, error=error):
            raise error

        monkeypatch.setattr(TileSimplify, "apply", fail)
        assert words in capped.outcome(*SOUND)


def test_running_out_of_time_is_a_failure():
    with capped.Worker(seconds=0.001) as worker:
        assert worker.outcome(*SOUND).startswith("OutOfTime")
