"""An emitted module that uses every host call, barriers, shuffles and shared memory."""

from fusec.runtime import open_device

device = open_device("cuda", "sm_80", version=1)
p = device.primitives


@device.kernel("f32*", "f32*", threads=64)
def row_max(x, out):
    partial = p.shared(2, "f32")
    t = p.thread_id()
    m = p.reduce("max", p.load_aligned(x, p.i32(p.block_id() * 256 + t * 4), 4))
    for step in range(5):
        m = p.max(m, p.shuffle_xor(m, 1 << step))
    p.store(partial, t >> 5, m, t & 31 == 0)
    p.barrier()
    if t == 0:
        p.store(out, p.block_id(), p.reduce("max", p.load(partial, 0, 2)))


@device.kernel("f32*", "f32*", "bf16*", "i1*", "index", threads=64)
def subtract(x, highest, out, is_highest, count):
    i = p.block_id() * 256 + p.thread_id() * 4
    if i < count:
        v = p.load_aligned(x, i, 4)
        m = p.load(highest, p.block_id(), 1)
        p.store_aligned(out, i, p.cast(p.sub(v, m), "bf16"))
        p.store_aligned(is_highest, i, p.eq(v, m))


def main(x):
    x = device.argument(x, "x", "f32", (None, 256))
    rows = x.shape[0]
    x = device.to_device(x)
    arena = device.scratch(256 + 4 * rows, "ui8")
    highest = device.view(arena, 256, rows, "f32")
    out, is_highest = device.allocate(rows * 256, "bf16"), device.allocate(rows * 256, "i1")
    copy = device.allocate(rows, "f32")
    device.launch(row_max, rows, (x, highest))
    device.launch(subtract, rows, (x, highest, out, is_highest, rows * 256))
    device.copy(highest, copy)
    device.release(arena)
    shape = (rows, 256)
    return (
        device.to_host(out, shape),
        device.to_host(is_highest, shape),
        device.to_host(copy, (rows,)),
    )


def first(x):
    return device.read(device.to_device(device.argument(x, "x", "i64", (2,))))
