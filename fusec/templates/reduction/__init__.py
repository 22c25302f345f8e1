"""Templates for reductions and scans. `r` is what they keep, and `c` what they walk."""
