"""How the front end says that a function is outside its language, and where."""

import ast
from types import FunctionType

from fusec.errors import Diagnostic, Position, SourceError


class NotCompilable(Exception):
    """Something that is outside the language. The innermost node that it passes gives its place."""

    node: ast.stmt | ast.expr | None = None

    def at(self, node: ast.stmt | ast.expr) -> "NotCompilable":
        self.node = self.node or node
        return self

    def error(self, function: FunctionType) -> SourceError:
        code, node = function.__code__, self.node
        line, column = (node.lineno, node.col_offset + 1) if node else (code.co_firstlineno, 1)
        message = f"kernel {function.__name__}: {self}"
        return SourceError([Diagnostic("error", message, Position(code.co_filename, line, column))])
