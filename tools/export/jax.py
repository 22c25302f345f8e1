"""Export JAX workloads to textual StableHLO.

    python tools/export jax -o out             # every workload, at small sizes
    python tools/export jax softmax --size rows=4096 --size cols=1024 --no-data -o big

Each workload gives NAME.mlir (entry point @main) and NAME.npz, which holds the inputs
(arg0, arg1, ...) and the jitted function's outputs (out0, ...). NumPy has no bfloat16,
so bf16 arrays are stored as float32 values that bf16 represents exactly.
"""

import jax
import jax.numpy as jnp
import numpy as np
from jax.extend.mlir import ir
from jax.interpreters.mlir import make_ir_context

from export.jax_workloads import WORKLOADS
from export.options import export_each, parser_for


def to_mlir(case):
    jitted = jax.jit(case.fn, keep_unused=True)
    if case.dynamic:
        specs = jax.export.symbolic_args_specs(case.args, case.dynamic)
        text = jax.export.export(jitted)(*specs).mlir_module()
        module = ir.Module.parse(text, make_ir_context())
    else:
        module = jitted.lower(*case.args).compiler_ir()
    return module.operation.get_asm(
        print_generic_op_form=case.generic, enable_debug_info=case.debug_info
    )


def to_numpy(array):
    return np.asarray(array, np.float32 if array.dtype == jnp.bfloat16 else None)


def export(name, options):
    np.random.seed(0)
    case = WORKLOADS[name](**dict(options.size))
    case.generic |= options.generic
    case.debug_info |= options.debug_info
    (options.output / f"{name}.mlir").write_text(to_mlir(case))
    if not options.no_data:
        outputs = jax.tree.leaves(jax.jit(case.fn)(*case.args))
        arrays = {f"arg{i}": to_numpy(a) for i, a in enumerate(case.args)}
        arrays |= {f"out{i}": to_numpy(o) for i, o in enumerate(outputs)}
        np.savez_compressed(options.output / f"{name}.npz", **arrays)


def main():
    parser = parser_for(__doc__, WORKLOADS)
    parser.add_argument("--generic", action="store_true", help="print ops in generic form")
    parser.add_argument("--debug-info", action="store_true", help="print source locations")
    options = parser.parse_args()

    # Locations name a file without its folder, so the output is the same on every machine.
    jax.config.update("jax_hlo_source_file_canonicalization_regex", r".*[/\\]")
    return export_each(options, lambda name: export(name, options))
