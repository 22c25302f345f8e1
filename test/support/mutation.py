"""Damaged files: exports or pieces of them, lit inputs, printed stages and saved programs."""

import io
import random
import re
import tempfile
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from xdsl.dialects.func import FuncOp, ReturnOp

import fusec
from fusec import parsing
from fusec.passes.common.calls import inline_calls
from fusec.passes.pipeline import FusecPipeline

TESTS = Path(__file__).parents[1]
_EXPORTS = sorted([*TESTS.glob("corpus/*/*.mlir"), *TESTS.glob("passes/*/Inputs/*.mlir")])
_SAVED = [
    ("linalg/mlp_embedded_weights", "cpu"),
    ("stablehlo/softmax", "cpu"),
    ("linalg/mlp_embedded_weights", "reference"),
]

_FUNCTION = re.compile(r"^func\.func .*?^}$", re.MULTILINE | re.DOTALL)
_TOKEN = re.compile(r'"[^"\n]*"|[%@^#!]?[\w.$]+|->|\S')
_VALUE = re.compile(r"%[\w.$]++(#\d+)?(?! =)")
_RESULT = re.compile(r"(%[\w.$]+) = .* (\S+)$", re.MULTILINE)
_OP = re.compile(r"(?<![\w#!%@.])([a-z_]+)\.[a-z_][\w.]*")
_TYPE = re.compile(r"(tensor|memref|vector|![\w.]+)<[^<>]*>|\b(index|i1|i32|i64|f32)\b(?!>)")
_DTYPE = re.compile(r"(?<![a-wyzA-Z_%\d])(b?f(16|32|64)|u?i(1|8|16|32|64))\b")
_SIZE = re.compile(r"(?<=[<x])(\d+|\?)(?=x)")
_NUMBER = re.compile(r"(?<![\w%#^.])-?\d+(\.\d*(e[-+]?\d+)?)?(?![\w.])")
_LIST = re.compile(r"(?<=[\[({])[^][(){}\n]+(?=[])}])|(?<=: )[-\d, ]+(?=>)")
_WORD = re.compile(r'"[\w ]*"|@\w+|#\w+|\b(d\d|true|false|[A-Z]{2,})\b|(?<=[ <])[a-z_]+(?=[,> ])')

_DTYPES = "i1 i8 i16 i32 i64 ui8 ui32 ui64 f16 bf16 f32 f64 index i4 si32 f8E5M2 complex<f32>"
_SIZES = ["0", "1", "1", "2", "3", "7", "33", "4097", "?", "?", *map(str, (2**20, 2**31, 2**40))]
_NUMBERS = [*map(str, (-1, 0, 0, 1, 1, 2, 3, 5, 64, -7, 10**6, 2**31, 2**63 - 1, -(2**63), 2**64))]
_FLOATS = ["0.0", "-0.0", "1.0", "-1.0", "0.5", "1.0e+39", "1.0e-46", "1.0e+999", "0x7FC00000"]
_ODD_TYPES = ["tensor<*xf32>", "tensor<f32>", "tensor<0xi1>", "memref<4xf32>", "none", "index"]


@dataclass(frozen=True)
class Mutant:
    original: str
    data: bytes
    pipeline: str | None
    """A saved program has none."""


def generate(seed):
    rng = random.Random(seed)
    if seed % 10 == 9:
        return _damaged(_saved(*rng.choice(_SAVED)), rng)
    device, kind = rng.choice(["cpu", "cuda"]), rng.random()
    if kind < 0.4:
        text = _excerpt(rng.choice(_EXPORTS), rng)
    else:
        sources = _sources("corpus" if kind < 0.6 else "")
        # Time goes with size, so the small are chosen far more often.
        drawn = rng.choices(sources, [1 / max(len(text), 2000) ** 2 for text in sources], k=3)
        text = next(filter(_is_valid, drawn), drawn[0])
        if rng.random() < 0.5 and len(text) < 6000:
            text = rng.choice(_stages(text, device))
    options = [
        *[f"device={device}"] * ("tile.device" not in text),
        rng.choice(["reuse=arena", "reuse=arena", "reuse=color", "strategy=chain"]),
    ]
    original, count = text, rng.choice([1, 1, 1, 2, 3])
    while text == original:
        for change in rng.choices(list(_CHANGES), list(_CHANGES.values()), k=count):
            text = change(text, rng)
    data = text.encode(errors="surrogateescape")
    return Mutant(original, data, f"fusec-pipeline{{{' '.join(options)}}}")


