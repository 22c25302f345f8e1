"""Runs linalg programs on the reference interpreter, and writes small ones."""

import numpy as np

from fusec.dtypes import BY_NUMPY
from fusec.parsing import make_context, parse, verify
from fusec.passes.convert_linalg_to_tile import ConvertLinalgToTile
from fusec.reference import evaluate

CONTEXT = make_context()


def convert(text):
    module = parse(text, "in.mlir", CONTEXT)
    verify(module)
    ConvertLinalgToTile().apply(CONTEXT, module)
    verify(module)
    return module


def run(text, *arguments):
    results = evaluate(convert(text), "main", arguments)
    return results[0] if len(results) == 1 else results


def type_of(array):
    sizes = [str(size) for size in np.shape(array)]
    return f"tensor<{'x'.join([*sizes, BY_NUMPY[np.asarray(array).dtype].name])}>"


def function(arguments, body, results):
    """`@main` of `%a`, `%b`, ..., which returns `%r`. `A`, `B`, ... and `R` in braces are types."""
    types = {"ABCDEF"[i]: x if isinstance(x, str) else type_of(x) for i, x in enumerate(arguments)}
    header = ", ".join(f"%{name.lower()}: {type}" for name, type in types.items())
    results = results if isinstance(results, list) else [results]
    outputs = [x if isinstance(x, str) else type_of(x) for x in results]
    for name, type in (types | {"R": outputs[0], "S": outputs[-1]}).items():
        body = body.replace(f"{{{name}}}", type)
    returned = "%r" if len(outputs) == 1 else ", ".join(f"%r#{i}" for i in range(len(outputs)))
    listed = ", ".join(outputs)
    return f"func.func @main({header}) -> ({listed}) {{\n{body}\nreturn {returned} : {listed}\n}}"


def check(arguments, body, expected, types=None):
    """Asserts that the body computes `expected`, and gives the names of the ops it became."""
    module = convert(function(types or arguments, body, expected))
    results = evaluate(module, "main", arguments)
    for got, want in zip(
        results, expected if isinstance(expected, list) else [expected], strict=True
    ):
        if np.asarray(want).dtype.kind == "f":
            np.testing.assert_allclose(got, want, rtol=1e-5, atol=1e-6, strict=True)
        else:
            np.testing.assert_array_equal(got, want, strict=True)
    return [op.name for op in module.walk()]


def generic(maps, ins, outs, body):
    """`%r = linalg.generic`. `maps` is like "i, j -> j, i; i", and `body` follows `^bb0`."""
    loops, accesses = (part.strip() for part in maps.split("->"))
    spelled = ", ".join(f"affine_map<({loops}) -> ({access})>" for access in accesses.split(";"))
    last = accesses.split(";")[-1]
    kinds = ['"parallel"' if loop.strip() in last else '"reduction"' for loop in loops.split(",")]

    def group(keyword, names):
        values, types = (", ".join(form(n) for n in names) for form in ("%{}".format, _braced))
        return f"{keyword}({values} : {types})" if names else ""

    bound = "%r" if len(outs) == 1 else f"%r:{len(outs)}"
    return (
        f"{bound} = linalg.generic {{indexing_maps = [{spelled}],"
        f" iterator_types = [{', '.join(kinds)}]}} {group('ins', ins)} {group('outs', outs)} {{\n"
        f"^bb0{body}\n}} -> ({', '.join(map(_braced, outs))})"
    )


def _braced(name):
    return "{" + name.upper() + "}"
