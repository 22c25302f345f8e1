"""Prints what importing fusec's dialects, passes and targets changes in xDSL."""

import sys

import xdsl.printer  # noqa: F401
from xdsl.dialects import get_all_dialects

for dialect in (
    "affine",
    "arith",
    "cf",
    "func",
    "gpu",
    "linalg",
    "math",
    "memref",
    "scf",
    "tensor",
):
    get_all_dialects()[dialect]()


def snapshot():
    """Each name in an xDSL module or in one of its classes, with the contents of tables."""
    found = {}
    for name, module in list(sys.modules.items()):
        if name.startswith("xdsl"):
            classes = [value for value in vars(module).values() if isinstance(value, type)]
            for owner in (module, *(c for c in classes if c.__module__ == name)):
                for key, value in vars(owner).items():
                    if not (key.startswith("__") and not callable(value)):
                        table = list(value) if isinstance(value, dict | list | set) else None
                        found[name, owner.__name__, key] = (id(value), table), value
    return found


before, limit = snapshot(), sys.getrecursionlimit()

from fusec.parsing import make_context  # noqa: E402
from fusec.universe import DIALECTS, FRONTENDS, PASSES, TARGETS  # noqa: E402

for load in (*DIALECTS.values(), *PASSES.values(), *TARGETS.values(), *FRONTENDS.values()):
    load()
for dialect in ("affine", "arith", "gpu", "linalg", "math", "stablehlo", "tensor", "tm_tensor"):
    make_context().get_dialect(dialect)

after = snapshot()
owners = {key[:2] for key in before}
changed = [key for key in before if after[key][0] != before[key][0]]
added = [
    key
    for key, (_, value) in after.items()
    if key not in before and key[:2] in owners and not isinstance(value, type(sys))
]
print("changed:", changed + added)
print("the same recursion limit:", limit == sys.getrecursionlimit())
print("heavy:", [name for name in ("numba", "llvmlite", "ml_dtypes") if name in sys.modules])
