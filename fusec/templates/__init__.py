"""Templates: the loop nests that run a group, what each costs, and the IR that it becomes."""
