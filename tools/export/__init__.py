"""Writes PyTorch and JAX workloads as MLIR."""
