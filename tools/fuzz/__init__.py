"""Looks for faults, in fusec and in its tests."""
