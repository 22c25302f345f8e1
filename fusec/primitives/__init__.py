"""What emitted kernels call, with one implementation for each device."""
