"""Random streams: after reuse, tokens still order all that touches the same bytes."""

import random

import pytest

from fusec.dialects.types import constant_of
from fusec.parsing import make_context, parse, verify
from fusec.passes.device_buffer_reuse import DeviceBufferReuse

TYPE = "memref<64xf32>"


def program(seed):
    """Each op waits for the last one on its own buffer, and for any others by chance."""
    chance, lines, tokens, last = random.Random(seed), [], [], {}

    def emit(buffer, head, tail):
        others = chance.sample(tokens[-3:], min(len(tokens), chance.choice([0, 1, 1, 2])))
        awaited = ", ".join([*last.get(buffer, []), *others])
        tokens.append(token := f"%t{len(tokens)}")
        lines.append(f"{head.format(token)} async [{awaited}] {tail}")
        last[buffer] = [token]

    for number in range(24):
        buffer = chance.choice([*last, f"%b{number}"])
        if buffer not in last:
            emit(buffer, f"{buffer}, {{}} = gpu.alloc", f"() : {TYPE}")
        emit(buffer, "{} = gpu.memset", f'{buffer}, %x : {TYPE}, f32 {{of = "{buffer}"}}')
        if chance.random() < 0.4:
            emit(buffer, "{} = gpu.dealloc", f"{buffer} : {TYPE}")
            del last[buffer]
        if chance.random() < 0.1:
            lines.append(f"gpu.wait [{chance.choice(tokens)}]")
    for buffer in last:
        emit(buffer, "{} = gpu.dealloc", f"{buffer} : {TYPE}")
    return "func.func @f(%x: f32) {{\n{}\nreturn\n}}".format("\n".join(lines))


def awaited_by_each(module):
    over, on_host = {}, set()
    for op in (op for op in module.walk() if op.dialect_name() == "gpu"):
        tokens = [x.owner for x in op.operands if x.type.name == "gpu.async.token"]
        over[op] = on_host.union(tokens, *(over[each] for each in tokens))
        on_host = on_host if op.results else over[op]
    return over


def place(write):
    """The allocation and the offset that a memset writes."""
    owner = write.dst.owner
    if owner.name == "memref.view":
        return owner.source.owner, constant_of(owner.byte_shift)
    return owner, 0


@pytest.mark.parametrize("mode", ["color", "arena"])
def test_tokens_order_what_shares(mode):
    shared = 0
    for seed in range(25):
        module = parse(program(seed), "in.mlir")
        writes = [op for op in module.walk() if op.name == "gpu.memset"]
        before = awaited_by_each(module)
        DeviceBufferReuse(mode=mode).apply(make_context(), module)
        verify(module)
        after = awaited_by_each(module)
        for number, write in enumerate(writes):
            alloc, _ = place(write)
            [free] = [u.operation for u in alloc.result.uses if u.operation.name == "gpu.dealloc"]
            assert alloc in after[write] and write in after[free]
            assert before[write] & set(writes) <= after[write]
            for earlier in writes[:number]:
                if place(earlier) == place(write) and earlier.attributes != write.attributes:
                    shared += 1
                    assert earlier in before[write]
    assert shared > 100
