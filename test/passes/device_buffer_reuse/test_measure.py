"""`Stats`, on programs small enough to count by eye."""

from dataclasses import replace

import pytest

from fusec import Error
from fusec.parsing import make_context, parse
from fusec.passes.device_buffer_reuse import DeviceBufferReuse
from fusec.passes.device_buffer_reuse.measure import measure
from fusec.stats import Stats

CHAIN = """
!b = memref<100xf32>
func.func @main(%x: !b, %g: index) -> tensor<100xf32> {
  %a = device.alloc() : !b
  device.launch @exp grid(%g) ins(%x : !b) outs(%a : !b)
  %b = device.alloc() : !b
  device.launch @flip grid(%g) ins(%a : !b) outs(%b : !b)
  device.free %a : !b
  %c = device.alloc() : !b
  device.launch @flip grid(%g) ins(%b : !b) outs(%c : !b)
  device.free %b : !b
  %d = device.alloc() : !b
  device.copy %c to %d : !b, !b
  device.free %c : !b
  %y = device.to_host %d : !b -> tensor<100xf32>
  return %y : tensor<100xf32>
}
"""

LOOP = """
func.func @main(%x: memref<64xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  scf.for %i = %c0 to END step %c3 {
    device.launch @fill grid(%n) outs(%x : memref<64xf32>)
  }
  return
}
"""


def stats_of(text, *passes):
    module = parse(text, "test.mlir")
    for each in passes:
        each.apply(make_context(), module)
    return measure(module.ops.first)


@pytest.mark.parametrize("mode", ["color", "arena"])
def test_reuse_changes_only_the_scratch(mode):
    before = Stats(4, 2, 3 * 512, 2 * 512, 3 * 512, 8 * 400, exact=True)
    assert stats_of(CHAIN) == before
    assert stats_of(CHAIN, DeviceBufferReuse(mode=mode)) == replace(before, scratch_bytes=2 * 512)


def test_a_write_in_place_is_live_once():
    text = CHAIN.replace("outs(%b : !b)", "outs(%b : !b) inplace = [0, 0]")
    text = text.replace("outs(%c : !b)", "outs(%c : !b) inplace = [0, 0]")
    after = stats_of(text, DeviceBufferReuse(mode="arena"))
    assert (after.scratch_bytes, after.peak_live_bytes, after.unshared_bytes) == (512, 512, 1536)


def test_each_compute_op_is_a_launch_before_fusion():
    text = """
    func.func @main(%x: tensor<64xf32>) -> tensor<64xf32> {
      %a = tile.exp %x : tensor<64xf32>
      %b = tile.exp %a : tensor<64xf32>
      %c = tile.exp %b : tensor<64xf32>
      %d = tile.add %c, %x : tensor<64xf32>
      return %d : tensor<64xf32>
    }
    """
    assert stats_of(text) == Stats(4, 2, 3 * 256, 2 * 256, 3 * 256, 9 * 256, exact=True)


def test_a_loop_counts_its_trips_or_says_that_it_cannot():
    assert stats_of(LOOP.replace("END", "%c10")) == Stats(4, 1, 0, 0, 0, 4 * 256, exact=True)
    assert stats_of(LOOP.replace("END", "%n")) == Stats(1, 1, 0, 0, 0, 256, exact=False)


def test_a_dynamic_size_is_an_estimate():
    text = """
    func.func @main(%n: index) {
      %square = arith.muli %n, %n : index
      %a = device.alloc(%square) : memref<?xf32>
      device.free %a : memref<?xf32>
      return
    }
    """
    stats = stats_of(text)
    assert (stats.scratch_bytes, stats.exact) == (128 * 128 * 4, False)
    assert "estimated" in str(stats)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"alignment": 48}, "alignment must be a power of two, not 48"),
        ({"mode": "arena", "capacity": -1}, "capacity must not be negative"),
        ({"search": True}, "search and capacity need mode=arena"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(Error, match=message):
        stats_of(CHAIN, DeviceBufferReuse(**options))


def test_sizes_beyond_an_index_are_refused():
    with pytest.raises(Error, match="more bytes than an index can count"):
        stats_of(CHAIN, DeviceBufferReuse(mode="arena", alignment=2**62))


def test_many_dynamic_sizes_do_not_overflow_the_plan():
    pair = "%B = memref.alloc(" + ", ".join(["%n"] * 12) + ") : !b\nmemref.dealloc %B : !b\n"
    body = pair.replace("B", "a") + pair.replace("B", "b")
    text = f"!b = memref<{'?x' * 12}f32>\nfunc.func @main(%n: index) {{\n{body}return\n}}"
    module = parse(text, "test.mlir")
    DeviceBufferReuse(mode="arena").apply(make_context(), module)
    assert str(module).count("memref.alloc") == 1
