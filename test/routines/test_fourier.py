"""`stablehlo.fft`, against NumPy."""

from functools import partial

import numpy as np
import pytest
from support.stablehlo import convert, type_of

import fusec
from fusec.passes.tile_expand_ffts import expand_ffts
from fusec.runtime.native import pool

NUMPY = {"FFT": np.fft.fftn, "IFFT": np.fft.ifftn, "RFFT": np.fft.rfftn, "IRFFT": np.fft.irfftn}


def transform(kind, lengths, source, result):
    return f"""func.func @main(%x: {source}) -> {result} {{
      %r = stablehlo.fft %x, type = {kind}, length = {lengths} : ({source}) -> {result}
      return %r : {result}
    }}"""


def by_matmuls(text):
    expand_ffts(module := convert(text), None)
    assert "tile.routine" not in str(module)
    return fusec.compile(module, "reference")


def check(kind, lengths, dtype, compile, batch=3):
    shape = (batch, *lengths[:-1], lengths[-1] // 2 + 1 if kind == "IRFFT" else lengths[-1])
    x = np.random.default_rng(0).normal(size=(*shape, 2)).view(complex)[..., 0].astype(dtype)
    x = x.real if kind == "RFFT" else x
    want = NUMPY[kind](x, lengths, range(1, x.ndim))
    program = compile(transform(kind, lengths, type_of(x, [0]), type_of(want, [0])))
    before, got = x.copy(), program(x)
    assert np.array_equal(x, before)
    assert (got.shape, got.dtype) == (want.shape, want.dtype)
    assert np.linalg.norm(got - want) <= 6 * np.finfo(dtype).eps * np.linalg.norm(want)
    return program, x


@pytest.mark.parametrize("lengths", [[1], [2], [37], [131], [2100], [4, 1, 5], [66, 6]], ids=str)
@pytest.mark.parametrize("kind", NUMPY)
def test_as_matmuls(kind, lengths):
    check(kind, lengths, np.complex128, by_matmuls)


@pytest.mark.parametrize("lengths", [[131], [6, 1, 45], [2, 3, 4, 66]], ids=str)
@pytest.mark.parametrize("kind", NUMPY)
def test_on_the_reference(kind, lengths):
    check(kind, lengths, np.complex64, partial(fusec.compile, device="reference"))


@pytest.mark.parametrize("device", ["cpu", "cuda-sim"])
@pytest.mark.parametrize(
    ("kind", "lengths", "dtype"),
    [
        ("FFT", [40, 90], np.complex128),
        ("IFFT", [4099], np.complex64),
        ("RFFT", [3, 5, 301], np.complex64),
        ("IRFFT", [6, 3, 200], np.complex64),
        ("IRFFT", [4097], np.complex128),
    ],
    ids=str,
)
def test_by_a_library(kind, lengths, dtype, device):
    program, _ = check(kind, lengths, dtype, partial(fusec.compile, device=device, libraries=True))
    # The operand and the result stay where they lie. cuFFT needs a symmetric spectrum.
    assert program.stats.launches == 1 + (device == "cuda-sim" and kind == "IRFFT")
    assert "device.routine" in program.source


@pytest.mark.parametrize(("device", "options"), [("cpu", {"libraries": False}), ("cuda-sim", {})])
def test_without_a_library(device, options):
    program, _ = check("RFFT", [60], np.complex64, partial(fusec.compile, device=device, **options))
    assert "device.routine" not in program.source


def test_a_tiny_transform_is_generated():
    text = transform("RFFT", [8], "tensor<2x8xf32>", "tensor<2x5xcomplex<f32>>")
    assert "device.routine" not in fusec.compile(text, "cpu").source


def test_the_bits_do_not_depend_on_the_threads():
    program, x = check("FFT", [210, 330], np.complex64, partial(fusec.compile, device="cpu"))
    try:
        results = [pool.set_threads(count) or program(x) for count in (1, 3)]
    finally:
        pool.set_threads(None)
    assert np.array_equal(*results)


def test_no_elements():
    text = transform("RFFT", [0], "tensor<2x0xf32>", "tensor<2x0xcomplex<f32>>")
    assert fusec.compile(text, "reference")(np.zeros((2, 0), np.float32)).shape == (2, 0)


@pytest.mark.parametrize(
    ("lengths", "message"),
    [([8], "the shape"), ([4, 4], "a length for each"), ([-4], "a length is negative")],
)
def test_wrong_lengths(lengths, message):
    text = transform("FFT", lengths, "tensor<4xcomplex<f32>>", "tensor<4xcomplex<f32>>")
    with pytest.raises(fusec.Error, match=f":2:.*{message}"):
        fusec.compile(text, "reference")
