"""What emitted modules run on. It imports neither xDSL nor, until a kernel is built, Numba."""

from fusec.runtime.loader import open_device

__all__ = ["open_device"]
