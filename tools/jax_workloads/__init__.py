"""The JAX programs that `export_jax.py` exports. Importing a module registers its workloads."""

from . import layers, operators, programs
from .case import WORKLOADS, Case

__all__ = ["WORKLOADS", "Case", "layers", "operators", "programs"]
