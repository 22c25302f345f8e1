"""Rewrites the files that are generated."""