@cache
def _saved(name, device):
    with tempfile.TemporaryDirectory() as folder:
        fusec.compile(TESTS / f"corpus/{name}.mlir", device).save(path := Path(folder, "saved"))
        return path.read_bytes()


def _damaged(whole, rng):
    """Half of the changes are to the preamble, which is read before the checksum is known."""
    data = whole
    while data == whole:
        at = rng.randrange(rng.choice([32, len(whole)]))
        length = rng.choice([1, 1, 2, 8, 4096])
        head, rest, flipped = whole[:at], whole[at + length :], whole[at] ^ 1 << rng.randrange(8)
        data = rng.choice(
            [
                head + bytes([flipped]) + whole[at + 1 :],
                *(head + new + rest for new in (rng.randbytes(length), bytes(length), b"")),
                head + b"\xff" * length + rest,
                head,
                whole + whole[at:],
                whole.replace(b"\n", b"\r\n"),
            ]
        )
    return Mutant(whole.decode(errors="replace"), data, None)


@cache
def _sources(folder=""):
    """Every export, and every part of a lit test, or each function of one that has no calls."""
    found = []
    for path in sorted((TESTS / folder).rglob("*.mlir")):
        for part in path.read_text().split("// -----"):
            text = re.sub(r"(?m)^\s*//.*\n", "", part)
            functions = _FUNCTION.findall(text)
            apart = functions and not re.search(r"(?m)^[#!]|call |launch", text)
            found += functions if apart else [text]
    return [text for text in found if text.strip()]


@cache
def _is_valid(text):
    with suppress(fusec.Error):
        parsing.verify(parsing.parse(text, ""))
        return True
    return False


@cache
def _stages(text, device):
    """The text, and its IR after each pass, as far as it compiles."""
    stages, context = [text], parsing.make_context()
    with suppress(fusec.Error):
        parsing.verify(module := parsing.parse(text, "", context))
        for stage in FusecPipeline(device=device).stages(module):
            stage.apply(context, module)
            stages.append(_printed(module))
    return list(dict.fromkeys(stages))


def _printed(op):
    parsing.Printer(text := io.StringIO()).print_op(op)
    return text.getvalue()


@cache
def _ops_in(path):
    inline_calls(module := parsing.parse(path.read_text(), ""))
    return [
        op for top in module.ops if isinstance(top, FuncOp) for op in top.body.ops if op.results
    ]


def _excerpt(path, rng):
    """A function of one op and a few that lead to it. So the large exports' ops get their turn."""
    ops = _ops_in(path)
    name = rng.choice(sorted({op.name for op in ops}))
    last = rng.choice([op for op in ops if op.name == name])
    kept, inputs, budget, top = [last], {}, rng.randint(1, 5), set(ops)
    for op in kept:
        for value in (value for inner in op.walk() for value in inner.operands):
            if value.owner in top and (len(kept) < budget or not value.owner.operands):
                kept += [value.owner] * (value.owner not in kept)
            elif value.owner in top or value.owner is last.parent:
                inputs[value] = None
    function = FuncOp("main", ([value.type for value in inputs], last.result_types))
    values = dict(zip(inputs, function.args, strict=True))
    function.body.block.add_ops(op.clone(values) for op in ops if op in kept)
    function.body.block.add_op(ReturnOp(*(values[result] for result in last.results)))
    return _printed(function)


