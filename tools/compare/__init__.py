"""Holds fusec to the answers of independent judges."""
