"""The language of custom forms. A form reads as the op prints, spaces included.

| text | stands for |
| --- | --- |
| `%name`, `!name` | the operands of a name in the signature, and the types of operands or results |
| `%dynamic/static` | a list of operands and numbers, such as `%n, 4` |
| `#name`, `@name` | a property, and a `Directive` |
| `^` | the next region |
| `...`, `attributes...` | the attribute dictionary, without and with its keyword |
| `(? ?)` | an optional part |
| `(~ ?)` | an optional part that only an older LLVM wrote |
"""

import re
from collections.abc import Iterator, Mapping

from fusec.dialects.upstream.table import elements
from fusec.dialects.upstream.table.elements import Directive, Element
from fusec.dialects.upstream.table.properties import Property
from fusec.dialects.upstream.table.signature import Slot

_TOKEN = re.compile(r"( ?)(\(\?|\(~|\?\)|(?:attributes)?\.\.\.|->|[%!#@]?[\w/]+|.)")


def compile_form(
    form: str,
    slots: Mapping[str, Slot],
    parts: Mapping[str, Property | Directive],
    terminator: str | None,
) -> list[Element]:
    tokens: Iterator[tuple[str, str]] = iter(_TOKEN.findall(form))

    def sequence() -> Iterator[Element]:
        for space, token in tokens:
            if token == "?)":
                return
            yield element(space, token)

    def element(space: str, token: str) -> Element:
        sigil, name = token[0], token[1:]
        if token in ("(?", "(~"):
            return elements.OptionalGroup(list(sequence()), is_retired=token == "(~")
        if token.endswith("..."):
            return elements.Dictionary(keyword=token != "...")
        if token == "^":
            return elements.Body(terminator, space=space)
        if sigil == "%" and "/" in name:
            return elements.Mixed(*name.split("/"))
        if sigil in "%!":
            kind = elements.Operands if sigil == "%" else elements.Types
            return kind(slots[name], space=space)
        if sigil in "#@":
            part = parts[name]
            return part if isinstance(part, Directive) else elements.Value(name, part, space=space)
        return elements.Literal(token, space=space)

    return list(sequence())
