"""The CUDA primitives in NumPy, for many threads at a time, checking every use."""
