"""`fusec.compile`, and the programs that it returns."""
