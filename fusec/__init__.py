"""fusec: a fusion compiler from MLIR tensor programs to CUDA and SIMD CPU kernels."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from fusec._version import VERSION as __version__
from fusec.errors import Error
from fusec.guard import compiling as _compiling

if TYPE_CHECKING:
    from fusec.api.compile import compile
    from fusec.api.library import kernel_library
    from fusec.api.program import Program, load
    from fusec.costs.models import CostModel
    from fusec.passes.tile_plan_fusion import FusionGroup, FusionPlan, plan_fusion
    from fusec.passes.tile_segment import Edge, Segmentation
    from fusec.stats import Stats

__all__ = [
    "CostModel",
    "Edge",
    "Error",
    "FusionGroup",
    "FusionPlan",
    "Program",
    "Segmentation",
    "Stats",
    "__version__",
    "compile",
    "kernel_library",
    "load",
    "plan_fusion",
]

# Each name is imported when it is first used, so that `import fusec` loads neither NumPy nor xDSL.
_HOMES = {
    "compile": "api.compile",
    "load": "api.program",
    "kernel_library": "api.library",
    "Program": "api.program",
    "Stats": "stats",
    "CostModel": "costs.models",
    "FusionGroup": "passes.tile_plan_fusion",
    "FusionPlan": "passes.tile_plan_fusion",
    "plan_fusion": "passes.tile_plan_fusion",
    "Segmentation": "passes.tile_segment",
    "Edge": "passes.tile_segment",
}
_FRAMEWORKS = ("jax", "torch")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _FRAMEWORKS:
            if find_spec(name) is None:
                raise Error(f"fusec.{name} needs {name}: install fusec with its extra '{name}'")
            return import_module(f"fusec.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'fusec' has no attribute '{name}'")
        with _compiling():
            return getattr(import_module(f"fusec.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
