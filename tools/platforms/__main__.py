import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
from dispatch import dispatch

dispatch(__file__, "install arm")
