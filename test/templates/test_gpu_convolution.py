"""Convolution and pooling on a GPU: their values on cuda-sim, and how their kernels load."""

import re

import numpy as np
import pytest
from support.networks import Network

import fusec
from fusec.dialects.types import tensor_type
from fusec.dtypes import BF16, F16, F32
from fusec.passes import importing
from fusec.passes.importing import Window

SAME = [Window(3, low=1, high=1)] * 2
HALVING = [Window(3, 2, low=1, high=1)] * 2


class Outline(Network):
    """A network at a size that fills a GPU. It is only compiled, so it has no values."""

    def __init__(self, shape, dtype):
        super().__init__((1,), dtype)
        self.block.erase_arg(self.block.args[0])
        self.inputs = []
        self.value = self.blank(shape)

    def blank(self, shape):
        self.inputs.append(np.zeros(shape, self.dtype.numpy))
        type_ = tensor_type(shape, self.dtype)
        return self.block.insert_arg(type_, len(self.block.args))

    def convolve(self, count, windows, groups=1):
        channels = self.b.sizes(self.value)[1] // groups
        kernel = self.blank((count, channels, *(w.size for w in windows)))
        y = importing.convolve(self.b, self.value, kernel, windows, groups, self.dtype)
        self.value = self.b.apply("max", y, 0)
        return self

    def pool(self, combiner, windows):
        self.value = importing.reduce_windows(
            self.b, combiner, self.value, dict(enumerate(windows, 2))
        )
        return self


def kernels(net, **options):
    """The template and the text of each kernel that a call launches, in order."""
    source = net.compile("cuda-sim", **options)[0].source
    texts = dict(re.findall(r"^def (\w+)\((.*?)(?=^\S|\Z)", source, re.M | re.S))
    names = re.findall(r"launch\((\w+)", texts.get("main_step") or texts["main"])
    return [(name.rpartition("_")[0], texts[name]) for name in names]


def copies(text):
    """The elements in each asynchronous copy, if no operand of the matmul comes any other way."""
    assert not re.search(r"p\.(load|gather)\w*\((?!lhs|rhs|result)", text)
    return {int(n) for n in re.findall(r"p\.copy_async\(.*, (?:lhs|rhs), .*?, (\d+)[,)]", text)}


@pytest.mark.parametrize(
    ("shape", "count", "windows", "groups", "dtype", "elements"),
    [
        ((32, 64, 56, 56), 64, SAME, 1, BF16, {8}),
        ((64, 256, 56, 56), 512, HALVING, 8, F16, {8}),
        ((16, 512, 1500), 512, SAME[:1], 1, F16, {8}),
        ((2, 32, 16, 56, 56), 64, [SAME[0]] * 3, 1, BF16, {8}),
        ((32, 128, 28, 28), 64, [Window(4, low=2, high=2, spread=2)] * 2, 1, BF16, {8}),
        ((32, 3, 224, 224), 64, [Window(7, 2, low=3, high=3)] * 2, 1, F16, {4, 8}),
        ((32, 64, 56, 56), 64, SAME, 1, F32, {4}),
    ],
    ids=["plain", "grouped", "1-D", "3-D", "transposed", "three channels", "f32"],
)
def test_both_operands_are_copied_in_whole_vectors(shape, count, windows, groups, dtype, elements):
    launched = kernels(Outline(shape, dtype).convolve(count, windows, groups))
    (text,) = [text for name, text in launched if name == ("matmul" if dtype is F32 else "mma")]
    assert copies(text) == elements and len(launched) <= 3


def test_a_network_is_turned_once_and_its_frozen_weights_never_again():
    net = Outline((32, 64, 56, 56), BF16).convolve(128, SAME).convolve(128, HALVING, groups=128)
    launched = kernels(net.pool("max", HALVING).convolve(64, SAME), frozen=True)
    assert [name for name, _ in launched] == ["tiled", "mma", "window", "window", "mma"]
    for _, text in launched[2:4]:
        assert set(re.findall(r"p\.(load\w*|gather\w*|store\w*|scatter\w*)\(", text)) == {
            "load_aligned",
            "store_aligned",
        }


@pytest.mark.parametrize("channels", [3, 10])
def test_zero_channels_change_no_value(channels):
    net = Network((2, channels, 7, 6), F16).convolve(8, HALVING)
    assert net.mismatch("cuda-sim") is None


def test_zero_channels_bring_no_nan_from_padding_or_from_channels_left_out():
    text = """
func.func @main(%x: tensor<9x5xf16>, %w: tensor<Kx8xf16>) -> tensor<10x8xf16> {
  %inf = tile.constant inf : tensor<f16>
  %p = tile.pad %x, %inf low = [1, 0] high = [1, 0]
    : tensor<9x5xf16>, tensor<f16> -> tensor<11x5xf16>
  %0 = tile.reindex %p affine_map<(i, k, c) -> (i + k, c)> : tensor<11x5xf16> -> tensor<10x2xCxf16>
  %1 = tile.reshape %0 : tensor<10x2xCxf16> -> tensor<10xKxf16>
  %2 = tile.matmul %1, %w : tensor<10xKxf16>, tensor<Kx8xf16> -> tensor<10x8xf16>
  return %2 : tensor<10x8xf16>
}"""
    for channels in (3, 5):
        sized = text.replace("C", str(channels)).replace("K", str(2 * channels))
        x, w = np.ones((9, 5), np.float16), np.ones((2 * channels, 8), np.float16)
        x[:, channels:] = np.nan
        wanted = np.full((10, 8), 2 * channels, np.float16)
        wanted[[0, -1]] = np.inf
        np.testing.assert_array_equal(fusec.compile(sized, "cuda-sim")(x, w), wanted)


@pytest.mark.parametrize("dynamic", [(), (0, 2, 3)])
@pytest.mark.parametrize("channels_last", [False, True])
def test_windows_that_are_computed_together_leave_a_tail(channels_last, dynamic):
    net = Network((2, 8, 9, 13), F32, dynamic)
    net.convolve(8, [SAME[0], HALVING[0]], groups=8, channels_last=channels_last)
    fields = 'name = "window", loop_depth = 3, tail = true, postupdate = false, windows = 4'
    text = re.sub(
        r"(tile\.reduce .*\]) :", rf"\1 {{candidates = [{{id = 0, {fields}}}]}} :", net.text
    )
    program = fusec.compile(text, "cuda-sim")
    assert "# window(windows=4" in program.source
    np.testing.assert_array_equal(program(*net.inputs), net.array)
