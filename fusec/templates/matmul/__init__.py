"""Templates for a matmul, with the ops before it run as its operands are staged, and those after it
run on each tile of the result before it is stored."""
