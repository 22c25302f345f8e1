"""Reductions on a CPU. A `_split` form cuts the walk into parts, for a second kernel."""
