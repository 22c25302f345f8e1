"""The primitives on a GPU, as NVVM IR for numba.cuda. `module.PRIMITIVES` is a kernel's `p`."""
