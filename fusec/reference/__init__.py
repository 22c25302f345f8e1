"""The reference interpreter: tile-level IR, op by op, in NumPy.

It is what compiled programs are checked against, so it shares only the table of scalar ops with
the compiler: no indexing, no shape analysis and no scheduling.
"""

from fusec.reference.checks import Fault
from fusec.reference.interpreter import evaluate, evaluate_op

__all__ = ["Fault", "evaluate", "evaluate_op"]
