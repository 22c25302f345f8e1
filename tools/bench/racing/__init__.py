"""The parts of `tools/bench race`."""
