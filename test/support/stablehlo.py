"""Runs StableHLO text on the reference interpreter."""

import numpy as np

from fusec import parsing, reference
from fusec.dtypes import BY_NUMPY
from fusec.passes.convert_stablehlo_to_tile import ConvertStablehloToTile


def convert(text):
    module = parsing.parse(text, "test.mlir")
    parsing.verify(module)
    ConvertStablehloToTile().apply(parsing.make_context(), module)
    parsing.verify(module)
    return module


def run(text, *arguments):
    return reference.evaluate(convert(text), "main", [np.asarray(x) for x in arguments])


def type_of(array, dynamic=()):
    sizes = ["?" if axis in dynamic else str(n) for axis, n in enumerate(array.shape)]
    return f"tensor<{'x'.join([*sizes, BY_NUMPY[array.dtype].name])}>"


def integers(values):
    return f"array<i64{': ' if len(values) else ''}{', '.join(map(str, values))}>"


def run_op(name, operands, like, properties="", regions="", dynamic=None):
    """Runs one op in generic form. `dynamic` has the dynamic axes of each value."""
    dynamic = dynamic or [()] * (len(operands) + 1)
    *types, result = map(type_of, (*operands, like), dynamic)
    names = [f"%x{i}" for i in range(len(operands))]
    arguments = ", ".join(f"{x}: {t}" for x, t in zip(names, types, strict=True))
    text = f"""
    func.func @main({arguments}) -> {result} {{
      %r = "{name}"({", ".join(names)}) <{{{properties}}}> {regions and f"({regions})"}
        : ({", ".join(types)}) -> {result}
      return %r : {result}
    }}"""
    return run(text, *operands)[0]


def body(ops, element="f32", result=None):
    """A region over `%a` and `%b` that returns `%c`. `T` stands for the scalar type."""
    scalar = f"tensor<{element}>"
    text = f"{{ ^bb0(%a: T, %b: T): {ops}\n stablehlo.return %c : {result or scalar} }}"
    return text.replace(": T", f": {scalar}").replace("(T, T)", f"({scalar}, {scalar})")
