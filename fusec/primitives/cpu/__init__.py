"""The primitives on a CPU: SIMD code for Numba. `module.PRIMITIVES` is what a kernel calls `p`."""
