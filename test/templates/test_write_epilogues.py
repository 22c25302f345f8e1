"""A partial write at a loaded position ends a kernel of any kind."""

from string import Template

import numpy as np
import pytest

import fusec

PRODUCT = "%s = tile.matmul %x, %w $pin : !X, !W -> !X\n"
ROWS = "%t = tile.reduce max {} axes = [1] $pin : !X -> !R\n"
PRODUCERS = {
    "rows": (ROWS.format("%x"), "24"),
    "columns": ("%t = tile.reduce add %x axes = [0] $pin : !X -> tensor<40xf32>", "40"),
    "scan": ("%t = tile.scan add %x axis = 1 $pin : !X -> !X", "24x40"),
    "matmul": (PRODUCT.replace("%s", "%t"), "24x40"),
    "matmul and rows": (PRODUCT + ROWS.format("%s"), "24"),
    "two matmuls": (PRODUCT + "%t = tile.matmul %s, %w $pin : !X, !W -> !X", "24x40"),
}
WRITES = {
    "update_slice": """%r = tile.update_slice %t into %d offsets = [%at$zero] $pin
      : !P into !D[tensor<i32>]""",
    "scatter": """%u = tile.reshape %t : !P -> !U
      %r = tile.scatter %u into %d[%i] axes = [0] unique $pin : !U into !D[!I]""",
}


@pytest.mark.parametrize("write", WRITES)
@pytest.mark.parametrize("producer", PRODUCERS)
def test_the_write_is_the_kernels_store(device, producer, write):
    text, shape = PRODUCERS[producer]
    rows, *columns = shape.split("x")
    rest = "".join(f"{n}x" for n in columns)
    source = Template(f"""!X = tensor<24x40xf32> !W = tensor<40x40xf32> !R = tensor<24xf32>
    !P = tensor<{shape}xf32> !D = tensor<90x{rest}f32> !U = tensor<{rows}x1x{rest}f32>
    !I = tensor<{rows}x1x{"1x" * len(columns)}i32>
    func.func @main(%d: !D, %x: !X, %w: !W, %at: tensor<i32>, %i: !I) -> !D {{
      {text}
      {WRITES[write]}
      return %r : !D
    }}""").substitute(pin='{tile.fusion.pin = "all"}', zero=", 0" * len(columns))
    reference, random = fusec.compile(source, "reference"), np.random.default_rng(0)
    *tensors, _, places = (each.shape for each in reference._artifact.parameters)
    arguments = [random.integers(-3, 4, each).astype(np.float32) for each in tensors]
    arguments += [7, (random.permutation(int(rows)) * 3 - 4).reshape(places)]
    wanted, program = reference(*arguments), fusec.compile(source, device, donate=[0])
    np.testing.assert_array_equal(program(*arguments), wanted)
    assert "device.copy" not in program.source


@pytest.mark.parametrize("strategy", ["chain", "search"])
def test_a_clone_that_is_overwritten_stays_apart_from_the_one_that_is_read(device, strategy):
    source = """!X = tensor<2xi32> !P = tensor<3xi32> !U = tensor<1xi32>
    func.func @main(%x: !X, %fill: tensor<i32>, %at: tensor<i64>, %u: !U) -> (!X, !X, !P) {
      %bits = tile.popcnt %x : !X
      %p = tile.pad %bits, %fill low = [1] high = [0] interior = [0] : !X, tensor<i32> -> !P
      %w = tile.update_slice %u into %bits offsets = [%at] : !U into !X[tensor<i64>]
      return %w, %bits, %p : !X, !X, !P
    }"""
    program = fusec.compile(source, device, strategy=strategy)
    results = program(np.int32([7, 3]), np.int32(5), np.int64(1), np.int32([9]))
    assert [np.asarray(x).tolist() for x in results] == [[3, 9], [3, 2], [5, 3, 2]]
