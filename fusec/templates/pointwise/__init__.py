"""Templates for groups of elementwise ops."""
