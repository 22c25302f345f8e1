"""Runs library routines: NumPy's and SciPy's on the host, and NVIDIA's on a GPU.

A library is imported by the first call that needs it.
"""

from fusec.runtime.routines.call import RoutineCall, Unavailable
from fusec.runtime.routines.on_host import run_on_host

__all__ = ["RoutineCall", "Unavailable", "run_on_host"]
