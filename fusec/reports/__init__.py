"""Pictures of a plan: the targets `dot` and `html`."""
