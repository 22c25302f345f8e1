"""Programs that meet every case that MLIR leaves undefined."""

import numpy as np

from fusec.dtypes import DTYPES
from fusec.parsing import parse
from fusec.scalar_ops import SCALAR_OPS


def edge_values(dtype):
    if dtype.is_float:
        values = [np.nan, np.inf, -np.inf, 0.0, -0.0, 0.5, -1.5, 2.5, 127.5, 256, -129, 6e4]
        return np.array(values).astype(dtype.numpy)
    small = np.array([0, 1, -1, 2, 3, -3, 7, 8, 8 * dtype.size, -100]).astype(dtype.numpy)
    return np.concatenate([small, np.array([dtype.lowest, dtype.highest], dtype.numpy)])


def every_op(dtype):
    """Each exact scalar op and each cast, on all pairs of values at the edges of a type."""
    x, y = (grid.ravel() for grid in np.meshgrid(edge_values(dtype), edge_values(dtype)))
    type_ = f"tensor<{len(x)}x{dtype}>"
    rows = [
        (f"tile.{op.name} {', '.join(['%x', '%y'][: op.arity])} : {type_}", type_)
        for op in SCALAR_OPS.values()
        if dtype.kind in op.kinds and not (op.libm and dtype.is_float)
    ]
    targets = [f"tensor<{len(x)}x{to}>" for to in DTYPES]
    rows += [(f"tile.cast %x : {type_} -> {to}", to) for to in targets]
    body = "\n".join(f"%r{n} = {op}" for n, (op, _) in enumerate(rows))
    names, types = ", ".join(f"%r{n}" for n in range(len(rows))), ", ".join(t for _, t in rows)
    header = f"func.func @main(%x: {type_}, %y: {type_}) -> ({types})"
    text = f"{header} {{\n{body}\nreturn {names} : {types}\n}}"
    return parse(text, "ops.mlir"), [x, y]
