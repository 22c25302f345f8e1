"""Saves `arg0 = [1.0, 2.0]` in the file named."""

import json
import struct
import sys
from pathlib import Path

header = json.dumps({"arg0": {"dtype": "F32", "shape": [2], "data_offsets": [0, 8]}}).encode()
Path(sys.argv[1]).write_bytes(struct.pack("<Q", len(header)) + header + struct.pack("<2f", 1, 2))
