"""The largest input that fusec reads. Each limit is far above what real models need."""

MAX_NESTING = 64
"""Regions, types and attributes inside one another. Keeps clear of Python's recursion limit."""

MAX_RANK = 32
"""Half of NumPy's limit, since reshapes and convolutions add axes."""

MAX_ELEMENTS = 2**56
"""Of one tensor, so that its size in bytes fits a 64-bit index."""

MAX_OPS = 2_000_000

MAX_LINES = 4_000_000
"""Refuses most files that have too many ops before any is parsed."""

MAX_CONSTANT_BYTES = 2**33

MAX_AFFINE_OPERATORS = 200
"""In one affine map. xDSL hashes and prints affine expressions recursively."""

MAX_ALIAS_GROWTH = 2**20
"""Characters that other aliases may add to an alias. They can double its size with each line."""
