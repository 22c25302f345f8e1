"""The words of a diagnostic, from an exception that xDSL raised."""

from xdsl.utils.exceptions import DiagnosticException, ParseError

_LONGEST = 400
"""xDSL quotes whole attributes, and an attribute may hold a model's weights."""


def describe(error: Exception) -> str:
    match error:
        case RecursionError():
            return "this is nested too deeply"
        case MemoryError():
            return "there is not enough memory to read this"
        case ParseError():
            text = error.msg
        case DiagnosticException() | ValueError() | NotImplementedError() if str(error):
            text = str(error)
        case _:
            text = (
                f"this is malformed ({': '.join(filter(None, [type(error).__name__, str(error)]))})"
            )
    text = " ".join(text[:_LONGEST].split()).rstrip(".!") + ("..." if len(text) > _LONGEST else "")
    return text[0].lower() + text[1:] if text[1:2].islower() else text
