"""The faults that `tools/fuzz faults` plants."""

from typing import NamedTuple


class Fault(NamedTuple):
    name: str
    path: str
    right: str
    wrong: str
    tests: str
    """The file, or the test in it, that should catch it. Nothing else is run."""


PITFALLS = "test/execute/test_pitfalls.py::test_"
VERSIONS = "test/templates/test_versions.py"
WRITES = "test/execute/test_writes.py::test_"
FOLDS = "test/templates/test_folds.py::test_"
CONVOLUTION = "test/templates/test_convolution.py::test_"
FRONT_END = "test/runtime/cpu/test_frontend.py::test_"
TORCH = "test/pytorch/test_backend.py::test_"
SAVED = "test/api/test_saved.py::test_"
REUSE = "test/passes/device_buffer_reuse/test_random_programs.py"
STAGED = "test/templates/test_staged.py::test_"
GPU_MATMUL = "test/templates/test_gpu_matmul.py::test_"
GPU_STAGED = "test/templates/test_gpu_staged.py::test_"
LOOPS = "test/execute/test_loops.py::test_"
FAULTS = [
    Fault(
        "a write over a tensor that is read later",
        "fusec/analysis/aliases.py",
        "while not any(self.is_after(reader, op) for reader in self.readers_beside(op, value)):",
        "while True:",
        WRITES + "a_destination_that_is_still_needed_is_copied",
    ),
    Fault(
        "a write in place that reads a shifted row",
        "fusec/templates/writes.py",
        "read == written or not",
        "True or not",
        WRITES + "a_row_is_computed_in_place_unless_it_could_overwrite_what_it_reads",
    ),
    Fault(
        "a scatter that lands one past the end",
        "fusec/templates/writes.py",
        "extent - 1 - landing[axis]",
        "extent - landing[axis]",
        WRITES + "a_scatter_applies_any_region_to_repeats_and_drops_the_rest",
    ),
    Fault(
        "a donated argument that overlaps another",
        "fusec/runtime/donation.py",
        "found |= {key, furthest}",
        "found |= {key}",
        "test/api/test_donation.py::test_what_cannot_be_written_safely_is_copied",
    ),
    Fault(
        "a sort that skips its last merge",
        "fusec/templates/sorting/base.py",
        "passes = (most - 1).bit_length()",
        "passes = most.bit_length() - 1",
        "test/templates/test_sorts.py::test_static_sizes",
    ),
    Fault(
        "a scan of lanes that merges out of order",
        "fusec/templates/reduction/ordered.py",
        "rule.merge(code, lower, state)",
        "rule.merge(code, state, lower)",
        FOLDS + "a_running_fold_keeps_its_terms_in_order",
    ),
    Fault(
        "a part of a scan that stops short",
        "fusec/templates/reduction/scan.py",
        "end = code.minimum(first + self.chunk, self.columns)",
        "end = code.minimum(first + self.chunk, self.columns - 1)",
        FOLDS + "a_running_fold_keeps_its_terms_in_order",
    ),
    Fault(
        "packed weights that are padded in front",
        "passes/tile_choose_layouts/weights.py",
        "[0] * rank, [0] * (rank - 1) + [high]",
        "[0] * (rank - 1) + [high], [0] * rank",
        CONVOLUTION + "frozen_weights_are_packed_once_and_stay_narrow",
    ),
    Fault(
        "a pooling in another layout that takes the maximum",
        "passes/tile_choose_layouts/followers.py",
        "tile.ReduceOp(op.combiner.data, value, axes)",
        'tile.ReduceOp("max", value, axes)',
        CONVOLUTION + "generated_networks_match_numpy",
    ),
    Fault(
        "a kernel's division that rounds towards zero",
        "fusec/runtime/cpu/frontend/numbers.py",
        "is_over.select(quotient - 1, quotient)",
        "quotient",
        FRONT_END + "operators_and_builtins",
    ),
    Fault(
        "a kernel's loop that starts at its second item",
        "fusec/runtime/cpu/frontend/lowering.py",
        "walked.item(numbers.integer(variables[trip]))",
        "walked.item(numbers.integer(variables[trip]) + 1)",
        FRONT_END + "variables",
    ),
    Fault(
        "a permuted tensor that is not permuted back",
        "fusec/torch/strides.py",
        "[self.order.index(axis) for axis in range(len(shape))]",
        "self.order",
        TORCH + "any_strides_go_in_with_no_copy",
    ),
    Fault(
        "a mutated input that keeps its old value",
        "fusec/torch/call.py",
        "targets[n].data.copy_(outputs[n])",
        "pass",
        TORCH + "inputs_are_mutated",
    ),
    Fault(
        "a frozen weight whose writes go unseen",
        "fusec/torch/frozen.py",
        " or not binding.stamp.holds(weights)",
        "",
        "test/pytorch/test_frozen.py::test_writes_that_pytorch_does_not_count_are_seen",
    ),
    Fault(
        "a saved program whose checksum is not read",
        "fusec/api/saved.py",
        "if stream.read() != _CHECKSUM.pack(checksum):",
        "if False:",
        SAVED + "every_truncation_and_every_changed_byte_is_found",
    ),
    Fault(
        "saved code for a processor that lacks its features",
        "fusec/runtime/machine_code.py",
        "if not host().has(feature)]",
        "if False]",
        SAVED + "the_best_code_that_can_run_is_taken",
    ),
    Fault(
        "no barrier between the launches of a loop",
        "passes/lower_kernels/fused.py",
        "if self.threads > 1 and not self.op.blocks:",
        "if False:",
        LOOPS + "a_small_loop_is_one_kernel",
    ),
    Fault(
        "a loop spread over the grid although its lanes meet",
        "passes/device_fuse_loops/lanes.py",
        "start.variables <= uniform and start % extent == 0",
        "start.variables <= uniform",
        LOOPS + "lanes_that_meet_stay_launches",
    ),
    Fault(
        "a loop's buffers that do not trade places",
        "passes/device_swap_buffers/pools.py",
        "= offsets[target], offsets[source]",
        "= offsets[source], offsets[source]",
        LOOPS + "a_large_loop_copies_nothing",
    ),
    Fault(
        "a slab that is read one copy too early",
        "fusec/templates/block/staging.py",
        "self.settle(ahead - 1)",
        "self.settle(ahead)",
        GPU_MATMUL + "dynamic_sizes",
    ),
    Fault(
        "fragments with their halves swapped",
        "fusec/templates/block/tensor.py",
        "(low, high) if axis is self.rows else (high, low)",
        "(low, high)",
        GPU_MATMUL + "dynamic_sizes",
    ),
    Fault(
        "a second matmul on a GPU that is not rescaled",
        "fusec/templates/staged/block.py",
        "(factor := merged.rescaling(second.stage)) is not None",
        "(factor := None) is not None",
        GPU_STAGED + "half_type_attention_at_ragged_sizes",
    ),
    Fault(
        "a weight without its low half",
        "fusec/templates/block/halves.py",
        "Scaled((high, cast(low, F16)), 1 / top)",
        "Scaled((high,), 1 / top)",
        GPU_STAGED + "f32_weights_lose_no_accuracy_on_tensor_cores",
    ),
    Fault(
        "a sum that is not rescaled",
        "fusec/templates/staged/base.py",
        'earlier = (code.apply("mul", earlier[0], factor),)',
        "pass",
        STAGED + "weights_of_every_form_stream",
    ),
    Fault(
        "parts merged without their pivots",
        "fusec/templates/staged/merge.py",
        'state = (code.apply("mul", state[0], factor),)',
        "pass",
        STAGED + "a_projection_and_its_reductions",
    ),
    Fault(
        "a weight spoilt by a masked run",
        "fusec/templates/staged/streaming.py",
        'derived("select", derived("lt", gap, zero), gap, zero)',
        "gap",
        STAGED + "rows_with_nothing_or_too_much_in_them",
    ),
    Fault(
        "tiles skipped whatever the check says",
        "fusec/templates/staged/check.py",
        "if not self.operands:",
        "if True:",
        STAGED + "skipped_tiles_change_nothing",
    ),
    Fault(
        "a band one column short",
        "fusec/templates/staged/skipping.py",
        "else least // -step + 1",
        "else least // -step + 2",
        STAGED + "skipped_tiles_change_nothing",
    ),
    Fault(
        "a later tie that wins a search",
        "fusec/templates/reduction/rules.py",
        '"le" if combiner == "max" else "ge"',
        '"lt" if combiner == "max" else "gt"',
        PITFALLS + "the_first_of_equal_elements_wins_a_search",
    ),
    Fault(
        "a dropped barrier in a reduction",
        "fusec/templates/threads.py",
        'code.do("barrier")\n        parts',
        "parts",
        VERSIONS,
    ),
    Fault(
        "a dropped barrier in a transpose",
        "fusec/templates/pointwise/tiled.py",
        'frame.code.do("barrier")',
        "pass",
        VERSIONS,
    ),
    Fault(
        "a CPU tail off by one",
        "fusec/templates/sweep.py",
        "(run - 1 - inner,)",
        "(run - 2 - inner,)",
        VERSIONS,
    ),
    Fault(
        "a GPU tail off by one",
        "fusec/templates/sweep.py",
        "self.width - 1 - number",
        "self.width - number",
        VERSIONS,
    ),
    Fault(
        "a live range cut short",
        "passes/device_buffer_reuse/liveness.py",
        "max(spans).end)",
        "max(spans[:-1] or spans).end)",
        REUSE,
    ),
    Fault(
        "a live range that ends inside a loop",
        "passes/device_buffer_reuse/liveness.py",
        "timeline.spans[ancestor]",
        "timeline.spans.get(op, timeline.spans[ancestor])",
        REUSE,
    ),
    Fault(
        "a skipped cycle check in the segmenter",
        "passes/tile_segment/grouping.py",
        "if detour := self._detour(members):",
        "if detour := None:",
        "test/passes/tile_segment",
    ),
    Fault(
        "a skipped cycle check in the planner",
        "passes/tile_plan_fusion/exact.py",
        "members[number] & done or needs[number] & ~done",
        "members[number] & done",
        "test/passes/tile_plan_fusion/test_partitioning.py",
    ),
    Fault(
        "a transpose in place",
        "fusec/templates/kernels.py",
        "load.offset == store.offset and ",
        "",
        PITFALLS + "a_transpose_never_overwrites_its_dying_input",
    ),
    Fault(
        "32-bit indices without proof",
        "fusec/templates/indices.py",
        "_LIMIT_32 = 2**31 - 2**20",
        "_LIMIT_32 = 2**32",
        PITFALLS + "more_elements_than_32_bits_can_count",
    ),
    Fault(
        "a maximum that drops a NaN",
        "fusec/primitives/cpu/target.py",
        "b.at_least(a).bits | nan",
        "b.at_least(a).bits",
        PITFALLS + "a_nan_at_any_position_wins_a_reduction",
    ),
    Fault(
        "adding +0.0 folded away",
        "passes/tile_simplify/algebra.py",
        "neutral = -0.0",
        "neutral = 0.0",
        PITFALLS + "casts_that_look_redundant_and_signed_zeros",
    ),
    Fault(
        "a long sum in f32",
        "fusec/templates/reduction/accumulate.py",
        "return _WideSum(stage, group, code)",
        "return plain",
        PITFALLS + "a_long_sum_that_one_thread_takes",
    ),
    Fault(
        "a row stored in the next row's place",
        "fusec/templates/reduction/cpu/row.py",
        '{"r": loop.index - 1}',
        '{"r": loop.index}',
        "test/templates/test_cpu_nests.py::test_a_row_is_stored_during_the_next",
    ),
    Fault(
        "a cache key without the options",
        "fusec/api/compile.py",
        "sorted(request.options.items()),",
        "",
        "test/api/test_compile.py::test_the_cache_misses_on_any_change_and_on_damage",
    ),
]
