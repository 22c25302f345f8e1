"""Random ops against the StableHLO specification, written out as loops over elements."""

import numpy as np
import pytest
from support.stablehlo import body, integers, run_op

ADD = body("%c = stablehlo.add %a, %b : T")
OVERWRITE = "{ ^bb0(%a: tensor<f32>, %b: tensor<f32>): stablehlo.return %b : tensor<f32> }"
# Associative with identity 0, but neither commutative nor a plain combiner.
LAST_NONZERO = body("""
    %zero = stablehlo.constant dense<0.0> : T
    %none = stablehlo.compare EQ, %b, %zero : (T, T) -> tensor<i1>
    %c = stablehlo.select %none, %a, %b : tensor<i1>, tensor<f32>""")


@pytest.fixture(params=range(20))
def rng(request):
    return np.random.default_rng(request.param)


def values(rng, shape):
    return rng.integers(-9, 10, shape).astype(np.float32)


def draw(rng, low, high, count):
    return rng.integers(low, high + 1, count).tolist()


def pairs(low, high):
    return f"dense<{np.transpose([low, high]).tolist()}> : tensor<{len(low)}x2xi64>"


def padded(x, value, low, high, interior):
    rows = list(zip(x.shape, low, high, interior, strict=True))
    out = np.full(
        [max(a + n + max(n - 1, 0) * gap + z, 0) for n, a, z, gap in rows], value, x.dtype
    )
    for index in np.ndindex(x.shape):
        at = tuple(a + i * (gap + 1) for i, (_, a, _, gap) in zip(index, rows, strict=True))
        if all(0 <= i < n for i, n in zip(at, out.shape, strict=True)):
            out[at] = x[index]
    return out


