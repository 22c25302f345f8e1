"""Reads MLIR text as exporters print it, and reports its faults by line and column."""

from fusec.parsing.context import make_context
from fusec.parsing.parser import parse
from fusec.parsing.printer import Printer
from fusec.parsing.verifier import verify
from fusec.text import decode

__all__ = ["Printer", "decode", "make_context", "parse", "verify"]
