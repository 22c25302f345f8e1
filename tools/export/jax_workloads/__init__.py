"""The JAX programs that `tools/export jax` exports. Importing a module registers its workloads."""

from . import layers, operators, programs
from .case import WORKLOADS, Case

__all__ = ["WORKLOADS", "Case", "layers", "operators", "programs"]
