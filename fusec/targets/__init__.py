"""What `fusec-opt -t` writes of a compiled program. The pictures are in `fusec.reports`."""
