"""The command line: `fusec-opt` and `fusec-run`."""
