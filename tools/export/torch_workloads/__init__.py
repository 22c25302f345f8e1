"""PyTorch programs to export. Each is a function from its sizes to a `Case`."""

from export.torch_workloads import kernels, language, numerics, vision
from export.torch_workloads.case import WORKLOADS, Case

__all__ = ["WORKLOADS", "Case", "kernels", "language", "numerics", "vision"]
