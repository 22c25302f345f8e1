"""Convolution, pooling and thin matmuls: their values, and the kernels that they come to."""

import re

import numpy as np
import pytest
from support import corpus, linalg, networks
from support.networks import Network

from fusec.dialects import tile
from fusec.dtypes import BF16, I8
from fusec.passes.importing import Window, contract
from fusec.passes.tile_simplify import TileSimplify

SAME = [Window(3, low=1, high=1)] * 2
POINT = [Window(1)] * 2


def checked(net, **options):
    """The source of a network that gives the right values."""
    assert net.mismatch(**options) is None
    return net.compile(**options)[0].source


def templates(source):
    return re.findall(r"^def ([a-z_]+)_\d+\(", source, re.M)


@pytest.mark.parametrize("seed", range(5))
def test_generated_networks_match_numpy(seed, device):
    problem, text = networks.mismatch(seed, device)
    assert problem is None, text


@pytest.mark.parametrize("arch", ["avx2", "avx512"])
def test_a_network_keeps_its_channels_last_and_turns_its_result(arch):
    net = Network((1, 3, 20, 20)).convolve(32, SAME).bias().convolve(32, SAME, groups=32)
    source = checked(net.pool("max", [Window(2, 2)] * 2).convolve(48, POINT), arch=arch)
    assert templates(source)[:2] == ["matmul", "window"]
    assert "p.scatter(" not in source and "p.transpose(sums" in source


def test_depthwise_weights_are_stored_as_the_image_is():
    net = Network((1, 3, 10, 10)).convolve(32, SAME).convolve(32, SAME, groups=32)
    window = checked(net, frozen=True, arch="avx2").split("def window")[1].split("def ")[0]
    assert "p.fma(" in window and "p.gather(" not in window


def test_few_output_channels_take_vectors_along_the_pixels():
    source = checked(Network((1, 16, 6, 32)).convolve(3, SAME), arch="avx2")
    assert "tile_m=3, tile_n=32" in source


@pytest.mark.parametrize(
    ("size", "spread", "low", "high"), [(4, 2, 2, 2), (3, 2, 1, 2), (2, 3, 0, 4)]
)
def test_a_transposed_convolution_spreads_no_input(size, spread, low, high):
    net = Network((2, 4, 5, 6)).convolve(6, [Window(size, 1, 1, low, high, spread)] * 2, groups=2)
    assert net.mismatch("reference") is None
    assert "interior" not in net.text


@pytest.mark.parametrize(("rows", "depth"), [(2, 300), (7, 1030)])
@pytest.mark.parametrize("turned", [False, True])
def test_a_thin_matmul_does_not_copy_its_weights(rows, depth, turned):
    source = checked(Network((rows, depth)).linear(70, turned=turned), arch="avx2")
    assert "p.transpose(" not in source
    assert not re.search(r"p\.load\(panels, [^,]*k", source)


@pytest.mark.parametrize("stored", [None, BF16, I8])
def test_frozen_weights_are_packed_once_and_stay_narrow(stored):
    source = checked(Network((20, 96)).linear(70, stored), frozen=True, arch="avx2")
    step = source[source.index("def main_step(") : source.index("def main_init(")]
    assert re.findall(r"launch\(([a-z]+)", step) == ["matmul"]
    assert f'"{stored.name if stored else "f32"}", (5, 96, 16))' in step
    assert "panels" not in source


def test_a_group_planned_just_under_the_longest_index_is_compiled():
    net = Network((1, 24, 4, 5, 6), dynamic=(0, 2, 3, 4))
    net.convolve(3, [Window(3, low=1, high=1)] * 3, channels_last=True)
    net.pool("add", [Window(3, 1, 1, 3, 1), Window(3, 2, 1, 1, 3), Window(1, 2, 1, -1, 2)])
    net.take(net.b.concat([net.value] * 2, 1), np.concatenate([net.array] * 2, 1))
    assert net.mismatch(frozen=True, arch="avx512") is None


def test_a_contraction_with_one_row_walks_transposed_weights_as_they_lie():
    net = Network((1, 96))
    weights, array = net.argument((70, 96))
    turned = net.b.transpose(weights, [1, 0])
    net.take(contract(net.b, net.value, "mk", turned, "kn", "mn", net.dtype), net.array @ array.T)
    source = checked(net, arch="avx2")
    assert templates(source) == ["row"] and "gather" not in source


def test_one_row_reads_frozen_weights_as_they_lie():
    assert "gather" not in checked(Network((1, 96)).linear(70), frozen=True, arch="avx2")


def test_an_image_of_dynamic_size_is_padded_a_row_at_a_time():
    net = Network((2, 3, 9, 21), dynamic=(0, 2, 3)).convolve(16, SAME)
    assert "gather" not in checked(net, frozen=True, arch="avx2").split("def matmul")[0]


def test_a_transposed_convolution_from_torch_mlir_spreads_no_input():
    module = linalg.convert(corpus.path_of("linalg/upsampling_decoder").read_text())
    TileSimplify().apply(linalg.CONTEXT, module)
    assert "interior" not in str(module) and "update_slice" not in str(module)


@pytest.mark.parametrize(
    ("rows", "columns", "width"),
    [(54, 120, 64), (49, 128, 64), (11, 128, 32), (54, 96, 32), (5, 128, 64)],
)
def test_panels_are_wide_where_that_pads_little(rows, columns, width):
    source = checked(Network((rows, 96)).linear(columns), frozen=True, arch="avx512")
    assert f"({-(-columns // width)}, 96, {width}))" in source and "panels" not in source


@pytest.mark.parametrize(("arch", "dynamic"), [("avx2", ()), ("avx512", ()), ("avx512", (0, 1))])
def test_a_transposed_left_operand_is_packed_in_bands(arch, dynamic):
    net = Network((1100, 301), dynamic=dynamic)
    right, array = net.argument((1100, 130), dynamic=dynamic[:1])
    product = net.b.emit(tile.MatmulOp(net.b.transpose(net.value, [1, 0]), right))
    source = checked(net.take(product, net.array.T @ array), arch=arch)
    assert "p.store(bands" in source and "gather" not in source


@pytest.mark.parametrize(("rows", "height"), [(49, 5), (196, 6)])
def test_strips_are_shorter_where_that_pads_less(rows, height):
    source = checked(Network((rows, 64)).linear(16), frozen=True, arch="avx2")
    assert source.count("p.fma(") == height


def test_a_deep_sum_for_few_results_is_cut_in_parts():
    net = Network((3, 8, 34, 34)).convolve(20, [Window(32)] * 2)
    assert re.search(r"# .*: reduce", checked(net, arch="avx2"))


def test_a_shallow_matmul_asks_for_its_large_result_while_it_multiplies():
    source = checked(Network((1001, 20)).linear(70).bias(), frozen=True, arch="avx512")
    assert "for row in range(" in source