@cache
def _op_names():
    """By dialect and by the number of values on the line, so that a swap often parses."""
    names = defaultdict(set)
    for line in "\n".join(_sources()).splitlines():
        if op := _OP.search(line):
            names[op[1], line.count("%")].add(op[0])
    return {key: sorted(group) for key, group in names.items()}


def _swap(pattern, others, everywhere=0.0):
    """Replaces one match, or with the given odds all that are equal, which keeps types in step."""

    def change(text, rng):
        if not (matches := list(pattern.finditer(text))):
            return text
        old = rng.choice(matches)
        new = rng.choice(others(old, [match[0] for match in matches], rng))
        if rng.random() < everywhere:
            return pattern.sub(lambda match: new if match[0] == old[0] else match[0], text)
        return text[: old.start()] + new + text[old.end() :]

    return change


def _types(old, found, rng):
    reshaped = _SIZE.sub(lambda size: rng.choice([size[0], size[0], *_SIZES[:6], "?"]), old[0])
    ranks = [old[0].replace("<", "<1x"), re.sub(r"<(\d+|\?)x", "<", old[0])]
    return [rng.choice(found), rng.choice(_ODD_TYPES), reshaped, reshaped, *ranks]


def _operands(old, found, rng):
    """Mostly earlier results of the same type, going by the last word of their lines."""
    earlier = dict(_RESULT.findall(old.string, 0, old.start()))
    alike = [name for name, type_ in earlier.items() if type_ == earlier.get(old[0])]
    return [*alike * 2, rng.choice(found)]


def _ops(old, found, rng):
    line = old.string[old.string.rfind("\n", 0, old.start()) + 1 :].partition("\n")[0]
    return _op_names().get((old[1], line.count("%")), found)


def _numbers(old, found, rng):
    return _FLOATS if old[1] else [*_NUMBERS, *[str(int(old[0]) + step) for step in (-1, 1)] * 3]


def _lists(old, found, rng):
    items = old[0].split(", ")
    edits = [items[1:], items[:-1], [*items, rng.choice(items)], rng.sample(items, len(items))]
    return [rng.choice(found), *map(", ".join, edits)]


def _words(old, found, rng):
    def kind(word):
        return word[0].islower(), word[0].isupper(), word[0].isalpha() or word[0]

    return [word for word in found if kind(word) == kind(old[0])]


def _tokens(old, found, rng):
    return ["", f"{old[0]} {old[0]}", rng.choice(found), f"{rng.choice(found)} {old[0]}"]


def _lines(text, rng):
    lines = text.split("\n")
    at, to = rng.randrange(len(lines)), rng.randrange(len(lines))
    match rng.randrange(4):
        case 0:
            del lines[at]
        case 1:
            lines.insert(to, lines.pop(at))
        case 2:
            lines.insert(at, re.sub(r"^(\s*%)", r"\1again", lines[at]))
        case 3:
            lines.insert(at, rng.choice(rng.choice(_sources()).split("\n")))
    return "\n".join(lines)


def _bytes(text, rng):
    at = rng.randrange(len(text) + 1)
    byte = bytes([rng.randrange(rng.choice([128, 256]))]).decode(errors="surrogateescape")
    rest = [byte + text[at:], byte + text[at + 1 :], text[at + rng.randint(1, 20) :], ""]
    return text[:at] + rng.choice(rest)


_CHANGES = {
    _swap(_SIZE, lambda *_: _SIZES, everywhere=0.9): 5,
    _swap(_DTYPE, lambda *_: _DTYPES.split(), everywhere=0.9): 3,
    _swap(_TYPE, _types, everywhere=0.85): 4,
    _swap(_NUMBER, _numbers, everywhere=0.2): 6,
    _swap(_VALUE, _operands): 4,
    _swap(_OP, _ops): 3,
    _swap(_LIST, _lists, everywhere=0.3): 2,
    _swap(_WORD, _words): 2,
    _swap(_TOKEN, _tokens): 1,
    _lines: 2,
    _bytes: 1,
}
"""Each with its weight. Those that most often get past the parser weigh most."""
