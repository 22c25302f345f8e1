"""Ops of MLIR and torch-mlir that xDSL lacks or misreads.

Only fusec's own context loads these, so other users of xDSL in the process see no change.
Passes know them by name, operands and properties, which the stock ops share.
"""
