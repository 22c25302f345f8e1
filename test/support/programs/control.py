"""The step that makes a loop or a branch."""

from support.programs.compute import elementwise
from support.programs.writer import Value

from fusec.dtypes import I1


def control(w, x):
    if w.depth > 1:
        return None
    y, types = w.partner(x.dims, x.dtype), f"({x.type}, {x.type})"
    a, b, counter, result = (w.name() for _ in range(4))
    kind, trips = w.random.choice(("for", "while", "if")), w.random.choice((0, 1, 3))
    zero, one, stop = map(w.index, (0, 1, trips))
    carried = [Value(name, x.dims, x.dtype) for name in (a, b)]
    if kind == "for":
        start = f"iter_args({a} = {x.name}, {b} = {y.name}) -> {types}"
        w.lines.append(f"{result}:2 = scf.for {counter} = {zero} to {stop} step {one} {start} {{")
        number = w.op(f"from_scalar {counter}", (), x.dtype, "index -> ")
        region(w, [*carried, w.broadcast(number, [], x.dims)], "}")
    elif kind == "while":
        all_types = f"{x.type}, {x.type}, index"
        start = f"({a} = {x.name}, {b} = {y.name}, {counter} = {zero})"
        w.lines.append(f"{result}:3 = scf.while {start} : ({all_types}) -> ({all_types}) {{")
        go, passed = (
            w.scalar(f"arith.cmpi slt, {counter}, {stop} : index"),
            elementwise(w, carried[0]),
        )
        order = w.random.choice(((a, b), (b, a), (passed.name, a)))
        w.lines.append(
            f"scf.condition({go}) {', '.join(order)}, {counter} : {all_types}\n  }} do {{"
        )
        w.lines.append(f"^bb0({a}: {x.type}, {b}: {x.type}, {counter}: index):")
        region(w, carried, "}", w.scalar(f"arith.addi {counter}, {one} : index"))
    else:
        flag = w.partner((), I1)
        go = w.scalar(f"tile.to_scalar {flag.name} : {flag.type} -> i1")
        w.lines.append(f"{result}:2 = scf.if {go} -> {types} {{")
        region(w, [x, y], "} else {")
        region(w, [y, x], "}")
    w.values.append(Value(f"{result}#1", x.dims, x.dtype))
    return Value(f"{result}#0", x.dims, x.dtype)


def region(w, start, closing, counter=None):
    outside, like = w.values, start[0]
    w.values, w.depth = [*outside, *start[::-1]], w.depth + 1
    for _ in range(w.random.randint(0, 3)):
        w.step()
    fitting = [v for v in w.values[len(outside) :] if (v.dims, v.dtype) == (like.dims, like.dtype)]
    results = w.random.sample([fitting[-1], w.random.choice(fitting)], 2)
    names, types = [value.name for value in results], [like.type] * 2
    if counter:
        names, types = [*names, counter], [*types, "index"]
    w.lines.append(f"scf.yield {', '.join(names)} : {', '.join(types)}")
    w.lines.append(closing)
    w.values, w.depth = outside, w.depth - 1
