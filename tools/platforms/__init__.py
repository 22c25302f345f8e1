"""Tries fusec where it is not developed."""