def windows(shape, sizes, strides, dilations):
    """The result's shape, and the slices that each of its positions reads."""
    spans = [(n - 1) * d + 1 for n, d in zip(sizes, dilations, strict=True)]
    counts = [max((n - span) // s + 1, 0) for n, span, s in zip(shape, spans, strides, strict=True)]
    return counts, {
        at: tuple(
            slice(i * s, i * s + span, d)
            for i, s, span, d in zip(at, strides, spans, dilations, strict=True)
        )
        for at in np.ndindex(*counts)
    }


class Indexing:
    """Random dimension numbers, as a gather and a scatter share them."""

    def __init__(self, rng):
        self.shape = draw(rng, 2, 4, rank := rng.integers(1, 4))
        roles = rng.choice(["window", "window", "dropped", "batching"], rank)
        self.kept, self.dropped, self.batching = (
            np.flatnonzero(roles == role).tolist() for role in ("window", "dropped", "batching")
        )
        free = rng.permutation(self.kept + self.dropped).tolist()
        self.map = free[: rng.integers(len(free) > 0, len(free) + 1)]
        self.sizes = [
            int(rng.integers(1, n + 1)) if i in self.kept else 1 for i, n in enumerate(self.shape)
        ]
        sources = rng.permutation([*self.batching, *[-1] * rng.integers(3)]).tolist()
        batch = [self.shape[axis] if axis >= 0 else int(rng.integers(1, 4)) for axis in sources]
        self.paired = [sources.index(axis) for axis in self.batching]
        self.vectors = rng.integers(-2, 5, [*batch, len(self.map)]).astype(
            rng.choice(["i1", "i4", "u8"])
        )
        self.vector_axis = int(rng.integers(len(batch) + 1))
        self.indices = np.moveaxis(self.vectors, -1, self.vector_axis)
        if len(self.map) == 1 and self.vector_axis == len(batch):
            self.indices = self.indices[..., 0]
        self.window = sorted(
            rng.permutation(len(batch) + len(self.kept))[: len(self.kept)].tolist()
        )
        self.slices = list(batch)
        for position, axis in zip(self.window, self.kept, strict=True):
            self.slices.insert(position, self.sizes[axis])

    def numbers(self, kind, names):
        paired = [i + (i >= self.vector_axis) for i in self.paired]
        lists = self.window, self.dropped, self.batching, paired, self.map, self.vector_axis
        fields = ", ".join(f"{name} = {v}" for name, v in zip(names.split(), lists, strict=True))
        return f"#stablehlo.{kind}<{fields}>"

    def position(self, index, clamp):
        batch = tuple(i for axis, i in enumerate(index) if axis not in self.window)
        at = [0] * len(self.shape)
        for axis, start in zip(self.map, self.vectors[batch].tolist(), strict=True):
            at[axis] = min(max(start, 0), self.shape[axis] - self.sizes[axis]) if clamp else start
        for axis, source in zip(self.batching, self.paired, strict=True):
            at[axis] = batch[source]
        for axis, source in zip(self.kept, self.window, strict=True):
            at[axis] += index[source]
        return tuple(at)


def some_axes(rng, x):
    return [axis for axis in range(x.ndim) if rng.random() < 0.3]


def test_gather(rng):
    case = Indexing(rng)
    x, expected = values(rng, case.shape), np.empty(case.slices, np.float32)
    for index in np.ndindex(expected.shape):
        expected[index] = x[case.position(index, clamp=True)]
    numbers = case.numbers(
        "gather",
        "offset_dims collapsed_slice_dims operand_batching_dims start_indices_batching_dims"
        " start_index_map index_vector_dim",
    )
    properties = f"dimension_numbers = {numbers}, slice_sizes = {integers(case.sizes)}"
    dynamic = [some_axes(rng, x), (), some_axes(rng, expected)]
    actual = run_op("stablehlo.gather", [x, case.indices], expected, properties, dynamic=dynamic)
    np.testing.assert_array_equal(actual, expected, strict=True)


@pytest.mark.parametrize("adds", [True, False])
def test_scatter(rng, adds):
    case = Indexing(rng)
    x, updates = values(rng, case.shape), values(rng, case.slices)
    expected = x.copy()
    # Overlapping windows are applied in the order of their indices.
    for index in sorted(
        np.ndindex(updates.shape),
        key=lambda at: [i for a, i in enumerate(at) if a not in case.window],
    ):
        at = case.position(index, clamp=False)
        if all(0 <= i < n for i, n in zip(at, x.shape, strict=True)):
            expected[at] = updates[index] + adds * expected[at]
    numbers = case.numbers(
        "scatter",
        "update_window_dims inserted_window_dims input_batching_dims scatter_indices_batching_dims"
        " scatter_dims_to_operand_dims index_vector_dim",
    )
    actual = run_op(
        "stablehlo.scatter",
        [x, case.indices, updates],
        expected,
        f"scatter_dimension_numbers = {numbers}",
        ADD if adds else OVERWRITE,
        [axes := some_axes(rng, x), (), some_axes(rng, updates), axes],
    )
    np.testing.assert_array_equal(actual, expected, strict=True)


def test_dynamic_slice_and_update(rng):
    x = values(rng, draw(rng, 1, 5, rank := rng.integers(1, 4)))
    update = values(rng, [rng.integers(1, n + 1) for n in x.shape])
    starts = [np.array(start, np.int32) for start in draw(rng, -2, 5, rank)]
    corner = np.clip(starts, 0, np.subtract(x.shape, update.shape))
    block = tuple(slice(i, i + n) for i, n in zip(corner, update.shape, strict=True))
    axes, scalars = some_axes(rng, x), [()] * rank
    sizes = f"slice_sizes = {integers(update.shape)}"
    actual = run_op(
        "stablehlo.dynamic_slice", [x, *starts], update, sizes, "", [axes, *scalars, ()]
    )
    np.testing.assert_array_equal(actual, x[block], strict=True)
    dynamic = [axes, some_axes(rng, update), *scalars, axes]
    actual = run_op("stablehlo.dynamic_update_slice", [x, update, *starts], x, dynamic=dynamic)
    x[block] = update
    np.testing.assert_array_equal(actual, x, strict=True)


def test_pad(rng):
    x, value = values(rng, draw(rng, 4, 5, 2)), np.array(7.5, np.float32)
    low, high, interior = draw(rng, -2, 2, 2), draw(rng, -2, 2, 2), draw(rng, 0, 2, 2)
    expected = padded(x, value, low, high, interior)
    properties = (
        f"edge_padding_low = {integers(low)}, edge_padding_high = {integers(high)},"
        f" interior_padding = {integers(interior)}"
    )
    axes = some_axes(rng, x)
    actual = run_op("stablehlo.pad", [x, value], expected, properties, dynamic=[axes, (), axes])
    np.testing.assert_array_equal(actual, expected, strict=True)


@pytest.mark.parametrize("adds", [True, False])
def test_reduce_window(rng, adds):
    x, zero = values(rng, draw(rng, 3, 6, 2)), np.array(0, np.float32)
    sizes, strides, dilations, spreads = (draw(rng, 1, high, 2) for high in (3, 2, 2, 2))
    low, high = draw(rng, -1, 2, 2), draw(rng, -1, 2, 2)
    source = padded(x, 0, low, high, [n - 1 for n in spreads])
    counts, reads = windows(source.shape, sizes, strides, dilations)
    expected = np.empty(counts, np.float32)
    for at, read in reads.items():
        seen = source[read].ravel()
        expected[at] = seen.sum() if adds else [0, *seen[seen != 0]][-1]
    properties = (
        f"window_dimensions = {integers(sizes)}, window_strides = {integers(strides)},"
        f" window_dilations = {integers(dilations)}, base_dilations = {integers(spreads)},"
        f" padding = {pairs(low, high)}"
    )
    axes, region = some_axes(rng, x), ADD if adds else LAST_NONZERO
    actual = run_op(
        "stablehlo.reduce_window", [x, zero], expected, properties, region, [axes, (), axes]
    )
    np.testing.assert_array_equal(actual, expected, strict=True)


def test_convolution(rng):
    count, groups, by_batch = rng.integers(1, 4), rng.integers(1, 4), rng.random() < 0.3
    batch, inputs, outputs = draw(rng, 1, 3, 3)
    leading = (batch * groups, inputs) if by_batch else (batch, inputs * groups)
    x = values(rng, [*leading, *draw(rng, 3, 5, count)])
    kernel = values(rng, [outputs * groups, inputs, *draw(rng, 1, 3, count)])
    strides, dilations, spreads, flips = (draw(rng, low, low + 1, count) for low in (1, 1, 1, 0))
    low, high = draw(rng, -1, 2, count), draw(rng, 0, 2, count)

    source = padded(x, 0, [0, 0, *low], [0, 0, *high], [0, 0, *(n - 1 for n in spreads)])
    counts, reads = windows(source.shape[2:], kernel.shape[2:], strides, dilations)
    flipped = np.flip(kernel, [2 + axis for axis in range(count) if flips[axis]])
    parts = list(
        zip(np.split(source, groups, 0 if by_batch else 1), np.split(flipped, groups), strict=True)
    )
    expected, summed = (
        np.empty([batch, outputs * groups, *counts], np.float32),
        [range(1, count + 2)] * 2,
    )
    for at, read in reads.items():
        expected[:, :, *at] = np.hstack([np.tensordot(a[:, :, *read], w, summed) for a, w in parts])

    orders = [rng.permutation(count + 2) for _ in range(3)]
    layouts = [
        ", ".join([*letters, *"012"][axis] for axis in order)
        for letters, order in zip(("bf", "oi", "bf"), orders, strict=True)
    ]
    x, kernel, expected = map(np.transpose, (x, kernel, expected), orders)
    properties = (
        "dimension_numbers = #stablehlo.conv<[{}]x[{}]->[{}]>,".format(*layouts)
        + f" window_strides = {integers(strides)}, rhs_dilation = {integers(dilations)},"
        f" lhs_dilation = {integers(spreads)}, padding = {pairs(low, high)},"
        f" window_reversal = array<i1: {', '.join(str(bool(f)).lower() for f in flips)}>,"
        f" {'batch' if by_batch else 'feature'}_group_count = {groups}"
    )
    dynamic = [some_axes(rng, x), some_axes(rng, kernel), some_axes(rng, expected)]
    actual = run_op("stablehlo.convolution", [x, kernel], expected, properties, dynamic=dynamic)
    np.testing.assert_array_equal(actual, expected, strict=True)


def test_dot_general(rng):
    batch, summed, rows, columns = (
        list(pool[: rng.integers(3)]) for pool in ("ab", "kl", "mn", "pq")
    )
    extents = dict(zip("abklmnpq", rng.choice(4, 8, p=[0.03, 0.17, 0.4, 0.4]), strict=True))
    left, right = ("".join(rng.permutation(batch + summed + own)) for own in (rows, columns))
    out = "".join(batch + [a for a in left if a in rows] + [a for a in right if a in columns])
    lhs, rhs = (values(rng, [extents[a] for a in labels]) for labels in (left, right))
    expected = np.asarray(np.einsum(f"{left},{right}->{out}", lhs, rhs))
    fields = ", ".join(
        f"{side}_{kind}_dimensions = {[labels.index(a) for a in axes]}"
        for kind, axes in (("batching", batch), ("contracting", summed))
        for side, labels in (("lhs", left), ("rhs", right))
    )
    dynamic = [some_axes(rng, x) for x in (lhs, rhs, expected)]
    properties = f"dot_dimension_numbers = #stablehlo.dot<{fields}>"
    actual = run_op("stablehlo.dot_general", [lhs, rhs], expected, properties, dynamic=dynamic)
    np.testing.assert_array_equal(actual, expected, strict=True)


def test_select_and_scatter(rng):
    x, init = values(rng, draw(rng, 3, 5, 2)) // 4, np.array(0.5, np.float32)
    sizes, strides = draw(rng, 2, 3, 2), draw(rng, 1, 3, 2)
    low, high = draw(rng, 0, 1, 2), draw(rng, 0, 1, 2)
    places = padded(np.arange(x.size).reshape(x.shape), -1, low, high, [0, 0])
    counts, reads = windows(places.shape, sizes, strides, [1, 1])
    source, expected = values(rng, counts), np.full(x.shape, init)
    for at, read in reads.items():
        real = places[read][places[read] >= 0]
        expected.flat[real[x.flat[real].argmax()]] += source[at]
    properties = (
        f"window_dimensions = {integers(sizes)}, window_strides = {integers(strides)},"
        f" padding = {pairs(low, high)}"
    )
    first_best = body(
        "%c = stablehlo.compare GE, %a, %b : (T, T) -> tensor<i1>", result="tensor<i1>"
    )
    axes, regions = some_axes(rng, x), f"{first_best}, {ADD}"
    actual = run_op(
        "stablehlo.select_and_scatter",
        [x, source, init],
        x,
        properties,
        regions,
        [axes, axes, (), axes],
    )
    np.testing.assert_array_equal(actual, expected, strict=True)


def test_broadcast_adds_leading_axes():
    x = np.float32([1, 2, 3])
    expected = np.broadcast_to(x, (3, 2, 3))
    got = run_op("stablehlo.broadcast", [x], expected, f"broadcast_sizes = {integers([3, 2])}")
    np.testing.assert_array_equal(got, expected, strict=True)


@pytest.mark.parametrize("indices", [[1], [1, 0, 1]])
def test_a_scatter_subtracts_each_update_at_a_repeated_index(indices):
    x, at = np.uint8([1, 2, 3]), np.int32(indices)
    updates, expected = np.uint8([5, 7, 11][: len(at)]), x.copy()
    np.subtract.at(expected, at, updates)
    numbers = (
        "scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0],"
        " scatter_dims_to_operand_dims = [0], index_vector_dim = 1>"
    )
    subtract = body("%c = stablehlo.subtract %a, %b : T", "ui8")
    got = run_op("stablehlo.scatter", [x, at, updates], x, numbers, subtract)
    np.testing.assert_array_equal(got, expected, strict=True)


@pytest.mark.parametrize("length", [1, 3, 5])
def test_no_window_fits_in_a_shorter_dynamic_axis(length):
    x = np.arange(length, dtype=np.float32)
    expected = np.float32([x[i : i + 4].sum() for i in range(length - 3)])
    operands, window = [x, np.zeros((), np.float32)], f"window_dimensions = {integers([4])}"
    got = run_op("stablehlo.reduce_window", operands, expected, window, ADD, [[0], [], [0]])
    np.testing.assert_array_equal(got, expected, strict=True)
