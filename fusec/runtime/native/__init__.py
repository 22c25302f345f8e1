"""Loads machine code into this process, and runs it on a pool of threads that Ctrl-C can stop."""

import sys

from fusec.errors import Error

if sys.platform == "win32":
    raise Error(
        "fusec cannot run native code on Windows, as its threads are POSIX's; "
        "use the device 'reference', 'cuda-sim' or 'cuda'"
    )
