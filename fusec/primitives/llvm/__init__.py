"""The primitives that the CPU and the GPU share, built directly as LLVM IR.

A primitive is a Python function of a `Target` and its operands that appends instructions.
Only `binding`, which makes such functions callable from a kernel, knows about Numba.
"""
