import gc
import io
import tracemalloc

import numpy as np
import pytest
from xdsl.dialect_interfaces.op_asm import OpAsmDialectInterface
from xdsl.dialects import arith, builtin

from fusec.diagnostics import position_of
from fusec.errors import SourceError
from fusec.parsing import Printer, decode, limits, make_context, parse, verify

PROGRAM = """// größer
func.func @"größe"(%x: f32) -> f32 {
\t%y = arith.negf %x {note = "\\C3\\A9"} : f32
\treturn %y : f32
}"""


def read(data):
    module = parse(decode(data, "in.mlir") if isinstance(data, bytes) else data, "in.mlir")
    verify(module)
    return module


def refusal(data):
    with pytest.raises(SourceError) as caught:
        read(data)
    return str(caught.value)


def constant(literal, rest=""):
    return read(f"%0 = arith.constant {literal}\n{rest}").body.block.first_op.value.data.data


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_files_as_people_save_them(encoding, newline):
    module = read(PROGRAM.replace("\n", newline).encode(encoding))
    assert module.is_structurally_equivalent(read(PROGRAM))
    (negation,) = (op for op in module.walk() if isinstance(op, arith.NegfOp))
    assert str(position_of(negation)) == "in.mlir:3:7"
    assert negation.attributes["note"] == builtin.StringAttr("é")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_pieces_may_end_inside_a_character_or_a_constant(encoding, monkeypatch):
    monkeypatch.setattr("fusec.text.PIECE", 5)
    monkeypatch.setattr("fusec.parsing.constants.PIECE", 6)
    assert decode(PROGRAM.encode(encoding), "in.mlir") == PROGRAM
    assert constant(f'dense<"0x{bytes(range(10)).hex()}"> : tensor<10xi8>') == bytes(range(10))
    broken = "// ö\n// öö\ud800 ".encode(encoding, "surrogatepass")
    assert refusal(broken).startswith("in.mlir:2:6: error: this is not UTF-")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"ML\xefR\x01\x00", "in.mlir:1:1: error: this is MLIR bytecode"),
        (PROGRAM.encode("latin-1"), "in.mlir:1:6: error: this is not UTF-8 text"),
        ("module {\n\xa0}", "in.mlir:2:1: error: unexpected character U+00A0"),
        ("module {", "in.mlir:1:9: error: the file ends inside a region"),
        ('#a = "' + "x" * 100, "in.mlir:1:6: error: this string is not closed"),
        ("module {" * 1000, "error: this is nested more than 64 levels deep"),
        ("#a = " + "[" * 1000, "error: this is nested more than 64 levels deep"),
        ("#a = dense<" + "[" * 10_000, "error: this is nested too deeply"),
        ("!a = tensor<" + "1x" * 33 + "f32>", "error: the rank may be at most 32"),
        ("!a = tensor<" + "99999x" * 5 + "f32>", "error: a tensor may have at most"),
        ("#a = affine_map<(i) -> (" + "i + " * 5000 + "i)>", "at most 200 operators"),
        ("#a = affine_map<(i) -> (i mod 0)>", "1:27: error: the divisor must be a positive"),
        ("#a = affine_map<(i) -> (i * i)>", "a product of two dimensions is not affine"),
        ("\n" * (limits.MAX_LINES + 1), "error: a file may have at most 4,000,000 lines"),
        (
            "#a0 = [1]\n" + "".join(f"#a{i + 1} = [#a{i}, #a{i}]\n" for i in range(50)),
            "is too large or too deeply nested",
        ),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_bad_text_is_named(data, message):
    assert message in refusal(data)


@pytest.mark.parametrize(
    ("limit", "words"), [("MAX_OPS", "1 ops"), ("MAX_CONSTANT_BYTES", "1 bytes")]
)
def test_limits_on_ops_and_constants(monkeypatch, limit, words):
    monkeypatch.setattr(limits, limit, 1)
    assert f"at most {words}" in refusal(
        'module { %0 = arith.constant dense<"0x0102"> : tensor<2xi8> }'
    )


def test_a_very_long_call_stack_is_no_fault():
    aliases = "".join(f"#l{i + 1} = loc(callsite(#l{i} at #l{i}))\n" for i in range(2000))
    module = read(f'module {{\n}} loc(#l2000)\n#l0 = loc("f")\n{aliases}')
    assert str(position_of(module)) == "in.mlir:1:1"
    assert len(str(module.location)) < 4 * limits.MAX_ALIAS_GROWTH


def test_hexadecimal_floats_are_bit_patterns():
    data = constant("dense<[0xFF800000, -0.0, 1.5]> : tensor<3xf32>")
    assert data == np.float32([-np.inf, -0.0, 1.5]).tobytes()


def test_a_huge_splat_is_not_expanded():
    assert constant("dense<1.0> : tensor<1000000x1000000xf32>") == np.float32(1).tobytes()


@pytest.mark.parametrize("digits", ["0502", "01000100000000000001"])
def test_booleans_packed_or_not(digits):
    data = constant(f'dense<"0x{digits}"> : tensor<10xi1>')
    assert np.frombuffer(data, np.uint8).nonzero()[0].tolist() == [0, 2, 9]


def resource(digits):
    return f'{{-# dialect_resources: {{ builtin: {{ w: "0x04000000{digits}" }} }} #-}}'


def test_resources_belong_to_their_module():
    for digits in ("0102", "0304"):
        rest = f"// {resource('FFFF')}\n{resource(digits)}"
        assert constant("dense_resource<w> : tensor<2xi8>", rest) == bytes.fromhex(digits)
    assert builtin.Builtin.get_interface(OpAsmDialectInterface).lookup("w") is None


def test_a_weight_is_copied_no_more_than_it_must_be():
    size, context = 2**22, make_context()
    text = f"%0 = arith.constant dense_resource<w> : tensor<{size}xi8>\n{resource('7F' * size)}"
    parse(PROGRAM, "warm-up", context)
    gc.collect()
    tracemalloc.start()
    module = parse(text, "in.mlir", context)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(module.body.block.first_op.value) == size
    assert kept < 1.1 * size and peak < 3.1 * size


@pytest.mark.parametrize(
    "literal",
    [
        "dense<[0.0, -0.0]> : tensor<2xf32>",
        "dense<[0x7FC00001, 0xFF800000]> : tensor<2xf32>",
        "dense<[true, false]> : tensor<2xi1>",
        "dense<7> : tensor<1000000x1000000xi8>",
        f"dense<{[n % 3 == 0 for n in range(200)]}> : tensor<200xi1>".lower(),
        f"dense<{[n / 7 for n in range(200)]}> : tensor<200xbf16>",
    ],
    ids=lambda literal: literal[-24:],
)
def test_printing_keeps_every_bit(literal):
    printed = io.StringIO()
    Printer(printed).print_op(read(f"%0 = arith.constant {literal}"))
    assert read(printed.getvalue()).body.block.first_op.value.data.data == constant(literal)


def test_scalar_ops_keep_xdsls_classes():
    module = read("func.func @f(%n: index) {\n%c = arith.cmpi eq, %n, %n : index\nreturn\n}")
    assert any(isinstance(op, arith.CmpiOp) for op in module.walk())
