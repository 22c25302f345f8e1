"""The IR definitions. Nothing here transforms IR."""
